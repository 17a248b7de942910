//! What the page asks for that needs no solver: pictures of drawings, and the cells and text of files.

use std::io::Cursor;

use axum::Json;
use axum::http::header::CONTENT_TYPE;
use axum::response::{IntoResponse, Response};
use serde::Deserialize;

use super::caps;
use super::forms::Form;
use crate::input::{read_all, workbook};
use crate::present::Record;
use crate::present::interactive::Look;
use crate::puzzle::drawing::Drawing;
use crate::puzzle::{Error, Result};
use crate::puzzles::family;
use crate::render::{Format, Page, Picture, stage};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PictureRequest {
    drawing: Drawing,
    /// In pixels.
    width: f64,
    #[serde(default)]
    steady: bool,
}

pub fn picture(request: PictureRequest) -> Result<Response> {
    Ok(Json(stage(&request.drawing, request.width, request.steady)?).into_response())
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum PdfRequest {
    Drawings(Vec<Drawing>),
    Pages(Vec<Page>),
}

pub fn pdf(request: PdfRequest) -> Result<Response> {
    let picture = match &request {
        PdfRequest::Drawings(drawings) if drawings.len() == 1 => Picture::One(&drawings[0]),
        PdfRequest::Drawings(drawings) => Picture::Gallery(drawings, ""),
        PdfRequest::Pages(pages) if pages.len() <= caps::PAGES => Picture::Pages(pages),
        PdfRequest::Pages(_) => return Err(caps::past(caps::PAGES, "pages of a PDF")),
    };
    Ok(([(CONTENT_TYPE, "application/pdf")], picture.encode(Format::Pdf)?).into_response())
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TableRequest {
    kind: String,
    field: String,
    text: String,
}

pub fn table(request: TableRequest) -> Result<Response> {
    let form = Form(family(&request.kind)?);
    let Look::Table(split) = form.look(&request.field) else {
        return Err(Error::input("that field is no table"));
    };
    Ok(Json(split(&request.text).map_err(|error| form.spell_error(error))?).into_response())
}

/// A file's content as text, whatever its encoding.
pub fn text(bytes: &[u8]) -> Result<Response> {
    Ok(Json(Record::default().with("text", read_all(bytes)?)).into_response())
}

/// A workbook's sheet as CSV.
pub fn first_sheet(bytes: &[u8]) -> Result<Response> {
    let unreadable = |why| Error::input(format!("the workbook cannot be read: {why}"));
    let (table, note) = workbook::read(Cursor::new(bytes), None).map_err(unreadable)?;
    let mut record = Record::default().with("text", read_all(Cursor::new(table))?);
    record.add_some("note", note);
    Ok(Json(record).into_response())
}
