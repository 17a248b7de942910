//! A logarithmic axis of time, with readable labels.

use super::axes::grouped;

/// Whole powers of ten, in seconds, around all times.
pub(super) struct TimeScale {
    lowest: i32,
    highest: i32,
}

impl TimeScale {
    pub fn around(times: &[f64]) -> TimeScale {
        let powers = || times.iter().copied().map(power_of_ten);
        // The slack keeps the shortest bar visible and the arrows inside the plot.
        let lowest = (powers().reduce(f64::min).unwrap_or(-2.0) - 0.1).floor() as i32;
        let highest = (powers().reduce(f64::max).unwrap_or(-1.0) + 0.1).ceil() as i32;
        TimeScale { lowest, highest }
    }

    /// From 0 to 1 along the axis.
    pub fn part(&self, seconds: f64) -> f64 {
        self.part_of_power(power_of_ten(seconds))
    }

    fn part_of_power(&self, power: f64) -> f64 {
        (power - f64::from(self.lowest)) / f64::from(self.highest - self.lowest)
    }

    /// Each power of ten, as its part of the axis and its label.
    pub fn ticks(&self) -> impl Iterator<Item = (f64, String)> {
        let tick = |power: i32| (self.part_of_power(power.into()), duration(10_f64.powi(power)));
        (self.lowest..=self.highest).map(tick)
    }
}

/// Zero and nonsense land on the ends of the scale.
fn power_of_ten(seconds: f64) -> f64 {
    if seconds > 0.0 { seconds.log10().clamp(-6.8, 6.8) } else { -6.8 }
}

/// About three digits, in the unit that suits.
pub(super) fn duration(seconds: f64) -> String {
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
}
