//! Numberlink. A line carries its number from cell to cell, in binary.
//!
//! A solution is found soonest by supposing that it fills the grid and makes no detour. To rule out
//! a second, it is enough to look at *taut* ones, whose lines can be neither shortened nor let down.

use crate::puzzles::pencil::kit::*;

pub(super) static GENRE: Genre = Genre {
    name: "numberlink",
    title: "Numberlink",
    rules: &[
        "Join each two equal numbers by a line through the middles of cells.",
        "No cell is used twice, and there are no other lines.",
    ],
    example: "...2/.13./..2./3..1",
    dropped: Clue::Blank,
    validate,
    variant: Some(Variant {
        switch: &[Parameter::new("fill", Kind::Switch, "The lines must use every cell")],
        rule: "Every cell is used.",
        adds: true,
        advice: "it has a solution that leaves cells empty, which ‹fill› forbids",
    }),
    link_names: &["numlin", "numberlink"],
    marking: Marking::Lines,
    model,
    check,
    shortcut: Some(solve),
    ..Genre::USUAL
};

/// A question mark may be the partner of any number.
fn validate(puzzle: &Pencil) -> Result<(), String> {
    let mut counts = BTreeMap::<u32, usize>::new();
    puzzle.numbers().for_each(|(_, number)| *counts.entry(number).or_default() += 1);
    let least = if puzzle.clues.contains(&Clue::Blank) { 1 } else { 2 };
    match puzzle.numbers().find(|(_, number)| !(least..=2).contains(&counts[number])) {
        Some((cell, number)) => Err(format!(
            "the {number} in {} is there {}, but a line has two ends",
            puzzle.size.name(cell),
            counted(counts[&number], "time")
        )),
        None => Ok(()),
    }
}

fn model(e: &mut Encoder) -> Result<()> {
    let (puzzle, size, edges) = (e.puzzle, e.size, e.decided_edges());
    e.admit(WIDEST * size.area())?;
    let is_full = e.purpose == Purpose::Guess || e.purpose != Purpose::Rival && puzzle.is_strict();
    let mut used =
        if is_full { vec![Lit::TRUE; size.area()] } else { e.helpers("used", size.area()) };
    for cell in size.cells() {
        if puzzle.clues[cell].is_some() {
            let tag = rule!("end", "one line ends in r{}c{}").at(size.place(cell));
            e.exactly(tag, &edges.around(cell), 1);
            e.clause(tag, [std::mem::replace(&mut used[cell], Lit::TRUE)]);
        } else {
            let tag = rule!("line", "no line ends or branches in r{}c{}").at(size.place(cell));
            e.passes(tag, used[cell], edges.around(cell));
        }
    }
    let labels = numbered(puzzle.numbers().map(|(_, number)| number));
    for bit in 0..labels.iter().max().map_or(0, |&most| u32::BITS - most.leading_zeros()) {
        let lits = e.helpers("label", size.area());
        let tag = rule!("number", "a line joins equal numbers").at([]);
        for ((cell, _), label) in puzzle.numbers().zip(&labels) {
            e.clause(tag, [lits[cell].negated_if(label >> bit & 1 == 0)]);
        }
        for ([a, b], edge) in edges.all() {
            e.clause(tag, [!edge, !lits[a], lits[b]]);
            e.clause(tag, [!edge, lits[a], !lits[b]]);
        }
        size.cells().for_each(|cell| e.clause(tag, [used[cell], !lits[cell]]));
    }
    if matches!(e.purpose, Purpose::Guess | Purpose::Rival) {
        taut(e, &edges, &used);
    }
    // One more node joins all the ends, so that only a closed line is cut off.
    let ends = puzzle.clued().map(|cell| ([cell, size.area()], Lit::TRUE));
    let links = Vec::from_iter(edges.all().chain(ends));
    used.push(Lit::TRUE);
    e.linked(rule!("loop", "no line is closed").at([]), used, &links);
    e.spell_out_lines(&edges, None);
    Ok(())
}

/// The most empty cells in a U-turn that has a clause against it.
const WIDEST: usize = 12;

/// Any solution can be made taut, and one that is changed by that has an empty cell afterwards.
fn taut(e: &mut Encoder, edges: &Edges, used: &[Lit]) {
    let (size, tag) = (e.size, rule!("taut", "the lines make no detour").at([]));
    for cell in size.cells() {
        for [up, on] in [Side::North, Side::South]
            .map(|up| [Side::West, Side::East].map(|on| [up, on]))
            .concat()
        {
            let (Some(above), Some(beside)) = (size.step(cell, up), size.step(cell, on)) else {
                continue;
            };
            let (inner, [a, b]) = (above + beside - cell, [up, on].map(|to| !edges.at(cell, to)));
            // No U-turn, so a line in the cell inside a bend ends there or bends alike.
            e.clause(tag, [a, b, !edges.at(above, on)]);
            e.clause(tag, [a, b, !edges.at(beside, up)]);
            if !e.puzzle.clues[inner].is_some() {
                for to in [up, on] {
                    e.clause(tag, [a, b, !used[inner], edges.at(inner, to)]);
                }
            }
            // Nor a wider U-turn around empty cells. The next rule covers those that face elsewhere.
            let mut lits = vec![a, b];
            for last in
                size.ray(cell, on).take(WIDEST).filter(|_| [up, on] == [Side::North, Side::East])
            {
                let Some(next) = size.step(last, on) else { break };
                lits.extend([!edges.at(last, on), used[last - size.columns]]);
                e.clause(tag, [&lits[..], &[!edges.at(next, up)]].concat());
            }
            // A bend drops into an empty cell below it.
            if up == Side::South {
                e.clause(tag, [a, b, used[inner]]);
            }
        }
    }
}

fn solve(puzzle: &Pencil, unique: bool, run: &Run) -> Result<Option<Outcome<Values>>> {
    let budget = Budget::of(run).with_propagators();
    let model = |puzzle: &Pencil, purpose| Encoder::run(puzzle, purpose, &budget)?.admitted();
    let mut outcome = plain::solve(puzzle, &model(puzzle, Purpose::Guess)?, false, run)?;
    let free = Pencil { is_variant: false, ..puzzle.clone() };
    if outcome.status == Status::Unsatisfiable && !puzzle.is_strict() {
        outcome = plain::solve(puzzle, &model(puzzle, Purpose::Rival)?, false, run)?;
    } else if outcome.status == Status::Unsatisfiable {
        return Ok(None);
    }
    let Some(is_full) = outcome.solution.as_ref().filter(|_| unique).map(|own| !own.contains(&0))
    else {
        return Ok(Some(outcome));
    };
    let settle = |outcome: &mut Outcome<Values>, puzzle: &Pencil, purpose| {
        plain::settle_unique::<Pencil>(outcome, |visit| {
            plain::list(puzzle, &model(puzzle, purpose)?, run, visit)
        })
    };
    settle(&mut outcome, &free, Purpose::Rival)?;
    // With empty cells there may be room for a detour, and a rival that has some may not count.
    let is_void = |second: &Values| puzzle.is_strict() && second.contains(&0);
    if outcome.unique == Some(true) && !is_full || outcome.second.as_ref().is_some_and(is_void) {
        (outcome.unique, outcome.second) = (None, None);
        settle(&mut outcome, puzzle, Purpose::Exact)?;
    }
    Ok(Some(outcome))
}

fn check(judge: &mut Judge) {
    let (puzzle, values) = (judge.puzzle, judge.values);
    judge.nothing_is_shaded();
    judge.filled(
        puzzle.size.cells().filter(|&at| puzzle.is_strict() || puzzle.clues[at].is_some()),
        usize::MAX,
    );
    for line in judge.lines(&|cell| puzzle.clues[cell].is_some()) {
        let numbers = BTreeSet::from_iter(line.iter().filter_map(|&at| puzzle.clues[at].number()));
        if numbers.len() > 1 {
            let (place, numbers) = (judge.name(line[0]), joined(numbers, " and "));
            judge.broken(&line, format!("the line through {place} joins {numbers}"));
        } else if line.iter().all(|&cell| values[cell].count_ones() == 2) {
            judge.broken(&line, format!("the line through {} is closed", judge.name(line[0])));
        }
    }
}
