//! A pack's `pack.yml`: its name, the upgrade that it makes, what it includes, the order of its rules, and its parameters.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::Deserialize;
use serde_json::{Map, Value};

use super::deferred::{self, BuiltInFile};
use super::document::{Document, LoadError};
use super::implied::{self, Outcome};
use super::load::{self, Loaded};
use crate::base::version::{self, Range};
use crate::diagnostic::Diagnosis;
use crate::rule::{Declared, RUNTIMES, Rule, Upgrade};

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
    /// Packs for earlier versions of the same component. Their rules become this pack's, and aim at its `to`.
    pub extends: Vec<Include>,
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
    /// Whether it is loaded for a pack that extends it, and which raises the version itself.
    #[serde(skip)]
    is_base: bool,
}

#[derive(Debug, Deserialize, schemars::JsonSchema)]
#[serde(untagged, deny_unknown_fields, expecting = "expected a pack, or `pack` with `with` or `only`")]
pub enum Include {
    Plain(String),
    WithValues {
        pack: String,
        #[serde(default)]
        with: BTreeMap<String, Value>,
        /// The ids of the rules to take. By default all, with the pack's upgrade.
        #[serde(default)]
        only: Vec<String>,
    },
}

#[derive(Debug, Default, Deserialize, schemars::JsonSchema)]
#[serde(default, deny_unknown_fields)]
struct Parameter {
    description: String,
    /// Without one, the parameter must be given.
    default: Option<Value>,
    /// Whether its value is a regular expression, and so goes into a `regex` as it is.
    regex: bool,
}

fn as_text(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}

impl Include {
    /// The ids of the rules that are wanted; none if the whole pack is.
    pub fn only(&self) -> &[String] {
        match self {
            Self::Plain(_) => &[],
            Self::WithValues { only, .. } => only,
        }
    }

    /// The pack, and the values for its parameters.
    pub fn parts(&self) -> (&str, BTreeMap<String, String>) {
        match self {
            Self::Plain(pack) => (pack, BTreeMap::new()),
            Self::WithValues { pack, with, .. } => {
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
        if !manifest.extends.is_empty() && manifest.upgrade.is_none() {
            return Err(document.error("extends", "`extends` needs an `upgrade`; any other pack can use `include`"));
        }
        match manifest.runtimes.keys().find(|name| !RUNTIMES.contains(&name.as_str())) {
            Some(name) => {
                Err(document.error("runtimes", format!("`{name}` is no runtime, expected java, python or node")))
            }
            None => Ok(manifest),
        }
    }

    /// The manifest as the base of a pack that makes `upgrade`.
    pub fn aimed_at(self, upgrade: &Upgrade) -> Result<Self, String> {
        let Upgrade { component, to, .. } = upgrade;
        match &self.upgrade {
            Some(own) if own.component == *component && version::compare(&own.to.0, &to.0).is_le() => {
                Ok(Self { upgrade: Some(upgrade.clone()), is_base: true, ..self })
            }
            _ => {
                Err(format!("it is no upgrade of {component} to {to} or an earlier version, so it cannot be extended"))
            }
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
        raised.filter(|_| !self.is_base).map(|upgrade| implied::raise(&self.name, upgrade)).chain(detectors).collect()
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

    /// `values` for its own parameters, and those that its upgrade gives.
    fn parameters(&self, folder: &Path, values: &BTreeMap<String, String>) -> Result<Parameters, LoadError> {
        let mut parameters = Parameters::default();
        for (name, parameter) in &self.parameters {
            let value = values.get(name).cloned().or(parameter.default.as_ref().map(as_text)).ok_or_else(|| {
                let cause =
                    format!("the parameter `{name}` needs a value: --set {name}=VALUE. {}", parameter.description);
                load::failure(&folder.join(MANIFEST_FILE), cause)
            })?;
            parameters.add(name, &value, parameter.regex);
        }
        if let Some(Upgrade { to, .. }) = &self.upgrade {
            parameters.add("to", &to.0, false);
            parameters.add("older", &older_than(&to.0), true);
        }
        Ok(parameters)
    }

    fn implied_documents<'p>(&self, path: &'p str) -> Vec<Document<'p>> {
        self.implied_rules()
            .into_iter()
            .filter_map(|rule| Some(Document::made(path, rule.as_object()?.clone())))
            .collect()
    }

    /// Like [`load`](Self::load), for a pack that is built in.
    ///
    /// # Panics
    /// A rule that is broken may panic when it is first used, and not give an error here.
    pub fn load_texts(
        &self,
        files: &[BuiltInFile],
        values: &BTreeMap<String, String>,
    ) -> Result<Vec<Arc<dyn Rule>>, LoadError> {
        let parameters = Arc::new(self.parameters(Path::new(&self.name), values)?);
        let own = files.iter().map(|file| deferred::of_file(file, &parameters, &self.upgrade));
        let implied = load::of_documents(self.implied_documents(MANIFEST_FILE), &parameters, self.upgrade.clone());
        Ok(own.chain([implied]).collect::<Result<Vec<_>, _>>()?.concat())
    }

    /// Loads the pack's own rules from `folder`, with `values` for its parameters.
    pub fn load(&self, folder: &Path, values: &BTreeMap<String, String>) -> Result<Loaded, LoadError> {
        let failure = |cause: String| load::failure(&folder.join(MANIFEST_FILE), cause);
        let parameters = self.parameters(folder, values)?;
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
        load::of_pack(&paths, parameters, self.upgrade.clone(), self.implied_documents(&manifest))
    }
}

/// A regular expression for the versions that differ from `version` by a lower last number: 3.0 to 3.13 for 3.14.
fn older_than(version: &str) -> String {
    // A higher one is a date or a build's number.
    const MOST: u32 = 1000;
    let (start, last) = version.split_at(version.rfind('.').map_or(0, |dot| dot + 1));
    let lower: Vec<_> = (0..last.parse().unwrap_or(0).min(MOST)).rev().map(|number| number.to_string()).collect();
    if lower.is_empty() { r"[^\s\S]".to_owned() } else { format!("{}(?:{})", regex::escape(start), lower.join("|")) }
}

#[derive(Default)]
pub(super) struct Parameters(Vec<Hole>);

struct Hole {
    placeholder: String,
    in_text: String,
    in_regex: String,
}

impl Parameters {
    pub fn of<'v>(values: impl IntoIterator<Item = (&'v str, &'v str)>) -> Self {
        let mut parameters = Self::default();
        values.into_iter().for_each(|(name, value)| parameters.add(name, value, false));
        parameters
    }

    fn add(&mut self, name: &str, value: &str, is_regex: bool) {
        let in_regex = if is_regex { format!("(?:{value})") } else { regex::escape(value) };
        self.0.push(Hole { placeholder: format!("<<{name}>>"), in_text: value.to_owned(), in_regex });
    }

    pub fn fingerprint(&self) -> u64 {
        let values: Vec<_> = self.0.iter().map(|hole| (&hole.placeholder, &hole.in_text)).collect();
        crate::source::fingerprint(format!("{values:?}").as_bytes())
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
            Value::String(text) if text.contains("<<") => {
                for hole in &self.0 {
                    *text = text.replace(&hole.placeholder, if is_regex { &hole.in_regex } else { &hole.in_text });
                }
            }
            _ => {}
        }
    }
}
