//! Loads rules from a file, a folder or an `sgconfig.yml`.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use ast_grep_config::{DeserializeEnv, GlobalRules};
use rustc_hash::FxHashMap;
use serde_json::Value;

use super::build_actions::BuildRule;
use super::detailed::Detailed;
use super::document::{Document, LoadError};
use super::group::Group;
use super::manifest::{MANIFEST_FILE, Parameters};
use super::operations::{self, OperationsRule};
use super::pattern_rule::PatternRule;
use super::polyglot::{self, Polyglot};
use super::repair::Repair;
use super::text_rule::TextRule;
use super::when::When;
use crate::base::Safety;
use crate::fix::Template;
use crate::rule::example::{Artifact, Example};
use crate::rule::{Meta, Rule, Upgrade, Wrapped};
use crate::source::{Encoding, fingerprint};
use crate::syntax::{Lang, Syntax, language};

const PROJECT_FILES: [&str; 2] = ["sgconfig.yml", "sgconfig.yaml"];

/// The languages of rules that match no syntax tree.
const TEXT: &str = "text";
const BUILD: &str = "build";

/// Keys that ast-grep lacks. A rule without them may be one of its own, for a language that only it has.
const OWN_KEYS: [&str; 11] =
    ["operations", "when", "since", "where", "safety", "corner", "examples", "build", "helper", "phase", "dialect"];

#[derive(Default)]
pub struct Loaded {
    pub rules: Vec<Arc<dyn Rule>>,
    /// About rules that were passed over.
    pub warnings: Vec<String>,
    /// The files of ast-grep tests and snapshots that lie among the rules, or that an `sgconfig.yml` names.
    pub test_files: Vec<PathBuf>,
}

/// What the rules of one load share.
#[derive(Clone, Default)]
pub(super) struct Shared {
    pub utilities: GlobalRules,
    /// The folder of the `sgconfig.yml`, from which `files` and `ignores` are written.
    pub base: Option<PathBuf>,
    /// Identifies both.
    fingerprint: u64,
}

#[derive(Default)]
struct Loader {
    shared: Shared,
    parameters: Parameters,
    upgrade: Option<Upgrade>,
    loaded: Loaded,
    /// Whether the rules come from a user's files, and are not built in.
    is_users: bool,
    defined_in: FxHashMap<(Arc<str>, Option<&'static str>), String>,
}

/// Loads the rules in `text`. `path` names it in errors, and gives a rule without an `id` its stem.
pub fn from_text(path: &str, text: &str) -> Result<Vec<Arc<dyn Rule>>, LoadError> {
    of_documents(Document::split(path, text)?, &Parameters::default(), None)
}

pub(super) fn of_documents(
    documents: Vec<Document>,
    parameters: &Parameters,
    upgrade: Option<Upgrade>,
) -> Result<Vec<Arc<dyn Rule>>, LoadError> {
    let mut loader = Loader { upgrade, ..Loader::default() };
    for mut document in documents {
        parameters.fill(&mut document.fields);
        loader.add(document)?;
    }
    Ok(loader.loaded.rules)
}

/// Loads each path: a rule file, an `sgconfig.yml`, or a folder, by its `sgconfig.yml` if it has one, else all its YAML by name.
pub fn from_paths(paths: &[PathBuf]) -> Result<Loaded, LoadError> {
    of_pack(paths, Parameters::default(), None, Vec::new())
}

/// `implied` are the rules that the pack's manifest stands for.
pub(super) fn of_pack(
    paths: &[PathBuf],
    parameters: Parameters,
    upgrade: Option<Upgrade>,
    implied: Vec<Document>,
) -> Result<Loaded, LoadError> {
    let mut loader = Loader { parameters, upgrade, is_users: true, ..Loader::default() };
    for path in paths {
        let known = loader.defined_in.len();
        loader.shared = Shared::default();
        let project = PROJECT_FILES.iter().map(|name| path.join(name)).find(|file| file.is_file());
        loader.add_path(project.as_ref().unwrap_or(path))?;
        if loader.defined_in.len() == known {
            let hint = loader.loaded.warnings.pop().map_or(String::new(), |last| format!(" that can run; {last}"));
            return Err(failure(path, format!("holds no rule{hint}")));
        }
    }
    implied.into_iter().try_for_each(|document| loader.add(document))?;
    Ok(loader.loaded)
}

pub(super) fn failure(path: &Path, cause: impl ToString) -> LoadError {
    LoadError { path: path.display().to_string(), line: None, cause: cause.to_string() }
}

pub(crate) fn read(path: &Path) -> Result<String, LoadError> {
    let bytes = std::fs::read(path).map_err(|error| failure(path, error))?;
    Ok(Encoding::guess(bytes).map_err(|error| failure(path, error))?.0)
}

pub(super) fn yaml_files(path: &Path) -> Result<Vec<PathBuf>, LoadError> {
    if !path.metadata().map_err(|error| failure(path, error))?.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let walk = ignore::WalkBuilder::new(path)
        .standard_filters(false)
        .hidden(true)
        .follow_links(true)
        .sort_by_file_name(Ord::cmp)
        .build();
    let mut files = walk
        .map(|entry| entry.map(ignore::DirEntry::into_path))
        .collect::<Result<Vec<_>, _>>()
        .map_err(|error| failure(path, error))?;
    files.retain(|file| {
        file.extension().is_some_and(|extension| extension == "yml" || extension == "yaml")
            && file.is_file()
            && !file.ends_with(MANIFEST_FILE)
    });
    Ok(files)
}

impl Loader {
    fn add_path(&mut self, path: &Path) -> Result<(), LoadError> {
        yaml_files(path)?.iter().try_for_each(|file| self.add_file(file))
    }

    fn add_file(&mut self, file: &Path) -> Result<(), LoadError> {
        let (name, text) = (file.display().to_string(), read(file)?);
        let documents = Document::split(&name, &text)?;
        let is_one_of_several = documents.len() > 1;
        for (index, mut document) in documents.into_iter().enumerate() {
            let has = |key| document.fields.contains_key(key);
            if has("ruleDirs") {
                // A project's rule folders may hold the project file itself.
                if self.shared.base.is_none() {
                    self.add_project(file.parent().unwrap_or(Path::new("")), document)?;
                }
            } else if has("rule") || !(has("valid") || has("invalid") || has("snapshots")) {
                self.parameters.fill(&mut document.fields);
                // ast-grep gives these names, which its comments and tests may use.
                if is_one_of_several && !document.fields.contains_key("id") {
                    document.fields.insert("id".to_owned(), format!("{}-{index}", stem(&name)).into());
                }
                self.add(document)?;
            } else if self.loaded.test_files.last().is_none_or(|last| last != file) {
                self.loaded.test_files.push(file.to_owned());
            }
        }
        Ok(())
    }

    fn add_project(&mut self, folder: &Path, mut project: Document) -> Result<(), LoadError> {
        let [rule_folders, utility_folders] = ["ruleDirs", "utilDirs"].map(|key| project.take::<Vec<PathBuf>>(key));
        for key in ["languageGlobs", "languageInjections", "customLanguages"]
            .into_iter()
            .filter(|&key| project.fields.contains_key(key))
        {
            self.loaded
                .warnings
                .push(project.error(key, format!("`{key}` is not supported, and has no effect")).to_string());
        }
        for tests in project.fields.get("testConfigs").and_then(Value::as_array).into_iter().flatten() {
            // A folder that is missing matters only to whoever runs the tests, who then finds none.
            let files = tests["testDir"].as_str().and_then(|tests| yaml_files(&folder.join(tests)).ok());
            self.loaded.test_files.extend(files.into_iter().flatten());
        }
        let (mut utilities, mut written) = (Vec::new(), String::new());
        for utility_folder in utility_folders?.unwrap_or_default() {
            for file in yaml_files(&folder.join(utility_folder))? {
                let (name, text) = (file.display().to_string(), read(&file)?);
                written += &text;
                for document in Document::split(&name, &text)?.into_iter().filter(|document| !is_foreign(document)) {
                    let utility = serde_json::from_value(Value::Object(document.fields.clone()));
                    utilities.push(utility.map_err(|error| document.error_chain("rule", &error))?);
                }
            }
        }
        let utilities = DeserializeEnv::<Syntax>::parse_global_utils(utilities)
            .map_err(|error| project.error_chain("utilDirs", &error))?;
        let base = Path::new(".").join(folder).canonicalize().map_err(|error| failure(folder, error))?;
        let fingerprint = fingerprint(format!("{base:?} {written}").as_bytes());
        self.shared = Shared { utilities, base: Some(base), fingerprint };
        rule_folders?.unwrap_or_default().iter().try_for_each(|rules| self.add_path(&folder.join(rules)))
    }

    fn add(&mut self, mut document: Document) -> Result<(), LoadError> {
        if self.is_users && is_foreign(&document) {
            let warning = document.error(
                "language",
                format!("the rule is passed over: {}", unknown_language(document.text_of("language").unwrap_or(""))),
            );
            self.loaded.warnings.push(warning.to_string());
            return Ok(());
        }
        let written = serde_json::to_vec(&document.fields).expect("it was read as JSON");
        let (mut meta, listed) = describe(&mut document, self.is_users)?;
        meta.definition = fingerprint(&written) ^ self.shared.fingerprint;
        let condition = When::condition(&mut document, self.upgrade.as_ref())?;
        let group: Option<Group> = document.take("group")?;
        let key = (meta.id.clone(), meta.language.map(|language| language.name()));
        if let Some(first) = self.defined_in.insert(key, document.path.to_owned()) {
            return Err(document.error("id", format!("the id `{}` is already taken by a rule in {first}", meta.id)));
        }
        let is_off = document.text_of("severity") == Some("off");
        let rule: Arc<dyn Rule> = match meta.language {
            Some(_) if listed.len() > 1 => as_repair(Arc::new(Polyglot::new(meta, &listed, &document, &self.shared)?)),
            _ => Detailed::wrap(meta, document, &self.shared, make_rule)?,
        };
        let rule = When::wrap(condition, rule);
        let rule = group.into_iter().fold(rule, Wrapped::shared);
        self.loaded.rules.extend((!is_off).then_some(rule));
        Ok(())
    }
}

/// Takes from a rule what is known of it without compiling it, and the languages of its list if it has one.
pub(super) fn describe(document: &mut Document, is_users: bool) -> Result<(Meta, Vec<Lang>), LoadError> {
    if document.fields.contains_key("operations") {
        // Most operations know their own language, and one rule may have those of several.
        let stated = document.fields.insert("language".to_owned(), TEXT.into());
        document.fields.extend(stated.map(|stated| (operations::LANGUAGE_KEY.to_owned(), stated)));
    }
    let listed = polyglot::listed_languages(document)?;
    let has = |keys: &[&str]| keys.iter().any(|key| document.fields.contains_key(*key));
    let needs_resolver = || {
        let language = document.text_of("language").and_then(language::named);
        has(&["where", "build", "helper", "dialect"])
            || language.zip(document.text_of("fix")).is_some_and(|(it, fix)| Template::new(it, fix).has_symbols())
    };
    let (sees_embedded_code, is_conditional) = (is_users && !needs_resolver(), has(&["when", "since"]));
    let joins_groups = has(&["group"]);
    let mut meta = Meta { sees_embedded_code, is_conditional, joins_groups, ..meta(document)? };
    if joins_groups {
        // Detectors run after all rewriting, which is too late to hold a group back.
        meta.safety.get_or_insert(Safety::Safe);
    }
    Ok((meta, listed))
}

/// Such a rule is passed over, so that a folder with rules for many languages loads.
fn is_foreign(document: &Document) -> bool {
    let is_known = |name: &str| language::named(name).is_some() || [TEXT, BUILD].contains(&name);
    document.text_of("language").is_some_and(|name| !is_known(name))
        && !OWN_KEYS.iter().any(|key| document.fields.contains_key(*key))
}

fn unknown_language(name: &str) -> String {
    let known: Vec<_> = language::ALL.iter().map(|language| language.name()).chain([TEXT, BUILD]).collect();
    format!("unknown language `{name}`, expected one of {}", known.join(", "))
}

fn stem(path: &str) -> &str {
    Path::new(path).file_stem().and_then(|stem| stem.to_str()).unwrap_or("rule")
}

fn make_rule(meta: Meta, document: Document, shared: &Shared) -> Result<Arc<dyn Rule>, LoadError> {
    Ok(as_repair(match meta.language {
        Some(_) => Arc::new(PatternRule::new(meta, document, shared)?),
        None if document.fields.contains_key("operations") => Arc::new(OperationsRule::new(meta, document, shared)?),
        None if document.text_of("language") == Some(BUILD) => Arc::new(BuildRule::new(meta, document)?),
        None => Arc::new(TextRule::new(meta, document, shared)?),
    }))
}

fn as_repair(rule: Arc<dyn Rule>) -> Arc<dyn Rule> {
    match rule.meta().on.clone() {
        Some(on) => Wrapped::shared(rule, Repair(on)),
        None => rule,
    }
}

fn meta(document: &mut Document) -> Result<Meta, LoadError> {
    // YAML reads `id: 404` as a number.
    for key in ["id", "message", "note"] {
        if let Some(value) = document.fields.get_mut(key).filter(|value| value.is_number() || value.is_boolean()) {
            *value = value.to_string().into();
        }
    }
    let id = document.text_of("id").filter(|id| !id.is_empty()).unwrap_or(stem(document.path));
    let mut meta = Meta::detector(id, document.text_of("message").unwrap_or("").trim());
    let name = document.text_of("language").ok_or_else(|| document.error("id", "the rule has no `language`"))?;
    meta.language = language::named(name);
    if meta.language.is_none() && ![TEXT, BUILD].contains(&name) {
        return Err(document.error("language", unknown_language(name)));
    }
    let safety = document.take("safety")?;
    let has = |key: &str| document.fields.get(key).is_some_and(|value| !value.is_null());
    if has("fix")
        || has("build")
        || has("require")
        || has("provide")
        || document.fields.get("operations").is_some_and(operations::has_edits)
    {
        meta.safety = Some(safety.unwrap_or(Safety::Review));
    }
    meta.level = match document.text_of("severity") {
        Some("error") => "error",
        Some("hint" | "info") => "note",
        _ => meta.level,
    };
    meta.is_advice = matches!(document.text_of("severity"), Some("hint" | "info" | "warning"));
    meta.file = Some(document.path.to_owned());
    meta.on = document.take("on")?;
    meta.corner = document.take("corner")?;
    meta.phase = document.take("phase")?.unwrap_or_default();
    meta.needs = document.take("needs")?.unwrap_or_default();
    let examples: Vec<Example> = document.take("examples")?.unwrap_or_default();
    let artifacts: Vec<Artifact> = document.take("artifacts")?.unwrap_or_default();
    meta.examples = examples.into_iter().map(|example| Example { artifacts: artifacts.clone(), ..example }).collect();
    meta.old_dialect_only = match document.take::<String>("dialect")?.as_deref() {
        None => false,
        Some("python2") => true,
        Some(other) => return Err(document.error("dialect", format!("unknown dialect `{other}`, expected python2"))),
    };
    Ok(meta)
}
