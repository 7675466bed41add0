//! Calls of an outer or imported method, in a class that now inherits one of the same name from the JDK.

use std::sync::Arc;

use portwright_engine::language::java::{Class, Resolver};
use portwright_engine::rule::example::Example;
use portwright_engine::{Change, Context, Edit, Literals, Meta, Node, Refusal, Rule, Safety};

use super::additions::Additions;
use super::method_clash::{self, gained};
use crate::java17::common::Step;
use crate::java17::common::rule::on_files;
use crate::java17::common::settings::is_already_on;

pub fn rule() -> Arc<dyn Rule> {
    let class = |call: &str| {
        format!(
            "class Example {{\n    boolean isEmpty() {{ return true; }}\n\n    \
            abstract class Line implements CharSequence {{\n        boolean isLast() {{ return {call}; }}\n    }}\n}}"
        )
    };
    let message =
        "Java 17 gives this class a method of the same name, which the call would reach in place of the outer one.";
    let meta = Meta::new("captured-call", Safety::Safe, message)
        .example(Example::rewrites(&class("isEmpty()"), &class("Example.this.isEmpty()")));
    for_step(meta, &method_clash::TO_17)
}

pub fn for_step(meta: Meta, additions: &'static Additions) -> Arc<dyn Rule> {
    on_files(meta, Literals::any_call(additions.methods()), move |file, context| {
        let Ok(source) = file.read() else { return };
        let uses = additions.uses(&source.text);
        let Some(tree) = (!uses.is_empty()).then(|| file.outline_with(&uses).ok()).flatten() else { return };
        let is_called = |name: &Node| {
            name.field_name() == "name"
                && name
                    .parent()
                    .is_some_and(|call| call.kind() == "method_invocation" && call.field("object").is_none())
        };
        for name in uses.iter().map(|&at| tree.covering(at..at + 1)).filter(is_called) {
            if let Some(outcome) = qualify(context, additions.step, name) {
                context.report(name, outcome);
            }
        }
    })
}

/// `None` if the call of `name` means after the step what it did before.
fn qualify(context: &Context, step: Step, name: Node) -> Option<Result<Change, Refusal>> {
    let java = Resolver::new(context.project());
    let bodies = name.ancestors().filter(|it| matches!(it.kind(), "class_body" | "interface_body" | "enum_body"));
    let classes: Vec<_> = bodies.filter_map(|body| java.enclosing_class(body.children().last()?)).collect();
    let had_it = |class: &Class| {
        let methods = java.methods(class, name.text());
        methods.ok().is_none_or(|all| all.iter().any(|it| !step.adds(|release| it.availability(release))))
    };
    let gains_it = |class: &Class| gained(java, step, class).iter().any(|method| method.name() == name.text());
    let owner = classes.iter().position(had_it);
    let heir = classes[..owner.unwrap_or(classes.len())].iter().find(|class| gains_it(class))?;
    if is_already_on(context.project(), name, step.to) {
        return None;
    }
    let target = java.target(name.parent()?).ok();
    if owner.is_none() && target.as_ref().is_some_and(|it| step.adds(|release| it.availability(release))) {
        return None;
    }
    // Between 8 and 17 the method may have come with the release that the code is on.
    let may_be_new = step == Step::TO_17 && is_already_on(context.project(), name, 9);
    let qualifier = match (owner.map(|at| &classes[at]), target) {
        (Some(outer), Some(method)) if !outer.is_anonymous() && !may_be_new => {
            Ok(format!("{}{}", outer.simple_name(), if method.is_static() { "" } else { ".this" }).into())
        }
        (None, Some(method)) if !may_be_new => context.symbol(name, method.owner.name()),
        _ => {
            let reason = format!(
                "in Java {} {heir} inherits `{}`, which hides the method outside it; qualify this call",
                step.to,
                name.text()
            );
            Err(Refusal::new("new-jdk-member", reason))
        }
    };
    Some(qualifier.map(|it| Edit::new(name.file(), name.range(), [it, ".".into(), name.into()]).into()))
}
