//! An f-puzzles link: JSON, packed by the JavaScript library lz-string and written in Base64.
//!
//! The packing is a kind of LZW. Each code names an earlier phrase, and defines a new one: the
//! phrase before it with one more character. A phrase is thus always a stretch of the output, which
//! can grow with the square of the link's length. The `lz-str` crate cannot be told where to stop,
//! so the unpacking is done here, under a limit.

use std::ops::Range;

use crate::core::{Error, Result};

/// The most characters that a link may unpack to. A full 16x16 puzzle has about 30,000.
const MAX_UNPACKED: usize = 4_000_000;
/// The code of every JSON object starts like this.
const START: &str = "N4Ig";
/// No puzzle packs into less.
const SHORTEST_CODE: usize = 40;

/// Whether this is a link to f-puzzles, or holds the code of one.
pub(crate) fn is_link(text: &str) -> bool {
    code_start(text).is_some() || text.contains("f-puzzles.com/?")
}

fn code_start(text: &str) -> Option<usize> {
    let start = text.find(START).filter(|start| text.len() - start >= SHORTEST_CODE)?;
    let before = &text[..start];
    (!before.ends_with(char::is_alphanumeric) || before.ends_with("fpuzzles")).then_some(start)
}

pub(super) fn damaged() -> Error {
    Error::input("this f-puzzles link is damaged or cut off; copy all of it again, on one line")
}

/// The JSON in a link, and whatever words stand beside the link.
pub(crate) fn unpacked(text: &str) -> Result<(String, String)> {
    let start = code_start(text).ok_or_else(|| match text.contains("load=") {
        true => damaged(),
        false => {
            Error::input("a short link does not hold its puzzle; open it, and export the long link")
        }
    })?;
    let (before, code) = text.split_at(start);
    let code = ["%2B", "%2b"].iter().fold(code.to_owned(), |code, plus| code.replace(plus, "+"));
    let code = ["%2F", "%2f"].iter().fold(code, |code, slash| code.replace(slash, "/"));
    let mut bits = Bits { code: code.as_bytes(), at: 0 };
    let json = String::from_utf16_lossy(&unpack(&mut bits)?);
    let is_gap = |c: char| c.is_whitespace() || c == ',' || c == ';';
    let before = before.rsplit_once(is_gap).unwrap_or_default().0;
    let after = code[bits.at.div_ceil(6)..].split_once(is_gap).unwrap_or_default().1;
    let beside = format!("{before} {after}");
    // Up to three digits only pad the code.
    Ok((
        json,
        Some(beside).filter(|beside| beside.trim_matches(is_gap).len() > 3).unwrap_or_default(),
    ))
}

struct Bits<'c> {
    code: &'c [u8],
    at: usize,
}

impl Bits<'_> {
    /// A number, lowest bit first. Each digit holds six bits, highest first.
    fn take(&mut self, count: u32) -> Result<usize> {
        (0..count).try_fold(0, |number, place| {
            let digit = match *self.code.get(self.at / 6).ok_or_else(damaged)? {
                letter @ b'A'..=b'Z' => letter - b'A',
                letter @ b'a'..=b'z' => letter - b'a' + 26,
                digit @ b'0'..=b'9' => digit - b'0' + 52,
                // A browser turns a plus into a space.
                b'+' | b' ' => 62,
                b'/' | b'-' => 63,
                _ => return Err(damaged()),
            };
            let bit = digit >> (5 - self.at % 6) & 1;
            self.at += 1;
            Ok(number | usize::from(bit) << place)
        })
    }
}

fn unpack(bits: &mut Bits) -> Result<Vec<u16>> {
    // Codes 0 and 1 announce a new character of 8 or 16 bits, and 2 is the end.
    let mut phrases: Vec<Range<usize>> = vec![0..0; 3];
    let (mut text, mut previous) = (Vec::<u16>::new(), None::<Range<usize>>);
    loop {
        let start = text.len();
        // A code is wide enough for the phrase that it is about to define.
        match bits.take(phrases.len().ilog2() + 1)? {
            2 => return Ok(text),
            wide @ (0 | 1) => {
                text.push(bits.take(8 << wide)? as u16);
                phrases.push(start..start + 1);
            }
            code => match (phrases.get(code), &previous) {
                (Some(phrase), _) => text.extend_from_within(phrase.clone()),
                (None, Some(previous)) if code == phrases.len() => {
                    text.extend_from_within(previous.clone());
                    text.push(text[previous.start]);
                }
                _ => return Err(damaged()),
            },
        }
        if text.len() > MAX_UNPACKED {
            let limit = MAX_UNPACKED / 1_000_000;
            return Err(Error::input(format!(
                "this link unpacks to over {limit} million characters, which is the limit"
            )));
        }
        phrases
            .extend(previous.replace(start..text.len()).map(|previous| previous.start..start + 1));
    }
}
