//! `puzzlesat._native`: carries arguments to the library and replies back, and nothing more.

mod model;
mod waiting;

use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use puzzlesat::bindings::{self, Arguments, Handle, Source};
use puzzlesat::{Error, Options};
use pyo3::exceptions::{PyOSError, PyRuntimeError, PyTimeoutError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use waiting::{Progress, Worker, wait_for};

/// A small puzzle is first tried for this long without a thread, which costs as much as solving it.
const MOMENT: Duration = Duration::from_millis(50);
/// Text of up to this many bytes is also read without one.
const SHORT_TEXT: usize = 4096;

/// A library message, with each setting spelled as its keyword.
#[pyfunction]
fn in_keywords(message: &str) -> String {
    bindings::respelled(message, |name, value| match (name.replace('-', "_"), value) {
        (keyword, Some(value)) => format!("{keyword}={value:?}"),
        (keyword, None) => format!("`{keyword}`"),
    })
}

fn exception(error: Error) -> PyErr {
    let message = in_keywords(&error.to_string());
    match error {
        Error::Io { path, cause, .. } => match cause.raw_os_error() {
            Some(number) => {
                PyOSError::new_err((number, cause.kind().to_string(), path.into_os_string()))
            }
            None => PyValueError::new_err(message),
        },
        Error::Stopped => PyTimeoutError::new_err(message),
        Error::Fault(_) => PyRuntimeError::new_err(message),
        _ => PyValueError::new_err(message),
    }
}

/// An argument's name (empty for the instance), how to take its text, and the text.
type Given = (String, String, String);

fn arguments(given: Vec<Given>) -> Arguments {
    let mut arguments = Arguments::default();
    for (name, how, text) in given {
        let source = match &*how {
            "path" => Source::path(text),
            "text" => Source::text(if name.is_empty() { "input" } else { &name }, text),
            _ => Source::word(text),
        };
        if name.is_empty() { arguments.sources.push(source) } else { arguments.add(&name, source) }
    }
    arguments
}

#[pyclass(frozen, module = "puzzlesat._native")]
struct Reply(Arc<bindings::Reply>);

impl From<bindings::Reply> for Reply {
    fn from(reply: bindings::Reply) -> Reply {
        Reply(Arc::new(reply))
    }
}

#[pymethods]
impl Reply {
    fn json(&self) -> String {
        self.0.json()
    }

    fn text(&self) -> String {
        in_keywords(&self.0.text())
    }

    /// The rows, and the numbers as native 64-bit integers.
    fn matrix<'py>(&self, py: Python<'py>) -> Option<(usize, Bound<'py, PyBytes>)> {
        let (rows, numbers) = self.0.matrix()?;
        Some((
            rows,
            PyBytes::new(py, &numbers.into_iter().flat_map(i64::to_ne_bytes).collect::<Vec<u8>>()),
        ))
    }

    fn render<'py>(&self, py: Python<'py>, name: PathBuf) -> PyResult<Bound<'py, PyBytes>> {
        let reply = Arc::clone(&self.0);
        Ok(PyBytes::new(py, &wait_for(py, None, move |_| reply.bytes(&name))?))
    }

    fn save(&self, py: Python, path: PathBuf) -> PyResult<Vec<String>> {
        let reply = Arc::clone(&self.0);
        wait_for(py, None, move |_| reply.save(&path))
    }
}

#[pyclass(frozen, module = "puzzlesat._native")]
struct Instance(Handle);

#[pymethods]
impl Instance {
    fn name(&self) -> &'static str {
        self.0.name()
    }

    fn title(&self) -> String {
        self.0.title()
    }

    /// Its stored text and its label, which [`restore`] takes back.
    fn stored(&self) -> (String, String) {
        (self.0.stored(), self.0.label())
    }

    fn notes(&self) -> Vec<String> {
        self.0.notes().iter().map(|note| in_keywords(note)).collect()
    }

    fn picture(&self, py: Python) -> PyResult<Reply> {
        let handle = self.0.clone();
        wait_for(py, None, move |options| handle.picture(&options)).map(Reply::from)
    }

    /// Starts a job whose parts are taken one by one.
    fn listen(&self, job: String, given: Vec<Given>) -> PyResult<Listing> {
        let (handles, arguments) = ([self.0.clone()], arguments(given));
        let worker = Worker::start(move |options, send| {
            let listen = |part: bindings::Reply| send((false, part));
            Ok((true, bindings::run(&job, &handles, None, arguments, options, Some(&listen))?))
        });
        worker.map(Listing)
    }
}

/// The solutions of a list, and last of all how it ended. Dropping it ends the work.
#[pyclass(frozen, module = "puzzlesat._native")]
struct Listing(Worker<(bool, bindings::Reply)>);

#[pymethods]
impl Listing {
    /// Whether this is the end, and the solution or the count.
    fn next(&self, py: Python, progress: Progress) -> PyResult<(bool, Reply)> {
        self.0.next(py, &progress).map(|(is_last, reply)| (is_last, reply.into()))
    }
}

#[pyfunction]
fn descriptions() -> String {
    bindings::descriptions()
}

#[pyfunction]
fn read(py: Python, puzzle: String, given: Vec<Given>, most: usize) -> PyResult<Vec<Instance>> {
    let is_short =
        given.iter().all(|given| given.1 == "text" && given.2.len() <= SHORT_TEXT) && most <= 2;
    let arguments = arguments(given);
    let read = move || Handle::read(&puzzle, &arguments, most);
    let handles = if is_short {
        waiting::caught(read).map_err(exception)?
    } else {
        wait_for(py, None, move |_| read())?
    };
    Ok(handles.into_iter().map(Instance).collect())
}

#[pyfunction]
fn restore(puzzle: &str, stored: &str, label: String) -> PyResult<Instance> {
    Handle::restore(puzzle, stored, label).map(Instance).map_err(exception)
}

/// Runs a job on some instances, or on the kind of `puzzle` that it generates.
#[pyfunction]
fn run(
    py: Python,
    job: String,
    instances: Vec<PyRef<Instance>>,
    puzzle: Option<String>,
    given: Vec<Given>,
    progress: Progress,
) -> PyResult<Reply> {
    let handles: Vec<Handle> = instances.iter().map(|instance| instance.0.clone()).collect();
    let is_plain =
        given.iter().all(|given| ["unique", "engine", "seed", "threads"].contains(&&*given.0));
    let is_quick = job == "solve" && is_plain && handles.iter().all(Handle::is_small);
    let arguments = arguments(given);
    let run = move |options| {
        bindings::run(&job, &handles, puzzle.as_deref(), arguments.clone(), options, None)
    };
    if is_quick {
        let mut options = Options::default();
        options.time_limit = Some(MOMENT);
        match py.detach(|| waiting::caught(|| run(options))) {
            Err(Error::Stopped) => {}
            Ok(reply) if reply.is_stopped() => {}
            ended => return ended.map(Reply::from).map_err(exception),
        }
    }
    wait_for(py, progress, run).map(Reply::from)
}

#[pyfunction]
fn picture(name: &str, rows: usize, values: Vec<i64>, is_boolean: bool) -> PyResult<Reply> {
    let columns = values.len().checked_div(rows).filter(|&columns| columns > 0);
    let columns = columns.ok_or_else(|| PyValueError::new_err("an empty array has no picture"))?;
    Ok(bindings::Reply::from(bindings::draw_values(name, [rows, columns], &values, is_boolean))
        .into())
}

/// The `puzzlesat` command.
#[pyfunction]
fn main(py: Python, arguments: Vec<OsString>) -> u8 {
    py.detach(|| puzzlesat::cli::run(arguments))
}

#[pymodule]
mod _native {
    use pyo3::prelude::*;

    /// This process's own program is Python, outside its virtual environment. So MiniZinc must be
    /// told another way to the command, which takes no module from the folder that it runs in.
    #[pymodule_init]
    fn init(module: &Bound<'_, PyModule>) -> PyResult<()> {
        const SCRIPT: &str = "import sys; sys.path[:] = filter(None, sys.path); \
            from puzzlesat.__main__ import main; main()";
        if let Ok(python) = module.py().import("sys")?.getattr("executable")?.extract() {
            let _ = puzzlesat::bindings::COMMAND.set(vec![python, "-c".into(), SCRIPT.into()]);
        }
        Ok(())
    }

    #[pymodule_export]
    use super::model::{Core, Statements};
    #[pymodule_export]
    use super::{
        Instance, Listing, Reply, descriptions, in_keywords, main, picture, read, restore, run,
    };
}
