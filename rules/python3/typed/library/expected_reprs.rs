use std::sync::{Arc, LazyLock};

use portwright_engine::language::python::types::last_name;
use portwright_engine::{Change, Edit, Literals, Meta, Node, Rule, Safety};
use regex::Regex;

use crate::python3::literal::Literal;
use crate::python3::typed::rule::{Outcome, View, change, on_nodes};

pub(super) fn rule() -> Arc<dyn Rule> {
    let message =
        "A `repr` has no `u` before text and says `class` for `type`, so the strings that tests expect change.";
    let meta = Meta::new("expected-reprs", Safety::Review, message)
        .corner("A test of code that writes Python 2's literals on purpose now fails.")
        .examples(include_str!("expected_reprs.examples.yml"));
    on_nodes(meta, &["string"], Literals::any_text(["u'", "<type '"]), check)
}

/// Whether a literal is what an assertion compares with, and no input of the code under test.
fn is_expected(literal: Node) -> bool {
    let is_transparent = |outer: &Node| {
        matches!(
            outer.kind(),
            "list" | "tuple" | "set" | "concatenated_string" | "parenthesized_expression" | "argument_list"
        ) || (outer.kind() == "call" && matches!(last_name(*outer), "sorted" | "set"))
            || (matches!(outer.kind(), "comparison_operator" | "binary_operator"))
    };
    literal.ancestors().find(|outer| !is_transparent(outer)).is_some_and(|outer| match outer.kind() {
        "call" => {
            let name = last_name(outer);
            (name.starts_with("assert") || name.starts_with("fail") || name == "eq_") && !name.contains("aises")
        }
        kind => kind == "assert_statement",
    })
}

fn check<'p>(node: Node<'p>, _: View<'_, 'p>) -> Outcome {
    static OLD: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?:^|[\s(\[{,:=<])(?<prefix>u)'[^']*'|<(?<kind>type) '\w+'>").expect("the pattern is fixed")
    });
    let literal = Literal::of(node).filter(|literal| OLD.is_match(literal.body) && is_expected(node))?;
    let edits = OLD.captures_iter(literal.body).filter_map(|found| {
        let (old, new) = found.name("prefix").map(|old| (old, "")).or(found.name("kind").map(|old| (old, "class")))?;
        Some(Edit::text(node.file(), literal.place(old.range()), new))
    });
    change(Change::from_iter(edits))
}
