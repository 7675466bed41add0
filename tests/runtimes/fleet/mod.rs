//! `batch`, `publish`, `report` and `kubernetes`, with real builds, servers and a browser.

mod batch;
mod kubernetes;
mod oracles;
mod page;
mod publish;
mod shared_rules;

use std::process::Command;

use serde_json::{Value, json};

use crate::common::{Folder, Ran, contents};

/// A folder with repositories and their manifest, `list.csv`.
pub struct Fleet {
    folder: Folder,
}

/// A Python 2 project with a test that passes, and one statement for the rules to port.
fn tiny() -> Folder {
    let test = "import shop\n\ndef test_greets():\n    assert shop.greet() is None\n";
    Folder::new([("shop.py", "def greet():\n    print 'hello'\n"), ("test_shop.py", test)])
}

impl Fleet {
    /// Each is a name, a target and a project.
    fn new<'n>(projects: impl IntoIterator<Item = (&'n str, &'n str, Folder)>) -> Self {
        let (folder, mut manifest) = (Folder::new::<&str, &str>([]), "repo,target\n".to_owned());
        for (name, target, project) in projects {
            contents(project.path())
                .iter()
                .for_each(|(path, bytes)| folder.write(format!("{name}/{}", path.display()), bytes));
            for step in ["init -q -b main", "add -A", "commit -q -m start"] {
                folder.git(&format!("-C {name} {step}"));
            }
            manifest += &format!("./{name},{target}\n");
        }
        folder.write("list.csv", manifest);
        Self { folder }
    }

    pub fn of_tiny(names: &[&str]) -> Self {
        Self::new(names.iter().map(|&name| (name, "python3", tiny())))
    }

    fn command(&self, program: &str) -> Command {
        let mut command = self.folder.command(program);
        crate::use_runtimes(&mut command, self.folder.path());
        command
    }

    pub fn batch(&self, out: &str, flags: &[&str]) -> Command {
        let mut command = self.command(env!("CARGO_BIN_EXE_portwright"));
        command.args(["batch", "list.csv", "--format", "json", "--out", out]).args(flags);
        command
    }

    /// A file that was stored for `run`, which is an entry of a batch's or a report's `runs`.
    pub fn file(&self, out: &str, run: &Value, name: &str) -> String {
        self.folder.text(&format!("{out}/{}/{}/{name}", run["id"].as_str().unwrap(), run["arm"].as_str().unwrap()))
    }

    /// The report's runs, less their times.
    fn reported(&self, folders: &str) -> Vec<Value> {
        let mut report = self.folder.portwright(&format!("report {folders} --format json")).exits(0).json();
        assert_eq!(report["warnings"], json!([]));
        let mut runs: Vec<Value> = serde_json::from_value(report["runs"].take()).unwrap();
        runs.iter_mut().for_each(|run| (run["seconds"], run["seconds_to_green"]) = (Value::Null, Value::Null));
        runs
    }
}

/// Each run's class, else its error, else its status.
fn verdicts(ran: &Ran) -> Vec<String> {
    let verdict =
        |run: &Value| ["class", "error", "status"].iter().find_map(|key| run[key].as_str()).unwrap().to_owned();
    ran.json()["runs"].as_array().unwrap().iter().map(verdict).collect()
}
