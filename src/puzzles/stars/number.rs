//! How many stars a row holds: as the text around the board states it, or else as the board shows.

use super::Stars;
use crate::input::grid::{GridLine, tokens};
use crate::input::shown;
use crate::present::counted;
use crate::puzzle::{Error, Options, Result};

const NUMBER_WORDS: [&str; 6] = ["one", "two", "three", "four", "five", "six"];
/// On a line with one of these, stars are a rating.
const RATING_WORDS: [&str; 4] = ["difficulty", "rating", "rated", "level"];

/// Where a puzzle's number of stars comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Origin {
    Stated,
    /// Nobody has said, and the board has not been searched yet.
    Unstated,
    Searched,
    /// The search was stopped, so there is no puzzle to answer.
    Stopped,
}

fn is_star(token: &str) -> bool {
    matches!(token, "star" | "stars" | "★" | "☆" | "⭐" | "*")
}

fn number(token: &str) -> Option<usize> {
    let spelled = || NUMBER_WORDS.iter().position(|word| *word == token).map(|at| at + 1);
    token.parse().ok().or_else(spelled)
}

/// The number of a line that is only `# stars 2`, `stars: 2`, `2 stars` or `2★`.
pub(super) fn labelled(line: &str) -> Option<usize> {
    match &tokens(line).take(3).collect::<Vec<_>>()[..] {
        [first, second] if is_star(first) => number(second),
        [first, second] if is_star(second) => number(first),
        _ => None,
    }
}

/// The number in a title or a comment such as `Star Battle 10x10, 2 stars`.
pub(super) fn in_title(line: &str, size: usize) -> Option<usize> {
    let tokens: Vec<String> = tokens(line).collect();
    if tokens.iter().any(|token| RATING_WORDS.contains(&&**token)) {
        return None;
    }
    let word = |at: usize| tokens.get(at).map_or("", String::as_str);
    let mut stars = (0..tokens.len()).filter(|&at| is_star(word(at)) && word(at + 1) != "battle");
    let has_room = |stars: &usize| (1..=most(size)).contains(stars);
    let count = |at: usize| number(word(at)).filter(has_room);
    stars.find_map(|at| count(at.wrapping_sub(1)).or_else(|| count(at + 1)))
}

/// The most stars that a row of such a board has room for.
fn most(size: usize) -> usize {
    (size / 4).max(1)
}

/// The number that `text` states, in a comment or in the `captions` around its board.
pub(super) fn stated(text: &str, captions: &[&GridLine], size: usize) -> Result<Option<usize>> {
    let (mut found, mut sides) = (Vec::new(), 0);
    for (line, text) in (1..).zip(text.lines()) {
        let in_comment = || in_title(text.split_once('#')?.1, size);
        found.extend(labelled(text).or_else(in_comment).map(|stars| (line, stars)));
    }
    for &GridLine { line, text } in captions {
        let unclear = || {
            let text = shown(text.trim());
            let cure = "state the stars as `# stars 2`, and start any other such line with #";
            let cause =
                format!("`{text}` is not the size and the stars of this {size}x{size} board");
            Error::at_line(*line, format!("{cause}; {cure}"))
        };
        if !is_figures(text) {
            found.extend(in_title(text, size).map(|stars| (*line, stars)));
            continue;
        }
        let numbers: Vec<usize> = tokens(text).filter_map(|token| number(&token)).collect();
        // A row of stars with no number may as well be a rating.
        if numbers.is_empty() {
            return Err(unclear());
        }
        for number in numbers {
            match number {
                _ if number == size && sides < 2 => sides += 1,
                _ if (1..=most(size)).contains(&number) => found.push((*line, number)),
                _ => return Err(unclear()),
            }
        }
    }
    found.sort_unstable();
    let first = found.first().map(|&(_, stars)| stars);
    match found.iter().find(|&&(_, stars)| Some(stars) != first) {
        Some(&(line, _)) => Err(Error::at_line(line, "this is a second number of stars; keep one")),
        None => Ok(first),
    }
}

/// Whether a line has only numbers and stars, as `10 10 2` and `10x10/2★` have.
pub(super) fn is_figures(line: &str) -> bool {
    let is_figure = |token: &str| token.starts_with(|c: char| c.is_ascii_digit()) || is_star(token);
    // A line of asterisks is a border.
    tokens(line).any(|token| is_figure(&token) && token != "*")
        && tokens(line).all(|token| is_figure(&token) || ["x", "k", "n", "size"].contains(&&*token))
}

impl Stars {
    /// The board with the least number of stars that gives exactly one solution, or else with 1.
    pub(super) fn searched(&self, options: &Options) -> Result<Stars> {
        let started = std::time::Instant::now();
        let noted = |stars: usize, origin: Origin, outcome: String| {
            let mut puzzle = Stars { stars, origin, ..self.clone() };
            puzzle.notes.push(format!("the number of stars is not stated, {outcome}"));
            Ok(puzzle)
        };
        if most(self.size()) == 1 {
            return Ok(Stars { origin: Origin::Searched, ..self.clone() });
        }
        for stars in 1..=most(self.size()) {
            let outcome = crate::jobs::solve_asking(
                &self.clone().with_stars(stars)?,
                true,
                &options.since(started),
            )?;
            match outcome.unique {
                Some(true) => {
                    let least = counted(stars, "star");
                    let why = format!("and {least} is the least that gives exactly one solution");
                    return noted(stars, Origin::Searched, why);
                }
                None if outcome.status != crate::Status::Unsatisfiable => {
                    let why = "and the search for it was stopped; give ‹stars N›";
                    return noted(1, Origin::Stopped, why.to_owned());
                }
                _ => {}
            }
        }
        let why = "and none gives exactly one solution, so it is 1 star; ‹stars N› sets another";
        noted(1, Origin::Searched, why.to_owned())
    }

    /// Ends a job on a board whose number of stars is not known.
    pub(super) fn check_number(&self) -> Result<()> {
        match self.origin {
            Origin::Stated | Origin::Searched => Ok(()),
            Origin::Unstated | Origin::Stopped => Err(Error::Stopped),
        }
    }
}
