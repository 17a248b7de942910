//! Answers as text and JSON, and back.

use super::answer::{DOWN, Marking, SHADED};
use super::clue::Vocabulary;
use super::size::{Side, Size};
use super::text::{self, grid_text};
use super::{Pencil, Values, link};
use crate::input::shown;
use crate::present::interactive::Interactive;
use crate::present::{About, Layout, Notation, Present, Record, Style, Submitted, Table};
use crate::puzzle::drawing::{Drawing, Mark, Role};
use crate::puzzle::{Error, Puzzle, Result};
use crate::render::board_text;

impl About for Pencil {
    fn interactive(&self) -> &dyn Interactive {
        self
    }

    fn title(&self) -> String {
        format!("{} {}x{}", self.genre.title, self.size.rows, self.size.columns)
    }

    fn rules(&self) -> Vec<String> {
        let strict = self.genre.variant.as_ref().filter(|_| self.is_strict()).map(|own| own.rule);
        self.genre.rules.iter().copied().chain(strict).map(str::to_owned).collect()
    }

    fn converted(&self, to: Notation) -> Result<String> {
        match to {
            Notation::Link => link::write(self),
            Notation::Text => Ok(text::write(self)),
        }
    }

    fn is_small(&self) -> bool {
        true
    }
}

impl Present for Pencil {
    fn add_solution(&self, record: &mut Record, key: &str, values: &Values) {
        record.add(key, Vec::from_iter(self.tokens(values).chunks(self.size.columns)));
    }

    fn text(&self, values: &Values, style: Style) -> String {
        let mut tokens = self.tokens(values);
        match style.layout {
            Layout::Line => return tokens.join(" ") + "\n",
            Layout::Matrix => {}
            Layout::Board if self.has_lines() => {
                if let Some(picture) = board_text(&self.draw(Some(values)), style.width) {
                    return picture;
                }
            }
            Layout::Board => {
                for (cell, token) in tokens.iter_mut().enumerate() {
                    match (u32::from(token != "-") * values[cell], &**token) {
                        (0, _)
                            if self.clues[cell].is_some()
                                && self.genre.marking != Marking::Loop =>
                        {
                            *token = self.genre.vocabulary.write(self.clues[cell])
                        }
                        (0, _) => *token = ".".to_owned(),
                        (_, "x") => *token = "■".to_owned(),
                        _ => {}
                    }
                }
            }
        }
        grid_text(&tokens, self.size.columns)
    }

    fn table<'t>(&'t self, values: &'t Values) -> Table<'t> {
        let row = |(cell, token)| {
            let [row, column] = self.size.place(cell);
            vec![row.to_string(), column.to_string(), token]
        };
        let rows = Box::new(self.tokens(values).into_iter().enumerate().map(row));
        Table { header: vec!["row", "column", "value"], rows }
    }

    fn read_solution(&self, text: &str, _: &mut Vec<String>) -> Result<Submitted<Values>> {
        // The line that says how it was solved ends in its time.
        let lines = text.trim().lines().take_while(|line| !line.trim_end().ends_with("s)"));
        let lines: Vec<&str> = lines.collect();
        if self.has_lines() && lines.iter().any(|line| line.contains(['─', '│', '═', '║']))
        {
            return Ok(self.read_picture(&lines));
        }
        let tokens = match self.read_tokens(&lines.join("\n"))? {
            Ok(tokens) => tokens,
            Err(why) => return Ok(Err(vec![why])),
        };
        self.values(&tokens).map(Ok).map_err(|cell| {
            let (token, place) = (shown(&tokens[cell]), self.size.name(cell));
            Error::input(format!("`{token}` in {place} is no part of an answer to {}", self.name()))
        })
    }

    fn mark_faults(&self, values: &Values, drawing: &mut Drawing) {
        let cells = self.faults(values).into_iter().flat_map(|fault| fault.cells);
        let clash = |cell| Mark::Shade { at: self.size.xy(cell), role: Role::Conflict };
        drawing.marks.extend(std::collections::BTreeSet::from_iter(cells).into_iter().map(clash));
    }

    fn differences(&self, first: &Values, second: &Values) -> Vec<(usize, usize)> {
        let cells = self.size.cells().filter(|&cell| first[cell] != second[cell]);
        cells.map(|cell| self.size.split(cell).into()).collect()
    }
}

impl Pencil {
    /// Whether a terminal shows its answer in lines.
    fn has_lines(&self) -> bool {
        use Marking::*;
        matches!(self.genre.marking, Loop | Lines | Bridges | Regions)
    }

    /// A token for each cell, or why the grid is not this puzzle's.
    fn read_tokens(&self, text: &str) -> Result<Result<Vec<String>, String>> {
        let size @ Size { rows, columns } = self.size;
        let all: Vec<Vec<String>> = match serde_json::from_str(text) {
            Ok(all) => all,
            Err(_) => {
                let has_commas = self.genre.vocabulary == Vocabulary::Sums
                    && text.contains(' ')
                    && !text.starts_with('[');
                let all = text::rows(text, has_commas);
                let has_size = all.len() == rows + 1 && all[0].size() == Some(size);
                all[usize::from(has_size)..].iter().map(|row| row.cells(columns)).collect()
            }
        };
        match &all[..] {
            [] => Err(Error::input("there is no answer; write a line of tokens for each row")),
            [header, cells @ ..] if header == &["row", "column", "value"] => {
                let mut tokens = vec![String::new(); size.area()];
                for (line, cell) in (2..).zip(cells) {
                    let along = |at: usize, end| {
                        cell.get(at)?.parse::<usize>().ok().filter(|n| (1..=end).contains(n))
                    };
                    let (Some(row), Some(column), Some(token)) =
                        (along(0, rows), along(1, columns), cell.get(2))
                    else {
                        return Err(Error::at_line(line, "this is no cell of the grid"));
                    };
                    tokens[size.cell(row - 1, column - 1)] =
                        token.trim_start_matches('\'').to_owned();
                }
                Ok(Ok(tokens))
            }
            [line] if line.len() == size.area() => Ok(Ok(line.clone())),
            _ if all.len() != rows => Ok(Err(format!("it has {} rows, not {rows}", all.len()))),
            _ => Ok(match all.iter().position(|row| row.len() != columns) {
                Some(at) => {
                    Err(format!("row {} has {} cells, not {columns}", at + 1, all[at].len()))
                }
                None => Ok(all.concat()),
            }),
        }
    }

    /// Reads what a terminal showed, in which a cell is four characters wide and two lines high.
    fn read_picture(&self, lines: &[&str]) -> Submitted<Values> {
        let size = self.size;
        if lines.len() != 2 * size.rows + 1 {
            return Err(vec![format!("it is no picture of {} rows", size.rows)]);
        }
        let lines: Vec<Vec<char>> = lines.iter().map(|line| line.chars().collect()).collect();
        let glyph = |cell: usize, [across, down]: [f32; 2]| {
            let [row, column] = size.split(cell).map(|along| along as f32 + 0.5);
            let line = &lines[(2.0 * row + down) as usize];
            line.get((4.0 * column + 2.0 * across) as usize).copied().unwrap_or(' ')
        };
        let strokes = |cell: usize, side: Side| match glyph(cell, side.offset()) {
            '─' | '│' => 1,
            '═' | '║' => 2,
            _ => 0,
        };
        let mut values = vec![0; size.area()];
        for cell in size.cells() {
            values[cell] = match self.genre.marking {
                Marking::Lines if glyph(cell, [0.0; 2]) == '■' => SHADED,
                Marking::Bridges => strokes(cell, Side::East) + DOWN * strokes(cell, Side::South),
                _ => Side::ALL.iter().map(|&side| strokes(cell, side).min(1) * side.bit()).sum(),
            };
        }
        let is_wall = |cell: usize, side: Side| strokes(cell, side) > 0;
        let mut sides = size.cells().flat_map(|cell| Side::ALL.map(|side| (cell, side)));
        if self.genre.marking == Marking::Regions {
            let side = |a, b| Side::ALL.into_iter().find(|&side| size.step(a, side) == Some(b));
            let regions =
                size.parts(&|_| true, &|a, b| side(a, b).is_some_and(|side| !is_wall(a, side)));
            for (number, cells) in (1..).zip(regions) {
                cells.into_iter().for_each(|cell| values[cell] = number);
            }
            values = self.renamed(&values);
        }
        let is_stray = |&(cell, side): &(usize, Side)| {
            is_wall(cell, side)
                != (values[cell] != size.step(cell, side).map_or(0, |at| values[at]))
        };
        match sides.find(is_stray) {
            Some((cell, _)) if self.genre.marking == Marking::Regions => {
                Err(vec![format!("a line ends or branches beside {}", size.name(cell))])
            }
            _ => Ok(values),
        }
    }
}
