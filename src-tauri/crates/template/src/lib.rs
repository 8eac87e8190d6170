//! Turns tiles and templates into a prompt with a source map.
