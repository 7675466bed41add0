use std::sync::Arc;

use portwright_engine::language::PYTHON;
use portwright_engine::language::python::types::literal;
use portwright_engine::{Context, Literals, Meta, Native, Node, Rule};

use crate::python3::writing::{arguments, is_positional};

const BINDING_WORDS: [&str; 6] = ["import", "def", "class", "for", "as", "del"];

pub(super) fn rule() -> Arc<dyn Rule> {
    let meta = Meta::detector("exec-locals", "`exec` can no longer set the variables of a function.")
        .old_dialect_only()
        .examples(include_str!("exec_locals.examples.yml"));
    Native::on_nodes(meta, &[PYTHON], &["call"], Literals::any_word(["exec"]), check).local().shared()
}

fn may_bind(code: Node) -> bool {
    let Some(source) = literal::content(code) else { return true };
    let source = source.replace("\\n", " ");
    source.contains('=') || source.split(|each: char| !each.is_alphanumeric()).any(|word| BINDING_WORDS.contains(&word))
}

fn check(call: Node, context: &mut Context) {
    if call.field("function").is_none_or(|function| function.text() != "exec") {
        return;
    }
    let scope = call.ancestor(&["function_definition", "class_definition"]);
    let Some(body) = scope.filter(|scope| scope.kind() == "function_definition").and_then(|own| own.field("body"))
    else {
        return;
    };
    let is_last = call.parent().is_some_and(|own| own.parent() == Some(body) && own.next_named_sibling().is_none());
    if !is_last && matches!(arguments(call)[..], [code] if is_positional(code) && may_bind(code)) {
        let reason =
            "what this code assigns no longer reaches the function's variables; give it a dictionary, and read that";
        context.leftover(call, "exec-locals", reason);
    }
}
