//! The eight ways to turn and mirror a rectangle.

/// A transposition, if any, followed by mirrorings.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Turn {
    pub transposes: bool,
    pub mirrors_x: bool,
    pub mirrors_y: bool,
}

impl Turn {
    /// All eight, starting with the one that changes nothing.
    pub fn all() -> impl Iterator<Item = Turn> + Clone {
        (0..8).map(|bits| Turn {
            transposes: bits & 1 != 0,
            mirrors_x: bits & 2 != 0,
            mirrors_y: bits & 4 != 0,
        })
    }

    /// Whether quarter turns alone can do this.
    pub fn is_rotation(self) -> bool {
        self.transposes == (self.mirrors_x != self.mirrors_y)
    }

    /// Where `[x, y, width, height]` lands when the frame around it, of `size` before, is turned.
    pub fn rectangle(self, [x, y, width, height]: [u32; 4], size: [u32; 2]) -> [u32; 4] {
        let ([x, y, width, height], size) = match self.transposes {
            true => ([y, x, height, width], [size[1], size[0]]),
            false => ([x, y, width, height], size),
        };
        let mirrored = |mirrors: bool, at: u32, length: u32, frame: u32| {
            if mirrors { frame - at - length } else { at }
        };
        [
            mirrored(self.mirrors_x, x, width, size[0]),
            mirrored(self.mirrors_y, y, height, size[1]),
            width,
            height,
        ]
    }

    /// Where a row and column of a square board land.
    pub fn square(self, (row, column): (usize, usize), size: usize) -> (usize, usize) {
        let [column, row] = self.cell([column as u32, row as u32], [size as u32; 2]);
        (row as usize, column as usize)
    }

    /// Where the cell `[x, y]` lands.
    pub fn cell(self, [x, y]: [u32; 2], size: [u32; 2]) -> [u32; 2] {
        let [x, y, ..] = self.rectangle([x, y, 1, 1], size);
        [x, y]
    }
}
