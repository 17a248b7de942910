//! A bound from the linear relaxation, in a form that cores can build on.
//!
//! Clause learning is slow to see what follows from counting, as in "35 shifts must be shared by
//! five nurses". Linear programming sees that at once. Give each counting constraint a **price**,
//! take it off the weight of each of its literals, and pay it for the count that is demanded. The
//! loss is then a constant, plus what is left of the weights (**reduced costs**), plus the price of
//! each constraint's **slack**. None of those is negative, so the constant is a bound.
//!
//! That holds for any prices. So they are sought in floating point, by a primal-dual iteration
//! (Pock and Chambolle, 2011), and then rounded: the bound itself is worked out in integers.

use puzzlesat_encodings::{Constraint, Lit, Model};

use crate::Result;
use crate::run::Stop;

/// The iteration starts anew from its average after this many steps.
const EPOCH: usize = 100;
const MOST_EPOCHS: usize = 100;
/// It ends after this many epochs without a better bound, or this many visits to a literal.
const PATIENCE: usize = 8;
const MOST_VISITS: usize = 100_000_000;
/// Prices are rounded to the coarsest of these fractions of 1 that keeps the bound.
const SCALES: [u64; 5] = [1, 2, 12, 120, 5040];
/// Larger weights and prices could overflow once they are scaled.
const LARGEST: u64 = 1 << 44;

/// A loss times `scale`, restated.
pub struct Priced {
    pub scale: u64,
    pub certain: u64,
    pub reduced_costs: Vec<(Lit, u64)>,
    pub slacks: Vec<Slack>,
}

/// A sum that is at least `least`, and costs `price` for each unit more.
pub struct Slack {
    pub terms: Vec<(Lit, u64)>,
    pub least: u64,
    pub price: u64,
}

/// `least <= sum <= most`. A positive price is on the first, and a negative one on the second.
struct Row {
    terms: Vec<(Lit, u64)>,
    least: u64,
    most: u64,
}

struct Relaxation {
    rows: Vec<Row>,
    /// By literal.
    weights: Vec<u64>,
}

/// The loss with these terms, restated; `None` if that proves no more than `known`.
pub fn priced(
    model: &Model,
    terms: &[(Lit, u64)],
    known: u64,
    stop: &Stop,
) -> Result<Option<Priced>> {
    let Some(relaxation) = Relaxation::new(model, terms) else { return Ok(None) };
    let prices = relaxation.prices(stop)?;
    let rounded = SCALES.into_iter().rev().filter_map(|scale| relaxation.restated(&prices, scale));
    let bound = |priced: &Priced| priced.certain.div_ceil(priced.scale);
    Ok(rounded.max_by_key(bound).filter(|priced| bound(priced) > known))
}

impl Row {
    fn of(constraint: &Constraint) -> Option<Row> {
        let counting = |lits: &[Lit], least, most| {
            Some(Row { terms: lits.iter().map(|&lit| (lit, 1)).collect(), least, most })
        };
        match constraint {
            Constraint::Clause(lits) => counting(lits, 1, lits.len() as u64),
            Constraint::AtMostOne(lits) => counting(lits, 0, 1),
            Constraint::ExactlyOne(lits) if matches!(lits[..], [yes, no] if yes == !no) => None,
            Constraint::ExactlyOne(lits) => counting(lits, 1, 1),
            Constraint::Between(between) => {
                let row = Row { terms: between.terms().collect(), least: between.least, most: 0 };
                Some(Row { most: between.most.min(row.total()), ..row })
            }
            Constraint::Linear(_) | Constraint::Global(_) => None,
        }
    }

    fn total(&self) -> u64 {
        self.terms.iter().map(|&(_, weight)| weight).sum()
    }

    fn heaviest(&self) -> f64 {
        self.terms.iter().map(|&(_, weight)| weight).max().unwrap_or(1) as f64
    }

    /// The end of its range that a price is on.
    fn end(&self, is_positive: bool) -> u64 {
        if is_positive { self.least } else { self.most }
    }
}

impl Relaxation {
    /// `None` if it is too large to be worth a try.
    fn new(model: &Model, terms: &[(Lit, u64)]) -> Option<Relaxation> {
        let (mut rows, mut size) = (Vec::new(), model.variables());
        for row in model.constraints().iter().filter_map(|posted| Row::of(&posted.constraint)) {
            size += row.terms.len();
            if size * EPOCH * PATIENCE > MOST_VISITS {
                return None;
            }
            rows.extend(Some(row).filter(|row| (1..LARGEST).contains(&row.total())));
        }
        let terms = || terms.iter().filter(|(lit, _)| !lit.is_constant());
        let variables =
            terms().map(|(lit, _)| lit.variable() + 1).fold(model.variables(), usize::max);
        let mut weights = vec![0; 2 * variables];
        terms().for_each(|&(lit, weight)| weights[lit.index()] += weight);
        (weights.iter().sum::<u64>() < LARGEST).then_some(Relaxation { rows, weights })
    }

    /// By literal, what is left of its weight.
    fn reduce(&self, prices: &[f64], left: &mut Vec<f64>) {
        left.clear();
        left.extend(self.weights.iter().map(|&weight| weight as f64));
        for (row, &price) in self.rows.iter().zip(prices).filter(|&(_, &price)| price != 0.0) {
            row.terms.iter().for_each(|&(lit, weight)| left[lit.index()] -= price * weight as f64);
        }
    }

    /// Each variable moves towards its cheaper value, and each price rises while its row is broken.
    fn prices(&self, stop: &Stop) -> Result<Vec<f64>> {
        let (variables, rows) = (self.weights.len() / 2, self.rows.len());
        let paid = self.weights.iter().filter(|&&weight| weight > 0).count().max(1);
        let typical = self.weights.iter().sum::<u64>().max(1) as f64 / paid as f64;
        // These step lengths make it converge, with every row scaled to a heaviest weight of 1.
        let (mut loads, mut paces) = (vec![0.0; variables], Vec::new());
        for row in &self.rows {
            let heaviest = row.heaviest();
            row.terms
                .iter()
                .for_each(|&(lit, weight)| loads[lit.variable()] += weight as f64 / heaviest);
            paces.push(typical / heaviest / row.total() as f64);
        }
        let size = variables + self.rows.iter().map(|row| row.terms.len()).sum::<usize>();

        let (mut truths, mut prices) = (vec![0.5; variables], vec![0.0; rows]);
        let (mut left, mut ahead) = (Vec::new(), vec![0.0; 2 * variables]);
        let (mut best, mut best_bound, mut best_epoch) = (prices.clone(), 0.0, 0);
        for epoch in 0..MOST_EPOCHS.min(MOST_VISITS / EPOCH / size.max(1)) {
            stop.check()?;
            let (mut mean_truths, mut mean_prices) = (vec![0.0; variables], vec![0.0; rows]);
            for _ in 0..EPOCH {
                self.reduce(&prices, &mut left);
                for (variable, truth) in truths.iter_mut().enumerate() {
                    let (yes, no) = (2 * variable, 2 * variable + 1);
                    let pull = (left[no] - left[yes]) / typical / f64::max(loads[variable], 1.0);
                    let next = f64::clamp(*truth + pull, 0.0, 1.0);
                    ahead[yes] = 2.0 * next - *truth;
                    (ahead[no], *truth) = (1.0 - ahead[yes], next);
                    mean_truths[variable] += next / EPOCH as f64;
                }
                for (at, (row, price)) in self.rows.iter().zip(&mut prices).enumerate() {
                    let terms = row.terms.iter();
                    let sum: f64 =
                        terms.map(|&(lit, weight)| ahead[lit.index()] * weight as f64).sum();
                    let towards = |end: u64| *price + paces[at] * (end as f64 - sum);
                    *price = towards(row.least).max(0.0) + towards(row.most).min(0.0);
                    mean_prices[at] += *price / EPOCH as f64;
                }
            }
            (truths, prices) = (mean_truths, mean_prices);
            self.reduce(&prices, &mut left);
            let demanded = self
                .rows
                .iter()
                .zip(&prices)
                .map(|(row, &price)| price * row.end(price > 0.0) as f64);
            let bound: f64 = demanded.chain(left.chunks(2).map(|pair| pair[0].min(pair[1]))).sum();
            if bound > best_bound + 1e-4 {
                (best, best_bound, best_epoch) = (prices.clone(), bound, epoch);
            } else if epoch >= best_epoch + PATIENCE {
                break;
            }
        }
        Ok(best)
    }

    /// The loss under the prices once they are rounded; `None` if its figures are of no use.
    fn restated(&self, prices: &[f64], scale: u64) -> Option<Priced> {
        let mut left =
            Vec::from_iter(self.weights.iter().map(|&weight| i128::from(weight * scale)));
        let (mut certain, mut slacks) = (0, Vec::new());
        for (row, price) in self.rows.iter().zip(prices) {
            let price =
                (price.clamp(-(LARGEST as f64), LARGEST as f64) * scale as f64).round() as i128;
            certain += price * i128::from(row.end(price > 0));
            row.terms
                .iter()
                .for_each(|&(lit, weight)| left[lit.index()] -= price * i128::from(weight));
            if price != 0 && row.least < row.most {
                // At most k of some literals is at least all but k of their negations.
                let signed =
                    row.terms.iter().map(|&(lit, weight)| (lit.negated_if(price < 0), weight));
                let least = if price < 0 { row.total() - row.most } else { row.least };
                slacks.push(Slack {
                    terms: signed.collect(),
                    least,
                    price: price.unsigned_abs() as u64,
                });
            }
        }
        let mut reduced_costs = Vec::new();
        for (variable, pair) in left.chunks(2).enumerate() {
            certain += pair[0].min(pair[1]);
            let dearer = Lit::positive(variable).negated_if(pair[1] > pair[0]);
            reduced_costs.push((dearer, pair[0].abs_diff(pair[1]).try_into().ok()?));
        }
        Some(Priced { scale, certain: certain.try_into().ok()?, reduced_costs, slacks })
    }
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng};

    use super::*;

    #[test]
    fn any_prices_leave_the_loss_of_every_solution_as_it_was() {
        let (mut random, mut compared) = (rand_chacha::ChaCha8Rng::seed_from_u64(0), 0);
        for _ in 0..200 {
            let mut terms = |heaviest| {
                let term = |at| {
                    (
                        Lit::positive(at).negated_if(random.random()),
                        random.random_range(1..=heaviest),
                    )
                };
                Vec::from_iter((0..6).map(term))
            };
            let mut model = Model::new();
            model.grid("x", [("index", 6)]);
            let tag = model.tag("row", "a row holds");
            model.between(tag, terms(3), 3..=7);
            model.between(tag, terms(1), 2..=2);
            model.clause(tag, terms(1)[..3].iter().map(|&(lit, _)| lit));
            model.at_most_one(tag, terms(1)[3..].iter().map(|&(lit, _)| lit));
            let loss = terms(9);
            let relaxation = Relaxation::new(&model, &loss).unwrap();
            let prices = relaxation.prices(&Stop::default()).unwrap();
            let noisy =
                Vec::from_iter(prices.iter().map(|price| price + random.random_range(-0.5..0.5)));
            let Some(priced) = relaxation.restated(&noisy, 12) else { continue };
            let assignments =
                (0..64).map(|bits| Vec::from_iter((0..6).map(|at| bits >> at & 1 == 1)));
            for values in assignments.filter(|values| model.broken(values).next().is_none()) {
                let sum = |terms: &[(Lit, u64)]| -> u64 {
                    terms.iter().map(|&(lit, weight)| weight * u64::from(lit.holds(&values))).sum()
                };
                let slacks = priced
                    .slacks
                    .iter()
                    .map(|slack| slack.price * (sum(&slack.terms) - slack.least));
                assert_eq!(
                    priced.certain + sum(&priced.reduced_costs) + slacks.sum::<u64>(),
                    12 * sum(&loss)
                );
                compared += 1;
            }
        }
        assert!(compared > 100);
    }
}
