//! A few lines by which a file shows later whether it still holds a port's edits.

use rustc_hash::FxHashSet;
use xxhash_rust::xxh3::xxh3_64;

/// How many lines of each side are kept.
const SAMPLES: usize = 3;

/// Hashes of lines that a port took away and of lines that it wrote, as `OLD OLD > NEW NEW`.
#[derive(Clone, serde::Serialize, serde::Deserialize, schemars::JsonSchema)]
#[serde(transparent)]
pub(super) struct Trace(String);

fn hashes(text: &str) -> impl Iterator<Item = u32> {
    text.split(['\n', '\r']).map(|line| xxh3_64(line.trim_end().as_bytes()) as u32)
}

/// Some of the lines that `other` lacks, from all over a text.
fn only_in(lines: &[u32], other: &[u32]) -> String {
    let mut known: FxHashSet<_> = other.iter().collect();
    let own: Vec<_> = lines.iter().filter(|hash| known.insert(hash)).collect();
    let samples = own.iter().step_by(own.len().div_ceil(SAMPLES).max(1));
    samples.map(|hash| format!("{hash:08x}")).collect::<Vec<_>>().join(" ")
}

impl Trace {
    pub fn between(before: &str, after: &str) -> Option<Self> {
        let [old, new] = (before != after).then(|| [before, after].map(|text| hashes(text).collect::<Vec<_>>()))?;
        Some(Self(format!("{} > {}", only_in(&old, &new), only_in(&new, &old))))
    }

    /// Whether a text has most of the lines that the port took away, and none that it wrote.
    /// Later work on a ported file seldom does that, and other edits to an unported one do not hide it.
    pub fn is_undone_in(&self, text: &str) -> bool {
        let lines: FxHashSet<_> = hashes(text).collect();
        let count = |side: &str| {
            let listed = side.split_whitespace();
            let is_there = |hash: &&str| u32::from_str_radix(hash, 16).is_ok_and(|hash| lines.contains(&hash));
            (listed.clone().filter(is_there).count(), listed.count())
        };
        let Some((old, new)) = self.0.split_once('>') else { return false };
        let ((old_found, old_listed), (new_found, new_listed)) = (count(old), count(new));
        new_found == 0 && if old_listed == 0 { new_listed > 0 } else { old_found * 2 > old_listed }
    }
}
