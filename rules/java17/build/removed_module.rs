//! The Java EE and CORBA modules, which JEP 320 took out of the JDK. The table is `modules.toml`.

use std::sync::LazyLock;

use portwright_engine::base::version;
use portwright_engine::build::{Action, Build, Coordinates, Dependency, Module, Scope, Tool};
use portwright_engine::language::JAVA;
use portwright_engine::language::java::Resolver;
use portwright_engine::rule::example::Example;
use portwright_engine::{Context, Literals, Meta, Node, Refusal, Safety};
use serde::Deserialize;

use super::rule::{Check, ReleaseRule, ask_build};
use crate::java17::common::{is_under, may_be_foreign};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Table {
    modules: Vec<Removed>,
}

/// `modules.toml` explains the fields.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Removed {
    packages: Vec<String>,
    #[serde(default)]
    classes: Vec<String>,
    api: Offer,
    implementation: Option<Offer>,
    #[serde(default)]
    self_contained: Vec<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Offer {
    add: Coordinates,
    unless: Vec<Coordinates>,
    #[serde(default)]
    in_spring_boot_2: bool,
}

static TABLE: LazyLock<Table> =
    LazyLock::new(|| toml::from_str(include_str!("modules.toml")).expect("the table is fixed"));

/// The kinds of node that hold a name with dots.
pub(super) const NAMES: &[&str] = &["scoped_identifier", "scoped_type_identifier", "field_access"];

pub(super) fn rule(release: u32) -> ReleaseRule {
    let script = |lines: &str| format!("plugins {{ id 'java' }}\n\ndependencies {{\n{lines}}}\n");
    let source = "src/main/java/Order.java";
    let jaxb =
        "    implementation 'javax.xml.bind:jaxb-api:2.3.1'\n    runtimeOnly 'org.glassfish.jaxb:jaxb-runtime:2.3.9'\n";
    let meta = Meta::new(
        "removed-module",
        Safety::Review,
        "The JDK no longer has the Java EE modules, so they must be dependencies.",
    )
    .corner("An application server that has its own copy of the module needs the scope `provided`.")
    .language(JAVA)
    .phase(super::PHASE)
    .example(
        Example::rewrites(&script(""), &script(jaxb)).at("build.gradle").beside(source, "import javax.xml.bind.JAXB;"),
    )
    .example(
        Example::unchanged(&script("    compileOnly 'javax:javaee-api:7.0'\n"))
            .at("build.gradle")
            .beside(source, "import javax.annotation.PostConstruct;"),
    )
    .example(
        Example::unchanged(&script(""))
            .at("build.gradle")
            .beside(source, "import javax.annotation.*;\n@Nonnull class Order {}"),
    )
    .example(
        Example::rewrites(&script(""), &script("    implementation 'javax.xml.bind:jaxb-api:2.3.1'\n"))
            .at("build.gradle")
            .beside(source, "import javax.xml.bind.annotation.adapters.XmlAdapter;"),
    )
    .example(
        Example::unchanged(&(script("") + "sourceCompatibility = 11\n"))
            .at("build.gradle")
            .beside(source, "import javax.xml.bind.JAXB;"),
    )
    .example(Example::leftover("import javax.xml.bind.JAXB;"))
    .example(
        Example::unchanged("import javax.activation.MimeType;")
            .beside("javax/activation/MimeType.java", "package javax.activation; public class MimeType {}"),
    );
    let texts = TABLE.modules.iter().flat_map(|removed| &removed.packages);
    let literals = Literals::any_text(texts).counting_only(may_be_foreign);
    ReleaseRule { meta, release, check: Check::Java { kinds: NAMES, literals, check } }
}

fn check(node: Node, context: &mut Context) {
    let Some(removed) =
        TABLE.modules.iter().find(|removed| removed.packages.iter().any(|package| package == node.text()))
    else {
        return;
    };
    if node.ancestor(&["package_declaration"]).is_some() {
        return;
    }
    // `None` for `.*`.
    let member = node
        .parent()
        .filter(|outer| NAMES.contains(&outer.kind()))
        .and_then(|outer| outer.named_children().last())
        .map(Node::text);
    let is_used =
        |class: &String| member.map_or_else(|| holds_word(node.tree().text(), class), |member| member == class);
    if !removed.classes.is_empty() && !removed.classes.iter().any(is_used) {
        return;
    }
    let whole = node.ancestors().take_while(|outer| NAMES.contains(&outer.kind())).last().unwrap_or(node);
    if Resolver::new(context.project()).is_own(whole.text(), node.file()) {
        return;
    }
    let inside = whole.text()[node.end() - whole.start()..].trim_start_matches('.');
    let needs_implementation = !removed.self_contained.iter().any(|name| is_under(inside, name));
    let actions = |build: &Build, module: &Module, is_test| {
        // A module on 11 or later gets the API from somewhere, unless all that it depends on is known and lacks it.
        let is_known = module.tool() == Tool::Maven && module.classpath(build).gaps.is_empty();
        if module.java_level() >= Some(11) && (!is_known || removed.api.present(build, module).next().is_some()) {
            return Vec::new();
        }
        let (compile, run) = if is_test { (Scope::Test, Scope::TestRuntime) } else { (Scope::Compile, Scope::Runtime) };
        // Whoever provides the API, as a server does, provides its implementation.
        let is_provided = removed.api.present(build, module).any(|scope| scope == Scope::Provided);
        let implementation =
            removed.implementation.iter().filter(|_| needs_implementation && !is_provided).map(|offer| (offer, run));
        let offers = [(&removed.api, compile)].into_iter().chain(implementation);
        let missing = offers.filter(|(offer, wanted)| !offer.present(build, module).any(|scope| scope.covers(*wanted)));
        missing.map(|(offer, scope)| Action::AddDependency(offer.add.clone(), scope)).collect()
    };
    let outcome = ask_build(node, context, actions).map_err(|refusal| {
        let reason =
            format!("{} was removed from the JDK, and needs {}; {}", node.text(), removed.api.add, refusal.reason);
        Refusal { reason, ..refusal }
    });
    if !outcome.as_ref().is_ok_and(|change| change.is_empty()) {
        context.report(node, outcome);
    }
}

/// Told without the starter's pom, which need not be in the local repositories.
fn is_boot_2_starter(module: &Module, dependency: &Dependency) -> bool {
    const BOOT: &str = "org.springframework.boot";
    let parent = || module.parents().into_iter().find(|parent| parent.group == BOOT)?.version;
    dependency.group == BOOT
        && ["", "-web", "-webflux", "-data-jpa", "-jdbc", "-actuator", "-security", "-aop", "-test"]
            .iter()
            .any(|ending| dependency.artifact.strip_prefix("spring-boot-starter") == Some(ending))
        && dependency.version.clone().or_else(parent).is_some_and(|version| version.starts_with("2."))
}

fn holds_word(text: &str, word: &str) -> bool {
    text.match_indices(word).any(|(at, _)| {
        !text[..at].ends_with(char::is_alphanumeric) && !text[at + word.len()..].starts_with(char::is_alphanumeric)
    })
}

impl Offer {
    /// The scopes in which the module has this already.
    fn present<'a>(&'a self, build: &'a Build, module: &'a Module) -> impl Iterator<Item = Scope> {
        // What a Gradle dependency brings may be on the run-time classpath only.
        let artifacts =
            module.classpath(build).artifacts.iter().filter(|found| found.is_direct || module.tool() == Tool::Maven);
        let found = artifacts.map(|found| &found.dependency).filter(|found| {
            if self.in_spring_boot_2 && is_boot_2_starter(module, found) {
                return true;
            }
            let is_early =
                |limit: &String| found.version.as_ref().is_none_or(|present| version::is_below(present, limit));
            found.is(&self.add.group, &self.add.artifact)
                || self
                    .unless
                    .iter()
                    .any(|other| found.is(&other.group, &other.artifact) && other.version.as_ref().is_none_or(is_early))
        });
        found.map(|found| found.scope)
    }
}
