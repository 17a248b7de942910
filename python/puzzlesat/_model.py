"""A puzzle of one's own: its variables, its objective, and how jobs get at it."""

import json
import math
import secrets
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from . import _native
from ._arguments import Given, is_sequence
from ._builder import values_of
from ._constraints import Constraints, guards, refuse_bool
from ._expressions import LARGEST, Block, Boolean, Integer, Variable, as_array, flat, whole
from ._identity import Identity
from ._results import Prepared, Solvable

Shape = int | Sequence[int]

_MOST_VARIABLES = 20_000_000
# These jobs never quote a constraint, and spelling each out would slow them.
_TERSE_JOBS = ("solve", "count", "list", "compare")


class Model(Constraints, Solvable):
    """Arrays of variables, constraints on them, and perhaps an objective. Every job takes one.

    Each constraint may have a `name`, which explanations and traces use, and may hold `only_if` a
    literal is true, or all of a list of them. Wherever several variables are asked for, any array
    or nested list will do.
    """

    def __init__(self) -> None:
        Constraints.__init__(self)
        self._cells = self._penalties = 0
        self._has_objective = False

    def bools(self, name: str, shape: Shape = ()) -> Any:
        """An array of literals, or one literal. `~` negates."""
        return self._array(name, shape, None)

    def ints(self, name: str, shape: Shape, least: int, most: int) -> Any:
        """An array of integers from `least` to `most`, both included."""
        return self._array(name, shape, range(whole(least, "least"), whole(most, "most") + 1))

    def minimize(self, total: Any) -> None:
        """The best solutions have the least sum. Counts and lists are then of those."""
        self._optimise(total, False)

    def maximize(self, total: Any) -> None:
        """The best solutions have the greatest sum. Counts and lists are then of those."""
        self._optimise(total, True)

    def soft(
        self, lit: Any, weight: Any = 1, *, name: str | None = None, only_if: Any = None
    ) -> None:
        """Where the literal is false, the weight makes the objective worse; for each of an array.

        With no other objective, the sum of those weights is minimised.
        """
        lits, shape = flat(lit), np.shape(lit) if isinstance(lit, np.ndarray) else len(flat(lit))
        weights = [whole(each, "a weight") for each in flat(np.broadcast_to(weight, shape))]
        if self._penalties + sum(map(abs, weights)) > LARGEST:
            raise ValueError("the weights together may reach 2^60 at most")
        for own, own_weight, guard in zip(lits, weights, guards(lit, len(lits), only_if)):
            refuse_bool(own)
            fails = [*self._guard(guard), -self._builder.lits(own)[0]]
            self._builder.call("soft", -self._builder.call("all", fails), own_weight)
            self._penalties += abs(own_weight)
        self._post_demands()

    def copy(self) -> "Model":
        """A model with the same variables and constraints, which grows apart from this one."""
        other = object.__new__(type(self))
        vars(other).update(vars(self), _builder=self._builder.copy())
        other._written = self._written.copy()
        return other

    __copy__ = copy

    def __getstate__(self) -> dict[str, Any]:
        # Texts are far smaller than the expressions that they are made from.
        return {**vars(self), "_written": list(self._texts(0)), "_spelled": 0}

    def _optimise(self, total: Any, maximises: bool) -> None:
        if self._has_objective:
            raise ValueError("the model has an objective already; add the two up, with weights")
        if is_sequence(total):
            raise ValueError("an objective is one number; write array.sum() or ps.maximum(array)")
        self._builder.call("optimise", self._builder.terms((1, total)), maximises)
        self._has_objective = True
        self._post_demands()

    def _array(self, name: str, shape: Shape, values: range | None) -> Any:
        lengths = tuple(whole(length, "a length") for length in flat(shape))
        if not isinstance(name, str) or min(lengths, default=0) < 0:
            raise ValueError("an array has a name, and a shape such as (8, 8)")
        ends = None if values is None else (values.start, values.stop - 1)
        first = self._builder.call("array", name, lengths, ends)
        block = Block(secrets.randbits(60), name, lengths, values, self._cells, first)
        self._builder.blocks[block.key] = block
        self._cells += math.prod(lengths)
        kind = Boolean if values is None else Integer
        cells = [kind(block, at) for at in range(math.prod(lengths))]
        return as_array(cells, lengths, False) if lengths else cells[0]

    def _instance(self) -> _native.Instance:
        return self._builder.native.instance([], None, "")[0]

    def _prepare(self, job: str, options: dict[str, Any]) -> Prepared:
        assume, project = options.pop("assume", None), options.pop("project", None)
        assumed = [] if assume is None else flat(assume)
        for each in assumed:
            refuse_bool(each)
        numbers, identity = self._builder.lits(assumed), ""
        self._post_demands()
        names = None if project is None else self._projection(project)
        if job not in _TERSE_JOBS or options.get("redundant"):
            self._spell_out()
        if options.get("journal") or options.get("shard"):
            # Every release must cut a count into the same cubes, whatever `auto` has become.
            known = Identity(self._builder)
            identity = known.text() + (
                repr((numbers, names)) if numbers or project is not None else ""
            )
            if known.variables <= _MOST_VARIABLES:
                options.setdefault("ints", "direct")
        instance, core = self._builder.native.instance(numbers, names, identity)
        return Prepared(instance, lambda: [assumed[at] for at in core.positions()])

    def _projection(self, arrays: Any) -> list[str]:
        """The names of the arrays, each of which must be there whole."""
        blocks = self._builder.blocks
        named = {block.name: block.key for block in blocks.values()}
        cells: dict[int, set[int]] = {}
        for item in flat(arrays):
            if isinstance(item, str) and item in named:
                cells[named[item]] = set(range(math.prod(blocks[named[item]].shape)))
            elif isinstance(item, Variable) and item.block.key in blocks:
                cells.setdefault(item.block.key, set()).add(item.at)
            else:
                raise ValueError(f"project takes arrays of this model, not {item!r:.60}")
        for key, present in cells.items():
            if len(present) < math.prod(blocks[key].shape):
                raise ValueError(
                    f"project takes whole arrays, and this is a part of {blocks[key].name}; "
                    "make an array that equals the part"
                )
        return sorted(blocks[key].name for key in cells)

    def _solution(self, listed: Any) -> Any:
        values = np.array(listed, dtype=np.int64)
        return {
            block.name: values[block.first_cell :][: math.prod(block.shape)].reshape(block.shape)[
                ()
            ]
            for block in self._builder.blocks.values()
            if block.first_cell < len(values)
        }

    def _submission(self, solution: Any) -> Given:
        shapes = {block.name: block.shape for block in self._builder.blocks.values()}
        if not isinstance(solution, Mapping) and len(shapes) == 1:
            solution = dict.fromkeys(shapes, solution)
        if not isinstance(solution, Mapping) or solution.keys() != shapes.keys():
            raise ValueError(f"a solution is a dict with the arrays {list(shapes)}")
        for name, shape in shapes.items():
            if np.shape(solution[name]) != shape:
                raise ValueError(f"{name} has the shape {shape}, not {np.shape(solution[name])}")
        values = [whole(value) for name in shapes for value in flat(solution[name])]
        return "solution", "word", json.dumps(values)

    def _evaluate(self, key: Any, listed: Any) -> Any:
        if isinstance(key, str):
            return self._solution(listed)[key]
        values = values_of(flat(key), self._builder.blocks, listed)
        return np.array(values, np.int64).reshape(np.shape(key)) if is_sequence(key) else values[0]

    def __repr__(self) -> str:
        return f"<Model of {self._instance().title()}>"

    def __str__(self) -> str:
        return "\n".join([repr(self), *self._texts(0)])
