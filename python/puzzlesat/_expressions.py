"""A Model's variables, and the expressions that are written with them.

An expression is a tree that belongs to no model, and prints as it was written. A model only reads
it when a constraint uses it, so adding up n terms costs n steps.
"""

from collections.abc import Callable, Iterator, Mapping
from typing import Any, NamedTuple

import numpy as np

LARGEST = 2**60
_LONGEST_TEXT = 120
# How tightly each operator binds in Python.
_BINDING = {"|": 2, "^": 3, "&": 4, "+": 5, "-": 5, "*": 6, "//": 6, "%": 6, "~": 7, "neg": 7}
_BINDING |= dict.fromkeys(["==", "!=", "<=", ">=", "<", ">"], 1)


def whole(number: Any, what: str = "a number in a model") -> int:
    if type(number) is not int:
        is_whole = isinstance(number, float | np.floating) and float(number).is_integer()
        if not (is_whole or isinstance(number, int | np.integer | np.bool_)):
            raise ValueError(f"{what} must be a whole number, not {number!r:.60}")
    if not -LARGEST <= number <= LARGEST:
        raise ValueError(f"{what} may reach 2^60 at most")
    return int(number)


def operand(item: Any) -> Any:
    """An expression, or a whole number."""
    return item if isinstance(item, Expression) else whole(item)


def literal(item: Any) -> Any:
    """A literal, or a plain bool."""
    if isinstance(item, Literal):
        return item
    if isinstance(item, bool | np.bool_):
        return bool(item)
    cure = f"; for a number, write {item!r:.40} != 0" if isinstance(item, Expression) else ""
    raise ValueError(f"expected a literal, such as q[0] or x <= 3, not {item!r:.60}{cure}")


def each(function: Callable[..., Any], *arguments: Any) -> Any:
    """`function` of the arguments; element by element where some are arrays or lists."""
    if not any(isinstance(argument, np.ndarray | list | tuple) for argument in arguments):
        return function(*arguments)
    arrays = [np.asarray(argument, dtype=object) for argument in arguments]
    result = np.frompyfunc(function, len(arrays), 1)(*arrays)
    return result.view(Array) if isinstance(result, np.ndarray) else result


def _operator(
    make: Callable[[str, Any, Any], Any], symbol: str, *, reflected: bool = False
) -> Callable[[Any, Any], Any]:
    def apply(own: Any, other: Any) -> Any:
        if isinstance(other, np.ndarray):
            return each(apply, own, other)
        return make(symbol, other, own) if reflected else make(symbol, own, other)

    return apply


def _sum(symbol: str, left: Any, right: Any) -> "Expression":
    return Sum(symbol, (operand(left), operand(right)))


def _product(symbol: str, left: Any, right: Any) -> "Expression":
    is_linear = not (isinstance(left, Expression) and isinstance(right, Expression))
    return (Sum if is_linear else Function)(symbol, (operand(left), operand(right)))


def _division(symbol: str, left: Any, right: Any) -> "Expression":
    if not isinstance(right, Expression) and whole(right) == 0:
        raise ValueError("this divides by 0")
    return Function(symbol, (operand(left), operand(right)))


def _comparison(symbol: str, left: Any, right: Any) -> "Literal":
    return Constraint(symbol, (left, operand(right)))


def _junction(symbol: str, left: Any, right: Any) -> "Literal":
    if not all(isinstance(side, Literal | bool | np.bool_) for side in (left, right)):
        raise ValueError(
            f"{symbol} joins literals, and binds more tightly than a comparison; "
            f"write (x == 1) {symbol} (y <= 2)"
        )
    return Logic(symbol, (literal(left), literal(right)))


class Expression:
    """A number that depends on a model's variables. Comparing it gives a literal."""

    __slots__ = ()
    # An array leaves an operator to us, and so keeps its results as objects.
    __array_priority__ = 100

    __add__ = _operator(_sum, "+")
    __radd__ = _operator(_sum, "+", reflected=True)
    __sub__ = _operator(_sum, "-")
    __rsub__ = _operator(_sum, "-", reflected=True)
    __mul__ = _operator(_product, "*")
    __rmul__ = _operator(_product, "*", reflected=True)
    __floordiv__ = _operator(_division, "//")
    __rfloordiv__ = _operator(_division, "//", reflected=True)
    __mod__ = _operator(_division, "%")
    __rmod__ = _operator(_division, "%", reflected=True)
    __and__ = _operator(_junction, "&")
    __rand__ = _operator(_junction, "&", reflected=True)
    __or__ = _operator(_junction, "|")
    __ror__ = _operator(_junction, "|", reflected=True)
    __xor__ = _operator(_junction, "^")
    __rxor__ = _operator(_junction, "^", reflected=True)
    __le__ = _operator(_comparison, "<=")
    __ge__ = _operator(_comparison, ">=")
    __lt__ = _operator(_comparison, "<")
    __gt__ = _operator(_comparison, ">")
    __eq__ = _operator(_comparison, "==")
    __ne__ = _operator(_comparison, "!=")
    __hash__ = object.__hash__

    def __neg__(self) -> "Expression":
        return Sum("neg", (self,))

    def __pos__(self) -> "Expression":
        return self

    def __abs__(self) -> "Expression":
        return Function("abs", (self,))

    def __pow__(self, exponent: Any) -> Any:
        if isinstance(exponent, Expression) or not 0 <= whole(exponent) <= 60:
            raise ValueError("an exponent is a whole number from 0 to 60; else take ps.element")
        return 1 if exponent == 0 else self if exponent == 1 else self * self ** (exponent - 1)

    def __invert__(self) -> "Literal":
        raise ValueError(f"~ negates a literal, not a number; write {self!r:.40} == 0")

    def __truediv__(self, other: Any) -> Any:
        raise ValueError("a model has whole numbers only; write //, or multiply the other side")

    __rtruediv__ = __truediv__

    def __bool__(self) -> bool:
        raise ValueError(
            f"{self!r:.60} has no value before solving. Write ~ & | for not, and, or; "
            "a <= x <= b as two of them; ps.where or only_if for if; "
            "and ps.any, ps.all, ps.minimum or ps.maximum for Python's own"
        )

    def __index__(self) -> int:
        raise ValueError(f"{self!r:.40} is no index before solving; write ps.element(array, index)")

    def __repr__(self) -> str:
        return written(self)


class Literal(Expression):
    """What is true or false: a Boolean variable, a comparison, or logic on those.

    In a sum it counts 1 where it holds.
    """

    __slots__ = ()

    def __invert__(self) -> "Literal":
        return Logic("~", (self,))

    def implies(self, other: Any) -> Any:
        """The literal that fails only where this holds and the other does not."""
        return each(lambda then: Logic("implies", (self, literal(then))), other)


class Block(NamedTuple):
    """An array of variables. Its `key` tells it from any other, also in another process."""

    key: int
    name: str
    shape: tuple[int, ...]
    values: range | None
    first_cell: int
    """Where its values start in a solution."""
    first: int
    """The number of its first literal, or of its first integer."""


class Variable:
    __slots__ = ("at", "block")

    def __init__(self, block: Block, at: int) -> None:
        self.block, self.at = block, at

    def name(self) -> str:
        index = [int(at) for at in np.unravel_index(self.at, self.block.shape)]
        return self.block.name + (str(index) if index else "")


class Boolean(Variable, Literal):
    __slots__ = ()


class Integer(Variable, Expression):
    """An integer variable."""

    __slots__ = ()


class Node:
    """An operator or a function, with its operands."""

    __slots__ = ("operands", "symbol")

    def __init__(self, symbol: str, operands: tuple[Any, ...]) -> None:
        self.symbol, self.operands = symbol, operands

    def __reduce__(self) -> tuple[Any, ...]:
        # As a list, since pickle would recurse once for each term of a long sum.
        steps: list[tuple[Any, str, list[tuple[bool, Any]]]] = []
        places: dict[int, int] = {}
        for node in bottom_up(self, places):
            parts = [
                (True, places[id(part)]) if isinstance(part, Node) else (False, part)
                for part in node.operands
            ]
            places[id(node)] = len(steps)
            steps.append((type(node), node.symbol, parts))
        return _rebuilt, (steps,)


def _rebuilt(steps: list[tuple[Any, str, list[tuple[bool, Any]]]]) -> Any:
    nodes: list[Any] = []
    for kind, symbol, parts in steps:
        nodes.append(kind(symbol, tuple(nodes[at] if is_node else at for is_node, at in parts)))
    return nodes[-1]


class Sum(Node, Expression):
    __slots__ = ()


class Function(Node, Expression):
    __slots__ = ()


class Constraint(Node, Literal):
    """A comparison."""

    __slots__ = ()


class Logic(Node, Literal):
    __slots__ = ()


def bottom_up(root: Any, done: Mapping[int, Any]) -> Iterator[Node]:
    """Each node after its operands. The caller adds the id of each to `done`."""
    stack = [root] if isinstance(root, Node) else []
    while stack:
        if id(stack[-1]) in done:
            stack.pop()
            continue
        waiting = [part for part in stack[-1].operands if isinstance(part, Node)]
        waiting = [part for part in waiting if id(part) not in done]
        if waiting:
            stack += reversed(waiting)
        else:
            yield stack.pop()


def written(root: Any) -> str:
    """As it was written, with the middle of what is long left out."""
    texts: dict[int, tuple[str, int]] = {}

    def text(part: Any, binding: int = 0) -> str:
        if not isinstance(part, Node):
            return part.name() if isinstance(part, Variable) else str(part)
        own, own_binding = texts[id(part)]
        return own if own_binding >= binding else f"({own})"

    for node in bottom_up(root, texts):
        symbol, parts, binding = node.symbol, node.operands, _BINDING.get(node.symbol, 9)
        if symbol in ("~", "neg"):
            own = ("~" if symbol == "~" else "-") + text(parts[0], binding)
        elif symbol == "+" and type(parts[0]) is int and parts[0] == 0:
            own = text(parts[1], binding)
        elif symbol in _BINDING:
            own = f"{text(parts[0], max(binding, 2))} {symbol} {text(parts[1], binding + 1)}"
        elif symbol == "implies":
            own = f"{text(parts[0], binding)}.implies({text(parts[1])})"
        elif symbol == "element":
            own = f"element([{', '.join(map(text, parts[1:]))}], {text(parts[0])})"
        else:
            inside = ", ".join(map(text, parts))
            own = f"{symbol}({inside})" if symbol in ("abs", "where") else f"{symbol}([{inside}])"
        texts[id(node)] = shortened(own), binding
    return text(root)


def shortened(text: str) -> str:
    half = _LONGEST_TEXT // 2
    if len(text) <= _LONGEST_TEXT:
        return text
    return f"{text[:half].rsplit(' ', 1)[0]} ... {text[5 - half :].split(' ', 1)[-1]}"


def _elementwise(compare: np.ufunc) -> Callable[["Array", Any], Any]:
    return lambda self, other: compare(self, other, dtype=object)


class Array(np.ndarray[Any, np.dtype[np.object_]]):
    """A numpy array of variables or expressions. Slice, flip and sum it as any other."""

    # Above a plain array's, so that what the two make together is an Array.
    __array_priority__ = 10

    def __array_wrap__(self, array: Any, context: Any = None, return_scalar: bool = False) -> Any:
        return array[()] if array.ndim == 0 else array.view(Array)

    def __setitem__(self, key: Any, value: Any) -> None:
        if not self.flags.writeable:
            raise ValueError("assigning adds no constraint; write m.add(x[i] == value)")
        super().__setitem__(key, value)

    def __reduce__(self) -> tuple[Any, ...]:
        return as_array, (self.ravel().tolist(), self.shape, self.flags.writeable)

    def implies(self, others: Any) -> Any:
        """Each literal implies its own of the others."""
        return each(lambda own, then: Logic("implies", (literal(own), literal(then))), self, others)

    __le__ = _elementwise(np.less_equal)
    __ge__ = _elementwise(np.greater_equal)
    __lt__ = _elementwise(np.less)
    __gt__ = _elementwise(np.greater)
    __eq__ = _elementwise(np.equal)
    __ne__ = _elementwise(np.not_equal)


def as_array(items: list[Any], shape: tuple[int, ...], is_writeable: bool) -> Any:
    array = np.fromiter(items, object, len(items))
    array.flags.writeable = is_writeable
    return array.reshape(shape).view(Array)


def flat(things: Any) -> list[Any]:
    """The items of an array, of nested iterables, or a lone one."""
    if isinstance(things, np.ndarray):
        items: list[Any] = things.ravel().tolist()
        return items
    if isinstance(things, Expression | str) or not hasattr(things, "__iter__"):
        return [things]
    if isinstance(things, Mapping):
        raise ValueError("a dict would stand for its keys; pass its .values()")
    items = []
    for thing in things:
        items += [thing] if isinstance(thing, Expression) else flat(thing)
    return items
