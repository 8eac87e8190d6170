//! Making a prompt, from a tile or from `start` configs.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use hexloom_model::{Code, Diagnostic, Result};
use hexloom_utd::SectionKind;
use hexloom_workspace::{Escape, Gathering, Home, Inputs, PromptData, Rendered};

use crate::arguments::{Globals, NotAnOption};
use crate::delivery::{Outputs, Prompt};
use crate::report::Report;
use crate::terminal::Activity;
use crate::{input, signals};

/// Print a tile's prompt
#[derive(Args)]
#[command(override_usage = "hexloom render [OPTIONS] <COORDS>\n       hexloom render [OPTIONS] --data <FILE>")]
#[command(after_help = "\
Examples:
  hexloom render 1 | claude -p
  hexloom render 'Review staged changes' --instructions 'Look at the error handling' --copy
  hexloom render 'House rules' --text --into AGENTS.md --block rules
  hexloom render 1 --tokens -o prompt.xml")]
pub(crate) struct Render {
    /// The tile
    #[arg(required_unless_present = "data", allow_hyphen_values = true, value_parser = NotAnOption)]
    coords: Option<String>,
    /// Render a task and its neighbours given as JSON, with the map's templates. - is standard input
    #[arg(long, value_name = "FILE", conflicts_with_all = ["coords", "text"])]
    data: Option<PathBuf>,
    /// Fills {instructions}, or else follows the task's text
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    instructions: Option<String>,
    /// What the user just said. With it, a system tile gets the orchestrator's prompt
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    message: Option<String>,
    /// The conversation so far
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    discussion: Option<String>,
    /// What templates read as vars.NAME. Repeat it for more
    #[arg(long = "var", value_name = "NAME=VALUE", value_parser = variable)]
    vars: Vec<(String, String)>,
    /// What happens to markup in a tile's text
    #[arg(long, value_name = "MODE", default_value = "guard", value_parser = escapes(), ignore_case = true)]
    escape: Escape,
    /// The name that the agent knows the MCP server by [default: hexloom]
    #[arg(long, value_name = "NAME")]
    mcp_server_name: Option<String>,
    #[command(flatten)]
    running: Running,
    #[command(flatten)]
    outputs: Outputs,
}

impl Render {
    pub(super) fn run(self, globals: &Globals, report: &mut Report) -> Result<()> {
        let Self { coords, data, instructions, message, discussion, vars, escape, mcp_server_name, running, outputs } =
            self;
        let vars = vars.into_iter().collect();
        let inputs = Inputs { message, discussion, instructions, vars, escape, mcp_server_name };
        let workspace = globals.open()?;
        outputs.spare_the_map(globals)?;
        let (rendered, is_interrupted) = match data {
            Some(path) => (workspace.render_data(input::json::<PromptData>(&path, report)?, &inputs)?, false),
            None => {
                let tile = workspace.resolve(&coords.unwrap_or_default())?;
                running.gather(report, async |gathering| {
                    if outputs.text {
                        workspace.render_text(&tile, &inputs, gathering).await
                    } else {
                        workspace.render(&tile, &inputs, gathering).await
                    }
                })?
            }
        };
        report.field("spans", &rendered.spans);
        let name = rendered.tile.map_or_else(|| "prompt".to_owned(), |id| id.to_string());
        outputs.deliver(&Prompt { rendered, name, is_interrupted, is_from_tiles: true }, report);
        Ok(())
    }
}

fn escapes() -> impl TypedValueParser<Value = Escape> {
    PossibleValuesParser::new(["guard", "xml", "none"]).try_map(|name| name.parse())
}

fn variable(typed: &str) -> Result<(String, String), &'static str> {
    let (name, value) = typed.split_once('=').filter(|(name, _)| !name.is_empty()).ok_or("write it as NAME=VALUE")?;
    Ok((name.to_owned(), value.to_owned()))
}

/// Print the prompt of your `start` configs, with no map
#[derive(Args)]
#[command(after_help = "\
It reads ~/.config/start/, then the project's .start/.

Examples:
  hexloom utd
  hexloom utd review 'Look at the error handling'
  hexloom utd --config team.toml --role critic --copy")]
pub(crate) struct Utd {
    /// A task's name or alias. Without one, every context is used
    #[arg(allow_hyphen_values = true, value_parser = NotAnOption)]
    task: Option<String>,
    /// Fills {instructions}, or else follows the task's text
    #[arg(allow_hyphen_values = true)]
    instructions: Option<String>,
    /// Read this config alone
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// The role [default: the task's, or default_role, or the first]
    #[arg(long, value_name = "NAME")]
    role: Option<String>,
    #[command(flatten)]
    running: Running,
    #[command(flatten)]
    outputs: Outputs,
}

impl Utd {
    pub(super) fn run(self, globals: &Globals, report: &mut Report) -> Result<()> {
        let Self { task, instructions, config, role, running, outputs } = self;
        if outputs.text && task.is_none() {
            return Err(Diagnostic::error(Code::BadInput, "--text gives the task's own text, and no task is named"));
        }
        outputs.spare_the_map(globals)?;
        let (home, configs) = (Home::locate()?, globals.configs(config));
        let (mut composed, is_interrupted) = running.gather(report, async |gathering| {
            home.compose(&configs, task.as_deref(), role.as_deref(), instructions, gathering).await
        })?;
        composed.sections.retain(|section| !outputs.text || section.kind == SectionKind::Task);
        report.field("sections", &composed.sections);
        // The task's own name, so that its alias writes the same block.
        let task = composed.sections.iter().find(|section| section.kind == SectionKind::Task);
        let name = task.map_or("utd", |task| &task.name).to_owned();
        let rendered = Rendered::of_sections(composed);
        outputs.deliver(&Prompt { rendered, name, is_interrupted, is_from_tiles: false }, report);
        Ok(())
    }
}

#[derive(Args)]
#[command(next_help_heading = "Files and commands")]
struct Running {
    /// Also read and run what waits for approval, this once
    #[arg(long)]
    trust: bool,
    /// Given to commands as START_AGENT
    #[arg(long, value_name = "NAME")]
    agent: Option<String>,
    /// Fills {model}, and is given to commands as START_MODEL
    #[arg(long, value_name = "NAME")]
    model: Option<String>,
    /// How many commands run at once [default: 8]
    #[arg(long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
}

impl Running {
    /// Does `work` under a spinner, and tells whether a signal cut it short.
    fn gather<T>(self, report: &mut Report, work: impl AsyncFnOnce(&Gathering) -> Result<T>) -> Result<(T, bool)> {
        let Self { trust, agent, model, jobs } = self;
        let activity = Activity::start("Rendering");
        let progress = activity.as_ref().map(Activity::of_commands);
        let gathering =
            Gathering { trust, agent, model, jobs: jobs.map(usize::from), progress, ..Gathering::default() };
        let (done, interruption) = signals::run_cancellable(&gathering.cancel, work(&gathering))?;
        report.exit_with(interruption.unwrap_or(0));
        Ok((done?, interruption.is_some()))
    }
}
