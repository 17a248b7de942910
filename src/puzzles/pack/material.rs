//! Which stock is of which material, though a cut list and a stock list never spell it quite alike.

use rust_decimal::Decimal;
use unicode_normalization::UnicodeNormalization;

use super::read::unit::{self, Unit};

/// The text without what never tells materials apart: case, spaces and Unicode forms.
pub fn folded(text: &str) -> String {
    let letters = text.trim_end_matches('.').nfkc().filter(|c| !c.is_whitespace());
    letters.collect::<String>().to_lowercase()
}

/// A material as its name and the thickness that it ends in. Either may be missing.
pub struct Material {
    name: String,
    thickness: Option<(Decimal, Unit)>,
}

impl Material {
    pub fn new(text: &str) -> Material {
        let (bare, unit) = unit::split(text);
        let name = bare.trim_end_matches(|c: char| c.is_ascii_digit() || matches!(c, '.' | ','));
        // The number in `W1000` is part of a name.
        let is_apart = unit.is_some() || name.is_empty() || name.ends_with([' ', '_']);
        let number = bare[name.len()..].replace(',', ".").parse::<Decimal>().ok();
        match number.filter(|&number| is_apart && number < 10_000.into()) {
            Some(number) => Material {
                name: folded(name.trim_end_matches([' ', '_', ','])),
                thickness: Some((number, unit)),
            },
            None => Material { name: folded(text), thickness: None },
        }
    }

    /// How many of the name and the thickness it says.
    pub fn detail(&self) -> usize {
        usize::from(!self.name.is_empty()) + usize::from(self.thickness.is_some())
    }

    pub fn is_named_like(&self, other: &Material) -> bool {
        !self.name.is_empty() && self.name == other.name
    }

    /// Whether the two agree in all that both of them say.
    pub fn agrees_with(&self, other: &Material) -> bool {
        let is_as_thick = self
            .thickness
            .zip(other.thickness)
            .is_none_or(|(a, b)| unit::converted(a.0, a.1, b.1) == b.0);
        is_as_thick && (self.name.is_empty() || other.name.is_empty() || self.name == other.name)
    }
}
