//! Getting tiles in and out.
//!
//! Each format is read into [`Record`](record::Record)s, which become [`Entry`](entry::Entry)s once their places and
//! defaults are known. Those are added to the map, or merged against the bases that the last import or export left.

mod add;
mod bases;
mod dependencies;
mod entry;
mod export;
mod formats;
mod import;
mod record;
mod shape;
mod unpulled;
mod update;

use std::path::Path;
use std::sync::Arc;

pub use export::{ExportOptions, Exported};
pub use import::{ImportMode, ImportOptions, Imported};

/// Hears how many tiles are done, and how many there are in all.
type OnProgress = Arc<dyn Fn(usize, usize) + Send + Sync>;

/// Counts tiles, and tells the caller now and then.
struct Meter<'a> {
    listener: Option<&'a OnProgress>,
    done: usize,
    total: usize,
}

impl<'a> Meter<'a> {
    const STRIDE: usize = 256;

    fn start(listener: Option<&'a OnProgress>, total: usize) -> Self {
        let meter = Self { listener, done: 0, total };
        meter.report();
        meter
    }

    fn tick(&mut self) {
        self.done += 1;
        if self.done.is_multiple_of(Self::STRIDE) && self.done < self.total {
            self.report();
        }
    }

    fn finish(mut self) {
        self.done = self.total;
        self.report();
    }

    fn report(&self) {
        if let Some(listener) = self.listener {
            listener(self.done, self.total);
        }
    }
}

/// The file's or folder's own name, for the list of changes and for titles.
fn short_name(path: &Path) -> String {
    let named = if path.file_name().is_some() { path.to_owned() } else { path.canonicalize().unwrap_or_default() };
    named.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}
