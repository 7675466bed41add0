use std::sync::Arc;

use portwright_engine::language::PYTHON;
use portwright_engine::{Context, Edit, File, Literals, Meta, Native, Node, Part, Rule, Safety};

use crate::python3::{tokens, writing};

pub(super) fn rule() -> Arc<dyn Rule> {
    let meta = Meta::new("backticks", Safety::Safe, "Backticks are written `repr()`.")
        .examples(include_str!("backticks.examples.yml"));
    Native::on_nodes(meta, &[PYTHON], &["parenthesized_expression", "tuple"], Literals::any_text(["`"]), check)
        .only_in(File::is_old_dialect)
        .local()
        .shared()
}

fn check(node: Node, context: &mut Context) {
    if !node.text().starts_with('`') || node.has_error() {
        return;
    }
    let before = &node.tree().text()[..node.start()];
    let follows_keyword = before.bytes().next_back().is_some_and(tokens::is_name_byte) && !before.ends_with("print");
    let (open, close) = if node.kind() == "tuple" { ("((", "))") } else { ("(", ")") };
    let change = writing::symbol(context, node, "builtins.repr").map(|function| {
        let parts = [function, open.into(), Part::Kept(node.start() + 1..node.end() - 1), close.into()];
        let parts = follows_keyword.then(|| " ".into()).into_iter().chain(parts);
        Edit::new(node.file(), node.range(), parts).enclosing().keeping_shape().into()
    });
    context.report(node, change);
}
