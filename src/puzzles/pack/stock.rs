//! The stock: the sizes of sheet that there are, how many of each, at what cost and of what material.
//!
//! Every pack has one. A plain bin is a stock of one row with any number of copies. The trim is taken
//! off here, so the rest of the crate sees smaller sheets, and only what is shown adds it again.

use rust_decimal::Decimal;

use super::build::{Spec, cells, scaled};
use super::material::Material;
use super::packing::comparable;
use super::shape::Shape;
use super::spec::{Outline, PieceSpec};
use super::{Goal, Kind, Pack, Packing};
use crate::input::shown;
use crate::puzzle::{Error, Result};
use crate::sorting::Sorting;

/// The most rows of stock, and the most that may be multiplied by the number of materials.
const MAX_ROWS: usize = 1000;
const MAX_PAIRS: usize = 2_000_000;
/// No plan costs more, in the smallest step of any cost.
const MAX_TOTAL_COST: u128 = 1 << 62;

/// Equal sheets.
#[derive(Clone, Debug)]
pub(crate) struct StockRow {
    pub name: String,
    /// In cells, without the trim.
    pub size: [u32; 2],
    /// `None` is any number.
    pub copies: Option<u32>,
    /// In steps of [`Stock::cost_decimals`].
    pub cost: u64,
    /// As written; may be empty.
    pub material: String,
    /// For each of the pack's materials, whether these sheets can be of it.
    is_of: Vec<bool>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Stock {
    /// At least one.
    pub rows: Vec<StockRow>,
    pub trim: u32,
    pub cost_decimals: u32,
    /// Whether any cost was given.
    pub is_priced: bool,
}

impl Stock {
    /// The stock of a problem, and the least bin that holds each of its sheets.
    pub(super) fn new(
        spec: &Spec,
        bin: Shape,
        decimals: u32,
        materials: &[String],
    ) -> Result<(Stock, Shape)> {
        let (listed, trim) = (&spec.cutting.stock, cells(spec.cutting.trim, decimals)?);
        if listed.len() > MAX_ROWS || listed.len() * materials.len() > MAX_PAIRS {
            return Err(Error::refused(format!(
                "the stock has at most {MAX_ROWS} rows, and its rows times the materials are at most {MAX_PAIRS}"
            )));
        }
        let length = |cells: u32| Decimal::new(cells.into(), decimals).normalize();
        let plain = [super::read::plain_piece(
            "",
            Outline::Rectangle(length(bin.width), length(bin.height)),
            None,
        )];
        let plain = plain.map(|row| PieceSpec { copies: None, ..row });
        let rows = if listed.is_empty() { &plain[..] } else { listed };
        let cost = |row: &PieceSpec| match row.outline {
            Outline::Rectangle(width, height) => {
                Ok(row.value.or(width.checked_mul(height)).unwrap_or(Decimal::MAX).normalize())
            }
            _ => Err(Error::input(format!(
                "the stock {} is drawn; stock is rectangles, such as 2440x1220",
                shown(&row.name)
            ))),
        };
        let costs: Vec<Decimal> = rows.iter().map(cost).collect::<Result<_>>()?;
        let cost_decimals = costs.iter().map(Decimal::scale).max().unwrap_or(0).min(18);
        let materials: Vec<Material> =
            materials.iter().map(|material| Material::new(material)).collect();
        let row = |(row, &cost): (&PieceSpec, &Decimal)| {
            let whole = super::build::shape(&row.outline, decimals)?.size();
            let mut size = whole.map(|length| length.saturating_sub(2 * trim));
            size[1] = if spec.goal == Goal::Height { whole[1] } else { size[1] };
            if size.contains(&0) {
                let [width, height] = whole.map(length);
                let sheet = if spec.goal == Goal::Height {
                    format!("a strip {width} wide")
                } else {
                    format!("a sheet of {width}x{height}")
                };
                return Err(Error::input(format!(
                    "a trim of {} at every edge leaves nothing of {sheet}; give a smaller ‹trim›",
                    spec.cutting.trim
                )));
            }
            // A sheet that is called like a material is of it.
            let called = Material::new(&row.name);
            let is_called_so = row.material.is_empty()
                && materials.iter().any(|other| called.is_named_like(other));
            let material = if is_called_so { &row.name } else { &row.material };
            let own = Material::new(material);
            Ok(StockRow {
                name: if row.name.is_empty() {
                    format!("{}x{}", length(whole[0]), length(whole[1]))
                } else {
                    row.name.clone()
                },
                size,
                copies: row.copies,
                cost: scaled(cost, cost_decimals).unwrap_or(u64::MAX),
                material: material.clone(),
                is_of: materials.iter().map(|other| own.agrees_with(other)).collect(),
            })
        };
        let rows: Vec<StockRow> = rows.iter().zip(&costs).map(row).collect::<Result<_>>()?;
        let [width, height] =
            [0, 1].map(|axis| rows.iter().map(|row| row.size[axis]).max().unwrap_or(1));
        let bin = if bin.is_rectangle() { Shape::rectangle(width, height) } else { bin };
        Ok((
            Stock {
                rows,
                trim,
                cost_decimals,
                is_priced: listed.iter().any(|row| row.value.is_some()),
            },
            bin,
        ))
    }

    pub fn is_of(&self, row: usize, material: usize) -> bool {
        self.rows[row].is_of[material]
    }

    pub fn materials_of(&self, row: usize) -> impl Iterator<Item = usize> {
        (0..self.rows[row].is_of.len()).filter(move |&material| self.is_of(row, material))
    }

    /// Whether the row has the material and the size for a piece.
    pub fn takes(&self, row: usize, kind: &Kind) -> bool {
        let [width, height] = self.rows[row].size;
        self.is_of(row, kind.material)
            && kind.orientations.iter().any(|shape| shape.width <= width && shape.height <= height)
    }

    /// Whether it is as good as a plain bin.
    pub fn is_one_endless_size(&self) -> bool {
        matches!(&self.rows[..], [only] if only.copies.is_none())
    }

    /// The size of a row's sheets with their trim.
    pub fn whole_size(&self, row: usize) -> [u32; 2] {
        self.rows[row].size.map(|length| length + 2 * self.trim)
    }
}

/// A bin of someone's plan, and what is known of its sheet.
#[derive(Clone, Debug, Default)]
pub(super) struct Claim {
    pub name: String,
    pub size: Option<[Decimal; 2]>,
}

impl Pack {
    /// Refuses stock that is of no use at all, and returns notes on rows that are of none.
    pub(super) fn check_stock(&self) -> Result<Vec<String>> {
        let (stock, listed) = (&self.stock, &self.spec.cutting.stock);
        let copies: u128 = self.kinds.iter().map(|kind| u128::from(kind.copies)).sum();
        if self.goal() == Goal::Cost
            && stock.rows.iter().any(|row| {
                u128::from(row.cost) * (copies + 1) * stock.rows.len() as u128 > MAX_TOTAL_COST
            })
        {
            return Err(Error::refused(
                "the costs could add up past 2^62 of their smallest step; give each sheet a cost, with few decimals",
            ));
        }
        if listed.is_empty() && self.goal() != Goal::Cost {
            return Ok(Vec::new());
        }
        let is_useless = |&row: &usize| !self.kinds.iter().any(|kind| stock.takes(row, kind));
        let useless: Vec<usize> = (0..stock.rows.len()).filter(is_useless).collect();
        if useless.len() == stock.rows.len() {
            return Err(Error::input(format!("the stock fits no piece: {}", self.why_no_room(0))));
        }
        let names: Vec<String> =
            useless.iter().take(8).map(|&row| shown(&stock.rows[row].name)).collect();
        let more = if useless.len() > names.len() { " and more" } else { "" };
        let unused = (!useless.is_empty()).then(|| {
            format!("stock that fits no piece, by size or material: {}{more}", names.join(", "))
        });
        let unpriced = listed.iter().find(|row| row.value.is_none()).filter(|_| stock.is_priced);
        let unpriced = unpriced.map(|row| {
            format!(
                "the stock {} has no cost, so it costs its area; write @0 if it is free",
                shown(&row.name)
            )
        });
        Ok(unused.into_iter().chain(unpriced).collect())
    }

    /// A row's sheets in words, such as `Oak 18 mm, 2440 x 1220 mm`.
    pub(super) fn stock_title(&self, row: usize, material: usize) -> String {
        let (name, size) = (&self.stock.rows[row].name, self.stock.whole_size(row));
        let is_size = name.starts_with(char::is_numeric) && name.contains(['x', 'X', '×', '*']);
        let material = &*self.material_text(self.material_of(row, material));
        let name =
            Some(name.as_str()).filter(|&name| !is_size && name != self.stock.rows[row].material);
        let size = self.size_text(size) + &self.unit_suffix();
        let parts = [Some(material).filter(|material| !material.is_empty()), name, Some(&size)];
        parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
    }

    /// What a sheet of the row is made of when it holds pieces of a material: whichever says more.
    pub(super) fn material_of(&self, row: usize, material: usize) -> &str {
        let (own, pieces) = (&self.stock.rows[row].material, &self.materials[material]);
        if own.len() > pieces.len() { own } else { pieces }
    }

    /// The row of stock for each bin of someone's plan. Where the plan leaves a choice, each bin gets
    /// the cheapest sheet that holds it, and gives it up if another bin has no other.
    pub(super) fn assign_stock(
        &self,
        packing: &Packing,
        claims: &[Claim],
    ) -> Result<Vec<usize>, String> {
        let rows = &self.stock.rows;
        let mut choices: Vec<Vec<usize>> = Vec::new();
        for (bin, placed) in packing.by_bin().iter().enumerate() {
            let Claim { name, size } = claims.get(bin).cloned().unwrap_or_default();
            let is_claimed = |&row: &usize| {
                (name.is_empty() || comparable(&name) == comparable(&rows[row].name))
                    && size.is_none_or(|size| {
                        self.goal() == Goal::Height
                            || size == self.stock.whole_size(row).map(|length| self.length(length))
                    })
            };
            let mut claimed: Vec<usize> = (0..rows.len()).filter(is_claimed).collect();
            claimed.order_by_key(|&row| rows[row].cost);
            let first = *claimed.first().ok_or_else(|| {
                format!("the stock has no such sheet as bin {} is said to be", bin + 1)
            })?;
            claimed.retain(|&row| {
                let sheet = Shape::rectangle(rows[row].size[0], rows[row].size[1]);
                placed.iter().all(|placed| {
                    self.stock.is_of(row, self.material_index(placed.piece))
                        && sheet.holds(&placed.shape, placed.at)
                })
            });
            // Where none suits, the checker says why.
            choices.push(if claimed.is_empty() { vec![first] } else { claimed });
        }
        let mut holders = vec![Vec::new(); rows.len()];
        for bin in 0..choices.len() {
            if !self.seat(bin, &choices, &mut holders, &mut vec![false; rows.len()]) {
                holders[choices[bin][0]].push(bin);
            }
        }
        let mut sheets = vec![0; choices.len()];
        holders
            .iter()
            .enumerate()
            .for_each(|(row, bins)| bins.iter().for_each(|&bin| sheets[bin] = row));
        Ok(sheets)
    }

    /// One augmenting path of a matching between bins and rows.
    fn seat(
        &self,
        bin: usize,
        choices: &[Vec<usize>],
        holders: &mut [Vec<usize>],
        is_tried: &mut [bool],
    ) -> bool {
        let is_left = |&&row: &&usize| {
            self.stock.rows[row].copies.is_none_or(|copies| holders[row].len() < copies as usize)
        };
        if let Some(&row) = choices[bin].iter().find(is_left) {
            holders[row].push(bin);
            return true;
        }
        for &row in &choices[bin] {
            if !std::mem::replace(&mut is_tried[row], true)
                && let Some(seat) = (0..holders[row].len())
                    .find(|&seat| self.seat(holders[row][seat], choices, holders, is_tried))
            {
                holders[row][seat] = bin;
                return true;
            }
        }
        false
    }
}
