use std::sync::Arc;

use portwright_engine::rule::example::Example;
use portwright_engine::{Context, Literals, Meta, Node, Rule};

use super::entry::runs_only_on_2;
use crate::python3::handler::is_guarded;
use crate::python3::rule::NodeRule;
use crate::python3::writing::resolve;

#[rustfmt::skip]
const REMOVED: [&str; 16] = [
    "StandardError", "apply", "basestring", "buffer", "cmp", "coerce", "execfile", "file", "intern", "long",
    "raw_input", "reduce", "reload", "unichr", "unicode", "xrange",
];

pub(super) fn rule() -> Arc<dyn Rule> {
    let meta = Meta::detector("undefined-builtins", "A builtin of Python 2 that is still used.")
        .example(Example::leftover("a, b = coerce(1, 2.0)\n"))
        .example(Example::unchanged("try:\n    text = unicode\nexcept NameError:\n    text = str\n"));
    NodeRule::new(meta, &["identifier"], Literals::any_word(REMOVED), check).resolving().shared()
}

fn check(name: Node, context: &mut Context) {
    if !REMOVED.contains(&name.text()) || matches!(name.field_name(), "attribute" | "name") {
        return;
    }
    let Some((resolver, name)) = resolve(context, name) else { return };
    if !resolver.is_builtin(name) || is_guarded(name, &["NameError"]) {
        return;
    }
    if runs_only_on_2(resolver, name) {
        let reason = format!("`{}` is in a branch that only Python 2 runs; delete the branch", name.text());
        context.leftover(name, "python2-branch", reason);
    } else {
        context.leftover(name, "undefined-builtin", super::table::gone(name.text(), ""));
    }
}
