//! Bounds for the integers that a file declares without any.

use puzzlesat_encodings::Domain;

use super::program::{Constraint, Program, Term};
use super::tokens::MAX_MAGNITUDE;

/// A bound is handed on through at most this many constraints against the file's order.
const MAX_SWEEPS: usize = 20;

/// The demand that a sum of multiples is at most 0.
type Inequality = Vec<(i64, Term)>;

/// Each variable's domain: the declared one, or else what the linear constraints leave it.
pub(super) fn domains(program: &Program) -> Vec<Option<Domain>> {
    let declared = || program.variables.iter().map(|variable| variable.domain.as_ref());
    let mut ends: Vec<[Option<i64>; 2]> =
        declared().map(|own| [own.map(Domain::least), own.map(Domain::most)]).collect();
    let open = program.constraints.iter().filter(|own| program.mentions_unbounded(own));
    let rows: Vec<Inequality> = open.flat_map(inequalities).collect();
    for _ in 0..MAX_SWEEPS {
        if rows.iter().filter_map(|row| close_an_end(row, &mut ends)).count() == 0 {
            break;
        }
    }
    let domain = |(own, [least, most]): (Option<&Domain>, [Option<i64>; 2])| {
        own.cloned().or_else(|| Some((least?..=most?).into()))
    };
    declared().zip(ends).map(domain).collect()
}

impl Program {
    pub fn mentions_unbounded(&self, constraint: &Constraint) -> bool {
        constraint.variables().any(|number| self.variables[number].domain.is_none())
    }
}

fn inequalities(constraint: &Constraint) -> Vec<Inequality> {
    let (name, one) = (constraint.name(), |position| constraint.list(position)[0]);
    let row: Inequality = match name {
        _ if constraint.result.is_some() => return Vec::new(),
        "int_le" | "int_lt" | "int_eq" => {
            vec![(1, one(0)), (-1, one(1)), (1, Term::Constant((name == "int_lt").into()))]
        }
        "int_lin_le" | "int_lin_eq" | "bool_lin_le" | "bool_lin_eq" => {
            let terms = constraint.numbers(0).into_iter().zip(constraint.list(1).iter().copied());
            terms.chain([(-1, one(2))]).filter(|&(factor, _)| factor != 0).collect()
        }
        "set_in" => {
            let [least, most] = [constraint.set(1).least(), constraint.set(1).most()];
            let [least, most] = [least, most].map(Term::Constant);
            return vec![vec![(1, least), (-1, one(0))], vec![(1, one(0)), (-1, most)]];
        }
        _ => return Vec::new(),
    };
    let opposite = row.iter().map(|&(factor, term)| (-factor, term)).collect();
    if name.ends_with("_eq") { vec![row, opposite] } else { vec![row] }
}

/// With all other terms at their least, a term has only so much room. `Some` if that is news.
fn close_an_end(row: &Inequality, ends: &mut [[Option<i64>; 2]]) -> Option<()> {
    let least = |&(factor, term): &(i64, Term)| {
        let end = match term {
            Term::Constant(value) => value,
            Term::Variable(number) => ends[number][usize::from(factor < 0)]?,
        };
        Some(i128::from(factor) * i128::from(end))
    };
    let leasts: Vec<Option<i128>> = row.iter().map(least).collect();
    let total = leasts.iter().flatten().try_fold(0, |total: i128, &own| total.checked_add(own))?;
    let (unbounded, mut news) = (leasts.iter().filter(|own| own.is_none()).count(), None);
    for (&(factor, term), own) in row.iter().zip(leasts) {
        if let Term::Variable(number) = term
            && unbounded == usize::from(own.is_none())
            && let end @ None = &mut ends[number][usize::from(factor > 0)]
        {
            let steps = own.unwrap_or(0).checked_sub(total)?.div_euclid(factor.abs().into());
            let steps = i64::try_from(steps).ok();
            let steps = steps.filter(|steps| (-MAX_MAGNITUDE..=MAX_MAGNITUDE).contains(steps));
            *end = steps.map(|steps| steps * factor.signum());
            news = news.or(end.map(drop));
        }
    }
    news
}
