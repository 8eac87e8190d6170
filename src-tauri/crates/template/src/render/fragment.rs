//! Text that remembers who wrote each stretch of it.

use std::ops::Range;

use hexloom_model::Result;

use crate::limits::{self, MAX_PIECES, MAX_PROMPT_BYTES};

/// Whose text a piece is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Origin {
    /// The template with this index.
    Template(u32),
    /// Whichever template comes to print it: the markup of a ready-made part, a flag, coordinates.
    Printer,
    /// The tile with this index.
    Tile(u32),
    /// The stored plan.
    Plan,
    /// Text that no tile holds: messages, variables, generated plans.
    Nobody,
}

impl Origin {
    pub(super) fn is_template(self) -> bool {
        matches!(self, Self::Template(_) | Self::Printer)
    }

    pub(super) fn printed_by(self, printer: Self) -> Self {
        if self == Self::Printer { printer } else { self }
    }
}

/// What may still be done to a piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// It is tidied, and its tags are the prompt's structure.
    Markup,
    /// It follows the escape mode.
    Body,
    /// It is escaped already.
    Escaped,
}

/// A stretch of text. It starts where the one before it ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Piece {
    pub(super) end: usize,
    pub(super) origin: Origin,
    pub(super) kind: Kind,
}

/// Text with its pieces. Once it would pass its limit it takes no more, and [`Fragment::check`] fails.
#[derive(Debug)]
pub(super) struct Fragment {
    pub(super) text: String,
    pub(super) pieces: Vec<Piece>,
    limit: usize,
    is_overfull: bool,
}

impl Default for Fragment {
    fn default() -> Self {
        Self::new(0, 0, MAX_PROMPT_BYTES)
    }
}

impl Fragment {
    pub(super) fn new(bytes: usize, pieces: usize, limit: usize) -> Self {
        Self { text: String::with_capacity(bytes), pieces: Vec::with_capacity(pieces), limit, is_overfull: false }
    }

    #[inline]
    pub(super) fn check(&self) -> Result<()> {
        if self.is_overfull { Err(limits::too_large()) } else { Ok(()) }
    }

    #[inline]
    pub(super) fn push(&mut self, text: &str, origin: Origin, kind: Kind) {
        let end = self.text.len() + text.len();
        self.is_overfull |= end > self.limit || self.pieces.len() > MAX_PIECES;
        if text.is_empty() || self.is_overfull {
            return;
        }
        self.text.push_str(text);
        match self.pieces.last_mut() {
            Some(last) if (last.origin, last.kind) == (origin, kind) => last.end = end,
            _ => self.pieces.push(Piece { end, origin, kind }),
        }
    }

    pub(super) fn push_escaped(&mut self, text: &str, origin: Origin) {
        let mut copied = 0;
        for (at, byte) in text.bytes().enumerate() {
            let entity = match byte {
                b'&' => "&amp;",
                b'<' => "&lt;",
                b'>' => "&gt;",
                b'"' => "&quot;",
                b'\'' => "&apos;",
                _ => continue,
            };
            self.push(&text[copied..at], origin, Kind::Escaped);
            self.push(entity, origin, Kind::Escaped);
            copied = at + 1;
            if self.is_overfull {
                return;
            }
        }
        self.push(&text[copied..], origin, Kind::Escaped);
    }

    /// Appends a piece, escaping it unless that has been done.
    pub(super) fn push_escaped_once(&mut self, text: &str, origin: Origin, kind: Kind) {
        if kind == Kind::Escaped { self.push(text, origin, kind) } else { self.push_escaped(text, origin) }
    }

    pub(super) fn append(&mut self, view: View<'_>, range: Range<usize>) {
        view.within(range).for_each(|(text, origin, kind)| self.push(text, origin, kind));
    }

    pub(super) fn view(&self) -> View<'_> {
        View { text: &self.text, pieces: &self.pieces }
    }
}

/// Text and pieces that are held elsewhere.
#[derive(Clone, Copy)]
pub(super) struct View<'a> {
    pub(super) text: &'a str,
    pub(super) pieces: &'a [Piece],
}

impl<'a> View<'a> {
    pub(super) fn iter(self) -> impl Iterator<Item = (&'a str, Origin, Kind)> + Clone {
        self.within(0..self.text.len())
    }

    /// The pieces in a range of bytes, cut to it.
    pub(super) fn within(self, range: Range<usize>) -> impl Iterator<Item = (&'a str, Origin, Kind)> + Clone {
        let first = self.pieces.partition_point(|piece| piece.end <= range.start);
        self.pieces[first..].iter().scan(range.start, move |start, piece| {
            let end = piece.end.min(range.end);
            let text = self.text.get(std::mem::replace(start, end)..end).filter(|text| !text.is_empty())?;
            Some((text, piece.origin, piece.kind))
        })
    }
}
