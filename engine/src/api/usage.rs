//! Which findings can concern a project. It goes by words, so it keeps too many. A Python method is kept only if
//! its class is named, since the receivers of its calls are seldom known.

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::{Finding, Operation, last_part};
use crate::project::{File, Project};

pub struct Usage(FxHashSet<String>);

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
            let keys = source.text.split(|letter: char| !letter.is_alphanumeric() && !['-', '_'].contains(&letter));
            if [".properties", ".yml", ".yaml", ".java"].iter().any(|end| file.name().ends_with(end)) {
                found.extend(keys.collect::<FxHashSet<_>>().into_iter().map(|key| format!("-{}", folded(key))));
            }
            found
        };
        let files: Vec<_> = project.files().collect();
        Self(files.par_iter().flat_map_iter(of_file).collect())
    }

    /// `language` is the [index's](super::Index::LANGUAGE).
    pub fn may_concern(&self, finding: &Finding, language: &str) -> bool {
        let has = |text: &str| words(text).all(|word| self.0.contains(word));
        let name = finding.old.split('(').next().unwrap_or_default();
        match (finding.remedy.as_ref().map(|remedy| remedy.operation), name.split_once(' ')) {
            (Some(Operation::ReplaceDependency), _) => true,
            (Some(Operation::RenameKey), _) => name.split('.').all(|it| self.0.contains(&format!("-{}", folded(it)))),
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
