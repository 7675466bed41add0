//! `publish`, to a bare repository and the stand-in.

use serde_json::{Value, json};

use super::StandIn;
use crate::common::stored::{BRANCH, outcome, store};
use crate::common::{Folder, Ran};

const TOKEN: &[&str] = &["Authorization: Bearer the-token"];

struct Github {
    api: StandIn,
    project: Folder,
    /// Holds the remote and the results.
    scratch: Folder,
    remote: String,
}

impl Github {
    fn new() -> Self {
        let (project, scratch) = (Folder::new([("a.txt", "8")]), Folder::new::<&str, &str>([]));
        let remote = format!("{}/owner/shop.git", scratch.path().display());
        project.git("init -q -b main");
        project.commit();
        project.git(&format!("clone -q --bare . {remote}"));
        Self { api: StandIn::start(), project, scratch, remote }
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
        let mut command = self.scratch.command(env!("CARGO_BIN_EXE_portwright"));
        command.args(["publish", "out", "--draft", "--format=json", "--forge=github", "--forge-url", &self.api.url]);
        Ran::of(command.args(flags).env("GITHUB_TOKEN", "the-token")).json()["pull_requests"][0].take()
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

#[test]
fn a_draft_is_opened_after_a_rate_limit_and_a_rerun_on_a_newer_base_makes_it_ready() {
    let github = Github::new();
    github.api.call("POST", "/limit", &[], json!({}));
    let entry = github.publish("half", Some("behaviour_change"), &["--label=java 17", "--reviewer=ada,owner/core"]);
    assert_eq!([&entry["state"], &entry["url"]], ["opened", "https://github.com/owner/shop/pull/1"], "{entry:#}");
    let seen = github.api.seen();
    assert_eq!([&seen["pulls"][0]["draft"], &seen["limit"]], [true, false]);
    assert_eq!(seen["labels"], json!([{ "labels": ["java 17"] }]));
    assert_eq!(seen["reviewers"], json!([{ "reviewers": ["ada"], "team_reviewers": ["core"] }]));

    github.project.write("b.txt", "newer");
    github.project.commit();
    github.refuses("17", "push main first");
    github.project.git(&format!("push -q {} main", github.remote));
    assert_eq!(github.publish("17", None, &[])["state"], "updated");
    assert_eq!([github.pushed("a.txt"), github.pushed("b.txt")], ["17", "newer"]);
    let pulls = github.api.seen()["pulls"].take();
    assert_eq!((pulls.as_array().unwrap().len(), &pulls[0]["draft"]), (1, &json!(false)));
    assert!(pulls[0]["body"].as_str().unwrap().contains("tests that passed before still pass"));
}

#[test]
fn a_refused_push_another_persons_commit_and_a_declined_pull_request_are_respected() {
    let github = Github::new();
    let on_remote = |arguments: &str| github.project.git(&format!("--git-dir {} {arguments}", github.remote));
    on_remote("config receive.hideRefs refs/heads/portwright");
    github.refuses("17", "check that you may write");
    assert_eq!(github.api.seen()["pulls"], json!([]));
    on_remote("config --unset receive.hideRefs");
    assert_eq!(github.publish("17", None, &[])["state"], "opened");

    github.project.git(&format!("switch -q {BRANCH}"));
    github.project.write("a.txt", "by hand");
    github.project.commit();
    github.project.git(&format!("push -q {} {BRANCH}", github.remote));
    github.project.git("switch -q main");
    github.refuses("again", "another person's commit");

    github.api.call("PATCH", "/repos/owner/shop/pulls/1", TOKEN, json!({ "state": "closed" }));
    assert_eq!(github.publish("again", None, &[])["state"], "declined");
    assert_eq!((github.pushed("a.txt").as_str(), github.api.seen()["pulls"].as_array().unwrap().len()), ("by hand", 1));
}

#[test]
fn the_stand_in_refuses_what_the_description_does() {
    let api = StandIn::start();
    for (method, route, body, reason) in [
        ("POST", "/repos/o/r/pulls", json!({ "title": "t", "head": "h" }), "'base' is a required property"),
        ("POST", "/repos/o/r/pulls", json!({ "title": "t", "head": "h", "base": "b", "draft": "yes" }), "boolean"),
        ("PATCH", "/repos/o/r/pulls/1", json!({ "draft": false }), "there is no field"),
        ("GET", "/repos/o/r/pulls?state=merged", json!({}), "is not one of"),
        ("POST", "/repos/o/r/pulls/1/labels", json!({}), "there is no post"),
        ("POST", "/graphql", json!({ "query": "mutation { markReady { clientMutationId } }" }), "Cannot query field"),
    ] {
        let reply = api.call(method, route, TOKEN, body).to_string();
        assert!(reply.contains(reason), "{route}: {reply}");
    }
}
