use std::sync::Arc;

use portwright_engine::language::python::types::{Kinds, TypeTest, call_of, positional};
use portwright_engine::{Change, Meta, Node, Refusal, Rule, Safety};

use crate::python3::typed::classes::is_merged;
use crate::python3::typed::rule::{Outcome, View, appended, change, on_names};
use crate::python3::writing::rename;

pub(super) fn rule() -> Arc<dyn Rule> {
    let meta = Meta::new("string-types", Safety::Safe, "`unicode` and `basestring` are `str`, and `unichr` is `chr`.")
        .corner("A test for `basestring` takes `bytes` too only where bytes are known to reach it. Such edits are graded review.").examples(include_str!("names.examples.yml"));
    on_names(meta, &["unicode", "basestring", "unichr"], check)
}

fn check<'p>(name: Node<'p>, view: View<'_, 'p>) -> Outcome {
    if !view.resolver.is_builtin(name) || view.resolver.is_probe(name, &["NameError"]) || is_merged(name, view) {
        return None;
    }
    let call = call_of(name).filter(|&call| {
        name.text() == "unicode" && call.field("arguments").is_some_and(|list| list.named_children().count() == 1)
    });
    let value = call.and_then(|call| positional(call).next());
    let is_plain_text = |value: &Node| {
        value.kind() == "string" && !value.text().contains('\\') && view.types.of(*value).is(Kinds::TEXT)
    };
    if let (Some(call), Some(text)) = (call, value.filter(is_plain_text)) {
        return Some(view.fill(call, "$A", &[text]));
    }
    // In `__str__`, `str(self)` would call itself.
    let method = name.ancestor(&["function_definition"]).and_then(|method| method.field("name"));
    if let (Some(call), Some("self"), Some(method)) =
        (call, value.map(Node::text), method.filter(|method| method.text() == "__str__"))
    {
        let class = portwright_engine::language::python::Class::owning(view.resolver, method);
        if class.is_some_and(|class| class.own("__unicode__").is_some()) {
            return change(rename(call, "self.__unicode__()"));
        }
    }
    Some(replacement(name, view).map(|change| {
        let decodes =
            value.is_some_and(|value| view.types.may_be_bytes(value) && view.types.of(value).seems(Kinds::BYTES));
        change.and(Change::from_iter(call.filter(|_| decodes).and_then(|call| appended(call, "\"ascii\""))))
    }))
}

fn replacement<'p>(name: Node<'p>, view: View<'_, 'p>) -> Result<Change, Refusal> {
    let list = name.parent().filter(|parent| matches!(parent.kind(), "tuple" | "list"));
    let test = TypeTest::naming(name);
    let is_beside = |other: &str| list.is_some_and(|list| list.named_children().any(|each| each.text() == other));
    let builtin = match name.text() {
        "unichr" => "builtins.chr",
        "unicode" if test.is_some() && is_beside("str") && !is_beside("bytes") => "builtins.bytes",
        _ => "builtins.str",
    };
    let new = view.symbol(name, builtin)?;
    if name.text() != "basestring" {
        return Ok(rename(name, new).into());
    }
    let takes_bytes = test.is_some_and(|test| view.types.may_be_bytes(test.subject) && !is_beside("bytes"));
    let edit = match (takes_bytes, list) {
        (false, _) => rename(name, new),
        (true, Some(_)) => portwright_engine::Edit::new(name.file(), name.range(), [new, ", bytes".into()]),
        (true, None) => portwright_engine::Edit::new(name.file(), name.range(), ["(".into(), new, ", bytes)".into()])
            .keeping_shape(),
    };
    Ok(Change::from(edit).graded(Safety::Review))
}
