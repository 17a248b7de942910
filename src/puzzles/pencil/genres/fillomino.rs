//! Fillomino. A cell chooses its number, and a propagator counts the cells of the regions.

use crate::puzzles::pencil::kit::*;

pub(super) static GENRE: Genre = Genre {
    name: "fillomino",
    title: "Fillomino",
    rules: &[
        "Divide the grid into regions, and write each region's size in all of its cells.",
        "Regions of one size do not share a side.",
        "A region may hold any number of the givens, or none.",
    ],
    example: "3..1/.14./2..3/.41.",
    link_names: &["fillomino"],
    marking: Marking::Numbers,
    ruling: Ruling::Dashed,
    model,
    check,
    ..Genre::USUAL
};

fn model(e: &mut Encoder) -> Result<()> {
    let (puzzle, size, joined) = (e.puzzle, e.size, e.decided_edges());
    // The digits and the givens have literals of their own, and one more stands for any other size.
    let (area, other) = (size.area() as u32, size.area().max(9) as u32 + 1);
    let mut named = BTreeSet::from_iter((1..=9).chain(puzzle.numbers().map(|own| own.1)));
    named.retain(|&number| number <= area);
    let least_other = (1..other).find(|number| !named.contains(number)).unwrap_or(other);
    e.symbols.insert(other, format!("{least_other}+"));
    e.admit(size.area() * named.len())?;
    let mut values = vec![Vec::new(); size.area()];
    for number in named.into_iter().chain([other]) {
        let least = if number == other { least_other } else { number };
        let is_open = |cell: usize| puzzle.clues[cell].number().is_none_or(|own| own == number);
        let spaces = size.islands(&is_open).into_iter().filter(|own| own.len() >= least as usize);
        spaces.flatten().for_each(|cell| values[cell].push(number));
    }
    e.choices("number", values.into_iter().map(Some).collect(), false)?;
    // A given that is greater than the grid must not pass for `other`.
    for (cell, _) in puzzle.numbers().filter(|&(_, number)| number > area) {
        e.clause(rule!("given", "r{}c{} is given").at(size.place(cell)), []);
    }
    for (pair, edge) in joined.all() {
        let tag = rule!("alike", "r{}c{} shares a region with just its equal neighbours");
        let tag = tag.at(size.place(pair[0]));
        for [a, b] in [pair, [pair[1], pair[0]]] {
            for (number, lit) in e.options[a].clone() {
                e.clause(tag, [!edge, !lit, e.is(b, number)]);
                if a < b && number != other {
                    e.clause(tag, [edge, !lit, !e.is(b, number)]);
                }
            }
        }
    }
    for cell in size.cells() {
        let tag = rule!("alone", "r{}c{} is a 1 just if it is alone").at(size.place(cell));
        e.any(tag, !e.is(cell, 1), &joined.around(cell));
    }
    let tag = rule!("size", "a region has as many cells as its number says").at([]);
    let named = |&(number, lit): &(u32, Lit)| ((number != other).then_some(number), lit);
    let sizes = Vec::from_iter(e.options.iter().map(|own| own.iter().map(named).collect()));
    e.model.region_sizes(tag, &sizes, &Vec::from_iter(joined.all()));
    Ok(())
}

fn check(judge: &mut Judge) {
    let (size, values) = (judge.size, judge.values);
    judge.filled(size.cells(), size.area());
    judge.keeps_givens();
    for region in size.patches(values) {
        let number = values[region[0]] as usize;
        if number > 0 && region.len() != number {
            let can_grow =
                region.iter().flat_map(|&at| size.neighbours(at)).any(|at| values[at] == 0);
            let (place, cells) = (judge.name(region[0]), counted(region.len(), "cell"));
            let text = format!("the region of the {number} in {place} has {cells}");
            judge.fault(region.len() > number || !can_grow, &region, text);
        }
    }
}
