//! APIs that the JDK removed or no longer exports.

mod advice;
mod base64;
mod base64_proofs;
mod caller_class;
mod gone;
mod moved_class;
mod nullness_annotation;
mod public_equivalent;
pub mod removed_member;
pub mod removed_type;
pub mod unused_import;

use std::sync::Arc;

use portwright_engine::Rule;

pub(super) fn rules() -> Vec<Arc<dyn Rule>> {
    vec![
        base64::rule(),
        caller_class::rule(),
        moved_class::rule(),
        nullness_annotation::rule(),
        public_equivalent::rule(),
        unused_import::rule(),
        removed_type::rule(),
        removed_member::rule(),
    ]
}
