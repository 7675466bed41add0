//! Since Java 23, javac no longer runs the annotation processors that it finds on the class path unless it is told to.

use portwright_engine::build::{Action, Artifact, Build, Coordinates, Module, Tool};
use portwright_engine::rule::example::Example;
use portwright_engine::{Context, Meta, Project, Safety};

use super::rule::{Check, ReleaseRule, pom};

const COMPILER: &str = "maven-compiler-plugin";
const SERVICE: &str = "META-INF/services/javax.annotation.processing.Processor";
/// Parts of the names of common processors, for when a jar is not at hand.
const KNOWN: &str = "lombok processor auto-service auto-value jpamodelgen dagger-compiler -apt annprocess codegen \
    metainf-services log4j-core";

pub(super) fn rule(release: u32) -> Option<ReleaseRule> {
    let project = |library: &str, settings: &str| {
        pom(&format!(
            "<dependencies><dependency><groupId>a</groupId><artifactId>{library}</artifactId></dependency></dependencies>\n\
            <build><plugins><plugin>\n  <artifactId>{COMPILER}</artifactId>\n  <configuration>\n    <fork>true</fork>{settings}\n  </configuration>\n</plugin></plugins></build>"
        ))
    };
    let message = "Since Java 23 the compiler runs the annotation processors on the class path only if it is asked to.";
    let meta = Meta::new("annotation-processing", Safety::Safe, message)
        .phase(super::PHASE)
        .example(Example::rewrites(&project("lombok", ""), &project("lombok", "\n    <proc>full</proc>")).at("pom.xml"))
        .example(Example::unchanged(&project("lombok", "<proc>none</proc>")).at("pom.xml"))
        .example(Example::unchanged(&project("guava", "")).at("pom.xml"));
    (release >= 23).then_some(ReleaseRule { meta, release, check: Check::Project(check) })
}

/// Gradle has always named the processors to the compiler.
fn check(_: u32, context: &mut Context) {
    let project = context.project();
    let modules = Build::of(project).modules().iter().filter(|module| module.tool() == Tool::Maven);
    let plugin = Coordinates::new("org.apache.maven.plugins", COMPILER);
    let requests = modules.filter(|module| !is_decided(module) && has_processor(project, module)).flat_map(|module| {
        let declare = module.plugin(COMPILER).is_none() && module.gaps().is_empty();
        let declare = declare.then(|| Action::AddPlugin(plugin.clone().at("3.13.0")));
        let ask = Action::ConfigurePlugin { plugin: plugin.clone(), key: "proc".into(), value: "full".into() };
        declare.into_iter().chain([ask]).map(move |action| (module, module.spot().clone(), action))
    });
    Build::report(context, requests);
}

fn is_decided(module: &Module) -> bool {
    let setting = |key| module.plugin_setting(COMPILER, key);
    module.java_level() >= Some(23)
        || module.property("maven.compiler.proc").is_some_and(|value| !value.is_empty())
        || ["proc", "annotationProcessors", "annotationProcessorPaths"].into_iter().any(|key| setting(key).is_some())
        || ["compilerArgs", "compilerArgument"].into_iter().filter_map(setting).any(|words| words.contains("-proc"))
}

fn has_processor(project: &Project, module: &Module) -> bool {
    let build = Build::of(project);
    let classpath = module.classpath(build);
    let is_processor = |Artifact { dependency, .. }: &Artifact| {
        dependency.group == "org.immutables" || KNOWN.split_whitespace().any(|part| dependency.artifact.contains(part))
    };
    // The project's own, in this module for its tests or in one that it depends on. AutoService generates the file.
    let registers = |path: &str| path.ends_with(SERVICE) || path.ends_with("Processor.java");
    let mut own = project.files().filter(|file| registers(file.path())).filter(|file| {
        file.path().ends_with(SERVICE) || file.text().is_ok_and(|text| text.contains("javax.annotation.processing"))
    });
    classpath.artifacts.iter().any(|artifact| artifact.has_entry(SERVICE).unwrap_or_else(|| is_processor(artifact)))
        || own.any(|file| {
            build.modules_of(file).any(|it| it.file() == module.file() || classpath.modules.contains(&it.file()))
        })
}
