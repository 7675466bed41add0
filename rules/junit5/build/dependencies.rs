//! Which artifacts come and go.

use std::sync::LazyLock;

use portwright_engine::Project;
use portwright_engine::base::version;
use portwright_engine::build::{Action, Build, Coordinates, Module, Scope, Tool};
use regex::Regex;

use super::facts::version_in;
use super::usage::Usage;

/// The newest of JUnit 5, whose releases all run on Java 8.
const LATEST: &str = "5.14.4";
/// The vintage engine needs at least this.
const LEAST_JUNIT4: &str = "4.12";
/// What JUnit 4 brought along.
const HAMCREST: &str = "1.3";

const JUPITER: &str = "org.junit.jupiter";
const PLATFORM: &str = "org.junit.platform";
const VINTAGE: (&str, &str) = ("org.junit.vintage", "junit-vintage-engine");
/// How Spring Boot's parent and plugin let a project choose its Jupiter.
const BOOT_PROPERTY: &str = "junit-jupiter.version";

pub struct Versions {
    pub jupiter: String,
    /// Whether the build has or manages a Jupiter that is too old.
    must_raise: bool,
}

impl Versions {
    /// The build's own Jupiter if that will do.
    pub fn choose(build: &Build, usage: &Usage) -> Self {
        let artifacts = ["junit-jupiter", "junit-jupiter-api", "junit-jupiter-engine"];
        let own = |artifact| {
            usage
                .module
                .dependency(JUPITER, artifact)
                .and_then(|it| it.version.clone())
                .or_else(|| usage.module.managed_version(JUPITER, artifact))
        };
        let brought =
            || version_in(build, usage.module, JUPITER, "junit-jupiter-engine").filter(|_| !usage.moved.is_empty());
        match artifacts.into_iter().find_map(own).or_else(brought) {
            Some(present) if usage.least_jupiter.is_none_or(|least| !version::is_below(&present, least)) => {
                Self { jupiter: present, must_raise: false }
            }
            present => Self { jupiter: LATEST.to_owned(), must_raise: present.is_some() },
        }
    }

    /// The Platform of Jupiter 5.x is 1.x. From 6 on they share their version.
    pub fn platform(&self) -> String {
        self.jupiter.strip_prefix("5.").map_or(self.jupiter.clone(), |rest| format!("1.{rest}"))
    }
}

fn add(group: &str, artifact: &str, version: &str) -> Action {
    Action::AddDependency(Coordinates::new(group, artifact).at(version), Scope::Test)
}

pub fn actions(project: &Project, usage: &Usage, versions: &Versions, all: &[Usage]) -> Vec<Action> {
    let (build, module) = (Build::of(project), usage.module);
    let peers = || all.iter().filter(|other| other.module.tool() == module.tool());
    // Modules share declarations, so JUnit 4 is replaced only if none of them needs it.
    let is_gone = peers().all(|other| !other.needs_old) && peers().any(|other| !other.moved.is_empty());
    if usage.moved.is_empty() && !is_gone {
        // Jupiter on its classpath takes a module to the JUnit Platform, where JUnit 4 needs its engine.
        let is_parent =
            |other: &Usage| module.parents().iter().any(|it| it.artifact == other.module.coordinates().artifact);
        let has_jupiter =
            || module.tool() == Tool::Maven && module.classpath(build).find(JUPITER, "junit-jupiter-api").is_some();
        let is_taken_along = usage.is_taken_along
            || usage.has_old_tests
                && peers().any(|other| !other.moved.is_empty() && (is_parent(other) || has_jupiter()));
        return if is_taken_along { add_vintage(build, module, versions) } else { Vec::new() };
    }
    let mut actions = if is_gone { replace_junit(project, usage, versions) } else { drop_own_junit(usage, all) };
    if usage.moved.is_empty() {
        return actions;
    }
    let brings_jupiter = |action: &Action| matches!(action, Action::ReplaceDependency(_, new) if new.group == JUPITER);
    let declares_junit = ["junit", "junit-dep"].iter().any(|artifact| module.dependency("junit", artifact).is_some());
    let has_jupiter = module.classpath(build).find(JUPITER, "junit-jupiter").is_some();
    if !(has_jupiter || declares_junit && actions.iter().any(brings_jupiter)) {
        let of_boot = (module.tool() == Tool::Maven).then(|| module.property(BOOT_PROPERTY)).flatten();
        let version = of_boot.map_or(versions.jupiter.clone(), |_| format!("${{{BOOT_PROPERTY}}}"));
        actions.push(add(JUPITER, "junit-jupiter", &version));
    }
    if versions.must_raise {
        actions.extend(raise_jupiter(module, versions));
    }
    if usage.has_old_tests {
        actions.extend(add_vintage(build, module, versions));
    }
    if usage.uses_suites {
        actions.push(add(PLATFORM, "junit-platform-suite", &versions.platform()));
    }
    if usage.uses_mockito_extension && module.classpath(build).find("org.mockito", "mockito-junit-jupiter").is_none() {
        let mockito = version_in(build, module, "org.mockito", "mockito-core");
        actions.extend(mockito.map(|version| add("org.mockito", "mockito-junit-jupiter", &version)));
    }
    if !usage.needs_old && !takes_junits_place(build, usage) {
        actions.extend(hamcrest(build, usage).map(|hamcrest| Action::AddDependency(hamcrest, Scope::Test)));
    }
    actions
}

fn add_vintage(build: &Build, module: &Module, versions: &Versions) -> Vec<Action> {
    if module.classpath(build).find(VINTAGE.0, VINTAGE.1).is_some() {
        return Vec::new();
    }
    let junit = Action::RaiseDependency(Coordinates::new("junit", "junit").at(LEAST_JUNIT4));
    vec![add(VINTAGE.0, VINTAGE.1, &versions.jupiter), junit]
}

fn replace_junit(project: &Project, usage: &Usage, versions: &Versions) -> Vec<Action> {
    let (build, module) = (Build::of(project), usage.module);
    let is_ours = |group, artifact| {
        module.dependency(group, artifact).map_or(module.mention(artifact).is_some(), |it| it.spot.is_some())
    };
    let property = version_property(project, module);
    let version = property.as_ref().map_or(versions.jupiter.clone(), |name| format!("${{{name}}}"));
    let jupiter = Coordinates::new(JUPITER, "junit-jupiter").at(&version);
    let is_there = module.classpath(build).find(JUPITER, "junit-jupiter").is_some();
    let mut actions = Vec::new();
    for old in
        ["junit", "junit-dep"].into_iter().filter(|old| is_ours("junit", old)).map(|old| Coordinates::new("junit", old))
    {
        actions.push(match hamcrest(build, usage).filter(|_| takes_junits_place(build, usage)) {
            _ if is_there || !actions.is_empty() => Action::RemoveDependency(old),
            Some(hamcrest) => Action::ReplaceDependency(old, hamcrest),
            None => Action::ReplaceDependency(old, jupiter.clone()),
        });
    }
    if matches!(actions.first(), Some(Action::ReplaceDependency(_, new)) if *new == jupiter) {
        actions.extend(property.map(|name| Action::SetProperty { name, value: versions.jupiter.clone() }));
    }
    if module.dependency(VINTAGE.0, VINTAGE.1).is_some_and(|it| it.spot.is_some()) {
        actions.push(Action::RemoveDependency(Coordinates::new(VINTAGE.0, VINTAGE.1)));
    }
    actions
}

/// While other modules stay, a declaration goes only if it serves the tests of this one alone.
fn drop_own_junit(usage: &Usage, all: &[Usage]) -> Vec<Action> {
    let module = usage.module;
    let declared = module.dependency("junit", "junit").filter(|it| it.scope.is_test() && !usage.needs_old);
    let place =
        |module: &Module| module.dependency("junit", "junit")?.spot.as_ref().map(|spot| (spot.file, spot.range.start));
    let is_shared = all.iter().any(|other| !std::ptr::eq(other.module, module) && place(other.module) == place(module));
    let is_own = declared.and_then(|it| it.spot.as_ref()).is_some_and(|spot| spot.file == module.file());
    let is_inherited = || {
        all.iter()
            .any(|other| other.needs_old && place(other.module).is_some_and(|(file, _)| file != other.module.file()))
    };
    Vec::from_iter(
        (is_own && !is_shared && !is_inherited()).then(|| Action::RemoveDependency(Coordinates::new("junit", "junit"))),
    )
}

/// The property that holds the version of JUnit 4 in a pom and serves nothing else, so that it can hold Jupiter's.
fn version_property(project: &Project, module: &Module) -> Option<String> {
    static VERSION: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?-u)<artifactId>junit</artifactId>\s*<version>\$\{([-\w.]+)\}").expect("the pattern is fixed")
    });
    let build = Build::of(project);
    let is_in_project =
        |parent: &Coordinates| build.modules().iter().any(|other| other.coordinates().artifact == parent.artifact);
    let may_be_theirs =
        !module.parents().iter().all(is_in_project) && module.managed_version("junit", "junit").is_some();
    if module.tool() != Tool::Maven || may_be_theirs {
        return None;
    }
    let poms: Vec<_> = build.modules().iter().filter_map(|module| project.file(module.file()).text().ok()).collect();
    let names: Vec<_> =
        poms.iter().flat_map(|pom| VERSION.captures_iter(pom)).map(|found| found[1].to_owned()).collect();
    let name = names.first().filter(|first| names.iter().all(|name| name == *first) && !first.contains('4'))?;
    let uses: usize = poms.iter().map(|pom| pom.matches(&format!("${{{name}}}")).count()).sum();
    (uses == names.len() && module.property(name).is_some()).then(|| name.clone())
}

fn raise_jupiter(module: &Module, versions: &Versions) -> Vec<Action> {
    let set = |name: &str, value: String| Action::SetProperty { name: name.to_owned(), value };
    let raise = |group, artifact, version: &str| Action::RaiseDependency(Coordinates::new(group, artifact).at(version));
    if module.property(BOOT_PROPERTY).is_some() || module.plugin("io.spring.dependency-management").is_some() {
        let platform =
            module.property("junit-platform.version").map(|_| set("junit-platform.version", versions.platform()));
        return [set(BOOT_PROPERTY, versions.jupiter.clone())].into_iter().chain(platform).collect();
    }
    if module.mention("junit-bom").is_some() {
        return vec![raise("org.junit", "junit-bom", &versions.jupiter)];
    }
    let jupiter = ["junit-jupiter", "junit-jupiter-api", "junit-jupiter-engine", "junit-jupiter-params"];
    let platform = ["junit-platform-commons", "junit-platform-engine", "junit-platform-launcher"];
    let jupiter = jupiter.map(|artifact| raise(JUPITER, artifact, &versions.jupiter));
    let platform = platform.map(|artifact| raise(PLATFORM, artifact, &versions.platform()));
    jupiter.into_iter().chain(platform).chain([raise(VINTAGE.0, VINTAGE.1, &versions.jupiter)]).collect()
}

/// The Hamcrest to declare, if the module's sources had it only through JUnit 4.
fn hamcrest(build: &Build, usage: &Usage) -> Option<Coordinates> {
    let module = usage.module;
    let is_there =
        ["hamcrest-core", "hamcrest-all"].iter().any(|artifact| module.dependency("org.hamcrest", artifact).is_some())
            || module.classpath(build).find("org.hamcrest", "hamcrest").is_some();
    let version = module.dependency("org.hamcrest", "hamcrest-library").and_then(|library| library.version.as_deref());
    (usage.uses_hamcrest && !is_there)
        .then(|| Coordinates::new("org.hamcrest", "hamcrest-core").at(version.unwrap_or(HAMCREST)))
}

/// `mockito-all` holds an older Hamcrest, so the newer must keep JUnit's place on the classpath.
fn takes_junits_place(build: &Build, usage: &Usage) -> bool {
    let is_single =
        build.modules().len() == 1 && usage.module.dependency("junit", "junit").is_some_and(|it| it.spot.is_some());
    is_single && usage.module.dependency("org.mockito", "mockito-all").is_some()
}
