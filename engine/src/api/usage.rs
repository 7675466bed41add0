//! Which findings can concern a project. It goes by words, so it keeps too many. A Python method is kept only if
//! its class is named, by the code or by a failure, since the receivers of its calls are seldom known.

use std::sync::LazyLock;

use rayon::prelude::*;
use regex::Regex;
use rustc_hash::FxHashSet;

use super::{Finding, Operation, last_part, regex};
use crate::diagnostic::Diagnostics;
use crate::language::python::member_at_fault;
use crate::project::{File, Project};

static IMPORT: LazyLock<Regex> = LazyLock::new(|| regex(r"(?m)^[ \t]*(?:import|from)[ \t]+(\w+)"));

pub struct Usage {
    words: FxHashSet<String>,
    /// Each a class and its member, as the end of a full name.
    at_fault: Vec<String>,
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter: char| !letter.is_alphanumeric() && letter != '_').filter(|word| !word.is_empty())
}

/// A configuration key has many spellings.
fn folded(word: &str) -> String {
    word.replace(['-', '_'], "").to_lowercase()
}

impl Usage {
    pub fn of(project: &Project) -> Self {
        let of_file = |file: &&File| {
            let Ok(source) = file.read() else { return FxHashSet::default() };
            let mut found: FxHashSet<_> =
                words(&source.text).collect::<FxHashSet<_>>().iter().map(|&it| it.into()).collect();
            if file.name().ends_with(".py") {
                found.extend(IMPORT.captures_iter(&source.text).map(|import| format!("+{}", folded(&import[1]))));
            }
            let keys = source.text.split(|letter: char| !letter.is_alphanumeric() && !['-', '_'].contains(&letter));
            if [".properties", ".yml", ".yaml", ".java"].iter().any(|end| file.name().ends_with(end)) {
                found.extend(keys.collect::<FxHashSet<_>>().into_iter().map(|key| format!("-{}", folded(key))));
            }
            found
        };
        let files: Vec<_> = project.files().collect();
        let causes = project.supplied().into_iter().flat_map(|Diagnostics(causes)| causes);
        let at_fault = causes.filter_map(member_at_fault).map(|(class, member)| format!(".{class}.{member}")).collect();
        Self { words: files.par_iter().flat_map_iter(of_file).collect(), at_fault }
    }

    /// Whether the project holds each word of a name.
    pub fn has(&self, name: &str) -> bool {
        words(name).all(|word| self.words.contains(word))
    }

    /// Whether Python code imports a module that is named as this package is.
    pub fn imports(&self, package: &str) -> bool {
        let name = folded(package);
        let short = ["python", "py"].iter().filter_map(|start| name.strip_prefix(start));
        short.chain([&*name]).any(|module| self.words.contains(&format!("+{module}")))
    }

    /// `language` is the [index's](super::Index::LANGUAGE).
    pub(super) fn concerning(&self, mut findings: Vec<Finding>, language: &str) -> Vec<Finding> {
        findings.retain(|finding| self.may_concern(finding, language));
        findings
    }

    fn may_concern(&self, finding: &Finding, language: &str) -> bool {
        let has = |text: &str| self.has(text);
        let name = finding.old.split('(').next().unwrap_or_default();
        let function = name.split(' ').next().unwrap_or_default();
        match (finding.remedy.as_ref().map(|remedy| remedy.operation), name.split_once(' ')) {
            (Some(Operation::ReplaceDependency), _) => true,
            _ if self.at_fault.iter().any(|member| function.ends_with(member)) => true,
            (Some(Operation::RenameKey), _) => {
                name.split('.').all(|it| self.words.contains(&format!("-{}", folded(it))))
            }
            (Some(Operation::RenameAttribute), Some((owner, _))) | (_, Some((owner, "new"))) => has(owner),
            // A call need not name its receiver's class, so only the library's root must be there.
            (_, Some((owner, member))) => {
                let root = owner.split('.').take(if language == "java" { 2 } else { 1 });
                has(member) && root.into_iter().all(has) && (language == "java" || has(last_part(owner)))
            }
            (_, None) => has(name),
        }
    }
}
