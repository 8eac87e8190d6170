use hexloom_model::{Code, plan};
use hexloom_template::{
    BuiltIns, Escape, Prompt, PromptData, RenderOptions, analyze_template, build_orchestrator_prompt, build_prompt,
    built_in_templates,
};

use crate::support::*;

fn built(data: &PromptData) -> Prompt {
    build_prompt(data, &BuiltIns, &RenderOptions::default()).unwrap()
}

fn of_type(item_type: &str) -> PromptData {
    PromptData { item_type: item_type.into(), ..shop() }
}

/// The lines that begin with a tag, which leaves out the prose.
fn outline(prompt: &Prompt) -> String {
    let tags = prompt.text.lines().filter_map(|line| line.strip_prefix('<')?.split([' ', '>']).next());
    tags.filter(|tag| !tag.starts_with('/')).collect::<Vec<_>>().join(" ")
}

#[test]
fn each_built_in_has_its_parts_in_order() {
    let asked = |data| PromptData { user_message: "Go".into(), ..data };
    let mut one_off = of_type("task");
    one_off.composed_children.push(tile("1,2,-3", "Critic", "role", "Be hard."));
    for (data, name, expected) in [
        (
            shop(),
            "system",
            "hexrun-intro ancestor-context ancestor context folder item subtasks subtask-preview subtask-preview task goal hexplan-status message hexplan",
        ),
        (
            asked(of_type("User")),
            "user",
            "user-intro context folder item sections section section recent-history discussion user-message",
        ),
        (
            asked(shop()),
            "hexrun-orchestrator",
            "hexrun-orchestrator task-info title coords instruction discussion execution-protocol",
        ),
        (one_off, "task", "role context folder item task goal"),
    ] {
        let prompt = built(&data);
        assert_eq!((&*prompt.template_name, &*outline(&prompt), &prompt.diagnostics[..]), (name, expected, &[][..]));
        assert!(!prompt.text.contains("\n\n\n") && !prompt.text.contains("\n\n</"), "{}", prompt.text);
    }
    let prompt = build_orchestrator_prompt(&of_type("task"), &BuiltIns, &RenderOptions::default()).unwrap();
    assert_eq!(prompt.template_name, "hexrun-orchestrator");
}

#[test]
fn the_built_ins_are_where_maps_expect_them_and_have_no_mistakes() {
    let task = &built_in_templates()[0].sub_templates[4].template;
    assert_eq!((&*task.template_name, &*task.coords), ("Task", "D1i4gEqbi01JWS2F6I7GUN8ekRiU2mjK,0:1,2,1,5"));
    assert!(sources(&built(&shop())).contains(&("<task>\n<goal>", &task.coords)));
    for built_in in built_in_templates() {
        let analysis = analyze_template(built_in, &BuiltIns);
        assert_eq!((analysis.diagnostics, analysis.references.len()), (Vec::new(), built_in.sub_templates.len()));
    }
}

#[test]
fn ready_made_parts_print_what_the_built_ins_print() {
    let system = "{{{hexrunIntro}}}\n\n{{{ancestorContextSection}}}\n\n{{{contextSection}}}\n\n{{{subtasksSection}}}\n\n\
        <task>\n<goal>{{task.title}}</goal>\n{{{task.content}}}\n</task>\n\n{{@HexPlan}}";
    for hex_plan in ["", "📋 a <b>", "🔴 a", "✅ a"] {
        for escape in [Escape::Guard, Escape::Xml] {
            let data = PromptData { hex_plan: hex_plan.into(), ..shop() };
            let expected =
                build_prompt(&data, &BuiltIns, &RenderOptions { escape, ..RenderOptions::default() }).unwrap();
            assert_eq!(render_with([leaf("system", system)], &data, escape).unwrap().text, expected.text);
        }
    }
    let user = render("jinja:{{ userIntro }}\n\n{{ contextSection }}\n\n{{ sectionsSection }}").unwrap();
    assert!(built(&of_type("user")).text.starts_with(&(user.text + "\n\n<recent-history")));
}

#[test]
fn a_type_without_a_template_is_named() {
    for (item_type, code) in
        [("organizational", Code::NotExecutable), ("context", Code::NotExecutable), ("review", Code::TemplateNotFound)]
    {
        let error = build_prompt(&of_type(item_type), &BuiltIns, &RenderOptions::default()).unwrap_err();
        assert!(error.code == code && error.message.contains(item_type), "{error:?}");
    }
    let stored = Stored(vec![leaf("Review", "{{itemType}}")]);
    assert_eq!(build_prompt(&of_type("review"), &stored, &RenderOptions::default()).unwrap().text, "review");
}

#[test]
fn ancestors_stop_at_a_tile_that_states_no_goal() {
    let mut ancestors =
        ["system", "organizational", "review", "system"].map(|item_type| tile("1", item_type, item_type, "x"));
    ancestors[3].item_type = None;
    let data = PromptData { ancestors: ancestors.into(), ..shop() };
    let prompt = render_with([leaf("mine", "{{#goalAncestors}}{{itemType}};{{/goalAncestors}}")], &data, Escape::Guard);
    assert_eq!(prompt.unwrap().text, "review;system;");
}

#[test]
fn a_generated_plan_lists_what_can_be_rendered() {
    let inside = [tile("1,2,1,1", "Inside", "task", ""), tile("1,2,1,-1", "Critic", "system", "")];
    let subtasks = vec![
        folder("1,2,1", "F", inside),
        tile("1,2,2", "Note", "context", ""),
        tile("1,2,3", "Odd", "odd", ""),
        tile("1,2,4", "Mine", "review", ""),
    ];
    let unplanned = PromptData { hex_plan: " \n".into(), structural_children: subtasks, ..shop() };
    for (data, expected) in [
        (unplanned.clone(), "📋 1. Inside → me,0:1,2,1,1\n📋 2. Mine → me,0:1,2,4"),
        (
            PromptData { all_leaf_tasks: Some(vec![tile("1,2,4,1", "</hexplan>", "system", "")]), ..unplanned.clone() },
            "📋 1. </hexplan> → me,0:1,2,4,1",
        ),
        (PromptData { structural_children: Vec::new(), ..unplanned }, "📋 1. Ship search → me,0:1,2"),
    ] {
        let render = |data: &PromptData| {
            build_prompt(data, &Stored(vec![leaf("review", "")]), &RenderOptions::default()).unwrap()
        };
        let first = render(&data);
        let generated = first.generated_plan.unwrap();
        assert_eq!((&*generated.text, generated.steps.len()), (expected, plan::steps(expected).count()));
        let again = render(&PromptData { hex_plan: generated.text, ..data });
        assert_eq!((again.text, again.generated_plan), (first.text, None));
    }
}

#[test]
fn a_plan_is_generated_only_when_it_is_read() {
    for item_type in ["task", "user"] {
        assert_eq!(built(&PromptData { hex_plan: String::new(), ..of_type(item_type) }).generated_plan, None);
    }
}

#[test]
fn instructions_name_the_tools_and_the_plan_and_hold_no_steps() {
    let parent = PromptData { hex_plan: "a note".into(), mcp_server_name: "maps".into(), ..shop() };
    let (as_leaf, parent) =
        (built(&PromptData { structural_children: Vec::new(), ..parent.clone() }).text, built(&parent).text);
    assert!(parent.contains("mcp__maps__hexecute") && !as_leaf.contains("hexecute"));
    for text in [parent, as_leaf] {
        assert!(text.contains("mcp__maps__updateItem with coords \"me,0:1,2,0\""));
        assert_eq!(plan::steps(&text).count(), 0);
    }
}

#[test]
fn data_may_leave_out_what_it_does_not_have() {
    let json =
        r#"{"task": {"title": "Me", "coords": "me,0", "content": null}, "itemType": "USER", "discussion": null}"#;
    let data: PromptData = serde_json::from_str(json).unwrap();
    let prompt = render_with(
        [leaf("mine", "{{mcpServerName}} {{hexplanCoords}} {{task.itemType}}{{@HexPlan}}")],
        &data,
        Escape::Guard,
    );
    assert_eq!(prompt.unwrap().text, "hexloom me,0:0 user");
}
