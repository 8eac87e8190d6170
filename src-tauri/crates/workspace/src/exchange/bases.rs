//! What a file or folder held when it was last imported or exported: the third side of a merge.

use std::collections::HashMap;
use std::path::Path;

use hexloom_model::{MAX_DEPTH, Result, TileId};
use hexloom_store::{Snapshot, Transaction};
use serde::{Deserialize, Serialize};

use super::entry::Entry;
use super::shape::{Places, Shape};

/// Tells the sources that are paths from others, such as the built-ins.
const PATH: &str = "path:";

/// A file that is gone may come back under another name. But each keeps a copy of its tiles in the map.
const GONE_KEPT: usize = 8;

pub(super) type Shapes = HashMap<TileId, Shape>;

#[derive(Default)]
pub(super) struct Bases(pub(super) HashMap<TileId, Base>);

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Base {
    /// The last version that both sides had.
    pub(super) shape: Option<Shape>,
    /// The version on the other side that has been reported as a conflict. An export may replace it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) reported: Option<Reported>,
    /// Its file in a folder.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) file: Option<String>,
}

#[derive(PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Reported {
    Changed(Box<Shape>),
    Deleted,
}

/// The name that the bases of a file or folder are kept under. A pipe has none.
pub(super) fn source_of(path: &Path) -> Option<String> {
    let real = path.canonicalize().ok().filter(|real| real.is_file() || real.is_dir())?;
    Some(format!("{PATH}{}", real.display()))
}

pub(super) fn shapes_of(entries: &[Entry]) -> Shapes {
    let places = Places::of(entries);
    entries.iter().map(|entry| (entry.tile.id, places.shape(entry))).collect()
}

impl Bases {
    /// Both sides agree on these.
    pub(super) fn agreed(shapes: Shapes) -> Self {
        Self(shapes.into_iter().map(|(id, shape)| (id, Base { shape: Some(shape), ..Base::default() })).collect())
    }

    /// One that cannot be read counts as absent, which makes a difference a conflict and loses nothing.
    pub(super) fn load(map: &Snapshot<'_>, source: &str) -> Result<Self> {
        let stored = map.bases(source)?.into_iter();
        Ok(Self(stored.filter_map(|(id, base)| Some((id, serde_json::from_str(&base).ok()?))).collect()))
    }

    /// The bases of `source`. If it has none, as when a folder was moved or a file came back under another name,
    /// those of the source that is most like `theirs`.
    pub(super) fn nearest(map: &Snapshot<'_>, source: Option<&str>, theirs: &Shapes) -> Result<Self> {
        let own = source.map(|source| Self::load(map, source)).transpose()?.unwrap_or_default();
        if !own.0.is_empty() {
            return Ok(own);
        }
        let mut nearest = (usize::MAX, own);
        for other in Self::sources(map)? {
            let bases = Self::load(map, &other)?;
            if theirs.keys().any(|id| bases.0.contains_key(id)) {
                let changed = theirs.iter().filter(|(id, shape)| !bases.is_unchanged(**id, shape)).count();
                let distance = changed + bases.deleted_from(theirs).count();
                if distance < nearest.0 {
                    nearest = (distance, bases);
                }
            }
        }
        Ok(nearest.1)
    }

    /// The files and folders that have bases, the latest first.
    pub(super) fn sources(map: &Snapshot<'_>) -> Result<impl Iterator<Item = String> + use<>> {
        Ok(map.base_sources()?.into_iter().filter(|source| source.starts_with(PATH)))
    }

    pub(super) fn shape(&self, id: TileId) -> Option<&Shape> {
        self.0.get(&id)?.shape.as_ref()
    }

    pub(super) fn is_unchanged(&self, id: TileId, shape: &Shape) -> bool {
        self.shape(id).is_some_and(|base| base.matches(shape))
    }

    /// Whether this version on the other side, or its absence, has been reported as a conflict.
    pub(super) fn was_reported(&self, id: TileId, theirs: Option<&Shape>) -> bool {
        match (self.0.get(&id).and_then(|base| base.reported.as_ref()), theirs) {
            (Some(Reported::Changed(reported)), Some(theirs)) => reported.matches(theirs),
            (Some(Reported::Deleted), None) => true,
            _ => false,
        }
    }

    /// The tiles that `theirs` has lost. A file that holds only a part of what it held says nothing of the rest.
    pub(super) fn deleted_from<'a>(&'a self, theirs: &'a Shapes) -> impl Iterator<Item = TileId> + 'a {
        self.0.keys().copied().filter(|id| {
            // The old base of a conflicting tile may name a parent whose delete has been merged since.
            let is_covered = |above| theirs.contains_key(&above) || !self.0.contains_key(&above);
            let upward = std::iter::successors(Some(*id), |id| Some(self.shape(*id)?.spot?.0));
            !theirs.contains_key(id) && upward.take(MAX_DEPTH + 1).any(is_covered)
        })
    }

    /// Follows a root that has got another id on the other side.
    pub(super) fn rename(&mut self, old: TileId, new: TileId) {
        let Some(base) = self.0.remove(&old) else { return };
        self.0.entry(new).or_insert(base);
        for shape in self.0.values_mut().filter_map(|base| base.shape.as_mut()) {
            let named = shape.spot.iter_mut().map(|(parent, _)| parent).chain(&mut shape.fields.link);
            named.filter(|id| **id == old).for_each(|id| *id = new);
        }
    }

    pub(super) fn name_files(&mut self, names: HashMap<TileId, String>) {
        for (id, name) in names {
            self.0.entry(id).and_modify(|base| base.file = Some(name));
        }
    }

    pub(super) fn record(self, change: &mut Transaction<'_>, source: &str) -> Result<()> {
        let stored = self.0.into_iter().filter_map(|(id, base)| Some((id, serde_json::to_string(&base).ok()?)));
        change.record_bases(source, stored)?;
        let is_gone = |source: &String| Path::new(&source[PATH.len()..]).try_exists().is_ok_and(|exists| !exists);
        Self::sources(change)?.filter(is_gone).skip(GONE_KEPT).try_for_each(|gone| change.forget_bases(&gone))
    }
}
