//! Where a constraint came from, in the puzzle's words.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::{Mutex, PoisonError};

/// Rule names are `&'static str`, so one made at run time stays in memory until the program ends.
/// These bound that memory: longer names are cut, and later names all become [`OTHER`].
const MAX_NAMES: usize = 4096;
const MAX_NAME_CHARS: usize = 64;

static OTHER: Rule = Rule { name: "other", sentence: "other", is_named_at_run_time: true };

/// A family of constraints, such as "one queen per row".
#[derive(Debug, PartialEq, Eq)]
pub struct Rule {
    name: &'static str,
    sentence: &'static str,
    /// If so, a tag's first number is the position of its sentence in the model.
    is_named_at_run_time: bool,
}

impl Rule {
    /// A rule with a short name for tables, and a sentence in which each `{}` stands for an index.
    pub const fn new(name: &'static str, sentence: &'static str) -> Rule {
        Rule { name, sentence, is_named_at_run_time: false }
    }

    /// The one rule with this name that was made at run time.
    pub(crate) fn interned(name: &str) -> &'static Rule {
        static RULES: Mutex<BTreeMap<&str, &Rule>> = Mutex::new(BTreeMap::new());
        let name = name.char_indices().nth(MAX_NAME_CHARS).map_or(name, |(end, _)| &name[..end]);
        let mut rules = RULES.lock().unwrap_or_else(PoisonError::into_inner);
        if !rules.contains_key(name) && rules.len() < MAX_NAMES {
            let name: &'static str = name.to_owned().leak();
            let rule = Rule { name, sentence: name, is_named_at_run_time: true };
            rules.insert(name, Box::leak(Box::new(rule)));
        }
        rules.get(name).copied().unwrap_or(&OTHER)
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

/// A rule and its indices. It displays as the rule's sentence; one from [`Model::tag`](crate::Model::tag)
/// displays as its name, since [its model](crate::Model::sentence) holds the sentence.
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

    /// The numbers in its sentence, followed by zeros.
    pub fn numbers(&self) -> [u32; 3] {
        self.numbers
    }

    /// The position of its sentence in its model, if it was made at run time.
    pub(crate) fn sentence_at(&self) -> Option<usize> {
        self.rule.is_named_at_run_time.then_some(self.numbers[0] as usize)
    }
}

impl fmt::Display for Tag {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if self.rule.is_named_at_run_time {
            return f.write_str(self.rule.name);
        }
        let mut parts = self.rule.sentence.split("{}");
        f.write_str(parts.next().unwrap_or_default())?;
        parts.zip(self.numbers).try_for_each(|(part, number)| write!(f, "{number}{part}"))
    }
}
