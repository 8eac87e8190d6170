//! Maps and user state in SQLite.
