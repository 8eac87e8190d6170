//! Makes what the templates wrote into a prompt: clean-up, escaping and the source map.

use hexloom_model::{Code, Diagnostic, Result};

use super::Rendered;
use super::fragment::{Fragment, Kind, Origin, View};
use super::guard::Guard;
use super::snapshot::Snapshot;
use crate::limits::{MAX_DIAGNOSTICS, MAX_PROMPT_BYTES};
use crate::{Escape, Prompt, Span};

impl Rendered {
    pub(crate) fn into_prompt(mut self, snapshot: &Snapshot, escape: Escape) -> Result<Prompt> {
        let view = self.fragment.view();
        let mut guard = Guard::new(view);
        let fragment = tidied(view, |output, start, text, origin, kind| match (escape, kind) {
            (Escape::Guard, Kind::Body) => guard.write(output, start, text, origin),
            (Escape::Xml, _) => {
                text.split(is_forbidden_in_xml).for_each(|text| output.push_escaped_once(text, origin, kind))
            }
            _ => output.push(text, origin, kind),
        });
        fragment.check().map_err(|error| self.program.locate_at_start(error))?;
        for (origin, tag) in guard.escaped.into_iter().take(MAX_DIAGNOSTICS) {
            let message = format!("The tag “{tag}” in this text was escaped, so that the prompt keeps its structure");
            let hint = "It is written with &lt; instead. With the escape mode none, it stays as typed.";
            let mut warning = Diagnostic::warning(Code::EscapedTag, message).with_hint(hint);
            warning.coords = self.coords_of(origin, snapshot).map(str::to_owned);
            self.warnings.push(warning);
        }
        self.fragment = fragment;
        Ok(self.into_bare_prompt(snapshot))
    }

    pub(crate) fn into_bare_prompt(self, snapshot: &Snapshot) -> Prompt {
        let mut spans: Vec<Span> = Vec::with_capacity(self.fragment.pieces.len());
        let (mut start, mut last_origin) = (0, None);
        for piece in &self.fragment.pieces {
            match spans.last_mut().filter(|_| last_origin == Some(piece.origin)) {
                Some(last) => last.end = piece.end,
                None => {
                    let coords = self.coords_of(piece.origin, snapshot).map(str::to_owned);
                    spans.push(Span { start, end: piece.end, coords, is_markup: piece.origin.is_template() });
                }
            }
            (start, last_origin) = (piece.end, Some(piece.origin));
        }
        Prompt { text: self.fragment.text, spans, diagnostics: self.warnings, ..Prompt::default() }
    }

    fn coords_of<'a>(&'a self, origin: Origin, snapshot: &'a Snapshot) -> Option<&'a str> {
        match origin {
            Origin::Template(unit) => Some(&*self.program.units[unit as usize].template.coords),
            origin => snapshot.coords_of(origin),
        }
        .filter(|coords| !coords.is_empty())
    }
}

/// Tidies the markup: no CRLF, at most two line breaks in a row, and no white space at the ends.
/// Every other piece goes through `write`, with its offset in the view.
pub(super) fn tidied(view: View<'_>, mut write: impl FnMut(&mut Fragment, usize, &str, Origin, Kind)) -> Fragment {
    let mut output = Fragment::new(view.text.len(), view.pieces.len(), MAX_PROMPT_BYTES);
    let (mut start, mut breaks) = (0, 0);
    for (text, origin, kind) in view.iter() {
        if kind == Kind::Markup {
            let text = if output.text.is_empty() { text.trim_start() } else { text };
            squeeze(text, &mut breaks, |kept| output.push(kept, origin, kind));
        } else {
            write(&mut output, start, text, origin, kind);
            breaks = 0;
        }
        start += text.len();
    }
    while let Some(mut last) = output.pieces.pop_if(|last| last.kind == Kind::Markup) {
        let start = output.pieces.last().map_or(0, |before| before.end);
        last.end = start + output.text[start..].trim_end().len();
        output.text.truncate(last.end);
        if last.end > start {
            output.pieces.push(last);
            break;
        }
    }
    output
}

/// Passes on what is kept of some markup. `breaks` counts the line breaks in a row that the output ends with.
fn squeeze(text: &str, breaks: &mut usize, mut keep: impl FnMut(&str)) {
    let (mut kept, mut line_start) = (0, 0);
    while let Some(at) = next_break(&text[line_start..]).map(|found| line_start + found) {
        let line_end = if text[line_start..at].ends_with('\r') { at - 1 } else { at };
        *breaks = if line_end == line_start { *breaks + 1 } else { 1 };
        line_start = at + 1;
        if *breaks > 2 || line_end < at {
            keep(&text[kept..line_end]);
            kept = if *breaks > 2 { line_start } else { at };
        }
    }
    if line_start < text.len() {
        *breaks = 0;
    }
    keep(&text[kept..]);
}

/// Most markup is a few bytes between two values, for which a vector search does not pay.
fn next_break(text: &str) -> Option<usize> {
    if text.len() < 32 { text.bytes().position(|byte| byte == b'\n') } else { memchr::memchr(b'\n', text.as_bytes()) }
}

fn is_forbidden_in_xml(c: char) -> bool {
    matches!(c, '\0'..='\u{8}' | '\u{b}' | '\u{c}' | '\u{e}'..='\u{1f}' | '\u{fffe}' | '\u{ffff}')
}
