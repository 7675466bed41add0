//! What the Java source rules share.

pub mod helper_class;
pub mod rule;
pub mod settings;
pub mod syntax;
pub mod variables;

use portwright_engine::language::java::{Availability, Release};

/// One step of a migration. A rule that serves both packs looks only at what changed in its own step.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Step {
    pub from: Release,
    pub to: Release,
    pub number: u32,
}

impl Step {
    pub const TO_17: Self = Self { from: Release::Java8, to: Release::Java17, number: 17 };
    pub const TO_21: Self = Self { from: Release::Java17, to: Release::Java21, number: 21 };

    /// Whether something with these availabilities can be used before the step, and not after.
    pub fn takes_away(self, availability: impl Fn(Release) -> Availability) -> bool {
        availability(self.from) == Availability::Available && availability(self.to) != Availability::Available
    }

    pub fn adds(self, availability: impl Fn(Release) -> Availability) -> bool {
        Self { from: self.to, to: self.from, ..self }.takes_away(availability)
    }
}

/// Whether `name` is `prefix`, or lies in that class, in that package or below it.
pub fn is_under(name: &str, prefix: &str) -> bool {
    name.strip_prefix(prefix).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
}
