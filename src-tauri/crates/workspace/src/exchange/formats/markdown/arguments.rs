//! A command's `$ARGUMENTS` is a section's `{instructions}`.

use hexloom_model::{TileFields, Utd};

const ARGUMENTS: &str = "$ARGUMENTS";
const PLACEHOLDERS: [&str; 8] =
    ["file", "file_contents", "file_path", "command", "command_output", "instructions", "model", "date"];

/// Makes `text` the content. If it takes arguments the tile becomes a section, in which all else stays text.
pub(super) fn fill(fields: &mut TileFields, text: String) {
    let mut uses = text.match_indices(ARGUMENTS).map(|(at, _)| at).filter(|at| is_replaceable(&text, *at)).peekable();
    if uses.peek().is_none() {
        drop(uses);
        fields.content = text;
        return;
    }
    let mut copied = 0;
    for at in uses {
        push_literal(&mut fields.content, &text[copied..at]);
        fields.content.push_str("{instructions}");
        copied = at + ARGUMENTS.len();
    }
    push_literal(&mut fields.content, &text[copied..]);
    fields.utd = Some(Utd::default());
}

/// Not in a longer name or `$ARGUMENTS[0]`, nor where a section would take the placeholder for plain text.
fn is_replaceable(text: &str, at: usize) -> bool {
    let (before, after) = (&text[..at], &text[at + ARGUMENTS.len()..]);
    let goes_on = after.starts_with(|c: char| c.is_ascii_alphanumeric() || matches!(c, '_' | '['));
    !(goes_on || before.ends_with('$') || (before.ends_with('{') && after.starts_with('}')))
}

/// Doubles the braces of whatever a section would take for a placeholder.
fn push_literal(content: &mut String, text: &str) {
    let mut copied = 0;
    for (open, _) in text.match_indices('{') {
        let rest = |name: &str| text[open + 1..].strip_prefix(name)?.strip_prefix('}');
        let Some(after) = PLACEHOLDERS.into_iter().find_map(rest) else { continue };
        let before = &text[..open];
        if !(before.ends_with('$') || (before.ends_with("${") && after.starts_with('}'))) {
            let end = text.len() - after.len();
            content.extend([&text[copied..open], "{", &text[open..end], "}"]);
            copied = end;
        }
    }
    content.push_str(&text[copied..]);
}
