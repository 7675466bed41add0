//! Python 2 to 3.12.
//!
//! Parsing is most of the pack's cost, so nearly every rule runs in phase 0, in one pass over the input,
//! with edits small enough to go together.

mod appengine;
mod dialect;
mod doctests;
mod handler;
mod library;
mod literal;
mod packaging;
mod repairs;
mod semantics;
mod syntax;
mod tokens;
mod typed;
mod writing;

use portwright_engine::language::PYTHON;
use portwright_engine::{File, Pack};

pub use dialect::{Census, LockError, RunsOn2, Version, check_lock, lock_schema};

pub fn pack() -> Pack {
    let mut rules = syntax::rules();
    rules.extend(library::rules());
    rules.extend(semantics::rules());
    rules.push(doctests::rule());
    rules.extend(packaging::rules());
    rules.extend(appengine::rules());
    rules.extend(typed::rules());
    rules.push(dialect::undecided::rule());
    rules.extend(repairs::rules());
    rules.extend(crate::yaml_rules("python3"));
    Pack { dialect: Some(dialect::Python2::of), repeats: false, ..Pack::new("python3", "Python 2 to 3.12", rules) }
}

fn is_python(file: &File) -> bool {
    file.language() == Some(PYTHON)
}
