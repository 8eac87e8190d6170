//! `GenericTile`, `Folder`, `TileOrFolder` and `HexPlan`.

use std::sync::Arc;

use hexloom_model::{Code, Diagnostic, Result};
use minijinja::State;
use minijinja::value::ValueKind;
use serde::Deserialize;

use super::Render;
use super::datum::Datum;
use super::fragment::{Fragment, Kind, Origin};
use super::scope::{Frame, Part};
use super::snapshot::{Snapshot, TASK};
use crate::PromptTile;
use crate::limits::{self, MAX_NESTING};
use crate::syntax::{Call, Name, mistake};
use crate::vocabulary::{Field, Primitive, Variable};

impl Render {
    /// The tile of the innermost section that has one, or else the task.
    pub(super) fn current_tile(&self) -> Datum {
        let is_tile = |datum: &&Datum| {
            matches!(datum, Datum::Tile(_)) || matches!(datum, Datum::Value(map) if map.kind() == ValueKind::Map)
        };
        self.frames.iter().rev().filter_map(Frame::current).find(is_tile).cloned().unwrap_or(Datum::Tile(TASK))
    }

    /// The value of a Mustache tag's `item`.
    pub(super) fn item_named(&mut self, name: Option<&Name>, site: usize, state: &State) -> Result<Datum> {
        let Some((name, first)) = name.and_then(|name| Some((name, name.segments.first()?))) else {
            return Ok(self.current_tile());
        };
        let found =
            if &*first.key == "this" { self.follow(self.current_tile(), name) } else { self.resolve(name, state)? };
        Ok(found.unwrap_or_else(|missing| {
            self.warn_unknown(site, name, missing, state);
            Datum::Nothing
        }))
    }

    pub(super) fn primitive<Item>(&mut self, call: &Call<Item>, item: Datum, site: usize) -> Result<Arc<Fragment>> {
        if call.primitive == Primitive::HexPlan {
            let has_plan = self.variable(Variable::HasHexplan)?.is_true();
            return Ok(match if has_plan { self.part(Part::Plan)? } else { Datum::Nothing } {
                Datum::Made(plan) => plan,
                _ => Arc::default(),
            });
        }
        let not_a_tile = || {
            let hint = "Name one tile, such as task or composedChildren[0], or loop over a list and leave “item” out.";
            mistake(format!("The item of {:?} is not a tile", call.primitive), hint)
        };
        let (snapshot, tile) = match item {
            Datum::Nothing => return Ok(Arc::default()),
            Datum::Tile(tile) => (self.snapshot.clone(), tile),
            // A map from JSON or Jinja can stand in for a tile.
            Datum::Value(map) if map.kind() == ValueKind::Map => {
                let json = serde_json::from_str::<serde_json::Value>(&self.json_of(&map)?).map_err(|_| not_a_tile())?;
                (Arc::new(Snapshot::of_tile(PromptTile::deserialize(json).map_err(|_| not_a_tile())?)?), TASK)
            }
            _ => return Err(not_a_tile()),
        };
        let is_on_map = Arc::ptr_eq(&snapshot, &self.snapshot);
        let mut printer = Printer {
            snapshot: &snapshot,
            is_on_map,
            fields: &call.fields,
            output: Fragment::default(),
            collapsed: Vec::new(),
        };
        match (call.primitive, &call.wrapper) {
            (Primitive::Folder, _) => printer.folder(tile, call.depth, 0)?,
            (Primitive::TileOrFolder, _) if snapshot.tiles[tile].is_folder => printer.folder(tile, call.depth, 0)?,
            (_, Some(wrapper)) => printer.wrapped(tile, wrapper),
            (_, None) => printer.lines(tile, &call.fields),
        }
        for folder in printer.collapsed {
            self.warn_once(site, folder + 1, |_| collapsed(&snapshot, folder, call.depth));
        }
        printer.output.check()?;
        Ok(Arc::new(printer.output))
    }
}

struct Printer<'a> {
    snapshot: &'a Snapshot,
    /// Whether the snapshot is the render's own, so that its tiles can be named in the source map.
    is_on_map: bool,
    fields: &'a [Field],
    output: Fragment,
    collapsed: Vec<usize>,
}

impl Printer<'_> {
    fn markup(&mut self, parts: &[&str]) {
        parts.iter().for_each(|part| self.output.push(part, Origin::Printer, Kind::Markup));
    }

    fn field(&mut self, tile: usize, field: Field, escaped: bool) {
        if let Datum::Text(text, origin) = self.snapshot.field(tile, field) {
            let (text, origin) = (self.snapshot.text(&text), if self.is_on_map { origin } else { Origin::Nobody });
            if escaped { self.output.push_escaped(text, origin) } else { self.output.push(text, origin, Kind::Body) }
        }
    }

    fn attribute(&mut self, name: &str, tile: usize, field: Field) {
        self.markup(&[" ", name, "=\""]);
        self.field(tile, field, true);
        self.markup(&["\""]);
    }

    fn is_filled(&self, tile: usize, field: Field) -> bool {
        let tile = &self.snapshot.tiles[tile];
        match field {
            Field::Title => tile.has_title,
            Field::Content => tile.has_content(),
            Field::Preview => tile.has_preview,
            _ => !tile.coords.is_empty(),
        }
    }

    /// The fields that are not blank, one on each line.
    fn lines(&mut self, tile: usize, fields: &[Field]) {
        let mut separator = "";
        for &field in fields {
            if self.is_filled(tile, field) {
                self.markup(&[std::mem::replace(&mut separator, "\n")]);
                self.field(tile, field, false);
            }
        }
    }

    fn wrapped(&mut self, tile: usize, wrapper: &str) {
        self.markup(&["<", wrapper]);
        self.attribute("title", tile, Field::Title);
        self.attribute("coords", tile, Field::Coords);
        let is_inside = |field: &Field| !matches!(field, Field::Title | Field::Coords) && self.is_filled(tile, *field);
        let inside: Vec<_> = self.fields.iter().copied().filter(is_inside).collect();
        if inside.is_empty() {
            return self.markup(&[" />"]);
        }
        self.markup(&[">\n"]);
        self.lines(tile, &inside);
        self.markup(&["\n</", wrapper, ">"]);
    }

    fn folder(&mut self, tile: usize, depth: usize, level: usize) -> Result<()> {
        if level > MAX_NESTING {
            return Err(limits::too_deep("Folders"));
        }
        self.markup(&["<folder"]);
        self.attribute("title", tile, Field::Title);
        if depth == 0 {
            self.collapsed.push(tile);
            self.markup(&[" collapsed=\"true\" />"]);
            return Ok(());
        }
        let children = self.snapshot.tiles[tile].children();
        self.markup(&[if children.is_empty() { " />" } else { ">\n" }]);
        for child in children.clone() {
            if self.snapshot.tiles[child].is_folder {
                self.folder(child, depth - 1, level + 1)?;
            } else {
                self.markup(&["<item>\n"]);
                self.lines(child, self.fields);
                self.markup(&["\n</item>"]);
            }
            self.markup(&[if child + 1 == children.end { "\n</folder>" } else { "\n" }]);
        }
        Ok(())
    }
}

fn collapsed(snapshot: &Snapshot, folder: usize, depth: usize) -> Diagnostic {
    let folder = &snapshot.tiles[folder];
    let message =
        format!("The folder “{:.80}” is left out, as the template prints {depth} levels", snapshot.text(&folder.title));
    let hint = "Move it higher, or give the template's Folder tag a greater depth.";
    Diagnostic::warning(Code::FolderCollapsed, message).with_hint(hint).on_tile(snapshot.text(&folder.coords))
}
