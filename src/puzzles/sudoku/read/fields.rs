//! Lists in which a puzzle shares its line with other fields, such as a rating or its solution.

use super::cell::Cell;
use super::prose;
use super::row::{LONGEST_UNSEPARATED_ROW, Row, SHORTEST_PUZZLE};
use crate::input::shown;
use crate::input::table::{DELIMITERS, LineSplitter, unguarded};
use crate::present::joined;

/// What a table or a JSON object calls its puzzle, the likeliest first.
pub(super) const PUZZLE_NAMES: [&str; 8] =
    ["puzzle", "puzzles", "quiz", "quizzes", "question", "givens", "grid", "board"];
/// And its rules.
pub(super) const RULE_NAMES: [&str; 2] = ["rules", "rule"];
pub(super) const PLAYERS_VALUES: &str =
    "the values that a player entered are not clues, and are not used";

pub(super) const CLASSIC_CELLS: usize = 81;
/// A field is a puzzle if this many of a hundred characters are cells; the others are slips.
const LEAST_PERCENT_CELLS: usize = 75;

/// What the header of a list says of its columns.
pub(super) struct Columns {
    delimiter: char,
    splitter: LineSplitter,
    puzzle: usize,
    rules: Option<usize>,
    /// The other columns that may say something of a puzzle's rules, with their titles.
    remarks: Vec<(usize, String)>,
}

/// What one line of a list with a header holds.
pub(super) struct Listed {
    pub puzzle: String,
    pub rules: String,
    pub remarks: Vec<String>,
}

impl Columns {
    /// The columns that this line names, and a note on the columns that are not used.
    pub fn of_header(text: &str) -> Option<(Columns, Option<String>)> {
        let mut present = DELIMITERS.into_iter().filter(|&delimiter| text.contains(delimiter));
        present.find_map(|delimiter| Columns::split_at(delimiter, text))
    }

    fn split_at(delimiter: char, text: &str) -> Option<(Columns, Option<String>)> {
        let mut splitter = LineSplitter::new(delimiter);
        let titles: Vec<String> = splitter.split(text).cells().map(str::to_lowercase).collect();
        let place = |names: &[&str]| {
            names.iter().find_map(|name| titles.iter().position(|title| title == name))
        };
        // A spreadsheet pads a title with empty cells, so a header needs a second name.
        titles.iter().filter(|title| title.contains(char::is_alphabetic)).nth(1)?;
        let (puzzle, rules) = (place(&PUZZLE_NAMES)?, place(&RULE_NAMES));
        let is_unused = |&(at, title): &(usize, &String)| {
            at != puzzle && Some(at) != rules && !title.is_empty()
        };
        let unused = joined(
            titles.iter().enumerate().filter(is_unused).map(|(_, title)| shown(title)),
            "`, `",
        );
        let note = (!unused.is_empty()).then(|| format!("these columns are not used: `{unused}`"));
        let remarks = titles.iter().enumerate().filter(is_unused);
        let remarks = remarks.filter(|(_, title)| prose::may_hold_rules(title));
        let remarks = remarks.map(|(at, title)| (at, title.clone())).collect();
        Some((Columns { delimiter, splitter, puzzle, rules, remarks }, note))
    }

    /// The puzzle and the rules in a line, unless it is something else, such as the row of a grid.
    pub fn record(&mut self, text: &str) -> Option<Listed> {
        let record = self.splitter.split(text);
        let is_cell = |cell: &str| Cell::of_token(cell) != Cell::Unreadable;
        let is_grid_row = record.cells().all(str::is_empty)
            || (record.cells().len() > 3 && record.cells().all(is_cell));
        let puzzle = record.cell(self.puzzle);
        let is_header = PUZZLE_NAMES.iter().any(|name| puzzle.eq_ignore_ascii_case(name));
        (text.contains(self.delimiter) && !is_grid_row && !is_header).then(|| Listed {
            puzzle: unguarded(puzzle),
            rules: self.rules.map_or("", |at| record.cell(at)).to_owned(),
            remarks: (self.remarks.iter())
                .filter_map(|(at, title)| prose::of_field(title, record.cell(*at)))
                .collect(),
        })
    }
}

/// The whole puzzles among the fields of a line, each an unseparated run of cells, and the other
/// fields. The first long run with a blank is a puzzle, and so is every later one like it.
pub(super) fn puzzles(text: &str) -> Option<(Vec<Row>, String)> {
    let text = text.trim();
    if text.len() < SHORTEST_PUZZLE || !text.contains(|c: char| c.is_alphanumeric() || c == '.') {
        return None;
    }
    let is_separator = |c: char| c.is_whitespace() || ",;:\"'=<>|".contains(c);
    let fields = || text.split(is_separator).filter(|field| !field.is_empty());
    let has_blank = |field: &str| field.contains(|c| c == '0' || Cell::of_character(c).is_blank());
    let runs = fields().filter(|field| is_run_of_cells(field));
    let first =
        runs.min_by_key(|field| (field.len() <= LONGEST_UNSEPARATED_ROW, !has_blank(field)))?;
    // A puzzle that one stray sign has cut in two is read whole, so that the sign gets the blame.
    if text.len() == CLASSIC_CELLS + 1
        && first.len() < CLASSIC_CELLS
        && text.matches(is_separator).count() == 1
    {
        return Some((vec![Row::of_characters(text)], String::new()));
    }
    let is_puzzle = |field: &&str| {
        std::ptr::eq(*field, first)
            || (field.len() == first.len() && has_blank(field) && is_run_of_cells(field))
    };
    let (puzzles, others): (Vec<&str>, Vec<&str>) = fields().partition(is_puzzle);
    Some((puzzles.into_iter().map(whole_puzzle).collect(), others.join(" ")))
}

fn is_run_of_cells(field: &str) -> bool {
    let mostly = |test: fn(Cell) -> bool| {
        let passing = field.chars().filter(|&c| test(Cell::of_character(c))).count();
        100 * passing >= LEAST_PERCENT_CELLS * field.chars().count()
    };
    match field.chars().count() {
        _ if field.contains('/') => false,
        ..SHORTEST_PUZZLE => false,
        SHORTEST_PUZZLE..=LONGEST_UNSEPARATED_ROW => {
            mostly(|cell| !cell.is_letter() && cell != Cell::Unreadable)
                && field.contains(|c: char| c == '.' || c.is_ascii_digit())
                && Cell::of_token(field) == Cell::Unreadable
        }
        _ => mostly(|cell| cell != Cell::Unreadable),
    }
}

/// HoDoKu writes `+` before each value that the player has entered. Elsewhere `+` is a blank.
fn whole_puzzle(field: &str) -> Row {
    let mut parts = field.split('+');
    let start = parts.next().unwrap_or_default();
    let entered: Option<Vec<&str>> =
        parts.map(|part| part.strip_prefix(|c| matches!(c, '1'..='9'))).collect();
    match entered
        .filter(|entered| !entered.is_empty() && field.len() - entered.len() == CLASSIC_CELLS)
    {
        Some(entered) => {
            let givens = format!("{start}0{}", entered.join("0")).replace('.', "0");
            Row { notes: vec![PLAYERS_VALUES.to_owned()], ..Row::of_characters(&givens) }
        }
        None => Row::of_characters(field),
    }
}
