//! The jars that each module of a Java project gets, and the classes in them.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::sync::{Arc, Mutex, OnceLock};

use portwright_engine::Project;
use portwright_engine::build::{Build, Coordinates, Dependency, Repositories, Scope};
use portwright_engine::language::JAVA;

use super::Move;
use crate::releases::{Component, Part, Releases};
use crate::text::regex;

/// `local`, and then the registries.
pub fn fetching(local: Repositories, releases: Arc<Releases>) -> Repositories {
    let known = Mutex::new(BTreeMap::new());
    local.or_else(Arc::new(move |wanted: &Coordinates, ending: &str| {
        let part = [(".pom", Part::Pom), (".jar", Part::Code)].into_iter().find(|(end, _)| *end == ending)?.1;
        let component = Component::maven(&format!("{}:{}", wanted.group, wanted.artifact)).ok()?;
        let fetch = || Some(releases.file(&component, wanted.version.as_ref()?, part).ok()?.path);
        let slot: Arc<OnceLock<_>> = Arc::clone(known.lock().ok()?.entry(format!("{wanted}{ending}")).or_default());
        slot.get_or_init(fetch).clone()
    }))
}

#[derive(Debug)]
pub(super) struct Jar {
    pub component: Component,
    pub dependency: Dependency,
    pub version: String,
    pub path: PathBuf,
    classes: OnceLock<BTreeSet<String>>,
}

/// The names of the classes in a jar, with dots.
pub(super) fn classes_of(jar: &std::path::Path) -> BTreeSet<String> {
    let archive =
        std::fs::File::open(jar).ok().and_then(|file| zip::ZipArchive::new(std::io::BufReader::new(file)).ok());
    let entries = archive.iter().flat_map(|archive| archive.file_names()).flatten();
    entries
        .filter_map(|entry| Some(entry.strip_suffix(".class")?.replace('/', ".")))
        .filter(|it| it.contains('.'))
        .collect()
}

impl Jar {
    /// `locate` gives the file of a release.
    pub fn new(dependency: Dependency, locate: impl FnOnce(&Component, &str) -> Option<PathBuf>) -> Option<Self> {
        let component = Component::maven(&format!("{}:{}", dependency.group, dependency.artifact)).ok()?;
        let version = dependency.version.clone().filter(|_| dependency.classifier.is_none())?;
        let path = locate(&component, &version)?;
        Some(Self { component, dependency, version, path, classes: OnceLock::new() })
    }

    pub fn classes(&self) -> &BTreeSet<String> {
        self.classes.get_or_init(|| classes_of(&self.path))
    }

    /// Whether it has most of the classes of `old` under another first name, as `jakarta` is for `javax`.
    pub fn succeeds(&self, old: &Self) -> bool {
        fn ends(jar: &Jar) -> BTreeSet<&str> {
            jar.classes().iter().filter_map(|class| Some(class.split_once('.')?.1)).collect()
        }
        let own = ends(old);
        2 * ends(self).intersection(&own).count() > own.len()
    }

    /// Whether a name, as code writes it, is or lies in one of its classes, or is one of its packages with `.*`.
    pub fn offers(&self, name: &str) -> bool {
        let is_package = |package: &str| {
            let inside = self.classes().range(package.to_owned()..).map_while(|class| class.strip_prefix(package));
            inside.into_iter().any(|rest| !rest.contains('.'))
        };
        let mut outer = name.match_indices('.').map(|(end, _)| &name[..end]).chain([name]);
        outer.any(|class| self.classes().contains(class)) || name.strip_suffix('*').is_some_and(is_package)
    }
}

#[derive(Debug)]
pub(super) struct ModulePath {
    pub jars: Vec<Jar>,
    /// Those whose jars could not be had.
    pub unread: Vec<Dependency>,
    /// The version of each plugin that it names, by the plugin's artifact.
    pub plugins: BTreeMap<String, String>,
    /// The qualified names that its sources write, each with whether only tests do.
    pub names: BTreeMap<String, bool>,
}

impl ModulePath {
    pub fn find(&self, component: &Component) -> Option<&Jar> {
        self.jars.iter().find(|jar| jar.component == *component)
    }

    pub fn differs_from(&self, other: &Self) -> bool {
        let entry = |jar: &Jar| (jar.path.clone(), jar.dependency.scope);
        !self.jars.iter().map(entry).eq(other.jars.iter().map(entry))
    }

    /// Whether a jar offers this name to all the code that writes it. Main code does not see the tests' jars.
    fn has(&self, name: &str) -> bool {
        let needed = if self.names.get(name) == Some(&true) { Scope::Test } else { Scope::Compile };
        self.jars.iter().any(|jar| jar.dependency.scope.covers(needed) && jar.offers(name))
    }

    /// A name that the code writes and cannot find, and that `jar` offers.
    pub fn missing_of(&self, jar: &Jar) -> Option<&str> {
        self.names.keys().find(|name| jar.offers(name) && !self.has(name)).map(String::as_str)
    }

    /// The narrowest scope in which the module's code needs a jar, if it does.
    pub fn uses(&self, jar: &Jar) -> Option<Scope> {
        let uses = self.names.iter().filter(|(name, _)| jar.offers(name));
        uses.map(|(_, only_tests)| if *only_tests { Scope::Test } else { Scope::Compile }).min()
    }
}

/// By each module's build file.
#[derive(Debug, Default)]
pub struct Classpaths(pub(super) BTreeMap<String, ModulePath>);

impl Classpaths {
    /// Without the names that the sources write, which take long to read.
    pub fn of_jars(project: &Project) -> Self {
        let (build, mut all) = (Build::of(project), BTreeMap::new());
        for module in build.modules_in_use() {
            let artifacts = module.classpath(build).artifacts.iter();
            let jars = artifacts.filter_map(|it| Jar::new(it.dependency.clone(), |_, _| it.jar.clone()));
            let plugins = module.stated_plugins().filter_map(|(name, plugin)| Some((name.to_owned(), plugin.version?)));
            let unread =
                module.classpath(build).artifacts.iter().filter(|it| it.dependency.has_jar && it.jar.is_none());
            let unread = unread.map(|it| it.dependency.clone()).collect();
            let path = ModulePath { jars: jars.collect(), unread, plugins: plugins.collect(), names: BTreeMap::new() };
            all.insert(project.file(module.file()).path().to_owned(), path);
        }
        Self(all)
    }

    /// With the names of `earlier`, for a project in which only versions have changed since.
    pub fn with_names_of(mut self, earlier: Self) -> Self {
        for (path, module) in earlier.0 {
            self.0.entry(path).and_modify(|own| own.names = module.names);
        }
        self
    }

    pub fn of(project: &Project) -> Self {
        let (build, Self(mut all)) = (Build::of(project), Self::of_jars(project));
        let qualified = regex(r"\b(?:[a-z]\w*\.){2,}(?:[A-Z]\w*|\*)|(?m:^import\s+)(\w+\.(?:[A-Z]\w*|\*))");
        for file in project.files().filter(|file| file.language() == Some(JAVA)) {
            let Some((module, source)) = build.module_of(file).zip(file.read().ok()) else { continue };
            let Some(own) = all.get_mut(project.file(module.file()).path()) else { continue };
            for found in qualified.captures_iter(&source.text) {
                let name = found.get(1).unwrap_or(found.get_match()).as_str();
                *own.names.entry(name.to_owned()).or_insert(true) &= module.is_test(file);
            }
        }
        Self(all)
    }

    /// The lowest release of it that any module gets.
    pub fn version_of(&self, component: &Component) -> Option<&str> {
        let versions = self.0.values().filter_map(|module| module.find(component)).map(|jar| &*jar.version);
        versions.min_by(|a, b| component.compare(a, b))
    }

    /// The artifacts that `new` has in the place of others that the project's code names, each with that other.
    pub fn successors(&self, new: &Self) -> Vec<(Move, Component)> {
        let mut found = BTreeMap::new();
        for (old, new) in self.0.iter().filter_map(|(path, old)| Some((old, new.0.get(path)?))) {
            for gone in old.jars.iter().filter(|jar| new.find(&jar.component).is_none() && old.uses(jar).is_some()) {
                let is_renamed = |jar: &&Jar| jar.succeeds(gone) && jar.classes().is_disjoint(gone.classes());
                if let Some(jar) = new.jars.iter().find(is_renamed) {
                    let (component, from, to) =
                        (jar.component.clone(), Some(gone.version.clone()), jar.version.clone());
                    let reason = format!("another upgrade brings it in the place of {}", gone.component);
                    found.insert(component.clone(), (Move { component, from, to, reason }, gone.component.clone()));
                }
            }
        }
        found.into_values().collect()
    }

    /// The libraries that the project's code names, and that `new` has in a later release.
    pub fn used_moves(&self, new: &Self) -> Vec<Move> {
        let mut moves = BTreeMap::new();
        for (old, new) in self.0.iter().filter_map(|(path, old)| Some((old, new.0.get(path)?))) {
            for (jar, now) in old.jars.iter().filter_map(|jar| Some((jar, new.find(&jar.component)?))) {
                // Code need not follow a name that another jar now offers.
                let is_its_own = |name: &String| jar.offers(name) && (now.offers(name) || !new.has(name));
                if jar.component.compare(&jar.version, &now.version).is_lt() && old.names.keys().any(is_its_own) {
                    let (component, from, to) = (jar.component.clone(), Some(jar.version.clone()), now.version.clone());
                    let reason = "another upgrade brings it".to_owned();
                    moves.entry(component.clone()).or_insert(Move { component, from, to, reason });
                }
            }
        }
        moves.into_values().collect()
    }
}
