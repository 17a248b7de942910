//! A job in progress: its options, its clock, its threads and its counters.
//!
//! All parallel work goes through [`Run`], in one of three shapes: [`Run::on_threads`] gives each
//! thread a role, [`Run::race`] takes the first answer, and [`Run::share`] deals out tasks. Each
//! thread gets a `Run` of one thread, so nested work starts no more.

use std::num::NonZero;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};
use std::thread::Builder;
use std::time::{Duration, Instant};

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use crate::{Error, Interrupt, Options, Progress, Result, Solver, Stats};

/// The most threads that a job starts.
pub const MAX_THREADS: usize = 1024;

/// The conditions under which work must end.
#[derive(Clone, Debug, Default)]
pub struct Stop {
    deadline: Option<Instant>,
    flags: Vec<Interrupt>,
}

impl Stop {
    pub fn is_due(&self) -> bool {
        self.flags.iter().any(Interrupt::is_raised)
            || self.deadline.is_some_and(|at| Instant::now() >= at)
    }

    pub fn can_come(&self) -> bool {
        self.deadline.is_some() || !self.flags.is_empty()
    }

    pub fn time_left(&self) -> Option<Duration> {
        self.deadline.map(|at| at.saturating_duration_since(Instant::now()))
    }

    /// The same conditions, with at most this much more time.
    pub fn within(&self, time: Duration) -> Stop {
        let deadline = self.deadline.into_iter().chain(Instant::now().checked_add(time)).min();
        Stop { deadline, flags: self.flags.clone() }
    }

    /// The same conditions, and this flag too.
    pub fn until(&self, flag: &Interrupt) -> Stop {
        let mut stop = self.clone();
        stop.flags.push(flag.clone());
        stop
    }

    pub fn check(&self) -> Result<()> {
        if self.is_due() { Err(Error::Stopped) } else { Ok(()) }
    }
}

/// One job. Clones share its counters, so they survive an early return.
#[derive(Clone)]
pub struct Run<'a> {
    pub options: &'a Options,
    pub stop: Stop,
    pub threads: usize,
    pub seed: u64,
    stats: &'a Mutex<Stats>,
}

impl<'a> Run<'a> {
    /// Runs `job` under the options' limits, and reports what it cost.
    pub fn measure<T>(options: &Options, job: impl FnOnce(&Run) -> T) -> (T, Stats) {
        let started = Instant::now();
        let stats = Mutex::default();
        let stop = Stop {
            deadline: options.time_limit.and_then(|limit| started.checked_add(limit)),
            flags: options.interrupt.iter().cloned().collect(),
        };
        let threads = thread_count(options.threads);
        let result = job(&Run { options, stop, threads, seed: options.seed, stats: &stats });
        let stats: Stats = std::mem::take(&mut lock(&stats));
        (result, Stats { seconds: started.elapsed().as_secs_f64(), ..stats })
    }

    /// The same job, which `flag` can end as well.
    pub fn until(&self, flag: &Interrupt) -> Run<'a> {
        Run { stop: self.stop.until(flag), ..self.clone() }
    }

    /// The same job, with at most this much more time.
    pub fn within(&self, time: Duration) -> Run<'a> {
        Run { stop: self.stop.within(time), ..self.clone() }
    }

    /// The same job, with a part of the time that is left, if that has a limit.
    pub fn for_part_of_the_time(&self, part: impl FnOnce(Duration) -> Duration) -> Run<'a> {
        self.stop.time_left().map_or_else(|| self.clone(), |left| self.within(part(left)))
    }

    /// The same job, with other random choices.
    pub fn reseeded(&self, salt: u64) -> Run<'a> {
        let seed = (self.seed ^ salt.rotate_left(32))
            .wrapping_mul(0x9e37_79b9_7f4a_7c15)
            .wrapping_add(salt + 1);
        Run { seed, ..self.clone() }
    }

    /// The same job under other options, which do not move its limits.
    pub fn with_options<'b>(&self, options: &'b Options) -> Run<'b>
    where
        'a: 'b,
    {
        Run { options, ..self.clone() }
    }

    /// The same job, for a formula that is soon decided. Being stoppable costs varisat a sixth of its
    /// time, so it is spared that; an outside solver may always hang.
    pub fn quick(&self) -> Run<'a> {
        match self.options.solver {
            Solver::Varisat => Run { stop: Stop::default(), ..self.clone() },
            _ => self.clone(),
        }
    }

    pub fn on_one_thread(&self) -> Run<'a> {
        Run { threads: 1, ..self.clone() }
    }

    pub fn rng(&self) -> ChaCha8Rng {
        ChaCha8Rng::seed_from_u64(self.seed)
    }

    pub fn record(&self, stats: &Stats) {
        lock(self.stats).absorb(stats);
    }

    pub fn report(&self, steps: Option<(u64, u64)>, message: impl FnOnce() -> String) {
        if let Some(listener) = &self.options.progress {
            (listener.0)(Progress { message: message(), steps });
        }
    }

    /// Runs `work` once per thread, each with its number. The first error ends the others, and a
    /// real fault wins over the stops that it causes.
    pub fn on_threads(
        &self,
        threads: usize,
        work: impl Fn(&Run, usize) -> Result<()> + Sync,
    ) -> Result<()> {
        if threads <= 1 {
            return work(&self.on_one_thread(), 0);
        }
        let failed = Interrupt::default();
        let run = self.until(&failed).on_one_thread();
        let results =
            scoped(threads, &failed, |thread| work(&run, thread).inspect_err(|_| failed.raise()))?;
        let errors = results.into_iter().filter_map(Result::err);
        errors.min_by_key(|error| matches!(error, Error::Stopped)).map_or(Ok(()), Err)
    }

    /// Runs `work` on every thread, each with its number, and the first answer stops the others.
    /// `None` if all came back empty-handed; [`Error::Stopped`] if the job ended first.
    pub fn race<T: Send>(
        &self,
        work: impl Fn(&Run, usize) -> Result<Option<T>> + Sync,
    ) -> Result<Option<T>> {
        let (first, answered) = (Mutex::new(None), Interrupt::default());
        let ended = self.until(&answered).on_threads(self.threads, |run, thread| {
            if let Some(answer) = work(run, thread)? {
                lock(&first).get_or_insert(answer);
                answered.raise();
            }
            Ok(())
        });
        match (ended, lock(&first).take()) {
            (Err(Error::Stopped), Some(answer)) => Ok(Some(answer)),
            (ended, answer) => ended.map(|()| answer),
        }
    }

    /// Hands out the tasks `0..tasks` in order to all threads, each of which has a worker.
    pub fn share<W>(
        &self,
        tasks: usize,
        worker: impl Fn() -> W + Sync,
        work: impl Fn(&Run, &mut W, usize) -> Result<()> + Sync,
    ) -> Result<()> {
        let next = AtomicUsize::new(0);
        self.on_threads(self.threads.min(tasks), |run, _| {
            let mut worker = worker();
            loop {
                let task = next.fetch_add(1, Ordering::Relaxed);
                if task >= tasks {
                    return Ok(());
                }
                run.stop.check()?;
                work(run, &mut worker, task)?;
            }
        })
    }

    /// The results of the tasks `0..tasks`, in order, worked out on all threads.
    pub fn map<T: Send>(
        &self,
        tasks: usize,
        work: impl Fn(&Run, usize) -> Result<T> + Sync,
    ) -> Result<Vec<T>> {
        let done = Mutex::new(Vec::with_capacity(tasks));
        self.share(
            tasks,
            || (),
            |run, (), task| work(run, task).map(|result| lock(&done).push((task, result))),
        )?;
        let mut done = std::mem::take(&mut *lock(&done));
        done.sort_by_key(|entry| entry.0);
        Ok(done.into_iter().map(|entry| entry.1).collect())
    }
}

/// The results of `work` on this many threads, each with its number. Thread 0 is the caller's.
/// If a thread cannot start, or panics, `failed` is raised for the others to see.
pub fn scoped<T: Send>(
    threads: usize,
    failed: &Interrupt,
    work: impl Fn(usize) -> T + Sync,
) -> Result<Vec<T>> {
    let guarded = |thread: usize| {
        catch_unwind(AssertUnwindSafe(|| work(thread))).inspect_err(|_| failed.raise())
    };
    std::thread::scope(|scope| {
        let guarded = &guarded;
        let start = |thread| Builder::new().spawn_scoped(scope, move || guarded(thread));
        let others: Vec<_> =
            (1..threads).map(start).collect::<Result<_, _>>().map_err(|cause| {
                failed.raise();
                Error::refused(format!("cannot start {threads} threads: {cause}"))
            })?;
        let joined = others.into_iter().map(|thread| thread.join().and_then(|result| result));
        let results = [guarded(0)].into_iter().chain(joined);
        Ok(results.map(|result| result.unwrap_or_else(|panic| resume_unwind(panic))).collect())
    })
}

/// The threads that a setting stands for.
pub fn thread_count(asked: usize) -> usize {
    // Asking the system reads files, which costs more than a small Sudoku.
    static CORES: OnceLock<usize> = OnceLock::new();
    match asked {
        0 => *CORES.get_or_init(|| std::thread::available_parallelism().map_or(1, NonZero::get)),
        _ => asked.min(MAX_THREADS),
    }
}

/// A poisoned lock means that a panic is already on its way to the caller.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// `None` where the work was stopped.
pub fn unless_stopped<T>(result: Result<T>) -> Result<Option<T>> {
    match result {
        Err(Error::Stopped) => Ok(None),
        other => other.map(Some),
    }
}
