use hexloom_model::Code;
use hexloom_template::{BuiltIns, analyze_template};

use crate::support::*;

#[test]
fn every_mistake_is_listed_in_order_also_in_unused_sub_templates() {
    let subs = [leaf("Used", "{{#task}}\n{{}} {{@Used}}"), leaf("Draft", "jinja:{{ title|uper }}\n{{ tsak.title }}")];
    let mine = template("mine", "{{@Gone}}\n{{#hasSubtask}}{{title}}{{/hasSubtask}}{{@Used}}{{/x}}", subs);
    let analysis = analyze_template(&mine, &BuiltIns);
    let found: Vec<_> = analysis
        .diagnostics
        .iter()
        .map(|found| (found.coords.as_deref().unwrap(), found.code, underlined(found)))
        .collect();
    let expected = [
        ("mine", Code::TemplateError, "{{@Gone}}"),
        ("mine", Code::UnknownVariable, "{{#hasSubtask}}"),
        ("mine", Code::TemplateError, "{{/x}}"),
        ("Used", Code::TemplateError, "{{#task}}"),
        ("Used", Code::TemplateError, "{{}}"),
        ("Used", Code::CircularTemplate, "{{@Used}}"),
        ("Draft", Code::TemplateError, "uper"),
        ("Draft", Code::UnknownVariable, "tsak.title"),
    ];
    assert_eq!(found, expected.map(|(tile, code, text)| (tile, code, text.to_owned())));
}

#[test]
fn a_name_is_judged_where_its_template_is_included() {
    for (text, warnings) in [
        ("{{#ancestors}}{{@Row}}{{/ancestors}}", 0),
        ("{{@Row}}{{#task}}{{@Row}}{{/task}}", 0),
        ("{{#hasSubtasks}}{{@Row}}{{/hasSubtasks}}", 1),
        ("{{^ancestors}}{{@Row}}{{/ancestors}}", 1),
        ("jinja:{% set title = 1 %}{% include 'Row' %}{{ gone|default(1) }}{{ gone is defined }}", 0),
        ("jinja:{% for a in ancestors %}{{ a.titel }}{{ loop.index }}{{ a.children[0].title[0] }}{% endfor %}", 1),
    ] {
        let analysis = analyze_template(&template("mine", text, [leaf("Row", "{{title}}")]), &BuiltIns);
        assert_eq!(codes(&analysis.diagnostics), vec![Code::UnknownVariable; warnings], "{text}");
    }
}

#[test]
fn vars_and_references_reach_through_includes() {
    let part = leaf(
        "Part",
        "jinja:{{ vars.c|default(1) }}{% if vars['d-e'] %}{{ vars.a }}{% endif %}{{ vars.get('g') }}{{ vars.items() }}",
    );
    let mine = template(
        "mine",
        "{{vars.a}}{{#vars}}{{b}}{{/vars}}{{@Part}}{{@Part}}{{> other}}",
        [part, leaf("Unused", "{{vars.z}}")],
    );
    let analysis = analyze_template(&mine, &Stored(vec![leaf("other", "{{#vars.f}}{{oops}}{{/vars.f}}")]));
    assert_eq!(analysis.vars, ["a", "b", "c", "d-e", "g", "f"]);
    let references: Vec<_> = analysis.references.iter().map(|edge| (&*edge.from, &*edge.to)).collect();
    assert_eq!((references, analysis.diagnostics), (vec![("mine", "Part"), ("mine", "other")], Vec::new()));
}
