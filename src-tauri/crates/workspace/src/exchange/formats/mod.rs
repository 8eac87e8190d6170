//! Telling the formats apart, and what reading them has in common.

pub(super) mod folder;
mod front_matter;
mod listing;
pub(super) mod map_file;
mod markdown;
mod outline;
mod start;

use std::path::Path;

use hexloom_model::{Coords, Diagnostic, Result};

pub(super) use self::outline::Ids;
use super::record::{Document, bad, located};

/// The most that one import reads, from one file or from all the files of a folder.
const MOST_BYTES: u64 = 1 << 30;

/// `at` is where the tiles are to go, if that is known: Markdown is laid out to suit it.
pub(super) fn read(path: &Path, ids: &Ids, at: Option<&Coords>) -> Result<Document> {
    if path.is_dir() {
        return match folder::read(path)? {
            Some(document) => Ok(document),
            None if start::is_in(path)? => start::read(path, ids),
            None => markdown::read_folder(path, ids, at),
        };
    }
    if has_extension(path, &["toml"]) {
        return start::read(path, ids);
    }
    let (text, warnings) = read_text(path)?;
    // A pipe has no extension, and a backup may have any.
    let looks_like_a_map = || text.trim_start().starts_with('{') && text.contains("\"hexloom\"");
    if has_extension(path, &["json"]) || (!has_extension(path, &markdown::EXTENSIONS) && looks_like_a_map()) {
        map_file::read(path, &text, warnings)
    } else {
        markdown::read_file(path, text, warnings, ids, at)
    }
}

pub(super) fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|own| extensions.iter().any(|extension| own.eq_ignore_ascii_case(extension)))
}

fn read_text(path: &Path) -> Result<(String, Vec<Diagnostic>)> {
    hexloom_utd::read_text(path, MOST_BYTES)
}

/// The text with line feeds, whatever git or an editor has made of its line breaks.
fn with_line_feeds(text: String) -> String {
    match (text.contains('\r'), text.contains('\n')) {
        (false, _) => text,
        (true, true) => text.replace("\r\n", "\n"),
        (true, false) => text.replace('\r', "\n"),
    }
}

/// Where the first conflict that git has left in `text` begins.
fn first_conflict(text: &str) -> Option<usize> {
    let line_with = |from: usize, marker: &str| {
        let mut found = text[from..].match_indices(marker).map(|(at, _)| from + at);
        found.find(|at| *at == 0 || text[..*at].ends_with('\n'))
    };
    let start = line_with(0, "<<<<<<< ")?;
    line_with(line_with(start, "=======")?, ">>>>>>> ").map(|_| start)
}

fn conflict_markers(path: &Path, text: &str) -> Option<Diagnostic> {
    let start = first_conflict(text)?;
    let error = bad("The file still holds the conflict markers of a git merge")
        .with_hint("Resolve the conflict in the file, then try again.");
    Some(located(error, path, text, start..text.len()))
}
