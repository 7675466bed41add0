//! What keeps a class on JUnit 4, apart from the sites that other rules cannot rewrite.

use std::sync::Arc;

use portwright_engine::build::Build;
use portwright_engine::{Context, Meta, Node, Refusal, Rule, Safety};

use super::model::names::{self, AFTER_CLASS, BEFORE_CLASS, FIX_METHOD_ORDER, IGNORE, LIFECYCLE, TEST};
use super::model::{Runner, Source, TestClass, syntax};
use super::source_rule::source_rule;

/// Outside classes that tests extend only for their static methods.
const WITHOUT_FIXTURES: [&str; 6] =
    ["java.", "javax.", "org.assertj.core.", "org.easymock.EasyMock", "org.hamcrest.", "org.mockito."];

pub fn rule() -> Arc<dyn Rule> {
    let message = "Keeps a class hierarchy on JUnit 4 if a part of it is outside the tests, or if Jupiter would run \
        a method that JUnit 4 does not.";
    let meta = Meta::new("junit5-hierarchy", Safety::Safe, message).examples(include_str!("hierarchy.examples.yml"));
    source_rule(meta, check)
}

fn check(source: Source, context: &mut Context) {
    if let Some(error) = source.root().tree().errors().next() {
        return context.leftover(error, "syntax-error", "the code here does not parse");
    }
    let is_main =
        Build::of(source.project).module_of(source.file()).is_some_and(|module| !module.is_test(source.file()));
    let first_use = source.old_types().map(|(node, _)| node).chain(source.old_calls().map(|(call, _)| call)).next();
    if let Some(site) = first_use.or(source.classes().find(|class| class.parent().is_some()).map(TestClass::site))
        && is_main
    {
        let reason = "this is main code, so other projects may rely on its being made for JUnit 4";
        return context.leftover(site, "main-code", reason);
    }
    for class in source.classes() {
        if let Err(refusal) = check_base(class).and_then(|()| check_class(class)) {
            context.report(class.site(), Err(refusal));
        }
        for method in class.methods() {
            if let Err(refusal) = check_method(class, method) {
                context.report(method, Err(refusal));
            }
        }
    }
    for (annotation, _) in source.annotated(FIX_METHOD_ORDER).filter(|(it, _)| !it.text().contains("NAME_ASCENDING")) {
        context.leftover(annotation, "no-counterpart", "Jupiter cannot be told this order; remove it or sort by name");
    }
}

fn is_run(class: TestClass) -> bool {
    class.has_tests() || class.runner().is_some()
}

/// Whether the file stays for a superclass in a jar, of which other leftovers would only be symptoms.
pub fn has_outside_base(source: Source) -> bool {
    source.classes().any(|class| check_base(class).is_err())
}

fn check_base(class: TestClass) -> Result<(), Refusal> {
    let is_test = is_run(class) || LIFECYCLE.iter().any(|name| !class.methods_with(name).is_empty());
    let Some(base) = class.lineage().last().and_then(TestClass::outside_parent).filter(|_| is_test) else {
        return Ok(());
    };
    let base = base.clone()?;
    let is_known = [names::TEST_CASE, names::ASSERT, names::JUNIT3_ASSERT].contains(&&*base);
    if is_known || WITHOUT_FIXTURES.iter().any(|start| base.starts_with(start)) {
        return Ok(());
    }
    let reason = format!("{} extends {base}, whose JUnit 4 fixtures and tests Jupiter would not run", class.name());
    Err(Refusal::new("outside-superclass", reason))
}

fn check_class(class: TestClass) -> Result<(), Refusal> {
    let name = class.name();
    let annotations = |class: TestClass<'_>, test: fn(&str) -> bool| {
        let mut members = class.lineage().flat_map(|class| class.methods().chain(class.members("field_declaration")));
        members.any(|member| class.source.annotations(member).any(|(_, name)| test(name)))
    };
    let is_old = |name: &str| LIFECYCLE.contains(&name) || [IGNORE, names::RULE, names::CLASS_RULE].contains(&name);
    if annotations(class, |name| name.starts_with("org.junit.jupiter."))
        && (annotations(class, is_old) || is_run(class))
    {
        let reason = format!("{name} mixes the annotations of JUnit 4 and Jupiter, and each ignores the other's");
        return Err(Refusal::new("mixed-frameworks", reason));
    }
    if class.parent().is_some_and(|parent| parent.is_junit3() && !class.is_junit3()) {
        return Err(Refusal::new(
            "mixed-frameworks",
            format!("{name} has a runner, and inherits from a class of JUnit 3"),
        ));
    }
    let is_nested = class.node().parent().is_some_and(|parent| parent.kind() != "program");
    if class.is_concrete() && class.has_tests() && !is_nested && !syntax::is(class.node(), "public") {
        return Err(Refusal::new(
            "invalid-test",
            format!("JUnit 4 refuses {name}, which is not public; Jupiter would run it"),
        ));
    }
    Ok(())
}

fn check_method<'a>(class: TestClass<'a>, method: Node<'a>) -> Result<(), Refusal> {
    let name = syntax::name(method);
    for (annotation, kind) in
        class.source.annotations(method).filter(|(_, kind)| LIFECYCLE.contains(kind) || *kind == IGNORE)
    {
        let mark = names::simple(kind);
        let is_plain_test =
            kind == TEST && TestClass::is_junit3_test(method) && syntax::arguments(annotation).is_empty();
        let is_plain_fixture = [(names::BEFORE, "setUp"), (names::AFTER, "tearDown")].contains(&(kind, name));
        let is_idle = match class.node().kind() {
            "interface_declaration" => Some("in an interface"),
            _ => (class.is_junit3() && !is_plain_test && !is_plain_fixture).then_some("in a TestCase"),
        };
        if let Some(place) = is_idle {
            let reason = format!("JUnit 4 ignores the @{mark} of `{name}` {place}, and Jupiter would obey it");
            return Err(Refusal::new("idle-annotation", reason));
        }
        let is_valid = syntax::is(method, "public")
            && syntax::is_procedure(method)
            && syntax::is(method, "static") == [BEFORE_CLASS, AFTER_CLASS].contains(&kind);
        let has_own_rules = class.family().iter().any(|class| class.runner() == Some(Runner::Other));
        if !is_valid && kind != IGNORE && !class.is_junit3() && !has_own_rules {
            let reason =
                format!("JUnit 4 refuses the whole class for the signature of `{name}`, and Jupiter would run it");
            return Err(Refusal::new("invalid-test", reason));
        }
    }
    Ok(())
}
