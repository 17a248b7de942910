//! Packings as JSON and in words.

use rust_decimal::{Decimal, RoundingStrategy};
use serde::{Deserialize, Serialize};

use super::packing::{StatedBin, Submission};
use super::text as pack_text;
use crate::present::interactive::Interactive;
use crate::present::{About, Exact, Present, Record, Style, Submitted, Table, counted};
use crate::puzzle::drawing::{Drawing, Mark, Region, Role};
use crate::puzzle::{Engine, Error, Options, Outcome, Result, Status};
use crate::puzzles::pack::solve::exceeds_area;
use crate::puzzles::pack::{Goal, Offcut, Pack, Packing, Placement, SawCut, Sheet};
use crate::render::{Page, Sticker};

/// A placement in JSON.
#[derive(Serialize, Deserialize)]
struct PlacementJson {
    name: String,
    x: Exact,
    y: Exact,
    width: Exact,
    height: Exact,
    #[serde(skip_serializing_if = "Option::is_none")]
    cells: Option<Vec<[u32; 2]>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    bin: Option<u32>,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    material: String,
    #[serde(default)]
    rotated: bool,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    stock: String,
}

/// An entry of `bins` in JSON.
#[derive(Serialize, Deserialize)]
struct BinRow {
    bin: u32,
    #[serde(skip_deserializing)]
    name: String,
    width: Option<Exact>,
    height: Option<Exact>,
    #[serde(skip_deserializing)]
    material: String,
    #[serde(skip_deserializing)]
    cost: Option<Exact>,
    #[serde(skip_deserializing)]
    used: Option<Exact>,
    #[serde(skip_deserializing, skip_serializing_if = "Option::is_none")]
    sawable: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    cuts: Option<Vec<CutRow>>,
    #[serde(skip_deserializing, skip_serializing_if = "Option::is_none")]
    offcuts: Option<Vec<Record>>,
}

#[derive(Serialize, Deserialize)]
struct CutRow {
    from: [Exact; 2],
    to: [Exact; 2],
}

/// What `solve` prints in JSON, as far as a check needs it.
#[derive(Deserialize)]
struct Printed {
    solution: Vec<PlacementJson>,
    #[serde(default)]
    bins: Vec<BinRow>,
}

fn read_plan(text: &str, notes: &mut Vec<String>) -> Result<Submission> {
    // JSON ends as it starts, unlike a line whose first piece is named `[A] side`.
    let is_closed = text.trim_end().ends_with([']', '}']) || text.contains("\":");
    let printed = match text.as_bytes().first().filter(|_| is_closed) {
        Some(b'[') => {
            serde_json::from_str(text).map(|solution| Printed { solution, bins: Vec::new() })
        }
        Some(b'{') => serde_json::from_str(text),
        _ => return Ok(Submission { placements: pack_text::read(text, notes)?, bins: Vec::new() }),
    };
    let printed =
        printed.map_err(|why| Error::input(format!("the JSON is no list of placements: {why}")))?;
    let placement =
        |PlacementJson { name, x, y, width, height, cells, bin, material, rotated, stock }| {
            let [x, y, width, height] = [x, y, width, height].map(|length| length.0);
            Placement {
                name,
                x,
                y,
                width,
                height,
                bin: bin.unwrap_or(1),
                cells,
                material,
                rotated,
                stock,
            }
        };
    let ends = |cut: CutRow| [cut.from, cut.to].map(|end| end.map(|at| at.0));
    let bin = |row: BinRow| StatedBin {
        bin: row.bin,
        size: row.width.zip(row.height).map(|(width, height)| [width.0, height.0]),
        cuts: row.cuts.map(|cuts| cuts.into_iter().map(ends).collect()),
    };
    Ok(Submission {
        placements: printed.solution.into_iter().map(placement).collect(),
        bins: printed.bins.into_iter().map(bin).collect(),
    })
}

impl About for Pack {
    fn loose_pieces(&self) -> Vec<Region> {
        super::draw::loose_pieces(self)
    }

    fn interactive(&self) -> &dyn Interactive {
        self
    }

    fn title(&self) -> String {
        let [width, height] =
            self.bin.size().map(|length| self.length_text(length + 2 * self.stock.trim));
        let unit = self.unit_suffix();
        match self.goal() {
            Goal::Height => format!("A strip {width}{unit} wide"),
            _ if self.stock.rows.len() > 1 => format!("Stock of {} kinds", self.stock.rows.len()),
            Goal::Bins | Goal::Cost => format!("Bins of {width}x{height}{unit}"),
            _ => format!("A bin of {width}x{height}{unit}"),
        }
    }

    fn rules(&self) -> Vec<String> {
        let aim = match self.goal() {
            Goal::Pieces => "Fit as many of the pieces as you can into the bin",
            Goal::Area => "Cover as much of the bin as you can with the pieces",
            Goal::Value => "Fit pieces of the greatest value into the bin",
            Goal::All => "Fit all the pieces into the bin",
            Goal::Tile => "Cover the whole bin with pieces",
            Goal::Height => "Fit all the pieces into as low a strip as you can",
            Goal::Bins => "Fit all the pieces into as few bins as you can",
            Goal::Cost => "Fit all the pieces into the cheapest stock",
        };
        let moves = match (self.spec.rotate, self.spec.flip) {
            (true, true) => "may be turned and mirrored",
            (true, false) => "may be turned, but not mirrored",
            (false, true) => "may be mirrored, but not turned",
            (false, false) => "may be neither turned nor mirrored",
        };
        vec![format!("{aim}, without overlap."), format!("Pieces {moves}.")]
    }

    fn solution_noun(&self) -> &'static str {
        "packing"
    }

    fn notes(&self) -> &[String] {
        &self.notes
    }
}

impl Present for Pack {
    const READS_RECORD: bool = true;

    fn add_solution(&self, record: &mut Record, key: &str, packing: &Packing) {
        let row =
            |Placement { name, x, y, width, height, bin, cells, material, rotated, stock }| {
                let [x, y, width, height] = [x, y, width, height].map(Exact);
                PlacementJson {
                    name,
                    x,
                    y,
                    width,
                    height,
                    cells,
                    bin: self.goal().has_many_bins().then_some(bin),
                    material,
                    rotated,
                    stock,
                }
            };
        record.add(key, self.placements(packing).into_iter().map(row).collect::<Vec<_>>());
    }

    /// One entry per copy, as in the solution.
    fn add_details(&self, record: &mut Record, packing: &Packing) {
        let entries = self.unplaced(packing).into_iter().flat_map(|piece| {
            let entry = Record::default()
                .with("name", &piece.name)
                .with("width", Exact(piece.width))
                .with("height", Exact(piece.height));
            std::iter::repeat_n(entry.with("reason", piece.reason), piece.copies as usize)
        });
        record.add("unplaced", entries.collect::<Vec<_>>()).add_some("unit", self.unit());
        let cut = |SawCut { from, to }| CutRow { from: from.map(Exact), to: to.map(Exact) };
        let offcut = |Offcut { x, y, width, height }| {
            let fields = [("x", x), ("y", y), ("width", width), ("height", height)].into_iter();
            fields.fold(Record::default(), |record, (key, length)| record.with(key, Exact(length)))
        };
        let bin =
            |Sheet { bin, name, width, height, material, cost, used, sawable, cuts, offcuts }| {
                let [width, height, cost, used] =
                    [width, height, cost, used].map(|number| Some(Exact(number)));
                let cuts = self.stages.map(|_| cuts.into_iter().map(cut).collect());
                let offcuts = self.stages.map(|_| offcuts.into_iter().map(offcut).collect());
                BinRow { bin, name, width, height, material, cost, used, sawable, cuts, offcuts }
            };
        record.add("bins", self.sheets(packing).into_iter().map(bin).collect::<Vec<_>>());
    }

    fn text(&self, packing: &Packing, style: Style) -> String {
        pack_text::write(self, packing, style)
    }

    fn table<'t>(&'t self, packing: &'t Packing) -> Table<'t> {
        let columns = pack_text::COLUMNS.len() - usize::from(self.stock.rows.len() == 1);
        let row = move |placement| pack_text::cells(&placement)[..columns].into();
        Table {
            header: pack_text::COLUMNS[..columns].into(),
            rows: Box::new(self.placements(packing).into_iter().map(row)),
        }
    }

    fn pages(&self, packing: &Packing, caption: &str) -> Vec<Page> {
        let is_plan = self.is_plan() && self.bin.is_rectangle();
        if is_plan { super::pages::pages(self, packing, caption) } else { Vec::new() }
    }

    fn stickers(&self, packing: Option<&Packing>) -> Option<Vec<Sticker>> {
        Some(packing.map_or(Vec::new(), |packing| self.stickers_for(packing)))
    }

    fn read_solution(&self, text: &str, notes: &mut Vec<String>) -> Result<Submitted<Packing>> {
        Ok(self.adopt(&read_plan(text, notes)?).map_err(|why| vec![why]))
    }

    /// Where there are tables, the pictures beside them do not count.
    fn lists(text: &str) -> Vec<Vec<&str>> {
        let has_tables = text.lines().any(pack_text::is_table_header);
        let parts =
            text.split("\n\n").filter(|part| !has_tables || pack_text::is_table_header(part));
        vec![parts.collect(), text.lines().collect()]
    }

    fn refined_for(&self, solution: &str) -> Result<Option<Pack>> {
        let placements = read_plan(solution, &mut Vec::new())?.placements;
        let places =
            placements.iter().flat_map(|placed| [placed.x, placed.y, placed.width, placed.height]);
        self.refined(places.map(|place| place.normalize().scale()).max().unwrap_or(0))
    }

    fn mark_faults(&self, packing: &Packing, drawing: &mut Drawing) {
        let crowded = self.crowded(packing);
        let regions = drawing.marks.iter_mut().filter_map(|mark| match mark {
            Mark::Region(region) => Some(region),
            _ => None,
        });
        // A plan is drawn bin by bin.
        let mut order: Vec<usize> = (0..packing.placed.len()).collect();
        if !drawing.sheets.is_empty() {
            order.sort_by_key(|&at| packing.placed[at].bin);
        }
        for (_, region) in order.iter().zip(regions).filter(|(at, _)| crowded.contains(at)) {
            region.role = Role::Conflict;
        }
    }

    fn verdict(&self, outcome: &Outcome<Packing>) -> String {
        let placed = outcome.solution.as_ref().map_or(0, |packing| packing.placed.len());
        let total: Option<u32> = self.pieces.iter().map(|piece| piece.copies).sum();
        let is_all = total == Some(placed as u32);
        let how_many = match total {
            Some(1) if is_all => "the piece fits".to_owned(),
            Some(total) if is_all => format!("all {total} fit"),
            Some(total) => format!("{placed} of {total}"),
            None => counted(placed, "piece"),
        };
        let Some((objective, bound)) = outcome.objective.zip(outcome.bound) else {
            return if self.goal() == Goal::Tile {
                format!("tiled with {}", counted(placed, "piece"))
            } else {
                how_many
            };
        };
        // Stock without prices costs its area, a figure that means nothing to a reader.
        let is_by_area = self.goal() == Goal::Cost && !self.stock.is_priced;
        let achieved = match self.goal() {
            Goal::Pieces => how_many,
            Goal::Bins => format!("{how_many} in {}", counted(objective, "bin")),
            Goal::Cost => {
                let bins = outcome.solution.as_ref().map_or(0, Packing::bins);
                let price = match &outcome.solution {
                    Some(packing) if is_by_area => {
                        format!("{} used", self.percent_used(&self.bins(packing)))
                    }
                    _ => format!("cost {objective}"),
                };
                format!("{how_many} in {}, {price}", counted(bins, "bin"))
            }
            goal => format!("{how_many}, {goal} {objective}"),
        };
        match self.goal() {
            _ if is_by_area && objective > bound => {
                let saving = (objective - bound) / objective * Decimal::ONE_HUNDRED;
                let saving = saving.round_dp_with_strategy(1, RoundingStrategy::AwayFromZero);
                format!(
                    "{achieved}; best so far, and at most {saving}% of the stock could be saved"
                )
            }
            goal if objective != bound => {
                format!(
                    "{achieved}; best so far, and the bound is {bound}{}",
                    if goal == Goal::Pieces { " pieces" } else { "" }
                )
            }
            Goal::Pieces if !is_all => format!("{achieved}; no more fit"),
            goal if goal.maximises() && is_all => achieved,
            _ => format!("{achieved}; optimal"),
        }
    }

    fn decision_problem(
        &self,
        bound: Option<Decimal>,
        options: &Options,
    ) -> Result<Option<(Pack, Decimal)>> {
        super::saw::check_has_model(self)?;
        let bound = match bound {
            Some(bound) => bound,
            None if matches!(self.goal(), Goal::All | Goal::Tile) => return Ok(None),
            None => {
                let best = crate::jobs::solve(
                    self,
                    &Options { engine: Engine::Auto, whole: false, ..options.clone() },
                )?;
                match (best.status, best.objective) {
                    (Status::Optimal, Some(objective)) => objective,
                    (Status::Unsatisfiable, _) => Decimal::ONE,
                    _ => return Err(Error::Stopped),
                }
            }
        };
        Ok(Some((self.with_bound(bound)?, bound)))
    }

    fn counterexamples(&self, outcome: &Outcome<Packing>) -> Option<Pack> {
        if self.needs_saw() {
            // Making its formula gives the refusal.
            return Some(self.clone());
        }
        let better = match outcome.solution.as_ref().map(|best| self.objective(best)) {
            Some(objective) if self.goal().minimises() => self.bounded(objective.checked_sub(1)?),
            Some(objective) => self.bounded(objective + 1),
            None if self.goal().minimises() => return None,
            None => self.clone(),
        };
        (outcome.reason.is_none() || !exceeds_area(&better)).then_some(better)
    }
}
