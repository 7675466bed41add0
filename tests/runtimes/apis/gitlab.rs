//! `publish` and `report` against a stand-in for GitLab. Its routes and names are those of GitLab's OpenAPI description,
//! `doc/api/openapi/openapi_v2.yaml` in its repository, and it refuses any other.

use serde_json::{Value, json};

use super::Published;
use crate::migrate::server::{self, Answer, Request, Server};

const ROUTE: &str = "/api/v4/projects/owner/shop/merge_requests";
const CREATED: [&str; 4] = ["title", "description", "source_branch", "target_branch"];
const UPDATED: [&str; 4] = ["title", "description", "add_labels", "reviewer_ids"];

/// `own` is the merge request of the repository itself, once there is one.
fn answer(request: &Request, own: &mut Value) -> Answer {
    let fork = json!({
        "iid": 1, "web_url": "", "title": "", "state": "closed", "target_branch": "main", "sha": null,
        "source_project_id": null, "target_project_id": 4,
    });
    let mut take = |known: [&str; 4]| {
        for (name, value) in request.json().as_object().unwrap() {
            assert!(known.contains(&&**name), "GitLab has no field {name}");
            own[name] = value.clone();
        }
    };
    let reply = match (&*request.method, request.path.strip_prefix(ROUTE).unwrap_or(&request.path)) {
        _ if request.authorization() != "Bearer the-token" => return server::json(401, json!({})),
        ("GET", "?state=all&per_page=100&source_branch=portwright/java17") => {
            json!(Vec::from_iter([&*own, &fork].into_iter().filter(|it| !it["title"].is_null())))
        }
        ("GET", "/api/v4/users?username=ada") => json!([{ "id": 9 }]),
        ("GET", "/api/v4/users?username=nobody") => json!([]),
        ("GET", "/2") => own.clone(),
        ("POST", "") | ("PUT", "/2") => {
            take(if request.method == "POST" { CREATED } else { UPDATED });
            own.clone()
        }
        _ => return server::json(404, json!({})),
    };
    server::json(200, reply)
}

#[test]
fn a_draft_is_opened_with_labels_and_reviewers_made_ready_and_reported_as_red() {
    let mut own = json!({
        "iid": 2, "web_url": "https://gitlab.com/owner/shop/-/merge_requests/2", "state": "opened", "sha": "0a1b",
        "source_project_id": 4, "target_project_id": 4, "reviewers": [{ "id": 3 }], "head_pipeline": { "status": "failed" },
    });
    let server = Server::start(move |request| answer(request, &mut own));
    let gitlab = Published::new("gitlab", &format!("{}/api/v4", server.url()));
    let sent = || Vec::from_iter(server.requests().iter().filter(|it| it.method != "GET").map(Request::json));

    let entry = gitlab.publish("half", Some("behaviour_change"), &["--label=java 17", "--reviewer=ada"]);
    assert_eq!(entry["state"], "opened", "{entry:#}");
    let created = &sent()[0];
    assert_eq!([&created["title"], &created["target_branch"]], ["Draft: Migrate to Java 17", "main"]);
    assert_eq!(sent()[1..], [json!({ "add_labels": ["java 17"] }), json!({ "reviewer_ids": [3, 9] })]);

    assert_eq!(gitlab.publish("17", None, &[])["state"], "updated");
    assert_eq!((&sent()[3]["title"], &*gitlab.pushed("a.txt")), (&json!("Migrate to Java 17"), "17"));
    assert_eq!(gitlab.fate(), json!({ "state": "open", "red": true, "stale": false, "base_branch": "main" }));
    assert!(
        gitlab.publish("18", None, &["--reviewer=nobody"])["error"].to_string().contains("GitLab has no user nobody")
    );
}
