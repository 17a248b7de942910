//! The genres on the list of puzzles, and `link`, which takes the genre from a link.

use std::sync::{LazyLock, OnceLock};

use puzzlesat_solver::run::Run;

use super::genre::Genre;
use super::genres::{self, GENRES};
use super::link::{self, Link};
use super::{Pencil, interactive, text};
use crate::input::shown;
use crate::jobs::arguments::{Arguments, Kind, Parameter, Source};
use crate::jobs::family::{Description, Entries, Entry, Family, Form, Generated, Label};
use crate::jobs::instance::Instance;
use crate::present::interactive::Panel;
use crate::puzzle::{Error, Result};
use crate::puzzles::sudoku;

struct Pencils {
    genre: &'static Genre,
    group: &'static str,
    description: &'static Description,
    panel: OnceLock<&'static Panel>,
}

/// One for each genre.
pub(crate) fn families() -> impl Iterator<Item = &'static dyn Family> {
    static DESCRIPTIONS: LazyLock<Vec<Description>> =
        LazyLock::new(|| genres::all().map(describe).collect());
    static ALL: LazyLock<Vec<Pencils>> = LazyLock::new(|| {
        let all = GENRES.iter().flat_map(|&(group, own)| own.iter().map(move |&own| (group, own)));
        let family = |((group, genre), description)| Pencils {
            genre,
            group,
            description,
            panel: OnceLock::new(),
        };
        all.zip(DESCRIPTIONS.iter()).map(family).collect()
    });
    ALL.iter().map(|family| family as &dyn Family)
}

fn describe(genre: &'static Genre) -> Description {
    Description {
        name: genre.name,
        summary: genre.rules[0],
        instance: Parameter::new(
            "grid",
            Kind::File,
            "a file, a puzz.link URL, or the rows joined by /",
        ),
        parameters: genre.variant.as_ref().map_or(&[], |variant| variant.switch),
        generator: &[],
        example: genre.example,
        generator_example: "",
        ending: "txt",
        has_lists: false,
        patience: None,
    }
}

impl Pencil {
    /// From a link or a text. On a single line, `/` parts the rows.
    pub fn read(genre: &'static Genre, text: &str) -> Result<Pencil> {
        let text = text.trim_start_matches('\u{feff}');
        match text.trim().contains('\n') {
            _ if link::is_link(text) => link::read(genre, &Link::parse(text)?),
            true => text::read(genre, text)?.validated(),
            false => text::read(genre, &text.replace('/', "\n"))?.validated(),
        }
    }
}

/// Whether a word is the puzzle itself, and not the name of a file.
fn is_typed(source: &Source) -> bool {
    let word = source.as_str();
    let is_name = |part: &str| part.chars().filter(char::is_ascii_alphabetic).count() > 3;
    let is_grid = word.contains('/')
        && !word
            .split('/')
            .next_back()
            .is_some_and(|last| is_name(last) && last.len() != word.find('/').unwrap_or(0));
    !source.is_file()
        && (!source.can_open() || link::is_link(word) || word.contains('\n') || is_grid)
}

impl Family for Pencils {
    fn description(&self) -> &'static Description {
        self.description
    }

    fn panel(&self) -> &'static Panel {
        self.panel.get_or_init(|| interactive::panel(self.genre))
    }

    fn draft(&self, text: &str) -> Option<Instance> {
        text::read(self.genre, text).ok().map(Instance::new)
    }

    fn group(&self) -> Option<&'static str> {
        Some(self.group)
    }

    fn read<'a>(&'a self, arguments: &'a Arguments) -> Result<Entries<'a>> {
        let is_variant = self.description.parameters.iter().any(|own| arguments.has(own.name));
        let read = move |text: &str| Ok(Pencil { is_variant, ..Pencil::read(self.genre, text)? });
        let entry = move |source: &Source| {
            let puzzle = if is_typed(source) { read(source.as_str()) } else { source.read(read) };
            Entry::new(Label::of(source), puzzle)
        };
        Ok(Box::new(self.description.required(arguments)?.iter().map(entry)))
    }

    fn restore(&self, stored: &str) -> Result<Instance> {
        Pencil::restore(self.genre, stored).map(Instance::new)
    }

    fn generate(&self, _: &Arguments, _: Form, _: &Run) -> Result<Generated> {
        Err(Error::refused(format!("{} has no generator", self.genre.name)))
    }
}

/// Any puzzle that a link holds.
pub(crate) struct Links;

const LINKS: Description = Description {
    name: "link",
    summary: "The puzzle in a link to puzz.link, f-puzzles or SudokuPad",
    instance: Parameter::new("url", Kind::File, "a URL, or a file with one a line"),
    parameters: &[],
    generator: &[],
    example: "https://puzz.link/p?slither/4/4/bdg837b1",
    generator_example: "",
    ending: "txt",
    has_lists: true,
    patience: None,
};

fn linked(url: &str) -> Result<Instance> {
    if !link::is_link(url) {
        return sudoku::family::linked(url).unwrap_or_else(|| {
            Err(Error::input(format!("`{}` is no link to a puzzle", shown(url))))
        });
    }
    let link = Link::parse(url)?;
    match genres::all().find(|genre| genre.link_names.contains(&link.name)) {
        Some(genre) => link::read(genre, &link).map(Instance::new),
        None => Err(Error::refused(format!(
            "the link is of the genre `{}`, which is not built in",
            shown(link.name)
        ))),
    }
}

impl Family for Links {
    fn description(&self) -> &'static Description {
        &LINKS
    }

    fn panel(&self) -> &'static Panel {
        &interactive::PANEL
    }

    fn read<'a>(&'a self, arguments: &'a Arguments) -> Result<Entries<'a>> {
        let entries = |source: &Source| {
            let alone = |instance| vec![Entry { label: Label::of(source), instance }];
            if !source.is_file() {
                return alone(linked(source.as_str()));
            }
            let entry = |(line, url): (usize, &str)| Entry {
                label: Label::Text(format!("{}:{line}", source.as_str())),
                instance: linked(url).map_err(|why| why.or_at_line(line).within(source.name())),
            };
            let all = source.read(|text| {
                let lines = (1..).zip(text.trim_start_matches('\u{feff}').lines().map(str::trim));
                let urls = lines.filter(|(_, url)| !url.is_empty() && !url.starts_with('#'));
                Some(Vec::from_iter(urls.map(entry)))
                    .filter(|all| !all.is_empty())
                    .ok_or_else(|| Error::input("there is no link in it"))
            });
            all.unwrap_or_else(|why| alone(Err(why)))
        };
        Ok(Box::new(LINKS.required(arguments)?.iter().flat_map(entries)))
    }

    fn restore(&self, _: &str) -> Result<Instance> {
        Err(Error::input("a dump names its own puzzle, and never `link`"))
    }

    fn generate(&self, _: &Arguments, _: Form, _: &Run) -> Result<Generated> {
        Err(Error::refused("name a genre to generate; `convert --to link` then gives its link"))
    }
}
