//! Tables as spreadsheets save them: the one reader and writer of CSV.

use std::collections::VecDeque;
use std::io::{self, Read, Write};
use std::str::FromStr;

use csv::{ReaderBuilder, StringRecord};

use super::shown;
use crate::puzzle::{Error, Result};

/// What spreadsheets put between fields. The comma comes last, since between the others it may be a
/// decimal mark.
pub(crate) const DELIMITERS: [char; 3] = ['\t', ';', ','];

/// How far down a header is looked for, in lines that have letters.
const MAX_TITLE_LINES: usize = 100;
/// The rest of a long line is not searched, since a solution on one line may be megabytes.
const MAX_HEADER_BYTES: usize = 16 << 10;
/// What makes a spreadsheet take a cell for a formula.
const FORMULA_STARTS: [char; 6] = ['=', '+', '-', '@', '\t', '\r'];
/// Where a spreadsheet that expects another delimiter would start a new cell.
const CELL_BREAKS: [char; 4] = [';', '\t', '\n', '\r'];

fn reader<R: Read>(input: R, delimiter: char) -> csv::Reader<R> {
    let mut builder = ReaderBuilder::new();
    builder.delimiter(delimiter as u8).has_headers(false).flexible(true).from_reader(input)
}

/// A cell without the spaces around it, or the quotes that remain when a space comes first.
fn tidy(cell: &str) -> &str {
    let cell = cell.trim();
    cell.strip_prefix('"').and_then(|inner| inner.strip_suffix('"')).unwrap_or(cell).trim()
}

/// One row of a table.
#[derive(Clone, Default)]
pub(crate) struct Record {
    /// The line that it starts on, from 1.
    pub line: usize,
    cells: StringRecord,
}

impl Record {
    pub fn cells(&self) -> impl ExactSizeIterator<Item = &str> + Clone {
        (0..self.cells.len()).map(|place| self.cell(place))
    }

    /// The cell in a column, from 0; empty past the end of the row.
    pub fn cell(&self, place: usize) -> &str {
        tidy(self.cells.get(place).unwrap_or(""))
    }
}

/// Splits lines into cells one by one, for readers that stream or that mix tables with other lines.
pub(crate) struct LineSplitter {
    delimiter: char,
    reader: csv::Reader<VecDeque<u8>>,
    record: Record,
}

impl LineSplitter {
    /// Making one takes microseconds, so keep it for all the lines of a table.
    pub fn new(delimiter: char) -> LineSplitter {
        let reader = reader(VecDeque::new(), delimiter);
        LineSplitter { delimiter, reader, record: Record::default() }
    }

    /// The cells of `line`, which has no line ending. An empty line has none.
    pub fn split(&mut self, line: &str) -> &Record {
        // A quote that was never closed has run into the end of the input.
        if self.reader.is_done() || !self.reader.get_ref().is_empty() {
            *self = LineSplitter::new(self.delimiter);
        }
        self.record.cells.clear();
        if !line.is_empty() {
            self.reader.get_mut().extend(line.as_bytes());
            self.reader.get_mut().push_back(b'\n');
            // Text in memory, in rows of any length, cannot fail.
            let _ = self.reader.read_record(&mut self.record.cells);
        }
        &self.record
    }
}

/// A header, and the text from it on.
pub(crate) struct Table<'t> {
    text: &'t str,
    pub delimiter: char,
    pub header: Record,
}

impl<'t> Table<'t> {
    /// Every way to take one of the first lines for a header, from the top. The caller picks by the
    /// titles; whatever stands above is the table's caption. Excel's `sep=` line is heeded.
    pub fn candidates(text: &'t str) -> impl Iterator<Item = Table<'t>> {
        let stated = text.trim_start_matches('"').strip_prefix("sep=");
        let stated = stated.and_then(|rest| rest.chars().next()).filter(char::is_ascii);
        let mut rest = text;
        let starts = text.split_inclusive('\n').zip(1..).filter_map(move |(first, line)| {
            let start = rest;
            rest = &rest[first.len()..];
            (first.contains(char::is_alphabetic) && !is_comment(first)).then_some((start, line))
        });
        starts.take(MAX_TITLE_LINES).flat_map(move |(text, line)| {
            let start = &text.as_bytes()[..text.len().min(MAX_HEADER_BYTES)];
            let delimiters = stated.into_iter().chain(DELIMITERS.into_iter().rev()).chain(['|']);
            delimiters.filter_map(move |delimiter| {
                let cells = reader(start, delimiter).into_records().next()?.ok()?;
                Some(Table { text, delimiter, header: Record { line, cells } })
            })
        })
    }

    /// The records below the header that have something in them.
    pub fn records(&self) -> impl Iterator<Item = Record> + use<'t> {
        let (bytes, header_line) = (self.text.as_bytes(), self.header.line);
        let records = reader(bytes, self.delimiter).into_records().skip(1).flatten();
        let placed = records.map(move |cells| {
            let (start, line) = cells.position().map_or((0, 1), |at| (at.byte(), at.line()));
            // The position of a record is that of the empty lines before it.
            let before = bytes[start as usize..].iter().take_while(|b| matches!(b, b'\n' | b'\r'));
            let empty_lines = before.filter(|&&byte| byte == b'\n').count();
            Record { line: header_line + line as usize - 1 + empty_lines, cells }
        });
        placed.filter(|record| record.cells().any(|cell| !cell.is_empty()))
    }
}

/// A bare `#` may be the title of a column, or start a part number.
pub(crate) fn is_comment(text: &str) -> bool {
    text.trim_start().starts_with("# ")
}

/// The cells of a row of one of our own tables, each with the lowercase title of its column.
pub(crate) struct TitledCells<'r>(pub Vec<(&'r str, &'r str)>);

impl TitledCells<'_> {
    pub fn cell(&self, column: &str) -> Option<&str> {
        self.0.iter().find(|cell| cell.0 == column).map(|cell| cell.1.trim())
    }

    /// A whole number. A spreadsheet may have added decimals that are all zero.
    pub fn number<T: FromStr>(&self, column: &str) -> Result<T> {
        let cell = self.cell(column).filter(|cell| !cell.is_empty());
        let cell = cell.ok_or_else(|| Error::input(format!("the {column} is missing")))?;
        let pointed = cell.replace(',', ".");
        let digits = match pointed.split_once('.') {
            Some((whole, fraction)) if fraction.bytes().all(|digit| digit == b'0') => whole,
            _ => &pointed,
        };
        digits.parse().map_err(|_| {
            Error::input(format!("the {column} `{}` is not a valid number", shown(cell)))
        })
    }
}

/// What `read` makes of each row, if `text` has a header with all these columns. This reads back
/// what [`write`] wrote, also after a spreadsheet has saved it again.
pub(crate) fn rows<T>(
    text: &str,
    columns: &[&str],
    mut read: impl FnMut(&TitledCells) -> Result<T>,
) -> Option<Result<Vec<T>>> {
    let table = Table::candidates(text).find(|table| {
        columns.iter().all(|name| table.header.cells().any(|cell| cell.eq_ignore_ascii_case(name)))
    })?;
    let titles: Vec<String> = table.header.cells().map(str::to_lowercase).collect();
    let read_record = |record: Record| {
        let cells: Vec<String> = record.cells().map(unguarded).collect();
        let titled = titles.iter().zip(&cells).map(|(title, cell)| (&**title, &**cell));
        read(&TitledCells(titled.collect())).map_err(|error| error.or_at_line(record.line))
    };
    Some(table.records().map(read_record).collect())
}

/// Rows as CSV that a spreadsheet shows as they are. With a `header` this is the start of a file,
/// which gets a byte-order mark unless it is all ASCII: without one, Excel garbles `Tür`.
pub(crate) fn write(header: Option<&[&str]>, rows: &[Vec<String>]) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    if header.is_some() && !rows.iter().flatten().all(|cell| cell.is_ascii()) {
        bytes.write_all("\u{FEFF}".as_bytes())?;
    }
    let mut writer = csv::Writer::from_writer(bytes);
    header.into_iter().try_for_each(|header| writer.write_record(header))?;
    rows.iter().try_for_each(|row| writer.write_record(row.iter().map(|cell| guarded(cell))))?;
    writer.into_inner().map_err(|failure| failure.into_error())
}

fn is_formula(part: &str) -> bool {
    part.trim_start_matches(['\'', '"', ' ']).starts_with(FORMULA_STARTS)
}

/// A CSV cell that a spreadsheet will show as text, whichever delimiter it expects. Control
/// characters become spaces.
fn guarded(cell: &str) -> String {
    let cell = crate::puzzle::words::printable(cell);
    let parts = cell.split_inclusive(CELL_BREAKS);
    parts.flat_map(|part| [if is_formula(part) { "'" } else { "" }, part]).collect()
}

/// The text that [`guarded`] made this cell from.
pub(crate) fn unguarded(cell: &str) -> String {
    let parts = cell.split_inclusive(CELL_BREAKS);
    parts
        .map(|part| part.strip_prefix('\'').filter(|rest| is_formula(rest)).unwrap_or(part))
        .collect()
}
