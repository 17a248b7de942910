"""The text by which a journal knows its model. Stored journals depend on it, so it never changes.

Its literals are numbered as in a textbook: a variable for each Boolean, and for each value of each
integer, in the order of the arrays.
"""

import bisect
import json
import math
from collections.abc import Iterable
from typing import Any

from ._builder import TRUE, Builder, Terms

_RELATIONS = {"==": "Equal", "!=": "Unequal", "<=": "AtMost", ">=": "AtLeast"}


def _listed(items: Iterable[Any]) -> str:
    return f"[{', '.join(map(str, items))}]"


def _quoted(name: str) -> str:
    return json.dumps(name, ensure_ascii=False)


class Identity:
    def __init__(self, builder: Builder) -> None:
        self._builder, self._arrays = builder, []
        self._lits: dict[int, int] = {}
        self._integers: list[tuple[int, int, int, range]] = []
        self.variables = 0
        for block in builder.blocks.values():
            values, cells = block.values, math.prod(block.shape)
            ends = "None" if values is None else f"Some([{values.start}, {values.stop - 1}])"
            self._arrays.append(
                f"Array {{ name: {_quoted(block.name)}, shape: {list(block.shape)}, range: {ends}, "
                f"first_cell: {block.first_cell}, first_variable: {self.variables} }}"
            )
            if values is None:
                self._lits |= {block.first + at: self.variables + at + 1 for at in range(cells)}
            else:
                self._integers.append((block.first, block.first_cell, self.variables, values))
            self.variables += cells * (1 if values is None else values.stop - values.start)

    def text(self) -> str:
        statements, objective, others = [], "None", []
        for method, arguments, result in self._builder.log:
            if method == "equals":
                first, _, variable, values = self._array_of(arguments[0])
                offset = (arguments[0] - first) * (values.stop - values.start) - values.start
                self._lits[result] = variable + offset + arguments[1] + 1
            elif method == "optimise":
                sign = 1 if arguments[1] else -1
                objective = f"Some(Objective {{ sum: {self._sum(arguments[0])}, sign: {sign} }})"
            elif (demand := self._demand(method, *arguments[1:])) is not None:
                name, guard = arguments[0]
                if -TRUE not in guard:
                    guard = _listed(self._lit(lit) for lit in guard if lit != TRUE)
                    statements.append(
                        f"Statement {{ name: {_quoted(name)}, guard: {guard}, demand: {demand} }}"
                    )
            elif method != "array":
                others.append((method, arguments))
        # With other calls, the numbers above may be ambiguous, and the whole log settles it.
        rest = repr([call[:2] for call in self._builder.log]) if others else ""
        return (
            f"Custom {{ arrays: {_listed(self._arrays)}, statements: {_listed(statements)}, "
            f"objective: {objective}, bound: None }}{rest}"
        )

    def _demand(self, method: str, *arguments: Any) -> str | None:
        if method == "count":
            lits, relation, k = arguments
            terms: Terms = [(lit, 1) for lit in lits if abs(lit) != TRUE], [], lits.count(TRUE) - k
            return f"Compare({self._sum(terms)}, {_RELATIONS[relation]})"
        if method == "compare":
            return f"Compare({self._sum(arguments[0])}, {_RELATIONS[arguments[1]]})"
        if method == "constrain" and arguments[0] == "all_different":
            return f"AllDifferent({_listed(map(self._sum, arguments[1][0]))})"
        return None

    def _array_of(self, number: int) -> tuple[int, int, int, range]:
        at = bisect.bisect(self._integers, number, key=lambda array: array[0])
        return self._integers[at - 1] if at else (0, 0, 0, range(0))

    def _lit(self, lit: int) -> int:
        return self._lits.get(abs(lit), 0) * (1 if lit > 0 else -1)

    def _sum(self, terms: Terms) -> str:
        lits = _listed((self._lit(lit), factor) for lit, factor in terms[0])
        arrays = [self._array_of(number) for number, _ in terms[1]]
        cells = _listed((a[1] + n - a[0], factor) for a, (n, factor) in zip(arrays, terms[1]))
        return f"Sum {{ lits: {lits}, cells: {cells}, constant: {terms[2]} }}"
