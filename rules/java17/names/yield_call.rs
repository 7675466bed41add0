//! Calls of a method named `yield` that have no qualifier.

use std::sync::Arc;

use portwright_engine::language::java::Resolver;
use portwright_engine::{Change, Context, Edit, Literals, Meta, Node, Part, Refusal, Rule, Safety};

use crate::java17::common::rule::on_nodes;

pub fn rule() -> Arc<dyn Rule> {
    let meta =
        Meta::new("qualified-yield", Safety::Safe, "Since Java 14 a call of a method named `yield` needs a qualifier.")
            .examples(include_str!("yield_call.examples.yml"));
    on_nodes(meta, &["method_invocation"], Literals::any_word(["yield"]), check)
}

fn check(call: Node, context: &mut Context) {
    let Some(name) = call.field("name").filter(|name| name.text() == "yield" && call.field("object").is_none()) else {
        return;
    };
    let change = qualifier(context, name).map(|parts| Edit::new(name.file(), name.start()..name.start(), parts));
    context.report(name, change.map(|edit| Change::from(edit).releasing(name.file(), "yield")));
}

fn qualifier(context: &Context, name: Node) -> Result<[Part; 2], Refusal> {
    let java = Resolver::new(context.project());
    let refusal = |why: &str| {
        Refusal::new("reserved-name", format!("Java 17 needs a qualifier before this call of `yield`, and {why}"))
    };
    let methods = java.methods_in_scope("yield", name).map_err(|unknown| refusal(unknown.reason()))?;
    let bodies = name.ancestors().filter(|outer| matches!(outer.kind(), "class_body" | "enum_body" | "interface_body"));
    let classes = bodies.filter_map(|body| java.enclosing_class(body.children().next()?));
    let holder =
        classes.enumerate().find(|(_, class)| java.methods(class, "yield").is_ok_and(|found| !found.is_empty()));
    match (methods.first(), holder) {
        (Some(method), _) if methods.iter().all(|other| other.is_static() && other.owner == method.owner) => {
            Ok([context.symbol(name, method.owner.name())?, ".".into()])
        }
        (Some(_), _) if methods.iter().any(|method| method.is_static()) => {
            Err(refusal("only some of its overloads are static"))
        }
        (Some(_), Some((0, _))) => Ok(["this".into(), ".".into()]),
        (Some(_), Some((_, class))) if !class.is_anonymous() => Ok([class.simple_name().into(), ".this.".into()]),
        _ => Err(refusal("its class has no name here")),
    }
}
