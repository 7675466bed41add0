//! What Java 18 to 21 break in source code.

mod default_charset;
mod inherited_names;
mod shared;
mod time_format;
mod unsupported_call;

use std::sync::Arc;

use portwright_engine::Rule;

use crate::java17::common::Step;

pub(super) fn rules(release: u32) -> Vec<Arc<dyn Rule>> {
    let step = Step { from: 17, to: release };
    vec![
        shared::wildcard_clash(step),
        time_format::rule(),
        shared::removed_type(step),
        shared::removed_member(step),
        inherited_names::rule(),
        inherited_names::captured_call(),
        unsupported_call::rule(release),
        default_charset::rule(),
    ]
}
