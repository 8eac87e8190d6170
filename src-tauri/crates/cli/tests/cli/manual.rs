//! docs/cli.md ends in the real help. `HEXLOOM_REGENERATE=1` rewrites that part.

use std::path::Path;

use crate::support::Sandbox;

const MARKER: &str = "<!-- The rest is generated from the help, by `make generate`. -->\n";

#[test]
fn the_reference_is_current() {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../docs/cli.md");
    let page = std::fs::read_to_string(&path).unwrap();
    let (prose, _) = page.split_once(MARKER).expect("the page has the marker");
    let current = format!("{prose}{MARKER}{}", reference(&Sandbox::new(), &[]));
    if std::env::var_os("HEXLOOM_REGENERATE").is_some_and(|value| value == "1") {
        std::fs::write(path, current).unwrap();
    } else {
        assert!(page == current, "docs/cli.md is stale: run `make generate`");
    }
}

/// The help of a command, then that of each command under it.
fn reference(sandbox: &Sandbox, command: &[&str]) -> String {
    let help = sandbox.text(&[command, &["--help"]].concat());
    let is_repeated = |part: &&str| !command.is_empty() && part.starts_with("Global options:");
    let parts: Vec<&str> = help.trim_end().split("\n\n").filter(|part| !is_repeated(part)).collect();
    let mut text =
        format!("\n### {}\n\n```text\n{}\n```\n", [&["hexloom"], command].concat().join(" "), parts.join("\n\n"));
    let rows = parts.iter().filter_map(|part| part.strip_prefix("Commands:\n")).flat_map(str::lines);
    for name in
        rows.filter_map(|row| row.strip_prefix("  ")?.split(' ').next()).filter(|name| !matches!(*name, "" | "help"))
    {
        text += &reference(sandbox, &[command, &[name]].concat());
    }
    text
}
