"""The jobs. Their keywords are the command's flags, such as engine, solver, amo and time_limit."""

import os
import random
import sys
import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

import numpy as np

from . import _native
from ._arguments import JOBS, KEYWORDS, PUZZLES, Given, by_name, given, rows_of, source, word
from ._pencil import Pencil
from ._puzzles import CLASSES, Cnf, Puzzle
from ._results import (
    Comparison,
    Formula,
    Hint,
    Picture,
    Prepared,
    Result,
    Solution,
    Solvable,
    Trace,
)

Path = str | os.PathLike[str]
_NOTEBOOK_GALLERY = 24


def _show_progress(line: str) -> None:
    """Progress goes only to a terminal or a notebook."""
    if sys.stderr is not None and ("ipykernel" in sys.modules or sys.stderr.isatty()):
        print(f"\r{line:<70}", end="" if line else "\r", file=sys.stderr, flush=True)


def _progress(options: dict[str, Any]) -> Callable[[str], None] | None:
    """What shows progress, unless `quiet=True`."""
    return None if options.pop("quiet", False) else _show_progress


def _prepare(job: str, puzzle: object, options: dict[str, Any]) -> Prepared:
    if not isinstance(puzzle, Solvable):
        raise ValueError(f"expected a puzzle such as Queens(8), or a Model, not {puzzle!r:.40}")
    return puzzle._prepare(job, options)


def _run_on_all(
    job: str, puzzles: Solvable | Iterable[Solvable], options: dict[str, Any]
) -> _native.Reply:
    instances, left = [], options
    for puzzle in puzzles if isinstance(puzzles, Iterable) else [puzzles]:
        instances.append(_prepare(job, puzzle, left := dict(options)).instance)
    return _run_on(job, instances, left)


def _run_on(
    job: str, instances: list[_native.Instance], options: dict[str, Any], *more: Given
) -> _native.Reply:
    progress = _progress(options)
    return _native.run(job, instances, None, [*given(options, KEYWORDS[job]), *more], progress)


def _run(job: str, puzzle: Solvable, options: dict[str, Any], *more: Given) -> _native.Reply:
    return _run_on(job, [_prepare(job, puzzle, options).instance], options, *more)


def function(name: str) -> Callable[..., Result]:
    """The function of a job that has none of its own here."""

    def run(puzzle: Solvable | None = None, /, **options: Any) -> Result:
        is_on_files = JOBS[name]["on_files"] and puzzle is None
        instances = [] if is_on_files else [_prepare(name, puzzle, options).instance]
        return Result(_run_on(name, instances, options), puzzle)

    run.__name__ = run.__qualname__ = name
    run.__doc__ = JOBS[name]["summary"] + "."
    return run


def solve(puzzle: Solvable, /, **options: Any) -> Result:
    """One solution, or the best one.

    `unique=True` also looks for a second. `proof` and `formula` name the files of a DRAT proof.
    A Model keeps its solver between calls, and takes `assume`: literals that must hold this once.
    """
    instance, core = _prepare("solve", puzzle, options)
    result = Result(_run_on("solve", [instance], options), puzzle)
    result._clash = core
    return result


def count(puzzle: Solvable, /, **options: Any) -> Result:
    """The `count` of the solutions, or of the best ones. Takes `journal`, `shard` and a proof.

    With `project=[x]`, a Model's solutions differ only if these arrays do.
    """
    return Result(_run("count", puzzle, options), puzzle)


class Solutions(Iterator[Solution], Picture):
    """Solutions as they are found. A notebook shows the first few, and `save` writes a gallery."""

    def __init__(self, puzzle: Solvable, options: dict[str, Any]) -> None:
        self._puzzle, self._options, self._show = puzzle, options, _progress(options)
        self._handle = _prepare("list", puzzle, options).instance
        arguments = given(options, KEYWORDS["list"])
        self._listing: _native.Listing | None = self._handle.listen("list", arguments)
        self.result: Result | None = None
        """How the list ended, once it has."""

    def __next__(self) -> Solution:
        # An error ends the list too, so the listing is only put back with a solution.
        listing, self._listing = self._listing, None
        if listing is None:
            raise StopIteration
        is_last, reply = listing.next(self._show)
        if not is_last:
            self._listing = listing
            return Solution(reply, self._puzzle)
        self.result = Result(reply, self._puzzle)
        if self.result.status == "stopped":
            warnings.warn("the time limit ended the list; there may be more", stacklevel=2)
        raise StopIteration

    def close(self) -> None:
        """Ends the work, as dropping the iterator does."""
        self._listing = None

    def _drawn(self) -> _native.Reply:
        return self._gallery(self._options)

    def _repr_svg_(self) -> str | None:
        return Picture(self._gallery({"limit": _NOTEBOOK_GALLERY, **self._options}))._repr_svg_()

    def _gallery(self, options: dict[str, Any]) -> _native.Reply:
        return _run_on("list", [self._handle], {**options, "quiet": self._show is None})


def solutions(puzzle: Solvable, /, **options: Any) -> Solutions:
    """Every solution, lazily. Takes `limit`, `up_to_symmetry` and, for a Model, `project`."""
    return Solutions(puzzle, options)


def check(puzzle: Solvable, solution: Any, /) -> Result:
    """Judges a solution: the `status` is valid, or invalid with `violations`."""
    _prepare("solve", puzzle, {})
    if isinstance(solution, Result):
        solution = solution.solution
    return Result(_run("check", puzzle, {}, puzzle._submission(solution)), puzzle)


def explain(puzzle: Solvable, /, **options: Any) -> Result:
    """Why there is no solution: the `conflict` is a minimal set of givens or constraints."""
    return Result(_run("explain", puzzle, options), puzzle)


def hint(puzzle: Solvable, /, progress: Any = None, **options: Any) -> Hint:
    """The easiest next deduction from the player's `progress`; `all=True` goes on to the end."""
    more = [] if progress is None else [source("progress", progress)]
    return Hint(_run("hint", puzzle, options, *more), puzzle)


def grade(puzzle: Solvable, /, **options: Any) -> Result:
    """How hard it is for a person: its `rating`, `grade` and `techniques`."""
    return Result(_run("grade", puzzle, options), puzzle)


def convert(puzzle: Solvable, /, to: str = "text", **options: Any) -> Result:
    """The puzzle, unsolved, in the field `text`: as our own text, or with to="link" as a URL."""
    return Result(_run("convert", puzzle, {**options, "to": to}), puzzle)


def draw(puzzles: Solvable | Iterable[Solvable], /, **options: Any) -> Result:
    """A numbered booklet, to `save` as a PDF.

    Takes `answers`, `title`, `titles`, `per_page`, `paper` and `no_grades`.
    """
    return Result(_run_on_all("draw", puzzles, options))


def trace(puzzle: Solvable, /, **options: Any) -> Trace:
    """A search's `steps`, up to `max_steps`. Try engine="cdcl", "dpll" or "mrv".

    Runs of propagations are one step unless `unfold=True`. `graph=True` draws each conflict's graph.
    """
    return Trace(_run("trace", puzzle, options), puzzle)


def dimacs(puzzle: Solvable, output: Path | None = None, /, **options: Any) -> Formula:
    """The formula as text; or empty, if it is written to `output`.

    Takes `names`, `annotate`, `textbook`, `reduced`, `break_symmetry`, `shuffle` and `bound`.
    """
    reply = _run("dimacs", puzzle, {"output": output, **options})
    formula, result = Formula(reply.text()), Result(reply)
    formula.stats, formula.bound = result.stats, result.bound
    return formula


def decode(puzzle: Solvable, formula: Path, answer: Path | Iterable[int], /) -> Result:
    """Checks any solver's answer to a dumped formula: its output, or a list of DIMACS numbers."""
    if not isinstance(answer, str | os.PathLike):
        answer = " ".join([*map(str, answer), "0\n"])
    more = source("formula", formula), source("model", answer)
    return Result(_run("decode", puzzle, {}, *more), puzzle)


def audit(puzzle: Solvable, formula: Path | Sequence[Sequence[int]], /, **options: Any) -> Result:
    """Is this CNF the puzzle? It is a file, DIMACS text, or a list of clauses.

    If the `status` is invalid, there is a `spurious` model or a `lost` solution.
    """
    _, how, text = Cnf._sources(formula)[0]
    return Result(_run("audit", puzzle, options, ("formula", how, text)), puzzle)


def compare(puzzles: Solvable | Iterable[Solvable], /, **options: Any) -> Comparison:
    """Runs each puzzle by every listed `engine`, `solver`, `amo`, `sum`, `ints` and `seed`.

    `count=True` counts all solutions, and `chart` is "size", "cactus" or "ratio".
    """
    return Comparison(_run_on_all("compare", puzzles, options))


def generate(
    kind: str | type[Puzzle], size: int | range | tuple[int, int] | None = None, /, **options: Any
) -> Any:
    """A random puzzle, such as `generate("sudoku", 9, seed=7)`; a list if there are several."""
    name = kind if isinstance(kind, str) else getattr(kind, "name", repr(kind))
    parameters = {**KEYWORDS["generate"], **by_name(PUZZLES.get(name, {}).get("generator", []))}
    progress = _progress(options)
    options.setdefault("seed", random.randrange(10**9))
    arguments = given(options, parameters) + ([] if size is None else [("", "word", word(size))])
    made = Result(_native.run("generate", [], name, arguments, progress)).puzzles
    # A switch that chooses a rule is no part of the text.
    switches = [each["name"] for each in PUZZLES[name]["parameters"] if each["form"] == "switch"]
    rules = {
        key: options[key]
        for key in switches
        if key in options and issubclass(CLASSES[name], Pencil)
    }
    puzzles = [CLASSES[name](each.text + "\n", **rules) for each in made]
    return puzzles if len(puzzles) > 1 or "puzzles" in options else puzzles[0]


def merge(journals: Iterable[Path], /) -> Result:
    """Adds up the journals of a count's shards; `missing` lists those that are not finished."""
    return Result(_run_on("merge", [], {}, *(("journals", "path", str(each)) for each in journals)))


def minizinc(folder: Path | None = None, /) -> Result:
    """Installs the package as a solver for MiniZinc; by default in your own folder of solvers."""
    named = [] if folder is None else [("folder", "path", str(folder))]
    return Result(_run_on("minizinc", [], {}, *named))


def picture(array: Any, name: str = "") -> Picture:
    """Any 2D array as a board. A 0/1 array shows figures, and a `name` such as "queen" picks them."""
    rows = np.array(rows_of(array))
    if rows.dtype.kind != "i":
        raise ValueError("the array must hold whole numbers; of a Model, take result[array]")
    is_boolean = bool(np.isin(rows, (0, 1)).all())
    return Picture(_native.picture(name, len(rows), rows.ravel().tolist(), is_boolean))
