//! The one reader of patches.

use anyhow::Result;
use diffy::Line;
use diffy::patch_set::{FileOperation, ParseOptions, PatchSet};

/// What a patch does to one file.
pub struct FilePatch {
    /// Before the patch, unless that creates the file.
    pub path: String,
    pub is_new: bool,
    /// None if the file is binary, or only its mode changes.
    pub hunks: Vec<Hunk>,
}

pub struct Hunk {
    /// As its header has them: the first line and the number of lines. With no lines, the line before.
    pub old: (usize, usize),
    pub new: (usize, usize),
    /// Each with its sign, `' '`, `'-'` or `'+'`, and without its line end.
    pub lines: Vec<(char, String)>,
}

/// Each file of what `git diff` prints.
pub fn of_git(patch: &[u8]) -> impl Iterator<Item = Result<FilePatch>> {
    read(patch, ParseOptions::gitdiff())
}

/// Each file with changed lines, of a unified diff by any tool.
pub fn unified(patch: &[u8]) -> impl Iterator<Item = Result<FilePatch>> {
    read(patch, ParseOptions::unidiff())
}

fn read(patch: &[u8], format: ParseOptions) -> impl Iterator<Item = Result<FilePatch>> {
    PatchSet::parse_bytes(patch, format).take_while(|_| !patch.trim_ascii().is_empty()).map(|file| {
        let file = file?;
        let (path, prefix): (_, &[u8]) = match file.operation() {
            FileOperation::Create(path) => (path, b"b/"),
            FileOperation::Delete(path) | FileOperation::Modify { original: path, .. } => (path, b"a/"),
            FileOperation::Rename { from, .. } | FileOperation::Copy { from, .. } => (from, b""),
        };
        let path = String::from_utf8_lossy(path.strip_prefix(prefix).unwrap_or(path)).into_owned();
        let hunks = file.patch().as_text().into_iter().flat_map(|text| text.hunks()).map(hunk).collect();
        Ok(FilePatch { path, is_new: file.operation().is_create(), hunks })
    })
}

fn hunk(hunk: &diffy::Hunk<[u8]>) -> Hunk {
    let lines = hunk.lines().iter().map(|line| {
        let (sign, bytes) = match line {
            Line::Context(bytes) => (' ', bytes),
            Line::Delete(bytes) => ('-', bytes),
            Line::Insert(bytes) => ('+', bytes),
        };
        (sign, String::from_utf8_lossy(bytes).lines().collect())
    });
    let [old, new] = [hunk.old_range(), hunk.new_range()].map(|range| (range.start(), range.len()));
    Hunk { old, new, lines: lines.collect() }
}
