//! Repairs: changes that only the failure of a build can show to be needed.

mod clock_precision;
mod javadoc_html;
mod missing_class;
mod old_library;
mod old_plugin;
mod open_package;
mod release;
mod rule;
mod scope_check;
mod spring_boot;
mod start_options;
mod type_argument;

use std::sync::Arc;

use portwright_engine::Rule;

/// For one diagnostic they are tried in this order: what also mends production comes before a flag for the tests.
pub(super) fn rules(release: u32) -> Vec<Arc<dyn Rule>> {
    vec![
        spring_boot::rule(release),
        missing_class::rule(),
        old_library::rule(release),
        old_plugin::rule(release),
        open_package::rule(),
        start_options::rule(),
        release::rule(),
        scope_check::rule(),
        javadoc_html::rule(),
        type_argument::rule(),
        clock_precision::rule(),
        super::internal::unused_import::repair(),
    ]
}
