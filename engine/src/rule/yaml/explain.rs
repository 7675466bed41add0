//! Tries a rule's clauses one by one, in the order that ast-grep does.

use std::borrow::Cow;

use ast_grep_config::RuleConfig;
use ast_grep_core::matcher::PatternNode;
use ast_grep_core::meta_var::{MetaVarEnv, MetaVariable};
use ast_grep_core::{Matcher, NodeMatch};
use serde_json::{Map, Value, json};

use super::analysis::{Analysis, is_ellipsis};
use super::conditions::{Condition, subjects};
use super::unnamed;
use crate::base::Answer;
use crate::project::Project;
use crate::rule::{Clause, Trace};
use crate::syntax::{Capture, Document, Node, Syntax};

const ORDER: [&str; 13] = [
    "pattern", "kind", "regex", "nthChild", "range", "all", "any", "not", "matches", "inside", "has", "precedes",
    "follows",
];

type Captures<'e, 't> = Cow<'e, MetaVarEnv<'t, Document>>;

pub(super) struct Explaining<'a> {
    pub config: &'a RuleConfig<Syntax>,
    pub fields: &'a Map<String, Value>,
    pub conditions: &'a [(String, Condition)],
    pub project: &'a Project,
}

impl Explaining<'_> {
    pub fn trace(&self, node: Node) -> Trace {
        let root = Document::root(node.tree());
        let (node, mut captures, mut trace) = (root.adopt(node), Cow::Owned(MetaVarEnv::new()), Trace::default());
        let mut holds = self.clauses("rule", &self.fields["rule"], &node, &mut captures, &mut trace);
        for (name, constraint) in self.fields.get("constraints").and_then(Value::as_object).into_iter().flatten() {
            if let Some(captured) = captures.get_match(name).cloned().filter(|_| holds) {
                holds = self.clauses(&format!("constraints.{name}"), constraint, &captured, &mut captures, &mut trace);
            }
        }
        let found = NodeMatch::new(node, captures.into_owned());
        for variable in found.get_env().get_matched_variables() {
            if let (MetaVariable::Capture(name, _) | MetaVariable::MultiCapture(name), Some(text)) =
                (&variable, found.get_env().get_var_bytes(&variable))
                && name != "secondary"
            {
                trace.captures.insert(name.clone(), String::from_utf8_lossy(text).into_owned());
            }
        }
        let questions = self
            .conditions
            .iter()
            .flat_map(|(name, condition)| subjects(&found, name).into_iter().map(move |node| (name, condition, node)));
        for (name, condition, node) in questions {
            if holds {
                let answer = condition.answer(self.project, node);
                holds = answer == Answer::Yes;
                trace.add(Clause {
                    path: format!("where.{name}"),
                    text: condition.to_string(),
                    holds,
                    detail: self.told(node, answer),
                });
            }
        }
        trace
    }

    fn told(&self, node: Node, answer: Answer) -> String {
        let answer = match answer {
            Answer::Yes => "yes".to_owned(),
            Answer::No => "no".to_owned(),
            Answer::Unknown(reason) => format!("unknown: {reason}"),
        };
        let known = node.tree().language().semantics().describe(self.project, node);
        format!(
            "the resolver says {answer}{}",
            known.map_or(String::new(), |known| format!("; `{}` {known}", shortened(node)))
        )
    }

    fn clauses<'t>(
        &self,
        path: &str,
        rule: &Value,
        node: &Capture<'t>,
        captures: &mut Captures<'_, 't>,
        trace: &mut Trace,
    ) -> bool {
        let analysis = Analysis { language: self.config.language.0, document: self.fields, is_rough: false };
        ORDER.iter().filter_map(|&key| Some((key, rule.get(key)?))).all(|(key, value)| {
            let path = format!("{path}.{key}");
            match (key, value, analysis.utility(value, 0)) {
                ("all", Value::Array(rules), _) => {
                    return rules
                        .iter()
                        .enumerate()
                        .all(|(index, rule)| self.clauses(&format!("{path}[{index}]"), rule, node, captures, trace));
                }
                ("matches", Value::String(name), Some(utility)) => {
                    return self.clauses(&format!("utils.{name}"), utility, node, captures, trace);
                }
                _ => {}
            }
            let environment = self.config.matcher.get_env(self.config.language);
            let matcher = serde_json::from_value(json!({ key: value }))
                .ok()
                .and_then(|clause| environment.deserialize_rule(clause).ok());
            let holds = matcher.is_some_and(|matcher| matcher.match_node_with_env(node.clone(), captures).is_some());
            let node = node.get_inner_node();
            let detail = match key {
                _ if holds => String::new(),
                "pattern" => analysis
                    .pattern(value)
                    .map_or(String::new(), |pattern| mismatch(&pattern.node, node, &mut trace.closeness)),
                "kind" => format!("this is a {}", node.kind()),
                "regex" => format!("the text is `{}`", shortened(node)),
                "inside" | "has" | "precedes" | "follows" if value.get("stopBy").is_none() => {
                    "without `stopBy: end`, only the nearest nodes are tried".to_owned()
                }
                _ => String::new(),
            };
            trace.add(Clause {
                path,
                text: value.as_str().map_or_else(|| value.to_string(), str::to_owned),
                holds,
                detail,
            });
            holds
        })
    }
}

fn shortened(node: Node<'_>) -> Cow<'_, str> {
    let line = node.text().lines().next().unwrap_or("");
    let shown = &line[..line.floor_char_boundary(60)];
    if shown.len() < node.text().len() { format!("{shown}…").into() } else { shown.into() }
}

/// Where `goal` first parts from `node`. Counts in `closeness` what agreed until then.
fn mismatch(goal: &PatternNode, node: Node, closeness: &mut usize) -> String {
    let wanted = |goal: &PatternNode| match goal {
        PatternNode::Terminal { text, .. } => format!("`{text}`"),
        PatternNode::Internal { kind_id, .. } => format!("a {}", node.tree().language().grammar().kind_name(*kind_id)),
        PatternNode::MetaVar { meta_var: MetaVariable::Capture(name, _) } => format!("${name}"),
        PatternNode::MetaVar { .. } => "a capture".to_owned(),
    };
    let goals = match goal {
        PatternNode::Internal { kind_id, children } if *kind_id == node.kind_id() => children,
        _ if node.is_named() && !node.is_leaf() => {
            return format!("the pattern has {}, and the code a {}: `{}`", wanted(goal), node.kind(), shortened(node));
        }
        _ => return format!("the pattern has {}, and the code `{}`", wanted(goal), shortened(node)),
    };
    *closeness += 1;
    let mut children = node.children().filter(|child| !child.is_extra());
    for goal in goals.iter().take_while(|goal| !is_ellipsis(goal)) {
        match children.next() {
            None => {
                return format!("the pattern has {}, and the code nothing after `{}`", wanted(goal), shortened(node));
            }
            Some(child)
                if unnamed::passed_over(goal, child)
                    .is_some_and(|strays| !strays.iter().any(|stray| stray.is_named())) =>
            {
                *closeness += 1
            }
            Some(child) => return mismatch(goal, child, closeness),
        }
    }
    "the shape fits, but a capture that is used twice differs, or a comment stands where the pattern has code"
        .to_owned()
}
