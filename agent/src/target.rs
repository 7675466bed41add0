//! What a repository is migrated to.

use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::code::Family;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Target {
    Java17,
    Java21,
    Python3,
    Node22,
}

/// Which of a migration's two runtimes is meant.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Side {
    Old,
    New,
}

impl Target {
    pub const ALL: [Self; 4] = [Self::Java17, Self::Java21, Self::Python3, Self::Node22];

    /// Also the name of its pack.
    pub fn name(self) -> &'static str {
        match self {
            Self::Java17 => "java17",
            Self::Java21 => "java21",
            Self::Python3 => "python3",
            Self::Node22 => "node22",
        }
    }

    pub fn title(self) -> &'static str {
        match self {
            Self::Java17 => "Java 17",
            Self::Java21 => "Java 21",
            Self::Python3 => "Python 3",
            Self::Node22 => "Node 22",
        }
    }

    pub fn family(self) -> Family {
        match self {
            Self::Java17 | Self::Java21 => Family::Java,
            Self::Python3 => Family::Python,
            Self::Node22 => Family::JavaScript,
        }
    }

    pub fn java_release(self) -> Option<u16> {
        match self {
            Self::Java17 => Some(17),
            Self::Java21 => Some(21),
            Self::Python3 | Self::Node22 => None,
        }
    }
}

impl FromStr for Target {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let known = || format!("the targets are {}", Self::ALL.map(Self::name).join(", "));
        Self::ALL.into_iter().find(|target| target.name() == name).ok_or_else(known)
    }
}
