//! What the sources' rules must know of their build.

use portwright_engine::base::version;
use portwright_engine::build::{Build, Module, Tool};

use crate::junit5::model::Source;

pub const COMPILER: &str = "maven-compiler-plugin";
/// Before this release the compiler plugin's default level had no lambdas.
const DEFAULTS_TO_8: &str = "3.11.0";

fn module_of(source: Source<'_>) -> Option<&Module> {
    Build::of(source.project).module_of(source.file())
}

/// The language level of a module's tests.
pub fn level_of_tests(module: &Module) -> Option<u32> {
    let setting =
        |key: &str| module.plugin_setting(COMPILER, key).or_else(|| module.property(&format!("maven.compiler.{key}")));
    let of_tests = ["testRelease", "testSource"].into_iter().find_map(setting);
    let has_old_default = || {
        module.tool() == Tool::Maven
            && module.gaps().is_empty()
            && ["release", "source"].into_iter().find_map(setting).is_none()
            && module
                .plugin(COMPILER)
                .and_then(|plugin| plugin.version)
                .is_none_or(|it| version::is_below(&it, DEFAULTS_TO_8))
    };
    of_tests
        .and_then(|level| version::java_level(&level))
        .or(module.java_level())
        .or_else(|| has_old_default().then_some(7))
}

pub fn java_level(source: Source) -> Option<u32> {
    level_of_tests(module_of(source)?)
}

/// As the module declares, brings or manages it.
pub fn version_in(build: &Build, module: &Module, group: &str, artifact: &str) -> Option<String> {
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
    let module = module_of(source)?;
    version_for(source, "org.mockito", "mockito-core")
        .filter(|_| module.dependency("org.mockito", "mockito-all").is_none())
}

pub fn spring_version(source: Source) -> Option<String> {
    version_for(source, "org.springframework", "spring-test")
}

pub fn boot_version(source: Source) -> Option<String> {
    let module = module_of(source)?;
    let parent = module.parents().into_iter().find(|parent| parent.group == "org.springframework.boot");
    version_for(source, "org.springframework.boot", "spring-boot-test")
        .or_else(|| version_for(source, "org.springframework.boot", "spring-boot-starter-test"))
        .or_else(|| parent?.version)
        .or_else(|| module.plugin("org.springframework.boot")?.version)
}
