//! The build: what the sources' rules must know of it, and the rule that fits it to the moved tests.

mod dependencies;
mod obstacles;
mod surefire;
mod usage;

use std::sync::Arc;

use indoc::indoc;
use portwright_engine::build::{Action, Build, Module};
use portwright_engine::rule::example::Example;
use portwright_engine::{Change, Context, FileId, Meta, Project, Refusal, Rule, Safety, Site, Trigger};

use super::groups::Groups;
use super::model::{Model, Source};
use dependencies::Versions;
use usage::Usage;

pub fn java_level(source: Source) -> Option<u32> {
    let module = Build::of(source.project).module_of(source.file())?;
    let of_tests = ["testRelease", "testSource"].into_iter().find_map(|key| {
        module
            .plugin_setting("maven-compiler-plugin", key)
            .or_else(|| module.property(&format!("maven.compiler.{key}")))
    });
    of_tests.and_then(|level| portwright_engine::build::version::java_level(&level)).or(module.java_level())
}

pub fn require_lambdas(source: Source) -> Result<(), Refusal> {
    match java_level(source) {
        Some(level @ ..8) => {
            Err(Refusal::new("java-level", format!("Jupiter needs a lambda here, and the tests are Java {level}")))
        }
        _ => Ok(()),
    }
}

/// As the module declares, brings or manages it.
fn version_in(build: &Build, module: &Module, group: &str, artifact: &str) -> Option<String> {
    let declared = module.dependency(group, artifact).and_then(|dependency| dependency.version.clone());
    let brought = || module.classpath(build).find(group, artifact)?.dependency.version.clone();
    declared.or_else(brought).or_else(|| module.managed_version(group, artifact))
}

fn version_for(source: Source, group: &str, artifact: &str) -> Option<String> {
    let build = Build::of(source.project);
    version_in(build, build.module_of(source.file())?, group, artifact)
}

/// `mockito-all` is older than any extension, and may come first on the classpath.
pub fn mockito_version(source: Source) -> Option<String> {
    let module = Build::of(source.project).module_of(source.file())?;
    version_for(source, "org.mockito", "mockito-core")
        .filter(|_| module.dependency("org.mockito", "mockito-all").is_none())
}

pub fn spring_version(source: Source) -> Option<String> {
    version_for(source, "org.springframework", "spring-test")
}

pub fn boot_version(source: Source) -> Option<String> {
    let module = Build::of(source.project).module_of(source.file())?;
    let parent = module.parents().into_iter().find(|parent| parent.group == "org.springframework.boot");
    version_for(source, "org.springframework.boot", "spring-boot-test")
        .or_else(|| version_for(source, "org.springframework.boot", "spring-boot-starter-test"))
        .or_else(|| parent?.version)
        .or_else(|| module.plugin("org.springframework.boot")?.version)
}

struct FitBuild(Meta);

pub fn rule() -> Arc<dyn Rule> {
    let message = "Gives the build Jupiter and what the moved tests now use, and runs the tests on the JUnit Platform. \
        JUnit 4 goes if nothing needs it, and else gets the vintage engine. If the build cannot be fitted, its tests stay.";
    let pom = indoc! {r#"
        <project>
          <artifactId>shop</artifactId>
          <dependencies>
            <dependency>
              <groupId>junit</groupId>
              <artifactId>junit</artifactId>
              <version>4.12</version>
              <scope>test</scope>
            </dependency>
          </dependencies>
        </project>
    "#};
    let after = indoc! {r#"
        <project>
          <artifactId>shop</artifactId>
          <dependencies>
            <dependency>
              <groupId>org.junit.jupiter</groupId>
              <artifactId>junit-jupiter</artifactId>
              <version>5.14.4</version>
              <scope>test</scope>
            </dependency>
          </dependencies>
          <build>
            <plugins>
              <plugin>
                <groupId>org.apache.maven.plugins</groupId>
                <artifactId>maven-surefire-plugin</artifactId>
                <version>3.2.5</version>
              </plugin>
            </plugins>
          </build>
        </project>
    "#};
    let test = "public class CartTest {\n    @org.junit.Test public void adds() {}\n}\n";
    let example = |example: Example, path| example.at(path).beside("src/test/java/CartTest.java", test);
    let meta = Meta::new("junit5-build", Safety::Safe, message)
        .example(example(Example::rewrites(pom, after), "pom.xml"))
        .example(example(
            Example::leftover("<project><target name=\"test\"><junit/></target></project>\n"),
            "build.xml",
        ));
    // It holds groups back, but must not run when it is skipped: that is how a user takes over the build.
    Arc::new(FitBuild(meta.phase(2).needs("junit5-test")))
}

impl Rule for FitBuild {
    fn meta(&self) -> &Meta {
        &self.0
    }

    fn trigger(&self) -> Trigger {
        Trigger::Project
    }

    fn prepare(&self, project: &Project) {
        if project.supplied::<Groups>().is_none() {
            Model::of(project);
            Groups::of(project);
        }
    }

    fn check_project(&self, context: &mut Context) {
        let (project, build) = (context.project(), Build::of(context.project()));
        if Groups::of(project).originals().next().is_none() {
            return;
        }
        let usages = Usage::of_modules(project);
        let mut held: Vec<(Site, Refusal, Vec<FileId>)> = obstacles::outside_modules(project);
        let versions: Vec<_> = usages.iter().map(|usage| Versions::choose(build, usage)).collect();
        let mut actions: Vec<(&Module, Action)> = Vec::new();
        for (usage, versions) in usages.iter().zip(&versions) {
            let module = usage.module;
            let mut own = dependencies::actions(project, usage, versions, &usages);
            own.extend(surefire::actions(project, usage, versions));
            let planned = obstacles::check(project, usage).and_then(|()| editable(project, module.apply(&own)?));
            match planned {
                Ok(()) => actions.extend(own.into_iter().map(|action| (module, action))),
                Err(refusal) if usage.had_old_tests || !usage.moved.is_empty() => {
                    held.push((module.spot().into(), refusal, usage.moved.clone()))
                }
                Err(_) => {}
            }
            if let Some(warning) = surefire::starts_running(project, usage) {
                context.report(module.spot(), Err(warning));
            }
        }
        if let Some(first) = usages.iter().find(|usage| !usage.moved.is_empty()) {
            context.report(first.module.spot(), Build::apply(actions.iter().map(|(module, action)| (*module, action))));
        }
        // Reported outside any group, since the run that follows the taking back has moved nothing.
        held.iter().for_each(|(site, refusal, _)| context.report(site.clone(), Err(refusal.clone())));
        for (site, refusal, files) in held {
            for file in files {
                context.join(Groups::of(project).name(file));
                context.report(site.clone(), Err(refusal.clone()));
            }
        }
    }
}

fn editable(project: &Project, change: Change) -> Result<(), Refusal> {
    change.edits.iter().find_map(|edit| project.file(edit.file).protection()).map_or(Ok(()), Err)
}
