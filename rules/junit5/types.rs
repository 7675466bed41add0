//! The types of JUnit 3 and 4 where code names them: those with a counterpart, and those without.

use std::sync::Arc;

use portwright_engine::{Answer, Change, Context, Edit, Meta, Node, Part, Refusal, Rule, Safety};

use super::model::names::{self, THROWING_RUNNABLE};
use super::model::{Runner, Source, TestClass, is_old_import, syntax};
use super::source_rule::source_rule;
use super::write::{self, Outcome};
use super::{extensions, fields, hierarchy, test_case};

const COUNTERPARTS: [(&str, &str); 6] = [
    ("org.junit.ComparisonFailure", "org.opentest4j.AssertionFailedError"),
    ("junit.framework.ComparisonFailure", "org.opentest4j.AssertionFailedError"),
    ("junit.framework.AssertionFailedError", "org.opentest4j.AssertionFailedError"),
    ("org.junit.AssumptionViolatedException", "org.opentest4j.TestAbortedException"),
    ("org.junit.internal.AssumptionViolatedException", "org.opentest4j.TestAbortedException"),
    (THROWING_RUNNABLE, "org.junit.jupiter.api.function.Executable"),
];

/// The annotations that other rules rewrite, with all that is inside them.
const ANNOTATIONS: [&str; 7] = [
    names::IGNORE,
    names::RULE,
    names::CLASS_RULE,
    names::RUN_WITH,
    names::CATEGORY,
    names::FIX_METHOD_ORDER,
    "org.junit.runners.Suite.SuiteClasses",
];

/// The packages whose classes are all known, so that an import of `*` hides none.
const KNOWN_PACKAGES: [&str; 7] = [
    "org.junit",
    "org.junit.rules",
    "org.junit.runner",
    "org.junit.runners",
    "junit.framework",
    names::ASSERT,
    names::ASSUME,
];

pub fn rule() -> Arc<dyn Rule> {
    let message = "JUnit's exceptions and `ThrowingRunnable` become Jupiter's. A type without a counterpart keeps its \
        class hierarchy on JUnit 4.";
    let meta = Meta::new("junit5-types", Safety::Review, message)
        .corner(
            "Jupiter throws `AssertionFailedError` for every assertion, so code that catches it catches \
            more than `ComparisonFailure`. \
            An extension that stands in for a rule is a new file of the project.",
        )
        .examples(include_str!("types.examples.yml"));
    source_rule(meta, check)
}

fn counterpart(name: &str) -> Option<&'static str> {
    COUNTERPARTS.iter().find(|(old, _)| *old == name).map(|(_, new)| *new)
}

/// A class literal to be written elsewhere in its file.
pub fn class_literal(source: Source, literal: Node) -> Result<Vec<Part>, Refusal> {
    match literal.named_child(0).and_then(|written| source.old_type(written)) {
        Some(old) => {
            let new = counterpart(old).ok_or_else(|| no_counterpart(old))?;
            write::code(source, literal, &format!("{{{{{new}}}}}.class"), &[])
        }
        None => Ok(vec![literal.text().into()]),
    }
}

fn no_counterpart(name: &str) -> Refusal {
    Refusal::new("no-counterpart", format!("Jupiter has nothing that can take the place of {name} here"))
}

fn check(source: Source, context: &mut Context) {
    if hierarchy::has_outside_base(source) {
        return;
    }
    let mut refused = Vec::new();
    for (node, name) in source.old_types().filter(|(node, name)| !belongs_to_another_rule(source, *node, name)) {
        let outcome = match counterpart(name) {
            Some(new) => replace(source, node, name, new),
            None => extensions::stand_in(source, node, name).unwrap_or_else(|| Err(no_counterpart(name))),
        };
        // One leftover for each type says it all.
        if outcome.is_ok() || !refused.contains(&name) {
            refused.extend(outcome.is_err().then_some(name));
            context.report(node, outcome);
        }
    }
    if source.old_types().any(|(_, name)| name == THROWING_RUNNABLE) {
        let is_run = |node: &Node| {
            matches!(node.kind(), "method_invocation" | "method_declaration") && syntax::name(*node) == "run"
        };
        let names = source.root().descendants().filter(is_run).filter_map(|node| node.field("name"));
        for name in names.filter(|name| is_throwing_run(source, *name)) {
            context.rewrite(name, Change::from(Edit::replace(name, "execute")).graded(Safety::Safe));
        }
    }
    for import in source.imports().filter(|import| is_old_import(*import)) {
        let name = syntax::imported(import);
        let hides = |package: &str| {
            !KNOWN_PACKAGES.contains(&package)
                && !package.starts_with("junit.framework.")
                && !package.starts_with("org.junit.runners.")
        };
        if name.strip_suffix(".*").is_some_and(hides) {
            context.leftover(
                import,
                "no-counterpart",
                format!("what is used of {name} cannot be told; import each name"),
            );
        }
    }
}

fn is_throwing_run(source: Source, name: Node) -> bool {
    let java = source.java();
    let method = java.target(name.parent().filter(|it| it.kind() == "method_invocation").unwrap_or(name));
    method.is_ok_and(|method| java.inherits(&method.owner, THROWING_RUNNABLE) == Answer::Yes)
}

fn replace(source: Source, node: Node, old: &str, new: &str) -> Outcome {
    let reads_values =
        syntax::calls(source.root()).any(|call| matches!(syntax::name(call), "getExpected" | "getActual"));
    let is_comparison = old.ends_with("ComparisonFailure");
    if is_comparison && reads_values {
        return Err(Refusal::new(
            "no-counterpart",
            "Jupiter's failure wraps the expected and the actual value; read them anew",
        ));
    }
    let change = write::replace(source, node, &format!("{{{{{new}}}}}"), &[])?;
    Ok(if is_comparison { change } else { change.graded(Safety::Safe) })
}

fn belongs_to_another_rule<'a>(source: Source<'a>, node: Node<'a>, name: &str) -> bool {
    let is_rewritten = |annotation: Node| {
        let name = annotation.field("name").and_then(|name| source.old_type(name)).unwrap_or("");
        let is_about_rows = name.starts_with("org.junit.runners.Parameterized.") && !name.ends_with("Factory");
        ANNOTATIONS.contains(&name) || names::LIFECYCLE.contains(&name) || (is_about_rows && is_parameterized(source))
    };
    let is_base = |class: TestClass| {
        let is_dropped =
            [names::TEST_CASE, names::ASSERT, names::JUNIT3_ASSERT].contains(&name) || fields::becomes_callbacks(class);
        (syntax::superclass(class.node()) == Some(node) && is_dropped)
            || test_case::idle_suite(class).is_some_and(|it| it.contains(node))
    };
    let is_rule_field =
        |field: Node<'a>| source.rule_annotation(field).is_some() && fields::rewrites_whole(source, field);
    node.ancestors().any(|outer| syntax::is_annotation(outer) && is_rewritten(outer))
        || node.parent().is_some_and(|parent| source.is_old_call(parent) && parent.start() == node.start())
        || source.classes().any(is_base)
        || node.ancestor(&["field_declaration"]).is_some_and(is_rule_field)
}

fn is_parameterized(source: Source) -> bool {
    source.classes().flat_map(|class| class.family()).any(|class| class.runner() == Some(Runner::Parameterized))
}
