//! Rules in ast-grep's YAML, with our additions.

mod analysis;
mod conditions;
mod document;
mod fix;
mod load;
mod pattern_rule;
mod rewriters;
mod unnamed;

pub use document::LoadError;
pub use load::{Loaded, from_paths, from_text};
