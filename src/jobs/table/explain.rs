//! `explain`.

use super::{Call, Exit, Job, Reply};
use crate::jobs::family::Entries;
use crate::present::printable;
use crate::present::results::{add_explanation, explanation_sentence};
use crate::puzzle::Result;
use crate::puzzle::drawing::Drawing;

pub const JOB: Job = Job {
    name: "explain",
    summary: "Say why there is no solution: a minimal set of clues, pieces or rules that clash",
    examples: &[
        "puzzlesat explain queens 3",
        "puzzlesat explain pack --bin 4x3 3x1:2 1x3:2 2x2 --goal all",
    ],
    is_on_page: true,
    run,
    ..Job::USUAL
};

fn run(call: &Call, entries: Entries) -> Result<()> {
    call.each(entries, &|task| {
        let explanation = task.instance.explain(task.options)?;
        let sentence = call.front.spell(&explanation_sentence(&explanation));
        let members = || explanation.conflict.iter().map(|culprit| printable(&culprit.description));
        let mut reply = Reply {
            exit: Exit::unless_stopped(explanation.status),
            text: call.heading(task.label),
            sentences: [sentence.clone()].into_iter().chain(members()).collect(),
            header: vec!["instance", "conflict"],
            rows: members().map(|member| vec![task.label.to_string(), member]).collect(),
            ..task.reply(call)
        };
        reply.add(|record| add_explanation(record, &explanation));
        reply.conclude(&sentence, explanation.method, &explanation.stats, &call.view);
        reply.text.extend(members().map(|member| format!("  {member}\n")));
        let caption = match call.view.is_kept {
            true => sentence,
            false => format!("{}: {sentence}", task.instance.about().title()),
        };
        reply.drawings.push(Drawing { caption, ..explanation.drawing });
        Ok(reply)
    })
}
