//! Reads from a rule's YAML what the fast path needs: the literals that a match must hold, and how far the rule looks.
//!
//! Both err on the slow side: whatever is not understood asks for no literal and for the whole file.

use ast_grep_core::matcher::PatternNode;
use ast_grep_core::meta_var::MetaVariable;
use ast_grep_core::{MatchStrictness, Pattern};
use serde_json::{Map, Value};

use super::conditions::{Condition, WHOLE_MATCH};
use crate::matching::{Literal, Literals, Reach};
use crate::syntax::{Lang, Syntax};

/// Utilities may refer to themselves.
const MAX_REFERENCES: usize = 8;

pub(super) struct Analysis<'r> {
    pub language: Lang,
    pub document: &'r Map<String, Value>,
    /// Whether patterns are only read as text, which is far quicker and finds fewer literals.
    pub is_rough: bool,
}

fn clauses(rule: &Value) -> impl Iterator<Item = (&str, &Value)> {
    rule.as_object().into_iter().flatten().map(|(key, value)| (key.as_str(), value))
}

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

/// A `kind` may also be a selector, which can look anywhere.
fn plain_kind(kind: &Value) -> Option<&str> {
    kind.as_str().filter(|kind| kind.chars().all(|character| character.is_ascii_alphanumeric() || character == '_'))
}

/// The text of a pattern that is matched whole, and with all its names.
fn plain_pattern(pattern: &Value) -> &str {
    pattern.as_str().filter(|source| !source.contains(['#', '/', '"', '\'', '`'])).unwrap_or("")
}

/// The words of a pattern that a dot shows to be names, and not keywords.
fn dotted_names(pattern: &str) -> impl Iterator<Item = &str> {
    let chains = pattern.split(|it: char| !(it.is_alphanumeric() || "_$.".contains(it)));
    let words = chains.filter(|chain| chain.contains('.')).flat_map(|chain| chain.split('.'));
    words.filter(|word| !word.contains('$'))
}

impl Analysis<'_> {
    /// What a file must hold for the rule's `where` to hold in it.
    pub fn asked(&self, conditions: &[(String, Condition)]) -> Literals {
        let asked = conditions.iter().filter_map(|(name, condition)| {
            let name = name.trim_start_matches('$');
            let is_asked = |_: &_| name == WHOLE_MATCH || self.always_captures(&self.document["rule"], name);
            condition.words_in_file(self.language).filter(is_asked)
        });
        asked.map(Literals::anywhere_in_file).fold(Literals::none(), Literals::and)
    }

    pub fn utility(&self, name: &Value, depth: usize) -> Option<&Value> {
        self.document.get("utils")?.get(name.as_str()?).filter(|_| depth < MAX_REFERENCES)
    }

    pub fn pattern(&self, value: &Value) -> Option<Pattern> {
        let source = value.as_str().or_else(|| value.get("context")?.as_str())?;
        let pattern = match value.get("selector").and_then(Value::as_str) {
            Some(selector) => Pattern::contextual(source, selector, Syntax(self.language)),
            None => Pattern::try_new(source, Syntax(self.language)),
        };
        let strictness = value.get("strictness").and_then(Value::as_str).map_or(Ok(MatchStrictness::Smart), str::parse);
        Some(pattern.ok()?.with_strictness(strictness.ok()?))
    }

    /// The patterns that the matched node itself may have matched.
    pub fn patterns(&self, rule: &Value, depth: usize) -> Vec<Pattern> {
        let of_clause = |(key, value)| match key {
            "pattern" => Vec::from_iter(self.pattern(value)),
            "all" | "any" => items(value).flat_map(|each| self.patterns(each, depth)).collect(),
            "matches" => self.utility(value, depth).map_or(Vec::new(), |utility| self.patterns(utility, depth + 1)),
            _ => Vec::new(),
        };
        clauses(rule).flat_map(of_clause).collect()
    }

    /// Whether every match of `rule` has one node for the capture `name`.
    fn always_captures(&self, rule: &Value, name: &str) -> bool {
        clauses(rule).any(|(key, value)| match key {
            "pattern" if self.is_rough => {
                let mut words = plain_pattern(value).split(|it: char| !(it.is_alphanumeric() || "_$".contains(it)));
                words.any(|word| word.strip_prefix('$') == Some(name))
            }
            "pattern" => self.pattern(value).is_some_and(|pattern| {
                let mut found = false;
                super::unnamed::walk(&pattern.node, &mut |goal| {
                    found |= matches!(goal, PatternNode::MetaVar { meta_var: MetaVariable::Capture(other, _) } if other == name);
                });
                found
            }),
            "has" | "inside" => self.always_captures(value, name),
            "all" => items(value).any(|each| self.always_captures(each, name)),
            "any" => items(value).all(|each| self.always_captures(each, name)),
            _ => false,
        })
    }

    pub fn literals(&self, rule: &Value, depth: usize) -> Literals {
        let of_clause = |(key, value): (&str, &Value)| match key {
            "pattern" if self.is_rough => {
                dotted_names(plain_pattern(value)).map(|name| Literals::any_text([name])).reduce(Literals::and)
            }
            "pattern" => self
                .pattern(value)
                .map(|pattern| self.pattern_literals(&pattern.node, &pattern.strictness, false, depth)),
            "kind" => plain_kind(value)
                .and_then(|kind| self.language.token_of(kind))
                .map(|token| Literals::any(vec![Literal::token(token)])),
            "regex" => value.as_str().map(Literals::of_regex),
            "has" => Some(self.literals(value, depth)),
            "inside" | "follows" | "precedes" => Some(self.literals(value, depth).in_file()),
            "all" => items(value).map(|each| self.literals(each, depth)).reduce(Literals::and),
            "any" => items(value).map(|each| self.literals(each, depth)).reduce(Literals::or),
            "matches" => self.utility(value, depth).map(|utility| self.literals(utility, depth + 1)),
            _ => None,
        };
        clauses(rule).filter_map(of_clause).fold(Literals::none(), Literals::and)
    }

    fn pattern_literals(
        &self,
        node: &PatternNode,
        strictness: &MatchStrictness,
        is_called: bool,
        depth: usize,
    ) -> Literals {
        let grammar = self.language.grammar();
        match node {
            _ if matches!(strictness, MatchStrictness::Signature) => Literals::none(),
            PatternNode::Terminal { text, is_named: true, kind_id } => {
                // Under `template` a name may match a node of any kind, such as part of a string.
                let is_word = grammar.kind_name(*kind_id).ends_with("identifier")
                    && !matches!(strictness, MatchStrictness::Template);
                Literals::any(vec![Literal { is_word, is_called: is_word && is_called, ..Literal::text(text) }])
            }
            // Tokens match by kind, and the parser makes up missing brackets and separators.
            PatternNode::Terminal { text, kind_id, .. } => {
                let is_needed = matches!(strictness, MatchStrictness::Cst | MatchStrictness::Smart)
                    && text.len() > 1
                    && grammar.kind_name(*kind_id) == text
                    && !text.contains(' ');
                Literals::any(Vec::from_iter(is_needed.then(|| Literal::token(text))))
            }
            PatternNode::MetaVar { meta_var: MetaVariable::Capture(name, true) } if depth < MAX_REFERENCES => {
                // A constraint binds only what the rule itself captured, not what another constraint did.
                let constraint = self.document.get("constraints").and_then(|constraints| constraints.get(name));
                constraint.map_or(Literals::none(), |constraint| self.literals(constraint, MAX_REFERENCES))
            }
            PatternNode::MetaVar { .. } => Literals::none(),
            PatternNode::Internal { children, .. } => {
                let mut literals = Literals::none();
                let mut after_ellipsis = false;
                for (index, child) in children.iter().enumerate() {
                    // The matcher passes over the tokens that follow an ellipsis.
                    if after_ellipsis && child.is_trivial() {
                        continue;
                    }
                    after_ellipsis = is_ellipsis(child);
                    let is_called = match children.get(index + 1) {
                        Some(PatternNode::Internal { kind_id, .. }) => grammar.kind_name(*kind_id) == "argument_list",
                        _ => false,
                    };
                    literals = literals.and(self.pattern_literals(child, strictness, is_called, depth));
                }
                literals
            }
        }
    }

    /// The least reach at which the rule and its constraints give the same answer as in the whole tree.
    pub fn reach(&self) -> Reach {
        let constraints =
            self.document.get("constraints").into_iter().flat_map(clauses).map(|(_, constraint)| constraint);
        let rules: Vec<_> = self.document.get("rule").into_iter().chain(constraints).collect();
        let containers = self.language.container_kinds().to_vec();
        let with_compounds = [containers.clone(), self.language.compound_kinds()].concat();
        let reaches = [(Reach::Statement, with_compounds), (Reach::Member, containers)].into_iter();
        let mut enough =
            reaches.filter(|(_, partial)| rules.iter().all(|rule| self.stays(rule, Position::Member, partial, 0)));
        enough.next().map_or(Reach::File, |(reach, _)| reach)
    }

    /// Whether `rule` never looks into a node of the `partial` kinds, other than the one that it matches.
    fn stays(&self, rule: &Value, mut position: Position, partial: &[&str], depth: usize) -> bool {
        let kind = rule.get("kind").and_then(plain_kind);
        if position == Position::Anywhere && kind.is_some_and(|kind| !partial.contains(&kind)) {
            position = Position::Member;
        }
        let related = |relation: &Value, position| {
            self.stays(relation, position, partial, depth)
                && relation.get("stopBy").is_none_or(|stop| self.stays(stop, position, partial, depth))
        };
        clauses(rule).all(|(key, value)| match key {
            "kind" => plain_kind(value).is_some(),
            "pattern" | "regex" | "range" => position != Position::Anywhere,
            "has" => position != Position::Anywhere && related(value, Position::Inner),
            "inside" => related(value, Position::Anywhere),
            "follows" | "precedes" => position == Position::Inner && related(value, position),
            "nthChild" => position == Position::Inner && value.get("ofRule").is_none(),
            "not" => self.stays(value, position, partial, depth),
            "all" | "any" => items(value).all(|each| self.stays(each, position, partial, depth)),
            "matches" => {
                self.utility(value, depth).is_some_and(|utility| self.stays(utility, position, partial, depth + 1))
            }
            other => matches!(other, "stopBy" | "field"),
        })
    }
}

/// Where the node that a clause tests may be.
#[derive(Clone, Copy, PartialEq)]
enum Position {
    /// Strictly inside a member, so all its siblings are there.
    Inner,
    /// A member or inside one, so all that it holds is there.
    Member,
    /// Perhaps a class or the file, of which only the kind can be trusted.
    Anywhere,
}

pub(super) fn is_ellipsis(node: &PatternNode) -> bool {
    matches!(node, PatternNode::MetaVar { meta_var: MetaVariable::Multiple | MetaVariable::MultiCapture(_) })
}
