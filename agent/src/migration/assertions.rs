//! Hands the gate the versions of the test files between which it compares assertions.

use std::cell::LazyCell;
use std::collections::BTreeSet;

use anyhow::Result;

use super::Migration;
use crate::code::outputs::{is_snapshot, may_have_doctests};
use crate::code::{self, Family, Suite};
use crate::gate::{self, Execution, Expected, Renames, Run};
use crate::outcome::{ChangedAssertion, Origin};
use crate::toolchain::Build;
use crate::workspace::Workspace;

impl Migration<'_> {
    /// The last commit up to which only built-in rules have made edits.
    fn last_trusted(&self) -> &str {
        let Workspace { base, start, .. } = self.workspace();
        // Our commits may stand on a branch that someone else has written.
        let keeps_tests = base == start
            || self
                .workspace()
                .changed_paths(base, start)
                .is_ok_and(|paths| !paths.iter().any(|it| code::is_test_path(it)));
        let trusted =
            self.attempt.history.iter().take_while(|(it, _)| keeps_tests && it.origin == Some(Origin::BuiltIn));
        trusted.last().map_or(&self.workspace().base, |(commit, _)| &commit.id)
    }

    /// The tests that the built-in rules renamed.
    pub(super) fn renames(&self) -> Result<Renames> {
        let (base, trusted) = (&self.workspace().base, self.last_trusted());
        let mut paths = self.workspace().changed_paths(base, trusted)?;
        paths.retain(|path| code::is_test_path(path));
        Ok(gate::renames(&self.suite(base, &paths), &self.suite(trusted, &paths)))
    }

    /// What anyone but a built-in rule has changed in the assertions, by their text.
    pub(super) fn changed_assertions(&self, head: &str) -> Result<Vec<ChangedAssertion>> {
        let (base, trusted) = (&self.workspace().base, self.last_trusted());
        let paths = self.workspace().changed_paths(trusted, head)?;
        let original = self.suite(base, &paths);
        let mut expected = Expected::of(&original);
        expected.trust(&original, &self.suite(trusted, &paths));
        let commits = self.attempt.history.iter().map(|(commit, _)| commit);
        let parents = [&self.workspace().start].into_iter().chain(commits.clone().map(|commit| &commit.id));
        for (parent, commit) in parents.zip(commits).skip_while(|(parent, _)| trusted != base && *parent != trusted) {
            let cleared = match commit.origin {
                Some(Origin::BuiltIn) => &paths[..],
                Some(Origin::Derived) => self.attempt.only_renamed.get(parent).map_or(&[][..], Vec::as_slice),
                _ => continue,
            };
            expected.trust(&self.suite(parent, cleared), &self.suite(&commit.id, cleared));
        }
        let tests = self.test_paths()?;
        let called = LazyCell::new(|| {
            let suite = self.suite(trusted, &tests);
            let assertions = suite.0.values().flat_map(|file| file.assertions());
            assertions.flat_map(|(_, assertion)| assertion.calls.clone()).collect::<BTreeSet<_>>()
        });
        let mut changes = expected.check(&self.suite(head, &paths), |name| called.contains(name));
        let runs_doctests = LazyCell::new(|| self.runs_doctests(&tests));
        for path in paths.iter().filter(|path| is_snapshot(path) || (may_have_doctests(path) && *runs_doctests)) {
            let versions =
                [base, trusted, head].map(|commit| self.workspace().read_at(commit, path).map(|text| text + "\n"));
            // Of a file that is gone, the tests are gone too, which another check tells.
            if let [Some(base), Some(ruled), Some(now)] = &versions {
                changes.extend(gate::changed_outputs(path, [base, ruled, now]));
            }
        }
        Ok(changes)
    }

    /// Whether the tests, their settings or their command name doctest. If not, examples are only documentation.
    fn runs_doctests(&self, tests: &[String]) -> bool {
        let settings = ["setup.cfg", "tox.ini", "pytest.ini", "pyproject.toml", ".travis.yml", "Makefile"];
        let mut files = settings.into_iter().chain(tests.iter().map(String::as_str));
        let mentions = |text: &String| text.contains("doctest");
        self.plan.family == Family::Python
            && (self.runner.settings.test.iter().any(mentions)
                || files.any(|path| self.workspace().read_at(&self.workspace().base, path).iter().any(mentions)))
    }

    /// Which of the assertions that held at baseline no longer do.
    pub(super) fn execution(&self, head: &str, build: &Build, renames: &Renames) -> Result<Execution> {
        let base = &self.workspace().base;
        let mut paths = self.workspace().changed_paths(base, head)?;
        paths.retain(|path| code::is_test_path(path));
        paths.extend(gate::needs_a_look(&self.baseline, build).cloned());
        paths.sort_unstable();
        paths.dedup();
        let (before, now, tests) = (self.suite(base, &paths), self.suite(head, &paths), self.test_paths()?);
        let (before, now) = (Run { build: &self.baseline, suite: &before }, Run { build, suite: &now });
        Ok(Execution::of(before, now, renames, || self.suite(head, &tests)))
    }

    fn test_paths(&self) -> Result<Vec<String>> {
        Ok(self.workspace().tracked()?.into_iter().filter(|path| code::is_test_path(path)).collect())
    }

    fn suite(&self, commit: &str, paths: &[String]) -> Suite {
        let read = |path: &String| Some((path.clone(), code::decode(self.workspace().bytes_at(commit, path)?)?.0));
        let sources = paths.iter().filter(|path| Family::of(path, || None).is_some());
        Suite::of(&sources.filter_map(read).collect::<Vec<_>>())
    }
}
