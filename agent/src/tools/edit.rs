//! `edit_file`. An edit parses, keeps the file's encoding and line ends, and stays among the project's own files.

use std::ops::Range;

use anyhow::{Context, Result};
use portwright_engine::project::{LOCK_FILE, SETTINGS_FILE};
use portwright_engine::source::Source;
use portwright_engine::syntax::language;
use portwright_engine::{File, Project, Text, Tree};
use regex::Regex;
use schemars::JsonSchema;
use serde::Deserialize;

use super::Kind;
use super::read::{inside, no_such_file, numbered, text_of};
use crate::files;
use crate::text::listed_in_line;

/// They tell git what to run or fetch, or tell us how to judge.
const RESERVED: [&str; 5] = [".git", ".gitmodules", ".gitattributes", SETTINGS_FILE, LOCK_FILE];

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct EditFile {
    /// The kind of failure that this mends.
    pub kind: Option<Kind>,
    /// One imperative line for the commit.
    pub why: Option<String>,
    #[serde(alias = "path")]
    file_path: String,
    /// The exact text to replace, without line numbers. Leave it out to create the file.
    #[serde(default, alias = "old_string", alias = "old_str", alias = "old_text")]
    old: String,
    #[serde(alias = "new_string", alias = "new_str", alias = "new_text")]
    new: Option<String>,
    /// Where `old` starts, if it occurs more than once.
    line: Option<usize>,
    /// Replace every occurrence.
    #[serde(default)]
    all: bool,
    /// Delete the file.
    #[serde(default)]
    delete: bool,
}

impl EditFile {
    /// Writes to the project's folder. Gives the file's path, and what was done.
    pub fn run(&self, project: &Project) -> Result<(String, String)> {
        let path = inside(project, &self.file_path)?;
        check_path(project, &path)?;
        let (file, target) = (project.find(&path), project.root().join(&path));
        match file.and_then(File::protection).map(|refusal| refusal.code).as_deref() {
            Some("outside-paths") => anyhow::bail!("{path} is excluded from the migration"),
            Some(what) => anyhow::bail!("{path} is {what} code, and the migration was not started with edit-generated"),
            None => {}
        }
        let written = || format!("cannot write {path}");
        let new = || self.new.as_deref().context("give `new`, which is empty to remove the text");
        let done = match file {
            Some(_) if self.delete => {
                anyhow::ensure!(
                    self.old.is_empty(),
                    "`delete` removes the whole file; to remove `old`, give an empty `new`"
                );
                std::fs::remove_file(&target).with_context(written)?;
                format!("Deleted {path}.")
            }
            Some(file) => {
                let (bytes, lines) = self.replace(file, new()?)?;
                std::fs::write(&target, bytes).with_context(written)?;
                format!("Edited {path} at line {lines}.")
            }
            None if self.old.is_empty() && !self.delete && !target.exists() => {
                check_syntax(&path, "", new()?)?;
                files::write(&target, new()?).with_context(written)?;
                format!("Created {path}.")
            }
            None => anyhow::bail!(no_such_file(project, &path)),
        };
        Ok((path, done))
    }

    /// The file's new bytes, and the lines where they differ.
    fn replace(&self, file: &File, new: &str) -> Result<(Vec<u8>, String)> {
        let (path, before) = (file.path(), text_of(file)?);
        anyhow::ensure!(!self.old.is_empty() || before.is_empty(), "{path} exists; give `old`, the text to replace");
        let lines: Vec<_> = self.old.replace("\r\n", "\n").split('\n').map(regex::escape).collect();
        let mut places: Vec<Range<usize>> =
            Regex::new(&lines.join(r"\r?\n"))?.find_iter(before).map(|at| at.range()).collect();
        anyhow::ensure!(!places.is_empty(), "`old` is not in {path}.{}", nearest(before, &self.old));
        let line_of = |place: &Range<usize>| before.position(place.start).line;
        let lines_of = |places: &[Range<usize>]| listed_in_line(places.iter().map(|at| line_of(at).to_string()), 20);
        if places.len() > 1 && !self.all {
            let lines = lines_of(&places);
            places.retain(|place| Some(line_of(place)) == self.line);
            anyhow::ensure!(places.len() == 1, "`old` occurs at lines {lines}; give more of it, or `line`, or `all`");
        }
        let mut after = before.to_string();
        for place in places.iter().rev() {
            after.replace_range(place.clone(), &with_line_ends(new, before.newline(place.start)));
        }
        anyhow::ensure!(after != **before, "`new` is the same as `old`");
        check_syntax(path, before, &after)?;
        let Source { encoding, .. } = file.read()?;
        let bytes = encoding.encode(&after).with_context(|| {
            format!("{path} is in {}, which cannot hold a character of `new`; write an escape", encoding.charset.name())
        })?;
        Ok((bytes, lines_of(&places)))
    }
}

pub(crate) fn with_line_ends(text: &str, newline: &str) -> String {
    text.replace("\r\n", "\n").replace('\n', newline)
}

/// Refuses a path that no model may write to.
pub(crate) fn check_path(project: &Project, path: &str) -> Result<()> {
    let mut place = project.root().to_owned();
    for part in path.split('/') {
        // Some file systems ignore case, and dots and blanks at the end.
        let is_reserved = RESERVED.iter().any(|name| name.eq_ignore_ascii_case(part.trim_end_matches(['.', ' '])));
        anyhow::ensure!(!is_reserved, "{path} belongs to git or to Portwright, and may not be edited");
        anyhow::ensure!(!part.contains(char::is_control), "a file's name may not hold control characters");
        place.push(part);
        anyhow::ensure!(!place.is_symlink(), "{path} leads through a link; edit the file that it points to");
        anyhow::ensure!(place == project.root() || !place.join(".git").exists(), "{path} is in a submodule");
    }
    anyhow::ensure!(!place.is_dir(), "{path} is a folder");
    Ok(())
}

/// Refuses text that has more syntax errors than the file had.
pub(crate) fn check_syntax(path: &str, before: &str, after: &str) -> Result<()> {
    let Some(language) = language::of_file(path.as_ref(), || after.lines().next().map(str::to_owned)) else {
        return Ok(());
    };
    let tree = Tree::parse(language, after)?;
    let errors: Vec<_> = tree.faults().map(|(node, _)| node.start()).collect();
    if errors.is_empty() || errors.len() <= Tree::parse(language, before)?.faults().count() {
        return Ok(());
    }
    let edited = before.bytes().zip(after.bytes()).take_while(|(old, new)| old == new).count();
    let line = tree.text().position(errors.into_iter().min_by_key(|at| at.abs_diff(edited)).unwrap_or(0)).line;
    anyhow::bail!("{path} would not parse near line {line}:\n{}", numbered(after, line.saturating_sub(2)..=line + 2))
}

/// The lines that the model most likely meant.
fn nearest(text: &Text, old: &str) -> String {
    let lines: Vec<_> = text.lines().map(str::trim).collect();
    let (skipped, first) =
        old.lines().map(str::trim).enumerate().find(|(_, line)| !line.is_empty()).unwrap_or_default();
    let close = similar::get_close_matches(first, &lines, 1, 0.6);
    let Some(index) = lines.iter().position(|line| close.contains(line)) else { return String::new() };
    let start = index.saturating_sub(skipped) + 1;
    format!(" The nearest text is:\n{}", numbered(text, start..=start + old.lines().count().min(30)))
}
