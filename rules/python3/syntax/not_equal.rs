use std::sync::Arc;

use portwright_engine::language::PYTHON;
use portwright_engine::{Context, Edit, File, Literals, Meta, Native, Node, Rule, Safety};

pub(super) fn rule() -> Arc<dyn Rule> {
    let meta =
        Meta::new("not-equal", Safety::Safe, "`<>` is written `!=`.").examples(include_str!("not_equal.examples.yml"));
    Native::on_nodes(meta, &[PYTHON], &["comparison_operator"], Literals::any_text(["<>"]), check)
        .only_in(File::is_old_dialect)
        .local()
        .shared()
}

fn check(comparison: Node, context: &mut Context) {
    for operator in comparison.children().filter(|child| child.kind() == "<>") {
        context.rewrite(operator, Edit::replace(operator, "!="));
    }
}
