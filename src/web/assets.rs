//! The page's files, built into the binary.

use axum::http::header::CONTENT_TYPE;
use axum::response::{IntoResponse, Response};

macro_rules! embedded {
    ($($name:literal),* $(,)?) => {
        &[$(($name, include_str!(concat!("assets/", $name)))),*]
    };
}

const FILES: &[(&str, &str)] = embedded![
    "address.js",
    "api.js",
    "board.css",
    "board.js",
    "compare.js",
    "dom.js",
    "download.js",
    "editor.js",
    "form.js",
    "formulation.js",
    "gallery.js",
    "graph.js",
    "history.js",
    "icon.svg",
    "index.html",
    "job.js",
    "main.js",
    "message.js",
    "page.css",
    "panels.css",
    "paste.js",
    "play.js",
    "solve.js",
    "solver.js",
    "stepper.js",
    "table.js",
    "theme.css",
    "trace.js",
    "transpose.js",
];

pub fn named(name: &str) -> Option<Response> {
    let &(_, content) = FILES.iter().find(|file| file.0 == name)?;
    let media_type = match name.rsplit_once('.')?.1 {
        "html" => "text/html; charset=utf-8",
        "css" => "text/css; charset=utf-8",
        "svg" => "image/svg+xml",
        _ => "text/javascript; charset=utf-8",
    };
    Some(([(CONTENT_TYPE, media_type)], content).into_response())
}
