//! The parameters `proof` and `formula`, which several jobs share.

use std::sync::Mutex;

use puzzlesat_solver::run::lock;

use super::call::Task;
use super::{Call, Exit, Reply};
use crate::jobs::arguments::{Kind, Parameter};
use crate::jobs::claim::{Claim, NoClaim};
use crate::output::OutputFile;
use crate::puzzle::Result;

pub const PROOF: Parameter = Parameter::new(
    "proof",
    Kind::Written,
    "Write a DRAT proof that there is no solution, no other or no better one",
)
.needing("formula");
pub const FORMULA: Parameter =
    Parameter::new("formula", Kind::Written, "Write the formula that the proof refutes")
        .needing("proof");

/// The formula's file and the proof's, if they are asked for.
pub struct ProofFiles(Option<Mutex<Option<[OutputFile; 2]>>>);

impl ProofFiles {
    pub fn open(call: &Call) -> Result<ProofFiles> {
        let [Some(formula), Some(proof)] =
            ["formula", "proof"].map(|name| call.arguments.paths(name).next())
        else {
            return Ok(ProofFiles(None));
        };
        call.refuse_many("‹proof›")?;
        let files = [OutputFile::create(formula)?, OutputFile::create(proof)?];
        Ok(ProofFiles(Some(Mutex::new(Some(files)))))
    }

    /// A proof that fails leaves the answer standing, with an error beside it.
    pub(super) fn write(
        &self,
        call: &Call,
        task: &Task,
        reply: &mut Reply,
        claim: impl FnOnce() -> Result<Claim, NoClaim>,
    ) {
        let Some(files) = self.0.as_ref().and_then(|files| lock(files).take()) else { return };
        match claim().map(|claim| claim.prove(files, &call.in_time(task.options))) {
            Ok(Ok(shown)) => reply.notes.push(shown),
            Ok(Err(error)) => {
                reply.complaint = Some(format!("no proof is written: {error}"));
                reply.exit = reply.exit.max(Exit::of_error(&error));
                reply.error = Some(error);
            }
            // The sum belongs to the answer, but beside a record it can only be a note.
            Err(why @ NoClaim::Arithmetic(_)) if reply.record.is_none() => {
                reply.text += &format!("{why}\n");
            }
            Err(why) => reply.notes.push(why.to_string()),
        }
    }
}
