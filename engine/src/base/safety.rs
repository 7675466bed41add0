//! How far an edit can be trusted.

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Safety {
    /// Behaviour is kept.
    Safe,
    /// The accepted idiom, differing in a corner that the rule states.
    Review,
    /// Not needed to migrate.
    Style,
}

impl Safety {
    pub fn name(self) -> &'static str {
        match self {
            Self::Safe => "safe",
            Self::Review => "review",
            Self::Style => "style",
        }
    }
}
