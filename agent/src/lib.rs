//! One repository end to end: from a folder or a git URL to a branch that passes the gate, or a classified failure.
//!
//! [`migrate`] and [`judge`] are the two ways in. Both drive a [`Migration`], which holds a private clone and runs
//! every command of the repository in a [sandbox](host::sandbox::Sandbox). Paths in results are from the project's folder.

pub mod code;
pub mod derive;
pub mod diagnosis;
pub mod doctor;
pub mod files;
pub mod forge;
pub mod gate;
pub mod host;
mod http;
pub mod leftovers;
pub mod locate;
pub mod mcp;
pub mod migration;
pub mod model;
pub mod outcome;
pub mod packs;
pub mod plan;
pub mod registry;
pub mod releases;
pub mod runtime;
pub mod secrets;
pub mod settings;
pub mod solver;
mod target;
pub mod text;
pub mod toolchain;
pub mod tools;
pub mod trace;
pub mod workspace;

pub use migration::{Migration, judge, migrate};
pub use outcome::{Class, Outcome, Status};
pub use settings::Settings;
pub use target::{Side, Target};
