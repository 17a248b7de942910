//! Which formula must be refuted to prove what a result claims.

use rust_decimal::Decimal;

use super::answer::Answer;
use super::instance::Instance;
use crate::output::OutputFile;
use crate::puzzle::{Count, Options, Result, Status};

/// That an instance has no more than a known number of solutions.
pub(crate) struct Claim {
    instance: Instance,
    solutions: u64,
    sentence: String,
}

/// Why no proof is written.
pub(crate) enum NoClaim {
    /// The result claims nothing that needs one.
    Unneeded(&'static str),
    /// The claim follows from this sum, which anyone can redo.
    Arithmetic(String),
}

impl std::fmt::Display for NoClaim {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            NoClaim::Unneeded(why) => write!(f, "no proof is written: {why}"),
            NoClaim::Arithmetic(sum) => {
                write!(f, "no proof is written, since arithmetic settles it: {sum}")
            }
        }
    }
}

impl Claim {
    /// That there is no solution, no other or no better one.
    pub fn of_answer(
        instance: &Instance,
        answer: &dyn Answer,
        options: &Options,
    ) -> Result<Claim, NoClaim> {
        let outcome = answer.summary();
        let sentence = match outcome.status {
            _ if outcome.unique == Some(true) => {
                return Ok(Claim::no_other(instance, 1, outcome.objective, options));
            }
            Status::Unsatisfiable => "there is no solution".to_owned(),
            Status::Optimal => format!("there is no better {}", instance.about().solution_noun()),
            _ => {
                return Err(NoClaim::Unneeded(
                    "only no solution, ‹unique› and an optimum need one",
                ));
            }
        };
        let arithmetic =
            || NoClaim::Arithmetic(outcome.reason.unwrap_or("nothing is placed".to_owned()));
        Ok(Claim {
            instance: answer.counterexamples().ok_or_else(arithmetic)?,
            solutions: 0,
            sentence,
        })
    }

    /// That the count has missed no solution.
    pub fn of_count(
        instance: &Instance,
        count: &Count,
        options: &Options,
    ) -> Result<Claim, NoClaim> {
        let solutions = count.count.as_ref().filter(|_| count.status == Status::Counted);
        let solutions = solutions.ok_or(NoClaim::Unneeded("not every solution was found"))?;
        Ok(Claim::no_other(
            instance,
            solutions.try_into().unwrap_or(u64::MAX),
            count.objective,
            options,
        ))
    }

    fn no_other(
        instance: &Instance,
        solutions: u64,
        objective: Option<Decimal>,
        options: &Options,
    ) -> Claim {
        let settled = objective
            .and_then(|best| instance.decision_problem(Some(best), options).ok().flatten());
        let sentence = format!("there is no other {}", instance.about().solution_noun());
        Claim {
            instance: settled.map_or_else(|| instance.clone(), |settled| settled.0),
            solutions,
            sentence,
        }
    }

    /// Writes both files, and returns a sentence on what they show.
    pub fn prove(&self, [formula, proof]: [OutputFile; 2], options: &Options) -> Result<String> {
        let shown = format!(
            "{} refutes {}: {}",
            proof.path().display(),
            formula.path().display(),
            self.sentence
        );
        self.instance.write_proof(self.solutions, options, formula, proof).map(|()| shown)
    }
}
