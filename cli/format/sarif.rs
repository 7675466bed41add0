//! SARIF 2.1.0, which code scanning services take.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::Path;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use portwright_agent::files;
use portwright_engine::run::{Match, Scan};
use portwright_engine::{Meta, Pack};
use serde_json::{Value, json};

/// GitHub refuses a file with more.
const MOST_RESULTS: usize = 25_000;
/// In characters, for GitHub. Escaping can double a text.
const LONGEST_DESCRIPTION: usize = 1024;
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

/// GitHub's `primaryLocationLineHash` of each line. Its upload action warns of any other value, and alerts that were
/// uploaded without one are known by this.
fn line_hashes(text: &str) -> Vec<String> {
    const WINDOW: usize = 100;
    let text = text.replace("\r\n", "\n").replace('\r', "\n").replace([' ', '\t'], "");
    let mut units: Vec<_> = text.encode_utf16().chain([u16::MAX]).collect();
    let starts: Vec<_> = (0..units.len()).filter(|&at| at == 0 || units[at - 1] == u16::from(b'\n')).collect();
    units.extend([0; WINDOW]);
    let mut counts = BTreeMap::<u64, usize>::new();
    let hash_from = |start: usize| {
        let hash =
            units[start..][..WINDOW].iter().fold(0u64, |hash, &unit| hash.wrapping_mul(37).wrapping_add(unit.into()));
        format!("{hash:x}:{}", counts.entry(hash).and_modify(|count| *count += 1).or_insert(1))
    };
    starts.into_iter().map(hash_from).collect()
}

fn description(rule: &Meta) -> Value {
    let text = if rule.message.is_empty() { &rule.id } else { &*rule.message };
    let full =
        rule.corner.iter().fold(text.to_owned(), |text, corner| format!("{text}\n\nWhere the fix differs: {corner}"));
    let advice = match rule.safety {
        Some(_) => "`portwright rewrite`, with the same rules, shows the fix or says why there is none.",
        None => "This rule has no fix, so change the code by hand.",
    };
    let cut = |text: &str| {
        let kept = text.char_indices().nth(LONGEST_DESCRIPTION / 2).map_or(text, |(end, _)| &text[..end]);
        message(kept, "")
    };
    json!({
        "id": rule.id,
        "shortDescription": cut(text),
        "fullDescription": cut(&full),
        "help": message(&format!("{full}\n\n{advice}"), ""),
        "defaultConfiguration": { "level": rule.level },
    })
}

pub fn scan(out: &mut dyn Write, scan: &Scan, packs: &[Pack]) -> io::Result<()> {
    let rules: BTreeMap<_, _> =
        packs.iter().flat_map(|pack| &pack.rules).map(|rule| (&rule.meta().id, rule.meta())).collect();
    let descriptions = rules.values().map(|rule| description(rule));
    let level = |found: &Match| rules.get(&found.rule).map_or("warning", |rule| rule.level);
    let mut kept: Vec<_> = scan.matches.iter().collect();
    let mut left_out = None;
    if kept.len() > MOST_RESULTS {
        kept.sort_by_key(|found| ["error", "warning", "note"].iter().position(|known| *known == level(found)));
        let text = format!(
            "GitHub takes {MOST_RESULTS} results, so the least severe {} are left out; --format json has them all",
            kept.drain(MOST_RESULTS..).len()
        );
        super::note("warning", &text);
        left_out = Some(json!({ "level": "warning", "message": message(&text, "") }));
    }
    let mut hashed = ("", Vec::new());
    let results = kept.into_iter().map(|found| {
        if hashed.0 != found.path {
            hashed = (&found.path, line_hashes(&files::read_lossy(&found.path).unwrap_or_default()));
        }
        let fingerprint = hashed.1.get(found.line - 1).map(|hash| ("primaryLocationLineHash", hash.as_str()));
        let region = json!({ "startLine": found.line, "startColumn": found.column, "endLine": found.end_line, "endColumn": found.end_column });
        json!({
            "ruleId": found.rule,
            "level": level(found),
            "message": message(&found.message, &found.rule),
            "locations": [{ "physicalLocation": { "artifactLocation": artifact(&found.path), "region": region } }],
            "partialFingerprints": Value::from_iter(fingerprint),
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
        "invocations": [{ "executionSuccessful": true, "toolExecutionNotifications": Value::from_iter(notifications.chain(left_out)) }],
        "results": Value::from_iter(results),
    });
    super::json::line(
        out,
        &json!({ "$schema": "https://json.schemastore.org/sarif-2.1.0.json", "version": "2.1.0", "runs": [run] }),
    )
}
