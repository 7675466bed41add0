//! An immutable snapshot of a project's files. Text and trees are read when first asked for.

mod dialect;
pub(crate) mod embedded;
mod file;
mod generated;
pub(crate) mod history;
pub(crate) mod seen;
mod walk;

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;

pub use dialect::{Dialect, LOCK_FILE};
pub use file::{Access, File};
pub use walk::{OpenError, Options, SETTINGS_FILE, find_root};

use crate::base::{FileId, Limits, Memo};
use crate::source::Source;

/// What all snapshots of a project share.
#[derive(Default)]
struct Setup {
    root: PathBuf,
    limits: Limits,
    edit_generated: bool,
    /// `None` selects everything.
    selection: Option<walk::Selection>,
    supplies: Memo,
    /// A project of the build files alone, which is asked while other files are being read.
    build_files: OnceLock<(Project, Encodings)>,
}

/// How a project's build tells the encoding of its sources.
#[derive(Clone, Copy)]
pub(crate) struct Encodings {
    pub is_build_file: fn(&File) -> bool,
    /// Takes the project of the build files, what the whole project was supplied with, and a source file.
    pub declared: fn(&Project, &Memo, &File) -> Option<String>,
}

impl Setup {
    /// The name of the encoding that the build declares for a source file.
    fn source_encoding(&self, file: &File) -> Option<String> {
        let (build_files, encodings) = self.build_files.get()?;
        (encodings.declared)(build_files, &self.supplies, file)
    }
}

#[derive(Clone)]
pub struct Project {
    setup: Arc<Setup>,
    files: Arc<Vec<Arc<File>>>,
    by_path: Arc<FxHashMap<String, FileId>>,
    dialect: Option<Arc<dyn Dialect>>,
    memo: Arc<Memo>,
    scratch: Arc<Memo>,
    /// The first snapshot in this dialect, if this is a later one.
    input: Option<Arc<Project>>,
}

impl Project {
    fn new(setup: Arc<Setup>, files: impl IntoIterator<Item = File>) -> Self {
        let files: Vec<_> = files.into_iter().map(Arc::new).collect();
        let by_path = Arc::new(files.iter().map(|file| (file.path().to_owned(), file.id())).collect());
        let (memo, scratch) = Default::default();
        Self { setup, files: Arc::new(files), by_path, dialect: None, memo, scratch, input: None }
    }

    /// A project of (path, text) pairs that has nothing on disk.
    pub fn in_memory<'a>(files: impl IntoIterator<Item = (&'a str, &'a str)>) -> Self {
        let setup = Arc::<Setup>::default();
        let mut files: Vec<_> = files.into_iter().collect();
        files.sort_unstable();
        let files = files.into_iter().enumerate().map(|(index, (path, text))| {
            let source = Source { text: text.into(), encoding: Default::default() };
            File::in_memory(&setup, FileId::at(index), path, source)
        });
        Self::new(setup.clone(), files)
    }

    /// The folder that all paths are relative to.
    pub fn root(&self) -> &Path {
        &self.setup.root
    }

    /// Every file, editable or not: those found, by path, then those that changes created.
    pub fn files(&self) -> impl ExactSizeIterator<Item = &File> + Clone {
        self.files.iter().map(|file| &**file)
    }

    pub fn file(&self, id: FileId) -> &File {
        &self.files[id.index()]
    }

    /// The file at `path`, given from the root with `/` between its parts.
    pub fn find(&self, path: &str) -> Option<&File> {
        self.by_path.get(path).map(|&id| self.file(id))
    }

    /// An analysis of this snapshot, made on first use. See [`Memo::get_or_init`].
    pub fn memo<T: Send + Sync + 'static>(&self, make: impl FnOnce() -> T) -> &T {
        self.memo.get_or_init(make)
    }

    /// Like [`memo`](Self::memo), for what is only kept to save time. See [`forget_since`](Self::forget_since).
    pub(crate) fn scratch<T: Send + Sync + 'static>(&self, make: impl FnOnce() -> T) -> &T {
        self.scratch.get_or_init(make)
    }

    /// Makes this copy of `original` drop its scratch, and what it has read and worked out of the `chosen` files.
    /// `original` gets nothing of that.
    pub(crate) fn forget_since(&mut self, original: &Self, chosen: impl Fn(&File) -> bool) {
        self.scratch = Arc::default();
        for (own, original) in Arc::make_mut(&mut self.files).iter_mut().zip(original.files.iter()) {
            if (Arc::ptr_eq(own, original) || own.has_analyses()) && chosen(original) {
                *own = Arc::new(File::stand_in_for(original));
            }
        }
    }

    /// The snapshot that a pack with a dialect started from, for analyses that need the old meaning of all the text.
    /// It is this one if the pack has none, or if an earlier pack had edited the project.
    pub fn input(&self) -> &Self {
        self.input.as_deref().unwrap_or(self)
    }

    /// Hands the rules something from outside the project, such as jars or observed types.
    /// There is one value of each type, the first given, and later snapshots keep it.
    pub fn supply<T: Send + Sync + 'static>(&self, value: T) {
        self.setup.supplies.get_or_init(|| value);
    }

    pub fn supplied<T: Send + Sync + 'static>(&self) -> Option<&T> {
        self.setup.supplies.get()
    }

    /// This snapshot, parsed in another dialect.
    pub fn in_dialect(&self, dialect: Option<Arc<dyn Dialect>>) -> Self {
        let address = |dialect: &Option<Arc<dyn Dialect>>| dialect.as_ref().map(|dialect| Arc::as_ptr(dialect).addr());
        if address(&dialect) == address(&self.dialect) {
            return self.clone();
        }
        let affected = |file: &File| {
            [&dialect, &self.dialect].into_iter().flatten().any(|dialect| file.language() == Some(dialect.language()))
        };
        let files = self.files.iter();
        let files = files.map(|file| if affected(file) { Arc::new(file.with_dialect(&dialect)) } else { file.clone() });
        let (files, (memo, scratch)) = (Arc::new(files.collect()), Default::default());
        Self { files, dialect: dialect.clone(), memo, scratch, input: None, ..self.clone() }
    }

    /// This project as it once was: each of `earlier` has other bytes, and no other file is selected.
    pub fn as_before(&self, earlier: impl IntoIterator<Item = (FileId, Vec<u8>)>) -> Self {
        let mut earlier: FxHashMap<_, _> = earlier.into_iter().collect();
        Self { input: None, ..self.with_files(self.files().map(|file| file.as_before(earlier.remove(&file.id())))) }
    }

    /// The next snapshot, in which these files replace their earlier selves or are added.
    pub(crate) fn with_files(&self, changed: impl IntoIterator<Item = File>) -> Self {
        let is_input = || self.dialect.is_some() && self.files().all(|file| file.history().is_none());
        let input = self.input.clone().or_else(|| is_input().then(|| Arc::new(self.clone())));
        let mut next = Self { memo: Arc::default(), scratch: Arc::default(), input, ..self.clone() };
        let files = Arc::make_mut(&mut next.files);
        for file in changed {
            match files.get_mut(file.id().index()) {
                Some(slot) => *slot = Arc::new(file),
                None => {
                    let file = file.renumbered(FileId::at(files.len()));
                    Arc::make_mut(&mut next.by_path).insert(file.path().to_owned(), file.id());
                    files.push(Arc::new(file));
                }
            }
        }
        next
    }

    /// A file that is not yet in any snapshot, and that holds nothing.
    pub(crate) fn blank_file(&self, path: &str) -> File {
        File::blank(&self.setup, path)
    }
}
