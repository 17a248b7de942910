"""Slips that students make: each gives the count that they meant, or an error that names it."""

import copy
import itertools

import numpy as np
import pytest

import puzzlesat as ps


@pytest.mark.parametrize(
    ("slip", "words"),
    [
        (lambda m, v: m.add(v[0] in {1, 2}), "plain False"),
        (lambda m, v: m.add(v[1] == 1, only_if=v[0] in {1, 2}), "plain False"),
        (lambda m, v: m.all_different({0: v[0], 1: v[1]}), "values"),
        (lambda m, v: m.add(v == 1, only_if=m.bools("b", 3)), "element by element"),
        (lambda m, v: (m.minimize(v[0]), m.maximize(v[1])), "objective already"),
        (lambda m, v: v.__setitem__(0, 1), "assigning"),
        (lambda m, v: v[::-1].__setitem__(0, 1), "assigning"),
    ],
)
def test_a_slip_is_named(slip, words):
    m = ps.Model()
    with pytest.raises(ValueError, match=words):
        slip(m, m.ints("v", 2, 0, 3))


@pytest.mark.parametrize(
    ("state", "count"),
    [
        (lambda m, v: m.add((v[0] < v[1]) == (v[1] < 2)), 4),
        (lambda m, v: m.add((v[0] < v[1]) != (v[1] < 2)), 12),
        (lambda m, v: m.add((v[0] == v[1]) == False), 12),
        (lambda m, v: copy.copy(m).clause([False]), 16),
    ],
)
def test_what_looks_right_is_right(state, count):
    m = ps.Model()
    state(m, m.ints("v", 2, 0, 3))
    assert ps.count(m).count == count


def test_an_array_guards_element_by_element_and_a_list_as_a_whole():
    for form, count in [(np.asanyarray, 25), (list, 49)]:
        m = ps.Model()
        m.add(m.ints("v", 2, 0, 3) == 1, only_if=form(m.bools("b", 2)))
        assert ps.count(m).count == count


def test_a_result_is_true_if_there_is_a_solution():
    assert ps.solve(ps.Queens(4)) and ps.count(ps.Queens(4))
    assert not ps.solve(ps.Queens(3)) and not ps.count(ps.Queens(3))
    assert not ps.check(ps.Queens(4), [0, 1, 2, 3])
    with pytest.raises(ValueError, match="stopped"):
        bool(ps.solve(ps.Queens(60), engine="backtracking", time_limit=0.01))


def test_dumps_and_stats_use_the_models_words():
    m = ps.Model()
    x = m.ints("x", 3, 0, 3)
    m.add(x[0] < x[1], name="row 1 rises")
    m.add(x[1] < x[2], name="row 2 rises")
    m.add(x[0] + x[2] == 3, name="row sum")
    assert "c var 3 x index=1 value=2" in ps.dimacs(m, names=True)
    assert {"row rises", "row sum"} <= {each.rule for each in ps.solve(m).stats.rules}


@pytest.mark.parametrize("engine", ["exact-cover", "frontier", "mrv", "sat"])
def test_a_literal_may_guard_its_own_denial(engine):
    m = ps.Model()
    x = m.ints("x", (), 1, 2)
    m.add(x <= 1, only_if=x == 2)
    assert ps.count(m, engine=engine).count == 1


@pytest.mark.parametrize(
    ("size", "most", "state"),
    [
        (40, 1600, lambda m, x: m.all_different([a - b for a, b in itertools.combinations(x, 2)])),
        (2, 9_000_000, lambda m, x: m.add(x[0] != x[1])),
        (2, 9_000_000, lambda m, x: m.add(x[0] < x[1])),
        (4000, 3999, lambda m, x: m.all_different(x)),
    ],
)
def test_a_huge_model_is_solved_stopped_or_refused(size, most, state):
    m = ps.Model()
    state(m, m.ints("x", size, 0, most))
    try:
        assert ps.solve(m, time_limit=0.3).status in ("solved", "stopped")
    except ValueError as refusal:
        assert "the limit is" in str(refusal)
