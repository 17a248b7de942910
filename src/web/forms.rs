//! The page's forms, made from the list of puzzles, and messages in the words of those forms.

use puzzlesat_encodings::Amo;
use serde::Serialize;

use crate::jobs::arguments::{Kind, Parameter};
use crate::jobs::family::Family;
use crate::present::Record;
use crate::present::interactive::{Field, Look};
use crate::puzzle::hint::Grade;
use crate::puzzle::setting::respelled;
use crate::puzzle::words::capitalised;
use crate::puzzle::{Engine, Error};
use crate::puzzles::FAMILIES;

/// One puzzle's form.
#[derive(Clone, Copy)]
pub struct Form(pub &'static dyn Family);

#[derive(Serialize)]
struct Control {
    name: &'static str,
    label: String,
    help: String,
    look: &'static str,
    prominent: bool,
    repeats: bool,
    placeholder: &'static str,
    /// Each value with its label.
    choices: Vec<(&'static str, &'static str)>,
    most: u32,
    /// The field that takes this one's place when it is filled in.
    unless: Option<&'static str>,
}

/// All that the page needs to know before its first job.
pub fn catalogue() -> Record {
    let shown = FAMILIES.iter().filter(|family| !family.panel().examples.is_empty());
    let puzzles: Vec<Record> = shown.map(|&family| Form(family).record()).collect();
    Record::default().with("puzzles", puzzles)
}

/// Those that have a formula to show.
pub fn encodings() -> Vec<&'static str> {
    Amo::ALL.iter().filter(|&&amo| amo != Amo::LAZY).map(|amo| amo.name()).collect()
}

impl Form {
    /// The instance first.
    pub fn parameters(self) -> impl Iterator<Item = &'static Parameter> {
        let description = self.0.description();
        std::iter::once(&description.instance).chain(description.parameters)
    }

    fn field(self, name: &str) -> Option<&'static Field> {
        self.0.panel().fields.iter().find(|field| field.0 == name)
    }

    pub fn look(self, name: &str) -> Look {
        self.field(name).map_or(Look::Usual, |field| field.2)
    }

    pub fn label(self, name: &str) -> String {
        self.field(name)
            .map_or_else(|| capitalised(&name.replace('-', " ")), |field| field.1.to_owned())
    }

    fn label_of_value<'v>(self, name: &str, value: &'v str) -> &'v str {
        let Look::Labelled(labels) = self.look(name) else { return value };
        labels.iter().find(|known| known.0 == value).map_or(value, |known| known.1)
    }

    /// `text` with each setting called by the label of its field.
    pub fn spell(self, text: &str) -> String {
        respelled(text, |name, value| {
            match (self.parameters().any(|own| own.name == name), value) {
                (true, None) => format!("“{}”", self.label(name)),
                (true, Some(value)) => {
                    format!("{} “{}”", self.label(name), self.label_of_value(name, value))
                }
                (false, None) => format!("the command line's “{name}”"),
                (false, Some(value)) if matches!(name, "engine" | "amo") => format!("“{value}”"),
                (false, Some(value)) => format!("the command line's “{name} {value}”"),
            }
        })
    }

    pub fn spell_error(self, error: Error) -> Error {
        match error {
            Error::Input { .. } => Error::input(self.spell(&error.to_string())),
            Error::Refused(message) => Error::Refused(self.spell(&message)),
            other => other,
        }
    }

    fn record(self) -> Record {
        let (description, panel) = (self.0.description(), self.0.panel());
        let mut parameters: Vec<_> =
            self.parameters().filter(|own| !panel.hidden.contains(&own.name)).collect();
        let rank = |name: &str| {
            panel.fields.iter().position(|field| field.0 == name).unwrap_or(usize::MAX)
        };
        parameters[1..].sort_by_key(|own| rank(own.name));
        let examples = panel.examples.iter().map(|(name, values)| {
            let values =
                values.iter().fold(Record::default(), |all, (field, value)| all.with(field, value));
            Record::default().with("name", name).with("values", values)
        });
        let searches = panel.searches.iter().filter(|name| name.parse::<Engine>().is_ok());
        let has_grades = description.generator.iter().any(|own| own.name == "grade");
        let grades = if has_grades { Grade::ALL } else { &[] };
        Record::default()
            .with("name", description.name)
            .with(
                "title",
                capitalised(if panel.title.is_empty() { description.name } else { panel.title }),
            )
            .with("group", self.0.group().map(capitalised))
            .with("summary", description.summary)
            .with("modes", panel.modes)
            .with("searches", searches.collect::<Vec<_>>())
            .with("encodings", if panel.has_encodings { encodings() } else { vec!["auto"] })
            .with("new_size", panel.new_size)
            .with("grades", grades)
            .with("letter", panel.letter)
            .with("fields", parameters.into_iter().map(|own| self.control(own)).collect::<Vec<_>>())
            .with("examples", examples.collect::<Vec<_>>())
    }

    fn control(self, parameter: &Parameter) -> Control {
        let Parameter { name, kind, .. } = *parameter;
        Control {
            name,
            label: self.label(name),
            help: self.spell(parameter.help),
            look: match (self.look(name), kind) {
                (Look::Rows, _) => "number",
                (Look::Table(_), _) => "table",
                (_, Kind::Switch) => "switch",
                (_, Kind::Word(_)) => "word",
                (_, Kind::Choice(_)) => "choice",
                (_, Kind::File | Kind::TextOrFile | Kind::Written) => "lines",
            },
            prominent: self.field(name).is_some() || name == self.0.description().instance.name,
            repeats: parameter.repeats,
            placeholder: if let Kind::Word(form) = kind { form } else { "" },
            choices: match kind {
                Kind::Choice(all) => all()
                    .into_iter()
                    .map(|value| (value, self.label_of_value(name, value)))
                    .collect(),
                _ => Vec::new(),
            },
            most: self.0.panel().most_rows.0,
            unless: if let Look::Unless(other) = self.look(name) { Some(other) } else { None },
        }
    }
}
