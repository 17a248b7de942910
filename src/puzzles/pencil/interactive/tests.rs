//! Each genre's example, played and set as the page would.

use rand::SeedableRng;
use std::cell::RefCell;

use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use crate::jobs::instance::Instance;
use crate::present::editor::{Action, Entries, Tool};
use crate::present::interactive::Interactive;
use crate::present::joined;
use crate::puzzle::Options;
use crate::puzzle::hint::Candidate;
use crate::puzzles::pencil::{Pencil, genres, text};

/// The entries that applying one hint after another leads to.
fn by_hints(puzzle: &Pencil) -> Entries {
    let (instance, mut entries) = (Instance::new(puzzle.clone()), Entries::default());
    while !puzzle.position_after(&entries).is_solved {
        let advice = instance.advice(&entries, true, &Options::default()).unwrap();
        let applied = advice.applied.unwrap_or_else(|| panic!("{:?}", advice.sentences));
        // The page keeps only what its address can hold.
        let next = Entries::read(&applied.written(false), false, &|at| puzzle.seat(at));
        assert_ne!(next.written(false), entries.written(false), "{:?}", advice.sentences);
        entries = next;
    }
    entries
}

#[test]
fn hints_solve_each_example_and_no_part_of_its_solution_breaks_a_rule() {
    let mut random = ChaCha8Rng::seed_from_u64(0);
    for genre in genres::all() {
        let puzzle = Pencil::read(genre, genre.example).unwrap();
        let solved = by_hints(&puzzle);
        let empty = puzzle.open_places(&solved).unwrap_or_default();
        let marks = |set: Vec<Candidate>, holds| set.into_iter().map(move |at| (at, holds));
        let crossed = solved.crossed.iter().copied().chain(empty).collect();
        let filled = solved.filled.iter().copied().collect();
        let mut all = Vec::from_iter(marks(filled, true).chain(marks(crossed, false)));
        for _ in 0..10 {
            all.shuffle(&mut random);
            let mut entries = Entries::default();
            for &(at, holds) in &all {
                if holds { &mut entries.filled } else { &mut entries.crossed }.insert(at);
                let faults = puzzle.position_after(&entries).faults;
                assert!(faults.is_empty(), "{} {}: {faults:?}", genre.name, entries.written(false));
            }
        }
    }
}

#[test]
fn each_example_can_be_set_on_a_blank_grid() {
    for genre in genres::all() {
        let wanted = Pencil::read(genre, genre.example).unwrap();
        let (size, places) = (wanted.size, genre.lattice.of(wanted.size));
        let text = RefCell::new(wanted.blank((size.rows, size.columns)).unwrap());
        let draft = || text::read(genre, &text.borrow()).unwrap();
        let act = |tool: &Tool, path: Vec<[usize; 2]>, typed: Option<&str>| {
            let path = path.into_iter().map(|[row, column]| (row, column)).collect();
            let action =
                Action { tool: String::new(), path, text: typed.map(Into::into), replaces: None };
            let edited = draft().edited("", tool, &action).unwrap();
            *text.borrow_mut() = edited;
            assert_eq!(
                draft().position_after(&Entries::default()).drawing.width,
                size.columns as u32
            );
        };
        let tools = wanted.setters_tools();
        let named = |name: &str| tools.iter().find(|tool| tool.name == name).unwrap();
        for room in wanted.members() {
            act(named("New room"), room.into_iter().map(|cell| size.split(cell)).collect(), None);
        }
        for at in wanted.clued() {
            let (path, token) = (vec![places.split(at)], genre.vocabulary.write(wanted.clues[at]));
            match tools.iter().find(|tool| !tool.keys.is_empty() && tool.name != "Outside") {
                Some(tool) if token != "-" => act(tool, path, Some(&token)),
                _ => (0..2)
                    .filter(|_| draft().clues[at] != wanted.clues[at])
                    .for_each(|_| act(&tools[0], path.clone(), None)),
            }
        }
        for (view, numbers) in wanted.views() {
            let ([row, column], [right, down]) = (size.place(view.cells[0]), view.side.offset());
            let place =
                [(row, down), (column, right)].map(|(at, step)| (at as f32 + step) as usize);
            let typed = if numbers.is_empty() { "0".to_owned() } else { joined(numbers, " ") };
            act(named("Outside"), vec![place], Some(&typed));
        }
        assert_eq!(*text.borrow(), text::write(&wanted));
    }
}
