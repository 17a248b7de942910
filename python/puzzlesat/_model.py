"""A puzzle of one's own."""

import json
import math
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np

from . import _native
from ._arguments import Given, is_sequence
from ._expressions import (
    Array,
    Constraint,
    Integer,
    Literal,
    Settled,
    Terms,
    flat,
    own,
    terms,
    whole,
)
from ._results import Solvable

Shape = int | Sequence[int]


def _constant(item: Any) -> bool | None:
    """The truth of a plain bool, or of `x == 9` where x cannot be 9; None for anything else."""
    if isinstance(item, bool | np.bool_):
        return bool(item)
    return item.value if isinstance(item, Settled) else None


def _refuse_bool(item: Any) -> None:
    if isinstance(item, bool | np.bool_):
        raise ValueError(
            f"this is a plain {item}, worked out by Python and not by the solver; for "
            "`x in {1, 2}` write m.clause([x == 1, x == 2]), and for a constant m.clause([flag])"
        )


def _guards(constraints: Any, count: int, only_if: Any) -> list[Any]:
    """The guard of each constraint: an array goes element by element, and a list holds for all."""
    if not isinstance(only_if, np.ndarray) or count == 1:
        return [only_if] * count
    try:
        return flat(np.broadcast_to(only_if, constraints.shape))
    except (AttributeError, ValueError):
        raise ValueError(
            "an array in only_if guards an array of its shape, element by element; "
            "for all of it to guard each constraint, pass list(array.flat)"
        ) from None


class Model(Solvable):
    """Arrays of variables, constraints on them, and perhaps an objective. Every job takes one.

    Each constraint may have a `name`, which explanations and traces use, and may hold `only_if` a
    literal is true, or all of a list of them. Wherever several variables are asked for, any array
    or nested list will do.
    """

    def __init__(self) -> None:
        self._statements = _native.Statements()
        self._arrays: dict[str, tuple[int, tuple[int, ...]]] = {}
        self._stated = 0
        self._has_objective = False

    def __copy__(self) -> "Model":
        raise ValueError("a copy would share the model's constraints; build a second model")

    def bools(self, name: str, shape: Shape = ()) -> Any:
        """An array of literals, or one literal. `~` negates."""
        return self._array(name, shape, None, lambda cell, at: Literal(self, at + 1, cell))

    def ints(self, name: str, shape: Shape, least: int, most: int) -> Any:
        """An array of integers from `least` to `most`, both included."""
        values = range(whole(least, "least"), whole(most, "most") + 1)
        return self._array(name, shape, values, lambda cell, _: Integer(self, cell, values))

    def clause(self, lits: Any, *, name: str | None = None, only_if: Any = None) -> None:
        """At least one of the literals holds."""
        self._count("clause", lits, ">=", 1, name, only_if)

    def exactly_one(self, lits: Any, *, name: str | None = None, only_if: Any = None) -> None:
        """Exactly one of the literals holds."""
        self._count("exactly_one", lits, "==", 1, name, only_if)

    def at_most_one(self, lits: Any, *, name: str | None = None, only_if: Any = None) -> None:
        """At most one of the literals holds."""
        self._count("at_most_one", lits, "<=", 1, name, only_if)

    def exactly(self, lits: Any, k: int, *, name: str | None = None, only_if: Any = None) -> None:
        """Exactly k of the literals hold."""
        self._count("exactly", lits, "==", k, name, only_if)

    def at_most(self, lits: Any, k: int, *, name: str | None = None, only_if: Any = None) -> None:
        """At most k of the literals hold."""
        self._count("at_most", lits, "<=", k, name, only_if)

    def at_least(self, lits: Any, k: int, *, name: str | None = None, only_if: Any = None) -> None:
        """At least k of the literals hold."""
        self._count("at_least", lits, ">=", k, name, only_if)

    def all_different(self, sums: Any, *, name: str | None = None, only_if: Any = None) -> None:
        """No two of the integers, or of the sums such as `x + 1`, are equal."""
        self._state(
            "all_different", "different", [terms(self, s) for s in flat(sums)], name, only_if
        )

    def add(self, constraints: Any, *, name: str | None = None, only_if: Any = None) -> None:
        """A comparison such as `x + 2 * y <= 7` holds, or a literal, or each of an array of them."""
        items = flat(constraints)
        for at, (item, guard) in enumerate(zip(items, _guards(constraints, len(items), only_if))):
            _refuse_bool(item)
            own_name = name if name is None or len(items) == 1 else f"{name}[{at}]"
            if isinstance(item, Constraint):
                self._state("add", item.relation, [terms(self, item.sum)], own_name, guard)
            else:
                self._count("add", item, ">=", 1, own_name, guard)

    def minimize(self, total: Any) -> None:
        """The best solutions have the least sum. Counts and lists are then of those."""
        self._optimise(total, False)

    def maximize(self, total: Any) -> None:
        """The best solutions have the greatest sum. Counts and lists are then of those."""
        self._optimise(total, True)

    def _optimise(self, total: Any, maximises: bool) -> None:
        if self._has_objective:
            raise ValueError("the model has an objective already; add the two up, with weights")
        self._statements.optimise(terms(self, total), maximises)
        self._has_objective = True

    def _array(
        self, name: str, shape: Shape, values: range | None, make: Callable[[int, int], object]
    ) -> Any:
        lengths = tuple(whole(length, "a length") for length in flat(shape))
        if not isinstance(name, str) or min(lengths, default=0) < 0:
            raise ValueError("an array has a name, and a shape such as (8, 8)")
        ends = None if values is None else (values.start, values.stop - 1)
        cell, variable = self._statements.add_array(name, lengths, ends)
        self._arrays[name] = cell, lengths
        cells = (make(cell + at, variable + at) for at in range(math.prod(lengths)))
        array = np.fromiter(cells, object, math.prod(lengths)).reshape(lengths)
        array.flags.writeable = False
        return array.view(Array) if lengths else array[()]

    def _literals(self, lits: Any) -> tuple[list[int], list[bool]]:
        """The numbers of the literals, and the constants among them."""
        numbers, constants = [], []
        for item in flat(lits):
            if type(item) is Literal:
                numbers.append(item.number if item.model is self else own(self, item))
            elif (constant := _constant(item)) is not None:
                constants.append(constant)
            else:
                raise ValueError(f"expected a literal, such as q[0] or x == 3, not {item!r}")
        return numbers, constants

    def _count(
        self, kind: str, lits: Any, relation: str, k: int, name: str | None, only_if: Any
    ) -> None:
        numbers, constants = self._literals(lits)
        total: Terms = [(number, 1) for number in numbers], [], sum(constants) - whole(k, "k")
        self._state(kind, relation, [total], name, only_if)

    def _state(
        self, kind: str, relation: str, sums: list[Terms], name: str | None, only_if: Any
    ) -> None:
        for each in flat(only_if):
            _refuse_bool(each)
        guard, constants = self._literals([] if only_if is None else only_if)
        if all(constants):
            name = f"{kind} #{self._stated}" if name is None else str(name)
            self._statements.add(name, guard, relation, sums)
        self._stated += 1

    def _instance(self) -> _native.Instance:
        return self._statements.instance()

    def _solution(self, listed: Any) -> Any:
        values = np.array(listed, dtype=np.int64)
        return {
            name: values[cell : cell + math.prod(shape)].reshape(shape)[()]
            for name, (cell, shape) in self._arrays.items()
            if cell < len(values)
        }

    def _submission(self, solution: Any) -> Given:
        if not isinstance(solution, Mapping) and len(self._arrays) == 1:
            solution = dict.fromkeys(self._arrays, solution)
        if not isinstance(solution, Mapping) or solution.keys() != self._arrays.keys():
            raise ValueError(f"a solution is a dict with the arrays {list(self._arrays)}")
        for name, (_, shape) in self._arrays.items():
            if np.shape(solution[name]) != shape:
                raise ValueError(f"{name} has the shape {shape}, not {np.shape(solution[name])}")
        values = [whole(value) for name in self._arrays for value in flat(solution[name])]
        return "solution", "word", json.dumps(values)

    def _evaluate(self, key: Any, listed: Any) -> Any:
        if isinstance(key, str):
            return self._solution(listed)[key]
        items = flat(key)
        # A plain variable's value stands in the solution, and needs no sum.
        cells: list[Any] = [getattr(each, "cell", None) for each in items]
        if None in cells or max(cells, default=0) >= len(listed):
            values = self._statements.evaluate([terms(self, each) for each in items], listed)
        else:
            values = [listed[own(self, each).cell] for each in items]
        if not is_sequence(key):
            return values[0]
        return np.array(values, dtype=np.int64).reshape(np.shape(key))

    def __repr__(self) -> str:
        return f"<Model of {self._instance().title()}>"
