use std::sync::Arc;

use portwright_engine::language::PYTHON;
use portwright_engine::{Context, File, Literals, Meta, Native, Node, Project, Rule, Site};

use crate::python3::dialect::Evidence;
use crate::python3::is_python;

pub(super) fn rule() -> Arc<dyn Rule> {
    let message = "A file that does not parse, or that is taken as Python 3 but has syntax that only Python 2 has.";
    let meta = Meta::detector("unported-syntax", message).examples(include_str!("remains.examples.yml"));
    Native::on_files(meta.language(PYTHON), is_python, Literals::none(), check).shared()
}

/// No edit adds an error, so a file that parsed as it came need not be parsed again.
fn broken_root<'p>(file: &'p File, project: &'p Project) -> Option<Node<'p>> {
    let broken = |file: &'p File| file.tree().ok().map(|tree| tree.root()).filter(|root| root.has_error());
    broken(project.input().files().nth(file.id().index()).unwrap_or(file)).and_then(|_| broken(file))
}

fn check<'p>(file: &'p File, context: &mut Context<'p>) {
    let Ok(text) = file.text() else { return };
    if !file.is_old_dialect() {
        if let Some(range) = Evidence::kept(text).only_2.clone() {
            let reason = "this is Python 2, in a file that is recorded as ported in portwright.lock or that also has Python 3 syntax; \
                          mend it, or port the whole file with --from python2";
            context.leftover(Site { file: file.id(), text, range }, "python2-syntax", reason);
        }
    } else if let Some(root) = broken_root(file, context.project()) {
        let error = root.descendants().find(|node| node.is_error() || node.is_missing()).unwrap_or(root);
        context.leftover(error, "syntax-error", "this does not parse, so the code round it may not be ported");
    }
}
