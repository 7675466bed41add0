//! Writes a generalisation as a rule, and checks it against the samples.

use std::collections::BTreeSet;

use serde_json::{Map, Value, json};

use super::Material;
use super::difference::{Difference, Pair, holds_statements, is_argument_list, is_import, tokens};
use super::generalise::{Generalised, Outline, generalise, unwrapped};
use crate::base::Answer;
use crate::rule::{Pack, yaml};
use crate::run;
use crate::syntax::{Node, Tree};

/// Samples of up to this many lines become the rule's examples.
const EXAMPLE_LINES: usize = 30;

const MAX_LEADING: usize = 3;

pub struct Proposal {
    /// A rule file.
    pub yaml: String,
    /// How many of the samples' sites it covers.
    pub sites: usize,
}

pub(super) fn propose(material: &Material, differences: &[&Difference], id: &str) -> Option<Proposal> {
    let at = |index: &dyn Fn(&Difference) -> Option<usize>| {
        differences
            .iter()
            .map(|difference| difference.chain.get(index(difference)?).copied())
            .collect::<Option<Vec<Pair>>>()
    };
    // A changed argument is a change to its call, if all sites are in calls of one name.
    let in_calls = at(&|difference| {
        difference.site.checked_sub(2).filter(|_| difference.pair().0.parent().is_some_and(is_argument_list))
    });
    let in_calls = in_calls.filter(|calls| calls.iter().all(|(call, _)| called_name(*call) == called_name(calls[0].0)));
    let heights = [
        in_calls,
        at(&|difference| Some(difference.site)),
        at(&|difference| Some(difference.chain.len() - 1)),
        at(&|difference| difference.site.checked_sub(1)),
    ];
    // What holds several sites, as a block holds neighbouring statements, would give a rule that fits nowhere else.
    let are_apart = |sites: &Vec<Pair>| {
        BTreeSet::from_iter(sites.iter().map(|(node, _)| (node.file(), node.id()))).len() == sites.len()
            && !sites.iter().any(|(node, _)| holds_statements(*node))
    };
    let heights =
        heights.into_iter().enumerate().filter(|(nth, sites)| *nth == 0 || sites.as_ref().is_some_and(are_apart));
    heights.filter_map(|(_, sites)| sites).find_map(|sites| {
        let generalised = (0..=MAX_LEADING).find_map(|leading| generalise(&sites, leading))?;
        let draft = Draft { material, differences, sites: &sites, generalised, id };
        // The best rule that holds: with the resolver's help if that works, and in context only if it must be.
        let variants = [(true, false), (true, true), (false, false), (false, true)];
        let rule = variants
            .into_iter()
            .map(|(resolves, in_context)| draft.rule(resolves, in_context))
            .find(|rule| draft.holds(rule))?;
        Some(Proposal { yaml: serde_saphyr::to_string(&draft.with_examples(rule)).ok()?, sites: sites.len() })
    })
}

fn called_name(call: Node<'_>) -> Option<&str> {
    let arguments = call.field("arguments")?;
    call.descendants()
        .rfind(|node| node.is_leaf() && node.is_named() && node.end() <= arguments.start())
        .map(Node::text)
}

struct Draft<'a, 't> {
    material: &'a Material<'a>,
    differences: &'a [&'a Difference<'t>],
    /// For each difference, the nodes that the rule is about.
    sites: &'a [Pair<'t>],
    generalised: Generalised<'t>,
    id: &'a str,
}

impl Draft<'_, '_> {
    fn rule(&self, resolves: bool, in_context: bool) -> Map<String, Value> {
        let (before, after) = self.sites[0];
        let (mut pattern, mut fix) = (self.generalised.pattern.clone(), self.generalised.fix.clone());
        let message =
            format!("{} becomes {}", pattern.text(before), fix.text(unwrapped(after, before))).replace('$', "");
        let mut conditions = Map::new();
        if resolves {
            conditions = self.conditions(&mut pattern);
            self.name_symbols(&mut fix);
        }
        let context = before.ancestors().filter(|outer| outer.parent().is_some()).last().unwrap_or(before);
        let text = pattern.text(before);
        // Where the resolver vouches for a Java call, it may be qualified in any way or imported statically.
        let qualifier = before
            .field("object")
            .filter(|object| pattern.constants.contains(object) && before.field("arguments").is_some());
        let call =
            qualifier.filter(|object| conditions.contains_key("where") && !fix.text(after).contains(object.text()));
        let rule = match call.and_then(|object| text.strip_prefix(object.text())?.trim_start().strip_prefix('.')) {
            _ if in_context => json!({ "pattern": { "context": pattern.text(context), "selector": before.kind() } }),
            Some(call) => json!({ "any": [{ "pattern": format!("$OWNER.{call}") }, { "pattern": call }] }),
            None => json!({ "pattern": text }),
        };
        let head = [
            ("id", json!(self.id)),
            ("language", json!(before.tree().language().name())),
            ("message", json!(message.split_whitespace().collect::<Vec<_>>().join(" "))),
            ("safety", json!("review")),
            ("rule", rule),
        ];
        let entries = head.into_iter().map(|(key, value)| (key.to_owned(), value)).chain(conditions);
        entries.chain([("fix".to_owned(), fix.text(unwrapped(after, before)).into())]).collect()
    }

    /// Asks that the name in the pattern means what it does in the samples, so that a namesake is left alone.
    fn conditions(&self, pattern: &mut Outline) -> Map<String, Value> {
        let (project, before) = (&self.material.before, self.sites[0].0);
        let language = before.tree().language();
        let meaning = |part: &dyn Fn(Node) -> Option<Node>| {
            let name = language.semantics().full_name(project, part(before)?)?;
            let holds = |&(site, _): &Pair| {
                part(site).is_some_and(|node| language.semantics().ask(project, node, "resolves", &name) == Answer::Yes)
            };
            self.sites.iter().all(holds).then_some(name)
        };
        let callee = before
            .field("function")
            .or(before.field("constructor"))
            .filter(|callee| pattern.constants.iter().any(|constant| constant.contains(*callee)));
        let conditions = match (callee, meaning(&|site| site.field("function").or(site.field("constructor")))) {
            (Some(callee), Some(name)) => {
                pattern.replaced.push((callee.range(), "$CALLEE".to_owned()));
                let last = regex::escape(called_name(before).unwrap_or(""));
                json!({ "constraints": { "CALLEE": { "regex": format!(r"\b{last}$") } }, "where": { "CALLEE": { "resolves": name } } })
            }
            _ => meaning(&|site| Some(site))
                .map_or(json!({}), |name| json!({ "where": { "match": { "resolves": name } } })),
        };
        conditions.as_object().cloned().unwrap_or_default()
    }

    /// Writes the imported names of the fix as symbols, so that the rule imports them.
    fn name_symbols(&self, fix: &mut Outline) {
        let after = self.sites[0].1;
        let imports = after.tree().root().named_children().filter(|&statement| is_import(statement));
        let imported: BTreeSet<_> = imports.flat_map(tokens).collect();
        let is_name =
            |node: &Node| tokens(*node).iter().all(|token| *token == "." || token.starts_with(char::is_alphabetic));
        let mut from = 0;
        let mut constants = fix.constants.clone();
        constants.sort_by_key(|node| node.start());
        for node in
            constants.into_iter().flat_map(Node::descendants).filter(|node| node.is_named() && !is_import(after))
        {
            let starts_name = node.previous_sibling().is_none_or(|before| before.kind() != ".");
            if node.start() >= from
                && starts_name
                && is_name(&node)
                && tokens(node).first().is_some_and(|first| imported.contains(first))
                && let Some(name) = after.tree().language().semantics().full_name(&self.material.after, node)
            {
                fix.replaced.push((node.range(), format!("{{{{{name}}}}}")));
                from = node.end();
            }
        }
    }

    fn pack(&self, rule: &Map<String, Value>) -> Option<Pack> {
        Some(Pack {
            rules: yaml::from_text("learned", &Value::from(rule.clone()).to_string()).ok()?,
            ..self.material.pack.clone()
        })
    }

    /// Whether the rule makes of each site what the sample does, and touches nothing that the sample leaves.
    fn holds(&self, rule: &Map<String, Value>) -> bool {
        let Some(pack) = self.pack(rule) else { return false };
        let result = run::rewrite(&self.material.before, &[pack], &run::Options::default());
        let code = |language, text: &str| {
            let tree = Tree::parse(language, text).ok()?;
            let statements = tree
                .root()
                .children()
                .filter(|&node| !node.is_extra() && (!is_import(node) || is_import(self.sites[0].0)));
            Some(statements.flat_map(tokens).map(str::to_owned).collect::<Vec<_>>())
        };
        self.material.before.files().all(|file| {
            let (Ok(tree), Some(actual)) = (file.tree(), result.text_of(file.path())) else { return true };
            let sites = self
                .differences
                .iter()
                .map(|difference| difference.pair())
                .filter(|(site, _)| site.file() == file.id());
            let replaced = sites.map(|(before, after)| (before.range(), after.text().to_owned())).collect();
            let expected = Outline { replaced, constants: Vec::new() }.text(tree.root());
            code(tree.language(), &expected) == code(tree.language(), actual)
        })
    }

    fn with_examples(&self, mut rule: Map<String, Value>) -> Map<String, Value> {
        let files: BTreeSet<_> = self.sites.iter().map(|(site, _)| site.file()).collect();
        let example = |file| {
            let (file, pack) = (self.material.before.file(file), self.pack(&rule)?);
            let before = file.text().ok().filter(|text| text.lines().count() <= EXAMPLE_LINES)?;
            let alone = crate::Project::in_memory([(file.name(), &**before)]);
            let result = run::rewrite(&alone, &[pack], &run::Options::default());
            let after = result.text_of(file.name()).filter(|_| !result.edits.is_empty())?;
            Some(json!({ "before": &**before, "after": after }))
        };
        let examples: Vec<_> = files.into_iter().filter_map(example).take(3).collect();
        if !examples.is_empty() {
            rule.insert("examples".to_owned(), examples.into());
        }
        rule
    }
}
