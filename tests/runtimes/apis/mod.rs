//! GitHub, GitLab and Langfuse, through stand-ins that hold requests and replies to their published descriptions.

mod github;
mod gitlab;
mod langfuse;

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use serde_json::{Value, json};

use crate::common::stored::{BRANCH, outcome, store};
use crate::common::{Folder, Ran, checkout};
use crate::{Background, program, runtime};

struct StandIn {
    url: String,
    _server: Background,
}

impl StandIn {
    fn start() -> Self {
        let mut command = Command::new(program("apis", "python"));
        command.arg(checkout("tests/runtimes/apis/stand_in.py")).arg(runtime("apis").join("node_modules"));
        let mut server = Background::of(command.stdout(Stdio::piped()));
        let port = BufReader::new(server.0.stdout.take().unwrap()).lines().next().expect("it did not start").unwrap();
        Self { url: format!("http://127.0.0.1:{port}"), _server: server }
    }

    /// Gives the reply, whatever its status.
    fn call(&self, method: &str, route: &str, headers: &[&str], body: Value) -> Value {
        let mut curl = Command::new("curl");
        curl.args([
            "--silent",
            "--noproxy",
            "*",
            "-X",
            method,
            "--json",
            &body.to_string(),
            &format!("{}{route}", self.url),
        ]);
        Ran::of(curl.args(headers.iter().flat_map(|header| ["-H", header]))).exits(0).json()
    }

    fn seen(&self) -> Value {
        self.call("GET", "/seen", &[], json!({}))
    }
}

/// A project whose remote is a bare repository, and whose forge is a stand-in.
struct Published {
    flags: [String; 2],
    project: Folder,
    /// Holds the remote and the results.
    scratch: Folder,
    remote: String,
}

impl Published {
    fn new(forge: &str, api: &str) -> Self {
        let (project, scratch) = (Folder::new([("a.txt", "8")]), Folder::new::<&str, &str>([]));
        let remote = format!("{}/owner/shop.git", scratch.path().display());
        project.git("init -q -b main");
        project.commit();
        project.git(&format!("clone -q --bare . {remote}"));
        Self { flags: [format!("--forge={forge}"), format!("--forge-url={api}")], project, scratch, remote }
    }

    /// Stores a migration that makes `text` of the file, and publishes it.
    fn publish(&self, text: &str, class: Option<&str>, flags: &[&str]) -> Value {
        let commit = |name: &str| self.project.git(&format!("rev-parse {name}")).text().trim().to_owned();
        self.project.git(&format!("switch -q -C {BRANCH}"));
        self.project.write("a.txt", text);
        self.project.git("-c user.email=portwright@localhost commit -q -a -m migrate");
        let changes = json!({ "class": class, "base": commit("main"), "head": commit(BRANCH) });
        store(&self.scratch, "shop", "repairs", Some(&self.remote), &outcome(changes));
        let bundle = self.scratch.path().join("out/shop/repairs/branch.bundle");
        self.project.git(&format!("bundle create -q {} main..{BRANCH}", bundle.display()));
        self.project.git("switch -q main");
        Ran::of(self.command("publish out --draft").args(flags)).json()["pull_requests"][0].take()
    }

    fn command(&self, arguments: &str) -> Command {
        let mut command = self.scratch.command(env!("CARGO_BIN_EXE_portwright"));
        command.args(arguments.split(' ')).arg("--format=json").args(&self.flags);
        command.envs([("GITHUB_TOKEN", "the-token"), ("GITLAB_TOKEN", "the-token")]);
        command
    }

    /// What `report` learns of the pull request.
    fn fate(&self) -> Value {
        let mut report = Ran::of(&mut self.command("report out --pull-requests")).exits(0).json();
        assert_eq!(report["warnings"], json!([]));
        report["runs"][0]["fate"].take()
    }

    #[track_caller]
    fn refuses(&self, text: &str, reason: &str) {
        let entry = self.publish(text, None, &[]);
        assert!(entry["error"].as_str().is_some_and(|error| error.contains(reason)), "{entry:#}");
    }

    fn pushed(&self, path: &str) -> String {
        self.project.git(&format!("--git-dir {} show {BRANCH}:{path}", self.remote)).text()
    }
}
