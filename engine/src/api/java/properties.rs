//! Spring's configuration metadata, which names the replacement of a deprecated key.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::JavaIndex;
use crate::api::{Evidence, EvidenceKind, Finding, Indexed, Operation, last_part, notice};

pub const FILE: &str = "META-INF/spring-configuration-metadata.json";

#[derive(Clone, Serialize, Deserialize)]
pub struct Property {
    kind: Option<String>,
    pub is_deprecated: bool,
    /// It is listed only to say that it has no effect.
    is_unbound: bool,
    replacement: Option<String>,
}

pub fn read(bytes: &[u8]) -> Option<Vec<(String, Property)>> {
    let metadata: Value = serde_json::from_slice(bytes).ok()?;
    let is_key = |key: &&str| {
        key.contains('.')
            && key.split('.').all(|part| !part.is_empty() && part.chars().all(|it| it.is_alphanumeric() || it == '-'))
    };
    let property = |entry: &Value| {
        let deprecation = &entry["deprecation"];
        let property = Property {
            kind: entry["type"].as_str().map(str::to_owned),
            is_deprecated: deprecation.is_object(),
            is_unbound: deprecation["level"] == "error",
            replacement: deprecation["replacement"].as_str().filter(is_key).map(str::to_owned),
        };
        Some((entry["name"].as_str().filter(is_key)?.to_owned(), property))
    };
    Some(metadata["properties"].as_array()?.iter().filter_map(property).collect())
}

pub fn findings(earlier: &[&Indexed<JavaIndex>], new: &Indexed<JavaIndex>) -> Vec<Finding> {
    let old = &earlier[0].index.properties;
    let bound = |key: &str| new.index.properties.get(key).filter(|property| !property.is_unbound);
    let replacement = |key: &str| {
        let mut releases = std::iter::once(new).chain(earlier.iter().rev().copied());
        releases.find_map(|it| Some((it.index.properties.get(key)?.replacement.clone()?, it.version.as_str())))
    };
    let finding = |(key, property): (&String, &Property)| {
        let chain = std::iter::successors(replacement(key), |(next, _)| replacement(next));
        let (to, release) = chain.take(3).find(|(to, _)| bound(to).is_some())?;
        // The operation also moves the keys below this one.
        let below = format!("{key}.");
        let has_keys_below = [old, &new.index.properties]
            .iter()
            .any(|all| all.range(below.clone()..).next().is_some_and(|(next, _)| next.starts_with(&below)));
        let words = |key: &str| last_part(key).replace('-', "_");
        let fits = bound(&to)?.kind.as_deref().map(last_part) == property.kind.as_deref().map(last_part)
            && !has_keys_below
            && !notice::may_differ_in_sense(&words(key), &words(&to));
        let text = format!("The configuration metadata of {release} gives this replacement.");
        fits.then(|| Finding::rule(key, Operation::RenameKey, to, Evidence::new(EvidenceKind::Stated, release, text)))
    };
    old.iter().filter(|(key, property)| !property.is_unbound && bound(key).is_none()).filter_map(finding).collect()
}
