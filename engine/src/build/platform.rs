//! A platform, such as Spring Boot: a parent or BOM that sets the versions of other artifacts.

use std::collections::BTreeMap;

use serde::Deserialize;

#[derive(Debug, PartialEq, Eq, Deserialize, schemars::JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Platform {
    /// That of its parent pom and BOM, and the id of its Gradle plugin.
    pub group: String,
    /// What it manages, as `GROUP:ARTIFACT,ARTIFACT:VERSION`.
    #[schemars(with = "Vec<String>")]
    pub manages: Versions,
    /// What an earlier release managed and this one does not, with the last version that it had.
    #[serde(default)]
    #[schemars(with = "Vec<String>")]
    pub dropped: Versions,
    /// The properties by which a build overrides its versions.
    #[serde(default)]
    pub properties: BTreeMap<String, String>,
}

/// By group, and then by artifact.
#[derive(Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(try_from = "Vec<String>")]
pub struct Versions(BTreeMap<String, BTreeMap<String, String>>);

impl Versions {
    pub fn of(&self, group: &str, artifact: &str) -> Option<&str> {
        self.0.get(group)?.get(artifact).map(String::as_str)
    }
}

impl TryFrom<Vec<String>> for Versions {
    type Error = String;

    fn try_from(rows: Vec<String>) -> Result<Self, String> {
        let mut groups = BTreeMap::<_, BTreeMap<_, _>>::new();
        for row in rows {
            let [group, artifacts, version] = row.split(':').collect::<Vec<_>>()[..] else {
                return Err(format!("`{row}` is not GROUP:ARTIFACT,ARTIFACT:VERSION"));
            };
            let versions = artifacts.split(',').map(|artifact| (artifact.to_owned(), version.to_owned()));
            groups.entry(group.to_owned()).or_default().extend(versions);
        }
        Ok(Self(groups))
    }
}
