"""A model that is solved again as it grows, copied, pickled and stored."""

import copy
import itertools
import pickle
import random
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from types import SimpleNamespace

import pytest

import puzzlesat as ps

FIXTURES = Path(__file__).parents[2] / "tests/fixtures/python"


def permutations(size):
    m = ps.Model()
    x = m.ints("x", size, 0, size - 1)
    m.all_different(x)
    return m, x


def test_solving_and_blocking_finds_each_solution_once():
    m, x = permutations(4)
    found = []
    while result := ps.solve(m):
        found.append(tuple(result[x]))
        m.clause(x != result[x])
    assert sorted(found) == list(itertools.permutations(range(4)))


@pytest.mark.parametrize("seed", range(20))
def test_a_growing_model_answers_assumptions_with_cores(seed):
    rng, (m, x) = random.Random(seed), permutations(5)
    left = list(itertools.permutations(range(5)))

    def comparison():
        a, b, gap = *rng.sample(range(5), 2), rng.randint(-2, 3)
        return lambda x: abs(x[a] - 2) + gap > x[b]

    for _ in range(8):
        rule, questions = comparison(), [comparison() for _ in range(3)]
        if rng.random() < 0.5:
            m.add(rule(x))
            left = [values for values in left if rule(values)]
        assumed = [question(x) for question in questions]
        result = ps.solve(m, assume=assumed)
        if result:
            assert tuple(result[x]) in left and all(result[assumed])
        else:
            core = [q for q, lit in zip(questions, assumed) if any(lit is c for c in result.core)]
            assert not any(all(question(values) for question in core) for values in left)


def test_a_copy_grows_apart():
    m, x = permutations(3)
    assert ps.solve(m)
    for other in m.copy(), copy.deepcopy(m), pickle.loads(pickle.dumps(m)):
        other.add(x[0] == 3)
        assert not ps.solve(other)
        assert ps.solve(m)


def test_puzzles_and_results_cross_processes():
    m, x = permutations(3)
    m.add(x[:-1] > x[1:])
    plan = ps.Pack([(40, 70, 3)], bin=(100, 100), kerf=21, goal="bins")
    with ProcessPoolExecutor(1) as pool:
        own, queens, cut = pool.map(ps.solve, [m, ps.Queens(4, place=(0, 1)), plan])
    assert list(own[x]) == [2, 1, 0]
    assert list(queens.solution) == [1, 3, 0, 2]
    assert "<svg" in queens._repr_svg_()
    assert cut.objective == 3


def test_a_formula_of_pysat_keeps_its_unused_variables():
    assert ps.count(ps.Cnf(SimpleNamespace(nv=3, clauses=[[1, 2]]))).count == 6


def test_a_stored_journal_goes_on(tmp_path):
    m = ps.Model()
    x, b = m.ints("x", 5, -1, 4), m.bools("b", 2)
    m.all_different(x, name="different")
    m.add(x[0] + 2 * x[1] <= x[2] + 5, only_if=b[0])
    m.clause([x[3] == 2, ~b[1], x[4] != 0])
    m.at_most([b[0], b[1], x[0] == 1], 2)
    journals = [tmp_path / f"{shard}.journal" for shard in range(1, 41)]
    journals[0].write_bytes((FIXTURES / "model.journal").read_bytes())
    for shard, journal in enumerate(journals, 1):
        ps.count(m, journal=journal, shard=f"{shard}/40")
    assert ps.merge(journals).count == ps.count(m).count == 2213


def test_a_stored_dump_is_decoded():
    m, dump = ps.Model(), FIXTURES / "model.cnf"
    x = m.ints("x", 2, -1, 32)
    m.add(x[0] == 30)
    m.add(x[1] == 7)
    assert list(ps.decode(m, dump, ps.solve(ps.Cnf(dump)).solution)[x]) == [30, 7]
