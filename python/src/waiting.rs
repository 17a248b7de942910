//! Runs a job on a thread of its own, while the interpreter stays free and hears Ctrl-C.
//!
//! The caller only ever waits on a channel, so it can leave at once whatever the job is doing.
//! Leaving drops the [`Worker`], which tells the job to stop; its thread then ends by itself.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{Receiver, RecvTimeoutError, sync_channel};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use puzzlesat::{Error, Interrupt, Listener, Options, Result};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

use crate::exception;

const POLL: Duration = Duration::from_millis(50);
/// Work that ends sooner shows no progress.
const PROGRESS_AFTER: Duration = Duration::from_millis(500);
/// How many solutions a list may run ahead of its reader.
const AHEAD: usize = 16;
/// As much as a main thread has, on which the command runs the same jobs.
const STACK_BYTES: usize = 8 << 20;

/// A function that is told the job's latest word, and an empty one at the end.
pub type Progress = Option<Py<PyAny>>;

pub struct Worker<T> {
    results: Mutex<Receiver<Result<T>>>,
    interrupt: Interrupt,
    latest: Arc<Mutex<String>>,
}

impl<T> Drop for Worker<T> {
    fn drop(&mut self) {
        self.interrupt.raise();
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A panic becomes an ordinary error.
pub fn caught<T>(job: impl FnOnce() -> Result<T>) -> Result<T> {
    catch_unwind(AssertUnwindSafe(job))
        .unwrap_or_else(|_| Err(Error::Fault("the job crashed".to_owned())))
}

impl<T: Send + 'static> Worker<T> {
    /// `job` may send results before its last, and learns whether anyone still listens.
    pub fn start(
        job: impl FnOnce(Options, &(dyn Fn(T) -> bool + Sync)) -> Result<T> + Send + 'static,
    ) -> PyResult<Worker<T>> {
        let (sender, results) = sync_channel(AHEAD);
        let worker = Worker {
            results: Mutex::new(results),
            interrupt: Interrupt::default(),
            latest: Arc::default(),
        };
        let (mut options, latest) = (Options::default(), Arc::clone(&worker.latest));
        options.interrupt = Some(worker.interrupt.clone());
        options.progress = Some(Listener::new(move |progress| *lock(&latest) = progress.message));
        std::thread::Builder::new().stack_size(STACK_BYTES).spawn(move || {
            let last = caught(|| job(options, &|early| sender.send(Ok(early)).is_ok()));
            let _ = sender.send(last);
        })?;
        Ok(worker)
    }

    pub fn next(&self, py: Python, progress: &Progress) -> PyResult<T> {
        let (started, mut shown) = (Instant::now(), None);
        let result = loop {
            match py.detach(|| lock(&self.results).recv_timeout(POLL)) {
                Ok(result) => break result.map_err(exception),
                Err(RecvTimeoutError::Disconnected) => {
                    break Err(PyRuntimeError::new_err("the job has ended"));
                }
                Err(RecvTimeoutError::Timeout) => {}
            }
            if let Err(signal) = py.check_signals() {
                self.interrupt.raise();
                break Err(signal);
            }
            if let Some(show) = progress.as_ref().filter(|_| started.elapsed() > PROGRESS_AFTER) {
                let line =
                    format!("working for {} s {}", started.elapsed().as_secs(), lock(&self.latest));
                if shown.as_ref() != Some(&line) {
                    show.call1(py, (shown.insert(line).as_str(),))?;
                }
            }
        };
        if let Some((show, _)) = progress.as_ref().zip(shown) {
            show.call1(py, ("",))?;
        }
        result
    }
}

/// The only result of a job.
pub fn wait_for<T: Send + 'static>(
    py: Python,
    progress: Progress,
    job: impl FnOnce(Options) -> Result<T> + Send + 'static,
) -> PyResult<T> {
    Worker::start(move |options, _| job(options))?.next(py, &progress)
}
