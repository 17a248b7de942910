//! Directed graphs without cycles, such as implication graphs, from left to right.

use std::collections::HashMap;

use super::font::Pen;
use super::page::{Room, note, paragraph};
use super::palette::{INK, MUTED, PAPER, blend, ink, tint};
use super::scene::{Area, Scene, Xy, between, largest};
use crate::puzzle::drawing::{Board, Drawing, Mark, Role};
use crate::sorting::Sorting;

/// A larger graph teaches nothing. Its last nodes are shown, which are nearest to a conflict.
const MAX_NODES: usize = 300;
const PEN: Pen = Pen::new(14.0);
const MAX_LABEL_WIDTH: f64 = 130.0;
/// Between nodes, across and down.
const GAP: Xy = [48.0, 14.0];

/// Lays out named nodes and the arrows between them, each `[from, to]` by place in `nodes`. Every
/// arrow leads from an earlier node to a later one; any other is left out.
pub(crate) fn graph(nodes: &[(String, Role)], arrows: &[[usize; 2]]) -> Drawing {
    let mut arrows: Vec<[usize; 2]> =
        arrows.iter().copied().filter(|&[from, to]| from < to && to < nodes.len()).collect();
    arrows.sort_unstable();
    arrows.dedup();
    // A node stands right of all its causes; one without causes stands next to its first effect.
    let (mut columns, mut causes) = (vec![0; nodes.len()], vec![Vec::new(); nodes.len()]);
    for &[from, to] in &arrows {
        columns[to] = columns[to].max(columns[from] + 1);
        causes[to].push(from);
    }
    for effects in arrows.chunk_by(|one, other| one[0] == other[0]) {
        if causes[effects[0][0]].is_empty() {
            columns[effects[0][0]] =
                effects.iter().map(|&[_, to]| columns[to] - 1).min().unwrap_or(0);
        }
    }
    let mut members = vec![Vec::new(); columns.iter().max().map_or(0, |last| last + 1)];
    columns.iter().enumerate().for_each(|(node, &column)| members[column].push(node));

    // Sorting a column by the mean height of the causes keeps most arrows from crossing. Rows are
    // half a node high, so that every column can be centred.
    let tallest = members.iter().map(Vec::len).max().unwrap_or(0);
    let mut places = vec![[0; 2]; nodes.len()];
    for (x, column) in members.iter_mut().enumerate() {
        column.order_by_key(|&node| {
            let heights = causes[node].iter().map(|&cause| places[cause][1] as usize * 16);
            heights.sum::<usize>().checked_div(causes[node].len()).unwrap_or(usize::MAX)
        });
        for (rank, &node) in column.iter().enumerate() {
            places[node] = [x as u32, (tallest - column.len() + 2 * rank) as u32];
        }
    }
    let mut drawing = Drawing::new(members.len() as u32, 2 * tallest as u32, Board::Graph);
    let named = nodes.iter().zip(&places);
    let named =
        named.map(|((name, role), &at)| Mark::Text { at, text: (**name).into(), role: *role });
    drawing.marks.extend(named.chain(arrows.iter().map(|&[from, to]| {
        let role = if nodes[to].1 == Role::Conflict { Role::Conflict } else { Role::Found };
        Mark::Link { from: places[from], to: places[to], role }
    })));
    drawing
}

pub(super) fn nodes(drawing: &Drawing) -> impl Iterator<Item = ([u32; 2], &str, Role)> {
    drawing.marks.iter().filter_map(|mark| match mark {
        Mark::Text { at, text, role } if at[0] < drawing.width && at[1] < drawing.height => {
            Some((*at, &**text, *role))
        }
        _ => None,
    })
}

pub(super) fn scene(drawing: &Drawing, room: Room) -> Scene {
    let total = nodes(drawing).count();
    let labels: Vec<([u32; 2], Scene, Role)> = nodes(drawing)
        .skip(total.saturating_sub(MAX_NODES))
        .map(|(at, text, role)| {
            let pen = Pen { bold: role == Role::Given, ..PEN };
            let colour = if role == Role::Pruned { MUTED } else { INK };
            (at, paragraph(text, pen, MAX_LABEL_WIDTH, 4, colour), role)
        })
        .collect();
    let size = [
        largest(labels.iter().map(|label| label.1.width)) + 16.0,
        largest(labels.iter().map(|label| label.1.height)) + 10.0,
    ];
    let first = [0, 1].map(|axis| labels.iter().map(|label| label.0[axis]).min().unwrap_or(0));
    let pitch = [size[0] + GAP[0], (size[1] + GAP[1]) / 2.0];
    let corner = |at: [u32; 2]| {
        // A wild coordinate must not make the scene endless.
        let steps = |axis: usize| f64::from(at[axis] - first[axis]).min(2.0 * MAX_NODES as f64);
        [0, 1].map(|axis| (steps(axis) * pitch[axis]).round() + [2.0, size[1]][axis])
    };
    let boxes: HashMap<[u32; 2], Area> =
        labels.iter().map(|label| (label.0, Area::new(corner(label.0), size))).collect();
    let mut scene = Scene::new([
        largest(boxes.values().map(|area| area.right())) + 2.0,
        largest(boxes.values().map(|area| area.bottom())) + 2.0,
    ]);
    for mark in &drawing.marks {
        if let Mark::Link { from, to, role } = mark
            && let (Some(&from), Some(&to)) = (boxes.get(from), boxes.get(to))
        {
            arrow(&mut scene, from, to, *role);
        }
    }
    for (at, label, role) in labels {
        let (area, is_plain) = (boxes[&at], matches!(role, Role::Found | Role::Pruned));
        scene.fill(area, blend(tint(role), PAPER, if role == Role::Pruned { 0.7 } else { 0.3 }));
        scene.frame(area, if is_plain { 1.0 } else { 2.0 }, ink(role));
        scene.place(label.fitted(size), [area.x, area.y]);
    }
    if total <= MAX_NODES {
        return scene;
    }
    let note = note(&format!("The last {MAX_NODES} of {total} nodes."), scene.width, room);
    Scene::stack([scene, note], 4.0)
}

/// An arrow that passes a column is bowed, or it could seem to come from a node on its way.
fn arrow(scene: &mut Scene, from: Area, to: Area, role: Role) {
    let slant = ((from.y - to.y) / 8.0).clamp(-to.height / 3.0, to.height / 3.0);
    let (start, end) = ([from.right(), from.centre()[1]], [to.x - 2.0, to.centre()[1] + slant]);
    let mut control = between(start, end, 0.5);
    if end[0] - start[0] > GAP[0] * 1.5 {
        control[1] -= to.height * 1.9;
    }
    let along =
        |part: f64| between(between(start, control, part), between(control, end, part), part);
    let steps = if control == between(start, end, 0.5) { 1 } else { 16 };
    let path: Vec<Xy> = (0..=steps).map(|step| along(f64::from(step) / f64::from(steps))).collect();
    let colour = if role == Role::Conflict { ink(role) } else { MUTED };
    scene.path(&path, 1.4, colour);
    scene.arrowhead(control, end, 8.0, 1.6, colour);
}
