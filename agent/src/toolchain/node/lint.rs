//! The project's own ESLint, with its own settings.

use anyhow::Result;
use serde::Deserialize;

use super::manager::{Manager, manifest};
use super::{Node, results};
use crate::Side;
use crate::files::{self, text_of};
use crate::host::process;
use crate::toolchain::{Access, Finding, Runner};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Linted {
    file_path: String,
    messages: Vec<Message>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Message {
    /// None for a file that cannot be parsed.
    rule_id: Option<String>,
    line: Option<usize>,
    message: String,
}

pub fn run(node: &Node, runner: &Runner, side: Side) -> Result<Vec<Finding>> {
    let (manifest, tracked) = (manifest(&runner.workspace), runner.workspace.tracked()?);
    let has = |start: &str| tracked.iter().any(|path| path.starts_with(start));
    let is_flat = has("eslint.config.");
    let is_installed = ["dependencies", "devDependencies"].iter().any(|list| manifest[list].get("eslint").is_some());
    if !is_installed || !(is_flat || has(".eslintrc") || manifest.get("eslintConfig").is_some()) {
        return Ok(Vec::new());
    }
    let report = results(runner).join("eslint");
    let extensions = if is_flat { "" } else { " --ext .js,.cjs,.mjs,.jsx,.ts,.cts,.mts,.tsx" };
    let (exec, file) = (Manager::of(&runner.workspace).exec(), process::quoted(&text_of(&report)));
    let script = format!("{exec} eslint .{extensions} --format json --output-file {file}");
    let ran = match node.install(runner, side)? {
        Some(failed) => failed,
        None => runner.run(node.step(runner, "lint", Access::Test, side).script(&script))?,
    };
    let Some(linted) = files::read_untrusted(&report).and_then(|text| serde_json::from_str::<Vec<Linted>>(&text).ok())
    else {
        // As a finding it fails the gate only if ESLint did run before.
        let message = format!("ESLint wrote no report; see {}", ran.log);
        return Ok(vec![Finding {
            path: "package.json".to_owned(),
            line: 1,
            code: "eslint-failed".to_owned(),
            message,
        }]);
    };
    let findings = linted.into_iter().flat_map(|Linted { file_path, messages }| {
        messages.into_iter().map(move |Message { rule_id, line, message }| Finding {
            path: runner.cleaned(&file_path),
            line: line.unwrap_or(1),
            code: rule_id.unwrap_or_else(|| "eslint".to_owned()),
            message: runner.cleaned(&message),
        })
    });
    Ok(findings.collect())
}
