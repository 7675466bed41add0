//! What the page shows when one run is opened.

use std::path::Path;

use portwright_agent::outcome::{Caveat, ReviewEdit, RuleChanges};
use portwright_agent::trace::Record;
use portwright_agent::{Outcome, files};
use serde::Serialize;
use serde_json::{Value, json};

use super::{log, patch};
use crate::oracle::Comparison;
use crate::results::{self, Status, Stored};

const MOST_ITEMS: usize = 200;
const LONGEST_LOG: usize = 48_000;
const LONGEST_ATTRIBUTE: usize = 2000;

/// What is said of a line of the branch.
#[derive(Serialize)]
struct Note<'o> {
    path: &'o str,
    line: usize,
    text: &'o str,
    rule: &'o str,
}

/// What may still go into the page for one run, in bytes.
struct Room(usize);

impl Room {
    /// As many of `items` as fit into `share` of the room, and the number of all.
    fn list<T: Serialize>(
        &mut self,
        items: impl IntoIterator<Item = T, IntoIter: ExactSizeIterator>,
        share: usize,
    ) -> Value {
        let items = items.into_iter();
        let (total, mut left) = (items.len(), self.0 / share);
        let fits = |(place, item): &(usize, Value)| {
            let size = item.to_string().len();
            let fits = *place == 0 || size <= left;
            if fits {
                (left, self.0) = (left.saturating_sub(size), self.0.saturating_sub(size));
            }
            fits
        };
        let kept: Vec<_> =
            items.take(MOST_ITEMS).map(|item| json!(item)).enumerate().take_while(fits).map(|(_, item)| item).collect();
        json!({ "items": kept, "total": total })
    }

    fn diff(&mut self, mut files: Vec<patch::File>) -> Value {
        let total: usize = files.iter().map(|file| file.hunks.len()).sum();
        let mut shown = 0;
        files.retain_mut(|file| {
            let is_binary = file.hunks.is_empty();
            file.hunks.retain(|hunk| self.0.checked_sub(hunk.size()).map(|left| self.0 = left).is_some());
            shown += file.hunks.len();
            is_binary || !file.hunks.is_empty()
        });
        json!({ "files": files, "left_out": total - shown })
    }
}

/// Long lists and the diff are cut to about `room` bytes in all, and say so.
pub fn of(Stored { folder, run, outcome }: &Stored, room: usize) -> Value {
    let longest_log = LONGEST_LOG.min(room / 6);
    let log_of =
        |file: &str, causes| Some(log::excerpt(file, &files::read_untrusted(&folder.join(file))?, causes, longest_log));
    let Some(outcome) = outcome else {
        let log = (run.status == Status::Error).then(|| log_of(results::PROGRESS, &[]));
        return json!({ "folder": name_of(folder), "log": log });
    };
    let mut room = Room(room);
    let trace = results::read::<Record>(&folder.join(results::TRACE)).ok();
    let (mut spans, attributed) = trace.map(|trace| (trace.spans, trace.hunks)).unwrap_or_default();
    spans.iter_mut().flat_map(|span| span.attributes.values_mut()).for_each(shorten);
    let comparison = results::read::<Comparison>(&folder.join(results::PARITY)).ok().map(|mut comparison| {
        let mut sites = std::mem::take(&mut comparison.sites);
        sites.sort_by_key(|site| site.kind);
        json!({ "summary": comparison, "sites": room.list(sites, 2) })
    });
    let Outcome { base, head, branch, toolchain, commits, reproduce, agent, turns, unverified, .. } = outcome;
    let is_log = outcome.log.strip_prefix("logs/").is_some_and(|name| !name.contains(['/', '\\']));
    let diff = patch::read(folder, outcome, &attributed);
    let leftovers = Vec::from_iter(outcome.leftovers.iter().map(|it| {
        let line = it.branch_line.unwrap_or_else(|| patch::branch_line(&diff, &it.path, it.line));
        Note { path: &it.path, line, text: &it.reason, rule: &it.rule }
    }));
    let unrun = unverified.edits.iter().filter_map(|place| {
        let (path, line) = place.rsplit_once(':')?;
        Some(Note { path, line: line.parse().ok()?, text: "No test runs this line.", rule: "" })
    });
    json!({
        "folder": name_of(folder), "base": base, "head": head, "branch": branch, "toolchain": toolchain,
        "commits": commits, "reproduce": reproduce, "agent": agent, "turns": turns,
        "log": (is_log && outcome.class.is_some()).then(|| log_of(&outcome.log, &outcome.diagnostics)),
        "spans": room.list(spans, 3),
        "diagnostics": room.list(&outcome.diagnostics, 8),
        "problems": room.list(&outcome.problems, 10),
        "leftovers": room.list(leftovers, 8),
        "review": room.list(to_review(outcome, &diff), 10),
        "sources": room.list(&outcome.sources, 10),
        "upgrades": room.list(&outcome.upgrades, 20),
        "versions": room.list(&outcome.versions, 20),
        "skipped": room.list(&outcome.skipped, 20),
        "unverified_tests": room.list(&unverified.tests, 20),
        "unverified_edits": room.list(unrun.collect::<Vec<_>>(), 20),
        "unverified_checks": unverified.checks,
        "comparison": comparison,
        "diff": room.diff(diff),
    })
}

fn to_review<'o>(outcome: &'o Outcome, diff: &[patch::File]) -> Vec<Note<'o>> {
    let mut notes = Vec::new();
    for RuleChanges { rule, caveats, .. } in &outcome.changes {
        for Caveat { text, lines } in caveats {
            notes.extend(
                lines.iter().flat_map(|(path, lines)| lines.iter().map(move |&line| Note { path, line, text, rule })),
            );
        }
    }
    // Those of derived rules, and all those of an older result, have only their line in the base.
    let others = outcome.review.iter().filter(|edit| outcome.changes.iter().all(|it| it.rule != edit.rule));
    notes.extend(others.map(|ReviewEdit { rule, path, line, corner }| Note {
        path,
        line: patch::branch_line(diff, path, *line),
        text: corner,
        rule,
    }));
    notes
}

/// Enough to find it among the results.
fn name_of(folder: &Path) -> String {
    let parts: Vec<_> = folder.iter().map(|part| part.to_string_lossy()).collect();
    parts[parts.len().saturating_sub(2)..].join("/")
}

fn shorten(value: &mut Value) {
    let text = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    if text.len() > LONGEST_ATTRIBUTE {
        *value = format!("{}…", &text[..text.floor_char_boundary(LONGEST_ATTRIBUTE)]).into();
    }
}
