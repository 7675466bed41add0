//! The invariants of `docs/architecture.md`, as checks of one rewrite.

use portwright_engine::run::{self, Edited, Options, Rewrite};
use portwright_engine::{File, Pack, Project, Text};

use crate::files::{self, Files};

/// Rewrites, and checks that no rule crashes, that only the reported edits are made, and that the output parses.
pub fn rewrite(packs: &[Pack], files: &Files) -> Rewrite {
    let project = files::project(files);
    let result = run::rewrite(&project, packs, &Options::default());
    let crashes: Vec<_> = result.skipped.iter().filter(|skipped| skipped.reason.contains("crash")).collect();
    assert!(crashes.is_empty(), "{crashes:?}");
    let input = as_read_by(packs, &project);
    for (path, before) in files.iter().filter(|(path, _)| result.edits.iter().any(|edit| edit.path == **path)) {
        let edits = result.edits.iter().filter(|edit| edit.path == *path);
        assert_eq!(Some(&*replay(before, edits)), result.text_of(path), "the reported edits give other text");
        if input.find(path).is_some_and(parses) {
            let output = result.project.find(path);
            assert!(output.is_some_and(parses), "the output does not parse:\n{}", result.text_of(path).unwrap_or(""));
        }
    }
    result
}

fn as_read_by(packs: &[Pack], project: &Project) -> Project {
    project.in_dialect(packs.last().and_then(|pack| pack.dialect).map(|make| make(project)))
}

pub fn parses(file: &File) -> bool {
    file.tree().is_ok_and(|tree| tree.errors().next().is_none())
}

/// Applies the edits as a program that reads the JSON would.
fn replay<'e>(before: &str, edits: impl Iterator<Item = &'e Edited>) -> String {
    let text = Text::from(before);
    let offsets: Vec<_> = before.char_indices().map(|(at, _)| at).chain([before.len()]).collect();
    let offset = |line, column| {
        offsets[offsets.partition_point(|&at| (text.position(at).line, text.position(at).column) < (line, column))]
    };
    let (mut after, mut from) = (String::new(), 0);
    for edit in edits {
        after += &before[from..offset(edit.line, edit.column)];
        after += &edit.replacement;
        from = offset(edit.end_line, edit.end_column);
    }
    after + &before[from..]
}

pub fn keeps_line_ends(result: &Rewrite) {
    let is_windows = |text: &str| text.contains("\r\n") && text.matches('\n').count() == text.matches("\r\n").count();
    for file in result.files.iter().filter(|file| file.before.as_deref().is_some_and(is_windows)) {
        assert!(!file.after.replace("\r\n", "").contains('\n'), "{} gained a bare LF:\n{:?}", file.path, &*file.after);
    }
}

/// A second run changes nothing, if the input parses.
pub fn is_final(packs: &[Pack], files: &Files, result: &Rewrite) {
    if !as_read_by(packs, &files::project(files)).files().filter(|file| file.language().is_some()).all(parses) {
        return;
    }
    let mut files = files.clone();
    files.extend(result.files.iter().map(|file| (file.path.as_str(), &*file.after)));
    let again = rewrite(packs, &files);
    assert!(again.edits.is_empty(), "a second run makes {:?} in\n{}", again.edits, files::join(files));
}
