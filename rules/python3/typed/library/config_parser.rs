use std::sync::Arc;

use portwright_engine::language::python::types::{call_of, keyword};
use portwright_engine::{Meta, Node, Rule, Safety};

use super::member_of;
use crate::python3::typed::rule::{Outcome, View, appended, change, leftover, on_names};

const OPTIONS: &str = "inline_comment_prefixes=(\";\",), strict=False";

pub(super) fn rule() -> Arc<dyn Rule> {
    let message = "A configuration parser must be told to drop `; comments` after a value, and to allow repeated keys.";
    let meta = Meta::new("config-parser", Safety::Review, message)
        .corner("Unless the parser is a raw one, a lone `%` in a value is an error, and `%%` is one `%`.")
        .examples(include_str!("config_parser.examples.yml"));
    on_names(meta, &["ConfigParser", "SafeConfigParser", "RawConfigParser"], check)
}

fn check<'p>(name: Node<'p>, view: View<'_, 'p>) -> Outcome {
    let class = member_of("ConfigParser", name, view)?;
    if class.parent()?.field_name() == "superclasses" {
        return leftover(
            "config-parser",
            format!("to read files as before, this class must give its base `{OPTIONS}`"),
        );
    }
    change(appended(call_of(class).filter(|&call| keyword(call, "strict").is_none())?, OPTIONS)?)
}
