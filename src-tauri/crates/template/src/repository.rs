//! Where templates come from.

use hexloom_model::{Result, Syntax};

/// One template tile.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TemplateData {
    /// The name that it is found by.
    pub template_name: String,
    /// Its name on the map.
    pub title: String,
    /// Its source text.
    pub content: String,
    /// Where it is.
    pub coords: String,
    /// The language of `content`.
    pub syntax: Syntax,
}

/// A template with the whole tree of its sub-templates.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TemplateWithChildren {
    /// The template itself.
    pub template: TemplateData,
    /// Its sub-templates, in the order of their directions.
    pub sub_templates: Vec<TemplateWithChildren>,
}

/// Finds stored top-level templates. For a name that it does not know, the embedded built-ins are tried.
pub trait TemplateRepository {
    /// The top-level template of that name, ignoring case.
    fn find_by_name(&self, name: &str) -> Result<Option<TemplateData>>;

    /// The same, with its sub-templates.
    fn find_by_name_with_children(&self, name: &str) -> Result<Option<TemplateWithChildren>>;
}

/// A repository with nothing stored, so that only the built-ins are found.
#[derive(Clone, Copy, Debug, Default)]
pub struct BuiltIns;

impl TemplateRepository for BuiltIns {
    fn find_by_name(&self, _name: &str) -> Result<Option<TemplateData>> {
        Ok(None)
    }

    fn find_by_name_with_children(&self, _name: &str) -> Result<Option<TemplateWithChildren>> {
        Ok(None)
    }
}
