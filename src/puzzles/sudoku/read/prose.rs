//! Tells words that cannot matter, such as a title, from words that may state a rule.
//!
//! Prose is never turned into rules. It is only held against the rules that the puzzle has, so that
//! a puzzle is not answered without one that its setter describes.

use crate::input::grid::tokens;
use crate::puzzles::sudoku::rules::Statement;

/// The cure for a refusal that comes from here.
pub(super) const CURE: &str =
    "add the rule that is meant, or the rule `no-other-rules` to go on without it";

/// How the words for a variant start, and the rules that each may describe.
const VARIANTS: &[(&[&str], &[&str])] = &[
    (&["knight", "antiknight"], &["anti-knight"]),
    (&["kings", "antiking", "touchless"], &["anti-king"]),
    (
        &["diagonal", "sudokux", "xsudoku"],
        &["diagonals", "diagonal+", "diagonal-", "little-killer", "anti-king"],
    ),
    (&["killer"], &["cage", "little-killer"]),
    (&["cage"], &["cage"]),
    (&["jigsaw", "irregular", "squiggl", "nonomino"], &["regions"]),
    (&["windoku", "hyper", "girandola", "extraregion"], &["extra-region"]),
    (&["disjoint"], &["disjoint-groups"]),
    (&["nonconsecutive"], &["non-consecutive"]),
    (&["consecutive"], &["non-consecutive", "difference", "renban"]),
    (&["kropki"], &["difference", "ratio"]),
    (&["xv"], &["xv", "negative-xv"]),
    (&["odd", "evenodd", "parity"], &["odd", "even"]),
    (&["thermo"], &["thermo", "slow-thermo"]),
    (&["arrow"], &["arrow", "little-killer"]),
    (&["palindrom"], &["palindrome"]),
    (&["betweenline"], &["between"]),
    (&["renban"], &["renban"]),
    (&["whisper"], &["whispers"]),
    (&["regionsum"], &["region-sum"]),
    (&["entrop"], &["entropic"]),
    (&["modular"], &["modular"]),
    (&["zipper"], &["zipper"]),
    (&["clone"], &["clone"]),
    (&["quadruple"], &["quadruple"]),
    (&["fortress"], &["minimum", "maximum"]),
    (&["sandwich"], &["sandwich"]),
    (&["xsum"], &["x-sum"]),
    (&["skyscraper"], &["skyscraper"]),
    (&["antiqueen", "argyle", "greaterthan", "inequalit", "futoshiki", "product", "prime"], &[]),
];
/// Words with which a sentence demands something of the values.
const DEMANDS: [&str; 20] = [
    "must",
    "cannot",
    "repeat",
    "repeats",
    "touch",
    "touching",
    "adjacent",
    "neighbours",
    "neighbors",
    "orthogonally",
    "sum",
    "sums",
    "differ",
    "increase",
    "greater",
    "larger",
    "smaller",
    "shaded",
    "equal",
    "identical",
];
/// Of those, the ones that plain Sudoku is described with.
const PLAIN_DEMANDS: [&str; 4] = ["must", "cannot", "repeat", "repeats"];
/// Names of a field that would hold rules.
const RULE_FIELDS: [&str; 8] =
    ["variant", "variants", "constraint", "constraints", "regions", "areas", "rules", "ruleset"];

/// The first sentence of `text` that may state a rule which is not among `rules`.
pub(super) fn unheld<'t>(text: &'t str, rules: &[Statement]) -> Option<&'t str> {
    let mut sentences = text.split(['.', '\n']).filter(|part| part.contains(char::is_alphabetic));
    sentences.find(|sentence| is_unheld(sentence, rules)).map(str::trim)
}

fn is_unheld(sentence: &str, rules: &[Statement]) -> bool {
    let words: Vec<String> = tokens(sentence).collect();
    let has = |wanted: &str| words.iter().any(|word| word == wanted);
    // A name may be written as two words, as in `anti-king` and `Sudoku X`.
    let pairs: Vec<String> = words.windows(2).map(<[String]>::concat).collect();
    let is_named = |start: &&str| {
        words.iter().any(|word| word.starts_with(start))
            || pairs
                .iter()
                .any(|pair| pair.strip_suffix('s').unwrap_or(pair) == *start || pair == start)
    };
    let is_held = |kinds: &[&str]| rules.iter().any(|rule| kinds.contains(&rule.name()));
    let named: Vec<_> = VARIANTS.iter().filter(|(starts, _)| starts.iter().any(is_named)).collect();
    if !named.is_empty() {
        return !named.iter().all(|(_, kinds)| is_held(kinds));
    }
    let is_plain = (has("row") || has("rows")) && (has("column") || has("columns"));
    let is_field = words.first().is_some_and(|first| RULE_FIELDS.contains(&&**first));
    (is_field && rules.is_empty() && !is_plain && !words.iter().any(|word| is_classic(word)))
        || DEMANDS.iter().any(|demand| has(demand) && !(is_plain && PLAIN_DEMANDS.contains(demand)))
}

fn is_classic(word: &str) -> bool {
    ["classic", "standard", "normal", "regular", "plain", "none"].contains(&word)
}

/// Whether a column with this title may say what kind of Sudoku each row is.
pub(super) fn may_hold_rules(title: &str) -> bool {
    ["type", "kind", "notes", "comment"].contains(&title) || unheld(title, &[]).is_some()
}

/// A field as a sentence, unless its value says that there is nothing of the kind.
pub(super) fn of_field(name: &str, value: &str) -> Option<String> {
    let is_unset =
        ["", "0", "false", "no", "null", "[]", "{}", "-"].contains(&&*value.to_lowercase());
    (!is_unset).then(|| format!("{name}: {value}"))
}

/// The number of rows that a line such as `9x9` or `size 9` states.
pub(super) fn stated_size(text: &str) -> Option<usize> {
    match &tokens(text).take(5).collect::<Vec<_>>()[..] {
        [label, side] if label == "size" => side.parse().ok(),
        [rows, by, columns] | [_, rows, by, columns] if by == "x" && rows == columns => {
            rows.parse().ok()
        }
        _ => None,
    }
}

/// Whether a field beside a puzzle of `cells` cells is a map of regions. In a solution, no value
/// follows itself within a row.
pub(super) fn is_region_map(field: &str, cells: usize) -> bool {
    let repeats = || field.as_bytes().windows(2).filter(|pair| pair[0] == pair[1]).count();
    field.len() == cells && field.chars().all(char::is_alphanumeric) && repeats() > cells.isqrt()
}
