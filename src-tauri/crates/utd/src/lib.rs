//! Sections that read a file or run a command, and start configs.
