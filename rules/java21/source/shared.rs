//! The rules of the `java17` pack that apply again to the step from 17 to the release that is wanted.

use std::sync::Arc;

use portwright_engine::language::java::JdkChange;
use portwright_engine::rule::example::Example;
use portwright_engine::{Literals, Meta, Rule, Safety};

use crate::java17::common::Step;
use crate::java17::{internal, names};

pub fn wildcard_clash(step: Step) -> Arc<dyn Rule> {
    let message = format!(
        "Java {} has a class of this name too, such as java.lang.ScopedValue, so the wildcard import is ambiguous.",
        step.to
    );
    let meta = Meta::new("wildcard-clash-21", Safety::Safe, &message).example(
        Example::rewrites(
            "import text.*;\n\nclass Example { ScopedValue page; }",
            "import text.*;\nimport text.ScopedValue;\n\nclass Example { ScopedValue page; }",
        )
        .beside("text/ScopedValue.java", "package text; public class ScopedValue {}"),
    );
    names::wildcard_clash::for_step(meta, step)
}

pub fn removed_type(step: Step) -> Arc<dyn Rule> {
    let meta = Meta::detector("removed-type-21", &format!("Java {} has removed this class.", step.to))
        .example(Example::leftover("import javax.management.remote.rmi.RMIIIOPServerImpl;\n\nclass Example {}"));
    internal::removed_type::for_step(
        meta,
        step,
        Literals::any_word(step.names(JdkChange::GoneClass).into_iter().chain(["incubator"])),
    )
}

pub fn removed_member(step: Step) -> Arc<dyn Rule> {
    let meta = Meta::detector("removed-member-21", &format!("Java {} has removed this method.", step.to)).example(
        Example::leftover(
            "class Example { boolean allow(ThreadGroup group) { return group.allowThreadSuspension(true); } }",
        ),
    );
    internal::removed_member::for_step(meta, step)
}
