//! Methods of the project that collide with one that the JDK added to a supertype.

use std::sync::Arc;

use portwright_engine::language::java::{Class, Definition, Member, MemberKind, Modifiers, Resolver, Type};
use portwright_engine::rule::example::Example;
use portwright_engine::{Answer, Context, Literals, Meta, Node, Rule, Site};

use super::additions::Additions;
use crate::java17::common::Step;
use crate::java17::common::rule::on_files;

pub const TO_17: Additions = Additions {
    step: Step::TO_17,
    classes: "CharSequence Vector Stack Enumeration Process Thread Random CompletableFuture CompletionStage \
        ForkJoinTask Path *Stream *Reader *Writer *ClassLoader *Socket *SocketImpl *Connection *Statement \
        *Collection *List *Set *Queue *Deque",
    rare_methods: "transferTo readAllBytes readNBytes skipNBytes asIterator onSpinWait orTimeout completeOnTimeout \
        completeAsync failedFuture nextExponential getDefinedPackage",
    common_methods: "isEmpty writeBytes getName resources copy pid info children descendants onExit",
};

/// The methods that `class` inherits from the JDK only after the step.
pub fn gained(java: Resolver, step: Step, class: &Class) -> Vec<Member> {
    let parents = java.supertypes(class).unwrap_or_default().into_iter().filter(Class::is_jdk);
    let members = parents.flat_map(|parent| java.declared_members(&parent).unwrap_or_default());
    let is_inherited = |it: &Member| it.kind() == MemberKind::Method && !(it.is_static() && it.owner.is_interface());
    members.filter(|it| is_inherited(it) && step.adds(|release| it.availability(release))).collect()
}

pub fn rule() -> Arc<dyn Rule> {
    let meta = Meta::detector(
        "new-method-clash",
        "Java 17 adds a method of this signature to a supertype, and this one cannot override it.",
    )
    .example(Example::leftover(
        "abstract class Example extends java.io.InputStream { void transferTo(java.io.OutputStream out) {} }",
    ))
    .example(Example::leftover(
        "abstract class Example implements CharSequence { private boolean isEmpty() { return false; } }",
    ))
    .example(Example::unchanged(
        "abstract class Example implements CharSequence { public boolean isEmpty() { return false; } }",
    ));
    for_step(meta, &TO_17, |_, _, _| {})
}

/// `also` looks at each subclass in its own way.
pub fn for_step(meta: Meta, additions: &'static Additions, also: fn(Resolver, &Class, &mut Context)) -> Arc<dyn Rule> {
    let words = ["extends", "implements"].into_iter().chain(additions.rare_methods.split_whitespace());
    // The classes' names are too common for literals, so the text is asked before a file is parsed.
    on_files(meta, Literals::any_word(words), move |file, context| {
        let Ok(source) = file.read() else { return };
        let rare = additions.rare_uses(&source.text);
        let tree =
            (!rare.is_empty() || additions.has_subclass(&source.text)).then(|| file.outline_with(&rare).ok()).flatten();
        let java = Resolver::new(context.project());
        let subtypes = tree.iter().flat_map(|tree| tree.root().descendants()).filter(|node| has_parents(*node));
        // Another rule may have had the whole file parsed, which must not change what is found.
        let is_meant = |node: &Node| {
            node.ancestor(&["block", "constructor_body"]).is_none() || rare.iter().any(|at| node.range().contains(at))
        };
        for class in subtypes.filter(is_meant).filter_map(|declaration| java.class_of(declaration).ok()) {
            check(java, additions.step, &class, context);
            also(java, &class, context);
        }
    })
}

/// Whether this declares a class that names a supertype, or is the body of an anonymous one.
fn has_parents(node: Node) -> bool {
    match node.kind() {
        "class_declaration" | "interface_declaration" | "enum_declaration" | "record_declaration" => {
            ["superclass", "super_interfaces", "extends_interfaces"].iter().any(|it| node.child_of_kind(it).is_some())
        }
        "class_body" => node.parent().is_some_and(|parent| parent.kind() == "object_creation_expression"),
        _ => false,
    }
}

fn check(java: Resolver, step: Step, class: &Class, context: &mut Context) {
    let added = gained(java, step, class);
    if added.is_empty() {
        return;
    }
    let methods = |class: &Class| {
        java.declared_members(class).unwrap_or_default().into_iter().filter(|it| it.kind() == MemberKind::Method)
    };
    let is_rival = |method: &Member, other: &Member| {
        other.name() == method.name()
            && (method.erased_parameters == other.erased_parameters
                || java.overridden(method).is_ok_and(|all| all.contains(other)))
    };
    for method in methods(class) {
        let mut rivals = added.iter().filter(|other| is_rival(&method, other));
        if let Some((other, why)) = rivals.find_map(|other| conflict(java, &method, other).map(|why| (other, why))) {
            let reason = format!(
                "Java {} adds {other}, and this cannot override it: {why}; rename it or match that method",
                step.to
            );
            leftover_at(context, method.definition(), reason);
        }
    }
    // An interface that knows nothing of the JDK's type loses to it, or conflicts with it.
    let parents = java.supertypes(class).unwrap_or_default();
    let interfaces = parents.iter().filter(|parent| parent.is_interface() && !parent.is_jdk());
    for method in interfaces.flat_map(methods).filter(|method| !method.is_static()) {
        let is_unrelated = |other: &&Member| java.inherits(&method.owner, other.owner.name()) == Answer::No;
        let Some(other) = added.iter().filter(|other| is_rival(&method, other)).find(is_unrelated) else { continue };
        let mut classes = std::iter::once(class).chain(&parents).filter(|it| !it.is_interface() && !it.is_jdk());
        if !classes.any(|class| methods(class).any(|own| is_rival(&own, other))) {
            let reason =
                format!("Java {} adds {other}, which this class inherits beside {method}; override it here", step.to);
            leftover_at(context, class.definition(), reason);
        }
    }
}

pub fn leftover_at(context: &mut Context, definition: Option<&Definition>, reason: String) {
    let Some(definition) = definition else { return };
    if let Ok(text) = context.project().file(definition.file).text() {
        context.leftover(
            Site { file: definition.file, text, range: definition.name.clone() },
            "new-jdk-member",
            reason,
        );
    }
}

fn conflict(java: Resolver, method: &Member, other: &Member) -> Option<String> {
    let openness = |it: Modifiers| (it.is_public(), it.is_protected(), !it.is_private());
    let (ours, theirs) = (java.erasure(&method.result), java.erasure(&other.result));
    let returns_fitting = match (ours.primitive(), theirs.primitive()) {
        (None, None) => java.is_assignable(&ours, &theirs) != Answer::No,
        (ours, theirs) => ours == theirs,
    };
    let is_allowed = |thrown: &&Type| {
        ["java.lang.RuntimeException", "java.lang.Error"]
            .iter()
            .any(|unchecked| java.is_a(thrown, unchecked) != Answer::No)
            || other.throws.iter().any(|allowed| java.is_assignable(thrown, allowed) != Answer::No)
    };
    if other.modifiers().is_final() {
        Some("that is final".to_owned())
    } else if method.is_static() != other.is_static() {
        Some("only one of them is static".to_owned())
    } else if !returns_fitting {
        Some(format!("that returns {}", other.result))
    } else if openness(method.modifiers()) < openness(other.modifiers()) {
        Some("that is more visible".to_owned())
    } else {
        method.throws.iter().find(|thrown| !is_allowed(thrown)).map(|thrown| format!("that does not throw {thrown}"))
    }
}
