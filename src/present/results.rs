//! The library's results as records and as sentences.

use puzzlesat_encodings::Amo;

use super::{About, Exact, Present, Record, aligned, counted, joined, printable};
use crate::puzzle::{Count, Culprit, Engine, Explanation, Options, Outcome, Solver, Stats, Status};

/// An outcome's fields. `add_solutions` puts in those that depend on the puzzle.
pub(crate) fn add_summary(
    record: &mut Record,
    outcome: &Outcome<()>,
    add_solutions: impl FnOnce(&mut Record),
) {
    add_solutions(record.add("status", outcome.status).add("method", outcome.method));
    record
        .add_some("objective", outcome.objective.map(Exact))
        .add_some("bound", outcome.bound.map(Exact));
    record.add_some("unique", outcome.unique);
    record.add_some("message", outcome.reason.as_ref()).add("stats", &outcome.stats);
}

/// What a result alone would not tell about the settings that it ran under.
pub(crate) fn run_notes(options: &Options, status: Status, stats: &Stats) -> Vec<String> {
    let has_chosen = options.solver != Solver::Auto || options.amo != Amo::AUTO;
    let note = match status {
        Status::Stopped if options.engine == Engine::Fringe => {
            "the fringe engine also stops at ‹memory-limit›"
        }
        Status::Stopped if options.engine == Engine::Frontier || options.random => {
            "the frontier engine also stops at ‹memory-limit›"
        }
        Status::Stopped => return Vec::new(),
        _ if has_chosen && options.engine.is_sat() && !stats.has_solver_run() => {
            "no solver ran, so ‹solver› and ‹amo› had no effect; ‹whole› gives it the whole puzzle"
        }
        _ => return Vec::new(),
    };
    vec![format!("note: {note}")]
}

pub(crate) fn cell((row, column): (usize, usize)) -> Record {
    Record::default().with("row", row + 1).with("column", column + 1)
}

/// What was found, without the method.
pub(crate) fn outcome_sentence<P: Present>(puzzle: &P, outcome: &Outcome<P::Solution>) -> String {
    let found = match (&outcome.solution, outcome.status) {
        (Some(_), _) => puzzle.verdict(outcome),
        (None, Status::Stopped) => {
            joined(["stopped before an answer"].into_iter().chain(outcome.reason.as_deref()), ": ")
        }
        (None, _) => outcome
            .reason
            .as_ref()
            .map_or("no solution".to_owned(), |reason| format!("no solution: {reason}")),
    };
    match outcome.unique {
        Some(true) => format!("{found}; the {} is unique", puzzle.solution_noun()),
        Some(false) => format!("{found}; the {} is not unique", puzzle.solution_noun()),
        None if outcome.status == Status::Stopped && outcome.solution.is_some() => {
            format!("{found}; stopped before uniqueness was settled")
        }
        None => found,
    }
}

pub(crate) fn add_count(record: &mut Record, count: &Count) {
    let digits = |number: &Option<num_bigint::BigUint>| number.as_ref().map(ToString::to_string);
    record
        .add("status", count.status)
        .add("method", count.method)
        .add_some("count", digits(&count.count));
    record
        .add_some("count_up_to_symmetry", digits(&count.up_to_symmetry))
        .add_some("count_labelled", digits(&count.labelled));
    record.add_some("objective", count.objective.map(Exact)).add("stats", &count.stats);
}

/// The sizes of the search spaces that a count is set beside.
pub(crate) fn add_search_spaces(record: &mut Record, about: &dyn About) {
    for space in about.search_spaces() {
        record.add_some(space.key, space.size.map(|size| size.to_string()));
    }
}

/// A line for each meaning of the count.
pub(crate) fn count_sentences(noun: &str, count: &Count) -> Vec<String> {
    let Some(total) = &count.count else {
        return vec!["stopped before the optimum was proved, so there is no count".to_owned()];
    };
    let at_least = if count.status == Status::Stopped { "at least " } else { "" };
    let mut first = format!("{at_least}{}", counted(total, noun));
    first.extend(count.objective.map(|objective| format!(" with the best objective, {objective}")));
    first.extend(count.labelled.as_ref().map(|_| ", where equal pieces are interchangeable"));
    first += match count.status {
        Status::Stopped => "; stopped before the end",
        Status::Partial => " in this shard",
        _ => "",
    };
    let families = count.up_to_symmetry.as_ref().map(|families| {
        format!("{at_least}{families} up to symmetry, where turning or mirroring the whole board changes nothing")
    });
    let labelled = count.labelled.as_ref().map(|labelled| {
        format!("{at_least}{labelled} labelled, where every copy of a piece is distinct")
    });
    [first].into_iter().chain(families).chain(labelled).collect()
}

/// A given or a rule, in JSON.
pub(crate) fn culprit(culprit: &Culprit) -> Record {
    match (culprit.cell, &culprit.piece) {
        (Some(at), _) => cell(at),
        (_, Some((name, [width, height]))) => Record::default()
            .with("name", name)
            .with("width", Exact(*width))
            .with("height", Exact(*height)),
        _ => Record::default().with("rule", culprit.rule).with("text", &culprit.description),
    }
}

pub(crate) fn add_explanation(record: &mut Record, explanation: &Explanation) {
    let members = explanation.conflict.iter().map(culprit);
    record.add("status", explanation.status).add("method", explanation.method);
    record
        .add("conflict", members.collect::<Vec<_>>())
        .add("message", explanation_sentence(explanation));
    record.add("stats", &explanation.stats);
}

pub(crate) fn explanation_sentence(explanation: &Explanation) -> String {
    let noun = match explanation.conflict.first() {
        Some(culprit) if culprit.rule.is_some() => "rule",
        Some(culprit) if culprit.piece.is_some() => "piece",
        _ => "given",
    };
    match (explanation.status, explanation.conflict.len()) {
        (Status::Solved, _) => "nothing clashes: there is a solution".to_owned(),
        (Status::Stopped, 0) => "stopped before an answer".to_owned(),
        (Status::Stopped, members) => format!(
            "no solution; stopped at a clash of {}, which may not be minimal",
            counted(members, noun)
        ),
        _ if explanation.is_argument => format!("no solution: {}", explanation.drawing.caption),
        (_, 1) => format!("no solution: this {noun} alone is to blame"),
        (_, members) => {
            format!("no solution: these {members} {noun}s clash, and none of them can be dropped")
        }
    }
}

/// A time with about three digits.
pub(crate) fn seconds(seconds: f64) -> String {
    match seconds {
        1.0.. => format!("{seconds:.2} s"),
        0.001.. => format!("{:.1} ms", seconds * 1e3),
        _ => format!("{:.0} µs", seconds * 1e6),
    }
}

/// Every counter that was kept, and the size of each rule.
pub(crate) fn stats_text(stats: &Stats) -> String {
    let counter = |(name, figure): (&str, Option<f64>)| match name {
        "encode_seconds" => Some(vec!["encoding".to_owned(), seconds(figure?)]),
        "solve_seconds" => Some(vec!["solving".to_owned(), seconds(figure?)]),
        _ => Some(vec![name.replace('_', " "), figure?.to_string()]),
    };
    let mut figures = vec![vec!["time".to_owned(), seconds(stats.seconds)]];
    figures.extend(stats.counters().into_iter().filter_map(counter));
    let mut text = aligned(&figures, 1..2);
    if !stats.rules.is_empty() {
        let auxiliary: u64 = stats.rules.iter().map(|rule| rule.size.variables).sum();
        let choices = stats.variables.unwrap_or(0).saturating_sub(auxiliary);
        let mut rows = vec![
            ["rule", "variables", "clauses"].map(str::to_owned).into(),
            vec!["(choices)".to_owned(), choices.to_string(), "0".to_owned()],
        ];
        rows.extend(stats.rules.iter().map(|rule| {
            vec![
                printable(rule.rule),
                rule.size.variables.to_string(),
                rule.size.clauses.to_string(),
            ]
        }));
        text += &aligned(&rows, 1..3);
    }
    text
}
