//! What a front end has collected from its user, before anyone has made sense of it.
//!
//! A job, a puzzle's family and the shared settings each declare their [`Parameter`]s. The command makes
//! flags of them, the page form fields, and Python keywords; all hand back [`Arguments`].

use std::fmt::Display;
use std::io::{Cursor, Read};
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::sync::{Arc, OnceLock};

use crate::input::{file, read_all, shown};
use crate::puzzle::{Error, Result};

/// One thing that a user can set.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Parameter {
    /// The flag without its dashes.
    pub name: &'static str,
    pub help: &'static str,
    pub kind: Kind,
    /// Whether it may be given several times.
    pub repeats: bool,
    /// The value that it has when it is given without one.
    pub implied: Option<&'static str>,
    pub is_required: bool,
    /// A parameter that must be given with it, and one that must not.
    pub needs: Option<&'static str>,
    pub excludes: Option<&'static str>,
}

/// What a parameter takes.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Kind {
    /// Nothing: it is given or not.
    Switch,
    /// A word of the form shown, such as `RxC`.
    Word(&'static str),
    /// One of these names.
    Choice(fn() -> Vec<&'static str>),
    /// A file, or on the page its text.
    File,
    /// A text, or a file with it.
    TextOrFile,
    /// A file that the job writes.
    Written,
}

/// The [`Kind::Choice`] of a type with `ALL` and `name`.
macro_rules! one_of {
    ($type:ty) => {
        $crate::jobs::arguments::Kind::Choice(|| {
            <$type>::ALL.iter().map(|known| known.name()).collect()
        })
    };
}
pub(crate) use one_of;

impl Parameter {
    pub const fn new(name: &'static str, kind: Kind, help: &'static str) -> Parameter {
        Parameter {
            name,
            help,
            kind,
            repeats: false,
            implied: None,
            is_required: false,
            needs: None,
            excludes: None,
        }
    }

    pub const fn switch(name: &'static str, help: &'static str) -> Parameter {
        Parameter::new(name, Kind::Switch, help)
    }

    pub const fn required(self) -> Parameter {
        Parameter { is_required: true, ..self }
    }

    pub const fn needing(self, other: &'static str) -> Parameter {
        Parameter { needs: Some(other), ..self }
    }

    pub const fn excluding(self, other: &'static str) -> Parameter {
        Parameter { excludes: Some(other), ..self }
    }

    /// Refuses arguments that break what is declared here.
    pub fn check(&self, arguments: &Arguments) -> Result<()> {
        let lacking = self.needs.filter(|other| !arguments.has(other));
        let clashing = self.excludes.filter(|other| arguments.has(other));
        let refusal = match (arguments.all(self.name).count(), lacking, clashing) {
            (0, ..) if self.is_required => "is missing".to_owned(),
            (2.., ..) if !self.repeats => "is given twice; keep one".to_owned(),
            (1.., Some(other), _) => format!("and ‹{other}› go together"),
            (1.., _, Some(other)) => format!("does not go with ‹{other}›; choose one"),
            _ => return Ok(()),
        };
        Err(Error::input(format!("‹{}› {refusal}", self.name)))
    }

    pub const fn repeatable(self) -> Parameter {
        Parameter { repeats: true, ..self }
    }

    pub const fn implying(self, value: &'static str) -> Parameter {
        Parameter { implied: Some(value), ..self }
    }
}

/// A file's content, and a note if some of it is left out.
type Opened = (Box<dyn Read + Send>, Option<String>);
type Opener = Arc<dyn Fn() -> Result<Opened> + Send + Sync>;

/// One word of the user's, which may stand for a file. Only a front end can give it a way to open
/// one, so nothing that a page sends can reach the disk.
#[derive(Clone)]
pub struct Source {
    word: String,
    is_file: bool,
    opener: Option<Opener>,
    path: Option<PathBuf>,
    note: OnceLock<String>,
}

impl Source {
    /// A word that is no file.
    pub fn word(word: impl Into<String>) -> Source {
        Source {
            word: word.into(),
            is_file: false,
            opener: None,
            path: None,
            note: OnceLock::new(),
        }
    }

    /// The content of a file, under a name for messages.
    pub fn text(name: impl Into<String>, text: impl Into<String>) -> Source {
        let bytes: Arc<[u8]> = text.into().into_bytes().into();
        Source::openable(name, true, move || Ok((Box::new(Cursor::new(bytes.clone())), None)))
    }

    /// A word that may name a file on this computer; `-` is standard input.
    pub fn path(word: impl Into<PathBuf>) -> Source {
        let path: PathBuf = word.into();
        let word = path.to_string_lossy().into_owned();
        let own = Some(path.clone());
        Source {
            path: own,
            ..Source::openable(word, file::is_meant(&path), move || file::open(&path))
        }
    }

    /// A word that can be opened as a file. `is_file` says whether it is plainly meant as one.
    fn openable(
        word: impl Into<String>,
        is_file: bool,
        open: impl Fn() -> Result<Opened> + Send + Sync + 'static,
    ) -> Source {
        Source { is_file, opener: Some(Arc::new(open)), ..Source::word(word) }
    }

    /// The word as it was typed.
    pub(crate) fn as_str(&self) -> &str {
        &self.word
    }

    /// What the file is called in messages.
    pub(crate) fn name(&self) -> &str {
        if self.word == "-" { "standard input" } else { &self.word }
    }

    pub(crate) fn is_file(&self) -> bool {
        self.is_file
    }

    pub(crate) fn can_open(&self) -> bool {
        self.opener.is_some()
    }

    pub(crate) fn open(&self) -> Result<Box<dyn Read + Send>> {
        let no_file = || Error::input(format!("`{}` is not understood here", shown(&self.word)));
        let (content, note) = self.opener.as_ref().ok_or_else(no_file)?()?;
        if let Some(note) = note {
            self.note.get_or_init(|| note);
        }
        Ok(content)
    }

    /// What `parse` makes of the file's text. Its errors name the file.
    pub(crate) fn read<T>(&self, parse: impl FnOnce(&str) -> Result<T>) -> Result<T> {
        read_all(self.open()?)
            .and_then(|text| parse(&text))
            .map_err(|error| error.within(self.name()))
    }

    /// The same for a word that is either a file or the text itself, as the setting `name`.
    pub(crate) fn read_either<T>(
        &self,
        name: &str,
        parse: impl FnOnce(&str) -> Result<T>,
    ) -> Result<T> {
        match self.is_file {
            true => self.read(parse),
            false => parse(&self.word).map_err(|error| error.within(format!("‹{name}›"))),
        }
    }
}

/// An instance's words, and the values of parameters.
#[derive(Clone, Default)]
pub struct Arguments {
    /// The words that say which instance is meant.
    pub sources: Vec<Source>,
    values: Vec<(String, Source)>,
}

impl Arguments {
    /// Gives a parameter one more value. A switch takes any.
    pub fn add(&mut self, name: &str, value: Source) {
        self.values.push((name.to_owned(), value));
    }

    /// The same arguments, with this as the only value of a parameter.
    pub(crate) fn with(&self, name: &str, value: impl Display) -> Arguments {
        let mut changed = self.without(name);
        changed.add(name, Source::word(value.to_string()));
        changed
    }

    pub(crate) fn without(&self, name: &str) -> Arguments {
        let mut changed = self.clone();
        changed.values.retain(|given| given.0 != name);
        changed
    }

    /// What was left out of the files that have been opened, such as a workbook's other sheets.
    pub(crate) fn notes(&self) -> impl Iterator<Item = String> {
        let sources = self.sources.iter().chain(self.values.iter().map(|given| &given.1));
        sources.filter_map(|source| Some(format!("{}: {}", source.name(), source.note.get()?)))
    }

    /// The same values, for the instance of this size.
    pub(crate) fn of_size(&self, size: usize) -> Arguments {
        Arguments { sources: vec![Source::word(size.to_string())], values: self.values.clone() }
    }

    pub(crate) fn names(&self) -> impl Iterator<Item = &str> {
        self.values.iter().map(|given| &*given.0)
    }

    pub(crate) fn all<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a Source> {
        self.values.iter().filter(move |given| given.0 == name).map(|given| &given.1)
    }

    pub(crate) fn required<'a>(&'a self, name: &'a str) -> Result<&'a Source> {
        self.all(name).next().ok_or_else(|| Error::input(format!("‹{name}› is missing")))
    }

    /// The files on this computer that a parameter names.
    pub(crate) fn paths<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a Path> {
        self.all(name).filter_map(|source| source.path.as_deref())
    }

    /// Those that the sources name, and every parameter but these.
    pub(crate) fn paths_except(&self, names: &[&str]) -> Vec<PathBuf> {
        let others = self.values.iter().filter(|(name, _)| !names.contains(&name.as_str()));
        let sources = self.sources.iter().chain(others.map(|(_, source)| source));
        sources.filter_map(|source| source.path.clone()).collect()
    }

    pub(crate) fn has(&self, name: &str) -> bool {
        self.all(name).next().is_some()
    }

    pub(crate) fn text<'a>(&'a self, name: &'a str) -> Option<&'a str> {
        self.all(name).next().map(Source::as_str)
    }

    /// What `parse` makes of each value. Its errors name the parameter.
    pub(crate) fn each<T, E: Display>(
        &self,
        name: &str,
        parse: impl Fn(&str) -> Result<T, E>,
    ) -> Result<Vec<T>> {
        let bad = |value: &str, why: E| Error::input(format!("‹{name}› `{}`: {why}", shown(value)));
        self.all(name)
            .map(|value| parse(&value.word).map_err(|why| bad(&value.word, why)))
            .collect()
    }

    /// What `parse` makes of the value, if there is one.
    pub(crate) fn read<T, E: Display>(
        &self,
        name: &str,
        parse: impl Fn(&str) -> Result<T, E>,
    ) -> Result<Option<T>> {
        Ok(self.each(name, parse)?.into_iter().next())
    }

    pub(crate) fn parsed<T: FromStr<Err: Display>>(&self, name: &str) -> Result<Option<T>> {
        self.read(name, str::parse)
    }

    pub(crate) fn number(&self, name: &str) -> Result<Option<usize>> {
        self.read(name, |text| text.parse().map_err(|_| "expected a whole number"))
    }

    /// The largest size among the sources that are sizes or ranges.
    pub(crate) fn largest_size(&self) -> Option<usize> {
        self.sources
            .iter()
            .filter_map(|word| range(&word.word).ok())
            .map(|sizes| *sizes.end())
            .max()
    }
}

/// `8`, or `4..8` with both ends included.
pub(crate) fn range(text: &str) -> Result<RangeInclusive<usize>, &'static str> {
    let (first, last) =
        text.split_once("..=").or_else(|| text.split_once("..")).unwrap_or((text, text));
    let number = |text: &str| match text.trim().replace('_', "").parse::<u128>() {
        Ok(number) => Ok(usize::try_from(number).unwrap_or(usize::MAX)),
        Err(_) => Err("expected a whole number such as 8, or a range such as 4..8"),
    };
    Some(number(first)?..=number(last)?)
        .filter(|range| !range.is_empty())
        .ok_or("a range goes from low to high")
}
