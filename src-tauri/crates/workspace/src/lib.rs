//! What a person can do with a map: edit, fork, render, approve, import, export.
