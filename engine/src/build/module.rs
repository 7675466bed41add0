//! One Maven module or Gradle project.

use std::sync::{Arc, OnceLock};

use super::plan::Plan;
use super::{Action, Build, Classpath, Coordinates, Dependency, Plugin, Repositories, Spot, is_under, maven};
use crate::base::{Answer, FileId, Refusal};
use crate::edit::Change;
use crate::project::File;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Tool {
    Maven,
    Gradle,
}

/// What each build tool's model can tell and do. [`Module`] documents the methods.
pub(super) trait Definition: Send + Sync {
    fn tool(&self) -> Tool;
    fn coordinates(&self) -> Coordinates;
    fn parents(&self) -> Vec<Coordinates>;
    fn dependencies(&self) -> &[Dependency];
    fn named(&self) -> Vec<(Coordinates, Spot)>;
    /// The folders, from the module's own, of the modules that a plain build of it takes in.
    fn children(&self) -> Vec<&str> {
        Vec::new()
    }
    fn managed_version(&self, group: &str, artifact: &str) -> Option<String>;
    fn mention(&self, group: Option<&str>, artifact: &str) -> Option<Spot>;
    fn plugin(&self, artifact: &str) -> Option<Plugin>;
    fn plugin_setting(&self, artifact: &str, key: &str) -> Option<String>;
    fn property(&self, name: &str) -> Option<String>;
    fn java_level(&self) -> Option<u32>;
    fn source_encoding(&self) -> Option<String>;
    fn gaps(&self) -> Vec<String>;
    fn plan(&self, action: &Action, plan: &mut Plan) -> Result<(), Refusal>;
}

/// Folders, from the project's root.
pub(super) struct Layout {
    pub folder: String,
    pub sources: Vec<String>,
    pub tests: Vec<String>,
}

pub struct Module {
    definition: Arc<dyn Definition>,
    coordinates: Coordinates,
    layout: Layout,
    spot: Spot,
    repositories: Repositories,
    classpath: OnceLock<Classpath>,
}

impl Module {
    pub(super) fn new(
        definition: Arc<dyn Definition>,
        layout: Layout,
        spot: Spot,
        repositories: &Repositories,
    ) -> Self {
        let (coordinates, repositories) = (definition.coordinates(), repositories.clone());
        Self { definition, coordinates, layout, spot, repositories, classpath: OnceLock::new() }
    }

    pub fn tool(&self) -> Tool {
        self.definition.tool()
    }

    /// Its pom or script. For a Gradle project without a script of its own, the settings that include it.
    pub fn file(&self) -> FileId {
        self.spot.file
    }

    /// A place to report what is about the whole module.
    pub fn spot(&self) -> &Spot {
        &self.spot
    }

    pub fn folder(&self) -> &str {
        &self.layout.folder
    }

    /// A Gradle project has no group, and its path, such as `:lib`, is its artifact.
    pub fn coordinates(&self) -> &Coordinates {
        &self.coordinates
    }

    /// A pom's parents as far as they are known, the nearest first.
    pub fn parents(&self) -> Vec<Coordinates> {
        self.definition.parents()
    }

    /// Whether `file` is compiled with the module's tests.
    pub fn is_test(&self, file: &File) -> bool {
        let depth = |folders: &[String]| deepest(folders, file.path());
        match (depth(&self.layout.tests), depth(&self.layout.sources)) {
            (None, None) => {
                let set = file
                    .path()
                    .strip_prefix(self.folder())
                    .and_then(|rest| rest.trim_start_matches('/').strip_prefix("src/"));
                set.and_then(|rest| rest.split('/').next())
                    .is_some_and(|set| set == "it" || set.to_lowercase().contains("test"))
            }
            (tests, sources) => tests > sources,
        }
    }

    /// How deep the folder is by which the module holds `path`, if it does.
    pub(super) fn claim_on(&self, path: &str) -> Option<usize> {
        let Layout { folder, sources, tests } = &self.layout;
        [std::slice::from_ref(folder), sources, tests].into_iter().filter_map(|folders| deepest(folders, path)).max()
    }

    /// Those that it declares or inherits, without those that they bring.
    pub fn dependencies(&self) -> &[Dependency] {
        self.definition.dependencies()
    }

    /// Each dependency, BOM, parent and annotation processor that its own build file names, with the version that it gives.
    pub fn named(&self) -> Vec<(Coordinates, Spot)> {
        self.definition.named()
    }

    pub(super) fn children(&self) -> Vec<&str> {
        self.definition.children()
    }

    pub fn dependency(&self, group: &str, artifact: &str) -> Option<&Dependency> {
        self.dependencies().iter().find(|dependency| dependency.is(group, artifact))
    }

    /// All that its code and tests can use. `build` is the module's own.
    pub fn classpath(&self, build: &Build) -> &Classpath {
        self.classpath.get_or_init(|| Classpath::resolve(build, self))
    }

    /// Whether an artifact is on the classpath, declared or brought by another.
    pub fn depends_on(&self, build: &Build, group: &str, artifact: &str) -> Answer {
        if self.dependency(group, artifact).is_some() || self.classpath(build).find(group, artifact).is_some() {
            return Answer::Yes;
        }
        self.classpath(build).gaps.first().cloned().map_or(Answer::No, Answer::Unknown)
    }

    /// The version that dependency management, a BOM or a platform sets.
    pub fn managed_version(&self, group: &str, artifact: &str) -> Option<String> {
        self.definition.managed_version(group, artifact)
    }

    /// The nearest place where the module's build files name an artifact or plugin.
    pub fn mention(&self, artifact: &str) -> Option<Spot> {
        self.definition.mention(None, artifact)
    }

    /// Like [`mention`](Self::mention), where the group must agree too.
    pub fn mention_of(&self, name: &Coordinates) -> Option<Spot> {
        self.definition.mention(Some(&name.group), &name.artifact)
    }

    /// A plugin that is declared or managed, by its Maven artifact or its Gradle id. `gradle` is the wrapper.
    pub fn plugin(&self, artifact: &str) -> Option<Plugin> {
        self.definition.plugin(artifact)
    }

    /// The plugins that its build file names with a version, each by its artifact or id. `gradle` stands for the wrapper.
    pub fn stated_plugins(&self) -> impl Iterator<Item = (&str, Plugin)> {
        // Any word of the file may name one.
        let words = self.spot().text.split(|letter: char| !letter.is_alphanumeric() && !"._-".contains(letter));
        let words = std::collections::BTreeSet::from_iter(words.chain(["gradle"]));
        let plugins = words.into_iter().filter_map(|word| Some((word, self.plugin(word)?)));
        plugins.filter(|(_, plugin)| plugin.is_stated && plugin.version.is_some())
    }

    /// The value at a path in a Maven plugin's `configuration`. The entries of a list are joined by commas.
    pub fn plugin_setting(&self, artifact: &str, key: &str) -> Option<String> {
        self.definition.plugin_setting(artifact, key)
    }

    pub fn property(&self, name: &str) -> Option<String> {
        self.definition.property(name)
    }

    /// The language level of its main code, if the build sets one that can be read.
    pub fn java_level(&self) -> Option<u32> {
        self.definition.java_level()
    }

    /// The name of the encoding in which the compiler is told to read its sources.
    pub fn source_encoding(&self) -> Option<String> {
        self.definition.source_encoding()
    }

    /// Why the model may lack something, such as a parent that is not in the local repositories.
    pub fn gaps(&self) -> Vec<String> {
        self.definition.gaps()
    }

    /// The change that makes the build as `actions` want it, which is empty if it is so already.
    ///
    /// Any number of changes of one pass may ask for the same or for neighbouring edits: equal ones are made once,
    /// and others wait for the next pass. Put all actions of one change in one call, since two results that both
    /// create an element cannot be joined with [`Change::and`].
    pub fn apply(&self, actions: &[Action]) -> Result<Change, Refusal> {
        Build::apply(actions.iter().map(|action| (self, action)))
    }

    pub(super) fn plan(&self, action: &Action, plan: &mut Plan) -> Result<(), Refusal> {
        self.definition.plan(action, plan)
    }

    pub(super) fn repositories(&self) -> &Repositories {
        &self.repositories
    }

    /// Whether a dependency of `user` means this module.
    pub(super) fn answers_to(&self, user: &Self, dependency: &Dependency) -> bool {
        let Coordinates { group, artifact, version } = &self.coordinates;
        dependency.is(group, artifact)
            && self.tool() == user.tool()
            && maven::may_be_same(version.as_deref(), dependency.version.as_deref())
    }
}

fn deepest(folders: &[String], path: &str) -> Option<usize> {
    folders.iter().filter(|folder| is_under(path, folder)).map(String::len).max()
}
