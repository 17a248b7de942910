"""The pencil puzzles of the corpus, beside puzzlekit, which models them for CP-SAT.

Run as a script, this is that peer: `genres.py GENRE FILE` solves one puzzle on one thread. It does
not show that the solution is unique, as we do.
"""

import csv
import json
import os
import statistics
import sys
import threading
import time
from itertools import groupby
from pathlib import Path

from measure import Run, corpus, cost, expect, heading, ours, row, run

SECONDS = 10
# Its names, where they are not ours.
PEER_NAMES = {
    "hidato": "hidoku",
    "kenken": "ken_ken",
    "kurodoko": "kuromasu",
    "skyscrapers": "skyscraper",
    "tents": "tent",
    "yinyang": "yin_yang",
}


def give_up() -> None:
    print(json.dumps({"solved": False, "seconds": SECONDS}), flush=True)
    os._exit(0)


def puzzlekit(genre: str, path: str) -> dict[str, object]:
    import puzzlekit
    from puzzlekit.solvers import get_solver_class

    name, text = PEER_NAMES.get(genre, genre), Path(path).read_text()
    get_solver_class(name)  # It imports a genre on first use, which is not to be timed.
    # Its own limit leaves out building the model, which can take minutes.
    watchdog = threading.Timer(SECONDS, give_up)
    watchdog.daemon = True
    watchdog.start()
    start = time.perf_counter()
    options = {"num_search_workers": 1, "time_limit_sec": SECONDS}
    is_solved = puzzlekit.solve(text, name, solver_options=options).is_solved
    return {"solved": is_solved, "seconds": min(time.perf_counter() - start, SECONDS)}


def cases(name: str) -> list[dict[str, str]]:
    return list(csv.DictReader(corpus(f"genres/{name}").read_text().splitlines()))


def settled(genre: str, file: Path) -> Run:
    """Regions may be named otherwise than in the published answer, and so may an Akari's walls."""
    options = ("--unique", "--threads", 1, "--time-limit", SECONDS)
    result = ours("solve", genre, file, *options)
    answer = result.rows[0]
    if answer["status"] != "stopped":
        published = file.with_suffix(".solution").read_text().split("\n", 1)[1].split()
        pairs = set(zip(published, (token for line in answer["solution"] for token in line)))
        if genre in ("shikaku", "galaxies"):
            expect([len({pair[at] for pair in pairs}) for at in (0, 1)], [len(pairs)] * 2, file)
        else:
            expect([pair for pair in pairs if pair[0] != pair[1] and genre != "akari"], [], file)
            expect([pair for pair in pairs if pair.count("o") == 1], [], file)
        expect(answer["unique"], True, file)
    return result


def genres(_: bool) -> None:
    columns = ("Settled", "Slowest of them", "puzzlekit solves", "Times as fast")
    heading(f"Pencil puzzles, one thread, {SECONDS} s each", "Genre", *columns)

    def report(name: str, mine: list[Run], theirs: list[tuple[bool, float]]) -> None:
        times = [each.seconds for each in mine if each.rows[0]["status"] != "stopped"]
        solved = f"{sum(is_solved for is_solved, _ in theirs)} of {len(theirs)}" if theirs else ""
        mean = f"{statistics.geometric_mean(ratio for _, ratio in theirs):.1f}" if theirs else ""
        row(name, f"{len(times)} of {len(mine)}", f"{max(times, default=0):.2f} s", solved, mean)

    all_mine: list[Run] = []
    all_theirs: list[tuple[bool, float]] = []
    for genre, own in groupby(cases("index.csv"), key=lambda case: case["genre"]):
        mine, theirs = [], []
        for case in own:
            file = corpus("genres") / case["file"]
            mine.append(settled(genre, file))
            if case["puzzlekit_seconds"]:
                peer = run(sys.executable, __file__, genre, file).rows[-1]
                theirs.append((peer["solved"], peer["seconds"] / mine[-1].seconds))
        report(genre, mine, theirs)
        all_mine += mine
        all_theirs += theirs
    report("All", all_mine, all_theirs)
    urls = [case["url"] for case in cases("links.csv")]
    links = ours("solve", "link", *urls, "--unique", "--threads", 1)
    expect([each["unique"] for each in links.rows], [True] * len(urls), "the links")
    print(f"\nThe {len(urls)} links, each shown unique: {cost(links)}")


if __name__ == "__main__":
    print(json.dumps(puzzlekit(*sys.argv[1:])))
