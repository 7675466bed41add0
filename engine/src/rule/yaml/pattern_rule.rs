//! A rule that ast-grep matches and our own fixer rewrites.

use ast_grep_config::{RuleConfig, SerializableRuleConfig};
use ast_grep_core::Matcher;
use ast_grep_core::matcher::MatcherExt;
use ast_grep_core::replacer::Replacer;
use serde_json::{Map, Value as Json};

use super::analysis::Analysis;
use super::build_actions::BuildActions;
use super::conditions::{Condition, WHOLE_MATCH, subjects};
use super::document::{Document, LoadError};
use super::explain::Explaining;
use super::finish::Finish;
use super::fix::{Fix, Match};
use super::load::Shared;
use super::paths::Paths;
use super::rewriters::Rewriters;
use crate::base::{Answer, Refusal};
use crate::edit::Change;
use crate::fix::Template;
use crate::matching::Reach;
use crate::project::{File, Project};
use crate::rule::{Context, Meta, Rule, Trace, Trigger};
use crate::syntax::{self, Lang, Node, Syntax};

pub(super) struct PatternRule {
    meta: Meta,
    language: Lang,
    trigger: Trigger,
    config: RuleConfig<Syntax>,
    /// As written, to explain it clause by clause.
    fields: Map<String, Json>,
    conditions: Vec<(String, Condition)>,
    fix: Option<Fix>,
    rewriters: Rewriters,
    actions: BuildActions,
    finish: Finish,
    /// A detector's leftover code.
    code: String,
    paths: Paths,
}

impl PatternRule {
    pub fn new(meta: Meta, mut document: Document, shared: &Shared) -> Result<Self, LoadError> {
        let language = meta.language.expect("a rule without a language is not loaded");
        let code = document.take("code")?.unwrap_or_else(|| meta.id.to_string());
        let actions = BuildActions::take(&mut document)?;
        let finish = Finish::take(&mut document)?;
        let wheres: Map<String, Json> = document.take("where")?.unwrap_or_default();
        let written: SerializableRuleConfig<Syntax> = serde_json::from_value(Json::Object(document.fields.clone()))
            .map_err(|error| document.error_chain("rule", &error))?;
        let config =
            RuleConfig::try_from(written, &shared.utilities).map_err(|error| document.error_chain("rule", &error))?;

        let mut conditions = Vec::new();
        for (name, condition) in &wheres {
            let name = name.trim_start_matches('$');
            if name != WHOLE_MATCH && !config.matcher.defined_vars().contains(name) {
                return Err(
                    document.error("where", format!("`where` asks about `{name}`, which the rule does not capture"))
                );
            }
            conditions.push((
                name.to_owned(),
                Condition::parse(language, condition).map_err(|cause| document.error("where", cause))?,
            ));
        }
        let fix = Fix::new(language, &document.fields, &document.fields);
        let rewriters =
            Rewriters::new(&config, &document.fields).map_err(|error| document.error_chain("rewriters", &*error))?;
        let template = fix.as_ref().map(|fix| &fix.template);
        let paths = Paths::new(&document, shared)?;

        let analysis = Analysis { language, document: &document.fields, is_rough: false };
        let rule = &document.fields["rule"];
        let ids = config.matcher.potential_kinds().unwrap_or_default();
        let kinds: Vec<_> = ids.iter().map(|id| language.grammar().kind_name(id as u16)).collect();
        // Deleting a member, or growing a fix over its neighbours, depends on those neighbours.
        let reach = if fix.as_ref().is_some_and(|fix| fix.expands)
            || template.is_some_and(Template::is_empty)
            || kinds.iter().any(|kind| *kind == "ERROR" || language.container_kinds().contains(kind))
        {
            Reach::File
        } else if !conditions.is_empty() || template.is_some_and(Template::has_symbols) {
            analysis.reach().max(Reach::Declarations)
        } else {
            analysis.reach()
        };
        let literals = analysis.literals(rule, 0).and(analysis.asked(&conditions));
        let trigger = Trigger::Nodes { language, kinds, literals, reach };
        Ok(Self {
            meta,
            language,
            trigger,
            config,
            fields: document.fields,
            conditions,
            fix,
            rewriters,
            actions,
            finish,
            code,
            paths,
        })
    }

    fn answer(&self, project: &Project, found: &Match) -> Answer {
        let answers = self.conditions.iter().flat_map(|(name, condition)| {
            subjects(found, name).into_iter().map(|node| condition.answer(project, node))
        });
        Answer::all(answers)
    }
}

impl Rule for PatternRule {
    fn meta(&self) -> &Meta {
        &self.meta
    }

    fn trigger(&self) -> Trigger {
        self.trigger.clone()
    }

    fn applies_to(&self, file: &File) -> bool {
        self.paths.admit(file)
    }

    fn reads_project(&self) -> bool {
        !self.conditions.is_empty()
            || !self.actions.is_empty()
            || self.finish.has_helper()
            || self.fix.as_ref().is_some_and(|fix| fix.template.has_symbols())
    }

    fn prepare(&self, project: &Project) {
        if !self.conditions.is_empty() {
            self.language.semantics().prepare(project);
        }
    }

    fn explain(&self, project: &Project, node: Node) -> Option<Trace> {
        Some(
            Explaining { config: &self.config, fields: &self.fields, conditions: &self.conditions, project }
                .trace(node),
        )
    }

    fn check_node(&self, node: Node, context: &mut Context) {
        let root = syntax::Document::root(node.tree());
        let Some(found) = self.config.matcher.match_node(root.adopt(node)) else { return };
        let message = self.meta.message.contains('$').then(|| self.config.get_message(&found));
        let outcome = match (self.answer(context.project(), &found), &self.fix) {
            (Answer::No, _) => return,
            (Answer::Unknown(reason), _) => Err(Refusal::new("unknown", reason)),
            (Answer::Yes, Some(fix)) if context.wants_changes() => {
                let range = || self.config.fixer[0].get_replaced_range(&found, &self.config.matcher);
                let change = fix.apply(context.project(), &found, range, self.rewriters.within(&found));
                let change = change.and_then(|change| self.finish.apply(context.project(), node, change));
                // A rule that rewrites an import means it to stay.
                let is_import =
                    std::iter::once(node).chain(node.ancestors()).any(|outer| outer.kind().starts_with("import_"));
                change.map(
                    |change| if self.reads_project() && !is_import { change.releasing_names_in(node) } else { change },
                )
            }
            (Answer::Yes, Some(_)) => Ok(Change::default()),
            (Answer::Yes, None) if !self.actions.is_empty() => Ok(Change::default()),
            (Answer::Yes, None) => {
                let reason = message.as_deref().unwrap_or(&self.meta.message);
                Err(Refusal::new(&self.code, if reason.is_empty() { "the rule has no fix" } else { reason }))
            }
        };
        let with_build =
            |change| self.actions.join(context.project(), node.file(), self.fix.as_ref().and(Some(change)));
        if let Some(outcome) = outcome.map_or_else(|refusal| Some(Err(refusal)), with_build) {
            context.report_saying(node.into(), outcome, message);
        }
    }
}
