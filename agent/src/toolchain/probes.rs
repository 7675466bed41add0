//! Watches each assertion while the tests run.
//!
//! A test file gets a twin in which a probe stands round each assertion, on the same line. The test runner is given the
//! twin when it loads the file. The file itself stays as it is, for linters and for tests that read it.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use anyhow::Result;
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::Runner;
use super::source_files::Source;
use crate::code::{self, Shape, SourceFile};
use crate::files::{self, text_of};

/// What became of the assertions of one test file, by their places in it.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Watched {
    /// Those that ran to their end at least once.
    pub held: BTreeSet<usize>,
    /// Those that raised an error at least once.
    pub failed: BTreeSet<usize>,
}

/// Gives what to write before and after an assertion, from its file's path, its shape and its number.
pub(super) type Wrap = fn(&str, &Shape, usize) -> (String, String);

pub(super) struct Probes {
    /// Each number's file, and its assertion there. Without one, the number tells that the file was loaded.
    numbered: Vec<(String, Option<usize>)>,
    /// The lines that the probes write: a number if the assertion held, and its negative if it failed.
    record: PathBuf,
    /// Tells the loader where the record and the twins are.
    pub listing: PathBuf,
}

impl Probes {
    /// Writes the twins of the test files among `sources` into `folder`.
    pub fn lay(runner: &Runner, sources: &[Source], folder: &Path, wrap: Wrap) -> Result<Self> {
        // Zero has no negative.
        let (mut numbered, mut twins) = (vec![Default::default()], BTreeMap::new());
        for Source { path, text, encoding } in sources.iter().filter(|source| code::is_test_path(&source.path)) {
            let Some(file) = SourceFile::of(path, text) else { continue };
            let (loaded, mut insertions) = (numbered.len(), Vec::new());
            numbered.push((path.clone(), None));
            for (place, assertion) in file.assertions() {
                let (Shape::Statement(range) | Shape::Expression(range)) = &assertion.shape else { continue };
                let (before, after) = wrap(path, &assertion.shape, numbered.len());
                let gap = if text[..range.start].ends_with(char::is_alphanumeric) { " " } else { "" };
                // At one offset, ends come before starts, and of two ends the inner one first.
                insertions.push((range.start, 1, 0, format!("{gap}{before}")));
                insertions.push((range.end, 0, range.len(), after));
                numbered.push((path.clone(), Some(*place)));
            }
            insertions.sort_unstable();
            let (mut twin, mut copied) = (String::new(), 0);
            for (offset, _, _, insertion) in insertions {
                twin.extend([&text[copied..offset], &insertion]);
                copied = offset;
            }
            let Some(bytes) = encoding.encode(&(twin + &text[copied..])) else { continue };
            let twin = folder.join(format!("twins/{loaded}"));
            files::write(&twin, bytes)?;
            twins.insert(text_of(&runner.workspace.copied_project().join(path)), (text_of(&twin), loaded));
        }
        let (record, listing) = (folder.join("assertions"), folder.join("twins/listing"));
        files::write_json(&listing, &json!({ "record": record, "twins": twins }))?;
        Ok(Self { numbered, record, listing })
    }

    /// By path, for the files whose twins were loaded.
    pub fn read(&self) -> BTreeMap<String, Watched> {
        let mut watched = BTreeMap::<_, Watched>::new();
        for number in super::json_lines::<isize>(&self.record).into_iter().filter(|&number| number != 0) {
            let Some((path, place)) = self.numbered.get(number.unsigned_abs()) else { continue };
            let Watched { held, failed } = watched.entry(path.clone()).or_default();
            if number > 0 { held } else { failed }.extend(*place);
        }
        watched
    }
}
