//! An experiment: instances by contestants by seeds, with a row for each run and a summary.

use std::collections::HashSet;
use std::time::Duration;

use puzzlesat_solver::count::CountPlan;

use super::arguments::{Arguments, range};
use super::instance::Instance;
use super::settings::{self, SETTINGS};
use crate::jobs::family::Label;
use crate::present::results::{add_count, add_summary, seconds};
use crate::present::{Record, aligned, joined};
use crate::puzzle::{Engine, Error, Options, Result, Solver, Stats, Status};
use crate::render::{Chart, ChartKind, Timing};

const TIME_LIMIT: Duration = Duration::from_secs(10);
/// Without other settings to vary, SAT meets the textbook searches.
const DEFAULT_ENGINES: [Engine; 4] =
    [Engine::Sat, Engine::Backtracking, Engine::ForwardChecking, Engine::Mrv];
const MAX_SEEDS: usize = 10_000;

/// One way to do the job.
pub(crate) struct Contestant {
    /// The engine, with whatever else was named for it.
    pub name: String,
    pub options: Options,
}

/// What one contestant did on one instance, with one seed.
pub(crate) struct Trial {
    pub label: Label,
    /// Its place among the experiment's contestants.
    pub contestant: usize,
    pub seed: u64,
    pub status: Status,
    /// The count or the objective, if there is one.
    pub answer: Option<String>,
    pub method: &'static str,
    pub stats: Stats,
    /// Whether an engine that is named for SAT answered without any solver.
    pub skipped_solver: bool,
    /// See [`About::clause_ratio`](crate::present::About::clause_ratio).
    pub clause_ratio: Option<(usize, f64)>,
}

pub(crate) struct Experiment {
    pub contestants: Vec<Contestant>,
    pub seeds: Vec<u64>,
    /// Whether the job is to count all solutions, or to find the first.
    pub counts: bool,
    pub trials: Vec<Trial>,
}

/// The kinds of chart, by name.
pub(crate) const CHARTS: [(&str, ChartKind); 3] =
    [("size", ChartKind::Size), ("cactus", ChartKind::Cactus), ("ratio", ChartKind::Ratio)];

/// The kind of chart with this name, which must suit the instance.
pub(crate) fn chart_kind(name: &str, instance: &Instance) -> Result<ChartKind> {
    match CHARTS.iter().find(|known| known.0 == name) {
        Some((_, ChartKind::Ratio)) if instance.about().clause_ratio().is_none() => {
            Err(Error::refused(
                "only formulas have a clause ratio; take ‹chart size› or ‹chart cactus›",
            ))
        }
        known => known
            .map(|known| known.1)
            .ok_or_else(|| Error::input("‹chart› is size, cactus or ratio")),
    }
}

/// Hears each run with its JSON record, or the error that took its place.
pub(crate) type Hear<'h> = &'h mut dyn FnMut(&Experiment, Record, Result<&Trial>) -> Result<()>;

impl Experiment {
    /// Every combination of the listed settings. The search engines use one thread, so by default
    /// all do.
    pub fn new(arguments: &Arguments, counts: bool, base: Options) -> Result<Experiment> {
        let base = Options { threads: 1, time_limit: Some(TIME_LIMIT), ..base };
        let varied = || {
            SETTINGS
                .iter()
                .filter(|setting| setting.repeats && !["engine", "seed"].contains(&setting.name))
        };
        let mut engines: Vec<Engine> = arguments.each("engine", str::parse)?;
        if engines.is_empty() {
            let varies_sat = varied().any(|setting| arguments.all(setting.name).count() > 1);
            engines.extend(&DEFAULT_ENGINES[..if varies_sat { 1 } else { DEFAULT_ENGINES.len() }]);
        }
        let mut contestants = Vec::new();
        for engine in engines {
            let mut ways =
                vec![(engine.to_string(), arguments.with("engine", engine).without("seed"))];
            for setting in
                varied().map(|setting| setting.name).filter(|setting| arguments.has(setting))
            {
                let each_value =
                    |(name, way): &(String, Arguments)| match settings::affects(setting, engine) {
                        true => (arguments.all(setting).map(|value| value.as_str()))
                            .map(|value| (format!("{name} {value}"), way.with(setting, value)))
                            .collect(),
                        false => vec![(name.clone(), way.without(setting))],
                    };
                ways = ways.iter().flat_map(each_value).collect();
            }
            for (name, way) in ways {
                contestants
                    .push(Contestant { name, options: settings::options(&way, base.clone())? });
            }
        }
        let ranges = arguments.each("seed", range)?;
        let mut seeds: Vec<u64> =
            ranges.into_iter().flatten().take(MAX_SEEDS + 1).map(|seed| seed as u64).collect();
        if seeds.len() > MAX_SEEDS {
            return Err(Error::refused(format!("‹seed› takes up to {MAX_SEEDS} seeds")));
        }
        seeds.resize(seeds.len().max(1), base.seed);
        Ok(Experiment { contestants, seeds, counts, trials: Vec::new() })
    }

    /// Runs everyone on one instance. A disagreement between them is heard as a fault.
    pub fn run(&mut self, label: &Label, instance: &Instance, hear: Hear) -> Result<()> {
        let first = self.trials.len();
        for contestant in 0..self.contestants.len() {
            for seed in self.seeds.clone() {
                let Contestant { name, options } = &self.contestants[contestant];
                let options = Options { seed, ..options.clone() };
                let mut record = label.record();
                let ran =
                    self.trial(label, instance, contestant, &options, record.add("seed", seed));
                for (key, value) in settings_of(&options, ran.as_ref().ok()) {
                    record.add(key, value);
                }
                // An interrupted run is no measurement.
                if options.interrupt.is_some_and(|interrupt| interrupt.is_raised()) {
                    return Ok(());
                }
                match ran {
                    Ok(trial) => {
                        hear(self, record, Ok(&trial))?;
                        self.trials.push(trial);
                    }
                    Err(error) => {
                        hear(self, record, Err(error.within(format!("{label}, {name}"))))?
                    }
                }
            }
        }
        let finished = || self.trials[first..].iter().filter(|trial| trial.is_finished());
        if finished().zip(finished().skip(1)).any(|(one, other)| one.verdict() != other.verdict()) {
            let says = |trial: &Trial| {
                format!("{} says {}", self.contestants[trial.contestant].name, trial.verdict())
            };
            let fault =
                format!("THE ENGINES DISAGREE on {label}: {}", joined(finished().map(says), ", "));
            return hear(self, label.record(), Err(Error::Fault(fault)));
        }
        Ok(())
    }

    fn trial(
        &self,
        label: &Label,
        instance: &Instance,
        contestant: usize,
        options: &Options,
        record: &mut Record,
    ) -> Result<Trial> {
        let (status, answer, method, stats) = if self.counts {
            let count = instance.count(&CountPlan::default(), options)?;
            add_count(record, &count);
            (count.status, count.count.map(|count| count.to_string()), count.method, count.stats)
        } else {
            let outcome = instance.solve(false, options)?.summary();
            add_summary(record, &outcome, |_| ());
            (
                outcome.status,
                outcome.objective.map(|best| best.to_string()),
                outcome.method,
                outcome.stats,
            )
        };
        record.add("solver_ran", stats.has_solver_run());
        Ok(Trial {
            label: label.clone(),
            contestant,
            seed: options.seed,
            skipped_solver: options.engine.is_sat()
                && !stats.has_solver_run()
                && status != Status::Stopped,
            clause_ratio: instance.about().clause_ratio(),
            status,
            answer,
            method,
            stats,
        })
    }

    /// A trial's cells in a table, each with its column's name; every counter has a column.
    pub fn cells(&self, trial: &Trial) -> Vec<(&'static str, Option<String>)> {
        let Trial { label, status, answer, method, stats, .. } = trial;
        let some = |value: &dyn ToString| Some(value.to_string());
        let [engine, solver, amo, sum, ints] =
            settings_of(&self.contestants[trial.contestant].options, Some(trial));
        let mut cells = vec![("instance", some(label)), engine, solver, amo];
        cells.extend([
            ("status", some(status)),
            ("answer", answer.clone()),
            ("method", some(method)),
        ]);
        cells.push(("seconds", some(&stats.seconds)));
        // The columns of the first release keep their places.
        let early = [
            "encode_seconds",
            "solve_seconds",
            "variables",
            "clauses",
            "assignments",
            "backtracks",
        ];
        let mut counters = stats.counters();
        counters.sort_by_key(|counter| {
            early.iter().position(|&name| name == counter.0).unwrap_or(early.len())
        });
        cells.extend(
            counters
                .into_iter()
                .map(|(name, figure)| (name, figure.map(|figure| figure.to_string()))),
        );
        cells.push(sum);
        cells.extend([("seed", some(&trial.seed)), ("solver_ran", some(&stats.has_solver_run()))]);
        cells.push(("clause_ratio", trial.clause_ratio.map(|ratio| ratio.1.to_string())));
        cells.push(ints);
        cells
    }

    /// A line for each contestant that has run.
    pub fn summaries(&self) -> Vec<Summary<'_>> {
        (0..self.contestants.len()).filter_map(|at| self.summary(at)).collect()
    }

    fn summary(&self, contestant: usize) -> Option<Summary<'_>> {
        let Contestant { name, options } = &self.contestants[contestant];
        let own = || self.trials.iter().filter(|trial| trial.contestant == contestant);
        let time =
            |trial: &Trial| if trial.is_finished() { trial.stats.seconds } else { f64::INFINITY };
        let mut times: Vec<f64> = own().map(time).collect();
        times.sort_by(f64::total_cmp);
        let median = (times.get(times.len() / 2)? + times[(times.len() - 1) / 2]) / 2.0;
        let penalty = options.time_limit.map_or(f64::INFINITY, |limit| 2.0 * limit.as_secs_f64());
        let penalised = times.iter().map(|&time| if time.is_finite() { time } else { penalty });
        let finite = |time: f64| time.is_finite().then_some(time);
        Some(Summary {
            name,
            runs: times.len(),
            solved: own().filter(|trial| trial.is_finished()).count(),
            without_solver: own().filter(|trial| trial.skipped_solver).count(),
            median_seconds: finite(median),
            par2_seconds: finite(penalised.sum::<f64>() / times.len() as f64),
        })
    }

    pub fn chart(&self, subject: &str, kind: ChartKind) -> Chart {
        let skippers: HashSet<usize> = self
            .trials
            .iter()
            .filter(|trial| trial.skipped_solver)
            .map(|trial| trial.contestant)
            .collect();
        let timing = |trial: &Trial| {
            let name = &self.contestants[trial.contestant].name;
            let (family, x) = match (kind, trial.clause_ratio, &trial.label) {
                (ChartKind::Ratio, Some((variables, ratio)), _) => {
                    (format!("{variables} variables"), Some(ratio))
                }
                (_, _, Label::Size(size)) => (String::new(), Some(*size as f64)),
                _ => (String::new(), None),
            };
            let is_refuted = trial.status == Status::Unsatisfiable
                || self.counts && trial.answer.as_deref() == Some("0");
            let method = match (trial.skipped_solver, kind) {
                // A cactus has one curve for each contestant, so its name speaks for all its runs.
                (_, ChartKind::Cactus) if skippers.contains(&trial.contestant) => {
                    format!("{name} (at times with no solver)")
                }
                (true, _) => format!("{name} (no solver ran)"),
                _ => name.clone(),
            };
            Timing {
                method,
                instance: trial.label.to_string(),
                family,
                x,
                seconds: trial.stats.seconds,
                finished: trial.is_finished(),
                satisfiable: trial.is_finished().then_some(!is_refuted),
            }
        };
        Chart {
            title: format!(
                "{subject}: time to {}",
                if self.counts { "count all solutions" } else { "solve" }
            ),
            kind,
            x_label: if kind == ChartKind::Ratio { "clauses per variable" } else { "size" }
                .to_owned(),
            runs: self.trials.iter().map(timing).collect(),
        }
    }

    pub fn summary_text(&self) -> String {
        let time = |time: Option<f64>| time.map_or("-".to_owned(), seconds);
        let row = |summary: Summary| {
            let skipped = match summary.without_solver {
                0 => String::new(),
                runs => format!("no solver ran in {runs}"),
            };
            let solved = format!("{} of {}", summary.solved, summary.runs);
            vec![
                summary.name.to_owned(),
                solved,
                time(summary.median_seconds),
                time(summary.par2_seconds),
                skipped,
            ]
        };
        let header = ["engine", "solved", "median", "PAR-2"].map(str::to_owned).to_vec();
        aligned(
            &[header].into_iter().chain(self.summaries().into_iter().map(row)).collect::<Vec<_>>(),
            1..4,
        )
    }
}

/// How one contestant did over all its runs.
#[derive(serde::Serialize)]
pub(crate) struct Summary<'e> {
    name: &'e str,
    runs: usize,
    solved: usize,
    without_solver: usize,
    /// An unfinished run counts as endless, so there is none unless over half have finished.
    median_seconds: Option<f64>,
    /// The mean time, where an unfinished run counts as twice the time limit.
    par2_seconds: Option<f64>,
}

/// The settings that tell contestants apart; `None` where one has no effect on the engine.
fn settings_of(options: &Options, trial: Option<&Trial>) -> [(&'static str, Option<String>); 5] {
    let ran = trial.map_or(&[][..], |trial| &trial.stats.solvers);
    let solver = match (&options.solver, ran) {
        (Solver::Auto, []) => Solver::Native.to_string(),
        (Solver::Auto, ran) => joined(ran, "+"),
        (asked, _) => asked.to_string(),
    };
    [
        ("engine", options.engine.to_string()),
        ("solver", solver),
        ("amo", options.amo.to_string()),
        ("sum", options.sum.to_string()),
        ("ints", options.ints.to_string()),
    ]
    .map(|(name, value)| (name, settings::affects(name, options.engine).then_some(value)))
}

impl Trial {
    pub fn is_finished(&self) -> bool {
        !matches!(self.status, Status::Stopped | Status::Feasible)
    }

    pub fn verdict(&self) -> String {
        match (self.status, &self.answer) {
            (Status::Stopped, _) => "out of time".to_owned(),
            (Status::Feasible, Some(best)) => format!("out of time at {best}"),
            (Status::Counted, Some(count)) => count.clone(),
            (status, Some(answer)) => format!("{status} {answer}"),
            (status, None) => status.to_string(),
        }
    }
}
