//! Reading folders, settings and patches.
#![cfg(unix)]

use std::fs;
use std::os::unix::fs::PermissionsExt;

use portwright_agent::files;
use portwright_agent::host::{Git, patch};

#[test]
fn a_folder_that_cannot_be_listed_is_an_error_that_names_it() {
    let folder = tempfile::tempdir().unwrap();
    let gone = folder.path().join("gone");
    for error in [files::try_children(&gone).unwrap_err(), files::try_list(&gone).unwrap_err()] {
        assert!(error.to_string().contains("gone"), "{error}");
    }
    assert!(files::children(&gone).is_empty() && files::list(&gone).is_empty());
}

#[test]
fn settings_may_be_absent_but_not_unreadable() {
    let folder = tempfile::tempdir().unwrap();
    assert_eq!(files::read_if_present(folder.path().join(".npmrc")).unwrap(), None);
    // Unlike a file without permissions, this is unreadable for root too.
    std::os::unix::net::UnixListener::bind(folder.path().join(".npmrc")).unwrap();
    assert!(files::read_if_present(folder.path().join(".npmrc")).unwrap_err().to_string().contains(".npmrc"));
}

#[test]
fn every_kind_of_change_that_git_prints_is_read() {
    let folder = tempfile::tempdir().unwrap();
    let (git, write) =
        (Git::private(folder.path()), |name: &str, bytes: &[u8]| fs::write(folder.path().join(name), bytes).unwrap());
    git.run(["init", "--quiet"]).unwrap();
    let odd = "a \"é\"\u{1}.txt";
    for name in [odd, "binary", "gone", "mode"] {
        write(name, b"1\r\n-- caf\xe9");
    }
    git.run(["add", "."]).unwrap();
    git.run(["commit", "--quiet", "-m", "First"]).unwrap();
    write(odd, b"1\r\n++ b/x\n@@ -1 +1 @@");
    write("binary", b"\0\x01");
    write("empty", b"");
    fs::remove_file(folder.path().join("gone")).unwrap();
    fs::set_permissions(folder.path().join("mode"), fs::Permissions::from_mode(0o755)).unwrap();
    git.run(["add", "."]).unwrap();

    let printed = git.diff(&["--binary", "--cached"]).unwrap();
    let read: Vec<_> = patch::of_git(&printed).map(Result::unwrap).collect();
    assert_eq!(
        Vec::from_iter(read.iter().map(|file| (&*file.path, file.is_new, file.hunks.len()))),
        [(odd, false, 1), ("binary", false, 0), ("empty", true, 0), ("gone", false, 1), ("mode", false, 0)]
    );
    let hunk = &read[0].hunks[0];
    let lines = [(' ', "1"), ('-', "-- caf\u{fffd}"), ('+', "++ b/x"), ('+', "@@ -1 +1 @@")];
    assert_eq!((hunk.old, hunk.new), ((1, 2), (1, 3)));
    assert_eq!(hunk.lines, lines.map(|(sign, text)| (sign, text.to_owned())));
    let changed: Vec<_> = patch::unified(&printed).map(|file| file.unwrap().path).collect();
    assert_eq!((changed, patch::of_git(b"").count()), (vec![odd.to_owned(), "gone".to_owned()], 0));
}
