//! Running a task: storing its plan, keeping that in step with the map, and starting again.

use std::collections::{HashMap, HashSet};

use hexloom_model::{Coords, Direction, ItemType, Result, Tile, TileFields, TileId, TilePatch, TileRef, plan};
use hexloom_store::{ChangeKind, Transaction};
use hexloom_utd::Outcome;

use crate::reader::{Reader, is_plan, quoted};
use crate::render::{Job, Step};
use crate::tiles::fields;
use crate::{Gathering, Inputs, Rendered, TileView, Workspace};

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

    /// Stores a plan that so far was only shown in a prompt, as an agent has ticked it off. `None` if `coords` is not
    /// the empty place of a plan.
    pub fn start_plan(&self, coords: &Coords, patch: &TilePatch) -> Result<Option<TileView>> {
        let is_due = |reader: Reader<'_>| Ok(is_plan(coords) && reader.map.tile_at(coords)?.is_none());
        if !self.read(is_due)? {
            return Ok(None);
        }
        self.write(|change| {
            if !is_due(Reader::new(change))? {
                return Ok(None);
            }
            let mut patch = patch.clone();
            patch.title.get_or_insert_with(|| Some("Plan".to_owned()));
            let mut stored = self.add_at(change, coords, TileId::random(), patch)?;
            if let Some(task) = Reader::new(change).parent(&stored)? {
                change.describe(ChangeKind::Edit, format!("Plan {}", quoted(&task.fields.title)));
                // If it has generated steps, it goes on gaining steps like a plan that `execute` stored.
                let named: HashSet<Coords> =
                    plan::steps(&stored.fields.content).filter_map(|s| s.coords().next()).collect();
                let steps = generate(Reader::new(change), &task).ok().flatten().map_or(Vec::new(), |plan| plan.steps);
                let ids: Vec<TileId> = steps.into_iter().filter(|(.., at)| named.contains(at)).map(|s| s.0).collect();
                if !ids.is_empty() {
                    stored = change.update(&stored, TileFields { taken_in: Some(ids), ..stored.fields.clone() })?;
                }
            }
            TileView::of(change, stored).map(Some)
        })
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
    let had_stale_steps = generated.correct_stale_steps(reader, &mut fields)?;
    Ok((generated.add_new_steps(tile, &mut fields) || had_stale_steps).then_some(fields))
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

    /// An agent writes back the whole plan as it read it, which undoes the corrections of any move since. So an open
    /// step whose title is not at its coordinates goes to the one subtask that has that title.
    fn correct_stale_steps(&self, reader: Reader<'_>, plan: &mut TileFields) -> Result<bool> {
        let taken_in: HashSet<&TileId> = plan.taken_in.iter().flatten().collect();
        let mut places = HashMap::new();
        for (_, title, coords) in self.steps.iter().filter(|(id, ..)| taken_in.contains(id)) {
            places.entry(title.as_str()).and_modify(|place| *place = None).or_insert(Some(coords));
        }
        let mut corrected = String::with_capacity(plan.content.len());
        for line in plan.content.split_inclusive('\n') {
            let stale = plan::steps(line).filter(|step| step.status != plan::Status::Complete).find_map(|step| {
                let (title, _) = step.text.split_once(". ")?.1.split_once(" → ")?;
                Some((title, step.coords().next()?, (*places.get(title)?)?)).filter(|(_, written, now)| written != *now)
            });
            match stale {
                Some((title, written, now))
                    if reader.map.tile_at(&written)?.is_none_or(|t| t.fields.title != title) =>
                {
                    corrected += &plan::with_moves(line, |coords| (*coords == written).then(|| now.clone()));
                }
                _ => corrected += line,
            }
        }
        Ok(std::mem::replace(&mut plan.content, corrected) != plan.content)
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
