//! Calls of an outer or imported method, in a class that now inherits one of the same name from the JDK.

use std::sync::{Arc, OnceLock};

use portwright_engine::language::java::{Class, Resolver};
use portwright_engine::rule::example::Example;
use portwright_engine::{Change, Context, Edit, Literals, Meta, Node, Refusal, Rule, Safety};
use regex::Regex;

use super::method_clash::{self, Additions, gained, unqualified};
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
    let patterns = OnceLock::new();
    let names = || additions.rare_methods.split_whitespace().chain(additions.common_methods.split_whitespace());
    on_files(meta, Literals::any_word(names()), move |file, context| {
        let (rare, common, subclass) = patterns.get_or_init(|| {
            let anonymous =
                format!(r"new\s+(?:\w+\.)*(?:{})\s*(?:<[\w\s.,<>?]*>)?\([\w\s.,]*\)\s*\{{", additions.classes);
            let subclass =
                Regex::new(&format!("(?-u){}|{anonymous}", additions.header())).expect("the pattern is fixed");
            (unqualified(additions.rare_methods), unqualified(additions.common_methods), subclass)
        });
        let may_have_one = |text: &str| rare.is_match(text) || (common.is_match(text) && subclass.is_match(text));
        if !file.read().is_ok_and(|source| may_have_one(&source.text)) {
            return;
        }
        let Ok(tree) = file.tree() else { return };
        let calls =
            tree.root().descendants().filter(|it| it.kind() == "method_invocation" && it.field("object").is_none());
        for name in calls.filter_map(|call| call.field("name")).filter(|name| names().any(|it| it == name.text())) {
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
