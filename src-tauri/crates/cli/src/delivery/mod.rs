//! Getting a prompt out: to standard output, a file, a block in a file or the clipboard.

pub(crate) mod clipboard;

use std::io::IsTerminal;
use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};
use hexloom_model::{Code, Diagnostic, Result};
use hexloom_workspace::{Home, Rendered, TokenCount};

use crate::arguments::{Globals, named_file};
use crate::input::is_standard_stream;
use crate::report::Report;
use crate::terminal::{BOLD, CYAN, DIM, Table, line, styled, tiles};

#[derive(Args)]
#[command(next_help_heading = "Output")]
pub(crate) struct Outputs {
    /// Give only its own text, with its file and command filled in
    #[arg(long)]
    pub(crate) text: bool,
    /// With messages, JSON for a chat API: {role, content} objects
    #[arg(long, default_value = "text")]
    format: Format,
    /// Write it to this file, whole or not at all
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Write it into a marked block of this file, and leave the rest as it is
    #[arg(long, value_name = "FILE", value_parser = named_file())]
    into: Option<PathBuf>,
    /// The block's name [default: the tile's id, or the task's name]
    #[arg(long, value_name = "NAME", requires = "into")]
    block: Option<String>,
    /// Write nothing, and fail if the block is out of date
    #[arg(long, requires = "into", conflicts_with_all = ["output", "copy"])]
    check: bool,
    /// Put it on the clipboard
    #[arg(long)]
    copy: bool,
    /// Count its tokens, by tile, on standard error
    #[arg(long)]
    tokens: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Text,
    Messages,
}

pub(crate) struct Prompt {
    pub(crate) rendered: Rendered,
    /// The name of its block, unless another is given.
    pub(crate) name: String,
    pub(crate) is_interrupted: bool,
    /// If not, its sources are a config's sections, which have no coordinates.
    pub(crate) is_from_tiles: bool,
}

impl Outputs {
    pub(crate) fn spare_the_map(&self, globals: &Globals) -> Result<()> {
        self.files().try_for_each(|path| Home::locate()?.spare_own_files(path, &globals.map_path()?))
    }

    /// Each output is tried, whatever became of the others.
    pub(crate) fn deliver(&self, prompt: &Prompt, report: &mut Report) {
        let rendered = &prompt.rendered;
        report.warn(rendered.diagnostics.iter().cloned());
        report.field("prompt", &rendered.prompt);
        let messages;
        let text = match self.format {
            Format::Text => &rendered.prompt,
            Format::Messages => {
                let list = rendered.messages();
                report.field("messages", &list);
                messages = format!("{:#}", serde_json::json!(list));
                &messages
            }
        };
        let goes_elsewhere = self.copy || self.files().next().is_some();
        if !goes_elsewhere || prompt.is_interrupted || self.output.as_deref().is_some_and(is_standard_stream) {
            report.print(text);
            report.print("\n");
        }
        if self.tokens {
            let mut tokens = rendered.tokens();
            tokens.tiles.iter_mut().filter(|_| !prompt.is_from_tiles).for_each(|row| row.coords = None);
            report.field("tokens", &tokens);
            report.note(token_table(&tokens));
        }
        if prompt.is_interrupted {
            let outcome = if goes_elsewhere { "nothing was written or copied" } else { "the prompt is incomplete" };
            return report.fail(Diagnostic::error(Code::Cancelled, format!("Interrupted, so {outcome}")));
        }
        self.write_files(prompt, text, report);
        if self.copy {
            conclude(clipboard::copy(text).map(|()| "Copied to the clipboard".to_owned()), report);
        }
    }

    fn write_files(&self, prompt: &Prompt, text: &str, report: &mut Report) {
        let verb = if self.check { "checked" } else { "written" };
        if prompt.rendered.lacks_approval() {
            for path in self.files() {
                let message = format!("{} was not {verb}, because a section waits for approval", path.display());
                report.fail(Diagnostic::error(Code::NotApproved, message));
            }
        } else if report.strict_has_failed() {
            for path in self.files() {
                report.note(format!("{} was not {verb}, because of --strict.", line(path.display())));
            }
        } else {
            if let Some(path) = self.output.as_deref().filter(|path| !is_standard_stream(path)) {
                let written = hexloom_workspace::write_file(path, format!("{text}\n").as_bytes());
                conclude(written.map(|()| format!("Wrote {}", path.display())), report);
            }
            if let Some(path) = &self.into {
                conclude(self.put_block(path, self.block.as_ref().unwrap_or(&prompt.name), text), report);
            }
        }
    }

    fn put_block(&self, path: &Path, name: &str, text: &str) -> Result<String> {
        let block = format!("The block {name} of {}", path.display());
        if !self.check {
            hexloom_workspace::write_block(path, name, text)?;
        } else if !hexloom_workspace::block_is_current(path, name, text)? {
            return Err(Diagnostic::error(Code::OutOfDate, format!("{block} is missing or out of date"))
                .with_hint("Run the same command without --check.")
                .in_file(path));
        }
        Ok(format!("{block} is up to date"))
    }

    fn files(&self) -> impl Iterator<Item = &Path> {
        self.output.as_deref().filter(|path| !is_standard_stream(path)).into_iter().chain(self.into.as_deref())
    }
}

/// A script has the exit status, so only a person is told of success.
fn conclude(outcome: Result<String>, report: &mut Report) {
    match outcome {
        Ok(done) if std::io::stderr().is_terminal() => report.note(line(done)),
        Ok(_) => {}
        Err(error) => report.fail(error),
    }
}

fn token_table(tokens: &TokenCount) -> String {
    let (mut table, digits) = (Table::default(), tokens.total.to_string().len());
    for row in tokens.tiles.iter().filter(|row| row.tokens > 0) {
        let title = row.title.as_deref().map_or_else(|| "(input or generated plan)".to_owned(), tiles::title);
        table.row([format!("{:>digits$}", row.tokens), title, styled(CYAN, line(row.coords.as_deref().unwrap_or("")))]);
    }
    let caveat = format!("counted with {}, an estimate for models with another tokenizer", tokens.tokenizer);
    format!("{}{}  tokens, {}", table.finish(), styled(BOLD, tokens.total), styled(DIM, caveat))
}
