//! What Python 3 does not compile, or reads in another way.

mod print;

use std::sync::Arc;

use portwright_engine::Rule;

pub(super) fn rules() -> Vec<Arc<dyn Rule>> {
    vec![print::rule()]
}
