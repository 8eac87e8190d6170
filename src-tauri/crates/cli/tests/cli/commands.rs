//! Each command's translation. The rules behind them are tested in the workspace.

use serde_json::json;

use crate::support::{Sandbox, each};

#[test]
fn every_field_is_set_and_unset() {
    let sandbox = Sandbox::new();
    let plain = sandbox.add("1", "T", &[]);
    sandbox.add("2", "Target", &[]);
    let options = "--content c --preview p --type Template --template-name n --syntax JINJA --visibility public \
                   --link Target --inherit --file f --command x --shell sh --command-timeout 9";
    let tile = sandbox.json(&[vec!["set", "1"], options.split(' ').collect()].concat())["tile"].take();
    let expected = json!({
        "content": "c", "preview": "p", "itemType": "template", "templateName": "n", "syntax": "jinja",
        "visibility": "public", "link": "me,0:2", "inherit": true,
        "utd": { "file": "f", "command": "x", "shell": "sh", "commandTimeout": 9 },
    });
    expected.as_object().unwrap().iter().for_each(|(name, value)| assert_eq!(tile[name], *value, "{name}"));
    let tile = sandbox.json(&["set", "1", "--unset", "file,shell", "--unset", "commandTimeout"])["tile"].take();
    assert_eq!(tile["utd"], json!({ "command": "x" }));
    let rest = "content,preview,type,template-name,syntax,visibility,link,inherit,utd";
    let mut tile = sandbox.json(&["set", "1", "--unset", rest])["tile"].take();
    tile["revision"] = plain["revision"].clone();
    assert_eq!(tile, plain);
    assert_eq!(sandbox.json(&["set", "1", "--utd"])["tile"]["utd"], json!({}));
    sandbox.fails("bad-input", &["set", "1", "--unset", "utd", "--command", "x"]);
}

#[test]
fn standard_input_is_decoded_bounded_and_never_lost() {
    let sandbox = Sandbox::new();
    let stale = sandbox.add("1", "T", &[])["revision"].take();
    sandbox.shell(r"printf '\xef\xbb\xbfone\r\n' | hexloom set 1 --content-file -");
    sandbox.shell("yes | hexloom set 1 --content-file - --json").failure("limit-exceeded");
    sandbox
        .shell(&format!("printf two | hexloom set 1 --content-file - --if-revision {stale} --json"))
        .failure("conflict");
    assert_eq!(sandbox.get("1")["content"], "one\r\n");
    assert_eq!(each(&sandbox.json(&["history", "1"])["versions"], "content"), ["two", "one\r\n", ""]);
}

#[test]
fn listings_are_bounded_on_request() {
    let sandbox = Sandbox::new();
    sandbox.write_map_file("in.json", 20, "quokka");
    sandbox.json(&["import", "in.json"]);
    assert_eq!(each(&sandbox.json(&["tree", "--depth", "1"])["tiles"], "coords"), ["me,0", "me,0:1"]);
    for (limit, listed, more) in [("3", 3, true), ("20", 20, false)] {
        let found = sandbox.json(&["search", "quokka", "--limit", limit]);
        assert_eq!((each(&found["tiles"], "coords").len(), &found["more"]), (listed, &more.into()));
    }
}

#[test]
fn a_tile_is_not_approved_without_a_terminal_or_yes() {
    let sandbox = Sandbox::new();
    sandbox.write(".start/config.toml", "[context.x]\ncommand = 'echo config'\n");
    sandbox.add("1", "T", &["--command", "echo tile"]);
    assert_eq!(sandbox.json(&["trust", "1", "--revoke"])["revoked"], 1);
    let ran = sandbox.shell("yes | hexloom trust");
    assert!(ran.status == Some(1) && ran.stderr.contains("--yes"), "{ran:?}");
    assert!(ran.stdout.contains("echo config") && ran.stdout.contains("echo tile"), "{ran:?}");
    let prompts = || [sandbox.text(&["utd"]), sandbox.text(&["render", "1", "--text"])];
    assert_eq!(prompts(), ["\n", "\n"]);
    assert_eq!(sandbox.text(&["render", "1", "--text", "--trust"]), "tile\n");
    assert_eq!(sandbox.json(&["trust", "--yes"])["approved"], 2);
    assert_eq!(prompts(), ["config\n", "tile\n"]);
    sandbox.json(&["trust", "--revoke"]);
    assert_eq!(prompts(), ["\n", "\n"]);
}

#[test]
fn settings_and_project_folders_reach_commands() {
    let sandbox = Sandbox::new();
    sandbox.write("shop/name", "shop");
    sandbox.write("blog/name", "blog");
    sandbox.add("1", "T", &["--command", "echo $(basename $0) $(cat name) $START_AGENT $START_MODEL"]);
    sandbox.json(&["settings", "--shell", "sh", "--command-timeout", "7"]);
    sandbox.json(&["project", "1", "shop"]);
    assert_eq!(sandbox.text(&["render", "1", "--text", "--agent", "a", "--model", "m"]), "sh shop a m\n");
    assert_eq!(
        sandbox.json(&["settings", "--unset", "shell"])["settings"],
        json!({ "shell": null, "commandTimeout": 7 })
    );
    assert_eq!(sandbox.text(&["render", "1", "--text", "--directory", "blog"]), "bash blog\n");
    assert!(sandbox.text(&["project", "1"]).ends_with("/shop\n"));
    assert_eq!(sandbox.json(&["project", "1", "--unset"])["project"]["setOn"], json!(null));
}

#[test]
fn forks_are_compared_and_checked() {
    let sandbox = Sandbox::new();
    let fork = sandbox.json(&["fork", "system/Task"])["tile"].take();
    let at = fork["coords"].as_str().unwrap();
    sandbox.json(&["set", at, "--content", "{{#task}}\n"]);
    let diff = sandbox.text(&["forks", "diff", at]);
    assert!(diff.contains("\n-</task>\n") && diff.ends_with("\n+{{#task}}\n"), "{diff}");
    assert_eq!(sandbox.fails("template-error", &["check"])["coords"], at);
    assert_eq!(each(&sandbox.json(&["forks", "reset", at])["forks"], "state"), ["same"]);
    sandbox.json(&["check", "--strict"]);
}

#[test]
fn eval_names_the_file_that_is_wrong() {
    let sandbox = Sandbox::new();
    sandbox.write("t.j2", "{{ who|upper }} {% include 'part' %}");
    sandbox.write("parts/part.mustache", "{{who}}");
    sandbox.write("data.json", r#"{"who": "é"}"#);
    let eval = ["eval", "t.j2", "--data", "data.json", "--partials", "parts"];
    assert_eq!(sandbox.text(&eval), "É é\n");
    sandbox.write("parts/part.mustache", "\n {{#who}}");
    let error = sandbox.fails("template-error", &eval);
    assert_eq!(json!([error["file"], error["line"], error["column"]]), json!(["parts/part.mustache", 2, 2]));
    sandbox.write("data.json", "{\n\"é\": x}");
    let error = sandbox.fails("bad-input", &eval);
    assert_eq!(json!([error["file"], error["line"], error["column"]]), json!(["data.json", 2, 6]));
}

#[test]
fn import_and_export_take_their_options() {
    let sandbox = Sandbox::new();
    sandbox.add("1", "Open", &["--visibility", "public", "--content", "first"]);
    sandbox.add("1,1", "Secret", &["--visibility", "private"]);
    assert_eq!(sandbox.json(&["export", "Open", "-o", "out.json", "--public"])["exported"], 1);
    sandbox.fails("occupied", &["import", "out.json"]);
    assert_eq!(each(&sandbox.json(&["import", "out.json", "--at", "-2", "--dry-run"])["tiles"], "coords"), ["me,0:-2"]);
    sandbox.fails("not-found", &["get", "-2"]);
    sandbox.write("out.json", sandbox.read("out.json").replace("first", "theirs"));
    sandbox.json(&["set", "1", "--content", "mine"]);
    sandbox.fails("merge-conflict", &["import", "out.json", "--update"]);
    sandbox.json(&["import", "out.json", "--replace"]);
    assert_eq!(sandbox.get("1")["content"], "theirs");
    sandbox.json(&["undo"]);
    assert_eq!(sandbox.get("1")["content"], "mine");
    sandbox.json(&["redo"]);
    assert_eq!(sandbox.get("1")["content"], "theirs");
}
