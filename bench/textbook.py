"""Textbook models, each written once for `ps.Model` and for CP-SAT under the same names.

A model returns the array that holds its answer, and a test of that array's values.
"""

from collections.abc import Callable
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

Answer = tuple[Any, Callable[[Any], Any]]


def distinct(values: Any) -> bool:
    return len(set(np.ravel(values))) == np.size(values)


def all_interval(m: Any, n: int) -> Answer:
    note = m.ints("note", n, 0, n - 1)
    m.all_different(note)
    m.all_different([m.abs(step, n) for step in np.diff(note)])
    return note, lambda note: distinct(note) and distinct(abs(np.diff(note)))


def costas(m: Any, n: int) -> Answer:
    def lists(row: Any) -> list[Any]:
        return [row, *(row[step:] - row[:-step] for step in range(1, n - 1))]

    row = m.ints("row", n, 0, n - 1)
    for each in lists(row):
        m.all_different(each)
    return row, lambda row: all(map(distinct, lists(row)))


def golfers(m: Any, groups: int, size: int, weeks: int) -> Answer:
    plays = m.bools("plays", (groups * size, weeks, groups))
    for w, g in np.ndindex(weeks, groups):
        m.add(plays[:, w, g].sum() == size)
    for p, own in enumerate(plays):
        m.clause([own[0, p // size]])
        for week in own:
            m.exactly_one(week)
        for q in range(p):
            meet = m.bools(f"meet_{p}_{q}", weeks)
            for w, g in np.ndindex(weeks, groups):
                m.clause([~own[w, g], ~plays[q, w, g], meet[w]])
            m.at_most_one(meet)
    return plays, lambda plays: np.triu(np.einsum("pwg,qwg", plays, plays), 1).max() == 1


def golomb(m: Any, n: int) -> Answer:
    def distances(mark: Any) -> list[Any]:
        return [mark[j] - mark[i] for j in range(n) for i in range(j)]

    mark = m.ints("mark", n, 0, n * n)
    m.add([mark[0] == 0, mark[1] - mark[0] < mark[-1] - mark[-2]])
    m.add([a < b for a, b in pairwise(mark)])
    m.all_different(distances(mark))
    m.minimize(mark[-1])
    return mark, lambda mark: distinct(distances(mark))


def job_shop(m: Any, n: int, longest: int) -> Answer:
    rng = np.random.default_rng(1)
    machine = np.array([rng.permutation(n) for _ in range(n)])
    length = rng.integers(1, longest + 1, (n, n))
    start = m.ints("start", (n, n), 0, length.sum())
    makespan = m.ints("makespan", 1, 0, length.sum())[0]
    for starts, ends in zip(start, start + length):
        m.add([end <= after for end, after in zip(ends, [*starts[1:], makespan])])
    for k in range(n):
        m.no_overlap(start[machine == k], length[machine == k])
    m.minimize(makespan)

    def holds(start: Any) -> bool:
        busy = [(k, t) for k, s, d in np.nditer([machine, start, length]) for t in range(s, s + d)]
        in_order = (start + length)[:, :-1] <= start[:, 1:]
        return bool(in_order.all()) and len({(int(k), t) for k, t in busy}) == len(busy)

    return start, holds


def knights_tour(m: Any, n: int) -> Answer:
    squares = list(np.ndindex(n, n))
    jumps = [
        [b for b, (s, d) in enumerate(squares) if abs((r - s) * (c - d)) == 2] for r, c in squares
    ]

    def holds(after: Any) -> bool:
        tour = [0]
        for _ in squares:
            tour.append(after[tour[-1]])
        return distinct(tour[1:]) and all(b in own for b, own in zip(after, jumps))

    return m.tour(jumps), holds


def langford(m: Any, n: int) -> Answer:
    first, gaps = m.ints("first", n, 0, 2 * n - 1), np.arange(n) + 2
    m.add([second < 2 * n for second in first + gaps])
    m.all_different([*first, *(first + gaps)])
    return first, lambda first: sorted([*first, *(first + gaps)]) == list(range(2 * n))


def magic_square(m: Any, n: int) -> Answer:
    def rules(cell: Any) -> list[Any]:
        lines = [*cell, *cell.T, cell.diagonal(), cell[::-1].diagonal()]
        return [line.sum() == n * (n * n + 1) // 2 for line in lines]

    cell = m.ints("cell", (n, n), 1, n * n)
    m.all_different(cell)
    m.add(rules(cell))
    return cell, lambda cell: distinct(cell) and all(rules(cell))


def nonogram(m: Any, n: int) -> Answer:
    def runs(grid: Any) -> list[list[int]]:
        words = ["".join(" #"[int(cell)] for cell in line) for line in [*grid, *grid.T]]
        return [[len(run) for run in word.split()] for word in words]

    clues, cell = runs(np.random.default_rng(1).random((n, n)) < 0.5), m.bools("cell", (n, n))
    for line, clue in zip([*cell, *cell.T], clues):
        word = [0] + [symbol for run in clue for symbol in [1] * run + [0]]
        moves = [(s, 0, s) for s, symbol in enumerate(word) if symbol == 0]
        moves += [(s, symbol, s + 1) for s, symbol in enumerate(word[1:])]
        m.regular(line, moves, 0, list(range(len(word)))[-2:])
    return cell, lambda cell: runs(cell) == clues


def orthogonal_latin(m: Any, n: int) -> Answer:
    def lists(square: Any) -> list[Any]:
        return [*square[0], *square[0].T, *square[1], *square[1].T, n * square[0] + square[1]]

    square = m.ints("square", (2, n, n), 0, n - 1)
    for each in lists(square):
        m.all_different(each)
    for line in square[0, 0], square[1, 0], square[0, :, 0]:
        m.add([cell == at for at, cell in enumerate(line)])
    return square, lambda square: all(map(distinct, lists(square)))


def peaceable_queens(m: Any, n: int) -> Answer:
    def lines(board: Any) -> list[Any]:
        slopes = [each.diagonal(k) for each in (board, board[::-1]) for k in range(1 - n, n)]
        return [*board, *board.T, *slopes]

    queen = white, black = m.bools("queen", (2, n, n))
    for w, b, is_white in zip(lines(white), lines(black), m.bools("line", 6 * n - 2)):
        for clause in [[~q, is_white] for q in w] + [[~q, ~is_white] for q in b]:
            m.clause(clause)
    m.add(white.sum() == black.sum())
    m.maximize(white.sum())
    return queen, lambda queen: not any(w.any() and b.any() for w, b in zip(*map(lines, queen)))


def roster(m: Any, nurses: int, need: tuple[int, ...]) -> Answer:
    def rules(works: Any) -> list[Any]:
        rules = [works[:, d, s].sum() == need[s] for d, s in np.ndindex(7, 3)]
        for week in works:
            rules += [week.sum() >= 3, week.sum() <= 5, *(day.sum() <= 1 for day in week)]
            rules += [week[d, 2] + week[d + 1, :2].sum() <= 1 for d in range(6)]
        return rules

    cost = np.random.default_rng(1).integers(0, 10, (nurses, 7, 3))
    works, split = m.bools("works", cost.shape), m.bools("split", nurses)
    overtime = m.ints("overtime", nurses, 0, 1)
    m.add(rules(works))
    for week, is_split, extra in zip(works, split, overtime):
        gap = week[5].sum() - week[6].sum()
        m.add([is_split >= gap, is_split >= -gap, extra >= week.sum() - 4])
    m.minimize((works * cost).sum() + 6 * split.sum() + 4 * overtime.sum())
    return works, lambda works: all(rules(works))


def schur(m: Any, n: int) -> Answer:
    triples = [sorted({a - 1, b - 1, a + b - 1}) for a in range(1, n) for b in range(a, n - a + 1)]
    colour = m.bools("colour", (n, 4))
    for i, row in enumerate(colour):
        m.exactly_one(row)
        for k in range(1, 4):
            m.clause([~row[k], *colour[:i, k - 1]])
    for triple in triples:
        for cells in colour[triple].T:
            m.clause([~cell for cell in cells])
    return colour, lambda colour: not any(colour[each].all(axis=0).any() for each in triples)


def send_more(m: Any) -> Answer:
    letters = s, e, n, d, one, o, r, y = m.ints("letter", 8, 0, 9)
    send, more = 1000 * s + 100 * e + 10 * n + d, 1000 * one + 100 * o + 10 * r + e
    m.all_different(letters)
    m.add([s >= 1, one >= 1, send + more == 10000 * one + 1000 * o + 100 * n + 10 * e + y])
    return letters, lambda letters: list(letters) == [9, 5, 6, 7, 1, 0, 8, 2]


def slitherlink(m: Any, n: int) -> Answer:
    def sides(drawn: Any) -> Any:
        across, down = drawn[: n * (n + 1)].reshape(-1, n), drawn[n * (n + 1) :].reshape(n, -1)
        return across[:-1] + across[1:] + down[:, :-1] + down[:, 1:]

    # A thin region grows while its outline stays one loop, and half of its clues are shown.
    rng, inside = np.random.default_rng(1), np.zeros((n + 2, n + 2), bool)
    inside[n // 2, n // 2] = True
    for r, c in rng.integers(1, n + 1, (40 * n * n, 2)):
        ring = inside[r - 1 : r + 2, c - 1 : c + 2].flat[[1, 2, 5, 8, 7, 6, 3, 0]]
        inside[r, c] |= ring[::2].sum() == 1 and (ring != np.roll(ring, 1)).sum() == 2
    outline = [*np.diff(inside[:, 1:-1], axis=0).flat, *np.diff(inside[1:-1], axis=1).flat]
    shown = rng.random((n, n)) < 0.5
    clues, dot = sides(np.array(outline, int))[shown], np.arange((n + 1) ** 2).reshape(n + 1, -1)
    edges = np.array([*zip(dot[:, :-1].flat, dot[:, 1:].flat), *zip(dot[:-1].flat, dot[1:].flat)])

    m.start_clock()
    drawn = m.bools("drawn", len(edges))
    m.add([count == clue for count, clue in zip(sides(drawn)[shown], clues)])
    m.loop(drawn, edges)

    def holds(drawn: Any) -> bool:
        loop = edges[drawn == 1]
        reached = {loop[0, 0]}
        for _ in loop:
            reached |= set(loop[np.isin(loop, list(reached)).any(axis=1)].flat)
        is_loop = set(np.bincount(loop.flat)) <= {0, 2} and len(reached) == len(loop)
        return is_loop and list(sides(drawn)[shown]) == list(clues)

    return drawn, holds


def zebra(m: Any) -> Answer:
    house = colour, nation, drink, brand, pet = m.ints("house", (5, 5), 1, 5)
    for kind in house:
        m.all_different(kind)
    m.add([nation[0] == colour[0], nation[1] == pet[0], drink[0] == colour[1]])
    m.add([nation[2] == drink[1], colour[1] == colour[2] + 1, brand[0] == pet[1], drink[2] == 3])
    m.add([brand[1] == colour[3], nation[3] == 1, brand[3] == drink[3], nation[4] == brand[4]])
    for a, b in (brand[2], pet[2]), (brand[1], pet[3]), (nation[3], colour[4]):
        m.add(m.abs(a - b, 4) == 1)
    return house, lambda house: list(house[1, 3:]) == [house[2, 4], house[4, 4]]


class Case(NamedTuple):
    model: Callable[..., Answer]
    sizes: tuple[Any, ...] = ()
    answer: int | None = None
    """The optimum or the count. A count of 0 is found by solving."""
    counts: bool = False

    def __str__(self) -> str:
        sizes = "-".join(str(size) for size in self.sizes if isinstance(size, int))
        return f"{self.model.__name__} {sizes}".strip().replace("_", " ") + ", count" * self.counts


CASES = [
    Case(all_interval, (30,)),
    Case(costas, (14,)),
    Case(golfers, (8, 4, 5)),
    *(Case(golomb, (n,), best) for n, best in [(8, 34), (9, 44)]),
    *(
        Case(job_shop, (n, most), best)
        for n, most, best in [(6, 9, None), (8, 9, 66), (8, 99, 675)]
    ),
    *(Case(knights_tour, (n,)) for n in (8, 12)),
    Case(langford, (8,), 300, counts=True),
    *(Case(langford, (n,)) for n in (20, 40)),
    *(Case(magic_square, (n,)) for n in (5, 7)),
    Case(nonogram, (20,)),
    *(Case(orthogonal_latin, (n,)) for n in (7, 8)),
    Case(peaceable_queens, (7,), 7),
    Case(roster, (5, (1, 1, 1)), 52),
    Case(roster, (8, (2, 2, 1)), 82),
    Case(schur, (44,)),
    Case(schur, (45,), 0),
    *(Case(slitherlink, (n,)) for n in (10, 20)),
    *(Case(model) for model in (send_more, zebra)),
    *(Case(model, (), 1, counts=True) for model in (send_more, zebra)),
]
