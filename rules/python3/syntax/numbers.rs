use std::sync::Arc;

use portwright_engine::language::PYTHON;
use portwright_engine::{Context, File, Literals, Meta, Native, Node, Rule, Safety};

use crate::python3::writing::rename;

pub(super) fn rule() -> Arc<dyn Rule> {
    let meta = Meta::new(
        "number-literals",
        Safety::Safe,
        "An integer has no `L` after it, and an octal one starts with `0o`.",
    )
    .examples(include_str!("numbers.examples.yml"));
    Native::on_nodes(meta, &[PYTHON], &["integer"], Literals::none(), check)
        .only_in(File::is_old_dialect)
        .local()
        .shared()
}

fn check(number: Node, context: &mut Context) {
    let digits = number.text().trim_end_matches(['l', 'L']);
    let significant = digits.trim_start_matches('0');
    let is_octal = significant.len() < digits.len() && significant.bytes().all(|digit| matches!(digit, b'0'..=b'7'));
    let plain = match significant.len() {
        // One digit means the same in both bases, and is more likely a padded month than a file's mode.
        1 if is_octal => significant.to_owned(),
        2.. if is_octal => format!("0o{}", &digits[1..]),
        _ if digits == number.text() => return,
        _ => digits.to_owned(),
    };
    let has_attribute = number.field_name() == "object";
    context.rewrite(number, rename(number, if has_attribute { format!("({plain})") } else { plain }));
}
