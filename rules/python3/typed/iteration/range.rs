use std::sync::Arc;

use portwright_engine::language::python::types::Demand;
use portwright_engine::{Literals, Meta, Node, Rule, Safety};

use crate::python3::typed::rule::{Outcome, View, in_any_dialect};
use crate::python3::writing::rename;

pub(super) fn rule() -> Arc<dyn Rule> {
    let meta = Meta::new("range", Safety::Safe, "`range` is the old `xrange`. It is made a list where one is needed.")
        .examples(include_str!("range.examples.yml"));
    let literals =
        Literals::any_word(["range", "xrange"]).passing(|file, text| file.is_old_dialect() || text.contains("xrange"));
    in_any_dialect(meta, &["identifier"], literals, check)
}

fn check<'p>(name: Node<'p>, view: View<'_, 'p>) -> Outcome {
    if name.text() == "xrange" {
        let is_gone = view.resolver.is_builtin(name) && !view.resolver.is_probe(name, &["NameError"]);
        return is_gone.then(|| Ok(rename(name, view.symbol(name, "builtins.range")?).into()));
    }
    let call = view.builtin_call(name).filter(|_| view.context.project().file(name.file()).awaits("range"))?;
    (view.types.demand_on(call) == Demand::List).then(|| view.call("builtins.list", call))
}
