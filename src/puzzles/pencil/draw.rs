//! Pencil puzzles as they are customarily printed.

use puzzlesat_encodings::Choice;

use super::Pencil;
use super::answer::{Marking, SHADED, bridges};
use super::clue::{Clue, Lattice, Vocabulary, WHITE};
use super::size::Side;
use crate::puzzle::drawing::{
    Badge, Board, Drawing, Mark, Outline, Paint, Role, Spot, Stroke, centre,
};

// Lengths, in cells.
const LINE: f32 = 0.12;
const THIN_LINE: f32 = 0.06;
const BORDER: f32 = 0.08;
const CIRCLE: f32 = 0.68;
/// From one number of a row's or a column's clue to the next.
const PITCH: f32 = 0.7;

fn moved([x, y]: Spot, [across, down]: [f32; 2], times: f32) -> Spot {
    [x + across * times, y + down * times]
}

fn line(spots: impl IntoIterator<Item = Spot>, width: f32, role: Role) -> Mark {
    Stroke { role, ..Stroke::new(spots, width, Paint::Black) }.into()
}

/// A shaded cell, or a wall.
fn block(at: [u32; 2], role: Role) -> Mark {
    Badge { square: true, role, ..Badge::circle(centre(at), 1.0, Paint::Black) }.into()
}

fn circle(at: Spot, size: f32, colour: u32) -> Badge {
    Badge::circle(at, size, if colour == WHITE { Paint::White } else { Paint::Black })
}

pub(crate) fn board(puzzle: &Pencil, values: Option<&[u32]>) -> Drawing {
    let (size, mut marks) = (puzzle.size, Vec::new());
    marks.extend(puzzle.members().iter().map(|room| walls(puzzle, room, Role::Given)));
    for &[a, b] in &puzzle.stubs {
        let [across, down] = if b == a + size.columns { Side::South } else { Side::East }.offset();
        let middle = moved(centre(size.xy(a)), [across, down], 0.5);
        marks.push(line(
            [-0.5, 0.5].map(|end| moved(middle, [down, across], end)),
            0.07,
            Role::Given,
        ));
    }
    if let Some(values) = values.filter(|values| values.len() == size.area()) {
        answer(puzzle, values, &mut marks);
    }
    puzzle.clued().for_each(|at| clue(puzzle, at, &mut marks));
    for (view, numbers) in puzzle.views() {
        let numbers = if numbers.is_empty() { &[0] } else { numbers };
        // More than fit in the line can only be a slip.
        let numbers = &numbers[..numbers.len().min(view.cells.len())];
        for (away, number) in numbers.iter().rev().enumerate() {
            let at = moved(
                centre(size.xy(view.cells[0])),
                view.side.offset(),
                1.0 + PITCH * away as f32,
            );
            marks.push(
                Badge::text(at, if *number > 9 { 0.46 } else { 0.54 }, number.to_string()).into(),
            );
        }
    }
    let board = Board::Pencil { ruling: puzzle.genre.ruling };
    Drawing { marks, ..Drawing::new(size.columns as u32, size.rows as u32, board) }
}

fn walls(puzzle: &Pencil, cells: &[usize], role: Role) -> Mark {
    Outline { role, ..Outline::wall(cells.iter().map(|&cell| puzzle.size.xy(cell))) }.into()
}

fn clue(puzzle: &Pencil, place: usize, marks: &mut Vec<Mark>) {
    let (vocabulary, lattice, role) = (puzzle.genre.vocabulary, puzzle.genre.lattice, Role::Given);
    let (clue, at) = (puzzle.clues[place], lattice.of(puzzle.size).xy(place));
    let spot = match lattice {
        Lattice::Cells => centre(at),
        Lattice::Corners => at.map(|along| along as f32),
        Lattice::Points => at.map(|along| (along + 1) as f32 / 2.0),
    };
    let text = vocabulary.write(clue);
    let small =
        |offset, size, text: String| Mark::from(Badge::text(moved(spot, offset, 1.0), size, text));
    match (vocabulary, clue) {
        (Vocabulary::Circled(..), _) => {
            let size = if lattice == Lattice::Cells { 0.88 } else { 0.56 };
            marks.push(Badge { text, ..circle(spot, size, WHITE) }.into());
        }
        // A path would run through a bare number.
        _ if puzzle.genre.marking == Marking::Lines
            && matches!(vocabulary, Vocabulary::Numbers(..)) =>
        {
            marks.push(Badge { text, ..circle(spot, 0.8, WHITE) }.into());
        }
        (Vocabulary::Circles, Clue::Number(colour)) => {
            marks.push(circle(spot, CIRCLE, colour).into())
        }
        (Vocabulary::Dots, _) => {
            marks.push(circle(spot, 0.36, clue.number().unwrap_or(WHITE)).into())
        }
        (Vocabulary::Trees, _) => marks.push(Mark::Figure { at, glyph: '♣', role }),
        (Vocabulary::Walls, _) | (Vocabulary::Holes, Clue::Blank) => {
            marks.push(block(at, role));
            marks.extend(clue.number().map(|_| Mark::Text { at, text: text.into(), role }));
        }
        (Vocabulary::Arrows, _) => {
            marks.push(Mark::Shade { at, role });
            if let Clue::Arrow(number, side) = clue {
                let text = format!("{number}{}", ['↑', '↓', '←', '→'][side as usize]).into();
                marks.push(Mark::Text { at, text, role });
            }
        }
        (_, Clue::Sums { down, across }) => {
            marks.push(Mark::Shade { at, role });
            if down.or(across).is_some() {
                marks.push(line([-0.5, 0.5].map(|end| moved(spot, [1.0; 2], end)), 0.02, role));
            }
            marks.extend(down.map(|sum| small([-0.2, 0.25], 0.36, sum.to_string())));
            marks.extend(across.map(|sum| small([0.2, -0.24], 0.36, sum.to_string())));
        }
        (_, Clue::Target(..)) => {
            let text = text.replace('*', "×").replace('/', "÷").replace('-', "−");
            let half_width = (0.085 * text.chars().count() as f32).min(0.43);
            marks.push(small([half_width - 0.43, -0.33], 0.23, text));
        }
        _ => marks.push(Mark::Text { at, text: text.into(), role }),
    }
}

fn answer(puzzle: &Pencil, values: &[u32], marks: &mut Vec<Mark>) {
    let (size, marking, role) = (puzzle.size, puzzle.genre.marking, Role::Found);
    if marking == Marking::Regions || puzzle.genre.has_patches() {
        let regions = size.patches(values).into_iter().filter(|cells| values[cells[0]] != 0);
        marks.extend(regions.map(|cells| walls(puzzle, &cells, role)));
    }
    for (cell, &value) in values.iter().enumerate().filter(|&(_, &value)| value != 0) {
        match marking {
            Marking::Regions => {}
            Marking::Loop => {
                let is_used = |&side: &Side| {
                    value & side.bit() > 0 && size.step(cell, side).is_none_or(|at| at > cell)
                };
                let sides = Side::ALL.into_iter().filter(is_used);
                marks.extend(sides.filter_map(|side| on_side(puzzle, cell, side, 1, role)));
            }
            Marking::Bridges => {
                let sides =
                    [Side::East, Side::South].into_iter().filter(|_| puzzle.clues[cell].is_some());
                marks
                    .extend(sides.filter_map(|side| {
                        on_side(puzzle, cell, side, bridges(value, side), role)
                    }));
            }
            Marking::Numbers | Marking::Either { .. }
                if puzzle.genre.lattice == Lattice::Cells
                    && puzzle.clues[cell].number().is_some() => {}
            _ => marks.extend(piece(puzzle, cell, value, role)),
        }
    }
}

/// So many bridges of some length.
fn bridge(from: Spot, side: Side, length: f32, count: u32, role: Role) -> Option<Mark> {
    let stroke = Stroke::new([from, moved(from, side.offset(), length)], THIN_LINE, Paint::Black);
    (count > 0).then(|| Stroke { double: count > 1, role, ..stroke }.into())
}

/// A line, a border or so many bridges, on a cell's side or through it.
pub(crate) fn on_side(
    puzzle: &Pencil,
    cell: usize,
    side: Side,
    count: u32,
    role: Role,
) -> Option<Mark> {
    let (middle, [across, down]) = (centre(puzzle.size.xy(cell)), side.offset());
    let along =
        [-0.5, 0.5].map(|end| moved(moved(middle, [across, down], 0.5), [down, across], end));
    match puzzle.genre.marking {
        Marking::Bridges => {
            bridge(middle, side, puzzle.open_ray(cell, side).count() as f32 + 1.0, count, role)
        }
        Marking::Lines => Some(line([middle, moved(middle, [across, down], 1.0)], LINE, role)),
        Marking::Loop => Some(line(along, LINE, role)),
        _ => Some(line(along, BORDER, role)),
    }
}

/// A value in a cell, as one mark.
pub(crate) fn piece(puzzle: &Pencil, cell: usize, value: u32, role: Role) -> Option<Mark> {
    let at = puzzle.size.xy(cell);
    let middle = centre(at);
    Some(match puzzle.genre.marking {
        _ if value == 0 => Mark::Shade { at, role: Role::Pruned },
        Marking::Loop => Mark::Shade { at, role },
        Marking::Shading => block(at, role),
        Marking::Lines if value >= SHADED => block(at, role),
        Marking::Objects { glyph, .. } => Mark::Figure { at, glyph, role },
        Marking::Either { .. } if puzzle.genre.vocabulary == Vocabulary::Circles => {
            Badge { role, ..circle(middle, CIRCLE, value) }.into()
        }
        Marking::Either { .. } if puzzle.genre.lattice == Lattice::Corners => {
            let slope = [1.0, if value == 1 { 1.0 } else { -1.0 }];
            line([-0.5, 0.5].map(|end| moved(middle, slope, end)), 0.08, role)
        }
        Marking::Lines => {
            let exits = Side::ALL.into_iter().filter(|side| value & side.bit() > 0);
            let spots = exits.flat_map(|side| [moved(middle, side.offset(), 0.5), middle]);
            line(spots, LINE, role)
        }
        Marking::Bridges => {
            let side = if bridges(value, Side::East) > 0 { Side::East } else { Side::South };
            let from = moved(middle, side.offset(), -0.5);
            bridge(from, side, 1.0, bridges(value, side), role)
                .filter(|_| !puzzle.clues[cell].is_some())?
        }
        _ => Mark::Text { at, text: puzzle.token(cell, value).into(), role },
    })
}

/// A variable of the model. [`Role::Pruned`] draws its opposite.
pub(super) fn choice(puzzle: &Pencil, choice: Choice, role: Role) -> Option<Mark> {
    let &[row, column, ref rest @ ..] = choice.index() else { return None };
    let (marking, holds) = (puzzle.genre.marking, role != Role::Pruned);
    let (at, cell) = ([column as u32, row as u32], puzzle.size.cell(row, column));
    let index = rest.first().map_or(0, |&index| index as u32);
    let side = if choice.name() == "across" { Side::East } else { Side::South };
    match (choice.name(), marking) {
        ("cell", Marking::Either { .. }) => {
            piece(puzzle, cell, 1 + u32::from(holds), if holds { role } else { Role::Found })
        }
        ("cell", Marking::Lines) => piece(puzzle, cell, if holds { SHADED } else { 0 }, role),
        ("cell", _) => piece(puzzle, cell, holds.into(), role),
        ("shape", _) if holds => piece(puzzle, cell, 1, role),
        ("piece", _) if holds => piece(puzzle, cell, index, role),
        ("number", _) if index as usize >= puzzle.size.area().max(9) => None,
        ("number" | "region", _) if holds => piece(puzzle, cell, index + 1, role),
        ("number", _) => pencil_mark(puzzle, choice, role),
        ("across" | "down", Marking::Numbers) if !holds => {
            on_side(puzzle, cell, side, 1, Role::Found)
        }
        ("across" | "down", Marking::Loop | Marking::Lines | Marking::Bridges) => {
            let from =
                if marking == Marking::Loop { at.map(|along| along as f32) } else { centre(at) };
            let cross = Badge { role, ..Badge::text(moved(from, side.offset(), 0.5), 0.3, "×") };
            match (marking, holds) {
                (Marking::Bridges, true) => on_side(puzzle, cell, side, index + 1, role),
                (_, true) => Some(line([from, moved(from, side.offset(), 1.0)], LINE, role)),
                _ => (index == 0).then(|| cross.into()),
            }
        }
        _ => None,
    }
}

/// A digit that a cell may still take.
pub(super) fn pencil_mark(puzzle: &Pencil, choice: Choice, role: Role) -> Option<Mark> {
    let &[row, column, index @ 0..9] = choice.index() else { return None };
    let (at, text) = ([column as u32, row as u32], (index + 1).to_string().into());
    (choice.name() == "number" && puzzle.genre.marking == Marking::Numbers)
        .then_some(Mark::Candidate { at, index: index as u16, text, role })
}
