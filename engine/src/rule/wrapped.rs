//! A rule with something done round each of its checks.

use std::sync::Arc;

use super::{Context, Meta, Rule, Trace, Trigger};
use crate::project::{File, Project};
use crate::syntax::Node;

/// What a [`Wrapped`] rule does round the rule inside it.
pub trait Around: Clone + Send + Sync + 'static {
    /// Calls `check`, or does not. `file` is `None` when the rule looks at the project as a whole.
    fn around(&self, file: Option<&File>, context: &mut Context, check: impl FnOnce(&mut Context));

    /// Whether it calls `check` anywhere in this snapshot.
    fn may_check(&self, _project: &Project) -> bool {
        true
    }

    /// See [`Rule::prepare`].
    fn prepare(&self, _project: &Project) {}

    /// What takes its place in a run that starts from `project`, if anything does.
    fn for_project(&self, _project: &Project) -> Option<Self> {
        None
    }

    /// Whether it may [join](Context::join) groups.
    fn joins_groups(&self) -> bool {
        false
    }
}

pub struct Wrapped<A> {
    rule: Arc<dyn Rule>,
    around: A,
    /// Where it differs from the rule's own.
    meta: Option<Meta>,
}

impl<A: Around> Wrapped<A> {
    pub fn shared(rule: Arc<dyn Rule>, around: A) -> Arc<dyn Rule> {
        let meta = around.joins_groups().then(|| rule.meta().clone().joins_groups());
        Arc::new(Self { rule, around, meta })
    }
}

impl<A: Around> Rule for Wrapped<A> {
    fn meta(&self) -> &Meta {
        self.meta.as_ref().unwrap_or(self.rule.meta())
    }

    fn trigger(&self) -> Trigger {
        self.rule.trigger()
    }

    fn triggers(&self) -> Vec<Trigger> {
        self.rule.triggers()
    }

    fn explain(&self, project: &Project, node: Node) -> Option<Trace> {
        self.rule.explain(project, node)
    }

    fn may_trigger(&self, project: &Project, few: Option<&[&File]>) -> bool {
        self.around.may_check(project) && self.rule.may_trigger(project, few)
    }

    fn applies_to(&self, file: &File) -> bool {
        self.rule.applies_to(file)
    }

    fn reads_project(&self) -> bool {
        self.around.joins_groups() || self.rule.reads_project()
    }

    fn for_project(&self, project: &Project) -> Option<Vec<Arc<dyn Rule>>> {
        let (rules, around) = (self.rule.for_project(project), self.around.for_project(project));
        if rules.is_none() && around.is_none() {
            return None;
        }
        let (rules, around) = (rules.unwrap_or(vec![self.rule.clone()]), around.unwrap_or(self.around.clone()));
        Some(rules.into_iter().map(|rule| Self::shared(rule, around.clone())).collect())
    }

    fn prepare(&self, project: &Project) {
        self.rule.prepare(project);
        self.around.prepare(project);
    }

    fn check_node(&self, node: Node, context: &mut Context) {
        let file = context.project().file(node.file());
        self.around.around(Some(file), context, |context| self.rule.check_node(node, context));
    }

    fn check_file(&self, file: &File, context: &mut Context) {
        self.around.around(Some(file), context, |context| self.rule.check_file(file, context));
    }

    fn check_project(&self, context: &mut Context) {
        self.around.around(None, context, |context| self.rule.check_project(context));
    }
}
