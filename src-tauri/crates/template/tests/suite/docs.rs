//! Renders the examples in the manual.

use hexloom_template::{Escape, TemplateWithChildren, vocabulary};

use crate::support::*;

const MANUAL: &str = include_str!("../../../../../docs/templates.md");

/// Each template with what it is said to print, and the sub-templates that the manual defines.
fn examples() -> (Vec<(String, String)>, Vec<TemplateWithChildren>) {
    let (mut examples, mut sub_templates) = (Vec::new(), Vec::new());
    let (mut lines, mut table_prefix, mut last_template) = (MANUAL.lines(), None, String::new());
    while let Some(line) = lines.next() {
        if let Some(info) = line.strip_prefix("```") {
            let text = lines.by_ref().take_while(|line| *line != "```").collect::<Vec<_>>().join("\n");
            match info.split_once(' ').unwrap_or((info, "")) {
                ("mustache", "") => last_template = text,
                ("mustache", name) => sub_templates.push(leaf(name, &text)),
                ("jinja", _) => last_template = format!("jinja:{text}"),
                ("text", _) => examples.push((std::mem::take(&mut last_template), text)),
                _ => {}
            }
        } else if line.ends_with("xample | Prints |") {
            table_prefix = Some(if line.contains("Jinja") { "jinja:" } else { "" });
            lines.next();
        } else if let Some(prefix) = table_prefix.filter(|_| line.starts_with('|')) {
            let mut cells = line.strip_suffix("` |").unwrap().rsplit("| `");
            let (printed, text) = (cells.next().unwrap(), cells.next().unwrap().strip_suffix("` ").unwrap());
            examples.push((format!("{prefix}{}", text.replace("\\|", "|")), printed.replace('↵', "\n")));
        } else {
            table_prefix = None;
        }
    }
    (examples, sub_templates)
}

/// In the pattern, `…` stands for any text.
fn matches(text: &str, pattern: &str) -> bool {
    let Some((start, rest)) = pattern.split_once('…') else { return text == pattern };
    text.strip_prefix(start).is_some_and(|text| text.char_indices().any(|(at, _)| matches(&text[at..], rest)))
}

#[test]
fn every_example_prints_what_the_manual_says() {
    let (examples, sub_templates) = examples();
    for (text, expected) in examples {
        let prompt = render_with([template("mine", &text, sub_templates.clone())], &shop(), Escape::Guard).unwrap();
        assert!(matches(&prompt.text, &expected) && prompt.diagnostics.is_empty(), "{text} gave {prompt:?}");
    }
}

#[test]
fn every_name_has_an_example() {
    let (examples, _) = examples();
    let words: Vec<_> = examples.iter().flat_map(|(text, _)| text.split(|c: char| !c.is_alphanumeric())).collect();
    for term in vocabulary() {
        assert!(words.contains(&term.name), "{}", term.name);
    }
}
