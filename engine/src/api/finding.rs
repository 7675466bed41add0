//! One thing that a new release lacks, with what to do about it and why.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::base::Safety;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Finding {
    /// What is gone or changed, as an operation names it: `a.B`, `a.B sum(int)`, `net.get verify` or `lib#name`.
    pub old: String,
    /// Without one it is a detector.
    pub remedy: Option<Remedy>,
    pub evidence: Evidence,
    /// For a detector, the names of the new release that are most like it.
    pub nearest: Vec<String>,
    /// The number of public names that it stands for: a class counts with its members.
    pub members: usize,
    /// Whether what its rule writes is known to work with the old release too.
    #[serde(skip)]
    pub works_on_old: bool,
    /// What it is called once the rules before its own have moved its owner.
    #[serde(skip)]
    pub(super) moved: Option<String>,
    /// The uses that its `replace` rewrites. Any other is left to a detector.
    #[serde(skip)]
    pub(super) shape: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Remedy {
    pub operation: Operation,
    pub to: String,
    pub safety: Safety,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Operation {
    MoveType,
    MoveName,
    RenameKey,
    RenameMethod,
    RenameField,
    RenameAttribute,
    RenameKeyword,
    PassByKeyword,
    ChangeArguments,
    Inline,
    Replace,
    ReplaceDependency,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Evidence {
    pub kind: EvidenceKind,
    /// The release in which it stands.
    pub release: String,
    /// One line. It may quote the library, so treat it as a stranger's text.
    pub text: String,
}

/// From the strongest.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum EvidenceKind {
    /// The library states it, in a form that is meant for tools.
    Stated,
    /// The old member only forwards to what survives.
    Forwards,
    /// The notice names one survivor that fits.
    Named,
    /// It is the same thing elsewhere.
    Same,
    /// None of these.
    None,
}

const LONGEST_TEXT: usize = 400;

impl Evidence {
    pub fn new(kind: EvidenceKind, release: &str, text: impl AsRef<str>) -> Self {
        let words = text.as_ref().split(|letter: char| letter.is_whitespace() || letter.is_control());
        let mut text = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ");
        if text.len() > LONGEST_TEXT {
            text = format!("{}…", &text[..text.floor_char_boundary(LONGEST_TEXT)]);
        }
        Self { kind, release: release.to_owned(), text }
    }

    /// For a detector. `notice` has the release in which it stands.
    pub(super) fn of_removal(new: &str, notice: Option<(&str, &str)>) -> Self {
        let said = notice.map_or(String::new(), |(release, text)| format!(" The notice in {release}: {text}"));
        Self::new(EvidenceKind::None, new, format!("It is gone in {new}.{said}"))
    }

    pub(super) fn of_notice(release: &str, notice: &str) -> Self {
        Self::new(EvidenceKind::Named, release, format!("The notice in {release}: {notice}"))
    }
}

impl Finding {
    pub fn rule(old: impl Into<String>, operation: Operation, to: impl Into<String>, evidence: Evidence) -> Self {
        let remedy = Some(Remedy { operation, to: to.into(), safety: Safety::Review });
        Self { remedy, ..Self::detector(old, evidence, Vec::new()) }
    }

    pub(super) fn detector(old: impl Into<String>, evidence: Evidence, nearest: Vec<String>) -> Self {
        Self {
            old: old.into(),
            remedy: None,
            evidence,
            nearest,
            members: 1,
            works_on_old: false,
            moved: None,
            shape: None,
        }
    }

    pub(super) fn safe_if(mut self, is_safe: bool) -> Self {
        self.remedy.iter_mut().filter(|_| is_safe).for_each(|remedy| remedy.safety = Safety::Safe);
        self
    }

    /// The end of the id of the rule that holds its row.
    pub fn rule_name(&self, language: &str) -> &'static str {
        match &self.remedy {
            Some(Remedy { operation: Operation::ReplaceDependency, .. }) => "relocated",
            Some(Remedy { safety: Safety::Safe, .. }) => "forwarded",
            // Only the old classes say whose member a call means, so Java's are looked for before any class moves.
            None if language != "java" || !self.old.contains(' ') => "removed",
            _ => "replaced",
        }
    }

    /// What a leftover says.
    pub fn reason(&self) -> String {
        let nearest = match self.nearest.is_empty() {
            true => String::new(),
            false => format!(" Nearest in the new release: {}", self.nearest.join("; ")),
        };
        format!("{}: {}{nearest}", self.old, self.evidence.text)
    }
}
