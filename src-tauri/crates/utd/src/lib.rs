//! Sections that read a file or run a command, and start configs.
#![allow(missing_docs, unused_variables)]

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use hexloom_model::{Diagnostic, Result, Utd};
use serde::Serialize;
pub use tokio_util::sync::CancellationToken;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Section {
    pub utd: Utd,
    pub prompt: Option<String>,
}

impl Section {
    pub fn check(&self) -> Vec<Diagnostic> {
        todo!()
    }
    /// Whether gathering it would read a file or run a command.
    pub fn needs_approval(&self) -> bool {
        todo!()
    }
}

#[derive(Clone, Debug)]
pub struct Request {
    pub name: String,
    pub section: Section,
    pub approved: bool,
    pub is_task: bool,
    pub commands: Commands,
}

#[derive(Clone, Debug)]
pub enum Commands {
    Run,
    Reuse(CommandRun),
    Skip { placeholder: String },
}

#[derive(Clone, Default)]
pub struct Environment {
    pub directory: PathBuf,
    pub shell: Option<String>,
    pub command_timeout: Option<u32>,
    pub agent: Option<String>,
    pub model: Option<String>,
    pub task: Option<String>,
    pub instructions: Option<String>,
    pub jobs: usize,
    pub cancel: CancellationToken,
    pub progress: Option<Arc<dyn Fn(Progress) + Send + Sync>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Progress {
    Started(String),
    Finished(String),
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Outcome {
    pub text: Option<String>,
    pub diagnostics: Vec<Diagnostic>,
    pub run: Option<CommandRun>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CommandRun {
    pub output: String,
    pub ending: Ending,
    pub duration: Duration,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Exited(i32),
    Signalled,
    TimedOut(u32),
    Cancelled,
    TooLarge,
}

pub async fn gather(requests: Vec<Request>, environment: &Environment) -> Vec<Outcome> {
    todo!()
}
pub fn resolve_without_running(request: &Request, environment: &Environment) -> Outcome {
    todo!()
}
pub fn with_instructions(text: &str, instructions: Option<&str>) -> String {
    todo!()
}
pub async fn run_command(utd: &Utd, environment: &Environment) -> Result<CommandRun> {
    todo!()
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Decoded {
    pub text: String,
    pub guessed: bool,
}

pub fn decode(bytes: &[u8]) -> Result<Decoded> {
    todo!()
}
pub fn read_text(path: &Path, max_bytes: u64) -> Result<(String, Vec<Diagnostic>)> {
    todo!()
}
pub fn project_root(start: &Path) -> Option<PathBuf> {
    todo!()
}
pub fn installed_shells() -> Vec<String> {
    todo!()
}
pub fn default_shell() -> &'static str {
    todo!()
}
pub fn adopt_login_path() {
    todo!()
}

#[derive(Clone, Debug, Default)]
pub struct Config {
    pub diagnostics: Vec<Diagnostic>,
    pub shell: Option<String>,
    pub command_timeout: Option<u32>,
    pub default_agent: Option<String>,
    pub default_role: Option<String>,
    pub sections: Vec<ConfigSection>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ConfigSection {
    pub kind: SectionKind,
    pub name: String,
    pub section: Section,
    pub description: Option<String>,
    pub required: bool,
    pub alias: Option<String>,
    pub role: Option<String>,
    pub agent: Option<String>,
    pub path: PathBuf,
    pub trusted: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum SectionKind {
    Role,
    Context,
    Task,
}

impl std::fmt::Display for SectionKind {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.serialize(f)
    }
}

impl Config {
    pub fn load(project: &Path) -> Result<Config> {
        todo!()
    }
    pub fn from_path(path: &Path) -> Result<Config> {
        todo!()
    }
    pub fn effective_shell<'a>(&'a self, section: &'a ConfigSection) -> Option<&'a str> {
        todo!()
    }
    pub fn role_for(&self, task: Option<&ConfigSection>, asked: Option<&str>) -> Result<Option<&ConfigSection>> {
        todo!()
    }
    pub fn select(&self, task: Option<&str>, role: Option<&str>) -> Result<Vec<&ConfigSection>> {
        todo!()
    }
}

#[derive(Clone, Debug, Serialize)]
pub struct Composed {
    pub prompt: String,
    pub sections: Vec<ComposedSection>,
    pub diagnostics: Vec<Diagnostic>,
}

#[derive(Clone, Debug, Serialize)]
pub struct ComposedSection {
    pub kind: SectionKind,
    pub name: String,
    pub status: Status,
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    Ok,
    Ignored,
}

pub async fn compose(
    config: &Config,
    selection: &[&ConfigSection],
    approved: impl Fn(&ConfigSection) -> bool,
    environment: Environment,
) -> Composed {
    todo!()
}
