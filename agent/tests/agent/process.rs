#![cfg(target_os = "linux")]

use std::process::Command;
use std::time::Duration;

use portwright_agent::host::process;
use portwright_agent::host::process::{Ending, Finished, Limits};

const LIMITS: Limits = Limits { time: Duration::from_secs(120), memory: 1 << 30, output: 1 << 20 };

fn run(script: &str, limits: Limits) -> Finished {
    let mut command = Command::new("sh");
    command.args(["-c", script]);
    process::run(command, limits).unwrap()
}

fn assert_all_end(processes: &str) {
    let is_running =
        |id: &str| std::fs::read_to_string(format!("/proc/{id}/stat")).is_ok_and(|state| !state.contains(") Z "));
    assert!(!processes.is_empty());
    let ended = (0..600).any(|_| {
        std::thread::sleep(Duration::from_millis(50));
        !processes.lines().any(is_running)
    });
    assert!(ended, "{processes}");
}

#[test]
fn both_streams_and_the_status_come_back() {
    let finished = run("echo out; echo err >&2; exit 3", LIMITS);
    assert_eq!((finished.ending, finished.output.as_str()), (Ending::Exited(3), "out\nerr\n"));
}

#[test]
fn a_command_that_hangs_is_killed_with_its_children() {
    let finished =
        run("sleep 300 & echo $!; setsid sleep 300 & echo $!; wait", Limits { time: Duration::from_secs(3), ..LIMITS });
    assert_eq!(finished.ending, Ending::OutOfTime);
    assert_all_end(&finished.output);
}

#[test]
fn what_a_command_leaves_running_is_killed() {
    let finished = run("sleep 300 & echo $!", LIMITS);
    assert!(finished.succeeded());
    assert_all_end(&finished.output);
}

#[test]
fn output_and_memory_are_limited() {
    let flood = run("yes", LIMITS);
    assert_eq!((flood.ending, flood.output.len()), (Ending::TooMuchOutput, LIMITS.output + 1));
    let hog = run(
        "(text=$(head -c 30000000 /dev/zero | tr '\\0' x); sleep 300; echo $text) & wait",
        Limits { memory: 20 << 20, ..LIMITS },
    );
    assert_eq!(hog.ending, Ending::OutOfMemory);
}

#[test]
fn quoted_words_come_back_unchanged() {
    let word = "it's $(a) `b` \"c\" \\ *\n;";
    assert_eq!(run(&process::shell_line(["printf", "%s|%s", word, ""]), LIMITS).output, format!("{word}|"));
}
