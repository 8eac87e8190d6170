//! Markdown that was written for agents: slash commands, or an `AGENTS.md` or `CLAUDE.md`.
//!
//! A file becomes a task and its headings that task's context, so that the task's prompt holds all of the text.

mod arguments;
mod layout;
mod parts;

use std::path::{Path, PathBuf};

use hexloom_model::{Code, Coords, Diagnostic, MAX_DEPTH, Result};

use self::parts::Part;
use super::listing::{check_size, list};
use super::{Ids, has_extension, read_text, with_line_feeds};
use crate::exchange::record::{Document, Origin, bad};
use crate::exchange::short_name;

pub(super) const EXTENSIONS: [&str; 5] = ["md", "markdown", "mdc", "mdx", "txt"];

pub(super) fn read_file(
    path: &Path,
    text: String,
    diagnostics: Vec<Diagnostic>,
    ids: &Ids,
    at: Option<&Coords>,
) -> Result<Document> {
    if text.trim().is_empty() {
        return Err(Origin::start_of(path).mark(bad("The file is empty")));
    }
    let file = Part::lone_file(&short_name(path), &with_line_feeds(text));
    Ok(Document { diagnostics, ..layout::top(file, ids.top(), at).into_document(path) })
}

pub(super) fn read_folder(path: &Path, ids: &Ids, at: Option<&Coords>) -> Result<Document> {
    let mut passed_over = Vec::new();
    let found = Found::below(path, 0, &mut passed_over)?;
    let mut files = Vec::new();
    found.iter().for_each(|found| found.list_files(&mut files));
    if files.is_empty() {
        let error = bad(format!("{} holds nothing to import: no tiles, Markdown or start config", path.display()));
        return Err(error.in_file(path));
    }
    check_size(path, files)?;
    let mut diagnostics = Vec::from_iter(passed_over.first().map(|first| {
        let others = if passed_over.len() > 1 { format!(" and {} more", passed_over.len() - 1) } else { String::new() };
        let message = format!("Only Markdown files are imported, which leaves out {}{others}", short_name(first));
        Diagnostic::warning(Code::BadInput, message).in_file(first)
    }));
    let folder = Found::Folder(path.to_owned(), found).read(&mut diagnostics)?;
    Ok(Document { diagnostics, ..layout::top(folder, ids.top(), at).into_document(path) })
}

enum Found {
    File(PathBuf),
    Folder(PathBuf, Vec<Found>),
}

impl Found {
    /// A link to a file is followed, as for `CLAUDE.md` to `AGENTS.md`. One to a folder might lead round in a circle.
    fn below(folder: &Path, depth: usize, passed_over: &mut Vec<PathBuf>) -> Result<Vec<Self>> {
        if depth > MAX_DEPTH {
            let message = format!("The folders are more than {MAX_DEPTH} levels deep");
            return Err(Diagnostic::error(Code::LimitExceeded, message).in_file(folder));
        }
        let mut found = Vec::new();
        for entry in list(folder)? {
            if entry.kind.is_dir() && entry.name != "node_modules" {
                let inside = Self::below(&entry.path, depth + 1, passed_over)?;
                found.extend((!inside.is_empty()).then_some(Self::Folder(entry.path, inside)));
            } else if has_extension(&entry.path, &EXTENSIONS) && entry.path.is_file() {
                found.push(Self::File(entry.path));
            } else {
                passed_over.push(entry.path);
            }
        }
        Ok(found)
    }

    fn list_files<'a>(&'a self, files: &mut Vec<&'a Path>) {
        match self {
            Self::File(path) => files.push(path),
            Self::Folder(_, inside) => inside.iter().for_each(|found| found.list_files(files)),
        }
    }

    fn read(self, warnings: &mut Vec<Diagnostic>) -> Result<Part> {
        match self {
            Self::File(path) => {
                let (text, guessed) = read_text(&path)?;
                warnings.extend(guessed);
                Ok(Part::command(&path.file_stem().unwrap_or_default().to_string_lossy(), &with_line_feeds(text)))
            }
            Self::Folder(path, inside) => {
                let parts = inside.into_iter().map(|found| found.read(warnings)).collect::<Result<_>>()?;
                Ok(Part::folder(&short_name(&path), parts))
            }
        }
    }
}
