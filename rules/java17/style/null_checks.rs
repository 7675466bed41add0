//! Tests for null that a method of `java.util.Objects` makes.

use std::sync::Arc;

use portwright_engine::language::java::Resolver;
use portwright_engine::{Answer, Context, Literals, Node, Rule};

use crate::java17::common::rule::on_nodes;
use crate::java17::common::syntax::{self, bare, squeezed};

pub fn rule() -> Arc<dyn Rule> {
    let meta = super::meta("objects-null-check", "A method of java.util.Objects makes this test for null.")
        .corner("Objects.equals does not call equals on an object and itself, and a stack trace gains a frame.")
        .examples(include_str!("null_checks.examples.yml"));
    let literals = Literals::any_word(["NullPointerException", "equals", "hashCode"]).and(Literals::any_word(["null"]));
    on_nodes(meta, &["if_statement", "ternary_expression"], literals, check)
}

/// A variable or a chain of fields, which can be read again to no effect.
fn is_variable(node: Node) -> bool {
    match node.kind() {
        "field_access" => node.field("object").is_some_and(|object| object.kind() == "this" || is_variable(object)),
        kind => kind == "identifier",
    }
}

/// The variable that is compared with null, and whether the test is for being null.
fn null_test(test: Node) -> Option<(Node, bool)> {
    let test = Some(bare(test)).filter(|test| matches!(syntax::operator(*test), "==" | "!="))?;
    let (left, right) = (test.field("left")?, test.field("right")?);
    let (variable, null) = if left.kind() == "null_literal" { (right, left) } else { (left, right) };
    (is_variable(variable) && null.kind() == "null_literal").then(|| (variable, syntax::operator(test) == "=="))
}

fn check(node: Node, context: &mut Context) {
    let java = Resolver::new(context.project());
    let found = if node.kind() == "if_statement" { guard(java, node) } else { choice(java, node) };
    let Some((template, operands)) = found.filter(|_| !syntax::has_comment(node)) else { return };
    let is_needless = |outer: &Node| {
        outer.kind() == "parenthesized_expression"
            && outer
                .parent()
                .is_some_and(|it| node.tree().language().is_expression(it) && it.kind() != "switch_expression")
    };
    let site = node.parent().filter(|outer| is_needless(outer) && !template.starts_with('!')).unwrap_or(node);
    let captures: Vec<_> = ["A", "B"].into_iter().zip(operands.into_iter().map(Into::into)).collect();
    // Inside java.util.Objects itself, the call would be of the method that holds it.
    let is_inside = java.enclosing_class(node).is_some_and(|class| class.name() == "java.util.Objects");
    if let Some(change) = context.fill(site, template, &captures).ok().filter(|_| !is_inside) {
        context.rewrite(node, change);
    }
}

type Replacement<'t> = (&'static str, Vec<Node<'t>>);

fn guard<'t>(java: Resolver, statement: Node<'t>) -> Option<Replacement<'t>> {
    let (variable, is_null) = null_test(statement.field("condition")?)?;
    let throw = syntax::sole_statement(statement.field("consequence")?).filter(|it| it.kind() == "throw_statement")?;
    let thrown = throw
        .named_child(0)
        .filter(|it| it.kind() == "object_creation_expression" && it.child_of_kind("class_body").is_none())?;
    let stands_alone = statement.field("alternative").is_none() && statement.field_name() != "alternative";
    if !is_null
        || !stands_alone
        || java.resolves(thrown.field("type")?, "java.lang.NullPointerException") != Answer::Yes
    {
        return None;
    }
    match syntax::arguments(thrown)[..] {
        [] => Some(("{{java.util.Objects}}.requireNonNull($A);", vec![variable])),
        // Any other message would be computed on every call.
        [message] if message.kind() == "string_literal" => {
            Some(("{{java.util.Objects}}.requireNonNull($A, $B);", vec![variable, message]))
        }
        _ => None,
    }
}

fn choice<'t>(java: Resolver, ternary: Node<'t>) -> Option<Replacement<'t>> {
    let (variable, is_null) = null_test(ternary.field("condition")?)?;
    let (first, second) = (bare(ternary.field("consequence")?), bare(ternary.field("alternative")?));
    let (if_null, otherwise) = if is_null { (first, second) } else { (second, first) };
    let is_negated = otherwise.kind() == "unary_expression" && syntax::operator(otherwise) == "!";
    let call = if is_negated { bare(otherwise.field("operand")?) } else { otherwise };
    call.field("object")
        .filter(|object| call.kind() == "method_invocation" && squeezed(*object) == squeezed(variable))?;
    match (syntax::name(call), &syntax::arguments(call)[..]) {
        ("hashCode", []) if if_null.text() == "0" => Some(("{{java.util.Objects}}.hashCode($A)", vec![variable])),
        ("equals", &[other]) => {
            null_test(if_null)
                .filter(|(tested, is_null)| squeezed(*tested) == squeezed(other) && *is_null != is_negated)?;
            // An overload of equals is not what Objects.equals calls.
            java.target(call)
                .ok()
                .filter(|target| target.erased_parameters.iter().all(|it| it.is("java.lang.Object")))?;
            let template = if is_negated {
                "!{{java.util.Objects}}.equals($A, $B)"
            } else {
                "{{java.util.Objects}}.equals($A, $B)"
            };
            Some((template, vec![variable, other]))
        }
        _ => None,
    }
}
