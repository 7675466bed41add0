//! The order of versions, as Maven has it, and of Java's levels.

mod range;

use std::cmp::Ordering;

pub use range::{Range, Version};

#[derive(PartialEq, Eq, PartialOrd, Ord, Clone)]
enum Item {
    /// Alpha, beta, milestone, release candidate and snapshot, in that order.
    Early(u8),
    Release,
    Word(String),
    Number(u64),
}

fn items(version: &str) -> Vec<Item> {
    let version = version.to_ascii_lowercase();
    let runs = version.as_bytes().chunk_by(|a, b| {
        (a.is_ascii_digit() && b.is_ascii_digit()) || (a.is_ascii_alphabetic() && b.is_ascii_alphabetic())
    });
    let mut items = Vec::new();
    for run in runs.filter(|run| run[0].is_ascii_alphanumeric()).map(String::from_utf8_lossy) {
        let item = match &*run {
            "alpha" | "a" => Item::Early(0),
            "beta" | "b" => Item::Early(1),
            "milestone" | "m" => Item::Early(2),
            "rc" | "cr" => Item::Early(3),
            "snapshot" => Item::Early(4),
            "ga" | "final" | "release" => Item::Release,
            other => other.parse().map_or_else(|_| Item::Word(other.to_owned()), Item::Number),
        };
        // 1.0-rc1 is 1-rc1.
        while !matches!(item, Item::Number(_)) && items.last() == Some(&Item::Number(0)) {
            items.pop();
        }
        items.push(item);
    }
    while matches!(items.last(), Some(Item::Number(0) | Item::Release)) {
        items.pop();
    }
    items
}

pub fn compare(a: &str, b: &str) -> Ordering {
    let (mut a, mut b) = (items(a), items(b));
    let length = a.len().max(b.len());
    a.resize(length, Item::Release);
    b.resize(length, Item::Release);
    a.cmp(&b)
}

/// Whether `version` is one version, not a range, `1.+` or `LATEST`.
pub fn is_plain(version: &str) -> bool {
    version.starts_with(|first: char| first.is_ascii_digit()) && !version.contains(['+', '!', ',', '$'])
}

/// Whether `version` is below `bound`. A range is if all that it allows is.
pub fn is_below(version: &str, bound: &str) -> bool {
    if let Some(prefix) = version.strip_suffix('+') {
        return !prefix.is_empty() && !bound.starts_with(prefix) && compare(prefix, bound).is_lt();
    }
    if version.starts_with(['[', '(', ']']) {
        let upper = version.rsplit(',').next().unwrap_or(version).trim_matches(['[', ']', '(', ')', ' ']);
        let order = compare(upper, bound);
        return !upper.is_empty() && (order.is_lt() || (order.is_eq() && !version.ends_with(']')));
    }
    version.starts_with(|first: char| first.is_ascii_digit()) && compare(version, bound).is_lt()
}

/// The feature release that `1.8`, `8`, `1.8.0_292` or `17.0.2` names.
pub fn java_level(text: &str) -> Option<u32> {
    let text = text.strip_prefix("1.").or(text.strip_prefix("1_")).unwrap_or(text);
    text.split(|character: char| !character.is_ascii_digit()).next()?.parse().ok()
}

/// Whether a JDK of this level meets a requirement such as `1.8`, `!1.8` or `[9,)`.
pub fn admits_jdk(requirement: &str, level: u32) -> bool {
    if let Some(negated) = requirement.strip_prefix('!') {
        return !admits_jdk(negated, level);
    }
    if !requirement.starts_with(['[', '(']) {
        return java_level(requirement) == Some(level);
    }
    requirement.split_inclusive([']', ')']).any(|range| {
        let bounds = range.trim_matches(['[', ']', '(', ')', ' ']).trim_start_matches(",[").trim_start_matches(",(");
        let (lower, upper) = bounds.split_once(',').unwrap_or((bounds, bounds));
        let allows_upper = |upper| level < upper || (level == upper && range.ends_with(']'));
        java_level(lower.trim()).is_none_or(|lower| lower <= level) && java_level(upper.trim()).is_none_or(allows_upper)
    })
}
