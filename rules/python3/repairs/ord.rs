use std::sync::Arc;

use portwright_engine::diagnostic::{Diagnostic, On};
use portwright_engine::language::python::types::positional;
use portwright_engine::{Change, Context, Meta, Node, Rule, Safety};

use super::{example, line_repair};

pub(super) fn rule() -> Arc<dyn Rule> {
    let failing = |before, after| example("ord-of-int", &[], before, after);
    let meta = Meta::new("repair-ord", Safety::Review, "Drop the `ord` of an item of bytes, which is an int.")
        .corner("The line no longer takes text.")
        .on(On::code("ord-of-int"))
        .example(failing("a = ord(b[0]) & ord('a')\n", "a = b[0] & ord('a')\n"))
        .example(failing("a = ord(b[0:1])\n", "a = ord(b[0:1])\n"));
    line_repair(meta, mend)
}

fn mend<'p>(call: Node<'p>, _: &Diagnostic, context: &Context<'p>) -> Option<Change> {
    call.field("function").filter(|function| function.text() == "ord")?;
    let item = positional(call).next().filter(|item| matches!(item.kind(), "identifier" | "subscript"))?;
    item.child_of_kind("slice").is_none().then(|| context.fill(call, "$A", &[("A", item.into())]).ok())?
}
