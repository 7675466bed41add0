//! A pack's `pack.yml`: its name, the upgrade that it makes, what it includes, the order of its rules, and its parameters.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde_json::{Map, Value};

use super::document::{Document, LoadError};
use super::implied::{self, Outcome};
use super::load::{self, Loaded};
use crate::base::version::Range;
use crate::diagnostic::Diagnosis;
use crate::rule::{Declared, RUNTIMES, Upgrade};

pub const MANIFEST_FILE: &str = "pack.yml";
/// Each adds keys to the one before it.
const VERSIONS: [u32; 2] = [1, 2];

#[derive(Debug, Default, Deserialize, schemars::JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Manifest {
    /// The version of this format, which is 2.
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
    /// With this, the pack can be the `--target` of `migrate`.
    upgrade: Option<Upgrade>,
    /// The versions of `java`, `python` or `node` that the result needs, such as `>=17`.
    #[schemars(with = "BTreeMap<String, String>")]
    runtimes: BTreeMap<String, Range>,
    /// What to look for in a failed build's output. A repair names one by its code.
    diagnoses: Vec<Diagnosis>,
    /// What must hold for the gate to pass.
    afterwards: Vec<Outcome>,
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
        if let Some(version) =
            document.fields.get("version").filter(|&version| VERSIONS.iter().all(|known| version != known))
        {
            return Err(document
                .error("version", format!("the pack has the format {version}, and this Portwright reads 1 and 2")));
        }
        let manifest: Self = serde_json::from_value(Value::Object(document.fields.clone()))
            .map_err(|error| document.error_chain("name", &error))?;
        match manifest.runtimes.keys().find(|name| !RUNTIMES.contains(&name.as_str())) {
            Some(name) => {
                Err(document.error("runtimes", format!("`{name}` is no runtime, expected java, python or node")))
            }
            None => Ok(manifest),
        }
    }

    pub fn declared(&self) -> Declared {
        let afterwards =
            (1..=self.afterwards.len()).map(|number| format!("{}-afterwards-{number}", self.name)).collect();
        Declared {
            upgrade: self.upgrade.clone(),
            include: self.include.iter().map(|include| include.parts().0.to_owned()).collect(),
            runtimes: self.runtimes.clone(),
            diagnoses: self.diagnoses.clone(),
            afterwards,
        }
    }

    /// The rules that the manifest itself stands for, as they would be written.
    fn implied_rules(&self) -> Vec<Value> {
        let raised = self.upgrade.iter().filter(|upgrade| !upgrade.is_of_runtime() && upgrade.artifacts.is_none());
        let ids = self.declared().afterwards;
        let detectors = ids.iter().zip(&self.afterwards).map(|(id, outcome)| implied::detector(id, outcome));
        raised.map(|upgrade| implied::raise(&self.name, upgrade)).chain(detectors).collect()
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
            None if (!self.include.is_empty() || self.upgrade.is_some()) && load::yaml_files(folder)?.is_empty() => {
                Vec::new()
            }
            None => vec![folder.to_owned()],
        };
        let manifest = folder.join(MANIFEST_FILE).display().to_string();
        let implied = self
            .implied_rules()
            .into_iter()
            .filter_map(|rule| Some(Document::made(&manifest, rule.as_object()?.clone())));
        load::of_pack(&paths, parameters, self.upgrade.clone(), implied.collect())
    }
}

/// Each placeholder with its value.
#[derive(Default)]
pub(super) struct Parameters(Vec<(String, String)>);

impl Parameters {
    pub fn of<'v>(values: impl IntoIterator<Item = (&'v str, &'v str)>) -> Self {
        Self(values.into_iter().map(|(name, value)| (format!("<<{name}>>"), value.to_owned())).collect())
    }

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
