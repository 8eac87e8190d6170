//! Turns bytes into text, whichever editor or program wrote them.

use std::fmt;

use encoding_rs::WINDOWS_1252;
use hexloom_model::{Code, Diagnostic, Result};

/// Text that was read from bytes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Decoded {
    /// The text, without a byte order mark. Line breaks are as they were.
    pub text: String,
    /// Whether the bytes were neither UTF-8 nor marked, so that the encoding is a guess.
    pub guessed: bool,
}

/// Reads UTF-8, or UTF-16 or UTF-32 with a byte order mark. Other text is guessed to be unmarked UTF-16 or UTF-32 if it
/// has their shape, and else Windows-1252. Binary data is the error `bad-input`.
pub fn decode(bytes: &[u8]) -> Result<Decoded> {
    match decode_bytes(bytes, false) {
        Ok((text, guess)) => Ok(Decoded { text, guessed: guess.is_some() }),
        Err(binary) => Err(Diagnostic::error(Code::BadInput, format!("The input is {binary}"))),
    }
}

/// How text was read that did not say how to read it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Guess {
    Unmarked(&'static str),
    Windows1252,
    Mixed,
}

/// Why bytes are not text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Binary {
    Known(&'static str),
    Damaged(&'static str),
    Nul { line: usize },
    Controls,
}

const FORMATS: [(&[u8], &str); 9] = [
    (b"\x89PNG\r\n", "a PNG image"),
    (b"\xff\xd8\xff", "a JPEG image"),
    (b"%PDF-", "a PDF document"),
    (b"PK\x03\x04", "a zip archive or an office document"),
    (b"\xd0\xcf\x11\xe0", "an office document"),
    (b"\x1f\x8b", "a gzip archive"),
    (b"\x7fELF", "a program"),
    (b"SQLite format 3\0", "a SQLite database"),
    (b"\x28\xb5\x2f\xfd", "a zstd archive"),
];

/// UTF-32 comes first, because its little-endian mark starts like UTF-16's.
const WIDE: [Wide; 4] = [
    Wide { name: "UTF-32", mark: b"\xff\xfe\0\0" },
    Wide { name: "UTF-32", mark: b"\0\0\xfe\xff" },
    Wide { name: "UTF-16", mark: b"\xff\xfe" },
    Wide { name: "UTF-16", mark: b"\xfe\xff" },
];

/// `is_cut` says that the bytes stop at an arbitrary place, so an incomplete last character is dropped.
pub(crate) fn decode_bytes(bytes: &[u8], is_cut: bool) -> Result<(String, Option<Guess>), Binary> {
    if let Some((_, format)) = FORMATS.into_iter().find(|(start, _)| bytes.starts_with(start)) {
        return Err(Binary::Known(format));
    }
    for wide in WIDE {
        if let Some(body) = bytes.strip_prefix(wide.mark) {
            let text = wide.decode(body, is_cut).filter(|text| !text.contains('\0'));
            return text.map(|text| (without_marks(text), None)).ok_or(Binary::Damaged(wide.name));
        }
    }
    if bytes.contains(&0) {
        let line = bytes.iter().take_while(|byte| **byte != 0).filter(|byte| **byte == b'\n').count() + 1;
        return WIDE.into_iter().find_map(|wide| wide.guess(bytes, is_cut)).ok_or(Binary::Nul { line });
    }
    let mut bytes = bytes;
    while let Some(rest) = bytes.strip_prefix("\u{feff}".as_bytes()) {
        bytes = rest;
    }
    match str::from_utf8(bytes) {
        Ok(text) => Ok((text.to_owned(), None)),
        Err(error) if is_cut && error.error_len().is_none() => decode_bytes(&bytes[..error.valid_up_to()], false),
        Err(_) if bytes.iter().filter(|byte| is_unlike_text(char::from(**byte))).count() * 32 > bytes.len() => {
            Err(Binary::Controls)
        }
        Err(_) => Ok(decode_legacy(bytes)),
    }
}

/// A diff or a log may join UTF-8 with a few older bytes. Reading all of it as Windows-1252 would spoil the most of it.
fn decode_legacy(bytes: &[u8]) -> (String, Option<Guess>) {
    let legacy = |bytes| WINDOWS_1252.decode_without_bom_handling(bytes).0;
    let (mut sound, mut stray) = (0, 0);
    for chunk in bytes.utf8_chunks() {
        sound += chunk.valid().chars().filter(|c| !c.is_ascii()).count();
        stray += chunk.invalid().len();
    }
    if sound <= stray {
        return (legacy(bytes).into_owned(), Some(Guess::Windows1252));
    }
    (
        bytes.utf8_chunks().flat_map(|chunk| [chunk.valid().into(), legacy(chunk.invalid())]).collect(),
        Some(Guess::Mixed),
    )
}

/// A tool that converts a marked file often marks it again.
fn without_marks(mut text: String) -> String {
    text.drain(..text.len() - text.trim_start_matches('\u{feff}').len());
    text
}

/// Control characters, but for white space and those that terminals and DOS put in text.
fn is_unlike_text(c: char) -> bool {
    matches!(c, '\0'..='\x06' | '\x0e'..='\x19' | '\x1c'..='\x1f')
}

/// An encoding with units of several bytes. The mark shows their size and order.
#[derive(Clone, Copy)]
struct Wide {
    name: &'static str,
    mark: &'static [u8],
}

impl Wide {
    fn units(self, bytes: &[u8]) -> impl Iterator<Item = u32> {
        let push = |unit: u32, byte: &u8| unit << 8 | u32::from(*byte);
        bytes.chunks_exact(self.mark.len()).map(move |unit| match self.mark[0] {
            0xff => unit.iter().rev().fold(0, push),
            _ => unit.iter().fold(0, push),
        })
    }

    fn decode(self, bytes: &[u8], is_cut: bool) -> Option<String> {
        if !is_cut && !bytes.len().is_multiple_of(self.mark.len()) {
            return None;
        }
        if self.mark.len() == 4 {
            return self.units(bytes).map(char::from_u32).collect();
        }
        let mut units: Vec<u16> = self.units(bytes).map(|unit| unit as u16).collect();
        units.pop_if(|last| is_cut && (0xd800..0xdc00).contains(last));
        String::from_utf16(&units).ok()
    }

    /// Without a mark, only text that is largely in the first alphabets of Unicode can be told from binary data.
    fn guess(self, bytes: &[u8], is_cut: bool) -> Option<(String, Option<Guess>)> {
        let count = bytes.len() / self.mark.len();
        let ascii = self.units(bytes).filter(|unit| *unit < 0x80).count();
        let alphabetic = self.units(bytes).filter(|unit| *unit < 0x700).count();
        if count < 2 || ascii == 0 || alphabetic * 3 < count * 2 {
            return None;
        }
        let text = self.decode(bytes, is_cut).filter(|text| !text.contains(is_unlike_text))?;
        Some((text, Some(Guess::Unmarked(self.name))))
    }
}

impl Guess {
    pub(crate) fn warning(self, subject: &str) -> Diagnostic {
        let how = match self {
            Self::Unmarked(encoding) => format!("has no byte order mark, and was read as {encoding}"),
            Self::Windows1252 => "is not UTF-8, and was read as Windows-1252".to_owned(),
            Self::Mixed => "has bytes that are not UTF-8, which were read as Windows-1252".to_owned(),
        };
        Diagnostic::warning(Code::GuessedEncoding, format!("{subject} {how}"))
            .with_hint("If letters look wrong, convert it to UTF-8.")
    }
}

impl fmt::Display for Binary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Known(format) => write!(f, "binary ({format}), not text"),
            Self::Damaged(encoding) => write!(f, "marked as {encoding}, but damaged or binary"),
            Self::Nul { line } => write!(f, "binary (a NUL byte on line {line}), not text"),
            Self::Controls => f.write_str("binary (many control bytes), not text"),
        }
    }
}
