use std::sync::Arc;

use portwright_engine::language::python::types::{Kinds, call_of, last_name, positional};
use portwright_engine::{Edit, Meta, Node, Part, Rule, Safety};

use crate::python3::typed::rule::{Outcome, View, as_attribute, change, leftover, on_names};
use crate::python3::writing::values;

pub(super) fn rule() -> Arc<dyn Rule> {
    let meta =
        Meta::new("translate", Safety::Review, "Text is translated by one table, which also says what to delete.")
            .corner("A string that no bytes are known to reach is taken for text.")
            .examples(include_str!("translate.examples.yml"));
    on_names(meta, &["translate"], check)
}

fn check<'p>(name: Node<'p>, view: View<'_, 'p>) -> Outcome {
    let (object, attribute) = as_attribute(name)?;
    let arguments: Vec<_> = positional(call_of(attribute)?).collect();
    let (&table, source) = (arguments.first()?, view.types.of(object));
    let is_made = values(view.resolver, table).iter().any(|&value| last_name(value) == "maketrans");
    if source.seems(Kinds::BYTES) {
        return is_made
            .then(|| leftover("bytes-or-text", "these are bytes, so their table must come from `bytes.maketrans`"))?;
    }
    let &[_, deleted] = &arguments[..] else { return None };
    let is_module = view.resolver.full_name(object).is_some_and(|name| name == "string");
    if is_module
        || !(table.kind() == "none"
            || is_made
            || source.seems(Kinds::STRINGS)
            || view.types.of(deleted).seems(Kinds::STRINGS) && source.is_open() && table.kind() != "string")
    {
        return None;
    }
    let mut parts: Vec<Part> = vec!["str.maketrans(\"\", \"\", ".into(), deleted.into(), ")".into()];
    if table.kind() != "none" {
        parts.extend([").translate(".into(), table.into()]);
    }
    change(Edit::new(name.file(), table.start()..deleted.end(), parts).enclosing())
}
