//! `migrate` and `gate`, with real builds in real sandboxes.

mod agent;
mod classes;
mod daytona;
mod gate;
pub mod gitea;
mod java;
mod later_java;
mod later_python;
mod mcp;
mod node;
mod packs;
mod python;
mod registries;
mod results;
mod sabotage;
mod samples;
mod sandboxes;
#[path = "../../../agent/tests/agent/scripted.rs"]
pub mod scripted;
#[path = "../../../agent/tests/agent/server.rs"]
pub mod server;
mod tries;
mod upgrades;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};

use serde_json::Value;

use crate::common::{Folder, Ran};

/// Downloads are kept between runs of the suite. Baselines are not, so that each run takes them.
pub static CACHE: LazyLock<PathBuf> = LazyLock::new(|| {
    let cache = Path::new(env!("CARGO_TARGET_TMPDIR")).join("migrate-cache");
    let _ = std::fs::remove_dir_all(cache.join("baselines"));
    cache
});

/// Builds take turns, so that those with time limits are not starved.
pub fn maven_turn() -> MutexGuard<'static, ()> {
    static MAVEN: Mutex<()> = Mutex::new(());
    MAVEN.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A repository, and a folder for the results of runs on it.
struct Case {
    project: Folder,
    scratch: tempfile::TempDir,
    target: &'static str,
}

impl Case {
    fn new(project: Folder, target: &'static str) -> Self {
        project.git("init -q -b main");
        project.commit();
        Self { project, scratch: tempfile::tempdir().unwrap(), target }
    }

    /// A Python 2 project with this test, and with one statement for the rules to port.
    fn python(test: &str, others: &[(&str, &str)]) -> Self {
        let own = [("shop.py", "def greet():\n    print 'hello'\n"), ("test_shop.py", test)];
        Self::new(Folder::new(own.iter().chain(others).copied()), "python3")
    }

    fn out(&self) -> PathBuf {
        self.scratch.path().join("out")
    }

    fn command(&self, verb: &str, flags: &[&str]) -> Command {
        let mut command = self.project.command(env!("CARGO_BIN_EXE_portwright"));
        command.args([verb, ".", "--target", self.target, "--format", "json", "--out"]).arg(self.out()).args(flags);
        crate::use_runtimes(&mut command, self.scratch.path());
        command
    }

    #[track_caller]
    fn ends(&self, command: &mut Command, class: Option<&str>) -> Value {
        let ran = Ran::of(command);
        let result = ran.json();
        let log = std::fs::read_to_string(self.out().join(result["log"].as_str().unwrap())).unwrap();
        let tail = &log[log.floor_char_boundary(log.len().saturating_sub(5000))..];
        assert_eq!(result["class"].as_str(), class, "{}\n{result:#}\n{tail}", ran.stderr);
        ran.exits(i32::from(class.is_some()));
        result
    }

    #[track_caller]
    fn passes(&self, flags: &[&str]) -> Value {
        self.ends(&mut self.command("migrate", flags), None)
    }

    #[track_caller]
    fn fails(&self, flags: &[&str], class: &str) -> Value {
        self.ends(&mut self.command("migrate", flags), Some(class))
    }

    /// All that the last run wrote to its results folder.
    fn results_text(&self) -> String {
        crate::common::contents(&self.out()).values().map(|bytes| String::from_utf8_lossy(bytes)).collect()
    }
}

const GREETS: &str = "import shop\n\ndef test_greets():\n    assert shop.greet() is None\n";

fn problems(result: &Value) -> Vec<&str> {
    result["problems"].as_array().unwrap().iter().map(|problem| problem["message"].as_str().unwrap()).collect()
}
