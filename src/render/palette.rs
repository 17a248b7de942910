//! The colours of all pictures.

use plotters::style::RGBColor;

use crate::puzzle::drawing::{Paint, Role};

pub(super) const PAPER: RGBColor = RGBColor(255, 255, 255);
pub(super) const INK: RGBColor = RGBColor(26, 29, 36);
pub(super) const MUTED: RGBColor = RGBColor(92, 99, 112);
pub(super) const RULE: RGBColor = RGBColor(160, 166, 176);
pub(super) const FAINT: RGBColor = RGBColor(224, 227, 232);
pub(super) const EMPTY: RGBColor = RGBColor(247, 248, 250);
pub(super) const LIGHT_SQUARE: RGBColor = RGBColor(245, 232, 208);
pub(super) const DARK_SQUARE: RGBColor = RGBColor(208, 172, 130);

/// The colour of a figure, a value or a line.
pub(super) fn ink(role: Role) -> RGBColor {
    match role {
        Role::Given => INK,
        Role::Found => RGBColor(22, 74, 168),
        Role::Highlight => RGBColor(176, 88, 0),
        Role::Pruned => RGBColor(112, 117, 126),
        Role::Conflict => RGBColor(200, 24, 36),
        Role::Blocked => RGBColor(68, 72, 82),
    }
}

/// The colour of a shaded cell.
pub(super) fn tint(role: Role) -> RGBColor {
    match role {
        Role::Given => FAINT,
        Role::Found => RGBColor(204, 223, 250),
        Role::Highlight => RGBColor(255, 232, 140),
        Role::Pruned => RGBColor(204, 206, 210),
        Role::Conflict => RGBColor(252, 200, 198),
        Role::Blocked => ink(role),
    }
}

/// A setter's colour. What is `broad` has values standing on it, and is paler.
pub(super) fn paint(paint: Paint, broad: bool) -> RGBColor {
    let strong = match paint {
        Paint::Black => return INK,
        Paint::White => return PAPER,
        Paint::Grey => 0x8a909a,
        Paint::Green => 0x22b43c,
        Paint::Purple => 0xa850dc,
        Paint::Blue => 0x28a0e6,
        Paint::Orange => 0xf58c1e,
        Paint::Pink => 0xf0649b,
    };
    blend(from_hex(strong), PAPER, if broad { 0.52 } else { 0.0 })
}

/// One class of a colouring.
pub(super) fn class(number: u32) -> RGBColor {
    match number {
        0 => RGBColor(88, 94, 106),
        1 => PAPER,
        _ => blend(region(number as usize - 2), PAPER, 0.35),
    }
}

/// The fill of a region: light enough for dark labels.
pub(super) fn region(number: usize) -> RGBColor {
    const FILLS: [u32; 12] = [
        0x8fbce6, 0xf9b872, 0x98d08e, 0xf29c9a, 0xc2a8e0, 0xf4e07c, 0x84d4cc, 0xf5b9dc, 0xcbaa8c,
        0xcbe086, 0xa8b0c8, 0xbfe4f7,
    ];
    // Later rounds are paler or darker, so that 36 regions all differ.
    let fill = from_hex(FILLS[number % FILLS.len()]);
    match number / FILLS.len() % 3 {
        0 => fill,
        1 => blend(fill, PAPER, 0.45),
        _ => blend(fill, INK, 0.16),
    }
}

/// The colour of a chart's series: dark enough for thin lines.
pub(super) fn series(number: usize) -> RGBColor {
    const LINES: [u32; 9] =
        [0x0b66b3, 0xe07000, 0x0b8f62, 0xc8283c, 0x8250c0, 0x8a5a3c, 0xd860a8, 0x30a8d0, 0x40444e];
    from_hex(LINES[number % LINES.len()])
}

/// The colour that is `part` of the way from one to the other.
pub(super) fn blend(from: RGBColor, to: RGBColor, part: f64) -> RGBColor {
    let channel = |from: u8, to: u8| (f64::from(from) * (1.0 - part) + f64::from(to) * part) as u8;
    RGBColor(channel(from.0, to.0), channel(from.1, to.1), channel(from.2, to.2))
}

fn from_hex(hex: u32) -> RGBColor {
    let [_, red, green, blue] = hex.to_be_bytes();
    RGBColor(red, green, blue)
}
