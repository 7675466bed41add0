//! Git is run the same way inside a hook, and whatever the user's settings are.

use std::os::unix::fs::PermissionsExt;

use crate::common::Folder;

/// Commits a new file in a linked worktree, whose hook runs `portwright` with git's variables set.
fn commit_through_hook(project: &Folder, arguments: &str) {
    let outside = tempfile::tempdir().unwrap();
    let (linked, hook) = (outside.path().join("linked"), project.path().join(".git/hooks/pre-commit"));
    project.git(&format!("worktree add -q -b feature {}", linked.display()));
    let command =
        format!("XDG_CACHE_HOME={} {} {arguments}", outside.path().display(), env!("CARGO_BIN_EXE_portwright"));
    project.write(&hook, format!("#!/bin/sh\n{command}\n"));
    std::fs::set_permissions(hook, std::fs::Permissions::from_mode(0o755)).unwrap();
    std::fs::write(linked.join("svc/b.py"), "y = 2\n").unwrap();
    let in_worktree = |arguments: &str| project.git(&format!("-C {} {arguments}", linked.display())).text();
    in_worktree("add -A");
    in_worktree("commit -qm mine");
    assert_eq!(in_worktree("symbolic-ref HEAD"), "refs/heads/feature\n");
    assert_eq!(project.git("config core.bare").text(), "false\n");
    project.git("cat-file -e feature:svc/b.py");
}

#[test]
fn a_pack_is_fetched_inside_a_hook_without_touching_the_checkout() {
    let pack = Folder::new([("no-eval.yml", "id: no-eval\nlanguage: python\nrule: {pattern: eval($A)}\n")]);
    let project = Folder::new([("svc/a.py", "x = 1\n")]);
    pack.commit();
    project.commit();
    let pin = pack.git("rev-parse HEAD").text();
    commit_through_hook(&project, &format!("scan --pack file://{}#{}", pack.path().display(), pin.trim()));
}

#[test]
fn since_knows_the_old_sites_of_a_subfolder_inside_a_hook() {
    let project = Folder::new([("svc/portwright.toml", "packs = [\"python3\"]\n"), ("svc/a.py", "print \"old\"\n")]);
    project.commit();
    commit_through_hook(&project, "scan svc --since HEAD");
}

#[test]
fn the_user_s_settings_do_not_change_what_git_tells_us() {
    let project = Folder::new([("é.py", "print \"old\"\n")]);
    project.commit();
    for setting in
        ["color.ui always", "diff.external false", "diff.orderFile missing", "diff.noprefix true", "status.branch true"]
    {
        project.git(&format!("config {setting}"));
    }
    project.write("é.py", "print \"old\"\nprint \"new\"\n");
    let found = project.portwright("scan --pack python3 --since HEAD --format json").exits(1).json();
    assert!(found["matches"].as_array().unwrap().iter().all(|found| found["line"] == 2), "{found}");
    project.git("-c diff.orderFile=/dev/null commit -qam new");
    // It gets past the check for work that is not committed.
    let refused = project.portwright("migrate . --target python3 --cache .git/cache --folder missing").exits(2).stderr;
    assert!(refused.contains("has no folder missing"), "{refused}");
}
