//! Mockito's runner and its rule.

use std::sync::Arc;

use portwright_engine::base::version;
use portwright_engine::{Change, Context, Meta, Node, Rule, Safety};

use crate::junit5::build;
use crate::junit5::fields::RuleField;
use crate::junit5::model::names::MOCKITO_RULE;
use crate::junit5::model::{Runner, Source, Strictness, TestClass, syntax};
use crate::junit5::source_rule::source_rule;
use crate::junit5::write::{self, Outcome, Prologue};

/// The first release of `mockito-junit-jupiter` that has `@MockitoSettings`.
const HAS_EXTENSION: &str = "2.17.0";
/// By this release a subclass inherits `@MockitoSettings`.
const INHERITS_SETTINGS: &str = "3.3.3";

const EXTENSION: &str =
    "@{{org.junit.jupiter.api.extension.ExtendWith}}({{org.mockito.junit.jupiter.MockitoExtension}}.class)";
const LENIENT: &str =
    "@{{org.mockito.junit.jupiter.MockitoSettings}}(strictness = {{org.mockito.quality.Strictness}}.LENIENT)";

pub fn rule() -> Arc<dyn Rule> {
    let message = "Mockito's runner and rule become its extension, which is made lenient where it would fail a stub \
        that they let pass. A Mockito without the extension gets a call of `initMocks`.";
    let meta = Meta::new("junit5-mockito", Safety::Review, message)
        .corner("A stub that no test of the class uses no longer fails the class.")
        .examples(include_str!("mockito.examples.yml"));
    source_rule(meta, check)
}

fn check(source: Source, context: &mut Context) {
    for class in source.classes() {
        match class.own_runner() {
            Some((annotation, runner))
                if class.parent().and_then(TestClass::runner) == Some(runner)
                    && matches!(runner, Runner::Mockito(_)) =>
            {
                context.rewrite(annotation, write::delete(annotation));
            }
            Some((annotation, Runner::Mockito(strictness))) => {
                context.report(annotation, extend(class, Some(annotation), strictness))
            }
            _ => {}
        }
    }
    RuleField::rewrite_each(source, MOCKITO_RULE, context, |field| {
        let value = field.value.filter(|value| syntax::calls(*value).any(|call| syntax::name(call) == "rule"));
        let value = value
            .filter(|_| field.uses().is_empty())
            .ok_or_else(|| field.refusal("is more than `MockitoJUnit.rule()`"))?;
        let strictness =
            if value.text().contains("STRICT_STUBS") { Strictness::StrictStubs } else { Strictness::Lenient };
        Ok(write::delete_member(field.declaration).and(extend(field.class, None, strictness)?))
    });
}

fn extend(class: TestClass, runner: Option<Node>, strictness: Strictness) -> Outcome {
    let source = class.source;
    let Some(version) = build::mockito_version(source).filter(|found| !version::is_below(found, HAS_EXTENSION)) else {
        let prologue =
            Prologue { name: "initMocks", statement: "{{org.mockito.MockitoAnnotations}}.initMocks(this)", value: "" };
        return Ok(runner.map(write::delete).unwrap_or_default().and(prologue.add_to(class)?));
    };
    let is_lenient = strictness == Strictness::Lenient && may_stub(class);
    let separator = write::separator(runner.unwrap_or(class.node()));
    let template = if is_lenient { [EXTENSION, separator, LENIENT].concat() } else { EXTENSION.to_owned() };
    let change = match runner {
        Some(annotation) => write::replace(source, annotation, &template, &[])?,
        None => write::annotate(source, class.node(), &template, &[])?,
    };
    let needs_its_own =
        |below: &TestClass| is_lenient && below.is_concrete() && version::is_below(&version, INHERITS_SETTINGS);
    let mut subclasses = class.family().into_iter().skip(1).filter(needs_its_own);
    subclasses.try_fold(change, |change: Change, below| {
        Ok(change.and(write::annotate(below.source, below.node(), LENIENT, &[])?))
    })
}

/// Whether its hierarchy stubs a mock, or calls other code of the tests that does.
fn may_stub(class: TestClass) -> bool {
    let stubs = |text: &str| syntax::words(text).any(|word| matches!(word, "when" | "given"));
    let mut related = class.lineage().chain(class.family()).map(|class| class.source.root());
    related.any(|root| {
        let is_stubbing_helper = |call: Node| {
            let method = class.source.java().target(call).ok();
            let file =
                method.as_ref().and_then(|method| method.definition()).map(|it| class.source.project.file(it.file));
            file.is_some_and(|file| file.text().is_ok_and(|text| text.contains("org.mockito") && stubs(text)))
        };
        stubs(root.text()) || syntax::calls(root).any(is_stubbing_helper)
    })
}
