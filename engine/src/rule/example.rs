//! A rule's examples, which are both its documentation and its tests.

use std::collections::BTreeMap;
use std::ops::Deref;
use std::sync::{Arc, LazyLock};

use serde::Deserialize;

use super::Meta;
use crate::diagnostic::Diagnostic;

/// Those of one rule. Only tests and the manual read them, so YAML that is built in is parsed on first use.
#[derive(Debug, Clone)]
pub struct Examples(Arc<LazyLock<Vec<Example>, Make>>);

type Make = Box<dyn FnOnce() -> Vec<Example> + Send>;

impl Examples {
    pub fn later(make: impl FnOnce() -> Vec<Example> + Send + 'static) -> Self {
        Self(Arc::new(LazyLock::new(Box::new(make))))
    }

    pub(super) fn of_yaml(yaml: &'static str) -> Self {
        Self::later(|| {
            serde_saphyr::from_str(yaml).unwrap_or_else(|error| panic!("a rule's examples are broken: {error}"))
        })
    }

    pub(super) fn and(self, example: Example) -> Self {
        Self::later(move || self.iter().cloned().chain([example]).collect())
    }
}

impl Default for Examples {
    fn default() -> Self {
        Self::later(Vec::new)
    }
}

impl FromIterator<Example> for Examples {
    fn from_iter<I: IntoIterator<Item = Example>>(examples: I) -> Self {
        let list = Vec::from_iter(examples);
        Self::later(|| list)
    }
}

impl Deref for Examples {
    type Target = [Example];

    fn deref(&self) -> &[Example] {
        &self.0
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Expected {
    After(String),
    Unchanged,
    Leftover,
}

#[derive(Debug, Clone, Deserialize, schemars::JsonSchema)]
#[serde(try_from = "Written")]
#[schemars(!try_from, with = "Written")]
pub struct Example {
    pub before: String,
    pub expected: Expected,
    /// By default `Example` with the extension of the rule's language.
    pub path: Option<String>,
    /// The rest of the project, by path.
    pub files: BTreeMap<String, String>,
    /// What other files must hold afterwards, new ones too.
    pub files_after: BTreeMap<String, String>,
    /// What the build reported, for a repair.
    pub diagnostics: Vec<Diagnostic>,
    /// The libraries that it uses.
    pub artifacts: Vec<Artifact>,
}

#[derive(Debug, Clone, Deserialize)]
#[serde(try_from = "String")]
pub struct Artifact {
    pub group: String,
    pub name: String,
    pub version: String,
}

impl TryFrom<String> for Artifact {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let is_name =
            |part: &str| !part.is_empty() && part.chars().all(|it| it.is_alphanumeric() || "._-+".contains(it));
        match text.split(':').collect::<Vec<_>>()[..] {
            [group, name, version] if [group, name, version].into_iter().all(is_name) => {
                Ok(Self { group: group.to_owned(), name: name.to_owned(), version: version.to_owned() })
            }
            _ => Err(format!("`{text}` is not GROUP:ARTIFACT:VERSION")),
        }
    }
}

#[derive(Deserialize, schemars::JsonSchema)]
#[schemars(rename = "WrittenExample")]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
struct Written {
    before: Option<String>,
    after: Option<String>,
    unchanged: Option<String>,
    leftover: Option<String>,
    path: Option<String>,
    #[serde(default)]
    files: BTreeMap<String, String>,
    #[serde(default)]
    files_after: BTreeMap<String, String>,
    #[serde(default)]
    diagnostics: Vec<Diagnostic>,
}

impl TryFrom<Written> for Example {
    type Error = &'static str;

    fn try_from(written: Written) -> Result<Self, Self::Error> {
        let (before, expected) = match (written.before, written.after, written.unchanged, written.leftover) {
            (Some(before), Some(after), None, None) => (before, Expected::After(after)),
            (None, None, Some(text), None) => (text, Expected::Unchanged),
            (None, None, None, Some(text)) => (text, Expected::Leftover),
            _ => return Err("an example has `before` and `after`, or `unchanged`, or `leftover`"),
        };
        Ok(Self {
            before,
            expected,
            path: written.path,
            files: written.files,
            files_after: written.files_after,
            diagnostics: written.diagnostics,
            artifacts: Vec::new(),
        })
    }
}

impl Example {
    fn new(before: &str, expected: Expected) -> Self {
        Self {
            before: before.to_owned(),
            expected,
            path: None,
            files: BTreeMap::new(),
            files_after: BTreeMap::new(),
            diagnostics: Vec::new(),
            artifacts: Vec::new(),
        }
    }

    pub fn rewrites(before: &str, after: &str) -> Self {
        Self::new(before, Expected::After(after.to_owned()))
    }

    pub fn unchanged(text: &str) -> Self {
        Self::new(text, Expected::Unchanged)
    }

    pub fn leftover(text: &str) -> Self {
        Self::new(text, Expected::Leftover)
    }

    pub fn reported(mut self, diagnostic: Diagnostic) -> Self {
        self.diagnostics.push(diagnostic);
        self
    }

    pub fn at(self, path: &str) -> Self {
        Self { path: Some(path.to_owned()), ..self }
    }

    pub fn beside(mut self, path: &str, text: &str) -> Self {
        self.files.insert(path.to_owned(), text.to_owned());
        self
    }

    pub fn path_for(&self, rule: &Meta) -> String {
        let extension = rule.language.map_or("txt", |language| language.extensions()[0]);
        self.path.clone().unwrap_or_else(|| format!("Example.{extension}"))
    }
}
