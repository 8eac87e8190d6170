//! Top-level tasks as MCP prompts, which clients show as slash commands.

use std::collections::HashMap;

use hexloom_model::{Code, Diagnostic, Result, TileId, nearest_name};
use hexloom_workspace::{TileView, Workspace};
use rmcp::model::{Prompt, PromptArgument};

use super::tools::shortened;

pub(super) const ARGUMENT: &str = "instructions";
/// With a whole id after it, a name is still within the 64 characters that clients allow.
const LONGEST_SLUG: usize = 30;

pub(super) fn list(workspace: &Workspace) -> Result<Vec<Prompt>> {
    let prompt = |(name, tile): (String, TileView)| {
        let description = shortened(if tile.preview.trim().is_empty() { &tile.title } else { tile.preview.trim() });
        let argument =
            PromptArgument::new(ARGUMENT).with_description("What to focus on this time").with_required(false);
        Prompt::new(name, Some(description), Some(vec![argument])).with_title(shortened(&tile.title))
    };
    Ok(named(workspace)?.into_iter().map(prompt).collect())
}

/// A name with an id in it goes on working after the tile's namesake has gone.
pub(super) fn find(workspace: &Workspace, name: &str) -> Result<TileId> {
    let all = named(workspace)?;
    let listed = all.iter().find(|(listed, _)| listed == name);
    let found = listed.or_else(|| all.iter().find(|(_, tile)| names(tile)[1..].iter().any(|other| other == name)));
    found.map(|(_, tile)| tile.id).ok_or_else(|| {
        let nearest = nearest_name(name, all.iter().map(|(name, _)| name.as_str()));
        Diagnostic::error(Code::NotFound, format!("There is no prompt {name:.80}"))
            .with_hint(nearest.map_or("List the prompts again.".to_owned(), |name| format!("Did you mean {name}?")))
    })
}

/// Each task under the shortest of its names that no other has. Where a tile is plays no part.
fn named(workspace: &Workspace) -> Result<Vec<(String, TileView)>> {
    let tiles: Vec<_> = workspace.entry_points()?.into_iter().map(|tile| (names(&tile), tile)).collect();
    let mut claims: HashMap<String, usize> = HashMap::new();
    for name in tiles.iter().flat_map(|(names, _)| names) {
        *claims.entry(name.clone()).or_default() += 1;
    }
    let choose =
        |[plain, short, whole]: [String; 3]| [plain, short].into_iter().find(|n| claims[n] == 1).unwrap_or(whole);
    Ok(tiles.into_iter().map(|(names, tile)| (choose(names), tile)).collect())
}

fn names(tile: &TileView) -> [String; 3] {
    let letters = deunicode::deunicode(&shortened(&tile.title)).to_lowercase().replace('\'', "");
    let words: Vec<&str> = letters.split(|c: char| !c.is_ascii_alphanumeric()).filter(|w| !w.is_empty()).collect();
    let slug = if words.is_empty() { "task".to_owned() } else { words.join("-") };
    let cut = |length: usize| slug[..slug.len().min(length)].trim_end_matches('-');
    let id = tile.id.to_string().replace('-', "");
    [cut(2 * LONGEST_SLUG).to_owned(), format!("{}-{id:.6}", cut(LONGEST_SLUG)), format!("{}-{id}", cut(LONGEST_SLUG))]
}
