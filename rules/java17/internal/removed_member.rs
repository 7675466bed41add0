//! Reports uses of the methods, fields and constructors that are gone from classes that stay.

use std::sync::Arc;

use portwright_engine::language::java::{JdkChange, Member, Resolver};
use portwright_engine::rule::example::Example;
use portwright_engine::{Context, Literals, Meta, Node, Rule};

use super::advice;
use crate::java17::common::rule::on_nodes;
use crate::java17::common::{Step, syntax};

pub fn rule() -> Arc<dyn Rule> {
    let meta = Meta::detector("removed-member", "Java 17 has removed this method, field or constructor.")
        .example(Example::leftover("class Example { void end(Thread worker) { worker.destroy(); } }"))
        .example(Example::leftover("class Example { void end(Thread worker) { worker.stop(new Error()); } }"))
        .example(Example::leftover(
            "class Example extends SecurityManager { @Override public void checkMemberAccess(Class<?> type, \
             int which) {} }",
        ))
        .example(Example::unchanged(
            "class Example { void end(Thread worker, Process child) { worker.stop(); child.destroy(); } }",
        ));
    for_step(meta, Step::TO_17)
}

pub fn for_step(meta: Meta, step: Step) -> Arc<dyn Rule> {
    let names = step.names(JdkChange::GoneMember);
    on_nodes(meta, &["identifier", "type_identifier"], Literals::any_word(names.clone()), move |name, context| {
        if names.contains(&name.text()) {
            check(step, name, context);
        }
    })
}

fn check(step: Step, name: Node, context: &mut Context) {
    let Some(parent) = name.parent() else { return };
    let java = Resolver::new(context.project());
    // A class that is gone as a whole is reported once, where it is named.
    let is_removed = |member: &Member| {
        step.takes_away(|release| member.availability(release))
            && !step.takes_away(|release| member.owner.availability(release))
    };
    let (removed, consequence) = match (parent.kind(), name.field_name()) {
        ("method_declaration", "name") => {
            let overridden = java.target(name).and_then(|method| java.overridden(&method)).unwrap_or_default();
            let is_orphaned = overridden.iter().all(is_removed);
            (overridden.into_iter().next().filter(|_| is_orphaned), ", so this overrides nothing and is never called")
        }
        ("method_invocation", "name") | ("field_access", "field") | ("object_creation_expression", "type") => {
            (java.target(parent).ok().filter(is_removed), "")
        }
        ("method_reference", _) if parent.end() == name.end() => (java.target(parent).ok().filter(is_removed), ""),
        _ if name.kind() == "identifier" && syntax::is_simple_use(name) => {
            (java.target(name).ok().filter(is_removed), "")
        }
        _ => return,
    };
    if let Some(member) = removed {
        let reason = format!("{member} is not in Java {}{consequence}", step.to);
        context.leftover(name, "removed-api", advice::appended(reason, &member.full_name()));
    }
}
