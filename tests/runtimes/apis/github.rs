//! `publish`, to a bare repository and the stand-in.

use std::os::unix::fs::PermissionsExt;

use serde_json::json;

use super::{Published, StandIn};
use crate::common::Ran;
use crate::common::stored::BRANCH;
use crate::use_runtimes;

const TOKEN: &[&str] = &["Authorization: Bearer the-token"];

#[test]
fn a_draft_is_opened_after_a_rate_limit_and_a_rerun_on_a_newer_base_makes_it_ready() {
    let api = StandIn::start();
    let github = Published::new("github", &api.url);
    api.call("POST", "/limit", &[], json!({}));
    let entry = github.publish("half", Some("behaviour_change"), &["--label=java 17", "--reviewer=ada,owner/core"]);
    assert_eq!([&entry["state"], &entry["url"]], ["opened", "https://github.com/owner/shop/pull/1"], "{entry:#}");
    let seen = api.seen();
    assert_eq!([&seen["pulls"][0]["draft"], &seen["limit"]], [true, false]);
    assert_eq!(seen["labels"], json!([{ "labels": ["java 17"] }]));
    assert_eq!(seen["reviewers"], json!([{ "reviewers": ["ada"], "team_reviewers": ["core"] }]));

    assert_eq!(github.fate(), json!({ "state": "open", "red": false, "stale": false, "base_branch": "main" }));
    api.call("POST", "/red", &[], json!({}));
    assert_eq!(github.fate()["red"], true);

    github.project.write("b.txt", "newer");
    github.project.commit();
    github.refuses("17", "push main first");
    github.project.git(&format!("push -q {} main", github.remote));
    assert_eq!(github.publish("17", None, &[])["state"], "updated");
    assert_eq!([github.pushed("a.txt"), github.pushed("b.txt")], ["17", "newer"]);
    let pulls = api.seen()["pulls"].take();
    assert_eq!((pulls.as_array().unwrap().len(), &pulls[0]["draft"]), (1, &json!(false)));
    assert!(pulls[0]["body"].as_str().unwrap().contains("tests that passed before still pass"));
}

#[test]
fn a_refused_push_another_persons_commit_and_a_declined_pull_request_are_respected() {
    let api = StandIn::start();
    let github = Published::new("github", &api.url);
    let on_remote = |arguments: &str| github.project.git(&format!("--git-dir {} {arguments}", github.remote));
    on_remote("config receive.hideRefs refs/heads/portwright");
    github.refuses("17", "check that you may write");
    assert_eq!(api.seen()["pulls"], json!([]));
    on_remote("config --unset receive.hideRefs");
    assert_eq!(github.publish("17", None, &[])["state"], "opened");

    github.project.git(&format!("switch -q {BRANCH}"));
    github.project.write("a.txt", "by hand");
    github.project.commit();
    github.project.git(&format!("push -q {} {BRANCH}", github.remote));
    github.project.git("switch -q main");
    github.refuses("again", "another person's commit");

    api.call("PATCH", "/repos/owner/shop/pulls/1", TOKEN, json!({ "state": "closed" }));
    assert_eq!(github.publish("again", None, &[])["state"], "declined");
    assert_eq!((github.pushed("a.txt").as_str(), api.seen()["pulls"].as_array().unwrap().len()), ("by hand", 1));
}

/// The hook refuses as GitHub does.
#[test]
fn a_token_that_may_not_edit_workflows_delivers_the_rest_and_shows_those_edits() {
    const HOOK: &str = "#!/bin/sh\nread -r _ new _\ntest -z \"$(git log --format=%h main..$new -- .github/workflows)\" && exit\n\
        echo 'refusing to allow a Personal Access Token to create or update workflow `ci.yml` without `workflow` scope'\nexit 1\n";
    const WORKFLOW: &str = "jobs:\n  test:\n    strategy:\n      matrix:\n        python-version: [\"2.7\"]\n";
    let api = StandIn::start();
    let github @ Published { project, scratch, remote, .. } = &Published::new("github", &api.url);
    project.write("shop.py", "def greet():\n    print 'hello'\n");
    project.write("test_shop.py", "import shop\n\ndef test_greets():\n    assert shop.greet() is None\n");
    project.write(".github/workflows/ci.yml", WORKFLOW);
    project.commit();
    project.git(&format!("remote add origin {remote}"));
    project.git("push -q origin main");
    scratch.write("owner/shop.git/hooks/pre-receive", HOOK);
    std::fs::set_permissions(format!("{remote}/hooks/pre-receive"), std::fs::Permissions::from_mode(0o755)).unwrap();

    let mut migrate = github.command("migrate --target=python3 --pr --out=out");
    let said = Ran::of(use_runtimes(migrate.arg(project.path()), scratch.path())).exits(0).stderr;
    assert!(said.split_once("baseline").unwrap().0.contains("the token lacks the scope `workflow`"), "{said}");
    let changed = |options: &str| {
        project.git(&format!("{options} diff --name-only main portwright/python3 -- *.py .github")).text()
    };
    assert_eq!(
        [changed(&format!("--git-dir {remote}")), changed("")],
        ["shop.py\n", ".github/workflows/ci.yml\nshop.py\n"]
    );
    let body = api.seen()["pulls"][0]["body"].as_str().unwrap().to_owned();
    scratch.write("rest.patch", body.split("```").nth(1).expect(&body).trim_start_matches("diff\n"));
    project.git(&format!("apply {}/rest.patch", scratch.path().display()));
    assert_eq!(project.text(".github/workflows/ci.yml"), WORKFLOW.replace("2.7", "3.12"));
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
