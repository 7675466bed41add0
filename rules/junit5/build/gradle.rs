//! A Gradle build that is older than Jupiter: its wrapper, and the language level of its tests.

use std::sync::Arc;

use portwright_engine::base::version;
use portwright_engine::build::{Action, Build, Module, Tool};
use portwright_engine::{Change, Context, Edit, Meta, Native, Project, Refusal, Rule, Safety};

use crate::junit5::groups::Groups;

const HAS_PLATFORM: &str = "4.6";
/// The last of that major version.
const NEAREST: &str = "4.10.3";
const TASK: &str = "compileTestJava";

pub fn rule() -> Arc<dyn Rule> {
    let message = "Jupiter needs Gradle 4.6, and tests that are compiled for Java 8. The main code keeps its level.";
    let meta = Meta::new("junit5-gradle", Safety::Review, message)
        .corner("A script or plugin that needs the older Gradle must be changed too.")
        .examples(include_str!("gradle.examples.yml"));
    let meta = meta.phase(2).needs("junit5-test").needs("junit5-build");
    Native::on_project(meta, check_project).preparing(|project| _ = Groups::of(project)).shared()
}

fn check_project(context: &mut Context) {
    let project = context.project();
    let modules = Groups::of(project).moved(project).flat_map(|file| Build::of(project).modules_of(project.file(file)));
    let mut modules: Vec<_> = modules.filter(|module| module.tool() == Tool::Gradle).collect();
    modules.sort_by_key(|module| module.file());
    modules.dedup_by_key(|module| module.file());
    let is_old = |module: &&&Module| {
        module
            .plugin("gradle")
            .and_then(|wrapper| wrapper.version)
            .is_some_and(|it| version::is_below(&it, HAS_PLATFORM))
    };
    if let Some(module) = modules.iter().find(is_old)
        && let Some(spot) = module.plugin("gradle").and_then(|wrapper| wrapper.spot)
    {
        context.report(&spot, module.apply(&[Action::RaiseWrapper(NEAREST.to_owned())]));
    }
    // What cannot be raised is reported when the build is fitted.
    for module in modules {
        if let Ok(change) = raise_tests_to_8(project, module) {
            context.rewrite(module.spot(), change);
        }
    }
}

/// The change is empty if the tests have Java 8 already.
pub fn raise_tests_to_8(project: &Project, module: &Module) -> Result<Change, Refusal> {
    let (file, level) = (project.file(module.file()), module.java_level());
    let (Some(level @ ..8), Tool::Gradle, Ok(text)) = (level, module.tool(), file.text()) else {
        return Ok(Change::default());
    };
    let own_level = text.split_once(TASK).and_then(|(_, rest)| rest.split('}').next());
    if own_level
        .is_some_and(|block| block.contains("Compatibility") && (block.contains("1.8") || block.contains("1_8")))
    {
        return Ok(Change::default());
    }
    if file.name().starts_with("settings.") || text.contains("options.release") {
        return Err(Refusal::new("java-level", format!("Jupiter needs Java 8, and {TASK} compiles for Java {level}")));
    }
    let (task, quote) =
        if file.name().ends_with(".kts") { (format!("tasks.{TASK}"), '"') } else { (TASK.to_owned(), '\'') };
    let (gap, unit) = (if text.ends_with('\n') { "\n" } else { "\n\n" }, text.indent_unit());
    let settings = ["source", "target"].map(|end| format!("{unit}{end}Compatibility = {quote}1.8{quote}\n")).concat();
    let block = format!("{gap}{task} {{\n{settings}}}\n").replace('\n', text.newline(0));
    Ok(Change::from(Edit::text(file.id(), text.len()..text.len(), block)).graded(Safety::Safe))
}
