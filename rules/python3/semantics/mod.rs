//! Code that both versions compile, but that does something else on Python 3.

mod class_comprehensions;
mod comprehension_loop;
mod exception_values;
mod leaking_variables;
mod regex;
mod stop_iteration;

use std::sync::Arc;

use portwright_engine::Rule;

pub(super) fn rules() -> Vec<Arc<dyn Rule>> {
    vec![
        leaking_variables::rule(),
        class_comprehensions::rule(),
        exception_values::rule(),
        stop_iteration::rule(),
        regex::rule(),
    ]
}
