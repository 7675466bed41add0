//! What the project's build and start-up files already say.

use portwright_engine::build::Build;
use portwright_engine::{File, Node, Project};

/// The text of every file that may hold JVM options.
struct Launchers(String);

fn launches_java(file: &File) -> bool {
    const NAMES: [&str; 4] = ["pom.xml", "jvm.config", "gradle.properties", "MANIFEST.MF"];
    const ENDINGS: [&str; 3] = [".gradle", ".gradle.kts", ".sh"];
    let name = file.name();
    NAMES.contains(&name) || ENDINGS.iter().any(|ending| name.ends_with(ending)) || name.starts_with("Dockerfile")
}

/// Whether a build file or a start script holds `option`.
pub fn has_jvm_option(project: &Project, option: &str) -> bool {
    let Launchers(text) = project.memo(|| {
        let sources = project.files().filter(|file| launches_java(file)).filter_map(|file| file.read().ok());
        Launchers(sources.map(|source| source.text.to_string()).collect())
    });
    text.contains(option)
}

/// Whether the module of `site` is on this language level or a later one. Build rules raise the level in a
/// later phase, so a source rule sees that of the input; a detector does not.
pub fn is_already_on(project: &Project, site: Node, level: u32) -> bool {
    let module = Build::of(project).module_of(project.file(site.file()));
    module.and_then(|module| module.java_level()).is_some_and(|present| present >= level)
}
