"""Expressions and global constraints, against their definitions in plain Python."""

import itertools
import random

import numpy as np
import pytest

import puzzlesat as ps

INTS = ["auto", "direct", "order", "log"]
VALUES = list(itertools.product(range(-1, 3), repeat=4))

# Each is evaluated on variables with `f = ps`, and on numbers with `f = Plain`.
EXPRESSIONS = [
    lambda f, a, b, c, d: abs(a - b) == c + d,
    lambda f, a, b, c, d: a * b <= c * c - d,
    lambda f, a, b, c, d: (3 * a + b) // 2 == c,
    lambda f, a, b, c, d: (3 * a + b) // -2 + (3 * c + d) % -3 == 0,
    lambda f, a, b, c, d: (3 * a + b) % (c + 2) == d,
    lambda f, a, b, c, d: f.minimum([a, b]) + f.maximum([b, c, 1]) > d,
    lambda f, a, b, c, d: f.where(a < b, c, d + 1) == 1,
    lambda f, a, b, c, d: f.element([b, 2, c - d, 0], a + 1) >= 1,
    lambda f, a, b, c, d: ((a <= b) & (b != c)) | ((c == 2) ^ (d > 0)),
    lambda f, a, b, c, d: f.any([a == 0, b > c]) == f.all([c < d, a + d != 1]),
    lambda f, a, b, c, d: (a < 1) + 2 * (b == c) + d**2 == 2,
]


class Plain:
    minimum, maximum, any, all = map(staticmethod, (min, max, any, all))
    where = staticmethod(lambda lit, x, y: x if lit else y)
    element = staticmethod(lambda array, index: array[index])


def is_circuit(after):
    node, seen = 0, set()
    while node in range(len(after)) and node not in seen:
        seen.add(node)
        node = after[node]
    return node == 0 and len(seen) == len(after)


def are_apart(a, length_a, b, length_b):
    return a + length_a <= b or b + length_b <= a


GLOBALS = [
    (
        lambda m, x, **k: m.table(x[:2], [(0, 1), (2, -1), (7, 7)], **k),
        lambda x: x[:2] in [(0, 1), (2, -1)],
    ),
    (
        lambda m, x, **k: m.regular(
            x, [("a", 0, "a"), ("a", 1, "b"), ("b", 1, "b")], "a", "b", **k
        ),
        lambda x: set(x) <= {0, 1} and sorted(x) == list(x) and x[-1] == 1,
    ),
    (
        lambda m, x, **k: m.inverse(x[:2], x[2:], **k),
        lambda x: x in [(0, 1, 0, 1), (1, 0, 1, 0)],
    ),
    (lambda m, x, **k: m.lex_at_most(x[:2], x[2:], **k), lambda x: x[:2] <= x[2:]),
    (lambda m, x, **k: m.circuit(x + 1, **k), lambda x: is_circuit([each + 1 for each in x])),
    (
        lambda m, x, **k: m.no_overlap(x[:2], [2, x[2] + 1], **k),
        lambda x: are_apart(x[0], 2, x[1], x[2] + 1),
    ),
    (
        lambda m, x, **k: m.no_overlap_2d(x[:2], x[2:], [2, 1], 3, **k),
        lambda x: are_apart(x[0], 2, x[1], 1) or are_apart(x[2], 3, x[3], 3),
    ),
    (
        lambda m, x, **k: m.cumulative(x[:3], 2, [1, 2, 1], x[3] + 1, **k),
        lambda x: all(
            sum(use for start, use in zip(x, [1, 2, 1]) if start <= time < start + 2) <= x[3] + 1
            for time in range(-1, 4)
        ),
    ),
]


@pytest.mark.parametrize("ints", INTS)
@pytest.mark.parametrize("expression", EXPRESSIONS)
def test_an_expression_means_what_it_does_in_python(expression, ints):
    m = ps.Model()
    x, truth = m.ints("x", 4, -1, 2), m.bools("truth")
    m.add(truth == expression(ps, *x))
    found = {tuple(each[x]): each[truth] for each in ps.solutions(m, ints=ints)}
    assert found == {values: expression(Plain, *values) for values in VALUES}


@pytest.mark.parametrize("ints", INTS)
@pytest.mark.parametrize(("post", "holds"), GLOBALS)
def test_a_global_constraint_means_its_definition(post, holds, ints):
    m = ps.Model()
    x, guard = m.ints("x", 4, -1, 2), m.bools("guard")
    post(m, x, only_if=guard)
    expected = [values for values in VALUES if holds(values)]
    assert sorted(tuple(each[x]) for each in ps.solutions(m, ints=ints, assume=guard)) == expected
    assert ps.count(m, ints=ints).count == len(VALUES) + len(expected)


def components(nodes, edges):
    parts = [{node} for node in nodes]
    for a, b in edges:
        touched = [part for part in parts if part & {a, b}]
        if a in nodes and b in nodes:
            parts = [part for part in parts if part not in touched] + [set().union(*touched)]
    return len(parts)


def is_loop(edges):
    ends = [end for edge in edges for end in edge]
    return all(ends.count(end) == 2 for end in ends) and components(set(ends), edges) == 1


@pytest.mark.parametrize("seed", range(30))
@pytest.mark.parametrize("solver", ["native", "varisat"])
def test_propagators_and_clauses_count_the_same_graphs(seed, solver):
    rng = random.Random(seed)
    edges = rng.sample(list(itertools.combinations(range(7), 2)), rng.randint(6, 11))

    def subsets(items):
        return [
            own for size in range(len(items) + 1) for own in itertools.combinations(items, size)
        ]

    m = ps.Model()
    m.connected(m.bools("node", 7), edges)
    joined = sum(components(nodes, edges) <= 1 for nodes in subsets(range(7)))
    assert ps.count(m, solver=solver, engine="sat").count == joined

    m = ps.Model()
    m.loop(m.bools("edge", len(edges)), edges)
    loops = [own for own in subsets(edges) if is_loop(own)]
    assert ps.count(m, solver=solver, engine="sat").count == len(loops)

    m = ps.Model()
    after = m.ints("after", 7, 0, 6)
    m.circuit(after)
    for a, b in set(itertools.combinations(range(7), 2)) - set(edges):
        m.add([after[a] != b, after[b] != a])
    tours = 2 * sum(len(loop) == 7 for loop in loops)
    assert ps.count(m, solver=solver, engine="sat").count == tours


@pytest.mark.parametrize(
    "engine", ["backtracking", "mrv", "cdcl", "dpll", "arc-consistency", "exact-cover", "frontier"]
)
def test_an_engine_counts_rightly_or_names_the_constraint(engine):
    m = ps.Model()
    m.connected(m.bools("cell", (2, 3)), name="one piece")
    try:
        assert ps.count(m, engine=engine).count == 41
    except ValueError as refusal:
        assert "one piece" in str(refusal)


def test_a_wide_range_is_fine():
    m = ps.Model()
    x = m.ints("x", 2, 2, 10**9)
    m.add([x[0] * 3 + x[1] == 2 * 10**9 + 1, x[0] - x[1] == 10**8 + 3])
    assert list(ps.solve(m)[x]) == [525_000_001, 424_999_998]


def test_a_projection_chooses_what_counts():
    m = ps.Model()
    x, y = m.ints("x", 2, 0, 3), m.ints("y", (), 0, 5)
    m.add(x[0] + x[1] < y)
    assert ps.count(m, project=[x]).count == 13
    assert sorted(each[y] for each in ps.solutions(m, project=[y])) == [1, 2, 3, 4, 5]


@pytest.mark.parametrize("post", ["minimize", "maximize"])
@pytest.mark.parametrize("engine", ["sat", "mrv", "frontier"])
def test_an_objective_may_stand_in_a_constraint(post, engine):
    def goal(x):
        return 2 * x[0] - x[1] + x[2] + 5

    m = ps.Model()
    x = m.ints("x", 4, -1, 2)
    m.add(3 * x[3] + 2 == goal(x))
    getattr(m, post)(goal(x))
    totals = [goal(values) for values in VALUES if 3 * values[3] + 2 == goal(values)]
    best, counted = (min if post == "minimize" else max)(totals), ps.count(m, engine=engine)
    assert (counted.objective, counted.count) == (best, totals.count(best))


def test_soft_constraints_are_weighed():
    m = ps.Model()
    x = m.ints("x", 3, 0, 2)
    m.all_different(x)
    m.soft(x == 0, np.array([2, 5, 3]))
    best = ps.solve(m)
    assert (best.objective, best[x[1]], ps.count(m).count) == (5, 0, 2)


def test_constraints_are_quoted_as_they_were_written():
    m = ps.Model()
    x = m.ints("x", 2, 0, 3)
    m.add(abs(x[0] - x[1]) >= 3)
    m.add(x[0] >= 0)
    m.add((x[0] == 1) | (x[1] == 1))
    texts = [each.text for each in ps.explain(m).conflict]
    assert texts == ["abs(x[0] - x[1]) >= 3", "(x[0] == 1) | (x[1] == 1)"]


@pytest.mark.parametrize("seed", range(8))
def test_a_generous_horizon_changes_no_optimum(seed):
    rng = np.random.default_rng(seed)
    release, length = rng.integers(0, 200, 5), rng.integers(1, 99, 5)

    def makespan(order):
        end = 0
        for task in order:
            end = max(end, release[task]) + length[task]
        return end

    m = ps.Model()
    start = m.ints("start", 5, 0, 10 ** (3 + seed % 4))
    m.add(start >= release)
    m.no_overlap(start, length)
    m.minimize(ps.maximum(start + length))
    best = ps.solve(m)
    assert best.status == "optimal"
    assert best.objective == min(map(makespan, itertools.permutations(range(5))))
