//! The YAML between two `---` lines at the top of a Markdown file.

use std::fmt::Write;

use hexloom_model::{Diagnostic, Result, TileId};
use saphyr_parser::{Event, Marker, Parser, ScalarStyle, StrInput};
use serde_json::{Map, Value};

use crate::exchange::record::{Origin, bad};

/// No key has a value that is nested deeper.
const DEEPEST: usize = 8;

pub(super) struct Split<'a> {
    pub(super) yaml: &'a str,
    /// The line of the file that the YAML begins on.
    pub(super) line: usize,
    pub(super) body: &'a str,
}

pub(super) struct Member {
    pub(super) key: String,
    /// Every scalar is text, since the key decides what it means: `title: 2025` is no number.
    pub(super) value: Value,
    pub(super) origin: Origin,
}

pub(super) fn split(text: &str) -> Option<Split<'_>> {
    let is_fence = |line: &str| line.trim_end() == "---";
    let trimmed = text.trim_start();
    let (opening, rest) = trimmed.split_once('\n')?;
    let mut length = 0;
    for line in rest.split_inclusive('\n').take_while(|_| is_fence(opening)) {
        if is_fence(line) {
            let line_number = text[..text.len() - trimmed.len()].matches('\n').count() + 2;
            return Some(Split { yaml: &rest[..length], line: line_number, body: &rest[length + line.len()..] });
        }
        length += line.len();
    }
    None
}

/// The keys of `yaml`, which begins at `start`.
pub(super) fn parse(yaml: &str, start: &Origin) -> Result<Vec<Member>> {
    let mut reader = Reader { parser: Parser::new_from_str(yaml), start };
    loop {
        match reader.next()? {
            (Event::StreamStart | Event::DocumentStart(_), _) => {}
            (Event::StreamEnd, _) => return Ok(Vec::new()),
            (Event::MappingStart(..), _) => break,
            (_, at) => return Err(reader.error("it has to be lines of the form key: value", at)),
        }
    }
    let members = reader.members(0)?;
    loop {
        match reader.next()? {
            (Event::DocumentEnd, _) => {}
            (Event::StreamEnd, _) => return Ok(members),
            (_, at) => return Err(reader.error("there is more after its end", at)),
        }
    }
}

struct Reader<'a> {
    parser: Parser<'a, StrInput<'a>>,
    start: &'a Origin,
}

impl<'a> Reader<'a> {
    fn members(&mut self, depth: usize) -> Result<Vec<Member>> {
        let (mut members, mut keys) = (Vec::new(), std::collections::HashSet::new());
        loop {
            let (key, key_at) = match self.next()? {
                (Event::MappingEnd, _) => return Ok(members),
                (Event::Scalar(key, ..), at) if keys.insert(key.clone()) => (key.into_owned(), at),
                (Event::Scalar(key, ..), at) => return Err(self.error(&format!("{key:.80} is given twice"), at)),
                (_, at) => return Err(self.error("a key has to be a word", at)),
            };
            let (event, at) = self.next()?;
            let origin = self.origin(if at.line() == key_at.line() { at } else { key_at });
            members.push(Member { key, value: self.value(event, at, depth)?, origin });
        }
    }

    fn value(&mut self, event: Event<'a>, at: Marker, depth: usize) -> Result<Value> {
        match event {
            _ if depth > DEEPEST => Err(self.error("it is nested too deeply", at)),
            Event::Scalar(text, style, 0, None) => {
                let is_null = style == ScalarStyle::Plain && matches!(&*text, "" | "~" | "null");
                Ok(if is_null { Value::Null } else { text.into() })
            }
            Event::MappingStart(..) => {
                Ok(self.members(depth + 1)?.into_iter().map(|member| (member.key, member.value)).collect())
            }
            Event::SequenceStart(..) => {
                let mut items = Vec::new();
                loop {
                    match self.next()? {
                        (Event::SequenceEnd, _) => return Ok(items.into()),
                        (item, at) => items.push(self.value(item, at, depth + 1)?),
                    }
                }
            }
            _ => Err(self.error("text cannot begin with &, * or ! unless it is in quotes", at)),
        }
    }

    fn next(&mut self) -> Result<(Event<'a>, Marker)> {
        match self.parser.next() {
            Some(Ok((event, span))) => Ok((event, span.start)),
            Some(Err(error)) => Err(self
                .error(error.info(), *error.marker())
                .with_hint("It is YAML. Put text that holds a colon or begins with a sign in double quotes.")),
            None => Ok((Event::StreamEnd, Marker::default())),
        }
    }

    fn origin(&self, at: Marker) -> Origin {
        Origin { line: self.start.line + at.line().saturating_sub(1), column: at.col() + 1, ..self.start.clone() }
    }

    fn error(&self, cause: &str, at: Marker) -> Diagnostic {
        self.origin(at).mark(bad(format!("The front matter cannot be read: {cause}")))
    }
}

/// The keys between their two `---` lines, with no more quotes than any reader of YAML needs.
pub(super) fn write(keys: &Map<String, Value>) -> String {
    let mut yaml = "---\n".to_owned();
    write_keys(&mut yaml, keys, "");
    yaml + "---\n"
}

fn write_keys(yaml: &mut String, keys: &Map<String, Value>, indent: &str) {
    for (key, value) in keys {
        let _ = write!(yaml, "{indent}{key}:");
        match value {
            Value::Object(keys) if !keys.is_empty() => {
                yaml.push('\n');
                write_keys(yaml, keys, &format!("{indent}  "));
            }
            Value::Array(items) if !items.is_empty() => {
                yaml.push('\n');
                for item in items {
                    let _ = writeln!(yaml, "{indent}  - {}", scalar(item));
                }
            }
            Value::String(text) if fits_a_block(text) => {
                yaml.push_str(if text.ends_with('\n') { " |\n" } else { " |-\n" });
                for line in text.lines() {
                    let _ = if line.is_empty() { writeln!(yaml) } else { writeln!(yaml, "{indent}  {line}") };
                }
            }
            _ => drop(writeln!(yaml, " {}", scalar(value))),
        }
    }
}

fn scalar(value: &Value) -> String {
    let Value::String(text) = value else { return value.to_string() };
    if needs_no_quotes(text) {
        return text.clone();
    }
    // JSON's strings are YAML's too, but leave some characters bare that YAML does not allow.
    let escaped = |c: char| if is_visible(c) { c.to_string() } else { format!("\\u{:04x}", u32::from(c)) };
    value.to_string().chars().map(escaped).collect()
}

fn needs_no_quotes(text: &str) -> bool {
    const KEYWORDS: [&str; 9] = ["null", "true", "false", "yes", "no", "on", "off", "y", "n"];
    let is_a_phrase = text.starts_with(char::is_alphabetic)
        && !text.ends_with(|c: char| c == ':' || c.is_whitespace())
        && !text.contains(": ")
        && !text.contains(" #")
        && text.chars().all(is_visible);
    (is_a_phrase && !KEYWORDS.iter().any(|keyword| text.eq_ignore_ascii_case(keyword)))
        || text.parse::<TileId>().is_ok_and(|id| id.to_string() == text)
}

fn fits_a_block(text: &str) -> bool {
    text.contains('\n')
        && !text.starts_with(char::is_whitespace)
        && !text.ends_with("\n\n")
        && text.split('\n').all(|line| line.trim_end() == line && line.chars().all(|c| c == '\t' || is_visible(c)))
}

fn is_visible(c: char) -> bool {
    !c.is_control() && !matches!(c, '\u{2028}' | '\u{2029}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}')
}
