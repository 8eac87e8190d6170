//! Turns tiles and templates into a prompt with a source map.
//!
//! There is one engine, minijinja. `syntax` parses Mustache and Jinja into numbered *sites*, one for each tag or piece
//! of text. `program` links the templates that a render can reach and lowers them to Jinja code in which only control
//! flow is left: all reading and writing is a call that names a site. `render` answers those calls, and so knows for
//! every byte who wrote it. That is what the source map, the clean-up and the guard are made from.

mod analysis;
mod builder;
mod built_ins;
mod data;
mod limits;
mod program;
mod prompt;
mod render;
mod repository;
mod syntax;
mod vocabulary;

pub use analysis::{Analysis, Reference, analyze_template};
pub use builder::{build_orchestrator_prompt, build_prompt, eval_template, should_use_orchestrator};
pub use built_ins::built_in_templates;
pub use data::{Escape, Pending, PromptData, PromptTile, RenderOptions};
pub use prompt::{GeneratedPlan, Prompt, Span};
pub use repository::{BuiltIns, TemplateData, TemplateRepository, TemplateWithChildren};
pub use vocabulary::{Term, TermKind, vocabulary};
