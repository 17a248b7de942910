//! Packings as text, in forms that `check` reads back.

use std::collections::BTreeSet;

use rust_decimal::Decimal;

use crate::input::shown;
use crate::input::table::{self, TitledCells};
use crate::present::{Layout, Style, aligned, counted, joined, printable};
use crate::puzzle::{Error, Puzzle, Result};
use crate::puzzles::pack::read::number::{self, Marks};
use crate::puzzles::pack::shape::Shape;
use crate::puzzles::pack::{Goal, Pack, Packing, Placement};
use crate::render::{board_text, region_letter};

/// The columns of a plan. The first five are always there, and the last only with mixed stock.
pub const COLUMNS: [&str; 9] =
    ["name", "x", "y", "width", "height", "bin", "material", "cells", "stock"];
const MAX_MATRIX_CELLS: u64 = 4_000_000;
const NOTHING: &str = "nothing is placed";

pub fn cells(placement: &Placement) -> [String; 9] {
    let Placement { name, x, y, width, height, bin, material, .. } = placement;
    let drawn = placement.cells.as_ref().map_or(String::new(), |cells| {
        let [x, y, width, height] =
            [x, y, width, height].map(|&length| u32::try_from(length).unwrap_or(0));
        let mut rows = vec![vec!['.'; width as usize]; height as usize];
        cells.iter().for_each(|cell| rows[(cell[1] - y) as usize][(cell[0] - x) as usize] = 'X');
        joined(rows.into_iter().map(String::from_iter), "/")
    });
    [
        name.clone(),
        x.to_string(),
        y.to_string(),
        width.to_string(),
        height.to_string(),
        bin.to_string(),
        material.clone(),
        drawn,
        placement.stock.clone(),
    ]
}

pub fn write(pack: &Pack, packing: &Packing, style: Style) -> String {
    let mut rows: Vec<[String; 9]> = pack
        .placements(packing)
        .iter()
        .map(|placement| cells(placement).map(|cell| printable(&cell)))
        .collect();
    let has_drawn = rows.iter().any(|row| !row[7].is_empty());
    let shown = [1, 2, 3, 4]
        .into_iter()
        .chain(pack.goal().has_many_bins().then_some(5))
        .chain(has_drawn.then_some(7));
    let mut shown: Vec<usize> = shown.collect();
    if style.layout == Layout::Line && !rows.is_empty() {
        let word = |row: &[String; 9]| {
            format!(
                "{}@{}",
                row[0],
                joined(
                    shown.iter().map(|&column| &row[column]).filter(|cell| !cell.is_empty()),
                    ","
                )
            )
        };
        return joined(rows.iter().map(word), "; ") + "\n";
    }
    let numbers = 1..1 + shown.len() - usize::from(has_drawn);
    shown.extend(
        [6, 8].into_iter().filter(|&column| rows.iter().any(|row| !row[column].is_empty())),
    );
    for (row, placed) in rows.iter_mut().zip(&packing.placed) {
        let lengths = [pack.on_sheet(placed.at.map(i64::from)), placed.shape.size()];
        row[1..5]
            .iter_mut()
            .zip(lengths.as_flattened())
            .for_each(|(cell, &length)| *cell = pack.length_text(length));
        // Two spaces end a cell.
        [6, 8]
            .into_iter()
            .for_each(|column| row[column] = joined(row[column].split_whitespace(), " "));
    }
    let picture = match style.layout {
        Layout::Board if pack.bin.width as usize <= style.width => {
            board_text(&pack.draw(Some(packing)), style.width)
        }
        Layout::Matrix => matrix(pack, packing),
        _ => None,
    };
    let label = |at: usize| {
        if picture.is_some() && style.layout == Layout::Board {
            region_letter(at).to_string()
        } else {
            (at + 1).to_string()
        }
    };
    let line = |label: String, cell: &dyn Fn(usize) -> String| {
        [label].into_iter().chain(shown.iter().chain(&[0]).map(|&column| cell(column))).collect()
    };
    let mut table: Vec<Vec<String>> =
        vec![line("piece".to_owned(), &|column| COLUMNS[column].to_owned())];
    table.extend(rows.iter().enumerate().map(|(at, row)| {
        line(label(at), &|column| {
            if row[column].is_empty() { "-".to_owned() } else { row[column].clone() }
        })
    }));
    let table = if rows.is_empty() { format!("{NOTHING}\n") } else { aligned(&table, numbers) };
    let left_out =
        pack.unplaced(packing).into_iter().filter(|_| style.layout != Layout::Line).map(|piece| {
            let copies = if piece.copies > 1 {
                format!(" ({} copies)", piece.copies)
            } else {
                String::new()
            };
            format!("left out: {}{copies}: {}\n", printable(&piece.name), piece.reason)
        });
    picture
        .map(|picture| picture + "\n")
        .into_iter()
        .chain([table])
        .chain(sheet_lines(pack, packing))
        .chain(left_out)
        .collect()
}

/// For a cutting plan, a line on each sheet, and one on those that no saw can cut.
fn sheet_lines(pack: &Pack, packing: &Packing) -> Vec<String> {
    let bins = if pack.is_plan() { pack.bins(packing) } else { Vec::new() };
    let line = |(number, bin)| {
        let mut line = format!(
            "bin {number}: {}; {} used",
            pack.bin_title(bin),
            pack.percent_used(std::slice::from_ref(bin))
        );
        if pack.stock.is_priced {
            line += &format!("; cost {}", pack.cost(pack.stock.rows[bin.row].cost));
        }
        if pack.stages.is_some() {
            line += &format!("; {}", counted(bin.sawing.cuts.len(), "cut"));
        }
        line.extend(
            pack.useful_offcuts(bin)
                .first()
                .map(|&size| format!("; largest offcut {}", pack.size_text(size))),
        );
        joined(printable(&line).split_whitespace(), " ")
    };
    (1usize..).zip(&bins).map(line).chain(pack.unsawable(&bins)).map(|line| line + "\n").collect()
}

/// The number of the piece on each cell, or 0; bins one below the other.
fn matrix(pack: &Pack, packing: &Packing) -> Option<String> {
    let height = if pack.goal() == Goal::Height { packing.height() } else { pack.bin.height };
    let rows = u64::from(height) * u64::from(packing.bins().max(1));
    let is_plain = pack.stock.rows.len() == 1 && pack.stock.trim == 0;
    if !is_plain
        || pack.decimals > 0
        || rows.saturating_mul(pack.bin.width.into()) > MAX_MATRIX_CELLS
    {
        return None;
    }
    let mut numbers = ndarray::Array2::zeros((rows as usize, pack.bin.width as usize));
    for (number, placed) in (1usize..).zip(&packing.placed) {
        for [x, y] in Shape::cells(&placed.shape) {
            numbers[(
                (placed.bin * height + placed.at[1] + y) as usize,
                (placed.at[0] + x) as usize,
            )] = number;
        }
    }
    Some(numbers.rows().into_iter().map(|row| joined(row, " ") + "\n").collect())
}

pub fn is_table_header(line: &str) -> bool {
    line.split_whitespace().take(3).eq(["piece", "x", "y"])
}

/// Reads the table, the one-line form, or a plan in CSV.
pub fn read(text: &str, notes: &mut Vec<String>) -> Result<Vec<Placement>> {
    // As in a cut list, the other numbers say what `1,529` means.
    let mut marks = Marks::default();
    marks.semicolons = text.contains("x;y") || text.contains("x\";\"y");
    let mut unused = BTreeSet::new();
    let _ = rows(text, |row| {
        let titles = row.0.iter().filter(|cell| !cell.1.is_empty()).map(|cell| cell.0);
        unused.extend(titles.filter(|title| !is_read(title)).map(shown));
        COLUMNS[1..5]
            .iter()
            .filter_map(|column| row.cell(column))
            .for_each(|cell| marks.learn(cell));
        Ok(())
    });
    let placements = rows(text, |row| placement(row, &mut marks));
    notes.extend(marks.note);
    notes.extend(
        (!unused.is_empty()).then(|| format!("columns not used: {}", joined(unused, ", "))),
    );
    placements
}

/// Whether a plan's column is used, or follows from those that are.
fn is_read(title: &str) -> bool {
    COLUMNS.contains(&title) || ["sheet", "rotated"].contains(&title)
}

fn rows<T>(text: &str, mut placement: impl FnMut(&TitledCells) -> Result<T>) -> Result<Vec<T>> {
    let mut lines = (1..).zip(text.lines());
    if let Some((_, header)) = lines.find(|(_, line)| is_table_header(line)) {
        let header: Vec<&str> = header.split_whitespace().skip(1).collect();
        let rows = lines.map_while(|(number, line)| Some((number, table_row(line, header.len())?)));
        return rows
            .map(|(number, row)| {
                placement(&TitledCells(header.iter().copied().zip(row).collect()))
                    .map_err(|error| error.or_at_line(number))
            })
            .collect();
    }
    if let Some(plan) = table::rows(text, &COLUMNS[1..5], &mut placement) {
        return plan;
    }
    if text.lines().any(|line| line == NOTHING) {
        return Ok(Vec::new());
    }
    let word = |word: &str| {
        let no_form = || {
            Error::input(
                "no packing found; give what `solve` printed, a table with the columns name, x, y, width and height, or words such as 3x1@0,0,3,1; 2x2@0,1,2,2",
            )
        };
        let (name, figures) = word.trim().rsplit_once('@').ok_or_else(no_form)?;
        let named = COLUMNS[1..]
            .iter()
            .zip(figures.split(','))
            .map(|(&column, cell)| (if cell.contains('X') { "cells" } else { column }, cell));
        placement(&TitledCells(named.chain([("name", name)]).collect()))
    };
    line_words(text.lines().next().unwrap_or_default()).map(word).collect()
}

/// The words of the one-line form. A name may hold `; ` too, so a word ends only after its figures.
fn line_words(line: &str) -> impl Iterator<Item = &str> {
    let (mut start, mut end) = (0, 0);
    line.split("; ").filter_map(move |part| {
        let figures = part.rsplit_once('@').map_or("", |word| word.1);
        let (word, is_last) = (&line[start..end + part.len()], end + part.len() == line.len());
        end += part.len() + "; ".len();
        (is_last || figures.matches(',').count() >= 3).then(|| {
            start = end;
            word
        })
    })
}

/// The cells after a row's label; the last is the rest of the line.
fn table_row(line: &str, columns: usize) -> Option<Vec<&str>> {
    let (mut cells, mut rest) = (Vec::new(), line.trim());
    for _ in 0..columns {
        let (cell, after) = rest.split_once("  ")?;
        cells.push(cell);
        rest = after.trim_start();
    }
    Some(cells.into_iter().skip(1).chain([rest]).collect())
}

/// A position may be negative, which makes the plan invalid but not unreadable.
fn length(row: &TitledCells, column: &str, marks: &mut Marks) -> Result<Decimal> {
    let cell = row.cell(column).unwrap_or_default();
    let (sign, digits) = cell
        .strip_prefix('-')
        .map_or((Decimal::ONE, cell), |digits| (Decimal::NEGATIVE_ONE, digits));
    // A plan may be finer or larger than any cut list.
    let plain = |error| digits.parse().ok().filter(|_| digits.len() > 7).ok_or(error);
    number::length(digits, column, marks)
        .map(|length| length.0)
        .or_else(plain)
        .map(|length| sign * length)
}

fn placement(row: &TitledCells, marks: &mut Marks) -> Result<Placement> {
    let cell = |name: &str| row.cell(name);
    let text = |name: &str| cell(name).filter(|&text| text != "-").unwrap_or_default().to_owned();
    let [x, y, width, height] = ["x", "y", "width", "height"].map(|name| length(row, name, marks));
    let (x, y) = (x?, y?);
    let covered = |drawn: &str| {
        let corner = [x, y].map(|at| u32::try_from(at).unwrap_or(0));
        let rows = drawn.split('/').zip(0u32..);
        rows.flat_map(|(row, down)| {
            row.bytes().zip(0u32..).filter(|cell| cell.0 == b'X').map(move |(_, across)| {
                [corner[0].saturating_add(across), corner[1].saturating_add(down)]
            })
        })
        .collect()
    };
    let bin_column = ["bin", "sheet"].into_iter().find(|title| cell(title).is_some());
    Ok(Placement {
        name: cell("name").ok_or_else(|| Error::input("the plan has no column `name`"))?.to_owned(),
        x,
        y,
        width: width?,
        height: height?,
        bin: bin_column.map_or(Ok(1), |title| row.number(title))?,
        cells: cell("cells").filter(|drawn| drawn.contains('X')).map(covered),
        material: text("material"),
        rotated: false,
        stock: text("stock"),
    })
}
