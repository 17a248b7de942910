"""The constraints of a Model."""

from collections.abc import Hashable, Iterator
from typing import Any

import numpy as np

from ._builder import Builder, is_equality
from ._expressions import Constraint, Expression, flat, literal, operand, shortened, whole

Name = str | None
# A constraint's kind, its arguments and its guard, until its text is needed.
_Written = str | tuple[str, tuple[Any, ...], list[Any]]
_ITEMS_SHOWN = 6


def refuse_bool(item: Any) -> None:
    if isinstance(item, bool | np.bool_):
        raise ValueError(
            f"this is a plain {item}, worked out by Python and not by the solver; for "
            "`x in {1, 2}` write (x == 1) | (x == 2), and for a constant m.clause([flag])"
        )


def guards(constraints: Any, count: int, only_if: Any) -> list[Any]:
    """The guard of each constraint: an array goes element by element, and a list holds for all."""
    if not isinstance(only_if, np.ndarray) or count == 1:
        return [None if only_if is None else flat(only_if)] * count
    try:
        return flat(np.broadcast_to(only_if, constraints.shape))
    except (AttributeError, ValueError):
        raise ValueError(
            "an array in only_if guards an array of its shape, element by element; "
            "for all of it to guard each constraint, pass list(array.flat)"
        ) from None


def _rows(rows: Any, length: int, what: str) -> list[list[int]]:
    numbers = [[whole(value, f"a value of a {what}") for value in flat(row)] for row in rows]
    for at, row in enumerate(numbers):
        if len(row) != length:
            raise ValueError(f"{what} {at} has {len(row)} values, and each needs {length}")
    return numbers


def _alike(**lists: Any) -> list[list[Any]]:
    """Lists of one length. After the first, a lone number or variable stands for a list of itself."""
    names, first = list(lists), flat(next(iter(lists.values())))
    alike = [first]
    for name in names[1:]:
        is_lone = isinstance(lists[name], Expression) or np.isscalar(lists[name])
        alike.append(flat(lists[name]) * (len(first) if is_lone else 1))
        if len(alike[-1]) != len(first):
            raise ValueError(f"there are {len(first)} {names[0]}, but {len(alike[-1])} {name}")
    return alike


def _refuse_negative(**lists: list[Any]) -> None:
    for name, items in lists.items():
        if any(not isinstance(item, Expression) and whole(item) < 0 for item in items):
            raise ValueError(f"the {name} cannot be negative")


def _argument(value: Any) -> str:
    if not isinstance(value, list):
        return repr(value) if isinstance(value, Expression) else str(value)
    items = value if len(value) <= _ITEMS_SHOWN else [*value[: _ITEMS_SHOWN - 2], "...", value[-1]]
    return f"[{', '.join(map(_argument, items))}]"


class Constraints:
    def __init__(self) -> None:
        self._builder = Builder()
        self._written: list[_Written] = []
        self._spelled = 0

    def add(self, constraints: Any, *, name: Name = None, only_if: Any = None) -> None:
        """A literal holds, such as `x + 2 * y <= 7` or `a | b`; or each of an array of them."""
        items = flat(constraints)
        for at, (item, guard) in enumerate(zip(items, guards(constraints, len(items), only_if))):
            refuse_bool(item)
            own_name = name if name is None or len(items) == 1 else f"{name}[{at}]"
            if type(item) is Constraint and not is_equality(item):
                call = "compare", *self._builder.comparison(item)
            else:
                call = "count", self._builder.lits(item), ">=", 1  # type: ignore[assignment]
            self._state("add", (item,), own_name, guard, *call)

    def clause(self, lits: Any, *, name: Name = None, only_if: Any = None) -> None:
        """At least one of the literals holds."""
        self._count("clause", lits, ">=", None, name, only_if)

    def exactly_one(self, lits: Any, *, name: Name = None, only_if: Any = None) -> None:
        """Exactly one of the literals holds."""
        self._count("exactly_one", lits, "==", None, name, only_if)

    def at_most_one(self, lits: Any, *, name: Name = None, only_if: Any = None) -> None:
        """At most one of the literals holds."""
        self._count("at_most_one", lits, "<=", None, name, only_if)

    def exactly(self, lits: Any, k: int, *, name: Name = None, only_if: Any = None) -> None:
        """Exactly k of the literals hold."""
        self._count("exactly", lits, "==", k, name, only_if)

    def at_most(self, lits: Any, k: int, *, name: Name = None, only_if: Any = None) -> None:
        """At most k of the literals hold."""
        self._count("at_most", lits, "<=", k, name, only_if)

    def at_least(self, lits: Any, k: int, *, name: Name = None, only_if: Any = None) -> None:
        """At least k of the literals hold."""
        self._count("at_least", lits, ">=", k, name, only_if)

    def all_different(self, sums: Any, *, name: Name = None, only_if: Any = None) -> None:
        """No two of the integers, or of the expressions such as `x - y`, are equal."""
        self._global("all_different", [flat(sums)], [], name, only_if)

    def table(self, xs: Any, rows: Any, *, name: Name = None, only_if: Any = None) -> None:
        """The values of `xs` are one of the rows."""
        xs = flat(xs)
        self._global("table", [xs], _rows(rows, len(xs), "row"), name, only_if)

    def regular(
        self,
        xs: Any,
        moves: Any,
        start: Hashable,
        accepting: Any,
        *,
        name: Name = None,
        only_if: Any = None,
    ) -> None:
        """An automaton accepts the values of `xs`. A move is `(state, value, next state)`."""
        numbers, rows = {start: 0}, []
        for at, move in enumerate(moves):
            if not hasattr(move, "__len__") or len(move) != 3:
                raise ValueError(f"move {at} is {move!r:.40}; write (state, value, next state)")
            state, after = (numbers.setdefault(end, len(numbers)) for end in (move[0], move[2]))
            rows.append([state, whole(move[1], "a move's value"), after])
        is_lone = isinstance(accepting, str) or not hasattr(accepting, "__iter__")
        final = sorted({numbers.get(end, -1) for end in ([accepting] if is_lone else accepting)})
        self._global("regular", [flat(xs)], [final, *rows], name, only_if)

    def inverse(self, xs: Any, ys: Any, *, name: Name = None, only_if: Any = None) -> None:
        """`xs[i] == j` just when `ys[j] == i`, counted from 0."""
        self._global("inverse", _alike(xs=xs, ys=flat(ys)), [], name, only_if)

    def lex_at_most(self, xs: Any, ys: Any, *, name: Name = None, only_if: Any = None) -> None:
        """`xs` is not after `ys` in a dictionary."""
        self._global("lex_at_most", [flat(xs), flat(ys)], [], name, only_if)

    def circuit(self, successors: Any, *, name: Name = None, only_if: Any = None) -> None:
        """Following the successors, counted from 0, visits every node in one cycle."""
        if isinstance(successors, list) and any(isinstance(arc, tuple) for arc in successors):
            raise ValueError(
                "circuit takes each node's successor; for edges with literals, take loop"
            )
        self._global("circuit", [flat(successors)], [], name, only_if)

    def no_overlap(
        self, starts: Any, lengths: Any, *, name: Name = None, only_if: Any = None
    ) -> None:
        """No two tasks run at once. One of length 0 may not lie strictly inside another."""
        lists = _alike(starts=starts, lengths=lengths)
        _refuse_negative(lengths=lists[1])
        self._global("no_overlap", lists, [], name, only_if)

    def no_overlap_2d(
        self, xs: Any, ys: Any, widths: Any, heights: Any, *, name: Name = None, only_if: Any = None
    ) -> None:
        """No two rectangles overlap."""
        lists = _alike(xs=xs, ys=ys, widths=widths, heights=heights)
        _refuse_negative(widths=lists[2], heights=lists[3])
        self._global("no_overlap_2d", lists, [], name, only_if)

    def cumulative(
        self,
        starts: Any,
        lengths: Any,
        uses: Any,
        capacity: Any,
        *,
        name: Name = None,
        only_if: Any = None,
    ) -> None:
        """The tasks that run at any moment use no more than the capacity together."""
        lists = _alike(starts=starts, lengths=lengths, uses=uses)
        _refuse_negative(lengths=lists[1], uses=lists[2])
        self._global("cumulative", [*lists, [operand(capacity)]], [], name, only_if)

    def connected(
        self, lits: Any, edges: Any = None, *, name: Name = None, only_if: Any = None
    ) -> None:
        """The true cells of a 2D array are joined by their sides; or the true nodes, by `edges`.

        An edge is a pair of indices. It is fine if no cell is true.
        """
        nodes = [literal(lit) for lit in flat(lits)]
        if edges is None:
            if np.ndim(lits) != 2:
                raise ValueError("connected takes a 2D array, or a list of nodes and their edges")
            at = np.arange(len(nodes)).reshape(np.shape(lits))
            edges = [*zip(at[:, :-1].flat, at[:, 1:].flat), *zip(at[:-1].flat, at[1:].flat)]
        pairs = _rows(edges, 2, "edge")
        for pair in pairs:
            if not all(0 <= end < len(nodes) for end in pair):
                raise ValueError(f"the edge {pair} leaves the {len(nodes)} nodes, counted from 0")
        self._global("connected", [nodes], pairs, name, only_if)

    def loop(self, lits: Any, edges: Any, *, name: Name = None, only_if: Any = None) -> None:
        """The true edges form exactly one cycle, which touches no node twice.

        Each literal has an edge: a pair of nodes, which are numbers, or names such as `(row, column)`.
        """
        lits, pairs = [literal(lit) for lit in flat(lits)], []
        numbers: dict[Hashable, int] = {}
        for at, edge in enumerate(edges.tolist() if isinstance(edges, np.ndarray) else edges):
            if not hasattr(edge, "__len__") or len(edge) != 2:
                raise ValueError(f"edge {at} is {edge!r:.40}; write a pair of nodes")
            ends = [tuple(end) if isinstance(end, list | np.ndarray) else end for end in edge]
            pairs.append([numbers.setdefault(end, len(numbers)) for end in ends])
        if len(pairs) != len(lits):
            raise ValueError(f"there are {len(lits)} literals, but {len(pairs)} edges")
        self._global("loop", [lits], pairs, name, only_if)

    def _count(self, kind: str, lits: Any, relation: str, k: Any, name: Name, only_if: Any) -> None:
        if isinstance(k, Expression):
            raise ValueError("k is a whole number; for a variable, write m.add(lits.sum() <= k)")
        lits, bound = flat(lits), 1 if k is None else whole(k, "k")
        written = (lits,) if k is None else (lits, bound)
        self._state(
            kind, written, name, only_if, "count", self._builder.lits(lits), relation, bound
        )

    def _global(
        self, kind: str, lists: list[list[Any]], rows: list[list[int]], name: Name, only_if: Any
    ) -> None:
        sums = [[self._builder.terms((1, item)) for item in items] for items in lists]
        written = (*lists, rows) if kind == "table" else tuple(lists)
        self._state(kind, written, name, only_if, "constrain", kind, sums, rows)

    def _guard(self, only_if: Any) -> list[int]:
        lits = [] if only_if is None else flat(only_if)
        for lit in lits:
            refuse_bool(lit)
        return self._builder.lits(lits)

    def _state(
        self,
        kind: str,
        written: tuple[Any, ...],
        name: Name,
        only_if: Any,
        method: str,
        *arguments: Any,
    ) -> None:
        guard = [] if only_if is None else flat(only_if)
        title = f"{kind} #{len(self._written)}" if name is None else str(name)
        self._builder.call(method, (title, self._guard(guard) if guard else []), *arguments)
        self._written.append((kind, written, guard) if name is None else title)
        self._post_demands()

    def _post_demands(self) -> None:
        if self._builder.demands:
            demands, self._builder.demands = self._builder.demands, []
            self.add(demands)

    def _texts(self, first: int) -> Iterator[str]:
        """Each constraint's name, or else the constraint as it was written."""
        for entry in self._written[first:]:
            if isinstance(entry, str):
                yield entry
                continue
            kind, arguments, guard = entry
            text = ", ".join(map(_argument, arguments))
            text = shortened(text if kind == "add" else f"{kind}({text})")
            yield f"{text}, only if {' and '.join(map(repr, guard))}" if guard else text

    def _spell_out(self) -> None:
        self._builder.native.rename(list(enumerate(self._texts(self._spelled), self._spelled)))
        self._spelled = len(self._written)
