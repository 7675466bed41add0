//! One file of a snapshot.

mod trees;

use std::io::Read;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::time::SystemTime;

use super::history::History;
use super::seen::Seen;
use super::{Dialect, Setup, generated};
use crate::base::{FileId, Memo, Refusal};
use crate::source::{Charset, Encoding, Source, Text, Unreadable, WeakText};
use crate::syntax::{Lang, Tree, WeakTree, language};

/// Where a file stands, which decides whether it may be edited.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Access {
    Editable,
    /// Not among the paths that the user named: it is only read.
    OutsidePaths,
    Vendored,
    Submodule,
}

/// What stays the same as a file is edited.
#[derive(Clone)]
pub(super) struct Origin {
    pub setup: Arc<Setup>,
    pub path: String,
    /// `path` as the system spells it, which need not be Unicode.
    pub native_path: PathBuf,
    pub language: Option<Lang>,
    pub access: Access,
    /// Known before any reading.
    pub fault: Option<Unreadable>,
    pub is_new: bool,
    pub reads: Arc<Reads>,
}

/// What reading a file from the disk has shown.
#[derive(Default)]
pub(super) struct Reads {
    first: OnceLock<Seen>,
    gave_text: AtomicBool,
    differed: AtomicBool,
}

pub struct File {
    id: FileId,
    origin: Arc<Origin>,
    dialect: Option<(Arc<dyn Dialect>, OnceLock<bool>)>,
    history: Option<Arc<History>>,
    source: OnceLock<Result<Source, Unreadable>>,
    /// What was last read from the disk.
    lent: Mutex<(WeakText, Encoding)>,
    tree: OnceLock<Result<Tree, Unreadable>>,
    /// The last tree that had every declaration.
    lent_outline: Mutex<WeakTree>,
    /// That of the text before any edit, if it was made.
    input_tree: Option<Tree>,
    memo: Memo,
    is_removed: bool,
    stands_in_for: Option<Arc<File>>,
}

impl File {
    pub(super) fn new(id: FileId, origin: impl Into<Arc<Origin>>) -> Self {
        let (dialect, history, source, lent, tree, lent_outline, input_tree) = Default::default();
        let (origin, (memo, is_removed, stands_in_for)) = (origin.into(), Default::default());
        Self {
            id,
            origin,
            dialect,
            history,
            source,
            lent,
            tree,
            lent_outline,
            input_tree,
            memo,
            is_removed,
            stands_in_for,
        }
    }

    fn holding(setup: &Arc<Setup>, id: FileId, path: &str, source: Source, is_new: bool) -> Self {
        let origin = Origin {
            setup: setup.clone(),
            path: path.to_owned(),
            native_path: path.into(),
            language: language::of_file(Path::new(path), || source.text.lines().next().map(str::to_owned)),
            access: setup
                .selection
                .as_ref()
                .map_or(Access::Editable, |chosen| chosen.access(path.as_ref(), &Default::default())),
            fault: None,
            is_new,
            reads: Arc::default(),
        };
        Self { source: Ok(source).into(), ..Self::new(id, origin) }
    }

    pub(super) fn in_memory(setup: &Arc<Setup>, id: FileId, path: &str, source: Source) -> Self {
        Self::holding(setup, id, path, source, false)
    }

    pub(super) fn blank(setup: &Arc<Setup>, path: &str) -> Self {
        Self::holding(setup, FileId::NONE, path, Source { text: "".into(), encoding: Encoding::default() }, true)
    }

    /// The same content with nothing derived from it.
    fn fresh(&self) -> Self {
        Self {
            dialect: self.dialect.clone(),
            history: self.history.clone(),
            source: self.source.clone(),
            input_tree: self.input_tree.clone(),
            is_removed: self.is_removed,
            ..Self::new(self.id, self.origin.clone())
        }
    }

    pub(super) fn stand_in_for(original: &Arc<Self>) -> Self {
        Self { stands_in_for: Some(original.clone()), ..original.fresh() }
    }

    pub(super) fn has_analyses(&self) -> bool {
        self.source.get().is_some() || !self.memo.is_empty()
    }

    /// The file as it is on disk, for another project.
    pub(super) fn copied_to(&self, setup: &Arc<Setup>, id: FileId) -> Self {
        Self::new(id, Origin { setup: setup.clone(), ..Origin::clone(&self.origin) })
    }

    pub(super) fn renumbered(&self, id: FileId) -> Self {
        Self { id, ..self.fresh() }
    }

    pub(super) fn with_dialect(&self, dialect: &Option<Arc<dyn Dialect>>) -> Self {
        let dialect = dialect.clone().filter(|dialect| self.language() == Some(dialect.language()));
        Self { dialect: dialect.map(|dialect| (dialect, OnceLock::new())), ..self.fresh() }
    }

    pub(super) fn as_before(&self, bytes: Option<Vec<u8>>) -> Self {
        match bytes {
            Some(bytes) => Self { source: self.decode(bytes).into(), ..self.fresh() },
            None => Self::new(self.id, Origin { access: Access::OutsidePaths, ..Origin::clone(&self.origin) }),
        }
    }

    pub(crate) fn edited(&self, source: Source, history: History) -> Self {
        let input_tree = if self.history.is_none() { self.kept_tree() } else { self.input_tree.as_ref() }.cloned();
        Self {
            history: Some(Arc::new(history)),
            source: Ok(source).into(),
            input_tree,
            is_removed: false,
            ..self.fresh()
        }
    }

    pub(crate) fn removed(self) -> Self {
        Self { is_removed: true, ..self }
    }

    /// Whether a change of this run deleted the file. It stays in the snapshot, and holds nothing.
    pub fn is_removed(&self) -> bool {
        self.is_removed
    }

    pub fn id(&self) -> FileId {
        self.id
    }

    /// From the project's root, with `/` between its parts.
    pub fn path(&self) -> &str {
        &self.origin.path
    }

    pub(crate) fn native_path(&self) -> &Path {
        &self.origin.native_path
    }

    pub fn absolute_path(&self) -> PathBuf {
        self.origin.setup.root.join(self.native_path())
    }

    /// The last part of the path.
    pub fn name(&self) -> &str {
        self.path().rsplit_once('/').map_or(self.path(), |(_, name)| name)
    }

    /// The path without its last part; empty in the root.
    pub fn folder(&self) -> &str {
        self.path().rsplit_once('/').map_or("", |(folder, _)| folder)
    }

    pub fn language(&self) -> Option<Lang> {
        self.origin.language
    }

    pub fn access(&self) -> Access {
        self.origin.access
    }

    /// Whether a change of this run created the file.
    pub fn is_new(&self) -> bool {
        self.origin.is_new
    }

    pub(crate) fn fault(&self) -> Option<&Unreadable> {
        self.origin.fault.as_ref()
    }

    pub(crate) fn history(&self) -> Option<&History> {
        self.history.as_deref()
    }

    /// Why this file may not be edited, if it may not.
    pub fn protection(&self) -> Option<Refusal> {
        let path = self.path();
        let (code, what) = match self.access() {
            Access::OutsidePaths => {
                return Some(Refusal::new("outside-paths", format!("{path} must change too, and is not selected")));
            }
            _ if self.origin.setup.edit_generated || self.is_new() => return None,
            Access::Vendored => ("vendored", "is vendored code"),
            Access::Submodule => ("submodule", "is in a submodule"),
            Access::Editable if generated::is_generated(path, &self.read().ok()?.text) => ("generated", "is generated"),
            Access::Editable => return None,
        };
        Some(Refusal::new(code, format!("{path} {what}; change it at its source, or pass --edit-generated")))
    }

    /// Whether the file is in the old dialect that the running pack declares.
    pub fn is_old_dialect(&self) -> bool {
        self.read_dialect(|| self.read().ok().map(|source| source.text)).is_some()
    }

    /// The same, or it is in that dialect's language and cannot be read.
    pub(crate) fn may_be_old_dialect(&self) -> bool {
        self.dialect.is_some() && (self.text().is_err() || self.is_old_dialect())
    }

    /// Whether the running pack declares an old dialect, and cannot tell if the file is in it.
    pub fn is_dialect_unknown(&self) -> bool {
        self.dialect.as_ref().is_some_and(|(dialect, _)| dialect.is_unknown(self))
    }

    /// Whether the file is in the old dialect, and no earlier run has applied this rule to it.
    pub fn awaits(&self, rule: &str) -> bool {
        let dialect = self.read_dialect(|| self.read().ok().map(|source| source.text));
        dialect.is_some_and(|dialect| !dialect.has_applied(self, rule))
    }

    pub(crate) fn read_dialect(&self, text: impl FnOnce() -> Option<Text>) -> Option<&dyn Dialect> {
        let (dialect, covers) = self.dialect.as_ref()?;
        let input = || self.history().map(|history| history.input().clone()).or_else(text);
        covers.get_or_init(|| input().is_some_and(|input| dialect.covers(self, &input))).then_some(&**dialect)
    }

    /// The text, which stays in memory with the snapshot.
    pub fn text(&self) -> Result<&Text, &Unreadable> {
        self.source.get_or_init(|| self.load()).as_ref().map(|source| &source.text)
    }

    /// The text and its encoding, without keeping them in memory.
    pub fn read(&self) -> Result<Source, Unreadable> {
        self.source.get().cloned().unwrap_or_else(|| self.load())
    }

    /// An analysis of this file alone, kept across snapshots until the file changes.
    pub fn memo<T: Send + Sync + 'static>(&self, make: impl FnOnce() -> T) -> &T {
        self.memo.get_or_init(make)
    }

    /// Like [`memo`](Self::memo), for what is small enough to keep of every file of a very large project.
    pub(crate) fn lasting_memo<T: Send + Sync + 'static>(&self, make: impl FnOnce() -> T) -> &T {
        self.stands_in_for.as_deref().unwrap_or(self).memo(make)
    }

    /// What the file was like when this run first read it from the disk, if it has.
    pub(crate) fn seen(&self) -> Option<Seen> {
        self.origin.reads.first.get().copied()
    }

    pub(crate) fn has_changed_on_disk(&self) -> bool {
        self.origin.reads.differed.load(Ordering::Relaxed)
    }

    /// Why the file cannot be read, if it cannot. It is not read a second time for that.
    pub(crate) fn unreadable(&self) -> Option<Unreadable> {
        if self.origin.reads.gave_text.load(Ordering::Relaxed) { None } else { self.read().err() }
    }

    /// Where `range` of the present text was in the input.
    pub fn input_range(&self, range: Range<usize>) -> Range<usize> {
        self.history().map_or(range.clone(), |history| history.input_range(range))
    }

    /// The id of the rule that wrote the byte at `offset` in this run, if one did.
    pub fn written_by(&self, offset: usize) -> Option<&str> {
        self.history()?.author(offset)
    }

    fn load(&self) -> Result<Source, Unreadable> {
        let mut lent = self.lent.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(text) = lent.0.get() {
            return Ok(Source { text, encoding: lent.1 });
        }
        self.load_from_disk().inspect(|source| *lent = (WeakText::of(&source.text), source.encoding))
    }

    fn load_from_disk(&self) -> Result<Source, Unreadable> {
        if let Some(fault) = self.fault() {
            return Err(fault.clone());
        }
        let (reads, read) = (&self.origin.reads, self.bytes_on_disk());
        let seen = read.as_ref().map_or_else(Seen::failure, |(_, seen)| *seen);
        if reads.first.get_or_init(|| seen).content != seen.content {
            reads.differed.store(true, Ordering::Relaxed);
            return Err(read.err().unwrap_or(Unreadable::Changed));
        }
        self.decode(read?.0).inspect(|_| reads.gave_text.store(true, Ordering::Relaxed))
    }

    fn bytes_on_disk(&self) -> Result<(Vec<u8>, Seen), Unreadable> {
        let failed = |error: std::io::Error| Unreadable::Io(error.to_string());
        let time = SystemTime::now();
        let handle = std::fs::File::open(self.absolute_path()).map_err(failed)?;
        let metadata = handle.metadata().map_err(failed)?;
        // Trees hold offsets in 32 bits.
        let (size, limit) = (metadata.len(), self.origin.setup.limits.file_size.min(u64::from(u32::MAX / 4)));
        if size > limit {
            return Err(Unreadable::TooLarge { size, limit });
        }
        let mut bytes = Vec::with_capacity(size as usize + 1);
        handle.take(size + 1).read_to_end(&mut bytes).map_err(failed)?;
        let seen = Seen::bytes(&metadata, time, &bytes);
        if bytes.len() as u64 == size { Ok((bytes, seen)) } else { Err(Unreadable::Changed) }
    }

    fn decode(&self, bytes: Vec<u8>) -> Result<Source, Unreadable> {
        let choose = |bytes: &[u8]| match self.language() {
            Some(language)
                if language.takes_encoding_from_build()
                    && !bytes.is_ascii()
                    && let Some(label) = self.origin.setup.source_encoding(self) =>
            {
                // javac, as build tools run it, only warns of a bad byte in a comment.
                Charset::named(&label).map(|it| if it == Charset::Utf8 { Charset::loose_utf8(bytes) } else { it })
            }
            Some(language) => language.charset(bytes),
            None => Ok(Charset::guess(bytes)),
        };
        let (text, encoding) = Encoding::decode(bytes, choose)?;
        Ok(Source { text: text.into(), encoding })
    }
}
