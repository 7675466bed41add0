//! What the Java source rules share.

mod foreign;
pub mod helper_class;
pub mod rule;
pub mod settings;
pub mod syntax;
pub mod variables;

pub use foreign::may_be_foreign;
use portwright_engine::language::java::{Availability, JdkChange, changed_names};

/// One step of a migration. A rule that serves several packs looks only at what changed in its own step.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Step {
    pub from: u32,
    pub to: u32,
}

impl Step {
    pub const TO_17: Self = Self { from: 8, to: 17 };
    pub const TO_21: Self = Self { from: 17, to: 21 };

    /// The simple names of what the step changes so.
    pub fn names(self, change: JdkChange) -> Vec<&'static str> {
        changed_names(change, self.from + 1..=self.to)
    }

    /// Whether something with these availabilities can be used before the step, and not after.
    pub fn takes_away(self, availability: impl Fn(u32) -> Availability) -> bool {
        availability(self.from) == Availability::Available && availability(self.to) != Availability::Available
    }

    pub fn adds(self, availability: impl Fn(u32) -> Availability) -> bool {
        Self { from: self.to, to: self.from }.takes_away(availability)
    }
}

/// Whether `name` is `prefix`, or lies in that class, in that package or below it.
pub fn is_under(name: &str, prefix: &str) -> bool {
    name.strip_prefix(prefix).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
}
