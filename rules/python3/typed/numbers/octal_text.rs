use std::sync::Arc;

use portwright_engine::language::python::types::{call_on, last_name, literal, positional};
use portwright_engine::{Change, Edit, Meta, Node, Rule, Safety};

use crate::python3::typed::rule::{Outcome, View, change, on_names, suffixed};

pub(super) fn rule() -> Arc<dyn Rule> {
    let meta = Meta::new(
        "oct-and-hex",
        Safety::Review,
        "`oct` writes `0o` for `0`, and neither it nor `hex` ends a long in `L`.",
    )
    .corner(
        "`oct(0)` becomes `00`, where it was `0`, and a slice that dropped the `L` is taken to have always found one.",
    )
    .examples(include_str!("octal_text.examples.yml"));
    on_names(meta, &["oct", "hex"], check)
}

fn check<'p>(name: Node<'p>, view: View<'_, 'p>) -> Outcome {
    let call = view.builtin_call(name)?;
    let slice = call.parent().and_then(|parent| parent.child_of_kind("slice")).filter(|_| call.field_name() == "value");
    let drops_last = slice.and_then(|slice| slice.child_of_kind(":")?.next_sibling()).filter(|end| end.text() == "-1");
    let minds_prefix =
        call_on(call).filter(|&method| last_name(method) == "replace").and_then(|method| positional(method).next());
    // A class spells its own octal.
    let is_own = || positional(call).any(|value| view.types.of(value).classes().next().is_some());
    let is_old_octal = name.text() == "oct"
        && !is_own()
        && !minds_prefix.and_then(literal::content).is_some_and(|text| text.contains('o'));
    let edits = drops_last.map(|end| Edit::new(end.file(), end.range(), []));
    change(Change::from_iter(edits.into_iter().chain(is_old_octal.then(|| suffixed(call, ".replace(\"o\", \"\")")))))
}
