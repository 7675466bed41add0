use std::sync::Arc;

use portwright_engine::language::PYTHON;
use portwright_engine::{Change, Context, Edit, File, Literals, Meta, Native, Node, Part, Rule, Safety};

use crate::python3::writing::{called_name, resolve, ungrouped, values};

pub(super) fn rule() -> Arc<dyn Rule> {
    let meta = Meta::new("exec", Safety::Safe, "`exec` is a function.")
        .corner(
            "In a function, code that is given no namespace can no longer change the function's variables. \
             Such edits are graded review.",
        )
        .examples(include_str!("exec.examples.yml"));
    Native::on_nodes(meta, &[PYTHON], &["exec_statement", "expression_statement"], Literals::any_word(["exec"]), check)
        .only_in(File::is_old_dialect)
        .shared()
}

fn check(statement: Node, context: &mut Context) {
    let is_masked =
        statement.text().starts_with("exec") && statement.named_child(0).is_some_and(|first| first.kind() == "integer");
    if (statement.kind() != "exec_statement" && !is_masked) || statement.has_error() {
        return;
    }
    let Some((resolver, statement)) = resolve(context, statement) else { return };
    let operands: Vec<_> = statement.named_children().skip(is_masked.into()).collect();
    let Some((&code, namespaces)) = operands.split_first() else { return };
    let source = if code.text().contains('\n') { code } else { ungrouped(code) };
    let mut parts = vec![Part::from("exec("), source.into()];
    if values(resolver, source).iter().all(|&value| matches!(called_name(value), "open" | "file")) {
        parts.push(".read()".into());
    }
    parts.extend(namespaces.iter().flat_map(|&namespace| [", ".into(), namespace.into()]));
    parts.push(")".into());
    let change = Change::from(Edit::new(statement.file(), statement.range(), parts).enclosing());
    let shares_locals = namespaces.is_empty() && statement.ancestor(&["function_definition"]).is_some();
    context.rewrite(statement, if shares_locals { change.graded(Safety::Review) } else { change });
}
