//! `start` configs.

use hexloom_model::{Code, ItemType, Utd};

use crate::support::{Desk, assert_in_order, codes};

#[test]
fn a_task_has_its_role_and_the_required_contexts_in_order() {
    for count in [0, 5, 6, 40, 230] {
        let desk = Desk::new();
        let me = desk.person("me");
        let mut config = "[context.optional]\nprompt = 'left out'\n".to_owned();
        for n in 0..count {
            config += &format!("[context.c{}]\nprompt = 'fact {n}.'\nrequired = true\n", 999 - n);
        }
        for n in 0..8 {
            config += &format!("[roles.r{n}]\nprompt = 'Role {n}.'\n");
            config += &format!("[tasks.t{n}]\nrole = 'r{n}'\nprompt = 'Task {n}: {{instructions}}'\n");
        }
        let tiles = me.take(&desk.write("c.toml", config)).unwrap().tiles;
        let last = tiles.iter().rfind(|tile| tile.item_type == ItemType::TASK).unwrap();
        let prompt = me.prompt(last, Some("speed"));
        let facts = (0..count).map(|n| format!("fact {n}."));
        assert_in_order(&prompt, ["Role 7.".to_owned()].into_iter().chain(facts).chain(["Task 7: speed".to_owned()]));
        assert!(!prompt.contains("left out") && !prompt.contains("Role 0."));
    }
}

#[test]
fn sections_take_the_settings_and_wait_for_approval() {
    for (settings, rest) in [("p/.start/config.toml", "p/.start/tasks.toml"), ("p/a.toml", "p/b.toml")] {
        let desk = Desk::new();
        let me = desk.person("me");
        desk.write(settings, "[settings]\nshell = 'sh'\ncommand_timeout = 7\n[roles.first]\nprompt = 'Be kind'\n");
        desk.write(
            rest,
            "[tasks.log]\ndescription = 'The log'\ncommand = 'echo hi'\n[tasks.odd]\nrole = 'none'\nprompt = 'x'",
        );
        let imported = me.take(&desk.path("p")).unwrap();
        assert_eq!(codes(&imported.diagnostics), [Code::NotFound]);
        assert_eq!(
            me.outline_text(),
            ["1 p", "1,1 Roles", "1,1,1 first", "1,2 Tasks", "1,2,1 log", "1,2,1,-1 first", "1,2,2 odd"]
        );
        let utd =
            Utd { command: Some("echo hi".into()), shell: Some("sh".into()), command_timeout: Some(7), file: None };
        assert_eq!((me.tile("1,2,1").utd, &*me.tile("1,2,1").preview), (Some(utd), "The log"));
        assert_eq!(me.waiting_titles(), ["log"]);
    }
}

#[test]
fn other_toml_is_refused() {
    let desk = Desk::new();
    let me = desk.person("me");
    assert_eq!(me.take(&desk.write("Cargo.toml", "[package]\nname = 'x'\n")).unwrap_err().code, Code::BadInput);
    let error = me.take(&desk.write("c.toml", "[tasks.x]\nprompt = 3\n")).unwrap_err();
    assert_eq!((error.code, error.line, error.column), (Code::BadInput, Some(2), Some(10)));
}
