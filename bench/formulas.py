"""Hard formulas of the kind that puzzle people write, to race SAT solvers on."""

import itertools
import random
from collections.abc import Callable, Hashable, Iterable
from typing import Any


class Formula:
    def __init__(self) -> None:
        self.numbers: dict[Hashable, int] = {}
        self.clauses: list[list[int]] = []

    def __call__(self, *name: Hashable) -> int:
        return self.numbers.setdefault(name, len(self.numbers) + 1)

    def dimacs(self) -> str:
        lines = "".join(" ".join(map(str, clause)) + " 0\n" for clause in self.clauses)
        return f"p cnf {len(self.numbers)} {len(self.clauses)}\n{lines}"

    def fresh(self) -> int:
        return self("fresh", len(self.numbers))

    def add(self, *lits: int) -> None:
        self.clauses.append(list(lits))

    def at_most_one(self, lits: Iterable[int]) -> None:
        for a, b in itertools.combinations(lits, 2):
            self.add(-a, -b)

    def exactly_one(self, lits: Iterable[int]) -> None:
        lits = list(lits)
        self.add(*lits)
        self.at_most_one(lits)

    def at_most(self, lits: list[int], most: int) -> None:
        before: list[int] = []
        for lit in lits:
            now = [self.fresh() for _ in range(min(len(before) + 1, most))]
            self.add(-lit, now[0])
            for count, reached in enumerate(before):
                self.add(-reached, now[count])
                self.add(-lit, -reached, *now[count + 1 : count + 2])
            before = now

    def gate(self, truth: Callable[..., object], *inputs: int) -> int:
        out = self.fresh()
        for values in itertools.product((0, 1), repeat=len(inputs)):
            self.add(
                *(-i if v else i for i, v in zip(inputs, values)), out if truth(*values) else -out
            )
        return out


def langford(f: Formula, n: int) -> None:
    places = [(k, at) for k in range(1, n + 1) for at in range(2 * n - k - 1)]
    for k in range(1, n + 1):
        f.exactly_one(f(*p) for p in places if p[0] == k)
    for cell in range(2 * n):
        f.exactly_one(f(k, at) for k, at in places if cell in (at, at + k + 1))


def waerden(f: Formula, red: int, blue: int, n: int) -> None:
    for length, sign in (red, 1), (blue, -1):
        for step in range(1, n):
            for start in range(n - (length - 1) * step):
                f.add(*(sign * f(start + i * step) for i in range(length)))


def queen_colouring(f: Formula, n: int, colours: int) -> None:
    squares = list(itertools.product(range(n), repeat=2))
    for square in squares:
        f.add(*(f(square, c) for c in range(colours)))
    for (a, b), (c, d) in itertools.combinations(squares, 2):
        if a == c or b == d or abs(a - c) == abs(b - d):
            for colour in range(colours):
                f.add(-f((a, b), colour), -f((c, d), colour))
    for column in range(n):
        f.add(f((0, column), column))


def dominating_queens(f: Formula, n: int, queens: int) -> None:
    squares = list(itertools.product(range(n), repeat=2))
    for a, b in squares:
        f.add(*(f(c, d) for c, d in squares if a == c or b == d or abs(a - c) == abs(b - d)))
    f.at_most([f(*square) for square in squares], queens)


def peaceable_queens(f: Formula, n: int, army: int) -> None:
    squares = list(itertools.product(range(n), repeat=2))
    for colour, sign in ("white", 1), ("black", -1):
        for r, c in squares:
            for line in ("row", r), ("column", c), ("up", r + c), ("down", r - c):
                f.add(-f(colour, r, c), sign * f(*line))
        f.at_most([-f(colour, *square) for square in squares], n * n - army)


def golomb(f: Formula, marks: int, length: int) -> None:
    f.add(f(0))
    for gap in range(1, length + 1):
        for at in range(length - gap + 1):
            f.add(-f(at), -f(at + gap), f("gap", gap, at))
        f.at_most_one([f("gap", gap, at) for at in range(length - gap + 1)])
    f.at_most([-f(at) for at in range(length + 1)], length + 1 - marks)


def orthogonal_squares(f: Formula, n: int) -> None:
    span = range(n)
    for a, b in itertools.product(span, span):
        for square in "ABC":
            f.exactly_one(f(square, a, b, v) for v in span)
            f.exactly_one(f(square, a, v, b) for v in span)
            f.exactly_one(f(square, v, a, b) for v in span)
    for r, c, a, b in itertools.product(span, repeat=4):
        trio = f("A", r, c, a), f("B", r, c, b), f("C", a, c, b)
        for held in trio:
            f.add(*(lit if lit == held else -lit for lit in trio))
    for i in span:
        for lit in f("A", 0, i, i), f("B", 0, i, i), f("A", i, 0, i):
            f.add(lit)


def factors(f: Formula, number: int) -> None:
    width = (number.bit_length() + 1) // 2
    zero = f("zero")
    f.add(-zero)
    total = [zero] * (2 * width)
    for i in range(width):
        carry = zero
        for j in range(width):
            bits = f.gate(lambda a, b: a and b, f("a", i), f("b", j)), total[i + j], carry
            total[i + j], carry = (
                f.gate(lambda *v: sum(v) % 2, *bits),
                f.gate(lambda *v: sum(v) > 1, *bits),
            )
        total[i + width] = carry
    for at, bit in enumerate(total):
        f.add(bit if number >> at & 1 else -bit)


def life_parent(f: Formula, n: int, steps: int, seed: int) -> None:
    """A soup that has run for some steps of Life is to be run backwards."""
    rng = random.Random(seed)
    around = [(r, c) for r in (-1, 0, 1) for c in (-1, 0, 1) if r or c]
    cells = [(r, c) for r in range(n) for c in range(n)]
    near = {(r, c): [((r + a) % n, (c + b) % n) for a, b in around] for r, c in cells}
    alive = {cell for cell in cells if rng.random() < 0.4}
    some: tuple[int, ...]
    for step in range(steps):
        alive = {
            x for x in cells if sum(y in alive for y in near[x]) in ((2, 3) if x in alive else (3,))
        }
        for x in cells:
            me, after, others = f(step, x), f(step + 1, x), [f(step, y) for y in near[x]]
            for some in itertools.combinations(others, 4):
                f.add(*(-y for y in some), -after)
            for some in itertools.combinations(others, 7):
                f.add(*some, -after)
            for some in itertools.combinations(others, 3):
                f.add(*(-y if y in some else y for y in others), after)
            for some in itertools.combinations(others, 2):
                f.add(*(-y if y in some else y for y in others), -me, after)
                f.add(*(y for y in others if y not in some), me, -after)
    for x in cells:
        f.add(f(steps, x) if x in alive else -f(steps, x))


def sudoku(f: Formula, box: int, share: float, seed: int) -> None:
    rng, n = random.Random(seed), box * box

    def keys(r: int, c: int, v: int) -> list[Hashable]:
        return [("cell", r, c), ("row", r, v), ("column", c, v), ("box", r // box, c // box, v)]

    cells = itertools.product(range(n), repeat=2)
    met = {
        k
        for r, c in cells
        if rng.random() < share
        for k in keys(r, c, (r % box * box + r // box + c) % n)
    }
    groups: dict[Hashable, list[int]] = {}
    for option in itertools.product(range(n), repeat=3):
        if met.isdisjoint(keys(*option)):
            for key in keys(*option):
                groups.setdefault(key, []).append(f(*option))
    for lits in groups.values():
        f.exactly_one(lits)


def mutilated(f: Formula, n: int) -> None:
    cells = set(itertools.product(range(n), repeat=2)) - {(0, 0), (n - 1, n - 1)}
    for r, c in sorted(cells):
        near = [(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)]
        f.exactly_one(f(*sorted([(r, c), other])) for other in near if other in cells)


def golfers(f: Formula, groups: int, size: int, weeks: int) -> None:
    players = range(groups * size)
    for week in range(weeks):
        for player in players:
            f.exactly_one(f(week, player, g) for g in range(groups))
        for group in range(groups):
            f.at_most([f(week, p, group) for p in players], size)
    for a, b in itertools.combinations(players, 2):
        for week, group in itertools.product(range(weeks), range(groups)):
            f.add(-f(week, a, group), -f(week, b, group), f("meet", a, b, week))
        f.at_most_one([f("meet", a, b, week) for week in range(weeks)])
    for player in players:
        f.add(f(0, player, player // size))


# Each name ends in its answer.
SUITE: dict[str, tuple[Any, ...]] = {
    "langford-10.unsat": (langford, 10),
    "waerden-3-10.unsat": (waerden, 3, 10, 97),
    "queen-colours-9.sat": (queen_colouring, 9, 10),
    "dominating-9.unsat": (dominating_queens, 9, 4),
    "peaceable-7.unsat": (peaceable_queens, 7, 8),
    "golomb-9.unsat": (golomb, 9, 43),
    "orthogonal-6.unsat": (orthogonal_squares, 6),
    "orthogonal-8.sat": (orthogonal_squares, 8),
    "factors-32.unsat": (factors, 2147483659),
    "factors-38.sat": (factors, 400009 * 500009),
    "life-12.sat": (life_parent, 12, 2, 1),
    "life-9.sat": (life_parent, 9, 3, 1),
    "sudoku-36-a.sat": (sudoku, 6, 0.52, 1),
    "sudoku-36-b.sat": (sudoku, 6, 0.42, 2),
    "mutilated-12.unsat": (mutilated, 12),
    "golfers-5-4-5.sat": (golfers, 5, 4, 5),
}
