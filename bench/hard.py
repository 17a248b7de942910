"""The native solver beside CaDiCaL 3, on the same DIMACS files."""

import random
import shutil
import statistics
import sys
import tempfile
from pathlib import Path

from formulas import SUITE, Formula
from measure import ROOT, expect, heading, ours, row, run

# A run that is not done by then counts as twice as long.
LIMIT = 15


def find_cadical() -> str:
    for place in (str(ROOT / "target/bench/cadical/bin/cadical"), "cadical"):
        if shutil.which(place) and run(place, "--version").output.startswith("3."):
            return place
    sys.exit("put CaDiCaL 3 or micromamba on the PATH; conda-forge has both")


def cadical_seconds(file: Path, answer: str) -> float:
    result = run(find_cadical(), "-q", "-n", "-t", LIMIT, file)
    if "SATISFIABLE" not in result.output:
        return 2 * LIMIT
    expect("unsat" if "UNSAT" in result.output else "sat", answer, f"CaDiCaL's {file.name}")
    return result.seconds


def our_seconds(file: Path, formula: Formula, answer: str, threads: int) -> float:
    result = ours("solve", "cnf", file, "--threads", threads, "--time-limit", LIMIT, repeat=False)
    reply = result.rows[0]
    if reply["status"] == "stopped":
        return 2 * LIMIT
    expect(reply["status"], "solved" if answer == "sat" else "unsatisfiable", file.name)
    if answer == "sat":
        model = set(reply["solution"])
        expect(any(-lit in model for lit in model), False, file.name)
        expect(any(model.isdisjoint(clause) for clause in formula.clauses), False, file.name)
    return result.seconds


def formulas(quick: bool) -> None:
    shuffles = (1,) if quick else (1, 2, 3)
    title = f"Hard formulas: seconds, as the geometric mean of {len(shuffles)} shuffles"
    heading(title, "Formula", "CaDiCaL", "One thread", "Two threads")
    every: list[list[float]] = []
    for name, (build, *arguments) in SUITE.items():
        answer, times = name.split(".")[1], []
        if quick and answer == "sat":
            continue
        for seed in shuffles:
            formula = Formula()
            build(formula, *arguments)
            random.Random(seed).shuffle(formula.clauses)
            with tempfile.TemporaryDirectory() as folder:
                file = Path(folder, f"{name}.cnf")
                file.write_text(formula.dimacs())
                mine = [our_seconds(file, formula, answer, threads) for threads in (1, 2)]
                times.append([cadical_seconds(file, answer), *mine])
        row(name, *(f"{mean:.2f}" for mean in means(times)))
        every += times
    row(f"Runs over {LIMIT} s", *(column.count(2 * LIMIT) for column in zip(*every)))
    row("Times as fast", *(f"{means(every)[0] / mean:.2f}" for mean in means(every)))


def means(rows: list[list[float]]) -> list[float]:
    return [statistics.geometric_mean(column) for column in zip(*rows)]
