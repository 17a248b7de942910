//! Instances in the format of 2DPackLib: the number of items; the bin's width and height, which is -1
//! for a strip; and a line for each item with its number, width, height, demand, most copies and profit.

use super::list::{ListBuilder, plain_piece};
use super::number;
use crate::puzzle::{Error, Result};
use crate::puzzles::pack::spec::{Outline, PieceSpec};

fn rows(text: &str) -> impl Iterator<Item = (usize, Vec<&str>)> {
    let separated = |line| str::split(line, |c: char| c.is_whitespace() || matches!(c, ',' | ';'));
    let rows = (1..).zip(
        text.lines()
            .map(move |line| separated(line).filter(|word| !word.is_empty()).collect::<Vec<_>>()),
    );
    rows.filter(|row| !row.1.is_empty())
}

/// No list of pieces starts with a bare number.
pub(super) fn is_one(text: &str) -> bool {
    let whole_numbers = |(_, row): (usize, Vec<&str>)| {
        row.iter().all(|word| word.parse::<i64>().is_ok()).then_some(row.len())
    };
    rows(text).take(2).map(whole_numbers).eq([Some(1), Some(2)])
}

pub(super) fn add(text: &str, list: &mut ListBuilder) -> Result<()> {
    let (mut rows, mut items) = (rows(text), 0);
    let (first_line, count) = rows.next().unwrap_or_default();
    let (line, bin) = rows.next().unwrap_or_default();
    let bin = if matches!(bin[1], "-1" | "0") { bin[0].to_owned() } else { bin.join("x") };
    list.set_bin(&bin).map_err(|error| error.or_at_line(line))?;
    for (line, row) in rows {
        add_item(&row, line, list).map_err(|error| error.or_at_line(line))?;
        items += 1;
    }
    match count[0].parse() == Ok(items) {
        true => Ok(()),
        false => Err(Error::at_line(
            first_line,
            format!("this 2DPackLib file announces {} items, but has {items}", count[0]),
        )),
    }
}

fn add_item(row: &[&str], line: usize, list: &mut ListBuilder) -> Result<()> {
    let [name, width, height, demand, most, profit] = row[..] else {
        return Err(Error::input(
            "an item of 2DPackLib has six numbers: its own, width, height, demand, most copies and profit",
        ));
    };
    let marks = &mut list.marks;
    let outline = Outline::Rectangle(
        number::size(width, "width", marks)?.0,
        number::size(height, "height", marks)?.0,
    );
    let (demand, most) = (number::copies(demand, marks)?, number::copies(most, marks)?);
    let (copies, value) = (demand.max(most), Some(number::value(profit, "profit", marks)?));
    if copies == Some(0) {
        list.leave_out_for_no_copies(name, Some(line));
        return Ok(());
    }
    list.add(PieceSpec {
        copies,
        demand: demand.filter(|&demand| demand > 0),
        value,
        ..plain_piece(name, outline, Some(line))
    })
}
