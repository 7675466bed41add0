//! Publishing, against a bare repository and a stand-in for GitHub's pull request routes.

use std::sync::{Arc, Mutex};

use portwright_agent::forge::{self, Action, Kind, Published, Publisher};
use portwright_agent::{Class, Outcome, Status};
use serde_json::{Value, json};

use crate::repository::{Repository, git_in};
use crate::server::{self, Answer, Request, Server};
use crate::workspace::{clone_of, commit_in};

const BRANCH: &str = "portwright/java17";

fn outcome(base: &str, head: &str, class: Option<Class>) -> Outcome {
    let written = json!({
        "version": 1, "status": if class.is_none() { Status::Passed } else { Status::Failed }, "class": class,
        "target": "java17", "repository": "shop", "folder": "", "toolchain": "maven", "sandbox": "none",
        "base": base, "base_branch": "main", "branch": BRANCH, "head": head,
        "commits": [{ "id": head, "subject": "Mend", "by": "agent", "turn": 2, "rules": {} }],
        "tests": { "baseline": 4, "passing": 4, "unverified": 1 }, "coverage": { "before": 80.0, "after": 79.5 },
        "problems": [], "diagnostics": [], "log": "", "reproduce": "",
        "unverified": { "tests": ["a.B.parked"], "edits": ["A.java:3"], "checks": [] },
        "leftovers": [{ "rule": "r", "path": "A.java", "line": 9, "column": 1, "end_line": 9, "end_column": 2,
                        "code": "c", "reason": "ask `@everyone`\n# now" }],
        "review": [{ "rule": "base64", "path": "A.java", "line": 3, "corner": "Lines are not wrapped." }], "skipped": [],
        "fixes": { "rules": 1, "repairs": 0, "agent": 2 }, "turns": 2, "cost_usd": 0.25,
        "seconds": 9.0, "seconds_in_builds": 8.0, "seconds_to_green": null, "pull_request": null, "out": "",
    });
    serde_json::from_value(written).unwrap()
}

fn answer(pulls: &mut Vec<Value>, request: &Request) -> Answer {
    if request.authorization() != "Bearer the-token" {
        return server::json(401, json!({ "message": "Bad credentials" }));
    }
    match (request.method.as_str(), request.path.as_str()) {
        ("GET", "/repos/owner/shop/pulls?state=all&per_page=100&head=owner:portwright/java17") => {
            server::json(200, json!(pulls))
        }
        ("POST", "/repos/owner/shop/pulls") if request.json()["head"] == BRANCH && request.json()["base"] == "main" => {
            let (wanted, number) = (request.json(), pulls.len() + 1);
            pulls.push(json!({
                "number": number, "node_id": "PR_1", "state": "open", "merged_at": null, "html_url": format!("pull/{number}"),
                "title": wanted["title"], "body": wanted["body"], "draft": wanted["draft"],
            }));
            server::json(201, pulls[number - 1].clone())
        }
        ("PATCH", "/repos/owner/shop/pulls/1") => {
            pulls[0]["body"] = request.json()["body"].clone();
            server::json(200, pulls[0].clone())
        }
        ("POST", "/graphql") if request.json()["variables"]["id"] == "PR_1" => {
            pulls[0]["draft"] =
                json!(!request.json()["query"].as_str().unwrap().contains("markPullRequestReadyForReview"));
            server::json(200, json!({ "data": {} }))
        }
        _ => server::json(404, json!({ "message": "Not Found" })),
    }
}

struct Github {
    repository: Repository,
    server: Server,
    pulls: Arc<Mutex<Vec<Value>>>,
    remote: String,
}

impl Github {
    fn new() -> Self {
        let repository = Repository::new(&[("a.txt", "8")]);
        let remote = repository.beside("owner/shop.git").to_str().unwrap().to_owned();
        repository.git(&format!("clone -q --bare . {remote}"));
        let pulls = Arc::<Mutex<Vec<Value>>>::default();
        let shared = pulls.clone();
        Self {
            repository,
            server: Server::start(move |request| answer(&mut shared.lock().unwrap(), request)),
            pulls,
            remote,
        }
    }

    fn publish(&self, text: &str, class: Option<Class>) -> anyhow::Result<Published> {
        let workspace = clone_of(&self.repository);
        let outcome = outcome(&workspace.base, &commit_in(&workspace, "a.txt", text), class);
        Publisher::with_token(&self.remote, Kind::Github, Some(&self.server.url()), "the-token".into())?
            .publish(workspace.git(), &outcome)
    }

    fn pushed(&self, path: &str) -> String {
        git_in(self.remote.as_ref(), &["show", &format!("{BRANCH}:{path}")])
    }
}

#[test]
fn a_draft_is_opened_and_a_rerun_on_a_newer_base_makes_it_ready() {
    let github = Github::new();
    let published = github.publish("half", Some(Class::BehaviourChange)).unwrap();
    assert_eq!((published.action, published.url.as_str()), (Action::Opened, "pull/1"));
    assert_eq!(github.pulls.lock().unwrap()[0]["draft"], true);

    github.repository.commit(&[("b.txt", "newer")]);
    assert!(github.publish("17", None).unwrap_err().to_string().contains("push main first"));
    github.repository.git(&format!("push -q {} main", github.remote));
    assert_eq!(github.publish("17", None).unwrap().action, Action::Updated);
    assert_eq!([github.pushed("a.txt"), github.pushed("b.txt")], ["17", "newer"]);
    let pulls = github.pulls.lock().unwrap();
    assert_eq!((pulls.len(), &pulls[0]["draft"]), (1, &json!(false)));
    assert!(pulls[0]["body"].as_str().unwrap().contains("passes Portwright's gate"));
}

#[test]
fn another_persons_commit_is_never_overwritten() {
    let github = Github::new();
    github.publish("17", None).unwrap();
    github.repository.git(&format!("fetch -q {} {BRANCH}:theirs", github.remote));
    github.repository.git("switch -q theirs");
    github.repository.commit(&[("a.txt", "by hand")]);
    github.repository.git(&format!("push -q {} theirs:{BRANCH}", github.remote));
    github.repository.git("switch -q main");
    assert!(github.publish("again", None).unwrap_err().to_string().contains("another person's commit"));
    assert_eq!(github.pushed("a.txt"), "by hand");
}

#[test]
fn a_declined_pull_request_stays_closed() {
    let github = Github::new();
    github.publish("17", None).unwrap();
    github.pulls.lock().unwrap()[0]["state"] = json!("closed");
    assert_eq!(github.publish("again", None).unwrap().action, Action::Declined);
    assert_eq!((github.pushed("a.txt").as_str(), github.pulls.lock().unwrap().len()), ("17", 1));
}

#[test]
fn a_refused_push_says_what_to_check() {
    let github = Github::new();
    git_in(github.remote.as_ref(), &["config", "receive.hideRefs", "refs/heads/portwright"]);
    assert!(github.publish("17", None).unwrap_err().to_string().contains("check that you may write"));
    assert!(github.pulls.lock().unwrap().is_empty());
}

#[test]
fn the_description_says_what_is_unverified_and_keeps_text_as_text() {
    let text = forge::description(&outcome("0123456789abc", "fedcba", Some(Class::TestFlake)));
    for expected in [
        "**not finished**: `test_flake`",
        "| Line coverage | 80.0% | 79.5% |",
        "Cost: $0.25 in 2 turns",
        "- [ ] `A.java:9`: `` ask `@everyone` # now ``\n",
        "`a.B.parked` failed or was skipped",
        "`A.java:3` changed, and no test ran it",
        "`base64`: Lines are not wrapped. At `A.java:3`.",
        "by **the agent**, a model, in turn 2",
    ] {
        assert!(text.contains(expected), "{expected} is not in:\n{text}");
    }
}
