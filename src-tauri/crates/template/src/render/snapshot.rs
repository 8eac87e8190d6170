//! A prompt's data in a form that the engine can hold, which notes what is read of it.

use std::ops::Range;
use std::sync::OnceLock;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use hexloom_model::plan::{self, Status};
use hexloom_model::{ItemType, Result};

use super::authors::Authors;
use super::fragment::Origin;
use super::generated_plan::renderable_types;
use crate::{GeneratedPlan, Pending, PromptData, PromptTile, TemplateRepository};

/// Stands in for text that is not loaded yet.
const STAND_IN: &str = "…";

/// The index of the tile that is rendered.
pub(super) const TASK: usize = 0;

/// A range of [`Snapshot::text`].
pub(super) type Text = Range<usize>;

/// All text is in one string and all tiles are in one list, so that taking a snapshot allocates next to nothing.
#[derive(Default)]
pub(crate) struct Snapshot {
    text: String,
    pub(super) tiles: Vec<Tile>,
    pub(super) ancestors: Range<usize>,
    pub(super) goal_ancestors: Range<usize>,
    pub(super) structural_children: Range<usize>,
    pub(super) composed_children: Range<usize>,
    leaf_tasks: Range<usize>,
    leaf_tasks_need: Need,
    stored_plan: Text,
    plan_need: Need,
    status: OnceLock<Status>,
    pub(super) generated_plan: OnceLock<GeneratedPlan>,
    /// The types among the subtasks that have a template.
    pub(super) renderable_types: Vec<ItemType>,
    pub(super) item_type: ItemType,
    pub(super) item_type_text: Text,
    pub(super) plan_coords: Text,
    pub(super) server_name: Text,
    pub(super) discussion: Text,
    pub(super) user_message: Text,
    /// Sorted by name.
    pub(super) vars: Vec<(Text, Text)>,
    pub(super) has_discussion: bool,
    pub(super) has_user_message: bool,
    pub(super) authors: Authors,
}

pub(super) struct Tile {
    pub(super) title: Text,
    pub(super) preview: Text,
    pub(super) coords: Text,
    pub(super) item_type: Text,
    /// The coordinates of the tile whose text this is.
    source: Text,
    content: Text,
    children: Range<usize>,
    has_content: bool,
    pub(super) has_title: bool,
    pub(super) has_preview: bool,
    pub(super) is_folder: bool,
    content_need: Need,
    children_need: Need,
}

/// Whether something is pending, and whether it was read all the same.
#[derive(Default)]
struct Need {
    is_pending: bool,
    was_read: AtomicBool,
}

impl Need {
    fn new(is_pending: bool) -> Self {
        Self { is_pending, was_read: AtomicBool::new(false) }
    }

    fn note(&self) {
        self.was_read.store(true, Relaxed);
    }

    fn is_due(&self) -> bool {
        self.is_pending && self.was_read.load(Relaxed)
    }
}

impl Tile {
    pub(super) fn content(&self) -> Text {
        self.content_need.note();
        self.content.clone()
    }

    pub(super) fn has_content(&self) -> bool {
        self.content_need.note();
        self.has_content
    }

    /// The size of its text, and its children, as far as they are loaded. This does not count as reading them.
    pub(super) fn extent(&self) -> (usize, Range<usize>) {
        (self.title.len() + self.content.len() + self.preview.len(), self.children.clone())
    }

    pub(super) fn children(&self) -> Range<usize> {
        self.children_need.note();
        self.children.clone()
    }
}

impl Snapshot {
    pub(crate) fn new(data: &PromptData, pending: &Pending, templates: &dyn TemplateRepository) -> Result<Self> {
        let mut snapshot = Self { item_type: data.item_type.clone(), ..Self::default() };
        snapshot.add_tiles(data, pending);
        let goals =
            data.ancestors.iter().rev().take_while(|tile| tile.item_type.as_ref().is_none_or(ItemType::is_goal));
        snapshot.goal_ancestors = snapshot.ancestors.end - goals.count()..snapshot.ancestors.end;
        snapshot.leaf_tasks_need = Need::new(pending.leaf_tasks);

        snapshot.plan_need = Need::new(pending.plan);
        let plan = if pending.plan { STAND_IN } else { &data.hex_plan };
        if has_text(plan) {
            snapshot.stored_plan = snapshot.store(plan);
        } else {
            snapshot.renderable_types = renderable_types(&data.structural_children, templates)?;
        }
        let coords = data.task.coords.trim_end_matches(':');
        snapshot.plan_coords = snapshot.store(coords);
        snapshot.plan_coords.end = snapshot.store(if coords.contains(':') { ",0" } else { ":0" }).end;

        let server_name = data.mcp_server_name.trim();
        snapshot.server_name = snapshot.store(if server_name.is_empty() { "hexloom" } else { server_name });
        snapshot.item_type_text = snapshot.store(data.item_type.as_str());
        snapshot.discussion = snapshot.store(&data.discussion);
        snapshot.user_message = snapshot.store(&data.user_message);
        (snapshot.has_discussion, snapshot.has_user_message) =
            (has_text(&data.discussion), has_text(&data.user_message));
        snapshot.vars = data.vars.iter().map(|(name, value)| (snapshot.store(name), snapshot.store(value))).collect();
        Ok(snapshot)
    }

    /// A snapshot whose task is this tile.
    pub(super) fn of_tile(tile: PromptTile) -> Result<Self> {
        let item_type = tile.item_type.clone().unwrap_or_default();
        Self::new(&PromptData { task: tile, item_type, ..PromptData::default() }, &Pending::default(), &crate::BuiltIns)
    }

    /// Lays the tiles out breadth first, so that every list is a range.
    fn add_tiles(&mut self, data: &PromptData, pending: &Pending) {
        let (system, context) = (ItemType::SYSTEM, ItemType::CONTEXT);
        let mut queue = Vec::with_capacity(32);
        queue.push((&data.task, &data.item_type));
        let mut enqueue = |tiles, default_type| enqueue(&mut queue, tiles, default_type);
        self.structural_children = enqueue(&data.structural_children, &system);
        self.composed_children = enqueue(&data.composed_children, &context);
        self.ancestors = enqueue(&data.ancestors, &system);
        self.leaf_tasks = enqueue(data.all_leaf_tasks.as_deref().unwrap_or_default(), &system);

        let size = |tile: &PromptTile| tile.title.len() + tile.content.len() + tile.preview.len() + 64;
        self.text.reserve(queue.iter().map(|(tile, _)| size(tile)).sum::<usize>() + data.hex_plan.len() + 256);
        self.tiles.reserve(queue.len());
        while let Some(&(tile, default_type)) = queue.get(self.tiles.len()) {
            let source = tile.source.as_ref().unwrap_or(&tile.coords);
            let (content_is_pending, children_are_pending) =
                (pending.contents.contains(source), pending.children.contains(source));
            let content = if content_is_pending { STAND_IN } else { &tile.content };
            let children = if children_are_pending {
                0..0
            } else if self.tiles.is_empty() && tile.children.is_empty() {
                self.structural_children.start..self.composed_children.end
            } else {
                self::enqueue(&mut queue, &tile.children, default_type)
            };
            let item_type = tile.item_type.as_ref().unwrap_or(default_type);
            let coords = self.store(&tile.coords);
            let tile = Tile {
                title: self.store(&tile.title),
                preview: self.store(&tile.preview),
                item_type: self.store(item_type.as_str()),
                source: tile.source.as_ref().map_or(coords.clone(), |source| self.store(source)),
                coords,
                content: self.store(content),
                children,
                has_content: has_text(content),
                has_title: has_text(&tile.title),
                has_preview: has_text(&tile.preview),
                is_folder: item_type.as_str() == ItemType::ORGANIZATIONAL.as_str(),
                content_need: Need::new(content_is_pending),
                children_need: Need::new(children_are_pending),
            };
            self.tiles.push(tile);
        }
    }

    fn store(&mut self, text: &str) -> Text {
        self.text.push_str(text);
        self.text.len() - text.len()..self.text.len()
    }

    pub(super) fn text(&self, text: &Text) -> &str {
        &self.text[text.clone()]
    }

    pub(super) fn size(&self) -> usize {
        self.text.len()
    }

    /// The coordinates of the tile behind an origin, if a tile is.
    pub(super) fn coords_of(&self, origin: Origin) -> Option<&str> {
        match origin {
            Origin::Tile(tile) => Some(self.text(&self.tiles[tile as usize].source)),
            Origin::Plan => Some(self.text(&self.plan_coords)),
            _ => None,
        }
    }

    pub(super) fn leaf_tasks(&self) -> Range<usize> {
        self.leaf_tasks_need.note();
        self.leaf_tasks.clone()
    }

    /// Empty if the plan is blank.
    pub(super) fn stored_plan(&self) -> Text {
        self.plan_need.note();
        self.stored_plan.clone()
    }

    pub(super) fn plan_status(&self) -> Status {
        *self.status.get_or_init(|| plan::status(self.text(&self.stored_plan())))
    }

    pub(crate) fn generated_plan_if_read(&self) -> Option<GeneratedPlan> {
        self.generated_plan.get().cloned()
    }

    /// What was read although it is pending.
    pub(crate) fn needs(&self) -> Pending {
        let sources = |need: fn(&Tile) -> &Need| {
            self.tiles
                .iter()
                .filter(|tile| need(tile).is_due())
                .map(|tile| self.text(&tile.source).to_owned())
                .collect()
        };
        Pending {
            contents: sources(|tile| &tile.content_need),
            children: sources(|tile| &tile.children_need),
            leaf_tasks: self.leaf_tasks_need.is_due(),
            plan: self.plan_need.is_due(),
        }
    }
}

fn enqueue<'a>(
    queue: &mut Vec<(&'a PromptTile, &'a ItemType)>,
    tiles: &'a [PromptTile],
    default_type: &'a ItemType,
) -> Range<usize> {
    queue.extend(tiles.iter().map(|tile| (tile, default_type)));
    queue.len() - tiles.len()..queue.len()
}

fn has_text(text: &str) -> bool {
    !text.trim_start().is_empty()
}
