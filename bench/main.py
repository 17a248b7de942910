"""Runs puzzlesat beside its peers, checks every answer, and prints Markdown tables.

The corpus parts read the folder of public cases that PUZZLESAT_CORPUS names.
"""

import argparse
import csv
import random
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

from boards import large_boards
from cutting import cutting
from genres import genres
from hard import LIMIT, cadical_seconds, formulas
from measure import (
    C_BITMASK,
    PUZZLESAT,
    Run,
    better_pysat,
    corpus,
    cost,
    expect,
    heading,
    machine,
    ours,
    peer,
    row,
    run,
    steady,
    total,
    versus,
)
from models import models
from package import python
from setting import bitmask, setting
from tilings import counts, knapsacks, perfect, tilings
from variants import variants

VERSUS = ("Work", "puzzlesat", "Peer", "Its cost", "Times as fast")
QUEENS = {10: 724, 11: 2680, 12: 14200, 13: 73712, 14: 365596, 16: 14772512}
PROVED = ("solved", "unsatisfiable", "optimal")
PACK_SECONDS = 10


def index(path: str) -> list[dict[str, str]]:
    return list(csv.DictReader(corpus(path).read_text().splitlines()))


def placed_queens(size: int, *options: str) -> Run:
    result = ours("solve", "queens", size, *options)
    columns = result.rows[0]["solution"]
    lines = [
        len({column + slope * at for at, column in enumerate(columns)}) for slope in (-1, 0, 1)
    ]
    expect((lines, min(columns), max(columns)), ([size] * 3, 1, size), f"{size} queens")
    return result


def counted_queens(size: int, *options: str) -> Run:
    result = ours("count", "queens", size, *options)
    expect(int(result.rows[0]["count"]), QUEENS[size], f"the count of {size} queens")
    return result


def solved_sudoku(*arguments: object, stdin: str = "") -> Run:
    result = ours("solve", "sudoku", *arguments, stdin=stdin)
    for grid in (each["solution"] for each in result.rows):
        size = len(grid)
        high = max(rows for rows in range(1, size + 1) if size % rows == 0 and rows * rows <= size)
        cells = [(r, c, value) for r, line in enumerate(grid) for c, value in enumerate(line)]
        units: list[set[tuple[int, ...]]] = [
            {(r, v) for r, _, v in cells},
            {(c, v) for _, c, v in cells},
            {(r // high, c * high // size, v) for r, c, v in cells},
        ]
        expect([len(unit) for unit in units], [size * size] * 3, arguments)
    return result


def one_formula(quick: bool) -> None:
    whole, counts = (200, [11]) if quick else (500, [12, 13])
    heading("One formula and cubes", *VERSUS)
    clingo, name = peer("queens", whole, "clingo"), f"clingo, {whole} queens"
    for size in (whole, 4 * whole):
        versus(f"`solve queens {size} --whole`", placed_queens(size, "--whole"), name, clingo)
    for size in counts:
        pysat = peer("count", size, "cadical")
        expect(pysat.rows[0]["count"], QUEENS[size], "PySAT's count")
        for options in (["--whole", "--threads", "1"], []):
            work = " ".join([f"count queens {size}", *options])
            versus(f"`{work}`", counted_queens(size, *options), "PySAT, CaDiCaL", pysat)
    row(f"`count queens {counts[-1] + 1}`", cost(counted_queens(counts[-1] + 1)), "", "", "")


def solvers(quick: bool) -> None:
    size = 10 if quick else 11
    columns = ("300 queens, `--whole`", f"Count {size}, `--whole`", "Count 13")
    heading("Solvers", "`--solver`", *columns)
    for solver in ("varisat", "batsat", "native"):
        runs = [
            placed_queens(300, "--whole", "--solver", solver),
            counted_queens(size, "--whole", "--solver", solver),
            counted_queens(13, "--solver", solver),
        ]
        row(solver, *(f"{1000 * each.seconds:.0f} ms" for each in runs))


def queens(quick: bool) -> None:
    size = 14 if quick else 16
    heading("Queens", *VERSUS)
    masks, plain = counted_queens(size, "--engine", "bitmask"), steady(C_BITMASK, size)
    versus(f"`count queens {size} --engine bitmask`", masks, "Bit masks in C", plain)
    for kernel in ("avx2", "portable"):
        command = (PUZZLESAT, "count", "queens", size, "--engine", "bitmask")
        held = steady("env", f"PUZZLESAT_KERNEL={kernel}", *command, "--json")
        expect(held.rows[0]["count"], masks.rows[0]["count"], f"the {kernel} kernel")
        versus(f"The same, with `PUZZLESAT_KERNEL={kernel}`", held, "Bit masks in C", plain)


def encodings(quick: bool) -> None:
    sizes = (30, 100) if quick else (30, 100, 200)
    heading("Encodings", "`--amo`", *(f"{size} queens" for size in sizes), "Count 12 queens")
    for amo in (
        "auto",
        "lazy",
        "pairwise",
        "sequential",
        "ladder",
        "commander",
        "product",
        "binary",
        "bimander",
    ):
        runs = [placed_queens(size, "--whole", "--amo", amo) for size in sizes]
        row(
            amo,
            *(
                f"{1000 * each.seconds:.0f} ms"
                for each in [*runs, counted_queens(12, "--amo", amo)]
            ),
        )


def random_sudoku(size: int, percent: int) -> str:
    grid = ours("solve", "sudoku", "--size", size, repeat=False).rows[0]["solution"]
    given = set(random.Random(percent).sample(range(size * size), size * size * percent // 100))
    cell = [str(grid[at // size][at % size]) if at in given else "." for at in range(size * size)]
    return "\n".join(" ".join(cell[at : at + size]) for at in range(0, size * size, size))


def showcases(quick: bool) -> None:
    heading("Without a peer", "Work", "puzzlesat")
    for percent in (0, 20, 72):
        size = 36 if quick else 81
        row(
            f"Sudoku {size}x{size}, {percent}% given",
            cost(solved_sudoku("-", stdin=random_sudoku(size, percent))),
        )
    for size in (100,) if quick else (100, 256):
        row(f"Sudoku {size}x{size}, empty", cost(solved_sudoku("--size", size)))
    for size in (9, 49, 81):
        row(
            f"`generate sudoku --size {size}`",
            cost(ours("generate", "sudoku", "--size", size, "--seed", 1)),
        )
    tiling = ["--bin", "10x6", "pentominoes", "--rotate", "--flip", "--goal", "tile"]
    for engine in ("sat", "exact-cover"):
        tilings = ours("count", "pack", *tiling, "--engine", engine)
        expect(tilings.rows[0]["count"], "9356", "the pentominoes")
        row(f"The 9356 pentomino tilings of 10x6, `--engine {engine}`", cost(tilings))
    for count, engine in ((100, "auto"), (100, "sat"), (1000, "auto"), (10_000, "auto")):
        sides = ["--width", "2..15", "--height", "2..10", "--seed", 1]
        pieces = ours("generate", "pack", "--bin", "1000x1000", "--pieces", count, *sides).rows[0][
            "text"
        ]
        packed = ours("solve", "pack", "-", "--engine", engine, stdin=pieces)
        expect(checked_packing(packed, "1000x1000")["objective"], count, "the random rectangles")
        row(f"{count} rectangles in 1000x1000, `--engine {engine}`", cost(packed))


def band(_: bool) -> None:
    percents = range(25, 70, 5)
    heading(
        "Random Sudoku, seconds; - is over 3", "Given", *(f"{percent}%" for percent in percents)
    )
    for size in (25, 36, 49, 64, 81):
        grids = (random_sudoku(size, percent) for percent in percents)
        runs = (
            ours("solve", "sudoku", "-", "--time-limit", 3, stdin=grid, repeat=False)
            for grid in grids
        )
        row(
            f"{size}x{size}",
            *(f"{each.seconds:.1f}" if "solution" in each.rows[0] else "-" for each in runs),
        )


def dumps(_: bool) -> None:
    title = f"Random 36x36 Sudoku, seconds; - is over {LIMIT}"
    heading(title, "Given", "One thread", "Two threads", "CaDiCaL on our dump")
    for percent in (45, 50):
        with tempfile.TemporaryDirectory() as folder:
            grid, dump = Path(folder, "grid.txt"), Path(folder, "grid.cnf")
            grid.write_text(random_sudoku(36, percent))
            dump.write_text(run(PUZZLESAT, "dimacs", "sudoku", grid).output)
            command = ("solve", "sudoku", grid, "--time-limit", LIMIT, "--threads")
            times = [ours(*command, threads, repeat=False).seconds for threads in (1, 2)]
            times.append(cadical_seconds(dump, "sat"))
        row(f"{percent}%", *(f"{each:.1f}" if each < LIMIT else "-" for each in times))


def sudoku(_: bool) -> None:
    heading("Sudoku", *VERSUS)
    for work, files in {
        "5000 puzzles of 17 clues": [corpus("sudoku/9x9/royle17_first5000.txt")],
        "The 375 forum-hardest": [corpus("sudoku/9x9/puzzles6_forum_hardest_1106")],
        "A published 81x81": [corpus("sudoku/large/sudoku-81-1.txt")],
        "Ten hard 25x25": sorted(corpus("sudoku/hard25").iterdir()),
    }.items():
        theirs = total([better_pysat("sudoku", file) for file in files])
        versus(work, total([solved_sudoku(file) for file in files]), "PySAT", theirs)
    row(
        "A published, hard 64x64",
        cost(solved_sudoku(corpus("sudoku/large/sudoku-64-1.txt"))),
        "",
        "",
        "",
    )


def boards(_: bool) -> None:
    heading("Blocked boards", *VERSUS)
    cases = index("queens/index.csv")
    files = [corpus("queens") / case["file"] for case in cases]
    mine = total(
        [ours("solve", "queens", file, "--time-limit", 20, repeat=False) for file in files]
    )
    theirs = total([peer("board", file, "cadical") for file in files])
    for result in (mine, theirs):
        expect(
            [each["status"] for each in result.rows],
            [case["answer"] for case in cases],
            "the boards",
        )
    versus(f"{len(cases)} boards, 20 s each", mine, "PySAT, CaDiCaL", theirs)


def checked_packing(result: Run, bin_size: str) -> dict[str, Any]:
    answer = result.rows[0]
    width, height = [*map(int, bin_size.split("x")), answer.get("objective")][:2]
    cells = [
        (piece.get("bin"), piece["x"] + x, piece["y"] + y)
        for piece in answer.get("solution", [])
        for x in range(piece["width"])
        for y in range(piece["height"])
    ]
    expect(
        len({cell for cell in cells if cell[1] < width and cell[2] < height}),
        len(cells),
        answer["instance"],
    )
    return answer


def is_proved(answer: dict[str, Any], case: dict[str, str]) -> bool:
    if answer["status"] not in PROVED:
        return False
    found = answer.get("objective", answer["status"])
    if case["answer"].startswith("<="):
        expect(found <= int(case["answer"][2:]), True, case["file"])
    else:
        expect(str(found), case["answer"], case["file"])
    return True


def packing(_: bool) -> None:
    heading(
        f"Packing, proved in {PACK_SECONDS} s each",
        "Set",
        "Cases",
        "puzzlesat",
        "CP-SAT",
        "Open for us",
    )
    for folder in ("fit", "strip", "value", "bins"):
        cases = [case for case in index("packing/index.csv") if case["file"].startswith(folder)]
        unproved, theirs = [], 0
        for case in cases:
            file, size, goal = corpus("packing") / case["file"], case["bin"], case["goal"]
            result = ours(
                "solve",
                "pack",
                file,
                "--bin",
                size,
                "--goal",
                goal,
                "--time-limit",
                PACK_SECONDS,
                repeat=False,
            )
            if not is_proved(checked_packing(result, size), case):
                unproved.append(file.stem)
            theirs += is_proved(peer("pack", file, size, goal, PACK_SECONDS).rows[0], case)
        row(folder, len(cases), len(cases) - len(unproved), theirs, ", ".join(unproved))
    file = corpus("packing/random100.csv")
    heading("100 rectangles in 60x60", "Tool", "Pieces", "Status", "Cost")
    for name, result in {
        "puzzlesat": ours("solve", "pack", file, "--bin", "60x60", "--time-limit", PACK_SECONDS),
        "rectpack, its best setting": peer("rectpack", file, "60x60"),
        "CP-SAT": peer("pack", file, "60x60", "pieces", PACK_SECONDS),
    }.items():
        row(name, result.rows[0].get("objective"), result.rows[0]["status"], cost(result))


def main() -> None:
    without_corpus: list[Callable[[bool], None]] = [one_formula, solvers, queens, large_boards]
    without_corpus += [encodings, showcases, python, models]
    without_corpus += [counts, tilings, formulas]
    with_corpus = [band, dumps, sudoku, bitmask, setting, variants, boards, packing, cutting]
    with_corpus += [genres, perfect, knapsacks]
    parts = {part.__name__: part for part in [*without_corpus, *with_corpus]}
    parser = argparse.ArgumentParser(prog="bench/run", description=__doc__)
    parser.add_argument("--quick", action="store_true", help="smaller sizes, and no corpus")
    parser.add_argument("--only", nargs="+", choices=parts, help="run only these parts")
    arguments = parser.parse_args()
    default = without_corpus if arguments.quick else parts.values()
    print(machine())
    for part in [parts[name] for name in arguments.only] if arguments.only else default:
        part(arguments.quick)


if __name__ == "__main__":
    main()
