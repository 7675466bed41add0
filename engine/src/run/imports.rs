//! Settles the imports that a phase's changes asked for or let go.

use std::collections::{BTreeMap, BTreeSet};

use super::{apply, batches};
use crate::base::{FileId, Refusal};
use crate::edit::{Change, Part};
use crate::language::ImportRequest;
use crate::project::history::Author;
use crate::project::{File, Project};
use crate::rule::Place;

/// For each file whose imports may have to change: the first change that said so, and the names released.
#[derive(Default)]
pub(super) struct Unsettled(BTreeMap<FileId, (Cause, BTreeSet<String>)>);

#[derive(Clone)]
pub(super) struct Cause {
    pub author: Author,
    pub place: Place,
}

impl Unsettled {
    pub fn note(&mut self, change: &Change, author: &Author, place: &Place) {
        let with_symbols =
            change.edits.iter().filter(|edit| edit.parts.iter().any(|part| matches!(part, Part::Symbol { .. })));
        // A name is released only where the change edits, since other files may be protected.
        let released = change.released.iter().filter(|(file, _)| change.edits.iter().any(|edit| edit.file == *file));
        for (file, name) in
            with_symbols.map(|edit| (edit.file, None)).chain(released.map(|(file, name)| (*file, Some(name))))
        {
            let cause = || (Cause { author: author.clone(), place: place.clone() }, BTreeSet::new());
            self.0.entry(file).or_insert_with(cause).1.extend(name.cloned());
        }
    }

    /// The next snapshot, and the causes whose imports could not be written.
    pub fn settle(self, project: &Project) -> (Project, Vec<(Cause, Refusal)>) {
        if self.0.is_empty() {
            return (project.clone(), Vec::new());
        }
        let outcomes = batches::map(project, &Vec::from_iter(self.0), |project, (id, (cause, released))| {
            (settle_file(project, project.file(*id), &cause.author, released), cause.clone())
        });
        let mut failures = Vec::new();
        let files: Vec<_> = outcomes
            .into_iter()
            .filter_map(|(outcome, cause)| outcome.map_err(|refusal| failures.push((cause, refusal))).ok()?)
            .collect();
        (project.with_files(files), failures)
    }
}

fn settle_file(
    project: &Project,
    file: &File,
    author: &Author,
    released: &BTreeSet<String>,
) -> Result<Option<File>, Refusal> {
    let (Some(history), Ok(text)) = (file.history(), file.text()) else { return Ok(None) };
    let wanted = history.symbols().map(|(range, name)| (range, &**name)).collect();
    let request = ImportRequest { wanted, released: released.iter().map(String::as_str).collect() };
    let mut edits = Vec::new();
    if file.language().is_some_and(|language| language.semantics().may_change_imports(text, &request)) {
        let Ok(tree) = file.whole_tree(text) else { return Ok(None) };
        edits = tree.language().semantics().settle_imports(project, &tree, &request);
    }
    if edits.is_empty() && request.wanted.is_empty() {
        return Ok(None);
    }
    let authored = edits.iter().map(|edit| {
        let shortens = request
            .wanted
            .iter()
            .any(|(range, _)| range.start <= edit.range.start && edit.range.end <= range.end && !edit.range.is_empty());
        (edit, history.editor(edit.range.start).filter(|_| shortens).unwrap_or(author).clone())
    });
    let settled = apply::edited(file, &authored.collect::<Vec<_>>(), apply::Next::Settled);
    settled.map(Some).map_err(|refusal| {
        Refusal::new("import-failed", format!("the imports must be written by hand: {}", refusal.reason))
    })
}
