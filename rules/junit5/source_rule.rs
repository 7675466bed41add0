//! The frame that puts every rule's changes in the group of their file.

use std::sync::Arc;

use portwright_engine::language::JAVA;
use portwright_engine::{Context, File, Literals, Meta, Node, Project, Rule, Trigger};

use super::groups::Groups;
use super::model::{Model, Source};

type Check = fn(Source, &mut Context);

struct SourceRule {
    meta: Meta,
    check: Check,
}

/// A rule that is called with each file that uses JUnit 3 or 4, or inherits from one that does.
pub fn source_rule(meta: Meta, check: Check) -> Arc<dyn Rule> {
    Arc::new(SourceRule { meta: meta.language(JAVA).joins_groups(), check })
}

impl Rule for SourceRule {
    fn meta(&self) -> &Meta {
        &self.meta
    }

    fn trigger(&self) -> Trigger {
        Trigger::Files { literals: Literals::none() }
    }

    fn applies_to(&self, file: &File) -> bool {
        file.language() == Some(JAVA)
    }

    fn prepare(&self, project: &Project) {
        Model::of(project);
        Groups::of(project);
    }

    fn check_file(&self, file: &File, context: &mut Context) {
        if let Some(source) = Source::involved(context.project(), file.id()) {
            context.join(Groups::of(context.project()).name(file.id()));
            (self.check)(source, context);
        }
    }
}

struct Grouped {
    meta: Meta,
    rule: Arc<dyn Rule>,
}

/// Makes a YAML rule join groups as the others do.
pub fn grouped(rule: Arc<dyn Rule>) -> Arc<dyn Rule> {
    Arc::new(Grouped { meta: rule.meta().clone().joins_groups(), rule })
}

impl Rule for Grouped {
    fn meta(&self) -> &Meta {
        &self.meta
    }

    fn trigger(&self) -> Trigger {
        self.rule.trigger()
    }

    fn applies_to(&self, file: &File) -> bool {
        self.rule.applies_to(file)
    }

    fn prepare(&self, project: &Project) {
        self.rule.prepare(project);
        Model::of(project);
        Groups::of(project);
    }

    fn check_node(&self, node: Node, context: &mut Context) {
        if Source::involved(context.project(), node.file()).is_some() {
            context.join(Groups::of(context.project()).name(node.file()));
            self.rule.check_node(node, context);
        }
    }
}
