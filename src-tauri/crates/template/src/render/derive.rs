//! Works out who wrote the text that a Jinja filter or operator has made from other text.
//!
//! Where that cannot be told piece by piece, the whole counts as a person's text, which is the safe side: it is guarded
//! or escaped, and not tidied.

use hexloom_model::Result;
use minijinja::Value;
use minijinja::value::ValueKind;

use super::Render;
use super::fragment::{Fragment, Kind, Origin, View};

/// What keeping a string's authors costs, in steps.
const STEPS_PER_STRING: usize = 8;

impl Render {
    /// Makes a string with these pieces.
    pub(super) fn authored(&mut self, fragment: &Fragment) -> Result<Value> {
        fragment.check()?;
        self.steps += STEPS_PER_STRING + fragment.pieces.len();
        Ok(self.snapshot.authors.value(fragment.view()))
    }

    /// Puts values together as text.
    pub(super) fn joined(&mut self, values: impl IntoIterator<Item = Value>) -> Result<Fragment> {
        let mut joined = Fragment::default();
        for value in values {
            let text = self.text_of(&value)?;
            self.steps += 1;
            joined.append(text.view(), 0..text.view().text.len());
            joined.check()?;
        }
        Ok(joined)
    }

    /// A value as text, with its pieces of these kinds escaped.
    pub(super) fn escaped(&mut self, value: &Value, kinds: &[Kind]) -> Result<Value> {
        let mut escaped = Fragment::default();
        for (text, origin, kind) in self.text_of(value)?.view().iter() {
            if kinds.contains(&kind) { escaped.push_escaped(text, origin) } else { escaped.push(text, origin, kind) }
        }
        self.authored(&escaped)
    }

    /// The result of an operation on `operands`, of which the first is the subject, with its authors remembered.
    pub(super) fn derived(&mut self, operation: &str, operands: &[Value], result: Value) -> Result<Value> {
        let Some((subject, arguments)) = operands.split_first() else { return Ok(result) };
        if matches!(operation, "split" | "lines") {
            let mut items = Vec::new();
            for item in result.try_iter().into_iter().flatten() {
                items.push(self.derived("", operands, item)?);
                if self.steps > crate::limits::MAX_STEPS {
                    return Err(crate::limits::too_much_work());
                }
            }
            return Ok(items.into());
        }
        let Some(text) = result.as_str().filter(|_| self.snapshot.authors.find(&result).is_none()) else {
            return Ok(result);
        };
        if let Some(joined) = self.rejoined(operation, subject, arguments)?.filter(|joined| joined.text == text) {
            return self.authored(&joined);
        }
        let source = self
            .snapshot
            .authors
            .find(subject)
            .filter(|_| arguments.iter().all(|argument| self.is_template_text(argument)));
        let traced = source.and_then(|source| {
            self.steps += source.view().pieces.len().min(text.len());
            traced(operation, source.view(), text)
        });
        let fragment = traced.unwrap_or_else(|| {
            let origin =
                operands.iter().map(|operand| self.first_author(operand)).find(|origin| *origin != Origin::Nobody);
            let mut whole = Fragment::default();
            whole.push(text, origin.unwrap_or(Origin::Nobody), Kind::Body);
            whole
        });
        self.authored(&fragment)
    }

    /// What `join` should have given.
    fn rejoined(&mut self, operation: &str, list: &Value, arguments: &[Value]) -> Result<Option<Fragment>> {
        let Some(items) = list.try_iter().ok().filter(|_| operation == "join" && list.kind() == ValueKind::Seq) else {
            return Ok(None);
        };
        let separator = arguments.first().filter(|separator| !separator.is_kwargs()).cloned().unwrap_or_default();
        self.joined(items.flat_map(|item| [separator.clone(), item]).skip(1)).map(Some)
    }

    /// Whether an argument cannot bring a person's text into the result.
    pub(super) fn is_template_text(&self, argument: &Value) -> bool {
        match argument.kind() {
            ValueKind::String => {
                self.snapshot.authors.of(argument).view().iter().all(|(.., kind)| kind == Kind::Markup)
            }
            ValueKind::Map if argument.is_kwargs() => {
                let mut pairs = argument.as_object().and_then(|map| map.try_iter_pairs()).into_iter().flatten();
                pairs.all(|(_, value)| self.is_template_text(&value))
            }
            _ => argument.as_object().is_none(),
        }
    }
}

/// Finds the pieces of `source` again in the `result` of an operation that added nothing of a person's.
fn traced(operation: &str, source: View<'_>, result: &str) -> Option<Fragment> {
    let mut fragment = Fragment::default();
    match source.pieces {
        // Changed after escaping, a text may need it again.
        [only]
            if only.kind != Kind::Escaped
                || matches!(operation, "upper" | "lower" | "trim" | "indent" | "truncate" | "") =>
        {
            fragment.push(result, only.origin, only.kind);
        }
        _ if operation == "indent" => {
            // It only adds spaces, so each piece ends where its last character is found again.
            let mut rest = result;
            for (text, origin, kind) in source.iter() {
                let mut end = 0;
                for c in text.chars().filter(|c| !c.is_whitespace() || *c == '\n') {
                    end += rest[end..].find(c).map_or(0, |at| at + c.len_utf8());
                }
                end += rest[end..].len() - rest[end..].trim_start_matches(' ').len();
                fragment.push(&rest[..end], origin, kind);
                rest = &rest[end..];
            }
        }
        _ if matches!(operation, "trim" | "__lstrip" | "__rstrip" | "string" | "slice" | "truncate") => {
            let start = source.text.find(result)?;
            fragment.append(source, start..start + result.len());
        }
        _ => return None,
    }
    (fragment.text == result).then_some(fragment)
}
