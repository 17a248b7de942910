"""Pencil puzzles: a class for each genre."""

import json
from collections.abc import Sequence
from typing import Any

import numpy as np

from . import _native
from ._arguments import Given, is_sequence, rows_of
from ._puzzles import CLASSES, Puzzle

Counts = Sequence[int | None] | None
"""A number for each row or column, or None where it is not told."""


def _line(cells: Any) -> str:
    return " ".join("-" if cell in (None, "") else str(cell) for cell in cells)


def _text(rows: int, columns: int, lines: Sequence[Any]) -> str:
    return "\n".join([f"{rows} {columns}", *map(_line, lines), ""])


def _with_parts(grid: Any, above: Sequence[tuple[Counts, int]] = (), rooms: Any = None) -> Any:
    """A grid as text, after lines of counts, each for one of its axes, and before its rooms."""
    if not is_sequence(grid):
        if rooms is not None or any(counts is not None for counts, _ in above):
            raise ValueError("give the grid as an array too, or else the whole puzzle as one text")
        return grid
    shape = np.shape(cells := rows_of(grid))
    lines = [[None] * shape[axis] if counts is None else counts for counts, axis in above]
    return _text(shape[0], shape[1], [*lines, *cells, *([] if rooms is None else rows_of(rooms))])


class Pencil(Puzzle):
    """A pencil puzzle: a puzz.link URL, a text, a file, or an array with None for an empty cell.

    A solution is an array of strings, with a token for each cell.
    """

    @classmethod
    def _sources(cls, instance: Any) -> list[Given]:
        return super()._sources(_with_parts(instance))

    def _submission(self, solution: Any) -> Given:
        if not is_sequence(solution):
            return super()._submission(solution)
        tokens = [_line(row).split() for row in rows_of(solution)]
        return "solution", "word", json.dumps(tokens)


class _WithRooms(Pencil):
    def __init__(self, grid: Any = None, /, rooms: Any = None, **keywords: Any) -> None:
        super().__init__(_with_parts(grid, rooms=rooms), **keywords)


class Nonogram(Pencil):
    """`rows` and `columns` list the runs of each line. A file may be a `.non` file."""

    def __init__(
        self,
        grid: Any = None,
        /,
        rows: Sequence[Sequence[int]] | None = None,
        columns: Sequence[Sequence[int]] | None = None,
        **keywords: Any,
    ) -> None:
        if rows is not None and columns is not None and grid is None:
            grid = _text(len(rows), len(columns), [list(runs) or [0] for runs in [*columns, *rows]])
        elif rows is not None or columns is not None or is_sequence(grid):
            raise ValueError("give both rows and columns, or else a text, a file or a link")
        super().__init__(grid, **keywords)


class Nurikabe(Pencil):
    """In a solution, "x" is shaded."""


class Hitori(Pencil):
    """In a solution, "x" is shaded."""


class Heyawake(_WithRooms):
    """`rooms` is an array of the rooms' names. In a solution, "x" is shaded."""


class Lits(Pencil):
    """The grid names each cell's room. In a solution, a shaded cell has its shape's letter."""


class Akari(Pencil):
    """A wall is "x" or its number. In a solution, "o" is a bulb."""


class Kurodoko(Pencil):
    """In a solution, "x" is shaded."""


class Yinyang(Pencil):
    """A circle is "w" or "b"."""


class Norinori(Pencil):
    """The grid names each cell's room. In a solution, "x" is shaded."""


class Tents(Pencil):
    """A tree is "x", and `rows` and `columns` count the tents. In a solution, "o" is a tent."""

    def __init__(
        self, grid: Any = None, /, rows: Counts = None, columns: Counts = None, **keywords: Any
    ) -> None:
        super().__init__(_with_parts(grid, [(columns, 1), (rows, 0)]), **keywords)


class Binairo(Pencil):
    """The two values are 1 and 2."""


class Slitherlink(Pencil):
    """In a solution, "x" is inside the loop."""


class Masyu(Pencil):
    """A pearl is "w" or "b". A solution has the sides by which the loop leaves, such as "ne"."""


class Yajilin(Pencil):
    """A clue is a count and a direction, such as "2e". A solution has exits, or "x" for shaded."""


class Numberlink(Pencil):
    """A solution has the sides by which a path leaves each cell, such as "ne"."""


class Hashi(Pencil):
    """In a solution, "1" and "2" are bridges across, and "a" and "b" bridges down."""


class Slant(Pencil):
    """The grid has a clue for each corner, and so a row and a column more than a solution."""

    @classmethod
    def _sources(cls, instance: Any) -> list[Given]:
        if is_sequence(instance):
            corners = rows_of(instance)
            instance = _text(len(corners) - 1, len(corners[0]) - 1, corners)
        return super()._sources(instance)


class Kakuro(Pencil):
    """A cell to fill is 0, and a block is None or its sums as "DOWN,ACROSS"."""


class Kenken(_WithRooms):
    """One cell of each cage has its target, such as "12*", and `rooms` names the cages."""


class Skyscrapers(Pencil):
    """`top`, `bottom`, `left` and `right` are the clues outside the grid."""

    def __init__(
        self,
        grid: Any = None,
        /,
        top: Counts = None,
        bottom: Counts = None,
        left: Counts = None,
        right: Counts = None,
        **keywords: Any,
    ) -> None:
        sides = [(top, 1), (bottom, 1), (left, 0), (right, 0)]
        told = [len(counts) for counts, _ in sides if counts is not None]
        if grid is None and told:
            grid = np.full((told[0], told[0]), None)
        super().__init__(_with_parts(grid, sides), **keywords)


class Hidato(Pencil):
    """The grid has the givens."""


class Fillomino(Pencil):
    """A solution has the size of each cell's region."""


class Shikaku(Pencil):
    """A solution numbers the rectangles."""


class Galaxies(Pencil):
    """A dot is 0 in a cell's middle, 1 on its right, 2 below it, and 3 on the corner of those."""


class Link(Puzzle):
    """It becomes an instance of the class of the link's own puzzle."""

    def _adopt(self, handle: _native.Instance) -> None:
        super()._adopt(handle)
        self.__class__ = CLASSES[handle.name()]  # type: ignore[assignment]
