//! Repairs: changes to a build that only its failure can show to be needed.

mod byte_buddy;
mod missing_class;
mod open_package;

use std::sync::Arc;

use portwright_engine::build::{Action, Build, Module};
use portwright_engine::diagnostic::Diagnostic;
use portwright_engine::rule::example::Example;
use portwright_engine::{Context, Meta, Project, Rule, Trigger};

pub(super) fn rules() -> Vec<Arc<dyn Rule>> {
    vec![Arc::new(byte_buddy::rule()), Arc::new(missing_class::rule()), Arc::new(open_package::rule())]
}

/// Asks for actions in the modules whose tests a diagnostic made fail.
struct TestRepair {
    meta: Meta,
    actions: fn(&Diagnostic) -> Vec<Action>,
}

impl Rule for TestRepair {
    fn meta(&self) -> &Meta {
        &self.meta
    }

    fn trigger(&self) -> Trigger {
        Trigger::Project
    }

    fn check_project(&self, context: &mut Context) {
        let project = context.project();
        let causes: Vec<_> = self.meta.on.iter().flat_map(|on| on.find(project)).collect();
        let mut requests: Vec<(&Module, Action)> = Vec::new();
        // What was only logged may be any module's, unless a test showed the same.
        let is_vague = |cause: &Diagnostic| {
            cause.test.is_none() && causes.iter().any(|other| other.test.is_some() && other.is_like(cause))
        };
        for cause in causes.iter().filter(|cause| !is_vague(cause)) {
            for (module, action) in modules_of(project, cause)
                .flat_map(|module| (self.actions)(cause).into_iter().map(move |action| (module, action)))
            {
                if !requests.iter().any(|(known, asked)| known.file() == module.file() && *asked == action) {
                    requests.push((module, action));
                }
            }
        }
        Build::report(context, requests.into_iter().map(|(module, action)| (module, module.spot().clone(), action)));
    }
}

/// The modules that hold the diagnostic's test, or else all that have tests.
fn modules_of<'p>(project: &'p Project, cause: &Diagnostic) -> impl Iterator<Item = &'p Module> {
    let build = Build::of(project);
    let sources = project.files().filter(|file| file.name().ends_with(".java"));
    let tests: Vec<_> = sources
        .flat_map(|file| {
            build.modules_of(file).filter(move |module| module.is_test(file)).map(move |module| (file, module))
        })
        .collect();
    let test = cause.test.as_deref().unwrap_or("").replace(['.', '$'], "/") + "/";
    let holds_test = |path: &str| {
        let stem = path.trim_end_matches(".java");
        test.match_indices('/').any(|(at, _)| stem.strip_suffix(&test[..at]).is_some_and(|start| start.ends_with('/')))
    };
    let is_known = tests.iter().any(|(file, _)| holds_test(file.path()));
    let mut modules: Vec<_> =
        tests.into_iter().filter(|(file, _)| !is_known || holds_test(file.path())).map(|(_, module)| module).collect();
    modules.sort_by_key(|module| module.file());
    modules.dedup_by_key(|module| module.file());
    modules.into_iter()
}

/// An example in which a Gradle script gains `added` after a test failed with this code and these details.
fn example(code: &str, details: &[(&str, &str)], added: &str) -> Example {
    const SCRIPT: &str = "plugins { id 'java' }\n";
    let details = details.iter().map(|(name, value)| (name.to_string(), value.to_string())).collect();
    let example = if added.is_empty() {
        Example::unchanged(SCRIPT)
    } else {
        Example::rewrites(SCRIPT, &format!("{SCRIPT}\n{added}"))
    };
    let diagnostic =
        Diagnostic { code: code.to_owned(), test: Some("CartTest.adds".to_owned()), details, ..Diagnostic::default() };
    example.at("build.gradle").beside("src/test/java/CartTest.java", "class CartTest {}\n").reported(diagnostic)
}
