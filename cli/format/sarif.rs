//! SARIF 2.1.0, which code scanning services take.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::Path;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use portwright_engine::Pack;
use portwright_engine::run::Scan;
use serde_json::{Value, json};

const ESCAPED_IN_PATH: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'-').remove(b'.').remove(b'_').remove(b'~');

fn artifact(path: &str) -> Value {
    let slashed = path.replace(std::path::MAIN_SEPARATOR, "/");
    let scheme = if Path::new(path).is_absolute() { "file:///" } else { "" };
    json!({ "uri": format!("{scheme}{}", utf8_percent_encode(slashed.trim_start_matches('/'), ESCAPED_IN_PATH)) })
}

/// Braces in a message would be read as placeholders, and brackets as links.
fn message(text: &str, fallback: &str) -> Value {
    let text = if text.is_empty() { fallback } else { text };
    json!({ "text": text.replace('{', "{{").replace('}', "}}").replace("](", "\\](") })
}

pub fn scan(out: &mut dyn Write, scan: &Scan, packs: &[Pack]) -> io::Result<()> {
    let rules: BTreeMap<_, _> =
        packs.iter().flat_map(|pack| &pack.rules).map(|rule| (&rule.meta().id, rule.meta())).collect();
    let descriptions =
        rules.values().map(|rule| json!({ "id": rule.id, "shortDescription": message(&rule.message, &rule.id) }));
    let results = scan.matches.iter().map(|found| {
        let region = json!({ "startLine": found.line, "startColumn": found.column, "endLine": found.end_line, "endColumn": found.end_column });
        json!({
            "ruleId": found.rule,
            "level": rules.get(&found.rule).map_or("warning", |rule| rule.level),
            "message": message(&found.message, &found.rule),
            "locations": [{ "physicalLocation": { "artifactLocation": artifact(&found.path), "region": region } }],
        })
    });
    let notifications = scan.skipped.iter().map(|skipped| {
        json!({
            "level": "warning",
            "message": message(&format!("Skipped: the file {}", skipped.reason), ""),
            "locations": [{ "physicalLocation": { "artifactLocation": artifact(&skipped.path) } }],
        })
    });
    let run = json!({
        "tool": { "driver": { "name": "portwright", "version": env!("CARGO_PKG_VERSION"), "rules": Value::from_iter(descriptions) } },
        "columnKind": "unicodeCodePoints",
        "invocations": [{ "executionSuccessful": true, "toolExecutionNotifications": Value::from_iter(notifications) }],
        "results": Value::from_iter(results),
    });
    super::json::line(
        out,
        &json!({ "$schema": "https://json.schemastore.org/sarif-2.1.0.json", "version": "2.1.0", "runs": [run] }),
    )
}
