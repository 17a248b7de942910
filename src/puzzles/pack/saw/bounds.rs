//! The least loss that arithmetic allows. Every sawn plan is a packing, so the bounds of free packing
//! hold; mixed stock adds the cheapest way to buy enough area.

use puzzlesat_solver::run::Stop;

use super::job::{Aim, Job, StockSize, area, task};
use crate::puzzles::pack::solve::bounds::{least, overfills, tightest_scales};
use crate::sorting::Sorting;

/// The search for the cheapest purchase settles for a weaker bound after so many steps.
const MAX_PURCHASE_STEPS: u32 = 200_000;

/// `u64::MAX` if there is no plan.
pub fn least_loss(job: &Job, stop: &Stop) -> u64 {
    let all = &job.parts;
    let [width, height] = job.stocks[0].size;
    match job.aim {
        Aim::Gain => {
            let scales = tightest_scales(&task(all, [width, height], 1, false), 1);
            job.gain()
                .saturating_sub(scales.iter().map(|&(bound, _)| bound).min().unwrap_or(u64::MAX))
        }
        Aim::Height => {
            let by_area = job.area().div_ceil(width.into());
            least(by_area, height.into(), stop, |height| {
                overfills(&task(all, [width, height], 1, true))
            })
        }
        Aim::Cost => {
            let (mut apart, mut all_sheets) = (0u64, 0u64);
            for parts in all.chunk_by(|a, b| a.material == b.material) {
                let stocks: Vec<&StockSize> =
                    job.stocks.iter().filter(|stock| stock.materials[parts[0].material]).collect();
                let largest = [0, 1]
                    .map(|axis| stocks.iter().map(|stock| stock.size[axis]).max().unwrap_or(1));
                let needed: u64 =
                    parts.iter().map(|part| part.area() * u64::from(part.copies)).sum();
                let by_area =
                    needed.div_ceil(stocks.iter().map(|stock| area(stock.size)).max().unwrap_or(1));
                let most = parts.iter().map(|part| u64::from(part.copies)).sum();
                let sheets = least(by_area, most, stop, |sheets| {
                    overfills(&task(parts, largest, sheets, true))
                });
                apart = apart.saturating_add(cheapest(stocks, needed, sheets));
                all_sheets += sheets;
            }
            apart.max(cheapest(job.stocks.iter().collect(), job.area(), all_sheets))
        }
    }
}

/// A lower bound on the cost of at least so much area, in at least so many sheets.
fn cheapest(mut stocks: Vec<&StockSize>, needed: u64, sheets: u64) -> u64 {
    stocks.order_by(|a, b| a.cheaper_by_area(b));
    purchase(&stocks, needed, sheets, u64::MAX, &mut { MAX_PURCHASE_STEPS })
}

/// Branch and bound on how many of the first stock size to buy. Any result from `cap` up means as much.
fn purchase(stocks: &[&StockSize], needed: u64, sheets: u64, mut cap: u64, steps: &mut u32) -> u64 {
    let Some((first, rest)) = stocks.split_first().filter(|_| needed > 0 || sheets > 0) else {
        return if needed > 0 || sheets > 0 { u64::MAX } else { 0 };
    };
    let at_least = fractional(stocks, needed)
        .max(stocks.iter().map(|stock| stock.cost).min().unwrap_or(0).saturating_mul(sheets));
    let most = needed.div_ceil(area(first.size)).max(sheets).min(first.copies.into());
    for count in (if rest.is_empty() { most } else { 0 }..=most).rev() {
        if at_least >= cap {
            break;
        }
        let Some(left) = steps.checked_sub(1) else { return at_least };
        *steps = left;
        let (paid, bought) = (count * first.cost, count.saturating_mul(area(first.size)));
        let more = purchase(
            rest,
            needed.saturating_sub(bought),
            sheets.saturating_sub(count),
            cap.saturating_sub(paid),
            steps,
        );
        cap = cap.min(paid.saturating_add(more));
    }
    cap
}

/// The cost of the area if a sheet could be bought in part.
fn fractional(stocks: &[&StockSize], mut needed: u64) -> u64 {
    let mut cost = 0;
    for stock in stocks {
        let bought = needed.min(area(stock.size).saturating_mul(stock.copies.into()));
        cost += (u128::from(bought) * u128::from(stock.cost) / u128::from(area(stock.size))) as u64;
        needed -= bought;
    }
    if needed > 0 { u64::MAX } else { cost }
}
