//! Which of a file's variables are the puzzle's.

use std::collections::{HashMap, HashSet};

use puzzlesat_encodings::{Lit, Model, dimacs};
use puzzlesat_solver::propagate::State;

use crate::puzzle::{Error, Result};

/// For each of the model's first `shared` variables, its literal in the file, or the constant that
/// the file takes it for. `root` is what propagation knows of them; `None` if it refutes the model.
///
/// `c var` lines come first, then the header of one of our dumps, then the textbook's numbering. A
/// file that names all that `root` leaves open has no variables for the rest.
pub fn numbering(
    text: &str,
    puzzle: &str,
    model: &Model,
    shared: usize,
    root: Option<&State>,
    notes: &mut Vec<String>,
) -> Result<Vec<Lit>> {
    let textbook = || (0..shared).map(Lit::positive);
    let name =
        |lit: Lit| model.map().choice(lit).map(|choice| choice.to_string()).unwrap_or_default();
    let (comments, header) = (dimacs::read_names(text), dimacs::read_header(text).ok());
    let header = header.filter(|header| header.puzzle == puzzle);
    if comments.is_empty() && header.is_none() {
        return Ok(textbook().collect());
    }
    let places: HashMap<String, usize> = textbook().map(name).zip(0..).collect();
    let mut numbers: Vec<Option<Lit>> = vec![None; shared];
    for (lit, name) in &comments {
        let Some(&place) = places.get(name) else { continue };
        if let Some(other) = numbers[place].replace(*lit).filter(|other| other != lit) {
            return Err(Error::input(format!(
                "`c var` lines call both {other:?} and {lit:?} `{name}`"
            )));
        }
    }
    let has_names = numbers.iter().any(Option::is_some);
    for (header, at) in
        header.iter().flat_map(|header| (0..header.map.variables()).map(move |at| (header, at)))
    {
        let place =
            header.map.choice(Lit::positive(at)).and_then(|choice| places.get(&choice.to_string()));
        if let Some(&place) = place.filter(|_| !has_names || header.literal(at).is_constant()) {
            numbers[place].get_or_insert(header.literal(at));
        }
    }
    if numbers.iter().all(Option::is_none) && header.is_none() {
        let example = name(Lit::positive(0));
        notes.push(format!(
            "no `c var` line has a name such as `{example}`, so variables are numbered as in the textbook"
        ));
        return Ok(textbook().collect());
    }
    let fixed = |lit: Lit| root.map_or(Some(false), |root| root.value(lit)).map(Lit::constant);
    let is_whole = header.is_some()
        || textbook().zip(&numbers).all(|(lit, number)| number.or(fixed(lit)).is_some());
    let unnamed = |lit: Lit| if is_whole { fixed(lit).unwrap_or(Lit::FALSE) } else { lit };
    let numbers: Vec<Lit> =
        textbook().zip(numbers).map(|(lit, number)| number.unwrap_or(unnamed(lit))).collect();
    let mut taken = HashSet::new();
    match textbook()
        .zip(&numbers)
        .find(|(_, number)| !number.is_constant() && !taken.insert(number.variable()))
    {
        Some((lit, number)) => Err(Error::input(format!(
            "variable {number:?} would mean both `{}` and something else; give each of the puzzle's \
             variables a `c var` line of its own",
            name(lit)
        ))),
        None => Ok(numbers),
    }
}
