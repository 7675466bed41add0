//! A model of a project's Maven or Gradle build that runs neither, and edits their files in place.
//!
//! [`Build::of`] gives the model of a snapshot, [`Build::module_of`] the [`Module`] of a source file, and
//! [`Module::apply`] turns [`Action`]s into a change. Poms and jars from outside the project come from the
//! [`Repositories`] that the caller [supplies](Project::supply). What is not there is unknown.

mod action;
mod classpath;
mod dependency;
mod gradle;
mod maven;
mod module;
mod open;
mod plan;
mod platform;
mod repositories;
mod written;
mod xml;

use std::sync::{Arc, Mutex, PoisonError};

pub use action::Action;
pub use classpath::{Artifact, Classpath};
pub use dependency::{Coordinates, Dependency, Plugin, Scope, Spot};
pub use module::{Module, Tool};
pub use platform::Platform;
pub use repositories::Repositories;

use crate::base::{FileId, Refusal};
use crate::edit::Change;
use crate::project::{File, Project};
use crate::source::Text;
use plan::Plan;

pub struct Build {
    modules: Vec<Module>,
    faults: Vec<(FileId, String)>,
    /// The paths of those.
    unread: Vec<String>,
}

/// The model of an earlier snapshot, which stays right until a build file changes.
#[derive(Default)]
struct Latest(Mutex<Option<(Vec<Text>, Arc<Build>)>>);

impl Build {
    /// It does not use rayon, so any rule may call it at any time.
    pub fn of(project: &Project) -> &Self {
        project.memo(|| {
            let files: Vec<_> = project.files().filter(|file| is_build_file(file)).collect();
            let texts: Vec<_> = files.iter().filter_map(|file| file.text().ok().cloned()).collect();
            project.supply(Latest::default());
            let Latest(latest) = project.supplied().expect("it was just supplied");
            let mut latest = latest.lock().unwrap_or_else(PoisonError::into_inner);
            let address = |text: &Text| (text.as_ptr(), text.len());
            match &*latest {
                Some((known, build)) if known.iter().map(address).eq(texts.iter().map(address)) => build.clone(),
                _ => latest.insert((texts, Arc::new(Self::read(project, &files)))).1.clone(),
            }
        })
    }

    fn read(project: &Project, files: &[&File]) -> Self {
        let repositories = project.supplied::<Repositories>().cloned().unwrap_or_default();
        let mut faults = Vec::new();
        let mut modules = maven::modules(files, &repositories, &mut faults);
        modules.extend(gradle::modules(files, &repositories, &mut faults));
        let unread = faults.iter().map(|(file, _)| project.file(*file).path().to_owned()).collect();
        Self { modules, faults, unread }
    }

    /// A folder with both a pom and a Gradle script has two.
    pub fn modules(&self) -> &[Module] {
        &self.modules
    }

    /// Those that a plain build from the project's root takes in. Without a pom there, all.
    pub fn modules_in_use(&self) -> Vec<&Module> {
        let at = |folder: &str| self.modules.iter().rfind(|it| it.tool() == Tool::Maven && it.folder() == folder);
        let Some(root) = at("") else { return self.modules.iter().collect() };
        let (mut found, mut next) = (vec![root], 0);
        while let Some(&module) = found.get(next) {
            for child in module.children() {
                let child = join(module.folder(), child.trim_end_matches("pom.xml")).and_then(|folder| at(&folder));
                found.extend(child.filter(|child| found.iter().all(|known| known.file() != child.file())));
            }
            next += 1;
        }
        found
    }

    /// The build files that could not be read, each with the cause.
    pub fn faults(&self) -> &[(FileId, String)] {
        &self.faults
    }

    /// The module that compiles `file`. Where Maven and Gradle both do, it is Maven's.
    pub fn module_of(&self, file: &File) -> Option<&Module> {
        self.modules_of(file).next()
    }

    /// The modules that compile `file`: one for each build tool.
    pub fn modules_of(&self, file: &File) -> impl Iterator<Item = &Module> {
        let nearest = |tool| {
            let claims = self.modules.iter().filter(|module| module.tool() == tool);
            claims.filter_map(|module| Some((module.claim_on(file.path())?, module))).max_by_key(|(depth, _)| *depth)
        };
        let found = [Tool::Maven, Tool::Gradle].map(nearest);
        let deepest = found.iter().flatten().map(|(depth, _)| *depth).max();
        found.into_iter().flatten().filter(move |(depth, _)| Some(*depth) == deepest).map(|(_, module)| module)
    }

    /// Like [`modules_of`](Self::modules_of), for a change that cannot do without one.
    pub fn require_modules_of(&self, file: &File) -> Result<Vec<&Module>, Refusal> {
        let modules: Vec<_> = self.modules_of(file).collect();
        let depth = modules.first().and_then(|module| module.claim_on(file.path()));
        let is_nearer = |folder: &str| is_under(file.path(), folder) && Some(folder.len()) > depth;
        match self.unread.iter().find(|path| is_nearer(path.rsplit_once('/').map_or("", |(folder, _)| folder))) {
            Some(path) => Err(Refusal::new("unreadable-build", format!("{path} must change too, and cannot be read"))),
            None if modules.is_empty() => {
                Err(Refusal::new("no-build", "the build must change too, and no pom or Gradle script covers this file"))
            }
            None => Ok(modules),
        }
    }

    /// The module whose own pom or script this is.
    pub fn module_at(&self, build_file: FileId) -> Option<&Module> {
        self.modules.iter().find(|module| module.file() == build_file)
    }

    /// One change for actions on several modules. See [`Module::apply`].
    pub fn apply<'a>(actions: impl IntoIterator<Item = (&'a Module, &'a Action)>) -> Result<Change, Refusal> {
        let mut plan = Plan::default();
        actions.into_iter().try_for_each(|(module, action)| module.plan(action, &mut plan))?;
        Ok(plan.finish())
    }
}

pub(crate) fn is_build_file(file: &File) -> bool {
    // Build files under these are data for tests and archetypes, or the output of a build.
    let is_data = || {
        ["src/test/resources/", "src/main/resources/", "META-INF/maven/"]
            .iter()
            .any(|folder| file.path().contains(folder))
    };
    (maven::is_pom(file) || gradle::is_build_file(file)) && !is_data()
}

/// `relative` as a path from the project's root, or `None` if it leaves the project.
fn join(folder: &str, relative: &str) -> Option<String> {
    let mut parts = Vec::new();
    for part in folder.split('/').chain(relative.split(['/', '\\'])) {
        match part {
            "" | "." => {}
            ".." => drop(parts.pop()?),
            _ => parts.push(part),
        }
    }
    Some(parts.join("/"))
}

fn is_under(path: &str, folder: &str) -> bool {
    folder.is_empty() || path.strip_prefix(folder).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
}
