use portwright_agent::outcome::{Author, Fixes};
use portwright_agent::trace::hunks::{self, Layer};
use portwright_agent::trace::{Kind, Trace, otlp};
use portwright_engine::Safety;
use portwright_engine::run::Edited;
use serde_json::json;

use crate::repository::Repository;
use crate::server::{self, Server};
use crate::workspace::{clone_of, commit_in};

#[test]
fn every_line_of_the_final_diff_has_its_author() {
    let path = "a \"b\".txt";
    let repository = Repository::new(&[(path, "1\n-- 2\n3\n4\n5\n6\n7\n")]);
    let workspace = clone_of(&repository);
    let diff = |from: &str, to: &str| hunks::parse(&workspace.diff(&["-U0"], from, to).unwrap());
    let edit = |rule: &str, line| Edited {
        rule: rule.into(),
        path: path.into(),
        line,
        column: 1,
        end_line: line,
        end_column: 2,
        replacement: String::new(),
        change: line,
        safety: Safety::Safe,
    };
    let authors =
        [Author::Rules { pack: "p".into() }, Author::Repair { rule: "mend".into() }, Author::Agent { turn: 3 }];
    let steps = [
        ("1\n++ two\n2b\n3\n4\nfive\n6\n7\n", vec![edit("second", 2), edit("fifth", 5)]),
        ("0\n1\n++ two\n2b\n3\n4\nfive\n6\n7\n", vec![edit("mend", 1)]),
        ("0\n1\n++ two\n2b\n3\n4\nFIVE\n6\n", vec![]),
    ];
    let mut layers = Vec::new();
    for (author, (text, edits)) in authors.iter().zip(steps) {
        let parent = workspace.head().unwrap();
        layers.push(Layer { author: author.clone(), diff: diff(&parent, &commit_in(&workspace, path, text)), edits });
    }
    let (found, fixes) = hunks::attribute(&diff(&workspace.base, "HEAD"), &Vec::from_iter(&layers));
    let found: Vec<_> = found
        .iter()
        .map(|hunk| {
            (
                hunk.path.as_str(),
                hunk.old_line,
                hunk.authors.clone(),
                Vec::from_iter(hunk.rules.iter().map(String::as_str)),
            )
        })
        .collect();
    let [rules, repair, agent] = authors;
    assert_eq!(
        found,
        [
            (path, 1, vec![repair], vec!["mend"]),
            (path, 2, vec![rules.clone()], vec!["second"]),
            (path, 5, vec![rules, agent.clone()], vec!["fifth"]),
            (path, 7, vec![agent], vec![]),
        ]
    );
    assert_eq!(fixes, Fixes { derived: 0, shared: 0, rules: 4, repairs: 1, agent: 2 });
}

#[test]
fn a_trace_goes_to_the_endpoint_in_otlps_json() {
    let langfuse = Server::start(|request| {
        let is_known = request.method == "POST" && request.path == "/api/public/otel/v1/traces";
        server::json(
            if !is_known {
                404
            } else if request.authorization() == "Basic cGs6c2s=" {
                200
            } else {
                401
            },
            json!({}),
        )
    });
    let trace = Trace::new("migrate shop");
    let stage = trace.begin(Kind::Stage, "baseline");
    trace.begin(Kind::Command, "test").end(json!({ "network": false, "tests": 3, "coverage": 0.5 }));
    drop(stage);
    let record = trace.record(json!({ "status": "passed", "class": null }), Vec::new());

    let endpoint = format!("{}/api/public/otel", langfuse.url());
    let export = |key: &str| otlp::export(&record, &endpoint, &[("Authorization".into(), key.into())].into());
    assert!(export("Basic wrong").unwrap_err().to_string().contains("401"));
    export("Basic cGs6c2s=").unwrap();

    let request = langfuse.requests().pop().unwrap();
    assert_eq!(request.headers["content-type"], "application/json");
    let body = request.json();
    let spans = body["resourceSpans"][0]["scopeSpans"][0]["spans"].as_array().unwrap();
    let is_hex = |value: &serde_json::Value, length| {
        value.as_str().is_some_and(|id| id.len() == length && id.chars().all(|digit| digit.is_ascii_hexdigit()))
    };
    assert!(spans.iter().all(|span| is_hex(&span["traceId"], 32) && is_hex(&span["spanId"], 16)));
    assert_eq!(
        spans.iter().map(|span| &span["parentSpanId"]).collect::<Vec<_>>(),
        [&json!(""), &spans[0]["spanId"], &spans[1]["spanId"]]
    );
    let values: Vec<_> =
        spans[2]["attributes"].as_array().unwrap()[..3].iter().map(|attribute| attribute["value"].clone()).collect();
    assert_eq!(values, [json!({ "boolValue": false }), json!({ "intValue": "3" }), json!({ "doubleValue": 0.5 })]);
    let name = json!({ "key": "langfuse.trace.name", "value": { "stringValue": "migrate shop" } });
    assert!(spans.iter().all(|span| span["attributes"].as_array().unwrap().contains(&name)));
}

#[test]
fn spans_that_a_collector_rejects_are_reported() {
    let reply = json!({ "partialSuccess": { "rejectedSpans": "1", "errorMessage": "too old" } });
    let collector = Server::start(move |_| server::json(200, reply.clone()));
    let error = otlp::export(&Trace::new("run").record(json!({}), Vec::new()), &collector.url(), &Default::default())
        .unwrap_err();
    assert_eq!(error.to_string(), "the collector rejected 1 spans: \"too old\"");
}
