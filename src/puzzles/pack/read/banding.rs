//! The columns of a cut list that say which edges of a part are banded.

use super::columns::{Column, Columns, Field, field_named};
use super::opencutlist;
use super::vocabulary::{is_among, mentions, words, yes_or_no};
use crate::input::table::Record;
use crate::puzzles::pack::spec::Banding;

const BANDING: &str = "edge edges edging edged band bands banding banded edgeband edgebanding eb lipping kante kanten kantenband chant chants canto bordo borde borda";
const UNBANDED: &str = "- – none n/a";

/// What a column is about.
enum Subject {
    /// One edge, clockwise from the top.
    Edge(usize),
    /// Any edges, which its cells name.
    Edges,
}

/// The edges of a piece as the list has it, clockwise from the top.
struct Edges {
    /// Whether the sides are Width and Height, so that the width is the one that lies level.
    is_width_level: bool,
}

impl Edges {
    fn of(columns: &Columns) -> Edges {
        let first = columns.sides().first().and_then(|side| side.field);
        Edges { is_width_level: first == Some(Field::Width) }
    }

    /// The first and the second edge that runs along a side.
    fn along(&self, side: &str) -> Option<[usize; 2]> {
        let translated = || opencutlist::meaning(side, false).map(|meaning| meaning.0);
        let field = if side == "b" { Some(Field::Width) } else { field_named(side) };
        let is_level = match field.or_else(translated)? {
            Field::Width => self.is_width_level,
            Field::Length => !self.is_width_level,
            Field::Height => false,
            _ => return None,
        };
        Some(if is_level { [0, 2] } else { [3, 1] })
    }

    /// The edges of a word such as `top`, `l1` or `2w`.
    fn named(&self, word: &str) -> Option<Vec<usize>> {
        if let Some(edge) = ["top", "right", "bottom", "left"].iter().position(|own| *own == word) {
            return Some(vec![edge]);
        }
        let edges = self.along(word.trim_matches(['1', '2']))?;
        match (word.as_bytes().first()?, word.as_bytes().last()?) {
            (b'1', _) | (_, b'1') => Some(vec![edges[0]]),
            (b'2', _) => Some(edges.into()),
            (_, b'2') => Some(vec![edges[1]]),
            _ => None,
        }
    }

    fn subject(&self, column: &Column) -> Option<Subject> {
        let title = &column.spaced;
        let rest: Vec<&str> = (words(title).filter(|word| !is_among(BANDING, word)))
            .filter(|word| !is_among("de del da", word))
            .collect();
        let is_titled = mentions(title, BANDING);
        let edge = match rest[..] {
            _ if column.field.is_some() => return None,
            [] => return is_titled.then_some(Subject::Edges),
            [word] if is_titled || is_among("l1 l2 w1 w2 b1 b2", word) => self.named(word)?,
            [side, number @ ("1" | "2")] if is_titled => self.named(&format!("{side}{number}"))?,
            _ => return None,
        };
        Some(Subject::Edge(edge[0]))
    }
}

/// The columns of one list that are about banding.
pub(super) struct Bands {
    edges: Edges,
    columns: Vec<(usize, Subject)>,
}

impl Bands {
    pub fn new(columns: &Columns) -> Bands {
        let edges = Edges::of(columns);
        let about = |column: &Column| Some((column.place, edges.subject(column)?));
        let columns = columns.all.iter().filter_map(about).collect();
        Bands { edges, columns }
    }

    pub fn uses(&self, column: &Column) -> bool {
        self.columns.iter().any(|(place, _)| *place == column.place)
    }

    pub fn of(&self, record: &Record) -> Banding {
        let mut banding = Banding::default();
        for (place, subject) in &self.columns {
            let cell = record.cell(*place);
            let (lowercase, answer) = (cell.to_lowercase(), yes_or_no(cell));
            if cell.is_empty() || answer == Some(false) || is_among(UNBANDED, &lowercase) {
                continue;
            }
            if let &Subject::Edge(edge) = subject {
                banding.edges[edge] = Some(if answer.is_some() { "" } else { cell }.to_owned());
                continue;
            }
            let named = words(&lowercase).map(|word| match word {
                "all" => Some(vec![0, 1, 2, 3]),
                _ => self.edges.named(word),
            });
            match named.collect::<Option<Vec<Vec<usize>>>>() {
                Some(edges) => {
                    edges
                        .concat()
                        .into_iter()
                        .for_each(|at| banding.edges[at] = Some(String::new()));
                }
                // Words that name no edge for certain are passed on, and not guessed at.
                None => banding.remark = cell.to_owned(),
            }
        }
        banding
    }
}
