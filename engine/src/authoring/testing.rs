//! Runs a rule's examples.

use std::fmt;
use std::sync::Arc;

use rayon::prelude::*;

use crate::build::Repositories;
use crate::output::diff_bytes;
use crate::project::Project;
use crate::rule::example::{Artifact, Example, Expected};
use crate::rule::{Pack, Rule};
use crate::run::{self, Rewrite};

/// How a test failed.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Fault {
    /// The rule did not act where it should.
    Missed,
    /// It acted where it should not; with what it did.
    Noisy(String),
    /// It wrote other text than is recorded.
    Wrong(Vec<Recorded>),
    /// It left a site, or a file, that it should have rewritten.
    Left(String),
    /// A second run changes its output again, as this diff shows.
    Unstable(String),
    /// The jar of this artifact, which the example needs, is not on this machine.
    NoArtifact(String),
}

/// Text that a test records, and what the rule gave instead.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Recorded {
    /// The keys that lead to it from the top of its YAML document. An index is a number in text.
    pub keys: Vec<String>,
    pub path: String,
    pub expected: String,
    pub actual: String,
}

/// A unified diff that does not mind how the texts end.
pub fn diff(path: &str, before: &str, after: &str) -> String {
    let [before, after] = [before, after].map(|text| format!("{}\n", text.trim_end()));
    String::from_utf8_lossy(&diff_bytes(Some(before.as_bytes()), Some(after.as_bytes()), path.as_bytes()))
        .trim_end()
        .to_owned()
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Missed => write!(f, "missed: the rule did not act; `rule explain` says why"),
            Self::Noisy(what) => write!(f, "noisy: the rule acted where it should not\n{what}"),
            Self::Left(reason) => write!(f, "left: {reason}"),
            Self::Unstable(diff) => write!(f, "unstable: a second run changes the result again\n{diff}"),
            Self::NoArtifact(name) => {
                write!(
                    f,
                    "not run: neither Maven nor Gradle has {name} here; run `mvn dependency:get -Dartifact={name}`"
                )
            }
            Self::Wrong(texts) => {
                write!(f, "wrong: from what is expected (-) to what the rule wrote (+)")?;
                texts.iter().try_for_each(|text| write!(f, "\n{}", diff(&text.path, &text.expected, &text.actual)))
            }
        }
    }
}

pub struct Verdict {
    pub rule: Arc<str>,
    /// Such as "example 2".
    pub case: String,
    /// The file that holds the test.
    pub file: Option<String>,
    pub fault: Option<Fault>,
}

/// Runs every example of the chosen rules of `pack`.
pub fn test_examples(pack: &Pack, is_chosen: impl Fn(&str) -> bool + Sync) -> Vec<Verdict> {
    let rules = pack.rules.par_iter().filter(|rule| is_chosen(&rule.meta().id));
    let verdicts = rules.flat_map_iter(|rule| {
        let meta = rule.meta();
        meta.examples.iter().enumerate().map(move |(index, example)| {
            let mut fault = check_example(example, rule, pack).err();
            if let Some(Fault::Wrong(texts)) = &mut fault {
                texts
                    .iter_mut()
                    .for_each(|text| drop(text.keys.splice(0..0, ["examples".to_owned(), index.to_string()])));
            }
            Verdict { rule: meta.id.clone(), case: format!("example {}", index + 1), file: meta.file.clone(), fault }
        })
    });
    verdicts.collect()
}

/// Runs `rule`, with the rules that it needs, on one example, and then once more on the result.
pub fn check_example(example: &Example, rule: &Arc<dyn Rule>, pack: &Pack) -> Result<(), Fault> {
    let (meta, path) = (rule.meta(), example.path_for(rule.meta()));
    let mut files: std::collections::BTreeMap<_, _> =
        example.files.iter().map(|(path, text)| (path.as_str(), text.as_str())).collect();
    files.insert(&path, &example.before);
    let repositories = (!example.artifacts.is_empty()).then(Repositories::of_user);
    let pom = repositories.as_ref().map(|repositories| pom_with(&example.artifacts, repositories)).transpose()?;
    if let Some(pom) = &pom {
        files.entry("pom.xml").or_insert(pom);
    }
    let options = super::only(meta, pack);
    let rewrite = |files| {
        let project = Project::in_memory(files);
        project.supply(crate::diagnostic::Diagnostics(example.diagnostics.clone()));
        repositories.iter().for_each(|repositories| project.supply(repositories.clone()));
        run::rewrite(&project, std::slice::from_ref(pack), &options)
    };
    let result = rewrite(files.clone());
    if let Some(skipped) = result.skipped.first() {
        return Err(Fault::Left(format!("{} {}", skipped.path, skipped.reason)));
    }
    let has_edited = result.edits.iter().any(|edit| edit.rule == meta.id);
    let leftover = result.leftovers.iter().find(|leftover| leftover.rule == meta.id);
    let leftover = leftover.map(|leftover| format!("{}:{}: {}", leftover.path, leftover.line, leftover.reason));
    let after = match (&example.expected, leftover) {
        (Expected::Leftover, Some(_)) => return Ok(()),
        (Expected::Unchanged, None) if !has_edited => return Ok(()),
        (Expected::Unchanged, Some(leftover)) => return Err(Fault::Noisy(leftover)),
        (Expected::Unchanged | Expected::Leftover, None) if has_edited => return Err(Fault::Noisy(changes(&result))),
        (Expected::After(_), Some(leftover)) => return Err(Fault::Left(leftover)),
        (Expected::After(after), None) if has_edited => after,
        _ => return Err(Fault::Missed),
    };
    let others =
        example.files_after.iter().map(|(path, text)| (vec!["files-after".to_owned(), path.clone()], path, text));
    let recorded =
        std::iter::once((vec!["after".to_owned()], &path, after)).chain(others).map(|(keys, path, expected)| {
            Recorded {
                keys,
                path: path.clone(),
                expected: expected.clone(),
                actual: result.text_of(path).unwrap_or_default().to_owned(),
            }
        });
    let wrong: Vec<_> = recorded.filter(|text| text.expected.trim_end() != text.actual.trim_end()).collect();
    if !wrong.is_empty() {
        return Err(Fault::Wrong(wrong));
    }
    files.extend(result.files.iter().map(|file| (file.path.as_str(), &*file.after)));
    files.retain(|path, _| result.text_of(path).is_some());
    let again = rewrite(files);
    if again.edits.is_empty() { Ok(()) } else { Err(Fault::Unstable(changes(&again))) }
}

/// A build that depends on `artifacts`, so that the resolver reads their jars and `depends-on` finds them.
fn pom_with(artifacts: &[Artifact], repositories: &Repositories) -> Result<String, Fault> {
    let named = |group: &str, name: &str, version: &str| {
        format!("<groupId>{group}</groupId><artifactId>{name}</artifactId><version>{version}</version>")
    };
    let dependency =
        |Artifact { group, name, version }: &Artifact| match repositories.find(group, name, version, ".jar") {
            Some(_) => Ok(format!("<dependency>{}</dependency>\n", named(group, name, version))),
            None => Err(Fault::NoArtifact(format!("{group}:{name}:{version}"))),
        };
    let dependencies: String = artifacts.iter().map(dependency).collect::<Result<_, _>>()?;
    Ok(format!(
        "<project>{}<dependencies>\n{dependencies}</dependencies></project>\n",
        named("example", "example", "1")
    ))
}

fn changes(result: &Rewrite) -> String {
    let edited = result.files.iter().filter(|file| result.edits.iter().any(|edit| edit.path == file.path));
    edited
        .map(|file| diff(&file.path, file.before.as_deref().unwrap_or(""), &file.after))
        .collect::<Vec<_>>()
        .join("\n")
}
