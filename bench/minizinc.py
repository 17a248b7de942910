"""Puzzle models through MiniZinc, beside Gecode, on one thread. Needs `minizinc`."""

import argparse
import re
import resource
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

from measure import PUZZLESAT, ROOT, expect, heading, machine, row


@dataclass
class Answer:
    """`objective` is that of the last solution."""

    is_finished: bool
    has_solution: bool
    objective: str | None
    seconds: float

    def __str__(self) -> str:
        time = f"{self.seconds:.1f} s" if self.is_finished else "not finished"
        return time if self.objective is None else f"{time}, at {self.objective}"


def solve(solver: list[str], model: Path, limit: float) -> Answer:
    """The time is that of the processor, with MiniZinc's compiling."""
    flags = ["--output-objective", "--output-mode", "dzn", "--time-limit", str(int(limit * 1000))]
    before = resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime
    command = ["minizinc", "--solver", *solver, *flags, str(model)]
    text = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    seconds = resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime - before
    objectives = re.findall(r"_objective = (-?\d+)", text)
    has_solution = "----------" in text
    is_proved = "==========" in text or "UNSATISFIABLE" in text
    is_finished = is_proved or (has_solution and not objectives)
    return Answer(is_finished, has_solution, objectives[-1] if objectives else None, seconds)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("models", nargs="*", type=Path, help="default: those in bench/minizinc")
    parser.add_argument("--limit", type=float, default=10, help="seconds for each run")
    parser.add_argument("--program", type=Path, default=PUZZLESAT)
    arguments = parser.parse_args()
    heading(f"MiniZinc ({machine()})", "Model", "puzzlesat", "Gecode")
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run([arguments.program, "minizinc", folder], capture_output=True, check=True)
        for model in arguments.models or sorted((ROOT / "bench/minizinc").glob("*.mzn")):
            ours = solve([f"{folder}/puzzlesat.msc"], model, arguments.limit)
            theirs = solve(["gecode"], model, arguments.limit)
            if ours.is_finished and theirs.is_finished:
                expect(ours.has_solution, theirs.has_solution, model.stem)
                expect(ours.objective, theirs.objective, model.stem)
            row(model.stem, ours, theirs)


if __name__ == "__main__":
    main()
