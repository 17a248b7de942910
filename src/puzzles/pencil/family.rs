//! The genres on the list of puzzles, and `link`, which takes the genre from a link.

use std::sync::{LazyLock, OnceLock};

use puzzlesat_solver::run::Run;

use super::generate::generate;
use super::genre::Genre;
use super::genres::{self, GENRES};
use super::link::{self, Link};
use super::size::Size;
use super::{Pencil, interactive, text};
use crate::input::shown;
use crate::jobs::arguments::{Arguments, Kind, Parameter, Source, one_of};
use crate::jobs::family::{Description, Entries, Entry, Family, Form, Generated, Label, each_size};
use crate::jobs::instance::Instance;
use crate::present::interactive::Panel;
use crate::present::{About, Present};
use crate::puzzle::hint::Grade;
use crate::puzzle::{Error, Result};
use crate::puzzles::stars::{self, Stars};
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

const GENERATOR: [Parameter; 2] = [
    Parameter::new("size", Kind::Word("N"), "The number of rows, or ROWSxCOLUMNS [default: 10]"),
    Parameter::new("grade", one_of!(Grade), "How hard it is for a person [default: up to hard]")
        .repeatable(),
];

fn describe(genre: &'static Genre) -> Description {
    let parameters: &[Parameter] = genre.variant.as_ref().map_or(&[], |variant| variant.switch);
    Description {
        name: genre.name,
        summary: genre.rules[0],
        instance: Parameter::new(
            "grid",
            Kind::File,
            "a file, a puzz.link URL, or the rows joined by /",
        ),
        parameters,
        generator: [&GENERATOR, parameters].concat().leak(),
        example: genre.example,
        generator_example: "6",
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

    fn members(&self, arguments: &Arguments) -> Result<Vec<Arguments>> {
        let mut members = Vec::new();
        for source in &arguments.sources {
            let mut own = arguments.clone();
            own.sources = vec![source.clone()];
            let is_oblong = source.as_str().contains(TIMES) && !arguments.has("size");
            members.extend(if is_oblong { vec![own] } else { each_size(&own)? });
        }
        if members.is_empty() { each_size(arguments) } else { Ok(members) }
    }

    fn generate(&self, arguments: &Arguments, _: Form, run: &Run) -> Result<Generated> {
        let word = arguments.sources.first().map(Source::as_str).or(arguments.text("size"));
        let is_variant = self.description.parameters.iter().any(|own| arguments.has(own.name));
        let blank =
            Pencil { is_variant, ..Pencil::blank(self.genre, size(word.unwrap_or("10"))?)? };
        let (puzzle, grading) = generate(&blank, arguments.parsed("grade")?, run)?;
        let mut made = Generated::random(puzzle.size.rows, text::write(&puzzle));
        made.record.add("rows", puzzle.size.rows).add("columns", puzzle.size.columns);
        made.record.add("unique", true).add("rating", grading.rating).add("grade", grading.grade);
        made.record.add_some("link", link::write(&puzzle).ok());
        let caption = format!("{}: {}", puzzle.title(), grading.in_short());
        Ok(Generated { drawing: Some(puzzle.captioned(None, caption)), ..made })
    }
}

const TIMES: [char; 3] = ['x', 'X', '×'];

fn size(word: &str) -> Result<Size> {
    let (rows, columns) = word.split_once(TIMES).unwrap_or((word, word));
    let sides = rows.trim().parse().ok().zip(columns.trim().parse().ok());
    sides.map(|(rows, columns)| Size { rows, columns }).ok_or_else(|| {
        Error::input(format!(
            "`{}` is no size; write 10, or 10x15 for rows by columns",
            shown(word)
        ))
    })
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
        None if link.name == stars::LINK_NAME => Stars::of_link(&link).map(Instance::new),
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
