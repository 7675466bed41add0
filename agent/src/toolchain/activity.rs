//! Tells from a running command's output how far it has come.

use std::sync::{LazyLock, PoisonError};
use std::time::Instant;

use regex::Regex;

use crate::host::process::Output;
use crate::text::{one_line, regex};

/// Maven starts a module, or Gradle a task.
static PLACE: LazyLock<Regex> =
    LazyLock::new(|| regex(r"^\[INFO\] Building ([^:]+?)(?: +(\[\d+/\d+\]))?$|^> Task (:\S+)"));
static GOAL: LazyLock<Regex> = LazyLock::new(|| regex(r"^\[INFO\] --- (?:maven-)?([\w.-]+?)(?:-plugin)?:[^:]+:(\S+)"));
/// Surefire ends a class.
static CLASS_DONE: LazyLock<Regex> = LazyLock::new(|| regex(r"Tests run: (\d+), .*Time elapsed"));
/// pytest writes a sign for each test.
static SIGNS: LazyLock<Regex> = LazyLock::new(|| regex(r"^([.FEsxX]+)(?: +\[ *\d+%\])?$"));

pub(super) struct Activity {
    step: &'static str,
    started: Instant,
    output: Output,
    /// The bytes of the lines that have been counted.
    read: usize,
    seen: Seen,
}

#[derive(Default, Clone)]
struct Seen {
    place: String,
    goal: String,
    downloads: usize,
    tests: usize,
}

impl Seen {
    fn add(&mut self, line: &str) {
        if let Some(found) = PLACE.captures(line) {
            let parts: Vec<_> = found.iter().skip(1).flatten().map(|part| part.as_str()).collect();
            (self.place, self.goal) = (one_line(&parts.join(" "), 80), String::new());
        } else if let Some(found) = GOAL.captures(line) {
            self.goal = one_line(&format!("{}:{}", &found[1], &found[2]), 60);
        } else if let Some(found) = CLASS_DONE.captures(line) {
            self.tests = self.tests.saturating_add(found[1].parse().unwrap_or(0));
        } else if let Some(found) = SIGNS.captures(line).filter(|_| self.place.is_empty()) {
            self.tests = self.tests.saturating_add(found[1].len());
        } else if ["passed ", "failed ", "skipped "].iter().any(|verdict| line.starts_with(verdict)) {
            // From our reporters for Node.
            self.tests = self.tests.saturating_add(1);
        } else if line.starts_with("[INFO] Downloaded") {
            self.downloads += 1;
        }
    }
}

impl Activity {
    pub fn new(step: &'static str, output: Output) -> Self {
        Self { step, started: Instant::now(), output, read: 0, seen: Seen::default() }
    }

    pub fn describe(&mut self) -> String {
        let unread = self.output.lock().unwrap_or_else(PoisonError::into_inner)[self.read..].to_vec();
        let (whole, open) = unread.split_at(unread.iter().rposition(|&byte| byte == b'\n').map_or(0, |at| at + 1));
        self.read += whole.len();
        String::from_utf8_lossy(whole).lines().for_each(|line| self.seen.add(line));
        let mut seen = self.seen.clone();
        seen.add(&String::from_utf8_lossy(open));

        let seconds = self.started.elapsed().as_secs();
        let count = |number, what| if number == 0 { String::new() } else { format!("{what} so far: {number}") };
        let parts = [
            format!("{} for {}:{:02}", self.step, seconds / 60, seconds % 60),
            seen.place,
            seen.goal,
            count(seen.downloads, "downloads"),
            count(seen.tests, "tests"),
        ];
        parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("; ")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// What is said after each piece of output, without the time.
    fn told(pieces: &[&str]) -> Vec<String> {
        let output = Output::default();
        let mut activity = Activity::new("test", output.clone());
        let after = |piece: &&str| {
            output.lock().unwrap().extend(piece.bytes());
            activity.describe().split_once("; ").map_or("", |(_, rest)| rest).to_owned()
        };
        pieces.iter().map(after).collect()
    }

    #[test]
    fn modules_and_tests_are_counted_once_as_they_come() {
        let maven = [
            "[INFO] Building core 1.0     [2/5]\n[INFO] Downloaded from central: x\n",
            "[INFO] --- maven-surefire-plugin:2.22.2:test (default-test) @ core ---\n\
             [INFO] Tests run: 3, Failures: 0, Errors: 0, Skipped: 0, Time elapsed: 1 s - in A\n\
             [INFO] Tests run: 3, Failures: 0, Errors: 0, Skipped: 0\n[INFO] Building jar: core.jar\n",
        ];
        let last = "core 1.0 [2/5]; surefire:test; downloads so far: 1; tests so far: 3";
        assert_eq!(told(&maven), ["core 1.0 [2/5]; downloads so far: 1", last]);
        assert_eq!(told(&["..F", ". [ 50%]\n."]), ["tests so far: 3", "tests so far: 5"]);
        assert_eq!(told(&["", "> Task :app:test\n"]), ["", ":app:test"]);
    }
}
