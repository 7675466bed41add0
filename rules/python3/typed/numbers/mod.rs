//! Arithmetic and comparison.

mod cmp;
mod division;
mod exact_int;
mod float_text;
mod integer_arguments;
mod octal_text;
mod ordering;
mod round;
mod sort_cmp;
mod sorted_items;

use std::sync::Arc;

use portwright_engine::Rule;

pub(super) fn rules() -> Vec<Arc<dyn Rule>> {
    vec![
        division::rule(),
        round::rule(),
        float_text::rule(),
        octal_text::rule(),
        sort_cmp::rule(),
        cmp::rule(),
        exact_int::rule(),
        ordering::rule(),
        sorted_items::rule(),
        integer_arguments::rule(),
    ]
}
