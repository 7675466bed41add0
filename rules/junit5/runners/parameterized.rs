//! The runner `Parameterized`.

use std::sync::Arc;

use portwright_engine::language::java::Meaning;
use portwright_engine::{Answer, Context, Edit, Meta, Node, Refusal, Rule, Safety};

use crate::junit5::model::names::{BEFORE_CLASS, CLASS_RULE};
use crate::junit5::model::{Runner, Source, TestClass, syntax};
use crate::junit5::source_rule::source_rule;
use crate::junit5::write::{self, Outcome};

const PARAMETERS: &str = "org.junit.runners.Parameterized.Parameters";
const PARAMETER: &str = "org.junit.runners.Parameterized.Parameter";
const CALLBACKS: [(&str, &str); 2] = [
    ("org.junit.runners.Parameterized.BeforeParam", "org.junit.jupiter.params.BeforeParameterizedClassInvocation"),
    ("org.junit.runners.Parameterized.AfterParam", "org.junit.jupiter.params.AfterParameterizedClassInvocation"),
];

pub fn rule() -> Arc<dyn Rule> {
    let message = "`Parameterized` becomes `@ParameterizedClass`, so the constructor, the fields and the \
        fixtures stay as they are.";
    let meta = Meta::new("junit5-parameterized", Safety::Review, message)
        .corner("`{index}` in a name counts from 1. Jupiter fails a class that is given no rows.")
        .examples(include_str!("parameterized.examples.yml"));
    source_rule(meta, check)
}

fn check(source: Source, context: &mut Context) {
    for class in source.classes().filter(|class| class.runner() == Some(Runner::Parameterized)) {
        let own = class.own_runner().map(|(annotation, _)| annotation);
        match own {
            _ if class.is_concrete() => context.report(own.unwrap_or(class.site()), annotate(class, own)),
            Some(annotation) => context.rewrite(annotation, write::delete(annotation)),
            None => {}
        }
    }
    source.annotated(PARAMETERS).for_each(|(annotation, _)| context.rewrite(annotation, write::delete(annotation)));
    for (annotation, _) in source.annotated(PARAMETER) {
        // Without an index Jupiter would hand the field the whole row.
        let index = syntax::arguments(annotation).is_empty().then(|| match annotation.field("arguments") {
            Some(list) => Edit::replace(list, "(0)"),
            None => Edit::insert_after(annotation, "(0)"),
        });
        let renamed = write::rename_annotation(source, annotation, "org.junit.jupiter.params.Parameter");
        context
            .report(annotation, renamed.map(|change| index.into_iter().fold(change, |change, edit| change.and(edit))));
    }
    for (old, new) in CALLBACKS {
        source.annotated(old).for_each(|(it, _)| context.report(it, write::rename_annotation(source, it, new)));
    }
}

fn factory(class: TestClass<'_>) -> Option<Node<'_>> {
    class.lineage().find_map(|class| class.methods_with(PARAMETERS).first().copied())
}

/// Each class that runs names its own rows, since a subclass may have others.
fn annotate(class: TestClass, runner: Option<Node>) -> Outcome {
    let (source, refuse) = (class.source, |why: &str| Refusal::new("parameters", format!("{} {why}", class.name())));
    let method = factory(class).ok_or_else(|| refuse("has no method with @Parameters"))?;
    let is_other = |above: TestClass| {
        above.is_concrete() && factory(above).is_some_and(|it| syntax::name(it) != syntax::name(method))
    };
    if class.lineage().skip(1).any(is_other) {
        return Err(refuse("has other rows than its superclass, and Jupiter would use both"));
    }
    if depends_on_order(class, method) {
        let reason =
            format!("the rows of {} share state with its class fixtures, which Jupiter runs first", class.name());
        return Err(Refusal::new("fixture-order", reason));
    }
    let name = source.annotation(method, PARAMETERS).and_then(|annotation| syntax::element(annotation, "name"));
    let name = name.filter(|name| name.kind() == "string_literal" && !name.text().trim_matches(['"', ' ']).is_empty());
    let elements = [name.map(|_| "name = $0"), takes_resources(class).then_some("autoCloseArguments = false")];
    let elements = elements.into_iter().flatten().collect::<Vec<_>>().join(", ");
    let elements = if elements.is_empty() { elements } else { format!("({elements})") };
    let template = [
        "@{{org.junit.jupiter.params.ParameterizedClass}}",
        &elements,
        write::separator(runner.unwrap_or(class.node())),
        "@{{org.junit.jupiter.params.provider.MethodSource}}(\"$1\")",
    ]
    .concat();
    let values = [name.map_or("", Node::text), syntax::name(method)];
    match runner {
        Some(annotation) => write::replace(source, annotation, &template, &values),
        None => write::annotate(source, class.node(), &template, &values),
    }
}

/// Jupiter closes the values of a row after use, and rows may share them.
fn takes_resources(class: TestClass) -> bool {
    let java = class.source.java();
    let fields = class.lineage().flat_map(|class| class.members("field_declaration"));
    let fields = fields.filter(|field| class.source.annotation(*field, PARAMETER).is_some());
    let receivers = class.members("constructor_declaration").flat_map(syntax::parameters).chain(fields);
    let may_close = |written| {
        java.type_of(written).ok().is_none_or(|found| java.is_a(&found, "java.lang.AutoCloseable") != Answer::No)
    };
    receivers.filter_map(|receiver| receiver.field("type")).any(may_close)
}

/// JUnit 4 makes the rows before `@BeforeClass` and class rules, and Jupiter after. Whether that may show.
fn depends_on_order(class: TestClass, factory: Node) -> bool {
    let fields = || class.lineage().flat_map(|class| class.members("field_declaration"));
    let rules = fields().filter(|field| class.source.of(*field).annotation(*field, CLASS_RULE).is_some());
    let fixtures: Vec<_> = class.lineage().flat_map(|class| class.methods_with(BEFORE_CLASS)).chain(rules).collect();
    if fixtures.is_empty() {
        return false;
    }
    let (rows, fixtures) = (with_callees(class, vec![factory]), with_callees(class, fixtures));
    let mentions = |code: &[Node], name: &str| code.iter().any(|it| syntax::words(it.text()).any(|word| word == name));
    let state = fields().filter(|field| syntax::is(*field, "static") && !syntax::is_constant(*field));
    let mut names = state.flat_map(|field| field.fields("declarator")).map(syntax::name);
    names.any(|name| mentions(&rows, name) && mentions(&fixtures, name))
        || rows.iter().any(|method| has_outside_effect(class, *method))
}

/// `code`, and the methods of the class that it calls, directly or not.
fn with_callees<'a>(class: TestClass<'a>, mut code: Vec<Node<'a>>) -> Vec<Node<'a>> {
    let mut next = 0;
    while let Some(&caller) = code.get(next) {
        let called: Vec<_> = syntax::calls(caller).map(syntax::name).collect();
        let methods = class.lineage().flat_map(TestClass::methods);
        let new: Vec<_> = methods.filter(|it| called.contains(&syntax::name(*it)) && !code.contains(it)).collect();
        code.extend(new);
        next += 1;
    }
    code
}

/// Whether a statement of the method acts on another class, as `System.setProperty(…);` does.
fn has_outside_effect(class: TestClass, method: Node) -> bool {
    let source = class.source.of(method);
    let statements = method.descendants().filter(|node| node.kind() == "expression_statement");
    statements.filter_map(|statement| statement.named_child(0)).any(|action| {
        let target = syntax::assigned(action).unwrap_or(action);
        let chain = std::iter::successors(target.field("object"), |node| node.field("object"));
        chain.last().is_some_and(|first| {
            first.kind() == "identifier"
                && !matches!(first.text(), "Collections" | "Arrays")
                && !matches!(source.java().meaning(first), Ok(Meaning::Local(_) | Meaning::Member(_)))
        })
    })
}
