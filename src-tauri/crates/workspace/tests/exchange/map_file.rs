//! The map file, and the rules that every import and export shares.

use std::fs;
use std::sync::{Arc, Mutex};

use hexloom_model::{Code, ItemType, TileRef, Visibility};
use hexloom_workspace::{ExportOptions, ImportMode, ImportOptions};
use serde_json::json;

use crate::support::{Desk, at, codes};

#[test]
fn tiles_in_any_order_take_their_defaults() {
    let desk = Desk::new();
    let me = desk.person("me");
    let file = desk.map_file(json!([
        {"coords": "2,1", "title": "Part"},
        {"coords": "1,-1", "title": "Link", "link": "me,0:2"},
        {"coords": "me,0:2", "title": "Mine", "itemType": "Template", "templateName": "mine"},
        {"coords": "1", "title": "Task", "preview": null},
    ]));
    let imported = me.take(&file).unwrap();
    let types: Vec<_> = imported.tiles.iter().map(|tile| (tile.item_type.as_str(), tile.visibility)).collect();
    let (private, public) = (Visibility::Private, Visibility::Public);
    assert_eq!(types, [("system", private), ("context", private), ("template", public), ("template", public)]);
    assert_eq!(me.tile("1,-1").link, Some(at("2")));
    assert_eq!(imported.diagnostics, []);
}

#[test]
fn an_import_is_all_or_nothing_and_one_undo_step() {
    let desk = Desk::new();
    let me = desk.person("me");
    me.put("2", json!({"title": "Mine"}));
    me.put("2,1", json!({"title": "Below"}));
    me.put("3", json!({"title": "To the root", "link": "."}));
    let before = me.all();
    let root = "11111111-1111-4111-8111-111111111111";
    let file = desk.map_file(json!([
        {"coords": ".", "id": root, "title": "Theirs", "content": "rules"},
        {"coords": "1", "title": "New"},
        {"coords": "2", "title": "Clash"},
    ]));
    assert_eq!(me.take(&file).unwrap_err().code, Code::Occupied);
    assert_eq!(me.all(), before);

    me.replace(&file);
    assert_eq!(me.outline_text(), ["1 New", "2 Clash", "3 To the root"]);
    assert_eq!((me.tile(".").id.to_string(), me.tile("3").link), (root.to_owned(), Some(at("."))));
    me.undo(None).unwrap();
    assert_eq!(me.all(), before);
}

#[test]
fn a_root_with_other_text_is_occupied() {
    let desk = Desk::new();
    let me = desk.person("me");
    me.set(".", json!({"content": "mine"}));
    me.set_project_folder(&at("."), Some(&desk.path(""))).unwrap();
    let root =
        |content| json!([{"coords": ".", "title": "R", "content": content, "id": hexloom_model::TileId::random()}]);
    assert_eq!(me.take(&desk.map_file(root("theirs"))).unwrap_err().code, Code::Occupied);
    me.take(&desk.map_file(root("mine"))).unwrap();
    assert_eq!(me.project_folder(&at(".")).unwrap().unwrap().set_on.unwrap().title, "R");
}

#[test]
fn a_copy_elsewhere_gets_new_ids_and_keeps_its_links_and_steps_inside() {
    let desk = Desk::new();
    let me = desk.person("me");
    let task = me.put("1", json!({"title": "Task"}));
    me.put("1,0", json!({"title": "Plan", "content": "📋 1. Task → me,0:1"}));
    me.put("-1", json!({"title": "Link", "link": "1"}));
    me.push(&desk.path("out.json")).unwrap();
    me.take_at(&desk.path("out.json"), "3").unwrap();
    assert_eq!(me.tile("3").item_type, ItemType::ORGANIZATIONAL);
    assert_ne!(me.tile("3,1").id, task.id);
    assert_eq!(me.tile("3,-1").link, Some(at("3,1")));
    assert_eq!(me.tile("3,1,0").content, "📋 1. Task → me,0:3,1");
}

#[test]
fn a_link_out_of_the_file_arrives_broken() {
    let desk = Desk::new();
    let me = desk.person("me");
    me.put("2", json!({"title": "Secret"}));
    let file = desk.map_file(json!([
        {"coords": "1", "title": "Task"},
        {"coords": "1,-1", "title": "Out", "link": "2"},
        {"coords": "1,-2", "title": "To where it lands", "link": "3"},
    ]));
    for (imported, top) in [(me.take(&file), "1"), (me.take_at(&file, "3"), "3")] {
        assert_eq!(codes(&imported.unwrap().diagnostics), [Code::BrokenLink; 2]);
        assert!(matches!(me.tile(&format!("{top},-1")).link, Some(TileRef::Id(_))));
    }
}

#[test]
fn what_arrives_waits_for_approval_but_a_dry_run_touches_nothing() {
    let desk = Desk::new();
    let me = desk.person("me");
    me.put("1", json!({"title": "Run", "utd": {"command": "true"}}));
    me.push(&desk.path("out.json")).unwrap();
    let stamp = me.stamp().unwrap();
    let dry = ImportOptions { mode: ImportMode::Replace, dry_run: true, ..ImportOptions::default() };
    assert_eq!(me.import(&desk.path("out.json"), &dry).unwrap().tiles.len(), 2);
    assert_eq!((me.stamp().unwrap(), me.waiting_titles()), (stamp, vec![]));
    me.replace(&desk.path("out.json"));
    assert_eq!(me.waiting_titles(), ["Run"]);
}

#[test]
fn template_names_are_checked_in_a_dry_run_too() {
    let desk = Desk::new();
    let me = desk.person("me");
    let file = desk.map_file(json!([{"coords": "1", "title": "T", "itemType": "template", "templateName": "System"}]));
    assert_eq!(codes(&me.take(&file).unwrap().diagnostics), [Code::OverridesBuiltIn]);
    let dry = ImportOptions { at: "2".parse().ok(), dry_run: true, ..ImportOptions::default() };
    assert_eq!(me.import(&file, &dry).unwrap_err().code, Code::NameTaken);
}

#[test]
fn a_mistake_is_named_with_its_place() {
    let desk = Desk::new();
    let me = desk.person("me");
    let tiles = |tiles: &str| format!("{{\"hexloom\": 1, \"tiles\": [\n{tiles}]}}");
    let cases = [
        (String::new(), "is empty", (1, 1)),
        ("{\"tiles\": []}".to_owned(), "not a map file", (1, 1)),
        ("{\"tiles\": 3,\n \"hexloom\": 2}".to_owned(), "version 2", (2, 13)),
        (tiles(r#"{"title": "é", "coords": "7"}"#), "from -6 to 6", (2, 26)),
        (tiles(r#"{"title": "é" "coords": "1"}"#), "not valid JSON", (2, 15)),
        (tiles(r#"{"coords": "1", "title": 5}"#), "title has to be text", (2, 26)),
        (tiles(r#" {"coords": "1"}"#), "no “title”", (2, 2)),
        (tiles(r#"{"coords": "1", "title": "a", "title": "b"}"#), "twice", (2, 40)),
        (tiles(r#"{"coords": "1", "title": "a", "itemType": "user"}"#), "Only a root", (2, 1)),
        (tiles("{\"coords\": \"1\", \"title\": \"a\"},\n {\"coords\": \"1\", \"title\": \"b\"}"), "both at", (3, 2)),
        (tiles("// mine"), "no comments", (2, 1)),
        (format!("```json\n{}\n```", tiles("")), "code fence", (1, 1)),
        (tiles("<<<<<<< HEAD\n=======\n>>>>>>> main\n"), "conflict markers", (2, 1)),
    ];
    for (text, cause, (line, column)) in cases {
        let error = me.take(&desk.write("bad.json", &text)).unwrap_err();
        assert!(error.message.contains(cause), "{text}: {error}");
        assert_eq!((error.code, error.line, error.column), (Code::BadInput, Some(line), Some(column)), "{text}");
        assert!(error.file.as_ref().unwrap().ends_with("bad.json"));
    }
    assert_eq!(me.take(&desk.map_file(json!([{"coords": "1,1", "title": "T"}]))).unwrap_err().code, Code::NotFound);
    assert_eq!(me.all().len(), 1);
}

#[test]
fn an_unknown_key_warns_once() {
    let desk = Desk::new();
    let tiles = ["1", "2"].map(|place| json!({"coords": place, "title": "T", "contnet": "x"}));
    let warnings = desk.person("me").take(&desk.map_file(json!(tiles))).unwrap().diagnostics;
    assert_eq!(codes(&warnings), [Code::UnknownKey]);
    assert_eq!(warnings[0].hint.as_deref(), Some("Did you mean content?"));
}

#[test]
fn more_than_a_gibibyte_is_refused() {
    let desk = Desk::new();
    let path = desk.write("big.json", "");
    fs::File::options().write(true).open(&path).unwrap().set_len((1 << 30) + 1).unwrap();
    assert_eq!(desk.person("me").take(&path).unwrap_err().code, Code::LimitExceeded);
}

#[test]
fn an_export_names_what_it_leaves_behind_and_is_never_empty() {
    let desk = Desk::new();
    let (me, out) = (desk.person("me"), desk.path("out.json"));
    assert_eq!(me.push(&out).unwrap_err().code, Code::BadInput);
    me.put("1", json!({"title": "review", "itemType": "template", "content": "{{task.title}}"}));
    me.put("2", json!({"title": "Task", "itemType": "review", "visibility": "public"}));
    me.put("2,-1", json!({"title": "Hidden", "visibility": "private"}));
    me.put("2,-1,1", json!({"title": "Below hidden", "visibility": "public"}));
    me.put("2,-2", json!({"title": "Link", "link": "2,-1"}));
    let public = ExportOptions { public_only: true, ..ExportOptions::default() };
    let exported = me.export(&at("2"), &out, &public).unwrap();
    assert_eq!((exported.tiles, codes(&exported.diagnostics)), (2, vec![Code::MissingDependency; 2]));
    assert!(!fs::read_to_string(&out).unwrap().to_lowercase().contains("hidden"));
    assert_eq!(me.push(&out).unwrap().diagnostics, []);
}

#[test]
fn progress_counts_up_to_the_total() {
    let desk = Desk::new();
    let heard = Arc::new(Mutex::new(Vec::new()));
    let log = heard.clone();
    let progress = Arc::new(move |done, total| log.lock().unwrap().push((done, total)));
    let tiles: Vec<_> = (0..300).map(|group| json!({"coords": format!("them,{group}"), "title": "T"})).collect();
    let options = ImportOptions { progress: Some(progress), ..ImportOptions::default() };
    desk.person("me").import(&desk.map_file(json!(tiles)), &options).unwrap();
    assert_eq!(*heard.lock().unwrap(), [(0, 300), (256, 300), (300, 300)]);
}

#[test]
fn backups_that_are_gone_do_not_pile_up_in_the_map() {
    let desk = Desk::new();
    let me = desk.person("me");
    me.put("1", json!({"title": "T"}));
    me.push(&desk.path("shared")).unwrap();
    for day in 0..20 {
        let backup = desk.path(&format!("{day}.json"));
        me.push(&backup).unwrap();
        fs::remove_file(backup).unwrap();
    }
    let sources = hexloom_store::Map::open(me.path()).unwrap().read(|map| map.base_sources()).unwrap();
    assert_eq!(sources.iter().filter(|source| source.ends_with(".json")).count(), 9);
    assert!(sources.iter().any(|source| source.ends_with("shared")));
}
