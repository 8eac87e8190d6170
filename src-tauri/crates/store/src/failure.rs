//! SQLite's errors, in a person's words.

use std::path::Path;

use hexloom_model::{Code, Diagnostic};
use rusqlite::ErrorCode;

pub(crate) fn explain(path: &Path, error: &rusqlite::Error) -> Diagnostic {
    match error.sqlite_error_code() {
        Some(ErrorCode::NotADatabase) => bad_database(path, "is not a Hexloom file, or its beginning is damaged")
            .with_hint("It was left as it is. Choose another file, or restore a backup."),
        Some(ErrorCode::DiskFull) => io_error(path, "cannot grow: the disk is full").with_hint(FREE_SPACE),
        Some(ErrorCode::SystemIoFailure) => io_error(path, &format!("cannot be read or written: {error}"))
            .with_hint("The disk may be full or failing, or a file size limit is set. Nothing was changed."),
        Some(ErrorCode::ReadOnly | ErrorCode::PermissionDenied) => {
            io_error(path, "cannot be changed: it or its folder is read-only")
        }
        Some(ErrorCode::CannotOpen) => {
            io_error(path, "cannot be opened or created").with_hint("Check that you may write to it and to its folder.")
        }
        Some(ErrorCode::DatabaseBusy | ErrorCode::DatabaseLocked) => {
            io_error(path, "has been held by another program for too long").with_hint("Nothing was changed. Try again.")
        }
        _ => damaged(path, &error.to_string()),
    }
}

const FREE_SPACE: &str = "Nothing was changed. Free some space and try again.";

pub(crate) fn damaged(path: &Path, cause: &str) -> Diagnostic {
    bad_database(path, &format!("is damaged: {cause}"))
        .with_hint("It was left as it is. Restore a backup or an export.")
}

pub(crate) fn bad_database(path: &Path, what: &str) -> Diagnostic {
    Diagnostic::error(Code::BadDatabase, format!("{} {what}", path.display()))
}

pub(crate) fn io_error(path: &Path, what: &str) -> Diagnostic {
    Diagnostic::error(Code::IoError, format!("{} {what}", path.display()))
}
