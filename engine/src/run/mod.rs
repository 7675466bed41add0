//! Runs packs over a project.

mod admit;
mod apply;
mod batches;
mod conflicts;
mod imports;
mod pass;
mod phase;
mod results;
mod suppression;

use std::collections::{BTreeMap, BTreeSet};

pub use results::{ChangedFile, Edited, Leftover, Match, Rewrite, Scan, Skipped};

use crate::base::{FileId, Limits, Safety};
use crate::project::{Access, LOCK_FILE, Project};
use crate::rule::{Choice, Pack};
use pass::{Pass, Scope};
use phase::{PackRun, State};

/// The stack that rayon's threads need, since matchers and rules recurse over trees as deep as the limit allows.
pub fn stack_size(limits: Limits) -> usize {
    limits.depth.saturating_mul(6 << 10).max(8 << 20)
}

/// Hears how far a run is. It is called from many threads.
pub trait Progress: Sync {
    /// A pass over this many files begins.
    fn begin(&self, pack: &str, files: usize);
    fn file_done(&self);
}

#[derive(Default)]
pub struct Options<'a> {
    pub choice: Choice,
    pub progress: Option<&'a dyn Progress>,
    /// Parses every file whole and tries every rule on every node. The results are the same, which tests rely on.
    pub without_shortcuts: bool,
}

/// Lists every site in one pass over the input, and changes nothing.
pub fn scan(project: &Project, packs: &[Pack], options: &Options) -> Scan {
    scan_files(project, packs, options, None)
}

pub(crate) fn scan_files(project: &Project, packs: &[Pack], options: &Options, only: Option<BTreeSet<FileId>>) -> Scan {
    let scope = only.map_or(Scope::Everything, |files| Scope::Only(files.into_iter().map(Some).collect()));
    let mut skipped = BTreeMap::new();
    let mut matches = Vec::new();
    for pack in packs {
        let project = project.in_dialect(pack.dialect.map(|make| make(project)));
        let pack = &pack.for_project(&project);
        let chosen = (0..pack.rules.len()).filter(|&index| options.choice.includes(pack.rules[index].meta()));
        for visit in Pass::new(pack, chosen, false, options).run(&project, &scope, &mut skipped) {
            let selected = visit
                .findings
                .into_iter()
                .filter(|finding| project.file(finding.place.file).access() != Access::OutsidePaths);
            matches.extend(
                selected
                    .filter(|finding| !suppression::is_marked(finding))
                    .map(|finding| Match::new(&project, pack, finding)),
            );
        }
    }
    Scan::new(matches, Skipped::list(project, skipped))
}

/// Runs each pack's phases in turn, then all detectors. The disk is not touched.
pub fn rewrite(project: &Project, packs: &[Pack], options: &Options) -> Rewrite {
    let mut state = State::new(project.clone());
    let dialects: Vec<_> = packs.iter().map(|pack| pack.dialect.map(|make| make(project))).collect();
    let mut packs = packs.to_vec();
    for (pack, dialect) in packs.iter_mut().zip(&dialects) {
        state.project = state.project.in_dialect(dialect.clone());
        *pack = pack.for_project(&state.project);
        state = PackRun::rewrite(pack, options, state);
    }
    let mut lock = None;
    for (pack, dialect) in packs.iter().zip(dialects) {
        state.project = state.project.in_dialect(dialect.clone());
        state = PackRun::detect(pack, options, state);
        let metas = pack.rules.iter().map(|rule| rule.meta()).filter(|meta| meta.on.is_none());
        let metas = metas.filter(|meta| meta.safety.is_some_and(|safety| safety != Safety::Style));
        let is_held = |safety| options.choice.safe_only && safety == Some(Safety::Review);
        let (ran, skipped): (Vec<_>, Vec<_>) =
            metas.partition(|meta| options.choice.includes(meta) && !is_held(meta.safety));
        let [ran, skipped] = [ran, skipped].map(|rules| rules.iter().map(|rule| &*rule.id).collect::<Vec<_>>());
        lock = dialect.and_then(|dialect| dialect.record(&state.project, &ran, &skipped)).or(lock);
    }
    // Git may have checked the lock out with Windows' line ends.
    let newline = project.find(LOCK_FILE).and_then(|file| file.text().ok()).map_or("\n", |text| text.newline(0));
    Rewrite::new(state, lock.map(|text| text.replace("\r\n", "\n").replace('\n', newline)))
}

/// Runs one more pack on the result of a rewrite, as if it had been the last of its packs.
pub fn amend(earlier: Rewrite, pack: &Pack) -> Rewrite {
    let Rewrite { edits, leftovers, skipped, files, project, linked: mut changes } = earlier;
    // The numbers of new changes go on from those that are taken.
    changes.resize(edits.iter().map(|edit| edit.change).fold(changes.len(), usize::max), Default::default());
    let lock = files.into_iter().find(|file| file.path == LOCK_FILE).map(|file| file.after.to_string());
    let state = State { leftovers, changes, ..State::new(project) };
    let mut rewrite = Rewrite::new(PackRun::rewrite(pack, &Options::default(), state), lock);
    rewrite.skipped.retain(|new| skipped.iter().all(|old| old.path != new.path));
    rewrite.skipped.splice(..0, skipped);
    rewrite
}
