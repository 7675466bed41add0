use portwright_engine::build::{Action, Coordinates, Scope};
use portwright_engine::diagnostic::{Diagnostic, On};
use portwright_engine::{Meta, Safety};

use super::{TestRepair, example};

/// The start of a class's name, and the group, artifact and version that have it or its like.
const ARTIFACTS: [(&str, [&str; 3]); 8] = [
    ("javax.xml.bind.", ["javax.xml.bind", "jaxb-api", "2.3.1"]),
    ("com.sun.xml.bind.", ["org.glassfish.jaxb", "jaxb-runtime", "2.3.9"]),
    ("com.sun.xml.internal.bind.", ["org.glassfish.jaxb", "jaxb-runtime", "2.3.9"]),
    ("javax.activation.", ["com.sun.activation", "javax.activation", "1.2.0"]),
    ("javax.annotation.", ["javax.annotation", "javax.annotation-api", "1.3.2"]),
    ("javax.xml.ws.", ["javax.xml.ws", "jaxws-api", "2.3.1"]),
    ("javax.xml.soap.", ["javax.xml.soap", "javax.xml.soap-api", "1.4.0"]),
    ("javax.jws.", ["javax.jws", "javax.jws-api", "1.1"]),
];

pub(super) fn rule() -> TestRepair {
    let added = "dependencies {\n    runtimeOnly 'javax.xml.bind:jaxb-api:2.3.1'\n}\n";
    let meta =
        Meta::new("repair-missing-class", Safety::Review, "Add the Java EE modules that a library took from the JDK.")
            .corner("An application server that has its own copy of the module needs the scope `provided`.")
            .on(On::code("missing-class"))
            .example(example("missing-class", &[("class", "javax.xml.bind.JAXBException")], added))
            .example(example("missing-class", &[("class", "org.example.Other")], ""));
    TestRepair { meta, actions }
}

fn actions(cause: &Diagnostic) -> Vec<Action> {
    let found =
        ARTIFACTS.iter().filter(|(start, _)| cause.field("class").is_some_and(|class| class.starts_with(start)));
    found
        .map(|(_, [group, artifact, version])| {
            Action::AddDependency(Coordinates::new(group, artifact).at(version), Scope::Runtime)
        })
        .collect()
}
