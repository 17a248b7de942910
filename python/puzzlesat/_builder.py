"""Hands expressions to the library's model, and keeps a log of the calls.

The log is plain data. Replaying it rebuilds the model, which is how one is pickled.
"""

import operator
from collections.abc import Callable, Sequence
from typing import Any

from . import _native
from ._expressions import (
    Block,
    Boolean,
    Constraint,
    Function,
    Integer,
    Literal,
    Logic,
    Node,
    Sum,
    Variable,
    bottom_up,
    flat,
    literal,
    whole,
)
from ._functions import never_in_range

Terms = tuple[list[tuple[int, int]], list[tuple[int, int]], int]
"""Literals with their factors, integers with theirs, and a constant."""
Call = tuple[str, tuple[Any, ...], Any]
"""A method of the native model, its arguments, and what it returned."""

TRUE = 2**31
"""The number of the literal that always holds."""

# A strict comparison of whole numbers is a weak one, off by one.
_RELATIONS = {"<": ("<=", 1), ">": (">=", -1)}


class Builder:
    def __init__(self) -> None:
        self.native = _native.Statements()
        self.log: list[Call] = []
        self.blocks: dict[int, Block] = {}
        self.demands: list[Any] = []
        """What expressions need to make sense, such as an index in range, until it is posted."""
        # By id: a node, which this keeps alive, and the number of its literal or integer.
        self._numbers: dict[int, tuple[Node, int]] = {}
        self._equalities: dict[tuple[int, int], int] = {}

    def call(self, method: str, *arguments: Any) -> Any:
        result = getattr(self.native, method)(*arguments)
        self.log.append((method, arguments, result))
        return result

    def copy(self) -> "Builder":
        other = Builder()
        other.native, other.log = self.native.copy(), self.log.copy()
        other.blocks, other._numbers = self.blocks.copy(), self._numbers.copy()
        other._equalities = self._equalities.copy()
        return other

    def __reduce__(self) -> tuple[Any, ...]:
        return _replayed, (self.log, self.blocks)

    def lits(self, lits: Any) -> list[int]:
        blocks = self.blocks
        return [
            lit.block.first + lit.at
            if type(lit) is Boolean and lit.block.key in blocks
            else self.number(literal(lit))
            for lit in flat(lits)
        ]

    def number(self, item: Any) -> int:
        """The number of a literal, or of an integer that is no sum."""
        if isinstance(item, Variable):
            if item.block.key not in self.blocks:
                raise ValueError(f"{item!r} belongs to another model")
            return item.block.first + item.at
        if not isinstance(item, Node):
            return TRUE if item else -TRUE
        first = item.operands[0] if item.operands else None
        if item.symbol == "~" and type(first) is Boolean:
            return -self.number(first)
        if is_equality(item):
            return self._equality(item)
        if id(item) not in self._numbers:
            for node in bottom_up(item, self._numbers):
                self._numbers[id(node)] = node, 0 if type(node) is Sum else self._define(node)
        return self._numbers[id(item)][1]

    def terms(self, *parts: tuple[int, Any]) -> Terms:
        """The sum of these multiples, with each variable once."""
        lits: dict[int, int] = {}
        ints: dict[int, int] = {}
        constant, stack = 0, list(reversed(parts))
        while stack:
            factor, part = stack.pop()
            if type(part) is Sum:
                first, last = part.operands[0], part.operands[-1]
                if part.symbol == "neg":
                    stack.append((-factor, first))
                elif part.symbol == "*":
                    times, part = (first, last) if type(first) is int else (last, first)
                    stack.append((factor * times, part))
                else:
                    stack += [(factor if part.symbol == "+" else -factor, last), (factor, first)]
            elif isinstance(part, Literal):
                number = self.number(part)
                if abs(number) == TRUE:
                    constant += factor * (number > 0)
                else:
                    lits[number] = lits.get(number, 0) + factor
            elif isinstance(part, Integer | Function):
                number = self.number(part)
                ints[number] = ints.get(number, 0) + factor
            else:
                constant += factor * whole(part)
        whole(max(map(abs, [constant, *lits.values(), *ints.values()])), "a sum")
        return list(lits.items()), list(ints.items()), constant

    def comparison(self, node: Constraint) -> tuple[Terms, str]:
        """A sum, and how it compares with 0."""
        relation, shift = _RELATIONS.get(node.symbol, (node.symbol, 0))
        return self.terms((1, node.operands[0]), (-1, node.operands[1]), (shift, 1)), relation

    def _equality(self, node: Node) -> int:
        key = self.number(node.operands[0]), node.operands[1]
        if key not in self._equalities:
            self._equalities[key] = self.call("equals", *key)
        return self._equalities[key] if node.symbol == "==" else -self._equalities[key]

    def _define(self, node: Node) -> int:
        if isinstance(node, Constraint):
            if is_equality(node):
                return self._equality(node)
            return int(self.call("holds", *self.comparison(node)))
        if isinstance(node, Logic):
            return self._logic(node.symbol, [self.number(part) for part in node.operands])
        operands = [self.terms((1, part)) for part in node.operands]
        number, (least, most) = self.call("function", node.symbol, operands)
        first, last = node.operands[0], node.operands[-1]
        if node.symbol == "element":
            length = len(node.operands) - 1
            if most < 0 or least >= length:
                raise ValueError(never_in_range(first, length))
            self.demands += [first >= 0] * (least < 0) + [first < length] * (most >= length)
        elif node.symbol in ("//", "%") and type(last) is not int:
            self.demands.append(last != 0)
        return int(number)

    def _logic(self, symbol: str, lits: list[int]) -> int:
        if symbol == "~":
            return -lits[0]
        if symbol == "^":
            return int(self.call("holds", ([(lit, 1) for lit in lits], [], -1), "=="))
        if symbol in ("&", "all"):
            return int(self.call("all", lits))
        denials = [lits[0], -lits[1]] if symbol == "implies" else [-lit for lit in lits]
        return -int(self.call("all", denials))


def is_equality(item: Any) -> bool:
    """Whether it is `x == 3` or `x != 3`, of an integer variable."""
    if type(item) is not Constraint or item.symbol not in ("==", "!="):
        return False
    return type(item.operands[0]) is Integer and type(item.operands[1]) is int


def _replayed(log: list[Call], blocks: dict[int, Block]) -> Builder:
    builder = Builder()
    builder.blocks = blocks
    for method, arguments, _ in log:
        builder.call(method, *arguments)
    return builder


def _entry(index: int, *entries: int) -> int:
    if not 0 <= index < len(entries):
        raise ValueError(f"the index is {index} here, but there are {len(entries)} entries")
    return entries[index]


_MEANINGS: dict[str, Callable[..., Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "neg": operator.neg,
    "//": operator.floordiv,
    "%": operator.mod,
    "abs": abs,
    "==": operator.eq,
    "!=": operator.ne,
    "<=": operator.le,
    ">=": operator.ge,
    "<": operator.lt,
    ">": operator.gt,
    "implies": operator.le,
    "&": operator.and_,
    "|": operator.or_,
    "^": operator.xor,
    "~": operator.not_,
    "any": lambda *lits: any(lits),
    "all": lambda *lits: all(lits),
    "minimum": lambda *values: min(values),
    "maximum": lambda *values: max(values),
    "where": lambda lit, x, y: x if lit else y,
    "element": _entry,
}


def values_of(items: list[Any], blocks: dict[int, Block], cells: Sequence[int]) -> list[int]:
    """The value of each expression, given those of all cells."""
    done: dict[int, int] = {}

    def value(item: Any) -> int:
        if not isinstance(item, Variable):
            return done[id(item)] if isinstance(item, Node) else whole(item)
        if item.block.key not in blocks or item.block.first_cell >= len(cells):
            raise ValueError(f"{item!r} belongs to another model, or is newer than this solution")
        return cells[item.block.first_cell + item.at]

    for item in items:
        if isinstance(item, Node):
            for node in bottom_up(item, done):
                done[id(node)] = int(_MEANINGS[node.symbol](*map(value, node.operands)))
    return [value(item) for item in items]
