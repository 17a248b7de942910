"""Users' own puzzles, against brute force in Python."""

import itertools
import operator
import random

import numpy as np
import pytest

import puzzlesat as ps

COMPARISONS = [operator.eq, operator.ne, operator.le, operator.ge, operator.lt, operator.gt]
ENGINES = ["auto", "sat", "backtracking", "mrv", "cdcl", "dpll", "arc-consistency", "frontier"]


def queens(size):
    m = ps.Model()
    q = m.bools("queen", (size, size))
    for line in range(size):
        m.exactly_one(q[line], name=f"row {line}")
        m.exactly_one(q[:, line], name=f"column {line}")
    for offset in range(1 - size, size):
        m.at_most_one(q.diagonal(offset), name=f"diagonal {offset}")
        m.at_most_one(np.fliplr(q).diagonal(offset), name=f"antidiagonal {offset}")
    return m, q


def random_sum(rng, terms):
    """The same sum for variables and for their values."""
    parts = [(rng.randint(-3, 3), rng.randrange(7)) for _ in range(terms)]
    constant = rng.randint(-2, 2)
    return lambda cells: sum(factor * cells[at] for factor, at in parts) + constant


def random_literal(rng, cells):
    at, value, is_negated = rng.randrange(7), rng.randint(-2, 1), rng.random() < 0.4
    value = 1 if at < 4 else value
    lit = cells[at] if at < 4 else cells[at] == value
    return (~lit if is_negated else lit), lambda values: (values[at] == value) != is_negated


def post_random(rng, m, cells):
    """Posts one constraint, and returns its meaning."""
    guard, applies = random_literal(rng, cells) if rng.random() < 0.3 else (None, lambda _: True)
    kind = rng.choice(["count", "count", "one", "linear", "different"])
    if kind == "linear":
        left, right, compare = random_sum(rng, 3), random_sum(rng, 1), rng.choice(COMPARISONS)
        m.add(compare(left(cells), right(cells)), only_if=guard)
        return lambda values: not applies(values) or compare(left(values), right(values))
    if kind == "different":
        sums = [random_sum(rng, rng.choice([1, 1, 1, 2])) for _ in range(3)]
        m.all_different([each(cells) for each in sums], only_if=guard)
        return lambda values: not applies(values) or len({each(values) for each in sums}) == 3
    lits, meanings = zip(
        *(random_literal(rng, cells) for _ in range(rng.randint(1, 4))), strict=True
    )
    k = 1 if kind == "one" else rng.randint(0, 3)
    posts = [(m.exactly, operator.eq), (m.at_most, operator.le), (m.at_least, operator.ge)]
    post, compare = posts[0] if kind == "one" else rng.choice(posts)
    post(lits, k, only_if=guard)
    return lambda values: not applies(values) or compare(sum(f(values) for f in meanings), k)


@pytest.mark.parametrize("seed", range(200))
def test_random_models_agree_with_brute_force(seed):
    rng, m = random.Random(seed), ps.Model()
    cells = [*m.bools("b", (2, 2)).ravel(), *m.ints("x", 3, -1, 1)]
    meanings = [post_random(rng, m, cells) for _ in range(rng.randint(0, 4))]
    candidates = itertools.product(*[(0, 1)] * 4, *[(-1, 0, 1)] * 3)
    expected = [values for values in candidates if all(holds(values) for holds in meanings)]
    if seed % 3 == 0:
        goal, (post, pick) = random_sum(rng, 3), rng.choice([(m.minimize, min), (m.maximize, max)])
        post(goal(cells))
        best = pick(map(goal, expected), default=None)
        expected = [values for values in expected if goal(values) == best]
        assert ps.solve(m).objective == best
    assert sorted(tuple(each[cells]) for each in ps.solutions(m)) == expected
    engine, amo = ENGINES[seed % len(ENGINES)], rng.choice(["auto", "ladder", "product"])
    assert ps.count(m, engine=engine, amo=amo).count == len(expected)
    assert ps.count(ps.Cnf(ps.dimacs(m, amo=amo))).count == len(expected)


def test_a_model_gets_what_a_built_in_puzzle_has(tmp_path):
    m, q = queens(6)
    found = ps.solve(m, unique=True)
    assert found.unique is False
    assert found[q.sum()] == 6
    assert (found[q] == found.board).all()
    assert (found[~q] == 1 - found.solution["queen"]).all()
    assert ps.check(ps.Queens(6), found[q]).status == "valid"
    assert ps.check(m, np.eye(6)).violations == ["diagonal 0 is broken"]
    assert ps.count(m, engine="exact-cover").count == 4
    assert ps.solve(m, engine="min-conflicts").status == "solved"
    assert "c var 2 queen row=1 column=2" in ps.dimacs(m, names=True)
    assert ps.audit(m, ps.dimacs(ps.Queens(6))).status == "valid"
    assert ps.audit(m, ps.dimacs(ps.Rooks(6))).status == "invalid"
    assert "queen[0, 0]" in ps.trace(m).steps[0].text
    assert "<svg" in ps.picture(found[q], "queen")._repr_svg_()
    m.maximize(q[0, 0] + 2 * q[0, 1])
    files = {"proof": tmp_path / "p", "formula": tmp_path / "f.cnf"}
    assert "no better" in ps.solve(m, **files).notes[0]
    assert ps.solve(ps.Cnf(files["formula"])).status == "unsatisfiable"


def test_an_explanation_uses_the_users_names():
    m = ps.Model()
    x = m.ints("x", 3, 1, 2)
    m.add(x[0] <= x[1], name="in order")
    m.all_different(x, name="three pigeons")
    assert [each.text for each in ps.explain(m).conflict] == ["three pigeons"]


def test_arrays_compare_and_shift_cell_by_cell():
    m = ps.Model()
    column = m.ints("column", 8, 0, 7)
    for slope in (-1, 0, 1):
        m.all_different(column + slope * np.arange(8))
    assert ps.count(m).count == 92
    m.add(column[:2] == np.array([0, 4]))
    assert list(ps.solve(m)[column]) == [0, 4, 7, 5, 2, 6, 1, 3]


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda m, q: m.clause(ps.Model().bools("q", 2)), "another model"),
        (lambda m, q: m.add(ps.Model().ints("x", (), 1, 2) + q[0] <= 1), "another model"),
        (lambda m, q: m.ints("x", 2, 3, 2), "empty range"),
        (lambda m, q: m.bools("none", (0, 3)), "none of them empty"),
        (lambda m, q: m.bools("huge", (10**6, 10**6)), "past 20000000"),
        (lambda m, q: m.bools("q", 2), "exists already"),
        (lambda m, q: m.clause([q[0], 7]), "expected a literal"),
        (lambda m, q: m.add(q[0] * 0.5 <= 1), "whole number"),
        (lambda m, q: m.table(q, [[0, 1], [1]]), "row 1 has 1 values"),
        (lambda m, q: ps.element([1, 2], m.ints("x", (), 2, 5)), "never in range"),
        (lambda m, q: m.no_overlap(q, [1, 2, 3]), "2 starts, but 3 lengths"),
        (lambda m, q: m.connected(q, [(0, 2)]), "leaves the 2 nodes"),
        (lambda m, q: m.add(q.sum() == 1 & q[0]), "binds more tightly"),
        (lambda m, q: [4, 5][q[0]], "ps.element"),
        (lambda m, q: max(q[0] + 1, q[1] + 1), "ps.maximum"),
        (lambda m, q: q[0] / 2, "write //"),
        (lambda m, q: ps.count(m, project=[q[0]]), "whole arrays"),
        (lambda m, q: m.add(0 <= q.sum() <= 1), "two of them"),
        (lambda m, q: m.maximize(2**60 * q.sum()), "2\\^60"),
        (lambda m, q: m.add(q <= np.ones(3)), "shapes"),
        (lambda m, q: ps.check(m, [1, 0, 1]), "shape"),
    ],
)
def test_a_mistake_is_an_error_at_the_call(call, words):
    m = ps.Model()
    with pytest.raises(ValueError, match=words):
        call(m, m.bools("q", 2))
