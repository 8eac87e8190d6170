use std::collections::HashMap;
use std::path::Path;

use hexloom_model::{Result, TileId};

use crate::exchange::Meter;
use crate::exchange::entry::Entry;
use crate::exchange::record::{Record, bad};

pub(in crate::exchange) struct Existing;

impl Existing {
    pub(in crate::exchange) fn scan(_: &Path) -> Result<(Vec<Record>, Self)> {
        Err(bad("A folder cannot be written yet").with_hint("Export to a .json file."))
    }

    pub(in crate::exchange) fn is_hand_written(&self, _: TileId) -> bool {
        false
    }

    pub(in crate::exchange) fn replace_with(
        self,
        _: &[Entry],
        names: HashMap<TileId, String>,
        _: &mut Meter<'_>,
    ) -> Result<HashMap<TileId, String>> {
        Ok(names)
    }
}
