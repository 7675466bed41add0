//! The runner `Enclosed`.

use std::sync::Arc;

use portwright_engine::{Change, Context, Meta, Node, Refusal, Rule, Safety};

use super::run_with;
use crate::junit5::build;
use crate::junit5::model::names::{AFTER_CLASS, BEFORE_CLASS, RULE};
use crate::junit5::model::{Runner, Source, TestClass, syntax};
use crate::junit5::source_rule::source_rule;
use crate::junit5::write::{self, Outcome};

/// From this version of Java on, an inner class may have static members.
const STATIC_IN_INNER: u32 = 16;

pub fn rule() -> Arc<dyn Rule> {
    let message = "The classes inside `Enclosed` become `@Nested`. The outer class's own tests and fixtures never ran, \
        so they lose their annotations.";
    let meta = Meta::new("junit5-enclosed", Safety::Review, message)
        .corner("Jupiter makes an object of the outer class for each test. A class that runs code for that stays.")
        .examples(include_str!("enclosed.examples.yml"));
    source_rule(meta, check)
}

fn check(source: Source, context: &mut Context) {
    for (outer, annotation) in run_with(source, Runner::Enclosed) {
        context.report(annotation, check_outer(outer).map(|()| write::delete(annotation)));
        let is_run = |class: &TestClass| {
            class.outer() == Some(outer)
                && class.is_concrete()
                && syntax::is(class.node(), "public")
                && (class.has_tests() || class.runner().is_some())
        };
        source.classes().filter(is_run).for_each(|class| context.report(class.site(), nest(class)));
    }
}

fn refusal(class: TestClass, predicate: &str) -> Refusal {
    Refusal::new("enclosed", format!("{} {predicate}", class.name()))
}

fn check_outer(outer: TestClass) -> Result<(), Refusal> {
    if outer.parent().is_some() || outer.family().len() > 1 || !outer.is_concrete() {
        return Err(refusal(
            outer,
            "is abstract, extends a class or is extended, so `@Nested` would run other fixtures",
        ));
    }
    if outer.members("field_declaration").any(|field| outer.source.annotation(field, RULE).is_some()) {
        return Err(refusal(outer, "has a rule that never ran, and Jupiter would run it"));
    }
    let has_code = |block: Node| block.named_child(0).is_some();
    let is_trivial = |constructor: Node| {
        syntax::parameters(constructor).is_empty() && !constructor.field("body").is_some_and(has_code)
    };
    let runs_code = |field: Node| {
        let is_call = |node: Node| matches!(node.kind(), "method_invocation" | "object_creation_expression");
        !syntax::is(field, "static") && field.descendants().any(is_call)
    };
    if !outer.members("constructor_declaration").all(is_trivial)
        || outer.members("block").any(has_code)
        || outer.members("field_declaration").any(runs_code)
    {
        return Err(refusal(outer, "has a constructor or an initializer that never ran, and Jupiter would run it"));
    }
    Ok(())
}

fn nest(class: TestClass) -> Outcome {
    let source = class.source;
    let is_mention = |node: Node| {
        node.is_leaf() && node != class.site() && node.text() == class.name() && !class.node().contains(node)
    };
    if class.family().len() > 1 || source.root().descendants().any(is_mention) {
        return Err(refusal(class, "is used by other code, which needs it to stay static"));
    }
    let mut change = write::annotate(source, class.node(), "@{{org.junit.jupiter.api.Nested}}", &[])?;
    change = change.and(syntax::modifier(class.node(), "static").map(write::delete).unwrap_or_default());
    if build::java_level(source).is_some_and(|level| level >= STATIC_IN_INNER) {
        return Ok(change);
    }
    Ok(change.and(drop_static_members(class)?))
}

/// One object for all tests of a class holds what its static members did, if the tests have no state of their own.
fn drop_static_members(class: TestClass) -> Outcome {
    let members = class.node().field("body").into_iter().flat_map(Node::named_children);
    let is_static = |member: &Node| {
        matches!(member.kind(), "static_initializer" | "enum_declaration" | "interface_declaration")
            || (syntax::is(*member, "static") && !syntax::is_constant(*member))
    };
    let statics: Vec<_> = members.filter(is_static).collect();
    let is_class_fixture =
        |member: &Node| [BEFORE_CLASS, AFTER_CLASS].iter().any(|name| class.methods_with(name).contains(member));
    let is_shared = statics.iter().any(|member| member.kind() == "field_declaration" || is_class_fixture(member));
    let has_state =
        class.parent().is_some() || class.members("field_declaration").any(|field| !syntax::is(field, "static"));
    let can_go = |member: &Node| {
        matches!(member.kind(), "field_declaration" | "method_declaration")
            && (is_class_fixture(member) || syntax::annotations(*member).next().is_none())
    };
    if !statics.iter().all(can_go) || (is_shared && has_state) {
        return Err(refusal(class, "has static members, which a `@Nested` class can have only from Java 16 on"));
    }
    let keywords = statics.iter().filter_map(|member| syntax::modifier(*member, "static"));
    let change = keywords.map(write::delete).fold(Change::default(), Change::and);
    let lifecycle =
        "@{{org.junit.jupiter.api.TestInstance}}({{org.junit.jupiter.api.TestInstance}}.Lifecycle.PER_CLASS)";
    Ok(if is_shared { change.and(write::annotate(class.source, class.node(), lifecycle, &[])?) } else { change })
}
