//! DIMACS formulas on the list of puzzles, and random 3-SAT.

use puzzlesat_encodings::{Formula, Lit, Sink, dimacs};
use puzzlesat_solver::run::Run;
use rand::Rng;
use rust_decimal::Decimal;

use super::Cnf;
use crate::jobs::arguments::{Arguments, Kind, Parameter, Source};
use crate::jobs::family::{
    Description, Entries, Entry, Family, Form, Generated, Label, MAX_MEMBERS, each_size,
};
use crate::jobs::instance::Instance;
use crate::present::interactive::Panel;
use crate::puzzle::{Error, Result};

const MAX_CLAUSES: usize = 10_000_000;
/// Near this many clauses per variable, half of all random 3-SAT formulas have a model.
const THRESHOLD: Decimal = Decimal::from_parts(426, 0, 0, false, 2);
/// The step of a range of ratios that names none.
const RATIO_STEP: Decimal = Decimal::from_parts(25, 0, 0, false, 2);

pub(crate) struct Formulas;

const DESCRIPTION: Description = Description {
    name: "cnf",
    summary: "Satisfy any formula in DIMACS",
    instance: Parameter::new("formula", Kind::File, "a DIMACS file"),
    parameters: &[],
    generator: &[
        Parameter::new("size", Kind::Word("N"), "The number of variables"),
        Parameter::new(
            "clauses",
            Kind::Word("N"),
            "How many clauses of three literals [default: 4.26 per variable]",
        ),
        Parameter::new(
            "ratio",
            Kind::Word("A..B:STEP"),
            "Clauses per variable; a range makes a family [default step: 0.25]",
        ),
    ],
    example: "",
    generator_example: "12 --ratio 3",
    ending: "cnf",
    has_lists: false,
    patience: None,
};

impl Family for Formulas {
    fn description(&self) -> &'static Description {
        &DESCRIPTION
    }

    fn panel(&self) -> &'static Panel {
        &super::interactive::PANEL
    }

    fn read<'a>(&'a self, arguments: &'a Arguments) -> Result<Entries<'a>> {
        let entry = |file: &Source| Entry::new(Label::of(file), file.read(str::parse::<Cnf>));
        Ok(Box::new(DESCRIPTION.required(arguments)?.iter().map(entry)))
    }

    fn restore(&self, stored: &str) -> Result<Instance> {
        stored.parse::<Cnf>().map(Instance::new)
    }

    fn members(&self, arguments: &Arguments) -> Result<Vec<Arguments>> {
        let sizes = each_size(arguments)?;
        let Some(ratios) = arguments.read("ratio", ratios)? else { return Ok(sizes) };
        if arguments.has("clauses") {
            return Err(Error::input(
                "‹ratio› and ‹clauses› both set the number of clauses; drop one",
            ));
        }
        if sizes.len() * ratios.len() > MAX_MEMBERS {
            return Err(Error::refused(format!(
                "a family has up to {MAX_MEMBERS} sizes and ratios"
            )));
        }
        Ok(sizes
            .iter()
            .flat_map(|size| ratios.iter().map(|ratio| size.with("ratio", ratio)))
            .collect())
    }

    /// Clauses of three distinct variables with random signs.
    fn generate(&self, arguments: &Arguments, _: Form, run: &Run) -> Result<Generated> {
        let variables = DESCRIPTION.size_to_generate(arguments)?;
        let by_ratio =
            arguments.parsed("ratio")?.unwrap_or(THRESHOLD).saturating_mul(variables.into());
        let clauses =
            arguments.number("clauses")?.unwrap_or(by_ratio.try_into().unwrap_or(usize::MAX));
        if !(3..=MAX_CLAUSES).contains(&variables) || clauses > MAX_CLAUSES {
            return Err(Error::refused(format!(
                "a random 3-SAT formula has 3 to {MAX_CLAUSES} variables, and at most as many clauses"
            )));
        }
        let (mut rng, mut formula) = (run.rng(), Formula::new(variables));
        for _ in 0..clauses {
            run.stop.check()?;
            let chosen = rand::seq::index::sample(&mut rng, variables, 3);
            let signed = |variable| Lit::positive(variable).negated_if(rng.random());
            formula.clause(&chosen.iter().map(signed).collect::<Vec<_>>());
        }
        let mut text = Vec::new();
        dimacs::write_formula(&formula, &mut text)
            .map_err(|cause| Error::io("the formula", cause))?;
        Ok(Generated::random(variables, String::from_utf8_lossy(&text).into_owned()))
    }
}

/// `4.26`, `3..6`, or `3..6:0.5` with its step.
fn ratios(text: &str) -> Result<Vec<Decimal>, &'static str> {
    let number = |text: &str| {
        let number = text
            .parse::<Decimal>()
            .ok()
            .filter(|number| (Decimal::ZERO..=Decimal::ONE_THOUSAND).contains(number));
        number.ok_or("expected a number up to 1000 such as 4.26, or a range such as 3..6:0.25")
    };
    let (ends, step) =
        text.split_once(':').map_or((text, Ok(RATIO_STEP)), |(ends, step)| (ends, number(step)));
    let (first, last) = ends.split_once("..").unwrap_or((ends, ends));
    let (first, last, step) = (number(first)?, number(last)?, step?);
    if first > last || step.is_zero() {
        return Err("a range goes from low to high, in steps above 0");
    }
    let all = std::iter::successors(Some(first), |ratio| Some(ratio + step));
    Ok(all.take_while(|ratio| *ratio <= last).take(MAX_MEMBERS + 1).collect())
}
