//! Star Battle: every row, column and region holds the same number of stars, and no two stars
//! touch, not even at a corner. With one star it is the Queens game on coloured regions.

mod check;
mod encode;
pub(crate) mod family;
mod generate;
mod interactive;
mod number;
mod present;
mod read;

use ndarray::Array2;
use puzzlesat_encodings::{Assignment, Choice, Lit, Model};
use puzzlesat_solver::run::Run;
use serde::{Deserialize, Serialize};

use self::number::Origin;
use crate::input::squares::Square;
use crate::present::counted;
use crate::puzzle::drawing::{Board, Drawing, Mark, Region, Role};
use crate::puzzle::plain;
use crate::puzzle::strategy::{Counting, Methods, Strategy};
use crate::puzzle::turn::Turn;
use crate::puzzle::{Budget, Engine, Error, Options, Outcome, Puzzle, Result};
use crate::puzzles::pencil::size::Size;

/// The genre's name on puzz.link.
pub(crate) const LINK_NAME: &str = "starbattle";
/// The most rows. Published puzzles have up to about 25.
const MAX_SIZE: usize = 100;

/// Star Battle: a square board that is cut into as many regions as it has rows.
///
/// A solution lists the row and column of each star, from 0.
#[derive(Clone, Debug)]
pub struct Stars {
    /// How many stars each row, column and region holds.
    stars: usize,
    origin: Origin,
    /// Each square's region, numbered in the order in which they are first met.
    regions: Array2<usize>,
    /// What the user calls each region.
    names: Vec<String>,
    notes: Vec<String>,
}

/// The form in dumps and journals: the name of each square's region.
#[derive(Serialize, Deserialize)]
struct Stored {
    stars: usize,
    rows: Vec<Vec<String>>,
}

impl Stars {
    /// A board with a row of region letters or numbers a line, and this many stars in each row,
    /// column and region.
    pub fn new(regions: &str, stars: usize) -> Result<Stars> {
        Stars::read(regions, Some(stars))
    }

    /// A board whose text may state its number of stars, as in `# stars 2` or `10 10 2`. If it does
    /// not, the number is the least that gives exactly one solution, or else 1. That search keeps
    /// to the limits in `options`.
    ///
    /// ```
    /// let puzzle = puzzlesat::Stars::from_text("BABB\nBBBB\nCCDD\nCCDD", &Default::default())?;
    /// assert_eq!(puzzle.stars(), 1);
    /// # Ok::<(), puzzlesat::Error>(())
    /// ```
    pub fn from_text(text: &str, options: &Options) -> Result<Stars> {
        let read = Stars::read(text, None)?;
        let puzzle = crate::present::Present::settle(&read, options)?.unwrap_or(read);
        puzzle.check_number().map(|()| puzzle)
    }

    /// How many stars each row, column and region holds.
    pub fn stars(&self) -> usize {
        self.stars
    }

    fn size(&self) -> usize {
        self.regions.nrows()
    }

    fn with_stars(self, stars: usize) -> Result<Stars> {
        match (1..=MAX_SIZE).contains(&stars) {
            true => Ok(Stars { stars, origin: Origin::Stated, ..self }),
            false => Err(Error::input(format!("‹stars› goes from 1 to {MAX_SIZE}, not {stars}"))),
        }
    }

    /// Two neighbouring rows hold 2k stars in columns that are apart, which takes 4k - 1 columns.
    /// With just that many, every row would use the odd columns, and the second would stay empty.
    fn lack_of_room(&self) -> Option<String> {
        let rows = 4 * self.stars;
        (self.size() < rows && (self.size(), self.stars) != (1, 1)).then(|| {
            format!(
                "with {} a row, a board needs at least {rows} rows",
                counted(self.stars, "star")
            )
        })
    }

    /// In row-major order.
    fn squares(&self) -> impl Iterator<Item = Square> + use<> {
        ndarray::indices(self.regions.dim()).into_iter()
    }

    /// The squares of each region.
    fn members(&self) -> Vec<Vec<Square>> {
        let mut members = vec![Vec::new(); self.size()];
        self.squares().for_each(|square| members[self.regions[square]].push(square));
        members
    }

    /// The name of each square's region, row by row.
    fn named_rows(&self) -> Vec<Vec<String>> {
        let name = |&region: &usize| self.names[region].clone();
        self.regions.outer_iter().map(|row| row.iter().map(name).collect()).collect()
    }

    /// The board as the pencil kit has it, and each cell's region.
    fn grid(&self) -> Size {
        Size { rows: self.size(), columns: self.size() }
    }

    fn rooms(&self) -> Vec<u32> {
        self.regions.iter().map(|&region| region as u32).collect()
    }

    /// As it is read back, with `separator` between the cells.
    fn written(&self, separator: &str) -> String {
        let heading = (self.stars > 1).then(|| format!("# stars {}\n", self.stars));
        let rows = self.named_rows().into_iter().map(|row| row.join(separator) + "\n");
        heading.into_iter().chain(rows).collect()
    }

    /// The turns and mirrorings that map each region onto a region, without the identity.
    fn turns(&self) -> Vec<Turn> {
        let members = self.members();
        let keeps = |&turn: &Turn| {
            let image = |&square: &Square| self.regions[turn.square(square, self.size())];
            members
                .iter()
                .all(|region| region.iter().all(|square| image(square) == image(&region[0])))
        };
        Turn::all().skip(1).filter(keeps).collect()
    }
}

fn at((row, column): Square) -> [u32; 2] {
    [column as u32, row as u32]
}

fn star(square: Square, role: Role) -> Mark {
    Mark::Figure { at: at(square), glyph: '★', role }
}

impl Puzzle for Stars {
    /// The stars, in row-major order.
    type Solution = Vec<Square>;

    fn name(&self) -> &'static str {
        "stars"
    }

    fn encode(&self, _: &Budget) -> Result<Model> {
        self.check_number()?;
        Ok(encode::model(self))
    }

    fn decode(&self, assignment: Assignment) -> Result<Vec<Square>, String> {
        Ok(assignment.chosen("star").map(|[row, column]| (row, column)).collect())
    }

    fn check(&self, stars: &Vec<Square>) -> Vec<String> {
        check::violations(self, stars)
    }

    fn draw(&self, stars: Option<&Vec<Square>>) -> Drawing {
        let size = self.size() as u32;
        let mut drawing = Drawing::new(size, size, Board::Boxes { rows: size, columns: size });
        for (colour, squares) in self.members().into_iter().enumerate() {
            drawing.marks.push(Region::of_cells(squares.into_iter().map(at), colour).into());
        }
        drawing.marks.extend(stars.into_iter().flatten().map(|&square| star(square, Role::Found)));
        drawing
    }

    fn instance(&self) -> String {
        serde_json::to_string(&Stored { stars: self.stars, rows: self.named_rows() })
            .unwrap_or_default()
    }

    fn draw_choice(&self, choice: Choice, role: Role) -> Option<Mark> {
        let &[row, column] = choice.index() else { return None };
        Some(match role {
            Role::Pruned => Mark::Shade { at: at((row, column)), role },
            _ => star((row, column), role),
        })
    }

    fn name_choice(&self, choice: Choice) -> String {
        match *choice.index() {
            [row, column] => format!("a star in row {}, column {}", row + 1, column + 1),
            _ => choice.to_string(),
        }
    }

    fn symmetries(&self, _: &Model) -> Vec<Vec<Lit>> {
        let lit = |(row, column): Square| Lit::positive(row * self.size() + column);
        let images = |turn: Turn| {
            self.squares().map(|square| lit(turn.square(square, self.size()))).collect()
        };
        self.turns().into_iter().map(images).collect()
    }

    fn methods() -> Methods<Self> {
        Methods(&StarsStrategy)
    }
}

/// The model does all but two things: it is slow to see that a board is too small, and it gives no
/// count up to symmetry where the regions have no symmetry.
struct StarsStrategy;

impl Strategy<Stars> for StarsStrategy {
    fn solve(&self, puzzle: &Stars, unique: bool, run: &Run) -> Result<Outcome<Vec<Square>>> {
        match puzzle
            .lack_of_room()
            .filter(|_| run.options.engine == Engine::Auto && !run.options.whole)
        {
            Some(reason) => Ok(Outcome::refuted("bound", reason)),
            None => plain::solve(puzzle, &self.model(puzzle, run)?, unique, run),
        }
    }

    fn counting<'p>(&self, puzzle: &'p Stars) -> Counting<'p, Vec<Square>> {
        let turns = puzzle.turns();
        let is_least = move |stars: &Vec<Square>| {
            turns.iter().all(|&turn| {
                let mut image: Vec<Square> =
                    stars.iter().map(|&star| turn.square(star, puzzle.size())).collect();
                image.sort_unstable();
                *stars <= image
            })
        };
        Counting { is_least: Some(Box::new(is_least)), ..Counting::default() }
    }
}
