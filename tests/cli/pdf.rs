//! Reads back the text of a PDF that the command wrote, with the size of its print.

use std::collections::HashMap;
use std::path::Path;

pub struct Pdf {
    /// The first page's width and height, in points.
    pub size: [f64; 2],
    /// The lines of each page, in the order in which they were set.
    pub pages: Vec<Vec<String>>,
    /// In points.
    pub smallest_print: f64,
}

impl Pdf {
    pub fn read(path: &Path) -> Pdf {
        // One character for each byte, so that the streams stay whole.
        let letters = |bytes: &[u8]| String::from_iter(bytes.iter().copied().map(char::from));
        let file = letters(&std::fs::read(path).unwrap());
        let unpacked = |rest: &str| {
            let bytes =
                Vec::from_iter(rest.split("\nendstream").next().unwrap().chars().map(|c| c as u8));
            letters(&miniz_oxide::inflate::decompress_to_vec_zlib(&bytes).unwrap())
        };
        let streams: Vec<String> = file.split(">>\nstream\n").skip(1).map(unpacked).collect();
        // The regular font comes first, and the bold one last.
        let maps: Vec<_> = streams
            .iter()
            .filter(|own| own.contains("begincmap"))
            .map(|own| characters(own))
            .collect();
        let (mut pages, mut smallest_print) = (Vec::new(), f64::INFINITY);
        for content in &streams[..file.matches("/MediaBox").count()] {
            let (mut lines, mut map) = (Vec::new(), &maps[0]);
            for line in content.lines() {
                if let Some((font, size)) =
                    line.strip_suffix(" Tf").and_then(|own| own.split_once(' '))
                {
                    map = &maps[if font.ends_with("Bold") { maps.len() - 1 } else { 0 }];
                    smallest_print = smallest_print.min(size.parse::<f64>().unwrap() * 0.75);
                } else if let Some(string) = line.strip_suffix(" Tj") {
                    let code = |pair: &[u8]| u32::from(pair[0]) << 8 | u32::from(pair[1]);
                    lines.push(bytes_of(string).chunks(2).map(|pair| map[&code(pair)]).collect());
                }
            }
            pages.push(lines);
        }
        let mut corner = file.split_once("/MediaBox [0 0 ").unwrap().1.split([' ', ']']);
        Pdf {
            size: [(); 2].map(|()| corner.next().unwrap().parse().unwrap()),
            pages,
            smallest_print,
        }
    }

    /// A page's lines, joined by spaces.
    pub fn text(&self, page: usize) -> String {
        self.pages[page].join(" ")
    }

    #[track_caller]
    pub fn says(&self, page: usize, phrases: &[&str]) {
        let text = self.text(page);
        phrases
            .iter()
            .for_each(|phrase| assert!(text.contains(phrase), "no {phrase:?} in: {text}"));
    }
}

/// A font's character for each code.
fn characters(map: &str) -> HashMap<u32, char> {
    let pair = |line: &str| {
        let (code, character) = line.strip_prefix('<')?.strip_suffix('>')?.split_once("> <")?;
        let [code, character] = [code, character].map(|hex| u32::from_str_radix(hex, 16).ok());
        Some((code?, char::from_u32(character?)?))
    };
    map.lines().filter_map(pair).collect()
}

/// A string is hexadecimal in angle brackets, or has escapes in round ones.
fn bytes_of(string: &str) -> Vec<u8> {
    let (mut rest, mut bytes) = (&string[1..string.len() - 1], Vec::new());
    while !rest.is_empty() {
        let (byte, length) = match rest.as_bytes() {
            _ if string.starts_with('<') => (u8::from_str_radix(&rest[..2], 16).unwrap(), 2),
            [b'\\', b'0'..=b'7', ..] => (u8::from_str_radix(&rest[1..4], 8).unwrap(), 4),
            [b'\\', escaped, ..] => {
                let control = b"btn_fr".iter().position(|own| own == escaped);
                (control.map_or(*escaped, |at| 8 + at as u8), 2)
            }
            bytes => (bytes[0], 1),
        };
        bytes.push(byte);
        rest = &rest[length..];
    }
    bytes
}
