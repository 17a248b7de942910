//! Reads DIMACS files as they are really published.

use std::fmt;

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
    /// What a preprocessor's `c MUST MULTIPLY BY` line says that each model stands for.
    pub factor: Option<Factor>,
    /// The first line that gives a weight, or a factor that is no whole number. The number of models
    /// is then not the count that the file asks for.
    pub first_weight: Option<usize>,
    /// Why the file may have been cut short: it has fewer clauses than it declares.
    pub shortfall: Option<ReadError>,
    /// Where the `p` line disagrees with the clauses, which were all read nonetheless, and what
    /// was passed over: weights, and remarks after the end mark.
    pub warnings: Vec<String>,
}

/// A whole number of any size.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Factor {
    /// Its decimal digits.
    Digits(String),
    /// Two to this power.
    PowerOfTwo(u32),
}

impl Factor {
    /// The line that states it.
    pub fn comment(&self) -> String {
        format!("c MUST MULTIPLY BY {self}\n")
    }
}

/// As it stands after `c MUST MULTIPLY BY`.
impl fmt::Display for Factor {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Factor::Digits(digits) => f.write_str(digits),
            Factor::PowerOfTwo(exponent) => write!(f, "2**{exponent}"),
        }
    }
}

/// Reads a formula. Clauses may span lines, the last may lack its 0, and SATLIB's `%` ends the file.
pub fn read(text: &str) -> Result<Problem, ReadError> {
    let mut declared: Option<(usize, usize)> = None;
    let mut projection: Option<Vec<Lit>> = None;
    // The 0 that ends a clause is `None`.
    let mut body: Vec<Option<Lit>> = Vec::new();
    let (mut clause_lines, mut first_unended) = (0, None);
    let (mut first_weight, mut first_unread) = (None, None);
    let (mut factor, mut factor_line, mut p_line) = (None, None, 1);
    let mut lines = lines(text);
    while let Some((line, content)) = lines.next() {
        let mut words = content.split_whitespace();
        if let Some(format) = other_format(content) {
            return Err(ReadError::new(line, format!("this is {format}; only plain CNF is read")));
        }
        match content.bytes().next() {
            None => {}
            Some(b'%' | 0x1a) => {
                let is_text =
                    |rest: &str| !matches!(rest, "" | "0") && !rest.starts_with(['c', '%']);
                for (after, rest) in lines.by_ref() {
                    let is_clause = is_text(rest)
                        && rest.split_whitespace().all(|word| word.parse::<i64>().is_ok());
                    if is_clause || projected(rest).is_some() || multiplier(rest).is_some() {
                        let why = format!(
                            "this follows the end mark on line {line}; delete one of the two"
                        );
                        return Err(ReadError::new(after, why));
                    }
                    first_unread = first_unread.or(is_text(rest).then_some(after));
                }
                break;
            }
            Some(b'c' | b'w') if is_weight(content) => first_weight = first_weight.or(Some(line)),
            Some(b'c' | b'C' | b'#') => {
                if let Some(words) = multiplier(content) {
                    if let Some(first) = factor_line.replace(line) {
                        let why = format!(
                            "line {first} gives a factor too; keep one, with their product if both hold"
                        );
                        return Err(ReadError::new(line, why));
                    }
                    factor = whole_factor(&words);
                    first_weight = first_weight.or(factor.is_none().then_some(line));
                } else if let Some(listed) = projected(content) {
                    let shown = projection.get_or_insert_default();
                    for word in listed {
                        shown.extend(literal(word, line)?.map(|lit| Lit::positive(lit.variable())));
                    }
                }
            }
            Some(b'p' | b'P') if declared.is_some() || !body.is_empty() => {
                return Err(ReadError::new(line, "a `p` line must come once, before the clauses"));
            }
            Some(b'p' | b'P') => (declared, p_line) = (Some(problem_line(content, line)?), line),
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
    warnings
        .extend(first_weight.map(|line| format!("the weights from line {line} on are not used")));
    let shortfall = (formula.len() < clauses).then(|| {
        let why = format!(
            "this declares {clauses} clauses, but there are {}; if the file was not cut short, correct the number",
            formula.len()
        );
        ReadError::new(p_line, why)
    });
    warnings.extend(
        first_unread
            .map(|line| format!("line {line} and on follow the end mark, and are not read")),
    );
    Ok(Problem { formula, projection, factor, first_weight, shortfall, warnings })
}

/// The words after `c MUST MULTIPLY BY`.
fn multiplier(comment: &str) -> Option<Vec<&str>> {
    let mut words = comment.split_whitespace().skip(1).skip_while(|word| *word == "o");
    let mut opening = ["MUST", "MULTIPLY", "BY"].into_iter();
    opening.all(|wanted| words.next() == Some(wanted)).then(|| words.collect())
}

/// Arjun has written `2**3`, `8` and `8 0`. Its modes for weights write fractions and decimals.
fn whole_factor(words: &[&str]) -> Option<Factor> {
    let ([number] | [number, "0"]) = words else { return None };
    if let Some(exponent) = number.strip_prefix("2**").or(number.strip_prefix("2^")) {
        return exponent.parse().ok().map(Factor::PowerOfTwo);
    }
    let digits = match number.split_once('.') {
        Some((whole, fraction)) if fraction.bytes().all(|digit| digit == b'0') => whole,
        _ => number.strip_suffix("/1").unwrap_or(number),
    };
    let is_whole = !digits.is_empty() && digits.bytes().all(|digit| digit.is_ascii_digit());
    is_whole.then(|| Factor::Digits(digits.to_owned()))
}

/// Whether a line gives a literal a weight, as the model counting competition or Cachet writes it.
fn is_weight(content: &str) -> bool {
    let mut words = content.split_whitespace();
    matches!(
        [words.next(), words.next(), words.next()],
        [Some("c"), Some("p"), Some("weight")] | [Some("w"), Some(_), Some(_)]
    )
}

/// The relative of CNF that a line gives away.
fn other_format(content: &str) -> Option<&'static str> {
    if content.starts_with(|c: char| c.is_ascii_digit() || c == '-' || c == 'c') {
        return None;
    }
    let mut words = content.split_whitespace();
    Some(match (words.next()?, words.next().unwrap_or_default()) {
        ("p", "wcnf") | ("h", _) => "WCNF, a MaxSAT problem with weighted clauses",
        ("p", "inccnf") => "iCNF, an incremental formula with assumptions",
        ("p", "knf" | "cnf+") | ("k", _) => "KNF or CNF+, with cardinality constraints",
        ("a" | "e", _) => "a quantifier of QDIMACS, or an assumption of iCNF",
        ("*", "#variable=") => "OPB, with pseudo-Boolean constraints",
        (first, _)
            if first
                .strip_prefix('x')
                .is_some_and(|rest| rest.is_empty() || rest.parse::<i64>().is_ok()) =>
        {
            "an XOR clause, as CryptoMiniSat takes them"
        }
        _ => return None,
    })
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
