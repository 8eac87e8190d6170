//! Parses templates of either language into sites.

mod arguments;
mod jinja;
mod jinja_call;
mod jinja_check;
mod jinja_expression;
mod mustache;
mod name;

use std::ops::Range;

pub(crate) use arguments::{Argument, Call};
use hexloom_model::{Code, Diagnostic, Syntax};
pub(crate) use jinja::Lowered;
pub(crate) use jinja_check::check_filter;
pub(crate) use name::{Name, Segment};

use crate::TemplateData;
use crate::limits::{self, MAX_DIAGNOSTICS, MAX_SITES};

/// A tag, an expression or a piece of text in a template. Lowered code names it by its index.
#[derive(Debug)]
pub(crate) struct Site {
    /// The index of the template that holds it.
    pub(crate) template: usize,
    /// Its bytes in that template's source.
    pub(crate) range: Range<usize>,
    pub(crate) op: Op,
}

/// What happens at a site.
#[derive(Debug)]
pub(crate) enum Op {
    /// Text between tags, or a Jinja string.
    Text(Box<str>),
    /// `{{name}}` or `{{{name}}}`.
    Print { name: Name, escaped: bool },
    /// `{{#name}}` or `{{^name}}`.
    Open { name: Name, inverted: bool, flow: Flow },
    /// `{{/name}}`, with the index of the site that opened the section.
    Close { open: usize },
    /// `{{@GenericTile …}}` and the like.
    Primitive(Call),
    /// Names another template.
    Include(Include),
    /// Follows an included Mustache tag.
    Return,
    /// The end of a Mustache template.
    End,
    /// A Jinja variable. `is_local` says that its template binds that name somewhere.
    Variable { name: Name, is_local: bool },
    /// A Jinja name with any attributes, in a place where it must exist.
    Path(Name),
    /// The same where it is only tested or passed on. Only the checker looks at it.
    Tested(Name),
    /// Any other Jinja expression.
    Expression,
}

/// What the engine does for a section. It is decided once the whole program is known.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Flow {
    /// It repeats the section for each item.
    Loop,
    /// It enters the section once, or not at all.
    Branch,
    /// Nothing: the section is carried out or skipped, up to the site that closes it, along with what is around it.
    Folded { close: usize },
}

/// A tag that names another template.
#[derive(Debug)]
pub(crate) struct Include {
    pub(crate) name: String,
    pub(crate) kind: IncludeKind,
    /// What stands before a partial that is alone on its line.
    pub(crate) indent: Option<Box<str>>,
    /// The index of the template that it names, once linked.
    pub(crate) target: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum IncludeKind {
    /// `{{@Name}}`.
    SubTemplate,
    /// `{{> name}}`.
    Partial,
    /// `include`, `import` or `extends`. Inside a loop or a macro it may recur, as over a tree, and still end.
    Jinja { optional: bool, may_recur: bool },
}

/// What parsing one template gives, beside the sites that it adds.
#[derive(Debug, Default)]
pub(crate) struct Parsed {
    pub(crate) sites: Range<usize>,
    pub(crate) errors: Vec<Diagnostic>,
    /// Only for Jinja, which is lowered as it is parsed.
    pub(crate) lowered: Option<Lowered>,
}

/// Parses the template with this index, and appends its sites.
pub(crate) fn parse(template: &TemplateData, index: usize, sites: &mut Vec<Site>) -> Parsed {
    let first = sites.len();
    let mut sink = Sink { template, index, sites, errors: Vec::new() };
    let lowered = match template.syntax {
        Syntax::Mustache => {
            mustache::parse(&mut sink);
            None
        }
        Syntax::Jinja => Some(jinja::lower(&mut sink)),
    };
    if sink.sites.len() > MAX_SITES {
        sink.errors.push(locate(limits::too_many_tags(), template, 0..0));
    }
    Parsed { sites: first..sink.sites.len(), errors: sink.errors, lowered }
}

/// The text of a template, to which all offsets refer.
pub(crate) fn source(template: &TemplateData) -> &str {
    template.content.strip_prefix('\u{feff}').unwrap_or(&template.content)
}

/// Points a diagnostic at bytes of a template.
pub(crate) fn locate(diagnostic: Diagnostic, template: &TemplateData, range: Range<usize>) -> Diagnostic {
    let mut diagnostic = diagnostic.pointing_at(source(template), range);
    // Nobody reads such a line, and a hundred copies of it could fill the memory.
    diagnostic.source_line.take_if(|line| line.len() > 16 << 10);
    if template.coords.is_empty() { diagnostic } else { diagnostic.on_tile(&template.coords) }
}

pub(crate) fn mistake(message: impl Into<String>, hint: impl Into<String>) -> Diagnostic {
    Diagnostic::error(Code::TemplateError, message).with_hint(hint)
}

/// A hint that offers the nearest of the candidates, or else lists them.
pub(crate) fn choose_from(typed: &str, what: &str, candidates: &[&str]) -> String {
    match hexloom_model::nearest_name(typed, candidates.iter().copied()) {
        Some(nearest) => format!("Did you mean “{nearest}”?"),
        None => format!("The {what} are: {}.", candidates.join(", ")),
    }
}

/// Collects what a parser finds.
struct Sink<'a> {
    template: &'a TemplateData,
    index: usize,
    sites: &'a mut Vec<Site>,
    errors: Vec<Diagnostic>,
}

impl Sink<'_> {
    fn add(&mut self, range: Range<usize>, op: Op) -> usize {
        self.sites.push(Site { template: self.index, range, op });
        self.sites.len() - 1
    }

    fn report(&mut self, range: Range<usize>, error: Diagnostic) {
        if self.errors.len() < MAX_DIAGNOSTICS {
            self.errors.push(locate(error, self.template, range));
        }
    }

    fn is_full(&self) -> bool {
        self.errors.len() >= MAX_DIAGNOSTICS || self.sites.len() > MAX_SITES
    }
}
