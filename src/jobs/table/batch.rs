//! Works through many instances on all threads, and hands on their results in input order.

use std::collections::BTreeMap;
use std::sync::{Condvar, Mutex, PoisonError};

use puzzlesat_solver::run::{lock, scoped};

use crate::puzzle::{Error, Interrupt, Result};

/// How far the threads may run ahead of a slow instance. This bounds the memory.
const LOOKAHEAD: usize = 1024;

struct Queue<R, F> {
    next: usize,
    waiting: BTreeMap<usize, R>,
    emit: F,
    result: Result<()>,
}

/// Ends early when `emit` fails.
pub(super) fn in_order<T: Send, R: Send>(
    items: impl Iterator<Item = T> + Send,
    threads: usize,
    work: impl Fn(T) -> R + Sync,
    mut emit: impl FnMut(R) -> Result<()> + Send,
) -> Result<()> {
    if threads == 1 {
        return items.map(work).try_for_each(&mut emit);
    }
    let items = Mutex::new(items.enumerate());
    let (queue, moved) = (
        Mutex::new(Queue { next: 0, waiting: BTreeMap::new(), emit, result: Ok(()) }),
        Condvar::new(),
    );
    scoped(threads, &Interrupt::default(), |_| {
        loop {
            let Some((position, item)) = lock(&items).next() else { break };
            let result = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| work(item)));
            let mut guard = lock(&queue);
            let queue = &mut *guard;
            let was_full = queue.waiting.len() >= LOOKAHEAD;
            match result {
                Ok(result) => drop(queue.waiting.insert(position, result)),
                // The others would wait for this result for ever.
                Err(_) => queue.result = Err(Error::Fault("a worker thread crashed".to_owned())),
            }
            while let Some(result) =
                queue.waiting.remove(&queue.next).filter(|_| queue.result.is_ok())
            {
                queue.result = (queue.emit)(result);
                queue.next += 1;
            }
            if was_full {
                moved.notify_all();
            }
            let is_ahead =
                |queue: &mut Queue<R, _>| queue.waiting.len() >= LOOKAHEAD && queue.result.is_ok();
            if moved
                .wait_while(guard, is_ahead)
                .unwrap_or_else(PoisonError::into_inner)
                .result
                .is_err()
            {
                break;
            }
        }
    })?;
    queue.into_inner().unwrap_or_else(PoisonError::into_inner).result
}
