//! Remembers who wrote the strings that pass through Jinja.
//!
//! They stay plain strings, so that every filter and comparison works. A string is known by its address, which stays
//! its own because a reference to it is kept here.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use minijinja::Value;

use super::fragment::{Kind, Origin, Piece, View};
use super::snapshot::Text;

#[derive(Default)]
pub(super) struct Authors(Mutex<Known>);

#[derive(Default)]
struct Known {
    by_address: HashMap<usize, (Value, Arc<[Piece]>)>,
    /// So that a tile's text is copied once, however often it is read.
    data: HashMap<Text, Value>,
}

/// A string with its pieces.
pub(super) struct Authored {
    value: Value,
    pieces: Arc<[Piece]>,
}

impl Authored {
    pub(super) fn new(text: Value, origin: Origin, kind: Kind) -> Self {
        let end = text.as_str().map_or(0, str::len);
        Self { value: text, pieces: (end > 0).then_some(Piece { end, origin, kind }).into_iter().collect() }
    }

    pub(super) fn view(&self) -> View<'_> {
        View { text: self.value.as_str().unwrap_or_default(), pieces: &self.pieces }
    }
}

impl Authors {
    /// Makes a string that is known to have these pieces.
    pub(super) fn value(&self, view: View<'_>) -> Value {
        // Made from an `Arc`, even a short string is kept on the heap.
        let text = Arc::<str>::from(view.text);
        let (address, value) = (text.as_ptr().addr(), Value::from(text));
        self.known().by_address.insert(address, (value.clone(), view.pieces.into()));
        value
    }

    /// Makes a string that has one author.
    pub(super) fn plain_value(&self, text: &str, origin: Origin, kind: Kind) -> Value {
        let piece = [Piece { end: text.len(), origin, kind }];
        self.value(View { text, pieces: if text.is_empty() { &[] } else { &piece } })
    }

    /// The string for a range of the snapshot's text.
    pub(super) fn data_value(&self, range: &Text, text: &str, origin: Origin) -> Value {
        if let Some(value) = self.known().data.get(range) {
            return value.clone();
        }
        let value = self.plain_value(text, origin, Kind::Body);
        self.known().data.insert(range.clone(), value.clone());
        value
    }

    /// The pieces of a string that was made here.
    pub(super) fn find(&self, value: &Value) -> Option<Authored> {
        let address = value.as_str()?.as_ptr().addr();
        let (value, pieces) = self.known().by_address.get(&address)?.clone();
        Some(Authored { value, pieces })
    }

    /// The pieces of any string. One of unknown make may hold a person's text, so it counts as that.
    pub(super) fn of(&self, text: &Value) -> Authored {
        self.find(text).unwrap_or_else(|| Authored::new(text.clone(), Origin::Nobody, Kind::Body))
    }

    fn known(&self) -> MutexGuard<'_, Known> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
