//! Says what the branch changes and why: the edits of each rule on the branch's lines, and the versions that moved.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;
use portwright_engine::base::version;
use portwright_engine::build::Build;
use portwright_engine::ecosystem::Ecosystem;
use portwright_engine::run::Edited;
use portwright_engine::{Project, Safety};

use super::Migration;
use crate::files::file_name;
use crate::outcome::{Author, Caveat, Lines, RuleChanges, Upgrade, VersionChange};
use crate::text::regex;
use crate::trace::hunks::{self, Diff, Layer};

/// An edit of a rule that the branch still has.
struct Kept<'l> {
    edit: &'l Edited,
    /// Its commit's place in the history.
    layer: usize,
    /// On the branch.
    line: usize,
}

/// What a project's files state of a library or plugin.
struct Stated {
    version: Option<String>,
    /// Whether the version comes from a parent or a BOM.
    is_managed: bool,
}

/// By name and file.
type Statements = BTreeMap<(String, String), Stated>;

/// The fields of the outcome that have these names.
pub(super) struct Account {
    pub changes: Vec<RuleChanges>,
    pub versions: Vec<VersionChange>,
    pub dependencies: BTreeMap<String, Option<String>>,
}

impl Migration<'_> {
    /// `whole` is the branch's diff. `upgrades` have their own reasons, so they are not among the versions.
    pub(super) fn account(&self, whole: &Diff, upgrades: &[Upgrade]) -> Result<Account> {
        let layers: Vec<_> = self.attempt.history.iter().map(|(_, layer)| &**layer).collect();
        let mut kept = kept_edits(&layers, whole);
        let rules = self.plan.packs.iter().flat_map(|pack| &pack.rules).map(|rule| rule.meta());
        let metas: BTreeMap<_, _> = rules.map(|meta| (&*meta.id, meta)).collect();
        let why = |edit: &Edited| metas.get(&*edit.rule).map(|meta| meta.message.clone());

        let after = self.open_project(true)?;
        let (new, mut versions) = (stated(&after, self.plan.ecosystem), Vec::new());
        for (version, is_own) in moved_versions(&self.stated_before(&after, whole), &new) {
            let writer = writer_of(&version, &kept);
            if (is_own || writer.is_some()) && upgrades.iter().all(|it| it.component != version.component) {
                versions.push(VersionChange { why: writer.and_then(|it| why(it.edit)), ..version });
            }
        }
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
            let lines = lines_of(edits.iter().copied());
            changes.push((
                edits[0].layer,
                RuleChanges { rule: rule.to_owned(), why: meta.message.clone(), cause, lines, caveats },
            ));
        }
        changes.sort_by_key(|(layer, _)| *layer);
        let mut dependencies = Vec::from_iter(new.into_iter().map(|((name, _), it)| (name, it.version)));
        // Of several with one name, the map keeps the last.
        dependencies.sort_by(|(_, a), (_, b)| match (a, b) {
            (Some(a), Some(b)) => version::compare(b, a),
            _ => a.is_some().cmp(&b.is_some()),
        });
        let changes = changes.into_iter().map(|(_, changes)| changes).collect();
        Ok(Account { changes, versions, dependencies: dependencies.into_iter().collect() })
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
                let parent = format!("{}^", self.attempt.history[*layer].0.id);
                let read = || self.workspace().read_at(&parent, &edit.path).unwrap_or_default();
                let text = earlier.entry((*layer, &edit.path)).or_insert_with(read);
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

    fn stated_before(&self, after: &Project, whole: &Diff) -> Statements {
        let (workspace, code) = (self.workspace(), regex(r"\.(java|py|[cm]?[jt]sx?)$"));
        let earlier =
            whole.keys().filter(|path| !code.is_match(path) || path.ends_with("setup.py")).filter_map(|path| {
                Some((after.find(path)?.id(), workspace.bytes_at(&workspace.start, path).unwrap_or_default()))
            });
        stated(&after.as_before(earlier), self.plan.ecosystem)
    }
}

/// Each with whether the project states it, and not a parent or a BOM.
fn moved_versions(old: &Statements, new: &Statements) -> Vec<(VersionChange, bool)> {
    let mut moved = Vec::new();
    for key @ (component, _) in old.keys().chain(new.keys()).collect::<BTreeSet<_>>() {
        let (old, new) = (old.get(key), new.get(key));
        let shown = |it: Option<&Stated>| it.map(|it| it.version.clone().unwrap_or_default());
        let change = VersionChange { component: component.clone(), from: shown(old), to: shown(new), why: None };
        let mut of_component =
            moved.iter().rev().take_while(|(it, _): &&(VersionChange, _)| it.component == *component);
        if change.from != change.to && of_component.all(|(it, _)| *it != change) {
            moved.push((change, old.is_none() || new.is_none_or(|it| !it.is_managed)));
        }
    }
    moved
}

fn stated(project: &Project, ecosystem: Ecosystem) -> Statements {
    let mut all = BTreeMap::new();
    let mut add = |name: String, file, version, is_managed| {
        all.entry((name, project.file(file).path().to_owned())).or_insert(Stated { version, is_managed });
    };
    for it in ecosystem.requirements(project) {
        add(it.name.clone(), it.spot.file, it.shown_version().map(str::to_owned), it.is_managed);
    }
    let modules = if ecosystem == Ecosystem::Maven { Build::of(project).modules() } else { &[] };
    for module in modules {
        // Any word of a build file may name a plugin. `gradle` stands for the wrapper.
        let words = module.spot().text.split(|letter: char| !letter.is_alphanumeric() && !"._-".contains(letter));
        for word in words.chain(["gradle"]).collect::<BTreeSet<_>>() {
            if let Some(plugin) = module.plugin(word).filter(|plugin| plugin.is_stated && plugin.version.is_some()) {
                add(word.to_owned(), plugin.spot.map_or(module.file(), |spot| spot.file), plugin.version, false);
            }
        }
    }
    all
}

/// The edit that wrote a new version, or the name of a new dependency.
fn writer_of<'k>(VersionChange { component, to, .. }: &VersionChange, kept: &'k [Kept]) -> Option<&'k Kept<'k>> {
    let (name, to) = (component.rsplit(':').next()?, to.as_deref()?);
    let rank = |Kept { edit, .. }: &Kept| {
        let (has_name, has_version) = (has_word(&edit.replacement, name), has_word(&edit.replacement, to));
        (has_name && has_version, edit.replacement.trim() == to && has_version, has_version, has_name)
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
