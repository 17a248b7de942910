"""A SAT frontend for board puzzles.

>>> import puzzlesat as ps
>>> ps.count(ps.Queens(8)).count
92

Indices count from 0, counts are `int`, and boards are numpy arrays. Bad input raises ValueError.
"""

from ._arguments import JOBS as _JOBS
from ._arguments import PUZZLES as _PUZZLES
from ._expressions import Array, Constraint, Expression, Integer, Literal
from ._functions import all_of as _all
from ._functions import any_of as _any
from ._functions import element, maximum, minimum, where
from ._jobs import (
    Solutions,
    audit,
    check,
    compare,
    convert,
    count,
    decode,
    dimacs,
    draw,
    explain,
    generate,
    grade,
    hint,
    merge,
    minizinc,
    picture,
    solutions,
    solve,
    trace,
)
from ._jobs import function as _function
from ._model import Model
from ._pencil import (
    Akari,
    Binairo,
    Fillomino,
    Galaxies,
    Hashi,
    Heyawake,
    Hidato,
    Hitori,
    Kakuro,
    Kenken,
    Kurodoko,
    Link,
    Lits,
    Masyu,
    Nonogram,
    Norinori,
    Numberlink,
    Nurikabe,
    Pencil,
    Shikaku,
    Skyscrapers,
    Slant,
    Slitherlink,
    Tents,
    Yajilin,
    Yinyang,
)
from ._puzzles import CLASSES as _CLASSES
from ._puzzles import Cnf, Pack, Puzzle, Queens, Rooks, Stars, Sudoku
from ._results import Comparison, Formula, Hint, Picture, Record, Result, Solution, Trace

__all__ = [
    "Akari",
    "Array",
    "Binairo",
    "Cnf",
    "Comparison",
    "Constraint",
    "Expression",
    "Fillomino",
    "Formula",
    "Galaxies",
    "Hashi",
    "Heyawake",
    "Hidato",
    "Hint",
    "Hitori",
    "Integer",
    "Kakuro",
    "Kenken",
    "Kurodoko",
    "Link",
    "Literal",
    "Lits",
    "Masyu",
    "Model",
    "Nonogram",
    "Norinori",
    "Numberlink",
    "Nurikabe",
    "Pack",
    "Pencil",
    "Picture",
    "Puzzle",
    "Queens",
    "Record",
    "Result",
    "Rooks",
    "Shikaku",
    "Skyscrapers",
    "Slant",
    "Slitherlink",
    "Solution",
    "Solutions",
    "Stars",
    "Sudoku",
    "Tents",
    "Trace",
    "Yajilin",
    "Yinyang",
    "audit",
    "check",
    "compare",
    "convert",
    "count",
    "decode",
    "dimacs",
    "draw",
    "element",
    "explain",
    "generate",
    "grade",
    "hint",
    "maximum",
    "merge",
    "minimum",
    "minizinc",
    "picture",
    "solutions",
    "solve",
    "trace",
    "where",
]

# Not in `__all__`, so that `import *` leaves Python's own alone.
all, any = _all, _any

# A puzzle without a class of its own takes arrays as rows of text.
for _name in _PUZZLES.keys() - _CLASSES.keys():
    type(_name.capitalize(), (Puzzle,), {"__module__": "puzzlesat"})
globals().update({puzzle.__name__: puzzle for puzzle in _CLASSES.values()})
# `list` is `solutions` here, since Python has a `list` of its own.
globals().update({name: _function(name) for name in _JOBS if name not in [*__all__, "list"]})
