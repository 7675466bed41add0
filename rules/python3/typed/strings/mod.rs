//! Bytes and text.

mod boundaries;
mod codecs;
mod conversions;
mod decoding_errors;
mod file_modes;
mod hmac;
mod indexing;
mod names;
mod string_io;
mod translate;
mod type_tests;

use std::sync::Arc;

use portwright_engine::Rule;

pub(super) use codecs::{Charset, charset};
pub(in crate::python3) use conversions::with_lengths;

pub(super) fn rules() -> Vec<Arc<dyn Rule>> {
    vec![
        indexing::rule(),
        codecs::rule(),
        boundaries::rule(),
        names::rule(),
        type_tests::rule(),
        string_io::rule(),
        file_modes::rule(),
        hmac::rule(),
        decoding_errors::rule(),
        translate::rule(),
    ]
}
