//! Keeps Jinja's values within bounds, and turns them into text.
//!
//! Fuel pays for a list's slots, not for what they share. So `x = [x, x]` in a loop is cheap, yet makes a value that
//! takes for ever to print or compare and overflows the stack when it is dropped. Each new value is measured here.

use hexloom_model::Result;
use minijinja::Value;
use minijinja::value::ValueKind;

use super::Render;
use super::authors::Authored;
use super::datum::{TileList, TileObject};
use super::fragment::{Kind, Origin};
use crate::limits::{self, MAX_NESTING, MAX_PROMPT_BYTES, MAX_STEPS};
use crate::program::reworded;
use crate::syntax::mistake;

/// What a slot, a number or a tile counts for, in bytes.
const ITEM_BYTES: usize = 32;
const TILE_BYTES: usize = 256;

impl Render {
    /// Checks a value that was just made. A lazy sequence becomes a list, as it could hide a chain of others.
    pub(super) fn bounded(&mut self, mut value: Value) -> Result<Value> {
        let is_plain_list = value.is_tuple() || value.downcast_object_ref::<Vec<Value>>().is_some();
        if matches!(value.kind(), ValueKind::Seq | ValueKind::Iterable) && !is_plain_list && !is_tiles(&value) {
            let items = value.try_iter().map_err(|error| reworded(&error))?;
            if items.size_hint().0 > MAX_PROMPT_BYTES / ITEM_BYTES {
                return Err(limits::too_much_work());
            }
            let items = items.checked().take(MAX_PROMPT_BYTES / ITEM_BYTES + 1).collect::<Result<Vec<_>, _>>();
            value = items.map_err(|error| reworded(&error))?.into();
        }
        self.measure(&value, 0, &mut 0)?;
        Ok(value)
    }

    /// Checks a value that is about to be kept in a namespace.
    pub(super) fn storable(&mut self, value: &Value) -> Result<()> {
        self.measure(value, 1, &mut 0)
    }

    fn measure(&mut self, value: &Value, depth: usize, bytes: &mut usize) -> Result<()> {
        self.steps += 1;
        *bytes += ITEM_BYTES + value.as_str().map_or(0, str::len);
        if *bytes > MAX_PROMPT_BYTES + ITEM_BYTES {
            return Err(limits::too_large());
        }
        if self.steps > MAX_STEPS {
            return Err(limits::too_much_work());
        }
        let Some(object) = value.as_object() else { return Ok(()) };
        if is_tiles(value) {
            *bytes += TILE_BYTES * value.len().filter(|_| value.kind() == ValueKind::Seq).unwrap_or(1);
            return Ok(());
        }
        if depth > MAX_NESTING {
            return Err(limits::too_deep("Lists or maps"));
        }
        // These two change after they are measured, and so could come to hold themselves.
        if depth > 0 && ["::Namespace", "::Loop"].iter().any(|name| object.type_name().ends_with(name)) {
            return Err(mistake(
                "A namespace or a loop cannot be kept inside another value",
                "Keep its attributes instead.",
            ));
        }
        match (value.kind(), object.try_iter_pairs()) {
            (ValueKind::Map, Some(mut pairs)) => pairs.try_for_each(|(key, item)| {
                self.measure(&key, depth + 1, bytes)?;
                self.measure(&item, depth + 1, bytes)
            }),
            _ => object.try_iter().into_iter().flatten().try_for_each(|item| self.measure(&item, depth + 1, bytes)),
        }
    }

    /// A value as Jinja prints it.
    pub(super) fn text_of(&mut self, value: &Value) -> Result<Authored> {
        Ok(match value.kind() {
            ValueKind::String => self.snapshot.authors.of(value),
            ValueKind::Undefined | ValueKind::None | ValueKind::Bool | ValueKind::Number => {
                Authored::new(value.to_string().into(), Origin::Printer, Kind::Body)
            }
            _ => {
                self.measure(value, 0, &mut 0)?;
                let text = value.to_string();
                self.steps += text.len() / 8;
                // An imported template prints what it wrote.
                match super::tape::play(&text, self.journal.view()) {
                    Some(played) => self.snapshot.authors.of(&self.snapshot.authors.value(played.view())),
                    None => Authored::new(text.into(), self.first_author(value), Kind::Body),
                }
            }
        })
    }

    /// The first tile or plan whose text is in a value, as a best guess for what is made from it.
    pub(super) fn first_author(&self, value: &Value) -> Origin {
        let author = |value: &Value| match value.downcast_object_ref::<TileObject>() {
            Some(tile) => Some(Origin::Tile(tile.index as u32)),
            None => self
                .snapshot
                .authors
                .find(value)?
                .view()
                .iter()
                .map(|(_, origin, _)| origin)
                .find(|origin| !origin.is_template()),
        };
        let in_items =
            || value.try_iter().ok().filter(|_| value.kind() == ValueKind::Seq)?.take(8).find_map(|item| author(&item));
        author(value).or_else(in_items).unwrap_or(Origin::Nobody)
    }

    /// A map as JSON.
    pub(super) fn json_of(&mut self, map: &Value) -> Result<String> {
        let mut json = Capped(Vec::new());
        serde_json::to_writer(&mut json, map).map_err(|_| limits::too_large())?;
        self.steps += json.0.len() / 4;
        Ok(String::from_utf8(json.0).unwrap_or_default())
    }
}

fn is_tiles(value: &Value) -> bool {
    value.downcast_object_ref::<TileObject>().is_some() || value.downcast_object_ref::<TileList>().is_some()
}

/// Takes no more than a tile can hold.
struct Capped(Vec<u8>);

impl std::io::Write for Capped {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        if self.0.len() + bytes.len() > hexloom_model::MAX_TEXT_BYTES {
            return Err(std::io::ErrorKind::FileTooLarge.into());
        }
        self.0.write(bytes)
    }

    fn flush(&mut self) -> std::io::Result<()> {
        Ok(())
    }
}
