//! Each tile's versions, and the map's log of changes.

use hexloom_model::{Door, ItemType, Result, TileFields, TileId};
use rusqlite::{Row, params};

use super::rows::{self, Key, blob, field_columns};
use super::{Snapshot, Transaction};

/// A pause longer than this, in milliseconds, ends a burst of typing.
const TYPING_PAUSE: i64 = 10_000;
/// So does this much time since it began, so that history has stops in a long sitting.
const LONGEST_BURST: i64 = 300_000;

/// What a tile held at one time.
#[derive(Clone, Debug)]
pub struct Version {
    /// Its number.
    pub revision: i64,
    /// When it was written, in milliseconds since 1970.
    pub at: i64,
    /// How it came in.
    pub door: Door,
    /// Whether it was only kept, and never in force.
    pub set_aside: bool,
    /// What it held.
    pub fields: TileFields,
}

/// One operation in the log.
#[derive(Clone, Debug)]
pub struct Change {
    /// Grows with every change.
    pub id: i64,
    /// When it ended, in milliseconds since 1970.
    pub at: i64,
    /// How it came in.
    pub door: Door,
    /// What it did, for a person.
    pub label: String,
    /// Whether it has been taken back.
    pub undone: bool,
}

/// How a change joins the log.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ChangeKind {
    /// As an entry of its own.
    Edit,
    /// Merged with typing in the same tile just before.
    Typing,
    /// As the undoing or redoing of another entry. It is not listed, and not itself undone.
    Revert,
}

impl ChangeKind {
    fn name(self) -> &'static str {
        match self {
            Self::Edit => "edit",
            Self::Typing => "typing",
            Self::Revert => "revert",
        }
    }
}

macro_rules! select_changes {
    ($rest:literal) => {
        concat!("SELECT id, at, door, label, undone_by IS NOT NULL FROM changes WHERE kind != 'revert' ", $rest)
    };
}

macro_rules! select_versions {
    ($rest:literal) => {
        concat!(
            "SELECT v.revision, v.at, v.door, v.set_aside, ",
            field_columns!(),
            " FROM versions v WHERE v.tile = (SELECT key FROM tiles WHERE id = ?) ",
            $rest
        )
    };
}

impl Snapshot<'_> {
    /// Up to `limit` of the tile's versions, newest first.
    pub fn versions(&self, tile: TileId, limit: u32) -> Result<Vec<Version>> {
        self.sql.all(select_versions!("ORDER BY v.revision DESC LIMIT ?"), (blob(tile), limit), read_version)
    }

    /// One of the tile's versions.
    pub fn version(&self, tile: TileId, revision: i64) -> Result<Option<Version>> {
        self.sql.first(select_versions!("AND v.revision = ?"), (blob(tile), revision), read_version)
    }

    /// The id of the latest change. Another process sees that the map changed when this grows.
    pub fn last_change(&self) -> Result<i64> {
        self.sql.value("SELECT coalesce(max(id), 0) FROM changes", [])
    }

    /// Up to `limit` changes, newest first.
    pub fn changes(&self, limit: u32) -> Result<Vec<Change>> {
        self.sql.all(select_changes!("ORDER BY id DESC LIMIT ?"), [limit], read_change)
    }

    /// The change with this id.
    pub fn change(&self, id: i64) -> Result<Option<Change>> {
        self.sql.first(select_changes!("AND id = ?"), [id], read_change)
    }

    /// The last change through `door` that still stands.
    pub fn next_to_undo(&self, door: Door) -> Result<Option<Change>> {
        let query = select_changes!("AND door = ? AND undone_by IS NULL ORDER BY id DESC LIMIT 1");
        self.sql.first(query, [door.to_string()], read_change)
    }

    /// The change that was last undone through `door`, unless new work has come through it since.
    pub fn next_to_redo(&self, door: Door) -> Result<Option<Change>> {
        let query = select_changes!(
            "AND undone_by IN (
               SELECT id FROM changes WHERE door = ?1 AND kind = 'revert'
               AND id > (SELECT coalesce(max(id), 0) FROM changes WHERE door = ?1 AND kind != 'revert')
             ) ORDER BY undone_by DESC LIMIT 1"
        );
        self.sql.first(query, [door.to_string()], read_change)
    }
}

impl Transaction<'_> {
    pub(super) fn add_version(&self, key: Key, fields: &TileFields, set_aside: bool) -> Result<i64> {
        let utd = fields.utd.as_ref();
        let is_template = fields.item_type == ItemType::TEMPLATE;
        self.sql.insert(
            "INSERT INTO versions VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            params![
                key,
                self.now,
                self.door.to_string(),
                set_aside,
                fields.template_name.as_deref().filter(|_| is_template).map(str::to_lowercase),
                fields.item_type.as_str(),
                fields.template_name,
                fields.syntax.to_string(),
                fields.visibility.to_string(),
                fields.inherit,
                fields.link.map(blob),
                fields.forked_from.map(blob),
                utd.is_some(),
                utd.and_then(|utd| utd.file.as_ref()),
                utd.and_then(|utd| utd.command.as_ref()),
                utd.and_then(|utd| utd.shell.as_ref()),
                utd.and_then(|utd| utd.command_timeout),
                fields.title,
                fields.preview,
                fields.content,
                fields.fork_base,
                fields.taken_in.as_ref().map(|ids| ids.iter().copied().flat_map(blob).collect::<Vec<u8>>()),
            ],
        )
    }

    /// Adds this change to the log, unless it changed nothing.
    pub(super) fn log_change(&self) -> Result<()> {
        let has_steps: bool = self.sql.value("SELECT EXISTS (SELECT 1 FROM steps WHERE change = ?)", [self.change])?;
        if !has_steps && self.kind != ChangeKind::Revert {
            // The next change will have this id, and undoing that must not set this sync aside.
            return self.sql.execute("UPDATE syncs SET change = NULL WHERE change = ?", [self.change]).map(drop);
        }
        let began = if self.kind == ChangeKind::Typing { self.absorb_earlier_typing()? } else { None };
        let row =
            (self.change, began.unwrap_or(self.now), self.now, self.door.to_string(), self.kind.name(), &self.label);
        self.sql.execute("INSERT INTO changes VALUES (?, ?, ?, ?, ?, ?, NULL)", row).map(drop)
    }

    /// If this change goes on with the burst just before it, takes that one's place and answers with when it began.
    fn absorb_earlier_typing(&self) -> Result<Option<i64>> {
        let earlier = self.change - 1;
        let burst: Option<(i64, i64, i64)> = self.sql.first(
            "SELECT c.began, earlier.old_revision, earlier.new_revision FROM changes c
             JOIN steps earlier ON earlier.change = c.id
             JOIN steps later ON later.change = c.id + 1 AND later.old_revision = earlier.new_revision
             WHERE c.id = ? AND c.kind = 'typing' AND c.door = ? AND c.at >= ? AND c.began >= ?",
            (earlier, self.door.to_string(), self.now - TYPING_PAUSE, self.now - LONGEST_BURST),
            |row| Ok((row.get(0)?, row.get(1)?, row.get(2)?)),
        )?;
        let Some((began, before_burst, superseded)) = burst else { return Ok(None) };
        self.sql.execute("UPDATE steps SET old_revision = ? WHERE change = ?", [before_burst, self.change])?;
        self.sql.execute("DELETE FROM steps WHERE change = ?", [earlier])?;
        self.sql.execute("DELETE FROM changes WHERE id = ?", [earlier])?;
        self.sql.execute("DELETE FROM versions WHERE revision = ?", [superseded])?;
        Ok(Some(began))
    }
}

fn read_version(row: &Row<'_>) -> rusqlite::Result<Version> {
    let (door, fields) = (rows::parsed(row, 2)?, rows::fields(row, 4)?);
    Ok(Version { revision: row.get(0)?, at: row.get(1)?, door, set_aside: row.get(3)?, fields })
}

fn read_change(row: &Row<'_>) -> rusqlite::Result<Change> {
    Ok(Change {
        id: row.get(0)?,
        at: row.get(1)?,
        door: rows::parsed(row, 2)?,
        label: row.get(3)?,
        undone: row.get(4)?,
    })
}
