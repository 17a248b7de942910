//! Packing on the page: its form, and a list of parts as a table.

use std::collections::BTreeSet;

use puzzlesat_encodings::Amo;

use super::Pack;
use super::read::Reading;
use super::spec::{Outline, PieceSpec};
use crate::input::table::Table;
use crate::present::editor::{Action, Effect, Gesture, Tool};
use crate::present::interactive::{Cells, Field, Interactive, Look, Panel, Written, past};
use crate::present::joined;
use crate::puzzle::drawing::Board;
use crate::puzzle::{Error, Options, Puzzle, Result};

const MAX_PIECES: u64 = 2000;
/// In a longer bin, cells are too small to click.
const MAX_CLICKED_SIDE: u32 = 50;

const GOALS: &[(&str, &str)] = &[
    ("pieces", "Most pieces"),
    ("area", "Most area"),
    ("value", "Most value"),
    ("all", "Every piece"),
    ("tile", "Cover every cell"),
    ("height", "Lowest strip"),
    ("bins", "Fewest bins"),
    ("cost", "Cheapest stock"),
];
const CUT_LIST: &str = "Name,Length,Width,Copies,Material\nSide,1800,560,2,Oak\nShelf,760,540,4,Oak\nDoor,900,390,4,Oak\nBack,1800,800,1,Hardboard\n";
const PARTS: &str = "Name,Length,Width,Copies,Material,Grain\nSide,1800,560,2,Oak,length\nShelf,760,540,4,Oak,\nDoor,900,390,2,Oak,length\nRail,760,80,3,Oak,\nBack,1800,800,1,Hardboard,\n";
const STOCK: &str = "Name,Length,Width,Copies,Cost,Material\nFull,2440,1220,any,90,Oak\nOffcut,1250,900,1,10,Oak\nThin,2440,1220,any,15,Hardboard\n";

pub(super) const PANEL: Panel = Panel {
    title: "Packing",
    has_encodings: false,
    most_rows: (u32::MAX, ""),
    fields: &[
        Field("pieces", "Pieces", Look::Table(|text| cells(text, false))),
        Field("stock", "Stock", Look::Table(|text| cells(text, true))),
        Field("bin", "Bin", Look::Unless("stock")),
        Field("goal", "Goal", Look::Labelled(GOALS)),
        Field("kerf", "Gap (kerf)", Look::Usual),
        Field("trim", "Trim", Look::Usual),
        Field("guillotine", "Cut by saw, edge to edge", Look::Usual),
        Field("rotate", "Pieces may turn", Look::Usual),
        Field("flip", "Pieces may be mirrored", Look::Usual),
    ],
    examples: &[
        // It names no goal, so a list that takes its place gets the goal that suits it.
        ("Pinwheel", &[("bin", "4x4"), ("pieces", "3x1:2 1x3:2 2x2")]),
        (
            "Pentominoes",
            &[
                ("bin", "10x6"),
                ("pieces", "pentominoes"),
                ("goal", "tile"),
                ("rotate", "1"),
                ("flip", "1"),
            ],
        ),
        (
            "Cut list",
            &[
                ("bin", "2440x1220"),
                ("pieces", CUT_LIST),
                ("goal", "bins"),
                ("rotate", "1"),
                ("kerf", "3"),
            ],
        ),
        (
            "Workshop",
            &[
                ("pieces", PARTS),
                ("stock", STOCK),
                ("goal", "cost"),
                ("guillotine", "1"),
                ("rotate", "1"),
                ("kerf", "3"),
                ("trim", "10"),
            ],
        ),
        ("Clash", &[("bin", "5x5"), ("pieces", "3x3:2 2x1:3"), ("goal", "all")]),
    ],
    ..Panel::PLAIN
};

impl Interactive for Pack {
    fn admit(&self, options: &Options) -> Result<()> {
        if options.amo != Amo::AUTO {
            return Err(Error::refused("the page packs with the encoding “auto” only"));
        }
        match self.kinds.iter().map(|kind| u64::from(kind.copies)).sum() {
            0..=MAX_PIECES => Ok(()),
            _ => {
                Err(past(MAX_PIECES, "pieces, where `any` counts as all that the bin has room for"))
            }
        }
    }

    fn setters_tools(&self) -> Vec<Tool> {
        let bin = self.draw(None);
        let has_cells = matches!(bin.board, Board::Bins { count: ..=1, decimals: 0 })
            && bin.width.max(bin.height) <= MAX_CLICKED_SIDE
            && self.spec.cutting.is_absent();
        let help = "Click or drag on the bin to make holes, or to fill them again.";
        let tool = Tool::new("Hole", Gesture::Sweep, Effect::Set, help);
        Vec::from_iter(has_cells.then_some(Tool { field: Some("hole"), ..tool }))
    }

    fn edited(&self, text: &str, _: &Tool, action: &Action) -> Result<String> {
        let holes = text.split(';').map(|hole| hole.replace(' ', ""));
        let mut holes = BTreeSet::from_iter(holes.filter(|hole| !hole.is_empty()));
        let path = Vec::from_iter(action.path.iter().map(|(y, x)| format!("{x},{y}")));
        match holes.contains(&path[0]) {
            true => holes.retain(|hole| !path.contains(hole)),
            false => holes.extend(path),
        }
        Ok(joined(holes, "; "))
    }
}

/// A cut list keeps its own columns, so that none is lost by an edit. Words become rows.
fn cells(text: &str, is_stock: bool) -> Result<Cells> {
    let read = match text.trim() {
        "" => Ok(Default::default()),
        _ => Reading { is_stock, ..Reading::default() }.file(text),
    };
    let is_header = |table: &Table| match &read {
        Ok(list) => {
            !list.titles.is_empty() && table.header.cells().take(list.titles.len()).eq(&list.titles)
        }
        // A list with a mistake in it is best mended in its cells.
        Err(_) => {
            table.header.cells().len() > 1
                && !table.header.cells().any(|title| title.contains(char::is_numeric))
        }
    };
    if let Some(table) = Table::candidates(text).find(is_header) {
        let source = if read.is_ok() { Written::Table } else { Written::FaultyTable };
        let mut cells = as_written(text, &table, source);
        let usual = titles(false, is_stock);
        if usual.starts_with(&cells.header) {
            cells.header = usual;
        }
        let has = |title: &str| cells.header.iter().any(|own| own.eq_ignore_ascii_case(title));
        let spare = if is_stock { ["Cost", "Material"] } else { ["Material", "Grain"] };
        cells.spare = spare.into_iter().filter(|title| !has(title) && !has("Shape")).collect();
        return Ok(cells);
    }
    let list = read?;
    let is_drawn = list.pieces.iter().any(|piece| !matches!(piece.outline, Outline::Rectangle(..)));
    let row = |piece: &PieceSpec| {
        let unit = piece.unit.unwrap_or_default();
        // A name that only repeats the shape is left out, so that it follows an edit of the shape.
        let is_automatic = is_shape_of(piece) && !text.contains(&format!("{}=", piece.name));
        let mut row = vec![if is_automatic { String::new() } else { piece.name.clone() }];
        row.extend(match (&piece.outline, is_drawn) {
            (Outline::Rectangle(length, width), false) => {
                vec![format!("{length}{unit}"), format!("{width}{unit}")]
            }
            _ if is_automatic => vec![piece.name.clone()],
            (outline, _) => vec![written(outline, unit)],
        });
        let endless = if piece.has_quantity { "any" } else { "" };
        row.push(piece.copies.map_or(endless.into(), |copies| copies.to_string()));
        row.push(piece.value.map(|value| value.to_string()).unwrap_or_default());
        row
    };
    let bin = |(bin, unit): &(Outline, Option<&str>)| {
        format!("bin {}\n", written(bin, unit.unwrap_or_default()))
    };
    let comments = text.lines().filter_map(|line| line.split_once('#'));
    // After an odd number of quotes, the sign is part of a name.
    let comments = comments.filter(|(before, _)| before.matches('"').count() % 2 == 0);
    let comments = comments.map(|(_, comment)| format!("# {}\n", comment.trim()));
    Ok(Cells {
        source: Written::Words,
        preamble: comments.chain(list.bin.as_ref().map(bin)).collect(),
        delimiter: ',',
        header: titles(is_drawn, is_stock),
        // Up to Copies. Even an empty Grain would make a puzzle's pieces a workshop's parts.
        needed: if is_drawn { 3 } else { 4 },
        rows: list.pieces.iter().map(row).collect(),
        spare: Vec::new(),
        lines: Vec::new(),
    })
}

fn titles(is_drawn: bool, is_stock: bool) -> Vec<String> {
    let titles = match (is_drawn, is_stock) {
        (true, _) => "Name Shape Copies Value",
        (false, false) => "Name Length Width Copies Value Material Grain",
        (false, true) => "Name Length Width Copies Cost Material",
    };
    titles.split(' ').map(str::to_owned).collect()
}

/// Whether the piece's name spells its shape, as `3x1` and `T4` do.
fn is_shape_of(piece: &PieceSpec) -> bool {
    let named = Reading::default().words(&[&piece.name]);
    named.is_ok_and(|list| matches!(&list.pieces[..], [only] if only.outline == piece.outline))
}

fn as_written(text: &str, table: &Table, source: Written) -> Cells {
    Cells {
        source,
        preamble: text.split_inclusive('\n').take(table.header.line - 1).collect(),
        delimiter: table.delimiter,
        header: table.header.cells().map(str::to_owned).collect(),
        needed: table.header.cells().len(),
        rows: table.records().map(|record| record.cells().map(str::to_owned).collect()).collect(),
        spare: Vec::new(),
        lines: table.records().map(|record| record.line).collect(),
    }
}

fn written(outline: &Outline, unit: &str) -> String {
    match outline {
        Outline::Rectangle(width, height) => format!("{width}x{height}{unit}"),
        Outline::Drawn(rows) => rows.join("/"),
        Outline::Strip(width) => format!("{width}{unit}"),
    }
}
