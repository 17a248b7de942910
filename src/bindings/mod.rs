//! The puzzles and jobs by name, for the Python package. Nothing here is part of the library's promise.

mod batches;
mod jobs;
mod reply;

use serde_json::{Value, json};

pub use crate::core::setting::respelled;
pub use crate::jobs::arguments::{Arguments, Source};
pub use crate::puzzles::custom::{Custom, Demand, Operator, Statement, Sum, draw_values};
pub use batches::{compare, draw, generate, merge};
pub use reply::Reply;

use crate::core::Result;
use crate::jobs::arguments::{Kind, Parameter};
use crate::jobs::instance::Instance;
use crate::jobs::settings::SETTINGS;
use crate::puzzles::family::{Entry, Label};
use crate::puzzles::{FAMILIES, check_arguments, family};

/// Every puzzle with its parameters, and the shared settings, as JSON.
pub fn descriptions() -> String {
    let parameter = |parameter: &Parameter| {
        let form = match parameter.kind {
            Kind::Switch => "switch",
            Kind::Word(form) => form,
            Kind::Choice(_) => "name",
            Kind::File => "file",
        };
        json!({"name": parameter.name, "help": parameter.help, "form": form, "repeats": parameter.repeats, "implied": parameter.implied})
    };
    let all = |parameters: &[Parameter]| parameters.iter().map(parameter).collect::<Value>();
    let puzzles = FAMILIES.iter().map(|family| {
        let description = family.description();
        json!({
            "name": description.name,
            "summary": description.summary,
            "instance": parameter(&description.instance),
            "parameters": all(description.parameters),
            "generator": all(description.generator),
            "has_positions": family.has_positions(),
        })
    });
    json!({"puzzles": puzzles.collect::<Value>(), "settings": all(SETTINGS)}).to_string()
}

/// An instance of any puzzle.
#[derive(Clone)]
pub struct Handle {
    label: Label,
    instance: Instance,
    /// What was left out of its files.
    notes: Vec<String>,
    /// See [`Description::patience`](crate::puzzles::family::Description::patience).
    patience: Option<std::time::Duration>,
}

impl Handle {
    /// Up to `most` of the instances that the arguments name.
    pub fn read(puzzle: &str, arguments: &Arguments, most: usize) -> Result<Vec<Handle>> {
        let family = family(puzzle)?;
        check_arguments(family, arguments, false)?;
        let handle = |Entry { label, instance }| {
            Ok(Handle {
                label,
                instance: instance?,
                notes: arguments.notes().collect(),
                patience: family.description().patience,
            })
        };
        family.read(arguments)?.take(most).map(handle).collect()
    }

    /// A user's own puzzle, as it stands now.
    pub fn custom(custom: &Custom) -> Handle {
        Handle {
            label: Label::Text("model".to_owned()),
            instance: Instance::new(custom.clone()),
            notes: Vec::new(),
            patience: None,
        }
    }

    /// See [`Instance::settled`].
    fn settled(&self, options: &crate::core::Options) -> Result<Handle> {
        Ok(Handle { instance: self.instance.settled(options)?, ..self.clone() })
    }

    /// A few words, such as `8 queens`.
    pub fn title(&self) -> String {
        self.instance.about().title()
    }

    /// How the input was read.
    pub fn notes(&self) -> Vec<String> {
        [&self.notes, self.instance.about().notes()].concat()
    }

    /// Whether solving it mostly takes less time than starting a thread.
    pub fn is_small(&self) -> bool {
        self.instance.about().is_small()
    }
}
