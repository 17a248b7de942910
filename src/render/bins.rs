//! Packings: one bin with rulers, zoomed in if it is mostly empty, or many bins under their titles.

use super::grid::{Cells, Grid, end, overlap, proportions, whole_board};
use super::page::{Room, note, paragraph};
use super::palette::{EMPTY, FAINT, INK, MUTED, ink};
use super::rulers::{Numbering, Rulers, dimensions, grouped};
use super::scene::{Area, Scene};
use super::{labels, marks, regions, sheets};
use crate::puzzle::drawing::{Drawing, Mark, Region, Role, Sheet};

const MAX_BINS: usize = 1000;
/// Holes are drawn in every bin, so many holes allow fewer bins.
const MAX_SHADES: usize = 50_000;
const MAX_SIDE: f64 = 3200.0;
/// Up to so many bins are drawn large enough to cut from, with legends.
const LEGIBLE_BINS: usize = 40;
const NOT_TO_SCALE: &str = " Not to scale: the short side is stretched.";

/// The bins without what stands under them.
struct Drawn {
    scene: Scene,
    /// Pixels a cell.
    scale: f64,
    remarks: String,
}

pub(super) fn bins(drawing: &Drawing, count: u32, decimals: u32, room: Room) -> Scene {
    let is_plan = !drawing.sheets.is_empty();
    let count = if is_plan { drawing.sheets.len() } else { count as usize };
    let is_shade = |mark: &&Mark| matches!(mark, Mark::Shade { .. } | Mark::Tint { .. });
    let shades = drawing.marks.iter().filter(is_shade).count();
    let shown = count.min(MAX_SHADES / shades.max(1)).clamp(1, MAX_BINS);
    let mut contents = vec![Vec::new(); shown];
    for region in regions::among(&drawing.marks) {
        if let Some(bin) = contents.get_mut(region.bin as usize) {
            bin.push(region);
        }
    }
    let size = dimensions([drawing.width, drawing.height], decimals);
    let first = if shown < count { format!("The first {shown} of ") } else { String::new() };
    let total = grouped(count as u64);
    let (drawn, summary) = match (is_plan, count) {
        (false, ..=1) => (one_bin(drawing, &contents[0], decimals, room), format!("Bin {size}.")),
        (false, _) => {
            (many_bins(drawing, &contents, room), format!("{first}{total} bins of {size}."))
        }
        (true, _) if shown < count => {
            (many_bins(drawing, &contents, room), format!("{first}{total}."))
        }
        (true, _) => (many_bins(drawing, &contents, room), String::new()),
    };
    let width = drawn.scene.width;
    let room = if count <= 1 { room } else { Room { side: room.side.max(width), ..room } };
    let notes = note(&(summary + &drawn.remarks), width, room);
    let left_out = sheets::left_out(drawing, drawn.scale, width.max(room.side), room);
    Scene::stack([drawn.scene, notes, left_out], 0.0)
}

/// The longer side in pixels: more for a long bin, and for many pieces.
fn side_for(window: Cells, pieces: usize, room: Room) -> f64 {
    if room.is_column {
        return room.side;
    }
    let aspect = f64::from(window[2].max(window[3])) / f64::from(window[2].min(window[3]));
    let crowding = if room.steady { 1.0 } else { ((pieces as f64).sqrt() / 16.0).max(1.0) };
    (room.side * aspect.sqrt().min(2.0) * crowding).min(MAX_SIDE)
}

fn one_bin(drawing: &Drawing, pieces: &[&Region], decimals: u32, room: Room) -> Drawn {
    let bin = whole_board(drawing);
    let zoom = if room.steady { None } else { used_part(bin, pieces) };
    let window = zoom.unwrap_or(bin);
    let (size, stretched) = proportions(window, side_for(window, pieces.len(), room));
    let pen = Room { side: room.side.max(size[0].min(size[1])), ..room }.small_pen();
    let rulers = Rulers { numbering: Numbering::Lengths { decimals }, pen };
    let margin = if room.has_rulers() { rulers.margin(window) } else { [2.0; 2] };
    let (grid, mut scene) = Grid::with_scene(window, size, margin);
    scene.cells = zoom.is_none().then_some(grid.area);
    if room.has_rulers() {
        rulers.draw(&mut scene, grid);
    }
    draw_bin(&mut scene, grid, drawing, bin, None, pieces);
    let (_, legend) = labels::write(&mut scene, grid, drawing, pieces, !room.steady);
    marks::contents(&mut scene, grid, &drawing.marks);
    let mut remarks = String::new();
    if zoom.is_some() {
        let overview = overview(bin, window, room);
        let at = [scene.width, margin[1]];
        scene.width += overview.width;
        scene.height = scene.height.max(at[1].ceil() + overview.height);
        scene.place(overview, at);
        remarks.push_str(" Zoomed in on the used part; no piece lies outside it.");
    }
    remarks.extend(stretched.then_some(NOT_TO_SCALE));
    let legend = legend.scene(size[0].max(room.side * 0.6));
    Drawn { scene: Scene::stack([scene, legend], 0.0), scale: grid.cell_side(), remarks }
}

/// All at one scale, so that a small sheet looks small.
fn many_bins(drawing: &Drawing, contents: &[Vec<&Region>], room: Room) -> Drawn {
    let frame = |index: usize| match drawing.sheets.get(index) {
        Some(sheet) => [0, 0, sheet.width.max(1), sheet.height.max(1)],
        None => whole_board(drawing),
    };
    let longer = |bin: Cells| f64::from(bin[2].max(bin[3]));
    let bins = (0..contents.len()).map(frame);
    let largest = bins.max_by_key(|bin| bin[2].max(bin[3])).unwrap_or(whole_board(drawing));
    // Cells that can be counted need no sizes, and little room.
    let is_legible = contents.len() <= LEGIBLE_BINS && longer(largest) > 40.0 && !room.steady;
    let least = if is_legible { 0.7 } else { 0.2 };
    let share = match contents.len() {
        1 => 1.0,
        _ if room.is_column && is_legible => 1.0,
        _ if room.is_column => 0.45,
        count => (1.3 / (count as f64).sqrt()).clamp(least, 0.7),
    };
    let fullest = contents.iter().map(Vec::len).max().unwrap_or(0);
    let side = side_for(largest, fullest, Room { side: room.side * share, ..room });
    let (scale, pen) = (side / longer(largest), Room::new(side.min(360.0) * 2.0).small_pen());
    let mut is_stretched = false;
    let tile = |(index, pieces): (usize, &Vec<&Region>)| {
        let (bin, sheet) = (frame(index), drawing.sheets.get(index));
        let (size, stretched) = proportions(bin, (longer(bin) * scale).max(side / 8.0));
        is_stretched |= stretched;
        let (grid, mut scene) =
            Grid::with_scene(bin, size, [if sheet.is_some() { 8.0 } else { 2.0 }; 2]);
        draw_bin(&mut scene, grid, drawing, bin, sheet, pieces);
        sheets::parts(&mut scene, grid, pieces);
        sheet.into_iter().for_each(|sheet| sheets::cuts(&mut scene, grid, sheet));
        let has_legend = contents.len() <= LEGIBLE_BINS && !room.steady;
        let (taken, legend) = labels::write(&mut scene, grid, drawing, pieces, has_legend);
        if let Some(sheet) = sheet {
            sheets::number_cuts(&mut scene, grid, sheet, taken);
        }
        if index == 0 {
            marks::contents(&mut scene, grid, &drawing.marks);
        }
        let title = sheet.map_or_else(|| format!("bin {}", index + 1), |sheet| sheet.title.clone());
        let width = size[0].max(side * 0.8).max(80.0);
        let key = sheet.map_or(String::new(), |sheet| sheets::key(sheet, pieces));
        let [title, key] = [title, key].map(|text| paragraph(&text, pen, width, 4, INK));
        Scene::stack([title, scene, key, legend.scene(width)], 0.0)
    };
    let tiles: Vec<Scene> = contents.iter().enumerate().map(tile).collect();
    let scene = match room.is_column {
        true => Scene::flow(tiles, room.side, [12.0; 2]),
        false => Scene::table(tiles, 16.0),
    };
    Drawn { scene, scale, remarks: if is_stretched { NOT_TO_SCALE } else { "" }.to_owned() }
}

fn draw_bin(
    scene: &mut Scene,
    grid: Grid,
    drawing: &Drawing,
    bin: Cells,
    sheet: Option<&Sheet>,
    pieces: &[&Region],
) {
    scene.fill(grid.area, EMPTY);
    if let Some(sheet) = sheet {
        sheets::trim(scene, grid, sheet);
    }
    marks::shades(scene, grid, drawing);
    if grid.is_ruled() {
        grid.rule(scene, [1, 1], 1.0, FAINT);
    }
    // Where the view ends inside the bin, the edge is dashed.
    let corners = grid.area.inset(-1.0).corners();
    let [left, top, ..] = grid.window;
    let [right, bottom] = [0, 1].map(|axis| end(grid.window, axis));
    let walls = [top == 0, right >= bin[2], bottom >= bin[3], left == 0];
    for (side, is_wall) in walls.into_iter().enumerate() {
        let (from, to) = (corners[side], corners[(side + 1) % 4]);
        match is_wall {
            true => scene.rule(from, to, 2.0, INK),
            false => scene.dashed_line(from, to, 1.0, MUTED),
        }
    }
    regions::pieces(scene, grid, pieces);
}

/// The pieces and a little around them, if that is at most half as long as the bin.
fn used_part(bin: Cells, pieces: &[&Region]) -> Option<Cells> {
    let (mut low, mut high) = ([u32::MAX; 2], [0; 2]);
    let rectangles = pieces.iter().flat_map(|piece| &piece.rectangles);
    for cells in rectangles.filter_map(|&cells| overlap(cells, bin)) {
        low = [0, 1].map(|axis| low[axis].min(cells[axis]));
        high = [0, 1].map(|axis| high[axis].max(end(cells, axis)));
    }
    let extent = high[0].checked_sub(low[0])?.max(high[1] - low[1]);
    let longest = bin[2].max(bin[3]);
    // A small bin is clear enough whole.
    if longest <= 40 || extent > longest / 2 {
        return None;
    }
    let spare = extent / 16 + 1;
    let [x, y] = low.map(|start| start.saturating_sub(spare));
    overlap([x, y, (high[0] - x).saturating_add(spare), (high[1] - y).saturating_add(spare)], bin)
}

/// The whole bin, small, with the part in view marked.
fn overview(bin: Cells, window: Cells, room: Room) -> Scene {
    let (size, _) = proportions(bin, room.side / 4.5);
    let (grid, mut scene) = Grid::with_scene(bin, size.map(|side| side.max(8.0)), [4.0; 2]);
    scene.fill(grid.area, EMPTY);
    scene.frame(grid.area, 1.0, INK);
    if let Some(part) = grid.span(window) {
        let visible = Area { width: part.width.max(3.0), height: part.height.max(3.0), ..part };
        scene.fill(visible, ink(Role::Found));
    }
    let (name, pen) = ("whole bin", room.small_pen());
    Scene::stack([scene, paragraph(name, pen, pen.width(name), 1, MUTED)], 2.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_mostly_empty_large_bin_is_zoomed() {
        let piece = Region { rectangles: vec![[0, 0, 90, 80]], ..Region::of_cells([], 0) };
        assert_eq!(used_part([0, 0, 1000, 1000], &[&piece]), Some([0, 0, 96, 86]));
        assert_eq!(used_part([0, 0, 90, 1_000_000], &[&piece]), Some([0, 0, 90, 86]));
        assert_eq!(used_part([0, 0, 150, 150], &[&piece]), None);
        assert_eq!(used_part([0, 0, 1000, 1000], &[]), None);
    }
}
