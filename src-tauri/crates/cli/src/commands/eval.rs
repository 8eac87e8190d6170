//! A bare template over any JSON.

use std::cell::RefCell;
use std::path::{Component, Path, PathBuf};

use clap::{Args, ValueHint};
use hexloom_model::{Code, Diagnostic, MAX_TEXT_BYTES, Result, Syntax};
use hexloom_template::{TemplateData, TemplateRepository, TemplateWithChildren};

use super::fields::syntaxes;
use crate::input;
use crate::report::Report;

/// Render a template file over any JSON, with no map, no guard and no clean-up
#[derive(Args)]
#[command(after_help = "\
Examples:
  hexloom eval greeting.mustache --data people.json --partials parts
  echo '{{ 6 * 7 }}' | hexloom eval - --syntax jinja")]
pub(crate) struct Eval {
    /// The template. - is standard input
    #[arg(value_name = "TEMPLATE_FILE")]
    template: PathBuf,
    /// The JSON that it reads. - is standard input [default: {}]
    #[arg(long, value_name = "FILE")]
    data: Option<PathBuf>,
    /// Where {{> NAME}} finds NAME.mustache or NAME.jinja
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    partials: Option<PathBuf>,
    /// The template's language [default: jinja for a .jinja or .j2 file, else mustache]
    #[arg(long, value_parser = syntaxes(), ignore_case = true)]
    syntax: Option<Syntax>,
}

impl Eval {
    pub(super) fn run(self, report: &mut Report) -> Result<()> {
        if let Some(folder) = self.partials.as_ref().filter(|folder| !folder.is_dir()) {
            return Err(Diagnostic::error(Code::NotFound, format!("{} is not a folder", folder.display())));
        }
        let source = input::text(&self.template, report)?;
        let data = self.data.map_or_else(|| Ok(serde_json::json!({})), |path| input::json(&path, report))?;
        let is_jinja = self.template.extension().is_some_and(|extension| extension == "jinja" || extension == "j2");
        let syntax = self.syntax.unwrap_or(if is_jinja { Syntax::Jinja } else { Syntax::Mustache });
        let partials = Partials { folder: self.partials, warnings: RefCell::default() };
        // What the renderer takes for a tile's coordinates is a file here.
        let in_file = |mut found: Diagnostic| {
            let partial = found.coords.take().filter(|path| !path.is_empty());
            found.file = found.file.take().or(partial).or_else(|| Some(self.template.display().to_string()));
            found
        };
        let prompt = hexloom_template::eval_template(&source, syntax, &data, &partials).map_err(in_file)?;
        report.warn(partials.warnings.into_inner().into_iter().chain(prompt.diagnostics.into_iter().map(in_file)));
        report.field("prompt", &prompt.text);
        report.print(&prompt.text);
        if !prompt.text.ends_with('\n') {
            report.print("\n");
        }
        Ok(())
    }
}

struct Partials {
    folder: Option<PathBuf>,
    warnings: RefCell<Vec<Diagnostic>>,
}

impl TemplateRepository for Partials {
    fn find_by_name(&self, name: &str) -> Result<Option<TemplateData>> {
        let stays_inside = Path::new(name).components().all(|part| matches!(part, Component::Normal(_)));
        let Some(folder) = self.folder.as_ref().filter(|_| stays_inside) else { return Ok(None) };
        for syntax in [Syntax::Mustache, Syntax::Jinja] {
            let path = folder.join(format!("{name}.{syntax}"));
            if path.exists() {
                let (content, warnings) = hexloom_utd::read_text(&path, MAX_TEXT_BYTES as u64)?;
                self.warnings.borrow_mut().extend(warnings);
                let (name, coords) = (name.to_owned(), path.display().to_string());
                return Ok(Some(TemplateData { template_name: name.clone(), title: name, content, coords, syntax }));
            }
        }
        Ok(None)
    }

    fn find_by_name_with_children(&self, name: &str) -> Result<Option<TemplateWithChildren>> {
        Ok(self.find_by_name(name)?.map(|template| TemplateWithChildren { template, sub_templates: Vec::new() }))
    }
}
