use hexloom_model::Code;

use crate::support::*;

#[test]
fn an_error_underlines_the_mistake_and_says_how_to_mend_it() {
    for (text, at_fault, hint) in [
        ("é {{#task}} a", "{{#task}}", "{{/task}}"),
        ("{{#task}}{{#hasContent}}{{/task}}", "{{#hasContent}}", "{{/hasContent}}"),
        ("{{#task}}{{/taks}}", "{{/taks}}", "{{/task}}"),
        ("a {{/task}}", "{{/task}}", "{{#task}}"),
        ("{{task.title} and {{task.content}}", "{{task.title", "}}"),
        ("{{{task.title}} a", "{{{task.title", "}}}"),
        ("{{}}", "{{}}", "{{task.title}}"),
        ("{{=<%=}}", "{{=<%=}}", "{{=<% %>=}}"),
        ("{{=< >=}}<#task>", "<#task>", "</task>"),
        ("{{#each ancestors}}{{/each}}", "{{#each ancestors}}", "{{#ancestors}} … {{/ancestors}}"),
        ("{{@Foldr item=task}}", "{{@Foldr item=task}}", "“Folder”"),
        ("{{@Folder wrapper='w'}}", "{{@Folder wrapper='w'}}", "Folder(item, fields, depth)"),
        ("{{@Folder(task}}", "{{@Folder(task}}", ")"),
        ("{{@Folder depth=-1}}", "{{@Folder depth=-1}}", "depth=2"),
        ("{{@Folder fields=['titel']}}", "{{@Folder fields=['titel']}}", "“title”"),
        ("{{@Folder fields=[title]}}", "{{@Folder fields=[title]}}", "'title'"),
        ("{{@GenericTile wrapper='a b'}}", "{{@GenericTile wrapper='a b'}}", "'context'"),
        ("{{@GenericTile ancestors}}", "{{@GenericTile ancestors}}", "one tile"),
        ("jinja:a\n {% for a in ancestors %}{% if a %}{% endif %}", "{% for a in ancestors %}", "{% endfor %}"),
        ("jinja:{% for a in ancestors %}{% if a %}{% endfor %}", "{% if a %}", "{% endif %}"),
        ("jinja:a {{ task.title", "{{", "}}"),
        ("jinja:a {{ 'b }}", "'b }}", "quote"),
        ("jinja:a {# b", "{# b", "#}"),
        ("jinja:a {% raw %}b", "{% raw %}b", "{% endraw %}"),
        ("jinja:a {% endif %}", "endif", "Remove it"),
        ("jinja:{% set x = 1 %}{% set x.y = 2 %}", "x.y", "values"),
        ("jinja:{% for a in [1] %}{% call loop.cycle('a') %}{% endcall %}{% endfor %}", "{", "macro"),
        ("jinja:{{#task}}{{/task}}", "#", "Mustache"),
        ("jinja:{% if false %}{{ task.title|uper }}{% endif %}", "uper", "“upper”"),
        ("jinja:{{ 1 is od }}", "od", "“odd”"),
        ("jinja:a {{ Foldr(task) }} b", "Foldr(task)", "“Folder”"),
        ("jinja:{% if false %}{{ Folder(task, wrapper='w') }}{% endif %}", "Folder(task, wrapper='w')", "Folder(item"),
        ("jinja:{{ 1 }} {{ 1 + task.title }}", "1 + task.title", "~"),
        ("jinja:{{ 1 }} {{ 1 // 0 }} {{ 2 }}", "1 // 0", "values"),
        ("jinja:{% for a in hasSubtasks %}{% endfor %}", "hasSubtasks", "{% if"),
        ("jinja:{% for a in [1] %}{% with %}{% break %}{% endwith %}{% endfor %}", "break", "Move it"),
    ] {
        let error = render(text).unwrap_err();
        assert_eq!((error.code, error.coords.as_deref()), (Code::TemplateError, Some("mine")), "{text}");
        assert_eq!(underlined(&error), at_fault, "{text}: {error:?}");
        assert!(error.hint.as_ref().unwrap().contains(hint), "{text}: {error:?}");
    }
}

#[test]
fn an_unknown_name_prints_nothing_and_warns_once() {
    for (text, at_fault, hint) in [
        ("{{task.titel}}", "{{task.titel}}", "“task.title”"),
        ("{{title}}", "{{title}}", "“task.title”"),
        ("{{#ancestors}}{{titel}}{{/ancestors}}", "{{titel}}", "“title”"),
        ("{{hexplan}}", "{{hexplan}}", "“hexPlan”"),
        ("{{vars.reveiwer}}", "{{vars.reveiwer}}", "“vars.reviewer”"),
        ("{{vars.day}}", "{{vars.day}}", "--var day="),
        ("{{task.title | upper}}", "{{task.title | upper}}", "Jinja"),
        ("{{@GenericTile taks}}", "{{@GenericTile taks}}", "“task”"),
        ("jinja:{{ taks.title|upper }}", "taks.title", "“task.title”"),
        ("jinja:{% for a in ancestors %}{{ a.titel ~ '' }}{% endfor %}", "a.titel", "“a.title”"),
        ("jinja:{% for a in ancestor %}{% endfor %}", "ancestor", "“ancestors”"),
        ("jinja:{% set total = 1 %}{{ totl }}", "totl", "“total”"),
    ] {
        let prompt = render(text).unwrap();
        assert_eq!((&*prompt.text, codes(&prompt.diagnostics)), ("", vec![Code::UnknownVariable]), "{text}");
        assert_eq!(underlined(&prompt.diagnostics[0]), at_fault, "{text}");
        assert!(prompt.diagnostics[0].hint.as_ref().unwrap().contains(hint), "{text}: {:?}", prompt.diagnostics);
    }
}

#[test]
fn asking_whether_a_name_exists_is_no_mistake() {
    check("{{#vars.day}}a{{/vars.day}}{{userMessage}}{{allLeafTasks}}", "");
    check(
        "jinja:{{ vars.day|default('') }}{{ vars.day or '' }}{% if vars.day %}a{% endif %}{% macro m(a) %}{{ a }}{% endmacro %}{{ m() }}",
        "",
    );
}
