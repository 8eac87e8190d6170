//! The clipboard of a real X server, pasted from by another program.

use std::io::{BufRead, BufReader};
use std::process::Child;

use nix::sys::signal::Signal;

use crate::support::{Sandbox, signal, wait_until};

struct Display {
    server: Child,
    name: String,
}

impl Display {
    fn start(sandbox: &Sandbox) -> Self {
        let options = ["-displayfd", "1", "-nolisten", "tcp", "-noreset"];
        let mut server = sandbox.program("Xvfb").args(options).spawn().expect("Xvfb is installed");
        let number = BufReader::new(server.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Self { server, name: format!(":{number}") }
    }
}

impl Drop for Display {
    fn drop(&mut self) {
        signal(&self.server, Signal::SIGTERM);
        let _ = self.server.wait();
    }
}

/// How many processes have stayed behind for this sandbox.
fn servers(sandbox: &Sandbox) -> usize {
    let own = format!("HEXLOOM_HOME={}", sandbox.path("home").display());
    let holds =
        |path, text: &str| std::fs::read(path).is_ok_and(|bytes| String::from_utf8_lossy(&bytes).contains(text));
    let processes = std::fs::read_dir("/proc").unwrap().flatten().map(|entry| entry.path());
    processes.filter(|at| holds(at.join("cmdline"), "--serve-clipboard") && holds(at.join("environ"), &own)).count()
}

#[test]
fn a_copy_outlives_the_program_and_no_longer_than_it_is_needed() {
    let sandbox = Sandbox::new();
    let display = Display::start(&sandbox);
    let on_display = |line: &str| sandbox.shell(&format!("export DISPLAY={}; {line}", display.name));
    sandbox.write("long.txt", "検索 é\n".repeat(50_000));
    sandbox.add("1", "Long", &["--content-file", "long.txt"]);
    sandbox.add("2", "Short", &[]);
    for tile in ["1", "2"] {
        // The pipe is also passed down as descriptor 3, and `cat` ends only when nobody holds it.
        let ran = on_display(&format!("set -o pipefail; hexloom render {tile} --copy 3>&1 | cat"));
        assert_eq!((ran.status, ran.stdout.as_str(), ran.stderr.as_str()), (Some(0), "", ""));
        for _ in 0..2 {
            let pasted = on_display("xclip -selection clipboard -out").stdout;
            assert!(pasted + "\n" == sandbox.text(&["render", tile]), "the paste of {tile} differs");
        }
        wait_until("only the last copy is served", || servers(&sandbox) == 1);
    }
    drop(display);
    wait_until("nothing is left after the display", || servers(&sandbox) == 0);
}

#[test]
fn a_desktop_that_is_not_there_is_an_error() {
    let sandbox = Sandbox::new();
    sandbox.add("1", "T", &[]);
    sandbox.shell("WAYLAND_DISPLAY=$PWD/no-socket hexloom render 1 --copy --json").failure("io-error");
    assert_eq!(servers(&sandbox), 0);
}
