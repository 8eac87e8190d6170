//! Turns what a command printed for a terminal into plain text.

use hexloom_model::{Code, Diagnostic};

use crate::decode::{Binary, decode_bytes};

const ESCAPE: char = '\x1b';

/// The text, and a warning if it took more than reading. `is_cut` says that the last character may be incomplete.
pub(crate) fn to_text(bytes: &[u8], is_cut: bool) -> (String, Option<Diagnostic>) {
    match decode_bytes(bytes, is_cut) {
        Ok((text, guess)) => (without_terminal_codes(text), guess.map(|guess| guess.warning("The command's output"))),
        Err(binary) => match separated_by_nul(bytes, binary) {
            Some(text) => {
                let message = "The command's output has NUL bytes, which were read as line breaks";
                (without_terminal_codes(text), Some(Diagnostic::warning(Code::GuessedEncoding, message)))
            }
            None => {
                let message = format!("Command failed: its output is {binary}");
                (String::new(), Some(Diagnostic::warning(Code::CommandFailed, message)))
            }
        },
    }
}

/// What `git ls-files -z` and `find -print0` print, or a long log with one stray byte.
fn separated_by_nul(bytes: &[u8], binary: Binary) -> Option<String> {
    let text =
        str::from_utf8(bytes).ok().filter(|text| matches!(binary, Binary::Nul { .. }) && !text.contains("\0\0"))?;
    Some(text.replace('\0', "\n"))
}

/// The end of a failed command's output, short enough for a message and harmless on a terminal.
pub(crate) fn last_lines(output: &str) -> String {
    let output = output.trim_end();
    let start = output.rmatch_indices('\n').nth(4).map_or(0, |(at, _)| at + 1);
    let start = output.ceil_char_boundary(start.max(output.len().saturating_sub(500)));
    let shown = output[start..].trim_start().replace(|c: char| c.is_control() && c != '\n' && c != '\t', "");
    if start == 0 { shown } else { format!("…{shown}") }
}

/// Unlike a terminal, this never lets an unfinished sequence swallow the lines after it.
fn without_terminal_codes(text: String) -> String {
    if !text.contains(ESCAPE) {
        return text;
    }
    let mut plain = String::with_capacity(text.len());
    let mut rest = text.as_str();
    while let Some((before, after)) = rest.split_once(ESCAPE) {
        plain.push_str(before);
        rest = &after[sequence_length(after.as_bytes())..];
    }
    plain + rest
}

/// How many of the bytes after an escape character belong to it, by ECMA-48.
fn sequence_length(bytes: &[u8]) -> usize {
    let through_final_byte = |from: usize, last_inner: u8| {
        let end = from + bytes[from..].iter().take_while(|byte| (0x20..=last_inner).contains(*byte)).count();
        end + usize::from(bytes.get(end).is_some_and(|byte| (0x30..=0x7e).contains(byte)))
    };
    match bytes.first() {
        // Colours and cursor movement.
        Some(b'[') => through_final_byte(1, 0x3f),
        // Links, window titles and images, which end at a bell or at the sequence `ESC \`.
        Some(b']' | b'P' | b'_' | b'^') => match bytes.iter().position(|byte| matches!(byte, 0x07 | 0x1b | b'\n')) {
            Some(end) if bytes[end] == 0x07 => end + 1,
            Some(end) if bytes[end..].starts_with(b"\x1b\\") => end + 2,
            _ => 1,
        },
        _ => through_final_byte(0, 0x2f),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn terminal_codes_go_and_text_stays() {
        for (printed, plain) in [
            ("\x1b[1;31mré\x1b[0md", "réd"),
            ("\x1b[38:2::1:2:3ma\x1b(B\x1b[m\x1b[2K\x1b[?25l", "a"),
            ("\x1b]8;;file:///é\x1b\\link\x1b]8;;\x1b\\", "link"),
            ("\x1b]0;title\x07a", "a"),
            ("\x1b]unfinished\nnext\x07", "unfinished\nnext\x07"),
            ("a\x1bé\x1b\nb\x1b[3", "aé\nb"),
        ] {
            assert_eq!(without_terminal_codes(printed.to_owned()), plain, "{printed:?}");
        }
    }

    #[test]
    fn a_message_quotes_only_the_end() {
        assert_eq!(last_lines("1\n2\n3\n4\n5\n6\n7\x08\r\n"), "…3\n4\n5\n6\n7");
        assert_eq!(last_lines(&"é".repeat(1000)), format!("…{}", "é".repeat(250)));
    }
}
