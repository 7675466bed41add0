use std::sync::{Arc, LazyLock};

use portwright_engine::language::PYTHON;
use portwright_engine::{Change, Context, Edit, File, Literals, Meta, Native, Node, Rule, Safety};
use regex::Regex;

use super::site;
use crate::python3::literal::Literal;

pub(super) fn rule() -> Arc<dyn Rule> {
    let meta = Meta::new(
        "setup-options",
        Safety::Safe,
        "setuptools no longer runs 2to3, and a wheel is no longer for both versions.",
    )
    .examples(include_str!("setup_options.examples.yml"));
    Native::on_files(
        meta.language(PYTHON),
        |file| matches!(file.name(), "setup.py" | "setup.cfg"),
        Literals::any_text(["2to3", "universal"]),
        check,
    )
    .shared()
}

fn is_option(name: &str) -> bool {
    name.starts_with("use_2to3") || name == "convert_2to3_doctests"
}

fn check(file: &File, context: &mut Context) {
    static LINES: LazyLock<Regex> = LazyLock::new(|| {
        let universal = r"universal *= *(?i:1|true)[ \t]*\r?\n?";
        let options = r"(?:use_2to3\w*|convert_2to3_doctests) *=.*\n?(?:[ \t]+\S.*\n?)*";
        let source = format!(r"(?m)^(\[(?:bdist_)?wheel\]\s*{universal}\s*)(?:\[|\z)|^({universal}|{options})");
        Regex::new(&source).expect("the pattern is fixed")
    });
    let Ok(text) = file.text() else { return };
    let Ok(tree) = file.tree() else {
        for lines in LINES.captures_iter(text).filter_map(|found| found.get(1).or(found.get(2))) {
            context.rewrite(site(file, text, lines.range()), Edit::new(file.id(), lines.range(), []));
        }
        return;
    };
    let names_option =
        |key: Option<Node>| key.is_some_and(|key| is_option(Literal::of(key).map_or(key.text(), |key| key.body)));
    for node in tree.root().descendants() {
        let is_entry = |entry: &Node| match entry.kind() {
            "keyword_argument" => names_option(entry.field("name")),
            _ => names_option(entry.field("key")),
        };
        let entries: Vec<_> = node.named_children().filter(is_entry).collect();
        if let Some(&first) = entries.first() {
            context.rewrite(first, Change::from_iter(Edit::delete_from_list(&entries)));
        } else if node.kind() == "assignment"
            && names_option(node.field("left").and_then(|left| left.field("subscript")))
        {
            context.rewrite(node, Edit::delete(node));
        }
    }
}
