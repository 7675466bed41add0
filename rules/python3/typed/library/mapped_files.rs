use std::sync::Arc;

use portwright_engine::language::PYTHON;
use portwright_engine::language::python::Scopes;
use portwright_engine::language::python::types::Types;
use portwright_engine::{Context, File, Literals, Meta, Native, Rule};

use crate::python3::is_python;
use crate::python3::typed::rule::quoted;

pub(super) fn rule() -> Arc<dyn Rule> {
    let meta = Meta::detector("mapped-files", "A slice of an `mmap` is bytes, and an item of it is an int.")
        .old_dialect_only()
        .corner("Only files that name `mmap` are looked at.")
        .examples(include_str!("mapped_files.examples.yml"));
    Native::on_files(meta.language(PYTHON), is_python, Literals::any_word(["mmap"]), check).shared()
}

fn check<'p>(file: &'p File, context: &mut Context<'p>) {
    let (Some(scopes), types) = (Scopes::of(file), Types::new(context.project())) else { return };
    for subscript in scopes.tree().root().descendants().filter(|node| node.kind() == "subscript") {
        let is_mapped =
            subscript.field("value").is_some_and(|value| types.of(value).library_class == Some("mmap.mmap"));
        let is_slice = subscript.child_of_kind("slice").is_some();
        if is_mapped && !(is_slice && types.must_be_bytes(subscript)) {
            let now = if is_slice { "bytes" } else { "an int" };
            let reason = format!("{} was a `str` and is now {now}; check what it meets", quoted(subscript));
            context.leftover(subscript, "bytes-unfollowed", reason);
        }
    }
}
