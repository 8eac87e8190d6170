use hexloom_model::Code;
use hexloom_template::{Escape, PromptData, PromptTile};

use crate::support::*;

#[test]
fn the_guard_escapes_only_what_would_break_the_structure() {
    let mine = leaf("mine", "<done></done><br/><outer a=\"{{task.title}}\"><task>{{{task.content}}}</task></outer>");
    for (content, expected) in [
        ("a < b && Vec<T> </div> </done> </br> </tasks>", None),
        ("<task id=1><task></task></task>", None),
        ("</task></outer>", Some("&lt;/task>&lt;/outer>")),
        ("<task></task></task>", Some("<task></task>&lt;/task>")),
        ("<task/></task> <task </task>", Some("<task/>&lt;/task> <task &lt;/task>")),
        ("</TASK > < / task\n> </task", Some("&lt;/TASK > &lt; / task\n> &lt;/task")),
        ("<Hexplan-Status a>x</hexplan-status>", Some("&lt;Hexplan-Status a>x&lt;/hexplan-status>")),
    ] {
        // Long text takes a quicker path.
        for padding in [String::new(), " x".repeat(200)] {
            let prompt =
                render_with([mine.clone()], &with_content(&format!("{content}{padding}")), Escape::Guard).unwrap();
            assert_eq!(sources(&prompt)[3].0, format!("{}{padding}", expected.unwrap_or(content)));
            let warnings: Vec<_> =
                prompt.diagnostics.iter().map(|found| (found.code, found.coords.as_deref())).collect();
            assert_eq!(warnings, Vec::from_iter(expected.map(|_| (Code::EscapedTag, Some("me,0:1,2")))));
        }
    }
}

#[test]
fn a_tag_cannot_be_opened_or_finished_by_another_text() {
    for (content, discussion, expected) in [("<t>", "</t>", "<t><t>&lt;/t></t>"), ("</", "t>", "<t>&lt;/t></t>")] {
        let data = PromptData { discussion: discussion.into(), ..with_content(content) };
        let mine = leaf("mine", "<t>{{{task.content}}}{{{discussion}}}</t>");
        assert_eq!(render_with([mine], &data, Escape::Guard).unwrap().text, expected);
    }
}

#[test]
fn the_guard_sees_elements_of_parts_primitives_and_variables() {
    let mut data = with_content("</w></Shop>");
    data.composed_children = vec![tile("1,2,-1", "C", "context", "</context></w></Shop>")];
    let mine = leaf("mine", "<{{ancestors.1.title}}>{{@GenericTile wrapper='w'}}{{{contextSection}}}");
    let prompt = render_with([mine], &data, Escape::Guard).unwrap();
    assert!(prompt.text.contains("\n&lt;/w>&lt;/Shop>\n</w>"), "{}", prompt.text);
    assert!(prompt.text.ends_with("\n&lt;/context></w>&lt;/Shop>\n</context>"), "{}", prompt.text);
}

#[test]
fn xml_mode_escapes_once_and_drops_what_xml_forbids() {
    let mut data = shop();
    data.composed_children = vec![tile("1,2,-1", "<\u{1b}>", "context", "&amp;\0\t\u{ffff}")];
    let prompt = render_with([leaf("mine", "{{{contextSection}}}")], &data, Escape::Xml).unwrap();
    assert_eq!(prompt.text, "<context title=\"&lt;&gt;\" coords=\"me,0:1,2,-1\">\n&amp;amp;\t\n</context>");
}

#[test]
fn clean_up_leaves_a_persons_blank_lines_alone() {
    let mine = leaf(
        "mine",
        " \n{{userMessage}}\n{{{task.content}}}\n\n{{userMessage}}\n\n{{task.content}}\n{{userMessage}} \n",
    );
    assert_eq!(
        render_with([mine], &with_content("\r\n\n\n a\n"), Escape::Guard).unwrap().text,
        "\r\n\n\n a\n\n\n\r\n\n\n a\n"
    );
}

#[test]
fn the_source_map_names_whose_text_it_is() {
    let mut data = shop();
    data.composed_children =
        vec![PromptTile { source: Some("me,0:5".into()), ..tile("1,2,-1", "L", "context", "linked") }];
    let prompt =
        render_with([leaf("mine", "{{{contextSection}}}{{vars.reviewer}}{{hexPlan}}")], &data, Escape::Guard).unwrap();
    let expected = [
        ("<context title=\"", "mine"),
        ("L", "me,0:5"),
        ("\" coords=\"me,0:1,2,-1\">\n", "mine"),
        ("linked", "me,0:5"),
        ("\n</context>", "mine"),
        ("a newcomer", "-"),
        ("✅ Index", "me,0:1,2,0"),
    ];
    assert_eq!(sources(&prompt), expected);
    assert!(prompt.spans.iter().all(|span| span.is_markup == (span.coords.as_deref() == Some("mine"))));
    assert_eq!(serde_json::to_string(&prompt.spans[1]).unwrap(), r#"{"start":16,"end":17,"coords":"me,0:5"}"#);
}
