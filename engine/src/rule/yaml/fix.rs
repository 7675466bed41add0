//! The `fix` of a rule or a rewriter, and the checks that it loses nothing.

use std::ops::Range;

use ast_grep_core::matcher::{MatcherExt, PatternNode};
use ast_grep_core::meta_var::MetaVariable;
use ast_grep_core::{NodeMatch, Pattern};
use serde_json::{Map, Value as Json};

use super::analysis::Analysis;
use super::rewriters::{Rewrite, Rewriting};
use super::unnamed;
use crate::base::Refusal;
use crate::edit::Change;
use crate::fix::{Template, Value};
use crate::project::Project;
use crate::syntax::{self, Capture, Lang, Node};

pub(super) type Match<'t> = NodeMatch<'t, syntax::Document>;

pub(super) struct Fix {
    pub template: Template,
    /// Whether it has `expandStart` or `expandEnd`.
    pub expands: bool,
    /// Those that the matched node itself may have matched.
    patterns: Vec<Pattern>,
    /// The transforms that call rewriters, by name.
    rewrites: Vec<(String, Rewrite)>,
}

impl Fix {
    /// That of `owner`, which is the rule `document` or one of its rewriters.
    pub fn new(language: Lang, document: &Map<String, Json>, owner: &Map<String, Json>) -> Option<Self> {
        // Of several fixes ast-grep applies the first.
        let fix = owner.get("fix").map(|fix| fix.get(0).unwrap_or(fix))?;
        let transforms = owner.get("transform").and_then(Json::as_object).into_iter().flatten();
        Some(Self {
            template: Template::new(language, fix.get("template").unwrap_or(fix).as_str()?),
            expands: fix.get("expandStart").or(fix.get("expandEnd")).is_some(),
            patterns: Analysis { language, document, is_rough: false }.patterns(owner.get("rule")?, 0),
            rewrites: transforms
                .filter_map(|(name, transform)| Some((name.clone(), Rewrite::parse(transform)?)))
                .collect(),
        })
    }

    /// `expanded` gives the range of a fix that has `expandStart` or `expandEnd`.
    pub fn apply<'t>(
        &self,
        project: &Project,
        found: &Match<'t>,
        expanded: impl FnOnce() -> Range<usize>,
        rewriting: Rewriting<'_, 't>,
    ) -> Result<Change, Refusal> {
        let template = &self.template;
        let site = found.get_inner_node();
        if site.has_error() || site.parent().is_some_and(Node::is_error) {
            return Err(Refusal::new("syntax-error", "the code here does not parse"));
        }
        let pattern = self.patterns.iter().find(|pattern| pattern.match_node(found.get_node().clone()).is_some());
        let strays = pattern.and_then(|pattern| unnamed::passed_over(&pattern.node, site)).unwrap_or_default();
        if let Some(stray) = strays.iter().find(|&&stray| !unnamed::is_dispensable(stray)) {
            let code = stray.text().lines().next().unwrap_or("");
            return Err(Refusal::new(
                "would-drop-code",
                format!("the fix would drop `{code}`, which the pattern does not name"),
            ));
        }
        let mut range = site.range();
        if self.expands {
            range = expanded();
        } else if let Some(last) =
            strays.last().filter(|last| last.kind() == ";" && last.end() == site.end() && !template.ends_statement())
        {
            range.end = last.start();
        }
        let mut captures = captures(found, pattern);
        for (name, rewrite) in self.rewrites.iter().filter(|(name, _)| template.captures().any(|used| used == name)) {
            captures.retain(|(other, _)| other != name);
            captures.push((name.clone(), Value::Text(rewriting.apply(rewrite, project, found)?)));
        }
        let captures: Vec<_> = captures.iter().map(|(name, value)| (name.as_str(), value.clone())).collect();
        self.check_repeats(site, pattern, &captures)?;
        let change = template.rewrite_range(project, site, range, &captures)?;
        self.check_transforms(site, &captures, &change)?;
        Ok(change)
    }

    /// Refuses a fix that would run a call more often than the original did.
    fn check_repeats(&self, site: Node, pattern: Option<&Pattern>, captures: &[(&str, Value)]) -> Result<(), Refusal> {
        let (template, language) = (&self.template, site.tree().language());
        for (name, value) in captures {
            let Value::Node(node) = value else { continue };
            if template.captures().filter(|used| used == name).count() < 2 || !language.is_expression(*node) {
                continue;
            }
            let mut before = 0;
            pattern.iter().for_each(|pattern| {
                unnamed::walk(&pattern.node, &mut |goal| {
                    before += usize::from(matches!(goal, PatternNode::MetaVar { meta_var: MetaVariable::Capture(other, _) } if other == name));
                });
            });
            if template.evaluations(site, name) > before.max(1)
                && node.descendants().any(|node| language.has_effect(node))
            {
                return Err(Refusal::new(
                    "would-repeat-code",
                    format!("the fix would evaluate `{}` more than once", node.text()),
                ));
            }
        }
        Ok(())
    }

    /// A `transform` works on text, and re-indents even the inside of a string.
    fn check_transforms(&self, site: Node, captures: &[(&str, Value)], change: &Change) -> Result<(), Refusal> {
        let is_used = |name: &str| self.template.captures().any(|used| used == name);
        if !captures.iter().any(|(name, value)| matches!(value, Value::Text(_)) && is_used(name)) {
            return Ok(());
        }
        let written: String = change.edits.iter().map(|edit| edit.replacement(site.tree().text())).collect();
        let squeezed = |text: &str| text.split_whitespace().collect::<String>();
        let strings = site.descendants().filter(|node| node.kind().contains("string") && node.text().contains('\n'));
        match strings
            .map(Node::text)
            .find(|string| !written.contains(string) && squeezed(&written).contains(&squeezed(string)))
        {
            Some(_) => Err(Refusal::new(
                "multi-line-string",
                "a `transform` would re-indent the inside of a multi-line string",
            )),
            None => Ok(()),
        }
    }
}

fn captures<'t>(found: &Match<'t>, pattern: Option<&Pattern>) -> Vec<(String, Value<'t>)> {
    let environment = found.get_env();
    let mut captures = Vec::new();
    for variable in environment.get_matched_variables() {
        match variable {
            // ast-grep keeps the nodes of relations under this name.
            MetaVariable::MultiCapture(name) if name == "secondary" => {}
            MetaVariable::MultiCapture(name) => {
                let nodes = environment.get_multiple_matches(&name).iter().map(Capture::get_inner_node).collect();
                captures.push((name, Value::Nodes(nodes)));
            }
            MetaVariable::Capture(name, _) => {
                let text = environment
                    .get_transformed(&name)
                    .map(|bytes| Value::Text(String::from_utf8_lossy(bytes).into_owned()));
                let value = environment.get_match(&name).map(|node| Value::Node(node.get_inner_node())).or(text);
                captures.extend(value.map(|value| (name, value)));
            }
            _ => {}
        }
    }
    captures.sort_by(|a, b| a.0.cmp(&b.0));
    // A comment that the pattern spells out is the fix's to keep or drop.
    if let Some(pattern) = pattern {
        unnamed::walk(&pattern.node, &mut |goal| {
            if let PatternNode::Terminal { text, .. } = goal
                && text.starts_with(['/', '#'])
            {
                let comments =
                    found.get_inner_node().descendants().filter(|node| node.is_comment() && node.text() == text);
                captures.extend(comments.map(|comment| (String::new(), Value::Nodes(vec![comment]))));
            }
        });
    }
    captures
}
