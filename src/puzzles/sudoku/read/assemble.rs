//! The last stage: gives each grid the rules and the notes that follow it.

use std::collections::HashSet;
use std::iter::Peekable;

use ndarray::Array2;

use super::{Entry, Layout, no_puzzle, prose};
use crate::input::shown;
use crate::puzzle::{Error, Result};
use crate::puzzles::sudoku::rules::{self, MAX_RULES, NO_OTHER_RULES, Statement, statements};
use crate::puzzles::sudoku::{Alphabet, Reading, Sudoku, default_box};

/// A puzzle gets at most this many notes, and one that counts the rest.
const MAX_NOTES: usize = 20;
/// This many kinds of numbered line are remembered, so that each is noted only twice.
const MAX_KINDS: usize = 1000;
/// A word this many lines above a grid, or fewer, is its title.
const TITLE_DISTANCE: usize = 2;
/// Words that programs print below a grid, and that are surely no rule.
const VERDICTS: [&str; 9] =
    ["solved", "unique", "valid", "easy", "medium", "hard", "expert", "done", "end"];

/// A part of the input, with the line that it starts on.
pub(super) enum Piece {
    Grid(usize, Result<Draft>),
    Rules(usize, Result<Vec<Statement>>),
    /// A line that is neither a row nor a rule.
    Words(usize, String),
    /// Words that go with the grid before them, such as another field of its record.
    Remark(usize, String),
    Note(usize, String),
}

/// Words that may matter to a grid.
struct Remark {
    line: usize,
    text: String,
    is_above: bool,
}

/// A grid whose rules are not known yet. It needs boxes only if they do not give it regions.
pub(crate) struct Draft {
    pub(super) clues: Array2<u16>,
    pub(super) alphabet: Alphabet,
    /// As the input states or draws them.
    pub(super) boxes: Option<(usize, usize)>,
    /// A link's rules in words.
    pub(super) prose: String,
    /// The kinds of a link's drawings that stand for no rule of its own.
    pub(super) decorations: Vec<String>,
}

impl Draft {
    pub fn new(clues: Array2<u16>) -> Draft {
        let (prose, decorations) = Default::default();
        Draft { clues, alphabet: Alphabet::Numbers, boxes: None, prose, decorations }
    }

    /// Refuses a remark that states another size, or a rule that the puzzle lacks.
    fn check_remark(&self, remark: &Remark, rules: &[Statement]) -> Result<()> {
        let (size, Remark { line, text, is_above }) = (self.clues.nrows(), remark);
        // Benchmarks give the size of a box in its place.
        let is_other = |side: usize| side != size && side.saturating_mul(side) != size;
        let cause = match prose::unheld(text, rules).filter(|_| !is_complete(rules)) {
            Some(words) => {
                format!(
                    "`{}` may state a rule that the puzzle lacks; {}",
                    shown(words),
                    prose::CURE
                )
            }
            None if *is_above && prose::stated_size(text).is_some_and(is_other) => format!(
                "`{}` is not the size of the grid below, which has {size} rows; correct one of them",
                shown(text)
            ),
            None => return Ok(()),
        };
        Err(Error::at_line(*line, cause))
    }

    fn doubt(&self, rules: &[Statement]) -> Option<String> {
        let what = match (prose::unheld(&self.prose, rules), self.decorations.first()) {
            _ if is_complete(rules) => return None,
            (Some(words), _) => format!("its prose `{}`", shown(words)),
            (None, drawn) => format!("its decoration `{}`", drawn?),
        };
        Some(format!(
            "the rules that f-puzzles holds do not give exactly one solution, and {what} may stand for another; {}",
            prose::CURE
        ))
    }

    /// The puzzle with these rules and the layout's.
    pub fn finish(
        self,
        mut rules: Vec<Statement>,
        layout: &Layout,
        mut notes: Vec<String>,
    ) -> Result<Sudoku> {
        let size = self.clues.nrows();
        if let Some(asked) = layout.size.filter(|&asked| asked != size) {
            return Err(Error::input(format!(
                "this grid has {size} rows, but ‹size› asks for {asked}"
            )));
        }
        if layout.is_typed {
            rules.iter().try_for_each(Statement::refuse_jumps)?;
        }
        rules.extend_from_slice(&layout.rules);
        let has_regions = rules::has_regions(&rules);
        let stated = layout.boxes.or(self.boxes).or(has_regions.then_some((1, size)));
        let (rows, columns) = stated.map_or_else(|| default_box(size), Ok)?;
        if has_regions && layout.boxes.is_some_and(|boxes| boxes.0 > 1) {
            notes.push("the regions take the place of the boxes, so ‹box› is not used".to_owned());
        }
        let first = self.alphabet.symbol(1);
        if first == "0"
            && let Some(rule) = rules.iter().find(|rule| rule.depends_on_first_value())
        {
            return Err(rule.refusal(format!(
                "rules count values from 1, but this grid counts from 0; write it with 1 to {size}"
            )));
        }
        if !["0", "1"].contains(&&*first) && rules.iter().any(Statement::depends_on_first_value) {
            notes.push(format!("rules count values from 1, so `{first}` counts as 1"));
        }
        let has_guessed_boxes = stated.is_none() && rows != columns;
        let reading = Reading { notes, has_guessed_boxes, doubt: self.doubt(&rules) };
        let sudoku = Sudoku {
            alphabet: self.alphabet,
            reading,
            ..Sudoku::with_boxes(self.clues, rows, columns)?
        };
        let mut sudoku = sudoku.stating(rules)?;
        if let Some(turned) = sudoku.with_turned_boxes()
            && !sudoku.clashing_clues().is_empty()
            && turned.clashing_clues().is_empty()
        {
            let note = format!(
                "the clues clash in boxes of {rows}x{columns}, but not with ‹box {columns}x{rows}›"
            );
            sudoku.reading.notes.push(note);
        }
        Ok(sudoku)
    }
}

fn is_complete(rules: &[Statement]) -> bool {
    rules.iter().any(|rule| rule.name() == NO_OTHER_RULES)
}

pub(super) fn entries(
    pieces: impl Iterator<Item = Piece>,
    layout: Layout,
) -> impl Iterator<Item = Entry> {
    let (mut pieces, mut notes, mut is_first) = (pieces.peekable(), Notes::default(), true);
    let mut remarks = Vec::new();
    std::iter::from_fn(move || {
        let is_first = std::mem::take(&mut is_first);
        let above = between_grids(&mut pieces, &mut notes, &mut remarks, false);
        let Some(Piece::Grid(line, draft)) = pieces.next() else {
            return is_first.then(|| Entry { line: 1, puzzle: above.and(Err(no_puzzle())) });
        };
        let mut own = std::mem::take(&mut remarks);
        let below = between_grids(&mut pieces, &mut notes, &mut remarks, true);
        own.extend(remarks.extract_if(.., |remark| !remark.is_above));
        let notes = notes.take();
        let puzzle = above.and(draft).and_then(|draft| {
            let below = below?;
            if !own.is_empty() {
                let rules = [&below[..], &layout.rules].concat();
                own.iter().try_for_each(|remark| draft.check_remark(remark, &rules))?;
            }
            draft.finish(below, &layout, notes)
        });
        Some(Entry { line, puzzle: puzzle.map_err(|error| error.or_at_line(line)) })
    })
}

/// Reads up to the next grid. Returns the rules there, which must follow a grid.
fn between_grids(
    pieces: &mut Peekable<impl Iterator<Item = Piece>>,
    notes: &mut Notes,
    remarks: &mut Vec<Remark>,
    follows_grid: bool,
) -> Result<Vec<Statement>> {
    let mut all = Ok(Vec::new());
    let mut remark = |line: usize, text: &str, is_above: bool| {
        let may_matter = prose::unheld(text, &[]).is_some() || prose::stated_size(text).is_some();
        if may_matter && remarks.len() < MAX_KINDS {
            remarks.push(Remark { line, text: text.to_owned(), is_above });
        }
    };
    while let Some(piece) = pieces.next_if(|piece| !matches!(piece, Piece::Grid(..))) {
        let found = match piece {
            Piece::Rules(_, found) if follows_grid => found,
            Piece::Rules(line, _) => Err(Error::at_line(
                line,
                "a rule follows its grid; move it there, or start the line with # if it is a title",
            )),
            Piece::Words(line, text) => {
                let text = text.trim_matches(|c: char| c.is_whitespace() || ",;\"".contains(c));
                let is_title = matches!(pieces.peek(), Some(Piece::Grid(below, _)) if *below <= line + TITLE_DISTANCE);
                if follows_grid && is_meant_as_rule(text, is_title) {
                    statements(text, Some(line))
                } else {
                    remark(line, text, is_title || !follows_grid);
                    notes.add(
                        line,
                        format!("`{}` is neither a row nor a rule, and is not used", shown(text)),
                    );
                    continue;
                }
            }
            Piece::Remark(line, text) => {
                remark(line, &text, !follows_grid);
                continue;
            }
            Piece::Note(line, text) => {
                notes.add(line, text);
                continue;
            }
            Piece::Grid(..) => break,
        };
        all = all.and_then(|mut all: Vec<Statement>| {
            all.extend(found?);
            if all.len() > MAX_RULES { Err(rules::too_many_rules()) } else { Ok(all) }
        });
    }
    all
}

/// Whether this is one lowercase word, as a rule that we lack would be. With numbers after it, it is
/// rather a remark such as `level 3`, unless it has a hyphen or is the name of a rule.
fn is_meant_as_rule(text: &str, is_title: bool) -> bool {
    let mut words = text.split_whitespace();
    let name = words.next().unwrap_or_default();
    let is_remark =
        is_title || VERDICTS.contains(&name) || (name != text && statements(name, None).is_err());
    name.starts_with(|c: char| c.is_ascii_lowercase())
        && name.chars().all(|c| c.is_ascii_lowercase() || c == '-')
        && words.all(|word| word.parse::<u32>().is_ok())
        && (name.contains('-') || !is_remark)
}

#[derive(Default)]
struct Notes {
    listed: Vec<String>,
    unlisted: usize,
    /// The notes that were made once, and twice, without their numbers.
    kinds: [HashSet<String>; 2],
}

impl Notes {
    /// A list may have a title or a rating for each puzzle, so notes that differ only in their
    /// numbers end after the second.
    fn add(&mut self, line: usize, mut text: String) {
        let kind: String = text.chars().filter(|c| !c.is_ascii_digit() && *c != '.').collect();
        if self.kinds[1].contains(&kind) {
            return;
        }
        if self.kinds[0].contains(&kind) {
            text += "; nor is its like in later lines";
            self.kinds[1].insert(kind);
        } else if kind.len() < text.len() && self.kinds[0].len() < MAX_KINDS {
            self.kinds[0].insert(kind);
        }
        match self.listed.len() {
            MAX_NOTES => self.unlisted += 1,
            _ => self.listed.push(format!("line {line}: {text}")),
        }
    }

    fn take(&mut self) -> Vec<String> {
        let unlisted = std::mem::take(&mut self.unlisted);
        self.listed.extend((unlisted > 0).then(|| format!("{unlisted} more lines are not used")));
        std::mem::take(&mut self.listed)
    }
}
