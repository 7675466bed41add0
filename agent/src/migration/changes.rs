//! Says what the branch changes and why: the edits of each rule on the branch's lines, and the versions that moved.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;
use portwright_engine::Safety;
use portwright_engine::project::LOCK_FILE;
use portwright_engine::run::Edited;

use super::Migration;
use super::stated::Stated;
use crate::files::file_name;
use crate::outcome::{Author, Caveat, Example, Lines, RuleChanges, Upgrade, VersionChange};
use crate::text::{one_line, regex};
use crate::trace::hunks::{self, Diff, Layer};

/// Of the first lines that a rule edits, a few are read for an example. Each costs a call of git.
const MOST_EXAMPLES: usize = 4;
const MOST_CANDIDATES: usize = 40;
const LONGEST_EXAMPLE: usize = 110;

/// An edit of a rule that the branch still has.
struct Kept<'l> {
    edit: &'l Edited,
    /// Its commit's place in the history.
    layer: usize,
    /// On the branch.
    line: usize,
}

/// The fields of the outcome that have these names.
pub(super) struct Account {
    pub changes: Vec<RuleChanges>,
    pub versions: Vec<VersionChange>,
    pub dependencies: BTreeMap<String, Option<String>>,
}

/// No rule writes the lock, and yet the reader finds it in the diff.
fn lock_written(whole: &Diff) -> Option<RuleChanges> {
    let why =
        "This file records which files are ported, so that a second run does not read them as Python 2.".to_owned();
    let lines = [(whole.get_key_value(LOCK_FILE)?.0.clone(), [1].into())].into();
    Some(RuleChanges { rule: LOCK_FILE.to_owned(), why, cause: None, lines, example: None, caveats: Vec::new() })
}

impl Migration<'_> {
    /// `whole` is the branch's diff. `upgrades` have their own reasons, so they are not among the versions.
    pub(super) fn account(&self, whole: &Diff, upgrades: &[Upgrade]) -> Result<Account> {
        let layers: Vec<_> = self.attempt.history.iter().map(|(_, layer)| &**layer).collect();
        let mut kept = kept_edits(&layers, whole);
        let of_libraries: Vec<_> =
            upgrades.iter().filter_map(|it| portwright_rules::of_library(&it.component)).collect();
        let rules = self.plan.packs.iter().chain(&of_libraries).flat_map(|pack| &pack.rules).map(|rule| rule.meta());
        let metas: BTreeMap<_, _> = rules.map(|meta| (&*meta.id, meta)).collect();
        let why = |edit: &Edited| metas.get(&*edit.rule).map(|meta| meta.message.clone());

        let Stated { moved, dependencies } = self.stated_versions(whole)?;
        let own: BTreeSet<_> = moved.iter().filter(|(_, is_own)| *is_own).map(|(it, _)| it.to.clone()).collect();
        let mut versions = Vec::new();
        for (version, is_own) in moved {
            let writer = writer_of(&version, &kept);
            // A library that a parent or a BOM manages is told only if an edit overrides its version.
            let is_told = is_own || (writer.is_some() && !own.contains(&version.to));
            // A plugin is known by its artifact alone.
            let is_it = |it: &Upgrade| {
                it.component == version.component || it.component.ends_with(&format!(":{}", version.component))
            };
            if is_told && !upgrades.iter().any(is_it) {
                versions.push(VersionChange { why: writer.and_then(|it| why(it.edit)), ..version });
            }
        }
        versions.extend(self.attempt.raised_floor.clone().filter(|_| !self.only_judges));
        // A raised version is told once, with its name.
        let raised: BTreeSet<_> =
            versions.iter().filter(|it| it.from.is_some()).filter_map(|it| it.to.as_deref()).collect();
        kept.retain(|it| !raised.contains(it.edit.replacement.trim()));

        let mut by_rule = BTreeMap::<_, Vec<_>>::new();
        kept.iter().for_each(|it| by_rule.entry(&*it.edit.rule).or_default().push(it));
        let mut changes = Vec::new();
        for (rule, edits) in by_rule {
            let is_derived = matches!(layers[edits[0].layer].author, Author::Derived { .. });
            let Some(meta) = metas.get(rule).filter(|_| !is_derived) else { continue };
            let commits = edits.iter().map(|it| &self.attempt.history[it.layer].0);
            let cause = commits.filter_map(|commit| commit.reason.clone()).next();
            let caveats = self.caveats(meta.corner.as_deref().unwrap_or(""), &edits);
            let (lines, example) = (lines_of(edits.iter().copied()), self.example(&edits));
            changes.push((
                edits[0].layer,
                RuleChanges { rule: rule.to_owned(), why: meta.message.clone(), cause, lines, example, caveats },
            ));
        }
        changes.sort_by_key(|(layer, _)| *layer);
        let changes = changes.into_iter().map(|(_, changes)| changes).chain(lock_written(whole)).collect();
        Ok(Account { changes, versions, dependencies })
    }

    fn text_before(&self, layer: usize, path: &str) -> String {
        self.workspace().read_at(&format!("{}^", self.attempt.history[layer].0.id), path).unwrap_or_default()
    }

    /// One short line before and after a rule's edits on it. An import says less than the code that uses it.
    fn example(&self, edits: &[&Kept]) -> Option<Example> {
        // A rule that ran again has edited what it wrote before.
        let last = edits.iter().map(|it| it.layer).max()?;
        let lines = edits.chunk_by(|a, b| (a.layer, &a.edit.path, a.edit.line) == (b.layer, &b.edit.path, b.edit.line));
        // A line that another rule edits too would be shown half migrated.
        let is_plain = |&&Kept { edit, layer, .. }: &&Kept| {
            let is_near = |it: &&Edited| it.path == edit.path && (it.line..=it.end_line).contains(&edit.line);
            let mut near = self.attempt.history[layer].1.edits.iter().filter(is_near);
            near.all(|it| it.rule == edit.rule && it.line == it.end_line)
        };
        let lines =
            lines.take(MOST_CANDIDATES).filter(|line| line[0].layer == last && is_plain(&line[0])).take(MOST_EXAMPLES);
        let examples = lines.filter_map(|line| {
            let Kept { edit, layer, .. } = line[0];
            let text = self.text_before(*layer, &edit.path);
            let old = text.trim_start_matches('\u{feff}').lines().nth(edit.line - 1)?;
            let mut new: Vec<_> = old.chars().collect();
            for Kept { edit, .. } in line.iter().rev() {
                let range = edit.column - 1..edit.end_column - 1;
                new.get(range.clone())?;
                new.splice(range, edit.replacement.chars());
            }
            let shown = |code: &str| one_line(&self.runner.secrets.mask(code), usize::MAX);
            let (mut old, mut new) = (shown(old), shown(&String::from_iter(new)));
            if edit.replacement.contains('\n') && (edit.column, line.len()) == (edit.end_column, 1) {
                (old, new) = (String::new(), shown(&edit.replacement));
            } else if let Some(added) = new.strip_prefix(&old).or(new.strip_suffix(&old))
                && edit.replacement.contains('\n')
            {
                (old, new) = (String::new(), added.trim().to_owned());
            }
            (old != new && !new.is_empty() && old.len().max(new.len()) <= LONGEST_EXAMPLE)
                .then_some(Example { old, new })
        });
        examples.min_by_key(|it| ["import ", "from "].iter().any(|start| it.new.starts_with(start)))
    }

    /// The parts of a rule's `corner` that apply to these edits, each with the lines that it applies to.
    fn caveats(&self, corner: &str, edits: &[&Kept]) -> Vec<Caveat> {
        let (general, by_name) = split_caveats(corner);
        let mut changes = BTreeMap::<_, Vec<_>>::new();
        for &it in edits.iter().filter(|it| it.edit.safety == Safety::Review) {
            changes.entry((it.layer, it.edit.change)).or_default().push(it);
        }
        let mut earlier = BTreeMap::new();
        let mut found = BTreeMap::<_, Vec<_>>::new();
        for change in changes.into_values() {
            found.entry(general.clone()).or_default().extend(&change);
            if by_name.is_empty() {
                continue;
            }
            let mut code = String::new();
            for Kept { edit, layer, .. } in &change {
                let text = earlier.entry((*layer, &edit.path)).or_insert_with(|| self.text_before(*layer, &edit.path));
                code.extend(text.split_inclusive('\n').take(edit.end_line).skip(edit.line - 1));
                code += &format!(" {} {}\n", edit.replacement, file_name(&edit.path));
            }
            for (name, text) in &by_name {
                if has_word(&code, name.rsplit('.').next().unwrap_or(name)) {
                    found.entry(format!("`{name}`: {text}.")).or_default().extend(&change);
                }
            }
        }
        found.remove("");
        found.into_iter().map(|(text, edits)| Caveat { text, lines: lines_of(edits.into_iter()) }).collect()
    }
}

/// The edit that wrote a new version, or the name of a new dependency.
fn writer_of<'k>(VersionChange { component, from, to, .. }: &VersionChange, kept: &'k [Kept]) -> Option<&'k Kept<'k>> {
    let (name, to) = (component.rsplit(':').next()?, to.as_deref()?);
    let rank = |Kept { edit, .. }: &Kept| {
        let (has_name, has_version) = (has_word(&edit.replacement, name), has_word(&edit.replacement, to));
        // A name alone is the evidence for what was added, and no evidence for what a parent has raised.
        let is_added = has_name && from.is_none();
        (has_name && has_version, is_added, edit.replacement.trim() == to && has_version, has_version)
    };
    kept.iter().filter(|it| rank(it) != Default::default()).max_by_key(|it| rank(it))
}

fn has_word(text: &str, word: &str) -> bool {
    let is_inside = |letter: char| letter.is_alphanumeric() || letter == '_';
    let stands_alone = |at: usize| !text[..at].ends_with(is_inside) && !text[at + word.len()..].starts_with(is_inside);
    !word.is_empty() && text.match_indices(word).any(|(at, _)| stands_alone(at))
}

/// What a `corner` says of all edits, and what it says as "`name`: text" of those that hold a name.
fn split_caveats(corner: &str) -> (String, Vec<(String, String)>) {
    let corner = corner.split_whitespace().collect::<Vec<_>>().join(" ");
    let corner = regex(r"(?:(?:These|Such|Its) edits|Edits of \S+) are graded review\. ?").replace_all(&corner, "");
    let heads: Vec<_> = regex(r"(?:^|[.;] )`([^` ]+)`: ").captures_iter(&corner).collect();
    let starts = heads.iter().map(|head| head.get_match().start()).chain([corner.len()]);
    let starts: Vec<_> = starts.collect();
    let by_name = heads.iter().zip(&starts[1..]).map(|(head, &end)| {
        (head[1].to_owned(), corner[head.get_match().end()..end].trim_end_matches(['.', ' ']).to_owned())
    });
    let general = corner[..starts[0]].trim_end_matches(['.', ' ']);
    (if general.is_empty() { String::new() } else { format!("{general}.") }, by_name.collect())
}

fn kept_edits<'l>(layers: &[&'l Layer], whole: &Diff) -> Vec<Kept<'l>> {
    let mut kept = Vec::new();
    for (layer, Layer { edits, .. }) in layers.iter().enumerate() {
        for of_file in edits.chunk_by(|a, b| a.path == b.path) {
            let path = &of_file[0].path;
            let Some(changed) = whole.get(path) else { continue };
            let (mut written, mut removed) = (0, 0);
            for edit in of_file {
                let blank_lines = edit.replacement.chars().take_while(|it| it.is_whitespace()).filter(|it| *it == '\n');
                let later = layers[layer + 1..].iter().filter_map(|later| later.diff.get(path));
                let line = edit.line + written - removed + blank_lines.count();
                let line = later.fold(line, |line, diff| hunks::moved(diff, line));
                written += edit.replacement.matches('\n').count();
                removed += edit.end_line - edit.line;
                // The agent may have undone the edit. Among equal lines, git may place a hunk a little away from it.
                let next = changed.partition_point(|hunk| hunk.new.end + 2 < line);
                if changed.get(next).is_some_and(|hunk| hunk.new.start <= line + 2) {
                    kept.push(Kept { edit, layer, line });
                }
            }
        }
    }
    kept
}

fn lines_of<'k>(edits: impl Iterator<Item = &'k Kept<'k>>) -> Lines {
    let mut lines = Lines::new();
    edits.for_each(|it| _ = lines.entry(it.edit.path.clone()).or_default().insert(it.line));
    lines
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_corner_is_split_by_the_names_that_it_is_about() {
        let (general, by_name) = split_caveats("These edits are graded review. `a.b`: one; two; `c`: three.");
        assert_eq!((&*general, by_name), ("", vec![("a.b".into(), "one; two".into()), ("c".into(), "three".into())]));
        let (general, by_name) = split_caveats("It is `x`: y.\nSuch edits are graded review. `--flag`: z.");
        assert_eq!((&*general, by_name), ("It is `x`: y.", vec![("--flag".into(), "z".into())]));
    }
}
