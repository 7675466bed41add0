use std::sync::{Arc, LazyLock};

use portwright_engine::language::PYTHON;
use portwright_engine::{Change, Context, Edit, File, Literals, Meta, Native, Rule, Safety};
use regex::Regex;

use super::{delete_item, is_metadata, site};
use crate::python3::aim::{for_version, new_version};

pub(super) fn rule(to: u32) -> Arc<dyn Rule> {
    let meta = Meta::new("classifiers", Safety::Safe, "The package's classifiers name Python 3 in place of Python 2.")
        .examples(include_str!("classifiers.examples.yml"));
    Native::on_files(for_version(meta, to).language(PYTHON), is_metadata, Literals::any_text([":: Python :: 2"]), check)
        .shared()
}

fn check(file: &File, context: &mut Context) {
    static CLASSIFIER: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r#"(u?["']|)Programming Language :: Python :: ([23][.\d]*(?: :: Only)?)(["']?)"#)
            .expect("the pattern is fixed")
    });
    let Ok(text) = file.text() else { return };
    let is_live = |at: usize| !text[text.line_start(at)..at].contains('#');
    let all = CLASSIFIER.captures_iter(text).filter(|found| is_live(found.get_match().start()));
    let (old, new): (Vec<_>, Vec<_>) = all.partition(|found| found[2].starts_with('2'));
    let to = new_version(context.project());
    let mut missing = ["3", &to].into_iter().filter(|version| new.iter().all(|found| found[2] != **version));
    let edits = old.iter().filter_map(|found| {
        let (whole, version) = (found.get_match(), found.get(2)?);
        // A quote on one side only belongs to a string that holds several.
        let item = match (found[1].is_empty(), found[3].is_empty()) {
            (true, false) => whole.start()..version.end(),
            (false, true) => whole.start() + found[1].len()..whole.end(),
            _ => whole.range(),
        };
        Some(
            missing
                .next()
                .map_or_else(|| delete_item(file, text, item), |new| Edit::text(file.id(), version.range(), new)),
        )
    });
    if let Some(first) = old.first() {
        context.rewrite(site(file, text, first.get_match().range()), Change::from_iter(edits));
    }
}
