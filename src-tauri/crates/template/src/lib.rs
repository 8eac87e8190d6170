//! Turns tiles and templates into a prompt with a source map.

mod data;
mod prompt;
mod repository;

pub use data::{Escape, Pending, PromptData, PromptTile, RenderOptions};
use hexloom_model::{Code, Diagnostic, ItemType, Result, Syntax};
pub use prompt::{GeneratedPlan, Prompt, Span};
pub use repository::{BuiltIns, TemplateData, TemplateRepository, TemplateWithChildren};

/// Renders a tile with the template that its type, or a user message, calls for.
pub fn build_prompt(_: &PromptData, _: &dyn TemplateRepository, _: &RenderOptions) -> Result<Prompt> {
    Err(Diagnostic::error(Code::TemplateError, "Templates cannot be rendered yet"))
}

/// Renders a tile with the orchestrator.
pub fn build_orchestrator_prompt(
    data: &PromptData,
    templates: &dyn TemplateRepository,
    options: &RenderOptions,
) -> Result<Prompt> {
    build_prompt(data, templates, options)
}

/// Whether a tile of this type, given this message, is rendered by the orchestrator.
pub fn should_use_orchestrator(item_type: &ItemType, user_message: Option<&str>) -> bool {
    *item_type == ItemType::SYSTEM && user_message.is_some_and(|message| !message.trim().is_empty())
}

/// Renders bare Mustache or Jinja over any JSON.
pub fn eval_template(_: &str, _: Syntax, _: &serde_json::Value, _: &dyn TemplateRepository) -> Result<Prompt> {
    Err(Diagnostic::error(Code::TemplateError, "Templates cannot be rendered yet"))
}

/// The embedded templates, in the order of their directions.
pub fn built_in_templates() -> &'static [TemplateWithChildren] {
    &[]
}

/// Checks a top-level template and all its sub-templates without rendering them.
pub fn analyze_template(_: &TemplateWithChildren, _: &dyn TemplateRepository) -> Analysis {
    Analysis::default()
}

/// Every name that a template can use.
pub fn vocabulary() -> &'static [Term] {
    &[]
}

/// What can be told about a template without rendering it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Analysis {
    /// Every mistake in it and in its sub-templates, used or not.
    pub diagnostics: Vec<Diagnostic>,
    /// Each NAME that it, or a template it includes, reads as `vars.NAME`.
    pub vars: Vec<String>,
    /// Which template tile includes which.
    pub references: Vec<Reference>,
}

/// One template tile including another.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize)]
pub struct Reference {
    /// The coordinates of the tile that holds the tag.
    pub from: String,
    /// The coordinates of the tile that it names.
    pub to: String,
}

/// A name that templates can use.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
pub struct Term {
    /// As it is typed.
    pub name: &'static str,
    /// Where it can stand.
    pub kind: TermKind,
    /// One sentence on what it gives.
    pub help: &'static str,
}

/// Where a [`Term`] can stand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "camelCase")]
pub enum TermKind {
    /// Anywhere.
    Variable,
    /// After a tile and a dot, or in a section over tiles.
    TileField,
    /// After `{{@`, or as a Jinja function.
    Primitive,
}
