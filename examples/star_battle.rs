//! A new puzzle, made with the public API alone.
//!
//! In Star Battle every row, column and region holds the same number of stars, and no two stars
//! touch. With one star it is the popular queens game on coloured regions.
//!
//! Give a file name to get a picture.

use puzzlesat::drawing::{Board, Drawing, Mark, Region, Role};
use puzzlesat::encodings::{Assignment, Choice, Model, Rule};
use puzzlesat::{Budget, Engine, Options, Puzzle};

static STAR: Rule = Rule::new("star", "row {}, column {} holds a star or not");
static UNITS: [Rule; 3] = [
    Rule::new("row", "row {} holds its stars"),
    Rule::new("column", "column {} holds its stars"),
    Rule::new("region", "region {} holds its stars"),
];
static APART: Rule =
    Rule::new("apart", "the four cells from row {}, column {} hold at most one star");

/// A row and a column.
type Cell = [usize; 2];

struct StarBattle {
    /// A letter from A on for each cell's region.
    regions: Vec<&'static str>,
    stars: usize,
}

impl StarBattle {
    fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let size = self.regions.len();
        (0..size * size).map(move |at| [at / size, at % size])
    }

    /// The cell's row, column and region.
    fn units(&self, [row, column]: Cell) -> [usize; 3] {
        [row, column, usize::from(self.regions[row].as_bytes()[column] - b'A')]
    }
}

fn star([row, column]: Cell, role: Role) -> Mark {
    Mark::Figure { at: [column as u32, row as u32], glyph: '★', role }
}

impl Puzzle for StarBattle {
    type Solution = Vec<Cell>;

    fn name(&self) -> &'static str {
        "star-battle"
    }

    fn instance(&self) -> String {
        format!("{} {}", self.stars, self.regions.join("/"))
    }

    fn encode(&self, _: &Budget) -> puzzlesat::Result<Model> {
        let (size, stars) = (self.regions.len(), self.stars as u64);
        let mut model = Model::new();
        let grid = model.grid("star", [("row", size), ("column", size)]);
        for [row, column] in self.cells() {
            model.decide_whether(STAR.at([row + 1, column + 1]), grid.lit([row, column]));
            if row + 1 < size && column + 1 < size {
                let square = [[0, 0], [0, 1], [1, 0], [1, 1]]
                    .map(|[down, across]| grid.lit([row + down, column + across]));
                model.at_most_one(APART.at([row + 1, column + 1]), square);
            }
        }
        for (kind, rule) in UNITS.iter().enumerate() {
            for unit in 0..size {
                let cells = self.cells().filter(|&cell| self.units(cell)[kind] == unit);
                model.between(
                    rule.at([unit + 1]),
                    cells.map(|cell| (grid.lit(cell), 1)),
                    stars..=stars,
                );
            }
        }
        Ok(model)
    }

    fn decode(&self, assignment: Assignment) -> Result<Vec<Cell>, String> {
        Ok(assignment.chosen("star").collect())
    }

    fn check(&self, stars: &Vec<Cell>) -> Vec<String> {
        let mut broken = Vec::new();
        for (kind, rule) in UNITS.iter().enumerate() {
            for unit in 0..self.regions.len() {
                let found = stars.iter().filter(|&&cell| self.units(cell)[kind] == unit).count();
                if found != self.stars {
                    broken.push(format!("{} {} has {found} stars", rule.name(), unit + 1));
                }
            }
        }
        for (at, first) in stars.iter().enumerate() {
            let touching = stars[..at]
                .iter()
                .filter(|second| (0..2).all(|axis| first[axis].abs_diff(second[axis]) <= 1));
            broken.extend(
                touching.map(|second| format!("the stars at {first:?} and {second:?} touch")),
            );
        }
        broken
    }

    fn draw(&self, stars: Option<&Vec<Cell>>) -> Drawing {
        let size = self.regions.len() as u32;
        let mut drawing = Drawing::new(size, size, Board::Boxes { rows: size, columns: size });
        for region in 0..self.regions.len() {
            let cells = self.cells().filter(|&cell| self.units(cell)[2] == region);
            drawing.marks.push(
                Region::of_cells(cells.map(|[row, column]| [column as u32, row as u32]), region)
                    .into(),
            );
        }
        drawing.marks.extend(stars.into_iter().flatten().map(|&cell| star(cell, Role::Found)));
        drawing
    }

    fn draw_choice(&self, choice: Choice, role: Role) -> Option<Mark> {
        Some(star(choice.index().try_into().ok()?, role))
    }
}

fn main() -> puzzlesat::Result<()> {
    let puzzle = StarBattle {
        regions: vec!["AABBBC", "AABBCC", "DABECC", "DDEEEC", "DDFEEC", "DFFFFC"],
        stars: 1,
    };
    let mut options = Options::default();
    for engine in [Engine::Sat, Engine::Backtracking] {
        options.engine = engine;
        let counted = puzzlesat::count(&puzzle, &options)?;
        println!("{} solutions ({})", counted.count.unwrap_or_default(), counted.method);
    }
    let stats = puzzlesat::write_dimacs(&puzzle, &options, std::io::sink())?;
    println!("{} clauses in DIMACS", stats.clauses.unwrap_or_default());
    let solution = puzzlesat::solve(&puzzle, &options)?.solution;
    println!("stars at {:?}", solution.as_deref().unwrap_or_default());
    std::env::args_os().nth(1).map_or(Ok(()), |path| puzzle.draw(solution.as_ref()).save(path))
}

#[test]
fn every_engine_counts_the_kings_that_do_not_touch() {
    // With rows as regions, these are the permutations with no neighbours in succession (OEIS A002464).
    let puzzle = StarBattle {
        regions: vec!["AAAAAA", "BBBBBB", "CCCCCC", "DDDDDD", "EEEEEE", "FFFFFF"],
        stars: 1,
    };
    for engine in [
        Engine::Sat,
        Engine::Backtracking,
        Engine::ForwardChecking,
        Engine::Mrv,
        Engine::Fringe,
        Engine::ExactCover,
    ] {
        let mut options = Options::default();
        options.engine = engine;
        assert_eq!(
            puzzlesat::count(&puzzle, &options).unwrap().count,
            Some(90u8.into()),
            "{engine}"
        );
    }
    assert!(puzzle.draw(None).to_svg().unwrap().starts_with("<svg"));
}
