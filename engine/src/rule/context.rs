//! What a rule reads from and reports to.

use std::ops::Range;

use crate::base::{FileId, Refusal};
use crate::edit::{Change, Part};
use crate::fix::{Template, Value};
use crate::project::{File, Project};
use crate::source::{self, Position, Text};
use crate::syntax::Node;

/// What a change or a leftover is about.
#[derive(Clone)]
pub struct Site<'t> {
    pub file: FileId,
    /// The file's present text.
    pub text: &'t Text,
    pub range: Range<usize>,
}

impl<'t> From<Node<'t>> for Site<'t> {
    fn from(node: Node<'t>) -> Self {
        Self { file: node.file(), text: node.tree().text(), range: node.range() }
    }
}

/// A site, without its file's text.
#[derive(Debug, Clone)]
pub(crate) struct Place {
    pub file: FileId,
    pub range: Range<usize>,
    /// Where it was in the input.
    pub input: Range<usize>,
    pub start: Position,
    pub end: Position,
    /// The input's line where it starts, cut to a length that can be shown.
    pub line: String,
    /// Of its text without white space, so that it is known again after it has moved.
    pub fingerprint: u64,
}

const SHOWN_LINE: usize = 200;
/// A site can be a whole class, and an edit far inside does not make it a new one.
const FINGERPRINTED: usize = 200;

pub(crate) struct Finding {
    pub rule: usize,
    pub place: Place,
    pub group: Option<String>,
    pub outcome: Result<Change, Refusal>,
    /// The rule's message with the site's captures in it.
    pub message: Option<String>,
    /// Whether a leftover stands even if a later look at its file does not find it again.
    pub is_lasting: bool,
}

pub struct Context<'a> {
    project: &'a Project,
    rule: usize,
    wants_changes: bool,
    group: Option<String>,
    findings: &'a mut Vec<Finding>,
}

impl<'a> Context<'a> {
    pub(crate) fn new(project: &'a Project, rule: usize, wants_changes: bool, findings: &'a mut Vec<Finding>) -> Self {
        Self { project, rule, wants_changes, group: None, findings }
    }

    pub fn project(&self) -> &'a Project {
        self.project
    }

    /// False in a scan, where only the sites count, so a rule may report an empty change.
    pub fn wants_changes(&self) -> bool {
        self.wants_changes
    }

    /// Puts what this call reports from now on in a group. The changes of a group, over all rules and phases of
    /// the pack, are one change: a leftover among them holds back the rest. The rule's meta must say `joins_groups`.
    pub fn join(&mut self, group: impl Into<String>) {
        self.group = Some(group.into());
    }

    pub fn rewrite<'t>(&mut self, site: impl Into<Site<'t>>, change: impl Into<Change>) {
        self.report(site, Ok(change.into()));
    }

    pub fn leftover<'t>(&mut self, site: impl Into<Site<'t>>, code: &str, reason: impl Into<String>) {
        self.report(site, Err(Refusal::new(code, reason)));
    }

    pub fn report<'t>(&mut self, site: impl Into<Site<'t>>, outcome: Result<Change, Refusal>) {
        self.report_saying(site.into(), outcome, None);
    }

    pub(crate) fn report_saying(&mut self, site: Site, outcome: Result<Change, Refusal>, message: Option<String>) {
        let file = self.project.file(site.file);
        let text = file.history().map_or(site.text, |history| history.input());
        let input = file.input_range(site.range.clone());
        let (start, end) = (text.position(input.start), text.position(input.end));
        let line = &text[text.line_start(text.floor_char_boundary(input.start))..];
        let line = line[..line.floor_char_boundary(SHOWN_LINE)].split(['\n', '\r']).next().unwrap_or("").to_owned();
        let code = site.text.as_bytes()[site.range.clone()].iter().copied().filter(|byte| !byte.is_ascii_whitespace());
        let fingerprint = source::fingerprint(&code.take(FINGERPRINTED).collect::<Vec<_>>());
        let place = Place { file: site.file, range: site.range, input, start, end, line, fingerprint };
        self.findings.push(Finding {
            rule: self.rule,
            place,
            group: self.group.clone(),
            outcome,
            message,
            is_lasting: false,
        });
    }

    /// Runs `check`, and makes a leftover of each change at whose site `objection` has one.
    pub fn vetting(
        &mut self,
        check: impl FnOnce(&mut Self),
        objection: impl Fn(&File, Range<usize>) -> Option<Refusal>,
    ) {
        let first = self.findings.len();
        check(self);
        for Finding { place, outcome, .. } in self.findings[first..].iter_mut().filter(|it| it.outcome.is_ok()) {
            if let Some(refusal) = objection(self.project.file(place.file), place.range.clone()) {
                *outcome = Err(refusal);
            }
        }
    }

    /// Runs `check`, and makes one leftover of all the changes that it reports. Its reason follows the site's name.
    pub fn holding(&mut self, check: impl FnOnce(&mut Self), refusal: &Refusal) {
        let (project, mut is_first) = (self.project, true);
        self.revising(check, |finding| {
            let was_change = finding.outcome.is_ok();
            if was_change {
                let site = project.file(finding.place.file).text().ok().map(|text| &text[finding.place.range.clone()]);
                let name = site.filter(|site| !site.is_empty() && !site.contains([' ', '<', '\n'])).unwrap_or("this");
                finding.outcome = Err(Refusal { reason: format!("{name} {}", refusal.reason), ..refusal.clone() });
            }
            !was_change || std::mem::take(&mut is_first)
        });
    }

    /// Runs `check`, and lets `keep` change or drop each thing that it reports.
    pub(crate) fn revising(&mut self, check: impl FnOnce(&mut Self), mut keep: impl FnMut(&mut Finding) -> bool) {
        let earlier = self.findings.len();
        check(self);
        self.findings.extract_if(earlier.., |finding| !keep(finding)).for_each(drop);
    }

    /// The symbol of this full name, as it can be written at `site`. It is imported when the phase ends.
    pub fn symbol(&self, site: Node, name: &str) -> Result<Part, Refusal> {
        Ok(Part::Symbol {
            text: site.tree().language().semantics().spell(self.project, site, name)?,
            name: name.into(),
        })
    }

    /// Fills a [`Template`] that is used once. One that is used often is better kept in the rule.
    pub fn fill<'t>(&self, site: Node<'t>, template: &str, captures: &[(&str, Value<'t>)]) -> Result<Change, Refusal> {
        Template::new(site.tree().language(), template).rewrite(self.project, site, captures)
    }

    /// The id of the rule that wrote the start of `node` in this run, if one did.
    pub fn written_by(&self, node: Node) -> Option<&'a str> {
        self.project.file(node.file()).written_by(node.start())
    }
}
