use std::sync::Arc;

use portwright_engine::language::python::types::last_name;
use portwright_engine::{Edit, Literals, Meta, Node, Rule, Safety};

use crate::python3::library::new_module_name;
use crate::python3::literal::Literal;
use crate::python3::typed::rule::{Outcome, View, change, leftover, on_nodes};

pub(super) fn rule() -> Arc<dyn Rule> {
    let message = "`sys.platform` is `linux`, and a module or a type that was renamed gives its new name.";
    let meta = Meta::new("system-names", Safety::Safe, message).examples(include_str!("system_names.examples.yml"));
    let words = ["platform", "__module__", "__name__", "modules"];
    on_nodes(meta, &["attribute", "dotted_name"], Literals::any_word(words), check)
}

/// The literals that a value is compared with, or indexed by.
fn counterparts(value: Node) -> Vec<Literal> {
    let others = value.parent().filter(|outer| matches!(outer.kind(), "comparison_operator" | "subscript"));
    let others = others.into_iter().flat_map(Node::named_children).filter(|other| *other != value);
    others.flat_map(|other| std::iter::once(other).chain(other.named_children())).filter_map(Literal::of).collect()
}

fn renamed(literal: Literal, new: &str) -> Edit {
    Edit::text(literal.node.file(), literal.place(0..literal.body.len()), new).shared()
}

fn check<'p>(node: Node<'p>, view: View<'_, 'p>) -> Outcome {
    let edits: Vec<_> = match last_name(node) {
        _ if node.kind() == "dotted_name" && node.text() != "platform" => return None,
        // The value goes through variables and tables, and `linux2` is the name of nothing else.
        name if name == "platform" || node.kind() == "dotted_name" => {
            let is_imported = node.parent()?.field("module_name").is_some_and(|module| module.text() == "sys");
            let text = node.tree().text();
            let is_first = || !text[..node.start()].contains("sys.platform");
            (is_imported || (node.text() == "sys.platform" && is_first())).then(|| text.find("linux2"))??;
            let literals = node.tree().root().descendants().filter_map(Literal::of);
            literals.filter(|literal| literal.body == "linux2").map(|literal| renamed(literal, "linux")).collect()
        }
        "__name__" => {
            let is_type = node.field("object").is_some_and(|owner| matches!(last_name(owner), "type" | "__class__"));
            let is_gone = |name: &&str| {
                matches!(*name, "unicode" | "long" | "instancemethod" | "classobj" | "instance" | "xrange" | "file")
            };
            let names: Vec<_> = counterparts(node).into_iter().map(|literal| literal.body).collect();
            let gone = names.into_iter().find(is_gone).filter(|_| is_type)?;
            return leftover("removed-name", format!("no type is called `{gone}` in Python 3"));
        }
        name if name == "__module__" || node.text() == "sys.modules" => {
            let moved =
                |literal: Literal| Some(renamed(literal, new_module_name(view.resolver, literal.node, literal.body)?));
            counterparts(node).into_iter().filter_map(moved).collect()
        }
        _ => return None,
    };
    (!edits.is_empty()).then(|| change(portwright_engine::Change::from_iter(edits)))?
}
