use std::sync::Arc;

use portwright_engine::language::python::types::{argument, call_of};
use portwright_engine::{Meta, Node, Rule, Safety};

use crate::python3::typed::rule::{Outcome, View, appended, as_attribute, change, on_names};

pub(super) fn rule() -> Arc<dyn Rule> {
    let meta = Meta::new("hmac-digest", Safety::Safe, "`hmac.new` must be told its digest, which was MD5.")
        .examples(include_str!("hmac.examples.yml"));
    on_names(meta, &["new", "HMAC"], check)
}

fn check<'p>(name: Node<'p>, view: View<'_, 'p>) -> Outcome {
    let function = as_attribute(name).map_or(name, |(_, attribute)| attribute);
    let call = call_of(function).filter(|&call| argument(call, 2, "digestmod").is_none())?;
    let is_spread = call.field("arguments")?.named_children().any(|each| each.kind().ends_with("_splat"));
    view.resolver.full_name(function).filter(|name| !is_spread && matches!(name.as_str(), "hmac.new" | "hmac.HMAC"))?;
    change(appended(call, "digestmod=\"md5\"")?)
}
