//! `new Integer(1)` and its like, which are marked for removal.

use std::sync::Arc;

use portwright_engine::language::java::{Primitive, Resolver};
use portwright_engine::{Change, Context, Edit, Literals, Node, Project, Rule};

use crate::java17::common::rule::{java_files_where, on_nodes};
use crate::java17::common::{syntax, variables};

const BOXES: [&str; 8] = ["Boolean", "Byte", "Character", "Double", "Float", "Integer", "Long", "Short"];

/// What tells two equal boxes apart, wherever they are passed.
const IDENTITY_HOLDERS: [&str; 4] = ["IdentityHashMap", "IdentityHashSet", "IdentityMap", "identityHashCode"];

/// What does so in the file that has it.
const IDENTITY_TESTS: [&str; 12] = [
    "assertSame",
    "assertNotSame",
    "isSameAs",
    "isNotSameAs",
    "sameInstance",
    "same",
    "compareAndSet",
    "WeakHashMap",
    "WeakReference",
    "SoftReference",
    "PhantomReference",
    "ObjectOutputStream",
];

pub fn rule() -> Arc<dyn Rule> {
    let meta = super::meta(
        "boxing-constructor",
        "The constructors of the boxes are marked for removal; valueOf takes their place.",
    )
    .corner(
        "valueOf may give one object for equal values. A box that is not unboxed at once stays if its \
             file compares objects by identity or the project has an identity map; `==` in another file is \
             not seen.",
    )
    .examples(include_str!("boxing.examples.yml"));
    let literals = Literals::any_text(BOXES.into_iter().chain(["java.lang."]).map(|name| format!("new {name}")));
    on_nodes(meta, &["object_creation_expression"], literals, |creation, context| {
        if let Some(change) = change(context, creation) {
            context.rewrite(creation, change);
        }
    })
}

fn change(context: &Context, creation: Node) -> Option<Change> {
    let class = creation.field("type").filter(|class| BOXES.contains(&syntax::last_name(*class)))?;
    let java = Resolver::new(context.project());
    let primitive = Primitive::boxed_by(java.class_of(class).ok()?.name())?;
    let [argument] = syntax::arguments(creation)[..] else { return None };
    let list = creation.field("arguments")?;
    let is_plain =
        creation.tree().text()[creation.start()..list.start()].trim_end() == format!("new {}", syntax::squeezed(class));
    if !is_plain || !(is_unboxed(java, creation) || is_identity_unused(context.project(), creation)) {
        return None;
    }
    let mut edits = vec![Edit::new(creation.file(), creation.start()..list.start(), [class.into(), ".valueOf".into()])];
    // Only the constructor of Float takes a double.
    if primitive == Primitive::Float && java.type_of(argument).ok()?.unboxed() == Some(Primitive::Double) {
        java.type_of(argument).ok()?.primitive()?;
        let is_primary = argument.tree().language().is_primary(argument);
        edits.push(if is_primary {
            Edit::wrap(argument, "(float) ", "")
        } else {
            Edit::wrap(argument, "(float) (", ")")
        });
    }
    Some(edits.into_iter().collect())
}

/// Whether only the value of the box is ever seen.
fn is_unboxed(java: Resolver, creation: Node) -> bool {
    let is_operand =
        |parent: Node| parent.kind() == "binary_expression" && !matches!(syntax::operator(parent), "==" | "!=");
    match syntax::call_on(creation) {
        Some(call) => !matches!(syntax::name(call), "wait" | "notify" | "notifyAll"),
        None => {
            syntax::bracketed(creation).parent().is_some_and(is_operand)
                || java.expected_type(creation).is_ok_and(|it| it.primitive().is_some())
        }
    }
}

struct HasIdentityHolder(bool);

struct TestsIdentity(bool);

fn is_identity_unused(project: &Project, creation: Node) -> bool {
    let holds = |text: &str| IDENTITY_HOLDERS.iter().any(|name| text.contains(name));
    let HasIdentityHolder(in_project) =
        project.memo(|| HasIdentityHolder(java_files_where(project, holds).next().is_some()));
    let in_file = || {
        let java = Resolver::new(project);
        let root = syntax::whole_root(project, creation);
        TestsIdentity(root.is_none_or(|root| root.descendants().any(|node| tests_identity(java, node))))
    };
    // A constant that other files can see may be a marker that they compare with `==`.
    let is_marker = variables::initialised_by(creation).is_some_and(|declarator| {
        !variables::is_confined(declarator)
            && declarator
                .parent()
                .is_some_and(|it| it.kind() == "constant_declaration" || syntax::has_modifier(it, "static"))
    });
    !in_project && !is_marker && !project.file(creation.file()).memo(in_file).0
}

fn tests_identity(java: Resolver, node: Node) -> bool {
    let may_be_box = |operand: Option<Node>| {
        operand.map(syntax::bare).is_some_and(|operand| {
            let is_other = matches!(operand.kind(), "null_literal" | "this" | "class_literal")
                || operand.kind().ends_with("_literal");
            !is_other
                && java.type_of(operand).map_or(true, |found| {
                    let erased = java.erasure(&found);
                    let supertypes =
                        ["java.lang.Object", "java.lang.Number", "java.lang.Comparable", "java.io.Serializable"];
                    erased.primitive().is_none()
                        && (erased.unboxed().is_some() || supertypes.iter().any(|name| erased.is(name)))
                })
        })
    };
    match node.kind() {
        "binary_expression" => {
            matches!(syntax::operator(node), "==" | "!=")
                && may_be_box(node.field("right"))
                && may_be_box(node.field("left"))
        }
        "synchronized_statement" => may_be_box(node.named_child(0)),
        _ => syntax::is_name(node) && IDENTITY_TESTS.contains(&node.text()),
    }
}
