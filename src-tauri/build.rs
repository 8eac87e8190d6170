//! Builds the UI if it is missing or stale, so that a plain `cargo install` embeds it, then does Tauri's own setup.

use std::path::Path;
use std::process::Command;
use std::time::SystemTime;

const UI_SOURCES: [&str; 4] = ["ui/src", "ui/index.html", "ui/vite.config.ts", "ui/package-lock.json"];
const UI_BUILT: &str = "ui/dist/index.html";

fn main() {
    if let Err(error) = build() {
        println!("cargo::error={error}");
    }
}

fn build() -> Result<(), String> {
    for path in UI_SOURCES.into_iter().chain([UI_BUILT, "src-tauri/capabilities"]) {
        println!("cargo::rerun-if-changed={path}");
    }
    if UI_SOURCES.into_iter().any(|source| last_change(Path::new(source)) > last_change(Path::new(UI_BUILT))) {
        if last_change(Path::new("ui/package-lock.json")) > last_change(Path::new("ui/node_modules/.package-lock.json"))
        {
            npm(&["ci", "--include=dev", "--no-audit", "--no-fund"])?;
        }
        npm(&["run", "build"])?;
    }
    let attributes = tauri_build::Attributes::new().capabilities_path_pattern("./src-tauri/capabilities/*.json");
    tauri_build::try_build(attributes).map_err(|error| format!("{error:#}"))
}

fn last_change(path: &Path) -> Option<SystemTime> {
    let below = path.read_dir().into_iter().flatten().flatten().map(|entry| last_change(&entry.path()));
    below.chain([path.metadata().and_then(|found| found.modified()).ok()]).max().flatten()
}

fn npm(arguments: &[&str]) -> Result<(), String> {
    let mut npm = Command::new(if cfg!(windows) { "npm.cmd" } else { "npm" });
    let status = npm.args(arguments).current_dir("ui").stdout(std::io::stderr()).status().map_err(|error| {
        format!("The window's UI is built with npm, which cannot be run: {error}. Install Node.js 20.19 or later.")
    })?;
    status
        .success()
        .then_some(())
        .ok_or_else(|| format!("`npm {}` failed in ui/. Run it there to see why.", arguments.join(" ")))
}
