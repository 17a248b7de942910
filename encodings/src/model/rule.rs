//! Where a constraint came from, in the puzzle's words.

use std::fmt;

/// A family of constraints, such as "one queen per row".
#[derive(Debug, PartialEq, Eq)]
pub struct Rule {
    name: &'static str,
    sentence: &'static str,
}

impl Rule {
    /// A rule with a short name for tables, and a sentence in which each `{}` stands for an index.
    pub const fn new(name: &'static str, sentence: &'static str) -> Rule {
        Rule { name, sentence }
    }

    /// The short name.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// One constraint of this rule, with up to three numbers for its sentence.
    pub fn at<const N: usize>(&'static self, numbers: [usize; N]) -> Tag {
        const { assert!(N <= 3, "a tag holds at most three numbers") };
        let number = |at: usize| numbers.get(at).map_or(0, |&number| number as u32);
        Tag { rule: self, numbers: std::array::from_fn(number) }
    }
}

/// A rule and its indices. It displays as the rule's sentence.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tag {
    rule: &'static Rule,
    numbers: [u32; 3],
}

impl Tag {
    /// The rule.
    pub fn rule(&self) -> &'static Rule {
        self.rule
    }
}

impl fmt::Display for Tag {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut parts = self.rule.sentence.split("{}");
        f.write_str(parts.next().unwrap_or_default())?;
        parts.zip(self.numbers).try_for_each(|(part, number)| write!(f, "{number}{part}"))
    }
}
