"""Variables of a Model, their linear sums, and comparisons of those.

A sum is a tree that is only flattened when the model takes it, so adding up n terms costs n steps.
"""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

Terms = tuple[list[tuple[int, int]], list[tuple[int, int]], int]
"""Literals with their factors, integer cells with theirs, and a constant."""

_LARGEST = 2**60


def whole(number: Any, what: str = "a number in a model") -> int:
    if isinstance(number, float | np.floating) and float(number).is_integer():
        number = int(number)
    if not isinstance(number, int | np.integer | np.bool_):
        raise ValueError(f"{what} must be a whole number, not {number!r}")
    if abs(int(number)) > _LARGEST:
        raise ValueError(f"{what} may reach 2^60 at most")
    return int(number)


def _comparing(relation: str, shift: int = 0) -> Callable[["Expression", Any], "Constraint"]:
    def compare(self: "Expression", other: Any) -> Any:
        if isinstance(other, np.ndarray):
            return NotImplemented
        return Constraint(Sum([(1, self), (-1, other), (shift, 1)]), relation)

    return compare


class Expression:
    """A linear sum of a model's variables. Comparing it gives a constraint for `Model.add`."""

    __slots__ = ()

    def _with(self, own: int, other: Any, factor: int) -> Any:
        if isinstance(other, np.ndarray):
            return NotImplemented
        return Sum([(own, self), (factor, other)])

    def __add__(self, other: Any) -> Any:
        return self._with(1, other, 1)

    def __sub__(self, other: Any) -> Any:
        return self._with(1, other, -1)

    def __rsub__(self, other: Any) -> Any:
        return self._with(-1, other, 1)

    def __mul__(self, factor: Any) -> Any:
        if isinstance(factor, Expression):
            raise ValueError("a product of two variables is not linear; use only_if")
        return NotImplemented if isinstance(factor, np.ndarray) else Sum([(whole(factor), self)])

    def __neg__(self) -> "Expression":
        return Sum([(-1, self)])

    def __bool__(self) -> bool:
        raise ValueError("a variable has no value before solving; negate a literal with ~")

    __radd__ = __add__
    __rmul__ = __mul__
    __le__ = _comparing("<=")
    __ge__ = _comparing(">=")
    __lt__ = _comparing("<=", 1)
    __gt__ = _comparing(">=", -1)
    __eq__ = _comparing("==")  # type: ignore[assignment]
    __ne__ = _comparing("!=")  # type: ignore[assignment]
    __hash__ = object.__hash__


class Sum(Expression):
    __slots__ = ("parts",)

    def __init__(self, parts: list[tuple[int, Any]]) -> None:
        self.parts = [
            (n, each if isinstance(each, Expression) else whole(each)) for n, each in parts
        ]


class Settled(Sum):
    """A literal whose value is known, such as `x == 9` where x cannot be 9."""

    __slots__ = ("value",)

    def __init__(self, value: bool) -> None:
        super().__init__([(1, value)])
        self.value = value

    def __invert__(self) -> "Settled":
        return Settled(not self.value)


class Literal(Expression):
    """A Boolean variable or its negation. In a sum it counts 1 where it holds."""

    __slots__ = ("cell", "model", "number")

    def __init__(self, model: object, number: int, cell: int | None = None) -> None:
        self.model, self.number, self.cell = model, number, cell

    def __invert__(self) -> "Literal":
        return Literal(self.model, -self.number)

    def __repr__(self) -> str:
        return f"Literal({self.number})"


class Integer(Expression):
    """An integer variable. `x == 3` and `x != 3` also serve as literals."""

    __slots__ = ("cell", "model", "values")

    def __init__(self, model: Any, cell: int, values: range) -> None:
        self.model, self.cell, self.values = model, cell, values

    def _equals(self, other: Any, sign: int, relation: str) -> Any:
        if isinstance(other, Expression | np.ndarray):
            return _comparing(relation)(self, other)
        if whole(other) not in self.values:
            return Settled(sign < 0)
        return Literal(self.model, sign * self.model._statements.equals(self.cell, whole(other)))

    def __eq__(self, other: object) -> Any:
        return self._equals(other, 1, "==")

    def __ne__(self, other: object) -> Any:
        return self._equals(other, -1, "!=")

    __hash__ = object.__hash__

    def __repr__(self) -> str:
        return f"Integer({self.values.start}..{self.values.stop - 1})"


class Constraint:
    """A comparison of a sum with 0."""

    __slots__ = ("relation", "sum")

    def __init__(self, sum: Expression, relation: str) -> None:
        self.sum, self.relation = sum, relation

    def __bool__(self) -> bool:
        raise ValueError("a constraint is not true or false yet; write a <= x <= b as two of them")

    def _combine(self, *_: object) -> Any:
        raise ValueError("comparisons cannot be combined; give each a literal, with only_if")

    __eq__ = __ne__ = __and__ = __or__ = __xor__ = __invert__ = _combine
    __hash__ = object.__hash__


def _each(compare: np.ufunc) -> Callable[["Array", Any], Any]:
    return lambda self, other: compare(self, other, dtype=object)


class Array(np.ndarray[Any, np.dtype[np.object_]]):
    """A numpy array of variables. Slice, flip and sum it as any other."""

    def __array_wrap__(self, array: Any, context: Any = None, return_scalar: bool = False) -> Any:
        return array[()] if array.ndim == 0 else array.view(Array)

    def __setitem__(self, key: Any, value: Any) -> None:
        if not self.flags.writeable:
            raise ValueError("assigning adds no constraint; write m.add(x[i] == value)")
        super().__setitem__(key, value)

    __le__ = _each(np.less_equal)
    __ge__ = _each(np.greater_equal)
    __lt__ = _each(np.less)
    __gt__ = _each(np.greater)
    __eq__ = _each(np.equal)
    __ne__ = _each(np.not_equal)


def flat(things: Any) -> list[Any]:
    """The items of an array, of nested iterables, or a lone one."""
    if isinstance(things, np.ndarray):
        items: list[Any] = things.ravel().tolist()
        return items
    if isinstance(things, Mapping):
        raise ValueError("a dict would stand for its keys; pass its .values()")
    if isinstance(things, Expression | Constraint | str) or not hasattr(things, "__iter__"):
        return [things]
    return [item for thing in things for item in flat(thing)]


def own(model: object, variable: Literal | Integer) -> Any:
    if variable.model is not model:
        raise ValueError("this variable belongs to another model")
    return variable


def terms(model: object, expression: Any) -> Terms:
    """A sum with each variable once."""
    lits: dict[int, int] = {}
    cells: dict[int, int] = {}
    constant, stack = 0, [(1, expression)]
    while stack:
        factor, part = stack.pop()
        if isinstance(part, Literal):
            lits[part.number] = lits.get(own(model, part).number, 0) + factor
        elif isinstance(part, Integer):
            cells[part.cell] = cells.get(own(model, part).cell, 0) + factor
        elif isinstance(part, Sum):
            stack += [(factor * inner, each) for inner, each in reversed(part.parts)]
        else:
            constant += factor * whole(part)
    whole(max(map(abs, [constant, *lits.values(), *cells.values()])), "a sum")
    return list(lits.items()), list(cells.items()), constant
