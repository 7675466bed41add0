//! The annotations on test methods and fixtures.

mod category;
mod expected;
mod fixtures;
mod test;
mod timeout;

use std::sync::Arc;

use portwright_engine::Rule;

pub use timeout::constant;

pub fn rules() -> Vec<Arc<dyn Rule>> {
    vec![test::rule(), expected::rule(), timeout::rule(), fixtures::rule(), category::rule()]
}
