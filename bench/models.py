"""`ps.Model` against CP-SAT on the textbook models, and against PySAT when solving again.

Each runs on one thread. A time is processor time, for building and solving.
"""

import statistics
import time
from typing import Any

import numpy as np
from measure import expect, heading, row
from ortools.sat.python import cp_model
from pysat.solvers import Solver
from textbook import CASES, Case

import puzzlesat as ps

SECONDS, ROUNDS, QUEENS = 10, 200, 20
Outcome = tuple[bool, int | None, Any]
"""Whether a run finished, its objective or count, and the values of its answer."""


class Timed:
    def start_clock(self) -> None:
        self.start = time.process_time()


class Ours(ps.Model, Timed):
    def abs(self, x: Any, _: int) -> Any:
        return abs(x)

    def tour(self, jumps: list[list[int]]) -> Any:
        after = self.ints("after", len(jumps), 0, len(jumps) - 1)
        for successor, own in zip(after, jumps):
            self.table([successor], [[node] for node in own])
        self.circuit(after)
        return after

    def run(self, answer: Any, counts: bool) -> Outcome:
        result = (ps.count if counts else ps.solve)(self, threads=1, time_limit=SECONDS, quiet=True)
        values = result[answer] if "solution" in result.fields else None
        number = result.count if counts else result.objective
        return result.status not in ("stopped", "feasible"), number, values


class CpSat(Timed):
    """CP-SAT under our names. Each call posts what its own users would write."""

    def __init__(self) -> None:
        self.m: Any = cp_model.CpModel()
        self.minimize, self.maximize = self.m.minimize, self.m.maximize
        self.clause, self.at_most_one = self.m.add_bool_or, self.m.add_at_most_one
        self.exactly_one = self.m.add_exactly_one

    def ints(self, _: str, shape: Any, least: int, most: int) -> Any:
        return np.frompyfunc(lambda _: self.m.new_int_var(least, most, ""), 1, 1)(np.zeros(shape))

    def bools(self, _: str, shape: Any) -> Any:
        return np.frompyfunc(lambda _: self.m.new_bool_var(""), 1, 1)(np.zeros(shape))

    def add(self, constraints: Any) -> None:
        for each in constraints if isinstance(constraints, list) else [constraints]:
            self.m.add(each)

    def abs(self, x: Any, most: int) -> Any:
        size = self.m.new_int_var(0, most, "")
        self.m.add_abs_equality(size, x)
        return size

    def all_different(self, sums: Any) -> None:
        def named(each: Any) -> Any:
            if len(cp_model.FlatIntExpr(each).vars) == 1:
                return each
            variable = self.m.new_int_var(-(10**6), 10**6, "")
            self.m.add(variable == each)
            return variable

        self.m.add_all_different([named(each) for each in np.array(sums, object).flat])

    def no_overlap(self, starts: Any, lengths: Any) -> None:
        task = self.m.new_fixed_size_interval_var
        self.m.add_no_overlap([task(start, length, "") for start, length in zip(starts, lengths)])

    def regular(self, xs: Any, moves: Any, start: int, accepting: Any) -> None:
        self.m.add_automaton(list(xs), start, accepting, moves)

    def tour(self, jumps: list[list[int]]) -> Any:
        arcs = [[(a, b, self.m.new_bool_var("")) for b in own] for a, own in enumerate(jumps)]
        self.m.add_circuit([arc for own in arcs for arc in own])
        return np.array([sum(b * made for _, b, made in own) for own in arcs], object)

    def loop(self, drawn: Any, edges: Any) -> None:
        arcs = [(dot, dot, self.m.new_bool_var("")) for dot in range(edges.max() + 1)]
        ways = self.bools("", edges.shape)
        for (a, b), edge, (there, back) in zip(edges.tolist(), drawn, ways):
            self.m.add(edge == there + back)
            arcs += [(a, b, there), (b, a, back)]
        self.m.add_circuit(arcs)

    def run(self, answer: Any, counts: bool) -> Outcome:
        class Counter(cp_model.CpSolverSolutionCallback):
            count = 0

            def on_solution_callback(self) -> None:
                self.count += 1

        solver, counter = cp_model.CpSolver(), Counter()
        solver.parameters.num_workers, solver.parameters.max_time_in_seconds = 1, SECONDS
        solver.parameters.enumerate_all_solutions = counts
        status = solver.solve(self.m, counter if counts else None)
        is_finished = status in (cp_model.OPTIMAL, cp_model.INFEASIBLE)
        if counts or status not in (cp_model.OPTIMAL, cp_model.FEASIBLE):
            return is_finished, counter.count if counts else None, None
        best = round(solver.objective_value) if self.m.has_objective() else None
        return is_finished, best, np.vectorize(solver.value)(answer)


def seconds_of(model: Ours | CpSat, case: Case) -> float | None:
    model.start_clock()
    answer, holds = case.model(model, *case.sizes)
    is_finished, number, values = model.run(answer, case.counts)
    seconds = time.process_time() - model.start
    expect(values is None or bool(holds(values)), True, case)
    if is_finished and not case.counts:
        expect(values is None, case.answer == 0, case)
    if is_finished and case.answer:
        expect(number, case.answer, case)
    return seconds if is_finished else None


def blocking_rounds() -> tuple[float, float]:
    """Our seconds and PySAT's to solve queens and block the solution, again and again."""

    def lines(board: Any) -> list[Any]:
        offsets = range(1 - QUEENS, QUEENS)
        slopes = [each.diagonal(at) for each in (board, board[::-1]) for at in offsets]
        return [*board, *board.T, *slopes]

    start, m = time.process_time(), ps.Model()
    queen = m.bools("queen", (QUEENS, QUEENS))
    for at, line in enumerate(lines(queen)):
        (m.exactly_one if at < QUEENS else m.at_most_one)(line)
    for _ in range(ROUNDS):
        m.clause(~queen[ps.solve(m, threads=1)[queen] == 1])

    middle, solver = time.process_time(), Solver(name="cadical195")
    number = np.arange(1, QUEENS**2 + 1).reshape(QUEENS, QUEENS)
    solver.append_formula(number.tolist())
    for line in map(np.ndarray.tolist, lines(number)):
        solver.append_formula([-a, -b] for a in line for b in line if a < b)
    for _ in range(ROUNDS):
        expect(solver.solve(), True, "PySAT's queens")
        solver.add_clause([-lit for lit in solver.get_model() if lit > 0])
    return middle - start, time.process_time() - middle


def models(_: bool) -> None:
    heading(f"Models, seconds; - is over {SECONDS}", "Model", "puzzlesat", "CP-SAT")
    times = []
    for case in CASES:
        times.append([seconds_of(library(), case) for library in (Ours, CpSat)])
        row(case, *("-" if each is None else f"{each:.3f}" for each in times[-1]))
    sides = list(zip(*times))
    row("Finished", *(sum(each is not None for each in side) for side in sides))
    means = (statistics.geometric_mean(each or 2 * SECONDS for each in side) for side in sides)
    row(f"Geometric mean, with - as {2 * SECONDS}", *(f"{mean:.3f}" for mean in means))
    heading("Solving again", "Work", "puzzlesat", "PySAT")
    work = f"{ROUNDS} rounds of solve and block, {QUEENS} queens"
    row(work, *(f"{seconds:.3f} s" for seconds in blocking_rounds()))
