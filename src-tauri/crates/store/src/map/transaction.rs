//! Changing tiles. Every alteration goes through `set_state`, which logs it and keeps the indexes true.

use std::collections::BTreeSet;
use std::ops::Deref;
use std::time::SystemTime;

use hexloom_model::{Code, Coords, Diagnostic, Direction, Door, ItemType, MAX_DEPTH, Result, Tile, TileFields, TileId};
use rusqlite::params;

use super::plans::Spared;
use super::rows::{Key, Place, State, blob, select_stored};
use super::snapshot::LONGEST_CHAIN;
use super::{ChangeKind, Snapshot};

/// One change to a map. It reads like a [`Snapshot`] that sees its own writes.
pub struct Transaction<'a> {
    snapshot: Snapshot<'a>,
    pub(super) door: Door,
    pub(super) now: i64,
    pub(super) change: i64,
    pub(super) kind: ChangeKind,
    pub(super) label: String,
    /// Tiles that were lifted, with where they were, until [`settle`](Self::settle) has followed them.
    pub(super) lifted: Vec<(Key, Coords)>,
    /// Tiles that gained or lost a child.
    reshaped: BTreeSet<Key>,
    /// Subtrees that went to another owner.
    handed_over: Vec<Key>,
}

impl<'a> Deref for Transaction<'a> {
    type Target = Snapshot<'a>;

    fn deref(&self) -> &Snapshot<'a> {
        &self.snapshot
    }
}

impl<'a> Transaction<'a> {
    pub(super) fn begin(snapshot: Snapshot<'a>, door: Door) -> Result<Self> {
        let now = SystemTime::UNIX_EPOCH.elapsed().map_or(0, |since| since.as_millis().try_into().unwrap_or(i64::MAX));
        Ok(Self {
            snapshot,
            door,
            now,
            change: snapshot.last_change()? + 1,
            kind: ChangeKind::Edit,
            label: String::new(),
            lifted: Vec::new(),
            reshaped: BTreeSet::new(),
            handed_over: Vec::new(),
        })
    }

    /// Says what this change is, for the list of changes and for undo.
    pub fn describe(&mut self, kind: ChangeKind, label: impl Into<String>) {
        (self.kind, self.label) = (kind, label.into());
    }

    /// Adds a tile under `parent`. An id that a deleted tile had continues that tile's history.
    pub fn insert(&mut self, parent: &Tile, direction: Direction, id: TileId, fields: TileFields) -> Result<Tile> {
        let place = self.free_place(parent, direction)?;
        self.create(place, parent.coords.child(direction), id, fields)
    }

    /// Adds the root of `coords`.
    pub fn insert_root(&mut self, coords: &Coords, id: TileId, fields: TileFields) -> Result<Tile> {
        let root = coords.root();
        if self.root_key(&root.to_string())?.is_some() {
            return Err(occupied(&root));
        }
        self.create(Place { root: Some(root.to_string()), ..Place::default() }, root, id, fields)
    }

    /// Gives the tile a new version, unless `fields` are what it holds already.
    pub fn update(&mut self, tile: &Tile, fields: TileFields) -> Result<Tile> {
        let key = self.key(tile.id)?;
        let state = self.state(key)?;
        let mut revision = state.revision.ok_or_else(|| self.lost())?;
        if self.fields(revision)? != fields {
            revision = self.revise(key, &state, &fields, true)?;
        }
        Ok(Tile { id: tile.id, coords: tile.coords.clone(), revision, fields })
    }

    /// Keeps `fields` in the tile's history without putting them in force.
    pub fn set_aside(&mut self, tile: &Tile, fields: &TileFields) -> Result<()> {
        self.add_version(self.key(tile.id)?, fields, true).map(drop)
    }

    /// Deletes the tile with its subtree.
    pub fn remove(&mut self, tile: &Tile) -> Result<()> {
        let mut doomed = vec![self.key(tile.id)?];
        while let Some(key) = doomed.pop() {
            doomed.extend(self.sql.all("SELECT key FROM tiles WHERE parent = ?", [key], |row| row.get::<_, Key>(0))?);
            self.set_state(key, &self.state(key)?, &State::default(), None, true)?;
        }
        Ok(())
    }

    /// Takes the tile and its subtree off the map, to be [`place`](Self::place)d again before the change ends.
    /// Until then, nothing in that subtree can be looked up.
    pub fn lift(&mut self, tile: &Tile) -> Result<()> {
        let key = self.key(tile.id)?;
        self.lifted.push((key, tile.coords.clone()));
        self.set_place(key, Place::default())
    }

    /// Puts a lifted tile under `parent`.
    pub fn place(&mut self, tile: TileId, parent: &Tile, direction: Direction) -> Result<()> {
        let place = self.free_place(parent, direction)?;
        self.set_place(self.key(tile)?, place)
    }

    /// Checks the depth and corrects the plans that name moved tiles. It happens by itself at the end of the change;
    /// call it sooner to walk a subtree that has just been built, or to read the corrected plans.
    pub fn settle(&mut self) -> Result<()> {
        self.settle_sparing(&Spared::default())
    }

    /// Sets a [`counter`](Snapshot::counter).
    pub fn set_counter(&mut self, name: &str, value: i64) -> Result<()> {
        self.sql.execute("REPLACE INTO counters VALUES (?, ?)", (name, value)).map(drop)
    }

    /// The templates whose name this change may have made ambiguous.
    pub fn touched_templates(&mut self) -> Result<Vec<Tile>> {
        self.settle()?;
        let query = select_stored!(
            "WHERE t.key IN (
               SELECT tile FROM steps WHERE change = ?1 AND new_revision IS NOT NULL
               UNION ALL
               SELECT c.key FROM steps s JOIN tiles c ON c.parent = s.tile
               WHERE s.change = ?1 AND s.old_revision != s.new_revision
             ) AND +v.item_type = 'template'"
        );
        let mut templates = self.look_up(query, [self.change])?;
        for key in &self.handed_over {
            self.walk(&self.locate(self.stored(*key)?)?, |tile| {
                templates.extend((tile.fields.item_type == ItemType::TEMPLATE).then_some(tile));
                Ok(true)
            })?;
        }
        Ok(templates)
    }

    pub(super) fn finish(mut self) -> Result<()> {
        self.settle()?;
        self.log_change()
    }

    pub(super) fn settle_sparing(&mut self, spared: &Spared) -> Result<()> {
        self.settle_heights()?;
        let mut moves = Vec::new();
        for (key, from) in std::mem::take(&mut self.lifted) {
            if self.state(key)?.revision.is_some() {
                let to = self.coords(key)?;
                self.handed_over.extend((from.owner() != to.owner()).then_some(key));
                moves.push((from, to));
            }
        }
        self.correct_plans(moves, spared)
    }

    fn settle_heights(&mut self) -> Result<()> {
        if self.reshaped.is_empty() {
            return Ok(());
        }
        // Children mostly have higher keys than their parents, so this order visits most tiles once.
        while let Some(key) = self.reshaped.pop_last() {
            let query = "SELECT coalesce(max(height) + 1, 0) FROM tiles WHERE parent = ?";
            let height: u32 = self.sql.value(query, [key])?;
            if height as usize > LONGEST_CHAIN {
                return Err(Diagnostic::error(Code::BadMove, "A tile would end up below itself"));
            }
            if self.sql.execute("UPDATE tiles SET height = ?2 WHERE key = ?1 AND height != ?2", (key, height))? > 0 {
                self.reshaped.extend(self.state(key)?.place.parent);
            }
        }
        let depth: u32 = self.sql.value("SELECT coalesce(max(height), 0) FROM tiles WHERE root IS NOT NULL", [])?;
        if depth as usize > MAX_DEPTH {
            let message = format!("A map is at most {MAX_DEPTH} levels deep, and this would make it {depth}");
            return Err(Diagnostic::error(Code::LimitExceeded, message));
        }
        Ok(())
    }

    fn free_place(&self, parent: &Tile, direction: Direction) -> Result<Place> {
        let parent_key = self.key(parent.id)?;
        match self.child_key(parent_key, direction)? {
            Some(_) => Err(occupied(&parent.coords.child(direction))),
            None => Ok(Place { parent: Some(parent_key), direction: Some(direction), root: None }),
        }
    }

    fn create(&mut self, place: Place, coords: Coords, id: TileId, fields: TileFields) -> Result<Tile> {
        let query = "SELECT key, revision IS NULL FROM tiles WHERE id = ?";
        let key = match self.sql.first(query, [blob(id)], |row| Ok((row.get(0)?, row.get(1)?)))? {
            Some((key, true)) => key,
            Some(_) => return Err(Diagnostic::error(Code::Conflict, format!("Another tile has the id {id}"))),
            None => self.sql.insert("INSERT INTO tiles (id) VALUES (?)", [blob(id)])?,
        };
        let revision = self.add_version(key, &fields, false)?;
        self.set_state(key, &State::default(), &State { place, revision: Some(revision) }, Some(&fields), true)?;
        Ok(Tile { id, coords, revision, fields })
    }

    pub(super) fn revise(&mut self, key: Key, state: &State, fields: &TileFields, edited: bool) -> Result<i64> {
        let revision = self.add_version(key, fields, false)?;
        let revised = State { place: state.place.clone(), revision: Some(revision) };
        self.set_state(key, state, &revised, Some(fields), edited).map(|()| revision)
    }

    pub(super) fn set_place(&mut self, key: Key, place: Place) -> Result<()> {
        let state = self.state(key)?;
        self.set_state(key, &state, &State { place, revision: state.revision }, None, false)
    }

    /// `known` saves reading the new revision back.
    pub(super) fn set_state(
        &mut self,
        key: Key,
        old: &State,
        new: &State,
        known: Option<&TileFields>,
        edited: bool,
    ) -> Result<()> {
        let [old_direction, new_direction] = [old, new].map(|state| state.place.direction.map(i64::from));
        self.sql.execute(
            "UPDATE tiles SET parent = ?, direction = ?, root = ?, revision = ? WHERE key = ?",
            (new.place.parent, new_direction, &new.place.root, new.revision, key),
        )?;
        self.sql.execute(
            "INSERT INTO steps VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET
               new_parent = excluded.new_parent, new_direction = excluded.new_direction, new_root = excluded.new_root,
               new_revision = excluded.new_revision, edited = edited OR excluded.edited",
            params![
                self.change,
                key,
                old.place.parent,
                old_direction,
                old.place.root,
                old.revision,
                new.place.parent,
                new_direction,
                new.place.root,
                new.revision,
                edited
            ],
        )?;
        if old.place.parent != new.place.parent {
            self.reshaped.extend(old.place.parent.into_iter().chain(new.place.parent));
        }
        self.reindex(key, old, new, known)
    }

    fn reindex(&self, key: Key, old: &State, new: &State, known: Option<&TileFields>) -> Result<()> {
        let revised = old.revision != new.revision;
        let [was_plan, is_plan] = [old, new].map(|state| state.place.direction == Some(Direction::PLAN));
        if revised && old.revision.is_some() {
            self.forget_words(key)?;
        }
        if was_plan {
            self.forget_mentions(key)?;
        }
        let Some(revision) = new.revision.filter(|_| revised || is_plan) else { return Ok(()) };
        let fields = match known {
            Some(fields) => fields,
            None => &self.fields(revision)?,
        };
        if revised {
            self.index_words(key, fields)?;
        }
        if is_plan {
            self.index_mentions(key, &fields.content)?;
        }
        Ok(())
    }
}

fn occupied(coords: &Coords) -> Diagnostic {
    Diagnostic::error(Code::Occupied, format!("There is a tile at {coords} already")).on_tile(coords)
}
