//! `new ArrayList<String>()` where the target already says `String`.

use std::sync::Arc;

use portwright_engine::language::java::Resolver;
use portwright_engine::{Change, Edit, Literals, Node, Rule};

use crate::java17::common::{syntax, variables};

/// Classes whose constructors are told apart without their type arguments.
const PLAIN_CONSTRUCTORS: [&str; 14] = [
    "ArrayBlockingQueue",
    "ArrayDeque",
    "ArrayList",
    "ConcurrentHashMap",
    "CopyOnWriteArrayList",
    "HashMap",
    "HashSet",
    "Hashtable",
    "IdentityHashMap",
    "LinkedBlockingQueue",
    "LinkedHashMap",
    "LinkedHashSet",
    "LinkedList",
    "Vector",
];

pub fn rule() -> Arc<dyn Rule> {
    let meta = super::meta("diamond", "The compiler infers these type arguments.")
        .examples(include_str!("diamond.examples.yml"));
    let literals = Literals::any_text([">(", "> ("]);
    super::optional(meta, &["object_creation_expression"], literals, change)
}

fn type_arguments(written: Node) -> Option<Node> {
    Some(written).filter(|written| written.kind() == "generic_type")?.child_of_kind("type_arguments")
}

fn change(java: Resolver, creation: Node) -> Option<Change> {
    let written = creation.field("type")?;
    let given =
        type_arguments(written).filter(|given| given.named_child(0).is_some() && !syntax::has_comment(*given))?;
    let is_special = creation.child_of_kind("class_body").is_some()
        || creation.field("type_arguments").is_some()
        || given.text().contains('@');
    let is_adjacent = matches!(&creation.tree().text()[written.end()..creation.field("arguments")?.start()], "" | " ");
    if is_special
        || !is_adjacent
        || syntax::squeezed(type_arguments(target_type(java, creation)?)?) != syntax::squeezed(given)
    {
        return None;
    }
    // Inference from a lambda or from another generic expression could come out differently.
    let is_simple = |argument: &Node| {
        !argument.descendants().any(|node| {
            matches!(node.kind(), "lambda_expression" | "method_reference" | "ternary_expression" | "type_arguments")
        })
    };
    let arguments = syntax::arguments(creation);
    let is_plain = || {
        PLAIN_CONSTRUCTORS.contains(&syntax::last_name(written))
            && java.class_of(written).is_ok_and(|class| class.is_jdk())
    };
    (arguments.is_empty() || (arguments.iter().all(is_simple) && is_plain()))
        .then(|| Edit::new(creation.file(), given.start() + 1..given.end() - 1, []).into())
}

/// The declared type of the variable or the method that receives `creation`.
fn target_type<'t>(java: Resolver, creation: Node<'t>) -> Option<Node<'t>> {
    let parent = creation.parent()?;
    let declaration = match parent.kind() {
        "variable_declarator" => parent,
        "assignment_expression" => variables::declaration_of(java, parent.field("left")?)?,
        "return_statement" => parent.ancestor(&["method_declaration", "lambda_expression"])?,
        _ => return None,
    };
    declaration
        .field("type")
        .or_else(|| declaration.parent().filter(|_| declaration.kind() == "variable_declarator")?.field("type"))
}
