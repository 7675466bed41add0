use std::sync::Arc;

use portwright_engine::language::PYTHON;
use portwright_engine::language::python::Class;
use portwright_engine::{Answer, Context, Edit, Literals, Meta, Native, Node, Rule, Safety};

use crate::python3::writing::{resolve, separator};

pub(super) fn rule() -> Arc<dyn Rule> {
    let message = "`DictMixin` made `__iter__` and `__len__` from `keys`; `MutableMapping` must be given them.";
    let meta = Meta::new("dict-mixin", Safety::Safe, message)
        .needs("moved-names")
        .examples(include_str!("dict_mixin.examples.yml"));
    Native::on_nodes(meta, &[PYTHON], &["argument_list"], Literals::any_word(["DictMixin"]), check).shared()
}

fn check(bases: Node, context: &mut Context) {
    let Some((resolver, bases)) = resolve(context, bases) else { return };
    let Some(class) = bases.parent().and_then(|definition| Class::new(resolver, definition)) else { return };
    let is_mixin = bases.named_children().any(|base| resolver.resolves(base, "UserDict.DictMixin") == Answer::Yes);
    let Some(keys) = class.own_method("keys").filter(|_| is_mixin) else { return };
    let (text, line) = (keys.tree().text(), separator(keys));
    let mut methods = String::new();
    for function in ["iter", "len"].into_iter().filter(|function| class.find(&format!("__{function}__")).is_none()) {
        let (gap, unit) = (text.newline(keys.start()), text.indent_unit());
        methods += &format!("{gap}{line}def __{function}__(self):{line}{unit}return {function}(self.keys())");
    }
    // These are abstract now, so a class without them cannot be made.
    for (method, more) in [("__setitem__", ", value"), ("__delitem__", "")] {
        if class.find(method).is_none() && bases.named_child(1).is_none() {
            let (gap, unit) = (text.newline(keys.start()), text.indent_unit());
            methods +=
                &format!("{gap}{line}def {method}(self, key{more}):{line}{unit}raise TypeError(\"not supported\")");
        }
    }
    let end = text.line_end(keys.end());
    if !methods.is_empty() {
        context.rewrite(bases, Edit::text(keys.file(), end..end, methods));
    }
}
