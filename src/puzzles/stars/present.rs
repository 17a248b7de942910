//! Star Battle as text and JSON.

use super::{Origin, Square, Stars, at, check, read};
use crate::input::squares::Expected;
use crate::present::interactive::Interactive;
use crate::present::{
    About, Layout, Notation, Present, Record, Style, Submitted, Table, aligned, counted, joined,
    printable,
};
use crate::puzzle::drawing::{Drawing, Mark, Role};
use crate::puzzle::{Options, Result};

impl About for Stars {
    fn interactive(&self) -> &dyn Interactive {
        self
    }

    fn rules(&self) -> Vec<String> {
        let stars = self.check_number().map(|()| counted(self.stars, "star"));
        let stars = stars.as_deref().unwrap_or("the same number of stars");
        vec![
            format!("Place {stars} in every row, column and outlined region."),
            "Stars may not touch, even at a corner.".to_owned(),
        ]
    }

    fn title(&self) -> String {
        let stars = self.check_number().map(|()| format!(", {}", counted(self.stars, "star")));
        format!("Star Battle {0}x{0}{1}", self.size(), stars.unwrap_or_default())
    }

    fn converted(&self, to: Notation) -> Result<String> {
        self.check_number()?;
        let is_narrow = self.names.iter().all(|name| name.chars().count() == 1);
        match to {
            Notation::Link => self.to_link(),
            // Unstated, the number of stars would be searched for again.
            Notation::Text => Ok(if self.stars == 1 { "# stars 1\n" } else { "" }.to_owned()
                + &self.written(if is_narrow { "" } else { " " })),
        }
    }

    fn notes(&self) -> &[String] {
        &self.notes
    }
}

impl Present for Stars {
    fn settle(&self, options: &Options) -> Result<Option<Stars>> {
        (self.origin == Origin::Unstated).then(|| self.searched(&options.limits())).transpose()
    }

    fn add_solution(&self, record: &mut Record, key: &str, stars: &Vec<Square>) {
        if key == "solution" {
            record.add("stars", self.stars);
        }
        record
            .add(key, stars.iter().map(|&(row, column)| [row + 1, column + 1]).collect::<Vec<_>>());
    }

    fn text(&self, stars: &Vec<Square>, style: Style) -> String {
        let holds = |square: Square| stars.binary_search(&square).is_ok();
        match style.layout {
            Layout::Board if 2 * self.size() <= style.width + 1 => {
                self.heading()
                    + &self.rows_text(|square| {
                        let name = &self.names[self.regions[square]];
                        match holds(square) {
                            true => "*".to_owned(),
                            false if name.contains(['*', '★']) => ".".to_owned(),
                            false => printable(name),
                        }
                    })
            }
            Layout::Matrix => self.rows_text(|square| u8::from(holds(square)).to_string()),
            _ => {
                joined(
                    stars.iter().map(|(row, column)| format!("r{}c{}", row + 1, column + 1)),
                    " ",
                ) + "\n"
            }
        }
    }

    fn table<'t>(&'t self, stars: &'t Vec<Square>) -> Table<'t> {
        let rows =
            stars.iter().map(|(row, column)| vec![(row + 1).to_string(), (column + 1).to_string()]);
        Table { header: vec!["row", "column"], rows: Box::new(rows) }
    }

    fn read_solution(&self, text: &str, notes: &mut Vec<String>) -> Result<Submitted<Vec<Square>>> {
        self.check_number()?;
        // A Q is a queen, unless it names a region.
        let is_name = |cell: &String| self.names.contains(cell);
        let is_star = |cell: &String| {
            ["*", "★"].contains(&&**cell) || ["Q", "♛"].contains(&&**cell) && !is_name(cell)
        };
        let is_blank =
            |cell: &String| [".", "-", "_", "·", "x", "X"].contains(&&**cell) || is_name(cell);
        let drawn_row = |row: &str| {
            let cells = read::cells(row);
            cells
                .iter()
                .all(|cell| is_star(cell) || is_blank(cell))
                .then(|| cells.iter().map(is_star).collect())
        };
        let (size, example) = (self.size(), "r1c2 r2c4, or draw it with * for a star");
        let expected = Expected { size, pieces: self.stars * size, drawn_row: &drawn_row, example };
        Ok(expected.read(text, notes)?.map_err(|why| vec![why]))
    }

    fn mark_faults(&self, stars: &Vec<Square>, drawing: &mut Drawing) {
        let link = |[from, to]: [Square; 2]| Mark::Link {
            from: at(from),
            to: at(to),
            role: Role::Conflict,
        };
        drawing.marks.extend(check::touching(stars).into_iter().map(link));
    }

    fn differences(&self, first: &Vec<Square>, second: &Vec<Square>) -> Vec<Square> {
        self.squares().filter(|square| first.contains(square) != second.contains(square)).collect()
    }
}

impl Stars {
    /// Names a number of stars that the user neither gave nor would assume.
    fn heading(&self) -> String {
        match self.origin == Origin::Searched && self.stars > 1 {
            true => format!("# {} stars\n", self.stars),
            false => String::new(),
        }
    }

    /// A line per row, with the cells lined up.
    pub(super) fn rows_text(&self, cell: impl Fn(Square) -> String) -> String {
        let row = |row: usize| (0..self.size()).map(|column| cell((row, column))).collect();
        let rows: Vec<Vec<String>> = (0..self.size()).map(row).collect();
        match rows.iter().flatten().all(|cell| cell.chars().count() == 1) {
            true => rows.iter().map(|row| row.join(" ") + "\n").collect(),
            false => aligned(&rows, 0..self.size()),
        }
    }
}
