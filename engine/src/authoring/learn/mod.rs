//! Proposes rules from examples of a change, with no model.
//!
//! It finds the nodes that differ, keeps what all of them share and makes captures of the rest, then runs the
//! rule on the examples and proposes it only if it rewrites each as they do.

mod difference;
mod generalise;
mod proposal;

use std::collections::BTreeMap;

use difference::Difference;
pub use proposal::Proposal;

use crate::project::Project;
use crate::rule::Pack;

/// One file before and after.
#[derive(Debug, Clone)]
pub struct Sample {
    pub path: String,
    pub before: String,
    pub after: String,
}

#[derive(Default)]
pub struct Lesson {
    /// Those that cover the most sites come first.
    pub proposals: Vec<Proposal>,
    /// The changed sites that no proposal covers, as `path:line`.
    pub uncovered: Vec<String>,
}

/// The samples as two projects, so that the resolver can say what their names mean.
struct Material<'a> {
    before: Project,
    after: Project,
    /// The pack that the rules will join, which says in what dialect the samples are.
    pack: &'a Pack,
}

/// Proposes a rule for each kind of change that the samples make at least `least_sites` times. Ids start with `id`.
pub fn learn(samples: &[Sample], pack: &Pack, id: &str, least_sites: usize) -> Lesson {
    let project = |text: fn(&Sample) -> &str| {
        Project::in_memory(samples.iter().map(|sample| (sample.path.as_str(), text(sample))))
    };
    let before = project(|sample| &sample.before);
    let before = before.in_dialect(pack.dialect.map(|make| make(&before)));
    let material = Material { before, after: project(|sample| &sample.after), pack };
    let mut by_language = BTreeMap::<_, Vec<Difference>>::new();
    for (old, new) in material.before.files().zip(material.after.files()) {
        if let (Ok(old), Ok(new)) = (old.tree(), new.tree()) {
            old.language().semantics().prepare(&material.before);
            old.language().semantics().prepare(&material.after);
            by_language.entry(old.language().name()).or_default().extend(difference::find(old.root(), new.root()));
        }
    }
    let mut lesson = Lesson::default();
    for all in by_language.values() {
        let all: Vec<_> = all.iter().collect();
        let mut kinds = BTreeMap::<_, Vec<_>>::new();
        all.iter().for_each(|&difference| kinds.entry(difference.signature()).or_default().push(difference));
        let mut kinds: Vec<_> = kinds.into_values().collect();
        kinds.sort_by_key(|kind| std::cmp::Reverse(kind.len()));
        // Sites that drop different code have different signatures, and may still be one change.
        if kinds.len() > 1 && proposal::propose(&material, &all, id).is_some() {
            kinds = vec![all];
        }
        for kind in kinds {
            let id = if lesson.proposals.is_empty() {
                id.to_owned()
            } else {
                format!("{id}-{}", lesson.proposals.len() + 1)
            };
            match (kind.len() >= least_sites).then(|| proposal::propose(&material, &kind, &id)).flatten() {
                Some(proposal) => lesson.proposals.push(proposal),
                None => lesson.uncovered.extend(kind.iter().map(|difference| difference.place(&material.before))),
            }
        }
    }
    lesson
}
