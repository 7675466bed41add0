//! One machine's part of a manifest.

use std::str::FromStr;

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema)]
pub struct Shard {
    /// From 1.
    pub index: usize,
    pub count: usize,
}

impl Shard {
    /// Rows are dealt out like cards, so that a manifest sorted by size loads all shards alike.
    pub fn has(self, row: usize) -> bool {
        row % self.count + 1 == self.index
    }
}

/// 0 stands for the last, so that counting from 0, as Kubernetes does, covers the same shards as counting from 1.
impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let numbers = text.split_once('/').and_then(|(index, count)| Some((index.parse().ok()?, count.parse().ok()?)));
        match numbers {
            Some((0, count @ 1..)) => Ok(Self { index: count, count }),
            Some((index @ 1.., count)) if index <= count => Ok(Self { index, count }),
            _ => Err("expected I/N with I at most N, such as 2/3"),
        }
    }
}
