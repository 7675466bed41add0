//! What can keep an assertion from running, or its failure from failing the test.

use std::sync::LazyLock;

use portwright_engine::Node;
use portwright_engine::syntax::javascript;
use regex::Regex;

use super::assertions::{called, last_name, starts_assertion};
use super::callbacks;
use super::spelling::Spelling;
use crate::text::{one_line, regex};

const LONGEST_SHOWN: usize = 80;
const LOOPS: [&str; 5] =
    ["for_statement", "for_in_statement", "enhanced_for_statement", "while_statement", "do_statement"];
pub(super) const RAISES: [&str; 2] = ["raise_statement", "throw_statement"];
const HANDLERS: [&str; 2] = ["catch_clause", "except_clause"];

/// Context managers and decorators that let an assertion's failure through.
static IS_TRANSPARENT: LazyLock<Regex> = LazyLock::new(|| {
    regex(
        r"^(?:open|closing|subTest|catch_warnings|usefixtures|filterwarnings|fixture|staticmethod|classmethod|(?:\w*Temporary|redirect_|skip)\w*|\w+IO)$",
    )
});
/// Decorators and annotations that give a test its cases.
static GIVES_CASES: LazyLock<Regex> =
    LazyLock::new(|| regex(r"^(?:parametrize|parameterized|expand|data|ValueSource|CsvSource|Parameters)$"));

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum GuardKind {
    /// A branch, a handler, or an earlier exit.
    Condition,
    /// A loop, or a list of cases.
    Loop,
    /// A function of its own, which something else must call.
    Callback,
    /// A decorator, a context manager, or anything else that could take a failure.
    Wrapper,
}

#[derive(Debug, Clone)]
pub struct Guard {
    pub kind: GuardKind,
    pub spelling: Spelling,
    /// The start of its text.
    pub shown: String,
    /// The variables that decide it.
    pub names: Vec<String>,
}

impl Guard {
    /// `role` tells the branches of one statement apart.
    fn new(kind: GuardKind, node: Node, role: &str, spelling: Spelling) -> Self {
        let shown = one_line(node.text().lines().next().unwrap_or(""), LONGEST_SHOWN);
        Self { kind, spelling: Spelling::word(role).followed_by(spelling), shown, names: Vec::new() }
    }

    fn decided_by<'t>(kind: GuardKind, node: Node, role: &str, parts: impl IntoIterator<Item = Node<'t>>) -> Self {
        let mut guard = Self::new(kind, node, role, Spelling::default());
        for part in parts {
            let spelling = if kind == GuardKind::Loop { Spelling::items(part) } else { Spelling::exact(part) };
            guard.spelling = guard.spelling.followed_by(spelling);
            guard.names.extend(names_in(part).map(str::to_owned));
        }
        guard
    }
}

pub(super) fn names_in(node: Node<'_>) -> impl Iterator<Item = &str> {
    node.descendants().filter(|part| part.is_leaf() && part.kind().ends_with("identifier")).map(Node::text)
}

pub(super) fn is_function(node: Node) -> bool {
    let others =
        ["method_declaration", "constructor_declaration", "function_definition", "lambda_expression", "lambda"];
    node.is_named() && (others.contains(&node.kind()) || javascript::nodes::FUNCTIONS.contains(&node.kind()))
}

/// All that stands round `node` in its file. `owner` is the function that it belongs to.
pub(super) fn around(node: Node, owner: Option<Node>) -> Vec<Guard> {
    let (mut guards, mut inner) = (Vec::new(), node);
    for outer in node.ancestors() {
        guards.extend(condition(outer, inner).or_else(|| repetition(outer, inner)));
        guards.extend(wrappers(outer, inner, owner));
        inner = outer;
    }
    guards
}

/// Those of `exits` that can leave before `node` runs without failing the test, each with its conditions.
pub(super) fn exits_before(node: Node, exits: &[Node]) -> Vec<Guard> {
    let guard = |&exit: &Node| {
        let ends_here = |outer: &Node| {
            if RAISES.contains(&exit.kind()) {
                return ["try_statement", "with_statement"].contains(&outer.kind());
            }
            is_function(*outer)
                || (exit.kind() != "return_statement" && LOOPS.contains(&outer.kind()))
                || (exit.kind() == "break_statement"
                    && outer.kind().starts_with("switch_")
                    && outer.field("body").is_some())
        };
        let left = exit.ancestors().find(ends_here).filter(|left| left.contains(node))?;
        let mut guard = Guard::new(GuardKind::Condition, exit, exit.kind(), Spelling::default());
        let mut inner = exit;
        for outer in exit.ancestors().take_while(|&outer| outer != left) {
            if let Some(condition) = condition(outer, inner) {
                guard.spelling = guard.spelling.followed_by(condition.spelling);
                guard.names.extend(condition.names);
            }
            inner = outer;
        }
        Some(guard)
    };
    exits.iter().take_while(|exit| exit.end() <= node.start()).filter_map(guard).collect()
}

pub(super) fn is_conditional(node: Node) -> bool {
    std::iter::once(node)
        .chain(node.ancestors())
        .zip(node.ancestors())
        .any(|(inner, outer)| condition(outer, inner).is_some())
}

/// The guard that `outer` is for its child `inner`, if it chooses whether that runs or counts.
fn condition(outer: Node, inner: Node) -> Option<Guard> {
    let role = inner.field_name();
    let (role, parts): (_, Vec<_>) = match outer.kind() {
        "if_statement" | "elif_clause" | "ternary_expression" if role != "condition" => {
            let earlier =
                outer.children().take_while(|&clause| clause != inner).filter(|it| it.kind() == "elif_clause");
            (role, [outer].into_iter().chain(earlier).filter_map(|clause| clause.field("condition")).collect())
        }
        "conditional_expression" if outer.named_child(1) != Some(inner) => (
            if outer.named_child(0) == Some(inner) { "consequence" } else { "alternative" },
            Vec::from_iter(outer.named_child(1)),
        ),
        "boolean_operator" | "binary_expression" if role == "right" => {
            let operator =
                outer.field("operator").map(Node::text).filter(|it| ["and", "or", "&&", "||", "??"].contains(it))?;
            (operator, Vec::from_iter(outer.field("left")))
        }
        "switch_statement" | "switch_expression" | "match_statement" if role == "body" => {
            ("switch", ["condition", "value", "subject"].into_iter().filter_map(|name| outer.field(name)).collect())
        }
        "switch_case" | "switch_default" | "switch_block_statement_group" | "switch_rule" | "case_clause" => {
            ("case", outer.named_child(0).into_iter().filter(|_| outer.kind() != "switch_default").collect())
        }
        "catch_clause" | "except_clause" => ("catch", Vec::from_iter(caught(outer))),
        "try_statement" | "try_with_resources_statement" if role == "body" => {
            let swallowing: Vec<_> = outer.named_children().filter(|&clause| can_swallow(clause)).collect();
            let first = *swallowing.first()?;
            return Some(Guard::decided_by(
                GuardKind::Condition,
                first,
                "try",
                swallowing.into_iter().filter_map(caught),
            ));
        }
        _ => return None,
    };
    Some(Guard::decided_by(GuardKind::Condition, outer, role, parts))
}

/// The types that a handler catches, without the name that it binds.
fn caught(handler: Node<'_>) -> Option<Node<'_>> {
    let first = handler.named_child(0).filter(|_| HANDLERS.contains(&handler.kind()))?;
    match first.kind() {
        "block" | "statement_block" => None,
        "catch_formal_parameter" => first.child_of_kind("catch_type"),
        "as_pattern" => first.named_child(0),
        _ => Some(first).filter(|_| handler.kind() == "except_clause"),
    }
}

/// Whether the test can go on after this clause of a `try` has met a failure.
fn can_swallow(clause: Node) -> bool {
    let returns = || clause.descendants().any(|part| part.kind() == "return_statement");
    let fails = |statement: Node| {
        let call = statement.named_child(0).filter(|&call| starts_assertion(call)).and_then(called);
        RAISES.contains(&statement.kind()) || call.is_some_and(|name| last_name(name) == "fail")
    };
    match clause.kind() {
        "finally_clause" => returns(),
        kind if HANDLERS.contains(&kind) => {
            returns() || !clause.named_children().last().is_some_and(|body| body.named_children().any(fails))
        }
        _ => false,
    }
}

fn repetition(outer: Node, inner: Node) -> Option<Guard> {
    let parts: Vec<_> = match outer.kind() {
        kind if LOOPS.contains(&kind) && inner.field_name() == "body" => {
            let fields = ["init", "initializer", "condition", "update", "increment", "right", "value"];
            fields.into_iter().filter_map(|name| outer.field(name)).collect()
        }
        kind if (kind.ends_with("_comprehension") || kind == "generator_expression")
            && inner.field_name() == "body" =>
        {
            let clauses = outer.named_children().filter(|clause| clause.kind().ends_with("_clause"));
            clauses.filter_map(|clause| clause.field("right").or(clause.named_child(0))).collect()
        }
        _ => return None,
    };
    let role = if outer.kind() == "generator_expression" { "lazy" } else { "loop" };
    Some(Guard::decided_by(GuardKind::Loop, outer, role, parts))
}

fn wrappers(outer: Node, inner: Node, owner: Option<Node>) -> Vec<Guard> {
    match outer.kind() {
        "with_statement" if inner.field_name() == "body" => {
            let items = outer.child_of_kind("with_clause").into_iter().flat_map(Node::named_children);
            let values = items.filter_map(|item| item.field("value"));
            let managers = values.filter_map(|it| if it.kind() == "as_pattern" { it.named_child(0) } else { Some(it) });
            managers.filter_map(|manager| wrapper(manager, manager)).collect()
        }
        "decorated_definition" if inner.kind() != "decorator" => {
            let decorators = outer.named_children().filter(|child| child.kind() == "decorator");
            decorators.filter_map(|decorator| wrapper(decorator, decorator.named_child(0)?)).collect()
        }
        _ if is_function(outer) && inner.field_name() == "body" => of_function(outer, owner),
        _ => Vec::new(),
    }
}

/// For a context manager or a decorator.
fn wrapper(shown: Node, value: Node) -> Option<Guard> {
    let name = last_name(called(value).unwrap_or(value));
    if GIVES_CASES.is_match(name) {
        return Some(Guard::decided_by(GuardKind::Loop, shown, "cases", value.field("arguments")));
    }
    (!IS_TRANSPARENT.is_match(name)).then(|| Guard::new(GuardKind::Wrapper, shown, "wrapper", Spelling::word(name)))
}

fn of_function(function: Node, owner: Option<Node>) -> Vec<Guard> {
    let wrapper = |node, role| Guard::new(GuardKind::Wrapper, node, role, Spelling::default());
    let mut guards = Vec::new();
    // Calling either only makes an object, which a test runner may then drop.
    let is_coroutine = function.kind() == "function_definition" && function.child_of_kind("async").is_some();
    if is_coroutine || function.kind().starts_with("generator_function") {
        guards.push(wrapper(function, "deferred"));
    }
    for annotation in function.child_of_kind("modifiers").into_iter().flat_map(Node::named_children) {
        let Some((name, arguments)) = annotation.field("name").zip(annotation.field("arguments")) else { continue };
        if GIVES_CASES.is_match(name.text()) {
            guards.push(Guard::decided_by(GuardKind::Loop, annotation, "cases", [arguments]));
        } else if arguments.named_children().any(starts_assertion) {
            guards.push(wrapper(annotation, "expects"));
        }
    }
    let call =
        function.parent().filter(|list| ["arguments", "argument_list"].contains(&list.kind())).and_then(Node::parent);
    if callbacks::test_title(function).or(callbacks::suite_title(function)).is_some() {
        // `it.each(cases)(title, …)`
        let cases = call.and_then(called).and_then(|each| each.field("arguments"));
        guards.extend(cases.map(|cases| Guard::decided_by(GuardKind::Loop, cases, "cases", [cases])));
    } else if Some(function) != owner {
        let taker = call.and_then(called).map_or("", last_name);
        guards.push(Guard::new(GuardKind::Callback, call.unwrap_or(function), "function", Spelling::word(taker)));
        guards.extend(call.into_iter().flat_map(of_promise));
    }
    guards
}

/// A failure in a promise's callback is lost if nobody waits for the promise, or if a later `catch` takes it.
fn of_promise(call: Node) -> Vec<Guard> {
    let links: Vec<_> = call.ancestors().take_while(|outer| outer.start() == call.start()).collect();
    let is_lost = |link: &&Node| match link.kind() {
        "expression_statement" => call.kind() == "call_expression",
        "member_expression" => last_name(**link) == "catch",
        _ => false,
    };
    links
        .iter()
        .filter(is_lost)
        .map(|&link| Guard::new(GuardKind::Wrapper, link, link.kind(), Spelling::default()))
        .collect()
}
