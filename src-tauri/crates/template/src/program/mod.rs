//! A template together with all that it can reach, compiled for the engine.

mod cache;
mod link;
mod lower;

use std::collections::HashMap;
use std::error::Error as _;

pub(crate) use cache::cached;
use hexloom_model::{Diagnostic, Result, Severity};
pub(crate) use link::{Linker, Unit};
use minijinja::{Environment, ErrorKind};

use crate::limits::{self, with_deep_stack};
use crate::syntax::{self, Site, mistake};
use crate::{TemplateRepository, TemplateWithChildren, render};

/// What a template is rendered over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Purpose {
    /// A prompt's data, with the built-ins to fall back on.
    Prompt,
    /// Any JSON.
    Eval,
}

/// A name that a Jinja template computed while rendering, with the index of that template.
pub(crate) type Wanted = (usize, String);

pub(crate) struct Program {
    /// Holds each unit's code under its index. Rendering starts at 0.
    pub(crate) engine: Environment<'static>,
    pub(crate) purpose: Purpose,
    pub(crate) units: Vec<Unit>,
    pub(crate) sites: Vec<Site>,
    /// For each template, where the names in its Jinja tags lead.
    pub(crate) targets: HashMap<Wanted, Option<usize>>,
    pub(crate) warnings: Vec<Diagnostic>,
    /// Whether any of it is Jinja, which can capture, drop and repeat what was written.
    pub(crate) has_jinja: bool,
    /// Whether it nests so little that any thread's stack will do.
    pub(crate) is_shallow: bool,
    /// What the repository answered while linking. The program holds for as long as those answers do.
    answers: Vec<(String, Option<TemplateWithChildren>)>,
}

impl Program {
    pub(crate) fn compile(
        root: &TemplateWithChildren,
        repository: &dyn TemplateRepository,
        purpose: Purpose,
        wanted: &[Wanted],
    ) -> Result<Self> {
        with_deep_stack(|| {
            let mut linker = Linker::new(root, repository, purpose);
            linker.visit(0)?;
            wanted.iter().try_for_each(|wanted| linker.want(wanted))?;
            let Linker { units, sites, targets, diagnostics, answers, is_shallow, .. } = linker;
            if let Some(error) = diagnostics.iter().find(|found| found.severity == Severity::Error) {
                return Err(error.clone());
            }
            let has_jinja = units.iter().any(|unit| unit.lowered().is_some());
            let mut program = Self {
                engine: render::engine(has_jinja),
                purpose,
                units,
                sites,
                targets,
                warnings: diagnostics,
                has_jinja,
                is_shallow: is_shallow && !has_jinja,
                answers,
            };
            lower::choose_flows(&mut program);
            for index in 0..program.units.len() {
                let Some(code) = lower::code(&program, index) else { continue };
                let added = program.engine.add_template_owned(index.to_string(), code);
                added.map_err(|error| program.explain(&error))?;
            }
            Ok(program)
        })
    }

    /// Points a diagnostic at a site.
    pub(crate) fn locate(&self, diagnostic: Diagnostic, site: usize) -> Diagnostic {
        match self.sites.get(site) {
            Some(site) => syntax::locate(diagnostic, &self.units[site.template].template, site.range.clone()),
            None => self.locate_at_start(diagnostic),
        }
    }

    /// Points a diagnostic that is about the whole program at the start of its first template.
    pub(crate) fn locate_at_start(&self, diagnostic: Diagnostic) -> Diagnostic {
        syntax::locate(diagnostic, &self.units[0].template, 0..0)
    }

    /// Words an error of the engine for a person, and points it at what they wrote.
    pub(crate) fn explain(&self, mut error: &minijinja::Error) -> Diagnostic {
        while let Some(cause) = error.source().and_then(|cause| cause.downcast_ref()) {
            error = cause;
        }
        let diagnostic = reworded(error);
        let index = error.name().and_then(|name| name.parse().ok()).unwrap_or(0);
        let unit = &self.units[index];
        let range = error.range().unwrap_or_default();
        let [start, end] = [range.start, range.end].map(|at| at.saturating_sub(lower::prologue(index).len()));
        let origins = unit.lowered().map_or(&[][..], |lowered| &lowered.origins);
        let origin = origins.iter().find(|(code, _)| code.start <= start && end <= code.end);
        let origin = origin.or_else(|| origins.iter().rfind(|(code, _)| code.end <= end));
        syntax::locate(diagnostic, &unit.template, origin.map_or(0..0, |(_, source)| source.clone()))
    }
}

/// Words an error of the engine for a person.
pub(crate) fn reworded(error: &minijinja::Error) -> Diagnostic {
    let detail = error.detail().map_or_else(|| error.kind().to_string(), str::to_owned);
    match error.kind() {
        ErrorKind::OutOfFuel => limits::too_much_work(),
        _ if detail.contains("recursion limit") => limits::too_deep("Templates, macros or brackets"),
        _ if detail.starts_with("repeated ") || detail.starts_with("range has too many") => limits::too_much_work(),
        ErrorKind::UnknownFunction => {
            let name = detail.trim_end_matches(" is unknown");
            let known = [crate::vocabulary::Primitive::NAMES, &["range", "dict", "namespace"]].concat();
            mistake(
                format!("There is no function or macro “{name:.80}”"),
                syntax::choose_from(name, "functions", &known),
            )
        }
        _ => {
            mistake(format!("Jinja cannot do this: {detail:.200}"), "Check the values and arguments that it is given.")
        }
    }
}
