//! `check`.

use super::{Call, Ending, Job};
use crate::jobs::arguments::{Kind, Parameter};
use crate::jobs::family::{Entries, Entry, Label};
use crate::jobs::instance::Instance;
use crate::present::{joined, submissions};
use crate::puzzle::{Error, Result};
use crate::render::MAX_GALLERY;

pub const JOB: Job = Job {
    name: "check",
    summary: "Judge a solution, naming each broken rule",
    examples: &["puzzlesat check queens 4 --solution 2,4,1,3"],
    parameters: &[Parameter::new(
        "solution",
        Kind::TextOrFile,
        "The solution, or a file with it; also what `solve` or `list` wrote, as text, JSON or CSV",
    )
    .required()],
    writes: &[Ending::Picture],
    run,
    ..Job::USUAL
};

fn run(call: &Call, entries: Entries) -> Result<()> {
    let source = call.arguments.required("solution")?;
    let text = source.read_either("solution", |text| Ok(text.to_owned()))?;
    let place = if source.is_file() { source.name() } else { "‹solution›" };
    let mut judged = 0;
    // Where there are several solutions, each has a name.
    let mut judge =
        |label: &Label, instance: &Instance, solution: &str, name: Option<&str>, place: &str| {
            judged += 1;
            let mut reply = call.reply(label, instance);
            reply.text.extend(name.map(|name| format!("{name}: ")));
            match instance.check(solution, call.view.has_drawings && judged <= MAX_GALLERY) {
                Ok(judgement) => reply.add_judgement(judgement),
                Err(error) => reply = call.failure(label, error.within(place)),
            }
            call.front.send(reply)
        };
    if call.has_many {
        let mut submitted =
            submissions::Several::read(&text).map_err(|error| error.within(place))?;
        let mut labels = submissions::RowLabels::default();
        for Entry { label, instance } in entries {
            let solutions = submitted.next_for(&labels.next(&label));
            let (name, place) = (label.to_string(), format!("{place}, for {label}"));
            let missing = || Error::input("there is no solution to check").within(&place);
            match instance.and_then(|read| solutions.first().map(|_| read).ok_or_else(missing)) {
                Err(error) => call.front.send(call.failure(&label, error))?,
                Ok(instance) => solutions.iter().try_for_each(|solution| {
                    judge(&label, &instance, solution, Some(&name), &place)
                })?,
            }
        }
        if submitted.has_more() && !call.is_interrupted() {
            let more = "there are more solutions than instances; give one for each";
            return Err(Error::input(more).within(place));
        }
    } else {
        let (label, instance) = call.only(entries)?;
        let solutions = instance.submissions(&text).map_err(|error| error.within(place))?;
        if call.view.is_kept && solutions.len() > 1 {
            let several = format!("these are {} solutions; check one at a time", solutions.len());
            return Err(Error::input(several).within(place));
        }
        for (number, solution) in (1..).zip(&solutions) {
            let noun = instance.about().solution_noun();
            let name = (solutions.len() > 1).then(|| format!("{noun} {number}"));
            let place = joined([place].into_iter().chain(name.as_deref()), ", ");
            judge(&label, &instance, solution, name.as_deref(), &place)?;
        }
    }
    call.front.answered();
    Ok(())
}
