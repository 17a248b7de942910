//! Reads the text form of FlatZinc, by the grammar in the MiniZinc Handbook.

use std::collections::HashMap;

use puzzlesat_encodings::Domain;

use super::program::{Argument, BUILTINS, Constraint, Goal, Output, Program, Term, Variable};
use super::tokens::{Kind, Tokens};
use crate::input::shown;
use crate::puzzle::{Error, Result};

/// The most entries in all arguments together. A named array counts each time that it is used.
pub(super) const MAX_ENTRIES: usize = 50_000_000;
/// As many as MiniZinc can show.
const MAX_AXES: usize = 6;
const COMPILE: &str = "compile the model with `minizinc --solver puzzlesat -c`";

/// What each name stands for; `None` for floats and arrays of sets, which no constraint here takes.
type Names<'t> = HashMap<&'t str, Option<Argument>>;

struct Reader<'t> {
    tokens: Tokens<'t>,
    names: Names<'t>,
    program: Program,
    entries: usize,
}

/// The annotations that mean something here.
#[derive(Default)]
struct Annotations {
    output: Option<Vec<[i64; 2]>>,
    defines: Option<usize>,
}

pub(super) fn program(text: &str) -> Result<Program> {
    let (tokens, program) = (Tokens::new(text)?, Program::default());
    let mut reader = Reader { tokens, names: Names::new(), program, entries: 0 };
    while !reader.tokens.takes("solve")? {
        let line = reader.tokens.line;
        if reader.tokens.takes("predicate")? {
            reader.tokens.name()?;
            reader.tokens.skip_brackets()?;
        } else if reader.tokens.takes("constraint")? {
            reader.constraint().map_err(|error| error.or_at_line(line))?;
        } else {
            reader.declaration().map_err(|error| error.or_at_line(line))?;
        }
        reader.tokens.expect(";")?;
    }
    reader.goal()?;
    match reader.tokens.kind {
        Kind::End => Ok(reader.program),
        _ => Err(reader.tokens.expected("nothing after the `solve` item")),
    }
}

fn named(tokens: &mut Tokens, names: &Names) -> Result<Argument> {
    let (line, name) = (tokens.line, tokens.name()?);
    let why = match (name, names.get(name)) {
        ("true" | "false", _) => {
            return Ok(Argument::Term(Term::Constant((name == "true").into())));
        }
        (_, Some(Some(known))) => return Ok(known.clone()),
        (_, Some(None)) => "holds floats or sets, which are not supported",
        (_, None) => "is not declared",
    };
    Err(Error::at_line(line, format!("`{}` {why}", shown(name))))
}

fn term(tokens: &mut Tokens, names: &Names) -> Result<Term> {
    match tokens.kind {
        Kind::Name => match named(tokens, names)? {
            Argument::Term(term) => Ok(term),
            _ => Err(tokens.error("expected a single value, not an array or a set")),
        },
        _ => tokens.int().map(Term::Constant),
    }
}

impl Reader<'_> {
    fn argument(&mut self) -> Result<Argument> {
        let Reader { tokens, names, .. } = self;
        let argument = if tokens.takes("[")? {
            Argument::List(tokens.list("]", |tokens| term(tokens, names))?.into())
        } else if tokens.takes("{")? {
            Argument::Set(tokens.list("}", Tokens::int)?.into_iter().collect())
        } else if tokens.kind == Kind::Name {
            named(tokens, names)?
        } else {
            match (tokens.int()?, tokens.takes("..")?) {
                (least, true) => Argument::Set((least..=tokens.int()?).into()),
                (value, false) => Argument::Term(Term::Constant(value)),
            }
        };
        self.entries += match &argument {
            Argument::Set(set) if !super::program::is_range(set) => set.size() as usize,
            other => other.terms().len(),
        };
        match self.entries > MAX_ENTRIES {
            true => Err(tokens.error(format!("the model has over {MAX_ENTRIES} arguments"))),
            false => Ok(argument),
        }
    }

    fn annotations(&mut self) -> Result<Annotations> {
        let (tokens, mut found) = (&mut self.tokens, Annotations::default());
        while tokens.takes("::")? {
            match tokens.advance()? {
                "output_var" => found.output = Some(Vec::new()),
                "output_array" => {
                    tokens.expect("(").and_then(|()| tokens.expect("["))?;
                    found.output = Some(tokens.list("]", |tokens| match tokens.takes("{")? {
                        true => tokens.expect("}").map(|()| [1, 0]),
                        false => tokens.range(),
                    })?);
                    tokens.expect(")")?;
                }
                "defines_var" => {
                    tokens.expect("(")?;
                    found.defines = term(tokens, &self.names)?.variable();
                    tokens.expect(")")?;
                }
                _ => tokens.skip_brackets()?,
            }
        }
        Ok(found)
    }

    fn declaration(&mut self) -> Result<()> {
        let (line, mut length) = (self.tokens.line, None);
        if self.tokens.takes("array")? {
            self.tokens.expect("[")?;
            let [1, last] = self.tokens.range()? else {
                return Err(Error::input(format!("a FlatZinc array starts at 1; {COMPILE}")));
            };
            length = Some(last.max(0) as usize);
            self.tokens.expect("]").and_then(|()| self.tokens.expect("of"))?;
        }
        let (is_variable, kind) = (self.tokens.takes("var")?, self.tokens.text);
        let domain = match (kind, self.tokens.kind) {
            ("set", _) if is_variable => {
                let why = "set variables must come as Booleans";
                return Err(Error::input(format!("{why}; {COMPILE}")));
            }
            ("float", _) | (_, Kind::Float) if is_variable => {
                return Err(Error::input("floats are not supported; state the model in integers"));
            }
            ("set", _) => {
                ["set", "of", "int"].into_iter().try_for_each(|word| self.tokens.expect(word))?;
                None
            }
            ("bool", _) => self.tokens.advance().map(|_| Some(Domain::from(0..=1)))?,
            ("int" | "float", _) => self.tokens.advance().map(|_| None)?,
            ("{", _) | (_, Kind::Int(_)) => match self.argument()? {
                Argument::Set(set) => Some(set),
                _ => return Err(self.tokens.expected("`..`")),
            },
            ("include", _) => return Err(Error::input(format!("this is MiniZinc; {COMPILE}"))),
            _ => return Err(self.tokens.expected("a declaration, a `constraint` or `solve`")),
        };
        self.tokens.expect(":")?;
        let (name, output) = (self.tokens.name()?, self.annotations()?.output);
        let is_boolean = kind == "bool";
        let value = if is_variable && length.is_none() && self.tokens.text != "=" {
            let name = name.to_owned();
            self.program.variables.push(Variable {
                name,
                domain,
                is_boolean,
                is_output: false,
                line,
            });
            Some(Argument::Term(Term::Variable(self.program.variables.len() - 1)))
        } else if kind == "float" || kind == "set" && length.is_some() {
            while !matches!(self.tokens.text, ";" | "") {
                self.tokens.advance()?;
            }
            None
        } else {
            self.tokens.expect("=")?;
            let value = self.argument()?;
            let is_right = match &value {
                Argument::Term(_) => length.is_none() && kind != "set",
                Argument::List(terms) => length == Some(terms.len()),
                Argument::Set(_) => kind == "set",
            };
            if !is_right || is_boolean && !value.terms().iter().all(|&term| self.is_boolean(term)) {
                return Err(Error::input(format!("the value does not fit `{}`", shown(name))));
            }
            if let Some(domain) = domain.filter(|_| !is_boolean) {
                value.terms().iter().for_each(|&term| self.restrict(term, &domain, line));
            }
            Some(value)
        };
        if let Some(axes) = output {
            let cells = value.as_ref().map_or(&[][..], Argument::terms).into();
            self.add_output(Output { name: name.to_owned(), axes, cells, is_boolean })?;
        }
        match self.names.insert(name, value) {
            Some(_) => Err(Error::input(format!("`{}` is declared twice", shown(name)))),
            None => Ok(()),
        }
    }

    /// Another name for a term may come with a narrower domain.
    fn restrict(&mut self, term: Term, domain: &Domain, line: usize) {
        match term.variable().map(|number| &mut self.program.variables[number].domain) {
            Some(own @ None) => *own = Some(domain.clone()),
            _ => self.program.constraints.push(Constraint::within(term, domain.clone(), line)),
        }
    }

    fn add_output(&mut self, output: Output) -> Result<()> {
        let shape = output.shape();
        let cells = shape.iter().fold(1, |cells: usize, &length| cells.saturating_mul(length));
        if cells != output.cells.len() || shape.len() > MAX_AXES {
            let name = shown(&output.name);
            return Err(Error::input(format!("the output annotation does not fit `{name}`")));
        }
        for (position, term) in output.cells.iter().enumerate() {
            let own = term.variable().map(|number| &mut self.program.variables[number]);
            if let Some(own) = own.filter(|own| !own.is_output) {
                (own.name, own.is_output) = (output.cell_name(position), true);
            }
        }
        self.program.outputs.push(output);
        Ok(())
    }

    fn is_boolean(&self, term: Term) -> bool {
        match term {
            Term::Constant(value) => matches!(value, 0 | 1),
            Term::Variable(number) => self.program.variables[number].is_boolean,
        }
    }

    fn constraint(&mut self) -> Result<()> {
        let (line, name) = (self.tokens.line, self.tokens.name()?);
        let relation = name.strip_suffix("_reif");
        let reified = BUILTINS.iter().filter(|own| {
            Some(own.rule.name()) == relation && own.result_position().is_none() && !own.is_global()
        });
        let plain = BUILTINS.iter().filter(|own| own.rule.name() == name);
        let mut forms = plain.map(|own| (own, "")).chain(reified.map(|own| (own, "t")));
        if forms.clone().next().is_none() {
            let name = shown(name);
            return Err(Error::input(format!("the constraint `{name}` is not known; {COMPILE}")));
        }
        self.tokens.expect("(")?;
        let mut arguments = vec![self.argument()?];
        while self.tokens.takes(",")? {
            arguments.push(self.argument()?);
        }
        self.tokens.expect(")")?;
        let count = arguments.len();
        let (builtin, more) =
            forms.find(|(own, more)| own.signature.len() + more.len() == count).ok_or_else(
                || Error::input(format!("`{name}` has the wrong number of arguments")),
            )?;
        let letters = builtin.signature.bytes().chain(more.bytes());
        for ((position, letter), argument) in (1..).zip(letters).zip(&arguments) {
            if let Some(kind) = self.mismatch(letter, argument) {
                return Err(Error::input(format!(
                    "argument {position} of `{name}` must be {kind}"
                )));
            }
        }
        let position = builtin.result_position().or((!more.is_empty()).then_some(count - 1));
        let result = position.map(|position| arguments.remove(position).terms()[0]);
        let defines = self.annotations()?.defines;
        let constraint = Constraint { builtin, arguments, result, defines, line };
        if !has_matching_lengths(&constraint) {
            return Err(Error::input(format!("the arrays of `{name}` have wrong lengths")));
        }
        self.program.constraints.push(constraint);
        Ok(())
    }

    /// What an argument should be by its letter of a signature, if it is not.
    fn mismatch(&self, letter: u8, argument: &Argument) -> Option<String> {
        let mut terms = argument.terms().iter();
        let (noun, is_right) = match letter.to_ascii_lowercase() {
            b's' => ("set", true),
            b'b' | b't' => ("Boolean", terms.all(|&term| self.is_boolean(term))),
            b'n' => ("given number", terms.all(|term| term.variable().is_none())),
            _ => ("number", true),
        };
        let has_shape = match argument {
            Argument::Set(_) => letter == b's',
            Argument::List(_) => letter.is_ascii_uppercase(),
            Argument::Term(_) => letter.is_ascii_lowercase() && letter != b's',
        };
        (!is_right || !has_shape).then(|| match letter.is_ascii_uppercase() {
            true => format!("an array of {noun}s"),
            false => format!("a {noun}"),
        })
    }

    fn goal(&mut self) -> Result<()> {
        self.annotations()?;
        for (word, step) in [("satisfy", 0), ("minimize", -1), ("maximize", 1)] {
            if self.tokens.takes(word)? {
                if step != 0 {
                    let objective = term(&mut self.tokens, &self.names)?;
                    self.program.goal = Some(Goal { objective, step });
                }
                return self.tokens.expect(";");
            }
        }
        Err(self.tokens.expected("`satisfy`, `minimize` or `maximize`"))
    }
}

fn has_matching_lengths(constraint: &Constraint) -> bool {
    let length = |position| constraint.list(position).len();
    let has_rows = |position, width: i64| width > 0 && length(position) as i64 % width == 0;
    let are_equal = |count| (1..count).all(|position| length(position) == length(0));
    match constraint.name() {
        name if name.contains("_lin_") => are_equal(2),
        "fzn_disjunctive_strict" => are_equal(2),
        "fzn_cumulative" => are_equal(3),
        "puzzlesat_diffn" => are_equal(4),
        "puzzlesat_table" => has_rows(1, length(0) as i64),
        "puzzlesat_regular" => has_rows(3, constraint.number(2)),
        "puzzlesat_element2d" => has_rows(5, constraint.number(4)),
        _ => true,
    }
}
