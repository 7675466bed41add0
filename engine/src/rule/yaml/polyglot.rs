//! A rule whose `language` is a list. It is compiled once for each, since grammars number their kinds differently.

use super::document::{Document, LoadError};
use super::load::Shared;
use super::pattern_rule::PatternRule;
use crate::project::{File, Project};
use crate::rule::{Context, Meta, Rule, Trace, Trigger};
use crate::syntax::language;
use crate::syntax::{Lang, Node};

/// The languages of a list under `language`, of which only the first is left there. None if it is no list.
pub(super) fn listed_languages(document: &mut Document) -> Result<Vec<Lang>, LoadError> {
    let mut languages = Vec::new();
    for name in document.fields.get("language").and_then(|names| names.as_array()).into_iter().flatten() {
        let name = name.as_str().map_or_else(|| name.to_string(), str::to_owned);
        let language = language::named(&name).ok_or_else(|| {
            let known: Vec<_> = language::ALL.iter().map(|language| language.name()).collect();
            document.error("language", format!("unknown language `{name}`, expected one of {}", known.join(", ")))
        })?;
        languages.extend((!languages.contains(&language)).then_some(language));
    }
    if let Some(first) = languages.first() {
        document.fields.insert("language".to_owned(), first.name().into());
    }
    Ok(languages)
}

/// The examples are in the first language, unless they name a path.
pub(super) struct Polyglot(Vec<PatternRule>);

impl Polyglot {
    /// `languages` is not empty.
    pub fn new(meta: Meta, languages: &[Lang], document: &Document, shared: &Shared) -> Result<Self, LoadError> {
        let compile = |&language: &Lang| {
            let mut document = document.clone();
            document.fields.insert("language".to_owned(), language.name().into());
            PatternRule::new(meta.clone().language(language), document, shared)
                .map_err(|error| LoadError { cause: format!("{} (in {})", error.cause, language.name()), ..error })
        };
        languages.iter().map(compile).collect::<Result<_, _>>().map(Self)
    }

    fn for_node(&self, node: Node) -> Option<&PatternRule> {
        self.0.iter().find(|rule| rule.meta().language == Some(node.tree().language()))
    }
}

impl Rule for Polyglot {
    fn meta(&self) -> &Meta {
        self.0[0].meta()
    }

    fn trigger(&self) -> Trigger {
        self.0[0].trigger()
    }

    fn triggers(&self) -> Vec<Trigger> {
        self.0.iter().map(Rule::trigger).collect()
    }

    fn applies_to(&self, file: &File) -> bool {
        self.0[0].applies_to(file)
    }

    fn reads_project(&self) -> bool {
        self.0[0].reads_project()
    }

    fn prepare(&self, project: &Project) {
        self.0.iter().for_each(|rule| rule.prepare(project));
    }

    fn explain(&self, project: &Project, node: Node) -> Option<Trace> {
        self.for_node(node)?.explain(project, node)
    }

    fn check_node(&self, node: Node, context: &mut Context) {
        if let Some(rule) = self.for_node(node) {
            rule.check_node(node, context);
        }
    }
}
