//! The clues that can be dropped one by one, to explain a clash or to thin a new puzzle.

use super::Pencil;
use super::clue::{Clue, Lattice, Vocabulary, WHITE};
use crate::puzzle::{Culprit, words::joined};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Given {
    /// By its place in the lattice.
    Clue(usize),
    /// One of the two sums of a block.
    Down(usize),
    Across(usize),
    /// By its place among the views.
    Outside(usize),
}

impl Pencil {
    pub(super) fn all_givens(&self) -> Vec<Given> {
        let mut givens = Vec::new();
        for at in self.clued() {
            match self.clues[at] {
                Clue::Sums { down, across } => {
                    givens.extend(down.map(|_| Given::Down(at)));
                    givens.extend(across.map(|_| Given::Across(at)));
                }
                Clue::Blank => {}
                _ => givens.push(Given::Clue(at)),
            }
        }
        let outside = (0..self.outside.len()).filter(|&at| self.outside[at].is_some());
        givens.extend(outside.map(Given::Outside));
        givens
    }

    /// It has every solution of this one.
    pub(super) fn without(&self, givens: &[Given]) -> Pencil {
        let mut rest = self.clone();
        for &given in givens {
            match given {
                Given::Clue(at) => rest.clues[at] = self.genre.dropped,
                Given::Outside(at) => rest.outside[at] = None,
                Given::Down(at) | Given::Across(at) => {
                    if let Clue::Sums { down, across } = &mut rest.clues[at] {
                        *(if given == Given::Down(at) { down } else { across }) = None;
                    }
                }
            }
        }
        rest
    }

    pub(super) fn culprit(&self, given: Given) -> Culprit {
        let (Given::Clue(at) | Given::Down(at) | Given::Across(at) | Given::Outside(at)) = given;
        if let (Given::Outside(_), Some(view)) = (given, self.size.views().nth(at)) {
            let numbers = self.outside[at].as_deref().filter(|numbers| !numbers.is_empty());
            let numbers = joined(numbers.unwrap_or(&[0]), " ");
            return Culprit::described(format!("the clue {numbers} {}", view.place()));
        }
        let what = match (given, self.genre.vocabulary, self.clues[at]) {
            (Given::Down(_), _, Clue::Sums { down: Some(sum), .. }) => {
                format!("the sum {sum} down")
            }
            (.., Clue::Sums { across: Some(sum), .. }) => format!("the sum {sum} across"),
            (_, Vocabulary::Circles, Clue::Number(WHITE)) => "the white circle".to_owned(),
            (_, Vocabulary::Circles, _) => "the black circle".to_owned(),
            (_, Vocabulary::Dots, _) => "the dot".to_owned(),
            (_, vocabulary, clue) => format!("the clue {}", vocabulary.write(clue)),
        };
        let [row, column] = match self.genre.lattice {
            Lattice::Points => self.size.split(self.size.under(at)[0]),
            lattice => lattice.of(self.size).split(at),
        };
        match self.genre.lattice {
            Lattice::Corners => Culprit::at(what + " at the corner", row, column),
            _ => Culprit::at(what, row, column),
        }
    }

    /// The cells that a picture marks for it.
    pub(super) fn cells_of(&self, given: Given) -> Vec<usize> {
        match (given, self.genre.lattice) {
            (Given::Outside(at), _) => {
                self.size.views().nth(at).map_or(Vec::new(), |own| own.cells)
            }
            (Given::Clue(at), Lattice::Points) => self.size.under(at),
            (Given::Clue(at), Lattice::Corners) => {
                self.size.around_corner(at).into_iter().flatten().collect()
            }
            (Given::Clue(at) | Given::Down(at) | Given::Across(at), _) => vec![at],
        }
    }
}
