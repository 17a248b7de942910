//! Charts of running times. This file turns runs into curves, and `figure` has plotters draw them.

mod figure;

use super::font::Pen;
use super::plot::Scale;
use super::rulers::grouped;
use super::scene::Scene;
use crate::sorting::Sorting;
use figure::{Axis, Curve, Figure, Point};

/// With more unrelated instances, a row for each is too much, and a cactus plot is drawn.
const MAX_ROWS: usize = 60;
/// Sizes that differ by more than this factor get a logarithmic axis.
const WIDE_SPAN: f64 = 40.0;
const TIME: &str = "time (log scale)";

/// The times of several methods on the same instances.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Chart {
    pub title: String,
    pub kind: ChartKind,
    /// What [`Timing::x`] is, such as `board size`.
    pub x_label: String,
    pub runs: Vec<Timing>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum ChartKind {
    /// The median time by size. Instances without a size get a row each, and no line.
    #[default]
    Size,
    /// How many runs each method finishes, if each may take a given time.
    Cactus,
    /// The median time and the share of satisfiable formulas, by clauses per variable.
    Ratio,
}

/// One run of one method on one instance.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Timing {
    pub method: String,
    pub instance: String,
    /// Only runs of one method and one family are joined by a line.
    pub family: String,
    /// The instance's size, or its ratio of clauses to variables.
    pub x: Option<f64>,
    pub seconds: f64,
    /// Whether it ended before the time limit.
    pub finished: bool,
    pub satisfiable: Option<bool>,
}

type Runs<'c> = Vec<&'c Timing>;

impl Chart {
    pub(super) fn scene(&self) -> Scene {
        let runs: Runs = self.runs.iter().collect();
        let instances = groups(&runs, |run| &run.instance);
        let is_sized = runs.iter().all(|run| run.x.is_some_and(f64::is_finite));
        let has_curve = is_sized && groups(&runs, |run| run.x.map(f64::to_bits)).len() > 1;
        match self.kind {
            ChartKind::Size if has_curve => self.times_by_x(&runs, 520.0).scene(),
            ChartKind::Ratio if has_curve => {
                let figures = [self.times_by_x(&runs, 380.0), self.shares_by_x(&runs)];
                Scene::column(figures.map(|figure| figure.scene()), 16.0)
            }
            ChartKind::Cactus => cactus(&runs).scene(),
            _ if instances.len() > MAX_ROWS => cactus(&runs).scene(),
            _ if instances.len() > 1 => dots(&runs, &instances).scene(),
            _ => bars(&runs).scene(),
        }
    }

    fn x_axis(&self, runs: &Runs) -> Axis {
        let mut values: Vec<f64> = runs.iter().filter_map(|run| run.x).collect();
        values.order_by(f64::total_cmp);
        values.dedup();
        let (low, high) = (values[0], values[values.len() - 1]);
        let spare = (high - low) / 40.0 + 1e-9;
        let (range, mut name) = (low - spare..high + spare, self.x_label.clone());
        let widest = values.iter().map(|&x| Pen::new(figure::TEXT).width(&number(x)));
        let needed = (widest.fold(0.0, f64::max) + 8.0) / figure::WIDTH * (high - low);
        let scale = if low > 0.0 && high / low > WIDE_SPAN {
            name.push_str(" (log scale)");
            Scale::Logarithmic(low / 1.2..high * 1.2)
        } else if values.windows(2).all(|pair| pair[1] - pair[0] >= needed) {
            Scale::Listed(range, values)
        } else {
            Scale::Linear(range)
        };
        Axis { scale, name, label: Box::new(number) }
    }

    fn times_by_x(&self, runs: &Runs, height: f64) -> Figure {
        let has_families = groups(runs, |run| &run.family).len() > 1;
        let curves = groups(runs, |run| (&run.method, &run.family)).into_iter().map(|runs| {
            let Timing { method, family, .. } = runs[0];
            let name = if has_families { format!("{method}, {family}") } else { method.clone() };
            let point = |(x, runs): (f64, Runs)| {
                let (seconds, finished) = median(&runs);
                Point { at: (x, seconds), finished }
            };
            Curve::line(name, by_x(&runs).into_iter().map(point).collect())
        });
        let is_repeated = by_x(runs)
            .iter()
            .any(|(_, runs)| groups(runs, |run| (&run.method, &run.family)).len() < runs.len());
        let curves: Vec<Curve> = curves.collect();
        let mut y =
            time_axis(curves.iter().flat_map(|curve| &curve.points).map(|point| point.at.1));
        y.name.insert_str(0, if is_repeated { "median " } else { "" });
        Figure { x: self.x_axis(runs), y, height, curves }
    }

    /// Each formula counts once, however many methods decided it.
    fn shares_by_x(&self, runs: &Runs) -> Figure {
        let decided: Runs = runs.iter().copied().filter(|run| run.satisfiable.is_some()).collect();
        let curves = groups(&decided, |run| &run.family).into_iter().map(|runs| {
            let point = |(x, runs): (f64, Runs)| {
                let formulas = groups(&runs, |run| (&run.instance, run.satisfiable));
                let yes = formulas.iter().filter(|runs| runs[0].satisfiable == Some(true)).count();
                Point { at: (x, yes as f64 / formulas.len() as f64), finished: true }
            };
            Curve::line(runs[0].family.clone(), by_x(&runs).into_iter().map(point).collect())
        });
        let y = Axis {
            scale: Scale::Listed(-0.05..1.05, vec![0.0, 0.25, 0.5, 0.75, 1.0]),
            name: "satisfiable, of those decided".into(),
            label: Box::new(|share| format!("{:.0}%", share * 100.0)),
        };
        Figure { x: self.x_axis(runs), y, height: 250.0, curves: curves.collect() }
    }
}

fn cactus(runs: &Runs) -> Figure {
    let methods = groups(runs, |run| &run.method);
    let most = methods.iter().map(Vec::len).max().unwrap_or(1) as f64;
    let curves = methods.iter().map(|runs| {
        let mut times: Vec<f64> =
            runs.iter().filter(|run| run.finished).map(|run| time(run)).collect();
        times.order_by(f64::total_cmp);
        let name = format!("{} ({} of {})", runs[0].method, times.len(), runs.len());
        let point = |(rank, seconds)| Point { at: (f64::from(rank), seconds), finished: true };
        Curve::line(name, (1_u32..).zip(times).map(point).collect())
    });
    let range = 0.0..most * 1.03;
    let scale = match most {
        ..=12.0 => Scale::Listed(range, (0..=most as u32).map(f64::from).collect()),
        _ => Scale::Linear(range),
    };
    let x = Axis { scale, name: "runs finished".into(), label: Box::new(number) };
    let mut y = time_axis(runs.iter().filter(|run| run.finished).map(|run| time(run)));
    y.name = "time allowed for each (log scale)".into();
    Figure { x, y, height: 520.0, curves: curves.collect() }
}

/// A row for each instance, with a marker for each method.
fn dots(runs: &Runs, instances: &[Runs]) -> Figure {
    let names: Vec<String> = instances.iter().map(|runs| runs[0].instance.clone()).collect();
    let curves = groups(runs, |run| &run.method).into_iter().map(|runs| {
        let point = |runs: Runs| {
            let row = names.iter().position(|name| *name == runs[0].instance).unwrap_or(0);
            in_row(row, &runs)
        };
        let points = groups(&runs, |run| &run.instance).into_iter().map(point).collect();
        Curve::dots(runs[0].method.clone(), points)
    });
    rows(runs, curves.collect(), names)
}

/// A bar for each method.
fn bars(runs: &Runs) -> Figure {
    let methods = groups(runs, |run| &run.method);
    let curves = methods.iter().enumerate().map(|(row, runs)| Curve::bar(in_row(row, runs)));
    rows(runs, curves.collect(), methods.iter().map(|runs| runs[0].method.clone()).collect())
}

fn in_row(row: usize, runs: &Runs) -> Point {
    let (seconds, finished) = median(runs);
    Point { at: (seconds, row as f64), finished }
}

fn rows(runs: &Runs, curves: Vec<Curve>, names: Vec<String>) -> Figure {
    let count = names.len().max(1) as f64;
    let y = Axis {
        scale: Scale::Listed(count - 0.5..-0.5, (0..names.len()).map(|row| row as f64).collect()),
        name: String::new(),
        label: Box::new(move |row| names[row as usize].clone()),
    };
    Figure { x: time_axis(runs.iter().map(|run| time(run))), y, height: count * 36.0, curves }
}

/// The runs that share a key, in the order in which keys first appear.
fn groups<'c, K: Eq + std::hash::Hash>(
    runs: &Runs<'c>,
    key: impl Fn(&'c Timing) -> K,
) -> Vec<Runs<'c>> {
    let (mut places, mut groups) = (std::collections::HashMap::new(), Vec::<Runs>::new());
    for &run in runs {
        let place = *places.entry(key(run)).or_insert(groups.len());
        groups.resize_with(groups.len().max(place + 1), Vec::new);
        groups[place].push(run);
    }
    groups
}

/// The runs at each x, from left to right.
fn by_x<'c>(runs: &Runs<'c>) -> Vec<(f64, Runs<'c>)> {
    let groups = groups(runs, |run| run.x.map(f64::to_bits)).into_iter();
    let mut groups: Vec<_> = groups.filter_map(|runs| Some((runs[0].x?, runs))).collect();
    groups.order_by(|one, other| one.0.total_cmp(&other.0));
    groups
}

/// The median time, and whether it is exact. A run that was cut off counts as slower than any other.
fn median(runs: &Runs) -> (f64, bool) {
    let mut runs = runs.clone();
    runs.order_by(|a, b| b.finished.cmp(&a.finished).then(time(a).total_cmp(&time(b))));
    let (lower, upper) = (runs[(runs.len() - 1) / 2], runs[runs.len() / 2]);
    ((time(lower) + time(upper)) / 2.0, upper.finished)
}

/// Zero and nonsense land on the ends of the scale.
fn time(run: &Timing) -> f64 {
    if run.seconds > 0.0 { run.seconds.clamp(2e-7, 5e6) } else { 2e-7 }
}

/// Whole powers of ten around all times.
fn time_axis(times: impl Iterator<Item = f64> + Clone) -> Axis {
    // The slack keeps the shortest bar visible, and arrows inside the plot.
    let lowest = (times.clone().reduce(f64::min).unwrap_or(0.01).log10() - 0.1).floor();
    let highest = (times.reduce(f64::max).unwrap_or(0.1).log10() + 0.1).ceil();
    // A hair more, or rounding would lose the ticks at the ends.
    let range = 10_f64.powf(lowest) * 0.9999..10_f64.powf(highest) * 1.0001;
    Axis { scale: Scale::Logarithmic(range), name: TIME.into(), label: Box::new(duration) }
}

fn number(value: f64) -> String {
    match (value * 1000.0).round() / 1000.0 {
        large @ 10_000.0.. => grouped(large as u64),
        small => small.to_string(),
    }
}

/// About three digits, in the unit that suits.
fn duration(seconds: f64) -> String {
    let units = [(1.0, "s"), (1e-3, "ms"), (1e-6, "µs")];
    let fitting = units.into_iter().find(|(unit, _)| seconds >= unit * 0.9995);
    let (unit, name) = fitting.unwrap_or((1e-9, "ns"));
    match seconds / unit {
        count @ ..10.0 => format!("{} {name}", (count * 100.0).round() / 100.0),
        count @ ..100.0 => format!("{} {name}", (count * 10.0).round() / 10.0),
        count => format!("{} {name}", grouped(count.round() as u64)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn durations_take_the_unit_that_suits() {
        let shown = [1e-5, 0.001, 0.012_34, 0.9999, 1.5, 1e4].map(duration);
        assert_eq!(shown, ["10 µs", "1 ms", "12.3 ms", "1 s", "1.5 s", "10,000 s"]);
    }

    #[test]
    fn a_median_is_exact_only_if_most_runs_finished() {
        let run = |(seconds, finished)| Timing { seconds, finished, ..Timing::default() };
        let runs = [(3.0, true), (1.0, true), (2.0, false), (9.0, false)].map(run);
        assert_eq!(median(&runs[..3].iter().collect()), (3.0, true));
        assert_eq!(median(&runs.iter().collect()), (2.5, false));
    }
}
