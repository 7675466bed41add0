//! JUnit 3's `TestCase`.

use std::sync::Arc;

use portwright_engine::{Change, Context, Edit, Meta, Node, Refusal, Rule, Safety};

use super::model::names::{self, ASSERT, JUNIT3_ASSERT, TEST, TEST_CASE};
use super::model::{Source, TestClass, syntax};
use super::source_rule::source_rule;
use super::write::{self, Outcome, Prologue};

const FIXTURES: [(&str, &str, &str); 2] =
    [("setUp", names::BEFORE, "BeforeEach"), ("tearDown", names::AFTER, "AfterEach")];

/// What a `TestCase` inherits and Jupiter has no place for.
const MACHINERY: [&str; 6] = ["countTestCases", "createResult", "run", "runBare", "runTest", "setName"];

pub fn rule() -> Arc<dyn Rule> {
    let message =
        "A `TestCase` loses its superclass and its constructor's name, and its tests and fixtures get annotations.";
    let meta = Meta::new("junit5-test-case", Safety::Review, message)
        .corner("Jupiter runs `tearDown` even if `setUp` has failed, and JUnit 3 did not.")
        .examples(include_str!("test_case.examples.yml"));
    source_rule(meta, check)
}

fn check(source: Source, context: &mut Context) {
    for class in source.classes() {
        if let Some(Ok(base)) = class.outside_parent()
            && [TEST_CASE, ASSERT, JUNIT3_ASSERT].contains(&base.as_str())
        {
            context.report(class.site(), drop_superclass(class));
        }
        if class.outside_base() != Some(TEST_CASE) {
            continue;
        }
        for constructor in class.members("constructor_declaration") {
            context.report(constructor, drop_name(class, constructor));
        }
        class.methods().for_each(|method| context.report(method, rewrite_method(class, method)));
        for call in syntax::calls(class.node()) {
            if let Some(outcome) = rewrite_inherited_call(class, call) {
                context.report(call, outcome);
            }
        }
    }
}

/// The `suite()` that only names its own class, as JUnit would have done without it.
pub fn idle_suite(class: TestClass<'_>) -> Option<Node<'_>> {
    let body = format!("{{returnnewTestSuite({}.class);}}", class.name());
    let is_idle =
        |method: &Node| method.field("body").is_some_and(|it| it.text().split_whitespace().collect::<String>() == body);
    class.method("suite").filter(|method| is_idle(method) && class.is_junit3() && class.family().len() == 1)
}

fn drop_superclass(class: TestClass) -> Outcome {
    let Some(clause) = class.node().field("superclass") else { return Ok(Change::default()) };
    let start = clause.previous_sibling().map_or(clause.start(), Node::end);
    let change =
        Change::from(Edit::new(clause.file(), start..clause.end(), [])).releasing_names_in(clause).graded(Safety::Safe);
    let asks_name =
        |below: TestClass| syntax::calls(below.node()).any(|call| inherited_call(below, call) == Some("getName"));
    if !class.family().into_iter().any(asks_name) {
        return Ok(change);
    }
    let field = class.free_name("testMethodName", |_| false);
    let members = "private String $0;\n\npublic String getName() {\n\treturn $0;\n}";
    let prologue = Prologue { name: "rememberTestName", statement: "$0 = $1.getName()", value: &field };
    Ok(change.and(prologue.add_to(class)?).and(write::add_member(class, members, &[&field])?))
}

/// JUnit 3 passed the test's name to the constructor that takes one string, if there was one.
fn drop_name(class: TestClass, constructor: Node) -> Outcome {
    let (parameters, statements) = (syntax::parameters(constructor), syntax::statements(constructor));
    let chained = statements.first().copied().filter(|first| first.kind() == "explicit_constructor_invocation");
    let passed = chained.map(syntax::arguments).unwrap_or_default();
    let is_string = |parameter: &Node| parameter.field("type").is_some_and(|it| names::simple(it.text()) == "String");
    let refuse =
        |why: &str| Err(Refusal::new("test-constructor", format!("the constructor of {} {why}", class.name())));
    let only_chains = statements.len() == usize::from(chained.is_some());
    if parameters.len() > 1 || !parameters.iter().all(is_string) || passed.len() > 1 {
        let is_called_by_junit = class.is_concrete() && class.has_tests();
        let calls_test_case = class.parent().is_none() && !passed.is_empty();
        return match is_called_by_junit || calls_test_case {
            true => refuse("takes or passes more than the name of a test"),
            false => Ok(Change::default()),
        };
    }
    let is_name = |node: &Node| parameters.first().is_some_and(|parameter| node.text() == syntax::name(*parameter));
    let uses = constructor
        .field("body")
        .into_iter()
        .flat_map(Node::descendants)
        .filter(|node| node.is_leaf() && is_name(node));
    if uses.count() > passed.iter().filter(|node| is_name(node)).count()
        || (class.parent().is_some() && !passed.iter().all(is_name))
    {
        return refuse("does more with its string than pass it on as the name of a test");
    }
    let is_trivial =
        |other: Node| syntax::statements(other).iter().all(|it| it.kind() == "explicit_constructor_invocation");
    let mut others = class.members("constructor_declaration").filter(|other| *other != constructor);
    if only_chains && (parameters.is_empty() || others.clone().all(is_trivial)) {
        return Ok(write::delete_member(constructor).graded(Safety::Safe));
    }
    if others.any(|other| parameters.is_empty() || !is_trivial(other)) {
        return refuse("has an overload, and Jupiter needs a single one");
    }
    let change = parameters.into_iter().chain(chained).map(write::delete).fold(Change::default(), Change::and);
    Ok(change.graded(Safety::Safe))
}

fn rewrite_method<'a>(class: TestClass<'a>, method: Node<'a>) -> Outcome {
    let (source, name) = (class.source, syntax::name(method));
    let takes_nothing = syntax::parameters(method).is_empty();
    if idle_suite(class) == Some(method) {
        return Ok(write::delete_member(method).graded(Safety::Safe));
    }
    if takes_nothing
        && (MACHINERY.contains(&name) || name == "getName" || (name == "suite" && syntax::is(method, "static")))
    {
        return Err(Refusal::new(
            "test-case-machinery",
            format!("`{name}` changes how JUnit 3 finds or runs the tests"),
        ));
    }
    let annotate = |old: &str, new: &str| {
        let new = format!("org.junit.jupiter.api.{new}");
        match source.annotation(method, old) {
            _ if !class.is_junit3() || syntax::is(method, "abstract") => Ok(Change::default()),
            Some(_) if old == TEST => Ok(Change::default()),
            Some(annotation) => write::rename_annotation(source, annotation, &new),
            None => write::annotate(source, method, &format!("@{{{{{new}}}}}"), &[]),
        }
    };
    if let Some((_, old, new)) = FIXTURES.into_iter().find(|(fixture, ..)| *fixture == name && takes_nothing) {
        let mark = source.annotation(method, "java.lang.Override").filter(|_| !declares_above(class, name));
        let change = annotate(old, new)?.and(mark.map(write::delete).unwrap_or_default());
        return Ok(if name == "setUp" { change.graded(Safety::Safe) } else { change });
    }
    match TestClass::is_junit3_test(method) && class.is_junit3() {
        true if syntax::is(method, "static") => {
            Err(Refusal::new("invalid-test", format!("`{name}` is static, and Jupiter would not run it")))
        }
        true => Ok(annotate(TEST, "Test")?.graded(Safety::Safe)),
        false => Ok(Change::default()),
    }
}

fn declares_above(class: TestClass, method: &str) -> bool {
    class.lineage().skip(1).any(|above| above.method(method).is_some())
}

/// The name of the method of `TestCase` itself that `call` calls.
fn inherited_call<'a>(class: TestClass, call: Node<'a>) -> Option<&'a str> {
    let name = syntax::name(call);
    let is_candidate = MACHINERY.contains(&name) || ["getName", "setUp", "tearDown"].contains(&name);
    let is_inherited = || class.source.java().target(call).is_ok_and(|method| method.owner.name() == TEST_CASE);
    (is_candidate && is_inherited()).then_some(name)
}

fn rewrite_inherited_call(class: TestClass, call: Node) -> Option<Outcome> {
    match inherited_call(class, call)? {
        "getName" => None,
        "setUp" | "tearDown" if syntax::statement_of(call).is_some() => {
            let statement = syntax::statement_of(call)?;
            let is_in_block = statement.parent().is_some_and(|parent| parent.kind() == "block");
            let edit = if is_in_block { write::delete_lines(statement, statement) } else { Edit::delete(call) };
            Some(Ok(Change::from(edit).graded(Safety::Safe)))
        }
        name => Some(Err(Refusal::new("test-case-machinery", format!("Jupiter has nothing like TestCase's `{name}`")))),
    }
}
