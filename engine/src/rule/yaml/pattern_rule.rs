//! A rule that ast-grep matches and our own fixer rewrites.

use std::path::PathBuf;

use ast_grep_config::{RuleConfig, SerializableRuleConfig};
use ast_grep_core::matcher::{MatcherExt, PatternNode};
use ast_grep_core::meta_var::MetaVariable;
use ast_grep_core::replacer::Replacer;
use ast_grep_core::{Matcher, NodeMatch, Pattern};
use globset::{GlobBuilder, GlobSet};
use serde_json::{Map, Value as Json};

use super::analysis::Analysis;
use super::conditions::{Condition, WHOLE_MATCH};
use super::document::{Document, LoadError};
use super::load::Shared;
use super::unnamed;
use crate::fix::{Change, Refusal, Template, Value};
use crate::language::{Answer, Lang};
use crate::project::{File, Project};
use crate::rule::{Context, Meta, Reach, Rule, Trigger};
use crate::syntax::{self, Capture, Node, Syntax};

type Match<'t> = NodeMatch<'t, syntax::Document>;

pub(super) struct PatternRule {
    meta: Meta,
    language: Lang,
    trigger: Trigger,
    config: RuleConfig<Syntax>,
    /// Those that the matched node itself may have matched.
    patterns: Vec<Pattern>,
    conditions: Vec<(String, Condition)>,
    template: Option<Template>,
    /// Whether the fix has `expandStart` or `expandEnd`.
    expands: bool,
    /// A detector's leftover code.
    code: String,
    paths: Paths,
}

/// A rule's `files` and `ignores`.
struct Paths {
    files: Option<GlobSet>,
    ignores: Option<GlobSet>,
    base: Option<PathBuf>,
}

fn glob_set(document: &Document, key: &str) -> Result<Option<GlobSet>, LoadError> {
    let build = |entry: &Json| {
        let glob = entry.get("glob").unwrap_or(entry).as_str().unwrap_or("");
        GlobBuilder::new(glob.strip_prefix("./").unwrap_or(glob))
            .case_insensitive(entry["caseInsensitive"] == true)
            .build()
    };
    let entries = document.fields.get(key).and_then(Json::as_array);
    let set = entries.map(|entries| entries.iter().map(build).collect::<Result<Vec<_>, _>>().and_then(GlobSet::new));
    set.transpose().map_err(|error| document.error(key, error.to_string()))
}

impl PatternRule {
    pub fn new(meta: Meta, mut document: Document, shared: &Shared) -> Result<Self, LoadError> {
        let language = meta.language.expect("a rule without a language is not loaded");
        let code = document.take("code")?.unwrap_or_else(|| meta.id.to_string());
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
        // Of several fixes ast-grep applies the first.
        let fix = document.fields.get("fix").map(|fix| fix.get(0).unwrap_or(fix));
        let template =
            fix.and_then(|fix| fix.get("template").unwrap_or(fix).as_str()).map(|fix| Template::new(language, fix));
        let expands = fix.is_some_and(|fix| fix.get("expandStart").or(fix.get("expandEnd")).is_some());
        let files = glob_set(&document, "files")?;
        let paths = Paths { files, ignores: glob_set(&document, "ignores")?, base: shared.base.clone() };

        let analysis = Analysis { language, document: &document.fields };
        let rule = &document.fields["rule"];
        let ids = config.matcher.potential_kinds().unwrap_or_default();
        let kinds: Vec<_> = ids.iter().map(|id| language.grammar().kind_name(id as u16)).collect();
        // Deleting a member, or growing a fix over its neighbours, depends on those neighbours.
        let reach = if expands
            || template.as_ref().is_some_and(Template::is_empty)
            || kinds.iter().any(|kind| *kind == "ERROR" || language.container_kinds().contains(kind))
        {
            Reach::File
        } else if !conditions.is_empty() || template.as_ref().is_some_and(Template::has_symbols) {
            analysis.reach().max(Reach::Declarations)
        } else {
            analysis.reach()
        };
        let trigger = Trigger::Nodes { language, kinds, literals: analysis.literals(rule, 0), reach };
        let patterns = if template.is_some() { analysis.patterns(rule, 0) } else { Vec::new() };
        Ok(Self { meta, language, trigger, config, patterns, conditions, template, expands, code, paths })
    }

    fn answer(&self, project: &Project, found: &Match) -> Answer {
        let answers = self.conditions.iter().flat_map(|(name, condition)| {
            let single = if name == WHOLE_MATCH { Some(found.get_node()) } else { found.get_env().get_match(name) };
            let listed = found
                .get_env()
                .get_multiple_matches(name)
                .into_iter()
                .filter(|node| node.is_named() && !node.is_extra());
            single.cloned().into_iter().chain(listed).map(|node| condition.answer(project, node.get_inner_node()))
        });
        Answer::all(answers)
    }

    fn fix(&self, template: &Template, project: &Project, found: &Match) -> Result<Change, Refusal> {
        let site = found.get_inner_node();
        if site.has_error() || site.parent().is_some_and(Node::is_error) {
            return Err(Refusal::new("syntax-error", "the code here does not parse"));
        }
        let pattern = self.patterns.iter().find(|pattern| pattern.match_node(found.get_node().clone()).is_some());
        let strays = pattern.and_then(|pattern| unnamed::passed_over(&pattern.node, site)).unwrap_or_default();
        if let Some(stray) = strays.iter().find(|&&stray| !unnamed::is_dispensable(stray)) {
            let code = stray.text().lines().next().unwrap_or("");
            return Err(Refusal::new(
                "would-drop-code",
                format!("the fix would drop `{code}`, which the pattern does not name"),
            ));
        }
        let mut range = site.range();
        if self.expands {
            range = self.config.fixer[0].get_replaced_range(found, &self.config.matcher);
        } else if let Some(last) =
            strays.last().filter(|last| last.kind() == ";" && last.end() == site.end() && !template.ends_statement())
        {
            range.end = last.start();
        }
        let captures = captures(found, pattern);
        let captures: Vec<_> = captures.iter().map(|(name, value)| (name.as_str(), value.clone())).collect();
        self.check_repeats(template, site, pattern, &captures)?;
        let change = template.rewrite_range(project, site, range, &captures)?;
        self.check_transforms(template, site, &change)?;
        Ok(if self.reads_project() { change.releasing_names_in(site) } else { change })
    }

    /// Refuses a fix that would run a call more often than the original did.
    fn check_repeats(
        &self,
        template: &Template,
        site: Node,
        pattern: Option<&Pattern>,
        captures: &[(&str, Value)],
    ) -> Result<(), Refusal> {
        for (name, value) in captures {
            let Value::Node(node) = value else { continue };
            if template.captures().filter(|used| used == name).count() < 2 || !self.language.is_expression(*node) {
                continue;
            }
            let mut before = 0;
            pattern.iter().for_each(|pattern| {
                unnamed::walk(&pattern.node, &mut |goal| {
                    before += usize::from(matches!(goal, PatternNode::MetaVar { meta_var: MetaVariable::Capture(other, _) } if other == name));
                });
            });
            if template.evaluations(site, name) > before.max(1)
                && node.descendants().any(|node| self.language.has_effect(node))
            {
                return Err(Refusal::new(
                    "would-repeat-code",
                    format!("the fix would evaluate `{}` more than once", node.text()),
                ));
            }
        }
        Ok(())
    }

    /// A `transform` works on text, and re-indents even the inside of a string.
    fn check_transforms(&self, template: &Template, site: Node, change: &Change) -> Result<(), Refusal> {
        let is_used = |name: &String| template.captures().any(|used| used == name);
        if !self.config.transform.iter().flatten().any(|(name, _)| is_used(name)) {
            return Ok(());
        }
        let written: String = change.edits.iter().map(|edit| edit.replacement(site.tree().text())).collect();
        let squeezed = |text: &str| text.split_whitespace().collect::<String>();
        let strings = site.descendants().filter(|node| node.kind().contains("string") && node.text().contains('\n'));
        match strings
            .map(Node::text)
            .find(|string| !written.contains(string) && squeezed(&written).contains(&squeezed(string)))
        {
            Some(_) => Err(Refusal::new(
                "multi-line-string",
                "a `transform` would re-indent the inside of a multi-line string",
            )),
            None => Ok(()),
        }
    }
}

fn captures<'t>(found: &Match<'t>, pattern: Option<&Pattern>) -> Vec<(String, Value<'t>)> {
    let environment = found.get_env();
    let mut captures = Vec::new();
    for variable in environment.get_matched_variables() {
        match variable {
            // ast-grep keeps the nodes of relations under this name.
            MetaVariable::MultiCapture(name) if name == "secondary" => {}
            MetaVariable::MultiCapture(name) => {
                let nodes = environment.get_multiple_matches(&name).iter().map(Capture::get_inner_node).collect();
                captures.push((name, Value::Nodes(nodes)));
            }
            MetaVariable::Capture(name, _) => {
                let text = environment
                    .get_transformed(&name)
                    .map(|bytes| Value::Text(String::from_utf8_lossy(bytes).into_owned()));
                let value =
                    text.or_else(|| environment.get_match(&name).map(|node| Value::Node(node.get_inner_node())));
                captures.extend(value.map(|value| (name, value)));
            }
            _ => {}
        }
    }
    captures.sort_by(|a, b| a.0.cmp(&b.0));
    // A comment that the pattern spells out is the fix's to keep or drop.
    if let Some(pattern) = pattern {
        unnamed::walk(&pattern.node, &mut |goal| {
            if let PatternNode::Terminal { text, .. } = goal
                && text.starts_with(['/', '#'])
            {
                let comments =
                    found.get_inner_node().descendants().filter(|node| node.is_comment() && node.text() == text);
                captures.extend(comments.map(|comment| (String::new(), Value::Nodes(vec![comment]))));
            }
        });
    }
    captures
}

impl Rule for PatternRule {
    fn meta(&self) -> &Meta {
        &self.meta
    }

    fn trigger(&self) -> Trigger {
        self.trigger.clone()
    }

    fn applies_to(&self, file: &File) -> bool {
        let Paths { files, ignores, base } = &self.paths;
        let matches = |globs: &GlobSet| {
            let from_base = |base| file.absolute_path().strip_prefix(base).is_ok_and(|path| globs.is_match(path));
            globs.is_match(file.path()) || base.as_ref().is_some_and(from_base)
        };
        files.as_ref().is_none_or(matches) && !ignores.as_ref().is_some_and(matches)
    }

    fn reads_project(&self) -> bool {
        !self.conditions.is_empty() || self.template.as_ref().is_some_and(Template::has_symbols)
    }

    fn prepare(&self, project: &Project) {
        if !self.conditions.is_empty() {
            self.language.prepare(project);
        }
    }

    fn check_node(&self, node: Node, context: &mut Context) {
        let root = syntax::Document::root(node.tree());
        let Some(found) = self.config.matcher.match_node(root.adopt(node)) else { return };
        let message = self.meta.message.contains('$').then(|| self.config.get_message(&found));
        let outcome = match (self.answer(context.project(), &found), &self.template) {
            (Answer::No, _) => return,
            (Answer::Unknown(reason), _) => Err(Refusal::new("unknown", reason)),
            (Answer::Yes, Some(template)) if context.wants_changes() => self.fix(template, context.project(), &found),
            (Answer::Yes, Some(_)) => Ok(Change::default()),
            (Answer::Yes, None) => {
                let reason = message.as_deref().unwrap_or(&self.meta.message);
                Err(Refusal::new(&self.code, if reason.is_empty() { "the rule has no fix" } else { reason }))
            }
        };
        context.report_saying(node.into(), outcome, message);
    }
}
