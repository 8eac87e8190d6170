//! The combinations of fields, the placeholders and approval.

use hexloom_model::{Code, MAX_TEXT_BYTES};
use hexloom_utd::{Commands, Request, resolve_without_running, with_instructions};

use crate::project::{Project, codes, command, section};

const RUNS: &str = "touch ran; echo out";
const FAILS: &str = "touch ran; echo out; exit 3";

fn project() -> Project {
    let project = Project::new();
    project.write("frame.md", "F {command}");
    project.write("plain.md", "plain\n");
    project
}

#[tokio::test]
async fn every_combination_of_fields() {
    let empty = "Empty section: at least one of file, command, or prompt required";
    for (request, text, messages, runs) in [
        (section("frame.md", "", ""), Some("F {command}"), &[][..], false),
        (section("./no.md", "", ""), None, &["File not found: ./no.md"], false),
        (section("", RUNS, ""), Some("out"), &[], true),
        (section("", FAILS, ""), None, &["Command failed: exit status 3: out"], true),
        (section("", "", "p"), Some("p"), &[], false),
        (section("", RUNS, "{file} {command}"), None, &["No file defined but prompt uses {file}"], false),
        (section("", "", "{command}"), None, &["No command defined but prompt uses {command}"], false),
        (section("frame.md", RUNS, ""), Some("F out"), &[], true),
        (section("frame.md", FAILS, ""), Some("F out"), &["Command failed: exit status 3: out"], true),
        (section("plain.md", RUNS, ""), Some("plain\n"), &["Command defined but not used"], false),
        (section("no.md", RUNS, ""), None, &["File not found: no.md"], false),
        (section("plain.md", "", "<{file}|{file}>"), Some("<plain\n|plain\n>"), &[], false),
        (section("no.md", "", "p"), Some("p"), &["File defined but not used"], false),
        (section("no.md", RUNS, "<{file}>{command}"), Some("<>out"), &["File not found: no.md"], true),
        (section("", RUNS, "{command}{command}"), Some("outout"), &[], true),
        (section("", RUNS, "p"), Some("p"), &["Command defined but not used"], false),
        (section("", FAILS, "<{command}>"), Some("<out>"), &["Command failed: exit status 3: out"], true),
        (section("frame.md", RUNS, "{command}"), Some("out"), &["File defined but not used"], true),
        (section("frame.md", RUNS, "{file}"), Some("F {command}"), &["Command defined but not used"], false),
        (
            section("frame.md", RUNS, "p"),
            Some("p"),
            &["File defined but not used", "Command defined but not used"],
            false,
        ),
        (section("", "", ""), None, &[empty], false),
        (section(" ", "\n", " \n"), None, &[empty], false),
    ] {
        let project = project();
        let outcome = project.resolve(request.clone()).await;
        let found: Vec<_> = outcome.diagnostics.iter().map(|diagnostic| diagnostic.message.as_str()).collect();
        assert_eq!((outcome.text.as_deref(), &found[..], project.has_run()), (text, messages, runs), "{request:?}");
    }
}

#[tokio::test]
async fn placeholders() {
    let mut project = project();
    project.environment.model = Some("{date}".to_owned());
    for (request, text) in [
        (section("frame.md", "echo '{file}'", "{file}/{command}"), "F {command}/{file}"),
        (
            section("", "", r#"{"a": {}} {other} {{other}} { file } {file"#),
            r#"{"a": {}} {other} {{other}} { file } {file"#,
        ),
        (
            section("", "", "${file} ${{command}} {{file}}{{date}} {{{file}}}"),
            "${file} ${{command}} {file}{date} {{file}}",
        ),
        (section("", "echo 1", r#"{"n":{command}} {{command}"#), r#"{"n":1} {1"#),
        (section("no.md", "", "Read {file_path} first"), "Read no.md first"),
        (section("plain.md", "", "{file}: {file_contents}"), "plain.md: plain\n"),
        (section("", "echo 1", "$ {command}\n{command_output}"), "$ echo 1\n1"),
        (section("", "echo 1", "{command} {{command_output}}"), "1 {command_output}"),
        (section("", r"printf ' a \n\nb \r\n\n'", "<{command}>"), "< a \n\nb >"),
        (section("", "", "é{model}é{instructions}"), "é{date}éNone"),
    ] {
        project.check(request, Some(text), &[]).await;
    }
}

#[tokio::test]
async fn a_file_is_searched_only_for_what_its_section_can_fill() {
    let project = Project::new();
    let contents = "{command} {{command}} {file} {{file}} {model} {instructions}";
    project.write("f", contents);
    project.check(section("f", "", ""), Some(contents), &[]).await;
    let task = Request { is_task: true, ..section("f", "echo 1", "") };
    project.check(task, Some("1 {command} {file} {{file}} {model} None"), &[]).await;
}

#[tokio::test]
async fn the_date_is_now_with_its_zone() {
    let before = jiff::Timestamp::now().as_second();
    let text = Project::new().resolve(section("", "", "{date}")).await.text.unwrap();
    let date: jiff::Timestamp = text.parse().unwrap();
    assert!((before..=jiff::Timestamp::now().as_second()).contains(&date.as_second()), "{text}");
}

#[tokio::test]
async fn a_task_gets_its_instructions_exactly_once() {
    let mut project = project();
    project.write("task.md", "Do: {instructions}");
    project.environment.instructions = Some("I {file}".to_owned());
    let task = |request| Request { is_task: true, ..request };
    project.check(task(section("", "", "<{instructions}>")), Some("<I {file}>"), &[]).await;
    project.check(task(section("task.md", "", "")), Some("Do: I {file}"), &[]).await;
    project.check(task(section("task.md", "", "{file}")), Some("Do: {instructions}\n\nI {file}"), &[]).await;
    project.check(task(section("plain.md", "", "")), Some("plain\n\nI {file}"), &[]).await;
    let waiting = Request { approved: false, ..task(section("", RUNS, "{command} {instructions}")) };
    project.check(waiting, Some("I {file}"), &[Code::NotApproved]).await;
    project.check(section("", "", "not a task"), Some("not a task"), &[]).await;
    assert_eq!(with_instructions("text\n", Some(" ")), "text\n");
}

#[tokio::test]
async fn only_what_would_read_or_run_waits_for_approval() {
    let project = project();
    for (request, text, code) in [
        (section("plain.md", "", ""), None, &[Code::NotApproved][..]),
        (section("no.md", "", "{file}"), None, &[Code::NotApproved]),
        (section("frame.md", RUNS, ""), None, &[Code::NotApproved]),
        (section("", RUNS, "{command}"), None, &[Code::NotApproved]),
        (section("", RUNS, "p"), Some("p"), &[Code::UnusedCommand]),
        (section("", RUNS, "{command}{file}"), None, &[Code::UndefinedFile]),
        (section("plain.md", "", "{file_path}"), Some("plain.md"), &[]),
    ] {
        let request = Request { approved: false, ..request };
        let outcome = project.check(request.clone(), text, code).await;
        assert_eq!(resolve_without_running(&request, &project.environment), outcome);
    }
    assert!(!project.has_run());
}

#[tokio::test]
async fn a_preview_reads_files_and_runs_nothing() {
    let project = project();
    let last = project.resolve(command("echo earlier; exit 1")).await.run.unwrap();
    for (commands, text, expected) in [
        (Commands::Reuse(last), "F earlier", &[Code::CommandFailed][..]),
        (Commands::Skip { placeholder: "(not run)".to_owned() }, "F (not run)", &[]),
    ] {
        let request = Request { commands, ..section("frame.md", RUNS, "") };
        let outcome = project.check(request.clone(), Some(text), expected).await;
        assert_eq!(resolve_without_running(&request, &project.environment), outcome);
    }
    let outcome = resolve_without_running(&section("frame.md", RUNS, ""), &project.environment);
    assert_eq!((outcome.text.as_deref(), project.has_run()), (Some("F "), false));
}

#[test]
fn check_points_at_the_placeholder() {
    let found = section("", "", "one\né {file_path} {command}").section.check();
    assert_eq!(codes(&found), [Code::UndefinedFile, Code::UndefinedCommand]);
    assert_eq!((found[0].line, found[0].column, found[0].length), (Some(2), Some(3), Some(11)));
    assert_eq!(section("no.md", RUNS, "").section.check(), []);
}

#[tokio::test]
async fn a_repeated_placeholder_cannot_fill_the_memory() {
    let project = Project::new();
    project.write("f", "x".repeat(1 << 20));
    let outcome = project.resolve(section("f", "", &"{file}".repeat(100_000))).await;
    assert_eq!(codes(&outcome.diagnostics), [Code::LimitExceeded]);
    assert_eq!(outcome.text.unwrap().len(), 4 * MAX_TEXT_BYTES);
}
