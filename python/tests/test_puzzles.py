"""The built-in puzzles and the jobs, through the installed package."""

import json
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import puzzlesat as ps
from puzzlesat._puzzles import CLASSES

PINWHEEL = [(3, 1), (3, 1), (1, 3), (1, 3), (2, 2)]


def test_queens_count_from_zero():
    found = ps.solve(ps.Queens(8, place=(0, 0), block=[(1, 4), (1, 5)]), engine="sat")
    assert (found.status, found.solution[0], found.solution[1]) == ("solved", 0, 6)
    assert (found.board.argmax(axis=1) == found.solution).all()
    for solution in [found, found.solution, found.board, list(enumerate(found.solution))]:
        assert ps.check(ps.Queens(8), solution).status == "valid"
    assert ps.check(ps.Queens(4), [1, 3, 0, 2]).status == "valid"
    assert len(ps.check(ps.Queens(4), [0, 1, 2, 3]).violations) > 0
    assert sorted(ps.solve(ps.Rooks(3, pieces=1)).solution)[:2] == [-1, -1]
    assert ps.solve(ps.Queens(3)).solution is None


def test_counts_are_integers_of_any_size():
    counted = ps.count(ps.Queens(8))
    assert (counted.count, counted.count_up_to_symmetry, counted.count_labelled) == (92, 12, None)
    assert ps.count(ps.Cnf([[20000]])).count == 2**19999


def test_solutions_come_lazily():
    assert len({tuple(each) for each in ps.solutions(ps.Rooks(4))}) == 24
    endless = ps.solutions(ps.Rooks(20))
    assert sorted(next(endless).solution) == list(range(20))
    with pytest.warns(UserWarning, match="time limit"):
        list(ps.solutions(ps.Queens(40), engine="backtracking", time_limit=0.05))


def test_sudoku_takes_arrays_texts_and_files(tmp_path):
    grid = ps.solve(ps.Sudoku(np.zeros((9, 9), int))).board
    assert (np.sort(grid, axis=0) == np.arange(1, 10)[:, None]).all()
    clues = grid.astype(float)
    clues[0] = 0
    assert (ps.solve(ps.Sudoku(clues), unique=True).solution == grid).all()
    assert ps.check(ps.Sudoku(clues), grid).status == "valid"
    assert ps.count(ps.Sudoku(size=4, box=(2, 2))).count == 288
    (tmp_path / "two.txt").write_text("1....2....3....4\n" * 2)
    assert len(ps.Sudoku.all(tmp_path / "two.txt")) == 2
    assert ps.explain(ps.Sudoku("11" + "." * 14)).conflict[1] == {"row": 0, "column": 1}


def test_pieces_are_pairs_words_or_arrays():
    best = ps.solve(ps.Pack(bin=(4, 4), pieces=PINWHEEL))
    assert (best.objective, best.board.min(), best.solution[0].width > 0) == (5, 1, True)
    assert ps.check(ps.Pack(PINWHEEL, bin=(4, 4)), best).status == "valid"
    corner = np.array([[1, 0], [1, 1]])
    tiling = ps.Pack([corner, "L3"], bin=np.ones((2, 3), int), goal="tile", rotate=True)
    assert ps.count(tiling).count == 2
    doors = ps.Pack({"door": (2, 2, 3)}, bin=(2, 2), goal="bins")
    assert sorted(each.bin for each in ps.solve(doors).solution) == [0, 1, 2]
    assert ps.check(doors, ps.solve(doors)).status == "valid"


@pytest.mark.parametrize("kind", [kind for name, kind in CLASSES.items() if name != "link"])
def test_every_puzzle_has_every_job(kind, tmp_path):
    small = {"pack": {"bin": (4, 4), "pieces": 3}, "cnf": {"size": 8, "clauses": 16}}
    small["fillomino"] = {"size": 4}  # A larger one outlasts a trace's steps.
    puzzle = ps.generate(kind, seed=1, **small.get(kind.name, {"size": 6}))
    found = ps.solve(puzzle)
    assert ps.check(puzzle, found).status == "valid"
    formula = ps.dimacs(puzzle, names=True)
    assert ps.audit(puzzle, formula).status == "valid"
    assert ps.decode(puzzle, formula, ps.solve(ps.Cnf(formula)).solution).status == "solved"
    traced = ps.trace(puzzle, engine="cdcl")
    assert traced.steps[-1].kind == "solution"
    for shown in [puzzle, found, ps.solutions(puzzle)]:
        assert "<svg" in shown._repr_svg_()
    for name, start in [("a.png", b"\x89PNG"), ("a.pdf", b"%PDF")]:
        found.save(tmp_path / name)
        assert (tmp_path / name).read_bytes().startswith(start)


def test_a_setter_gets_rules_hints_grades_and_a_booklet(tmp_path):
    assert ps.count(ps.Sudoku(size=4, rule=["diagonals"])).count == 48
    assert ps.solve(ps.Sudoku("12" + "." * 14), candidates=True).candidates[0][2] == [3, 4]
    puzzle = ps.generate("sudoku", grade="easy", seed=1)
    grid, step = ps.solve(puzzle).board, ps.hint(puzzle)
    assert grid[step.places[0].row, step.places[0].column] == step.places[0].value
    assert ps.hint(puzzle, all=True).status == "solved"
    assert ps.grade(puzzle).grade == "easy"
    at = step.places[0]
    grid[at.row, at.column] = at.value % 9 + 1
    assert ps.hint(puzzle, progress=grid).mistakes == [{"row": at.row, "column": at.column}]
    ps.draw([puzzle] * 2, answers=True).save(tmp_path / "booklet.pdf")
    assert (tmp_path / "booklet.pdf").read_bytes().startswith(b"%PDF")


def test_a_workshop_gets_stock_and_cuts():
    parts = ps.Pack([(3, 2, 2), (2, 3, 2), (1, 1)], bin=[(5, 5)], goal="bins", guillotine=True)
    plan = ps.solve(parts)
    assert (plan.objective, [sheet.bin for sheet in plan.bins]) == (2, [0, 1])
    assert ps.check(parts, plan).status == "valid"


def test_a_trace_plays_in_a_notebook():
    assert "data:image/gif;base64,R0lG" in ps.trace(ps.Queens(4), max_steps=3)._repr_html_()


def test_pandas_takes_a_comparison(tmp_path):
    runs = ps.compare(ps.Queens.all(range(5, 7)), engine=["sat", "mrv"], seed=range(3), count=True)
    table = pd.DataFrame(runs)
    assert table.groupby("instance").answer.max().to_dict() == {5: 10, 6: 4}
    assert (len(table), table.seconds.dtype, runs.summary[1].solved) == (12, float, 6)
    runs.save(tmp_path / "runs.csv")
    assert len(pd.read_csv(tmp_path / "runs.csv")) == 12


def test_shards_and_proofs_reach_their_files(tmp_path):
    journals = [tmp_path / "1.jsonl", tmp_path / "2.jsonl"]
    for number, journal in enumerate(journals, 1):
        ps.count(ps.Queens(8), shard=f"{number}/2", journal=journal)
    assert ps.merge(journals).count == 92
    files = {"proof": tmp_path / "p.drat", "formula": tmp_path / "f.cnf"}
    assert "refutes" in ps.solve(ps.Queens(3), **files).notes[0]
    assert ps.solve(ps.Cnf(files["formula"])).status == "unsatisfiable"


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: ps.Queens(0), "1 to"),
        (lambda: ps.Queens(-3), "whole number"),
        (lambda: ps.Queens(range(4, 9)), "several"),
        (lambda: ps.Queens(8, rotate=True), "is for pack"),
        (lambda: ps.Queens(8, place=(-1, 0)), "from 0"),
        (lambda: ps.Sudoku(np.zeros((7, 7), int)), 'box="1x7"'),
        (lambda: ps.Sudoku(np.zeros(16)), "2D"),
        (lambda: ps.Sudoku(np.full((4, 4), np.nan)), "whole numbers"),
        (lambda: ps.Pack([(1, 2, 3, 4)], bin=(4, 4)), "no piece"),
        (lambda: ps.Cnf([[1, 0]]), "other than 0"),
        (lambda: ps.solve(8), "expected a puzzle"),
        (lambda: ps.solve(ps.Queens(8), engin="sat"), "engin"),
        (lambda: ps.solve(ps.Queens(8), engine="magic"), "none of"),
        (lambda: ps.solve(ps.Queens(8), time_limit=-1), "time_limit"),
        (lambda: ps.solve(ps.Queens(3), proof="a", formula="./a"), "overwritten"),
        (lambda: ps.solve(ps.Queens(4)).save("queens.doc"), "must end in"),
    ],
)
def test_bad_input_names_its_cause(call, words):
    with pytest.raises(ValueError, match=words):
        call()


def test_no_file_that_a_job_reads_is_replaced(tmp_path):
    formula, solver = tmp_path / "none.cnf", tmp_path / "solver.sh"
    texts = {formula: "p cnf 1 2\n1 0\n-1 0\n", solver: "echo s UNSATISFIABLE\n"}
    for path, text in texts.items():
        path.write_text(text)
    cnf, proof = ps.Cnf(formula), tmp_path / "proof.drat"
    for call in [
        lambda: ps.solve(cnf, proof=proof, formula=formula),
        lambda: ps.solve(cnf, solver=f"sh {solver}", proof=proof, formula=solver),
        lambda: ps.dimacs(cnf, formula),
        lambda: ps.solve(cnf).save(formula),
    ]:
        with pytest.raises(ValueError, match="overwritten"):
            call()
    assert {path: path.read_text() for path in texts} == texts


def test_a_job_needs_no_function_of_its_own():
    assert ps._jobs.function("count")(ps.Queens(6), engine="mrv").count == 4


def test_a_missing_file_is_an_ordinary_error():
    with pytest.raises(FileNotFoundError):
        ps.Sudoku("missing.txt")


def test_the_wheel_brings_the_command():
    command = [Path(sys.executable).with_name("puzzlesat"), "count", "queens", "6", "--json"]
    assert json.loads(subprocess.check_output(command))["count"] == "4"


def test_a_flatzinc_variable_may_be_called_as_an_index_is():
    puzzle = ps.Flatzinc("var 3..3: i :: output_var;\nsolve satisfy;\n")
    assert ps.solve(puzzle).solution == {"i": 3}


def test_a_booklet_mixes_puzzles_and_warns_of_letters_that_the_font_lacks(tmp_path):
    puzzles = [ps.Queens(5), ps.Sudoku("1.....2..3.....4")]
    booklet = ps.draw(puzzles, titles=["Monday", "数独"], per_page=1, paper="letter")
    with pytest.warns(UserWarning, match="the font lacks"):
        booklet.save(tmp_path / "booklet.pdf")
    assert (tmp_path / "booklet.pdf").read_bytes().count(b"/MediaBox [0 0 612 792]") == 2
