use hexloom_model::Code;
use hexloom_template::{Escape, Prompt, TemplateWithChildren};

use crate::support::*;

fn run(templates: impl Into<Vec<TemplateWithChildren>>) -> hexloom_model::Result<Prompt> {
    render_with(templates, &shop(), Escape::Guard)
}

#[test]
fn the_nearest_name_wins() {
    let head = template("Head", "{{@Word}} {{@Tail}}", [leaf("Word", "inner")]);
    let mine = template("mine", "{{@Head}} {{@word}} {{> other}}", [head, leaf("Word", "outer"), leaf("Tail", "tail")]);
    let other = template("other", "{{@Word}}", [leaf("Word", "theirs")]);
    assert_eq!(run([mine, other]).unwrap().text, "inner tail outer theirs");
}

#[test]
fn a_sub_template_is_replaced_in_place_and_parsed_on_its_own() {
    let mine = template("mine", "{{=| |=}}x\n  |@Part|  \ny", [leaf("Part", "|a|\n{{task.title}}")]);
    let prompt = run([mine]).unwrap();
    assert_eq!(
        sources(&prompt),
        [("x\n  ", "mine"), ("|a|\n", "Part"), ("Ship search", "me,0:1,2"), ("  \ny", "mine")]
    );
}

#[test]
fn a_missing_name_is_found_in_a_branch_not_taken() {
    for text in
        ["\n{{#hasUserMessage}}{{@Haed}}{{/hasUserMessage}}", "jinja:\n{% if false %}{% include 'Haed' %}{% endif %}"]
    {
        let error = run([template("mine", text, [leaf("Head", ""), leaf("Tail", "")])]).unwrap_err();
        assert_eq!((error.code, error.line), (Code::TemplateError, Some(2)));
        assert_eq!(error.hint.as_deref(), Some("Did you mean “Head”? Available here: Head, Tail."));
    }
}

#[test]
fn a_missing_part_is_not_mistaken_for_its_template() {
    assert_eq!(run([leaf("task", "{{@Task}}")]).unwrap_err().message, "There is no sub-template “Task”");
}

#[test]
fn a_cycle_shows_its_chain() {
    let subs = [leaf("A", "{{@B}}"), leaf("B", "jinja:{% if false %}{% include 'A' %}{% endif %}")];
    for (mine, chain) in [
        (template("mine", "{{@A}}", subs), ": A → B → A"),
        (template("mine", "{{@A}}", [leaf("A", "{{@mine}}")]), ": mine → A → mine"),
    ] {
        let error = run([mine]).unwrap_err();
        assert_eq!(error.code, Code::CircularTemplate);
        assert!(error.message.ends_with(chain), "{error}");
    }
}

#[test]
fn a_broken_sub_template_matters_only_once_it_is_used() {
    assert_eq!(run([template("mine", "fine", [leaf("Draft", "{{#open")])]).unwrap().text, "fine");
}

#[test]
fn a_missing_partial_prints_nothing_and_warns() {
    let prompt = run([template("mine", "a{{> Part}}b", [leaf("Part", "x")])]).unwrap();
    assert_eq!((&*prompt.text, codes(&prompt.diagnostics)), ("ab", vec![Code::TemplateNotFound]));
    assert_eq!(prompt.diagnostics[0].hint.as_deref(), Some("A sub-template is included with {{@Part}}."));
}

#[test]
fn a_change_to_an_included_template_is_seen() {
    for text in ["one", "two"] {
        assert_eq!(run([leaf("cached", "{{> other}}"), leaf("other", text)]).unwrap().text, text);
    }
    assert_eq!(run([leaf("cached", "{{> other}}")]).unwrap().text, "");
}

#[test]
fn the_languages_see_each_others_scope_with_the_innermost_first() {
    let subs = [
        leaf("Loop", "{{title}}:{{#structuralChildren}}{{@Row}}{{/structuralChildren}}"),
        leaf("Row", "jinja:[{{ title }} {{ outer }} {% set coords = 'here' %}{% include 'Cell' %}]"),
        leaf("Cell", "{{coords}} {{@GenericTile fields=['preview']}}"),
    ];
    let mine = template("mine", "jinja:{% set title = 't' %}{% set outer = 1 %}{% include 'Loop' %}", subs);
    assert_eq!(run([mine]).unwrap().text, "t:[Index 1 here Pick fields][Q&A 1 here ]");
}

#[test]
fn jinja_can_capture_mustache() {
    let mine = template(
        "mine",
        "jinja:{% set x %}{% include 'Part' %}{% endset %}{{ x|length }} {{ x|upper }}",
        [leaf("Part", "a {{task.title}}")],
    );
    assert_eq!(sources(&run([mine]).unwrap()), [("13 ", "mine"), ("A ", "Part"), ("SHIP SEARCH", "me,0:1,2")]);
}

#[test]
fn jinja_extends_imports_and_computes_names() {
    let text = "jinja:{% extends 'base' %}dropped{% block body %}{% import 'Macros' as m %}{% from 'Macros' import tag as t %}\
        {{ super()|upper }} {{ m.tag('a') }} {{ t('b') }} {% include ['none', 'Row' ~ 1] %}{% include 'no' ignore missing %}{% endblock %}";
    let subs = [leaf("Macros", "jinja:{% macro tag(name) %}<{{ name }}>{% endmacro %}"), leaf("Row1", "row")];
    let base = leaf("base", "jinja:({% block body %}base{% endblock %})");
    assert_eq!(run([template("mine", text, subs), base]).unwrap().text, "(BASE <a> <b> row)");
    assert_eq!(render("jinja:{% include task.title %}").unwrap_err().message, "There is no sub-template “Ship search”");
}

#[test]
fn jinja_may_recur_over_a_tree() {
    let node = leaf("Node", "jinja:{{ t.title }}({% for t in t.children %}{% include 'Node' %}{% endfor %})");
    let mine = template("mine", "jinja:{% set t = composedChildren[1] %}{% include 'Node' %}", [node]);
    assert_eq!(run([mine]).unwrap().text, "Docs(API())");
}
