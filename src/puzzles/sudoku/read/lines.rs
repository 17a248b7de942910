//! The input as lines, which the parser of another format can also take as bytes.

use std::io::{self, Read};

use crate::puzzle::{Error, Result};

pub(super) struct Lines<I> {
    source: std::iter::Fuse<I>,
    /// The number of the current line, from 1.
    pub number: usize,
    /// The current line with its ending, of which `taken` bytes have been read.
    held: String,
    taken: usize,
    /// What made reading bytes fail.
    pub failure: Option<Error>,
}

impl<I: Iterator<Item = Result<String>>> Lines<I> {
    pub fn new(source: I) -> Self {
        Lines { source: source.fuse(), number: 0, held: String::new(), taken: 0, failure: None }
    }

    /// The rest of the current line, or else the next one.
    pub fn next_line(&mut self) -> Option<Result<String>> {
        let rest = self.held.get(self.taken..).and_then(|rest| rest.strip_suffix('\n'));
        let rest = rest.map(|rest| Ok(rest.to_owned()));
        self.taken = self.held.len();
        rest.or_else(|| self.source.next().inspect(|_| self.number += 1))
    }

    /// Makes this text the rest of the current line.
    pub fn put_back(&mut self, text: &str) {
        (self.held, self.taken) = (format!("{text}\n"), 0);
    }

    /// Skips spaces and commas within the line, and says whether `sign` comes next.
    pub fn goes_on_with(&mut self, sign: char) -> bool {
        let rest = self.held.get(self.taken..).unwrap_or_default().trim_start_matches([' ', ',']);
        self.taken = self.held.len() - rest.len();
        rest.starts_with(sign)
    }

    /// Goes on to the next line after line `past` that starts with `sign`, which may be the current one.
    pub fn skip_to(&mut self, sign: char, past: usize) {
        while self.number <= past || !self.held.starts_with(sign) {
            self.taken = self.held.len();
            match self.next_line() {
                Some(Ok(line)) => self.put_back(&line),
                _ => return,
            }
        }
        self.taken = 0;
    }
}

impl<I: Iterator<Item = Result<String>>> Read for Lines<I> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.taken == self.held.len() {
            match self.next_line() {
                Some(Ok(line)) => self.put_back(&line),
                Some(Err(failure)) => self.failure = Some(failure),
                None => {}
            }
        }
        let count = (&self.held.as_bytes()[self.taken..]).read(buffer)?;
        self.taken += count;
        Ok(count)
    }
}
