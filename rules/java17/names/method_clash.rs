//! Methods of the project that collide with one that the JDK added to a supertype.

use std::sync::{Arc, OnceLock};

use portwright_engine::language::java::{Class, Definition, Member, MemberKind, Modifiers, Resolver, Type};
use portwright_engine::rule::example::Example;
use portwright_engine::{Answer, Context, File, Literals, Meta, Node, Rule, Site};
use regex::Regex;

use crate::java17::common::Step;
use crate::java17::common::rule::on_files;

/// The classes that gained methods, or that inherit from one that did, as a regular expression.
const GROWN: &str = "CharSequence|Vector|Stack|Enumeration|Process|Thread|Random|CompletableFuture|CompletionStage|\
    ForkJoinTask|Path|[A-Za-z]*(?:Stream|Reader|Writer|ClassLoader|Socket|SocketImpl|Connection|Statement|\
    Collection|List|Set|Queue|Deque)";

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
    for_step(meta, Step::TO_17, GROWN, |_, _, _| {})
}

/// `also` looks at each subclass in its own way.
pub fn for_step(
    meta: Meta,
    step: Step,
    grown: &'static str,
    also: fn(Resolver, &Class, &mut Context),
) -> Arc<dyn Rule> {
    let header = OnceLock::new();
    // The classes' names are too common for literals, so a file is parsed only if a class's header has one.
    on_files(meta, Literals::any_word(["extends", "implements"]), move |file, context| {
        let header = header.get_or_init(|| {
            let types = r"[\w\s.,<>?\[\]]*";
            let parent = format!(r"(?:\w+\.)*(?:{grown})\b\s*(?:<{types}>)?");
            let pattern = format!(r"(?-u)(?:extends|implements)\s(?:{types},)?\s*{parent}\s*(?:[{{,/]|implements)");
            Regex::new(&pattern).expect("the pattern is fixed")
        });
        if file.read().is_ok_and(|source| header.is_match(&source.text)) {
            let java = Resolver::new(context.project());
            for class in subtypes_in(java, file) {
                check(java, step, &class, context);
                also(java, &class, context);
            }
        }
    })
}

/// The file's classes that name a supertype.
fn subtypes_in(java: Resolver, file: &File) -> Vec<Class> {
    let Ok(tree) = file.outline() else { return Vec::new() };
    let declarations = tree
        .root()
        .descendants()
        .filter(|node| matches!(node.kind(), "class_declaration" | "interface_declaration" | "enum_declaration"));
    let has_parents = |node: &Node| {
        ["superclass", "super_interfaces", "extends_interfaces"].iter().any(|kind| node.child_of_kind(kind).is_some())
    };
    declarations.filter(has_parents).filter_map(|declaration| java.class_of(declaration).ok()).collect()
}

fn check(java: Resolver, step: Step, class: &Class, context: &mut Context) {
    let is_method = |member: &Member| member.kind() == MemberKind::Method;
    let parents = java.supertypes(class).unwrap_or_default().into_iter().filter(Class::is_jdk);
    let inherited = parents.flat_map(|parent| java.declared_members(&parent).unwrap_or_default());
    let added: Vec<_> =
        inherited.filter(|other| is_method(other) && step.adds(|release| other.availability(release))).collect();
    for method in java.declared_members(class).unwrap_or_default().iter().filter(|member| is_method(member)) {
        let mut rivals =
            added.iter().filter(|other| other.name() == method.name() && has_same_parameters(java, method, other));
        if let Some((other, why)) = rivals.find_map(|other| conflict(java, method, other).map(|why| (other, why))) {
            let reason = format!(
                "Java {} adds {other}, and this cannot override it: {why}; rename it or match that method",
                step.number
            );
            leftover_at(context, method.definition(), reason);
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

fn has_same_parameters(java: Resolver, method: &Member, other: &Member) -> bool {
    let is_inherited = !(other.is_static() && other.owner.is_interface());
    is_inherited
        && (method.erased_parameters == other.erased_parameters
            || java.overridden(method).is_ok_and(|all| all.contains(other)))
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
