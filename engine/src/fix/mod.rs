//! Fills a template into a change, minding precedence, comments, layout and imports.

mod layout;
mod render;
mod template;

pub use template::{Template, Value};
