//! The map file: `{"hexloom": 1, "tiles": [{"coords": …, "title": …}, …]}`.

use std::collections::HashMap;
use std::fmt::{self, Write};
use std::path::Path;
use std::sync::Arc;

use hexloom_model::{Coords, Diagnostic, Result, TileId, TileRef};
use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;
use serde_json::{Map, Value, json};

use super::{conflict_markers, read_text};
use crate::exchange::Meter;
use crate::exchange::entry::Entry;
use crate::exchange::record::{Document, Origin, Record, UnknownKeys, VERSION, bad, check_version, keys_of, located};

pub(in crate::exchange) fn read_path(path: &Path) -> Result<Document> {
    let (text, warnings) = read_text(path)?;
    read(path, &text, warnings)
}

pub(super) fn read(path: &Path, text: &str, mut diagnostics: Vec<Diagnostic>) -> Result<Document> {
    let source = Source { path, text };
    let mut unknown = UnknownKeys::default();
    let Members(members) = source.parse(text).map_err(|error| conflict_markers(path, text).unwrap_or(error))?;
    let not_a_map = |why: &str| {
        let error = bad(format!("This is not a map file: it has no “{why}”"));
        source.at(error.with_hint(r#"A map file has the form {"hexloom": 1, "tiles": [...]}."#), &text[..0])
    };
    let (mut version, mut tiles) = (None, None);
    for (key, value) in &members {
        match key.as_str() {
            "hexloom" if version.is_none() => version = Some(value.get()),
            "tiles" if tiles.is_none() => tiles = Some(value.get()),
            "hexloom" | "tiles" => return Err(source.at(bad(format!("{key} is given twice")), value.get())),
            _ => unknown.note(key, &["hexloom", "tiles"], |warning| source.at(warning, value.get())),
        }
    }
    let version = version.ok_or_else(|| not_a_map("hexloom"))?;
    check_version(source.parse(version)?).map_err(|error| source.at(error, version))?;
    let tiles: Vec<&RawValue> = source.parse(tiles.ok_or_else(|| not_a_map("tiles"))?)?;

    let mut records = Vec::with_capacity(tiles.len());
    let (mut origin, mut passed) = (Origin { file: Arc::from(path), line: 1, column: 1 }, 0);
    for tile in tiles {
        let start = source.offset(tile.get());
        for character in text[passed..start].chars() {
            (origin.line, origin.column) =
                if character == '\n' { (origin.line + 1, 1) } else { (origin.line, origin.column + 1) };
        }
        passed = start;
        records.push(source.record(tile.get(), origin.clone(), &mut unknown)?);
    }
    diagnostics.extend(unknown.warnings);
    Ok(Document { records, diagnostics, ..Document::default() })
}

/// One key on each line, so that a change to a tile is a small diff.
pub(in crate::exchange) fn write(entries: &[Entry], meter: &mut Meter<'_>) -> String {
    let places: HashMap<TileId, &Coords> = entries.iter().map(|entry| (entry.tile.id, &entry.tile.coords)).collect();
    let name = |id| places.get(&id).map_or(TileRef::Id(id), |coords| TileRef::At((*coords).clone()));
    let mut text = format!("{{\n  \"hexloom\": {VERSION},\n  \"tiles\": [");
    for (index, Entry { tile, .. }) in entries.iter().enumerate() {
        let mut keys = Map::from_iter([("id".to_owned(), json!(tile.id)), ("coords".to_owned(), json!(tile.coords))]);
        keys.extend(keys_of(tile, name));
        keys.insert("content".to_owned(), json!(tile.fields.content));
        text.push_str(if index == 0 { "\n    {" } else { ",\n    {" });
        for (index, (key, value)) in keys.iter().enumerate() {
            let _ = write!(text, "{}\n      \"{key}\": {value}", if index == 0 { "" } else { "," });
        }
        text.push_str("\n    }");
        meter.tick();
    }
    text + "\n  ]\n}\n"
}

/// The file's text. Every part that is parsed is a slice of it, which is how an error finds its place.
struct Source<'a> {
    path: &'a Path,
    text: &'a str,
}

impl<'a> Source<'a> {
    fn record(&self, tile: &'a str, origin: Origin, unknown: &mut UnknownKeys) -> Result<Record> {
        let Members(members) = self.parse(tile)?;
        let mut record = Record::new(origin, Coords::user_root());
        let mut given = std::collections::HashSet::new();
        for (key, raw) in &members {
            let (value, at) = (self.parse::<Value>(raw.get())?, |diagnostic| self.at(diagnostic, raw.get()));
            if !value.is_null() && !given.insert(key.as_str()) {
                return Err(at(bad(format!("{key} is given twice"))));
            }
            record.set(key, value, |key, known| unknown.note(key, known, at)).map_err(at)?;
        }
        match ["coords", "title"].into_iter().find(|key| !given.contains(key)) {
            Some(key) => Err(self.at(bad(format!("This tile has no “{key}”, which every tile needs")), &tile[..1])),
            None => Ok(record),
        }
    }

    fn parse<T: Deserialize<'a>>(&self, part: &'a str) -> Result<T> {
        serde_json::from_str(part).map_err(|error| {
            let line: usize = part.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
            let start = self.offset(part) + line + error.column().saturating_sub(1);
            let cause = error.to_string();
            let cause = cause.rsplit_once(" at line ").map_or(&*cause, |(cause, _)| cause);
            let found = self.text.get(start..).unwrap_or_default();
            let message = match error.classify() {
                serde_json::error::Category::Eof if part.trim().is_empty() => "The file is empty".to_owned(),
                serde_json::error::Category::Eof => "The file ends in the middle of its JSON".to_owned(),
                serde_json::error::Category::Data => format!("This is not what a map file has here: {cause:.200}"),
                _ if found.starts_with("```") => "This is not valid JSON: it is in a Markdown code fence".to_owned(),
                _ if found.starts_with(['/', '#']) => "This is not valid JSON: JSON has no comments".to_owned(),
                _ => format!("This is not valid JSON: {cause}"),
            };
            located(bad(message), self.path, self.text, start..start + 1)
        })
    }

    fn offset(&self, part: &str) -> usize {
        part.as_ptr().addr() - self.text.as_ptr().addr()
    }

    fn at(&self, diagnostic: Diagnostic, part: &str) -> Diagnostic {
        let start = self.offset(part);
        located(diagnostic, self.path, self.text, start..start + part.len())
    }
}

/// An object's keys in their order, with the text of each value.
struct Members<'a>(Vec<(String, &'a RawValue)>);

impl<'a> Deserialize<'a> for Members<'a> {
    fn deserialize<D: Deserializer<'a>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Members(Vec::new()))
    }
}

impl<'a> Visitor<'a> for Members<'a> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'a>>(mut self, mut members: A) -> Result<Self, A::Error> {
        while let Some(member) = members.next_entry()? {
            self.0.push(member);
        }
        Ok(self)
    }
}
