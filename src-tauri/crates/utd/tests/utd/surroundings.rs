//! What depends on the home folder, the login shell and the folders above.

use std::path::PathBuf;

use hexloom_model::Code;
use hexloom_utd::{Config, adopt_login_path, installed_shells, project_root};

use crate::project::{Project, command, section};

/// Variables belong to a whole process, so this runs the calling test again in one that has a scratch home.
/// There it returns that home, and here None.
fn own_home(variables: &[(&str, &str)]) -> Option<PathBuf> {
    if let Some(home) = std::env::var_os("HEXLOOM_TEST_HOME") {
        return Some(home.into());
    }
    let home = Project::new();
    let done = std::process::Command::new(std::env::current_exe().unwrap())
        .args(["--exact", std::thread::current().name().unwrap()])
        .current_dir(home.path(""))
        .env_remove("XDG_CONFIG_HOME")
        .envs([("HOME", home.environment.directory.clone()), ("HEXLOOM_TEST_HOME", home.path(""))])
        .envs(variables.iter().copied())
        .output()
        .unwrap();
    let report = String::from_utf8_lossy(&done.stdout);
    assert!(done.status.success() && report.contains("1 passed"), "{report}");
    None
}

#[tokio::test]
async fn a_tilde_is_the_home_folder() {
    let Some(home) = own_home(&[]) else { return };
    std::fs::write(home.join("f"), "home").unwrap();
    let project = Project::new();
    project.write("~f", "project");
    project.check(section("~/f", "", ""), Some("home"), &[]).await;
    project.check(section("~f", "", ""), Some("project"), &[]).await;
}

#[test]
fn a_project_s_config_lies_over_the_global_one() {
    let Some(home) = own_home(&[("XDG_CONFIG_HOME", "relative")]) else { return };
    let project = Project::new();
    let load = || Config::load(&project.path("")).unwrap();
    assert_eq!(load().select(None, None).unwrap_err().code, Code::NotFound);

    std::fs::create_dir_all(home.join(".config/start")).unwrap();
    let global = "[settings]\ncommand_timeout = 5\ndefault_agent = 'a'\n[context]\nreplaced.command = 'x'\n\
                  bare.command = 'x'\nown.command = 'x'\nown.shell = 'sh'\nnote.file = 'x'";
    std::fs::write(home.join(".config/start/config.toml"), global).unwrap();
    for (shell, bare_is_trusted) in [("", true), ("bash", true), ("./own", false)] {
        let local = format!("[settings]\nshell = '{shell}'\ndefault_agent = 'b'\n[context.new]\n[context.replaced]");
        project.write(".start/config.toml", local);
        let config = load();
        let found: Vec<_> = config.sections.iter().map(|section| (section.name.as_str(), section.trusted)).collect();
        assert_eq!(
            found,
            [("replaced", false), ("bare", bare_is_trusted), ("own", true), ("note", true), ("new", false)]
        );
        assert_eq!((config.command_timeout, config.default_agent.as_deref()), (Some(5), Some("b")));
        assert_eq!(config.effective_shell(&config.sections[1]).unwrap_or_default(), shell);
        assert_eq!(config.effective_shell(&config.sections[2]), Some("sh"));
        assert_eq!(config.diagnostics, []);
    }
}

#[tokio::test]
async fn a_window_finds_the_programs_of_a_noisy_login_shell() {
    let Some(home) = own_home(&[("SHELL", "/bin/bash")]) else { return };
    std::fs::create_dir(home.join("tools")).unwrap();
    std::os::unix::fs::symlink("/bin/sh", home.join("tools/python2")).unwrap();
    let profile = "printf 'Welcome'; read answer; set -x; case $- in *i*) PATH=~/tools:$PATH;; esac";
    std::fs::write(home.join(".bash_profile"), profile).unwrap();
    adopt_login_path();
    assert!(installed_shells().contains(&"python2".to_owned()));
    Project::new().check(command("command -v python2"), home.join("tools/python2").to_str(), &[]).await;
}

#[test]
fn the_project_root_is_the_nearest_marked_folder() {
    let project = Project::new();
    for file in [".start/config.toml", "a/b/.git", "a/b/c/f", "a/d/f"] {
        project.write(file, "");
    }
    for (start, root) in [("a/b/c", "a/b"), ("a/b", "a/b"), ("a/d", ""), ("a/b/../d", "")] {
        assert_eq!(project_root(&project.path(start)), Some(project.path(root)), "{start}");
    }
}
