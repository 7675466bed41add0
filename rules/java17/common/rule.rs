//! Java rules that are one function.

use std::sync::Arc;

use portwright_engine::language::JAVA;
use portwright_engine::{Context, File, Literals, Meta, Node, Project, Reach, Rule, Trigger};

type CheckNode = Box<dyn Fn(Node, &mut Context) + Send + Sync>;
type CheckFile = Box<dyn Fn(&File, &mut Context) + Send + Sync>;

enum Check {
    Node(CheckNode),
    File(CheckFile),
    Project(fn(&mut Context)),
}

struct JavaRule {
    meta: Meta,
    trigger: Trigger,
    check: Check,
}

/// A rule for the nodes of some kinds. It sees every declaration of the file, and the function round the node.
pub fn on_nodes(
    meta: Meta,
    kinds: &[&'static str],
    literals: Literals,
    check: impl Fn(Node, &mut Context) + Send + Sync + 'static,
) -> Arc<dyn Rule> {
    let trigger = Trigger::Nodes { language: JAVA, kinds: kinds.to_vec(), literals, reach: Reach::Declarations };
    Arc::new(JavaRule { meta: meta.language(JAVA), trigger, check: Check::Node(Box::new(check)) })
}

pub fn on_files(
    meta: Meta,
    literals: Literals,
    check: impl Fn(&File, &mut Context) + Send + Sync + 'static,
) -> Arc<dyn Rule> {
    let trigger = Trigger::Files { literals };
    Arc::new(JavaRule { meta: meta.language(JAVA), trigger, check: Check::File(Box::new(check)) })
}

pub fn on_project(meta: Meta, check: fn(&mut Context)) -> Arc<dyn Rule> {
    Arc::new(JavaRule { meta: meta.language(JAVA), trigger: Trigger::Project, check: Check::Project(check) })
}

/// The project's Java files whose text passes `test`.
pub fn java_files_where(project: &Project, test: impl Fn(&str) -> bool) -> impl Iterator<Item = &File> {
    project.files().filter(move |file| file.language() == Some(JAVA) && file.read().is_ok_and(|it| test(&it.text)))
}

impl Rule for JavaRule {
    fn meta(&self) -> &Meta {
        &self.meta
    }

    fn trigger(&self) -> Trigger {
        self.trigger.clone()
    }

    fn applies_to(&self, file: &File) -> bool {
        file.language() == Some(JAVA)
    }

    fn prepare(&self, project: &Project) {
        JAVA.semantics().prepare(project);
    }

    fn check_node(&self, node: Node, context: &mut Context) {
        if let Check::Node(check) = &self.check {
            check(node, context);
        }
    }

    fn check_file(&self, file: &File, context: &mut Context) {
        if let Check::File(check) = &self.check {
            check(file, context);
        }
    }

    fn check_project(&self, context: &mut Context) {
        if let Check::Project(check) = &self.check {
            check(context);
        }
    }
}
