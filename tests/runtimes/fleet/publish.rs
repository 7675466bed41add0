use serde_json::{Value, json};

use super::Fleet;
use crate::common::Ran;
use crate::migrate::gitea::Gitea;

#[test]
fn the_stored_commits_are_published_on_a_real_gitea_once() {
    let (gitea, names) = (Gitea::start(), ["one", "two"]);
    let fleet = Fleet::of_tiny(&names);
    let with_token = gitea.url.replace("//", &format!("//owner:{}@", gitea.token));
    let mut manifest = "repo,base_commit\n".to_owned();
    let reviewer = json!({ "username": "ada", "email": "ada@example.com", "password": "a-long-password" });
    gitea.call("POST", "/admin/users", reviewer);
    gitea.call("POST", "/orgs", json!({ "username": "acme" }));
    gitea.call("POST", "/orgs/acme/labels", json!({ "name": "port", "color": "#00aabb" }));
    for name in names {
        gitea.call("POST", "/orgs/acme/repos", json!({ "name": name, "private": true, "default_branch": "main" }));
        gitea.call("PUT", &format!("/repos/acme/{name}/collaborators/ada"), json!({}));
        let base = fleet.folder.git(&format!("-C {name} rev-parse HEAD")).text();
        fleet.folder.git(&format!("-C {name} commit -q --allow-empty -m newer"));
        fleet.folder.git(&format!("-C {name} push -q {with_token}/acme/{name}.git main"));
        manifest += &format!("{with_token}/acme/{name}.git,{base}");
    }
    fleet.folder.write("list.csv", manifest);
    let runs = Ran::of(&mut fleet.batch("out", &["--target=python3"])).exits(0).json()["runs"].take();
    let stored = crate::common::contents(&fleet.folder.path().join("out"));
    assert!(stored.values().all(|bytes| !String::from_utf8_lossy(bytes).contains(&gitea.token)));

    let publish = |flags: &[&str]| {
        let mut command = fleet.command(env!("CARGO_BIN_EXE_portwright"));
        command
            .args("publish out --forge gitea --format json --label port --label new --reviewer ada".split(' '))
            .args(flags);
        let summary = Ran::of(command.env("GITEA_TOKEN", &gitea.token)).exits(0).json();
        [0, 1].map(|place| summary["pull_requests"][place]["state"].as_str().unwrap().to_owned())
    };
    let pulls = |name: &str| gitea.call("GET", &format!("/repos/acme/{name}/pulls?state=all"), json!({}));
    assert_eq!(publish(&["--dry-run"]), ["would_publish"; 2]);
    assert_eq!(pulls("one"), json!([]));
    assert_eq!(publish(&["--limit=1"]), ["opened", "waiting"]);
    assert_eq!(publish(&[]), ["unchanged", "opened"]);
    // As on another machine.
    let receipt = format!("out/{}/repairs/published.json", runs[0]["id"].as_str().unwrap());
    std::fs::remove_file(fleet.folder.path().join(receipt)).unwrap();
    assert_eq!(publish(&[]), ["updated", "unchanged"]);

    for (place, name) in names.into_iter().enumerate() {
        let result: Value = serde_json::from_str(&fleet.file("out", &runs[place], "result.json")).unwrap();
        let pulls = pulls(name);
        assert_eq!((pulls.as_array().unwrap().len(), &pulls[0]["head"]["sha"]), (1, &result["head"]));
        let labels = pulls[0]["labels"].as_array().unwrap().iter().map(|it| format!("{} {}", it["name"], it["color"]));
        assert_eq!(Vec::from_iter(labels), [r#""new" "ededed""#, r#""port" "00aabb""#]);
        assert_eq!(pulls[0]["requested_reviewers"][0]["login"], "ada");
    }

    let states = || {
        let mut command = fleet.command(env!("CARGO_BIN_EXE_portwright"));
        command.args("report out --pull-requests --forge gitea --format text".split(' '));
        Ran::of(command.env("GITEA_TOKEN", &gitea.token)).exits(0).text().lines().last().unwrap().to_owned()
    };
    let head = pulls("one")[0]["head"]["sha"].as_str().unwrap().to_owned();
    gitea.call("POST", &format!("/repos/acme/one/statuses/{head}"), json!({ "state": "failure", "context": "ci" }));
    gitea.call("PATCH", "/repos/acme/two/pulls/1", json!({ "state": "closed" }));
    assert_eq!(states(), "Pull requests: 1 open (1 red, 1 stale), 0 merged, 1 closed");

    let mut remake = fleet.batch("out", &["--target=python3", "--remake-stale", "--forge=gitea"]);
    let remade = Ran::of(remake.env("GITEA_TOKEN", &gitea.token)).exits(0).json()["runs"].take();
    assert_eq!((remade.as_array().unwrap().len(), &remade[0]["id"]), (1, &runs[0]["id"]));
    fleet.folder.git(&format!("-C one fetch -q {with_token}/acme/one.git portwright/python3"));
    assert_eq!(
        fleet.folder.git("-C one rev-parse FETCH_HEAD^").text(),
        fleet.folder.git("-C one rev-parse main").text()
    );
    assert!(states().ends_with("0 stale), 0 merged, 1 closed"));
}
