use std::sync::Arc;

use portwright_engine::language::PYTHON;
use portwright_engine::{Change, Context, Edit, File, Literals, Meta, Native, Node, Rule, Safety};

use crate::python3::writing::called_name;

const SCRIPTS: [&str; 2] = ["ez_setup", "distribute_setup"];

pub(super) fn rule() -> Arc<dyn Rule> {
    let message =
        "pip brings setuptools, and the versions that `ez_setup` and `distribute_setup` fetch are for Python 2.";
    let meta = Meta::new("setup-bootstrap", Safety::Safe, message).examples(include_str!("bootstrap.examples.yml"));
    Native::on_files(
        meta.language(PYTHON),
        |file| file.name() == "setup.py",
        Literals::any_word(["use_setuptools"]),
        check,
    )
    .shared()
}

fn is_bootstrap(statement: &Node) -> bool {
    let words: Vec<_> = statement.named_children().map(Node::text).collect();
    match (statement.kind(), &words[..]) {
        ("import_statement", [module]) | ("import_from_statement", [module, "use_setuptools"]) => {
            SCRIPTS.contains(module)
        }
        ("expression_statement", [_]) => {
            statement.named_children().all(|call| call.kind() == "call" && called_name(call) == "use_setuptools")
        }
        _ => false,
    }
}

fn check<'p>(file: &'p File, context: &mut Context<'p>) {
    let Ok(tree) = file.tree() else { return };
    let statements: Vec<_> = tree.root().named_children().filter(is_bootstrap).collect();
    let mut others = tree.root().descendants().filter(|node| !statements.iter().any(|own| own.contains(*node)));
    let is_used =
        others.any(|node| node.is_leaf() && (SCRIPTS.contains(&node.text()) || node.text() == "use_setuptools"));
    if let (Some(&first), false) = (statements.first(), is_used) {
        context.rewrite(first, Change::from_iter(statements.into_iter().map(Edit::delete)));
    }
}
