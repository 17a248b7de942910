//! The extra rules of variant Sudoku.
//!
//! A rule is written as a line such as `cage 15 r1c1 r1c2`. Each has a file here that reads, posts,
//! checks and draws it, and a row in [`KINDS`]. Two invariants keep the rest of the folder simple:
//!
//! - A rule only ever removes solutions, so every deduction of plain Sudoku stays sound. Irregular
//!   regions are such a rule too: the grid's own boxes then shrink to its rows.
//! - A rule that depends on others, as a negative constraint does on the dots, looks at them once,
//!   when it is read. So an explanation can drop any rule without tightening another.

mod arrow;
mod between;
mod cage;
mod chess;
mod clone;
mod diagonal;
mod disjoint;
mod dot;
mod entropic;
mod export;
mod extra_region;
mod extreme;
mod indexer;
mod key;
mod line;
mod little_killer;
mod marks;
mod model;
mod negative;
mod outside;
mod palindrome;
mod parity;
mod pencil_marks;
mod quadruple;
mod region_sum;
mod regions;
mod renban;
mod sandwich;
mod skyscraper;
mod statement;
mod thermo;
mod unfinished;
mod whispers;
mod x_sum;
mod zipper;

use std::collections::{HashMap, HashSet};
use std::fmt;
use std::sync::Arc;

use ndarray::Array2;
use puzzlesat_encodings::{Choice, Int, Model};

pub(crate) use export::as_fpuzzles;
pub(crate) use statement::{
    Statement, is_rule_line, start_of_rules, statements, statements_in, typed_statements,
};

use self::model::GridModel;
use self::regions::Regions;
use self::statement::Words;
use super::Sudoku;
use crate::present::joined;
use crate::puzzle::drawing::{Badge, Mark, Role};
use crate::puzzle::hint::cell_name as name;
use crate::puzzle::{Budget, Culprit, Error, Result};

/// The most rules that a puzzle may have.
pub(crate) const MAX_RULES: usize = 100_000;
/// A message names this many cells of a rule, or words of its line.
const NAMED_CELLS: usize = 16;

/// A row and a column, from 0.
type Cell = (usize, usize);
/// A full grid, with values from 1.
type Grid = Array2<u16>;
/// For each way in which a rule is broken, the cells that break it.
type Faults = Vec<Vec<Cell>>;

/// One rule of one puzzle.
trait GridRule: Send + Sync + std::panic::RefUnwindSafe {
    /// States the rule as constraints.
    fn post(&self, out: &mut GridModel);

    /// Where a full grid breaks the rule. This must not use the constraints.
    fn check(&self, grid: &Grid) -> Faults;

    /// Where a grid with empty cells breaks the rule, whatever they come to hold. By default these
    /// are the faults whose cells are all filled.
    fn check_unfinished(&self, grid: &Grid) -> Faults {
        let mut faults = self.check(grid);
        faults.retain(|cells| cells.iter().all(|&cell| grid[cell] != 0));
        faults
    }

    /// The rule as setters draw it. One that has no marks is named under the grid.
    fn draw(&self) -> Vec<Mark> {
        Vec::new()
    }
}

type Read = Result<Arc<dyn GridRule>>;

/// A kind of rule.
struct Kind {
    /// Ours first, then f-puzzles' and others. Case, spaces and hyphens do not matter.
    names: &'static [&'static str],
    /// What follows the name, for messages.
    form: &'static str,
    read: fn(&mut Words, &Context) -> Read,
}

impl Kind {
    fn name(&self) -> &'static str {
        self.names[0]
    }
}

/// The name of a line that is no rule, but says that any words and drawings mean nothing.
pub(crate) const NO_OTHER_RULES: &str = "no-other-rules";

static KINDS: &[&Kind] = &[
    &regions::REGIONS,
    &extra_region::EXTRA_REGION,
    &diagonal::BOTH,
    &diagonal::RISING,
    &diagonal::FALLING,
    &disjoint::DISJOINT_GROUPS,
    &chess::ANTI_KNIGHT,
    &chess::ANTI_KING,
    &parity::ODD,
    &parity::EVEN,
    &pencil_marks::PENCIL_MARKS,
    &extreme::MINIMUM,
    &extreme::MAXIMUM,
    &cage::CAGE,
    &clone::CLONE,
    &quadruple::QUADRUPLE,
    &dot::DIFFERENCE,
    &dot::RATIO,
    &dot::XV,
    &negative::NON_CONSECUTIVE,
    &negative::RATIO,
    &negative::XV,
    &thermo::THERMO,
    &thermo::SLOW_THERMO,
    &arrow::ARROW,
    &palindrome::PALINDROME,
    &between::BETWEEN,
    &renban::RENBAN,
    &whispers::WHISPERS,
    &region_sum::REGION_SUM,
    &entropic::ENTROPIC,
    &entropic::MODULAR,
    &zipper::ZIPPER,
    &indexer::ROW,
    &indexer::COLUMN,
    &indexer::BOX,
    &little_killer::LITTLE_KILLER,
    &sandwich::SANDWICH,
    &x_sum::X_SUM,
    &skyscraper::SKYSCRAPER,
    // It is dropped before rules are read, unless words follow it.
    &Kind { names: &[NO_OTHER_RULES], form: "", read: |_, _| Err(Error::input("it stands alone")) },
];

/// What a rule may know of its puzzle while it is read.
struct Context<'c> {
    size: usize,
    /// The irregular regions if there are any, and else the boxes.
    regions: Arc<Regions>,
    statements: &'c [Statement],
    /// Each cell that a rule names, with the name of that rule.
    marked: HashSet<(&'static str, Cell)>,
    /// The position of the rule that is being read. Rules that tint cells take it as their colour.
    position: usize,
}

/// The rules of a puzzle, each with the line that states it. Clones share them.
#[derive(Clone, Default)]
pub(crate) struct Rules(Vec<Stated>);

#[derive(Clone)]
struct Stated {
    statement: Arc<Statement>,
    rule: Arc<dyn GridRule>,
}

/// Whether these rules replace the boxes, so that a grid of any size will do.
pub(crate) fn has_regions<'s>(statements: impl IntoIterator<Item = &'s Statement>) -> bool {
    statements.into_iter().any(Statement::is_regions)
}

impl Sudoku {
    /// The puzzle with these rules as well.
    pub(crate) fn stating(mut self, mut added: Vec<Statement>) -> Result<Sudoku> {
        added.retain(|rule| rule.name() != NO_OTHER_RULES || !rule.is_bare());
        if added.is_empty() {
            return Ok(self);
        }
        let mut seen = HashSet::new();
        let all = self.rules.statements().cloned().chain(added);
        let statements: Vec<Statement> = all.filter(|new| seen.insert(new.to_string())).collect();
        if statements.len() > MAX_RULES {
            return Err(too_many_rules());
        }
        let size = self.size();
        let mut drawn = statements.iter().filter(|statement| statement.is_regions());
        let regions = match (drawn.next(), drawn.next()) {
            (None, _) => Regions::of_boxes(&self),
            (Some(drawn), None) => {
                (self.box_rows, self.box_columns) = (1, size);
                drawn.read_with(size, Regions::read)?
            }
            (_, Some(second)) => return Err(second.refusal("the regions are given twice")),
        };
        let marked = statements
            .iter()
            .flat_map(|statement| statement.cells().map(move |cell| (statement.kind.name(), cell)));
        let (regions, marked) = (Arc::new(regions), marked.collect());
        let mut context = Context { size, regions, statements: &statements, marked, position: 0 };
        let stated = statements.iter().enumerate().map(|(position, statement)| {
            context.position = position;
            let rule = statement.read_with(size, |words| (statement.kind.read)(words, &context))?;
            Ok(Stated { statement: Arc::new(statement.clone()), rule })
        });
        self.rules = Rules(stated.collect::<Result<_>>()?);
        Ok(self)
    }
}

pub(crate) fn too_many_rules() -> Error {
    Error::input(format!("a Sudoku may have {MAX_RULES} rules at most"))
}

impl Rules {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn has_regions(&self) -> bool {
        has_regions(self.statements())
    }

    pub fn statements(&self) -> impl ExactSizeIterator<Item = &Statement> {
        self.0.iter().map(|stated| &*stated.statement)
    }

    /// The sum and the cells of each cage that has a sum.
    pub fn cages(&self) -> impl Iterator<Item = (usize, Vec<Cell>)> {
        let cages = self.statements().filter(|rule| rule.name() == "cage");
        cages.filter_map(|cage| Some((cage.number()?, cage.cells().collect())))
    }

    /// Only the rules at these positions.
    pub fn keeping(&self, kept: impl Iterator<Item = usize>) -> Rules {
        Rules(kept.map(|at| self.0[at].clone()).collect())
    }

    /// Each rule, as something that an explanation may blame.
    pub fn culprits(&self) -> impl Iterator<Item = Culprit> {
        self.statements().map(|statement| Culprit {
            rule: Some(statement.kind.name()),
            ..Culprit::described(format!("the rule `{}`", statement.in_short()))
        })
    }

    /// One of the variables that a rule adds, in words.
    pub fn name_auxiliary(&self, choice: Choice) -> Option<String> {
        let &[rule, index] = choice.index() else { return None };
        let (rule, number) = (self.0.get(rule)?.statement.in_short(), index + 1);
        let what = match choice.name() {
            "used" => format!("a {number} in the sum"),
            "combination" => format!("choice {number} of values for the sum"),
            "lowest" => format!("a lowest value of {number} on the line"),
            "rises" => "a rise from end to end".to_owned(),
            "inside" => format!("a filling in cell {number}"),
            "filling" => format!("a filling of length {index}"),
            "crust-before" => format!("a crust up to cell {number}"),
            "crust-after" => format!("a crust up to cell {number} from the far end"),
            "ended" => format!("a length of at most {number} for the sum"),
            _ => format!("auxiliary variable {number}"),
        };
        Some(format!("{what} of `{rule}`"))
    }

    /// Adds the rules to a model that has an integer for each of the `cells`.
    pub fn post(&self, model: &mut Model, cells: &Array2<Int>, budget: &Budget) -> Result<()> {
        let mut grid = GridModel::new(model, cells, budget);
        self.0.iter().enumerate().try_for_each(|(at, Stated { statement, rule })| {
            grid.begin_rule(at, statement.kind.name());
            rule.post(&mut grid);
            grid.end_rule()
        })
    }

    /// Reports each rule that a full grid breaks, with the cells that break it.
    pub fn for_each_fault(&self, grid: &Grid, mut report: impl FnMut(&Statement, &[Cell])) {
        for Stated { statement, rule } in &self.0 {
            rule.check(grid).iter().for_each(|cells| report(statement, cells));
        }
    }

    /// The same for a grid that may have empty cells.
    pub fn for_each_fault_so_far(&self, grid: &Grid, mut report: impl FnMut(&Statement, &[Cell])) {
        if grid.iter().all(|&value| value != 0) {
            return self.for_each_fault(grid, report);
        }
        for Stated { statement, rule } in &self.0 {
            rule.check_unfinished(grid).iter().for_each(|cells| report(statement, cells));
        }
    }

    /// The marks of all rules, with those at the positions in `blamed` shown as a clash.
    pub fn draw(&self, size: usize, blamed: &HashSet<usize>) -> Vec<Mark> {
        let (mut marks, mut undrawn) = (Vec::new(), Vec::new());
        for (at, Stated { statement, rule }) in self.0.iter().enumerate() {
            let role = if blamed.contains(&at) { Role::Conflict } else { Role::Given };
            let mut own = rule.draw();
            if !statement.jumps().is_empty() {
                own = own.into_iter().flat_map(line::with_jumps_drawn).collect();
            }
            if own.is_empty() {
                undrawn.push((statement.in_short(), role));
            }
            marks.extend(own.into_iter().map(|mark| match mark {
                Mark::Tint { at, .. } if role == Role::Conflict => Mark::Shade { at, role },
                mark => mark.with_role(role),
            }));
        }
        if !undrawn.is_empty() {
            let (edge, text) = (size as f32, joined(undrawn.iter().map(|rule| &rule.0), ", "));
            let is_below = |mark: &Mark| matches!(mark, Mark::Badge(clue) if clue.at[1] > edge);
            let y = edge + if marks.iter().any(is_below) { 1.3 } else { 0.4 };
            // A letter is a little over half as wide as it is high.
            let height = (1.7 * edge / text.len() as f32).min(0.04 * edge.max(7.0));
            let is_blamed = undrawn.iter().any(|rule| rule.1 == Role::Conflict);
            let role = if is_blamed { Role::Conflict } else { Role::Given };
            marks.push(Mark::from(Badge::text([edge / 2.0, y], height, text)).with_role(role));
        }
        marks
    }
}

impl PartialEq for Rules {
    fn eq(&self, other: &Rules) -> bool {
        self.statements().map(Statement::to_string).eq(other.statements().map(Statement::to_string))
    }
}

impl Eq for Rules {}

impl fmt::Debug for Rules {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_list().entries(self.statements().map(Statement::to_string)).finish()
    }
}

/// Such as `r1c1 r1c2`; a long list is cut short.
pub(crate) fn names(cells: &[Cell]) -> String {
    let more = (cells.len() > NAMED_CELLS).then(|| "...".to_owned());
    joined(cells.iter().take(NAMED_CELLS).map(|&cell| name(cell)).chain(more), " ")
}

/// The cell this many rows and columns away, if it is on the grid.
fn moved((row, column): Cell, (down, right): (isize, isize), size: usize) -> Option<Cell> {
    let to = (row.checked_add_signed(down)?, column.checked_add_signed(right)?);
    (to.0 < size && to.1 < size).then_some(to)
}

/// All pairs of cells that one of these moves leads between.
fn pairs_apart(moves: &[(isize, isize)], size: usize) -> impl Iterator<Item = [Cell; 2]> {
    ndarray::indices((size, size)).into_iter().flat_map(move |from| {
        moves.iter().filter_map(move |&step| Some([from, moved(from, step, size)?]))
    })
}

/// The pairs of cells that follow each other on a line.
fn steps(line: &[Cell]) -> impl Iterator<Item = [Cell; 2]> {
    line.windows(2).map(|pair| [pair[0], pair[1]])
}

fn values(grid: &Grid, cells: &[Cell]) -> Vec<usize> {
    cells.iter().map(|&cell| grid[cell].into()).collect()
}

fn total(grid: &Grid, cells: &[Cell]) -> usize {
    values(grid, cells).iter().sum()
}

/// These cells as one fault, unless the rule holds.
fn unless(holds: bool, cells: &[Cell]) -> Faults {
    if holds { Vec::new() } else { vec![cells.to_vec()] }
}

/// The pairs whose values fail a test.
fn failing(
    grid: &Grid,
    pairs: impl IntoIterator<Item = [Cell; 2]>,
    test: impl Fn(usize, usize) -> bool,
) -> Faults {
    let fails = |&[a, b]: &[Cell; 2]| !test(grid[a].into(), grid[b].into());
    pairs.into_iter().filter(fails).map(Vec::from).collect()
}

/// The pairs among these cells that hold the same value.
fn repeats(grid: &Grid, cells: &[Cell]) -> Faults {
    let mut seen = HashMap::new();
    cells.iter().filter_map(|&cell| Some(vec![seen.insert(grid[cell], cell)?, cell])).collect()
}
