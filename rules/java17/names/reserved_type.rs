//! Classes and type parameters named like a keyword of a later Java.

use std::sync::{Arc, LazyLock};

use portwright_engine::{Context, File, Literals, Meta, Rule};
use regex::Regex;

use crate::java17::common::rule::on_files;

const RESERVED: [&str; 5] = ["var", "yield", "record", "sealed", "permits"];

pub fn rule() -> Arc<dyn Rule> {
    let meta = Meta::detector(
        "reserved-type-name",
        "Java 17 allows no type named `var`, `yield`, `record`, `sealed` or `permits`.",
    )
    .examples(include_str!("reserved_type.examples.yml"));
    on_files(meta, Literals::any_word(RESERVED), check)
}

fn check(file: &File, context: &mut Context) {
    // These words are common as variables, which need no parse to be passed over.
    static DECLARED: LazyLock<Regex> = LazyLock::new(|| {
        let names = RESERVED.join("|");
        let pattern =
            format!(r"(?-u)\b(?:class|interface|enum)\s+(?:{names})\b|<(?:[\w\s]+,)*\s*(?:{names})\s*(?:[,>]|extends)");
        Regex::new(&pattern).expect("the pattern is fixed")
    });
    let Some(tree) =
        file.read().is_ok_and(|source| DECLARED.is_match(&source.text)).then(|| file.tree().ok()).flatten()
    else {
        return;
    };
    let declared = tree.root().descendants().filter_map(|node| match node.kind() {
        "class_declaration" | "interface_declaration" | "enum_declaration" | "annotation_type_declaration" => {
            node.field("name")
        }
        "type_parameter" => node.child_of_kind("type_identifier"),
        _ => None,
    });
    for name in declared.filter(|name| RESERVED.contains(&name.text())) {
        let reason = format!(
            "Java 17 allows no type named `{}`; rename it, with its uses and any file of its name",
            name.text()
        );
        context.leftover(name, "reserved-name", reason);
    }
}
