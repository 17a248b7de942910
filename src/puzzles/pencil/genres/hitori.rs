//! Hitori. Of the cells of a line that have one number, at most one stays unshaded.

use crate::puzzles::pencil::kit::*;

pub(super) static GENRE: Genre = Genre {
    name: "hitori",
    title: "Hitori",
    rules: &[
        "Shade cells so that no number is unshaded twice in a row or a column.",
        "Shaded cells do not share a side, and the unshaded ones are connected.",
    ],
    example: "3231/3112/4321/4142",
    link_names: &["hitori"],
    codecs: &[Codec::FullGrid],
    model,
    check,
    ..Genre::USUAL
};

fn model(e: &mut Encoder) -> Result<()> {
    let shaded = e.scattered();
    for line in e.size.lines() {
        let mut alike = BTreeMap::<u32, Vec<Lit>>::new();
        for &cell in &line.cells {
            let number = e.puzzle.clues[cell].number();
            number.into_iter().for_each(|own| alike.entry(own).or_default().push(!shaded[cell]));
        }
        let rule = match line.side {
            Side::North => rule!("column", "column {} has at most one unshaded {}"),
            _ => rule!("row", "row {} has at most one unshaded {}"),
        };
        for (number, lits) in alike.into_iter().filter(|(_, lits)| lits.len() > 1) {
            e.model.at_most_one(rule.at([line.number + 1, number as usize]), lits);
        }
    }
    Ok(())
}

fn check(judge: &mut Judge) {
    judge.scattered();
    for line in judge.size.lines() {
        let mut seen = BTreeMap::new();
        for &cell in line.cells.iter().filter(|&&cell| judge.values[cell] == 0) {
            let Some(number) = judge.puzzle.clues[cell].number() else { continue };
            if let Some(first) = seen.insert(number, cell) {
                let text = format!("{number} is unshaded twice in {}", line.name());
                judge.unmet([first, cell], text);
            }
        }
    }
}
