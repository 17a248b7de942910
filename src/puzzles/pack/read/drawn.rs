//! Pieces that are drawn over several lines, with an empty line after each.

use crate::puzzle::{Error, Result};

/// The lines of a file with each drawing on one, in the form `XX/X.`. A drawing keeps the number of its
/// first line.
///
/// `XX` above `XX` may be a square or two dominoes. A dot settles that for the whole file, since a
/// piece of one row needs none. Without one, they are refused.
pub(super) fn joined<'t>(
    lines: impl Iterator<Item = (usize, &'t str)>,
) -> Result<Vec<(usize, String)>> {
    let lines: Vec<(usize, &str)> = lines.map(|(line, text)| (line, text.trim())).collect();
    let is_made_of =
        |text: &str, symbols: &str| !text.is_empty() && text.chars().all(|c| symbols.contains(c));
    if let Some((line, _)) = lines
        .iter()
        .find(|line| is_made_of(line.1, "#.") && line.1.contains('#') && line.1.contains('.'))
    {
        return Err(Error::at_line(
            *line,
            "`#` starts a comment; draw the cells of a piece with X",
        ));
    }
    let blocks = || lines.chunk_by(|a, b| is_made_of(a.1, "Xx.") && is_made_of(b.1, "Xx."));
    let is_drawn =
        blocks().any(|block| block.len() > 1 && block.iter().any(|line| line.1.contains('.')));
    if let Some(block) = blocks().find(|block| block.len() > 1 && !is_drawn) {
        return Err(Error::at_line(
            block[0].0,
            "these lines of X may be one piece or several; join the rows of one with `/`, as in XX/XX, or put an empty line between pieces",
        ));
    }
    let one_line = |block: &[(usize, &str)]| {
        (block[0].0, block.iter().map(|line| line.1).collect::<Vec<_>>().join("/"))
    };
    Ok(blocks().map(one_line).collect())
}
