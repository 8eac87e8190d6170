//! Text and JSON from the files that a command line names. `-` is standard input.

use std::io::{self, Read};
use std::path::Path;

use hexloom_model::{Code, Diagnostic, MAX_TEXT_BYTES, Result};
use serde::de::DeserializeOwned;

use crate::report::Report;

/// Twice the largest prompt, since JSON spells some characters out.
const MAX_JSON_BYTES: usize = 128 << 20;

pub(crate) fn is_standard_stream(path: &Path) -> bool {
    path == "-"
}

/// As much text as a tile may hold.
pub(crate) fn text(path: &Path, report: &mut Report) -> Result<String> {
    read(path, MAX_TEXT_BYTES, report)
}

pub(crate) fn json<T: DeserializeOwned>(path: &Path, report: &mut Report) -> Result<T> {
    let source = read(path, MAX_JSON_BYTES, report)?;
    serde_json::from_str(&source).map_err(|error| {
        // serde_json counts columns in bytes, and appends them to its message.
        let line_start: usize = source.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
        let at = line_start + error.column().saturating_sub(1);
        let text = error.to_string();
        let cause = text.rsplit_once(" at line ").map_or(text.as_str(), |(cause, _)| cause);
        let problem = if error.is_data() { "does not have the form of a prompt's data" } else { "is not valid JSON" };
        let message = format!("The data {problem}: {cause:.300}");
        Diagnostic::error(Code::BadInput, message).in_file(path).pointing_at(&source, at..at)
    })
}

fn read(path: &Path, limit: usize, report: &mut Report) -> Result<String> {
    let (text, warnings) =
        if is_standard_stream(path) { standard_input(limit)? } else { hexloom_utd::read_text(path, limit as u64)? };
    report.warn(warnings);
    Ok(text)
}

fn standard_input(limit: usize) -> Result<(String, Vec<Diagnostic>)> {
    let mut bytes = Vec::new();
    io::stdin()
        .take(limit as u64 + 1)
        .read_to_end(&mut bytes)
        .map_err(|error| Diagnostic::error(Code::IoError, format!("Standard input cannot be read: {error}")))?;
    if bytes.len() > limit {
        let message = format!("Standard input is larger than the limit of {} MiB", limit >> 20);
        return Err(Diagnostic::error(Code::LimitExceeded, message));
    }
    let decoded = hexloom_utd::decode(&bytes)?;
    let guess = Diagnostic::warning(Code::GuessedEncoding, "Standard input is not UTF-8, so its encoding was guessed");
    Ok((decoded.text, Vec::from_iter(decoded.guessed.then_some(guess))))
}
