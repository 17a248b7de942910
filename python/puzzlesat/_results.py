"""What jobs return: the JSON's fields as attributes, and pictures."""

import base64
import html
import json
import os
import warnings
from collections.abc import Callable, Iterator
from decimal import Decimal
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._arguments import Given

_INDICES = ("row", "column", "bin", "index", "i", "j", "k", "l", "m")
_COUNTS = ("count", "count_up_to_symmetry", "count_labelled", "bound_squares", "bound_permutations")
_SOLUTIONS = ("solution", "second_solution", "lost")
_OPTIONAL = frozenset(
    [*_COUNTS, "objective", "bound", "unique", "message", "differences", "unplaced", "violations"]
    + ["spurious", "mistakes", "rating", "grade", "unit", "bins"]
)


class Record(dict[str, Any]):
    """A JSON object whose fields are attributes too. Its rows, columns and bins count from 0."""

    def __getattr__(self, name: str) -> Any:
        try:
            return self[name]
        except KeyError:
            raise AttributeError(f"no field {name!r}; there are {', '.join(self)}") from None


def _record(fields: dict[str, Any]) -> Record:
    for key in fields.keys() & _INDICES:
        if type(fields[key]) is int:
            fields[key] -= 1
    return Record(fields)


_DECODER = json.JSONDecoder(object_hook=_record)


class _Stored:
    """A reply that has been pickled. A solution can be drawn again, by checking it."""

    def __init__(self, reply: Any) -> None:
        self._json, self._text, self._matrix = reply.json(), reply.text(), reply.matrix()

    def json(self) -> Any:
        return self._json

    def text(self) -> Any:
        return self._text

    def matrix(self) -> Any:
        return self._matrix

    def render(self, name: Any) -> bytes:
        raise ValueError("a pickled result keeps a picture only of a solution; save it beforehand")

    save = render


class Prepared(NamedTuple):
    """An instance for one job, and what gives the assumptions that clash afterwards."""

    instance: _native.Instance
    core: Callable[[], list[Any]] = list


class Picture:
    """Something that shows itself in a notebook, and can be saved."""

    def __init__(self, reply: _native.Reply) -> None:
        self._reply = reply

    def _drawn(self) -> _native.Reply:
        return self._reply

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_reply": _Stored(self._reply)}

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes a .png, .svg or .pdf; a trace also as .gif, and a table as .csv."""
        for note in self._drawn().save(path):
            warnings.warn(note, stacklevel=2)

    def _repr_svg_(self) -> str | None:
        try:
            return self._drawn().render("picture.svg").decode()
        except ValueError:
            return None


class Solvable(Picture):
    """What every job takes: a built-in puzzle, or a Model."""

    def _instance(self) -> _native.Instance:
        raise NotImplementedError

    def _prepare(self, job: str, options: dict[str, Any]) -> Prepared:
        """Takes out of `options` those that belong to the instance."""
        return Prepared(self._instance())

    def _solution(self, listed: Any) -> Any:
        """A solution as Python has it, from its JSON."""
        raise NotImplementedError

    def _submission(self, solution: Any) -> Given:
        """The reverse, for the checker."""
        raise NotImplementedError

    def _evaluate(self, key: Any, listed: Any) -> Any:
        return self._solution(listed)[key]

    def _drawn(self) -> _native.Reply:
        return self._instance().picture()


class Result(Picture):
    """A job's result. Each field of the command's JSON is an attribute, or None if it is absent."""

    status: str
    method: str
    stats: Record

    def __init__(self, reply: _native.Reply, puzzle: Solvable | None = None) -> None:
        super().__init__(reply)
        self._puzzle = puzzle
        self._clash: Callable[[], list[Any]] = list

    @cached_property
    def core(self) -> list[Any] | None:
        """With no solution, some of the literals in `assume` that clash; otherwise None."""
        return self._clash() if self.fields.get("status") == "unsatisfiable" else None

    def __getstate__(self) -> dict[str, Any]:
        return {**super().__getstate__(), "core": self.core, "_clash": list}

    def __copy__(self) -> "Result":
        other = object.__new__(type(self))
        vars(other).update(vars(self))
        return other

    def _drawn(self) -> _native.Reply:
        if isinstance(self._reply, _Stored) and self._puzzle and "solution" in self.fields:
            submission = self._puzzle._submission(self.solution)
            return _native.run("check", [self._puzzle._instance()], None, [submission], None)
        return self._reply

    @cached_property
    def fields(self) -> Record:
        """All the fields, as a dict."""
        fields: Record = _DECODER.decode(self._reply.json())
        for key in fields.keys() & _SOLUTIONS:
            if isinstance(fields[key], dict):
                # Its keys are a user's variables, so one called `row` or `i` is no index of ours.
                fields[key] = json.loads(self._reply.json())[key]
        for key in fields.keys() & _COUNTS:
            # By way of Decimal, since int() refuses a text of over 4300 digits.
            fields[key] = int(Decimal(fields[key]))
        if "message" in fields:
            fields["message"] = _native.in_keywords(fields["message"])
        fields["notes"] = [_native.in_keywords(note) for note in fields.get("notes", [])]
        return fields

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_") or name == "fields":
            raise AttributeError(name)
        return self.fields.get(name) if name in _OPTIONAL else getattr(self.fields, name)

    def __bool__(self) -> bool:
        """Whether there is a solution; for `check` and `audit`, whether all is valid."""
        if "solution" in self.fields and self.status != "invalid":
            return True
        if self.count:
            return True
        status = self.fields.get("status")
        if status in ("stopped", "partial"):
            raise ValueError(f"nobody knows whether there is a solution: the status is {status}")
        return status not in ("unsatisfiable", "invalid", "counted")

    def __dir__(self) -> list[str]:
        return sorted({*super().__dir__(), *self.fields})

    def _converted(self, key: str) -> Any:
        listed = self.fields.get(key)
        return None if listed is None or self._puzzle is None else self._puzzle._solution(listed)

    @cached_property
    def solution(self) -> Any:
        """The solution in its puzzle's form, or None."""
        return self._converted("solution")

    @cached_property
    def second_solution(self) -> Any:
        """Another solution, where `unique=True` found one."""
        return self._converted("second_solution")

    @cached_property
    def lost(self) -> Any:
        """A solution that an audited formula forbids."""
        return self._converted("lost")

    @cached_property
    def board(self) -> NDArray[np.int64] | None:
        """The solution as a matrix; None if there is none, or it would be huge."""
        matrix = self._reply.matrix()
        if matrix is None:
            return None
        return np.frombuffer(matrix[1], np.int64).reshape(matrix[0], -1).copy()

    def __getitem__(self, key: Any) -> Any:
        """The values of a Model's variables, arrays or sums; for other puzzles, `solution[key]`."""
        if self._puzzle is None or "solution" not in self.fields:
            raise ValueError(f"there is no solution to look into: the status is {self.status}")
        return self._puzzle._evaluate(key, self.fields["solution"])

    def __repr__(self) -> str:
        return self._reply.text().rstrip()


class Solution(Result):
    """One solution of a list. It can also be used as its `solution` itself."""

    def __iter__(self) -> Iterator[Any]:
        yield from self.solution

    def __len__(self) -> int:
        return len(self.solution)

    def __array__(self, dtype: Any = None, copy: Any = None) -> NDArray[Any]:
        return np.array(self.solution, dtype)

    def tolist(self) -> Any:
        """The solution as plain lists."""
        return np.asarray(self).tolist()


class Trace(Result):
    """A search with its `steps`. A notebook plays it."""

    def _repr_html_(self) -> str | None:
        if not self.steps:
            return None
        gif = base64.b64encode(self._reply.render("trace.gif")).decode()
        text = f"<summary>{len(self.steps)} steps</summary><pre>{html.escape(repr(self))}</pre>"
        return f'<img alt="The search" src="data:image/gif;base64,{gif}"><details>{text}</details>'


class Hint(Result):
    """Deductions as `steps`. The fields of the last, such as `technique`, are its own too."""

    @cached_property
    def fields(self) -> Record:
        fields = super().fields
        return Record({**fields.steps[-1], **fields})


class Formula(str):
    """DIMACS text, with its `stats`, and its `bound` if the puzzle has a goal."""

    stats: Record
    bound: Any


class Comparison(list[Record], Picture):
    """A row for each run, as `pandas.DataFrame` takes them, and a `summary` for each contestant."""

    _TEXTS = ("engine", "solver", "amo", "sum", "ints", "status", "method")

    def __init__(self, reply: _native.Reply) -> None:
        Picture.__init__(self, reply)
        fields = _DECODER.decode(reply.json())
        self.summary: list[Record] = fields["summary"]
        self.extend(
            Record({key: self._typed(key, cell) for key, cell in row}) for row in fields["rows"]
        )

    @classmethod
    def _typed(cls, key: str, cell: str | None) -> Any:
        if cell is None or key in cls._TEXTS:
            return cell
        if cell.isascii() and cell.isdigit() and not key.endswith(("seconds", "ratio")):
            return int(Decimal(cell))
        return cell if key == "instance" else json.loads(cell, parse_int=float)

    def __repr__(self) -> str:
        return self._reply.text().rstrip()
