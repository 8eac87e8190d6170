//! What a person can do with a map: edit, fork, render, approve, import, export. Every rule lives here or below, so
//! the window, the command line and the MCP server only translate.
//!
//! Start with [`Workspace::open`].
#![allow(missing_docs, reason = "a field is documented where its name does not say it all")]

mod browse;
mod check;
mod deliver;
mod exchange;
mod home;
mod merge;
mod plans;
mod reader;
mod render;
mod sections;
mod seed;
mod templates;
mod tiles;
mod workspace;

pub use browse::{Card, Crumb, ForkDetail, Outline, OutlineRow, PlanProgress, Ring, SearchHit, TileDetail};
pub use check::Checked;
pub use deliver::{block_is_current, write_block, write_file};
pub use exchange::{ExportOptions, Exported, ImportMode, ImportOptions, Imported};
pub use hexloom_template::{Escape, PromptData, Span};
pub use hexloom_utd::{Composed, Progress};
pub use home::{Home, Settings};
pub use render::{
    CommandAge, Draft, Inputs, Message, Notice, Part, PartKind, Preview, Rendered, Segment, TileTokens, TokenCount,
    Tokens,
};
pub use sections::{ConfigChoice, Gathering, ProjectFolder, RunView, Shells, Waiting, WaitingSection, shell_word};
pub use seed::Seeded;
pub use templates::{ForkConflict, ForkState, ForkStatus, Term, TermKind, Usage, UsageKind};
pub use tiles::{Change, EditOptions, Place, Reverted, TileView, Version};
pub use workspace::{Stamp, Workspace};
