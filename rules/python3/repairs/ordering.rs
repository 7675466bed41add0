use std::sync::Arc;

use portwright_engine::diagnostic::{Diagnostic, On};
use portwright_engine::{Change, Context, Meta, Node, Rule, Safety};

use super::{example, line_repair};
use crate::python3::typed::is_simple;

pub(super) fn rule() -> Arc<dyn Rule> {
    let failing = |[left, operator, right]: [&str; 3], before, after| {
        example("unordered-types", &[("left", left), ("operator", operator), ("right", right)], before, after)
    };
    let meta =
        Meta::new("repair-ordering", Safety::Review, "Order `None` first, and a list with a tuple by their items.")
            .corner("Python 2 put every list before every tuple.")
            .on(On::code("unordered-types"))
            .example(failing(["NoneType", "<", "int"], "a = b.n < 3 and c\n", "a = (b.n is None or b.n < 3) and c\n"))
            .example(failing(["int", "<=", "NoneType"], "a = 3 <= b\n", "a = b is not None and 3 <= b\n"))
            .example(failing(["list", ">=", "tuple"], "a = [1, 2] >= b\n", "a = [1, 2] >= list(b)\n"))
            .example(failing(["NoneType", "<", "int"], "a = b < 3, c < 3\n", "a = b < 3, c < 3\n"));
    line_repair(meta, mend)
}

fn mend<'p>(node: Node<'p>, cause: &Diagnostic, context: &Context<'p>) -> Option<Change> {
    let operator = node.field("operators").map(Node::kind).filter(|&own| Some(own) == cause.field("operator"))?;
    let (left, right) = (node.named_child(0)?, node.named_child(1).filter(|right| right.end() == node.end())?);
    let is_less = operator.starts_with('<');
    let guard =
        |side: &str, is_lower: bool| format!("{side} {}", if is_lower { "is None or" } else { "is not None and" });
    let is_guarded = |side: Node| {
        let before = &node.tree().text()[node.tree().text().line_start(node.start())..node.start()];
        before.contains(&format!("{} is ", side.text()))
    };
    if [left, right].into_iter().any(|side| is_guarded(side) || side.text().starts_with("list(")) {
        return None;
    }
    let template = match (cause.field("left")?, cause.field("right")?) {
        ("NoneType", "NoneType") => return None,
        ("NoneType", _) if is_simple(left) => format!("{} $A {operator} $B", guard("$A", is_less)),
        (_, "NoneType") if is_simple(right) => format!("{} $A {operator} $B", guard("$B", !is_less)),
        ("list", "tuple") => format!("$A {operator} list($B)"),
        ("tuple", "list") => format!("list($A) {operator} $B"),
        _ => return None,
    };
    context.fill(node, &template, &[("A", left.into()), ("B", right.into())]).ok()
}
