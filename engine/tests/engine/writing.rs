//! Files on disk are replaced whole, together, and only if nobody else has changed them.

use std::fs;
use std::path::Path;

use portwright_engine::output::{self, JOURNAL_FILE};
use portwright_engine::run::{self, Rewrite};
use portwright_engine::{Change, Edit, Meta, Pack, Project, Safety};

use crate::on_name;

/// `a.py` and `b.py` share a change; `c.py` has its own.
fn prepare() -> (tempfile::TempDir, Rewrite) {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in [("a.py", "old\n"), ("b.py", "x\n"), ("c.py", "old\n")] {
        fs::write(folder.path().join(name), text).unwrap();
    }
    let rule = on_name(Meta::new("rename", Safety::Safe, ""), "old", |node, context| {
        let mut change = Change::from(Edit::replace(node, "new"));
        if context.project().file(node.file()).path() == "a.py" {
            change = change.and(Edit::text(context.project().find("b.py").unwrap().id(), 0..1, "y"));
        }
        context.rewrite(node, change);
    });
    let project = Project::open(folder.path(), &Default::default()).unwrap();
    (folder, run::rewrite(&project, &[Pack::new("test", "", vec![rule])], &Default::default()))
}

/// The text of every file, hidden ones too, by name.
fn texts(folder: &Path) -> Vec<String> {
    let mut paths: Vec<_> = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    paths.iter().map(|path| fs::read_to_string(path).unwrap_or_default()).collect()
}

#[test]
fn leaves_nothing_but_the_files() {
    let (folder, mut rewrite) = prepare();
    output::write(&mut rewrite).unwrap();
    assert_eq!(texts(folder.path()), ["new\n", "y\n", "new\n"]);
}

#[test]
fn a_file_that_changed_meanwhile_is_kept_with_its_whole_change() {
    let (folder, mut rewrite) = prepare();
    fs::write(folder.path().join("b.py"), "z\n").unwrap();
    output::write(&mut rewrite).unwrap();
    assert_eq!(texts(folder.path()), ["old\n", "z\n", "new\n"]);
    let skipped: Vec<_> =
        rewrite.skipped.iter().map(|skipped| format!("{} {}", skipped.path, skipped.reason)).collect();
    assert_eq!(
        skipped,
        ["a.py changes only together with b.py, which was not written", "b.py changed on disk during the run"]
    );
    assert!(rewrite.edits.iter().all(|edit| edit.path == "c.py"));
}

/// The folder as a kill leaves it: `a.py` is renamed if all were staged, and the others are not.
fn interrupted(all_staged: bool) -> tempfile::TempDir {
    let (folder, _) = prepare();
    let hash = |text: &str| xxhash_rust::xxh3::xxh3_64(text.as_bytes());
    let files = [("a.py", "old\n", "new\n"), ("b.py", "x\n", "y\n"), ("c.py", "old\n", "new\n")].map(
        |(path, before, after)| {
            let staged = format!(".{:016x}.portwright-new", hash(path));
            fs::write(folder.path().join(if all_staged && path == "a.py" { path } else { &staged }), after).unwrap();
            serde_json::json!({ "path": path, "before": hash(before) })
        },
    );
    let journal = format!(
        "{}\n{}",
        serde_json::json!({ "version": 1, "files": files }),
        if all_staged { "staged\n" } else { "" }
    );
    fs::write(folder.path().join(JOURNAL_FILE), journal).unwrap();
    folder
}

#[test]
fn the_next_run_finishes_a_write_that_was_all_staged() {
    let folder = interrupted(true);
    fs::write(folder.path().join("c.py"), "edited since\n").unwrap();
    let recovery = output::recover(folder.path()).unwrap();
    assert_eq!(recovery.finished, ["a.py", "b.py"].map(Path::new));
    assert_eq!(recovery.taken_back, [("c.py".into(), "changed on disk during the run".to_owned())]);
    assert_eq!(texts(folder.path()), ["new\n", "y\n", "edited since\n"]);
}

#[test]
fn the_next_run_undoes_a_write_that_was_not() {
    let folder = interrupted(false);
    let recovery = output::recover(folder.path()).unwrap();
    assert_eq!((recovery.finished.len(), recovery.taken_back.len()), (0, 3));
    assert_eq!(texts(folder.path()), ["old\n", "x\n", "old\n"]);
}

/// Recovers one change to `a.py` and `b.py`, given the text of each file and of what is staged beside it.
fn recovered(files: [(&str, &str); 2]) -> (Vec<String>, usize) {
    let folder = tempfile::tempdir().unwrap();
    let hash = |text: &str| xxhash_rust::xxh3::xxh3_64(text.as_bytes());
    let entries = ["a.py", "b.py"].into_iter().zip(files).map(|(path, (text, staged))| {
        fs::write(folder.path().join(path), text).unwrap();
        fs::write(folder.path().join(format!(".{:016x}.portwright-new", hash(path))), staged).unwrap();
        serde_json::json!({ "path": path, "before": hash("old"), "after": hash("new"), "change": 0 })
    });
    let header = serde_json::json!({ "version": 1, "files": entries.collect::<Vec<_>>() });
    fs::write(folder.path().join(JOURNAL_FILE), format!("{header}\nstaged\n")).unwrap();
    let recovery = output::recover(folder.path()).unwrap();
    assert_eq!(recovery.finished.len() + recovery.taken_back.len(), 2);
    (texts(folder.path()), recovery.finished.len())
}

#[test]
fn a_half_made_change_is_finished_whole_or_taken_back_whole() {
    let (swapped, waiting) = (("new", "old"), ("old", "new"));
    for (files, expected, finished) in [
        ([swapped, waiting], ["new", "new"], 2),
        ([("new, edited", "old"), waiting], ["new, edited", "new"], 2),
        ([swapped, ("saved", "new")], ["old", "saved"], 0),
        // The save came just before the swap, which displaced it.
        ([swapped, ("new", "saved")], ["old", "saved"], 0),
        ([waiting, ("new", "saved")], ["old", "saved"], 0),
    ] {
        assert_eq!(recovered(files), (expected.map(str::to_owned).to_vec(), finished), "{files:?}");
    }
}

#[test]
fn a_journal_that_points_outside_is_refused() {
    for path in ["../outside.py", "/outside.py", ".git/config", ""] {
        let folder = tempfile::tempdir().unwrap();
        let journal = serde_json::json!({ "version": 1, "files": [{ "path": path, "before": null }] });
        fs::write(folder.path().join(JOURNAL_FILE), format!("{journal}\nstaged\n")).unwrap();
        assert!(matches!(output::recover(folder.path()), Err(output::WriteError::BadJournal(_))), "{path}");
    }
}
