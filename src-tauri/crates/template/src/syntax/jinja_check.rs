//! Runs minijinja's parser within bounds, and words its errors for a person.

use std::ops::Range;

use hexloom_model::Diagnostic;
use minijinja::machinery::{self, Span, Token, ast};
use minijinja::syntax::SyntaxConfig;

use super::{Sink, choose_from, mistake, source};
use crate::limits::{self, MAX_SITES};

/// The parser recurses once for each link of a chain such as `a + b + …` or `elif … elif`.
const MAX_CHAIN: usize = 5_000;

const BLOCKS: [&str; 9] = ["for", "if", "macro", "call", "filter", "block", "with", "autoescape", "set"];

/// How minijinja's message ends, what was left open, and what closes that.
const UNFINISHED: [(&str, &str, &str); 3] = [
    ("end of string", "string", "the same quote"),
    ("end of comment", "comment", "#}"),
    ("end of raw block", "raw block", "{% endraw %}"),
];

const FILTERS: &[&str] = &[
    "abs",
    "attr",
    "batch",
    "bool",
    "capitalize",
    "chain",
    "count",
    "d",
    "default",
    "dictsort",
    "e",
    "escape",
    "first",
    "float",
    "format",
    "groupby",
    "indent",
    "int",
    "items",
    "join",
    "last",
    "length",
    "lines",
    "list",
    "lower",
    "map",
    "max",
    "min",
    "pprint",
    "reject",
    "rejectattr",
    "replace",
    "reverse",
    "round",
    "safe",
    "select",
    "selectattr",
    "slice",
    "sort",
    "split",
    "string",
    "sum",
    "title",
    "tojson",
    "trim",
    "truncate",
    "unique",
    "upper",
    "wordcount",
    "zip",
];

const TESTS: &[&str] = &[
    "boolean",
    "defined",
    "divisibleby",
    "endingwith",
    "eq",
    "equalto",
    "escaped",
    "even",
    "false",
    "filter",
    "float",
    "ge",
    "greaterthan",
    "gt",
    "in",
    "int",
    "integer",
    "iterable",
    "le",
    "lessthan",
    "lower",
    "lt",
    "mapping",
    "ne",
    "none",
    "number",
    "odd",
    "safe",
    "sameas",
    "sequence",
    "startingwith",
    "string",
    "test",
    "true",
    "undefined",
    "upper",
];

pub(crate) fn check_filter(name: &str) -> Result<(), Diagnostic> {
    check_known("filter", name, FILTERS)
}

pub(super) fn check_test(name: &str) -> Result<(), Diagnostic> {
    check_known("test", name, TESTS)
}

fn check_known(what: &str, name: &str, known: &[&str]) -> Result<(), Diagnostic> {
    let unknown = || mistake(format!("There is no {what} “{name:.80}”"), choose_from(name, &format!("{what}s"), known));
    known.contains(&name).then_some(()).ok_or_else(unknown)
}

pub(super) fn bytes(span: Span) -> Range<usize> {
    span.start_offset as usize..span.end_offset as usize
}

/// The template's syntax tree, unless a mistake was reported.
pub(super) fn parse<'a>(sink: &mut Sink<'a>) -> Option<ast::Stmt<'a>> {
    let source = source(sink.template);
    let outline = match Outline::of(source) {
        Ok(outline) => outline,
        Err(range) => {
            sink.report(range, limits::too_many_tags());
            return None;
        }
    };
    let error = match machinery::parse(source, "", SyntaxConfig::default()) {
        Ok(tree) => return Some(tree),
        Err(error) => error,
    };
    let detail = error.detail().unwrap_or("this is not valid Jinja");
    let range = error.range().unwrap_or(0..0);
    let at_end = detail.contains("end of input");
    let (range, error) = if detail.contains("recursion") {
        (range, limits::too_deep("Blocks or brackets"))
    } else if let Some((_, what, end)) = UNFINISHED.into_iter().find(|(ending, ..)| detail.ends_with(ending)) {
        let start = source.len() - source[outline.read..].trim_start().len();
        (start..source.len(), mistake(format!("This {what} is never closed"), format!("End it with {end}.")))
    } else if let Some((start, closer)) = outline.open_tag.filter(|_| at_end) {
        (start..start + 2, mistake("This tag is never closed", format!("End it with {closer}.")))
    } else if let Some((name, range)) = outline.blocks.last().filter(|_| at_end || detail.contains("statement end")) {
        (range.clone(), mistake(format!("This “{name}” is never closed"), format!("Close it with {{% end{name} %}}.")))
    } else {
        let tag = source[..source.floor_char_boundary(range.end)].rsplit_once("{{").map_or("", |(_, tag)| tag);
        let hint = if tag.starts_with(['#', '^', '/', '>', '@', '!', '{', '&']) && !tag.contains("}}") {
            "This looks like Mustache. Set the template's syntax to mustache, or write the tag in Jinja."
        } else if ["statement end", "statement else", "statement elif"].iter().any(|stray| detail.contains(stray)) {
            "No open block takes this tag. Remove it, or add the tag that opens its block."
        } else {
            "Jinja prints with {{ name }}, and has blocks such as {% if name %} … {% endif %}."
        };
        (range, mistake(format!("Jinja cannot read this: {detail:.200}"), hint))
    };
    sink.report(range, error);
    None
}

/// What is still open where the template ends, or where a block is ended by the wrong tag.
#[derive(Default)]
struct Outline<'a> {
    blocks: Vec<(&'a str, Range<usize>)>,
    open_tag: Option<(usize, &'static str)>,
    /// Where the last token that could be read ends.
    read: usize,
}

impl<'a> Outline<'a> {
    /// Fails with the place at which the template becomes too long to parse.
    fn of(source: &'a str) -> Result<Self, Range<usize>> {
        let mut outline = Self::default();
        let (mut in_tag, mut elifs, mut keyword, mut is_mismatched) = (0, 0, None, false);
        let tokens = machinery::tokenize(source, false, SyntaxConfig::default()).map_while(Result::ok);
        for (count, (token, span)) in tokens.enumerate() {
            let range = bytes(span);
            in_tag += 1;
            outline.read = range.end;
            match token {
                Token::VariableStart => (outline.open_tag, in_tag) = (Some((range.start, "}}")), 0),
                Token::BlockStart => (outline.open_tag, in_tag) = (Some((range.start, "%}")), 0),
                Token::Ident(name) if in_tag == 1 => {
                    keyword = Some(name);
                    elifs += usize::from(name == "elif");
                }
                // With `=`, a `set` needs no end.
                Token::Assign if keyword == Some("set") => keyword = None,
                Token::VariableEnd => (outline.open_tag, keyword) = (None, None),
                Token::BlockEnd => {
                    let start = outline.open_tag.take().map_or(range.start, |(start, _)| start);
                    match keyword.take().filter(|_| !is_mismatched) {
                        Some(name) if BLOCKS.contains(&name) => outline.blocks.push((name, start..range.end)),
                        Some(name) if name.starts_with("end") => {
                            is_mismatched = outline.blocks.pop_if(|(open, _)| *open == &name[3..]).is_none();
                        }
                        _ => {}
                    }
                }
                _ => {}
            }
            if count > MAX_SITES || in_tag > MAX_CHAIN || elifs > MAX_CHAIN {
                return Err(range);
            }
        }
        Ok(outline)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_engine_has_every_filter_and_test_that_is_offered() {
        let engine = crate::render::engine(true);
        for (kind, names) in [("filter", FILTERS), ("test", TESTS)] {
            for name in names {
                let is_known =
                    engine.compile_expression_owned(format!("'{name}' is {kind}")).unwrap().eval(()).unwrap();
                assert!(is_known.is_true(), "{name}");
            }
        }
    }
}
