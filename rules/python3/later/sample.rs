use std::sync::Arc;

use portwright_engine::language::PYTHON;
use portwright_engine::language::python::types::{Kinds, Types};
use portwright_engine::{Answer, Change, Context, Edit, Literals, Meta, Native, Node, Rule, Safety};

use crate::python3::writing::{arguments, called_name, is_positional, resolve, symbol, values};

pub(super) fn rule() -> Arc<dyn Rule> {
    let meta = Meta::new("sample-set", Safety::Safe, "`random.sample` takes a sequence, and no longer a set.")
        .corner("A population of unknown type is copied too, which is graded review: a huge `range` would not fit.")
        .examples(include_str!("sample.examples.yml"));
    Native::on_nodes(meta, &[PYTHON], &["call"], Literals::any_word(["sample"]), check).shared()
}

fn check(call: Node, context: &mut Context) {
    let Some((resolver, call)) = resolve(context, call).filter(|_| called_name(call) == "sample") else { return };
    let Some((function, population)) = call.field("function").zip(arguments(call).first().copied()) else { return };
    let population =
        population.field("value").filter(|_| population.text().starts_with("population=")).unwrap_or(population);
    let is_random = |name: &str| resolver.resolves(function, name) == Answer::Yes;
    let is_of_generator = function.field("object").is_some_and(|object| {
        let made = values(resolver, object);
        made.into_iter().any(|value| matches!(called_name(value), "Random" | "SystemRandom"))
    });
    // `sample-population` has the views of a dictionary.
    let is_done =
        matches!(called_name(population), "list" | "tuple" | "sorted" | "range" | "xrange" | "keys" | "items");
    if !(is_random("random.sample") || is_of_generator) || is_done || !is_positional(population) {
        return;
    }
    let found = Types::new(context.project()).of(population);
    // A list of a sequence gives the same sample, so a doubt does no harm.
    if found.may_be(Kinds::SET) || found.is_open() {
        let wrapped = symbol(context, call, "builtins.list")
            .map(|list| Edit::new(call.file(), population.range(), [list, "(".into(), population.into(), ")".into()]));
        let safety = if found.may_be(Kinds::SET) { Safety::Safe } else { Safety::Review };
        context.report(population, wrapped.map(|edit| Change::from(edit.enclosing()).graded(safety)));
    }
}
