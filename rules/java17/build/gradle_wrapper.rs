use portwright_engine::build::{Action, Build, Tool};
use portwright_engine::rule::example::Example;
use portwright_engine::{Context, Meta, Safety};

use super::old_versions::gradle_for;
use super::rule::{Check, ReleaseRule};

pub(super) fn rule(release: u32) -> ReleaseRule {
    let wrapper =
        |version: &str| format!("distributionUrl=https\\://services.gradle.org/distributions/gradle-{version}-bin.zip");
    let path = "gradle/wrapper/gradle-wrapper.properties";
    let meta = Meta::new(
        "gradle-wrapper",
        Safety::Review,
        &format!("Gradle runs on Java {release} from version {} on.", gradle_for(release)),
    )
    .corner("Plugins and build logic may use more of what Gradle has removed than the configurations and properties that are renamed.")
    .phase(super::WRAPPER_PHASE)
    .example(Example::rewrites(&wrapper("5.6.4"), &wrapper(gradle_for(release))).at(path).beside("build.gradle", ""))
    .example(
        Example::rewrites(
            "dependencies { testCompile 'junit:junit:4.12' }",
            "dependencies { testImplementation 'junit:junit:4.12' }",
        )
        .at("build.gradle"),
    )
    .example(Example::unchanged(&wrapper("19.0")).at(path).beside("build.gradle", ""));
    ReleaseRule { meta, release, check: Check::Project(check) }
}

fn check(release: u32, context: &mut Context) {
    let modules = Build::of(context.project()).modules().iter().filter(|module| module.tool() == Tool::Gradle);
    let requests = modules.map(|module| {
        let spot = module.plugin("gradle").and_then(|wrapper| wrapper.spot).unwrap_or_else(|| module.spot().clone());
        (module, spot, Action::RaiseWrapper(gradle_for(release).to_owned()))
    });
    Build::report(context, requests);
}
