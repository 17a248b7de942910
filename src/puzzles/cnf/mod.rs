//! Any DIMACS formula as a puzzle.

pub(crate) mod family;
mod interactive;
mod present;
mod solve;

use std::collections::BTreeMap;
use std::str::FromStr;

use puzzlesat_encodings::dimacs::Factor;
use puzzlesat_encodings::{Assignment, Choice, Formula, Lit, Model, Rule, Sink, Tag, dimacs};
use puzzlesat_solver::propagate::Poller;

use crate::puzzle::Violations;
use crate::puzzle::drawing::{Board, Drawing, Mark, Role};
use crate::puzzle::strategy::Methods;
use crate::puzzle::{Budget, Error, Puzzle, Result};

/// A sentence shows at most this many literals of a clause.
const LITERALS_SHOWN: usize = 20;

static VALUE: Rule = Rule::new("variable", "variable {} is true or false");
static CLAUSE: Rule = Rule::new("clause", "clause {} holds");

/// A formula in conjunctive normal form, read from DIMACS text with [`str::parse`].
///
/// A solution has a value for every variable. Solutions count as different only if they differ on
/// the variables of the `c p show` or `c ind` lines, where there are any. A count is
/// multiplied by the factor of a `c MUST MULTIPLY BY` line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cnf {
    pub(crate) formula: Formula,
    pub(crate) projection: Option<Vec<Lit>>,
    factor: Option<Factor>,
    /// The line of the first weight, which no count here heeds.
    first_weight: Option<usize>,
    pub(crate) warnings: Vec<String>,
    /// What `c var` comments call the variables.
    names: BTreeMap<usize, String>,
}

impl Cnf {
    pub(crate) fn counted_variables(&self) -> Vec<Lit> {
        self.projection
            .clone()
            .unwrap_or_else(|| (0..self.formula.variables()).map(Lit::positive).collect())
    }

    /// The formula without the variables that no clause mentions, and how many of those count.
    pub(crate) fn without_unused(&self) -> (Cnf, usize) {
        let (mut names, mut formula) =
            (vec![Lit::FALSE; self.formula.variables()], Formula::new(0));
        self.formula.clauses().flatten().for_each(|lit| names[lit.variable()] = Lit::TRUE);
        names
            .iter_mut()
            .filter(|name| **name == Lit::TRUE)
            .for_each(|name| *name = formula.fresh());
        for clause in self.formula.clauses() {
            formula.clause(&clause.iter().map(|lit| lit.renamed(&names)).collect::<Vec<_>>());
        }
        let counted = self.counted_variables().into_iter().map(|lit| lit.renamed(&names));
        let (unused, used): (Vec<Lit>, Vec<Lit>) = counted.partition(|lit| lit.is_constant());
        let reduced = Cnf {
            formula,
            projection: Some(used),
            factor: None,
            first_weight: None,
            warnings: Vec::new(),
            names: BTreeMap::new(),
        };
        (reduced, unused.len())
    }

    /// Such as `-3`, or `-3 [not wet]` if its variable has a name.
    fn literal(&self, lit: Lit) -> String {
        let not = if lit.is_negative() { "not " } else { "" };
        let name = self.names.get(&lit.variable()).map(|name| format!(" [{not}{name}]"));
        format!("{lit:?}{}", name.unwrap_or_default())
    }

    /// Variables are drawn on a square grid, row by row.
    fn columns(&self) -> u32 {
        (self.formula.variables().max(1) as u32 - 1).isqrt() + 1
    }

    fn cell(&self, variable: usize) -> [u32; 2] {
        [variable as u32 % self.columns(), variable as u32 / self.columns()]
    }
}

impl FromStr for Cnf {
    type Err = Error;

    fn from_str(text: &str) -> Result<Cnf> {
        let problem = dimacs::read(text)?;
        if let Some(shortfall) = problem.shortfall {
            return Err(shortfall.into());
        }
        Ok(Cnf {
            factor: problem.factor.filter(|factor| !matches!(&*factor.to_string(), "1" | "2**0")),
            first_weight: problem.first_weight,
            formula: problem.formula,
            projection: problem.projection,
            warnings: problem.warnings,
            names: dimacs::read_names(text)
                .into_iter()
                .map(|(lit, name)| (lit.variable(), name))
                .collect(),
        })
    }
}

impl Puzzle for Cnf {
    type Solution = Vec<bool>;

    fn name(&self) -> &'static str {
        "cnf"
    }

    fn encode(&self, budget: &Budget) -> Result<Model> {
        budget.admit(
            self.formula.variables() as u64,
            self.formula.len() as u64,
            "give the file to a solver directly",
        )?;
        let (mut model, mut poller) = (Model::new(), Poller::new(budget.stop()));
        model.grid("x", [("variable", self.formula.variables())]);
        for lit in self.counted_variables() {
            poller.spend(2)?;
            model.decide_whether(VALUE.at([lit.variable() + 1]), lit);
        }
        let mut lits_before = 0;
        for (number, clause) in (1..).zip(self.formula.clauses()) {
            poller.spend(clause.len())?;
            // The second number is in no sentence; it lets a trace find the clause again.
            let tag = CLAUSE.at([number, lits_before]);
            lits_before += clause.len();
            // Propagation counts a clause's false literals, so none may stand twice.
            let mut clause = clause.to_vec();
            clause.sort_unstable();
            clause.dedup();
            model.clause(tag, clause);
        }
        Ok(model)
    }

    fn decode(&self, assignment: Assignment) -> Result<Vec<bool>, String> {
        let mut values = vec![false; self.formula.variables()];
        for [variable] in assignment.chosen("x") {
            *values.get_mut(variable).ok_or("the formula has fewer variables than its map")? = true;
        }
        Ok(values)
    }

    fn check(&self, values: &Vec<bool>) -> Vec<String> {
        if values.len() != self.formula.variables() {
            return vec![format!(
                "the formula has {} variables, not {}",
                self.formula.variables(),
                values.len()
            )];
        }
        let mut broken = Violations::default();
        for (number, clause) in (1..).zip(self.formula.clauses()) {
            if !clause.iter().any(|lit| lit.holds(values)) {
                broken.add(|| {
                    format!("clause {number} is false: {:?}", &clause[..clause.len().min(20)])
                });
            }
        }
        broken.into_list()
    }

    fn draw(&self, values: Option<&Vec<bool>>) -> Drawing {
        let rows = (self.formula.variables() as u32).div_ceil(self.columns()).max(1);
        let mut drawing =
            Drawing::new(self.columns(), rows, Board::Boxes { rows, columns: self.columns() });
        drawing.marks.extend(values.into_iter().flatten().enumerate().map(|(variable, &value)| {
            Mark::Text {
                at: self.cell(variable),
                text: Lit::positive(variable).negated_if(!value).to_dimacs().to_string().into(),
                role: if value { Role::Found } else { Role::Pruned },
            }
        }));
        drawing
    }

    fn instance(&self) -> String {
        let shown = self.projection.iter().map(|lits| {
            format!(
                "c p show {}0\n",
                lits.iter().map(|lit| format!("{lit:?} ")).collect::<String>()
            )
        });
        let mut text =
            shown.chain(self.factor.iter().map(Factor::comment)).collect::<String>().into_bytes();
        // Writing to memory cannot fail.
        let _ = dimacs::write_formula(&self.formula, &mut text);
        String::from_utf8_lossy(&text).into_owned()
    }

    fn draw_choice(&self, choice: Choice, role: Role) -> Option<Mark> {
        let variable = *choice.index().first()?;
        let lit = Lit::positive(variable).negated_if(role == Role::Pruned);
        Some(Mark::Text { at: self.cell(variable), text: format!("{lit:?}").into(), role })
    }

    fn name_choice(&self, choice: Choice) -> String {
        format!("literal {}", self.literal(Lit::positive(choice.index()[0])))
    }

    fn name_opposite(&self, choice: Choice) -> String {
        format!("literal {}", self.literal(!Lit::positive(choice.index()[0])))
    }

    fn name_rule(&self, tag: Tag) -> Option<String> {
        let number = Some(tag.numbers()[0] as usize).filter(|_| tag.rule() == &CLAUSE)?;
        let clause = self.formula.clause_after(number - 1, tag.numbers()[1] as usize)?;
        let mut shown: Vec<_> =
            clause.iter().take(LITERALS_SHOWN).map(|&lit| self.literal(lit)).collect();
        shown.extend((clause.len() > LITERALS_SHOWN).then(|| "...".to_owned()));
        Some(format!("clause {number} ({}) must hold", shown.join(" ")))
    }

    fn methods() -> Methods<Self> {
        Methods(&solve::CnfStrategy)
    }
}
