//! The local caches of Maven and Gradle, which hold poms and jars from outside the project.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use super::maven::Outside;
use super::xml::Document;
use super::{Coordinates, Dependency};
use crate::base::FileId;

/// Takes a release and an ending such as `.pom`, and gives that file.
pub type Fetch = dyn Fn(&Coordinates, &str) -> Option<PathBuf> + Send + Sync;

/// Folders that are only read. Hand them to [`Project::supply`](crate::Project::supply) before the run.
#[derive(Clone, Default)]
pub struct Repositories {
    maven: Vec<PathBuf>,
    gradle: Vec<PathBuf>,
    fetch: Option<Arc<Fetch>>,
    pub(super) poms: Arc<Outside>,
    asked: Arc<Mutex<Asked>>,
}

/// The arguments of each call of [`Repositories::find`], with its first result.
type Asked = BTreeMap<[String; 4], Option<PathBuf>>;

impl Repositories {
    /// `maven` are laid out as `~/.m2/repository` is, and `gradle` as `~/.gradle` is.
    pub fn new(maven: Vec<PathBuf>, gradle: Vec<PathBuf>) -> Self {
        let gradle = gradle.into_iter().map(|home| home.join("caches/modules-2/files-2.1")).collect();
        Self { maven, gradle, ..Self::default() }
    }

    /// These, and then whatever `fetch` can get.
    pub fn or_else(self, fetch: Arc<Fetch>) -> Self {
        Self { fetch: Some(fetch), poms: Arc::default(), ..self }
    }

    /// Where the user's own Maven and Gradle keep theirs, by `MAVEN_OPTS`, `settings.xml` and `GRADLE_USER_HOME`.
    pub fn of_user() -> Self {
        let home = std::env::home_dir();
        let from_options = || {
            let options = ["MAVEN_ARGS", "MAVEN_OPTS"].map(|name| std::env::var(name).unwrap_or_default()).join(" ");
            options.split_whitespace().find_map(|option| option.strip_prefix("-Dmaven.repo.local=")).map(PathBuf::from)
        };
        let from_settings = |home: &Path| {
            let text = std::fs::read_to_string(home.join(".m2/settings.xml")).ok()?;
            let settings = Document::parse(FileId::NONE, text.into()).ok()?;
            Some(settings.root().value_of("localRepository")?.replace("${user.home}", home.to_str()?).into())
        };
        let maven = from_options()
            .or_else(|| home.as_ref().map(|home| from_settings(home).unwrap_or_else(|| home.join(".m2/repository"))));
        let gradle = std::env::var_os("GRADLE_USER_HOME").map(PathBuf::from).or(home.map(|home| home.join(".gradle")));
        Self::new(Vec::from_iter(maven), Vec::from_iter(gradle))
    }

    /// What the pom of a release declares. Empty if it is not at hand.
    pub fn dependencies(&self, group: &str, artifact: &str, version: &str) -> Vec<Dependency> {
        self.model(group, artifact, version).map_or(Vec::new(), |model| model.dependencies().to_vec())
    }

    /// The file `artifact-version` + `ending`, such as `.pom` or `-tests.jar`.
    pub fn find(&self, group: &str, artifact: &str, version: &str, ending: &str) -> Option<PathBuf> {
        // Coordinates come from the project, which must not choose a file outside these folders.
        let is_name = |part: &&str| !part.is_empty() && !part.contains(['/', '\\', ':']) && !part.contains("..");
        if ![group, artifact, version, ending].iter().all(is_name) || group.starts_with('.') {
            return None;
        }
        let name = format!("{artifact}-{version}{ending}");
        let in_maven = self.maven.iter().map(|root| root.join(group.replace('.', "/")).join(artifact).join(version));
        let in_gradle = self.gradle.iter().flat_map(|root| {
            let hashes = root.join(group).join(artifact).join(version).read_dir();
            hashes.into_iter().flatten().flatten().map(|entry| entry.path())
        });
        let local = in_maven.chain(in_gradle).map(|folder| folder.join(&name)).find(|file| file.is_file());
        let found = local.or_else(|| self.fetch.as_ref()?(&Coordinates::new(group, artifact).at(version), ending));
        let mut asked = self.asked.lock().unwrap_or_else(PoisonError::into_inner);
        asked.entry([group, artifact, version, ending].map(str::to_owned)).or_insert(found.clone());
        found
    }

    /// All that a run has read from outside its project, or has looked for in vain.
    pub(crate) fn asked(&self) -> Asked {
        self.asked.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }
}
