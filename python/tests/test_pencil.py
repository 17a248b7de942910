"""Pencil puzzles."""

import pickle

import numpy as np
import pytest

import puzzlesat as ps

GENRES = [
    each for each in vars(ps).values() if isinstance(each, type) and issubclass(each, ps.Pencil)
]
GENRES.remove(ps.Pencil)


def test_every_genre_has_a_class_of_its_own() -> None:
    assert len(GENRES) == 24


@pytest.mark.parametrize("genre", GENRES)
def test_a_generated_puzzle_is_solved_and_checked(genre: type[ps.Pencil]) -> None:
    puzzle = pickle.loads(pickle.dumps(ps.generate(genre, 6, seed=1)))
    solved = ps.solve(puzzle, unique=True)
    assert isinstance(puzzle, genre) and solved.unique and solved.solution.shape == (6, 6)
    assert ps.check(puzzle, solved.solution)


def test_a_link_becomes_its_genre() -> None:
    grid = [[1, None, None, 3], [None, None, None, 3], [None, 3, 2, None], [1, None, None, 1]]
    puzzle = ps.Link(ps.convert(ps.Slitherlink(grid), to="link").text)
    assert isinstance(puzzle, ps.Slitherlink)
    assert ps.solve(puzzle).solution[0].tolist() == ["-", "-", "x", "x"]


def test_the_parts_of_a_puzzle_are_keywords() -> None:
    nonogram = ps.Nonogram(rows=[[1, 1], []], columns=[[1], [], [1]])
    assert ps.solve(nonogram).solution.tolist() == [["x", "-", "x"], ["-", "-", "-"]]
    tents = ps.Tents([[None, "x", None]], columns=[0, None, None])
    assert ps.solve(tents, unique=True).solution.tolist() == [["-", "x", "o"]]
    towers = ps.solve(ps.Skyscrapers(top=[3, None, None], left=[3, None, None]), unique=True)
    assert towers.unique and towers.solution.astype(int).tolist() == [
        [1, 2, 3],
        [2, 3, 1],
        [3, 1, 2],
    ]
    cages = ps.Kenken([["1", "5+"], [None, None]], rooms=np.array([[0, 1], [1, 1]]))
    assert ps.check(cages, np.array([[1, 2], [2, 1]]))
    with pytest.raises(ValueError, match="both rows and columns"):
        ps.Nonogram(rows=[[1]])


def test_a_generated_variant_keeps_its_rule() -> None:
    assert ps.solve(ps.generate("numberlink", (5, 6), fill=True, seed=2), unique=True).unique
