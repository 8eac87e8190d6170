//! What each tile's command last printed, so that the preview can show it without running anything.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::SystemTime;

use hexloom_model::{Code, Diagnostic, Result, Tile, TileId, TileRef, Utd};
use hexloom_utd::{CommandRun, Ending};
use serde::Serialize;

use crate::{Gathering, Workspace};

/// One run of a command.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct RunView {
    pub output: String,
    /// Such as "exit 0" or "timed out after 30 s".
    pub ending: String,
    pub succeeded: bool,
    pub duration_ms: u64,
    /// Milliseconds since 1970.
    pub at: u64,
}

/// Kept in memory only: output is often private, and a map may be shared.
#[derive(Default)]
pub(crate) struct LastRuns(Mutex<HashMap<(TileId, PathBuf), LastRun>>);

#[derive(Clone)]
pub(crate) struct LastRun {
    pub(crate) run: CommandRun,
    pub(crate) at: u64,
    utd: Utd,
}

impl LastRuns {
    pub(crate) fn note(&self, tile: &Tile, directory: &Path, run: CommandRun) -> LastRun {
        let at = SystemTime::UNIX_EPOCH.elapsed().map_or(0, milliseconds);
        let last = LastRun { run, at, utd: tile.fields.utd.clone().unwrap_or_default() };
        self.0.lock().unwrap_or_else(PoisonError::into_inner).insert((tile.id, directory.to_owned()), last.clone());
        last
    }

    /// The last run of the tile's present command in `directory`.
    pub(crate) fn of(&self, tile: &Tile, directory: &Path) -> Option<LastRun> {
        let utd = tile.fields.utd.as_ref()?;
        let runs = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let last = runs.get(&(tile.id, directory.to_owned()))?;
        (last.utd.command == utd.command && last.utd.shell == utd.shell).then(|| last.clone())
    }
}

impl Workspace {
    /// Approves `shown`, which has to be the tile's section, and runs its command.
    pub async fn run(&self, tile: &TileRef, shown: Utd, gathering: &Gathering) -> Result<RunView> {
        self.approve(&[(tile.clone(), shown.clone())])?;
        let (section, owner, folder) = self.read(|reader| {
            let placed = reader.find(tile)?;
            let owner = crate::render::owner_of(reader, placed.clone())?;
            Ok((reader.follow_or_fail(placed)?.tile, owner.clone(), self.folder_of(reader, &owner)?))
        })?;
        let directory = folder.ok_or_else(no_project_folder)?.path;
        let environment = self.environment(&owner, directory, None, gathering)?;
        // What runs is what was shown, even if the tile has changed since it was approved.
        let run =
            hexloom_utd::run_command(&shown, &environment).await.map_err(|error| error.on_tile(&section.coords))?;
        let mut ran = section;
        ran.fields.utd = Some(shown);
        Ok(self.last_runs.note(&ran, &environment.directory, run).into())
    }
}

pub(crate) fn no_project_folder() -> Diagnostic {
    Diagnostic::error(Code::NotFound, "There is no project folder to read files from and run commands in")
        .with_hint("Choose a project folder.")
}

impl From<LastRun> for RunView {
    fn from(LastRun { run, at, .. }: LastRun) -> Self {
        let ending = match run.ending {
            Ending::Exited(status) => format!("exit {status}"),
            Ending::Signalled => "ended by a signal".to_owned(),
            Ending::TimedOut(seconds) => format!("timed out after {seconds} s"),
            Ending::Cancelled => "cancelled".to_owned(),
            Ending::TooLarge => "ended for printing too much".to_owned(),
        };
        let succeeded = run.ending == Ending::Exited(0);
        Self { output: run.output, ending, succeeded, duration_ms: milliseconds(run.duration), at }
    }
}

fn milliseconds(duration: std::time::Duration) -> u64 {
    duration.as_millis().try_into().unwrap_or(u64::MAX)
}
