//! A cutting plan to take into the shop: what to buy, and then a page for each sheet.

use std::collections::{BTreeMap, HashMap};
use std::mem::replace;

use super::saw::cuts::Cut;
use super::sheets::Bin;
use super::{Pack, Packing, draw};
use crate::present::{counted, joined};
use crate::puzzle::drawing::{Mark, Role};
use crate::puzzle::words::letter;
use crate::render::{Block, Fit, Page};

/// A longer plan is cut short, and says so.
const MAX_SHEET_PAGES: usize = 1000;
const MAX_ROWS: usize = 2000;
/// A strip is known by the letters of so many of its parts.
const NAMED_IN_A_STRIP: usize = 6;
/// With more rows of parts and cuts on its page, a cut names parts by their letters alone.
const ROWS_WITH_NAMES: usize = 50;

/// Columns with nothing in them are left out.
fn table<const N: usize>(header: [&str; N], rows: impl Iterator<Item = [String; N]>) -> Block {
    let rows: Vec<[String; N]> = rows.take(MAX_ROWS + 1).collect();
    let filled = |&column: &usize| rows.iter().any(|row| !row[column].is_empty());
    let shown: Vec<usize> = (0..N).filter(filled).collect();
    let cells = |row: &[String; N]| shown.iter().map(|&column| row[column].clone()).collect();
    let mut rows: Vec<Vec<String>> = rows.iter().map(cells).collect();
    if let Some(last) = rows.get_mut(MAX_ROWS) {
        *last = vec!["and more".to_owned()];
    }
    Block::Table { header: shown.iter().map(|&column| header[column].to_owned()).collect(), rows }
}

pub fn pages(pack: &Pack, packing: &Packing, caption: &str) -> Vec<Page> {
    let bins = pack.bins(packing);
    let sheets = bins
        .iter()
        .take(MAX_SHEET_PAGES)
        .enumerate()
        .map(|(at, bin)| sheet_page(pack, bin, at, bins.len()));
    [summary(pack, packing, &bins, caption)].into_iter().chain(sheets).collect()
}

fn summary(pack: &Pack, packing: &Packing, bins: &[Bin], caption: &str) -> Page {
    let unit = pack.unit().map_or(String::new(), |unit| format!(" Sizes are in {unit}."));
    let cuts: usize = bins.iter().map(|bin| bin.sawing.cuts.len()).sum();
    let cuts =
        if pack.stages.is_some() { format!(", {}", counted(cuts, "cut")) } else { String::new() };
    let mut blocks = vec![
        Block::Notice(pack.allowances()),
        Block::Text(format!(
            "{caption}\n{} on {}{cuts}. Yield {}.{unit}",
            counted(packing.placed.len(), "part"),
            counted(bins.len(), "sheet"),
            pack.percent_used(bins)
        )),
    ];
    blocks.extend(pack.unsawable(bins).map(Block::Text));
    let (owned, bought): (Vec<&Bin>, _) = bins.iter().partition(|bin| pack.is_owned(bin.row));
    for (title, sheets) in [("Sheets to buy", bought), ("From your stock", owned)] {
        blocks.extend((!sheets.is_empty()).then(|| stock_table(pack, title, &sheets)));
    }
    let overview = |(at, bin): (usize, &Bin)| {
        let offcuts: Vec<String> =
            pack.useful_offcuts(bin).into_iter().take(2).map(|size| pack.size_text(size)).collect();
        [
            (at + 1).to_string(),
            pack.bin_title(bin),
            bin.placed.len().to_string(),
            pack.percent_used(std::slice::from_ref(bin)),
            offcuts.join(", "),
        ]
    };
    blocks.push(table(
        ["Sheet", "Stock", "Parts", "Yield", "Largest offcuts"],
        bins.iter().enumerate().map(overview),
    ));
    let left_out = pack.unplaced(packing);
    if !left_out.is_empty() {
        let row = |piece: super::Unplaced| {
            [
                piece.name,
                format!("{} x {}", pack.as_typed(piece.width), pack.as_typed(piece.height)),
                piece.copies.to_string(),
                piece.reason.to_owned(),
            ]
        };
        blocks.push(table(["Left out", "Size", "Copies", "Why"], left_out.into_iter().map(row)));
    }
    if bins.len() > MAX_SHEET_PAGES {
        blocks.push(Block::Text(format!("Only the first {MAX_SHEET_PAGES} sheets have a page.")));
    }
    Page { heading: "Cutting plan".to_owned(), fit: Fit::RunsOn, blocks }
}

/// How many sheets of each kind, and their price if they have one.
fn stock_table(pack: &Pack, title: &str, sheets: &[&Bin]) -> Block {
    let mut equal: BTreeMap<(usize, usize), Vec<&Bin>> = BTreeMap::new();
    sheets.iter().for_each(|&bin| equal.entry((bin.material, bin.row)).or_default().push(bin));
    let row = |name: String, sheets: &[&Bin]| {
        let cost =
            sheets.iter().map(|bin| pack.stock.rows[bin.row].cost).fold(0, u64::saturating_add);
        let cost = (pack.stock.is_priced && cost > 0).then(|| pack.cost(cost).to_string());
        [name, sheets.len().to_string(), cost.unwrap_or_default()]
    };
    let total = (equal.len() > 1).then(|| row("Total".to_owned(), sheets));
    let rows = equal.values().map(|alike| row(pack.bin_title(alike[0]), alike));
    table([title, "Number", "Cost"], rows.chain(total))
}

fn sheet_page(pack: &Pack, bin: &Bin, at: usize, count: usize) -> Page {
    let mut drawing = draw::sheets(pack, std::slice::from_ref(bin));
    drawing.sheets[0].title.clear();
    let groups: Vec<_> = bin.sawing.cuts.chunk_by(|a, b| setting(a) == setting(b)).collect();
    let firsts = groups.iter().scan(0, |done, alike| Some(replace(done, *done + alike.len())));
    drawing.sheets[0].listed_cuts = firsts.collect();
    // The parts come first, in the bin's order. The table explains their letters.
    for (index, mark) in drawing.marks.iter_mut().enumerate() {
        let Mark::Region(region) = mark else { continue };
        if let Some(placed) = bin.placed.get(index) {
            (region.label, region.part.key) = (pack.keyed_name(placed.piece), letter(placed.piece));
            region.is_pale = true;
        } else if region.role == Role::Pruned && !region.size.is_empty() {
            region.label = "offcut".to_owned();
        }
    }
    let mut blocks = vec![Block::Notice(pack.allowances()), Block::Drawing(drawing)];
    let part = |(piece, copies): (usize, usize)| {
        [
            pack.keyed_name(piece),
            pack.size_text(pack.pieces[piece].shape.size()),
            copies.to_string(),
            pack.grain_text(piece),
            pack.banding_text(piece),
        ]
    };
    let parts = tally(bin.placed.iter().map(|placed| placed.piece));
    let is_terse = parts.len() + groups.len() > ROWS_WITH_NAMES;
    blocks.push(table(["Part", "Size", "Qty", "Grain", "Banding"], parts.into_iter().map(part)));
    if !bin.sawing.cuts.is_empty() {
        let trim = if pack.stock.trim > 0 { "Trim every edge first. " } else { "" };
        blocks.push(Block::Text(format!(
            "{trim}Each cut runs through the whole panel that it is drawn on. Set the fence from that panel's left or top edge; the blade runs beyond it."
        )));
        blocks.push(cut_table(pack, bin, &groups, is_terse));
    } else if pack.is_rectangular() && !pack.is_sawable(bin) {
        blocks.push(Block::Text("A saw cannot cut this sheet edge to edge.".to_owned()));
    }
    let heading = format!("Sheet {} of {count}: {}", at + 1, pack.bin_title(bin));
    Page { heading, fit: Fit::OnePage, blocks }
}

/// How often each piece comes.
fn tally(pieces: impl Iterator<Item = usize>) -> BTreeMap<usize, usize> {
    let mut copies = BTreeMap::new();
    pieces.for_each(|piece| *copies.entry(piece).or_default() += 1);
    copies
}

/// Where a cut starts and ends, along its own line.
fn span(cut: &Cut) -> [i64; 2] {
    [cut.from, cut.to].map(|end| end[1 - cut.axis()])
}

/// For each cut, the pieces that are free once it is made: those of whose edges it is the last.
fn freed(pack: &Pack, bin: &Bin) -> Vec<Vec<usize>> {
    let cuts = &bin.sawing.cuts;
    let mut on_line: HashMap<(usize, i64), Vec<usize>> = HashMap::new();
    for (index, (cut, _)) in cuts.iter().enumerate() {
        on_line.entry((cut.axis(), cut.from[cut.axis()])).or_default().push(index);
    }
    let mut freed = vec![Vec::new(); cuts.len()];
    for (placed, [start, end]) in bin.placed.iter().zip(bin.rects()) {
        let lines =
            [0, 1].map(|axis| [(axis, start[axis] - i64::from(pack.kerf)), (axis, end[axis])]);
        let passes = |index: &&usize| {
            let (cut, _) = &cuts[**index];
            let ([from, to], along) = (span(cut), 1 - cut.axis());
            from <= start[along] && end[along] <= to
        };
        let beside = lines.as_flattened().iter().filter_map(|line| on_line.get(line)).flatten();
        if let Some(&last) = beside.filter(passes).max() {
            freed[last].push(placed.piece);
        }
    }
    freed
}

/// A cut's direction, fence and length.
fn setting((cut, fence): &(Cut, i64)) -> (usize, i64, i64) {
    (cut.axis(), *fence, span(cut)[1] - span(cut)[0])
}

/// A row for each group of cuts that follow each other with the same setting.
fn cut_table(pack: &Pack, bin: &Bin, groups: &[&[(Cut, i64)]], is_terse: bool) -> Block {
    let name = |piece: usize| if is_terse { letter(piece) } else { pack.keyed_name(piece) };
    let named = if is_terse { 1 } else { NAMED_IN_A_STRIP };
    let (freed, rects, mut done) = (freed(pack, bin), bin.rects(), 0);
    let row = |alike: &[(Cut, i64)]| {
        let (first, (axis, fence, length)) = (done, setting(&alike[0]));
        done += alike.len();
        let parts = tally(freed[first..done].iter().flatten().copied());
        let mut results = Vec::from_iter(parts.into_iter().map(|(piece, copies)| match copies {
            1 => name(piece),
            _ => format!("{} ({copies}×)", name(piece)),
        }));
        // A cut that frees no part takes off a strip that holds some, or else waste.
        let idle = || alike.iter().zip(&freed[first..done]).filter(|(_, parts)| parts.is_empty());
        let in_strips = bin.placed.iter().zip(&rects).filter(|(_, [start, _])| {
            idle().any(|((cut, _), _)| {
                let [from, to] = span(cut);
                (cut.from[axis] - fence..cut.from[axis]).contains(&start[axis])
                    && (from..to).contains(&start[1 - axis])
            })
        });
        let held = tally(in_strips.map(|(placed, _)| placed.piece));
        if !held.is_empty() {
            let more = if held.len() > named { "…" } else { "" };
            let letters = joined(held.into_keys().take(named).map(letter), ", ");
            let plural = if idle().count() > 1 { "s" } else { "" };
            let of = if is_terse { "" } else { " of" };
            results.push(format!("strip{plural}{of} {letters}{more}"));
        }
        [
            if alike.len() > 1 { format!("{}–{done}", first + 1) } else { done.to_string() },
            pack.length_text(fence.max(0) as u32),
            if axis == 0 { "left" } else { "top" }.to_owned(),
            pack.length_text(length as u32),
            if results.is_empty() { "waste".to_owned() } else { results.join("; ") },
        ]
    };
    table(["Cut", "Fence", "From", "Length", "Frees"], groups.iter().copied().map(row))
}
