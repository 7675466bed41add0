use std::sync::Arc;

use portwright_engine::language::PYTHON;
use portwright_engine::{Answer, Context, Literals, Meta, Native, Node, Rule, Safety};

use crate::python3::library::runs_only_on_2;
use crate::python3::typed::with_helper;
use crate::python3::writing::{call_of, called_name, last_name, rename, resolve};

const OLD: &str = "get_event_loop";
const HELPER: &str = "_event_loop";

pub(super) fn rule() -> Arc<dyn Rule> {
    let meta =
        Meta::new("event-loop", Safety::Review, "`asyncio.get_event_loop` no longer makes a loop if there is none.")
            .corner("A thread other than the main one now gets a loop too, where it got `RuntimeError`.")
            .examples(include_str!("event_loop.examples.yml"));
    Native::on_nodes(meta, &[PYTHON], &["identifier", "attribute"], Literals::any_word([OLD]), check).shared()
}

fn check(function: Node, context: &mut Context) {
    let Some((resolver, function)) = resolve(context, function).filter(|_| last_name(function) == OLD) else { return };
    let Some(call) = call_of(function) else { return };
    let scope = call.ancestor(&["function_definition"]).unwrap_or(call.tree().root());
    let is_running =
        call.ancestors().any(|outer| outer.kind() == "function_definition" && outer.child_of_kind("async").is_some());
    let earlier = scope.descendants_where(|node| node == scope || node.kind() != "function_definition");
    let is_set =
        earlier.take_while(|node| node.start() < call.start()).any(|node| called_name(node) == "set_event_loop");
    if resolver.resolves(function, "asyncio.get_event_loop") != Answer::Yes
        || is_running
        || is_set
        || resolver.is_probe(call, &["RuntimeError"])
        || runs_only_on_2(resolver, call)
    {
        return;
    }
    let change = with_helper(context, function, HELPER);
    context.report(call, change.map(|change| change.and(rename(function, HELPER)).releasing_names_in(function)));
}
