//! Answers to what a player or a setter does on the board.

use super::forms::Form;
use super::request::Request;
use crate::jobs::instance::Instance;
use crate::present::Record;
use crate::present::editor::{Action, Entries};
use crate::puzzle::hint::Candidate;
use crate::puzzle::{Error, Options, Result};

pub fn position(instance: &Instance, form: Form, request: &Request) -> Result<Record> {
    let own = instance.about().interactive();
    let position = own.position(&entries(instance, form, request), request.candidates)?;
    let tools = if request.setting { own.setters_tools() } else { own.players_tools() };
    let record = Record::default().with("position", position).with("tools", tools);
    Ok(record.with("rules", instance.about().rules()))
}

pub fn advice(
    instance: &Instance,
    form: Form,
    request: &Request,
    options: &Options,
) -> Result<Record> {
    let advice = instance.advice(&entries(instance, form, request), request.hint, options)?;
    let applied = advice.applied.as_ref().map(|entries| entries.written(is_mirrored(form)));
    Ok(Record::default().with("advice", advice).with("applied", applied))
}

/// The player's entries after an action.
pub fn moved(instance: &Instance, form: Form, request: &Request) -> Result<Record> {
    let (action, mut entries) = (action(request)?, entries(instance, form, request));
    let tool = action.tool_among(instance.about().interactive().players_tools(), size(instance))?;
    entries.act(&tool, action, &seat(instance))?;
    Ok(Record::default().with("field", "placed").with("text", entries.written(is_mirrored(form))))
}

/// The field that a setter's action changes, and its new text.
pub fn edited(instance: &Instance, form: Form, request: &Request) -> Result<Record> {
    let (own, action) = (instance.about().interactive(), action(request)?);
    let tool = action.tool_among(own.setters_tools(), size(instance))?;
    let field = tool.field.unwrap_or(form.0.description().instance.name);
    let text = own.edited(&request.text(field), &tool, action)?;
    Ok(Record::default().with("field", field).with("text", text))
}

fn action(request: &Request) -> Result<&Action> {
    request.action.as_ref().ok_or_else(|| Error::input("the request has no `action`"))
}

fn entries(instance: &Instance, form: Form, request: &Request) -> Entries {
    Entries::read(&request.placed, is_mirrored(form), &seat(instance))
}

fn is_mirrored(form: Form) -> bool {
    !form.0.panel().letter.is_empty()
}

/// Rows and columns.
fn size(instance: &Instance) -> (usize, usize) {
    let drawing = instance.drawing();
    (drawing.height as usize, drawing.width as usize)
}

fn seat(instance: &Instance) -> impl Fn(Candidate) -> Option<Candidate> {
    let (own, (rows, columns)) = (instance.about().interactive(), size(instance));
    move |at| (at.row < rows && at.column < columns).then(|| own.seat(at)).flatten()
}
