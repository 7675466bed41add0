//! A rule with `on`, which does nothing until the project is supplied a diagnostic that matches.

use std::sync::Arc;

use crate::project::{File, Project};
use crate::rule::{Context, Meta, Rule, Trace, Trigger};
use crate::syntax::Node;

pub(super) struct Repair(pub Arc<dyn Rule>);

impl Repair {
    /// A diagnostic that names a file triggers the rule in that file alone, unless the rule works on the build.
    fn is_triggered(&self, project: &Project, file: Option<&File>) -> bool {
        let mut causes = self.meta().on.iter().flat_map(|on| on.find(project));
        causes.any(|cause| file.zip(cause.path.as_ref()).is_none_or(|(file, path)| file.path() == path))
    }
}

impl Rule for Repair {
    fn meta(&self) -> &Meta {
        self.0.meta()
    }

    fn trigger(&self) -> Trigger {
        self.0.trigger()
    }

    fn triggers(&self) -> Vec<Trigger> {
        self.0.triggers()
    }

    fn explain(&self, project: &Project, node: Node) -> Option<Trace> {
        self.0.explain(project, node)
    }

    fn applies_to(&self, file: &File) -> bool {
        self.0.applies_to(file)
    }

    fn reads_project(&self) -> bool {
        self.0.reads_project()
    }

    fn prepare(&self, project: &Project) {
        self.0.prepare(project);
    }

    fn check_node(&self, node: Node, context: &mut Context) {
        if self.is_triggered(context.project(), Some(context.project().file(node.file()))) {
            self.0.check_node(node, context);
        }
    }

    fn check_file(&self, file: &File, context: &mut Context) {
        if self.is_triggered(context.project(), Some(file)) {
            self.0.check_file(file, context);
        }
    }

    fn check_project(&self, context: &mut Context) {
        if self.is_triggered(context.project(), None) {
            self.0.check_project(context);
        }
    }
}
