use std::sync::Arc;

use portwright_engine::build::{Action, Coordinates, Module, Scope};
use portwright_engine::diagnostic::{Diagnostic, On};
use portwright_engine::{Meta, Project, Rule, Safety};

use super::rule::{Modules, build_repair, diagnostic, script_gains};

/// The start of a class's name, and the group, artifact and version that have it or its like.
const ARTIFACTS: [(&str, [&str; 3]); 11] = [
    ("javax.xml.bind.", ["javax.xml.bind", "jaxb-api", "2.3.1"]),
    ("com.sun.xml.bind.", ["org.glassfish.jaxb", "jaxb-runtime", "2.3.9"]),
    ("com.sun.xml.internal.bind.", ["org.glassfish.jaxb", "jaxb-runtime", "2.3.9"]),
    ("javax.activation.", ["com.sun.activation", "javax.activation", "1.2.0"]),
    ("javax.annotation.", ["javax.annotation", "javax.annotation-api", "1.3.2"]),
    ("javax.xml.ws.", ["javax.xml.ws", "jaxws-api", "2.3.1"]),
    ("javax.xml.soap.", ["javax.xml.soap", "javax.xml.soap-api", "1.4.0"]),
    ("com.sun.xml.internal.ws.", ["com.sun.xml.ws", "jaxws-rt", "2.3.7"]),
    ("com.sun.xml.internal.messaging.", ["com.sun.xml.messaging.saaj", "saaj-impl", "1.5.3"]),
    ("javax.transaction.", ["javax.transaction", "javax.transaction-api", "1.3"]),
    ("javax.jws.", ["javax.jws", "javax.jws-api", "1.1"]),
];

pub(super) fn rule() -> Arc<dyn Rule> {
    let added = |line: &str| format!("dependencies {{\n    {line}\n}}\n");
    let generated = |code, details| Diagnostic { path: Some("build/gen/Api.java".into()), ..diagnostic(code, details) };
    let annotations = added("implementation 'javax.annotation:javax.annotation-api:1.3.2'");
    let message = "Add the Java EE modules that a library or generated code took from the JDK.";
    let meta = Meta::new("repair-missing-class", Safety::Review, message)
        .corner("An application server that has its own copy of the module needs the scope `provided`.")
        .on(On::code("missing-class|missing-package|compile-error"))
        .example(script_gains(
            diagnostic("missing-class", &[("class", "javax.xml.bind.JAXBException")]),
            &added("runtimeOnly 'javax.xml.bind:jaxb-api:2.3.1'"),
        ))
        .example(script_gains(generated("missing-package", &[("package", "javax.annotation")]), &annotations))
        .example(script_gains(generated("compile-error", &[("symbol", "Generated")]), &annotations))
        .example(script_gains(diagnostic("missing-class", &[("class", "org.example.Other")]), ""));
    build_repair(meta, Modules::Failing, actions)
}

fn actions(cause: &Diagnostic, _: &Module, _: &Project) -> Vec<Action> {
    let name = match (cause.field("class").or(cause.field("package")), cause.field("symbol")) {
        (Some(name), _) => format!("{name}."),
        // Another jar, such as JSR 305's, has the package without these.
        (None, Some("Generated" | "PostConstruct" | "PreDestroy" | "Resource")) => "javax.annotation.".to_owned(),
        _ => return Vec::new(),
    };
    let scope = match &cause.path {
        None => Scope::Runtime,
        Some(path) if path.contains("src/test/") || path.contains("generated-test-") => Scope::Test,
        Some(_) => Scope::Compile,
    };
    let found = ARTIFACTS.iter().filter(|(start, _)| name.starts_with(start));
    found
        .map(|(_, [group, artifact, version])| {
            Action::AddDependency(Coordinates::new(group, artifact).at(version), scope)
        })
        .collect()
}
