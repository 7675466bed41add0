//! Only a rule may change what a test asserts.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use portwright_engine::language::javascript;
use portwright_engine::{Node, Project};
use regex::Regex;

use super::{Check, Problem, Renames, scripts};
use crate::text::regex;

static TEST_PATH: LazyLock<Regex> = LazyLock::new(|| {
    regex(
        r"(?:^|/)(?:tests?|testing|it|\w+Test)/.*\.(?:java|py)$|(?:^|/)(?:[Tt]est[^/]*|[^/]*(?:_tests?|Tests?)|conftest)\.py$|(?:^|/)(?:(?:tests?|specs?|__tests__)/.*|test|[^/]*[._-](?:test|spec))\.[cm]?[jt]sx?$",
    )
});
static ASSERTING_NAME: LazyLock<Regex> = LazyLock::new(|| {
    regex(r"^_*(?:assert|verify|fail|expect|check|should|must|andExpect|raises$|warns$|ok_$|eq_$|then$)")
});

const FUNCTIONS: [&str; 2] = ["method_declaration", "function_definition"];
const CLASSES: [&str; 2] = ["class_declaration", "class_definition"];
const CALLS: [&str; 4] = ["method_invocation", "call", "call_expression", "member_expression"];
/// What can keep a statement inside from running, or from failing the test.
const GUARDS: [&str; 8] = [
    "if_statement",
    "else_clause",
    "while_statement",
    "for_statement",
    "enhanced_for_statement",
    "lambda_expression",
    "catch_clause",
    "except_clause",
];

pub fn is_test_path(path: &str) -> bool {
    TEST_PATH.is_match(path) && !path.contains("src/main/")
}

#[derive(Debug, Clone, PartialEq, Eq)]
struct Function {
    class: String,
    name: String,
    /// Each with what guards it, and without layout or comments.
    assertions: Vec<String>,
    is_empty: bool,
}

/// What the functions of some test files assert.
#[derive(Debug, Default)]
pub struct Suite(BTreeMap<String, Vec<Function>>);

impl Suite {
    /// Of (path, text) pairs.
    pub fn of(files: &[(String, String)]) -> Self {
        let project = Project::in_memory(files.iter().map(|(path, text)| (path.as_str(), text.as_str())));
        let functions = project.files().filter_map(|file| {
            let nodes = file
                .tree()
                .ok()?
                .root()
                .descendants()
                .filter(|&node| FUNCTIONS.contains(&node.kind()) || scripts::test_title(node).is_some());
            Some((file.path().to_owned(), nodes.map(Function::of).collect()))
        });
        Self(functions.collect())
    }

    /// The functions that `rewritten`, the rules' work on this suite, has in the same places under other names.
    pub fn renames(&self, rewritten: &Self) -> Renames {
        let mut renames = Renames::new();
        for (before, after) in self.0.iter().filter_map(|(path, before)| Some((before, rewritten.0.get(path)?))) {
            let only_in = |these: &[Function], those: &[Function]| -> Vec<_> {
                these.iter().map(Function::key).filter(|key| those.iter().all(|other| other.key() != *key)).collect()
            };
            let (gone, new) = (only_in(before, after), only_in(after, before));
            if gone.len() == new.len() {
                renames.extend(gone.into_iter().zip(new));
            }
        }
        renames
    }

    /// Holds `now` against this suite, the rules' work. A function may also be as it was in `original`.
    pub fn check(&self, original: &Self, now: &Self) -> Vec<Problem> {
        let mut problems = Vec::new();
        for (path, expected) in
            self.0.iter().flat_map(|(path, functions)| functions.iter().map(move |each| (path, each)))
        {
            let mut candidates = now.named(path, expected);
            if candidates.is_empty() {
                candidates = now.0.values().flatten().filter(|other| other.key() == expected.key()).collect();
            }
            let accepted = [vec![expected], original.named(path, expected)].concat();
            if candidates.iter().any(|candidate| accepted.iter().any(|earlier| candidate.keeps(earlier))) {
                continue;
            }
            let what = match candidates.first() {
                None if expected.assertions.is_empty() => continue,
                None => "was removed, with its assertions",
                Some(candidate) if candidate.is_empty => "was emptied",
                Some(_) => "no longer asserts what it did",
            };
            let name = crate::toolchain::junit::test_name(&expected.class, &expected.name);
            problems.push(Problem::new(Check::Assertions, format!("{path}: {name} {what}")));
        }
        problems
    }

    fn named(&self, path: &str, like: &Function) -> Vec<&Function> {
        self.0.get(path).into_iter().flatten().filter(|other| other.key() == like.key()).collect()
    }
}

impl Function {
    fn of(function: Node) -> Self {
        let name_of = |node: Node| node.field("name").map_or("", Node::text).to_owned();
        let mut assertions = Vec::new();
        let mut returns = 0;
        for node in function.descendants() {
            let is_own = || {
                node.ancestor(&FUNCTIONS)
                    .or_else(|| node.ancestor(javascript::nodes::FUNCTIONS))
                    .is_some_and(|owner| owner.id() == function.id())
            };
            if node.kind() == "return_statement" && is_own() && node.ancestor(&["lambda_expression"]).is_none() {
                returns += 1;
            } else if is_assertion(node) || scripts::is_assertion(node) {
                assertions.push(format!("{returns} {} {}", guards(node, function), tokens(whole_chain(node))));
            }
        }
        let mut statements = function.field("body").into_iter().flat_map(Node::named_children);
        let is_empty = statements.all(does_nothing)
            || function
                .field("body")
                .and_then(first_effect)
                .is_some_and(|first| tokens(first).trim_end_matches(';') == "return");
        Self {
            class: function.ancestor(&CLASSES).map_or_else(|| scripts::suite_titles(function), name_of),
            name: scripts::test_title(function).map_or_else(|| name_of(function), str::to_owned),
            assertions,
            is_empty,
        }
    }

    fn key(&self) -> (String, String) {
        (self.class.clone(), self.name.clone())
    }

    fn keeps(&self, earlier: &Self) -> bool {
        let count =
            |function: &Self, assertion: &String| function.assertions.iter().filter(|each| *each == assertion).count();
        (earlier.is_empty || !self.is_empty)
            && earlier.assertions.iter().all(|each| count(self, each) >= count(earlier, each))
    }
}

fn does_nothing(statement: Node) -> bool {
    let is_inert = |node: Node| matches!(node.kind(), "string" | "ellipsis");
    statement.is_comment()
        || statement.kind() == "pass_statement"
        || (statement.kind() == "expression_statement" && statement.named_children().all(is_inert))
}

fn first_effect(body: Node) -> Option<Node> {
    body.named_children().find(|&statement| !does_nothing(statement))
}

fn is_assertion(node: Node) -> bool {
    let name = match node.kind() {
        "assert_statement" => return true,
        // `@Test(expected = …)`
        "element_value_pair" => node.field("key"),
        "method_invocation" => node.field("name"),
        "call" => node.field("function").map(|callee| callee.field("attribute").unwrap_or(callee)),
        _ => None,
    };
    name.is_some_and(|name| ASSERTING_NAME.is_match(name.text()))
}

/// `assertThat(a)` with the `.isEqualTo(b)` that follows it.
fn whole_chain(call: Node) -> Node {
    let continues =
        |outer: &Node| outer.start() == call.start() && (CALLS.contains(&outer.kind()) || outer.kind() == "attribute");
    call.ancestors().take_while(continues).last().unwrap_or(call)
}

fn guards(assertion: Node, function: Node) -> String {
    let describe = |outer: Node| match outer.kind() {
        "try_statement" | "try_with_resources_statement" => {
            let handlers = outer.named_children().filter(|child| GUARDS.contains(&child.kind()));
            Some(handlers.filter_map(|handler| handler.named_child(0)).map(tokens).collect::<String>())
                .filter(|caught| !caught.is_empty())
        }
        kind if GUARDS.contains(&kind) => {
            Some(format!("{kind}{}", outer.field("condition").map(tokens).unwrap_or_default()))
        }
        _ => None,
    };
    assertion
        .ancestors()
        .take_while(|outer| outer.id() != function.id())
        .filter_map(describe)
        .collect::<Vec<_>>()
        .join(" ")
}

fn tokens(node: Node) -> String {
    let is_whole = |node: Node| node.is_leaf() || node.kind().contains("string");
    let (mut text, mut end) = (String::new(), 0);
    for part in node.descendants().filter(|&part| is_whole(part) && !part.is_comment()) {
        if part.start() >= end {
            text += part.text();
            end = part.end();
        }
    }
    text
}
