//! A board too large to show its cells, as a scatter plot or a map of density.

use super::grid::{Grid, proportions, whole_board};
use super::page::{Room, note};
use super::palette::{self, EMPTY, MUTED, PAPER, ink};
use super::rulers::{Numbering, Rulers, grouped};
use super::scene::{Area, Scene};
use super::symbol::Symbol;
use super::{marks, regions};
use crate::puzzle::drawing::{Drawing, Mark, Role};

/// The width of a patch of the density map, in pixels.
const PATCH: f64 = 5.0;
/// From the bottom up, each with its symbol and its name in the notes.
const LAYERS: [(Role, Symbol, &str); 6] = [
    (Role::Pruned, Symbol::Plus, "Grey plus signs are ruled out"),
    (Role::Blocked, Symbol::Cross, "Crosses are blocked"),
    (Role::Found, Symbol::Dot, "Each dot is one piece"),
    (Role::Given, Symbol::Square, "Black squares are given"),
    (Role::Highlight, Symbol::Diamond, "Diamonds are highlighted"),
    (Role::Conflict, Symbol::Triangle, "Red triangles clash"),
];

pub(super) fn scatter(drawing: &Drawing, room: Room) -> Scene {
    let window = whole_board(drawing);
    let (size, stretched) = proportions(window, room.side);
    let rulers = Rulers { numbering: Numbering::Cells, pen: room.small_pen() };
    let margin = if room.has_rulers() { rulers.margin(window) } else { [2.0; 2] };
    let (grid, mut scene) = Grid::with_scene(window, size, margin);
    scene.fill(grid.area, EMPTY);
    regions::among(&drawing.marks).for_each(|region| regions::fill(&mut scene, grid, region));

    let mut notes = vec![format!("{} × {}.", grouped(window[2].into()), grouped(window[3].into()))];
    let most_symbols = (size[0] * size[1] / 50.0).max(100.0) as usize;
    for (role, symbol, meaning) in LAYERS {
        let cells = || cells_with(drawing, role);
        let count = cells().count();
        if role == Role::Found && count > most_symbols {
            notes.push(density(&mut scene, grid, cells()));
        } else if count > 0 {
            let most = if role == Role::Found { most_symbols } else { most_symbols / 8 };
            let step = count.div_ceil(most);
            let least = if role == Role::Conflict { 3.5 } else { 1.3 };
            let radius = (room.side / 9.0 / (count as f64).sqrt()).clamp(least, 4.0);
            for cell in cells().step_by(step).filter_map(|at| grid.cell(at)) {
                symbol.draw(&mut scene, cell.centre(), radius, ink(role));
            }
            notes.push(match step {
                1 => format!("{meaning}."),
                _ => format!("{meaning} (1 in {} shown).", grouped(step as u64)),
            });
        }
    }
    notes.extend(stretched.then(|| "Not to scale.".to_owned()));
    scene.frame(grid.area.inset(-0.5), 1.0, MUTED);
    marks::links(&mut scene, grid, &drawing.marks);
    if room.has_rulers() {
        rulers.draw(&mut scene, grid);
    }
    let notes = if room.steady { String::new() } else { notes.join(" ") };
    let notes = note(&notes, scene.width, room);
    Scene::stack([scene, notes], 0.0)
}

fn cells_with(drawing: &Drawing, wanted: Role) -> impl Iterator<Item = [u32; 2]> {
    let cells = drawing.marks.iter().filter_map(move |mark| match *mark {
        Mark::Figure { at, role, .. } | Mark::Text { at, role, .. } | Mark::Shade { at, role } => {
            (role == wanted).then_some(at)
        }
        _ => None,
    });
    cells.filter(|&[x, y]| x < drawing.width && y < drawing.height)
}

/// Shades patches by how many of `cells` they hold, and says how to read that.
fn density(scene: &mut Scene, grid: Grid, cells: impl Iterator<Item = [u32; 2]>) -> String {
    let size = [grid.area.width, grid.area.height];
    let board = [grid.window[2], grid.window[3]].map(u64::from);
    let patches = [0, 1].map(|axis| ((size[axis] / PATCH) as u64).clamp(1, board[axis]));
    let mut counts = vec![0_u64; (patches[0] * patches[1]) as usize];
    for at in cells {
        let [x, y] = [0, 1].map(|axis| u64::from(at[axis]) * patches[axis] / board[axis]);
        counts[(y * patches[0] + x) as usize] += 1;
    }
    let most = counts.iter().copied().max().unwrap_or(1);
    let [width, height] = [0, 1].map(|axis| size[axis] / patches[axis] as f64);
    for (index, &count) in (0..).zip(&counts).filter(|&(_, &count)| count > 0) {
        let (x, y) = ((index % patches[0]) as f64, (index / patches[0]) as f64);
        let patch = Area::new([grid.area.x + x * width, grid.area.y + y * height], [width, height]);
        // Even a single piece has to show.
        let depth = 0.2 + 0.8 * count as f64 / most as f64;
        scene.fill(patch, palette::blend(PAPER, ink(Role::Found), depth));
    }
    let [across, down] = [0, 1].map(|axis| grouped(board[axis].div_ceil(patches[axis])));
    format!(
        "{} pieces, counted in patches of about {across} × {down} cells; the darkest holds {}.",
        grouped(counts.iter().sum()),
        grouped(most)
    )
}
