use std::sync::Arc;

use portwright_engine::language::python::types::{last_name, literal};
use portwright_engine::{Meta, Node, Rule};

use crate::python3::dialect::Evidence;
use crate::python3::typed::rule::{Outcome, View, detecting, leftover};
use crate::python3::writing::values;

const RUNNERS: [&str; 8] = ["exec", "eval", "compile", "timeit", "repeat", "Timer", "run", "runctx"];

pub(super) fn rule() -> Arc<dyn Rule> {
    let meta = Meta::detector("code-in-strings", "Python 2 in a string that is run as code.")
        .examples(include_str!("code_in_strings.examples.yml"));
    detecting(meta, &["call", "exec_statement"], &RUNNERS, check)
}

fn check<'p>(runner: Node<'p>, view: View<'_, 'p>) -> Outcome {
    if let Some(function) = runner.field("function").filter(|function| function.text() != "exec") {
        let name = RUNNERS.contains(&last_name(runner)).then(|| view.resolver.full_name(function))??;
        ["builtins.", "timeit.", "cProfile.", "profile.", "pdb."].iter().find(|module| name.starts_with(*module))?;
    }
    let given = runner.field("arguments").unwrap_or(runner).named_children();
    let given = given.flat_map(|each| values(view.resolver, each.field("value").unwrap_or(each)));
    let mut sources =
        given.map(|value| value.field("left").unwrap_or(value)).filter(|&value| literal::is_literal(value));
    let source = |value| literal::pieces(value).filter_map(literal::content).collect::<String>().replace("\\n", "\n");
    sources.find(|&value| Evidence::of(&source(value)).shows_2())?;
    leftover("code-in-string", "the string that this runs is Python 2; port it too")
}
