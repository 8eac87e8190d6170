//! Previewing, copying and exporting prompts.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use hexloom_model::{Code, Diagnostic, Result, TileId, TileRef};
use hexloom_workspace::{Draft, Inputs, Notice, Preview, Rendered, write_block, write_file};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::Table;
use super::sections::{ensure_project_folder, project_path};
use crate::dialogs::{self, Choice};
use crate::shell::{Shell, lock};

pub(super) fn declare(table: &mut Table) {
    table.command("preview", preview);
    table.command("previewTokens", |shell, (): ()| {
        let preview = Arc::clone(&lock(&shell.last_preview));
        Ok(preview.tokens())
    });
    table.command("copyPrompt", copy);
    table.command("exportPrompt", export);
}

#[derive(Deserialize, TS)]
struct Previewing {
    tile: TileRef,
    /// For a template: which of the tiles that it renders to show.
    subject: Option<TileId>,
    draft: Option<Draft>,
    inputs: Inputs,
}

#[derive(Deserialize, TS)]
struct Delivery {
    tile: TileRef,
    inputs: Inputs,
    format: PromptFormat,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
enum PromptFormat {
    Prompt,
    Text,
    Messages,
    Block,
}

#[derive(Serialize, TS)]
struct Delivered {
    /// False if a section waits for approval, which keeps a file from being written.
    written: bool,
    /// Null for the clipboard.
    path: Option<PathBuf>,
    notices: Vec<Notice>,
}

fn preview(shell: &Arc<Shell>, Previewing { tile, subject, draft, inputs }: Previewing) -> Result<Arc<Preview>> {
    let preview = Arc::new(shell.workspace()?.preview(&tile, subject, draft, &inputs)?);
    *lock(&shell.last_preview) = Arc::clone(&preview);
    Ok(preview)
}

fn copy(shell: &Arc<Shell>, delivery: Delivery) -> Result<Option<Delivered>> {
    if look_ahead(shell, &delivery)?.is_none() {
        return Ok(None);
    }
    let (text, rendered) = gather(shell, &delivery)?;
    shell.copy(text)?;
    Ok(Some(Delivered { written: true, path: None, notices: shell.workspace()?.notices(rendered.diagnostics)? }))
}

fn export(shell: &Arc<Shell>, delivery: Delivery) -> Result<Option<Delivered>> {
    let map = shell.workspace()?;
    let Some(notices) = look_ahead(shell, &delivery)? else { return Ok(None) };
    // Better to hear it now than after choosing a file.
    if delivery.format != PromptFormat::Text && notices.iter().any(|notice| notice.diagnostic.code == Code::NotApproved)
    {
        return Ok(Some(Delivered { written: false, path: None, notices }));
    }
    let tile = map.get(&delivery.tile)?;
    let Some(path) = ask_where(shell, &delivery, &tile.title) else { return Ok(None) };
    shell.home.spare_own_files(&path, map.path())?;
    let (text, rendered) = gather(shell, &delivery)?;
    let written = !rendered.lacks_approval();
    match delivery.format {
        _ if !written => {}
        PromptFormat::Block => write_block(&path, &tile.id.to_string(), &text)?,
        _ => write_file(&path, (text + "\n").as_bytes())?,
    }
    Ok(Some(Delivered { written, path: Some(path), notices: map.notices(rendered.diagnostics)? }))
}

/// The notices that the prompt will have, after asking for a project folder if it needs one. `None` if that is cancelled.
fn look_ahead(shell: &Shell, Delivery { tile, inputs, .. }: &Delivery) -> Result<Option<Vec<Notice>>> {
    let map = shell.workspace()?;
    let preview = map.preview(tile, None, None, inputs)?;
    let is_ready = !preview.needs_project_folder || ensure_project_folder(shell, tile)?;
    Ok(is_ready.then_some(preview.notices))
}

fn gather(shell: &Arc<Shell>, Delivery { tile, inputs, format }: &Delivery) -> Result<(String, Rendered)> {
    let map = shell.workspace()?;
    let mut rendered = shell.gather("Gathering…", async |gathering| {
        let rendered = match format {
            PromptFormat::Text => map.render_text(tile, inputs, gathering).await,
            _ => map.render(tile, inputs, gathering).await,
        };
        if gathering.cancel.is_cancelled() { Err(Diagnostic::error(Code::Cancelled, "Cancelled")) } else { rendered }
    })?;
    let text = match format {
        PromptFormat::Messages => format!("{:#}", serde_json::json!(rendered.messages())),
        _ => std::mem::take(&mut rendered.prompt),
    };
    Ok((text, rendered))
}

fn ask_where(shell: &Shell, delivery: &Delivery, title: &str) -> Option<PathBuf> {
    let project = project_path(shell, &delivery.tile);
    let save = |extension: &str| Choice::Save(format!("{}.{extension}", dialogs::file_stem(title)));
    let has_agent_file = |project: &Path| ["AGENTS.md", "CLAUDE.md"].iter().any(|name| project.join(name).is_file());
    let (choice, heading) = match delivery.format {
        PromptFormat::Prompt => (save("xml"), "Export the prompt"),
        PromptFormat::Text => (save("md"), "Export the tile's text"),
        PromptFormat::Messages => (save("json"), "Export chat messages"),
        // A save dialog would ask whether to replace the file, which a block never does.
        PromptFormat::Block if project.as_deref().is_some_and(has_agent_file) => {
            (Choice::File, "Choose the file for the block")
        }
        PromptFormat::Block => (Choice::Save("AGENTS.md".into()), "Choose the file for the block"),
    };
    dialogs::ask(shell, choice, heading, project.as_deref())
}
