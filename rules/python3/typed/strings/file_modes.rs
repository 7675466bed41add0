use std::sync::Arc;

use portwright_engine::language::python::types::{Kinds, call_of, mode_of, positional};
use portwright_engine::{Change, Edit, Meta, Node, Rule, Safety};

use crate::python3::literal::Literal;
use crate::python3::typed::rule::{Outcome, View, as_attribute, change, on_names};

pub(super) fn rule() -> Arc<dyn Rule> {
    let meta = Meta::new(
        "file-modes",
        Safety::Review,
        "A mode has no `U` and one of `r`, `w` and `a`, and a text file is buffered.",
    )
    .corner("A text file that was unbuffered is flushed at each line end.")
    .examples(include_str!("file_modes.examples.yml"));
    on_names(meta, &["open", "file", "fdopen"], check)
}

/// A mode without what Python 3 refuses. Python 2 went by its first letter.
pub(super) fn without_flags(mode: &str) -> String {
    let first = mode.chars().find(|letter| "rwa".contains(*letter)).unwrap_or('r');
    std::iter::once(first).chain(mode.chars().filter(|letter| "b+".contains(*letter))).collect()
}

fn check<'p>(name: Node<'p>, view: View<'_, 'p>) -> Outcome {
    let function = as_attribute(name).map_or(name, |(_, attribute)| attribute);
    let call = call_of(function)?;
    let mode = mode_of(call).and_then(Literal::of)?;
    let is_refused = mode.body.contains('U') || mode.body.matches(['r', 'w', 'a']).count() > 1;
    let unbuffered = positional(call).nth(2).filter(|size| size.text() == "0" && !mode.body.contains('b'));
    if !is_refused && unbuffered.is_none() {
        return None;
    }
    let full_name = view.resolver.full_name(function)?;
    // A file that changes between text and bytes gets its mode from that rule.
    let changes_kind = view.types.of_content(call).may_be(Kinds::BYTES) != mode.body.contains('b');
    if changes_kind
        || !matches!(full_name.as_str(), "builtins.open" | "builtins.file" | "io.open" | "os.fdopen" | "codecs.open")
    {
        return None;
    }
    let new_mode =
        is_refused.then(|| Edit::text(name.file(), mode.place(0..mode.body.len()), without_flags(mode.body)));
    change(Change::from_iter(new_mode.into_iter().chain(unbuffered.map(|size| Edit::replace(size, "1")))))
}
