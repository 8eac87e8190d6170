//! Keeps a person's text from closing an element that it stands in, or forging a status.

use std::collections::HashMap;

use super::fragment::{Fragment, Kind, Origin, View};
use crate::limits::MAX_DIAGNOSTICS;

const STATUS: &str = "hexplan-status";

/// How far a tag that is cut off at the end of one text is followed into the next.
const LOOKAHEAD: usize = 256;

pub(super) struct Guard<'a> {
    view: View<'a>,
    /// The markup is scanned only as far as needed, since most text holds no closing tag.
    scanned: usize,
    elements: Elements,
    /// For each origin that had a tag escaped, the first such tag.
    pub(super) escaped: Vec<(Origin, String)>,
}

impl<'a> Guard<'a> {
    pub(super) fn new(view: View<'a>) -> Self {
        Self { view, scanned: 0, elements: Elements::default(), escaped: Vec::new() }
    }

    /// Writes the text that is at `start` in the view.
    pub(super) fn write(&mut self, output: &mut Fragment, start: usize, text: &str, origin: Origin) {
        let mut copied = 0;
        // How many of each enclosing element the text itself has opened, up to `counted`.
        let (mut own, mut counted) = (HashMap::<&str, usize>::new(), 0);
        for at in memchr::memchr_iter(b'<', text.as_bytes()) {
            let rest = &text[at + 1..];
            if rest.len() > LOOKAHEAD && !may_be_guarded(rest.as_bytes()) {
                continue;
            }
            let continued;
            let mut tag = Tag::at(rest);
            if tag.after.is_empty() {
                continued = rest.to_owned() + &self.bodies_from(start + text.len());
                tag = Tag::at(&continued);
            }
            if !tag.name.eq_ignore_ascii_case(STATUS) {
                if !tag.is_closing || !self.encloses(start, tag.name) {
                    continue;
                }
                for name in opening_tags(&text[std::mem::replace(&mut counted, at)..at]) {
                    if self.elements.is_open(name) {
                        *own.entry(name).or_default() += 1;
                    }
                }
                if let Some(open @ 1..) = own.get_mut(Tag::at(rest).name) {
                    *open -= 1;
                    continue;
                }
            }
            output.push(&text[copied..at], origin, Kind::Body);
            output.push("&lt;", origin, Kind::Body);
            copied = at + 1;
            if self.escaped.len() < MAX_DIAGNOSTICS && self.escaped.iter().all(|(known, _)| *known != origin) {
                self.escaped.push((origin, format!("<{}{:.80}>", if tag.is_closing { "/" } else { "" }, tag.name)));
            }
            if output.check().is_err() {
                return;
            }
        }
        output.push(&text[copied..], origin, Kind::Body);
    }

    /// The start of the text that follows without any markup between.
    fn bodies_from(&self, start: usize) -> String {
        let end = self.view.text.floor_char_boundary(start + LOOKAHEAD);
        self.view.within(start..end).take_while(|(.., kind)| *kind != Kind::Markup).map(|(text, ..)| text).collect()
    }

    /// Whether the markup before `start` has left an element of that name open.
    fn encloses(&mut self, start: usize, name: &str) -> bool {
        for (text, _, kind) in self.view.within(std::mem::replace(&mut self.scanned, start)..start) {
            self.elements.read(text, kind == Kind::Markup);
        }
        self.elements.is_open(name)
    }
}

/// A quick test on what follows a `<`, which rules out nearly every one in code.
fn may_be_guarded(rest: &[u8]) -> bool {
    matches!(rest.trim_ascii_start(), [] | [b'/', ..] | [b'h' | b'H', b'e' | b'E', ..] | [b'h' | b'H'])
}

/// A tag as a lenient reader would take it, with any spaces and in any case.
struct Tag<'a> {
    is_closing: bool,
    name: &'a str,
    after: &'a str,
}

impl<'a> Tag<'a> {
    /// Reads what follows a `<`.
    fn at(text: &'a str) -> Self {
        let text = text.trim_ascii_start();
        let (is_closing, text) = text.strip_prefix('/').map_or((false, text), |text| (true, text.trim_ascii_start()));
        let (name, after) = text.split_at(text.find(|c| !is_name_char(c)).unwrap_or(text.len()));
        Self { is_closing, name, after }
    }
}

/// The names of the tags in a text that open an element beyond doubt.
fn opening_tags(text: &str) -> impl Iterator<Item = &str> {
    text.split('<').skip(1).filter(|tag| tag.starts_with(is_name_char)).filter_map(|tag| {
        let Tag { name, after, .. } = Tag::at(tag);
        let (attributes, _) = after.split_once('>')?;
        let is_opening = (attributes.is_empty() || attributes.starts_with(char::is_whitespace))
            && !attributes.trim_end().ends_with('/');
        is_opening.then_some(name)
    })
}

fn is_name_char(c: char) -> bool {
    c.is_alphanumeric() || matches!(c, '-' | '_' | '.' | ':')
}

/// Follows the tags in markup, which may be cut into pieces by the values in them.
#[derive(Default)]
struct Elements {
    /// By name in lower case.
    open: HashMap<String, usize>,
    place: Place,
    name: String,
    is_closing: bool,
    is_empty_element: bool,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Place {
    #[default]
    Outside,
    Name,
    Attributes,
}

impl Elements {
    fn is_open(&self, name: &str) -> bool {
        let count = if name.chars().any(char::is_uppercase) {
            self.open.get(&name.to_lowercase())
        } else {
            self.open.get(name)
        };
        count.is_some_and(|count| *count > 0)
    }

    fn read(&mut self, mut text: &str, is_markup: bool) {
        if !is_markup {
            // A value may supply an element's name, but nothing else of its tag.
            if self.place == Place::Name {
                self.name.extend(text.chars().take_while(|c| is_name_char(*c)).flat_map(char::to_lowercase));
            }
            return;
        }
        loop {
            if self.place == Place::Outside {
                text = &text[text.find('<').unwrap_or(text.len())..];
            }
            let Some(c) = text.chars().next() else { return };
            text = &text[c.len_utf8()..];
            self.take(c);
        }
    }

    fn take(&mut self, c: char) {
        match (self.place, c) {
            (_, '<') => {
                self.name.clear();
                (self.place, self.is_closing, self.is_empty_element) = (Place::Name, false, false);
            }
            (Place::Name, '/') if self.name.is_empty() => self.is_closing = true,
            (Place::Name, c) if is_name_char(c) => self.name.extend(c.to_lowercase()),
            _ if self.name.is_empty() => self.place = Place::Outside,
            (_, '>') => {
                self.place = Place::Outside;
                let count = self.open.entry(std::mem::take(&mut self.name)).or_default();
                *count = if self.is_closing {
                    count.saturating_sub(1)
                } else {
                    *count + usize::from(!self.is_empty_element)
                };
            }
            (_, c) => (self.place, self.is_empty_element) = (Place::Attributes, c == '/'),
        }
    }
}
