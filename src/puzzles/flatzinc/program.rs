//! What a FlatZinc file says, with each name looked up.

use std::sync::Arc;

use puzzlesat_encodings::{Domain, Rule};

use crate::present::joined;

/// So many entries of a list are spelled out in a message.
const ENTRIES_SHOWN: usize = 9;

#[derive(Clone, Debug, Default)]
pub(super) struct Program {
    pub variables: Vec<Variable>,
    pub constraints: Vec<Constraint>,
    pub outputs: Vec<Output>,
    pub goal: Option<Goal>,
}

/// A Boolean is 0 or 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Term {
    Constant(i64),
    Variable(usize),
}

#[derive(Clone, Debug)]
pub(super) struct Variable {
    /// As in the user's model, such as `queen[3]`, where the file tells that.
    pub name: String,
    /// `None` for `var int`.
    pub domain: Option<Domain>,
    pub is_boolean: bool,
    pub is_output: bool,
    pub line: usize,
}

/// A variable or an array that a solution shows.
#[derive(Clone, Debug)]
pub(super) struct Output {
    pub name: String,
    /// The first and the last index of each axis.
    pub axes: Vec<[i64; 2]>,
    pub cells: Arc<[Term]>,
    pub is_boolean: bool,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Goal {
    pub objective: Term,
    /// 1 to maximise, and -1 to minimise.
    pub step: i64,
}

#[derive(Clone, Debug)]
pub(super) enum Argument {
    Term(Term),
    List(Arc<[Term]>),
    Set(Domain),
}

/// A built-in, seen as a function whose value must be the result.
#[derive(Clone, Debug)]
pub(super) struct Constraint {
    pub builtin: &'static Builtin,
    /// All but the result.
    pub arguments: Vec<Argument>,
    /// `None` for a relation that is not reified, and so must be true.
    pub result: Option<Term>,
    /// The variable of its `defines_var`.
    pub defines: Option<usize>,
    pub line: usize,
}

#[derive(Debug)]
pub(super) struct Builtin {
    pub rule: Rule,
    /// A letter for each argument: an `i`nteger, a `b`oolean, a `n`umber that is given, or a given
    /// `s`et, with capitals for arrays; or the `r`esult, which is `t` if it is a truth value.
    pub signature: &'static str,
}

macro_rules! builtins {
    ($($signature:literal: $($name:ident)+;)+) => {
        &[$($(Builtin {
            rule: Rule::new(stringify!($name), "the constraint on line {} holds"),
            signature: $signature,
        },)+)+]
    };
}

/// The specification's built-ins, and then the global constraints of `minizinc.mzn`.
pub(super) static BUILTINS: &[Builtin] = builtins! {
    "ii": int_eq int_ne int_le int_lt;
    "br": bool2int;
    "BB": bool_clause;
    "NIn": int_lin_eq int_lin_ne int_lin_le;
    "Bt": array_bool_and array_bool_or;
    "bt": bool_eq bool_not;
    "bb": bool_le bool_lt bool_xor;
    "bbt": bool_and bool_or bool_xor bool_eq_reif;
    "NBi": bool_lin_eq bool_lin_le;
    "B": array_bool_xor;
    "is": set_in;
    "ir": int_abs;
    "iir": int_plus int_times int_div int_mod int_min int_max int_pow;
    "rI": array_int_maximum array_int_minimum;
    "iIr": array_int_element array_var_int_element;
    "iBt": array_bool_element array_var_bool_element;

    "iinnnIr": puzzlesat_element2d;
    "I": fzn_all_different_int;
    "II": fzn_lex_less_int fzn_lex_lesseq_int fzn_disjunctive_strict;
    "BB": fzn_lex_less_bool fzn_lex_lesseq_bool;
    "IIIi": fzn_cumulative;
    "IN": puzzlesat_table;
    "InnNns": puzzlesat_regular;
    "InIn": puzzlesat_inverse;
    "In": puzzlesat_circuit;
    "IIII": puzzlesat_diffn;
};

impl Builtin {
    /// Whether it can only be demanded, and has no `_reif` form.
    pub fn is_global(&self) -> bool {
        let name = self.rule.name();
        self.result_position().is_none()
            && (name.starts_with("fzn_") || name.starts_with("puzzlesat_"))
    }

    pub fn result_position(&self) -> Option<usize> {
        self.signature.bytes().position(|letter| matches!(letter, b'r' | b't'))
    }
}

impl Term {
    pub fn variable(self) -> Option<usize> {
        if let Term::Variable(number) = self { Some(number) } else { None }
    }

    pub fn value(self, values: &[i64]) -> i64 {
        match self {
            Term::Constant(value) => value,
            Term::Variable(number) => values[number],
        }
    }
}

impl Argument {
    pub fn terms(&self) -> &[Term] {
        match self {
            Argument::Term(term) => std::slice::from_ref(term),
            Argument::List(terms) => terms,
            Argument::Set(_) => &[],
        }
    }
}

impl Constraint {
    /// The demand that a term is one of these values.
    pub fn within(term: Term, domain: Domain, line: usize) -> Constraint {
        let builtin = BUILTINS.iter().find(|builtin| builtin.rule.name() == "set_in");
        let arguments = vec![Argument::Term(term), Argument::Set(domain)];
        let builtin = builtin.expect("it is in the table");
        Constraint { builtin, arguments, result: None, defines: None, line }
    }

    pub fn name(&self) -> &'static str {
        self.builtin.rule.name()
    }

    pub fn list(&self, position: usize) -> &[Term] {
        self.arguments[position].terms()
    }

    /// The numbers of an argument that the signature says is given.
    pub fn numbers(&self, position: usize) -> Vec<i64> {
        self.list(position).iter().map(|term| term.value(&[])).collect()
    }

    pub fn number(&self, position: usize) -> i64 {
        self.list(position)[0].value(&[])
    }

    pub fn set(&self, position: usize) -> &Domain {
        let Argument::Set(set) = &self.arguments[position] else { unreachable!("it is no set") };
        set
    }

    /// The variables of its arguments.
    pub fn operands(&self) -> impl Iterator<Item = usize> {
        self.arguments.iter().flat_map(Argument::terms).filter_map(|term| term.variable())
    }

    pub fn variables(&self) -> impl Iterator<Item = usize> {
        self.operands().chain(self.result.and_then(Term::variable))
    }
}

impl Output {
    pub fn shape(&self) -> Vec<usize> {
        self.axes.iter().map(|&[first, last]| (last - first + 1).max(0) as usize).collect()
    }

    /// Such as `cell[1,4]`, for the cell at this position in row-major order.
    pub fn cell_name(&self, mut position: usize) -> String {
        let mut index = Vec::new();
        for &[first, last] in self.axes.iter().rev() {
            let length = (last - first + 1) as usize;
            index.push(first + (position % length) as i64);
            position /= length;
        }
        match index.is_empty() {
            true => self.name.clone(),
            false => format!("{}[{}]", self.name, joined(index.iter().rev(), ",")),
        }
    }
}

impl Program {
    /// A constraint as it is written, but in the model's own names, and with its line.
    pub fn describe(&self, constraint: &Constraint) -> String {
        let term = |term: &Term| match *term {
            Term::Constant(value) => value.to_string(),
            Term::Variable(number) => self.variables[number].name.clone(),
        };
        let argument = |argument: &Argument| match argument {
            Argument::Term(own) => term(own),
            Argument::List(terms) => format!("[{}]", first_few(terms.iter().map(term))),
            Argument::Set(set) => set_text(set),
        };
        let mut arguments: Vec<String> = constraint.arguments.iter().map(argument).collect();
        let position = constraint.builtin.result_position();
        if let Some(result) = &constraint.result {
            arguments.insert(position.unwrap_or(arguments.len()), term(result));
        }
        let ending = if position.is_none() && constraint.result.is_some() { "_reif" } else { "" };
        let (name, line) = (constraint.name(), constraint.line);
        format!("{name}{ending}({}) on line {line}", joined(arguments, ", "))
    }
}

pub(super) fn is_range(set: &Domain) -> bool {
    set.size() == set.most().abs_diff(set.least()) + 1
}

pub(super) fn set_text(set: &Domain) -> String {
    match is_range(set) {
        true => format!("{}..{}", set.least(), set.most()),
        false => format!("{{{}}}", first_few(set.values().map(|value| value.to_string()))),
    }
}

fn first_few(entries: impl ExactSizeIterator<Item = String>) -> String {
    let more = (entries.len() > ENTRIES_SHOWN).then(|| "...".to_owned());
    joined(entries.take(ENTRIES_SHOWN).chain(more), ", ")
}
