//! Spring's runner.

use std::sync::Arc;

use portwright_engine::base::version;
use portwright_engine::{Context, Meta, Node, Refusal, Rule, Safety};

use super::run_with;
use crate::junit5::build;
use crate::junit5::model::{Runner, Source, TestClass, names};
use crate::junit5::source_rule::source_rule;
use crate::junit5::write::{self, Outcome};

/// Spring's annotations that only its runner for JUnit 4 obeys.
const ONLY_ON_JUNIT4: [&str; 3] = ["IfProfileValue", "Repeat", "Timed"];

const EXTENSION: &str = "@{{org.junit.jupiter.api.extension.ExtendWith}}\
    ({{org.springframework.test.context.junit.jupiter.SpringExtension}}.class)";

pub fn rule() -> Arc<dyn Rule> {
    let message = "`SpringRunner` becomes `SpringExtension`, which Spring Boot's test annotations bring by themselves.";
    let meta = Meta::new("junit5-spring", Safety::Safe, message).examples(include_str!("spring.examples.yml"));
    source_rule(meta, check)
}

fn check(source: Source, context: &mut Context) {
    run_with(source, Runner::Spring)
        .for_each(|(class, annotation)| context.report(annotation, rewrite(class, annotation)));
    for class in source.classes().filter(|class| class.is_concrete() && class.has_tests()) {
        match (class.runner(), boot_annotation(class)) {
            (Some(Runner::Spring), _) => check_annotations(class, context),
            (Some(Runner::Other), _) | (_, None) => {}
            (_, Some(name)) => context.leftover(
                class.site(),
                "idle-annotation",
                format!("@{name} does nothing without Spring's runner, and on Jupiter it would start the application"),
            ),
        }
    }
}

fn check_annotations(class: TestClass, context: &mut Context) {
    let declarations = class.lineage().flat_map(|class| std::iter::once(class.node()).chain(class.methods()));
    let mut found = declarations.flat_map(|declaration| class.source.annotations(declaration));
    let is_old = |name: &str| {
        name.strip_prefix("org.springframework.test.annotation.").is_some_and(|it| ONLY_ON_JUNIT4.contains(&it))
    };
    if let Some((_, name)) = found.find(|(_, name)| is_old(name)) {
        context.leftover(
            class.site(),
            "no-counterpart",
            format!("Spring obeys @{} only on JUnit 4", names::simple(name)),
        );
    }
}

/// An annotation such as `@SpringBootTest` or `@WebMvcTest` that brings the extension, as they do from Boot 2.1 on.
fn boot_annotation(class: TestClass<'_>) -> Option<&str> {
    let is_older = || build::boot_version(class.source).is_some_and(|boot| version::is_below(&boot, "2.1"));
    let mut found = class.lineage().flat_map(|class| class.source.annotations(class.node())).map(|(_, name)| name);
    found
        .find(|name| name.starts_with("org.springframework.boot.test.") && name.ends_with("Test"))
        .filter(|_| !is_older())
        .map(names::simple)
}

fn rewrite(class: TestClass, runner: Node) -> Outcome {
    let source = class.source;
    let boot = build::boot_version(source);
    let is_old = match (build::spring_version(source), &boot) {
        (Some(spring), _) => version::is_below(&spring, "5"),
        (None, Some(boot)) => version::is_below(boot, "2"),
        (None, None) => {
            let reason = "Jupiter needs Spring 5, and the version of spring-test is unknown; \
                build the project once, and run again";
            return Err(Refusal::new("unknown-version", reason));
        }
    };
    if is_old {
        return Err(Refusal::new("old-spring", "Spring has an extension for Jupiter only from version 5 on"));
    }
    if class.parent().and_then(TestClass::runner) == Some(Runner::Spring)
        || (boot.is_some() && boot_annotation(class).is_some())
    {
        return Ok(write::delete(runner));
    }
    write::replace(source, runner, EXTENSION, &[])
}
