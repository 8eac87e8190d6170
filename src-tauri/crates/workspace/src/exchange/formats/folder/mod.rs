//! The folder: one Markdown file for each tile, side by side.
//!
//! A file names its parent by id and keeps its name for good, so editing, renaming or moving a tile changes one file.
//! No path is ever read from a file, so nothing in one can lead out of the folder.

mod existing;
mod names;
mod tile_file;
mod tree;

use std::collections::HashSet;
use std::path::Path;

use hexloom_model::{Code, Diagnostic, Result};

pub(in crate::exchange) use self::existing::Existing;
use self::tile_file::TileFile;
use super::listing::{Listed, check_size, list};
use super::{has_extension, read_text, with_line_feeds};
use crate::exchange::record::{Document, Origin, UnknownKeys, VERSION};

/// The folder's tiles, or `None` if it is no folder of tiles.
pub(super) fn read(folder: &Path) -> Result<Option<Document>> {
    let listed = list(folder)?;
    let (files, diagnostics) = tile_files(folder, &listed)?;
    if files.is_empty() {
        return Ok(None);
    }
    let taken: HashSet<&str> = files.iter().map(|file| &*file.name).collect();
    let others = listed.into_iter().filter(|entry| !taken.contains(&*entry.name));
    let passed_over = others.map(|entry| (entry.name, Origin::start_of(&entry.path))).collect();
    let file_names = files.iter().map(|file| (file.id, file.name.clone())).collect();
    Ok(Some(Document { records: tree::records(files)?, file_names, passed_over, diagnostics, ..Document::default() }))
}

/// The files that are tiles, and a warning for each of the others that a person may have meant to be one.
fn tile_files(folder: &Path, listed: &[Listed]) -> Result<(Vec<TileFile>, Vec<Diagnostic>)> {
    let is_markdown = |entry: &Listed| has_extension(&entry.path, &["md"]);
    let candidates = listed.iter().filter(|entry| entry.kind.is_file() && is_markdown(entry));
    check_size(folder, candidates.map(|entry| &*entry.path))?;
    let (mut files, mut warnings, mut unknown) = (Vec::new(), Vec::new(), UnknownKeys::default());
    for entry in listed {
        let passed_over = |why: &str, hint: &str| {
            let message = format!("{} is passed over: {why}", entry.name);
            Diagnostic::warning(Code::BadInput, message).with_hint(hint).in_file(&entry.path)
        };
        if entry.kind.is_dir() {
            if list(&entry.path).is_ok_and(|inside| inside.iter().any(is_markdown)) {
                warnings.push(passed_over("it is a folder", "The files of tiles lie side by side. Move them up."));
            }
        } else if is_markdown(entry) && !entry.kind.is_file() {
            warnings.push(passed_over("it is a link or a device", "Put the file itself into the folder."));
        } else if is_markdown(entry) {
            let (text, guessed) = match read_text(&entry.path) {
                Err(binary) if binary.code == Code::BadInput => Default::default(),
                read => read?,
            };
            match tile_file::read(entry, &with_line_feeds(text), &mut unknown)? {
                Some(file) => {
                    files.push(file);
                    warnings.extend(guessed);
                }
                None if entry.name.eq_ignore_ascii_case("README.md") => {}
                None => warnings.push(passed_over(
                    "it does not have the front matter of a tile",
                    &format!(
                        "Import the file by itself, or begin it with the four lines ---, hexloom: {VERSION}, \
                         parent: (the name of a tile's file) and ---."
                    ),
                )),
            }
        }
    }
    warnings.extend(unknown.warnings);
    Ok((files, warnings))
}
