use std::sync::Arc;

use portwright_engine::language::PYTHON;
use portwright_engine::{Context, File, Literals, Meta, Native, Rule};

use super::site;

const OLD_START: &str = "Py_InitModule";

pub(super) fn rule() -> Arc<dyn Rule> {
    let meta = Meta::detector("c-extension", "An extension module that is written only for Python 2's C API.")
        .examples(include_str!("extensions.examples.yml"));
    let files = |file: &File| [".c", ".cc", ".cpp", ".cxx"].iter().any(|ending| file.name().ends_with(ending));
    Native::on_files(meta.language(PYTHON), files, Literals::any_text([OLD_START]), check).shared()
}

fn check(file: &File, context: &mut Context) {
    let Ok(text) = file.text() else { return };
    if let Some(at) = text.find(OLD_START).filter(|_| !text.contains("PY_MAJOR_VERSION") && !text.contains("PyInit_")) {
        let reason = "this extension module needs Python 2's C API, and a build may go on without it; port it by hand";
        context.leftover(site(file, text, at..at + OLD_START.len()), "c-extension", reason);
    }
}
