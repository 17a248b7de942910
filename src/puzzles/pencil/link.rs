//! Links to puzz.link and its kin: `GENRE/COLUMNS/ROWS/BODY`, as robx/pzprjs defines them.
//!
//! A body is one or two layers. Most list the places in reading order, with letters for runs of
//! empty ones.

use std::collections::BTreeSet;
use std::fmt::Write;

use super::Pencil;
use super::clue::{Clue, Vocabulary, WHITE};
use super::genre::Genre;
use super::size::{Side, Size};
use crate::input::shown;
use crate::puzzle::{Error, Result};

/// One layer of a body.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Codec {
    /// Hexadecimal numbers.
    Numbers,
    /// The same, left out if there are none.
    AnyNumbers,
    /// Numbers up to 4, each with the two places after it.
    SmallNumbers,
    /// Numbers in base 36, for every cell.
    FullGrid,
    Arrows,
    /// Three circles in a character.
    Circles,
    Trees,
    Dots,
    /// A Kakuro without its top row and left column, and then their sums.
    Sums,
    /// Five sides between rooms in a character.
    Borders,
    /// A number for each room.
    RoomNumbers,
    /// A number for each row or column, from this side.
    Counts(&'static [Side]),
    /// The runs of each column and row, from the grid outwards.
    Runs,
}

/// A link, taken apart.
pub(crate) struct Link<'t> {
    pub name: &'t str,
    pub size: Size,
    pub body: &'t str,
}

/// What follows the `?` of a link that names a genre and a size.
fn query(text: &str) -> Option<&str> {
    let (address, query) = text.trim().split_once('?')?;
    // Sites that pass a link on add parameters of their own.
    let query = query.split(['&', '#']).next()?;
    let is_link = address.contains('/') && !text.trim().contains(char::is_whitespace);
    (is_link
        && address.contains('.')
        && query.contains('/')
        && !query.split('/').next()?.contains('='))
    .then_some(query)
}

pub(crate) fn is_link(text: &str) -> bool {
    query(text).is_some()
}

impl<'t> Link<'t> {
    pub fn parse(text: &'t str) -> Result<Link<'t>> {
        let form = "a link goes on as ?GENRE/COLUMNS/ROWS/BODY";
        let query = query(text).ok_or_else(|| Error::input(form))?;
        let (name, mut rest) = query.split_once('/').unwrap_or_default();
        let name = name.trim_end_matches("_edit").trim_end_matches("_play");
        while let Some((flags, after)) =
            rest.split_once('/').filter(|_| !rest.starts_with(|c: char| c.is_ascii_digit()))
        {
            // `b` only greys the clues of a Yajilin, and `c` names the codec that is usual anyway.
            if !matches!((name, flags), ("yajilin" | "yajirin", "b") | (_, "c" | "")) {
                let (name, flags) = (shown(name), shown(flags));
                return Err(Error::refused(format!(
                    "the link asks for the variant `{flags}` of {name}, whose rules are not enforced here"
                )));
            }
            rest = after;
        }
        let mut parts = rest.splitn(3, '/');
        let mut side =
            || parts.next().and_then(|side| side.parse().ok()).ok_or_else(|| Error::input(form));
        let size = Size { columns: side()?, rows: side()? };
        Ok(Link { name, size, body: parts.next().unwrap_or_default().trim_end_matches('/') })
    }

    pub fn url(&self) -> String {
        let Link { name, size, body } = self;
        format!("https://puzz.link/p?{name}/{}/{}/{body}", size.columns, size.rows)
    }
}

/// What is left of a body.
pub(crate) struct Reader<'t>(pub &'t str);

impl Reader<'_> {
    fn next(&mut self) -> Result<char> {
        let mut chars = self.0.chars();
        let first = chars.next().ok_or_else(|| Error::input("the link is cut short"))?;
        self.0 = chars.as_str();
        Ok(first)
    }

    fn digits(&mut self, count: usize, base: u32) -> Result<u32> {
        (0..count).try_fold(0, |number, _| Ok(number * base + digit(self.next()?, base)?))
    }

    pub fn finish(self) -> Result<()> {
        match self.0 {
            "" => Ok(()),
            // It was copied with the text around it.
            rest if rest.starts_with(['.', ',', ';', ')']) => Ok(()),
            rest => Err(Error::input(format!(
                "the link goes on after the puzzle, with `{}`, which may be a rule that is not enforced here",
                shown(rest)
            ))),
        }
    }

    /// So many places. `item` reads a clue from its first character, and says how far it reaches.
    fn places(
        &mut self,
        count: usize,
        item: impl Fn(&mut Reader, char) -> Result<(Clue, u32)>,
    ) -> Result<Vec<Clue>> {
        let mut clues = Vec::new();
        while clues.len() < count {
            let first = self.next()?;
            let (clue, reach) = item(self, first)?;
            clues.push(clue);
            clues.resize(clues.len() + reach as usize - 1, Clue::None);
        }
        clues.truncate(count);
        Ok(clues)
    }

    fn numbers(&mut self, count: usize) -> Result<Vec<Clue>> {
        self.places(count, |reader, first| {
            let number = match first {
                '.' => return Ok((Clue::Blank, 1)),
                'g'..='z' => return Ok((Clue::None, digit(first, 36)? - 15)),
                '-' => reader.digits(2, 16)?,
                '+' => reader.digits(3, 16)?,
                '=' => reader.digits(3, 16)? + 4096,
                '@' | '%' => reader.digits(3, 16)? + 8192,
                '*' => reader.digits(4, 16)? + 12240,
                _ => digit(first, 16)?,
            };
            Ok((Clue::Number(number), 1))
        })
    }

    /// So many digits of a base, packed `each` to a character.
    fn packed(&mut self, count: usize, base: u32, each: u32) -> Result<Vec<u32>> {
        let mut digits = Vec::new();
        while digits.len() < count {
            let all = self.digits(1, base.pow(each))?;
            digits.extend((0..each).rev().map(|place| all / base.pow(place) % base));
        }
        digits.truncate(count);
        Ok(digits)
    }

    /// Each cell's room, and the borders that lie inside rooms.
    pub fn rooms(&mut self, size: Size) -> Result<(Vec<u32>, BTreeSet<[usize; 2]>)> {
        let across = self.packed(size.rows * (size.columns - 1), 2, 5)?;
        let down = self.packed((size.rows - 1) * size.columns, 2, 5)?;
        let is_open = |a: usize, b: usize| match a.abs_diff(b) == size.columns {
            true => down[a.min(b)] == 0,
            false => across[a.min(b) - a / size.columns] == 0,
        };
        let mut rooms = vec![0; size.area()];
        for (room, cells) in (0..).zip(size.parts(&|_| true, &is_open)) {
            cells.into_iter().for_each(|cell| rooms[cell] = room);
        }
        let stubs = size.pairs().filter(|&[a, b]| rooms[a] == rooms[b] && !is_open(a, b)).collect();
        Ok((rooms, stubs))
    }

    fn layer(&mut self, codec: Codec, puzzle: &mut Pencil) -> Result<()> {
        let (size, count) = (puzzle.size, puzzle.clues.len());
        let gap = |first: char, less: u32| Ok((Clue::None, digit(first, 36)? - less));
        puzzle.clues = match codec {
            Codec::AnyNumbers if self.0.is_empty() => return Ok(()),
            Codec::Numbers | Codec::AnyNumbers => self.numbers(count)?,
            Codec::SmallNumbers => self.places(count, |_, first| match first {
                '.' => Ok((Clue::Blank, 1)),
                'g'..='z' => gap(first, 15),
                _ => digit(first, 15).map(|both| (Clue::Number(both % 5), both / 5 + 1)),
            })?,
            Codec::FullGrid => self.places(count, |reader, first| match first {
                '.' | '%' => Ok((Clue::None, 1)),
                '-' => Ok((Clue::Number(reader.digits(2, 36)?), 1)),
                _ => Ok((Clue::Number(digit(first, 36)?), 1)),
            })?,
            Codec::Arrows => self.places(count, |reader, first| {
                let (side, digits) = match first {
                    'a'..='z' => return gap(first, 9),
                    '+' => return Ok((Clue::Blank, 1)),
                    '-' => (reader.digits(1, 5)?, 3),
                    _ => digit(first, 10).map(|both| (both % 5, both as usize / 5 + 1))?,
                };
                if let Some(rest) = reader.0.strip_prefix('.') {
                    reader.0 = rest;
                    return Ok((Clue::Blank, 1));
                }
                let number = reader.digits(digits, 16)?;
                let side = side.checked_sub(1).map(|side| Side::ALL[side as usize]);
                Ok((side.map_or(Clue::Blank, |side| Clue::Arrow(number, side)), 1))
            })?,
            Codec::Circles => {
                let circle = |colour| if colour == 0 { Clue::None } else { Clue::Number(colour) };
                self.packed(count, 3, 3)?.into_iter().map(circle).collect()
            }
            Codec::Trees => self.places(count, |_, first| match digit(first, 36)? {
                empty @ 0..18 => Ok((Clue::Blank, empty + 1)),
                _ => gap(first, 17),
            })?,
            Codec::Dots => self.places(count, |_, first| match digit(first, 36)? {
                both @ 0..16 => Ok((Clue::Number(WHITE + both % 2), both / 2 + 1)),
                _ => gap(first, 15),
            })?,
            Codec::Sums => self.sums(size)?,
            Codec::Borders => {
                (puzzle.rooms, puzzle.stubs) = self.rooms(size)?;
                return Ok(());
            }
            Codec::RoomNumbers => {
                let rooms = puzzle.members();
                for (clue, cells) in self.numbers(rooms.len())?.into_iter().zip(rooms) {
                    puzzle.clues[cells[0]] = clue;
                }
                return Ok(());
            }
            Codec::Counts(sides) => {
                let views: Vec<usize> =
                    sides.iter().flat_map(|&side| size.views_from(side)).collect();
                for (clue, view) in self.numbers(views.len())?.into_iter().zip(views) {
                    puzzle.outside[view] = clue.number().map(|number| vec![number]);
                }
                return Ok(());
            }
            Codec::Runs => {
                let slots = run_slots(size);
                let mut clues = self.numbers(slots.iter().map(|slot| slot.1).sum())?.into_iter();
                for (view, room) in slots {
                    let own: Vec<Clue> = clues.by_ref().take(room).collect();
                    if own.contains(&Clue::Blank) {
                        return Err(Error::refused(
                            "the link has a run of unknown length, which is not supported",
                        ));
                    }
                    let runs = own.iter().rev().filter_map(|clue| clue.number());
                    puzzle.outside[view] = Some(runs.filter(|&run| run > 0).collect());
                }
                return Ok(());
            }
        };
        Ok(())
    }

    fn sums(&mut self, size: Size) -> Result<Vec<Clue>> {
        let sum = |letter: char| match letter {
            '-' | '0' => Ok(None),
            'A'..='Z' => digit(letter, 36).map(|sum| Some(sum + 10)),
            _ => digit(letter, 20).map(Some),
        };
        let block = Clue::Sums { down: None, across: None };
        let inner =
            self.places((size.rows - 1) * (size.columns - 1), |reader, first| match first {
                'k'..='z' => Ok((Clue::None, digit(first, 36)? - 19)),
                '.' => Ok((block, 1)),
                _ => Ok((Clue::Sums { down: sum(first)?, across: sum(reader.next()?)? }, 1)),
            })?;
        let mut clues = vec![block; size.area()];
        inner_cells(size).zip(inner).for_each(|(cell, clue)| clues[cell] = clue);
        for (cell, side) in heads(size, &clues) {
            let sum = sum(self.next()?)?;
            let is_down = side == Side::South;
            clues[cell] =
                Clue::Sums { down: sum.filter(|_| is_down), across: sum.filter(|_| !is_down) };
        }
        Ok(clues)
    }
}

fn digit(letter: char, base: u32) -> Result<u32> {
    let problem =
        || format!("the link is damaged: `{}` is out of place", shown(&letter.to_string()));
    letter.to_digit(base).ok_or_else(|| Error::input(problem()))
}

fn letter(digit: u32) -> char {
    char::from_digit(digit, 36).unwrap_or('?')
}

/// Each view that has runs, and how many it has room for.
fn run_slots(size: Size) -> Vec<(usize, usize)> {
    let columns = size.views_from(Side::North).map(|view| (view, size.rows.div_ceil(2)));
    columns
        .chain(size.views_from(Side::West).map(|view| (view, size.columns.div_ceil(2))))
        .collect()
}

fn inner_cells(size: Size) -> impl Iterator<Item = usize> {
    size.rectangle([[1, 1], [size.rows - 1, size.columns - 1]])
}

/// The cells of the top row and the left column that a run starts from.
fn heads(size: Size, clues: &[Clue]) -> Vec<(usize, Side)> {
    let top = (1..size.columns).map(|cell| (cell, Side::South));
    let all = top.chain((1..size.rows).map(|row| (size.cell(row, 0), Side::East)));
    all.filter(|&(cell, side)| size.step(cell, side).is_some_and(|next| !clues[next].is_some()))
        .collect()
}

pub(crate) fn read(genre: &'static Genre, link: &Link) -> Result<Pencil> {
    if !genre.link_names.contains(&link.name) {
        let (name, own) = (shown(link.name), genre.name);
        return Err(Error::input(format!(
            "the link is of {name}, not {own}; the puzzle `link` takes any genre"
        )));
    }
    let more = usize::from(genre.vocabulary == Vocabulary::Sums);
    let [rows, columns] = [link.size.rows, link.size.columns].map(|side| side.saturating_add(more));
    let (mut puzzle, mut reader) =
        (Pencil::blank(genre, Size { rows, columns })?, Reader(link.body));
    genre.codecs.iter().try_for_each(|&codec| reader.layer(codec, &mut puzzle))?;
    reader.finish()?;
    puzzle.validated()
}

/// Writes places. `item` is told how many empty ones follow a clue, and says how many it covers.
/// The letters from `first_gap` on are for runs of the others.
fn write_places(
    clues: &[Clue],
    first_gap: u32,
    item: &dyn Fn(Clue, u32) -> (String, u32),
) -> String {
    let (mut text, mut rest) = (String::new(), clues);
    while let Some((&clue, later)) = rest.split_first() {
        let empty = later.iter().take(36).take_while(|clue| !clue.is_some()).count() as u32;
        let (own, covered) = match (clue, empty.min(35 - first_gap)) {
            (Clue::None, run) => (letter(first_gap + run).to_string(), run),
            _ => item(clue, empty),
        };
        text += &own;
        rest = &later[covered as usize..];
    }
    text
}

fn write_numbers(clues: &[Clue]) -> String {
    let number = |clue: Clue| match clue.number() {
        None => ".".to_owned(),
        Some(number @ 0..16) => format!("{number:x}"),
        Some(number @ 16..256) => format!("-{number:x}"),
        Some(number @ 256..4096) => format!("+{number:x}"),
        Some(number @ 4096..8192) => format!("={:03x}", number - 4096),
        Some(number @ 8192..12240) => format!("@{:03x}", number - 8192),
        Some(number) => format!("*{:04x}", number - 12240),
    };
    write_places(clues, 16, &|clue, _| (number(clue), 0))
}

fn write_packed(digits: &[u32], base: u32, each: usize) -> String {
    let pack = |own: &[u32]| (0..each).fold(0, |all, at| all * base + own.get(at).unwrap_or(&0));
    digits.chunks(each).map(pack).map(letter).collect()
}

pub(crate) fn write_rooms(
    size: Size,
    rooms: &[u32],
    stubs: &BTreeSet<[usize; 2]>,
) -> Result<String> {
    if size.patches(rooms).len() != super::size::members(rooms).len() {
        return Err(Error::refused("a link cannot hold a room in several parts"));
    }
    let borders = |side: Side| {
        let border = |cell: usize| {
            size.step(cell, side)
                .map(|next| u32::from(rooms[cell] != rooms[next] || stubs.contains(&[cell, next])))
        };
        write_packed(&Vec::from_iter(size.cells().filter_map(border)), 2, 5)
    };
    Ok(borders(Side::East) + &borders(Side::South))
}

fn write_layer(codec: Codec, puzzle: &Pencil) -> Result<String> {
    let (size, clues) = (puzzle.size, &puzzle.clues[..]);
    let cannot = |what: &str| Err(Error::refused(format!("a link cannot hold {what}")));
    let is_over = |most: u32| {
        clues.iter().any(|clue| matches!(*clue, Clue::Number(n) | Clue::Arrow(n, _) if n > most))
    };
    Ok(match codec {
        Codec::AnyNumbers if puzzle.clued().next().is_none() => String::new(),
        Codec::Numbers | Codec::AnyNumbers => write_numbers(clues),
        Codec::SmallNumbers => write_places(clues, 16, &|clue, empty| match clue.number() {
            Some(number) => (letter(number + 5 * empty.min(2)).to_string(), empty.min(2)),
            None => (".".to_owned(), 0),
        }),
        Codec::FullGrid | Codec::Arrows if is_over(255) => return cannot("a number over 255"),
        Codec::FullGrid => String::from_iter(clues.iter().map(|clue| match clue.number() {
            Some(number @ 0..36) => letter(number).to_string(),
            Some(number) => format!("-{}{}", letter(number / 36), letter(number % 36)),
            None => ".".to_owned(),
        })),
        Codec::Arrows => write_places(clues, 10, &|clue, _| match clue {
            Clue::Arrow(number @ 0..16, side) => (format!("{}{number:x}", side as u32 + 1), 0),
            Clue::Arrow(number, side) => (format!("{}{number:x}", side as u32 + 6), 0),
            _ => ("0.".to_owned(), 0),
        }),
        Codec::Circles => {
            write_packed(&Vec::from_iter(clues.iter().map(|clue| clue.number().unwrap_or(0))), 3, 3)
        }
        Codec::Trees => {
            write_places(clues, 18, &|_, empty| (letter(empty.min(17)).to_string(), empty.min(17)))
        }
        Codec::Dots => write_places(clues, 16, &|clue, empty| {
            let colour = clue.number().unwrap_or(WHITE) - WHITE;
            (letter(2 * empty.min(7) + colour).to_string(), empty.min(7))
        }),
        Codec::Sums => {
            let is_rim = |cell: &usize| size.split(*cell).contains(&0);
            if size.rows.min(size.columns) < 2
                || size.cells().filter(is_rim).any(|at| !clues[at].is_some())
            {
                return cannot("a cell to fill in the top row or the left column");
            }
            let sum = |sum: Option<u32>| match sum.unwrap_or(0) {
                0 => '-',
                sum @ 1..20 => letter(sum),
                sum => letter(sum - 10).to_ascii_uppercase(),
            };
            let inner: Vec<Clue> = inner_cells(size).map(|cell| clues[cell]).collect();
            let mut text = write_places(&inner, 20, &|clue, _| match clue {
                Clue::Sums { down, across } if down.or(across).is_some() => {
                    (format!("{}{}", sum(down), sum(across)), 0)
                }
                _ => (".".to_owned(), 0),
            });
            for (cell, side) in heads(size, clues) {
                if let Clue::Sums { down, across } = clues[cell] {
                    let _ =
                        write!(text, "{}", sum(if side == Side::South { down } else { across }));
                }
            }
            text
        }
        Codec::Borders => write_rooms(size, &puzzle.rooms, &puzzle.stubs)?,
        Codec::RoomNumbers => {
            let clue =
                |room: Vec<usize>| room.into_iter().map(|at| clues[at]).find(|clue| clue.is_some());
            write_numbers(&Vec::from_iter(
                puzzle.members().into_iter().map(|room| clue(room).unwrap_or_default()),
            ))
        }
        Codec::Counts(sides) => {
            let clue = |view: usize| {
                puzzle.outside[view].as_ref().map_or(Clue::None, |own| Clue::Number(own[0]))
            };
            write_numbers(&Vec::from_iter(
                sides.iter().flat_map(|&side| size.views_from(side)).map(clue),
            ))
        }
        Codec::Runs => {
            let mut all = Vec::new();
            for (view, room) in run_slots(size) {
                let Some(runs) = puzzle.outside[view].as_ref().filter(|runs| runs.len() <= room)
                else {
                    return cannot("a line whose runs are unknown, or too many");
                };
                all.extend(runs.iter().rev().map(|&run| Clue::Number(run)));
                all.resize(all.len() + room - runs.len(), Clue::None);
            }
            write_numbers(&all)
        }
    })
}

pub(crate) fn write(puzzle: &Pencil) -> Result<String> {
    let genre = puzzle.genre;
    let Some(name) = genre.link_names.first() else {
        return Err(Error::refused(format!("puzz.link has no {}", genre.name)));
    };
    if let Some(variant) = genre.variant.as_ref().filter(|_| puzzle.is_variant) {
        return Err(Error::refused(format!("a link cannot hold ‹{}›", variant.switch[0].name)));
    }
    let body: String =
        genre.codecs.iter().map(|&codec| write_layer(codec, puzzle)).collect::<Result<_>>()?;
    let less = usize::from(genre.vocabulary == Vocabulary::Sums);
    let size = Size { rows: puzzle.size.rows - less, columns: puzzle.size.columns - less };
    Ok(Link { name, size, body: &body }.url())
}
