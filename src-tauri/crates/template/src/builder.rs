//! Chooses the template for a tile and renders it.

use std::borrow::Cow;
use std::sync::Arc;

use hexloom_model::{Code, Diagnostic, ItemType, Result, Syntax, nearest_name};
use minijinja::Value;
use minijinja::value::Serde;
use serde::Deserialize;

use crate::built_ins::{self, ORCHESTRATOR};
use crate::limits::{self, FUEL, MAX_NESTING};
use crate::program::{self, Program, Purpose};
use crate::render::{self, Outcome, Rendered, Snapshot};
use crate::{
    Pending, Prompt, PromptData, RenderOptions, TemplateData, TemplateRepository, TemplateWithChildren,
    built_in_templates,
};

/// Renders a tile with the template that its type, or a user message, calls for.
pub fn build_prompt(data: &PromptData, templates: &dyn TemplateRepository, options: &RenderOptions) -> Result<Prompt> {
    let is_orchestrated = should_use_orchestrator(&data.item_type, Some(&data.user_message));
    build(if is_orchestrated { ORCHESTRATOR } else { data.item_type.as_str() }, data, templates, options)
}

/// Renders a tile with the orchestrator, whatever its type.
pub fn build_orchestrator_prompt(
    data: &PromptData,
    templates: &dyn TemplateRepository,
    options: &RenderOptions,
) -> Result<Prompt> {
    build(ORCHESTRATOR, data, templates, options)
}

/// Whether a tile of this type, given this message, is rendered by the orchestrator.
pub fn should_use_orchestrator(item_type: &ItemType, user_message: Option<&str>) -> bool {
    *item_type == ItemType::SYSTEM && user_message.is_some_and(|message| !message.trim().is_empty())
}

/// Renders bare Mustache or Jinja over any JSON, with no guard and no clean-up. Other templates come from `partials`.
pub fn eval_template(
    source: &str,
    syntax: Syntax,
    data: &serde_json::Value,
    partials: &dyn TemplateRepository,
) -> Result<Prompt> {
    let template = TemplateData { content: source.to_owned(), syntax, ..TemplateData::default() };
    let root = TemplateWithChildren { template, sub_templates: Vec::new() };
    let program = Arc::new(Program::compile(&root, partials, Purpose::Eval, &[])?);
    // Over JSON that is a prompt's data, the primitives have a task and a plan to print.
    let prompt_data = PromptData::deserialize(data).unwrap_or_default();
    let snapshot = Arc::new(Snapshot::new(&prompt_data, &Pending::default(), &crate::BuiltIns)?);
    let rendered = run(program, &root, partials, &snapshot, Some(&Value::from(Serde(data))))?;
    Ok(rendered.into_bare_prompt(&snapshot))
}

fn build(name: &str, data: &PromptData, templates: &dyn TemplateRepository, options: &RenderOptions) -> Result<Prompt> {
    let name = options.template.as_deref().unwrap_or(name);
    let root = match templates.find_by_name_with_children(name)? {
        Some(stored) => Cow::Owned(stored),
        None => Cow::Borrowed(built_ins::find(name).ok_or_else(|| not_found(name, data, options))?),
    };
    let program = program::cached(&root, templates)?;
    let snapshot = Arc::new(Snapshot::new(data, &options.pending, templates)?);
    let prompt = match run(program, &root, templates, &snapshot, None) {
        Ok(rendered) => rendered.into_prompt(&snapshot, options.escape)?,
        // It may have tripped over a stand-in for something that is not loaded yet.
        Err(error) if error.code == Code::TemplateError && !snapshot.needs().is_empty() => Prompt::default(),
        Err(error) => return Err(error),
    };
    Ok(Prompt {
        template_name: root.template.template_name.clone(),
        needs: snapshot.needs(),
        generated_plan: snapshot.generated_plan_if_read(),
        ..prompt
    })
}

/// Renders, and starts again whenever Jinja computes the name of a template that is not linked yet.
fn run(
    mut program: Arc<Program>,
    root: &TemplateWithChildren,
    templates: &dyn TemplateRepository,
    snapshot: &Arc<Snapshot>,
    json: Option<&Value>,
) -> Result<Rendered> {
    let (mut names, mut fuel) = (Vec::new(), 0);
    loop {
        match render::render(&program, snapshot, json)? {
            Outcome::Done(rendered) => return Ok(rendered),
            Outcome::Wants { name, fuel_spent } => {
                names.push(name);
                fuel += fuel_spent + 16 * program.sites.len() as u64;
            }
        }
        if names.len() > MAX_NESTING || fuel > FUEL {
            return Err(program.locate_at_start(limits::too_much_work()));
        }
        program = Arc::new(Program::compile(root, templates, program.purpose, &names)?);
    }
}

fn not_found(name: &str, data: &PromptData, options: &RenderOptions) -> Diagnostic {
    let built_in_names = built_in_templates().iter().map(|built_in| &*built_in.template.template_name);
    let hint = match nearest_name(name, built_in_names) {
        Some(nearest) => format!("Did you mean “{nearest}”?"),
        None => format!("Make a template named “{name:.80}”, for instance as a fork of “system”."),
    };
    let error = if options.template.is_some() {
        Diagnostic::error(Code::TemplateNotFound, format!("There is no template “{name:.80}”")).with_hint(hint)
    } else if [ItemType::ORGANIZATIONAL, ItemType::CONTEXT].contains(&data.item_type) {
        Diagnostic::error(Code::NotExecutable, format!("A tile of type “{name}” has no prompt"))
            .with_hint("Render a task instead, or change this tile's type to system or task.")
    } else {
        Diagnostic::error(Code::TemplateNotFound, format!("There is no template for the type “{name:.80}”"))
            .with_hint(hint)
    };
    if data.task.coords.is_empty() { error } else { error.on_tile(&data.task.coords) }
}
