use std::sync::Arc;

use portwright_engine::language::PYTHON;
use portwright_engine::language::python::assigned_value;
use portwright_engine::{Change, Context, Edit, File, Literals, Meta, Native, Node, Part, Rule, Safety};

use crate::python3::writing::{is_target, ungrouped};

const CONSTANTS: [&str; 3] = ["True", "False", "None"];

pub(super) fn rule() -> Arc<dyn Rule> {
    let meta = Meta::new("constants-as-names", Safety::Safe, "`True`, `False` and `None` are keywords.")
        .corner("Where `True` was set to 1 it is now a `bool`, which prints differently. Such edits are graded review.")
        .examples(include_str!("constants_as_names.examples.yml"));
    Native::on_nodes(meta, &[PYTHON], &["identifier"], Literals::any_word(CONSTANTS), check)
        .only_in(File::is_old_dialect)
        .local()
        .shared()
}

fn check(name: Node, context: &mut Context) {
    let Some(parent) = name.parent().filter(|_| CONSTANTS.contains(&name.text())) else { return };
    let change = match (parent.kind(), parent.field("object")) {
        ("attribute", Some(object)) if !is_target(parent) => {
            let parts = [Part::from("getattr("), object.into(), format!(", \"{}\")", name.text()).into()];
            Some(Edit::new(name.file(), parent.range(), parts).enclosing().keeping_shape().into())
        }
        ("default_parameter", _) => without_parameter(parent),
        _ => without_assignment(name),
    };
    match change {
        Some(change) => context.rewrite(name, change),
        None => context.leftover(
            name,
            "constant-as-name",
            format!("`{}` can no longer be a name; choose another", name.text()),
        ),
    }
}

/// `True=True` only made the name local, for speed.
fn without_parameter(parameter: Node) -> Option<Change> {
    let is_idle = |each: &Node| {
        let [name, value] = ["name", "value"].map(|field| each.field(field).map(Node::text));
        name == value && name.is_some_and(|name| CONSTANTS.contains(&name))
    };
    let idle: Vec<_> = parameter.parent()?.named_children().filter(is_idle).collect();
    is_idle(&parameter).then(|| Edit::delete_from_list(&idle).into_iter().map(Edit::shared).collect())
}

/// Drops a statement that only gives the constants their usual values, as code for Python 2.2 did.
fn without_assignment(name: Node) -> Option<Change> {
    let statement = name.ancestor(&["expression_statement"])?;
    let in_class = statement
        .ancestor(&["class_definition", "function_definition"])
        .is_some_and(|owner| owner.kind() == "class_definition");
    let block = statement.parent()?;
    let idle: Vec<_> = block.named_children().filter(|&each| sets_usual_values(each)).collect();
    if in_class || !idle.contains(&statement) {
        return None;
    }
    let empties_block = block.kind() == "block" && block.named_children().count() == idle.len();
    let remove =
        |&each: &Node| if empties_block && each == idle[0] { Edit::replace(each, "pass") } else { Edit::delete(each) };
    let change: Change = idle.iter().map(remove).map(Edit::shared).collect();
    Some(if statement.ancestor(&["except_clause"]).is_some() { change } else { change.graded(Safety::Review) })
}

fn sets_usual_values(statement: Node) -> bool {
    fn items(node: Node) -> Vec<Node> {
        let is_list = matches!(node.kind(), "pattern_list" | "tuple_pattern" | "expression_list" | "tuple");
        if is_list { node.named_children().collect() } else { vec![node] }
    }
    let left =
        statement.named_child(0).filter(|first| first.kind() == "assignment").and_then(|first| first.field("left"));
    let Some((left, right)) = left.and_then(|left| Some((left, assigned_value(left)?))) else { return false };
    let is_usual = |(name, value): (Node, Node)| match (name.text(), &*ungrouped(value).text().replace(' ', "")) {
        ("True", value) => matches!(value, "1" | "True" | "1==1" | "0==0" | "not0" | "notFalse" | "bool(1)"),
        ("False", value) => matches!(value, "0" | "False" | "1==0" | "0==1" | "not1" | "notTrue" | "bool(0)"),
        _ => false,
    };
    right.previous_named_sibling() == Some(left) && items(left).into_iter().zip(items(right)).all(is_usual)
}
