//! What a person sees, in a pipe and on a real pseudo-terminal.

use std::io::{Read, Write};
use std::process::{Child, Stdio};

use crate::support::{HEXLOOM, Sandbox};

/// `hexloom` on a terminal that `script` provides.
struct Terminal {
    script: Child,
    shown: Vec<u8>,
}

impl Terminal {
    fn run(sandbox: &Sandbox, args: &str) -> Self {
        let line = format!("stty cols 100 rows 30; exec '{HEXLOOM}' {args}");
        let mut script = sandbox.program("script");
        script.args(["-qec", &line, "/dev/null"]).env("TERM", "xterm").stdin(Stdio::piped());
        Self { script: script.spawn().unwrap(), shown: Vec::new() }
    }

    fn wait_for(&mut self, text: &str) {
        while !String::from_utf8_lossy(&self.shown).contains(text) {
            let mut more = [0; 4096];
            let length = self.script.stdout.as_mut().unwrap().read(&mut more).unwrap();
            assert!(length > 0, "no {text:?} in {:?}", String::from_utf8_lossy(&self.shown));
            self.shown.extend(&more[..length]);
        }
    }

    fn press(&mut self, keys: &str) {
        self.script.stdin.as_mut().unwrap().write_all(keys.as_bytes()).unwrap();
    }

    fn finish(mut self) -> (Option<i32>, String) {
        self.script.stdout.take().unwrap().read_to_end(&mut self.shown).unwrap();
        (self.script.wait().unwrap().code(), String::from_utf8(self.shown).unwrap())
    }
}

#[test]
fn a_tree_lines_up() {
    let sandbox = Sandbox::new();
    sandbox.json(&["set", ".", "--title", "Root"]);
    sandbox.add("1", "検索", &[]);
    sandbox.add("1,2", "Two\nlines", &[]);
    sandbox.add("1,0", "Plan", &["--content", "✅ a\n🔴 b"]);
    sandbox.add("-1", "Log", &["--command", "git log", "--inherit"]);
    sandbox.add("-1,1", "Same", &["--link", "1"]);
    let expected = "\
me,0       Root           user
me,0:1     ├ 検索         system
me,0:1,2   │ ├ Two lines  system
me,0:1,0   │ └ Plan       plan, 1 of 2 done, blocked
me,0:-1    └ Log          context, inherited, $ git log
me,0:-1,1    └ Same       link to me,0:1
";
    assert_eq!(sandbox.text(&["tree"]), expected);
}

#[test]
fn a_mistake_is_quoted_and_underlined() {
    let sandbox = Sandbox::new();
    sandbox.add("1", "T", &["--type", "mine"]);
    sandbox.add("2", "mine", &["--type", "template", "--content", "fine\n検索 {{#task}} x"]);
    let ran = sandbox.run(&["render", "1"]);
    assert_eq!((ran.status, ran.stdout.as_str()), (Some(1), ""));
    let expected = " --> me,0:2, line 2, column 4\n2 | 検索 {{#task}} x\n  |      ^^^^^^^^^\n  = hint: ";
    assert!(ran.stderr.starts_with("error[template-error]: ") && ran.stderr.contains(expected), "{}", ran.stderr);
}

#[test]
fn no_tile_can_drive_the_terminal() {
    let sandbox = Sandbox::new();
    let trick = "word \x1b]0;owned\x07\u{9b}2J\u{202e}";
    sandbox.add("1", trick, &["--content", trick, "--preview", trick, "--file", trick]);
    sandbox.json(&["trust", "1", "--revoke"]);
    let commands =
        ["tree", "get 1", "search word", "history 1 --full", "changes", "trust --yes", "render 1", "rm 1", "undo"];
    for command in commands {
        let (status, shown) = Terminal::run(&sandbox, command).finish();
        assert_eq!(status, Some(0), "{shown}");
        assert!(shown.contains("owned") && !shown.contains("\x1b]"), "{command}: {shown:?}");
        assert!(!shown.contains(['\x07', '\u{9b}', '\u{202e}']), "{command}: {shown:?}");
    }
}

#[test]
fn trust_shows_the_command_and_asks() {
    let sandbox = Sandbox::new();
    sandbox.add("1", "T", &["--command", "echo ran #\rharmless"]);
    sandbox.json(&["trust", "1", "--revoke"]);
    for (answer, status, text) in [("\n", 1, "\n"), ("\x04", 1, "\n"), ("y\n", 0, "ran\n")] {
        let mut terminal = Terminal::run(&sandbox, "trust");
        terminal.wait_for("Approve 1 section? [y/N]");
        terminal.press(answer);
        let (ended, shown) = terminal.finish();
        assert!(ended == Some(status) && shown.contains(r"echo ran #\rharmless"), "{shown}");
        assert_eq!(sandbox.text(&["render", "1", "--text"]), text);
    }
}

#[test]
fn an_import_that_has_to_wait_shows_a_spinner() {
    let sandbox = Sandbox::new();
    sandbox.add("2", "T", &[]);
    sandbox.write_map_file("in.json", 3, "text");
    let other_writer = rusqlite::Connection::open(sandbox.path("map.db")).unwrap();
    other_writer.execute_batch("BEGIN IMMEDIATE").unwrap();
    let mut terminal = Terminal::run(&sandbox, "import in.json");
    terminal.wait_for("Importing");
    drop(other_writer);
    let (status, shown) = terminal.finish();
    assert!(status == Some(0) && shown.ends_with("Imported 3 tiles\r\n"), "{shown:?}");
}

#[test]
fn a_slow_command_is_named_until_ctrl_c() {
    let sandbox = Sandbox::new();
    sandbox.add("1", "Slow tests", &["--command", crate::support::LINGERS, "--command-timeout", "300"]);
    let mut terminal = Terminal::run(&sandbox, "render 1 --text");
    terminal.wait_for("Running Slow tests");
    let child = sandbox.lingering_child();
    terminal.press("\x03");
    let (status, shown) = terminal.finish();
    assert!(status == Some(130) && shown.contains("\x1b[2Kearly"), "{shown:?}");
    crate::support::wait_for_end(child);
}
