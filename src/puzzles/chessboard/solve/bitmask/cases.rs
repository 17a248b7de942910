//! Splits a count of queens into weighted cubes that use all eight symmetries.
//!
//! Of the four queens on the border, one is nearest to a corner. Turn the board so that it is in
//! the top row, `near` squares from the left. Three more border squares at that distance can hold a
//! queen: its images under quarter turns. Which of them do decides how many of the solution's
//! images have this form, and so its weight. Journals name these cubes by position.

use puzzlesat_solver::propagate::bits;
use puzzlesat_solver::run::Stop;

/// Rows are fixed until there are this many cubes, or only this many rows are left.
const CUBES: usize = 600;
const FEW_ROWS: usize = 12;

#[derive(Clone)]
pub struct Cube {
    /// For each row, the columns that may hold its queen.
    pub allowed: Vec<u32>,
    /// How many solutions each one found stands for.
    pub weight: u32,
}

impl Cube {
    fn ban(&mut self, (row, column): (usize, usize)) {
        self.allowed[row] &= !(1 << column);
    }

    fn force(&mut self, (row, column): (usize, usize)) {
        let bit = 1u64 << column;
        for (other, allowed) in self.allowed.iter_mut().enumerate() {
            let away = other.abs_diff(row);
            *allowed &= (if away == 0 { bit } else { !(bit | bit << away | bit >> away) }) as u32;
        }
    }
}

pub fn cubes(allowed: Vec<u32>, uses_symmetry: bool) -> Vec<Cube> {
    let (size, whole) = (allowed.len(), Cube { allowed, weight: 1 });
    let mut cubes = if uses_symmetry { symmetric_cases(&whole) } else { vec![whole] };
    for row in 0..size.saturating_sub(FEW_ROWS) {
        if cubes.len() >= CUBES {
            break;
        }
        let forced = |cube: &Cube, column: usize| {
            let mut cube = cube.clone();
            cube.force((row, column));
            cube
        };
        let children =
            cubes.iter().flat_map(|cube| (0..size).map(move |column| forced(cube, column)));
        cubes = children.filter(|cube| !cube.allowed.contains(&0)).collect();
    }
    cubes
}

fn symmetric_cases(whole: &Cube) -> Vec<Cube> {
    let last = whole.allowed.len() - 1;
    let mut cases = Vec::new();
    // A queen in the corner leaves the mirror along its diagonal: the second row's queen is then
    // nearer to that corner than the second column's.
    for column in 2..=last {
        let mut case = Cube { weight: 8, ..whole.clone() };
        case.force((0, 0));
        case.force((1, column));
        (2..=column).for_each(|row| case.ban((row, 1)));
        cases.push(case);
    }
    let mut outer = whole.clone();
    for near in (1..last).take_while(|&near| 2 * near < last) {
        for along in [near - 1, last + 1 - near] {
            [(0, along), (last, along), (along, 0), (along, last)]
                .into_iter()
                .for_each(|square| outer.ban(square));
        }
        let images = [(near, last), (last, last - near), (last - near, 0)];
        // One pattern of each kind: none, a neighbour, the opposite, two, and all three.
        for (pattern, weight) in [(0b000, 8), (0b001, 8), (0b010, 4), (0b011, 8), (0b111, 2)] {
            let mut case = Cube { weight, ..outer.clone() };
            case.force((0, near));
            for (at, &square) in images.iter().enumerate() {
                if pattern >> at & 1 == 1 { case.force(square) } else { case.ban(square) }
            }
            cases.push(case);
        }
    }
    cases
}

/// The count up to symmetry of an empty board, by Burnside's lemma. No solution is its own mirror
/// image, so only those that survive a half or a quarter turn need to be found.
pub fn families(size: usize, count: u128, stop: &Stop) -> Option<u128> {
    if size == 1 {
        return Some(count);
    }
    let mut search =
        HalfTurns { last: size - 1, columns: vec![size / 2; size], fixed_points: 0, stop };
    let centre = if size % 2 == 1 { search.lines(size / 2, size / 2) } else { [0; 3] };
    search.descend(0, centre)?;
    Some((count + search.fixed_points) / 8)
}

struct HalfTurns<'s> {
    last: usize,
    columns: Vec<usize>,
    /// One per solution that a half turn keeps, and two more if a quarter turn does.
    fixed_points: u128,
    stop: &'s Stop,
}

impl HalfTurns<'_> {
    fn lines(&self, row: usize, column: usize) -> [u64; 3] {
        [1 << column, 1 << (row + column), 1 << (self.last + column - row)]
    }

    fn descend(&mut self, row: usize, used: [u64; 3]) -> Option<()> {
        let last = self.last;
        if 2 * row >= last {
            let survives_quarter =
                (0..=last).all(|row| self.columns[self.columns[row]] == last - row);
            self.fixed_points += if survives_quarter { 3 } else { 1 };
            return Some(());
        }
        if 2 * row + 8 < last && self.stop.is_due() {
            return None;
        }
        let open =
            !(used[0] | used[1] >> row | used[2] >> (last - row)) & (u64::MAX >> (63 - last));
        for column in bits(open) {
            let (own, opposite) = (self.lines(row, column), self.lines(last - row, last - column));
            if (0..3).all(|kind| own[kind] != opposite[kind]) {
                (self.columns[row], self.columns[last - row]) = (column, last - column);
                self.descend(
                    row + 1,
                    std::array::from_fn(|kind| used[kind] | own[kind] | opposite[kind]),
                )?;
            }
        }
        Some(())
    }
}
