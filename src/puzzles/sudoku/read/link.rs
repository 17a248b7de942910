//! An f-puzzles link: JSON, packed by the JavaScript library lz-string and written in Base64.
//!
//! The packing is a kind of LZW. Each code names an earlier phrase, and defines a new one: the
//! phrase before it with one more character. A phrase is thus always a stretch of the output, which
//! can grow with the square of the link's length. The `lz-str` crate cannot be told where to stop,
//! so the unpacking is done here, under a limit.

use std::collections::HashMap;
use std::ops::Range;

use serde_json::{Map, Value};

use crate::puzzle::{Error, Result};

/// The most characters that a link may unpack to. A full 16x16 puzzle has about 30,000.
const MAX_UNPACKED: usize = 4_000_000;
/// The code of every JSON object starts like this.
const START: &str = "N4Ig";
/// No puzzle packs into less.
const SHORTEST_CODE: usize = 40;

/// What SudokuPad writes before the code of an f-puzzles puzzle.
const PREFIXES: [&str; 2] = ["fpuzzles", "fpuz"];
/// What it writes before its own formats, which hold drawings and no rules.
const OWN_PREFIXES: [&str; 5] = ["scl", "ctc", "scf", "pack", "classic"];
const SUDOKUPAD_HOSTS: [&str; 3] =
    ["sudokupad.app/", "sudokupad.svencodes.com/", ".crackingthecryptic.com/sudoku"];

/// Whether this is a link to a puzzle, or the code of one, even if it is of a kind that is refused.
pub(crate) fn is_link(text: &str) -> bool {
    code_start(text).is_some()
        || text.contains("f-puzzles.com/?")
        || sudokupad_id(text).is_some()
        || other_format(text).is_some()
}

fn code_start(text: &str) -> Option<usize> {
    let start = text.find(START).filter(|start| text.len() - start >= SHORTEST_CODE)?;
    let before = &text[..start];
    let is_prefixed = PREFIXES.iter().any(|prefix| before.ends_with(prefix));
    (!before.ends_with(char::is_alphanumeric) || is_prefixed).then_some(start)
}

/// What names the puzzle in a link to SudokuPad.
fn sudokupad_id(text: &str) -> Option<&str> {
    let (_, path) = SUDOKUPAD_HOSTS.iter().find_map(|host| text.split_once(host))?;
    let path = path.split_once("puzzleid=").map_or(path, |(_, id)| id);
    let id = path.trim_start_matches('/').trim_start_matches("sudoku/").split(' ').next()?;
    Some(id).filter(|id| !id.is_empty())
}

/// The name of the format, if this is a puzzle in one that is not read.
fn other_format(text: &str) -> Option<String> {
    let id = sudokupad_id(text).or(text.contains(START).then_some(text.trim_start()));
    // A short link's name may start with the same letters.
    let own = id.filter(|id| id.len() >= SHORTEST_CODE || id.contains(START));
    match own.and_then(|id| OWN_PREFIXES.iter().find(|prefix| id.starts_with(*prefix))) {
        Some(prefix) => Some(format!("SudokuPad's `{prefix}` format")),
        None if text.contains("sudokumaker.app/?") => Some(SUDOKU_MAKER.to_owned()),
        None if text.contains("penpa-edit/") && text.contains("p=") => {
            Some("a Penpa link".to_owned())
        }
        None => is_game_id(text).then(|| "a game ID of Simon Tatham's puzzles".to_owned()),
    }
}

const SUDOKU_MAKER: &str = "SudokuMaker's format";

/// Whether this is like `3x3k:a2b_3`, in which a letter is a run of blanks, or a seed like `3x3#12`.
fn is_game_id(text: &str) -> bool {
    let text = text.split_once(".html#").map_or(text, |(_, id)| id).trim();
    let is_code = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit() || "_,".contains(c);
    text.split_once([':', '#']).is_some_and(|(parameters, game)| {
        parameters.starts_with(|c: char| c.is_ascii_digit())
            && (parameters.contains(['x', 'j']) || game.contains('_') && game.contains(','))
            && parameters.chars().chain(game.chars()).all(is_code)
            && (text.contains('#') || game.contains(char::is_alphabetic))
    })
}

fn not_read(format: &str) -> Error {
    Error::input(format!(
        "{format} is not read; give an f-puzzles link, or write the grid with its rules below it"
    ))
}

/// Refuses the JSON that is inside such links.
pub(super) fn refuse_other_json(object: &Map<String, Value>) -> Result<()> {
    let has = |key: &str| object.contains_key(key);
    match (has("formatVersion") && has("puzzle"), has("cells") && has("cellSize")) {
        (true, _) => Err(not_read(SUDOKU_MAKER)),
        (_, true) => Err(not_read("SudokuPad's `scl` format")),
        _ => Ok(()),
    }
}

pub(super) fn damaged() -> Error {
    Error::input("this f-puzzles link is damaged or cut off; copy all of it again, on one line")
}

/// The JSON in a link, and whatever words stand beside the link.
pub(crate) fn unpacked(text: &str) -> Result<(String, String)> {
    if let Some(format) = other_format(text) {
        return Err(not_read(&format));
    }
    let is_long =
        text.contains("load=") || sudokupad_id(text).is_some_and(|id| id.starts_with("fpuz"));
    let start = code_start(text).ok_or_else(|| match is_long {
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

/// The code of some JSON, as it stands in a URL. This mirrors [`unpack`], step for step.
pub(crate) fn packed(json: &str) -> String {
    const DIGITS: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    let text: Vec<u16> = json.encode_utf16().collect();
    let (mut codes, mut bits) = (HashMap::<&[u16], usize>::new(), Vec::new());
    let mut put = |number: usize, count: u32| bits.extend((0..count).map(|at| number >> at & 1));
    let (mut start, mut previous) = (0, None);
    while start < text.len() {
        let (width, first) = ((codes.len() + 3).ilog2() + 1, &text[start..=start]);
        let is_new = !codes.contains_key(first);
        let defined = previous.replace(start).map(|previous| &text[previous..=start]);
        for phrase in is_new.then_some(first).into_iter().chain(defined) {
            codes.insert(phrase, codes.len() + 3);
        }
        let known = (start + 1..=text.len()).map_while(|end| codes.get(&text[start..end]));
        let (length, &code) = (1..).zip(known).last().unwrap_or((1, &0));
        if is_new {
            let wide = usize::from(first[0] > 255);
            put(wide, width);
            put(first[0].into(), 8 << wide);
        } else {
            put(code, width);
        }
        start += length;
    }
    put(2, (codes.len() + 3).ilog2() + 1);
    bits.resize((bits.len() + 1).next_multiple_of(6), 0);
    let digit = |bits: &[usize]| DIGITS[bits.iter().fold(0, |high, bit| 2 * high + bit)] as char;
    bits.chunks(6).map(digit).collect::<String>().replace('+', "%2B").replace('/', "%2F")
}
