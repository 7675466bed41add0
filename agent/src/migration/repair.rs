//! Tries the repairs that a failed build's diagnostics trigger, and keeps those that help.

use anyhow::Result;
use portwright_engine::diagnostic::{Diagnostic, Diagnostics};
use portwright_engine::rule::Choice;
use portwright_engine::{Meta, Pack, output};
use serde_json::json;

use super::{Attempt, Migration};
use crate::gate::Judgement;
use crate::outcome::{Author, Class};
use crate::toolchain::Access;
use crate::trace::{Kind, hunks};
use crate::{files, plan};

/// Each round costs a build.
const MOST_ROUNDS: usize = 12;
/// How many repairs in a row may leave the build worse off before another must make up for them.
const MOST_SETBACKS: usize = 2;
/// These say only that something failed, which may follow from any other cause.
const VAGUE: [&str; 2] = ["test-failed", "plugin-failed"];

#[derive(Clone)]
struct Candidate<'a> {
    pack: &'a Pack,
    rule: &'a Meta,
    causes: Vec<Diagnostic>,
}

/// A repair that is committed.
struct Applied<'a> {
    candidate: Candidate<'a>,
    /// The same for the same edits, on whichever commit they are made.
    edits: String,
}

/// Edits that left their causes as they were.
pub(super) struct Futile {
    edits: String,
    causes: Vec<Diagnostic>,
}

struct Search<'a> {
    packs: &'a [Pack],
    tried: Vec<Candidate<'a>>,
    /// Those in the trace, one for each repair that was judged.
    spans: Vec<usize>,
    rounds: usize,
    confirmed: Confirmed,
    /// Whether a part of the build may stand for the whole, until the last repair.
    takes_tries: bool,
}

/// Where the search stood after the last whole build that it kept.
#[derive(Clone)]
struct Confirmed {
    attempt: Attempt,
    judgement: Judgement,
    tried: usize,
    spans: usize,
    rounds: usize,
}

impl Candidate<'_> {
    /// With only the causes that are sure to stay when those of `others` are mended, as each shows in a place of its own.
    fn independent_of(mut self, others: &[Applied]) -> Option<Self> {
        let taken = || others.iter().flat_map(|other| &other.candidate.causes);
        self.causes.retain(|own| taken().all(|other| is_apart(own, other)));
        (!self.causes.is_empty()).then_some(self)
    }
}

fn is_apart(own: &Diagnostic, other: &Diagnostic) -> bool {
    let has_other_line = own.line.is_some() && (&own.path, own.line) != (&other.path, other.line);
    let has_other_test = own.test.is_some() && own.test != other.test && !own.is_like(other);
    // What is thrown inside a library is that library's failure. Another's may follow from it, as it may call that one.
    let has_own_library = own.field("library").is_some() && other.field("library").is_none();
    let is_vague = |cause: &Diagnostic| VAGUE.contains(&cause.code.as_str());
    (!is_vague(own) || (has_own_library && other.test.is_some() && !is_vague(other)))
        && (has_other_line || has_other_test)
}

impl Migration<'_> {
    pub fn repair(&mut self, first: Judgement) -> Result<Judgement> {
        let (packs, commits) = (self.plan.packs.clone(), self.attempt.history.len());
        let confirmed =
            Confirmed { attempt: self.attempt.clone(), judgement: first.clone(), tried: 0, spans: 0, rounds: 0 };
        let mut search =
            Search { packs: &packs, tried: Vec::new(), spans: Vec::new(), rounds: 0, confirmed, takes_tries: true };
        let mut judgement = self.repair_from(first, &mut search, 0)?;
        while judgement.is_try {
            judgement = self.verify()?;
            if !gets_as_far(&search.confirmed.judgement, &judgement) {
                let Confirmed { attempt, judgement: earlier, tried, spans, rounds } = search.confirmed.clone();
                (self.progress)(
                    "repair",
                    "the whole build does not bear out the tries, so their repairs are taken back",
                );
                self.go_back(attempt)?;
                self.disown(&search.spans[spans..]);
                search.tried.truncate(tried);
                (search.rounds, search.takes_tries) = (rounds, false);
                judgement = after_failing(earlier, judgement);
            }
            judgement = self.repair_from(judgement, &mut search, 0)?;
        }
        if self.attempt.history.len() > commits {
            self.close_mended()?;
        }
        Ok(judgement)
    }

    fn repair_from(&mut self, mut judgement: Judgement, search: &mut Search, setbacks: usize) -> Result<Judgement> {
        let mut most = usize::MAX;
        while judgement.class.is_some() && !cannot_go_on(&judgement) && search.rounds < MOST_ROUNDS {
            if self.runner.is_past_deadline() && self.next_repair(search, &judgement.diagnostics, &[]).is_some() {
                return Ok(Judgement { class: Some(Class::BudgetExhausted), ..judgement });
            }
            let checkpoint = self.attempt.clone();
            if setbacks == 0 && !judgement.is_try {
                let (tried, spans, rounds) = (search.tried.len(), search.spans.len(), search.rounds);
                search.confirmed =
                    Confirmed { attempt: checkpoint.clone(), judgement: judgement.clone(), tried, spans, rounds };
            }
            let group = self.apply_group(search, &judgement.diagnostics, most)?;
            if group.is_empty() {
                break;
            }
            let trace = self.runner.trace.clone();
            let attributes = |it: &Applied| json!({ "kept": true, "causes": it.candidate.causes });
            let span = (group.len() == 1).then(|| trace.begin(Kind::Repair, &group[0].candidate.rule.id));
            let mut next = if search.takes_tries { self.try_then_verify(&judgement)? } else { self.verify()? };
            let cures = group.iter().all(|it| cures(&it.candidate.causes, &judgement, &next));
            if group.len() > 1 && !(cures && gets_as_far(&judgement, &next)) {
                (self.progress)("repair", &format!("not all {} helped, so fewer are tried at once", group.len()));
                self.go_back(checkpoint)?;
                most = group.len() / 2;
                continue;
            }
            let built = search.spans.len();
            match span {
                Some(span) => search.spans.push(span.end(attributes(&group[0]))),
                None => search.spans.extend(
                    group.iter().map(|it| trace.begin(Kind::Repair, &it.candidate.rule.id).end(attributes(it))),
                ),
            }
            search.tried.extend(group.iter().map(|it| it.candidate.clone()));
            search.rounds += 1;
            let tried = search.tried.len();
            // An upgrade often breaks the next thing, which has a repair of its own.
            if cures && !gets_as_far(&judgement, &next) && setbacks < MOST_SETBACKS {
                next = self.repair_from(next, search, setbacks + 1)?;
            }
            if gets_as_far(&judgement, &next) && (cures || gets_further(&judgement, &next)) {
                judgement = next;
                continue;
            }
            for Applied { candidate, edits } in group {
                (self.progress)("repair", &format!("{} did not help, and is taken back", candidate.rule.id));
                self.futile.extend((!cures && was_judged(&next)).then_some(Futile { edits, causes: candidate.causes }));
            }
            self.go_back(checkpoint)?;
            search.tried.truncate(tried);
            self.disown(&search.spans[built..]);
            most = usize::MAX;
            judgement = after_failing(judgement, next);
        }
        Ok(judgement)
    }

    /// Notes in the trace that these repairs were taken back.
    pub(super) fn disown(&self, spans: &[usize]) {
        spans.iter().for_each(|&id| self.runner.trace.amend(id, "kept", false.into()));
    }

    /// Commits the next repair that changes anything, and then those that are independent of it, `most` in all.
    fn apply_group<'a>(
        &mut self,
        search: &mut Search<'a>,
        diagnostics: &[Diagnostic],
        most: usize,
    ) -> Result<Vec<Applied<'a>>> {
        let (judged, mut group, mut seen) = (self.workspace().head()?, Vec::new(), Vec::new());
        while group.len() < most
            && let Some(candidate) = self.next_repair(search, diagnostics, &seen)
        {
            seen.push(candidate.clone());
            let Some(candidate) = candidate.independent_of(&group) else { continue };
            let edits = self.apply_repair(&candidate, &judged)?;
            let Candidate { rule, causes, .. } = &candidate;
            tracing::debug!(
                "{} is triggered by {}; it changed something: {}",
                rule.id,
                causes[0].code,
                edits.is_some()
            );
            match edits {
                Some(edits) => group.push(Applied { candidate, edits }),
                // Beside others, it may have found its place changed.
                None => search.tried.extend(group.is_empty().then_some(candidate)),
            }
        }
        Ok(group)
    }

    /// The first repair for the first diagnostic that has one which is neither tried nor among `seen`.
    fn next_repair<'a>(
        &self,
        search: &Search<'a>,
        diagnostics: &[Diagnostic],
        seen: &[Candidate],
    ) -> Option<Candidate<'a>> {
        let tried = || search.tried.iter().chain(seen);
        let rules = search.packs.iter().flat_map(|pack| pack.rules.iter().map(move |rule| (pack, rule.meta())));
        let repairs = rules.filter(|(_, rule)| !self.runner.settings.skip.iter().any(|id| **id == *rule.id));
        let candidates = repairs.filter_map(|(pack, rule)| {
            let on = rule.on.as_ref()?;
            let earlier: Vec<_> =
                tried().filter(|other| other.rule.id == rule.id).flat_map(|other| &other.causes).collect();
            // The same cause can show in another module, once the build gets that far.
            let is_tried = |found: &Diagnostic| {
                let has_other_place = |old: &Diagnostic| {
                    found.code != "test-failed" && (&old.path, &old.test) != (&found.path, &found.test)
                };
                earlier.iter().any(|old| old.is_like(found) && !has_other_place(old))
            };
            let is_cause = |found: &Diagnostic| on.matches(found) && !is_tried(found);
            let causes = diagnostics.iter().filter(|found| is_cause(found)).cloned().collect();
            Some((diagnostics.iter().position(is_cause)?, Candidate { pack, rule, causes }))
        });
        candidates.min_by_key(|(rank, _)| *rank).map(|(_, candidate)| candidate)
    }

    /// Gives the key of its edits, if it made any. The causes have their lines in the commit `judged`.
    fn apply_repair(&mut self, Candidate { pack, rule, causes }: &Candidate, judged: &str) -> Result<Option<String>> {
        let since = self.hunks(judged, "HEAD")?;
        let moved = |cause: &Diagnostic| match cause.path.as_ref().and_then(|path| since.get(path)).zip(cause.line) {
            Some((own, line)) => {
                Some(Diagnostic { line: Some(hunks::follow(own, line, true).err()?), ..cause.clone() })
            }
            None => Some(cause.clone()),
        };
        let Some(present) = causes.iter().map(moved).collect() else { return Ok(None) };
        let only = [vec![rule.id.to_string()], rule.needs.clone()].concat();
        let choice = Choice { only, ..plan::choice(&self.runner.settings) };
        let mut rewrite = self.rewrite(pack, choice, Diagnostics(present))?;
        let edits = files::key(Vec::from_iter(rewrite.edits.iter().map(|it| (&it.rule, &it.path, &it.replacement))));
        if rewrite.edits.is_empty() || self.futile.iter().any(|earlier| earlier.covers(&edits, causes)) {
            return Ok(None);
        }
        output::write(&mut rewrite)?;
        let subject = rule.message.trim_end_matches('.');
        (self.progress)("repair", &format!("{}: {subject}", rule.id));
        let body = format!("The build reported:\n\n    {}", causes[0].message);
        let commits = self.attempt.history.len();
        self.commit_rewrite(pack, rewrite, Author::Repair { rule: rule.id.to_string() }, subject, &body)?;
        self.attempt.history[commits..]
            .iter_mut()
            .for_each(|(commit, _)| commit.reason = Some(causes[0].message.clone()));
        Ok((self.attempt.history.len() > commits).then_some(edits))
    }
}

impl Futile {
    /// An upgrade that left one package closed is not tried again for the next.
    fn covers(&self, edits: &str, causes: &[Diagnostic]) -> bool {
        let is_same = |old: &Diagnostic, new: &Diagnostic| {
            let library = old.field("library").filter(|_| old.code == new.code && old.code.ends_with("-package"));
            old.is_like(new) || (library.is_some() && library == new.field("library"))
        };
        self.edits == edits && causes.iter().all(|new| self.causes.iter().any(|old| is_same(old, new)))
    }
}

fn cannot_go_on(judgement: &Judgement) -> bool {
    matches!(judgement.class, Some(Class::Environment | Class::BudgetExhausted))
}

/// What holds once the commit that was judged as `failed` is taken back.
fn after_failing(earlier: Judgement, failed: Judgement) -> Judgement {
    if !cannot_go_on(&failed) {
        return earlier;
    }
    Judgement { class: failed.class, diagnostics: [failed.diagnostics, earlier.diagnostics].concat(), ..earlier }
}

fn was_judged(judgement: &Judgement) -> bool {
    judgement.build.ran.access == Access::Test && !judgement.build.ran.was_killed()
}

/// Whether a cause is gone, or a plugin that failed for no known reason now gives one.
fn cures(causes: &[Diagnostic], before: &Judgement, after: &Judgement) -> bool {
    let is_gone = |cause: &Diagnostic| !after.diagnostics.iter().any(|other| other.is_like(cause));
    let is_unexplained =
        |judgement: &Judgement| judgement.diagnostics.first().is_some_and(|top| top.code == "plugin-failed");
    was_judged(after) && (causes.iter().any(is_gone) || (is_unexplained(before) && !is_unexplained(after)))
}

fn gets_further(before: &Judgement, after: &Judgement) -> bool {
    after.passing > before.passing || after.build.modules.len() > before.build.modules.len()
}

fn gets_as_far(before: &Judgement, after: &Judgement) -> bool {
    was_judged(after)
        && after.passing >= before.passing
        && after.build.modules.len() >= before.build.modules.len()
        && (after.build.completed || !before.build.completed)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failure_inside_a_library_shares_a_round_only_with_a_known_cause_in_another_test() {
        let cause = |code: &str, test: &str, library: Option<&str>| Diagnostic {
            code: code.to_owned(),
            test: Some(test.to_owned()),
            details: library.map(|name| ("library".to_owned(), name.to_owned())).into_iter().collect(),
            ..Diagnostic::default()
        };
        let (in_library, known) =
            (cause("test-failed", "A.a", Some("net.lib")), cause("undeclared-exception", "B.b", None));
        assert!(is_apart(&in_library, &known));
        assert!(!is_apart(&cause("test-failed", "A.a", None), &known));
        assert!(!is_apart(&in_library, &cause("undeclared-exception", "A.a", None)));
        assert!(!is_apart(&in_library, &cause("test-failed", "B.b", None)));
        assert!(!is_apart(&in_library, &cause("class-version", "B.b", Some("net.other"))));
    }
}
