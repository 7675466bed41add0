//! Reports the files whose version is not known, where it would matter.

use std::sync::Arc;

use portwright_engine::language::PYTHON;
use portwright_engine::{Context, Meta, Native, Project, Rule, Site, run};

use super::Version;

pub(in crate::python3) fn rule() -> Arc<dyn Rule> {
    let message = "A file that may be Python 2 or 3, and that means something else on each.";
    let meta = Meta::detector("unknown-version", message).examples(include_str!("undecided.examples.yml"));
    Native::on_project(meta.language(PYTHON), check).shared()
}

/// Ports a copy of those files as Python 2, and points at the first place in each that this would change.
fn check(context: &mut Context) {
    let project = context.project();
    let files = project.files().filter(|file| file.is_dialect_unknown() && file.protection().is_none());
    let texts: Vec<_> = files.filter_map(|file| Some((file.path(), &**file.text().ok()?))).collect();
    if texts.is_empty() {
        return;
    }
    let copy = Project::in_memory(texts);
    copy.supply(Version::Two);
    let ported = run::rewrite(&copy, &[crate::python3::pack()], &run::Options::default());
    let edits = ported.edits.iter().map(|edit| (&edit.path, edit.line, &edit.rule));
    let leftovers = ported.leftovers.iter().map(|leftover| (&leftover.path, leftover.line, &leftover.rule));
    let mut places: Vec<_> = edits.chain(leftovers).collect();
    places.sort_unstable();
    places.dedup_by_key(|(path, ..)| *path);
    for (path, line, rule) in places {
        let Some((file, text)) = project.find(path).and_then(|file| Some((file, file.text().ok()?))) else { continue };
        let start = (1..line).fold(0, |at, _| text.next_line(at));
        let reason = format!(
            "nothing shows whether this file is Python 2 or 3, and on 2 this line needs the rule `{rule}`; \
             say which with --from python2 or --from python3"
        );
        context.leftover(Site { file: file.id(), text, range: start..text.line_end(start) }, "unknown-version", reason);
    }
}
