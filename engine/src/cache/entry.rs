//! One scan's file in the cache. Only the program that wrote it reads it, so its format has no version.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};
use std::{fs, io};

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use crate::project::seen::{self, Seen};
use crate::run::{Match, Scan, Skipped};

const KEPT_FOR: Duration = Duration::from_secs(14 * 24 * 60 * 60);

#[derive(Serialize, Deserialize)]
pub(super) struct Entry {
    pub rules: u64,
    pub files: Vec<Listed>,
    pub artifacts: Vec<Artifact>,
    /// Each with the fields that its JSON leaves out.
    matches: Vec<(Match, String, bool, u64)>,
    skipped: Vec<Skipped>,
}

#[derive(PartialEq, Serialize, Deserialize)]
pub(super) struct Listed {
    pub path: String,
    pub standing: u64,
    /// `None` if the scan did not read it.
    pub seen: Option<Seen>,
    pub is_build_file: bool,
}

#[derive(PartialEq, Serialize, Deserialize)]
pub(super) struct Artifact {
    /// The group, the artifact, the version and the file's ending.
    pub name: [String; 4],
    /// With its stamp.
    found: Option<(PathBuf, u64)>,
}

impl Artifact {
    /// `None` if its file may have changed since `time`.
    pub fn new(name: [String; 4], path: Option<PathBuf>, time: SystemTime) -> Option<Self> {
        let Some(path) = path else { return Some(Self { name, found: None }) };
        let stamp = seen::stamp(&path.metadata().ok()?, time)?;
        Some(Self { name, found: Some((path, stamp)) })
    }
}

/// Whether `folder`, which need not exist yet, lies in `root`.
pub(super) fn is_inside(folder: &Path, root: &Path) -> bool {
    let folder = Path::new(".").join(folder);
    folder.ancestors().find_map(|outer| outer.canonicalize().ok()).is_none_or(|outer| outer.starts_with(root))
}

impl Entry {
    pub fn new(rules: u64, files: Vec<Listed>, artifacts: Vec<Artifact>, scan: &Scan) -> Self {
        let matches = scan.matches.iter().map(|it| (it.clone(), it.excerpt.clone(), it.is_advice, it.fingerprint));
        Self { rules, files, artifacts, matches: matches.collect(), skipped: scan.skipped.clone() }
    }

    pub fn scan_without(&self, paths: &FxHashSet<&str>) -> Scan {
        let kept = self.matches.iter().filter(|(found, ..)| !paths.contains(found.path.as_str())).cloned();
        let matches =
            kept.map(|(found, excerpt, is_advice, fingerprint)| Match { excerpt, is_advice, fingerprint, ..found });
        let skipped = self.skipped.iter().filter(|skipped| !paths.contains(skipped.path.as_str()));
        Scan { matches: matches.collect(), skipped: skipped.cloned().collect() }
    }

    pub fn read(path: &Path) -> Option<Self> {
        serde_json::from_str(&fs::read_to_string(path).ok()?).ok()
    }

    /// Also removes the entries that have not been written for long.
    pub fn write(&self, path: &Path) {
        let draft = path.with_extension(format!("{}.json", std::process::id()));
        if self.write_new(&draft).and_then(|()| fs::rename(&draft, path)).is_err() {
            drop(fs::remove_file(draft));
        }
        for other in path.parent().and_then(|folder| folder.read_dir().ok()).into_iter().flatten().flatten() {
            let age = other.metadata().and_then(|it| it.modified()).ok().and_then(|time| time.elapsed().ok());
            if age > Some(KEPT_FOR) && other.path().extension() == path.extension() {
                drop(fs::remove_file(other.path()));
            }
        }
    }

    fn write_new(&self, path: &Path) -> io::Result<()> {
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        let mut options = fs::OpenOptions::new();
        // It quotes lines of the project.
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        options.write(true).create_new(true).open(path)?.write_all(&serde_json::to_vec(self)?)
    }
}
