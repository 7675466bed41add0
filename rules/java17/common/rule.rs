//! Short forms of [`Native`] for Java.

use std::sync::Arc;

use portwright_engine::language::JAVA;
use portwright_engine::{Context, File, Literals, Meta, Native, Node, Project, Reach, Rule};

/// A rule for the nodes of some kinds. It sees every declaration of the file, and the function round the node.
pub fn on_nodes(
    meta: Meta,
    kinds: &[&'static str],
    literals: Literals,
    check: impl Fn(Node, &mut Context) + Send + Sync + 'static,
) -> Arc<dyn Rule> {
    Native::on_nodes(meta, &[JAVA], kinds, literals, check).reaching(Reach::Declarations).shared()
}

pub fn on_files(
    meta: Meta,
    literals: Literals,
    check: impl Fn(&File, &mut Context) + Send + Sync + 'static,
) -> Arc<dyn Rule> {
    Native::on_files(meta.language(JAVA), |file| file.language() == Some(JAVA), literals, check).shared()
}

pub fn on_project(meta: Meta, check: fn(&mut Context)) -> Arc<dyn Rule> {
    Native::on_project(meta.language(JAVA), check).shared()
}

/// The project's Java files whose text passes `test`.
pub fn java_files_where(project: &Project, test: impl Fn(&str) -> bool) -> impl Iterator<Item = &File> {
    project.files().filter(move |file| file.language() == Some(JAVA) && file.read().is_ok_and(|it| test(&it.text)))
}
