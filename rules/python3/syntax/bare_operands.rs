use std::sync::Arc;

use portwright_engine::language::PYTHON;
use portwright_engine::{Context, Edit, File, Literals, Meta, Native, Node, Part, Rule, Safety};

pub(super) fn rule() -> Arc<dyn Rule> {
    let message = "In a comprehension a tuple or a lambda needs parentheses, and so does a generator before a comma.";
    let meta = Meta::new("comprehension-parentheses", Safety::Safe, message)
        .examples(include_str!("bare_operands.examples.yml"));
    Native::on_nodes(meta, &[PYTHON], &["for_in_clause", "if_clause"], Literals::any_word(["for", "lambda"]), check)
        .only_in(File::is_old_dialect)
        .local()
        .shared()
}

fn check(clause: Node, context: &mut Context) {
    let (Some(first), Some(last)) = (clause.field("right").or(clause.named_child(0)), clause.children().last()) else {
        return;
    };
    if clause.has_error() || (first == last && first.kind() != "lambda") {
        return;
    }
    let in_generator = clause.parent().is_some_and(|parent| parent.kind() == "generator_expression");
    let range = first.start()..last.end();
    let edit = match last.kind() {
        "," if in_generator => Edit::replace(last, ""),
        _ if first != last && clause.child_of_kind(",").is_none() => return,
        _ => Edit::new(clause.file(), range.clone(), ["(".into(), Part::Kept(range), ")".into()]).enclosing(),
    };
    context.rewrite(clause, edit);
}
