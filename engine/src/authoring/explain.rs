//! Why a rule did, or did not, act on a line.

use std::fmt::Write;
use std::sync::Arc;

use serde::Serialize;

use crate::project::{File, Project};
use crate::rule::{Pack, Rule, Trace, Trigger};
use crate::run;
use crate::syntax::Node;

/// A deeper or longer tree is cut short.
const SHOWN_DEPTH: usize = 8;
const SHOWN_CHILDREN: usize = 12;

#[derive(Debug, Default, Serialize, schemars::JsonSchema)]
pub struct Explanation {
    /// The node on that line that came nearest to matching, as an indented tree.
    pub tree: String,
    #[serde(flatten)]
    pub trace: Trace,
    /// What the rule does on that line, or why it does nothing.
    pub outcome: Vec<String>,
}

/// `project` should select only `file`, since the rule is really run.
pub fn explain(
    project: &Project,
    pack: &Pack,
    rule: &Arc<dyn Rule>,
    file: &File,
    line: usize,
) -> Result<Explanation, String> {
    let read = project.in_dialect(pack.dialect.map(|make| make(project)));
    let (file, meta) = (read.file(file.id()), rule.meta());
    let text = file.text().map_err(|cause| format!("{} {cause}", file.path()))?;
    let last_line = text.position(text.trim_end().len()).line;
    if !(1..=last_line).contains(&line) {
        return Err(format!("{} has no line {line}; its last is {last_line}", file.path()));
    }
    let mut explanation = Explanation::default();
    let mut obstacle = None;
    if let Ok(tree) = file.tree() {
        rule.prepare(&read);
        let lines = |node: Node| text.position(node.start()).line..=text.position(node.end()).line;
        let nodes: Vec<_> =
            tree.root().descendants_where(|node| lines(node).contains(&line)).filter(|node| node.is_named()).collect();
        let starts_here = |node: &Node| *lines(*node).start() == line && node.parent().is_some();
        let is_for_file =
            |trigger: &Trigger| matches!(trigger, Trigger::Nodes { language, .. } if *language == tree.language());
        let kinds = match rule.triggers().into_iter().find(is_for_file).unwrap_or_else(|| rule.trigger()) {
            Trigger::Nodes { language, .. } if language != tree.language() => {
                obstacle =
                    Some(format!("the rule is for {}, and the file is {}", language.name(), tree.language().name()));
                Vec::new()
            }
            Trigger::Nodes { kinds, .. } => kinds,
            _ => Vec::new(),
        };
        let can_match = |node: &Node| kinds.contains(&node.kind());
        let has_candidate = nodes.iter().any(can_match);
        let tried = nodes.iter().rev().filter(|node| if has_candidate { can_match(node) } else { starts_here(node) });
        let trace = |&node| (node, rule.explain(&read, node).filter(|_| obstacle.is_none()).unwrap_or_default());
        if let Some((node, trace)) = tried.map(trace).max_by_key(|(node, trace)| (starts_here(node), trace.nearness()))
        {
            draw(node, 0, &mut explanation.tree);
            explanation.trace = trace;
        }
    }
    let result = run::rewrite(project, std::slice::from_ref(pack), &super::only(meta, pack));
    let is_here =
        |id: &str, path: &str, first, last| id == &*meta.id && path == file.path() && (first..=last).contains(&line);
    let edits = result.edits.iter().filter(|edit| is_here(&edit.rule, &edit.path, edit.line, edit.end_line));
    explanation
        .outcome
        .extend(edits.map(|edit| format!("writes at {}:{}: {}", edit.line, edit.column, edit.replacement)));
    let leftovers = result.leftovers.iter().filter(|left| is_here(&left.rule, &left.path, left.line, left.end_line));
    explanation.outcome.extend(
        leftovers.map(|left| format!("leaves {}:{} as `{}`: {}", left.line, left.column, left.code, left.reason)),
    );
    if explanation.outcome.is_empty() {
        let failed = explanation.trace.clauses.iter().find(|clause| !clause.holds);
        explanation.outcome.push(match (obstacle, failed) {
            (Some(obstacle), _) => obstacle,
            _ if !rule.applies_to(file) => {
                "the rule does not apply to this path; see its `files` and `ignores`".to_owned()
            }
            _ if meta.old_dialect_only && !file.is_old_dialect() => {
                "the rule is for the old dialect, and the file is not in it".to_owned()
            }
            (_, Some(clause)) => format!("no match, because of {}", clause.path),
            _ if explanation.trace.clauses.is_empty() => "the rule reports nothing on this line".to_owned(),
            _ => "it matches, but a comment turns it off, or the fix would change nothing".to_owned(),
        });
    }
    Ok(explanation)
}

fn draw(node: Node, depth: usize, out: &mut String) {
    let field = Some(node.field_name())
        .filter(|field| depth > 0 && !field.is_empty())
        .map_or(String::new(), |field| format!("{field}: "));
    let children: Vec<_> = node.children().filter(|child| child.is_named()).collect();
    let text =
        if children.is_empty() { format!(" `{}`", node.text().lines().next().unwrap_or("")) } else { String::new() };
    let _ = writeln!(out, "{}{field}{}{text}", "  ".repeat(depth), node.kind());
    let shown = if depth < SHOWN_DEPTH { children.len().min(SHOWN_CHILDREN) } else { 0 };
    children[..shown].iter().for_each(|&child| draw(child, depth + 1, out));
    if shown < children.len() {
        let _ = writeln!(out, "{}…", "  ".repeat(depth + 1));
    }
}
