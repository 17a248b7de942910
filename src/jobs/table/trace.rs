//! `trace`.

use std::ops::ControlFlow;
use std::time::Instant;

use super::dimacs::{BOUND, BREAK_SYMMETRY, REDUCED, SHUFFLE, TEXTBOOK, bounded, form};
use super::{Call, Ending, Exit, Figure, Job, Reply};
use crate::jobs::arguments::{Kind, Parameter};
use crate::jobs::family::Entries;
use crate::jobs::{DimacsForm, Step, StepKind, TraceStyle, for_search};
use crate::present::{Formulation, Record, counted, joined, printable};
use crate::puzzle::drawing::Drawing;
use crate::puzzle::words::listed;
use crate::puzzle::{Error, Result, Status};
use crate::render::board_text;

const DEFAULT_STEPS: usize = 2000;
const DEFAULT_FRAMES: usize = 500;
const MAX_FRAMES: usize = 5000;
/// A trace that is kept holds every step with its picture.
const MAX_KEPT: usize = 100_000;
/// Longer lists of variables, values and constraints are cut short in text.
const LISTED: usize = 60;
const LISTED_OF_FORMULA: usize = 16;
const MAX_INDENT: usize = 20;

pub const JOB: Job = Job {
    name: "trace",
    summary: "Show a search or a SAT solver step by step",
    examples: &[
        "puzzlesat trace queens 4",
        "puzzlesat trace queens 4 --engine cdcl",
        "puzzlesat trace queens 4 --engine forward-checking -o search.gif",
    ],
    parameters: &[
        Parameter::new(
            "max-steps",
            Kind::Word("N"),
            "Stop after this many steps; 0 is no limit [default: 2000; 500 for a GIF]",
        ),
        Parameter::switch("draw", "Add the board after each step to the text or the JSON"),
        Parameter::switch(
            "unfold",
            "For dpll and cdcl: give each propagation a step of its own, as JSON always does",
        ),
        Parameter::switch(
            "graph",
            "For dpll and cdcl: draw each conflict as its implication graph; a picture shows the last",
        ),
        TEXTBOOK,
        REDUCED,
        BREAK_SYMMETRY,
        SHUFFLE,
        BOUND,
    ],
    writes: &[Ending::Animation, Ending::Picture, Ending::Table],
    parts: Some("steps"),
    run,
    ..Job::USUAL
};

fn max_steps(call: &Call) -> Result<usize> {
    let is_gif = call.view.has_frames && !call.view.is_kept;
    let default = if is_gif { DEFAULT_FRAMES } else { DEFAULT_STEPS };
    match call.arguments.number("max-steps")?.unwrap_or(default) {
        most if is_gif && !(1..=MAX_FRAMES).contains(&most) => {
            Err(Error::refused(format!("a GIF holds up to {MAX_FRAMES} steps; lower ‹max-steps›")))
        }
        most if call.view.is_kept && !(1..=MAX_KEPT).contains(&most) => Err(Error::refused(
            format!("‹max-steps› goes from 1 to {MAX_KEPT}; the command's `trace` goes further"),
        )),
        most => Ok(most),
    }
}

fn run(call: &Call, entries: Entries) -> Result<()> {
    let (options, view, max_steps) = (for_search(&call.options()?)?, &call.view, max_steps(call)?);
    let deadline = options.time_limit.and_then(|limit| Instant::now().checked_add(limit));
    let (label, mut instance) = call.only(entries)?;
    let [unfold, has_graphs] = ["unfold", "graph"].map(|name| call.arguments.has(name));
    let style = TraceStyle { fold: !unfold && view.has_text, form: form(call.arguments) };
    let is_sat = options.engine.is_teaching();
    if !is_sat && !view.is_kept && (unfold || has_graphs || style.form != DimacsForm::default()) {
        let engine = options.engine;
        return Err(Error::refused(format!(
            "the {engine} engine has no clauses to show or to vary; use ‹engine dpll› or cdcl"
        )));
    }
    let mut reply = call.reply(&label, &instance);
    if call.arguments.has("bound") {
        let Some((bounded, _)) = bounded(call, &instance, &options, &mut reply)? else {
            return Ok(());
        };
        instance = bounded;
    }
    if !view.is_kept {
        let problem = instance.formulation(&style, &options)?;
        call.front.send(Reply::of_text(match view.has_records {
            true => problem_record(label.record(), &problem).into_line(),
            false => problem_text(&problem, is_sat),
        }))?;
    }

    let (mut number, mut sent, mut frames, mut last_graph) = (0, Ok(()), Vec::new(), None);
    let answer = instance.trace(&style, &call.in_time(&options), &mut |step| {
        number += 1;
        let graph = has_graphs.then(|| step.implication_graph()).flatten();
        sent = call.front.send(step_reply(call, number, step, graph.as_ref()));
        if !view.has_frames {
            frames.clear();
        }
        if view.has_frames || view.has_drawings {
            frames.push(step.drawing());
            frames.extend(graph.clone());
            last_graph = graph.or(last_graph.take());
        }
        if sent.is_err() || number == max_steps {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    });
    call.front.answered();
    let mut answer = sent.and(answer)?;
    answer.respell(&|message| call.front.spell(message));
    let outcome = answer.summary();
    reply.drawings.extend(last_graph.or_else(|| frames.last().cloned()));
    reply.add(|record| _ = record.add_some("steps", (!view.is_kept).then_some(number)));
    reply.add_answer(&*answer, view);
    let stats = &outcome.stats;
    let effort = match is_sat {
        true => [(stats.decisions, "decision"), (stats.conflicts, "conflict")],
        false => [(stats.assignments, "assignment"), (stats.backtracks, "backtrack")],
    };
    let effort = effort.map(|(count, noun)| counted(count.unwrap_or(0), noun)).join(", ");
    let sentence = format!("{}: {}, {effort}", answer.sentence(), counted(number, "step"));
    reply.conclude(&sentence, outcome.method, stats, view);
    if outcome.status == Status::Stopped && number == max_steps {
        reply.notes.push("hint: ‹max-steps N› shows more".to_owned());
    }
    (reply.exit, reply.answer) =
        (Exit::unless_stopped(outcome.status), view.is_kept.then_some(answer));
    call.front.send(reply)?;
    call.front.save(Figure::Animation(frames, deadline))
}

fn problem_record(record: Record, problem: &Formulation) -> Record {
    let variables = problem
        .variables
        .iter()
        .map(|(name, domain)| Record::default().with("name", name).with("domain", domain));
    let constraints = problem
        .constraints
        .iter()
        .map(|(rule, text)| Record::default().with("rule", rule).with("text", text));
    record
        .with("kind", "problem")
        .with("variables", variables.collect::<Vec<_>>())
        .with("constraints", constraints.collect::<Vec<_>>())
}

fn problem_text(problem: &Formulation, is_sat: bool) -> String {
    let variable = |(name, domain): &(String, Vec<String>)| match is_sat {
        true => printable(name),
        false => {
            printable(&format!("{name}: {{{}}}", listed(domain.iter().cloned(), LISTED, "; ")))
        }
    };
    let (most, domains, constraint) = match is_sat {
        true => (LISTED_OF_FORMULA, "", "clause"),
        false => (LISTED, ", with their domains", "constraint"),
    };
    let constraints = problem.constraints.iter().map(|constraint| printable(&constraint.1));
    format!(
        "{}{domains}:\n  {}\n{}:\n  {}\n\n",
        counted(problem.variables.len(), "variable"),
        listed(problem.variables.iter().map(variable), most, "\n  "),
        counted(problem.constraints.len(), constraint),
        listed(constraints, most, "\n  "),
    )
}

fn step_reply(call: &Call, number: usize, step: &Step, graph: Option<&Drawing>) -> Reply {
    let (view, mut reply) = (&call.view, Reply { is_part: true, ..Reply::default() });
    let board = call.arguments.has("draw").then(|| step.drawing());
    let graph = graph.filter(|_| !view.is_kept);
    if view.has_rows {
        reply.header = vec!["step", "kind", "depth", "assignments", "backtracks", "text"];
        let row: [&dyn ToString; 6] =
            [&number, &step.kind, &step.depth, &step.assignments, &step.backtracks, &step.sentence];
        reply.rows.push(row.map(ToString::to_string).into());
    }
    reply.record = call.record(|| {
        let mut record = Record::default().with("step", number);
        step.add_to(&mut record);
        record.add_some("drawing", board.as_ref()).add_some("graph", graph);
        record
    });
    if !view.has_text {
        // A step's line carries no notes, so it goes out as text.
        reply.text.extend(reply.record.take().map(Record::into_line));
        return reply;
    }
    let clause = step.clause.as_ref().map(|clause| format!("({})", joined(clause, " ")));
    let numbers = match (step.literal, clause) {
        (Some(literal), Some(clause)) => format!("  [{literal} by {clause}]"),
        (None, Some(clause)) => format!("  [{clause}]"),
        (Some(literal), None) if step.kind == StepKind::Decide => format!("  [{literal}]"),
        _ => String::new(),
    };
    let indent = "  ".repeat(step.depth.min(MAX_INDENT));
    reply.text = format!("{number:>5}  {indent}{}{numbers}\n", printable(&step.sentence));
    reply
        .text
        .extend(board.iter().chain(graph).filter_map(|drawing| board_text(drawing, view.width)));
    reply
}
