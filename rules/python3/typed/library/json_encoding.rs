use std::sync::Arc;

use portwright_engine::language::python::types::{call_taking, last_name};
use portwright_engine::{Edit, Meta, Node, Rule, Safety};

use crate::python3::typed::rule::{Outcome, View, change, leftover, on_names};
use crate::python3::typed::strings::{Charset, charset};

pub(super) fn rule() -> Arc<dyn Rule> {
    let meta = Meta::new("json-encoding", Safety::Safe, "The functions of `json` take no `encoding`.")
        .examples(include_str!("json_encoding.examples.yml"));
    on_names(meta, &["encoding"], check)
}

fn check<'p>(name: Node<'p>, view: View<'_, 'p>) -> Outcome {
    let keyword =
        name.parent().filter(|keyword| keyword.kind() == "keyword_argument" && name.field_name() == "name")?;
    let call = call_taking(name)
        .filter(|&call| ["dump", "load", "JSON"].iter().any(|word| last_name(call).starts_with(word)))?;
    view.resolver.full_name(call.field("function")?).filter(|function| function.starts_with("json."))?;
    match charset(keyword.field("value")?, view) {
        Charset::Other => leftover("removed-name", "`json` takes no `encoding`; drop it, and decode any bytes first"),
        _ => change(Edit::delete(keyword)),
    }
}
