//! Template tiles: finding, naming, writing and forking them.

mod authoring;
mod catalog;
mod fork;
pub(crate) mod fork_updates;
pub(crate) mod library;
pub(crate) mod names;
pub(crate) mod nesting;
mod usages;

pub use authoring::{Term, TermKind};
pub(crate) use catalog::{Catalog, Lineage, Repository, is_named, name_of};
pub use fork_updates::{ForkConflict, ForkState, ForkStatus};
pub use usages::{Usage, UsageKind};
