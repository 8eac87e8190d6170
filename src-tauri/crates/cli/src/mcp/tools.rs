//! What each tool does. An answer is a list of texts: the result, then any warnings.

use hexloom_model::{Code, Coords, Diagnostic, Direction, Result, Severity, TileRef, Utd, nearest_name, plan};
use hexloom_workspace::{EditOptions, Gathering, Inputs, Place, TileView, Workspace};
use serde_json::{Value, json};

use super::arguments::Arguments;
use super::definitions::{self, DEFAULT_DEPTH, DEFAULT_HITS, TILES_PER_PAGE};
use crate::terminal::tiles::matching_line;

/// A listing has to fit an agent's context, whatever is in the tiles.
const LONGEST_LISTED_TEXT: usize = 300;

pub(super) struct Tools {
    pub(super) workspace: Workspace,
    pub(super) server_name: Option<String>,
}

impl Tools {
    pub(super) async fn call(&self, name: &str, arguments: Arguments, gathering: &Gathering) -> Result<Vec<String>> {
        match name {
            "hexecute" => self.hexecute(arguments, gathering).await,
            "getItemByCoords" => self.get(arguments),
            "getItemsForRootItem" => self.list(arguments),
            "searchItems" => self.search(arguments),
            "addItem" => self.add(arguments),
            "updateItem" => self.update(arguments),
            "moveItem" => self.move_tile(arguments),
            "deleteItem" => self.delete(arguments),
            _ => Err(unknown_tool(name)),
        }
    }

    pub(super) async fn execute(
        &self,
        task: &TileRef,
        instructions: Option<String>,
        gathering: &Gathering,
    ) -> Result<Vec<String>> {
        let inputs = Inputs { instructions, mcp_server_name: self.server_name.clone(), ..Inputs::default() };
        let rendered = self.workspace.execute(task, &inputs, gathering).await?;
        if rendered.diagnostics.iter().any(|found| found.code == Code::Cancelled) {
            return Err(Diagnostic::error(Code::Cancelled, "The prompt's commands were ended before they were done"));
        }
        Ok([rendered.prompt].into_iter().chain(rendered.diagnostics.iter().map(explained)).collect())
    }

    async fn hexecute(&self, mut arguments: Arguments, gathering: &Gathering) -> Result<Vec<String>> {
        let task = self.workspace.resolve(&arguments.coords("taskCoords")?)?;
        let (instruction, starts_again) = (arguments.optional("instruction")?, arguments.optional("deleteHexplan")?);
        arguments.finish()?;
        if starts_again == Some(true) {
            // A tile that has no prompt must fail before any plan is gone. Cancelled, this reads and runs nothing.
            let trial = Gathering::default();
            trial.cancel.cancel();
            self.workspace.render(&task, &Inputs::default(), &trial).await?;
            self.workspace.reset_plans(&task)?;
        }
        self.execute(&task, instruction, gathering).await
    }

    fn get(&self, mut arguments: Arguments) -> Result<Vec<String>> {
        let tile = self.workspace.resolve(&arguments.coords("coords")?)?;
        arguments.finish()?;
        let tiles = self.workspace.tree(&tile, Some(1))?;
        let mut answer = json!(tiles.first());
        answer["children"] = tiles.iter().skip(1).map(summary).collect();
        Ok(vec![answer.to_string()])
    }

    fn list(&self, mut arguments: Arguments) -> Result<Vec<String>> {
        let top = self.workspace.resolve(arguments.optional_coords("coords")?.as_deref().unwrap_or("."))?;
        let depth: usize = arguments.optional("depth")?.unwrap_or(DEFAULT_DEPTH);
        let after: Option<Coords> = arguments.optional("cursor")?;
        arguments.finish()?;
        // One level more than is listed tells which tiles go on below it.
        let tiles = self.workspace.tree(&top, Some(depth.saturating_add(1)))?;
        let lowest = tiles.first().map_or(0, |top| top.coords.path().len()).saturating_add(depth);
        let is_listed = |tile: &TileView| tile.coords.path().len() <= lowest;
        let is_due = |tile: &TileView| is_listed(tile) && after.as_ref().is_none_or(|after| tile.coords > *after);
        let mut due = tiles.iter().enumerate().filter(|(_, tile)| is_due(tile));
        let mut page: Vec<Value> = Vec::new();
        for (index, tile) in due.by_ref().take(TILES_PER_PAGE) {
            let mut entry = summary(tile);
            if tiles.get(index + 1).is_some_and(|next| !is_listed(next)) {
                entry["hasDeeperTiles"] = true.into();
            }
            page.push(entry);
        }
        let mut answer = json!({ "total": tiles.iter().filter(|tile| is_listed(tile)).count() });
        if let (Some(last), Some(_)) = (page.last(), due.next()) {
            answer["nextCursor"] = last["coords"].clone();
        }
        answer["tiles"] = page.into();
        Ok(vec![answer.to_string()])
    }

    fn search(&self, mut arguments: Arguments) -> Result<Vec<String>> {
        let query: String = arguments.required("query")?;
        let limit = arguments.optional("limit")?.unwrap_or(DEFAULT_HITS).min(TILES_PER_PAGE);
        arguments.finish()?;
        let found = self.workspace.search(&query, limit as u32 + 1)?;
        let hit = |tile| {
            let mut hit = summary(tile);
            if let Some(line) = matching_line(tile, &query) {
                hit["match"] = shortened(line.trim()).into();
            }
            hit
        };
        let tiles: Vec<Value> = found.iter().take(limit).map(hit).collect();
        Ok(vec![json!({ "tiles": tiles, "more": found.len() > limit }).to_string()])
    }

    fn add(&self, mut arguments: Arguments) -> Result<Vec<String>> {
        let place: TileRef = arguments.coords("coords")?.parse()?;
        let title: String = arguments.required("title")?;
        let mut patch = arguments.rest_as_patch()?;
        patch.title = Some(Some(title));
        match self.workspace.add(&Place::At(place.clone()), patch) {
            Err(error) if error.code == Code::Occupied => Err(error.with_hint(self.room_beside(&place)?)),
            added => self.saved(&added?),
        }
    }

    /// Saves the agent a call to find an empty place.
    fn room_beside(&self, tile: &TileRef) -> Result<String> {
        let coords = self.workspace.get(tile)?.coords;
        let parent = coords.parent().unwrap_or(coords);
        let taken = self.workspace.tree(&parent.clone().into(), Some(1))?;
        let is_empty = |direction: &&Direction| taken.iter().all(|tile| tile.coords != parent.child(**direction));
        let directions = Direction::STRUCTURAL.iter().chain(&Direction::COMPOSED);
        let empty: Vec<String> = directions.filter(is_empty).map(ToString::to_string).collect();
        let empty = if empty.is_empty() { "none".to_owned() } else { empty.join(", ") };
        Ok(format!("Empty directions under {parent}: {empty}. To change the tile that is there, use updateItem."))
    }

    fn update(&self, mut arguments: Arguments) -> Result<Vec<String>> {
        let tile = self.workspace.resolve(&arguments.coords("coords")?)?;
        let (patch, revision) = (arguments.patch("updates")?, arguments.optional("revision")?);
        arguments.finish()?;
        if let (TileRef::At(coords), None) = (&tile, revision)
            && let Some(plan) = self.workspace.start_plan(coords, &patch)?
        {
            return self.saved(&plan);
        }
        self.saved(&self.workspace.edit(&tile, patch, EditOptions { revision, ..EditOptions::default() })?)
    }

    fn move_tile(&self, mut arguments: Arguments) -> Result<Vec<String>> {
        let tile = self.workspace.resolve(&arguments.coords("oldCoords")?)?;
        let to = self.workspace.resolve(&arguments.coords("newCoords")?)?;
        arguments.finish()?;
        let (moved, swapped) = crate::commands::move_or_swap(&self.workspace, &tile, to)?;
        let mut answer = summary(&moved);
        if let Some(other) = swapped {
            answer["swappedWith"] = summary(&other);
        }
        Ok(vec![answer.to_string()])
    }

    fn delete(&self, mut arguments: Arguments) -> Result<Vec<String>> {
        let tile = self.workspace.resolve(&arguments.coords("coords")?)?;
        arguments.finish()?;
        let tile = self.workspace.get(&tile)?;
        self.workspace.remove(&tile.id.into())?;
        Ok(vec![json!({ "deleted": summary(&tile) }).to_string()])
    }

    /// The answer to a write leaves out the content, which the agent has just sent.
    fn saved(&self, tile: &TileView) -> Result<Vec<String>> {
        let mut answer = summary(tile);
        (answer["id"], answer["revision"]) = (json!(tile.id), json!(tile.revision));
        let mut texts = vec![answer.to_string()];
        if tile.utd.as_ref().is_some_and(Utd::reaches_outside)
            && self.workspace.waiting(&tile.id.into())?.iter().any(|waiting| waiting.tile.id == tile.id)
        {
            let waits = Diagnostic::warning(Code::NotApproved, "Its file or command does nothing until it is approved");
            texts.push(explained(&waits.on_tile(&tile.coords)));
        }
        Ok(texts)
    }
}

/// A diagnostic in plain words, for an agent.
pub(super) fn explained(found: &Diagnostic) -> String {
    let severity = if found.severity == Severity::Error { "Error" } else { "Warning" };
    let tile = found.coords.iter().map(|coords| format!(" at {coords}"));
    let place: String = tile.chain(found.line.map(|line| format!(", line {line}"))).collect();
    // The usual hint invites its reader to approve, and this reader may have a shell.
    let is_gated = found.code == Code::NotApproved;
    let hint = match &found.coords {
        Some(coords) if is_gated => Some(format!(
            "Only the person may approve it, so ask them. They can do so in the window, or with: hexloom trust {coords}"
        )),
        _ => found.hint.clone(),
    };
    let hint = hint.map(|hint| format!("\nHint: {hint}")).unwrap_or_default();
    format!("{severity} {}{place}: {}{hint}", found.code, found.message)
}

fn summary(tile: &TileView) -> Value {
    let mut summary = json!({ "coords": tile.coords, "title": shortened(&tile.title), "itemType": tile.item_type });
    if !tile.preview.is_empty() {
        summary["preview"] = shortened(&tile.preview).into();
    }
    if let Some(target) = &tile.link {
        summary["link"] = json!(target);
    }
    if tile.coords.direction() == Some(Direction::PLAN) {
        summary["planStatus"] = json!(plan::status(&tile.content));
    }
    summary
}

pub(super) fn shortened(text: &str) -> String {
    text.char_indices()
        .nth(LONGEST_LISTED_TEXT)
        .map_or_else(|| text.to_owned(), |(end, _)| format!("{}…", &text[..end]))
}

fn unknown_tool(name: &str) -> Diagnostic {
    let tools = definitions::tools();
    let names: Vec<&str> = tools.iter().map(|tool| tool.name.as_ref()).collect();
    let hint = nearest_name(name, names.iter().copied())
        .map_or_else(|| format!("The tools are: {}.", names.join(", ")), |nearest| format!("Did you mean {nearest}?"));
    Diagnostic::error(Code::NotFound, format!("There is no tool {name:.80}")).with_hint(hint)
}
