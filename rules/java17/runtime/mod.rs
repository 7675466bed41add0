//! Code that still compiles, and fails or gives other results only when it runs.

mod array_cast;
mod class_loader_cast;
mod deep_reflection;
mod java_version;
pub mod locale_data;
mod nested_compute;

use std::sync::Arc;

use portwright_engine::Rule;

pub(super) fn rules() -> Vec<Arc<dyn Rule>> {
    vec![
        array_cast::rule(),
        class_loader_cast::rule(),
        java_version::rule(),
        locale_data::rule(),
        deep_reflection::rule(),
        nested_compute::rule(),
    ]
}
