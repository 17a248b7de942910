"""Functions of a Model's variables, where Python's own would need their values."""

from collections.abc import Callable
from typing import Any

import numpy as np

from ._expressions import Expression, Function, Logic, each, flat, literal, operand, whole


def _along(make: Callable[[list[Any]], Any], items: Any, axis: int | None) -> Any:
    if axis is None:
        return make(flat(items))
    lines = np.moveaxis(np.asarray(items, dtype=object), axis, -1)
    places = np.arange(np.prod(lines.shape[:-1], dtype=int)).reshape(lines.shape[:-1])
    rows = lines.reshape(places.size, lines.shape[-1])
    return each(lambda at: make(flat(rows[at])), places)


def any_of(lits: Any, /, *, axis: int | None = None) -> Any:
    """The literal that holds where at least one of them does."""
    return _along(lambda own: Logic("any", tuple(map(literal, own))), lits, axis)


def all_of(lits: Any, /, *, axis: int | None = None) -> Any:
    """The literal that holds where all of them do."""
    return _along(lambda own: Logic("all", tuple(map(literal, own))), lits, axis)


def _extreme(name: str, arguments: tuple[Any, ...], axis: int | None) -> Any:
    def make(items: Any) -> Function:
        if not items:
            raise ValueError(f"an empty list has no {name}")
        return Function(name, tuple(map(operand, items)))

    if len(arguments) == 1:
        return _along(make, arguments[0], axis)
    return each(lambda *items: make(items), *arguments)


def minimum(*xs: Any, axis: int | None = None) -> Any:
    """The least of a list or an array; of several arguments, element by element."""
    return _extreme("minimum", xs, axis)


def maximum(*xs: Any, axis: int | None = None) -> Any:
    """The greatest of a list or an array; of several arguments, element by element."""
    return _extreme("maximum", xs, axis)


def where(lit: Any, x: Any, y: Any, /) -> Any:
    """`x` where the literal holds, and `y` elsewhere."""
    return each(
        lambda *own: Function("where", (literal(own[0]), *map(operand, own[1:]))), lit, x, y
    )


def element(array: Any, index: Any, /) -> Any:
    """The entry of a list of numbers or variables at a variable index, from 0.

    The index must be in range. A 2D array takes a row and a column as a tuple.
    """
    entries = np.asarray(array if isinstance(array, np.ndarray) else list(array), dtype=object)
    if isinstance(index, tuple) and len(index) == entries.ndim > 1:
        return each(lambda *own: _entry(entries, own), *index)
    if entries.ndim != 1:
        raise ValueError(
            f"an array of shape {entries.shape} takes a tuple of {entries.ndim} indices"
        )
    return each(lambda own: _entry(entries, (own,)), index)


def _entry(entries: Any, indices: tuple[Any, ...]) -> Any:
    if not indices:
        return operand(entries)
    index, length = operand(indices[0]), len(entries)
    values = getattr(getattr(index, "block", None), "values", None)
    if not isinstance(index, Expression):
        values = range(whole(index), whole(index) + 1)
    if not length or (values is not None and (values.stop <= 0 or values.start >= length)):
        raise ValueError(never_in_range(index, length))
    if not isinstance(index, Expression):
        return _entry(entries[index], indices[1:])
    return Function("element", (index, *(_entry(entry, indices[1:]) for entry in entries)))


def never_in_range(index: Any, length: int) -> str:
    return f"the index {index!r} is never in range: there are {length} entries, counted from 0"
