//! KenKen. An automaton reads a cage, and keeps what is left of its sum and of its product.

use crate::puzzles::pencil::kit::*;

pub(super) static GENRE: Genre = Genre {
    name: "kenken",
    title: "KenKen",
    rules: &[
        "Fill in numbers from 1 to the number of rows, each once in every row and column.",
        "The numbers of a cage make its target by its operation, or by any if none is shown.",
        "A difference or a quotient is of two cells, in either order.",
    ],
    example: "4 4\n3+ . 12* .\n7+ 3- . 2/\n. 3* 6+ .\n2 . . 3\na a b b\nc d d e\nc f g e\nh f g i\n",
    layout: &[Part::Clues, Part::Rooms],
    vocabulary: Vocabulary::Targets,
    shape: Shape::Square,
    largest: 40,
    validate,
    marking: Marking::Numbers,
    model,
    check,
    ..Genre::USUAL
};

/// Each cage that has a clue: its place, the cells, the target and the operator.
fn cages(puzzle: &Pencil) -> Vec<(usize, Vec<usize>, u64, Option<char>)> {
    let rooms = puzzle.members();
    let cage = |at: usize| {
        let Clue::Target(target, sign) = puzzle.clues[at] else { return None };
        Some((at, rooms[puzzle.rooms[at] as usize].clone(), target, sign))
    };
    puzzle.clued().filter_map(cage).collect()
}

fn validate(puzzle: &Pencil) -> Result<(), String> {
    puzzle.one_clue_a_room()?;
    for (at, cells, _, sign) in cages(puzzle) {
        if let Some(sign @ ('-' | '/')) = sign.filter(|_| cells.len() != 2) {
            let (place, cells) = (puzzle.size.name(at), counted(cells.len(), "cell"));
            return Err(format!("`{sign}` is for two cells, but the cage at {place} has {cells}"));
        }
    }
    Ok(())
}

fn model(e: &mut Encoder) -> Result<()> {
    e.latin_square()?;
    for (at, cells, target, sign) in cages(e.puzzle) {
        let tag = rule!("cage", "the cage of r{}c{} makes its target").at(e.size.place(at));
        let may = |own: char| sign.is_none_or(|sign| sign == own);
        if let [one, other] = cells[..] {
            let is_in_line =
                (0..2).any(|axis| e.size.split(one)[axis] == e.size.split(other)[axis]);
            let fits = |a: u64, b: u64| {
                let results = [('+', a + b), ('-', a.abs_diff(b)), ('*', a * b)];
                let divides = may('/') && a.min(b).checked_mul(target) == Some(a.max(b));
                (a != b || !is_in_line)
                    && (divides || results.iter().any(|&(own, made)| may(own) && made == target))
            };
            let numbers = 1..=e.size.rows as u32;
            for (a, [own, partner]) in
                numbers.clone().flat_map(|a| [(a, [one, other]), (a, [other, one])])
            {
                let partners = numbers.clone().filter(|&b| fits(a.into(), b.into()));
                let lits = partners.map(|b| e.is(partner, b)).chain([!e.is(own, a)]);
                e.clause(tag, Vec::from_iter(lits));
            }
            continue;
        }
        let next = |[sum, product]: [Option<u64>; 2], value: u32| {
            let value = u64::from(value);
            let sum = sum.and_then(|sum| sum.checked_sub(value));
            let product = product.filter(|left| left % value == 0).map(|left| left / value);
            sum.or(product).map(|_| [sum, product])
        };
        let start = ['+', '*'].map(|own| may(own).then_some(target));
        e.automaton(tag, &cells, start, &next, &|left| left[0] == Some(0) || left[1] == Some(1))?;
    }
    Ok(())
}

fn check(judge: &mut Judge) {
    judge.latin_square();
    for (at, cells, target, sign) in cages(judge.puzzle) {
        let mut numbers = Vec::from_iter(cells.iter().map(|&at| u64::from(judge.values[at])));
        numbers.sort_unstable();
        let result = |sign: char| match (sign, &numbers[..]) {
            ('+', _) => Some(numbers.iter().sum()),
            ('*', _) => numbers.iter().try_fold(1u64, |product, &own| product.checked_mul(own)),
            ('-', [low, high]) => Some(high - low),
            ('/', [low, high]) if high % low == 0 => Some(high / low),
            _ => None,
        };
        let mut signs = "+-*/".chars().filter(|&own| sign.is_none_or(|sign| sign == own));
        if numbers[0] > 0 && !signs.any(|sign| result(sign) == Some(target)) {
            let text = format!("{} is not made by {}", judge.clue(at), joined(&numbers, ", "));
            judge.broken(&cells, text);
        }
    }
}
