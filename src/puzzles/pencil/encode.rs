//! The parts of models that genres share.
//!
//! An answer's variables are blocks whose first axes are `row` and `column`: `cell` for a yes or no,
//! `number` and `region` with a `value`, and `across` and `down` for what joins two places. All other
//! blocks only help, and have the one axis `index`.
//!
//! Hints are made of the rules' sentences, which follow "Since" or "the rule that". A cell that one
//! names as `r1c2` is outlined in the hint's picture.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use ndarray::Array2;
use puzzlesat_encodings::{Assignment, Int, Lit, Model, Tag};

use super::answer::{DOWN, Marking, SHADED};
use super::clue::MAX_NUMBER;
use super::size::{Side, Size};
use super::{Pencil, Values};
use crate::puzzle::cells::{Cells, Filling, Notation};
use crate::puzzle::{Budget, Result, admitted};

/// A rule with a name and a sentence, in which each `{}` takes a number.
macro_rules! rule {
    ($name:literal, $sentence:literal) => {{
        static RULE: puzzlesat_encodings::Rule = puzzlesat_encodings::Rule::new($name, $sentence);
        &RULE
    }};
}
pub(super) use rule;

/// A count of up to this many literals is spelled out in clauses.
const FEW: usize = 5;

/// What a model is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Purpose {
    /// It has just the puzzle's solutions.
    Exact,
    /// The same, with a literal for each token of each cell.
    Candidates,
    /// It may lose solutions, but keeps one besides any that fills the grid, if there is another.
    Rival,
    /// It may lose any solution, to find a likely one sooner.
    Guess,
}

/// A value or an option, with the literal that says that it is taken.
pub(super) type Options = Vec<(u32, Lit)>;

pub(crate) struct Encoder<'p> {
    pub puzzle: &'p Pencil,
    pub size: Size,
    pub purpose: Purpose,
    pub model: Model,
    /// The values of each cell, where the model has literals for them.
    pub(super) options: Vec<Options>,
    /// Tokens for the values that have none in the genre's marking.
    pub(super) symbols: BTreeMap<u32, String>,
    budget: &'p Budget,
    helpers: usize,
}

/// A literal for each side between two cells of a grid.
pub(super) struct Edges {
    size: Size,
    across: Vec<Lit>,
    down: Vec<Lit>,
}

impl Edges {
    /// False at the grid's edge.
    pub fn at(&self, cell: usize, side: Side) -> Lit {
        match (self.size.step(cell, side), side) {
            (None, _) => Lit::FALSE,
            (Some(next), Side::North | Side::South) => self.down[cell.min(next)],
            (Some(next), _) => self.across[cell.min(next) - cell / self.size.columns],
        }
    }

    pub fn around(&self, cell: usize) -> [Lit; 4] {
        Side::ALL.map(|side| self.at(cell, side))
    }

    /// Each with its two cells.
    pub fn all(&self) -> impl Iterator<Item = ([usize; 2], Lit)> {
        self.size.pairs().map(|[a, b]| {
            ([a, b], self.at(a, if b == a + self.size.columns { Side::South } else { Side::East }))
        })
    }
}

/// The literals of some cells.
pub(super) fn pick(lits: &[Lit], cells: impl IntoIterator<Item = usize>) -> Vec<Lit> {
    cells.into_iter().map(|cell| lits[cell]).collect()
}

pub(super) fn negated(lits: &[Lit]) -> Vec<Lit> {
    lits.iter().map(|&lit| !lit).collect()
}

impl<'p> Encoder<'p> {
    pub fn run(puzzle: &'p Pencil, purpose: Purpose, budget: &'p Budget) -> Result<Encoder<'p>> {
        let (size, model, symbols) = (puzzle.size, Model::new(), BTreeMap::new());
        let options = vec![Vec::new(); size.area()];
        let mut encoder =
            Encoder { puzzle, size, purpose, model, options, symbols, budget, helpers: 0 };
        (puzzle.genre.model)(&mut encoder)?;
        Ok(encoder)
    }

    /// Refuses a model that would be too large with so many more variables, at a few clauses each.
    pub(super) fn admit(&self, variables: usize) -> Result<()> {
        let variables = (self.model.variables() + variables) as u64;
        self.budget.admit(variables, 6 * variables, "try a smaller instance")
    }

    /// The model, ready for a solver.
    pub(super) fn admitted(self) -> Result<Model> {
        admitted(self.model, self.budget)
    }

    pub(super) fn clause(&mut self, tag: Tag, lits: impl AsRef<[Lit]>) {
        self.model.clause(tag, lits.as_ref().iter().copied());
    }

    /// Variables that are no part of the answer.
    pub(super) fn helpers(&mut self, name: &str, count: usize) -> Vec<Lit> {
        let first = self.helpers;
        self.helpers += count;
        self.model.sparse(name, [("index", self.helpers)], (first..self.helpers).map(|at| [at]))
    }

    fn block(&mut self, name: &str, rows: usize, columns: usize) -> Vec<Lit> {
        let first = self.model.variables();
        self.model.grid(name, [("row", rows), ("column", columns)]);
        (first..first + rows * columns).map(Lit::positive).collect()
    }

    /// A yes or no for each cell. Of two values it is the second.
    pub(super) fn shading(&mut self) -> Vec<Lit> {
        let lits = self.block("cell", self.size.rows, self.size.columns);
        let least = u32::from(matches!(self.puzzle.genre.marking, Marking::Either { .. }));
        for (cell, &lit) in lits.iter().enumerate() {
            let tag = rule!("cell", "r{}c{} is one thing or the other");
            self.model.decide_whether(tag.at(self.size.place(cell)), lit);
            self.options[cell] = vec![(least, !lit), (least + 1, lit)];
        }
        lits
    }

    /// A variable for each side in a grid. They are no decisions yet.
    pub(super) fn edges(&mut self, size: Size) -> Edges {
        let across = self.block("across", size.rows, size.columns - 1);
        Edges { size, across, down: self.block("down", size.rows - 1, size.columns) }
    }

    /// Sides that make up the answer.
    pub(super) fn decided_edges(&mut self) -> Edges {
        let edges = self.edges(self.size);
        for ([cell, _], lit) in edges.all() {
            let tag = rule!("side", "r{}c{} is joined to its neighbour or not");
            self.model.decide_whether(tag.at(self.size.place(cell)), lit);
        }
        edges
    }

    /// One of its own values, in ascending order and from 1, for each cell; no variable for a cell
    /// whose list is `None`.
    pub(super) fn choices(
        &mut self,
        name: &str,
        values: Vec<Option<Vec<u32>>>,
        decides: bool,
    ) -> Result<()> {
        let size = self.size;
        let all = values.iter().enumerate().flat_map(|(cell, own)| {
            let [row, column] = size.split(cell);
            own.iter().flatten().map(move |&value| [row, column, value as usize - 1])
        });
        self.admit(all.clone().count())?;
        let most = all.clone().map(|[.., value]| value + 1).max().unwrap_or(1);
        let axes = [("row", size.rows), ("column", size.columns), ("value", most)];
        let mut lits = self.model.sparse(name, axes, all).into_iter();
        for (cell, own) in values.into_iter().enumerate() {
            let Some(own) = own else { continue };
            self.options[cell] = own.into_iter().zip(&mut lits).collect();
            let tag = match name {
                "region" => rule!("reach", "r{}c{} goes to one of the clues that can reach it"),
                _ => rule!("cell", "r{}c{} holds exactly one number"),
            };
            let (tag, lits) =
                (tag.at(size.place(cell)), self.options[cell].iter().map(|own| own.1));
            if decides { self.model.decide(tag, lits) } else { self.model.exactly_one(tag, lits) }
        }
        Ok(())
    }

    /// Each cell is in the region of one clue. These are the cells that each clue may have.
    pub(super) fn regions(&mut self, reach: &[Vec<usize>]) -> Result<()> {
        let mut owners = vec![Vec::new(); self.size.area()];
        for (region, cells) in (1..).zip(reach) {
            cells.iter().for_each(|&cell| owners[cell].push(region));
        }
        self.choices("region", owners.into_iter().map(Some).collect(), true)
    }

    /// Whether a cell has a value.
    pub(super) fn is(&self, cell: usize, value: u32) -> Lit {
        let own = &self.options[cell];
        own.binary_search_by_key(&value, |option| option.0).map_or(Lit::FALSE, |at| own[at].1)
    }

    pub(super) fn are(&self, cells: &[usize], value: u32) -> Vec<Lit> {
        cells.iter().map(|&cell| self.is(cell, value)).collect()
    }

    /// A cell with a number as its clue has that value.
    pub(super) fn keep_givens(&mut self) {
        for (cell, number) in self.puzzle.numbers() {
            let tag = rule!("given", "r{}c{} is given").at(self.size.place(cell));
            self.clause(tag, [self.is(cell, number)]);
        }
    }

    pub(super) fn latin_square(&mut self) -> Result<()> {
        let numbers = Vec::from_iter(1..=self.size.rows as u32);
        self.choices("number", vec![Some(numbers.clone()); self.size.area()], true)?;
        for line in self.size.lines() {
            let rule = match line.side {
                Side::North => rule!("column", "column {} holds exactly one {}"),
                _ => rule!("row", "row {} holds exactly one {}"),
            };
            for &number in &numbers {
                let tag = rule.at([line.number + 1, number as usize]);
                self.model.exactly_one(tag, self.are(&line.cells, number));
            }
        }
        Ok(())
    }

    /// The numbers of some cells, read in turn, lead from `start` to a state that `accepts`.
    pub(super) fn automaton<S: Copy + Ord>(
        &mut self,
        tag: Tag,
        cells: &[usize],
        start: S,
        next: &dyn Fn(S, u32) -> Option<S>,
        accepts: &dyn Fn(S) -> bool,
    ) -> Result<()> {
        let (mut layer, mut states, mut moves) = (BTreeMap::from([(start, 0)]), 1, Vec::new());
        for &cell in cells {
            let mut following = BTreeMap::new();
            for (&state, &from) in &layer {
                for &(value, _) in &self.options[cell] {
                    let Some(state) = next(state, value) else { continue };
                    let fresh = states + following.len() as i64;
                    moves.push([from, value.into(), *following.entry(state).or_insert(fresh)]);
                }
            }
            self.admit(moves.len())?;
            (states, layer) = (states + following.len() as i64, following);
        }
        let ends = layer.into_iter().filter_map(|(state, end)| accepts(state).then_some(end));
        let int = |&cell: &usize| {
            self.model
                .int_by_value(self.options[cell].iter().map(|&(value, lit)| (value.into(), lit)))
        };
        let ints: Vec<Int> = cells.iter().map(int).collect();
        self.model.regular(tag, &ints, moves, 0, ends.collect());
        Ok(())
    }

    pub(super) fn exactly(&mut self, tag: Tag, lits: &[Lit], count: u32) {
        let count = count as usize;
        if count > lits.len() {
            return self.clause(tag, []);
        }
        if lits.len() > FEW {
            let count = count as u64;
            return self.model.between(tag, lits.iter().map(|&lit| (lit, 1)), count..=count);
        }
        for subset in 1..1u32 << lits.len() {
            let some = (0..lits.len()).filter(|at| subset >> at & 1 == 1).map(|at| lits[at]);
            if subset.count_ones() as usize == count + 1 {
                self.model.clause(tag, some.clone().map(|lit| !lit));
            }
            if subset.count_ones() as usize == lits.len() - count + 1 {
                self.model.clause(tag, some);
            }
        }
    }

    /// `result` holds just where one of `lits` does.
    pub(super) fn any(&mut self, tag: Tag, result: Lit, lits: &[Lit]) {
        lits.iter().for_each(|&lit| self.clause(tag, [!lit, result]));
        self.clause(tag, [&[!result], lits].concat());
    }

    /// At most one of `lits` holds, and the result says whether one does.
    pub(super) fn one_at_most(&mut self, tag: Tag, name: &str, lits: &[Lit]) -> Lit {
        let mut lits = Vec::from_iter(lits.iter().copied().filter(|&lit| lit != Lit::FALSE));
        if lits.len() < 2 {
            return lits.pop().unwrap_or(Lit::FALSE);
        }
        let result = self.helpers(name, 1)[0];
        self.model.exactly_one(tag, lits.into_iter().chain([!result]));
        result
    }

    /// `result` holds just where all of `lits` do.
    pub(super) fn all(&mut self, tag: Tag, result: Lit, lits: &[Lit]) {
        self.any(tag, !result, &negated(lits));
    }

    /// `result` holds just where the other two differ.
    pub(super) fn differ(&mut self, tag: Tag, result: Lit, a: Lit, b: Lit) {
        for lits in [[!result, a, b], [!result, !a, !b], [result, !a, b], [result, a, !b]] {
            self.clause(tag, lits);
        }
    }

    pub(super) fn apart(&mut self, shaded: &[Lit]) {
        for [a, b] in self.size.pairs() {
            let tag = rule!("apart", "no shaded cell touches a shaded one in r{}c{}");
            self.clause(tag.at(self.size.place(a)), [!shaded[a], !shaded[b]]);
        }
    }

    /// No 2x2 cells are all true.
    pub(super) fn no_square(&mut self, lits: &[Lit]) {
        for square in self.size.squares() {
            let tag = rule!("square", "the 2x2 cells from r{}c{} are not all alike");
            self.clause(tag.at(self.size.place(square[0])), square.map(|cell| !lits[cell]));
        }
    }

    /// The true cells are connected.
    pub(super) fn connected(&mut self, tag: Tag, lits: &[Lit]) {
        self.model.connected(tag, lits, &Vec::from_iter(self.size.pairs()));
    }

    /// Each true cell has a true neighbour. Where that follows from their being connected, these
    /// clauses spare the propagator its most common work.
    pub(super) fn not_alone(&mut self, tag: Tag, lits: &[Lit]) {
        for cell in self.size.cells() {
            let around = self.size.neighbours(cell).map(|next| lits[next]);
            self.model.clause(tag, around.chain([!lits[cell]]));
        }
    }

    /// Shaded cells do not touch, and the others are connected.
    pub(super) fn scattered(&mut self) -> Vec<Lit> {
        let shaded = self.shading();
        self.apart(&shaded);
        let tag = rule!("connected", "the unshaded cells are connected").at([]);
        self.connected(tag, &negated(&shaded));
        if self.size.rows.min(self.size.columns) > 1 {
            self.not_alone(tag, &negated(&shaded));
        }
        shaded
    }

    /// The true nodes are connected by the true links.
    pub(super) fn linked(&mut self, tag: Tag, mut nodes: Vec<Lit>, links: &[([usize; 2], Lit)]) {
        let mut edges = Vec::new();
        for &(ends, lit) in links {
            if lit == Lit::TRUE {
                edges.push(ends);
            } else {
                edges.extend(ends.map(|end| [end, nodes.len()]));
                nodes.push(lit);
            }
        }
        self.model.connected(tag, &nodes, &edges);
    }

    /// A line passes through a place if it is `used`, and otherwise does not touch it.
    pub(super) fn passes(&mut self, tag: Tag, used: Lit, exits: [Lit; 4]) {
        for at in 0..4 {
            let [a, b, c] = [1, 2, 3].map(|step| exits[(at + step) % 4]);
            self.clause(tag, [!exits[at], used]);
            self.clause(tag, [!used, a, b, c]);
            self.clause(tag, [!exits[at], a, b, c]);
            self.clause(tag, [!a, !b, !c]);
        }
    }

    /// The edges are one loop, through just the places that are `used`. `inside` has a literal for
    /// each 2x2 of places. That the loop parts inside from outside follows, but a solver would not
    /// see it.
    pub(super) fn one_loop(&mut self, edges: &Edges, used: &[Lit], inside: &[Lit]) {
        let size = edges.size;
        let faces = Size { rows: size.rows - 1, columns: size.columns - 1 };
        for place in size.cells() {
            let tag = rule!("line", "the loop neither ends nor branches").at([]);
            self.passes(tag, used[place], edges.around(place));
            let [_, above, left, own] =
                faces.around_corner(place).map(|face| face.map_or(Lit::FALSE, |at| inside[at]));
            let tag = rule!("inside", "the loop parts inside from outside").at([]);
            self.differ(tag, edges.at(place, Side::East), above, own);
            self.differ(tag, edges.at(place, Side::South), left, own);
        }
        let (ends, lits): (Vec<[usize; 2]>, Vec<Lit>) = edges.all().unzip();
        self.model.single_loop(rule!("loop", "the lines form one loop").at([]), &lits, &ends);
    }

    /// One loop through the cells that are `used`.
    pub(super) fn loop_through(&mut self, edges: &Edges, used: &[Lit]) {
        let inside = self.helpers("inside", (self.size.rows - 1) * (self.size.columns - 1));
        self.one_loop(edges, used, &inside);
    }

    /// For candidates: makes a literal for each value of each cell, from those that must all hold.
    pub(super) fn spell_out(&mut self, values: &[u32], parts: &dyn Fn(usize, u32) -> Vec<Lit>) {
        if self.purpose != Purpose::Candidates {
            return;
        }
        let size = self.size;
        let axes = [("row", size.rows), ("column", size.columns), ("value", SHADED as usize + 1)];
        let pieces = self.model.grid("piece", axes);
        for cell in size.cells() {
            let [row, column] = size.split(cell);
            let tag = rule!("piece", "r{}c{} shows its lines").at(size.place(cell));
            let lit = |value: u32| pieces.lit([row, column, value as usize]);
            self.options[cell] = values.iter().map(|&value| (value, lit(value))).collect();
            values.iter().for_each(|&value| self.all(tag, lit(value), &parts(cell, value)));
        }
    }

    /// The same for lines through the cells.
    pub(super) fn spell_out_lines(&mut self, edges: &Edges, shaded: Option<&[Lit]>) {
        let values = Vec::from_iter((0..=SHADED).filter(|value| value.count_ones() <= 2));
        self.spell_out(&values, &|cell, value| {
            let exit = |side: Side| edges.at(cell, side).negated_if(value & side.bit() == 0);
            let shaded = shaded.map_or(Lit::FALSE, |shaded| shaded[cell]);
            [&Side::ALL.map(exit)[..], &[shaded.negated_if(value != SHADED)]].concat()
        });
    }

    /// Each cell's tokens, with their literals.
    pub fn into_cells(self) -> Result<Cells> {
        let Encoder { puzzle, size, options, symbols, .. } = &self;
        let mut others = HashMap::new();
        let mut notation = Notation { is_by_name: true, ..Notation::default() };
        let mut fillings = Array2::<Vec<Filling>>::default((size.rows, size.columns));
        for (cell, own) in fillings.iter_mut().enumerate() {
            let block = [(0, Lit::TRUE)];
            for &(value, lit) in if options[cell].is_empty() { &block[..] } else { &options[cell] }
            {
                let token =
                    symbols.get(&value).cloned().unwrap_or_else(|| puzzle.token(cell, value));
                // Numbers keep their order, and other tokens come after them.
                let fresh = i64::from(MAX_NUMBER) + 1 + others.len() as i64;
                let value =
                    token.parse().unwrap_or_else(|_| *others.entry(token.clone()).or_insert(fresh));
                notation.symbols.insert(value, token);
                own.push(Filling { value, lit });
            }
        }
        Ok(Cells { model: admitted(self.model, self.budget)?, fillings, notation })
    }
}

/// The answer that an assignment stands for.
pub(super) fn decode(puzzle: &Pencil, assignment: Assignment) -> Result<Values, String> {
    let (size, marking) = (puzzle.size, puzzle.genre.marking);
    let cell = |row: usize, column: usize| match row < size.rows && column < size.columns {
        true => Ok(size.cell(row, column)),
        false => Err("a variable lies outside the grid".to_owned()),
    };
    let mut values = vec![u32::from(matches!(marking, Marking::Either { .. })); size.area()];
    for [row, column] in assignment.chosen("cell") {
        values[cell(row, column)?] += if marking == Marking::Lines { SHADED } else { 1 };
    }
    let mut joins = BTreeSet::new();
    for (name, side, unit) in [("across", Side::East, 1), ("down", Side::South, DOWN)] {
        for [row, column] in assignment.chosen(name).filter(|_| marking != Marking::Loop) {
            let from = cell(row, column)?;
            let to = size.step(from, side).ok_or("a line leaves the grid")?;
            values[from] |= side.bit();
            values[to] |= side.opposite().bit();
            joins.extend((marking == Marking::Numbers).then_some([from, to]));
        }
        for [row, column, _] in assignment.chosen(name) {
            let island = cell(row, column)?;
            values[island] += unit;
            puzzle.open_ray(island, side).for_each(|water| values[water] += unit);
        }
    }
    if marking == Marking::Loop {
        return Ok(puzzle.outlined(&values));
    } else if puzzle.genre.has_patches() {
        for region in size.parts(&|_| true, &|a, b| joins.contains(&[a.min(b), a.max(b)])) {
            region.iter().for_each(|&cell| values[cell] = region.len() as u32);
        }
        return Ok(values);
    }
    for [row, column, value] in assignment.chosen("number").chain(assignment.chosen("region")) {
        let cell = cell(row, column)?;
        if std::mem::replace(&mut values[cell], value as u32 + 1) != 0 {
            return Err(format!("{} has two values", size.name(cell)));
        }
    }
    Ok(values)
}
