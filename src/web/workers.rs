//! Runs jobs off the server's thread, a few at a time, for as long as someone waits for them.

use std::sync::Arc;

use axum::http::StatusCode;
use tokio::sync::Semaphore;

use super::caps;
use super::failure::Failure;
use crate::puzzle::{Interrupt, Result};

#[derive(Clone)]
pub struct Workers(Arc<Semaphore>);

/// The server drops a request's future when its client goes away, and when it stops.
struct RaiseOnDrop(Interrupt);

impl Drop for RaiseOnDrop {
    fn drop(&mut self) {
        self.0.raise();
    }
}

impl Workers {
    pub fn new(count: usize) -> Workers {
        Workers(Arc::new(Semaphore::new(count)))
    }

    pub async fn run<T: Send + 'static>(
        &self,
        job: impl FnOnce(Interrupt) -> Result<T> + Send + 'static,
    ) -> Result<T, Failure> {
        let turn = tokio::time::timeout(caps::QUEUE_TIME, self.0.clone().acquire_owned()).await;
        let Ok(Ok(turn)) = turn else {
            let message = "the server is busy with other jobs; try again in a few seconds";
            return Err(Failure::new(StatusCode::SERVICE_UNAVAILABLE, message));
        };
        let interrupt = Interrupt::default();
        let _when_abandoned = RaiseOnDrop(interrupt.clone());
        let ended = tokio::task::spawn_blocking(move || {
            // An abandoned job keeps its turn until it has really ended.
            let _turn = turn;
            job(interrupt)
        });
        let crashed = |_| Failure::new(StatusCode::INTERNAL_SERVER_ERROR, "the job crashed");
        Ok(ended.await.map_err(crashed)??)
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn a_job_holds_its_turn_until_it_is_abandoned() {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_time().build().unwrap();
        runtime.block_on(async {
            let workers = Workers::new(1);
            let (started, has_started) = tokio::sync::oneshot::channel();
            let endless = move |interrupt: Interrupt| {
                started.send(()).unwrap();
                while !interrupt.is_raised() {
                    std::thread::sleep(Duration::from_millis(1));
                }
                Ok(())
            };
            let same_workers = workers.clone();
            let request = tokio::spawn(async move { same_workers.run(endless).await });
            has_started.await.unwrap();
            let refused = workers.run(|_| Ok(())).await.unwrap_err();
            assert_eq!(refused.code, StatusCode::SERVICE_UNAVAILABLE);

            request.abort();
            drop(workers.0.acquire().await);
            assert!(workers.run(|_| Ok(())).await.is_ok());
        });
    }
}
