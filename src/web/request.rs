//! What a request may say. Nothing in it can name a file, a solver or a program: its texts become
//! sources that cannot be opened, and of the shared settings only the engine and the encoding are read.

use puzzlesat_encodings::Amo;
use serde::Deserialize;
use serde_json::{Map, Value};

use super::caps;
use super::forms::Form;
use crate::input::shown;
use crate::jobs::arguments::{Arguments, Kind, Parameter, Source};
use crate::jobs::instance::Instance;
use crate::jobs::table;
use crate::present::editor::Action;
use crate::present::interactive::Look;
use crate::present::joined;
use crate::puzzle::drawing::Board;
use crate::puzzle::{Engine, Error, Interrupt, Options, Result};
use crate::puzzles::{check_arguments, family};

/// The engines whose memory does not grow quickly as they search.
const ENGINES: [&str; 10] = [
    "auto",
    "sat",
    "backtracking",
    "forward-checking",
    "mrv",
    "exact-cover",
    "arc-consistency",
    "min-conflicts",
    "dpll",
    "cdcl",
];

/// What the last part of a route names: a job of the table, or one that only the page has.
#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Job {
    #[serde(skip)]
    Row(&'static table::Job),
    Show,
    Trace,
    Formula,
    Dimacs,
    Position,
    Advice,
    Move,
    Edit,
    Blank,
    Generate,
    Export,
}

impl Job {
    pub fn named(name: &str) -> Option<Job> {
        let row = table::job(name).ok().filter(|row| row.is_on_page);
        row.map(Job::Row).or_else(|| serde_json::from_value(name.into()).ok())
    }
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Request {
    /// Its `kind`, and values for the parameters of that kind.
    puzzle: Map<String, Value>,
    engine: Option<Engine>,
    amo: Option<String>,
    #[serde(default)]
    pub unique: bool,
    /// Whether an answer that is a document should come with its pages.
    #[serde(default)]
    pub pages: bool,
    /// The steps of a trace to pass over.
    #[serde(default)]
    pub skip: u64,
    /// The steps of a trace to give.
    pub take: Option<u64>,
    #[serde(default)]
    seed: u64,
    /// A player's entries, as the page's address has them.
    #[serde(default)]
    pub placed: String,
    pub action: Option<Action>,
    /// Whether the board is for a setter, and not for a player.
    #[serde(default)]
    pub setting: bool,
    #[serde(default)]
    pub candidates: bool,
    /// Whether advice should give a hint away.
    #[serde(default)]
    pub hint: bool,
    /// Of a new puzzle.
    #[serde(default)]
    pub size: String,
    pub grade: Option<String>,
    /// Whether a run of propagations is one step.
    #[serde(default)]
    pub fold: bool,
}

impl Request {
    pub fn form(&self) -> Result<Form> {
        family(self.puzzle.get("kind").and_then(Value::as_str).unwrap_or_default()).map(Form)
    }

    /// A field as it was typed; empty if it is no text.
    pub fn text(&self, field: &str) -> String {
        match self.puzzle.get(field) {
            Some(Value::Array(words)) => joined(words.iter().filter_map(Value::as_str), "; "),
            other => other.and_then(Value::as_str).unwrap_or_default().to_owned(),
        }
    }

    pub fn options(&self, interrupt: Interrupt) -> Result<Options> {
        let engine = self.engine.unwrap_or(Engine::Auto);
        if !ENGINES.contains(&engine.name()) {
            return Err(Error::refused(format!("the {engine} engine is for the command line")));
        }
        let amo = self.amo.as_deref().map_or(Ok(Amo::AUTO), str::parse);
        Ok(Options {
            engine,
            amo: amo.map_err(|why| Error::input(why.to_string()))?,
            time_limit: Some(caps::TIME),
            most_clauses: Some(caps::CLAUSES),
            // One thread makes answers repeatable, and compares the engines fairly.
            threads: 1,
            seed: self.seed,
            interrupt: Some(interrupt),
            ..Options::default()
        })
    }

    /// The one puzzle that the request describes, if it is within the caps.
    pub fn instance(&self, job: Job, options: &Options) -> Result<Instance> {
        let form = self.form()?;
        let arguments = self.arguments(form)?;
        let mut entries = form.0.read(&arguments)?.map(|entry| entry.instance);
        let name = form.0.description().instance.name;
        let label = form.label(name);
        let first =
            entries.next().ok_or_else(|| Error::input(format!("“{label}” holds no puzzle")))?;
        let is_set = matches!(job, Job::Edit) || matches!(job, Job::Position) && self.setting;
        let instance = first.or_else(|error| {
            is_set.then(|| form.0.draft(&self.text(name))).flatten().ok_or(error)
        })?;
        if entries.next().transpose()?.is_some() {
            return Err(Error::input(format!("“{label}” holds several puzzles; keep one")));
        }
        instance.about().interactive().admit(options)?;
        let (drawing, (most, rows)) = (instance.drawing(), form.0.panel().most_rows);
        if drawing.height.max(drawing.width) > most {
            return Err(caps::past(most, rows));
        }
        let is_search = matches!(job, Job::Trace) || !options.engine.is_sat();
        let cells = u64::from(drawing.width) * u64::from(drawing.height);
        if is_search && matches!(drawing.board, Board::Bins { .. }) && cells > caps::SEARCHED_CELLS
        {
            return Err(caps::past(
                caps::SEARCHED_CELLS,
                "cells of a bin, to step through or to search without SAT",
            ));
        }
        Ok(instance)
    }

    fn arguments(&self, form: Form) -> Result<Arguments> {
        let mut arguments = Arguments::default();
        for (key, value) in self.puzzle.iter().filter(|(key, _)| *key != "kind") {
            let alias = form.0.panel().aliases.iter().find(|alias| alias.0 == key);
            let name = alias.map_or(key.as_str(), |alias| alias.1);
            let Some((place, parameter)) =
                form.parameters().enumerate().find(|own| own.1.name == name)
            else {
                return Err(Error::input(format!(
                    "{} has no field `{}`",
                    form.0.description().name,
                    shown(key)
                )));
            };
            let values = match value {
                Value::Array(values) if parameter.repeats => &values[..],
                Value::Null | Value::Bool(false) => &[],
                value => std::slice::from_ref(value),
            };
            for value in values {
                let source = source(form, parameter, value)?;
                if place == 0 {
                    arguments.sources.push(source)
                } else {
                    arguments.add(name, source)
                }
            }
        }
        check_arguments(form.0, &arguments, false)?;
        if arguments.sources.is_empty() && arguments.names().next().is_none() {
            return Err(Error::input(format!("‹{}› is empty", form.0.description().instance.name)));
        }
        Ok(arguments)
    }
}

fn source(form: Form, parameter: &Parameter, value: &Value) -> Result<Source> {
    let name = parameter.name;
    let wrong = |wanted: &str| Err(Error::input(format!("‹{name}› must be {wanted}")));
    let word = match (parameter.kind, value) {
        (Kind::Switch, Value::Bool(_)) => String::new(),
        (Kind::Switch, _) => return wrong("true or false"),
        (Kind::File, Value::String(text)) => return Ok(Source::text(form.label(name), text)),
        (Kind::File, _) => return wrong("a text"),
        (_, Value::String(word)) => word.clone(),
        (_, Value::Number(number)) => number.to_string(),
        // A square, such as `[1, 5]`.
        (_, Value::Array(numbers)) if numbers.iter().all(Value::is_u64) => joined(numbers, ","),
        _ => return wrong("a text or a number"),
    };
    let (most, rows) = form.0.panel().most_rows;
    match (form.look(name), word.parse::<u64>()) {
        (Look::Rows, Ok(0) | Err(_)) => wrong(&format!("a whole number from 1 to {most}")),
        (Look::Rows, Ok(size)) if size > most.into() => Err(caps::past(most, rows)),
        _ => Ok(Source::word(word)),
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn every_job_has_its_limits() {
        let body = json!({"puzzle": {"kind": "queens", "size": 4}});
        let request: Request = serde_json::from_value(body).unwrap();
        let options = request.options(Interrupt::default()).unwrap();
        assert_eq!(
            (options.time_limit, options.most_clauses),
            (Some(caps::TIME), Some(caps::CLAUSES))
        );
        assert!(options.interrupt.is_some());
    }
}
