use hexloom_model::{Code, Syntax};
use hexloom_template::eval_template;
use serde_json::{Value, json};

use crate::support::*;

#[track_caller]
fn check_eval(text: &str, data: Value, partials: &[(&str, &str)], expected: &str) {
    let partials = Stored(partials.iter().map(|(name, text)| leaf(name, text)).collect());
    let prompt = eval_template(text, Syntax::Mustache, &data, &partials).unwrap();
    assert_spans_cover(&prompt);
    assert_eq!(prompt.text, expected, "{text}");
}

#[test]
fn values_print_as_in_javascript() {
    let data = json!({"n": 7, "x": 2.50, "whole": 3.0, "yes": true, "nil": null, "list": [1, "<"], "s": "'é'"});
    check_eval("{{n}} {{x}} {{whole}} {{yes}} [{{nil}}] {{list}}", data.clone(), &[], "7 2.5 3 true [] 1,&lt;");
    check_eval(
        "{{s}} {{{s}}} {{& s }} {{s.length}} {{list.length}} {{list.0}}",
        data,
        &[],
        "&apos;é&apos; 'é' 'é' 3 2 1",
    );
}

#[test]
fn empty_things_are_false_but_an_empty_object_is_true() {
    for (value, is_true) in [
        (json!(""), false),
        (json!(0), false),
        (json!([]), false),
        (json!(null), false),
        (json!({}), true),
        (json!("0"), true),
    ] {
        check_eval("{{#v}}yes{{/v}}{{^v}}no{{/v}}", json!({"v": value}), &[], if is_true { "yes" } else { "no" });
    }
}

#[test]
fn only_the_first_part_of_a_name_is_looked_for_outward() {
    let data = json!({"inner": {"pet": {}}, "pet": {"name": "cat"}, "range": 5});
    check_eval("{{#inner}}[{{pet.name}}] {{range}}{{/inner}} {{pet.name}}", data, &[], "[] 5 cat");
    check_eval("{{#.}}({{#.}}{{.}}{{/.}}){{/.}}", json!([[1, 2], [3]]), &[], "(12)(3)");
}

#[test]
fn a_tag_alone_on_its_line_takes_the_line_along() {
    let data = json!({"on": true, "word": "w"});
    check_eval("a\r\n\t{{#on}} \r\nb\r\n {{! one\ntwo }}\n  {{word}}\n{{/on}}", data.clone(), &[], "a\r\nb\r\n  w\n");
    check_eval(" {{#on}}{{/on}}\n\n\n\n", data, &[], " \n\n\n\n");
}

#[test]
fn delimiters_change_for_one_template_only() {
    check_eval(
        "{{=[ ]=}}{{v}} [v] [{v}] [>p][={{ }}=] {{v}}",
        json!({"v": "<"}),
        &[("p", "[v]{{v}}")],
        "{{v}} &lt; < [v]&lt; &lt;",
    );
}

#[test]
fn a_partial_is_indented_but_its_values_are_not() {
    let partials = [("outer", "a {{>word}}\n  {{>inner}}\nz\n"), ("inner", "{{v}}\nb\n"), ("word", "x\ny")];
    check_eval("  {{>outer}}\nend", json!({"v": "1\n2"}), &partials, "  a x\ny\n    1\n2\n    b\n  z\nend");
}

#[test]
fn a_partial_can_walk_a_tree() {
    let tree = json!({"name": "a", "kids": [{"name": "b", "kids": []}, {"name": "c", "kids": []}]});
    check_eval("{{>node}}", tree, &[("node", "{{name}}({{#kids}}{{>node}}{{/kids}})")], "a(b()c())");
}

#[test]
fn eval_has_no_built_ins_and_no_guard() {
    check_eval("[{{>user}}]<a>{{{v}}}</a>", json!({"v": "</a>"}), &[], "[]<a></a></a>");
}

#[test]
fn primitives_print_tiles_from_json() {
    let data = json!({"tiles": [{"title": "A", "content": "a", "coords": "c"}]});
    check_eval("{{#tiles}}{{@GenericTile wrapper='t'}}{{/tiles}}", data, &[], "<t title=\"A\" coords=\"c\">\na\n</t>");
}

#[test]
fn every_spelling_of_a_primitive_gives_the_same() {
    for tag in [
        "{{@GenericTile item=task fields=['title','preview'] wrapper='w'}}",
        "{{@GenericTile(item=task, fields=[\"title\", \"preview\"], wrapper=\"w\")}}",
        "{{@ TileOrFolder ( task, ['preview',], 'w', 2 ) }}",
        "{{@GenericTile wrapper = 'w'\n fields = 'preview'}}",
        "{{#task}}{{#hasContent}}{{@GenericTile(., ['preview'], 'w')}}{{/hasContent}}{{/task}}",
        "jinja:{{ GenericTile(task, ['preview'], wrapper='w') }}",
        "jinja:{{ TileOrFolder(fields=['preview'], wrapper='w', depth=none) }}",
    ] {
        check(tag, "<w title=\"Ship search\" coords=\"me,0:1,2\">\nFind products\n</w>");
    }
}

#[test]
fn primitives_follow_the_loop() {
    check(
        "{{#structuralChildren}}({{@GenericTile item=this fields=['coords', 'preview']}}){{/structuralChildren}}",
        "(me,0:1,2,1\nPick fields)(me,0:1,2,2)",
    );
    check("{{#composedChildren}}{{@GenericTile this.children[0]}}{{/composedChildren}}", "API\nGET /search");
    check("[{{@Folder composedChildren[5]}}{{composedChildren[5].title}}]", "[]");
    check("jinja:[{{ Folder(composedChildren[5]) }}{{ composedChildren[5].title }}]", "[]");
}

#[test]
fn a_folder_stops_at_its_depth() {
    let prompt = render("{{@Folder(task, ['title'], 1)}}").unwrap();
    let items = "<item>\nIndex\n</item>\n<item>\nQ&A\n</item>\n<item>\nStyle\n</item>";
    assert_eq!(
        prompt.text,
        format!("<folder title=\"Ship search\">\n{items}\n<folder title=\"Docs\" collapsed=\"true\" />\n</folder>")
    );
    assert_eq!(codes(&prompt.diagnostics), [Code::FolderCollapsed]);
    assert_eq!(prompt.diagnostics[0].coords.as_deref(), Some("me,0:1,2,-2"));
    check("{{@Folder structuralChildren[1]}}", "<folder title=\"Q&amp;A\" />");
}

#[test]
fn a_template_from_another_system_reads_like_a_clean_one() {
    check("\u{feff}{{#task}}\r\na\r\n\r\n\r\n\r\n{{title}}\r\n{{/task}}\r\n", "a\n\nShip search");
    check("jinja:\u{feff}a\r\n\r\n\r\n\r\n{{ task.title }}\r\n", "a\n\nShip search");
}
