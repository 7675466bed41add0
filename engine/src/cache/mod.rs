//! Keeps a scan's results for the next one, with all that they depend on.
//!
//! That is the program, the rules, the user's choices, the list of files, each file that was read, and each jar or pom
//! that was looked for. If no rule looks beyond its own file, only the files that changed are scanned again.

mod entry;

use std::collections::BTreeSet;
use std::path::Path;
use std::time::SystemTime;

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::build::{Repositories, is_build_file};
use crate::project::seen::{self, Seen};
use crate::project::{Access, File, Project};
use crate::rule::Pack;
use crate::run::{self, Options, Scan};
use crate::source::fingerprint;
use entry::{Artifact, Entry, Listed};

/// A scan of fewer files is over before its results could be stored.
const FEWEST_FILES: usize = 32;

pub struct Cache<'a> {
    /// Nothing is kept if it is inside the project.
    pub folder: &'a Path,
    /// The running program, which holds the engine and the rules in Rust.
    pub program: &'a Path,
    /// Spells out the project's options, and all that it was supplied with but its [`Repositories`].
    pub settings: &'a str,
}

/// How much of a scan came from the cache.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Reuse {
    Nothing,
    /// All but this many files.
    AllBut(usize),
}

impl Cache<'_> {
    /// The same as [`run::scan`]. A cache that cannot be read or written only costs time.
    pub fn scan(&self, project: &Project, packs: &[Pack], options: &Options) -> (Scan, Reuse) {
        let began = SystemTime::now();
        let selected = project.files().filter(|file| file.access() != Access::OutsidePaths).count();
        let is_worth_it = selected >= FEWEST_FILES && !entry::is_inside(self.folder, project.root());
        let Some(rules) = is_worth_it.then(|| self.rules(packs, began)).flatten() else {
            return (run::scan(project, packs, options), Reuse::Nothing);
        };
        let names: Vec<_> = packs.iter().map(|pack| &pack.name).collect();
        let request = format!("{:?} {names:?} {:?} {}", project.root(), options.choice, self.settings);
        let path = self.folder.join(format!("{:016x}.json", fingerprint(request.as_bytes())));
        let earlier =
            Entry::read(&path).filter(|entry| entry.rules == rules && has_same_artifacts(project, entry, began));
        let reused = earlier.as_ref().and_then(|entry| {
            let (seen, stale) = compare(project, entry, began);
            let is_local = || !packs.iter().any(Pack::reads_project) && !stale.has_build_file;
            (stale.paths.is_empty() || is_local()).then_some((entry, seen, stale.paths))
        });
        let (scan, reuse, known) = match reused {
            Some((entry, seen, stale)) => {
                let again: BTreeSet<_> = stale.iter().filter_map(|path| project.find(path)).map(File::id).collect();
                let (count, mut scan) = (again.len(), entry.scan_without(&stale));
                if count > 0 {
                    scan.merge(run::scan_files(project, packs, options, Some(again)), project);
                }
                (scan, Reuse::AllBut(count), seen)
            }
            None => (run::scan(project, packs, options), Reuse::Nothing, vec![None; project.files().len()]),
        };
        if let Some((files, artifacts)) = listing(project, &known).zip(artifacts(project, began)) {
            let is_same =
                earlier.is_some_and(|it| reuse != Reuse::Nothing && it.files == files && it.artifacts == artifacts);
            if !is_same {
                Entry::new(rules, files, artifacts, &scan).write(&path);
            }
        }
        (scan, reuse)
    }

    /// Identifies the program and the rules.
    fn rules(&self, packs: &[Pack], time: SystemTime) -> Option<u64> {
        let mut facts = format!("{:?}", seen::stamp(&self.program.metadata().ok()?, time)?);
        for pack in packs {
            facts += &format!("\n{} {:?}", pack.name, pack.declared.upgrade);
            facts.extend(pack.rules.iter().map(|rule| format!("\n{} {}", rule.meta().id, rule.meta().definition)));
        }
        Some(fingerprint(facts.as_bytes()))
    }
}

/// Identifies what is known of a file without reading it.
fn standing(file: &File) -> u64 {
    let fault = file.fault().map(|fault| (fault, file.absolute_path().is_dir()));
    let facts = format!("{:?} {:?} {fault:?}", file.language().map(|it| it.name()), file.access());
    fingerprint(facts.as_bytes())
}

/// The files that came, went or changed.
struct Stale<'a> {
    paths: FxHashSet<&'a str>,
    /// A build file says how the others are encoded.
    has_build_file: bool,
}

/// What each file that was read and has not changed is like now, and which files are stale.
fn compare<'a>(project: &'a Project, entry: &'a Entry, time: SystemTime) -> (Vec<Option<Seen>>, Stale<'a>) {
    let listed: FxHashMap<_, _> = entry.files.iter().map(|listed| (listed.path.as_str(), listed)).collect();
    let if_unchanged = |file: &&File| {
        let listed = listed.get(file.path()).filter(|listed| listed.standing == standing(file))?;
        let Some(before) = listed.seen else { return Some(None) };
        let stamp = || seen::stamp(&file.absolute_path().metadata().ok()?, time);
        if before.stamp.is_some() && before.stamp == stamp() {
            return Some(Some(before));
        }
        drop(file.read());
        file.seen().filter(|now| now.content == before.content).map(Some)
    };
    let files: Vec<_> = project.files().collect();
    let unchanged: Vec<_> = files.par_iter().map(if_unchanged).collect();
    let changed = files.iter().zip(&unchanged).filter(|(_, seen)| seen.is_none());
    let gone = entry.files.iter().filter(|listed| project.find(&listed.path).is_none());
    let stale = changed.map(|(file, _)| (file.path(), is_build_file(file)));
    let stale: Vec<_> = stale.chain(gone.map(|listed| (listed.path.as_str(), listed.is_build_file))).collect();
    let has_build_file = stale.iter().any(|(_, is_build_file)| *is_build_file);
    let paths = stale.into_iter().map(|(path, _)| path).collect();
    (unchanged.into_iter().map(Option::flatten).collect(), Stale { paths, has_build_file })
}

/// `None` if a file changed during the scan, or if two have the same name in Unicode. `known` is from before the scan.
fn listing(project: &Project, known: &[Option<Seen>]) -> Option<Vec<Listed>> {
    let list = |(file, known): (&File, &Option<Seen>)| {
        let (path, seen) = (file.path().to_owned(), known.or(file.seen()));
        let is_steady =
            !file.has_changed_on_disk() && file.seen().is_none_or(|now| Some(now.content) == seen.map(|it| it.content));
        let is_sound = is_steady && project.find(&path)?.id() == file.id();
        is_sound.then(|| Listed { path, standing: standing(file), seen, is_build_file: is_build_file(file) })
    };
    project.files().zip(known).map(list).collect()
}

/// Each jar and pom that was looked for. `None` if one may have changed since `time`.
fn artifacts(project: &Project, time: SystemTime) -> Option<Vec<Artifact>> {
    let asked = project.supplied::<Repositories>().map(Repositories::asked).unwrap_or_default();
    asked.into_iter().map(|(name, path)| Artifact::new(name, path, time)).collect()
}

fn has_same_artifacts(project: &Project, entry: &Entry, time: SystemTime) -> bool {
    entry.artifacts.iter().all(|before| {
        let [group, artifact, version, ending] = &before.name;
        let path = project.supplied::<Repositories>().and_then(|known| known.find(group, artifact, version, ending));
        Artifact::new(before.name.clone(), path, time).as_ref() == Some(before)
    })
}
