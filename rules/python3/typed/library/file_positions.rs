use std::sync::Arc;

use portwright_engine::language::python::types::{Kinds, call_of, positional};
use portwright_engine::{Edit, Meta, Node, Rule, Safety};

use crate::python3::typed::rule::{Outcome, View, as_attribute, change, is_simple, leftover, on_names};
use crate::python3::writing::separator;

pub(super) fn rule() -> Arc<dyn Rule> {
    let message = "`truncate` no longer moves the position of a `StringIO`, and a text file cannot seek by a distance.";
    let meta = Meta::new("file-positions", Safety::Safe, message).examples(include_str!("file_positions.examples.yml"));
    on_names(meta, &["truncate", "seek"], check)
}

fn check<'p>(name: Node<'p>, view: View<'_, 'p>) -> Outcome {
    let (file, method) = as_attribute(name)?;
    let call = call_of(method)?;
    let given: Vec<_> = positional(call).map(Node::text).collect();
    match (name.text(), &given[..]) {
        ("truncate", ["0"]) if call.tree().text().contains("StringIO") && is_simple(file) => {
            let statement = call.parent().filter(|statement| statement.kind() == "expression_statement")?;
            let rewind = format!("{}.seek(0)", file.text());
            let mut neighbours =
                [statement.previous_named_sibling(), statement.next_named_sibling()].into_iter().flatten();
            let found = view.types.of(file);
            let is_file = found.may_be(Kinds::FILE)
                || found.classes().any(|class| view.types.inherited(name, class).meets(Kinds::FILE));
            (!neighbours.any(|other| other.text() == rewind) && is_file).then_some(())?;
            change(Edit::insert_before(statement, format!("{rewind}{}", separator(statement))))
        }
        ("seek", [distance, from]) if *distance != "0" && *from != "0" && !from.ends_with("SEEK_SET") => {
            (view.types.of(file).may_be(Kinds::FILE) && view.types.of_content(file).may_be(Kinds::NATIVE))
                .then_some(())?;
            leftover(
                "text-seek",
                "a text file can only seek to a position that `tell` gave; use that, or a binary file",
            )
        }
        _ => None,
    }
}
