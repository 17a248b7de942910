//! What holds for every genre on the list. `GENRE=NAME` in the environment picks one, and
//! tests it ten times as hard.

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use puzzlesat_solver::run::Run;
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::answer::{DOWN, Marking, SHADED};
use super::clue::{Clue, Vocabulary};
use super::genre::{Genre, Part};
use super::size::{Side, Size};
use super::{Pencil, Values, genres, link, text};
use crate::present::{Layout, Present, Style};
use crate::puzzle::{Budget, Options, Puzzle, admitted_model, plain};

/// Brute force gives up on a board after judging so many positions.
const MAX_POSITIONS: usize = 1500;

fn chosen() -> impl Iterator<Item = &'static Genre> {
    genres::all().filter(|genre| std::env::var("GENRE").ok().is_none_or(|name| name == genre.name))
}

fn example(genre: &'static Genre) -> Pencil {
    Pencil::read(genre, genre.example).unwrap_or_else(|why| panic!("{}: {why}", genre.name))
}

/// With repeats, if the model has any.
fn solutions(puzzle: &Pencil) -> Vec<Values> {
    let (mut all, options) = (Vec::new(), Options { threads: 1, ..Options::default() });
    let mut visit = |values| {
        all.push(values);
        Ok(ControlFlow::Continue(()))
    };
    let (ended, _) =
        Run::measure(&options, |run| Pencil::methods().0.list(puzzle, run, &mut visit));
    assert!(ended.is_ok(), "{}: {ended:?}\n{}", puzzle.name(), text::write(puzzle));
    all.sort();
    all
}

fn solves_as_listed(puzzle: &Pencil, count: usize, shown: &str) {
    let options = Options { threads: 1, ..Options::default() };
    let outcome = Run::measure(&options, |run| Pencil::methods().0.solve(puzzle, true, run)).0;
    assert_eq!(outcome.unwrap().unique, (count > 0).then_some(count == 1), "{shown}");
}

fn random_clue(vocabulary: Vocabulary, random: &mut ChaCha8Rng) -> Clue {
    let (small, sum) = (random.random_range(0..5), random.random_range(3..18));
    let all = [
        Clue::Number(small),
        Clue::Number(small / 2),
        Clue::Number(small.div_ceil(2)),
        Clue::Arrow(small / 3, Side::ALL[sum as usize % 4]),
        Clue::Sums { down: (small < 2).then_some(sum), across: (small % 2 == 0).then_some(sum) },
        Clue::Target(u64::from(small + 1), "+-*/".chars().nth(sum as usize % 5)),
    ];
    let mut allowed = Vec::from_iter(all.into_iter().filter(|&clue| vocabulary.allows(clue)));
    if vocabulary.allows(Clue::Blank) && (allowed.is_empty() || random.random_ratio(1, 3)) {
        allowed.push(Clue::Blank);
    }
    allowed.choose(random).copied().unwrap_or_default()
}

/// `None` if the genre does not take what was drawn.
fn random_board(genre: &'static Genre, random: &mut ChaCha8Rng) -> Option<Pencil> {
    let size = Size { rows: random.random_range(1..=4), columns: random.random_range(1..=4) };
    let mut puzzle = Pencil::blank(genre, size).ok()?;
    let density = random.random_range(0.05..0.6) * size.area() as f64 / puzzle.clues.len() as f64;
    for clue in puzzle.clues.iter_mut().filter(|_| genre.has(Part::Clues)) {
        if random.random_bool(density) {
            *clue = random_clue(genre.vocabulary, random);
        }
    }
    if genre.has(Part::Rooms) {
        let colours = Vec::from_iter(size.cells().map(|_| u32::from(random.random_bool(density))));
        for (room, cells) in (0..).zip(size.patches(&colours)) {
            cells.into_iter().for_each(|cell| puzzle.rooms[cell] = room);
        }
        // Between two cells of a 2x2 in one room, so that it does not cut the room in two.
        let squares = size.squares().filter(|own| own.iter().all(|&at| puzzle.rooms[at] == 0));
        puzzle.stubs =
            squares.take(random.random_range(0..2)).map(|own| [own[0], own[1]]).collect();
    }
    for (view, own) in size.views().zip(&mut puzzle.outside) {
        let count = match genre.has(Part::Runs(view.side)) {
            true => random.random_range(0..3),
            false if genre.has(Part::Counts(view.side)) => 1,
            false => continue,
        };
        let least = u32::from(!matches!(genre.marking, Marking::Objects { .. }));
        let is_told = random.random_bool(density);
        *own = is_told.then(|| (0..count).map(|_| random.random_range(least..least + 3)).collect());
    }
    puzzle.is_variant = genre.variant.is_some() && random.random();
    puzzle.validated().ok()
}

/// What a mark adds to the values of some cells.
type Addition = Vec<(usize, u32)>;

/// For each place that a player may mark, the ways to do so.
fn places(puzzle: &Pencil) -> Vec<Vec<Addition>> {
    let size = puzzle.size;
    let up_to = |most: usize| {
        size.cells().map(move |cell| (0..=most as u32).map(|value| vec![(cell, value)]).collect())
    };
    let sides = |sides: &'static [Side]| {
        size.cells().flat_map(move |cell| sides.iter().map(move |&side| (cell, side)))
    };
    let both = |(cell, side): (usize, Side)| {
        let other = size.step(cell, side).map(|next| (next, side.opposite().bit()));
        vec![vec![], Vec::from_iter([(cell, side.bit())].into_iter().chain(other))]
    };
    let is_inner = |&(cell, side): &(usize, Side)| size.step(cell, side).is_some();
    let onwards = || sides(&[Side::East, Side::South]).filter(is_inner);
    match puzzle.genre.marking {
        Marking::Shading | Marking::Objects { .. } => up_to(1).collect(),
        Marking::Either { .. } => up_to(2).collect(),
        Marking::Regions => up_to(puzzle.clued().count()).collect(),
        Marking::Numbers if puzzle.genre.vocabulary == Vocabulary::Sums => up_to(9).collect(),
        Marking::Numbers => up_to(size.area()).collect(),
        Marking::Loop => {
            onwards().chain(sides(&Side::ALL).filter(|at| !is_inner(at))).map(both).collect()
        }
        Marking::Lines => {
            let shades = size.cells().map(|cell| vec![vec![], vec![(cell, SHADED)]]);
            onwards().map(both).chain(shades).collect()
        }
        Marking::Bridges => {
            let bridges = |(cell, side): (usize, Side)| {
                let cells = [cell].into_iter().chain(puzzle.open_ray(cell, side));
                let unit = if side == Side::East { 1 } else { DOWN };
                (0..3).map(|count| cells.clone().map(|at| (at, count * unit)).collect()).collect()
            };
            onwards().filter(|at| puzzle.clues[at.0].is_some()).map(bridges).collect()
        }
    }
}

/// Tries every way to mark the places, and asks only the checker. It turns back at a lasting fault,
/// so one that is wrongly called that loses solutions. Says whether it got through.
fn brute_force(
    puzzle: &Pencil,
    places: &[Vec<Addition>],
    values: &Values,
    (found, left): (&mut BTreeSet<Values>, &mut usize),
) -> bool {
    let Some(rest) = left.checked_sub(1) else { return false };
    *left = rest;
    let faults = puzzle.faults(values);
    let Some((ways, later)) = places.split_first() else {
        let is_renamed = puzzle.genre.marking == Marking::Regions;
        let named = || if is_renamed { puzzle.renamed(values) } else { values.clone() };
        found.extend(faults.is_empty().then(named));
        return true;
    };
    faults.iter().any(|fault| fault.is_lasting)
        || ways.iter().all(|way| {
            let mut values = values.clone();
            way.iter().for_each(|&(cell, more)| values[cell] += more);
            brute_force(puzzle, later, &values, (found, left))
        })
}

#[test]
fn models_agree_with_brute_force_on_tiny_boards() {
    for genre in chosen() {
        let (mut random, mut judged) = (ChaCha8Rng::seed_from_u64(1), [0; 2]);
        let boards = (0..20_000).filter_map(|_| random_board(genre, &mut random));
        let depth = if std::env::var("GENRE").is_ok() { 10 } else { 1 };
        // By area: how often brute force gave up.
        let mut failures = [0; 17];
        for puzzle in boards.take(400 * depth) {
            if failures[..=puzzle.size.area()].iter().sum::<usize>() >= 4 * depth
                && puzzle.size.area() > 4
            {
                continue;
            }
            let (mut found, empty) = (BTreeSet::new(), vec![0; puzzle.size.area()]);
            if !brute_force(
                &puzzle,
                &places(&puzzle),
                &empty,
                (&mut found, &mut (MAX_POSITIONS * depth)),
            ) {
                failures[puzzle.size.area()] += 1;
                continue;
            }
            let shown = format!("{} {}\n{}", genre.name, puzzle.is_variant, text::write(&puzzle));
            assert_eq!(solutions(&puzzle), Vec::from_iter(found.clone()), "{shown}");
            solves_as_listed(&puzzle, found.len(), &shown);
            for given in puzzle.all_givens() {
                let rest = puzzle.without(&[given]);
                let is_kept = found.iter().all(|values| rest.faults(values).is_empty());
                assert!(is_kept, "dropping {given:?} loses a solution of {shown}");
            }
            judged[usize::from(found.is_empty())] += 1;
            if judged.iter().all(|&count| count >= 8 * depth) {
                break;
            }
        }
        assert!(judged.iter().all(|&count| count >= 3), "{}: {judged:?}", genre.name);
    }
}

#[test]
fn an_example_has_one_solution_which_is_read_back() {
    for puzzle in chosen().map(example) {
        let all = solutions(&puzzle);
        assert_eq!(all.len(), 1, "{}", puzzle.name());
        for &layout in Layout::ALL {
            let text = puzzle.text(&all[0], Style { layout, width: 100 });
            let read = puzzle.read_solution(&text, &mut Vec::new());
            assert_eq!(read.ok(), Some(Ok(all[0].clone())), "{}\n{text}", puzzle.name());
        }
    }
}

#[test]
fn texts_links_and_stored_instances_read_back() {
    for genre in chosen() {
        let (puzzle, mut random) = (example(genre), ChaCha8Rng::seed_from_u64(2));
        assert_eq!(link::write(&puzzle).is_ok(), !genre.link_names.is_empty(), "{}", genre.name);
        let boards = (0..300).filter_map(|_| random_board(genre, &mut random));
        for puzzle in boards.chain([puzzle]) {
            let stored = Pencil::restore(genre, &puzzle.instance()).unwrap();
            assert_eq!(stored.instance(), puzzle.instance());
            let written = text::write(&puzzle);
            let read = Pencil::read(genre, &written).map(|read| text::write(&read));
            assert_eq!(read.ok().as_ref(), Some(&written), "{}", genre.name);
            // A link may move a room's number, so it is compared with its own next generation.
            if let Ok(url) = link::write(&puzzle) {
                let read = Pencil::read(genre, &url).unwrap_or_else(|why| panic!("{url}: {why}"));
                assert_eq!(link::write(&read).unwrap(), url);
                assert_eq!((read.size, &read.rooms), (puzzle.size, &puzzle.rooms), "{url}");
            }
        }
        if let Ok(url) = link::write(&example(genre)) {
            assert_eq!(solutions(&Pencil::read(genre, &url).unwrap()), solutions(&example(genre)));
        }
    }
}

fn named(name: &str) -> &'static Genre {
    genres::all().find(|genre| genre.name == name).unwrap()
}

/// A board with these numbers in random cells.
fn scattered(name: &str, size: Size, numbers: &[u32], random: &mut ChaCha8Rng) -> Pencil {
    let mut puzzle = Pencil::blank(named(name), size).unwrap();
    let cells = rand::seq::index::sample(random, size.area(), numbers.len());
    cells.iter().zip(numbers).for_each(|(at, &number)| puzzle.clues[at] = Clue::Number(number));
    puzzle
}

#[test]
fn propagators_agree_with_plain_clauses() {
    let (mut random, options) =
        (ChaCha8Rng::seed_from_u64(3), Options { threads: 1, ..Options::default() });
    let cases: [(&str, [usize; 2], &[u32]); 5] = [
        ("nurikabe", [4, 4], &[5, 2]),
        ("nurikabe", [4, 5], &[6, 5]),
        ("fillomino", [3, 3], &[3, 2, 4]),
        ("fillomino", [3, 4], &[1, 1]),
        ("fillomino", [2, 6], &[11]),
    ];
    for (name, [rows, columns], numbers) in cases {
        let (mut solved, boards) = (0, if numbers == [1, 1] { 1 } else { 6 });
        for _ in 0..boards {
            let puzzle = scattered(name, Size { rows, columns }, numbers, &mut random);
            let mut all = Vec::new();
            let (ended, _) = Run::measure(&options, |run| {
                let model = admitted_model(&puzzle, &Budget::of(run))?;
                plain::list(&puzzle, &model, run, &mut |values| {
                    all.push(values);
                    Ok(ControlFlow::Continue(()))
                })
            });
            assert!(ended.is_ok(), "{ended:?}");
            all.sort();
            assert_eq!(all, solutions(&puzzle), "{}", text::write(&puzzle));
            solved += all.len();
        }
        assert!(solved > 0, "{name} {numbers:?}");
    }
}

#[test]
fn taut_lines_settle_a_numberlink_as_all_lines_do() {
    let (mut random, mut seen) = (ChaCha8Rng::seed_from_u64(4), BTreeSet::new());
    for _ in 0..150 {
        let size = Size { rows: 4, columns: random.random_range(4..6) };
        let mut puzzle = scattered("numberlink", size, &[1, 1, 2, 2, 3, 3], &mut random);
        puzzle.is_variant = random.random();
        let count = solutions(&puzzle).len();
        solves_as_listed(&puzzle, count, &text::write(&puzzle));
        seen.insert((puzzle.is_variant, count.min(2)));
    }
    assert_eq!(seen.len(), 6);
}

#[test]
fn a_border_inside_a_room_counts() {
    let count = |name, text| solutions(&Pencil::read(named(name), text).unwrap()).len();
    assert_eq!(count("lits", "aaa/aaa"), 8);
    assert_eq!(count("lits", "aaa/aaa/border r1c1 r1c2"), 4);
}

#[test]
fn a_link_is_read_with_the_text_around_it() {
    let puzzle = example(named("masyu"));
    for tail in [".", "&from=news", "#top", ")"] {
        let read = Pencil::read(puzzle.genre, &(link::write(&puzzle).unwrap() + tail));
        assert_eq!(read.unwrap().instance(), puzzle.instance());
    }
}
