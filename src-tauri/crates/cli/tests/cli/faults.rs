//! Crowds, full disks, damaged files and runaway templates: a clear answer each time, and nothing lost.

use std::fs::{self, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::os::unix::process::CommandExt;
use std::sync::atomic::{AtomicUsize, Ordering};

use serde_json::json;

use crate::support::{Agent, HEXLOOM, Ran, Sandbox, each, wait_until};

const PLACES: [&str; 8] = ["1", "2", "3", "4", "5", "6", "-1", "-2"];

#[test]
fn eight_processes_write_a_thousand_times() {
    let sandbox = &Sandbox::new();
    sandbox.add("0", "Shared", &[]);
    // Each writer makes 1 + 31 × 4 operations.
    let write = |own: &str| {
        sandbox.add(own, own, &[]);
        let (first, second) = (format!("{own},1"), format!("{own},2"));
        for round in 0..31 {
            sandbox.add(&first, &round.to_string(), &[]);
            sandbox.json(&["mv", &first, &second]);
            sandbox.json(&["set", "0", "--content", &format!("{own} {round}")]);
            sandbox.json(&if round == 0 { vec!["set", own, "--content", "kept"] } else { vec!["rm", &first] });
        }
    };
    std::thread::scope(|scope| PLACES.map(|own| scope.spawn(move || write(own))).map(|writer| writer.join().unwrap()));
    let versions = sandbox.json(&["history", "0"])["versions"].take();
    for own in PLACES {
        assert_eq!(each(&sandbox.json(&["tree", own])["tiles"], "title"), [own, "30"]);
        assert_eq!(sandbox.get(own)["content"], "kept");
        let prefix = format!("{own} ");
        let rounds = each(&versions, "content").into_iter().rev().filter_map(|text| text.strip_prefix(&prefix));
        assert!(rounds.map(|round| round.parse::<u32>().unwrap()).eq(0..31), "an edit by {own} is missing");
    }
    assert_eq!(each(&sandbox.json(&["changes", "--limit", "2000"])["changes"], "door").len(), 1001);
    sandbox.assert_whole("map.db");
}

#[test]
fn a_backup_is_whole_while_others_write() {
    let sandbox = &Sandbox::new();
    sandbox.add("1", "0", &["--content", "0"]);
    let acknowledged = &AtomicUsize::new(0);
    std::thread::scope(|scope| {
        let backups = scope.spawn(|| {
            for number in 0..6 {
                wait_until("the writer is at work", || acknowledged.load(Ordering::SeqCst) > number);
                let (name, before) = (format!("copy-{number}.db"), acknowledged.load(Ordering::SeqCst));
                sandbox.json(&["backup", &name]);
                sandbox.assert_whole(&name);
                let versions = sandbox.json(&["history", "1", "--db", &name])["versions"].take();
                let copied: Vec<usize> = each(&versions, "title").iter().map(|title| title.parse().unwrap()).collect();
                assert!(copied[0] >= before && copied.iter().copied().eq((0..=copied[0]).rev()), "{copied:?}");
            }
        });
        let mut agent = Agent::connect(sandbox, &[]);
        for number in (1..).take_while(|_| !backups.is_finished()) {
            agent.json("updateItem", json!({ "coords": "1", "updates": { "title": number.to_string() } }));
            acknowledged.store(number, Ordering::SeqCst);
        }
    });
}

#[test]
fn a_file_size_limit_is_an_error_that_changes_nothing() {
    let sandbox = Sandbox::new();
    sandbox.write("large.txt", "many words ".repeat(100_000));
    sandbox.write_map_file("large.json", 50, &"many words ".repeat(2000));
    sandbox.write("good.json", "good");
    sandbox.add("2", "Large", &["--content-file", "large.txt"]);
    sandbox.add("3", "Small", &["--content", "small"]);
    let files = || fs::read_dir(sandbox.path("")).unwrap().count();
    let (tiles_before, files_before) = (sandbox.json(&["tree"]), files());
    let commands = [
        "set 3 --content-file large.txt",
        "import large.json",
        "cp 2 4",
        "render 2 -o good.json",
        "render 2 --into good.json",
        "export -o new.json",
        "backup copy.db",
    ];
    for command in commands {
        let error = sandbox.shell(&format!("ulimit -f 512; hexloom {command} --json")).failure("io-error").to_string();
        assert!(["size limit", "too large", "full"].iter().any(|cause| error.contains(cause)), "{command}: {error}");
        assert!(sandbox.json(&["tree"]) == tiles_before, "{command} has changed the map");
        assert_eq!((sandbox.read("good.json").as_str(), files()), ("good", files_before), "{command}");
    }
    sandbox.assert_whole("map.db");
    sandbox.json(&["import", "large.json"]);
}

#[test]
fn a_read_only_folder_is_read_and_not_written() {
    const NOBODY: u32 = 65534;
    let sandbox = Sandbox::new();
    sandbox.json(&["add", "1", "--title", "Kept", "--db", "shelf/map.db"]);
    let before = fs::read(sandbox.path("shelf/map.db")).unwrap();
    let set_mode = |name, mode| fs::set_permissions(sandbox.path(name), Permissions::from_mode(mode)).unwrap();
    for (name, mode) in [("", 0o755), ("shelf/map.db", 0o444), ("shelf", 0o555)] {
        set_mode(name, mode);
    }
    // Root may write anywhere, and nobody else may be able to reach root's build folder.
    let is_root = fs::metadata(sandbox.path("")).unwrap().uid() == 0;
    assert!(sandbox.program("install").args([HEXLOOM, "hexloom"]).status().unwrap().success());
    let run = |args: &[&str]| {
        let mut command = sandbox.program(sandbox.path("hexloom"));
        if is_root {
            command.uid(NOBODY).gid(NOBODY);
        }
        Ran::from(command.env("HEXLOOM_DB", "shelf/map.db").arg("--json").args(args).output().unwrap())
    };
    let rendered = run(&["render", "1"]);
    assert!(rendered.status == Some(0) && rendered.stdout.contains("<goal>Kept</goal>"), "{rendered:?}");
    assert!(run(&["set", "1", "--title", "Lost"]).failure("io-error").to_string().contains("read-only"));
    run(&["tree", "--db", "shelf/new.db"]).failure("io-error");
    run(&["render", "1", "-o", "shelf/prompt.xml"]).failure("io-error");
    run(&["backup", "shelf/copy.db"]).failure("io-error");
    assert!(fs::read(sandbox.path("shelf/map.db")).unwrap() == before);
    set_mode("shelf", 0o755);
}

#[test]
fn a_truncated_map_is_refused_and_left_as_it_is() {
    let sandbox = Sandbox::new();
    sandbox.write_map_file("in.json", 100, "text");
    sandbox.json(&["import", "in.json"]);
    let (whole, mut random) = (fs::read(sandbox.path("map.db")).unwrap(), fastrand::Rng::with_seed(6));
    let chosen = [1, 15, 100, 4096, whole.len() - 4096, whole.len() - 1];
    for length in chosen.into_iter().chain((0..8).map(|_| random.usize(1..whole.len()))) {
        sandbox.write("cut.db", &whole[..length]);
        for command in [&["tree"][..], &["add", "2", "--title", "T"]] {
            sandbox.fails("bad-database", &[command, &["--db", "cut.db"]].concat());
            assert!(fs::read(sandbox.path("cut.db")).unwrap() == whole[..length], "changed at {length} bytes");
        }
    }
}

#[test]
fn a_newer_schema_is_refused_even_by_a_running_server() {
    let sandbox = Sandbox::new();
    sandbox.add("1", "Kept", &[]);
    let mut agent = Agent::connect(&sandbox, &[]);
    let newer = rusqlite::Connection::open(sandbox.path("map.db")).unwrap();
    let version: i64 = newer.query_row("PRAGMA user_version", [], |row| row.get(0)).unwrap();
    newer.pragma_update(None, "user_version", version + 1).unwrap();
    drop(newer);
    let refusal = agent.call("updateItem", json!({ "coords": "1", "updates": { "title": "Lost" } }), true).remove(0);
    assert!(refusal.starts_with("Error bad-database") && refusal.contains("newer"), "{refusal}");
    drop(agent);
    let before = fs::read(sandbox.path("map.db")).unwrap();
    for command in [&["tree"][..], &["seed"], &["set", "1", "--title", "Lost"]] {
        assert!(sandbox.fails("bad-database", command)["message"].as_str().unwrap().contains("newer"));
    }
    assert!(fs::read(sandbox.path("map.db")).unwrap() == before);
    rusqlite::Connection::open(sandbox.path("map.db")).unwrap().pragma_update(None, "user_version", version).unwrap();
    assert_eq!(sandbox.get("1")["title"], "Kept");
}

#[test]
fn a_runaway_template_ends_within_a_gibibyte() {
    let sandbox = Sandbox::new();
    sandbox.add("1", "T", &["--type", "mine"]);
    let render = || sandbox.shell("ulimit -v 1048576; hexloom render 1 --json").failure("limit-exceeded");
    sandbox.add("2", "mine", &["--type", "template", "--syntax", "jinja"]);
    let runaways = [
        "{% for a in range(9999) %}{% for b in range(9999) %}{% for c in range(9999) %}{% endfor %}{% endfor %}{% endfor %}",
        "{% set n = namespace(s='x') %}{% for a in range(99) %}{% set n.s = n.s ~ n.s %}{% endfor %}{{ n.s }}",
        "{% set n = namespace(l=[1]) %}{% for a in range(99) %}{% set n.l = n.l + n.l %}{% endfor %}{{ n.l|list }}",
        "{% macro again() %}{{ again() }}{{ again() }}{% endmacro %}{{ again() }}",
        "{% for a in range(9999) %}{{ 'x' * 9999999 }}{% endfor %}",
    ];
    for runaway in runaways {
        sandbox.json(&["set", "2", "--content", runaway]);
        render();
    }
    // Each sub-template holds the next one twice.
    sandbox.json(&["set", "2", "--syntax", "mustache", "--content", "{{@S0}}"]);
    let mut coords = "2".to_owned();
    for level in 0..40 {
        coords += ",1";
        let content = if level < 39 { format!("{{{{@S{}}}}}", level + 1).repeat(2) } else { "x".repeat(100) };
        sandbox.add(&coords, &format!("S{level}"), &["--content", &content]);
    }
    render();
}

/// The window's file dialog looks into the files that it lists, and a section or an import may name the map itself.
#[test]
fn a_process_that_peeks_into_its_open_map_still_shares_it() {
    use hexloom_model::{Door, TilePatch};
    use hexloom_workspace::{Home, Place, Workspace};

    let sandbox = Sandbox::new();
    let window = Workspace::open(Home::at(&sandbox.path("window")), &sandbox.path("shared.db"), Door::Window).unwrap();
    for (own, other) in [("1", "-1"), ("2", "-2"), ("3", "-3")] {
        for name in ["shared.db", "shared.db-shm"] {
            drop(fs::File::open(sandbox.path(name)));
        }
        sandbox.add(other, "From the command line", &["--db", "shared.db"]);
        window.get(&other.parse().unwrap()).unwrap();
        window.add(&Place::At(own.parse().unwrap()), TilePatch::default()).unwrap();
        sandbox.json(&["get", own, "--db", "shared.db"]);
    }
    drop(window);
    assert!(!sandbox.path("shared.db-wal").exists(), "the last to leave folds the log into the map");
    sandbox.assert_whole("shared.db");
}
