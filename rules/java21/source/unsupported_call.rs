//! Calls that still compile on Java 21 and throw, and those of the removed `java.lang.Compiler`.

use std::sync::Arc;

use portwright_engine::language::java::{Availability, Resolver};
use portwright_engine::rule::example::Example;
use portwright_engine::{Answer, Context, Literals, Meta, Node, Rule};

use crate::java17::common::rule::on_nodes;
use crate::java17::common::{settings, syntax};

const THREAD_CONTROL: [&str; 3] = ["stop", "suspend", "resume"];
const COMPILER: [&str; 5] = ["compileClass", "compileClasses", "command", "enable", "disable"];

pub fn rule(release: u32) -> Arc<dyn Rule> {
    let meta = Meta::detector(
        "unsupported-call",
        &format!("On Java {release} this call throws UnsupportedOperationException, or its class is gone."),
    )
    .example(Example::leftover("class Example { void end(Thread worker) { worker.stop(); } }"))
    .example(Example::leftover("class Example { void guard() { System.setSecurityManager(new SecurityManager()); } }"))
    .example(Example::leftover("class Example { boolean warm() { return Compiler.compileClass(Example.class); } }"))
    .example(Example::unchanged(
        "class Example { void end(javax.swing.Timer timer, library.Server server) { timer.stop(); server.stop(); } }",
    ));
    let names = THREAD_CONTROL.into_iter().chain(["setSecurityManager", "Compiler"]);
    on_nodes(meta, &["method_invocation"], Literals::any_word(names), move |call, context| {
        check(release, call, context)
    })
}

/// A receiver of unknown type is passed over: nearly every `stop()` is not a thread's.
fn check(release: u32, call: Node, context: &mut Context) {
    let project = context.project();
    let name = syntax::name(call);
    let is_of =
        |class: &str| Resolver::new(project).resolves(call, &format!("java.lang.{class}.{name}")) == Answer::Yes;
    // Those that are gone altogether have a rule of their own.
    let is_there =
        || Resolver::new(project).target(call).is_ok_and(|it| it.availability(release) == Availability::Available);
    if THREAD_CONTROL.contains(&name)
        && syntax::arguments(call).is_empty()
        && (is_of("Thread") || is_of("ThreadGroup"))
        && is_there()
    {
        let reason = format!(
            "since Java 20 {name}() throws UnsupportedOperationException; interrupt the thread, and let it \
             end or wait by itself"
        );
        context.leftover(call, "unsupported-operation", reason);
    } else if name == "setSecurityManager" && release >= 24 && is_of("System") {
        let reason = "since Java 24 there is no Security Manager, and no option brings it back; to stop System.exit in a \
         test, give the code an exit that can be replaced";
        context.leftover(call, "unsupported-operation", reason);
    } else if name == "setSecurityManager"
        && is_of("System")
        && !settings::runs_with(project, call, "java.security.manager")
    {
        let reason = "since Java 18 setSecurityManager throws UnsupportedOperationException; do without, or run with \
         -Djava.security.manager=allow";
        context.leftover(call, "unsupported-operation", reason);
    } else if COMPILER.contains(&name) && is_of("Compiler") {
        context.leftover(
            call,
            "removed-api",
            "java.lang.Compiler is gone since Java 21; its methods did nothing, and gave false or null",
        );
    }
}
