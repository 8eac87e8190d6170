//! Applies the filters that a Jinja template asks for.

use hexloom_model::Result;
use minijinja::value::{Rest, ValueKind, ValueOrKwargs};
use minijinja::{Error, State, Value};

use super::fragment::{Fragment, Kind};
use super::jinja::at;
use super::values::{MAX_ITEMS, MAX_SERIALIZED_BYTES, Size, TileSize};
use super::{Render, Shared};
use crate::limits::{self, MAX_PROMPT_BYTES};
use crate::program::reworded;

pub(super) fn call(
    state: &mut State,
    subject: Value,
    site: usize,
    name: &str,
    arguments: Rest<ValueOrKwargs>,
) -> Result<Value, Error> {
    let mut operands = arguments.into_values();
    operands.insert(0, subject);
    apply(state, site, name, &operands)
}

fn apply(state: &mut State, site: usize, name: &str, operands: &[Value]) -> Result<Value, Error> {
    if let ("map", [list, filter, arguments @ ..]) = (name, operands)
        && let Some(filter) = filter.as_str()
    {
        return map(state, site, list, filter, arguments);
    }
    if let ("e" | "escape", [value]) = (name, operands) {
        return at(state, site, |render| render.escaped(value, &[Kind::Markup, Kind::Body]));
    }
    at(state, site, |render| render.check_affordable(name, operands))?;
    let result = state.apply_filter(name, operands);
    let result = at(state, site, |render| render.bounded(result.map_err(|error| reworded(&error))?))?;
    if let Some(pieces) = piece_by_piece(state, name, operands).filter(|pieces| Some(&*pieces.text) == result.as_str())
    {
        return at(state, site, |render| render.authored(&pieces));
    }
    at(state, site, |render| render.derived(name, operands, result))
}

/// minijinja's own `map` would apply its filter without the checks and the tracing here.
fn map(state: &mut State, site: usize, list: &Value, filter: &str, arguments: &[Value]) -> Result<Value, Error> {
    at(state, site, |_| crate::syntax::check_filter(filter))?;
    let (mut operands, mut items, mut size) = ([&[Value::UNDEFINED], arguments].concat(), Vec::new(), Size::default());
    for item in list.try_iter()? {
        state.consume_fuel(1 + item.as_str().map_or(0, str::len) as u64 / 64)?;
        operands[0] = item;
        let mapped = apply(state, site, filter, &operands)?;
        at(state, site, |render| render.measure(&mapped, 1, &mut size))?;
        items.push(mapped);
    }
    Ok(items.into())
}

/// Applies a filter that works letter by letter to each piece of a text with several authors.
fn piece_by_piece(state: &mut State, name: &str, operands: &[Value]) -> Option<Fragment> {
    matches!(name, "upper" | "lower" | "replace").then_some(())?;
    let source = {
        let mut render = Shared::of(state).ok()?.lock();
        let source = render.snapshot.authors.find(&operands[0]).filter(|source| source.view().pieces.len() > 1)?;
        render.steps += 4 * source.view().pieces.len();
        operands[1..].iter().all(|argument| render.is_template_text(argument)).then_some(source)?
    };
    let (mut operands, mut result) = (operands.to_vec(), Fragment::default());
    for (text, origin, kind) in source.view().iter() {
        operands[0] = text.into();
        result.push(state.apply_filter(name, &operands).ok()?.as_str()?, origin, kind);
        result.check().ok()?;
    }
    Some(result)
}

impl Render {
    /// Refuses the calls for which minijinja would take the memory or the time first, and charge fuel only afterwards.
    fn check_affordable(&mut self, filter: &str, operands: &[Value]) -> Result<()> {
        let text = |index: usize| operands.get(index).and_then(Value::as_str);
        let subject = text(0).unwrap_or_default();
        let containers = || operands.iter().filter(|operand| operand.as_object().is_some());
        let mut size_of = |tiles: TileSize| {
            let mut size = Size { tiles, ..Size::default() };
            containers().try_for_each(|container| self.measure(container, 0, &mut size)).map(|()| size)
        };
        let is_affordable = match filter {
            "tojson" | "pprint" => {
                let size = size_of(if filter == "tojson" { TileSize::Tree } else { TileSize::Title })?;
                let indent = operands.get(1).and_then(|indent| match indent.kind() {
                    ValueKind::Map => indent.get_attr("indent").ok()?.as_usize(),
                    _ => indent.as_usize(),
                });
                let spaces = size.levels.saturating_mul(indent.unwrap_or(4));
                spaces.saturating_add(size.bytes + subject.len()) <= MAX_SERIALIZED_BYTES
            }
            "format" => {
                let repeats = subject.matches("%(").count().max(1);
                size_of(TileSize::Tree)?.bytes.saturating_mul(repeats) <= MAX_SERIALIZED_BYTES
            }
            // These can take an attribute of each item.
            "join" | "sort" | "unique" | "groupby" => size_of(TileSize::Text)?.bytes <= MAX_PROMPT_BYTES,
            "split" | "lines" if subject.len() > MAX_ITEMS => match text(1) {
                Some(separator) => subject.split(separator).nth(MAX_ITEMS).is_none(),
                None if filter == "lines" => subject.lines().nth(MAX_ITEMS).is_none(),
                None => subject.split_whitespace().nth(MAX_ITEMS).is_none(),
            },
            "trim" if text(1).is_some_and(|set| set.len().saturating_mul(subject.len()) > 1 << 30) => false,
            "string" | "upper" | "lower" | "title" | "capitalize" | "trim" | "replace" | "indent" => {
                size_of(TileSize::Title)?.bytes <= MAX_SERIALIZED_BYTES
            }
            _ => true,
        };
        if is_affordable { Ok(()) } else { Err(limits::too_much_work()) }
    }
}
