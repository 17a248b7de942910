//! The jobs that work on many instances, or make them.

use std::collections::HashSet;
use std::path::PathBuf;

use super::Handle;
use super::jobs::refuse_unknown;
use super::reply::{Reply, Shown};
use crate::core::{Error, Options, Result};
use crate::jobs::arguments::Arguments;
use crate::jobs::booklet::{Leaf, MAX_BOOKLET, pages, too_many};
use crate::jobs::compare::{Experiment, Trial, chart_kind};
use crate::jobs::settings;
use crate::present::results::{add_count, count_sentences};
use crate::present::{Record, counted, joined};
use crate::puzzles::family::Label;
use crate::puzzles::{check_arguments, family};

/// The most random instances in one call.
const MAX_GENERATED: usize = 1_000_000;

/// Runs an experiment. Its record has the `rows` of its table, and their `summary`.
pub fn compare(handles: &[Handle], arguments: &Arguments, base: Options) -> Result<Reply> {
    refuse_unknown("compare", &["count", "chart"], arguments)?;
    let first = handles.first().ok_or_else(|| Error::input("there is no puzzle to compare on"))?;
    let kinds = handles
        .iter()
        .map(|handle| chart_kind(arguments.text("chart").unwrap_or("size"), &handle.instance));
    let kind = kinds.collect::<Result<Vec<_>>>()?[0];
    let limits = Options { time_limit: settings::time_limit(arguments, None)?, ..base.clone() };
    let mut experiment = Experiment::new(arguments, arguments.has("count"), base)?;
    // Puzzles made from arrays or texts have no names of their own.
    let is_named =
        handles.iter().map(|handle| handle.label.to_string()).collect::<HashSet<_>>().len()
            == handles.len();
    for (at, Handle { label, instance, .. }) in handles.iter().enumerate() {
        let label = if is_named { label.clone() } else { Label::Text(format!("#{at}")) };
        let instance = &instance.settled(&limits)?;
        experiment.run(&label, instance, &mut |_, _, trial: Result<&Trial>| trial.map(drop))?;
    }
    let cells: Vec<Vec<_>> =
        experiment.trials.iter().map(|trial| experiment.cells(trial)).collect();
    let header = cells.first().ok_or(Error::Stopped)?.iter().map(|cell| cell.0).collect();
    let rows =
        cells.iter().map(|row| row.iter().map(|cell| cell.1.clone().unwrap_or_default()).collect());
    let subject = if handles.len() == 1 { first.title() } else { first.instance.name().to_owned() };
    Ok(Reply {
        record: Record::default().with("rows", &cells).with("summary", experiment.summaries()),
        text: experiment.summary_text(),
        answer: None,
        picture: Some(Shown::Chart(experiment.chart(&subject, kind))),
        table: Some((header, rows.collect())),
    })
}

/// Random instances, `puzzles` of each member of the family. The record has their `texts`.
pub fn generate(puzzle: &str, arguments: &Arguments, base: Options) -> Result<Reply> {
    let (family, each) = (family(puzzle)?, arguments.number("puzzles")?.unwrap_or(1));
    let arguments = &arguments.without("puzzles");
    check_arguments(family, arguments, true)?;
    let (options, members) = (settings::options(arguments, base)?, family.members(arguments)?);
    let count = Some(each.saturating_mul(members.len()))
        .filter(|count| (1..=MAX_GENERATED).contains(count));
    let count = count.ok_or_else(|| {
        Error::refused(format!("one call generates 1 to {MAX_GENERATED} puzzles"))
    })?;
    let make = |number: usize| {
        Ok(family::generate(
            family,
            &members[number / each],
            Default::default(),
            number as u64,
            &options,
        )?
        .0
        .text)
    };
    let texts = (0..count).map(make).collect::<Result<Vec<String>>>()?;
    Ok(Reply { record: Record::default().with("texts", texts), ..Reply::default() })
}

/// Adds up the journals of a count's shards.
pub fn merge(journals: &[PathBuf]) -> Result<Reply> {
    let merged = crate::engines::count::merge(journals)?;
    let missing: Vec<String> = merged.missing.iter().map(ToString::to_string).collect();
    let mut record = Record::default().with("instance", &merged.instance).with("missing", missing);
    add_count(&mut record, &merged.count);
    Ok(Reply {
        record,
        text: joined(count_sentences("solution", &merged.count), "\n"),
        ..Reply::default()
    })
}

/// A booklet of the instances. Its record has one for each of its `puzzles`.
pub fn draw(handles: &[Handle], arguments: &Arguments, base: Options) -> Result<Reply> {
    refuse_unknown("draw", &["answers", "title", "no-grades"], arguments)?;
    let first = handles.first().ok_or_else(|| Error::input("there is no puzzle to draw"))?;
    if handles.len() > MAX_BOOKLET {
        return Err(too_many());
    }
    let options = settings::options(arguments, Options { time_limit: first.patience, ..base })?;
    let (mut leaves, mut records) = (Vec::new(), Vec::new());
    for handle in handles {
        let leaf = Leaf::of(
            &handle.instance.settled(&options)?,
            !arguments.has("no-grades"),
            arguments.has("answers"),
            &options,
        )?;
        let mut record = handle.label.record();
        leaf.add_to(&mut record, leaves.len() + 1);
        records.push(record);
        leaves.push(leaf);
    }
    Ok(Reply {
        record: Record::default().with("puzzles", records),
        text: format!("a booklet of {}", counted(handles.len(), "puzzle")),
        picture: Some(Shown::Pages(pages(leaves, arguments.text("title").unwrap_or_default()))),
        ..Reply::default()
    })
}
