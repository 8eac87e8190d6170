//! Gives a window that was started from a desktop menu the `PATH` of the person's terminal.

use std::ffi::OsString;
use std::io::IsTerminal;
use std::path::{Path, PathBuf};
use std::sync::{Once, OnceLock};

use tokio::process::Command;
use tokio_util::sync::CancellationToken;

use crate::{command, process};

const TIMEOUT_SECONDS: u32 = 5;

/// Start-up files print all sorts of things, so the answer has a line of its own. `sh` prints it, because fish and
/// others keep `PATH` as a list.
const QUESTION: &str = r#"/bin/sh -c 'printf "\nhexloom-path=%s\n" "$PATH"'"#;
const ANSWER: &str = "hexloom-path=";

static ASKED: Once = Once::new();
static ADOPTED: OnceLock<Option<OsString>> = OnceLock::new();

/// Asks the person's login shell for its `PATH`, once, and uses that to find shells and to run commands.
///
/// Returns at once. A look-up that comes before the answer waits for it, five seconds at most. If no answer comes, or
/// the program was started from a terminal, the inherited `PATH` stays.
pub fn adopt_login_path() {
    ASKED.call_once(|| {
        let shell = process::login_shell().filter(|_| !std::io::stdin().is_terminal());
        let asking = std::thread::Builder::new().spawn(move || {
            ADOPTED.get_or_init(|| before_inherited(&ask(&shell?, TIMEOUT_SECONDS)?));
        });
        if asking.is_err() {
            ADOPTED.get_or_init(|| None);
        }
    });
}

pub(crate) fn adopted_path() -> Option<&'static OsString> {
    ASKED.is_completed().then(|| ADOPTED.wait().as_ref()).flatten()
}

fn ask(shell: &Path, seconds: u32) -> Option<String> {
    let mut command = Command::new(shell);
    // Version managers hook into the interactive start-up file. csh takes `-l` only as its sole argument.
    let is_csh = shell.ends_with("csh") || shell.ends_with("tcsh");
    command.args((!is_csh).then_some("-l")).args(["-i", "-c", QUESTION]);
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().ok()?;
    let (bytes, _) = runtime.block_on(command::capture(command, seconds, &CancellationToken::new())).ok()?;
    String::from_utf8_lossy(&bytes).lines().rev().find_map(|line| line.strip_prefix(ANSWER)).map(str::to_owned)
}

/// What the desktop put on the path stays there, at the end.
fn before_inherited(login: &str) -> Option<OsString> {
    let inherited = std::env::var_os("PATH").unwrap_or_default();
    let mut folders = Vec::<PathBuf>::new();
    for folder in std::env::split_paths(login).chain(std::env::split_paths(&inherited)) {
        if !folder.as_os_str().is_empty() && !folders.contains(&folder) {
            folders.push(folder);
        }
    }
    std::env::join_paths(folders).ok()
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn a_shell_that_never_answers_is_given_up() {
        let folder = tempfile::tempdir().unwrap();
        let shell = folder.path().join("shell");
        // A child writes the file: a handle of ours, inherited by another test's fork, would make it "busy".
        let script = r#"printf '#!/bin/sh\nsleep 600\n' > "$0"; chmod +x "$0""#;
        assert!(std::process::Command::new("sh").args(["-c", script]).arg(&shell).status().unwrap().success());
        assert_eq!(ask(&shell, 1), None);
    }
}
