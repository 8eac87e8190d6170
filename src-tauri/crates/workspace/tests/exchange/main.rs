//! Import and export, through real maps and real files.

mod map_file;
mod support;
