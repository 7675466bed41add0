//! Which classes and packages a step of the migration takes away.

use portwright_engine::language::java::{Availability, Resolver};
use portwright_engine::{Literals, Node};

use crate::java17::common::syntax::{self, Import};
use crate::java17::common::{Step, is_under};

/// Internals that only some builds of JDK 8 had, so that the resolver's table may lack them.
const VENDOR_INTERNALS: [&str; 17] = [
    "com.oracle.jrockit",
    "com.sun.deploy",
    "com.sun.glass",
    "com.sun.image.codec",
    "com.sun.java.browser",
    "com.sun.java.swing.plaf",
    "com.sun.javafx",
    "com.sun.javaws",
    "com.sun.jnlp",
    "com.sun.media.jfxmedia",
    "com.sun.media.jfxmediaimpl",
    "com.sun.prism",
    "com.sun.scenario",
    "com.sun.webkit",
    "jdk.management.resource",
    "oracle.jrockit",
    "sun",
];

/// What the build rules add back as dependencies.
const ADDED_BACK: [&str; 10] = [
    "javax.activation",
    "javax.annotation",
    "javax.jws",
    "javax.rmi",
    "javax.transaction",
    "javax.xml.bind",
    "javax.xml.soap",
    "javax.xml.ws",
    "jdk.nashorn.api",
    "org.omg",
];

/// Every name that Java 17 takes away, apart from those that are added back, holds one of these.
pub fn literals() -> Literals {
    let words = ["sun", "javafx", "jdk", "jrockit", "jcp", "Pack200", "RMIIIOPServerImpl"];
    let packages = [
        "java.security.acl",
        "javax.activity",
        "java.rmi.activation",
        "java.awt.peer",
        "java.awt.dnd.peer",
        "java.util.jar.*",
        "javax.security.auth.*",
        "javax.security.auth.Policy",
        "com.oracle.",
    ];
    Literals::any_word(words).or(Literals::any_text(packages))
}

pub fn is_added_back(name: &str) -> bool {
    ADDED_BACK.iter().any(|package| is_under(name, package))
}

/// What the step makes of the class of this full name, if it takes that away.
pub fn fate(java: Resolver, step: Step, name: &str, site: Node) -> Option<Availability> {
    if java.is_own(name, site.file()) {
        return None;
    }
    match java.class_named(name, site) {
        Ok(class) => step.takes_away(|release| class.availability(release)).then(|| class.availability(step.to)),
        Err(_) => {
            let is_class = name.split('.').any(|part| part.starts_with(char::is_uppercase));
            let is_internal =
                VENDOR_INTERNALS.iter().any(|package| is_under(name, package)) || is_under(name, "javafx");
            (step == Step::TO_17 && is_class && is_internal).then_some(Availability::Absent)
        }
    }
}

/// Whether a package is one of the JDK's of which Java 17 offers little or nothing.
pub fn is_internal_package(package: &str) -> bool {
    const REMOVED: [&str; 5] =
        ["java.security.acl", "java.rmi.activation", "java.awt.peer", "jdk.internal", "jdk.nashorn.internal"];
    VENDOR_INTERNALS.iter().chain(&REMOVED).any(|prefix| is_under(package, prefix))
        || (is_under(package, "com.sun") && package.split('.').any(|part| part == "internal"))
}

/// The full names of the classes outside the project that a wildcard may supply, found without a parse.
pub fn may_supply(java: Resolver, import: &Import) -> impl Iterator<Item = String> {
    let mut seen = rustc_hash::FxHashSet::default();
    let words = syntax::unqualified_words(import.node)
        .filter(move |word| word.starts_with(char::is_uppercase) && seen.insert(*word));
    let names = words.map(|word| format!("{}.{word}", import.name));
    names.filter(move |name| !java.is_own(name, import.node.file()) && java.class_named(name, import.node).is_ok())
}

/// The first use in a whole tree of each class that a wildcard supplies, with the class's full name.
pub fn supplied_by<'t>(java: Resolver, import: &Import, root: Node<'t>) -> Vec<(Node<'t>, String)> {
    let mut seen = rustc_hash::FxHashSet::default();
    let names = syntax::code(root).filter(|node| syntax::is_simple_use(*node) && seen.insert(node.text()));
    let supplied = names.filter_map(|node| {
        let name = format!("{}.{}", import.name, node.text());
        java.class_named(&name, node).ok()?;
        let is_hidden =
            java.class_in_scope(node.text(), node).is_ok_and(|it| it.is_some_and(|other| other.name() != name));
        (!is_hidden).then_some((node, name))
    });
    supplied.collect()
}
