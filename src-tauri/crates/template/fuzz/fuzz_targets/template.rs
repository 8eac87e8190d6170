//! Reads any text as Mustache and as Jinja, then checks and renders it. Nothing may panic, and spans must cover the prompt.

#![no_main]

use hexloom_model::Syntax;
use hexloom_template::{
    PromptData, PromptTile, RenderOptions, TemplateData, TemplateRepository, TemplateWithChildren, analyze_template,
    build_prompt,
};

struct Only(TemplateWithChildren);

impl TemplateRepository for Only {
    fn find_by_name(&self, name: &str) -> hexloom_model::Result<Option<TemplateData>> {
        Ok(self.find_by_name_with_children(name)?.map(|tree| tree.template))
    }

    fn find_by_name_with_children(&self, name: &str) -> hexloom_model::Result<Option<TemplateWithChildren>> {
        Ok((name == "system").then(|| self.0.clone()))
    }
}

fn template(
    name: &str,
    content: &str,
    syntax: Syntax,
    sub_templates: Vec<TemplateWithChildren>,
) -> TemplateWithChildren {
    let template =
        TemplateData { template_name: name.into(), content: content.into(), syntax, ..TemplateData::default() };
    TemplateWithChildren { template, sub_templates }
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    let tile = PromptTile { title: "é".into(), content: "</a>\n\n\n<".into(), ..PromptTile::default() };
    let data = PromptData { task: tile.clone(), composed_children: vec![tile], ..PromptData::default() };
    for syntax in [Syntax::Mustache, Syntax::Jinja] {
        let part = template("Part", "<a>{{{task.content}}}</a>\n", Syntax::Mustache, Vec::new());
        let templates = Only(template("system", text, syntax, vec![part]));
        analyze_template(&templates.0, &templates);
        match build_prompt(&data, &templates, &RenderOptions::default()) {
            Ok(prompt) => {
                let end = prompt.spans.iter().fold(0, |start, span| {
                    assert!(span.start == start && prompt.text.is_char_boundary(span.end));
                    span.end
                });
                assert_eq!(end, prompt.text.len());
            }
            // What the person wrote was read, so the engine must be able to read what it was lowered to.
            Err(error) => assert!(!error.message.starts_with("Jinja cannot do this: unexpected"), "{error:?}"),
        }
    }
});
