//! The rules that depend on a value's type, or on what is done with it.

mod classes;
mod helper;
mod iteration;
mod library;
mod numbers;
mod rule;
mod strings;

use std::sync::Arc;

use portwright_engine::Rule;

pub(super) use helper::with_helper;
pub(super) use rule::{conditional, is_simple, suffixed};
pub(super) use strings::with_lengths;

pub(super) fn rules() -> Vec<Arc<dyn Rule>> {
    [iteration::rules(), numbers::rules(), classes::rules(), strings::rules(), library::rules()].concat()
}
