//! The methods of `org.junit.Assume`.

use std::sync::Arc;

use portwright_engine::{Change, Context, Edit, Meta, Node, Part, Refusal, Rule, Safety};

use super::{callee, move_message, redirect};
use crate::junit5::model::names::ASSUME;
use crate::junit5::model::{Source, syntax};
use crate::junit5::source_rule::source_rule;
use crate::junit5::write::Outcome;

pub fn rule() -> Arc<dyn Rule> {
    let message = "Jupiter's assumptions take a condition, and the message last.";
    let meta =
        Meta::new("junit5-assumptions", Safety::Safe, message).examples(include_str!("assumptions.examples.yml"));
    source_rule(meta, check)
}

fn check(source: Source, context: &mut Context) {
    for (call, _) in source.old_calls().filter(|(_, owner)| **owner == Ok(ASSUME)) {
        context.report(call, rewrite(source, call));
    }
}

fn rewrite(source: Source, call: Node) -> Outcome {
    let (name, arguments) = (callee(call).1.text(), syntax::arguments(call));
    let to = |method| redirect(source, call, "org.junit.jupiter.api.Assumptions", method);
    let operand = |node: Node| match node.tree().language().is_primary(node) {
        true => vec![node.into()],
        false => vec!["(".into(), node.into(), ")".into()],
    };
    let (condition, message) = match (name, &arguments[..]) {
        ("assumeTrue" | "assumeFalse", [_]) => return to(name),
        ("assumeTrue" | "assumeFalse", [_, _]) => return Ok(to(name)?.and(move_message(&arguments)?)),
        ("assumeThat", [message @ .., value, matcher]) => {
            ([operand(*matcher), vec![".matches(".into(), (*value).into(), ")".into()]].concat(), message.first())
        }
        ("assumeNoException", [message @ .., thrown]) => {
            ([operand(*thrown), vec![" == null".into()]].concat(), message.first())
        }
        ("assumeNotNull", values @ [_, ..]) => {
            if let [value] = values
                && source.java().type_of(*value)?.element().is_some()
            {
                return Err(Refusal::new(
                    "no-counterpart",
                    "this checks each element of an array, which Jupiter cannot",
                ));
            }
            let tests: Vec<_> =
                values.iter().map(|value| [operand(*value), vec![" != null".into()]].concat()).collect();
            (tests.join(&Part::from(" && ")), None)
        }
        _ => {
            return Err(Refusal::new(
                "no-counterpart",
                format!("Jupiter has no such `{name}`; write a call of `assumeTrue`"),
            ));
        }
    };
    let message = message.into_iter().flat_map(|message| [", ".into(), (*message).into()]);
    let range = arguments[0].start()..arguments[arguments.len() - 1].end();
    let edit = Edit::new(call.file(), range, condition.into_iter().chain(message)).enclosing();
    Ok(Change::from(edit).and(to("assumeTrue")?))
}
