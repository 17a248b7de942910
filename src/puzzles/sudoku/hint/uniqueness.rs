//! Techniques that rest on the puzzle having just one solution.
//!
//! Take some empty cells with two values each, such that every unit has each of those values twice
//! among them or not at all. If a solution used one value of each cell, then taking the other value
//! everywhere would give a second solution. So the only solution avoids such a pattern.

use super::{Digits, Search};
use crate::puzzle::hint::{Candidate, Hint};

impl Search<'_> {
    /// The pattern on four cells, in two rows, two columns and two boxes: types 1, 2 and 4.
    pub(super) fn unique_rectangle(&self) -> Option<Hint> {
        let size = self.size();
        let pairs = (0..self.open.len()).filter(|&cell| self.open[cell].len() == 2);
        pairs.take_while(|_| !self.stop.is_due()).find_map(|first| {
            let (pair, [row, column, _]) = (self.open[first], self.units(first));
            let has_pair = |cell: usize| cell != first && self.open[cell] & pair == pair;
            let beside = self.unit(row).cells().filter(|&cell| has_pair(cell));
            let below = || self.unit(column).cells().filter(|&cell| has_pair(cell));
            beside.flat_map(|beside| below().map(move |below| (beside, below))).find_map(
                |(beside, below)| {
                    let far = below - below % size + beside % size;
                    let shares_box = |cell: usize| self.units(cell)[2] == self.units(first)[2];
                    (has_pair(far) && shares_box(beside) != shares_box(below)).then_some(())?;
                    let corners = [first, beside, far, below];
                    let (escape, removes) = self.escape(corners, pair)?;
                    let argument = format!(
                        "If {} held only {}, those could be swapped for a second solution{escape}",
                        self.names(&corners, "and"),
                        self.symbols(pair, "and")
                    );
                    Some(Hint {
                        cells: self.positions(corners),
                        pattern: self.among(corners, pair),
                        ..self.removal("unique rectangle", argument, removes)
                    })
                },
            )
        })
    }

    /// How a rectangle must avoid the pattern, and what that removes.
    fn escape(&self, corners: [usize; 4], pair: Digits) -> Option<(String, Vec<Candidate>)> {
        let roof: Vec<usize> =
            corners.into_iter().filter(|&cell| self.open[cell] != pair).collect();
        if let [only] = roof[..] {
            return Some((String::new(), self.among([only], pair)));
        }
        let extra = roof.iter().fold(Digits::NONE, |all, &cell| all | self.open[cell]) & !pair;
        let digit = extra.iter().next()?;
        let (names, victims) = (self.names(&roof, "or"), self.seeing(&roof, digit));
        if extra.len() == 1 && !victims.is_empty() {
            let escape = format!(". Then {} must be in {names}", self.symbol(digit));
            return Some((escape, self.among(victims, extra)));
        }
        let [one, other] = roof[..] else { return None };
        let shared = self.units(one).into_iter().filter(|unit| self.units(other).contains(unit));
        let mut locks = shared.flat_map(|unit| pair.iter().map(move |digit| (unit, digit)));
        let (unit, digit) = locks.find(|&(unit, digit)| self.places(unit, digit).len() == 2)?;
        let escape =
            format!(". In {}, {} must be in {names}", self.unit_name(unit), self.symbol(digit));
        Some((escape, self.among(roof, pair & !Digits::one(digit))))
    }

    /// The pattern on all empty cells, but for one candidate, which must then be true: BUG+1.
    pub(super) fn bivalue_grave(&self) -> Option<Hint> {
        let mut others = (0..self.open.len()).filter(|&cell| self.open[cell].len() > 2);
        let cell =
            others.next().filter(|&cell| self.open[cell].len() == 3 && others.next().is_none())?;
        let own = self.units(cell);
        let digit = self.open[cell].iter().find(|&digit| self.places(own[0], digit).len() == 3)?;
        let is_twice = |unit: usize, value: usize| {
            self.places(unit, value).len() == 2 + usize::from(value == digit && own.contains(&unit))
        };
        let mut units = self.boxes().chain(self.lines());
        units
            .all(|unit| self.lacking[unit].iter().all(|value| is_twice(unit, value)))
            .then_some(())?;
        let (name, symbol) = (self.name(cell), self.symbol(digit));
        let place = self.candidate(cell, digit);
        Some(Hint {
            technique: "bivalue universal grave",
            text: format!(
                "Without the {symbol} in {name}, every cell would have two candidates and every value two places in each unit, and solutions would come in pairs. So {name} must hold {symbol}."
            ),
            places: vec![place],
            cells: self.positions([cell]),
            pattern: vec![place],
            ..Hint::default()
        })
    }
}
