//! Writes findings as rules in YAML, each row under its evidence.
//!
//! There are few rules, with long tables: the operations of one rule all see the code as it was, while a second rule
//! would find the old names half moved.

use std::collections::BTreeMap;
use std::fmt::Write;

use super::{Finding, Operation, Remedy};

/// JSON's strings are YAML's too.
fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

/// The rules for `findings`, as YAML documents. Their ids start with `name`. It is empty if there are no findings.
pub fn rules_text(name: &str, subject: &str, language: &str, findings: &[Finding]) -> String {
    let shaped = findings.iter().filter(|finding| finding.shape.is_some());
    let other_uses: Vec<_> = shaped.map(|finding| Finding { remedy: None, shape: None, ..finding.clone() }).collect();
    let rows = |rule: &str| rows(findings.iter().chain(&other_uses).filter(|it| it.rule_name(language) == rule));
    let mut documents = Vec::new();
    let mut add = |id: &str, message: String, keys: &str, rows: String| {
        if !rows.is_empty() {
            let (id, message) = (quoted(&format!("{name}-{id}")), quoted(&message));
            documents.push(format!("id: {id}\nmessage: {message}\n{keys}{rows}"));
        }
    };
    let operations = format!("language: {language}\noperations:\n");
    add(
        "forwarded",
        format!("Write what the old name stood for, since {subject} lacks it."),
        &format!("safety: safe\n{operations}"),
        rows("forwarded"),
    );
    add(
        "replaced",
        format!("Use the successor of what {subject} lacks."),
        &format!("corner: The successor may behave differently. Each row gives its evidence.\nphase: 1\n{operations}"),
        rows("replaced"),
    );
    add("removed", format!("{subject} lacks this, and names no successor that fits."), &operations, rows("removed"));
    for finding in findings {
        if let Some(Remedy { operation: Operation::ReplaceDependency, to, .. }) = &finding.remedy {
            let row = format!("  - replace-dependency: {{ from: {}, to: {} }}\n", quoted(&finding.old), quoted(to));
            add("relocated", finding.evidence.text.clone(), "language: build\nphase: 2\nbuild:\n", row);
        }
    }
    documents.join("---\n")
}

fn rows<'f>(findings: impl IntoIterator<Item = &'f Finding>) -> String {
    // Two old names of one function share their rows.
    let mut groups = BTreeMap::<_, BTreeMap<_, _>>::new();
    for finding in findings {
        // Moves come first, so that a member's row can name its owner as it is called afterwards.
        let operation = finding.remedy.as_ref().map(|remedy| remedy.operation);
        groups
            .entry((operation.is_none(), operation))
            .or_default()
            .entry(finding.shape.as_ref().or(finding.moved.as_ref()).unwrap_or(&finding.old))
            .or_insert(finding);
    }
    let mut text = String::new();
    for ((_, operation), findings) in groups {
        let name = serde_json::to_value(operation).unwrap_or_default();
        let name = name.as_str().unwrap_or("removed");
        let is_table = !matches!(
            operation,
            Some(
                Operation::RenameMethod
                    | Operation::RenameField
                    | Operation::RenameAttribute
                    | Operation::RenameKeyword
                    | Operation::PassByKeyword
                    | Operation::ChangeArguments
            )
        );
        if is_table {
            let _ = writeln!(text, "  - {name}:");
        }
        for (old, finding) in findings {
            let (old, evidence) = (quoted(old), &finding.evidence.text);
            let _ = match finding.remedy.as_ref().map(|remedy| quoted(&remedy.to)) {
                // YAML takes a long key only after a question mark.
                to if is_table && old.len() > 1000 => {
                    writeln!(text, "      ? {old}\n      : {}", to.unwrap_or_else(|| quoted(&finding.reason())))
                }
                None => writeln!(text, "      {old}: {}", quoted(&finding.reason())),
                Some(to) if is_table => writeln!(text, "      # {evidence}\n      {old}: {to}"),
                Some(to) => writeln!(text, "  # {evidence}\n  - {name}: {{ of: {old}, to: {to} }}"),
            };
        }
    }
    text
}
