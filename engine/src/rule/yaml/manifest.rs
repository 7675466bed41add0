//! A pack's `pack.yml`: its name, the packs that it includes, the order of its rules, and its parameters.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde_json::{Map, Value};

use super::document::{Document, LoadError};
use super::load::{self, Loaded};

pub const MANIFEST_FILE: &str = "pack.yml";
const VERSION: u32 = 1;

#[derive(Debug, Default, Deserialize, schemars::JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Manifest {
    /// The version of this format, which is 1.
    version: Option<u32>,
    /// By default, that of the pack's folder.
    pub name: String,
    pub description: String,
    /// Packs that run before this one: a built-in name, a folder, or a git URL with `#COMMIT`.
    pub include: Vec<Include>,
    /// Rule files and folders, in the order that they run. By default all of the pack's folder, by name.
    rules: Option<Vec<PathBuf>>,
    /// Rules write one as `<<name>>`, and users give it with `--set name=value`.
    parameters: BTreeMap<String, Parameter>,
}

#[derive(Debug, Deserialize, schemars::JsonSchema)]
#[serde(untagged, expecting = "expected a pack, or `pack` and `with`")]
pub enum Include {
    Plain(String),
    WithValues { pack: String, with: BTreeMap<String, Value> },
}

#[derive(Debug, Default, Deserialize, schemars::JsonSchema)]
#[serde(default, deny_unknown_fields)]
struct Parameter {
    description: String,
    /// Without one, the parameter must be given.
    default: Option<Value>,
}

fn as_text(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}

impl Include {
    /// The pack, and the values for its parameters.
    pub fn parts(&self) -> (&str, BTreeMap<String, String>) {
        match self {
            Self::Plain(pack) => (pack, BTreeMap::new()),
            Self::WithValues { pack, with } => {
                (pack, with.iter().map(|(name, value)| (name.clone(), as_text(value))).collect())
            }
        }
    }
}

impl Manifest {
    pub fn from_text(path: &str, text: &str) -> Result<Self, LoadError> {
        let Some(document) = Document::split(path, text)?.into_iter().next() else { return Ok(Self::default()) };
        if let Some(version) = document.fields.get("version").filter(|&version| *version != VERSION) {
            return Err(document
                .error("version", format!("the pack has the format {version}, and this Portwright reads {VERSION}")));
        }
        serde_json::from_value(Value::Object(document.fields.clone()))
            .map_err(|error| document.error_chain("name", &error))
    }

    /// That of the pack in `folder`. A folder of rules without one is a pack too.
    pub fn read(folder: &Path) -> Result<Self, LoadError> {
        let path = folder.join(MANIFEST_FILE);
        let mut manifest = if path.exists() {
            Self::from_text(&path.display().to_string(), &load::read(&path)?)?
        } else {
            Self::default()
        };
        if manifest.name.is_empty() {
            let folder = folder.canonicalize().map_err(|error| load::failure(folder, error))?;
            manifest.name = folder.file_name().unwrap_or_default().to_string_lossy().into_owned();
        }
        Ok(manifest)
    }

    pub fn has_parameter(&self, name: &str) -> bool {
        self.parameters.contains_key(name)
    }

    /// Loads the pack's own rules from `folder`, with `values` for its parameters.
    pub fn load(&self, folder: &Path, values: &BTreeMap<String, String>) -> Result<Loaded, LoadError> {
        let failure = |cause: String| load::failure(&folder.join(MANIFEST_FILE), cause);
        let value_of = |(name, parameter): (&String, &Parameter)| {
            let value = values.get(name).cloned().or(parameter.default.as_ref().map(as_text));
            let missing = || {
                failure(format!("the parameter `{name}` needs a value: --set {name}=VALUE. {}", parameter.description))
            };
            Ok((format!("<<{name}>>"), value.ok_or_else(missing)?))
        };
        let parameters = Parameters(self.parameters.iter().map(value_of).collect::<Result<_, _>>()?);
        let paths = match &self.rules {
            Some(paths)
                if paths.iter().any(|path| {
                    !path
                        .components()
                        .all(|part| matches!(part, std::path::Component::Normal(_) | std::path::Component::CurDir))
                }) =>
            {
                return Err(failure(
                    "`rules` may name only what is inside the pack; use `include` for another pack".to_owned(),
                ));
            }
            Some(paths) => paths.iter().map(|path| folder.join(path)).collect(),
            None if !self.include.is_empty() && load::yaml_files(folder)?.is_empty() => Vec::new(),
            None => vec![folder.to_owned()],
        };
        load::with_parameters(&paths, parameters)
    }
}

/// Each placeholder with its value.
#[derive(Default)]
pub(super) struct Parameters(Vec<(String, String)>);

impl Parameters {
    /// Fills parsed strings, never YAML text, so that a value cannot change a rule's structure.
    pub fn fill(&self, fields: &mut Map<String, Value>) {
        if !self.0.is_empty() {
            fields
                .iter_mut()
                .for_each(|(key, value)| self.fill_value(value, matches!(key.as_str(), "regex" | "replace")));
        }
    }

    fn fill_value(&self, value: &mut Value, is_regex: bool) {
        match value {
            Value::Object(fields) => self.fill(fields),
            Value::Array(items) => items.iter_mut().for_each(|item| self.fill_value(item, is_regex)),
            Value::String(text) => {
                for (placeholder, value) in &self.0 {
                    *text = text.replace(placeholder, &if is_regex { regex::escape(value) } else { value.clone() });
                }
            }
            _ => {}
        }
    }
}
