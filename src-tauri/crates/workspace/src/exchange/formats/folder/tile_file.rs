//! One tile as front matter and a body.
//!
//! Git and editors change line breaks as they please, so the body always has line feeds and ends in one, and the front
//! matter says where the content differs from that.

use hexloom_model::{Coords, Direction, Result, TileId, TileRef};
use serde_json::{Map, Value, json};

use crate::exchange::entry::Entry;
use crate::exchange::formats::listing::Listed;
use crate::exchange::formats::{conflict_markers, first_conflict, front_matter};
use crate::exchange::record::{
    Origin, Record, UnknownKeys, VERSION, bad, check_version, keys_of, switch, text, wrong_kind,
};

const OWN_KEYS: [&str; 5] = ["hexloom", "parent", "direction", "crlf", "endsWithLineBreak"];

pub(super) struct TileFile {
    pub(super) name: String,
    pub(super) id: TileId,
    /// An export always writes an id.
    pub(super) is_hand_written: bool,
    /// Its coordinates count only if it has no parent.
    pub(super) record: Record,
    /// An id or a file's name.
    pub(super) parent: Option<(String, Origin)>,
    pub(super) direction: Option<Direction>,
    /// The link, if that is a file's name.
    pub(super) linked_file: Option<(String, Origin)>,
}

pub(super) fn write(Entry { tile, parent }: &Entry) -> String {
    let mut keys = Map::new();
    let mut put = |key: &str, value: Value| drop(keys.insert(key.to_owned(), value));
    put("hexloom", json!(VERSION));
    put("id", json!(tile.id));
    match parent.zip(tile.coords.direction()) {
        Some((parent, direction)) => {
            put("parent", json!(parent));
            put("direction", json!(direction));
        }
        None => put("coords", json!(tile.coords)),
    }
    keys_of(tile, TileRef::Id).into_iter().for_each(|(key, value)| put(&key, value));

    let content = &tile.fields.content;
    let mut body = content.replace("\r\n", "\n");
    let is_crlf = body.len() < content.len();
    let is_mixed = is_crlf && content.len() - body.len() != body.matches('\n').count();
    if is_mixed || body.contains(|c: char| c.is_control() && c != '\n' && c != '\t') || first_conflict(&body).is_some()
    {
        put("content", json!(content));
        body.clear();
    } else if !body.is_empty() {
        if is_crlf {
            put("crlf", json!(true));
        }
        if body.ends_with('\n') {
            put("endsWithLineBreak", json!(true));
        } else {
            body.push('\n');
        }
        body.insert(0, '\n');
    }
    front_matter::write(&keys) + &body
}

/// `None` if the file is not meant to be a tile.
pub(super) fn read(entry: &Listed, source: &str, unknown: &mut UnknownKeys) -> Result<Option<TileFile>> {
    let is_the_mark = |line: &str| line.strip_prefix("hexloom").is_some_and(|rest| rest.trim_start().starts_with(':'));
    let start = Origin::start_of(&entry.path);
    let split = front_matter::split(source).filter(|split| split.yaml.lines().any(is_the_mark));
    // Passing over a damaged file would make an update delete its tile.
    if split.is_none() && !source.lines().take(3).any(is_the_mark) {
        return Ok(None);
    }
    if let Some(error) = conflict_markers(&entry.path, source) {
        return Err(error);
    }
    let split = split.ok_or_else(|| start.mark(bad("The front matter has to be between two lines of ---")))?;
    let members = front_matter::parse(split.yaml, &Origin { line: split.line, ..start.clone() })?;
    for version in members.iter().filter(|member| member.key == "hexloom") {
        check_version(version.value.clone()).map_err(|error| version.origin.mark(error))?;
    }

    let mut record = Record::new(start.clone(), Coords::user_root());
    record.fields.title = entry.path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
    let (mut parent, mut direction, mut linked_file) = (None, None, None);
    let (mut has_coords, mut is_crlf, mut ends_with_line_break) = (false, false, false);
    for front_matter::Member { key, value, origin } in members.into_iter().filter(|member| !member.value.is_null()) {
        has_coords |= key == "coords";
        let is_a_file = value.as_str().is_some_and(|name| name.to_lowercase().ends_with(".md"));
        let taken = match key.as_str() {
            "hexloom" => Ok(()),
            "parent" => text(&key, value).map(|named| parent = Some((named, origin.clone()))),
            "direction" => parse_direction(&value).map(|parsed| direction = Some(parsed)),
            "crlf" => switch(&key, value).map(|on| is_crlf = on),
            "endsWithLineBreak" => switch(&key, value).map(|on| ends_with_line_break = on),
            "link" if is_a_file => text(&key, value).map(|name| linked_file = Some((name, origin.clone()))),
            _ => record.set(&key, value, |key, known| {
                unknown.note(key, &[known, &OWN_KEYS].concat(), |warning| origin.mark(warning));
            }),
        };
        taken.map_err(|error| origin.mark(error))?;
    }
    if parent.is_none() && !has_coords {
        let error = bad("The front matter does not say where this tile is");
        return Err(start.mark(error.with_hint("Add a line parent: with the id of a tile, or the name of its file.")));
    }

    let mut body = split.body.strip_prefix('\n').unwrap_or(split.body);
    if !ends_with_line_break {
        body = body.trim_end_matches('\n');
    }
    if record.fields.content.is_empty() {
        record.fields.content = if is_crlf { body.replace('\n', "\r\n") } else { body.to_owned() };
    } else if !body.trim().is_empty() {
        let error = bad("This tile has content both in its front matter and below it");
        return Err(start.mark(error.with_hint("Keep one of the two.")));
    }
    // Everyone who imports a hand-written file has to give its tile the same id.
    let place = parent.as_ref().map_or_else(|| record.coords.to_string(), |(named, _)| named.clone());
    let is_hand_written = record.id.is_none();
    let id = *record.id.get_or_insert_with(|| TileId::derived(&format!("{place}\n{}", entry.name)));
    Ok(Some(TileFile { name: entry.name.clone(), id, is_hand_written, record, parent, direction, linked_file }))
}

fn parse_direction(value: &Value) -> Result<Direction> {
    let number = value.as_str().and_then(|text| text.trim().replace('−', "-").parse::<i64>().ok());
    let direction = number.and_then(|number| Direction::try_from(number).ok());
    direction.ok_or_else(|| wrong_kind("direction", "a number from -6 to 6", value))
}
