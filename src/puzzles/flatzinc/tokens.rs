//! The words, numbers and marks of FlatZinc.

use crate::input::shown;
use crate::puzzle::{Error, Result};

/// No number may be further from 0, which leaves room to add a few.
pub(super) const MAX_MAGNITUDE: i64 = 1 << 60;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Name,
    Int(i64),
    Float,
    /// A mark such as `::`, or a quoted text.
    Other,
    End,
}

/// A text, and its next token.
pub(super) struct Tokens<'t> {
    pub kind: Kind,
    pub text: &'t str,
    pub line: usize,
    rest: &'t str,
}

impl<'t> Tokens<'t> {
    pub fn new(text: &'t str) -> Result<Tokens<'t>> {
        let mut tokens = Tokens { kind: Kind::End, text: "", line: 1, rest: text };
        tokens.advance().map(|_| tokens)
    }

    /// Returns the token that it leaves behind.
    pub fn advance(&mut self) -> Result<&'t str> {
        let mut line = self.line;
        loop {
            let token = self.rest.trim_start();
            line += self.rest[..self.rest.len() - token.len()].matches('\n').count();
            self.rest = token;
            match token.starts_with('%') {
                true => self.rest = &token[token.find('\n').unwrap_or(token.len())..],
                false => break,
            }
        }
        let rest = self.rest;
        if !rest.is_empty() {
            self.line = line;
        }
        let word_end = |start: usize| {
            let is_inside = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'_';
            start + rest.bytes().skip(start).take_while(is_inside).count()
        };
        let (kind, length) = match rest.as_bytes() {
            [] => (Kind::End, 0),
            [b'a'..=b'z' | b'A'..=b'Z' | b'_', ..] => (Kind::Name, word_end(1)),
            [b'0'..=b'9', ..] | [b'-', b'0'..=b'9', ..] => {
                let whole = word_end(1);
                let mut end = whole;
                // A float goes on after its point, and after the sign of its exponent.
                while let [b'.' | b'+' | b'-', b'0'..=b'9', ..] = rest.as_bytes()[end..] {
                    end = word_end(end + 1);
                }
                (self.number(&rest[..end])?, end)
            }
            [b'.', b'.', ..] | [b':', b':', ..] => (Kind::Other, 2),
            [b'"', inside @ ..] => {
                let mut is_escaped = false;
                let end = inside.iter().position(|&byte| {
                    let is_end = byte == b'"' && !is_escaped;
                    is_escaped = byte == b'\\' && !is_escaped;
                    is_end || byte == b'\n'
                });
                let end = end.filter(|&end| inside[end] == b'"');
                (Kind::Other, end.ok_or_else(|| self.error("a quoted text has no end"))? + 2)
            }
            _ => (Kind::Other, rest.chars().next().map_or(0, char::len_utf8)),
        };
        (self.kind, self.rest) = (kind, &rest[length..]);
        Ok(std::mem::replace(&mut self.text, &rest[..length]))
    }

    fn number(&self, text: &str) -> Result<Kind> {
        let (sign, digits) = text.strip_prefix('-').map_or((1, text), |digits| (-1, digits));
        let whole = match digits.split_at_checked(2) {
            Some(("0x", digits)) => i64::from_str_radix(digits, 16),
            Some(("0o", digits)) => i64::from_str_radix(digits, 8),
            _ => digits.parse(),
        };
        match whole {
            Ok(whole) if whole <= MAX_MAGNITUDE => Ok(Kind::Int(sign * whole)),
            _ if text.contains(['.', 'e', 'E']) && text.parse::<f64>().is_ok() => Ok(Kind::Float),
            _ => Err(self.error(format!("`{}` is no number from -2^60 to 2^60", shown(text)))),
        }
    }

    pub fn error(&self, message: impl Into<String>) -> Error {
        Error::at_line(self.line, message)
    }

    pub fn expected(&self, what: &str) -> Error {
        self.error(match self.kind {
            Kind::End => format!("the text ends where {what} should come"),
            Kind::Float => "floats are not supported; state the model in integers".to_owned(),
            _ => format!("expected {what}, not `{}`", shown(self.text)),
        })
    }

    /// Passes over this token, if it is next.
    pub fn takes(&mut self, text: &str) -> Result<bool> {
        if self.text == text { self.advance().map(|_| true) } else { Ok(false) }
    }

    pub fn expect(&mut self, text: &str) -> Result<()> {
        if self.takes(text)? { Ok(()) } else { Err(self.expected(&format!("`{text}`"))) }
    }

    pub fn name(&mut self) -> Result<&'t str> {
        if self.kind == Kind::Name { self.advance() } else { Err(self.expected("a name")) }
    }

    pub fn int(&mut self) -> Result<i64> {
        let Kind::Int(value) = self.kind else { return Err(self.expected("a whole number")) };
        self.advance().map(|_| value)
    }

    /// The ends of `1..8`.
    pub fn range(&mut self) -> Result<[i64; 2]> {
        let least = self.int()?;
        self.expect("..")?;
        Ok([least, self.int()?])
    }

    /// Items between commas, up to and with the mark that closes them.
    pub fn list<T>(
        &mut self,
        close: &str,
        mut item: impl FnMut(&mut Self) -> Result<T>,
    ) -> Result<Vec<T>> {
        let mut items = Vec::new();
        while !self.takes(close)? {
            items.push(item(self)?);
            if self.text != close && !self.takes(",")? {
                return Err(self.expected(&format!("`,` or `{close}`")));
            }
        }
        Ok(items)
    }

    /// Passes over a bracket and all that it holds. Counting them takes no stack, however deep.
    pub fn skip_brackets(&mut self) -> Result<()> {
        let mut depth = 0;
        loop {
            match self.text {
                "(" | "[" | "{" => depth += 1,
                ")" | "]" | "}" if depth > 0 => depth -= 1,
                "" | ";" if depth > 0 => return Err(self.expected("a closing bracket")),
                _ if depth == 0 => return Ok(()),
                _ => {}
            }
            self.advance()?;
        }
    }
}
