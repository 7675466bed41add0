use std::sync::{Arc, LazyLock};

use portwright_engine::language::PYTHON;

use portwright_engine::{Context, Edit, File, Literals, Meta, Native, Rule, Safety};
use regex::Regex;

pub(super) fn rule() -> Arc<dyn Rule> {
    let meta = Meta::new("shebang", Safety::Safe, "A ported script is run by `python3`.")
        .examples(include_str!("shebang.examples.yml"));
    Native::on_files(meta.language(PYTHON), File::is_old_dialect, Literals::any_text(["#!"]), check).shared()
}

fn check(file: &File, context: &mut Context) {
    static LINE: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"^#![^\r\n]*?\b(?:python|pypy)((?:2[.\d]*)?)(?:\s|$)").expect("the pattern is fixed")
    });
    let Ok(text) = file.text() else { return };
    if let Some(version) = LINE.captures(text).and_then(|found| found.get(1)) {
        context.rewrite(super::site(file, text, 0..version.end()), Edit::text(file.id(), version.range(), "3"));
    }
}
