//! `sun.reflect.Reflection.getCallerClass`.

use std::sync::Arc;

use portwright_engine::language::java::Resolver;
use portwright_engine::{Answer, Context, Literals, Meta, Node, Rule, Safety};

use crate::java17::common::rule::on_nodes;
use crate::java17::common::{syntax, variables};

const METHOD: &str = "sun.reflect.Reflection.getCallerClass";
const WALKER: &str = "{{java.lang.StackWalker}}.getInstance({{java.lang.StackWalker}}.Option.RETAIN_CLASS_REFERENCE)";
const CLASS_OF_FIRST: &str = "findFirst().map({{java.lang.StackWalker}}.StackFrame::getDeclaringClass).orElse(null)";

pub fn rule() -> Arc<dyn Rule> {
    let meta =
        Meta::new("caller-class", Safety::Review, "sun.reflect.Reflection is gone; StackWalker finds the caller.")
            .corner(
                "Depth 0, which was Reflection itself, now throws, and the frames of lambdas' hidden classes do \
         not count.",
            )
            .examples(include_str!("caller_class.examples.yml"));
    on_nodes(meta, &["method_invocation"], Literals::any_word(["getCallerClass"]), check)
}

fn check(call: Node, context: &mut Context) {
    let java = Resolver::new(context.project());
    if syntax::name(call) != "getCallerClass" || java.resolves(call, METHOD) != Answer::Yes {
        return;
    }
    let depth = syntax::arguments(call).first().copied();
    let steps = depth.map_or(".getCallerClass()".to_owned(), |depth| {
        // Depth 1 is the method that asks, which is the walker's first frame.
        let skipped = match syntax::integer(depth) {
            Some(depth) if depth > 0 => (depth - 1).to_string(),
            _ => "$DEPTH - 1".to_owned(),
        };
        if is_capturable(java, depth) && !syntax::mentions(syntax::member_around(call), "frames") {
            format!("\n        .walk(frames -> frames.skip({skipped}).{CLASS_OF_FIRST})")
        } else {
            format!(
                "\n        .walk({{{{java.util.stream.Stream}}}}::toList).stream().skip({skipped})\n        \
             .{CLASS_OF_FIRST}"
            )
        }
    });
    let captures: Vec<_> = depth.map(|depth| ("DEPTH", depth.into())).into_iter().collect();
    let change = context.fill(call, &format!("{WALKER}{steps}"), &captures);
    let change =
        change.map(|change| change.releasing(call.file(), METHOD).releasing(call.file(), "sun.reflect.Reflection"));
    context.report(call, change);
}

/// Whether the expression means the same inside a lambda: it calls nothing, and its variables are never assigned.
fn is_capturable(java: Resolver, expression: Node) -> bool {
    expression.descendants().all(|node| {
        let writes =
            |declarator| variables::uses(java, declarator).into_iter().any(|it| variables::write_to(it).is_some());
        !node.tree().language().has_effect(node) && !variables::declaration_of(java, node).is_some_and(writes)
    })
}
