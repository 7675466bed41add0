//! ast-grep's `rewriters`, with our fixer in place of its replacer.

use std::borrow::Cow;

use ast_grep_config::{Fixer, RuleConfig, RuleCore};
use ast_grep_core::replacer::Replacer;
use ast_grep_core::{Matcher, NodeMatch};
use serde::Deserialize;
use serde_json::{Map, Value};

use super::fix::{Fix, Match};
use crate::base::Refusal;
use crate::project::Project;
use crate::syntax::{Capture, Syntax};

/// A `transform` that runs rewriters over a capture.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Rewrite {
    source: String,
    rewriters: Vec<String>,
    join_by: Option<String>,
}

impl Rewrite {
    pub fn parse(transform: &Value) -> Option<Self> {
        let Some(call) = transform.as_str() else { return Self::deserialize(transform.get("rewrite")?).ok() };
        // The short form, `rewrite($A, rewriters=[b], joinBy=', ')`, is YAML but for its punctuation.
        let arguments = call.trim().strip_prefix("rewrite")?.trim_start().strip_prefix('(')?.strip_suffix(')')?;
        let keys = regex::Regex::new(r",\s*(rewriters|joinBy)\s*=").expect("the pattern is fixed");
        ast_grep_config::from_str(&format!("{{ source: {} }}", keys.replace_all(arguments, ", $1: "))).ok()
    }
}

struct Rewriter {
    id: String,
    matcher: RuleCore,
    fixer: Fixer,
    fix: Fix,
}

pub(super) struct Rewriters(Vec<Rewriter>);

impl Rewriters {
    pub fn new(config: &RuleConfig<Syntax>, document: &Map<String, Value>) -> Result<Self, Box<dyn std::error::Error>> {
        let written =
            document.get("rewriters").and_then(Value::as_array).into_iter().flatten().filter_map(Value::as_object);
        let mut rewriters = Vec::new();
        for (parsed, written) in config.rewriters.iter().flatten().zip(written) {
            // Its own utilities are registered already, and may not be twice.
            let mut parsed = parsed.clone();
            parsed.core.utils = None;
            let mut built =
                parsed.try_parse_rewriter(&config.matcher.defined_vars(), &config.matcher.get_env(config.language))?;
            let fix = Fix::new(config.language.0, document, written).ok_or("a rewriter needs a `fix`")?;
            rewriters.push(Rewriter { id: parsed.id, matcher: built.matcher, fixer: built.fixer.swap_remove(0), fix });
        }
        Ok(Self(rewriters))
    }

    pub fn within<'a, 't>(&'a self, rule: &'a Match<'t>) -> Rewriting<'a, 't> {
        Rewriting { rewriters: &self.0, rule }
    }
}

/// The rewriters at work on one match. They see its captures, but not those of each other.
#[derive(Clone, Copy)]
pub(super) struct Rewriting<'a, 't> {
    rewriters: &'a [Rewriter],
    rule: &'a Match<'t>,
}

impl<'t> Rewriting<'_, 't> {
    /// The text that `rewrite` makes of its capture, indented as if its first line were not.
    pub fn apply(self, rewrite: &Rewrite, project: &Project, outer: &Match<'t>) -> Result<String, Refusal> {
        let (name, environment) = (rewrite.source.trim_start_matches('$'), outer.get_env());
        let nodes: Vec<_> =
            environment.get_match(name).cloned().into_iter().chain(environment.get_multiple_matches(name)).collect();
        let (Some(first), Some(last)) = (nodes.first(), nodes.last()) else { return Ok(String::new()) };
        let (text, source) = (first.get_inner_node().tree().text(), first.range().start..last.range().end);
        let chosen: Vec<_> = rewrite
            .rewriters
            .iter()
            .filter_map(|id| self.rewriters.iter().find(|rewriter| rewriter.id == *id))
            .collect();
        let mut pieces = Vec::new();
        let mut from = source.start;
        for node in nodes.iter().flat_map(Capture::dfs) {
            let try_one = |&rewriter: &&'_ Rewriter| {
                let mut environment = Cow::Borrowed(self.rule.get_env());
                let node = rewriter.matcher.match_node_with_env(node.clone(), &mut environment)?;
                let found = NodeMatch::new(node, environment.into_owned());
                let range = || rewriter.fixer.get_replaced_range(&found, &rewriter.matcher);
                Some(rewriter.fix.apply(project, &found, range, self))
            };
            let Some(change) = (node.range().start >= from).then(|| chosen.iter().find_map(try_one)).flatten() else {
                continue;
            };
            let [edit] = &change?.edits[..] else {
                return Err(Refusal::new("would-drop-comment", "a rewriter has no place for a comment in this code"));
            };
            let start = edit.range.start.clamp(from, source.end);
            pieces.extend(rewrite.join_by.is_none().then(|| text[from..start].to_owned()));
            pieces.push(edit.replacement(text));
            from = edit.range.end.clamp(start, source.end);
        }
        pieces.extend(rewrite.join_by.is_none().then(|| text[from..source.end].to_owned()));
        let joined = pieces.join(rewrite.join_by.as_deref().unwrap_or(""));
        Ok(joined.replace(&format!("\n{}", text.indentation(source.start)), "\n"))
    }
}
