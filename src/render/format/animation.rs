//! A search as a looping GIF, in which each frame stores only what changed.

use std::collections::HashMap;
use std::io::{self, Write};

use gif::{DisposalMethod, Encoder, EncodingError, Frame, Repeat};

use super::bitmap;
use crate::puzzle::drawing::Drawing;
use crate::puzzle::{Error, Result};
use crate::render::fault;
use crate::render::font::Pen;
use crate::render::page::{self, LEADING, MARGIN, Room, paragraph};
use crate::render::palette::INK;
use crate::render::scene::{Scene, Xy};
use crate::sorting::Sorting;

const ROOM: Room = Room { steady: true, ..Room::new(480.0) };
const MAX_BOARD_SIDE: f64 = 1200.0;
const CAPTION_PEN: Pen = Pen::new(17.0);
const CAPTION_LINES: usize = 3;
/// In hundredths of a second.
const STEP_DELAY: u16 = 60;
const LAST_DELAY: u16 = 400;
/// The palette index of a pixel that stays as it was.
const UNCHANGED: u8 = 0;

type Rgb = [u8; 3];

/// Writes the frames as they come. The first sets the size of all; none gives one blank frame.
/// Once `stop` says so, the frame at hand is the last. Returns how many were written.
pub(crate) fn animation(
    frames: impl Iterator<Item = Drawing>,
    out: &mut dyn Write,
    stop: &dyn Fn() -> bool,
) -> Result<usize> {
    let mut frames = frames.map(|drawing| (page::board(&drawing, ROOM), drawing.caption));
    let mut next = Some(frames.next().unwrap_or_default());
    let stage = next.as_ref().map_or([0.0; 2], |(board, _)| stage_for(board));
    let (width, height) = page_of(Scene::default(), "", stage).pixel_size();
    let mut encoder = Encoder::new(out, width as u16, height as u16, &[]).map_err(gif_error)?;
    encoder.set_repeat(Repeat::Infinite).map_err(gif_error)?;
    let (mut shown, mut written) = (Vec::new(), 0);
    while let Some((board, caption)) = next {
        next = if stop() { None } else { frames.next() };
        let pixels = bitmap::pixels(&page_of(board, &caption, stage))?;
        let mut frame = changes(shown.as_slice(), &pixels, width as usize);
        frame.delay = if next.is_some() { STEP_DELAY } else { LAST_DELAY };
        encoder.write_frame(&frame).map_err(gif_error)?;
        (shown, written) = (pixels, written + 1);
    }
    encoder.into_inner().and_then(|out| out.flush()).map_err(write_error)?;
    Ok(written)
}

fn write_error(cause: io::Error) -> Error {
    Error::io("the animation", cause)
}

fn gif_error(error: EncodingError) -> Error {
    match error {
        EncodingError::Io(cause) => write_error(cause),
        other => fault(other),
    }
}

/// The space for the board, which is also wide enough for captions.
fn stage_for(board: &Scene) -> Xy {
    let scale = (MAX_BOARD_SIDE / board.width.max(board.height)).min(1.0);
    [(board.width * scale).max(ROOM.side).ceil(), (board.height * scale).max(1.0).ceil()]
}

fn page_of(board: Scene, caption: &str, stage: Xy) -> Scene {
    let caption = paragraph(caption, CAPTION_PEN, stage[0] - 1.0, CAPTION_LINES, INK);
    let band = [stage[0], (CAPTION_PEN.size * LEADING * CAPTION_LINES as f64).ceil()];
    Scene::stack([board.fitted(stage), caption.fitted(band)], 0.0).padded(MARGIN / 2.0)
}

/// The rows of `after` that differ from `before`, which is empty at the start.
fn changes(before: &[u8], after: &[u8], width: usize) -> Frame<'static> {
    let (before, after) = (before.as_chunks::<3>().0, after.as_chunks::<3>().0);
    let row_differs = |row: &usize| {
        let span = row * width..(row + 1) * width;
        before.get(span.clone()) != after.get(span)
    };
    let rows = 0..after.len() / width;
    let top = rows.clone().find(row_differs).unwrap_or(0);
    let bottom = rows.rev().find(row_differs).unwrap_or(0) + 1;
    let changed: Vec<Option<Rgb>> = (top * width..bottom * width)
        .map(|index| Some(after[index]).filter(|pixel| before.get(index) != Some(pixel)))
        .collect();
    let runs = || changed.chunk_by(|one, other| one == other).map(|run| (run[0], run.len()));
    let (palette, indices) = palette_for(runs().filter_map(|(pixel, count)| Some((pixel?, count))));
    let mut buffer = Vec::with_capacity(changed.len());
    for (pixel, count) in runs() {
        buffer.resize(buffer.len() + count, pixel.map_or(UNCHANGED, |pixel| indices[&pixel]));
    }
    Frame {
        top: top as u16,
        width: width as u16,
        height: (bottom - top) as u16,
        dispose: DisposalMethod::Keep,
        transparent: Some(UNCHANGED),
        palette: Some(palette.into_flattened()),
        buffer: buffer.into(),
        ..Frame::default()
    }
}

/// The commonest colours, and for every colour the index of the nearest. Flat areas stay exact, which
/// a general quantiser does not promise, so patches of later frames never show.
fn palette_for(runs: impl Iterator<Item = (Rgb, usize)>) -> (Vec<Rgb>, HashMap<Rgb, u8>) {
    let mut counts = HashMap::<Rgb, usize>::new();
    runs.for_each(|(colour, count)| *counts.entry(colour).or_default() += count);
    let mut colours: Vec<Rgb> = counts.keys().copied().collect();
    colours.order_by_key(|colour| (std::cmp::Reverse(counts[colour]), *colour));
    let palette: Vec<Rgb> = [[0; 3]].iter().chain(&colours).take(256).copied().collect();
    let nearest = |colour: Rgb| {
        let distance = |other: &Rgb| -> u32 {
            (0..3).map(|channel| u32::from(colour[channel].abs_diff(other[channel])).pow(2)).sum()
        };
        let choices = (0..=u8::MAX).zip(&palette).filter(|&(index, _)| index != UNCHANGED);
        choices.min_by_key(|(_, other)| distance(other)).map_or(UNCHANGED, |(index, _)| index)
    };
    let indices = colours.iter().map(|&colour| (colour, nearest(colour))).collect();
    (palette, indices)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_frame_holds_only_the_changed_pixels_in_their_exact_colour() {
        let before = [[9; 3]; 6];
        let mut after = before;
        after[3] = [1, 2, 3];
        let frame = changes(before.as_flattened(), after.as_flattened(), 2);
        assert_eq!((frame.top, frame.height), (1, 1));
        assert_eq!(*frame.buffer, [UNCHANGED, 1]);
        assert_eq!(frame.palette.unwrap()[3..], [1, 2, 3]);
    }
}
