use portwright_engine::build::{Build, Tool};
use portwright_engine::rule::example::Example;
use portwright_engine::{Context, Meta, Site, Text};

use super::rule::{Check, ReleaseRule, pom};

pub(super) fn rule(release: u32) -> ReleaseRule {
    let meta = Meta::detector("unreadable-build", "A build file that cannot be read or found is not migrated.")
        .example(Example::leftover("<project>\n  <build>\n</project>").at("pom.xml"))
        .example(Example::leftover(&pom("<parent>\n  <groupId>com.example</groupId>\n  <artifactId>base</artifactId>\n  <version>1</version>\n</parent>")).at("pom.xml"));
    ReleaseRule { meta, release, check: Check::Project(check) }
}

fn check(_: u32, context: &mut Context) {
    let (project, nothing) = (context.project(), Text::from(""));
    for (id, cause) in Build::of(project).faults() {
        let file = project.file(*id);
        let site = Site { file: *id, text: file.text().unwrap_or(&nothing), range: 0..0 };
        context.leftover(site, "unreadable-build", format!("{} {cause}, so it was not migrated", file.name()));
    }
    let mut reported = Vec::new();
    for module in Build::of(project).modules().iter().filter(|module| module.tool() == Tool::Maven) {
        if let Some(gap) = module.gaps().into_iter().next().filter(|gap| !reported.contains(gap)) {
            let reason = format!(
                "{gap}, so the versions and the level that it sets were not checked; build the project once, and run again"
            );
            context.leftover(module.spot(), "missing-pom", reason);
            reported.push(gap);
        }
    }
}
