//! What the `junit5` pack does across files, which one rule's examples cannot show.

mod build;
mod groups;

use portwright_engine::Project;
use portwright_engine::rule::Choice;
use portwright_engine::run::{self, Options, Rewrite};

const TEST: &str = "import org.junit.Test;\n\npublic class CartTest {\n    @Test\n    public void adds() {}\n}\n";

struct Migrated(Rewrite);

impl Migrated {
    fn new(files: &[(&str, &str)]) -> Self {
        Self::skipping(&[], files)
    }

    fn skipping(rules: &[&str], files: &[(&str, &str)]) -> Self {
        let choice = Choice { skip: rules.iter().map(|id| (*id).to_owned()).collect(), ..Choice::default() };
        let pack = portwright_rules::pack("junit5").unwrap();
        let result = run::rewrite(
            &Project::in_memory(files.iter().copied()),
            &[pack],
            &Options { choice, ..Options::default() },
        );
        assert!(result.skipped.is_empty(), "{}", result.skipped[0].reason);
        Self(result)
    }

    fn text(&self, path: &str) -> String {
        self.0.text_of(path).unwrap().to_string()
    }

    fn edited(&self) -> Vec<&str> {
        let mut paths: Vec<_> = self.0.edits.iter().map(|edit| edit.path.as_str()).collect();
        paths.sort_unstable();
        paths.dedup();
        paths
    }

    fn codes(&self) -> Vec<&str> {
        let mut codes: Vec<_> = self.0.leftovers.iter().map(|leftover| leftover.code.as_str()).collect();
        codes.sort_unstable();
        codes.dedup();
        codes
    }
}

#[test]
fn line_ends_and_tabs_are_the_files_own() {
    let windows = |text: &str| text.replace("    ", "\t").replace('\n', "\r\n");
    let before = indoc::indoc! {"
        public class ATest {
            @org.junit.Before
            public void a() {}

            @org.junit.Before
            public void b() {}

            @org.junit.Test(expected = Error.class, timeout = 5)
            public void fails() {
                a();

                org.junit.Assert.fail();
            }
        }
    "};
    let unix = Migrated::new(&[("ATest.java", before)]).text("ATest.java");
    assert!(
        unix.contains(
            "        assertThrows(Error.class, () -> {\n            a();\n\n            Assertions.fail();\n"
        ),
        "{unix}"
    );
    assert_eq!(Migrated::new(&[("ATest.java", &windows(before))]).text("ATest.java"), windows(&unix));
}
