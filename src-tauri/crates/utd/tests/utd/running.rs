//! Shells, timeouts, cancelling and concurrency.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use hexloom_model::{Code, MAX_TEXT_BYTES, Severity};
use hexloom_utd::{Ending, Progress, default_shell, gather, installed_shells, run_command};

use crate::project::{Project, codes, command, in_shell, section};

/// Leaves a grandchild that ignores requests to stop, and whose id is in the file `pid`.
const STUBBORN: &str = "echo early; sh -c 'trap \"\" TERM; echo $$ > new; mv new pid; exec sleep 600' & wait";

async fn until(what: &str, is_so: impl Fn() -> bool) {
    for _ in 0..2000 {
        if is_so() {
            return;
        }
        tokio::time::sleep(Duration::from_millis(10)).await;
    }
    panic!("waited in vain until {what}");
}

fn is_alive(project: &Project) -> bool {
    let pid = std::fs::read_to_string(project.path("pid")).unwrap();
    let state = std::process::Command::new("ps").args(["-o", "stat=", "-p", pid.trim()]).output().unwrap().stdout;
    !matches!(state.trim_ascii().first(), None | Some(b'Z'))
}

#[tokio::test]
async fn real_interpreters() {
    let project = Project::new();
    for (shell, script) in [
        ("bash", "a=(1 2)\necho ${a[0]}; echo é >&2; echo ${a[1]}"),
        ("sh", "echo 1; echo é >&2; cat; echo 2"),
        ("python3", "import sys\nprint(1)\nprint('é', file=sys.stderr)\nprint(2)"),
        ("node", "console.log(1)\nconsole.error('é')\nconsole.log(`${1 + 1}`)"),
        ("perl", "$| = 1; say 1; say STDERR 'é'; say 2"),
    ] {
        project.check(in_shell(shell, script), Some("1\né\n2"), &[]).await;
        assert!(installed_shells().iter().any(|name| name == shell), "{shell}");
    }
    project.check(in_shell("Perl", "say 1"), Some("1"), &[]).await;
    assert_eq!(default_shell(), "bash");
}

#[tokio::test]
async fn a_section_s_shell_counts_before_the_environment_s() {
    let mut project = Project::new();
    project.environment.shell = Some("perl".to_owned());
    project.check(command("say 1 + 1"), Some("2"), &[]).await;
    std::os::unix::fs::symlink("/bin/sh", project.path("own")).unwrap();
    project.check(in_shell("./own", "echo $((1 + 2))"), Some("3"), &[]).await;
}

#[tokio::test]
async fn what_cannot_start_names_the_cause() {
    let mut project = Project::new();
    project.write("data", "");
    for (shell, hint) in [("bsah", "Did you mean bash?"), ("bash -e", "options"), ("./data", "not a program")] {
        let error = project.check(in_shell(shell, "true"), None, &[Code::ShellNotFound]).await.diagnostics.remove(0);
        assert_eq!(error.severity, Severity::Error);
        assert!(error.hint.as_ref().unwrap().contains(hint), "{error:?}");
    }
    project.check(command("echo \0"), None, &[Code::CommandFailed]).await;
    project.environment.directory.push("gone");
    let outcome = project.check(command("true"), None, &[Code::CommandFailed]).await;
    assert!(outcome.diagnostics[0].message.ends_with("gone is not a folder"));
}

#[tokio::test]
async fn a_person_s_text_reaches_a_command_only_as_a_variable() {
    let mut project = Project::new();
    let text = "$(touch ran) `touch ran`";
    let environment = &mut project.environment;
    (environment.agent, environment.model) = (Some("a".to_owned()), Some("m\0".to_owned()));
    (environment.task, environment.instructions) = (Some(text.to_owned()), Some(text.to_owned()));
    let expected = format!("a m {text} {{instructions}} {}", environment.directory.display());
    project
        .check(command(r#"echo "$START_AGENT $START_MODEL $START_TASK" {instructions} $(pwd)"#), Some(&expected), &[])
        .await;
    assert!(!project.has_run());
}

#[tokio::test]
async fn a_timeout_keeps_the_output_and_leaves_no_process() {
    let mut project = Project::new();
    project.environment.command_timeout = Some(600);
    let mut requests = vec![command(STUBBORN), command("trap 'touch ran; echo late; exit' TERM; sleep 600 & wait")];
    requests.iter_mut().for_each(|request| request.section.utd.command_timeout = Some(2));
    let outcomes = gather(requests, &project.environment).await;
    assert_eq!((outcomes[0].text.as_deref(), outcomes[1].text.as_deref()), (Some("early"), Some("")));
    assert_eq!(outcomes[0].diagnostics[0].message, "Command timeout after 2 seconds");
    assert!(project.has_run(), "a command may clean up first");
    until("the grandchild is gone", || !is_alive(&project)).await;
}

#[tokio::test]
async fn cancelling_keeps_the_output_and_starts_nothing_more() {
    let mut project = Project::new();
    project.environment.jobs = 1;
    let requests = vec![command(STUBBORN), command("touch ran"), section("pid", "", ""), section("", "", "p")];
    let (outcomes, ()) = tokio::join!(gather(requests, &project.environment), async {
        until("it has started", || project.path("pid").exists()).await;
        assert!(is_alive(&project));
        project.environment.cancel.cancel();
    });
    let texts: Vec<_> = outcomes.iter().map(|outcome| outcome.text.as_deref()).collect();
    assert_eq!(texts, [Some("early"), None, None, Some("p")]);
    assert!(outcomes[..3].iter().all(|outcome| codes(&outcome.diagnostics) == [Code::Cancelled]));
    assert!(!project.has_run());
    until("the grandchild is gone", || !is_alive(&project)).await;
}

#[tokio::test]
async fn dropping_the_future_leaves_no_process() {
    let project = Project::new();
    let environment = project.environment.clone();
    let task = tokio::spawn(async move { gather(vec![command(STUBBORN)], &environment).await });
    until("it has started", || project.path("pid").exists()).await;
    task.abort();
    until("the grandchild is gone", || !is_alive(&project)).await;
}

#[cfg(target_os = "linux")]
#[tokio::test]
async fn a_child_in_a_group_of_its_own_is_ended_too() {
    let project = Project::new();
    tokio::join!(project.check(command(&format!("set -m; {STUBBORN}")), Some("early"), &[Code::Cancelled]), async {
        until("it has started", || project.path("pid").exists()).await;
        project.environment.cancel.cancel();
    });
    until("the grandchild is gone", || !is_alive(&project)).await;
}

#[tokio::test]
async fn a_background_child_neither_holds_the_render_nor_is_ended() {
    let project = Project::new();
    let script = "(until [ -e go ] || [ ! -e \"$PWD\" ]; do sleep 0.05; done; touch ran) & echo hi";
    project.check(command(script), Some("hi"), &[]).await;
    project.write("go", "");
    until("the child has finished its work", || project.has_run()).await;
}

#[tokio::test]
async fn a_command_that_closes_its_output_is_still_awaited() {
    let request = section("", "echo a; exec >&- 2>&-; sleep 0.2; exit 4", "{command}");
    let outcome = Project::new().check(request, Some("a"), &[Code::CommandFailed]).await;
    assert_eq!(outcome.run.unwrap().ending, Ending::Exited(4));
}

#[tokio::test]
async fn a_crash_is_a_failure() {
    let outcome = Project::new().check(command("kill -KILL $$"), None, &[Code::CommandFailed]).await;
    assert_eq!(outcome.run.unwrap().ending, Ending::Signalled);
}

#[tokio::test]
async fn sections_run_at_once_and_keep_their_order() {
    let meet = |own, other| command(&format!("touch {own}; until [ -e {other} ]; do sleep 0.02; done; echo {own}"));
    let outcomes = gather(vec![meet("z", "a"), meet("a", "z")], &Project::new().environment).await;
    let found: Vec<_> = outcomes.iter().map(|outcome| (outcome.text.as_deref(), outcome.diagnostics.len())).collect();
    assert_eq!(found, [(Some("z"), 0), (Some("a"), 0)]);
}

#[tokio::test]
async fn jobs_limits_how_many_run_and_progress_tells_of_them() {
    let mut project = Project::new();
    let heard = Arc::new(Mutex::new(Vec::new()));
    let log = Arc::clone(&heard);
    project.environment.progress = Some(Arc::new(move |news| log.lock().unwrap().push(news)));
    project.environment.jobs = 1;
    gather(vec![command("echo 1"), section("", "", "p"), command("exit 1")], &project.environment).await;
    let expected = ["echo 1", "exit 1"].map(|name| [Progress::Started(name.into()), Progress::Finished(name.into())]);
    assert_eq!(*heard.lock().unwrap(), expected.as_flattened());
}

#[tokio::test]
async fn endless_output_is_cut_at_a_character() {
    let outcome = Project::new().resolve(command("yes é")).await;
    assert_eq!(codes(&outcome.diagnostics), [Code::LimitExceeded]);
    assert!(outcome.text.unwrap() == "é\n".repeat(MAX_TEXT_BYTES / 3).trim_end());
}

#[tokio::test]
async fn output_as_it_really_comes() {
    let project = Project::new();
    project.check(command(r"printf '\033[1;31mred\033[0m\n'"), Some("red"), &[]).await;
    project.check(command(r"printf 'caf\351'"), Some("café"), &[Code::GuessedEncoding]).await;
    project.check(command(r"printf 'a.rs\0b.rs\0'"), Some("a.rs\nb.rs"), &[Code::GuessedEncoding]).await;
    project.check(command("head -c 64 /dev/zero"), None, &[Code::CommandFailed]).await;
    project.check(section("", "echo x | gzip", "<{command}>"), Some("<>"), &[Code::CommandFailed]).await;
}

#[tokio::test]
async fn run_needs_a_command_but_no_placeholder() {
    let environment = &Project::new().environment;
    let run = run_command(&section("", "echo hi", "unused").section.utd, environment).await.unwrap();
    assert_eq!((run.output.as_str(), run.ending), ("hi", Ending::Exited(0)));
    let error = run_command(&command(" ").section.utd, environment).await.unwrap_err();
    assert_eq!(error.code, Code::UndefinedCommand);
}
