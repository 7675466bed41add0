//! What Java 18 to 21 break in source code.

mod default_charset;
mod inherited_names;
mod shared;
mod time_format;
mod unsupported_call;

use std::sync::Arc;

use portwright_engine::Rule;

pub(super) fn rules() -> Vec<Arc<dyn Rule>> {
    vec![
        shared::wildcard_clash(),
        time_format::rule(),
        shared::removed_type(),
        shared::removed_member(),
        inherited_names::rule(),
        inherited_names::captured_call(),
        unsupported_call::rule(),
        default_charset::rule(),
    ]
}
