//! What must hold for any input. `scripts/fuzz` searches for an input that breaks it, and `tests/seeded.rs` tries some.

pub mod files;
pub mod invariants;
mod readers;
mod rewrites;

pub struct Target {
    pub name: &'static str,
    /// Inputs to start from.
    pub seeds: fn() -> Vec<String>,
    /// Panics if something does not hold.
    pub check: fn(&str),
}

pub use rewrites::packs_of;

pub const TARGETS: [Target; 9] = [
    rewrites::SKELETON,
    rewrites::PYTHON2,
    rewrites::BUILDS,
    rewrites::JAVA,
    rewrites::NODE,
    rewrites::FIXER,
    readers::RULE_FILES,
    readers::DIAGNOSTICS,
    readers::MANIFESTS,
];

pub fn target(name: &str) -> &'static Target {
    let names = TARGETS.map(|target| target.name).join(", ");
    TARGETS.iter().find(|target| target.name == name).unwrap_or_else(|| panic!("the targets are {names}"))
}

/// Threads with the stack that the command gives them.
pub fn pool(threads: usize) -> rayon::ThreadPool {
    let stack = portwright_engine::run::stack_size(Default::default());
    rayon::ThreadPoolBuilder::new().num_threads(threads).stack_size(stack).build().expect("threads can be started")
}
