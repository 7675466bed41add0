use std::sync::Arc;

use portwright_engine::diagnostic::{Diagnostic, On};
use portwright_engine::language::python::types::{Codec, last_name, positional, receiver};
use portwright_engine::{Change, Context, Meta, Node, Rule, Safety};

use super::{example, line_repair};
use crate::python3::typed::{conditional, is_simple};

pub(super) fn rule() -> Arc<dyn Rule> {
    let failing = |before, after| example("decodes-text", &[], before, after);
    let meta = Meta::new("repair-decoding", Safety::Review, "Decode a string only if it is bytes.")
        .corner("Text is taken to have been decoded with the right encoding.")
        .on(On::code("decodes-text"))
        .example(failing("a = b.decode('utf-8')\n", "a = b.decode('utf-8') if isinstance(b, bytes) else b\n"))
        .example(failing("a = str(b.c, d)[0]\n", "a = (str(b.c, d) if isinstance(b.c, bytes) else b.c)[0]\n"))
        .example(failing("a = b.pop().decode()\n", "a = b.pop().decode()\n"));
    line_repair(meta, mend)
}

fn mend(call: Node, _: &Diagnostic, _: &Context) -> Option<Change> {
    let string = match last_name(Some(call).filter(|call| call.kind() == "call")?) {
        "decode" if Codec::of(call) == Codec::Charset && !call.text().contains("escape") => receiver(call)?,
        "str" if positional(call).count() > 1 => positional(call).next()?,
        _ => return None,
    };
    let name = string.text();
    let is_guarded = call.parent().is_some_and(|outer| outer.text().contains(&format!("isinstance({name}, bytes)")));
    (is_simple(string) && !is_guarded)
        .then(|| conditional(call, format!(" if isinstance({name}, bytes) else {name}")).into())
}
