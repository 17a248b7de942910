//! One cell as written, before the grid says what its symbol means.

use crate::input::grid::unquoted;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Cell {
    /// Nothing between two separators.
    Empty,
    /// `-`, `+` or `?`: a blank that could also be part of a border.
    Dash,
    Blank,
    Number(u16),
    /// An ASCII letter.
    Letter(u8),
    Unreadable,
}

/// By character. In a long list, no processor can predict the branches of a `match` on each cell.
pub(super) const ASCII_CELLS: [Cell; 128] = {
    let (mut cells, mut byte) = ([Cell::Unreadable; 128], 0);
    while byte < 128 {
        cells[byte as usize] = Cell::of_character(byte as u8 as char);
        byte += 1;
    }
    cells
};

impl Cell {
    pub const fn of_character(character: char) -> Cell {
        match character {
            '0'..='9' => Cell::Number(character as u16 - b'0' as u16),
            '.' | '_' | '*' | '·' | '•' => Cell::Blank,
            '-' | '+' | '?' | '–' | '—' => Cell::Dash,
            'A'..='Z' | 'a'..='z' => Cell::Letter(character as u8),
            _ => Cell::Unreadable,
        }
    }

    /// A value that stands between separators.
    pub fn of_token(token: &str) -> Cell {
        let token = unquoted(token);
        let mut characters = token.chars();
        let Some(first) = characters.next() else { return Cell::Empty };
        // Wide cells have wide blanks, such as `___`.
        if token.len() == first.len_utf8()
            || (matches!(first, '_' | '-') && token.len() <= 3 && characters.all(|c| c == first))
        {
            return Cell::of_character(first);
        }
        if ["null", "none", "nan", "<na>"].iter().any(|word| token.eq_ignore_ascii_case(word)) {
            return Cell::Blank;
        }
        // numpy prints the numbers of a list as `np.int64(5)`.
        let call =
            token.strip_prefix("np.").and_then(|call| call.strip_suffix(')')?.split_once('('));
        let token = call.map_or(token, |call| call.1);
        match token.strip_prefix('-') {
            Some(negated) if whole_number(negated) == Some(1) => Cell::Blank,
            _ => whole_number(token).map_or(Cell::Unreadable, Cell::Number),
        }
    }

    /// Its number, or 0 if it is none.
    pub fn number(self) -> u16 {
        if let Cell::Number(number) = self { number } else { 0 }
    }

    pub fn is_blank(self) -> bool {
        matches!(self, Cell::Empty | Cell::Dash | Cell::Blank)
    }

    /// Whether this is a letter other than `X`, which is usually a blank.
    pub fn is_letter(self) -> bool {
        matches!(self, Cell::Letter(letter) if !letter.eq_ignore_ascii_case(&b'x'))
    }

    /// The value in the alphabet `1-9A-Z`, or 0 for a blank.
    pub fn rank(self) -> usize {
        match self {
            Cell::Number(number) => number.into(),
            Cell::Letter(letter) if self.is_letter() => {
                usize::from(letter.to_ascii_uppercase() - b'A') + 10
            }
            _ => 0,
        }
    }
}

/// Up to three digits, also as arrays of floats are printed: `5.`, `5.0`, `5,0`, `5.000e+00`.
fn whole_number(token: &str) -> Option<u16> {
    if token.starts_with(|c: char| c.is_ascii_digit()) && token.contains('+') {
        let number: f64 = token.replace(',', ".").parse().ok()?;
        return (number.fract() == 0.0 && number < 1000.0).then_some(number as u16);
    }
    let (digits, fraction) = token.split_once(['.', ',']).unwrap_or((token, ""));
    digits.parse().ok().filter(|_| {
        digits.len() <= 3 && !digits.starts_with('+') && matches!(fraction, "" | "0" | "00")
    })
}
