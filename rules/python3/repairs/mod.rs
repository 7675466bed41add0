//! Repairs: changes that only a failing test can show to be needed.

mod decoding;
mod encoding;
mod literals;
mod ord;
mod ordering;
mod pin;
mod requirement;

pub use requirement::{is_for_users, requiring};

use std::sync::Arc;

use portwright_engine::diagnostic::Diagnostic;
use portwright_engine::language::PYTHON;
use portwright_engine::rule::example::Example;
use portwright_engine::{Change, Context, Literals, Meta, Native, Node, Rule};

pub(super) use requirement::is_carried;

pub(super) fn rules() -> Vec<Arc<dyn Rule>> {
    vec![
        requirement::rule(),
        pin::rule(),
        ordering::rule(),
        decoding::rule(),
        encoding::rule(),
        literals::rule(),
        ord::rule(),
    ]
}

/// What would mend a diagnostic, if this node were its cause.
type Mend = for<'p> fn(Node<'p>, &Diagnostic, &Context<'p>) -> Option<Change>;

/// Mends the expression at which a traceback ends. It does nothing where several on that line could be the cause.
fn line_repair(meta: Meta, mend: Mend) -> Arc<dyn Rule> {
    let on = meta.on.clone();
    let rule = Native::on_files(meta.language(PYTHON), super::is_python, Literals::none(), move |file, context| {
        let project = context.project();
        let causes = on.iter().flat_map(|on| on.find(project));
        // A traceback's lines are those of the input.
        let is_input = std::ptr::eq(project.input().file(file.id()), file);
        for cause in causes.filter(|cause| is_input && cause.path.as_deref() == Some(file.path())) {
            let Ok(tree) = file.tree() else { return };
            let is_on_line = |node: &Node| Some(tree.text().position(node.start()).line) == cause.line;
            let nodes = tree.root().descendants().filter(is_on_line);
            let mut found: Vec<_> = nodes.filter_map(|node| Some((node, mend(node, cause, context)?))).collect();
            if let (Some((node, change)), true) = (found.pop(), found.is_empty()) {
                context.rewrite(node, change);
            }
        }
    });
    rule.shared()
}

/// An example whose first line fails.
fn example(code: &str, details: &[(&str, &str)], before: &str, after: &str) -> Example {
    let example = if before == after { Example::unchanged(before) } else { Example::rewrites(before, after) };
    example.at("shop.py").reported(Diagnostic {
        code: code.to_owned(),
        path: Some("shop.py".to_owned()),
        line: Some(1),
        details: details.iter().map(|&(name, value)| (name.to_owned(), value.to_owned())).collect(),
        ..Diagnostic::default()
    })
}
