//! The routes: the page, its assets, and one for each job.

use axum::body::Bytes;
use axum::extract::rejection::{BytesRejection, JsonRejection, PathRejection};
use axum::extract::{DefaultBodyLimit, Path, State};
use axum::http::StatusCode;
use axum::response::Response;
use axum::routing::{MethodRouter, get, post};
use axum::{Json, Router, middleware};
use serde::de::DeserializeOwned;

use super::failure::Failure;
use super::request::{Job, Request};
use super::workers::Workers;
use super::{answers, assets, caps, forms, guard, tools};
use crate::puzzle::Result as Answered;

/// Drawing has workers of its own, so that the board responds however busy the solvers are.
#[derive(Clone)]
struct Pools {
    drawing: Workers,
    solving: Workers,
}

pub fn router(port: u16) -> Router {
    let workers = || Workers::new(caps::PARALLEL_JOBS);
    let for_drawings = DefaultBodyLimit::max(caps::DRAWING_BYTES);
    Router::new()
        .route("/", get(async || asset("index.html")))
        .route("/assets/{name}", get(async |Path(name): Path<String>| asset(&name)))
        .route("/api/puzzles", get(async || Json(forms::catalogue())))
        .route("/api/picture", tool(tools::picture).layer(for_drawings))
        .route("/api/pdf", tool(tools::pdf).layer(for_drawings))
        .route("/api/table", tool(tools::table))
        .route("/api/text", upload(tools::text))
        .route("/api/workbook", upload(tools::first_sheet))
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
    job: Result<Path<String>, PathRejection>,
    request: Result<Json<Request>, JsonRejection>,
) -> Result<Response, Failure> {
    let job = job.ok().and_then(|Path(name)| Job::named(&name)).ok_or_else(not_found)?;
    let Json(request) = request?;
    let workers = if matches!(job, Job::Show | Job::Position | Job::Move | Job::Edit) {
        pools.drawing
    } else {
        pools.solving
    };
    workers.run(move |interrupt| answers::answer(job, &request, interrupt)).await
}

fn tool<R: DeserializeOwned + Send + 'static>(
    run: fn(R) -> Answered<Response>,
) -> MethodRouter<Pools> {
    post(move |State(pools): State<Pools>, request: Result<Json<R>, JsonRejection>| async move {
        let Json(request) = request?;
        pools.drawing.run(move |_| run(request)).await
    })
}

fn upload(run: fn(&[u8]) -> Answered<Response>) -> MethodRouter<Pools> {
    post(move |State(pools): State<Pools>, bytes: Result<Bytes, BytesRejection>| async move {
        let bytes = bytes.map_err(JsonRejection::from)?;
        pools.drawing.run(move |_| run(&bytes)).await
    })
}

fn not_found() -> Failure {
    Failure::new(StatusCode::NOT_FOUND, "there is no such route")
}
