//! Programs as they were written against the first release, with each of its public items in use.
//! They must keep compiling and passing unchanged.

use std::ops::ControlFlow;

use puzzlesat::drawing::{Board, Drawing, Mark, Region, Role};
use puzzlesat::encodings::dimacs::{self, Answer, Header};
use puzzlesat::encodings::{
    Amo, Assignment, Choice, Constraint, Formula, Grid, Integer, Lit, Model, Relation, Rule,
    RuleSize, Sink, Size, Tag, VariableMap, estimate, lower, lower_renamed,
};
use puzzlesat::ndarray::Array2;
use puzzlesat::{
    BigUint, Budget, Chessboard, Cnf, Count, CountPlan, Culprit, Decimal, Engine, Error,
    Explanation, Fringe, Goal, Interrupt, Listener, Merged, Options, Outcome, Pack, PackBuilder,
    PackEncoding, Packing, Placement, Progress, Puzzle, Result, Shard, Solver, Stats, Status, Step,
    StepKind, Sudoku, Unplaced,
};

static RULE: Rule = Rule::new("lamp", "row {} has one lamp");

/// One lamp in a row of three.
struct Lamps;

impl Puzzle for Lamps {
    type Solution = usize;

    fn name(&self) -> &'static str {
        "lamps"
    }

    fn encode(&self, budget: &Budget) -> Result<Model> {
        budget.admit(3, budget.amo().clauses(3), "use fewer lamps").and(budget.check_time())?;
        let mut model = Model::new();
        let lamps: Grid<1> = model.grid("lamp", [("column", 3)]);
        model.decide(RULE.at([1]), (0..3).map(|column| lamps.lit([column])));
        Ok(model)
    }

    fn decode(&self, assignment: Assignment) -> Result<usize, String> {
        assignment.chosen("lamp").map(|[column]| column).next().ok_or("no lamp".to_owned())
    }

    fn check(&self, column: &usize) -> Vec<String> {
        (*column >= 3).then(|| "off the board".to_owned()).into_iter().collect()
    }

    fn draw(&self, _: Option<&usize>) -> Drawing {
        let mut drawing = Drawing::new(3, 1, Board::Boxes { rows: 1, columns: 3 });
        drawing.marks = vec![
            Mark::Figure { at: [0, 0], glyph: '★', role: Role::Given },
            Mark::Text { at: [1, 0], text: "1".into(), role: Role::Found },
            Mark::Shade { at: [2, 0], role: Role::Blocked },
            Mark::Link { from: [0, 0], to: [1, 0], role: Role::Conflict },
            Region::of_cells([[0, 0]], 1).into(),
        ];
        drawing
    }

    fn instance(&self) -> String {
        String::new()
    }

    fn draw_choice(&self, choice: Choice, role: Role) -> Option<Mark> {
        Some(Mark::Shade { at: [choice.index()[0] as u32, 0], role })
    }

    fn name_choice(&self, choice: Choice) -> String {
        format!("{} by {}", choice.name(), choice.axes().collect::<String>())
    }
}

#[test]
fn every_job_takes_a_puzzle_from_outside() -> Result<()> {
    let mut options = Options::default();
    (options.engine, options.solver, options.amo) = (Engine::Auto, Solver::Varisat, Amo::LADDER);
    (options.whole, options.time_limit, options.threads, options.seed) = (false, None, 1, 1);
    (options.fringe, options.memory_limit) = (Fringe::Best, 1 << 20);
    options.interrupt = Some(Interrupt::default());
    options.progress =
        Some(Listener::new(|Progress { message, steps, .. }| drop((message, steps))));

    let boxed: Box<dyn Puzzle<Solution = usize>> = Box::new(Lamps);
    assert!(boxed.draw(None).to_svg()?.contains("<svg"));
    let Outcome {
        status, solution, unique, second, objective, bound, reason, stats, method, ..
    } = puzzlesat::solve_unique(&Lamps, &options)?;
    assert_eq!(
        (status, unique, objective, bound, reason),
        (Status::Solved, Some(false), None, None, None)
    );
    let Stats { seconds, formulas, rules, .. } = stats;
    assert!(solution != second && method == "sat" && seconds > 0.0 && formulas >= Some(1));
    let RuleSize { rule, size: Size { clauses, .. }, .. } = rules[0];
    assert!(rule == "lamp" && clauses > 0);
    let Count { count, up_to_symmetry, labelled, .. } =
        puzzlesat::list(&Lamps, &options, |_| ControlFlow::Continue(()))?;
    assert_eq!((count, up_to_symmetry, labelled), (Some(BigUint::from(3u8)), None, None));
    let mut steps = Vec::new();
    puzzlesat::trace(&Lamps, &options, |step: &Step| {
        steps.push((step.kind, step.sentence.clone(), step.choices.len(), step.placed.len()));
        assert!(step.assignments >= step.backtracks && step.drawing().width == 3);
        ControlFlow::Continue(())
    })?;
    assert_eq!(steps[0], (StepKind::Try, "Try lamp by column.".to_owned(), 1, 0));
    let mut dump = Vec::new();
    puzzlesat::write_dimacs(&Lamps, &options, &mut dump)?;
    assert_eq!(puzzlesat::decode(&Lamps, std::str::from_utf8(&dump).unwrap(), "-1 2 -3 0")?, Ok(1));
    Ok(())
}

#[test]
fn the_four_puzzles_keep_their_calls() -> Result<()> {
    let (options, folder) = (Options::default(), tempfile::tempdir().unwrap());
    let board = Chessboard::queens(6)?;
    let families = puzzlesat::list_up_to_symmetry(&board, &options, |_: Vec<Option<u32>>| {
        ControlFlow::Continue(())
    })?;
    assert_eq!((board.size(), families.count), (6, Some(1u8.into())));
    let mut plan = CountPlan::default();
    (plan.journal, plan.shard) =
        (Some(folder.path().join("journal")), Some("1/1".parse::<Shard>().unwrap()));
    puzzlesat::count_planned(&Chessboard::rooks(3)?.with_pieces(2), &plan, &options)?;
    let Merged { count, missing, .. } = puzzlesat::merge(&[folder.path().join("journal")])?;
    assert_eq!((count.count, missing.len()), (Some(18u8.into()), 0));
    assert_eq!(
        puzzlesat::count(&Chessboard::rooks_from("Rx\n..")?, &options)?.count,
        Some(1u8.into())
    );
    let Explanation { conflict, drawing, .. } =
        puzzlesat::explain(&Chessboard::queens_from("Q...\n....\n....\n....")?, &options)?;
    assert!(matches!(conflict[..], [Culprit { cell: Some((0, 0)), piece: None, rule: None, .. }]));
    assert_eq!(drawing.board, Board::Chess);
    assert!(matches!(drawing.save(folder.path().join("no/board.png")), Err(Error::Io { .. })));
    assert!(matches!(drawing.save(folder.path().join("board.doc")), Err(Error::Refused(_))));

    assert_eq!(Sudoku::new(Array2::zeros((4, 4)))?, Sudoku::empty(4)?);
    let sudoku = Sudoku::with_boxes("1....2....3....4".parse::<Sudoku>()?.clues().clone(), 2, 2)?;
    let grid: Array2<u16> = puzzlesat::solve(&sudoku, &options)?.solution.unwrap();
    assert_eq!((sudoku.size(), grid[(3, 3)]), (4, 4));
    assert!(matches!("p cnf 1 1\nx".parse::<Cnf>(), Err(Error::Input { line: Some(2), .. })));
    assert_eq!(
        puzzlesat::solve(&"p cnf 1 1\n1 0".parse::<Cnf>()?, &options)?.solution,
        Some(vec![true])
    );

    let builder: PackBuilder = Pack::builder().bin("2x1").pieces("2x1 3x3").goal(Goal::Area);
    let pack = builder.rotate(true).flip(false).kerf("0").encoding(PackEncoding::Cells).build()?;
    let packing: Packing =
        puzzlesat::solve(&pack.with_bound(Decimal::TWO)?, &options)?.solution.unwrap();
    let Placement { name, x, width, bin, cells, material, .. } = &pack.placements(&packing)[0];
    assert_eq!(
        (&**name, *x, *width, *bin, cells, &**material),
        ("2x1", Decimal::ZERO, Decimal::TWO, 1, &None, "")
    );
    assert!(matches!(pack.unplaced(&packing)[..], [Unplaced { copies: 1, .. }]));
    assert_eq!((pack.goal().name(), "mrv".parse::<Engine>()?), ("area", Engine::Mrv));
    Ok(())
}

/// A sink needs these two methods alone.
struct Clauses(usize);

impl Sink for Clauses {
    fn fresh(&mut self) -> Lit {
        Lit::positive(99)
    }

    fn clause(&mut self, _: &[Lit]) {
        self.0 += 1;
    }
}

#[test]
fn the_model_keeps_its_calls() {
    let (mut model, tag): (_, Tag) = (Model::new(), RULE.at([2]));
    let lits = model.sparse("x", [("index", 9)], [[1], [4], [7]]);
    let [low, high]: [Integer; 2] = [0, 1].map(|index| model.integer("n", index, &[0, 1, 2]));
    model.decide_whether(tag, lits[0]);
    model.exactly_one(tag, lits.clone());
    model.at_most_one(tag, lits.clone());
    model.clause(tag, [model.below(low, 2), Lit::FALSE]);
    model.between(tag, lits.iter().map(|&lit| (lit, 1)), 0..=2);
    model.sum(tag, [(lits[0], 1)], low);
    model.precedes(tag, [Lit::TRUE; 2], low, 1, high);
    model.hint(high.lits());
    let last: Constraint = model.constraints().last().unwrap();
    assert!(matches!(last.relation, Relation::Precedes { gap: 1, .. }) && !last.is_decision);
    assert_eq!(
        (last.tag.rule().name(), last.tag.to_string()),
        ("lamp", "row 2 has one lamp".to_owned())
    );
    assert_eq!(
        (model.values(low), model.hints().len(), model.decisions().len()),
        (&[0, 1, 2][..], 3, 1)
    );
    let map: &VariableMap = model.map();
    assert_eq!(map.choice(lits[1]).unwrap().to_string(), "x index=5");

    let (mut formula, mut counted) = (Formula::new(model.variables()), Clauses(0));
    lower(&model, Amo::PAIRWISE, &mut formula);
    let names: Vec<Lit> = (0..map.variables()).map(Lit::positive).collect();
    lower_renamed(&model.subset(0..model.constraints().len()), &names, Amo::PAIRWISE, &mut counted);
    assert_eq!(
        (counted.0, estimate(&model, Amo::PAIRWISE, u64::MAX)),
        (formula.len(), formula.len() as u64)
    );
    for amo in Amo::ALL {
        let mut one = Formula::new(3);
        amo.at_most_one(&lits, &mut one);
        assert_eq!(one.len() as u64, amo.clauses(3), "{}", amo.name());
    }
    let mut text = Vec::new();
    dimacs::write(
        &model,
        Amo::PAIRWISE,
        &Header::new("own", String::new(), map.clone()),
        true,
        &mut text,
    )
    .unwrap();
    let text = String::from_utf8(text).unwrap();
    assert_eq!(
        (dimacs::read(&text).unwrap().formula, &dimacs::read_header(&text).unwrap().map),
        (formula, map)
    );
    let lit = Lit::from_dimacs(-2).unwrap();
    assert!(matches!(dimacs::read_answer("-2 0"), Ok(Answer::Satisfiable(read)) if read == [lit]));
    assert_eq!((lit.variable(), lit.is_negative(), lit.negated_if(true).to_dimacs()), (1, true, 2));
    assert!(lit.holds(&[true, false]) && lit.renamed(&[lit, Lit::constant(true)]).is_constant());
}

#[test]
fn a_puzzle_can_be_used_across_a_caught_panic() {
    fn crosses<T: std::panic::UnwindSafe + std::panic::RefUnwindSafe + Send + Sync>() {}
    crosses::<(puzzlesat::Budget, puzzlesat::Chessboard, puzzlesat::Cnf, puzzlesat::Pack)>();
    let sudoku = puzzlesat::Sudoku::empty(4).unwrap().with_rules("diagonals").unwrap();
    assert_eq!(std::panic::catch_unwind(|| sudoku.size()).unwrap(), 4);
}
