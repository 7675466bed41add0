//! The first half of a typed template: an expression with `$CAPTURES: Types` and `{{symbols}}`.

use std::sync::LazyLock;

use regex::Regex;

use crate::base::Answer;
use crate::fix::Value;
use crate::project::Project;
use crate::syntax::{JAVA, Lang, Node, NodeId, PYTHON, Tree};

/// A capture has a type only where it starts an argument or stands in parentheses, since a colon means other things too.
static HOLE: LazyLock<Regex> = LazyLock::new(|| {
    let typed = r"(?<lead>[(,=]\s*)\$(?<typed>[A-Z_][A-Z0-9_]*):\s*(?<type>[a-zA-Z_][\w.|]*(?:\[\])*)";
    let others = r"\$\$\$(?<many>[A-Z_][A-Z0-9_]*)|\$(?<one>[A-Z_][A-Z0-9_]*)|\{\{(?<symbol>[-\w@:/.#$]+)\}\}";
    Regex::new(&format!("{typed}|{others}")).expect("the pattern is fixed")
});
/// With a hole's number after it, this stands for the hole when the template is parsed.
const PLACEHOLDER: &str = "portwright_hole_";
/// What can name a symbol, in any of the grammars.
pub const REFERENCES: [&str; 9] = [
    "identifier",
    "type_identifier",
    "scoped_type_identifier",
    "field_access",
    "attribute",
    "member_expression",
    "subscript_expression",
    "nested_type_identifier",
    "shorthand_property_identifier",
];
/// Arguments that are not one value at their position.
const NOT_POSITIONAL: [&str; 4] = ["keyword_argument", "list_splat", "dictionary_splat", "spread_element"];

enum Hole {
    One { name: String, wanted_type: Option<String> },
    Many(String),
    Symbol(String),
}

pub struct Shape {
    tree: Tree,
    root: NodeId,
    holes: Vec<Hole>,
}

#[derive(Default, Clone)]
pub struct Matched<'s, 't> {
    /// In the order of the code.
    pub captures: Vec<(&'s str, Value<'t>)>,
    /// Asked only once all else fits, since the resolver costs more than a comparison.
    questions: Vec<(Node<'t>, &'static str, &'s str)>,
}

impl Matched<'_, '_> {
    pub fn answer(&self, project: &Project) -> Answer {
        Answer::all(self.questions.iter().map(|&(node, question, argument)| {
            node.tree().language().semantics().ask(project, node, question, argument)
        }))
    }
}

pub fn is_reference(node: Node) -> bool {
    REFERENCES.contains(&node.kind())
}

pub fn words(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    text.split(|letter: char| !letter.is_alphanumeric() && !['_', '$'].contains(&letter)).filter(|it| !it.is_empty())
}

/// What each file that uses the symbol holds.
pub fn word_of(symbol: &str) -> &str {
    words(symbol).rfind(|word| *word != "default").unwrap_or_default()
}

fn parts(node: Node<'_>) -> Vec<Node<'_>> {
    node.children().filter(|child| !child.is_extra() && !child.is_comment() && child.kind() != ",").collect()
}

fn in_parentheses(node: Node<'_>) -> Option<Node<'_>> {
    node.named_child(0).filter(|_| node.kind() == "parenthesized_expression")
}

impl Shape {
    pub fn parse(language: Lang, written: &str) -> Result<Self, String> {
        let mut holes = Vec::new();
        let text = HOLE.replace_all(written.trim(), |found: &regex::Captures| {
            let group = |name| found.name(name).map(|part| part.as_str().to_owned());
            let in_full = |name: String| match language == JAVA && name.starts_with(char::is_uppercase) {
                true => format!("java.lang.{name}"),
                false => name,
            };
            holes.push(match (group("typed").or(group("one")), group("many"), group("symbol").unwrap_or_default()) {
                (Some(name), ..) => Hole::One { name, wanted_type: group("type").map(in_full) },
                (_, Some(name), _) => Hole::Many(name),
                (.., symbol) if language == PYTHON => Hole::Symbol(symbol.replace('#', ".")),
                (.., symbol) => Hole::Symbol(symbol),
            });
            format!("{}{PLACEHOLDER}{}", group("lead").unwrap_or_default(), holes.len() - 1)
        });
        let (before, after) = language.expression_context();
        let tree = Tree::parse(language, format!("{before}{text}{after}")).map_err(|cause| cause.to_string())?;
        let range = before.len()..before.len() + text.len();
        let root = tree.covering(range.clone());
        if tree.root().has_error() || root.range() != range || !language.is_expression(root) {
            return Err(format!("`{written}` is not one expression of {}", language.name()));
        }
        let shape = Self { root: root.id(), tree, holes };
        if shape.root().descendants().filter(|&node| shape.hole(node).is_some()).count() != shape.holes.len() {
            return Err(format!("`{written}` has a capture inside a string or a name"));
        }
        match shape.hole(in_parentheses(shape.root()).unwrap_or(shape.root())) {
            Some(Hole::One { .. } | Hole::Many(_)) => Err(format!("`{written}` would match every expression")),
            _ => Ok(shape),
        }
    }

    fn root(&self) -> Node<'_> {
        self.tree.node(self.root)
    }

    fn hole(&self, goal: Node) -> Option<&Hole> {
        let number = goal.text().strip_prefix(PLACEHOLDER).filter(|_| goal.kind().ends_with("identifier"))?;
        self.holes.get(number.parse::<usize>().ok()?)
    }

    pub fn has_capture(&self, wanted: &str) -> bool {
        self.holes.iter().any(|hole| matches!(hole, Hole::One { name, .. } | Hole::Many(name) if name == wanted))
    }

    /// The longest word that a file with a match must hold; empty if there is none.
    pub fn word(&self) -> &str {
        let names = self.root().descendants().filter(|node| node.is_leaf() && node.kind().ends_with("identifier"));
        let words = names.filter_map(|name| match self.hole(name) {
            None => Some(name.text()),
            Some(Hole::Symbol(symbol)) => Some(word_of(symbol)),
            Some(_) => None,
        });
        words.max_by_key(|word| word.len()).unwrap_or_default()
    }

    pub fn matches<'s, 't>(&'s self, node: Node<'t>) -> Option<Matched<'s, 't>> {
        let mut matched = Matched::default();
        (in_parentheses(node).is_none() && self.fits(self.root(), node, &mut matched)).then_some(matched)
    }

    fn fits<'s, 't>(&'s self, goal: Node, node: Node<'t>, matched: &mut Matched<'s, 't>) -> bool {
        if let Some(inner) = in_parentheses(goal) {
            return self.fits(inner, node, matched);
        }
        match (self.hole(goal), in_parentheses(node)) {
            (Some(Hole::One { name, wanted_type }), _) => {
                matched.questions.extend(wanted_type.as_deref().map(|wanted| (node, "type", wanted)));
                let is_same = |(other, value): &(&str, Value)| {
                    other != name || matches!(value, Value::Node(first) if first.text() == node.text())
                };
                let is_consistent = matched.captures.iter().all(is_same);
                matched.captures.push((name, node.into()));
                is_consistent && node.is_named() && !NOT_POSITIONAL.contains(&node.kind())
            }
            (_, Some(inner)) => self.fits(goal, inner, matched),
            (Some(Hole::Symbol(symbol)), _) => {
                matched.questions.push((node, "resolves", symbol));
                is_reference(node)
            }
            (Some(Hole::Many(_)), _) => false,
            (None, _) if goal.kind() != node.kind() => false,
            (None, _) if goal.kind() == "string" => goal.text().replace('\'', "\"") == node.text().replace('\'', "\""),
            (None, _) if goal.is_leaf() => goal.text() == node.text(),
            (None, _) => match self.static_method(goal) {
                Some(symbol) => self.fits_static_call(symbol, goal, node, matched),
                None => self.fit_all(&parts(goal), &parts(node), matched),
            },
        }
    }

    /// The symbol of Java's `{{a.B.c}}(…)`, where the grammar has no node for `B.c`.
    fn static_method(&self, goal: Node) -> Option<&str> {
        match self.hole(goal.field("name").filter(|_| goal.kind() == "method_invocation")?)? {
            Hole::Symbol(symbol) if goal.field("object").is_none() => Some(symbol),
            _ => None,
        }
    }

    fn fits_static_call<'s, 't>(
        &'s self,
        symbol: &'s str,
        goal: Node,
        call: Node<'t>,
        matched: &mut Matched<'s, 't>,
    ) -> bool {
        matched.questions.push((call, "resolves", symbol));
        matched.questions.extend(call.field("object").map(|object| (object, "is", "type")));
        let lists = goal.field("arguments").zip(call.field("arguments"));
        call.field("name").is_some_and(|name| name.text() == word_of(symbol))
            && call.field("type_arguments").is_none()
            && lists.is_some_and(|(goal, list)| self.fits(goal, list, matched))
    }

    fn fit_all<'s, 't>(&'s self, goals: &[Node], nodes: &[Node<'t>], matched: &mut Matched<'s, 't>) -> bool {
        let Some((&goal, later)) = goals.split_first() else { return nodes.is_empty() };
        let Some(Hole::Many(name)) = self.hole(goal) else {
            return !nodes.is_empty()
                && self.fits(goal, nodes[0], matched)
                && self.fit_all(later, &nodes[1..], matched);
        };
        let (captures, questions) = (matched.captures.len(), matched.questions.len());
        (0..=nodes.len()).any(|count| {
            matched.captures.truncate(captures);
            matched.questions.truncate(questions);
            // The slice is filled in only once the rest fits, so that a long list is not copied for each try.
            matched.captures.push((name, Value::Nodes(Vec::new())));
            let fits = self.fit_all(later, &nodes[count..], matched);
            if fits {
                matched.captures[captures].1 = Value::Nodes(nodes[..count].to_vec());
            }
            fits
        })
    }
}
