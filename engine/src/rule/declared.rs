//! What a pack says of itself beside its rules.

use std::collections::BTreeMap;

use serde::Deserialize;

use crate::base::version::{Range, Version};
use crate::diagnostic::Diagnosis;

/// The components that run a project. Any other is a library.
pub const RUNTIMES: [&str; 3] = ["java", "python", "node"];

#[derive(Debug, Clone, Default)]
pub struct Declared {
    pub upgrade: Option<Upgrade>,
    /// The packs that run before it, as they are written.
    pub include: Vec<String>,
    /// The versions of a runtime that the result needs.
    pub runtimes: BTreeMap<String, Range>,
    pub diagnoses: Vec<Diagnosis>,
    /// The ids of the detectors that must find nothing in a finished migration.
    pub afterwards: Vec<String>,
}

#[derive(Debug, Clone, Deserialize, schemars::JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Upgrade {
    /// `java`, `python` or `node`; a library as `GROUP:ARTIFACT`; or the name of a Python or npm package.
    pub component: String,
    /// For a framework with a name of its own: the `GROUP:ARTIFACT`, perhaps with `*`, that has its version.
    pub artifacts: Option<String>,
    /// The versions that it can start from. By default all below `to`.
    #[schemars(with = "Option<String>")]
    pub from: Option<Range>,
    #[schemars(with = "String")]
    pub to: Version,
}

impl Upgrade {
    pub fn is_of_runtime(&self) -> bool {
        RUNTIMES.contains(&self.component.as_str())
    }

    /// The name or glob by which a build asks for the component.
    pub fn library(&self) -> &str {
        self.artifacts.as_ref().unwrap_or(&self.component)
    }

    /// Whether the component is one that Maven and Gradle name.
    pub fn is_of_artifact(&self) -> bool {
        self.library().contains(':')
    }
}
