//! The routes: the page, its assets, and one for each job.

use axum::extract::rejection::{JsonRejection, PathRejection};
use axum::extract::{DefaultBodyLimit, Path, State};
use axum::http::StatusCode;
use axum::response::Response;
use axum::routing::{get, post};
use axum::{Json, Router, middleware};

use super::failure::Failure;
use super::request::{Job, Request};
use super::workers::Workers;
use super::{answers, assets, caps, guard};

/// Drawing has workers of its own, so that the board responds however busy the solvers are.
#[derive(Clone)]
struct Pools {
    drawing: Workers,
    solving: Workers,
}

pub fn router(port: u16) -> Router {
    let workers = || Workers::new(caps::PARALLEL_JOBS);
    Router::new()
        .route("/", get(async || asset("index.html")))
        .route("/assets/{name}", get(async |Path(name): Path<String>| asset(&name)))
        .route("/api/{job}", post(job))
        .fallback(async || not_found())
        .method_not_allowed_fallback(async || {
            Failure::new(StatusCode::METHOD_NOT_ALLOWED, "jobs take POST, and the page takes GET")
        })
        .layer(DefaultBodyLimit::max(caps::BODY_BYTES))
        .layer(middleware::from_fn_with_state(port, guard::guard))
        .with_state(Pools { drawing: workers(), solving: workers() })
}

fn asset(name: &str) -> Result<Response, Failure> {
    assets::named(name).ok_or_else(not_found)
}

async fn job(
    State(pools): State<Pools>,
    job: Result<Path<Job>, PathRejection>,
    request: Result<Json<Request>, JsonRejection>,
) -> Result<Response, Failure> {
    let Path(job) = job.map_err(|_| not_found())?;
    let Json(request) = request?;
    let workers = if job == Job::Show { pools.drawing } else { pools.solving };
    workers.run(move |interrupt| answers::answer(job, &request, interrupt)).await
}

fn not_found() -> Failure {
    Failure::new(StatusCode::NOT_FOUND, "there is no such route")
}
