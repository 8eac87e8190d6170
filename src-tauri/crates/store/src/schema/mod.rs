//! Which files are ours, and how older ones are brought up to date.

use std::path::PathBuf;

use hexloom_model::Result;

use crate::database::{Database, Sql};
use crate::failure::bad_database;

/// One kind of file. Its version is the number of migrations that have run; a released migration never changes.
#[derive(Clone, Copy)]
pub(crate) struct Schema {
    pub(crate) noun: &'static str,
    pub(crate) application_id: i32,
    pub(crate) migrations: &'static [&'static str],
}

pub(crate) const MAP: Schema =
    Schema { noun: "map", application_id: i32::from_be_bytes(*b"HXLM"), migrations: &[include_str!("map_1.sql")] };

pub(crate) const USER_STATE: Schema = Schema {
    noun: "state file",
    application_id: i32::from_be_bytes(*b"HXLS"),
    migrations: &[include_str!("user_state_1.sql")],
};

impl Schema {
    /// The version of the open file, 0 if it is empty. Refuses what this program must not touch.
    pub(crate) fn version_of(&self, sql: Sql<'_>) -> Result<usize> {
        let application_id: i32 = sql.value("PRAGMA application_id", [])?;
        let version: i64 = sql.value("PRAGMA user_version", [])?;
        if application_id != self.application_id {
            let tables: i64 = sql.value("SELECT count(*) FROM sqlite_schema", [])?;
            if (application_id, version, tables) != (0, 0, 0) {
                let cause = format!("is another program's database, not a Hexloom {}", self.noun);
                return Err(bad_database(sql.path, &cause).with_hint("It was left as it is. Choose another file."));
            }
        }
        let known = self.migrations.len();
        usize::try_from(version).ok().filter(|version| *version <= known).ok_or_else(|| {
            let cause = format!("was saved by a newer Hexloom (format {version}; this one reads up to {known})");
            bad_database(sql.path, &cause).with_hint("It was left as it is. Update Hexloom to open it.")
        })
    }

    /// Runs the missing migrations in one transaction. Of several processes, the first to get the lock does it.
    pub(crate) fn migrate(&self, database: &Database) -> Result<()> {
        database.write(|sql| {
            let version = self.version_of(sql)?;
            if version == self.migrations.len() {
                return Ok(());
            }
            if version > 0 {
                let mut copy = sql.path.as_os_str().to_owned();
                copy.push(format!(".format-{version}.bak"));
                database.copy_to(&PathBuf::from(copy))?;
            }
            self.migrations[version..].iter().try_for_each(|migration| sql.batch(migration))?;
            let (id, version) = (self.application_id, self.migrations.len());
            sql.batch(&format!("PRAGMA application_id = {id}; PRAGMA user_version = {version}"))
        })
    }
}

#[cfg(test)]
mod tests;
