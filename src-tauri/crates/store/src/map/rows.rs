//! Rows as Rust values.

use std::str::FromStr;

use hexloom_model::{Diagnostic, Direction, TileFields, TileId, Utd};
use rusqlite::Row;
use rusqlite::types::Type;

/// A tile's row number, by which tables refer to it.
pub(super) type Key = i64;

/// The columns that [`fields`] reads, from `versions v`.
macro_rules! field_columns {
    () => {
        "v.item_type, v.template_name, v.syntax, v.visibility, v.inherit, v.link, v.forked_from, v.is_section, v.file,
         v.command, v.shell, v.command_timeout, v.title, v.preview, v.content, v.fork_base, v.taken_in"
    };
}

/// A query for tiles that are on the map, read by [`Stored::read`].
macro_rules! select_stored {
    ($rest:literal) => {
        concat!(
            "SELECT t.key, t.id, t.direction, t.height, t.revision, ",
            $crate::map::rows::field_columns!(),
            " FROM tiles t JOIN versions v ON v.revision = t.revision AND v.tile = t.key ",
            $rest
        )
    };
}

pub(super) use {field_columns, select_stored};

/// A tile before its coordinates are known.
pub(super) struct Stored {
    pub(super) key: Key,
    pub(super) id: TileId,
    pub(super) direction: Option<Direction>,
    pub(super) has_children: bool,
    pub(super) revision: i64,
    pub(super) fields: TileFields,
}

impl Stored {
    pub(super) fn read(row: &Row<'_>) -> rusqlite::Result<Self> {
        Ok(Self {
            key: row.get(0)?,
            id: row.get::<_, [u8; 16]>(1)?.into(),
            direction: direction(row, 2)?,
            has_children: row.get::<_, i64>(3)? > 0,
            revision: row.get(4)?,
            fields: fields(row, 5)?,
        })
    }
}

pub(super) fn fields(row: &Row<'_>, first: usize) -> rusqlite::Result<TileFields> {
    let id = |column| Ok::<_, rusqlite::Error>(row.get::<_, Option<[u8; 16]>>(first + column)?.map(TileId::from));
    let utd = Utd {
        file: row.get(first + 8)?,
        command: row.get(first + 9)?,
        shell: row.get(first + 10)?,
        command_timeout: row.get(first + 11)?,
    };
    let taken_in: Option<Vec<u8>> = row.get(first + 16)?;
    Ok(TileFields {
        item_type: row.get::<_, String>(first)?.into(),
        template_name: row.get(first + 1)?,
        syntax: parsed(row, first + 2)?,
        visibility: parsed(row, first + 3)?,
        inherit: row.get(first + 4)?,
        link: id(5)?,
        forked_from: id(6)?,
        utd: row.get::<_, bool>(first + 7)?.then_some(utd),
        title: row.get(first + 12)?,
        preview: row.get(first + 13)?,
        content: row.get(first + 14)?,
        fork_base: row.get(first + 15)?,
        taken_in: taken_in.map(|ids| ids.as_chunks::<16>().0.iter().copied().map(TileId::from).collect()),
    })
}

pub(super) fn direction(row: &Row<'_>, column: usize) -> rusqlite::Result<Option<Direction>> {
    row.get::<_, Option<i64>>(column)?.map(Direction::try_from).transpose().map_err(|error| unreadable(column, error))
}

pub(super) fn parsed<T: FromStr<Err = Diagnostic>>(row: &Row<'_>, column: usize) -> rusqlite::Result<T> {
    row.get_ref(column)?.as_str()?.parse().map_err(|error| unreadable(column, error))
}

fn unreadable(column: usize, error: Diagnostic) -> rusqlite::Error {
    rusqlite::Error::FromSqlConversionFailure(column, Type::Text, Box::new(error))
}

pub(super) fn blob(id: TileId) -> [u8; 16] {
    id.into()
}

/// A tile's row of `tiles`, which is all that a change can alter. A deleted tile has the default.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct State {
    pub(super) place: Place,
    pub(super) revision: Option<i64>,
}

/// A parent and a direction, or the name of a root, or (off the map) nothing.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Place {
    pub(super) parent: Option<Key>,
    pub(super) direction: Option<Direction>,
    pub(super) root: Option<String>,
}

impl State {
    /// Reads parent, direction, root and revision.
    pub(super) fn read(row: &Row<'_>, first: usize) -> rusqlite::Result<Self> {
        let place = Place { parent: row.get(first)?, direction: direction(row, first + 1)?, root: row.get(first + 2)? };
        Ok(Self { place, revision: row.get(first + 3)? })
    }
}
