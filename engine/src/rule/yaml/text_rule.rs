//! A rule of `language: text`: a regular expression over any file.

use std::sync::LazyLock;

use regex::{Captures, Regex, RegexBuilder};
use serde::Deserialize;

use super::build_actions::BuildActions;
use super::document::{Document, LoadError};
use super::load::Shared;
use super::paths::Paths;
use crate::base::Refusal;
use crate::edit::Edit;
use crate::matching::Literals;
use crate::project::File;
use crate::rule::{Context, Meta, Rule, Site, Trigger};
use crate::source::Unreadable;

/// `$NAME`, `$1` or `${NAME}`. Any other `$` is text, as in shell scripts it often is.
static GROUP: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"\$([A-Z_][A-Z0-9_]*|[0-9]+)|\$\{([A-Za-z0-9_]+)\}").expect("the pattern is fixed"));

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Written {
    regex: String,
}

pub(super) struct TextRule {
    meta: Meta,
    regex: Regex,
    literals: Literals,
    fix: Option<String>,
    actions: BuildActions,
    code: String,
    paths: Paths,
}

impl TextRule {
    pub fn new(meta: Meta, mut document: Document, shared: &Shared) -> Result<Self, LoadError> {
        let keys = ["where", "constraints", "transform", "utils", "rewriters"];
        if let Some(key) = keys.into_iter().find(|key| document.fields.contains_key(*key)) {
            return Err(document.error(key, format!("a rule of the language `text` has no `{key}`")));
        }
        let written = document.take("rule")?;
        let Written { regex } = written.ok_or_else(|| document.error("id", "the rule has no `rule` with a `regex`"))?;
        let literals = Literals::of_regex(&regex);
        let regex = RegexBuilder::new(&regex).multi_line(true).crlf(true).build();
        let fix: Option<String> = document.take::<Option<String>>("fix")?.flatten();
        Ok(Self {
            regex: regex.map_err(|error| document.error_chain("rule", &error))?,
            literals,
            // A YAML block ends in a line end that its author does not mean.
            fix: fix.map(|fix| fix.strip_suffix('\n').unwrap_or(&fix).to_owned()),
            actions: BuildActions::take(&mut document)?,
            code: document.take("code")?.unwrap_or_else(|| meta.id.to_string()),
            paths: Paths::new(&document, shared)?,
            meta,
        })
    }
}

/// `template` with the groups that `regex` has found.
pub(super) fn fill(regex: &Regex, template: &str, found: &Captures) -> String {
    let filled = GROUP.replace_all(template, |hole: &Captures| {
        let name = hole.get(1).or(hole.get(2)).map_or("", |name| name.as_str());
        let by_name = regex.capture_names().position(|known| known == Some(name));
        match by_name.or(name.parse().ok().filter(|&index| index < found.len())) {
            Some(index) => found.get(index).map_or("", |group| group.as_str()).to_owned(),
            None => hole[0].to_owned(),
        }
    });
    filled.into_owned()
}

impl Rule for TextRule {
    fn meta(&self) -> &Meta {
        &self.meta
    }

    fn trigger(&self) -> Trigger {
        Trigger::Files { literals: self.literals.clone() }
    }

    fn applies_to(&self, file: &File) -> bool {
        self.paths.admit(file) && file.unreadable() != Some(Unreadable::Binary)
    }

    fn reads_project(&self) -> bool {
        !self.actions.is_empty()
    }

    fn check_file(&self, file: &File, context: &mut Context) {
        let Ok(text) = file.text() else { return };
        for found in self.regex.captures_iter(text) {
            let range = found.get_match().range();
            let message = fill(&self.regex, &self.meta.message, &found);
            let fix =
                self.fix.as_ref().map(|fix| fill(&self.regex, &fix.replace('\n', text.newline(range.start)), &found));
            let outcome = match fix {
                Some(new) if new == text[range.clone()] => self.actions.join(context.project(), file.id(), None),
                None if self.actions.is_empty() => Some(Err(Refusal::new(
                    &self.code,
                    if message.is_empty() { "the rule has no fix" } else { &message },
                ))),
                _ => self.actions.join(
                    context.project(),
                    file.id(),
                    fix.map(|new| Edit::text(file.id(), range.clone(), new).into()),
                ),
            };
            if let Some(outcome) = outcome {
                context.report_saying(
                    Site { file: file.id(), text, range },
                    outcome,
                    Some(message).filter(|message| *message != self.meta.message),
                );
            }
        }
    }
}
