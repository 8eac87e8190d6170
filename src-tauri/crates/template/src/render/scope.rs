//! Looks names up: in the open sections from the inside out, then in the data.

use std::sync::{Arc, OnceLock};

use hexloom_model::plan::Status;
use hexloom_model::{ItemType, Result};
use minijinja::State;

use super::datum::Datum;
use super::fragment::{Fragment, Kind, Origin};
use super::snapshot::TASK;
use super::{Outcome, Render, finish};
use crate::program::{Program, Purpose};
use crate::syntax::{Name, Segment};
use crate::vocabulary::Variable;
use crate::{BuiltIns, built_ins, limits};

pub(super) enum Frame {
    /// A section over one value.
    Section(Datum),
    /// A section over a list, at one of its items.
    Loop { list: Datum, length: usize, turn: usize, item: Datum },
    /// A Jinja template has included another, which sees its variables from here on.
    Jinja,
}

impl Frame {
    /// What `.` stands for. A section over a flag leaves that as it was.
    pub(super) fn current(&self) -> Option<&Datum> {
        match self {
            Self::Section(Datum::Flag(_)) | Self::Jinja => None,
            Self::Section(item) | Self::Loop { item, .. } => Some(item),
        }
    }
}

/// A name that leads nowhere: the index of the segment at fault, and the value that lacks it.
pub(super) struct Missing(usize, Option<Datum>);

/// What a built-in sub-template prints, offered to every template.
#[derive(Clone, Copy)]
pub(super) enum Part {
    HexrunIntro,
    UserIntro,
    Ancestors,
    Context,
    Subtasks,
    Sections,
    Plan,
}

impl Part {
    pub(super) const COUNT: usize = Self::Plan as usize + 1;

    /// Always the embedded text, since a fork of `Plan` may well say `{{@HexPlan}}`.
    fn program(self) -> &'static Arc<Program> {
        static PROGRAMS: [OnceLock<Arc<Program>>; Part::COUNT] = [const { OnceLock::new() }; Part::COUNT];
        let (template, name) = match self {
            Self::HexrunIntro => ("system", "Intro"),
            Self::UserIntro => ("user", "Intro"),
            Self::Ancestors => ("system", "Ancestors"),
            Self::Context => ("system", "Context"),
            Self::Subtasks => ("system", "Subtasks"),
            Self::Sections => ("user", "Sections"),
            Self::Plan => ("system", "Plan"),
        };
        PROGRAMS[self as usize].get_or_init(|| {
            let parts = &built_ins::find(template).expect("it is embedded").sub_templates;
            let part = parts.iter().find(|part| part.template.template_name == name).expect("it is embedded");
            Arc::new(Program::compile(part, &BuiltIns, Purpose::Prompt, &[]).expect("the built-ins are tested"))
        })
    }
}

impl Render {
    #[inline]
    pub(super) fn resolve(&mut self, name: &Name, state: &State) -> Result<Result<Datum, Missing>> {
        let Some(first) = name.segments.first() else {
            let current = self.frames.iter().rev().find_map(Frame::current).or(self.json.as_ref());
            return Ok(Ok(current.cloned().unwrap_or(Datum::Tile(TASK))));
        };
        Ok(match self.look_up(first, state)? {
            Some(datum) if name.segments.len() == 1 => Ok(datum),
            Some(datum) => self.follow(datum, name),
            None => Err(Missing(0, None)),
        })
    }

    /// A short cut for the most common name: a field, in a loop over tiles.
    #[inline(always)]
    pub(super) fn field_of_current_tile(&self, name: &Name) -> Option<Datum> {
        let [Segment { field: Some(field), .. }] = name.segments[..] else { return None };
        match self.frames.iter().rev().take(4).find(|frame| !matches!(frame, Frame::Section(Datum::Flag(_))))? {
            Frame::Loop { item: Datum::Tile(tile), .. } => Some(self.snapshot.field(*tile, field)),
            _ => None,
        }
    }

    /// Follows a name from the value of its first segment.
    pub(super) fn follow(&mut self, mut datum: Datum, name: &Name) -> Result<Datum, Missing> {
        for (at, segment) in name.segments.iter().enumerate().skip(1) {
            self.steps += 1 + self.cost_of_length(&datum, segment);
            datum = datum.after_dot(segment, &self.snapshot).ok_or(Missing(at, Some(datum)))?;
        }
        Ok(datum)
    }

    fn cost_of_length(&self, datum: &Datum, segment: &Segment) -> usize {
        let bytes = match datum {
            Datum::Text(text, _) => text.len(),
            Datum::Made(made) => made.text.len(),
            Datum::Value(value) => value.as_str().map_or(0, str::len),
            _ => 0,
        };
        if &*segment.key == "length" { bytes / 256 } else { 0 }
    }

    #[inline]
    pub(super) fn look_up(&mut self, segment: &Segment, state: &State) -> Result<Option<Datum>> {
        self.steps += self.frames.len() / 4;
        for frame in self.frames.iter().rev() {
            let found = match frame {
                Frame::Section(Datum::Flag(_)) => continue,
                Frame::Section(item) | Frame::Loop { item, .. } => item.member(segment, &self.snapshot),
                Frame::Jinja => state.lookup(&segment.key).filter(|value| !value.is_undefined()).map(Datum::from),
            };
            if found.is_some() {
                return Ok(found);
            }
        }
        match &self.json {
            Some(json) => Ok(json.member(segment, &self.snapshot)),
            None => segment.variable.map(|variable| self.variable(variable)).transpose(),
        }
    }

    /// Warns, once for each site, of a name that leads nowhere.
    pub(super) fn warn_unknown(&mut self, site: usize, name: &Name, Missing(at, parent): Missing, state: &State) {
        self.warn_once(site, 0, |render| {
            let names = |datum: &Datum| datum.member_names(&render.snapshot);
            let candidates = parent.as_ref().map_or_else(
                || {
                    let in_frames = render.frames.iter().rev().filter_map(Frame::current).take(8);
                    let mut candidates: Vec<_> = in_frames.chain(&render.json).flat_map(names).collect();
                    candidates
                        .extend(Variable::NAMES.iter().filter(|_| render.json.is_none()).map(|&name| name.into()));
                    candidates.extend(
                        state.known_variables().into_iter().filter(|name| !name.starts_with('_')).map(Into::into),
                    );
                    candidates
                },
                names,
            );
            let warning = name.unknown(at, &candidates.iter().map(String::as_str).collect::<Vec<_>>());
            render.program.locate(warning, site)
        });
    }

    pub(super) fn variable(&mut self, variable: Variable) -> Result<Datum> {
        let data = &*self.snapshot;
        // Counting rather than stopping at the first notes all that is pending in one pass.
        let any = |tiles: &std::ops::Range<usize>, test: fn(&super::snapshot::Tile) -> bool| {
            Datum::Flag(data.tiles[tiles.clone()].iter().filter(|tile| test(tile)).count() > 0)
        };
        let position = self.frames.iter().rev().filter_map(|frame| match frame {
            Frame::Loop { length, turn, .. } => Some((*turn, *length)),
            _ => None,
        });
        Ok(match variable {
            Variable::Task => Datum::Tile(TASK),
            Variable::Ancestors => Datum::Tiles(data.ancestors.clone()),
            Variable::GoalAncestors => Datum::Tiles(data.goal_ancestors.clone()),
            Variable::ComposedChildren => Datum::Tiles(data.composed_children.clone()),
            Variable::StructuralChildren => Datum::Tiles(data.structural_children.clone()),
            Variable::AllLeafTasks => Datum::Tiles(data.leaf_tasks()),
            Variable::ItemType => Datum::Text(data.item_type_text.clone(), Origin::Printer),
            Variable::McpServerName => Datum::Text(data.server_name.clone(), Origin::Printer),
            Variable::Discussion => Datum::Text(data.discussion.clone(), Origin::Nobody),
            Variable::UserMessage => Datum::Text(data.user_message.clone(), Origin::Nobody),
            Variable::Vars => Datum::Vars,
            Variable::HexPlan if data.stored_plan().is_empty() && data.item_type != ItemType::USER => {
                let generated = || made(&data.generate_plan().text, Origin::Nobody);
                Datum::Made(self.generated_plan.get_or_insert_with(generated).clone())
            }
            Variable::HexPlan | Variable::RecentHistory => Datum::Text(data.stored_plan(), Origin::Plan),
            Variable::HexplanCoords | Variable::RecentHistoryCoords => {
                Datum::Text(data.plan_coords.clone(), Origin::Printer)
            }
            Variable::HexplanStatus => Datum::Made(made(status_name(data.plan_status()), Origin::Printer)),
            Variable::PlanIsPending => Datum::Flag(data.plan_status() == Status::Pending),
            Variable::PlanIsBlocked => Datum::Flag(data.plan_status() == Status::Blocked),
            Variable::PlanIsComplete => Datum::Flag(data.plan_status() == Status::Complete),
            Variable::IsParentTile | Variable::HasSubtasks | Variable::HasSections => {
                Datum::Flag(!data.structural_children.is_empty())
            }
            Variable::HasAncestorsWithContent => {
                self.steps += data.goal_ancestors.len() / 8;
                any(&data.goal_ancestors, |tile| tile.has_content())
            }
            Variable::HasComposedChildren => {
                self.steps += data.composed_children.len() / 8;
                any(&data.composed_children, |tile| tile.is_folder || tile.has_content())
            }
            Variable::HasHexplan => Datum::Flag(data.item_type != ItemType::USER || !data.stored_plan().is_empty()),
            Variable::HasRecentHistory => Datum::Flag(!data.stored_plan().is_empty()),
            Variable::HasDiscussion => Datum::Flag(data.has_discussion),
            Variable::HasUserMessage => Datum::Flag(data.has_user_message),
            Variable::IsFirst => Datum::Flag(position.take(1).any(|(turn, _)| turn == 0)),
            Variable::IsLast => Datum::Flag(position.take(1).any(|(turn, length)| turn + 1 == length)),
            Variable::HexrunIntro => self.part(Part::HexrunIntro)?,
            Variable::UserIntro => self.part(Part::UserIntro)?,
            Variable::AncestorContextSection => self.part(Part::Ancestors)?,
            Variable::ContextSection => self.part(Part::Context)?,
            Variable::SubtasksSection => self.part(Part::Subtasks)?,
            Variable::SectionsSection => self.part(Part::Sections)?,
        })
    }

    /// Renders a part the first time that it is read. Its markup counts as that of the template which prints it.
    pub(super) fn part(&mut self, part: Part) -> Result<Datum> {
        if let Some(known) = &self.parts[part as usize] {
            return Ok(Datum::Made(known.clone()));
        }
        let Outcome::Done(mut rendered) = super::render(part.program(), &self.snapshot, None)? else {
            return Err(limits::too_much_work());
        };
        let mut fragment =
            finish::tidied(rendered.fragment.view(), |output, _, text, origin, kind| output.push(text, origin, kind));
        fragment
            .pieces
            .iter_mut()
            .filter(|piece| piece.origin.is_template())
            .for_each(|piece| piece.origin = Origin::Printer);
        rendered.warnings.retain(|warning| !self.warnings.contains(warning));
        self.warnings.append(&mut rendered.warnings);
        Ok(Datum::Made(self.parts[part as usize].insert(Arc::new(fragment)).clone()))
    }
}

fn made(text: &str, origin: Origin) -> Arc<Fragment> {
    let mut fragment = Fragment::new(text.len(), 1, usize::MAX);
    fragment.push(text, origin, Kind::Body);
    Arc::new(fragment)
}

fn status_name(status: Status) -> &'static str {
    match status {
        Status::Pending => "pending",
        Status::Blocked => "blocked",
        Status::Complete => "complete",
    }
}
