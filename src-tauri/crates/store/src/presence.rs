//! Keeps other processes aware that this one has a database open.
//!
//! SQLite says so with POSIX locks, and a process loses all of those on a file when it closes any descriptor of it.
//! GTK's file dialog does just that as it looks into files, and so does a section that names the map. The next process
//! to leave would take itself for the last, and delete the log that this one goes on writing to.
//!
//! So the same bytes are locked again, with Linux's open file description locks, which only their own descriptor loses.

use std::fs::File;
use std::path::Path;

/// The start and length of SQLite's shared lock in the database.
const SHARED_BYTES: (i32, i32) = (0x4000_0002, 510);
/// The same for the lock that every user of the log's index holds.
const INDEX_IN_USE_BYTE: (i32, i32) = (128, 1);

pub(crate) struct Presence(Vec<(File, (i32, i32))>);

impl Presence {
    /// `None` while the database has no log, as the lock would then keep writers out.
    pub(crate) fn announce(database: &Path, index: &Path) -> Option<Self> {
        if !cfg!(target_os = "linux") || !index.exists() {
            return None;
        }
        let wanted = [(database, SHARED_BYTES), (index, INDEX_IN_USE_BYTE)].into_iter();
        let presence = Self(wanted.filter_map(|(path, bytes)| Some((File::open(path).ok()?, bytes))).collect());
        presence.set_locks(true);
        Some(presence)
    }

    /// Unlocks without closing, which would take SQLite's own locks along.
    pub(crate) fn withdraw(&self) {
        self.set_locks(false);
    }

    fn set_locks(&self, held: bool) {
        self.0.iter().for_each(|(file, bytes)| set_lock(file, *bytes, held));
    }
}

#[cfg(target_os = "linux")]
fn set_lock(file: &File, (start, length): (i32, i32), held: bool) {
    use nix::fcntl::{FcntlArg, fcntl};
    use nix::libc::{F_RDLCK, F_UNLCK, SEEK_SET, c_short, flock};

    let l_type = if held { F_RDLCK } else { F_UNLCK } as c_short;
    let lock = flock { l_type, l_whence: SEEK_SET as c_short, l_start: start.into(), l_len: length.into(), l_pid: 0 };
    // On a file system without these locks, SQLite's own are all there is.
    let _ = fcntl(file, FcntlArg::F_OFD_SETLK(&lock));
}

#[cfg(not(target_os = "linux"))]
fn set_lock(_: &File, _: (i32, i32), _: bool) {}
