//! The manual's own files and commands do what it says.

use crate::common::Folder;
use crate::common::pages::{Step, steps};

/// Writes the page's files and runs its commands. `…` ends what is compared of the output, and each line after it must
/// be on stderr.
fn follow(page: &str, folder: &Folder) -> usize {
    let mut commands = 0;
    for step in steps(page) {
        let (line, expected) = match &step {
            Step::Command { line, output } => (line, output.as_str()),
            Step::File { path, text } => {
                folder.write(path, text);
                continue;
            }
        };
        let run = folder.portwright(line.strip_prefix("portwright ").expect(line)).exits(0);
        let output = run.text();
        let (start, notes) = expected.split_once('…').unzip();
        let shown = start.map_or(output.trim_end(), |start| &output[..output.floor_char_boundary(start.len())]);
        assert_eq!(shown, start.unwrap_or(expected), "{page}: {line}");
        for note in notes.unwrap_or("").lines() {
            assert!(run.stderr.contains(note), "{page}: `{note}` is not in\n{}", run.stderr);
        }
        commands += 1;
    }
    commands
}

#[test]
fn the_guide_to_writing_rules() {
    assert!(follow("docs/writing-rules.md", &Folder::new::<&str, &str>([])) >= 8);
}

#[test]
fn the_guide_to_writing_an_upgrade() {
    assert_eq!(follow("docs/upgrade-packs.md", &Folder::new::<&str, &str>([])), 1);
}

#[test]
fn the_readme() {
    assert_eq!(follow("README.md", &Folder::new::<&str, &str>([])), 1);
}

#[test]
fn a_contributors_first_rule() {
    assert_eq!(follow("CONTRIBUTING.md", &Folder::new::<&str, &str>([])), 1);
}

#[test]
fn each_command_has_a_man_page_with_its_flags() {
    let folder = Folder::new::<&str, &str>([]);
    folder.portwright("man man1").exits(0);
    let page = |name: &str| std::fs::read_to_string(folder.path().join("man1").join(name)).unwrap();
    assert!(page("portwright.1").contains(r"portwright\-migrate(1)"));
    assert!(page("portwright-rewrite.1").contains(r"\-\-write"));
}

#[test]
fn the_pages_on_planning_and_on_finding_code() {
    for page in ["docs/plan.md", "docs/jump.md", "docs/locate.md"] {
        assert_eq!(follow(page, &Folder::new::<&str, &str>([])), 1);
    }
}
