use portwright_engine::build::{Action, Build, Module};
use portwright_engine::rule::example::Example;
use portwright_engine::{Context, Meta, Project, Safety, Site};

use super::rule::{Check, ReleaseRule, is_comment, pom};

pub(super) fn rule(release: u32) -> ReleaseRule {
    let property = |level: &str| {
        pom(&format!("<properties>\n  <maven.compiler.release>{level}</maven.compiler.release>\n</properties>"))
    };
    let both = format!(
        "<properties>\n  <maven.compiler.source>{release}</maven.compiler.source>\n  <maven.compiler.target>{release}</maven.compiler.target>\n</properties>"
    );
    let compiled_by = |version: &str, level: &str| {
        pom(&format!(
            "<build><plugins><plugin>\n  <artifactId>maven-compiler-plugin</artifactId><version>{version}</version>\n  <configuration><release>{level}</release></configuration>\n</plugin></plugins></build>"
        ))
    };
    let meta = Meta::new("language-level", Safety::Review, &format!("The build must compile for Java {release}."))
        .corner("Whatever uses the classes needs this Java too.")
        .phase(super::LEVEL_PHASE)
        .example(Example::rewrites(&property("8"), &property(&release.to_string())).at("pom.xml"))
        .example(Example::rewrites(&pom(""), &pom(&both)).at("pom.xml"))
        .example(
            Example::rewrites(
                "sourceCompatibility = JavaVersion.VERSION_1_8",
                &format!("sourceCompatibility = JavaVersion.VERSION_{release}"),
            )
            .at("build.gradle"),
        )
        .example(
            Example::rewrites(&compiled_by("3.5.1", "8"), &compiled_by("3.8.1", &release.to_string())).at("pom.xml"),
        )
        .example(Example::unchanged(&property("40")).at("pom.xml"))
        .example(Example::leftover("sourceCompatibility = levelOf(project)").at("build.gradle"))
        .example(
            Example::leftover("sourceCompatibility = 15\ncompileJava { options.compilerArgs += '--enable-preview' }")
                .at("build.gradle"),
        );
    ReleaseRule { meta, release, check: Check::Project(check) }
}

fn check(release: u32, context: &mut Context) {
    let project = context.project();
    let modules = Build::of(project).modules();
    let is_raised = modules.iter().any(|module| module.java_level().is_none_or(|level| level < release));
    if let Some(site) = modules.iter().filter(|_| is_raised).find_map(|module| preview_setting(project, module)) {
        let reason = format!(
            "the build enables preview features, whose syntax and APIs differ in Java {release}; \
            raise the level by hand, and mend what then does not compile"
        );
        return context.leftover(site, "preview-features", reason);
    }
    let requests = modules.iter().map(|module| (module, module.spot().clone(), Action::RaiseJavaLevel(release)));
    Build::report(context, requests);
}

fn preview_setting<'p>(project: &'p Project, module: &Module) -> Option<Site<'p>> {
    let text = project.file(module.file()).text().ok()?;
    let mut settings = ["--enable-preview", "enablePreview>true"].into_iter().flat_map(|it| text.match_indices(it));
    let (start, setting) = settings.find(|(start, _)| !is_comment(text, *start))?;
    Some(Site { file: module.file(), text, range: start..start + setting.len() })
}
