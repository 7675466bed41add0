//! The frame of a repair that asks things of the build.

use std::sync::Arc;

use portwright_engine::build::{Action, Build, Module};
use portwright_engine::diagnostic::Diagnostic;
use portwright_engine::rule::example::Example;
use portwright_engine::{Context, File, Meta, Native, Project, Rule};

pub(super) enum Modules {
    /// Those that the diagnostic points at, or else all that have tests.
    Failing,
    /// A version must be the same everywhere.
    All,
}

pub(super) fn build_repair(
    meta: Meta,
    modules: Modules,
    actions: impl Fn(&Diagnostic, &Module, &Project) -> Vec<Action> + Send + Sync + 'static,
) -> Arc<dyn Rule> {
    let on = meta.on.clone();
    let check = move |context: &mut Context| {
        let project = context.project();
        let causes: Vec<_> = on.iter().flat_map(|on| on.find(project)).collect();
        let mut requests: Vec<(&Module, Action)> = Vec::new();
        // What was only logged may be any module's, unless a test showed the same.
        let is_vague = |cause: &Diagnostic| {
            cause.test.is_none() && causes.iter().any(|other| other.test.is_some() && other.is_like(cause))
        };
        for cause in causes.iter().filter(|cause| !is_vague(cause)) {
            let modules = match modules {
                Modules::Failing => failing_modules(project, cause),
                Modules::All => Build::of(project).modules().iter().collect(),
            };
            for module in modules {
                for action in actions(cause, module, project) {
                    if !requests.iter().any(|(known, asked)| known.file() == module.file() && *asked == action) {
                        requests.push((module, action));
                    }
                }
            }
        }
        Build::report(context, requests.into_iter().map(|(module, action)| (module, module.spot().clone(), action)));
    };
    Native::on_project(meta, check).shared()
}

fn failing_modules<'p>(project: &'p Project, cause: &Diagnostic) -> Vec<&'p Module> {
    let build = Build::of(project);
    // By its folder, since a generated source is no file of the project.
    if let Some(path) = &cause.path {
        let holds_it =
            |module: &&Module| module.folder().is_empty() || path.starts_with(&format!("{}/", module.folder()));
        return Vec::from_iter(build.modules().iter().filter(holds_it).max_by_key(|module| module.folder().len()));
    }
    let sources = project.files().filter(|file| file.name().ends_with(".java"));
    let tests: Vec<_> = sources
        .flat_map(|file| {
            build.modules_of(file).filter(move |module| module.is_test(file)).map(move |module| (file, module))
        })
        .collect();
    let is_known = tests.iter().any(|(file, _)| holds_test(file, cause));
    let mut modules: Vec<_> =
        tests.into_iter().filter(|(file, _)| !is_known || holds_test(file, cause)).map(|(_, module)| module).collect();
    modules.sort_by_key(|module| module.file());
    modules.dedup_by_key(|module| module.file());
    modules
}

/// Whether the test that showed the cause is declared in this file.
pub(super) fn holds_test(file: &File, cause: &Diagnostic) -> bool {
    let test = cause.test.as_deref().unwrap_or("").replace(['.', '$'], "/") + "/";
    let stem = file.path().trim_end_matches(".java");
    test.match_indices('/').any(|(at, _)| stem.strip_suffix(&test[..at]).is_some_and(|start| start.ends_with('/')))
}

pub(super) fn diagnostic(code: &str, details: &[(&str, &str)]) -> Diagnostic {
    let details = details.iter().map(|(name, value)| (name.to_string(), value.to_string())).collect();
    Diagnostic { code: code.to_owned(), test: Some("CartTest.adds".to_owned()), details, ..Diagnostic::default() }
}

/// An example in which a Gradle script gains `added` after a test failed with this cause.
pub(super) fn script_gains(cause: Diagnostic, added: &str) -> Example {
    const SCRIPT: &str = "plugins { id 'java' }\n";
    let example = if added.is_empty() {
        Example::unchanged(SCRIPT)
    } else {
        Example::rewrites(SCRIPT, &format!("{SCRIPT}\n{added}"))
    };
    example.at("build.gradle").beside("src/test/java/CartTest.java", "class CartTest {}\n").reported(cause)
}
