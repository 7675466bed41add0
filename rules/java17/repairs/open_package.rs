use std::sync::Arc;

use portwright_engine::build::{Action, Module};
use portwright_engine::diagnostic::{Diagnostic, On};
use portwright_engine::{Meta, Project, Rule, Safety};

use super::rule::{Modules, build_repair, diagnostic, script_gains};

pub(super) fn rule() -> Arc<dyn Rule> {
    let details = [("module", "java.base"), ("package", "java.util")];
    let opened = "test {\n    jvmArgs '--add-opens=java.base/java.util=ALL-UNNAMED'\n}\n";
    let meta = Meta::new("repair-open-package", Safety::Review, "Open the JDK's packages that the tests reach into.")
        .corner("The users of a library whose main code needs the option must pass it too.")
        .needs(super::start_options::ID)
        .on(On::code("closed-package|unexported-package|old-byte-buddy"))
        .example(script_gains(diagnostic("closed-package", &details), opened))
        .example(script_gains(diagnostic("old-byte-buddy", &[]), &opened.replace("util", "lang")))
        .example(script_gains(diagnostic("test-failed", &details), ""));
    build_repair(meta, Modules::Failing, actions)
}

fn actions(cause: &Diagnostic, _: &Module, _: &Project) -> Vec<Action> {
    let option = if cause.code == "unexported-package" { "--add-exports" } else { "--add-opens" };
    // Byte Buddy before 1.7 hides that it could not reach `ClassLoader.defineClass`.
    let hidden = (cause.code == "old-byte-buddy").then_some(("java.base", "java.lang"));
    let named = cause.field("module").zip(cause.field("package")).or(hidden);
    Vec::from_iter(
        named.map(|(module, package)| {
            Action::AddTestJvmArguments(vec![format!("{option}={module}/{package}=ALL-UNNAMED")])
        }),
    )
}
