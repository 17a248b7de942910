"""The built-in puzzles. Their keywords come from the library's list."""

import inspect
import json
import sys
import warnings
from typing import TYPE_CHECKING, Any, ClassVar

import numpy as np

from . import _native
from ._arguments import PUZZLES, Given, by_name, drawn, given, is_sequence, rows_of, source, word
from ._results import Solvable

if TYPE_CHECKING:
    from typing_extensions import Self

_DIGIT_VALUES = frozenset(range(10))
_DIGITS = bytes.maketrans(bytes(range(10)), b".123456789")

CLASSES: dict[str, type["Puzzle"]] = {}
"""The class of each puzzle on the library's list."""


class Puzzle(Solvable):
    """An instance of a built-in puzzle: a size, an array, a text or a file, with keywords."""

    name: ClassVar[str]

    def __init_subclass__(cls) -> None:
        if "name" not in vars(cls) and cls.__name__.lower() in PUZZLES:
            cls.name = cls.__name__.lower()
            CLASSES.setdefault(cls.name, cls)
            description = PUZZLES[cls.name]
            keywords = [description["instance"], *description["parameters"]]
            lines = [f"{each['name'].replace('-', '_')}: {each['help']}" for each in keywords]
            parts = [
                description["summary"] + ".",
                inspect.cleandoc(cls.__doc__ or ""),
                "\n".join(lines),
            ]
            cls.__doc__ = _native.in_keywords("\n\n".join(filter(None, parts)))

    def __init__(self, instance: Any = None, /, **keywords: Any) -> None:
        handles = self._read(instance, keywords, most=2)
        if len(handles) > 1:
            raise ValueError(f"there are several puzzles; take {type(self).__name__}.all")
        self._adopt(handles[0])

    @classmethod
    def all(cls, instances: Any, /, **keywords: Any) -> list["Self"]:
        """Every puzzle of a file that lists several, or of a range of sizes."""
        puzzles = []
        for handle in cls._read(instances, keywords, most=sys.maxsize):
            puzzles.append(cls.__new__(cls))
            puzzles[-1]._adopt(handle)
        return puzzles

    @classmethod
    def _read(cls, instance: Any, keywords: dict[str, Any], most: int) -> list[_native.Instance]:
        description = PUZZLES[cls.name]
        if instance is None:
            instance = keywords.pop(description["instance"]["name"], None)
        arguments = [] if instance is None else cls._sources(instance)
        if keywords:
            arguments += given(keywords, by_name(description["parameters"]))
        return _native.read(cls.name, arguments, most)

    @classmethod
    def _sources(cls, instance: Any) -> list[Given]:
        return [source("", instance)]

    def _adopt(self, handle: _native.Instance) -> None:
        self._handle = handle
        for note in handle.notes():
            warnings.warn(note, stacklevel=3)

    def __copy__(self) -> "Self":
        return self

    def __deepcopy__(self, _: object) -> "Self":
        return self

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_handle": self._handle.stored()}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, _handle=_native.restore(self.name, *state["_handle"]))

    def _instance(self) -> _native.Instance:
        return self._handle

    def _solution(self, listed: Any) -> Any:
        if listed and isinstance(listed[0], dict):
            return listed
        if not PUZZLES[self.name]["has_positions"]:
            return np.array(listed)
        return np.array([0 if each is None else each for each in listed], dtype=np.int64) - 1

    def _submission(self, solution: Any) -> Given:
        if not is_sequence(solution):
            return source("solution", solution)
        if len(solution) and isinstance(solution[0], dict):
            placed = [{**each, "bin": each.get("bin", 0) + 1} for each in solution]
            return "solution", "word", json.dumps(placed, default=lambda number: number.item())
        if not PUZZLES[self.name]["has_positions"]:
            listed = rows_of(solution) if np.ndim(solution) == 2 else np.asarray(solution).tolist()
            return "solution", "word", json.dumps(listed)
        array = np.array([-1 if each is None else each for each in solution])
        if array.ndim == 2 and (array.shape[1] != 2 or array.dtype == bool):
            return source("solution", array)
        if array.size and (array.dtype.kind not in "iu" or array.min() < -1):
            raise ValueError("rows and columns are whole numbers from 0")
        shifted = (array + 1).astype(object)
        shifted[array < 0] = None
        return "solution", "word", json.dumps(shifted.tolist())

    def __repr__(self) -> str:
        return f"<{self._handle.title()}>"


class Queens(Puzzle):
    """A solution is each row's column, or -1 for an empty row. A board may be a 0/1 array."""


class Rooks(Puzzle):
    """A solution is each row's column, or -1 for an empty row. A board may be a 0/1 array."""


class Stars(Puzzle):
    """The board is an array of region numbers. A solution lists each star's row and column."""


class Sudoku(Puzzle):
    """The grid is an array in which 0 is a blank. A solution is the filled grid."""

    @classmethod
    def _sources(cls, instance: Any) -> list[Given]:
        if not is_sequence(instance):
            return super()._sources(instance)
        grid = np.asarray(instance)
        # A line of digits is read several times as fast as nested lists.
        if grid.shape == (9, 9) and grid.dtype.kind in "iu":
            cells = grid.ravel().tolist()
            if _DIGIT_VALUES.issuperset(cells):
                return [("", "text", bytes(cells).translate(_DIGITS).decode())]
        return [("", "text", str(rows_of(grid)))]


class Pack(Puzzle):
    """A piece is (width, height), (width, height, copies), a 0/1 array, or a word such as "T4:2".

    `pieces` is a list of those, a dict of them by name, or a cut list's file or text.
    """

    @classmethod
    def _sources(cls, instance: Any) -> list[Given]:
        if isinstance(instance, dict):
            return [("", "word", f"{name}={cls._piece(each)}") for name, each in instance.items()]
        if is_sequence(instance):
            return [("", "word", cls._piece(each)) for each in instance]
        return super()._sources(instance)

    @staticmethod
    def _piece(piece: Any) -> str:
        if not is_sequence(piece):
            return str(piece)
        if any(map(is_sequence, piece)):
            return drawn(piece)
        if len(piece) not in (2, 3):
            raise ValueError(f"{piece} is no piece; give its width, its height and perhaps copies")
        return ":".join([word(piece[:2]), *map(str, piece[2:])])


class Cnf(Puzzle):
    """The formula is DIMACS, one of PySAT's, or a list of clauses. A solution is DIMACS numbers."""

    @classmethod
    def _sources(cls, instance: Any) -> list[Given]:
        variables = getattr(instance, "nv", 0)
        if hasattr(instance, "nv"):
            if getattr(instance, "atmosts", None) or getattr(instance, "soft", None):
                raise ValueError(
                    "a Cnf holds plain clauses; state bounds and soft clauses in a Model"
                )
            instance = instance.hard if hasattr(instance, "hard") else instance.clauses
        if not is_sequence(instance):
            return super()._sources(instance)
        numbers = [number for clause in instance for number in np.atleast_1d(clause).tolist()]
        if not all(map(is_sequence, instance)) or not all(type(n) is int and n for n in numbers):
            raise ValueError("a clause is a list of whole numbers other than 0")
        header = f"p cnf {max([variables, *map(abs, numbers)])} {len(instance)}"
        lines = [" ".join([*map(str, clause), "0"]) for clause in instance]
        return [("", "text", "\n".join([header, *lines]))]


class Flatzinc(Puzzle):
    """A solution is a dict of the output variables."""

    def _solution(self, listed: Any) -> Any:
        return {name: np.array(values)[()] for name, values in listed.items()}

    def _submission(self, solution: Any) -> Given:
        if not isinstance(solution, dict):
            return super()._submission(solution)
        text = json.dumps({"solution": solution}, default=lambda values: values.tolist())
        return "solution", "text", text
