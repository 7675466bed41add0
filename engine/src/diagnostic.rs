//! What a build or a test reported, as repairs read it. The caller runs the build and [supplies](crate::Project::supply)
//! the [`Diagnostics`].

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::base::LazyRegex;

const LONGEST_MESSAGE: usize = 400;

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Diagnostic {
    /// Short, in kebab case, and stable, such as `closed-package`.
    pub code: String,
    pub message: String,
    /// From the project's root.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub path: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<usize>,
    /// The test that it made fail.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub test: Option<String>,
    /// What the message names, such as `package` or `version`.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub details: BTreeMap<String, String>,
}

#[derive(Debug, Clone, Default)]
pub struct Diagnostics(pub Vec<Diagnostic>);

/// The diagnostics that trigger a repair: for `code`, `message`, `path` or a detail, a regex that all of it must match.
#[derive(Debug, Clone, Deserialize)]
#[serde(try_from = "BTreeMap<String, String>")]
pub struct On(Vec<(String, LazyRegex)>);

impl TryFrom<BTreeMap<String, String>> for On {
    type Error = String;

    fn try_from(written: BTreeMap<String, String>) -> Result<Self, String> {
        if !written.contains_key("code") {
            return Err("name the diagnostic, as in `{ code: closed-package }`".to_owned());
        }
        let compile = |(field, pattern): (String, String)| match LazyRegex::try_from(format!("^(?:{pattern})$")) {
            Ok(regex) => Ok((field, regex)),
            Err(error) => Err(format!("`{field}` is not a regex: {error}")),
        };
        written.into_iter().map(compile).collect::<Result<_, _>>().map(Self)
    }
}

/// A pack's own sign of a failure in a build's output.
#[derive(Debug, Clone, Deserialize, schemars::JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Diagnosis {
    pub code: String,
    /// A regular expression for one line. Its named groups become details; `path` and `line` say where the cause is.
    #[schemars(with = "String")]
    pattern: LazyRegex,
}

impl Diagnosis {
    pub fn find<'a>(&'a self, output: &'a str) -> impl Iterator<Item = Diagnostic> {
        output.lines().filter_map(|line| {
            let found = self.pattern.captures(line)?;
            let named = |name: &str| Some((name.to_owned(), found.name(name)?.as_str().to_owned()));
            let mut details: BTreeMap<_, _> = self.pattern.capture_names().flatten().filter_map(named).collect();
            let (path, number) = (details.remove("path"), details.remove("line").and_then(|line| line.parse().ok()));
            let message = line.trim().chars().take(LONGEST_MESSAGE).collect();
            Some(Diagnostic { code: self.code.clone(), message, path, line: number, test: None, details })
        })
    }
}

impl Diagnostic {
    pub fn field(&self, name: &str) -> Option<&str> {
        match name {
            "code" => Some(&self.code),
            "message" => Some(&self.message),
            "path" => self.path.as_deref(),
            detail => self.details.get(detail).map(String::as_str),
        }
    }

    /// Whether both have one cause, wherever each showed and in whichever version.
    pub fn is_like(&self, other: &Self) -> bool {
        let counts = |(name, _): &(&String, &String)| *name != "version";
        self.code == other.code
            && self.details.iter().filter(counts).eq(other.details.iter().filter(counts))
            && (!self.details.is_empty() || self.message == other.message)
    }
}

impl On {
    /// # Panics
    /// If `code` is not a regex.
    pub fn code(code: &str) -> Self {
        BTreeMap::from([("code".to_owned(), code.to_owned())]).try_into().expect("the pattern is fixed")
    }

    pub fn matches(&self, diagnostic: &Diagnostic) -> bool {
        self.0.iter().all(|(field, regex)| diagnostic.field(field).is_some_and(|value| regex.is_match(value)))
    }

    /// Those of the project's diagnostics that match.
    pub fn find<'a>(&'a self, project: &'a crate::Project) -> impl Iterator<Item = &'a Diagnostic> {
        project
            .supplied::<Diagnostics>()
            .into_iter()
            .flat_map(|all| &all.0)
            .filter(|diagnostic| self.matches(diagnostic))
    }
}
