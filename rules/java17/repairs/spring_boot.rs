//! A Spring Boot that cannot read the new class files goes to a line that can, within its major version.

use std::sync::Arc;

use portwright_engine::base::version;
use portwright_engine::build::{Action, Build, Coordinates, Dependency, Module, Scope};
use portwright_engine::diagnostic::{Diagnostic, On};
use portwright_engine::rule::example::Example;
use portwright_engine::{Meta, Project, Rule, Safety};

use super::rule::{Modules, build_repair, diagnostic};
use crate::java17::build::old_versions::{SpringLine, jdk};
use crate::java17::build::rule::pom;

const BOOT: &str = "org.springframework.boot";

pub(super) fn rule(release: u32) -> Arc<dyn Rule> {
    let line = &jdk(release).spring_boot;
    let project = |version: &str, rest: &str| {
        pom(&format!(
            "<parent>\n  <groupId>{BOOT}</groupId>\n  <artifactId>spring-boot-starter-parent</artifactId>\n  <version>{version}</version>\n</parent>{rest}"
        ))
    };
    let vintage = "\n<dependencies>\n  <dependency>\n    <groupId>org.junit.vintage</groupId>\n    <artifactId>junit-vintage-engine</artifactId>\n    <scope>test</scope>\n  </dependency>\n</dependencies>";
    let driver = |name: &str| {
        let (group, artifact) = name.split_once(':').unwrap_or_default();
        format!(
            "\n<dependencies><dependency><groupId>{group}</groupId><artifactId>{artifact}</artifactId></dependency></dependencies>"
        )
    };
    let drivers = ["mysql:mysql-connector-java", "com.mysql:mysql-connector-j"].map(driver);
    let cause = || diagnostic("class-version", &[("library", "org.springframework.asm")]);
    let old = project(&format!("{}.1", line.from), "");
    let meta = Meta::new("repair-spring-boot", Safety::Review, "Raise Spring Boot to a line that runs on the new JDK.")
        .corner("Every library that Spring Boot manages moves with it. Its release notes list the changed defaults.")
        .on(On::code("class-version"))
        .needs("repair-spring-boot-keys")
        .example(Example::rewrites(&old, &project(&line.boot, "")).at("pom.xml").reported(cause()))
        .example(
            Example::rewrites(
                &old,
                &project(&line.boot, if version::is_below(&line.from, "2.4") { vintage } else { "" }),
            )
            .at("pom.xml")
            .beside("src/test/java/CartTest.java", "import org.junit.Test;\nclass CartTest {}\n")
            .reported(cause()),
        )
        .example(
            Example::rewrites(
                &project(&format!("{}.1", line.from), &drivers[0]),
                &project(&line.boot, &drivers[usize::from(!version::is_below(&line.boot, "2.7"))]),
            )
            .at("pom.xml")
            .reported(cause()),
        )
        .example(Example::unchanged(&project("1.5.22.RELEASE", "")).at("pom.xml").reported(cause()));
    build_repair(meta, Modules::All, move |cause, module, project| actions(line, cause, module, project))
}

fn actions(line: &SpringLine, cause: &Diagnostic, module: &Module, project: &Project) -> Vec<Action> {
    let build = Build::of(project);
    // Earlier lines read any class file. A release of Spring Cloud is tied to one line, and drops parts in the next.
    let is_old = |present: &String| !version::is_below(present, &line.from) && version::is_below(present, &line.boot);
    let has_cloud = build.modules().iter().flat_map(Module::dependencies).any(|used| used.group.ends_with(".cloud"));
    let is_blamed = cause.field("library").is_none_or(|library| library.starts_with("org.springframework"));
    let Some(present) = boot_version(module, build).filter(|present| is_old(present) && is_blamed && !has_cloud) else {
        return Vec::new();
    };
    let boot = |artifact: &str| Coordinates::new(BOOT, artifact).at(&line.boot);
    let roots = ["spring-boot-starter-parent", "spring-boot-dependencies", "spring-boot-gradle-plugin"].map(boot);
    let is_imported = |root: &Coordinates| module.managed_version(BOOT, &root.artifact).is_some();
    let named: Vec<_> =
        roots.into_iter().filter(|root| module.mention_of(root).is_some() || is_imported(root)).collect();
    let has_root = !named.is_empty() || module.plugin(BOOT).is_some();
    let follows_root =
        |used: &&Dependency| has_root && used.version == module.managed_version(&used.group, &used.artifact);
    let stated = module.dependencies().iter().filter(|used| !follows_root(used));
    let libraries = stated.filter_map(|used| match &*used.group {
        BOOT => Some(boot(&used.artifact)),
        "org.springframework" => Some(Coordinates::new(&used.group, &used.artifact).at(&line.spring)),
        _ => None,
    });
    let mut actions: Vec<_> = libraries.chain(named).map(Action::RaiseDependency).collect();
    let plugins = [boot("spring-boot-maven-plugin"), Coordinates::new("", BOOT).at(&line.boot)];
    let is_stated = |plugin: &Coordinates| module.plugin(&plugin.artifact).is_some_and(|found| found.is_stated);
    actions.extend(plugins.into_iter().filter(is_stated).map(Action::RaisePlugin));

    // 2.7 manages MySQL's driver only under its new name.
    let driver = module.dependency("mysql", "mysql-connector-java").filter(follows_root);
    if driver.is_some() && !version::is_below(&line.boot, "2.7") {
        let old = Coordinates::new("mysql", "mysql-connector-java");
        actions.push(Action::ReplaceDependency(old, Coordinates::new("com.mysql", "mysql-connector-j")));
    }

    // The starters no longer bring these two.
    let uses = |text: &str, in_tests: bool| {
        let sources = project.files().filter(|file| file.name().ends_with(".java") && module.is_test(file) == in_tests);
        let mut own = sources.filter(|file| build.modules_of(file).any(|holder| holder.file() == module.file()));
        own.any(|file| file.text().is_ok_and(|source| source.contains(text)))
    };
    let is_managed = module.managed_version(BOOT, "spring-boot").is_some() || !module.gaps().is_empty();
    if version::is_below(&present, "2.4") && (uses("org.junit.Test", true) || uses("import org.junit.*", true)) {
        let engine = Coordinates::new("org.junit.vintage", "junit-vintage-engine");
        actions.push(Action::AddDependency(if is_managed { engine } else { engine.at("5.7.2") }, Scope::Test));
    }
    let validator = module.classpath(build).find("org.hibernate.validator", "hibernate-validator");
    if version::is_below(&present, "2.3")
        && validator.is_some_and(|found| !found.is_direct)
        && uses("javax.validation", false)
    {
        actions.push(Action::AddDependency(boot("spring-boot-starter-validation"), Scope::Compile));
    }
    actions
}

fn boot_version(module: &Module, build: &Build) -> Option<String> {
    let on_classpath = || module.classpath(build).artifacts.iter().find(|found| found.dependency.group == BOOT);
    let parent = || module.parents().into_iter().find(|parent| parent.group == BOOT)?.version;
    parent()
        .or_else(|| module.plugin(BOOT)?.version)
        .or_else(|| module.managed_version(BOOT, "spring-boot"))
        .or_else(|| on_classpath()?.dependency.version.clone())
}
