//! What subclasses of collections, threads and futures inherit in Java 21, and cannot live with.

use std::sync::Arc;

use portwright_engine::language::java::{Class, Resolver};
use portwright_engine::rule::example::Example;
use portwright_engine::{Answer, Context, Meta, Rule, Safety};

use crate::java17::common::{Step, syntax};
use crate::java17::names::additions::Additions;
use crate::java17::names::captured_call;
use crate::java17::names::method_clash::{self, leftover_at};

const TO_21: Additions = Additions {
    step: Step::TO_21,
    classes: "Vector Stack PrintStream Random ForkJoinPool RecursiveTask RecursiveAction \
        *List *Deque *Set *Map *Thread *Future *FutureTask *ForkJoinTask *ExecutorService *PoolExecutor",
    rare_methods: "getFirst getLast addFirst addLast removeFirst removeLast reversed firstEntry lastEntry \
        pollFirstEntry pollLastEntry putFirst putLast threadId isVirtual resultNow exceptionNow",
    common_methods: "state close charset from newHashMap newLinkedHashMap newHashSet newLinkedHashSet newWeakHashMap",
};

/// Member classes that are new in a supertype, and so hide a class of the same name.
const NEW_MEMBER_CLASSES: [(&str, &str); 2] =
    [("java.util.concurrent.Future", "State"), ("java.lang.Thread", "Builder")];

pub fn rule() -> Arc<dyn Rule> {
    let message = "Java 21 adds members to the sequenced collections, Thread, Future and ExecutorService, and this \
     class collides with one.";
    let meta = Meta::detector("new-method-clash-21", message)
        .example(Example::leftover("class Example extends java.util.ArrayList<String> { public void removeLast() {} }"))
        .example(Example::leftover(
            "class Example extends java.util.ArrayList<String> { public boolean addFirst(String name) { \
         return true; } }",
        ))
        .example(Example::leftover("class Example extends Thread { long threadId() { return 1; } }"))
        .example(Example::leftover("class Example { Object worker = new Thread() { long threadId() { return 1; } }; }"))
        .example(
            Example::leftover("class Example extends Names { void getLast() {} }")
                .beside("Names.java", "class Names extends java.util.ArrayList<String> {}"),
        )
        .example(
            Example::leftover("class Example extends java.util.ArrayList<String> implements Led {}")
                .beside("Led.java", "interface Led { default String getFirst() { return \"leader\"; } }"),
        )
        .example(Example::leftover("abstract class Example<E> implements java.util.List<E>, java.util.Deque<E> {}"))
        .example(
            Example::leftover("abstract class Example implements java.util.concurrent.Future<String> { State phase; }")
                .beside("State.java", "enum State { OPEN }"),
        )
        .example(Example::unchanged(
            "class Example extends java.util.ArrayList<String> { public String getFirst() { return get(0); } \
         }",
        ));
    method_clash::for_step(meta, &TO_21, |java, class, context| {
        check_reversed(java, class, context);
        check_hidden_classes(java, class, context);
    })
}

pub fn captured_call() -> Arc<dyn Rule> {
    let class = |first: &str, id: &str| {
        format!(
            "class Example {{\n    String getFirst() {{ return \"\"; }}\n    static long threadId() {{ return 0; }}\n\n    \
            class Names extends java.util.ArrayList<String> {{ String label = {first}; }}\n    \
            Thread worker = new Thread() {{ long tag = {id}; }};\n}}"
        )
    };
    let message =
        "Java 21 gives this class a method of the same name, which the call would reach in place of the outer one.";
    let meta = Meta::new("captured-call-21", Safety::Safe, message)
        .example(Example::rewrites(
            &class("getFirst()", "threadId()"),
            &class("Example.this.getFirst()", "Example.threadId()"),
        ))
        .example(Example::unchanged(
            "class Example { void getFirst() {} class Names extends java.util.LinkedList<String> { String label = getFirst(); } }",
        ));
    captured_call::for_step(meta, &TO_21)
}

fn check_reversed(java: Resolver, class: &Class, context: &mut Context) {
    let inherits = |name: &str| java.inherits(class, name) == Answer::Yes;
    let kinds = ["java.util.List", "java.util.Deque", "java.util.SortedSet", "java.util.LinkedHashSet"];
    let [first, second, ..] = kinds.into_iter().filter(|kind| inherits(kind)).collect::<Vec<_>>()[..] else { return };
    let has_own = java.methods(class, "reversed").is_ok_and(|all| all.iter().any(|method| !method.owner.is_jdk()));
    if !has_own && !inherits("java.util.LinkedList") {
        let reason = format!(
            "in Java 21 {first} and {second} each have their own reversed(), so this class must declare one \
             that fits both"
        );
        leftover_at(context, class.definition(), reason);
    }
}

fn check_hidden_classes(java: Resolver, class: &Class, context: &mut Context) {
    let Some(definition) = class.definition() else { return };
    for (parent, name) in
        NEW_MEMBER_CLASSES.into_iter().filter(|(parent, _)| java.inherits(class, parent) == Answer::Yes)
    {
        let Ok(tree) = context.project().file(definition.file).tree() else { return };
        let Some(body) =
            tree.covering(definition.name.clone()).parent().and_then(|declaration| declaration.field("body"))
        else {
            return;
        };
        let Some(usage) = body.descendants().find(|node| node.text() == name && syntax::is_simple_use(*node)) else {
            continue;
        };
        // Seen from just outside the class, the name means what it meant inside before.
        let outer = java.class_in_scope(name, tree.covering(definition.name.clone())).ok().flatten();
        let is_own = java.class_named(&format!("{class}.{name}"), usage).is_ok_and(|own| !own.is_jdk());
        if let Some(hidden) = outer.filter(|outer| !outer.is_jdk() && !is_own) {
            let reason = format!(
                "in Java 21 this class inherits {parent}.{name}, which hides {hidden}; write that name in full"
            );
            context.leftover(usage, "new-jdk-member", reason);
        }
    }
}
