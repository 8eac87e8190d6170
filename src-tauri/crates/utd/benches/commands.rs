//! What running commands costs beyond the commands themselves: `cargo bench -p hexloom-utd`.

use std::time::{Duration, Instant};

use hexloom_model::Utd;
use hexloom_utd::{Commands, Environment, Request, Section, default_shell, gather};

fn main() {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().expect("a runtime");
    let run = |command: &str, count: usize| {
        let section = Section { utd: Utd { command: Some(command.to_owned()), ..Utd::default() }, prompt: None };
        let request = Request { name: String::new(), section, approved: true, is_task: false, commands: Commands::Run };
        let outcomes = runtime.block_on(gather(vec![request; count], &Environment::default()));
        assert!(outcomes.iter().all(|outcome| outcome.diagnostics.is_empty()), "{command} failed");
    };
    let run_bare = || {
        let output = std::process::Command::new(default_shell()).args(["-c", "echo hi"]).output();
        assert!(output.is_ok_and(|output| output.status.success()));
    };

    compare(301, ("the bare shell", &run_bare), ("a section of `echo hi`", &|| run("echo hi", 1)));
    compare(5, ("one `sleep 0.5`", &|| run("sleep 0.5", 1)), ("six of them", &|| run("sleep 0.5", 6)));
}

/// The two take turns, so that other work on the machine slows both alike.
fn compare(rounds: usize, base: (&str, &dyn Fn()), other: (&str, &dyn Fn())) {
    let (base_times, other_times) = (0..rounds).map(|_| (time(base.1), time(other.1))).unzip();
    let (base_time, other_time) = (median(base_times), median(other_times));
    let ratio = other_time.div_duration_f64(base_time);
    println!("{}: {base_time:.2?}; {}: {other_time:.2?} ({ratio:.2} times)", base.0, other.0);
}

fn time(work: &dyn Fn()) -> Duration {
    let started = Instant::now();
    work();
    started.elapsed()
}

fn median(mut times: Vec<Duration>) -> Duration {
    times.sort();
    times[times.len() / 2]
}
