//! Packing on the list of puzzles.

use std::time::Duration;

use puzzlesat_solver::run::Run;

use super::read::{self, MAX_COPIES, MAX_LENGTH, Mapping, Reading};
use super::spec::{Outline, PieceList};
use super::{Goal, Pack, PackBuilder, PackEncoding, pins};
use crate::jobs::arguments::{Arguments, Kind, Parameter, Source, one_of, range};
use crate::jobs::family::{Description, Entries, Entry, Family, Form, Generated, Label};
use crate::jobs::instance::Instance;
use crate::present::interactive::Panel;
use crate::puzzle::{Error, Result};

pub(crate) struct Packs;

const BIN: Parameter = Parameter::new(
    "bin",
    Kind::Word("BIN"),
    "WxH, a drawing such as XXX/X.X where . is a hole, or only W for ‹goal height›",
);

const DESCRIPTION: Description = Description {
    name: "pack",
    summary: "Pack rectangles or polyominoes into bins",
    instance: Parameter::new(
        "pieces",
        Kind::File,
        "pieces such as 3x1:2, or a file that lists them",
    ),
    parameters: &[
        Parameter::new("bin", Kind::Word("BIN"), "WxH, a drawing such as XXX/X.X where . is a hole, or only W for ‹goal height›; or stock, as [NAME=]WxH[:COPIES][@COST]").repeatable(),
        Parameter::new("stock", Kind::File, "A list of sheets, with their copies, costs and materials"),
        Parameter::new("guillotine", Kind::Switch, "Every cut runs edge to edge, as a panel saw's does"),
        Parameter::new("stages", Kind::Word("N"), "Guillotine cuts, in at most N stages"),
        Parameter::new("trim", Kind::Word("T"), "A margin at every edge of a sheet"),
        Parameter::new("column", Kind::Word("FIELD=TITLE"), "What a column of the list is, as in length=Längd").repeatable(),
        Parameter::new("goal", one_of!(Goal), "What makes a packing good [default: cost with stock; bins with materials, grain or units; else pieces]"),
        Parameter::new("rotate", Kind::Switch, "Pieces may be turned by quarter turns"),
        Parameter::new("flip", Kind::Switch, "Pieces may be mirrored left to right"),
        Parameter::new("kerf", Kind::Word("G"), "A gap between pieces, such as a blade's width; not at the bin's edge"),
        Parameter::new("hole", Kind::Word("X,Y"), "A cell of the bin that stays free, from 0,0 at the top left").repeatable(),
        Parameter::new("pin", Kind::Word("NAME=X,Y"), "A copy of that piece lies there, as it is drawn").repeatable(),
        Parameter::new(
            "encoding",
            one_of!(PackEncoding),
            "One literal per placement, or order-encoded positions [default: auto]",
        ),
    ],
    generator: &[
        BIN,
        Parameter::new("pieces", Kind::Word("M"), "How many pieces [default: 20]"),
        Parameter::new(
            "width",
            Kind::Word("A..B"),
            "The widths of the pieces [default: 1 to a quarter of the bin]",
        ),
        Parameter::new("height", Kind::Word("A..B"), "Their heights [default: likewise]"),
    ],
    example: "--bin 4x4 3x1:2 1x3:2 2x2",
    generator_example: "--bin 5x4 --pieces 4 --width 2..3 --height 2..3",
    ending: "txt",
    has_lists: false,
    patience: Some(Duration::from_secs(60)),
};

impl Family for Packs {
    fn description(&self) -> &'static Description {
        &DESCRIPTION
    }

    fn panel(&self) -> &'static Panel {
        &super::interactive::PANEL
    }

    /// All words and files together are one instance.
    fn read<'a>(&'a self, arguments: &'a Arguments) -> Result<Entries<'a>> {
        let file = DESCRIPTION.required(arguments)?.iter().find(|source| source.is_file());
        let bin = || Label::Text(arguments.text("bin").unwrap_or_default().to_owned());
        Ok(Entry::new(file.map_or_else(bin, Label::of), pack(arguments)).alone())
    }

    fn restore(&self, stored: &str) -> Result<Instance> {
        Pack::restore(stored).map(Instance::new)
    }

    fn members(&self, arguments: &Arguments) -> Result<Vec<Arguments>> {
        match arguments.sources.is_empty() {
            true => Ok(vec![arguments.clone()]),
            false => {
                Err(Error::input("generating pieces takes ‹bin› and ‹pieces›, not an instance"))
            }
        }
    }

    /// Rectangles whose sides are drawn uniformly.
    fn generate(&self, arguments: &Arguments, _: Form, run: &Run) -> Result<Generated> {
        let bin = arguments
            .text("bin")
            .ok_or_else(|| Error::input("generating pieces needs ‹bin WxH›"))?;
        let sides = match read::bin(bin).map_err(|error| error.within("‹bin›"))?.0 {
            Outline::Rectangle(width, height) => {
                [width, height].map(|side| usize::try_from(side).unwrap_or(1))
            }
            Outline::Strip(width) => [usize::try_from(width).unwrap_or(1); 2],
            Outline::Drawn(rows) => [rows[0].len(), rows.len()],
        };
        let count = arguments.number("pieces")?.unwrap_or(20);
        let ranges = [
            (arguments.read("width", range)?, sides[0]),
            (arguments.read("height", range)?, sides[1]),
        ]
        .map(|(range, side)| range.unwrap_or(1..=(side / 4).max(1)))
        .map(|range| *range.start() as u64..=*range.end() as u64);
        if !(1..=MAX_COPIES as usize).contains(&count)
            || ranges.iter().any(|range| *range.start() == 0 || *range.end() > MAX_LENGTH)
        {
            return Err(Error::input(format!(
                "‹pieces› goes from 1 to {MAX_COPIES}, and ‹width› and ‹height› from 1 to {MAX_LENGTH}"
            )));
        }
        let pieces = super::builder::random_sizes(count, ranges, run.seed);
        let lines = |between: char| -> String {
            pieces.iter().map(|[width, height]| format!("{width}{between}{height}\n")).collect()
        };
        Ok(Generated {
            csv: Some(format!("bin {bin}\nwidth,height\n{}", lines(','))),
            ..Generated::random(count, format!("bin {bin}\n{}", lines('x')))
        })
    }
}

fn pack(arguments: &Arguments) -> Result<Pack> {
    let mut builder = Pack::builder().rotate(arguments.has("rotate")).flip(arguments.has("flip"));
    let columns = arguments
        .all("column")
        .map(|text| Mapping::read(text.as_str()))
        .collect::<Result<Vec<_>>>()?;
    let [of_pieces, of_stock] =
        [false, true].map(|is_stock| Reading { columns: &columns, is_stock });
    let bins: Vec<&str> = arguments.all("bin").map(Source::as_str).collect();
    let files: Vec<&Source> = arguments.sources.iter().filter(|source| source.is_file()).collect();
    for run in arguments.sources.chunk_by(|a, b| !a.is_file() && !b.is_file()) {
        builder = match run {
            [file] if file.is_file() => match role(file).filter(|_| files.len() > 1) {
                None if files.iter().any(|other| role(other) == Some("bins")) => {
                    builder.list(file.read(|text| of_pieces.packing_solver_file(text))?)
                }
                None => builder.list(file.read(|text| of_pieces.file(text))?),
                Some("bins") if bins.is_empty() && !arguments.has("stock") => {
                    let mut stock = file.read(|text| of_stock.packing_solver_file(text))?;
                    stock.notes.push(format!("{} is read as PackingSolver's bins", file.name()));
                    builder.stock_list(stock)
                }
                Some("bins") => {
                    let note = format!(
                        "{} holds PackingSolver's bins, and is not used, since a bin is given",
                        file.name()
                    );
                    builder.list(PieceList { notes: vec![note], ..PieceList::default() })
                }
                Some(role) => {
                    return Err(Error::input(format!(
                        "PackingSolver's {role} are not supported; leave this file out"
                    ))
                    .within(file.name()));
                }
            },
            words => builder
                .list(of_pieces.words(&words.iter().map(Source::as_str).collect::<Vec<_>>())?),
        };
    }
    for source in arguments.all("stock") {
        builder = builder.stock_list(source.read_either("stock", |text| of_stock.file(text))?);
    }
    builder = match bins[..] {
        [] => builder,
        [bin] if !bin.contains(['=', ':', '@']) && !arguments.has("stock") => builder.bin(bin),
        _ => builder.stock_list(of_stock.words(&bins).map_err(|error| error.within("‹bin›"))?),
    };
    let mappings = arguments.all("column").filter_map(|text| text.as_str().split_once('='));
    builder = mappings.fold(builder, |builder, (field, title)| builder.column(field, title));
    for hole in arguments.all("hole") {
        let [x, y] = pins::position(hole.as_str()).map_err(|error| error.within("‹hole›"))?;
        builder = builder.hole(x, y);
    }
    for pin in arguments.all("pin") {
        let (name, [x, y]) = pins::pin(pin.as_str()).map_err(|error| error.within("‹pin›"))?;
        builder = builder.pin(name, x, y);
    }
    builder = arguments.text("kerf").into_iter().fold(builder, PackBuilder::kerf);
    builder = arguments.text("trim").into_iter().fold(builder, PackBuilder::trim);
    let stages =
        arguments.number("stages")?.map(|stages| u32::try_from(stages).unwrap_or(u32::MAX));
    builder = stages
        .into_iter()
        .fold(builder.guillotine(arguments.has("guillotine")), PackBuilder::stages);
    builder = arguments.parsed("goal")?.into_iter().fold(builder, PackBuilder::goal);
    builder = arguments.parsed("encoding")?.into_iter().fold(builder, PackBuilder::encoding);
    builder.build().map_err(|error| match (&error, &files[..]) {
        (Error::Input { place: None, line: Some(_), .. }, [file]) => error.within(file.name()),
        _ => error,
    })
}

/// PackingSolver keeps an instance in files with the same columns, which only their names tell apart.
fn role(file: &Source) -> Option<&'static str> {
    let name = file.as_str().to_lowercase();
    let last_word = name.strip_suffix(".csv")?.rsplit(|c: char| !c.is_alphabetic()).next()?;
    ["bins", "defects", "parameters"].into_iter().find(|&role| role == last_word)
}
