//! What a function or a class that is still there has lost: keywords, places of arguments, and methods.

use std::cell::OnceCell;
use std::collections::BTreeSet;

use super::lookup::{Found, is_public};
use super::model::{Function, Kind, Parameter, Reference};
use super::names::Comparison;
use crate::api::nearest::Candidates;
use crate::api::{Evidence, EvidenceKind, Finding, Operation, last_part, notice, only};

impl Comparison<'_> {
    /// `now` is what the new release calls `path`.
    pub fn inside(&self, path: &str, now: &str) -> Vec<Finding> {
        let (old, new) = (self.old.index.find(path), self.new.index.find(now));
        let mut findings = self.keywords(path, now, &old, &new);
        if old.class().is_none() || new.class().is_none() {
            return findings;
        }
        let names = |lineage: Vec<Found>| -> BTreeSet<String> {
            let members = lineage.iter().filter_map(Found::class).flat_map(|class| &class.members);
            members
                .filter(|(name, entry)| is_public(name) && !entry.is_incidental)
                .map(|(name, _)| name.clone())
                .collect()
        };
        let (before, after) = (names(self.old.index.lineage(&old, 0).0), names(self.new.index.lineage(&new, 0).0));
        let candidates = OnceCell::new();
        for name in &before {
            let (old_path, new_path) = (format!("{path}.{name}"), format!("{now}.{name}"));
            let (member, survivor) = (self.old.index.member(&old, name), self.new.index.member(&new, name));
            if survivor.entry().is_some() {
                findings.extend(self.keywords(&old_path, &new_path, &member, &survivor));
                continue;
            }
            let notice = self
                .history
                .iter()
                .find_map(|it| Some((it.version.as_str(), it.index.find(&old_path).entry()?.notice.as_deref()?)));
            // A base that cannot be read, or `__getattr__`, may have it, unless it was announced to go.
            if matches!(survivor, Found::Absent) || notice.is_some() {
                let rule = self.method_rule(
                    &old_path,
                    &member,
                    &new,
                    notice,
                    |name| !before.contains(name) && after.contains(name),
                    &after,
                );
                let finding = rule.or_else(|| self.by_expression(&old_path, Some(now))).unwrap_or_else(|| {
                    let candidates =
                        candidates.get_or_init(|| Candidates::new(after.iter().map(|it| (it.as_str(), it.clone()))));
                    let evidence = Evidence::of_removal(&self.new.version, notice.filter(|(_, text)| !text.is_empty()));
                    Finding::detector(&old_path, evidence, candidates.nearest(name))
                });
                findings.push(Finding { moved: Some(format!("{now} {name}")), ..finding });
            }
        }
        findings
    }

    fn method_rule(
        &self,
        path: &str,
        old: &Found,
        class: &Found,
        notice: Option<(&str, &str)>,
        is_added: impl Fn(&String) -> bool,
        offered: &BTreeSet<String>,
    ) -> Option<Finding> {
        let fits = |name: &str| {
            let new = self.new.index.member(class, name);
            is_public(name)
                && new.function().is_some_and(|new| {
                    old.function().is_none_or(|old| new.fits(old) && new.is_wrapped == old.is_wrapped)
                })
        };
        let forwarded = self.history.iter().find_map(|release| {
            let (name, kind, how) = match &release.index.find(path).entry()?.kind {
                Kind::Alias(Reference::Member(name)) => (name, EvidenceKind::Stated, "is another name for"),
                Kind::Function(Function { forward: Some(Reference::Member(name)), is_wrapped: false, .. }) => {
                    (name, EvidenceKind::Forwards, "only passes its arguments to")
                }
                _ => return None,
            };
            fits(name).then(|| {
                (
                    name.as_str(),
                    Evidence::new(kind, &release.version, format!("In {} it {how} {name}.", release.version)),
                )
            })
        });
        let named = || {
            let (release, text) = notice.filter(|_| old.function().is_some())?;
            let written = notice::successor(text)?.trim_end_matches("()");
            let (owner, name) = written.rsplit_once('.').unwrap_or(("", written));
            let is_own = ["", "self"].contains(&owner) || path.rsplit('.').nth(1) == Some(last_part(owner));
            let keeps_names = self.new.index.member(class, name).function()?.keeps_names(old.function()?);
            (is_own
                && keeps_names
                && fits(name)
                && !self.does_more(path, name)
                && !notice::may_differ_in_sense(last_part(path), name))
            .then(|| (name, Evidence::of_notice(release, text)))
        };
        let same = || {
            let body = old.function().and(old.entry()?.body)?;
            let has_body =
                |name: &&String| self.new.index.member(class, name).entry().is_some_and(|it| it.body == Some(body));
            let name = only(offered.iter().filter(|name| is_added(name)).filter(has_body)).filter(|name| fits(name))?;
            let text = format!("In {} it has the old method's code.", self.new.version);
            Some((name.as_str(), Evidence::new(EvidenceKind::Same, &self.new.version, text)))
        };
        let (name, evidence) = forwarded.or_else(named).or_else(same)?;
        Some(Finding::rule(path, Operation::RenameMethod, name, evidence))
    }

    fn keywords(&self, path: &str, now: &str, old: &Found, new: &Found) -> Vec<Finding> {
        let Some((before, after)) = self.old.index.whole_signature(old).zip(self.new.index.whole_signature(new)) else {
            return Vec::new();
        };
        let declared = before.parameters.iter().map(|it| &it.0).filter(|name| !name.starts_with(['*', '_']));
        let still_taken = before
            .renames
            .iter()
            .filter(|(_, to)| before.takes(to))
            .map(|(from, _)| from)
            .filter(|it| !is_decorators_own(it));
        let is_lost = |name: &&String| !after.takes(name) && after.renames.iter().all(|(from, _)| from != *name);
        let lost: BTreeSet<_> = declared.chain(still_taken).filter(is_lost).collect();
        let finding = |keyword: &String| {
            let name = format!("{path} {keyword}");
            let releases = self
                .history
                .iter()
                .filter_map(|it| Some((it.version.as_str(), it.index.whole_signature(&it.index.find(path))?)));
            let releases: Vec<_> = releases.collect();
            let mentions =
                |text: &&String| text.split(|it: char| !it.is_alphanumeric() && it != '_').any(|word| word == keyword);
            let remark = releases
                .iter()
                .find_map(|(release, it)| Some((*release, only(it.remarks.iter().filter(mentions))?.as_str())));
            let stated = releases.iter().find_map(|(release, function)| {
                let (_, to) = function.renames.iter().find(|(from, to)| from == keyword && after.takes(to))?;
                Some((
                    to.as_str(),
                    Evidence::new(EvidenceKind::Stated, release, format!("A decorator in {release} renames it.")),
                ))
            });
            let named = || {
                let converts =
                    |text: &str| releases.iter().any(|(_, it)| it.conversions.iter().any(|other| other == text));
                let (release, text) = remark.filter(|(_, text)| !converts(text))?;
                let to = notice::successor(text)
                    .filter(|to| after.takes(to) && !notice::may_differ_in_sense(keyword, to))?;
                // A keyword that had a meaning of its own before may take other values.
                let is_copied = releases.iter().any(|(_, it)| it.copies.contains(&(keyword.clone(), to.to_owned())));
                (!before.takes(to) || is_copied || text.contains("renamed"))
                    .then(|| (to, Evidence::of_notice(release, text)))
            };
            let same = || {
                let body = old.entry()?.body.filter(|_| before.parameters.len() == after.parameters.len())?;
                let place = before.parameters.iter().position(|it| it.0 == *keyword)?;
                let Parameter(to, default) = &after.parameters[place];
                let text = format!("In {} the function has the same code, but for this name.", self.new.version);
                (new.entry()?.body == Some(body) && *default == before.parameters[place].1 && !to.starts_with('*'))
                    .then(|| (to.as_str(), Evidence::new(EvidenceKind::Same, &self.new.version, text)))
            };
            let finding = match stated.or_else(named).or_else(same) {
                Some((to, evidence)) => Finding::rule(name, Operation::RenameKeyword, to, evidence),
                None if after.takes_any_keyword() || after.is_wrapped => return None,
                None => {
                    let added =
                        after.parameters.iter().map(|it| it.0.clone()).filter(|it| !before.takes(it) && it != "*");
                    Finding::detector(name, Evidence::of_removal(&self.new.version, remark), added.take(4).collect())
                }
            };
            // Without the sign, `removed` would also look for attributes of that name.
            let sign = if finding.remedy.is_none() { "=" } else { "" };
            Some(Finding { moved: Some(format!("{now} {keyword}{sign}")), ..finding })
        };
        lost.into_iter().filter_map(finding).chain(self.places(path, &before, &after)).collect()
    }

    /// The rule for parameters that must now be passed by keyword, or that stand at another place.
    fn places(&self, path: &str, before: &Function, after: &Function) -> Option<Finding> {
        let placed = |function: &Function| {
            let names = function.parameters.iter().map(|it| it.0.clone());
            Vec::from_iter(names.take_while(|name| !name.starts_with('*')))
        };
        let (old, new) = (placed(before), placed(after));
        let has_moved = |place: &usize| {
            let now = new.get(*place);
            now != Some(&old[*place]) && (after.takes(&old[*place]) || now.is_some_and(|other| old.contains(other)))
        };
        let first = (0..old.len()).find(has_moved)?;
        // `*args` may take the arguments at their old places, or be given more than those that have a name.
        let spreads = |it: &Function| it.parameters.iter().any(|it| it.0.len() > 1 && it.0.matches('*').count() == 1);
        (!spreads(before) && !spreads(after) && old[first..].iter().all(|name| is_public(name))).then_some(())?;
        let keywords = [vec!["_".to_owned(); first], old[first..].to_vec()].concat().join(", ");
        let text = format!("In {} it does not take `{}` at its old place.", self.new.version, old[first]);
        let evidence = Evidence::new(EvidenceKind::Same, &self.new.version, text);
        let rule = Finding::rule(format!("{path}()"), Operation::PassByKeyword, keywords, evidence);
        Some(Finding { moved: Some(path.to_owned()), members: 0, ..rule })
    }
}

/// In `@renamed(old_name="a", new_name="b")` these keys are no old keywords.
fn is_decorators_own(key: &str) -> bool {
    key.is_empty() || ["old", "new", "name", "since", "alternative"].iter().any(|word| key.contains(word))
}
