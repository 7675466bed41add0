//! The frame that puts every rule's changes in the group of their file.

use std::sync::Arc;

use portwright_engine::language::JAVA;
use portwright_engine::rule::{Around, Wrapped};
use portwright_engine::{Context, File, Literals, Meta, Native, Project, Rule};

use super::groups::Groups;
use super::model::{Model, Source};

/// A rule that is called with each file that uses JUnit 3 or 4, or inherits from one that does.
pub fn source_rule(meta: Meta, check: fn(Source, &mut Context)) -> Arc<dyn Rule> {
    let is_java = |file: &File| file.language() == Some(JAVA);
    let rule = Native::on_files(meta.language(JAVA).joins_groups(), is_java, Literals::none(), move |file, context| {
        if let Some(source) = join(file, context) {
            check(source, context);
        }
    });
    rule.preparing(prepare).shared()
}

pub fn prepare(project: &Project) {
    Model::of(project);
    Groups::of(project);
}

fn join<'p>(file: &File, context: &mut Context<'p>) -> Option<Source<'p>> {
    let source = Source::involved(context.project(), file.id())?;
    context.join(Groups::of(context.project()).name(file.id()));
    Some(source)
}

/// Makes a YAML rule join groups as the others do.
pub fn grouped(rule: Arc<dyn Rule>) -> Arc<dyn Rule> {
    Wrapped::shared(rule, InHierarchy)
}

#[derive(Clone)]
struct InHierarchy;

impl Around for InHierarchy {
    fn around(&self, file: Option<&File>, context: &mut Context, check: impl FnOnce(&mut Context)) {
        if file.and_then(|file| join(file, context)).is_some() {
            check(context);
        }
    }

    fn may_check(&self, project: &Project) -> bool {
        Source::all(project).next().is_some()
    }

    fn prepare(&self, project: &Project) {
        prepare(project);
    }

    fn joins_groups(&self) -> bool {
        true
    }
}
