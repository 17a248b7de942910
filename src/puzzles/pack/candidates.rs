//! A packing as cells, each of which holds the piece that covers it. Bins lie below each other.

use ndarray::Array2;
use puzzlesat_encodings::Lit;

use super::task::overlap;
use super::{Pack, PackEncoding, encode};
use crate::present::joined;
use crate::puzzle::admitted_model;
use crate::puzzle::cells::{Cells, Filling, Notation};
use crate::puzzle::{Budget, Result};

/// The value of a cell that no piece covers. The kinds of piece are numbered from 1.
const GAP: i64 = 0;

pub fn cells(pack: &Pack, budget: &Budget) -> Result<Cells> {
    let model = admitted_model(&Pack { encoding: PackEncoding::Cells, ..pack.clone() }, budget)?;
    let task = pack.task();
    let [width, height] = task.bin.size().map(|length| length as usize);
    let mut fillings = Array2::<Vec<Filling>>::default((task.bins as usize * height, width));
    let mut fill = |bin: usize, x: usize, y: usize, filling: Filling| {
        if x < width && y < height && task.bin.covers([x as u32, y as u32]) {
            fillings[(bin * height + y, x)].push(filling);
        }
    };
    for lit in (0..model.variables()).map(Lit::positive) {
        let Some(choice) = model.map().choice(lit) else { continue };
        match (choice.name(), choice.index()) {
            (encode::PLACE, &[kind, orientation, bin, y, x]) => {
                budget.check_time()?;
                let shape = &task.demands[kind].shapes[orientation];
                for cell @ [across, down] in shape.grown(task.kerf).cells() {
                    let is_piece =
                        across < shape.width && down < shape.height && shape.covers(cell);
                    let value = if is_piece { kind as i64 + 1 } else { GAP };
                    fill(bin, x + across as usize, y + down as usize, Filling { value, lit });
                }
            }
            (encode::EMPTY, &[bin, y, x]) => fill(bin, x, y, Filling { value: GAP, lit }),
            _ => {}
        }
    }
    // The model leaves out the cells that no piece can reach.
    for ((row, column), own) in fillings.indexed_iter_mut().filter(|(_, own)| own.is_empty()) {
        let [x, y] = [column as u32, (row % height) as u32];
        let is_pinned = task.obstacles.iter().any(|&fixed| overlap(fixed, [x, y, 1, 1]));
        if task.bin.covers([x, y]) && !is_pinned {
            own.push(Filling { value: GAP, lit: Lit::TRUE });
        }
    }
    let name = |&piece: &usize| &pack.pieces[piece].name;
    let names = pack.kinds.iter().map(|kind| joined(kind.pieces.iter().map(name), "/"));
    let symbols = (GAP..).zip([".".to_owned()].into_iter().chain(names)).collect();
    Ok(Cells { model, fillings, notation: Notation { symbols, is_by_name: true, for_text: None } })
}
