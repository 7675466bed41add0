//! What counts as an assertion, and which of its literals are expected values.

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::LazyLock;

use portwright_engine::Node;
use portwright_engine::syntax::javascript::nodes::callee;
use regex::Regex;

use super::Family;
use super::guards::{self, Guard};
use super::spelling::{self, Spelling};
use crate::text::{one_line, regex};

const LONGEST_SHOWN: usize = 300;
const CHAIN_LINKS: [&str; 5] = ["method_invocation", "call", "call_expression", "member_expression", "attribute"];

static ASSERTING_NAME: LazyLock<Regex> = LazyLock::new(|| {
    regex(r"^_*(?:assert|verify|fail|expect|check|should|must|andExpect|raises$|warns$|ok_$|eq_$|then$)")
});
/// The assertions of AVA, tap and tape.
static ON_TEST_OBJECT: LazyLock<Regex> = LazyLock::new(|| {
    regex(r"^t\.(?:ok|notOk|is|not|true|false|truthy|falsy|same|match|like|regex|throws\w*|rejects|fail|plan)$")
});
/// Calls whose arguments are only compared. Those of any other call may reach the code under test.
static COMPARES: LazyLock<Regex> = LazyLock::new(|| {
    regex(
        r"(?i)equals?(?:To)?$|^assert_?(?:in|true|regexp?(?:_?matches)?)$|^(?:eq_|ok_|assert_|toBe|toContain|contains)$",
    )
});
/// A literal of another type makes such a comparison hold whatever the code does.
static NEGATES: LazyLock<Regex> = LazyLock::new(|| regex(r"^(?:!=|!==|<>|!|not)$|Not|^not[A-Z_]|_not_|^failIf"));

/// How an assertion stands in its file, which decides how it can be watched.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Shape {
    /// A statement of its own, at these bytes.
    Statement(Range<usize>),
    /// A part of a larger statement, at these bytes.
    Expression(Range<usize>),
    /// An annotation, or code that cannot be wrapped.
    Fixed,
}

#[derive(Debug, Clone)]
pub struct Assertion {
    pub lines: Range<usize>,
    pub shape: Shape,
    /// Whether all of its code runs whenever it holds.
    pub is_straight: bool,
    /// Its text, on one line.
    pub shown: String,
    pub spelling: Spelling,
    /// The names in what it calls: `assert` and `equal` in `assert.equal(…)`.
    pub calls: Vec<String>,
    pub guards: Vec<Guard>,
}

impl Assertion {
    /// `start` is a node for which [`starts_assertion`] or [`hands_over`] holds.
    pub(super) fn at(start: Node, guards: Vec<Guard>, family: Family) -> Self {
        let node = whole(start);
        let text = node.tree().text();
        let is_negated = spelling::atoms(node).any(|atom| !spelling::is_string(atom) && NEGATES.is_match(atom.text()));
        // Which of a helper's arguments it expects is not known.
        let is_handed_over = !starts_assertion(start);
        let branches = |part: Node| {
            let kinds = ["binary_expression", "ternary_expression", "unary_expression", "assert_statement"];
            kinds.contains(&part.kind()) || guards::is_function(part)
        };
        let called = called(start).into_iter().flat_map(spelling::atoms).filter(|atom| atom.is_named());
        Self {
            lines: text.position(node.start()).line..text.position(node.end()).line + 1,
            shape: shape(node, family),
            is_straight: !node.descendants().any(branches),
            shown: one_line(node.text(), LONGEST_SHOWN),
            spelling: Spelling::of(node, |literal| is_handed_over || (!is_negated && is_expected(literal, node)))
                .followed_by(provocation(node)),
            calls: called.map(|name| name.text().to_owned()).collect(),
            guards,
        }
    }
}

/// What is meant to raise the error that an assertion expects: the calls in its `with`, and any error thrown on the spot.
fn provocation(assertion: Node) -> Spelling {
    let is_annotation = assertion.kind() == "element_value_pair";
    let is_manager = assertion.ancestors().take(2).any(|outer| outer.kind() == "with_item");
    let holder = assertion.ancestor(&["with_statement", "method_declaration"]).filter(|_| is_annotation || is_manager);
    let word = |node: Node| match called(node) {
        Some(name) if is_manager => {
            Some(last_name(name)).filter(|name| !spelling::VIEWS.contains(name)).map(Spelling::word)
        }
        _ => guards::RAISES.contains(&node.kind()).then(|| Spelling::word(node.kind())),
    };
    let parts = holder.and_then(|holder| holder.field("body")).into_iter().flat_map(Node::descendants);
    parts.filter_map(word).fold(Spelling::default(), Spelling::followed_by)
}

/// What a call calls. In Java that is the method's name alone.
pub(super) fn called(call: Node<'_>) -> Option<Node<'_>> {
    match call.kind() {
        "method_invocation" => call.field("name"),
        "call" | "call_expression" => call.field("function"),
        "object_creation_expression" => call.field("type"),
        "new_expression" => call.field("constructor"),
        _ => None,
    }
}

/// `c` of `a.b.c`.
pub(super) fn last_name(node: Node<'_>) -> &str {
    ["attribute", "property", "field"].into_iter().find_map(|field| node.field(field)).unwrap_or(node).text()
}

pub(super) fn is_asserting_name(name: &str) -> bool {
    ASSERTING_NAME.is_match(name)
}

pub(super) fn starts_assertion(node: Node) -> bool {
    match node.kind() {
        "assert_statement" => true,
        // `@Test(expected = …)`
        "element_value_pair" => node.field("key").is_some_and(|key| is_asserting_name(key.text())),
        "method_invocation" | "call" => called(node).is_some_and(|name| is_asserting_name(last_name(name))),
        "raise_statement" | "throw_statement" => {
            spelling::atoms(node).take(4).any(|atom| atom.text() == "AssertionError")
        }
        "call_expression" => callee(node).is_some_and(|function| is_javascript_assertion(function.text())),
        "member_expression" => node.field("property").is_some_and(|property| property.text() == "should"),
        _ => false,
    }
}

/// Whether `node` leaves the asserting to one of `helpers`: a statement that calls it, or a case that nose will run.
pub(super) fn hands_over(node: Node, helpers: &BTreeSet<&str>) -> bool {
    if node.kind() == "yield" {
        let case = node.named_child(0).filter(|case| ["expression_list", "tuple"].contains(&case.kind()));
        return case
            .and_then(|case| case.named_child(0))
            .map(last_name)
            .is_some_and(|name| helpers.contains(name) || is_asserting_name(name));
    }
    let is_on_other_object = |name: Node| {
        name.field("object").or(node.field("object")).is_some_and(|it| !["self", "this"].contains(&it.text()))
    };
    called(node).is_some_and(|name| helpers.contains(last_name(name)) && !is_on_other_object(name))
        && whole(node).parent().is_some_and(|parent| parent.kind() == "expression_statement")
}

/// `assert.equal`, `expect`, `t.assert.ok` and `require('assert').ok`, but not a later link of a chain.
fn is_javascript_assertion(function: &str) -> bool {
    let is_asserting =
        |word: &str| word.starts_with("assert") || word.starts_with("expect") || word.to_lowercase().ends_with("equal");
    match function.strip_prefix("require(").and_then(|rest| rest.split_once(')')) {
        Some((module, member)) => module.contains("assert") && !member.contains('('),
        None => !function.contains('(') && (function.split('.').any(is_asserting) || ON_TEST_OBJECT.is_match(function)),
    }
}

/// `assertThat(a)` with the `.isEqualTo(b)` that follows it, and with the `await` without which it could not fail.
pub(super) fn whole(start: Node) -> Node {
    let continues = |outer: &Node| outer.start() == start.start() && CHAIN_LINKS.contains(&outer.kind());
    let chain = start.ancestors().take_while(continues).last().unwrap_or(start);
    chain.parent().filter(|outer| ["await", "await_expression"].contains(&outer.kind())).unwrap_or(chain)
}

fn shape(node: Node, family: Family) -> Shape {
    let Some(parent) = node.parent() else { return Shape::Fixed };
    let is_alone = parent.kind() == "expression_statement"
        && parent.named_children().all(|child| child == node || child.is_comment());
    // A bracket at the start of a statement would continue the line before it.
    let starts_statement = || {
        node.ancestors()
            .take_while(|outer| outer.start() == node.start())
            .any(|outer| outer.kind().ends_with("statement"))
    };
    match node.kind() {
        "assert_statement" => Shape::Statement(node.range()),
        "element_value_pair" | "raise_statement" | "throw_statement" | "yield" => Shape::Fixed,
        _ if node.field_name() == "left" && parent.kind().contains("assignment") => Shape::Fixed,
        _ if node.ancestor(&["decorator", "delete_statement"]).is_some() => Shape::Fixed,
        // TypeScript refuses code after a call that never returns.
        _ if called(node).is_some_and(|name| last_name(name) == "fail") => Shape::Fixed,
        _ if is_alone => Shape::Statement(node.start()..parent.child_of_kind(";").unwrap_or(node).end()),
        _ if family == Family::JavaScript && starts_statement() => Shape::Fixed,
        _ => Shape::Expression(node.range()),
    }
}

/// Whether a literal is only compared, alone or in a collection, and so never reaches the code under test.
fn is_expected(literal: Node, assertion: Node) -> bool {
    const HOLDERS: [&str; 11] = [
        "list",
        "tuple",
        "set",
        "dictionary",
        "pair",
        "array",
        "object",
        "parenthesized_expression",
        "concatenated_string",
        "comparison_operator",
        "boolean_operator",
    ];
    // `7 / 2` and `7 / 2.0` differ in value, where `b"a" * 2` differs in type alone.
    let holds = |outer: &Node| {
        HOLDERS.contains(&outer.kind()) || (outer.kind() == "binary_operator" && spelling::is_string(literal))
    };
    let Some(user) = literal.ancestors().find(|outer| !holds(outer)) else { return false };
    let is_own_comparison = |call: Node| {
        call.start() <= assertion.named_child(0).map_or(0, Node::start)
            && called(call).is_some_and(|name| COMPARES.is_match(last_name(name)))
    };
    (user == assertion && user.kind() == "assert_statement")
        || (["argument_list", "arguments"].contains(&user.kind()) && user.parent().is_some_and(is_own_comparison))
}
