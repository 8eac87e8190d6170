//! The user's "Templates" folder, where forks go. It stays out of prompts and plans.

use std::collections::VecDeque;

use hexloom_model::{Code, Coords, Diagnostic, Direction, ItemType, Result, Tile, TileFields, TileId};
use hexloom_store::Transaction;

use crate::reader::{Reader, is_folder, is_plan, is_template};
use crate::tiles::place::free_direction;

const TITLE: &str = "Templates";
const OVERFLOW_TITLE: &str = "More templates";

/// A folder of that title is this one only while it holds nothing but templates: one of mail templates belongs in
/// its prompt. Only next to the root may it be empty.
pub(crate) fn is_templates_folder(reader: Reader<'_>, tile: &Tile) -> Result<bool> {
    if !(is_folder(tile) && tile.fields.title == TITLE && tile.coords.is_mine()) {
        return Ok(false);
    }
    let children = reader.children(tile)?;
    Ok((!children.is_empty() || tile.coords.path().len() == 1)
        && children.iter().all(|child| is_template(child) || is_overflow(child)))
}

/// A free place in the folder, which is made or extended if need be.
pub(crate) fn free_place(change: &mut Transaction<'_>) -> Result<(Tile, Direction)> {
    let mut folders = VecDeque::from([find_or_create(change)?]);
    let mut roomy = None;
    // Templates fill the main ring; further folders hang in the context ring, so nothing ever has to move.
    while let Some(folder) = folders.pop_front() {
        if let Some(direction) = free_direction(change, &folder, Direction::STRUCTURAL)? {
            return Ok((folder, direction));
        }
        folders.extend(change.children(&folder)?.into_iter().filter(is_overflow));
        if roomy.is_none() {
            roomy = free_direction(change, &folder, Direction::COMPOSED)?.map(|direction| (folder, direction));
        }
    }
    let (parent, direction) = match roomy {
        Some(place) => place,
        None => return Ok((create(change)?, Direction::STRUCTURAL[0])),
    };
    Ok((change.insert(&parent, direction, TileId::random(), folder(OVERFLOW_TITLE))?, Direction::STRUCTURAL[0]))
}

fn find_or_create(change: &mut Transaction<'_>) -> Result<Tile> {
    let mut titled = change.tiles_titled(TITLE, u32::MAX)?;
    titled.sort_by_key(|tile| tile.coords.path().len());
    for tile in titled {
        if is_templates_folder(Reader::new(change), &tile)? {
            return Ok(tile);
        }
    }
    create(change)
}

/// Puts a folder at the free place nearest to the root.
fn create(change: &mut Transaction<'_>) -> Result<Tile> {
    let mut parent = Reader::new(change).find(&Coords::user_root().into())?;
    let mut waiting = VecDeque::new();
    loop {
        let either_ring = Direction::STRUCTURAL.into_iter().chain(Direction::COMPOSED);
        let can_hold_it = !is_template(&parent) && !is_plan(&parent.coords) && parent.fields.link.is_none();
        if let Some(direction) = free_direction(change, &parent, either_ring)?.filter(|_| can_hold_it) {
            return change.insert(&parent, direction, TileId::random(), folder(TITLE));
        }
        let mut children = change.children(&parent)?;
        children.sort_by_key(|child| !is_folder(child));
        waiting.extend(children);
        parent = waiting.pop_front().ok_or_else(|| {
            let message = "There is no free place for a Templates folder";
            Diagnostic::error(Code::Occupied, message)
        })?;
    }
}

fn is_overflow(tile: &Tile) -> bool {
    is_folder(tile) && tile.fields.title == OVERFLOW_TITLE
}

fn folder(title: &str) -> TileFields {
    TileFields { title: title.to_owned(), item_type: ItemType::ORGANIZATIONAL, ..TileFields::default() }
}
