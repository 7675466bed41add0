//! What a module declares.

use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use serde::Deserialize;

use crate::base::FileId;
use crate::source::Text;

/// A place in a build file of the project.
#[derive(Debug, Clone)]
pub struct Spot {
    pub file: FileId,
    pub text: Text,
    pub range: Range<usize>,
}

impl Spot {
    pub fn content(&self) -> &str {
        &self.text[self.range.clone()]
    }
}

/// `group:artifact`, or `group:artifact:version`. A Gradle plugin's id is its artifact, and its group is empty.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize, schemars::JsonSchema)]
#[serde(try_from = "String")]
#[schemars(!try_from, with = "String")]
pub struct Coordinates {
    pub group: String,
    pub artifact: String,
    pub version: Option<String>,
}

impl Coordinates {
    pub(super) fn has_name_of(&self, other: &Self) -> bool {
        (&self.group, &self.artifact) == (&other.group, &other.artifact)
    }

    pub fn new(group: &str, artifact: &str) -> Self {
        Self { group: group.to_owned(), artifact: artifact.to_owned(), version: None }
    }

    pub fn at(self, version: &str) -> Self {
        Self { version: Some(version.to_owned()), ..self }
    }

    /// Whether it names this artifact. Its own may end in `*`.
    pub fn covers(&self, group: &str, artifact: &str) -> bool {
        let start = self.artifact.strip_suffix('*');
        self.group == group && start.map_or(self.artifact == artifact, |start| artifact.starts_with(start))
    }
}

impl FromStr for Coordinates {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let is_clean = text.chars().all(|character| character.is_ascii_alphanumeric() || ".-_:+".contains(character));
        match text.split(':').collect::<Vec<_>>()[..] {
            [group, artifact] if is_clean && !artifact.is_empty() => Ok(Self::new(group, artifact)),
            [group, artifact, version] if is_clean && !artifact.is_empty() && !version.is_empty() => {
                Ok(Self::new(group, artifact).at(version))
            }
            _ => Err(format!("`{text}` is neither `group:artifact` nor `group:artifact:version`")),
        }
    }
}

impl TryFrom<String> for Coordinates {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl fmt::Display for Coordinates {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}{}", self.group, if self.group.is_empty() { "" } else { ":" }, self.artifact)?;
        self.version.iter().try_for_each(|version| write!(f, ":{version}"))
    }
}

/// Maven's scopes. Gradle's configurations map to them.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Scope {
    #[default]
    Compile,
    Provided,
    Runtime,
    Test,
    /// Gradle's `testRuntimeOnly`. In a pom it is `test`.
    #[serde(rename = "test-runtime")]
    TestRuntime,
}

impl Scope {
    /// Whether a dependency of this scope is there wherever one of `wanted` would be needed.
    pub fn covers(self, wanted: Self) -> bool {
        match wanted {
            Self::Compile | Self::Provided => self <= Self::Provided,
            Self::Runtime => self <= Self::Runtime,
            Self::Test => self != Self::TestRuntime,
            Self::TestRuntime => true,
        }
    }

    pub fn is_test(self) -> bool {
        self >= Self::Test
    }
}

#[derive(Debug, Clone, Default)]
pub struct Dependency {
    pub group: String,
    pub artifact: String,
    /// With properties and management applied. `None` if it is unknown.
    pub version: Option<String>,
    pub scope: Scope,
    pub classifier: Option<String>,
    /// False for one of type `pom`, which only brings others.
    pub has_jar: bool,
    pub optional: bool,
    /// Groups and artifacts, either of which may be `*`.
    pub exclusions: Vec<(String, String)>,
    /// Its declaration, if that is in the project.
    pub spot: Option<Spot>,
}

impl Dependency {
    pub fn is(&self, group: &str, artifact: &str) -> bool {
        self.artifact == artifact && self.group == group
    }
}

#[derive(Debug, Clone)]
pub struct Plugin {
    /// `None` if the build names none, or if it is unknown.
    pub version: Option<String>,
    /// Whether it is the project that gives the version, rather than a parent outside it.
    pub is_stated: bool,
    /// Its nearest declaration in the project.
    pub spot: Option<Spot>,
}
