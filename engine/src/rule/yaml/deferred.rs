//! A built-in rule that is compiled only when a file could trigger it. Loading a whole pack takes many times as long
//! as rewriting one file does, and its tests have shown that it loads.

use std::sync::{Arc, LazyLock};

use serde_json::{Map, Value};

use super::document::{Document, LoadError};
use super::foresight::Foresight;
use super::load;
use super::manifest::Parameters;
use crate::project::{File, Project};
use crate::rule::example::Examples;
use crate::rule::{Context, Meta, Rule, Trace, Trigger, Upgrade};
use crate::syntax::{JAVA, Node};

/// A rule's keys, each with its value in JSON.
type Written = &'static [(&'static str, &'static str)];

/// A rule file's path and its rules.
pub type BuiltInFile = (&'static str, &'static [Written]);

type Later = Arc<LazyLock<Arc<dyn Rule>, Box<dyn FnOnce() -> Arc<dyn Rule> + Send>>>;

fn later(make: impl FnOnce() -> Arc<dyn Rule> + Send + 'static) -> Later {
    Arc::new(LazyLock::new(Box::new(make)))
}

pub(super) struct Deferred {
    known: Arc<(Meta, Foresight)>,
    rule: Later,
}

/// The rules of one file, in order.
pub(super) fn of_file(
    &(path, documents): &BuiltInFile,
    parameters: &Arc<Parameters>,
    upgrade: &Option<Upgrade>,
) -> Result<Vec<Arc<dyn Rule>>, LoadError> {
    let mut rules: Vec<Arc<dyn Rule>> = Vec::new();
    for &written in documents {
        let known = describe(path, written, parameters);
        let (parameters, upgrade) = (parameters.clone(), upgrade.clone());
        let load = move || {
            load::of_documents(vec![Document::made(path, fields(written.iter().copied()))], &parameters, upgrade)
        };
        let Some((meta, foresight)) = known else {
            rules.extend(load()?);
            continue;
        };
        let rule = later(|| load().unwrap_or_else(|error| panic!("a built-in rule is broken: {error}")).remove(0));
        let loaded = rule.clone();
        let meta = Meta { examples: Examples::later(move || loaded.meta().examples.to_vec()), ..meta };
        rules.push(Arc::new(Deferred { known: Arc::new((meta, foresight)), rule }));
    }
    Ok(rules)
}

fn fields(written: impl Iterator<Item = (&'static str, &'static str)>) -> Map<String, Value> {
    written.map(|(key, json)| (key.to_owned(), serde_json::from_str(json).expect("the build wrote JSON"))).collect()
}

/// What can be known of a rule without its examples and its actions on the build. `None` if it must be loaded for that.
fn describe(path: &str, written: Written, parameters: &Parameters) -> Option<(Meta, Foresight)> {
    let head = written.iter().filter(|(key, _)| *key != "examples");
    let head = head.map(|&(key, json)| (key, if ["build", "provide"].contains(&key) { "[]" } else { json }));
    let mut document = Document::made(path, fields(head));
    parameters.fill(&mut document.fields);
    if document.text_of("severity") == Some("off") {
        return None;
    }
    let foresight = Foresight::new(&document.fields)?;
    let (mut meta, _) = load::describe(&mut document, false).ok()?;
    meta.definition = parameters.fingerprint();
    meta.language = if document.fields.contains_key("operations") { Some(JAVA) } else { meta.language };
    Some((meta, foresight))
}

impl Rule for Deferred {
    fn meta(&self) -> &Meta {
        &self.known.0
    }

    fn may_trigger(&self, project: &Project, few: Option<&[&File]>) -> bool {
        self.known.1.may_trigger(project, few)
    }

    fn trigger(&self) -> Trigger {
        self.rule.trigger()
    }

    fn triggers(&self) -> Vec<Trigger> {
        self.rule.triggers()
    }

    fn applies_to(&self, file: &File) -> bool {
        self.rule.applies_to(file)
    }

    fn reads_project(&self) -> bool {
        self.rule.reads_project()
    }

    fn for_project(&self, project: &Project) -> Option<Vec<Arc<dyn Rule>>> {
        if let Some(on) = &self.meta().on {
            return on.find(project).next().and_then(|_| self.rule.for_project(project));
        }
        // A condition is about the project as it is now, whenever it is first asked.
        let (rule, project) = self.meta().is_conditional.then(|| (self.rule.clone(), project.clone()))?;
        let rule = later(move || rule.for_project(&project).and_then(|mut one| one.pop()).unwrap_or(Arc::clone(&rule)));
        Some(vec![Arc::new(Self { known: self.known.clone(), rule })])
    }

    fn prepare(&self, project: &Project) {
        self.rule.prepare(project);
    }

    fn check_node(&self, node: Node, context: &mut Context) {
        self.rule.check_node(node, context);
    }

    fn check_file(&self, file: &File, context: &mut Context) {
        self.rule.check_file(file, context);
    }

    fn check_project(&self, context: &mut Context) {
        self.rule.check_project(context);
    }

    fn explain(&self, project: &Project, node: Node) -> Option<Trace> {
        self.rule.explain(project, node)
    }
}
