//! ast-grep's own test files: `valid` and `invalid` code for a rule, and snapshots of its fixes.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use serde::Deserialize;

use super::{Fault, Recorded, Verdict};
use crate::project::Project;
use crate::rule::example::Example;
use crate::rule::yaml::{self, LoadError};
use crate::rule::{Context, Meta, Pack, Rule, Trigger};
use crate::run;
use crate::syntax::Node;

#[derive(Deserialize)]
struct Document {
    id: String,
    #[serde(default)]
    valid: Vec<String>,
    #[serde(default)]
    invalid: Vec<String>,
    #[serde(default)]
    snapshots: BTreeMap<String, Snapshot>,
}

#[derive(Deserialize)]
struct Snapshot {
    fixed: Option<String>,
}

pub struct TestFiles(Vec<(String, Document)>);

impl TestFiles {
    pub fn read(paths: &[PathBuf]) -> Result<Self, LoadError> {
        let mut documents = Vec::new();
        for file in paths.iter().collect::<std::collections::BTreeSet<_>>() {
            let path = file.display().to_string();
            let parsed: Vec<Document> = ast_grep_config::from_multiple(&yaml::read(file)?)
                .map_err(|error| LoadError::of_yaml(&path, &error))?;
            documents.extend(parsed.into_iter().map(|document| (path.clone(), document)));
        }
        Ok(Self(documents))
    }

    pub fn run(&self, pack: &Pack, is_chosen: impl Fn(&str) -> bool) -> Vec<Verdict> {
        let mut verdicts = Vec::new();
        for (file, tests) in self.0.iter().filter(|(_, tests)| is_chosen(&tests.id)) {
            let verdict =
                |case: String, fault| Verdict { rule: tests.id.as_str().into(), case, file: Some(file.clone()), fault };
            let Some(rule) = pack.rules.iter().find(|rule| *rule.meta().id == tests.id) else {
                verdicts
                    .push(verdict("tests".to_owned(), Some(Fault::Left("no rule that runs has this id".to_owned()))));
                continue;
            };
            let alone = Pack { rules: vec![Arc::new(InAnyFile(rule.clone()))], ..pack.clone() };
            let (packs, options) = (std::slice::from_ref(&alone), super::only(rule.meta(), &alone));
            let path = Example::unchanged("").path_for(rule.meta());
            let project = |code: &str| Project::in_memory([(path.as_str(), code)]);
            let sites = |code: &str| run::scan(&project(code), packs, &options).matches.len();
            for (index, code) in tests.valid.iter().enumerate() {
                verdicts.push(verdict(
                    format!("valid {}", index + 1),
                    (sites(code) > 0).then(|| Fault::Noisy(code.clone())),
                ));
            }
            for (index, code) in tests.invalid.iter().enumerate() {
                verdicts.push(verdict(format!("invalid {}", index + 1), (sites(code) == 0).then_some(Fault::Missed)));
            }
            // ast-grep records the fix of the first match alone, which says nothing of code with several.
            let fixes = tests.snapshots.iter().filter_map(|(code, snapshot)| Some((code, snapshot.fixed.as_ref()?)));
            for (index, (code, expected)) in fixes.filter(|(code, _)| sites(code) == 1).enumerate() {
                let result = run::rewrite(&project(code), packs, &options);
                let actual = result.text_of(&path).unwrap_or_default().to_owned();
                let keys = ["snapshots", code, "fixed"].map(str::to_owned).to_vec();
                let fault = match result.leftovers.first() {
                    Some(leftover) => Some(Fault::Left(leftover.reason.clone())),
                    None if actual.trim_end() == expected.trim_end() => None,
                    None => Some(Fault::Wrong(vec![Recorded {
                        keys,
                        path: path.clone(),
                        expected: expected.clone(),
                        actual,
                    }])),
                };
                verdicts.push(verdict(format!("snapshot {}", index + 1), fault));
            }
        }
        verdicts
    }
}

/// A rule without its `files` and `ignores`, since these tests name no path.
struct InAnyFile(Arc<dyn Rule>);

impl Rule for InAnyFile {
    fn meta(&self) -> &Meta {
        self.0.meta()
    }

    fn trigger(&self) -> Trigger {
        self.0.trigger()
    }

    fn prepare(&self, project: &Project) {
        self.0.prepare(project);
    }

    fn check_node(&self, node: Node, context: &mut Context) {
        self.0.check_node(node, context);
    }
}
