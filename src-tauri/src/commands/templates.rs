//! Writing and forking templates.

use hexloom_model::TileRef;
use hexloom_workspace::Draft;
use serde::Deserialize;
use ts_rs::TS;

use super::{OnTile, Table};

pub(super) fn declare(table: &mut Table) {
    table.query("lintTemplate", |map, draft: Draft| map.lint_template(draft));
    table.query("completions", |map, OnTile { tile }| map.completions(&tile));
    table.query("findSubTemplate", |map, Find { tile, name }| map.find_sub_template(&tile, &name));
    table.change("addSubTemplate", |map, AddSubTemplate { tile, name, content, parent_content }| {
        map.add_sub_template(&tile, &name, content, parent_content)
    });

    table.change("fork", |map, Fork { tile, name }| map.fork(&tile, name.as_deref(), None));
    table.change("updateFork", |map, OnTile { tile }| map.update_fork(&tile));
    table.change("resetFork", |map, Reset { tile, subtree }| map.reset_fork(&tile, subtree));
    table.change("resolveFork", |map, Resolve { tile, content }| map.resolve_fork(&tile, content));
}

#[derive(Deserialize, TS)]
struct Find {
    tile: TileRef,
    name: String,
}

#[derive(Deserialize, TS)]
#[serde(rename_all = "camelCase")]
struct AddSubTemplate {
    tile: TileRef,
    name: String,
    content: String,
    parent_content: Option<String>,
}

#[derive(Deserialize, TS)]
struct Fork {
    tile: TileRef,
    name: Option<String>,
}

#[derive(Deserialize, TS)]
struct Reset {
    tile: TileRef,
    subtree: bool,
}

#[derive(Deserialize, TS)]
struct Resolve {
    tile: TileRef,
    content: String,
}
