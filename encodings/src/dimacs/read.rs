//! Reads DIMACS files as they are really published.

use super::{MAX_VARIABLES, ReadError, lines, literal};
use crate::{Formula, Lit, Sink};

/// A formula read from a file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Problem {
    /// The clauses.
    pub formula: Formula,
    /// The variables of its `c p show` and `c ind` lines, ascending, if it has such lines.
    pub projection: Option<Vec<Lit>>,
    /// Where the `p` line disagrees with the clauses, which were all read nonetheless.
    pub warnings: Vec<String>,
}

/// Reads a formula. Clauses may span lines, the last may lack its 0, and SATLIB's `%` ends the file.
pub fn read(text: &str) -> Result<Problem, ReadError> {
    let mut declared: Option<(usize, usize)> = None;
    let mut projection: Option<Vec<Lit>> = None;
    // The 0 that ends a clause is `None`.
    let mut body: Vec<Option<Lit>> = Vec::new();
    let (mut clause_lines, mut first_unended) = (0, None);
    for (line, content) in lines(text) {
        let mut words = content.split_whitespace();
        match content.bytes().next() {
            None => {}
            Some(b'%' | 0x1a) => break,
            Some(b'c' | b'C' | b'#') => {
                if let Some(listed) = projected(content) {
                    let shown = projection.get_or_insert_default();
                    for word in listed {
                        shown.extend(literal(word, line)?.map(|lit| Lit::positive(lit.variable())));
                    }
                }
            }
            Some(b'p' | b'P') if declared.is_some() || !body.is_empty() => {
                return Err(ReadError::new(line, "a `p` line must come once, before the clauses"));
            }
            Some(b'p' | b'P') => declared = Some(problem_line(content, line)?),
            Some(_) => {
                words.try_for_each(|word| literal(word, line).map(|lit| body.push(lit)))?;
                clause_lines += 1;
                first_unended = first_unended.or(body.last().copied().flatten().map(|_| line));
            }
        }
    }
    let Some((variables, clauses)) = declared else {
        return Err(ReadError::new(1, "no `p cnf VARIABLES CLAUSES` line; is this a DIMACS file?"));
    };
    if let Some(shown) = &mut projection {
        shown.sort_unstable();
        shown.dedup();
    }
    let mentioned = body.iter().flatten().chain(projection.iter().flatten());
    let used = mentioned.map(|lit| lit.variable() + 1).max().unwrap_or(0);
    let mut formula = Formula::new(variables.max(used));
    let mut clause = Vec::new();
    for ended in body.split_inclusive(Option::is_none) {
        clause.clear();
        clause.extend(ended.iter().flatten());
        formula.clause(&clause);
    }
    // The `p` line shows that each line was meant as a clause, and they would be read as fewer.
    if let Some(line) = first_unended.filter(|_| formula.len() < clauses && clause_lines == clauses)
    {
        return Err(ReadError::new(line, "this clause does not end in 0; add it"));
    }
    let mut warnings = Vec::new();
    if used > variables {
        warnings.push(format!("the `p` line declares {variables} variables, but {used} are used"));
    }
    if formula.len() != clauses {
        warnings.push(format!(
            "the `p` line declares {clauses} clauses, but there are {}",
            formula.len()
        ));
    }
    Ok(Problem { formula, projection, warnings })
}

/// The words after `c p show` or `c ind`.
fn projected(comment: &str) -> Option<impl Iterator<Item = &str>> {
    let mut words = comment.split_whitespace().skip(1).peekable();
    let is_projection = match words.next()? {
        "p" => words.next() == Some("show"),
        "ind" => words.peek().is_some_and(|word| word.parse::<i64>().is_ok()),
        _ => false,
    };
    is_projection.then_some(words)
}

fn problem_line(content: &str, line: usize) -> Result<(usize, usize), ReadError> {
    let words: Vec<&str> = content.split_whitespace().collect();
    let counts = match words[..] {
        [_, format, variables, clauses] if format.eq_ignore_ascii_case("cnf") => {
            variables.parse::<usize>().ok().zip(clauses.parse().ok())
        }
        _ => None,
    };
    match counts {
        Some((variables, _)) if variables > MAX_VARIABLES => Err(ReadError::new(
            line,
            format!("{variables} variables are past the limit of {MAX_VARIABLES}"),
        )),
        Some(counts) => Ok(counts),
        None => Err(ReadError::new(line, "expected `p cnf VARIABLES CLAUSES`")),
    }
}
