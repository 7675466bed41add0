//! Rules in ast-grep's YAML, with our additions.

mod analysis;
mod build_actions;
mod conditions;
mod deferred;
mod detailed;
mod document;
mod explain;
mod finish;
mod fix;
mod foresight;
mod group;
mod implied;
mod load;
mod manifest;
mod operations;
mod paths;
mod pattern_rule;
mod polyglot;
mod provide;
mod repair;
mod rewriters;
mod schema;
mod text_rule;
mod unnamed;
mod when;

pub use deferred::BuiltInFile;
pub use document::LoadError;
pub(crate) use load::read;
pub use load::{Loaded, from_paths, from_text};
pub use manifest::{Include, MANIFEST_FILE, Manifest};
pub use schema::{manifest_schema, rule_schema};
