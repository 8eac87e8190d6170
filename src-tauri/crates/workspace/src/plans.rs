//! Running a task: storing its plan, keeping that in step with the map, and starting again.

use std::collections::HashSet;

use hexloom_model::{Coords, Direction, ItemType, Result, Tile, TileFields, TileId, TileRef, plan};
use hexloom_store::{ChangeKind, Transaction};
use hexloom_utd::Outcome;

use crate::reader::{Reader, is_plan, quoted};
use crate::render::{Job, Step};
use crate::tiles::fields;
use crate::{Gathering, Inputs, Rendered, Workspace};

/// The plan that a tile's prompt would show if it had none stored.
pub(crate) struct Generated {
    text: String,
    steps: Vec<(TileId, String, Coords)>,
}

impl Workspace {
    /// The tile's prompt for an agent that is about to work on it. A generated plan is stored first, so that the agent
    /// can tick it off, and one that was stored earlier gains steps for new subtasks.
    pub async fn execute(&self, tile: &TileRef, inputs: &Inputs, gathering: &Gathering) -> Result<Rendered> {
        // Most calls have nothing to store, and those should work on a read-only map too.
        if self.read(|reader| next_plan(reader, &reader.find(tile)?))?.is_some() {
            self.write(|change| store_plan(change, tile))?;
        }
        self.render(tile, &Inputs { message: None, ..inputs.clone() }, gathering).await
    }

    /// Deletes the plans of a subtree, so that it can run again, and answers with their number.
    pub fn reset_plans(&self, top: &TileRef) -> Result<usize> {
        self.write(|change| {
            let (top, mut plans) = (Reader::new(change).find(top)?, Vec::new());
            change.walk(&top, |tile| {
                let go_below = !is_plan(&tile.coords);
                plans.extend((!go_below).then_some(tile));
                Ok(go_below)
            })?;
            change.describe(ChangeKind::Edit, format!("Reset the plans of {}", quoted(&top.fields.title)));
            plans.iter().try_for_each(|plan| change.remove(plan)).map(|()| plans.len())
        })
    }
}

fn store_plan(change: &mut Transaction<'_>, tile: &TileRef) -> Result<()> {
    let tile = Reader::new(change).find(tile)?;
    let Some(fields) = next_plan(Reader::new(change), &tile)? else { return Ok(()) };
    fields::check(&tile.coords.child(Direction::PLAN), &fields)?;
    change.describe(ChangeKind::Edit, format!("Plan {}", quoted(&tile.fields.title)));
    match change.child(&tile, Direction::PLAN)? {
        Some(stored) => change.update(&stored, fields),
        None => change.insert(&tile, Direction::PLAN, TileId::random(), fields),
    }
    .map(drop)
}

/// What the tile's plan should hold, if that is not what it holds.
fn next_plan(reader: Reader<'_>, tile: &Tile) -> Result<Option<TileFields>> {
    let mut fields = reader.plan(tile)?.map(|plan| plan.fields).unwrap_or_else(|| TileFields {
        title: "Plan".to_owned(),
        item_type: ItemType::CONTEXT,
        visibility: tile.fields.visibility,
        ..TileFields::default()
    });
    let is_blank = fields.content.trim().is_empty();
    let is_someone_elses = fields.utd.is_some() || fields.link.is_some() || (!is_blank && fields.taken_in.is_none());
    let Some(generated) = (!is_someone_elses).then(|| generate(reader, tile)).transpose()?.flatten() else {
        return Ok(None);
    };
    if is_blank {
        generated.fill(&mut fields);
        return Ok(Some(fields));
    }
    Ok(generated.add_new_steps(tile, &mut fields).then_some(fields))
}

/// `None` if the tile's template shows no plan. Nothing is read or run.
pub(crate) fn generate(reader: Reader<'_>, tile: &Tile) -> Result<Option<Generated>> {
    let inputs = Inputs::default();
    let mut job = Job::start(reader, tile.clone(), &inputs)?;
    job.ignore_plan();
    let prompt = loop {
        match job.advance(reader)? {
            Step::Done(prompt) => break prompt,
            Step::Gather(sections) => sections.iter().for_each(|section| job.receive(section, Outcome::default())),
        }
    };
    let Some(generated) = prompt.generated_plan else { return Ok(None) };
    let step = |(title, coords): (String, String)| {
        let coords: Coords = coords.parse()?;
        Ok((reader.find(&coords.clone().into())?.id, title, coords))
    };
    Ok(Some(Generated { text: generated.text, steps: generated.steps.into_iter().map(step).collect::<Result<_>>()? }))
}

impl Generated {
    pub(crate) fn fill(self, plan: &mut TileFields) {
        plan.content = self.text;
        plan.taken_in = Some(self.steps.into_iter().map(|(id, ..)| id).collect());
    }

    /// Answers whether there were any. A step that someone has deleted does not come back.
    fn add_new_steps(self, task: &Tile, plan: &mut TileFields) -> bool {
        let taken_in = plan.taken_in.get_or_insert_default();
        let known: HashSet<TileId> = taken_in.iter().copied().chain([task.id]).collect();
        let before = taken_in.len();
        let (mut number, mut by_hand) = (0, HashSet::new());
        for step in plan::steps(&plan.content) {
            number += 1;
            // A finished step may name a deleted subtask whose place a new one has taken.
            by_hand.extend(step.coords().filter(|_| step.status != plan::Status::Complete));
        }
        for (id, title, coords) in self.steps.into_iter().filter(|(id, ..)| !known.contains(id)) {
            taken_in.push(id);
            if !by_hand.contains(&coords) {
                number += 1;
                let line_break = if plan.content.ends_with('\n') { "" } else { "\n" };
                plan.content.extend([line_break, &plan::open_step(number, &title, &coords.to_string())]);
            }
        }
        taken_in.len() > before
    }
}
