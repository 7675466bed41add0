//! A rule's examples, which are both its documentation and its tests.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Deserialize;

use super::{Choice, Meta, Pack, Rule};
use crate::project::Project;
use crate::run::{self, Options};

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Expected {
    After(String),
    Unchanged,
    Leftover,
}

#[derive(Debug, Clone, Deserialize)]
#[serde(try_from = "Written")]
pub struct Example {
    pub before: String,
    pub expected: Expected,
    /// By default `Example` with the extension of the rule's language.
    pub path: Option<String>,
    /// The rest of the project, by path.
    pub files: BTreeMap<String, String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Written {
    before: Option<String>,
    after: Option<String>,
    unchanged: Option<String>,
    leftover: Option<String>,
    path: Option<String>,
    #[serde(default)]
    files: BTreeMap<String, String>,
}

impl TryFrom<Written> for Example {
    type Error = &'static str;

    fn try_from(written: Written) -> Result<Self, Self::Error> {
        let (before, expected) = match (written.before, written.after, written.unchanged, written.leftover) {
            (Some(before), Some(after), None, None) => (before, Expected::After(after)),
            (None, None, Some(text), None) => (text, Expected::Unchanged),
            (None, None, None, Some(text)) => (text, Expected::Leftover),
            _ => return Err("an example has `before` and `after`, or `unchanged`, or `leftover`"),
        };
        Ok(Self { before, expected, path: written.path, files: written.files })
    }
}

impl Example {
    fn new(before: &str, expected: Expected) -> Self {
        Self { before: before.to_owned(), expected, path: None, files: BTreeMap::new() }
    }

    pub fn rewrites(before: &str, after: &str) -> Self {
        Self::new(before, Expected::After(after.to_owned()))
    }

    pub fn unchanged(text: &str) -> Self {
        Self::new(text, Expected::Unchanged)
    }

    pub fn leftover(text: &str) -> Self {
        Self::new(text, Expected::Leftover)
    }

    pub fn at(self, path: &str) -> Self {
        Self { path: Some(path.to_owned()), ..self }
    }

    pub fn beside(mut self, path: &str, text: &str) -> Self {
        self.files.insert(path.to_owned(), text.to_owned());
        self
    }

    pub fn path_for(&self, rule: &Meta) -> String {
        let extension = rule.language.map_or("txt", |language| language.extensions()[0]);
        self.path.clone().unwrap_or_else(|| format!("Example.{extension}"))
    }

    /// Runs `rule` with the rules that it needs, or with its whole pack if it joins groups. Says what went wrong.
    pub fn check(&self, rule: &Arc<dyn Rule>, pack: &Pack) -> Result<(), String> {
        let meta = rule.meta();
        let path = self.path_for(meta);
        let files = self.files.iter().map(|(path, text)| (path.as_str(), text.as_str()));
        let project = Project::in_memory(files.chain([(path.as_str(), self.before.as_str())]));
        let mut only = [vec![meta.id.to_string()], meta.needs.clone()].concat();
        if meta.joins_groups {
            let others = pack.rules.iter().map(|rule| rule.meta()).filter(|other| Choice::default().includes(other));
            only.extend(others.map(|other| other.id.to_string()));
        }
        let options = Options { choice: Choice { only, ..Choice::default() }, ..Options::default() };
        let result = run::rewrite(&project, std::slice::from_ref(pack), &options);
        if let Some(skipped) = result.skipped.first() {
            return Err(format!("{} {}", skipped.path, skipped.reason));
        }
        let after = result.text_of(&path).unwrap_or_default();
        let edited = result.edits.iter().any(|edit| edit.rule == meta.id);
        let leftover = result.leftovers.iter().find(|leftover| leftover.rule == meta.id);
        match (&self.expected, leftover) {
            (Expected::Leftover, Some(_)) => Ok(()),
            (Expected::Leftover, None) => Err(format!("expected a leftover, but got:\n{after}")),
            (_, Some(leftover)) => Err(format!("unexpected leftover on line {}: {}", leftover.line, leftover.reason)),
            (Expected::Unchanged, None) if !edited => Ok(()),
            (Expected::Unchanged, None) => Err(format!("expected no change, but got:\n{after}")),
            (Expected::After(expected), None) if after.trim_end() != expected.trim_end() => {
                Err(format!("expected:\n{expected}\nbut got:\n{after}"))
            }
            (Expected::After(_), None) if !edited => Err("the rule made no edit".to_owned()),
            (Expected::After(_), None) => Ok(()),
        }
    }
}
