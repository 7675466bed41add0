//! What the project's build and start-up files already say.

use portwright_engine::build::Build;
use portwright_engine::{File, Node, Project};

use super::helper_class::SourceSet;

/// The text of the files that may hold JVM options.
struct Launchers {
    builds: String,
    scripts: String,
}

fn launchers(project: &Project) -> &Launchers {
    let text_of = |endings: &[&str], prefix: &str| {
        let fits = |file: &&File| file.name().starts_with(prefix) || endings.iter().any(|it| file.name().ends_with(it));
        project.files().filter(fits).filter_map(|file| file.read().ok()).map(|it| it.text.to_string()).collect()
    };
    project.memo(|| Launchers {
        builds: text_of(&["pom.xml", ".gradle", ".gradle.kts", "gradle.properties"], "jvm.config"),
        scripts: text_of(&[".sh", ".bat", ".cmd", "Procfile"], "Dockerfile"),
    })
}

/// Whether a build file or a start script holds `text`.
pub fn is_configured(project: &Project, text: &str) -> bool {
    let Launchers { builds, scripts } = launchers(project);
    builds.contains(text) || scripts.contains(text)
}

/// Whether the code at `site` runs with this JVM option. That of a build file reaches only the tests.
pub fn runs_with(project: &Project, site: Node, option: &str) -> bool {
    let Launchers { builds, scripts } = launchers(project);
    scripts.contains(option)
        || (builds.contains(option) && !SourceSet::of(project, project.file(site.file())).is_main())
}

/// Whether the module of `site` is on this language level or a later one. Build rules raise the level in a
/// later phase, so a source rule sees that of the input; a detector does not.
pub fn is_already_on(project: &Project, site: Node, level: u32) -> bool {
    let module = Build::of(project).module_of(project.file(site.file()));
    module.and_then(|module| module.java_level()).is_some_and(|present| present >= level)
}
