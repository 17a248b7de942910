//! Bytes as lines of text, and users' text in messages.

use std::io::{self, BufRead, BufReader, Cursor, Read};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

pub(crate) use puzzlesat_solver::error::shown;

use crate::puzzle::{Error, Result};

/// The longest line that is read.
pub(crate) const MAX_LINE_BYTES: usize = 64 << 20;
/// The most text that is held in memory at once.
pub(crate) const MAX_FILE_BYTES: usize = 1 << 30;

const BUFFER_BYTES: usize = 64 << 10;

/// The lines of `input` without their endings, read as they are asked for. Nothing follows an error.
pub(crate) fn lines(input: impl Read) -> impl Iterator<Item = Result<String>> {
    let mut reader = Some(LineReader::new(input));
    std::iter::from_fn(move || {
        let line = reader.as_mut()?.next_line().map(|line| line.map(str::to_owned));
        reader.take_if(|_| line.is_err());
        line.transpose()
    })
}

/// All the lines of `input`, joined by `\n`.
pub(crate) fn read_all(input: impl Read) -> Result<String> {
    let mut reader = LineReader::new(input);
    let mut text = String::new();
    while let Some(line) = reader.next_line()? {
        if text.len() + line.len() > MAX_FILE_BYTES {
            return Err(too_large());
        }
        text.extend([line, "\n"]);
    }
    text.pop();
    Ok(text)
}

fn too_large() -> Error {
    Error::input(format!("the input is over {} GB; give a smaller one", MAX_FILE_BYTES >> 30))
}

fn unreadable(cause: io::Error) -> Error {
    Error::input(format!("cannot be read: {cause}"))
}

/// Splits text at `\n`, `\r\n` and a lone `\r`. UTF-8 streams, and any other encoding is decoded whole.
struct LineReader<R> {
    input: BufReader<R>,
    /// The rest of the input as UTF-8, once it has turned out to be something else.
    decoded: Option<Cursor<String>>,
    /// Whether anything but ASCII has been read as UTF-8.
    is_utf8: bool,
    /// The text up to the next `\n`, of which `consumed` bytes have been handed out.
    block: String,
    consumed: usize,
    line: usize,
}

impl<R: Read> LineReader<R> {
    fn new(input: R) -> Self {
        let (input, block) = (BufReader::with_capacity(BUFFER_BYTES, input), String::new());
        LineReader { input, decoded: None, is_utf8: false, block, consumed: 0, line: 0 }
    }

    fn next_line(&mut self) -> Result<Option<&str>> {
        self.line += 1;
        if matches!(&self.block[self.consumed..], "" | "\n") {
            self.refill()?;
        }
        let rest = &self.block[self.consumed..];
        let ending = rest.find('\r').or(rest.strip_suffix('\n').map(str::len));
        self.consumed += ending.map_or(rest.len(), |ending| ending + 1);
        // Files that were joined together have a mark at each start, and DOS ones at each end.
        let line = rest[..ending.unwrap_or(rest.len())].trim_matches(['\u{FEFF}', '\x1A']);
        Ok((ending.is_some() || !line.is_empty()).then_some(line))
    }

    fn refill(&mut self) -> Result<()> {
        let mut bytes = std::mem::take(&mut self.block).into_bytes();
        bytes.clear();
        self.consumed = 0;
        let source: &mut dyn BufRead = match &mut self.decoded {
            Some(decoded) => decoded,
            None => &mut self.input,
        };
        source.take(MAX_LINE_BYTES as u64 + 1).read_until(b'\n', &mut bytes).map_err(unreadable)?;
        let is_utf16 = matches!(bytes[..], [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..]);
        let problem = if bytes.contains(&0) && !is_utf16 {
            "this is binary data, not text; save it as text or CSV in UTF-8, or give the file its own ending: .xlsx, .gz, .xz or .bz2".to_owned()
        } else if bytes.len() > MAX_LINE_BYTES {
            format!("this line is over {} MB; break it into shorter lines", MAX_LINE_BYTES >> 20)
        } else {
            match String::from_utf8(bytes) {
                Ok(block) => {
                    (self.is_utf8, self.block) = (self.is_utf8 || !block.is_ascii(), block)
                }
                Err(other) => return self.decode(other.into_bytes()).and_then(|()| self.refill()),
            }
            return Ok(());
        };
        Err(Error::at_line(self.line, problem))
    }

    /// Decodes `bytes`, which are not UTF-8, and all that follows them.
    fn decode(&mut self, mut bytes: Vec<u8>) -> Result<()> {
        let damaged = |line: usize, encoding: &str| {
            let problem = format!(
                "this line is not {encoding}, as the text before it is; retype it, and save the file as UTF-8"
            );
            Error::at_line(line, problem)
        };
        if self.is_utf8 {
            return Err(damaged(self.line, "UTF-8"));
        }
        let mut rest = self.input.by_ref().take(MAX_FILE_BYTES as u64);
        if rest.read_to_end(&mut bytes).map_err(unreadable)? == MAX_FILE_BYTES {
            return Err(too_large());
        }
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(&bytes, true);
        let (text, encoding, is_damaged) =
            detector.guess(None, Utf8Detection::Allow).decode(&bytes);
        if is_damaged {
            let intact = text.split(char::REPLACEMENT_CHARACTER).next().unwrap_or_default();
            return Err(damaged(self.line + intact.matches('\n').count(), encoding.name()));
        }
        self.decoded = Some(Cursor::new(text.into_owned()));
        Ok(())
    }
}
