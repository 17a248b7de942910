//! How a message names a setting, without knowing who will show it.
//!
//! The library writes `‹box 1x7›` or `‹whole›`. Each front end respells that as its own way out:
//! `--box 1x7` on the command line, `box="1x7"` in Python, and a field's label on the page.

/// `message` with each setting in it replaced by `spell(name, value)`.
pub fn respelled(message: &str, spell: impl Fn(&str, Option<&str>) -> String) -> String {
    let mut parts = message.split('‹');
    let mut text = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let setting = part.split_once('›').map(|(setting, rest)| match setting.split_once(' ') {
            Some((name, value)) => (name, Some(value), rest),
            None => (setting, None, rest),
        });
        match setting {
            Some((name, value, rest))
                if name.chars().all(|c| c.is_ascii_lowercase() || c == '-') =>
            {
                text.extend([&spell(name, value), rest]);
            }
            _ => text.extend(["‹", part]),
        }
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_settings_are_respelled() {
        let spell = |name: &str, value: Option<&str>| format!("{name}={value:?}");
        assert_eq!(
            respelled("‹Tür 2›, ‹: drop ‹whole› or give ‹box 1x7›", spell),
            "‹Tür 2›, ‹: drop whole=None or give box=Some(\"1x7\")"
        );
    }
}
