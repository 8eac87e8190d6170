//! Telling the formats apart, and what reading them has in common.

pub(super) mod folder;
pub(super) mod map_file;

use std::path::Path;

use hexloom_model::{Coords, Diagnostic, Result};

use super::record::{Document, bad, located};

/// The most that one import reads, from one file or from all the files of a folder.
const MOST_BYTES: u64 = 1 << 30;

pub(super) fn read(path: &Path, _source: Option<&str>, _at: Option<&Coords>) -> Result<Document> {
    map_file::read_path(path)
}

pub(super) fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|own| extensions.iter().any(|extension| own.eq_ignore_ascii_case(extension)))
}

fn read_text(path: &Path) -> Result<(String, Vec<Diagnostic>)> {
    hexloom_utd::read_text(path, MOST_BYTES)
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
