//! A module's dependencies with those that they bring.

use std::collections::VecDeque;
use std::path::PathBuf;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::{Build, Dependency, Module, Scope, Tool};
use crate::base::{FileId, version};

#[derive(Debug, Default)]
pub struct Classpath {
    /// Nearest first, one for each group, artifact and classifier. The project's own modules are not among them.
    pub artifacts: Vec<Artifact>,
    /// The modules of the project that are depended on, by their build files.
    pub modules: Vec<FileId>,
    /// Why the list may lack something: each pom that is not in the local repositories, and the like.
    pub gaps: Vec<String>,
}

#[derive(Debug)]
pub struct Artifact {
    pub dependency: Dependency,
    pub is_direct: bool,
    /// `None` if it is not in the local repositories, or has no jar.
    pub jar: Option<PathBuf>,
}

impl Artifact {
    /// Whether its jar holds this file. `None` if the jar is not at hand.
    pub fn has_entry(&self, name: &str) -> Option<bool> {
        let jar = std::io::BufReader::new(std::fs::File::open(self.jar.as_ref()?).ok()?);
        Some(zip::ZipArchive::new(jar).ok()?.index_for_name(name).is_some())
    }
}

impl Classpath {
    /// Whether every jar is known and at hand.
    pub fn is_complete(&self) -> bool {
        self.gaps.is_empty()
            && self.artifacts.iter().all(|artifact| artifact.jar.is_some() || !artifact.dependency.has_jar)
    }

    pub fn find(&self, group: &str, artifact: &str) -> Option<&Artifact> {
        self.artifacts.iter().find(|found| found.dependency.is(group, artifact))
    }

    /// The nearest declaration wins, as in Maven; for Gradle the highest version does.
    pub(super) fn resolve(build: &Build, module: &Module) -> Self {
        let mut result = Self { gaps: module.gaps(), ..Self::default() };
        let mut chosen = FxHashMap::<(String, String, Option<String>), (Scope, Option<usize>)>::default();
        let direct = module
            .dependencies()
            .iter()
            .map(|dependency| (dependency.clone(), true, Rc::<Vec<(String, String)>>::default()));
        let mut queue: VecDeque<_> = direct.collect();
        while let Some((mut dependency, is_direct, mut excluded)) = queue.pop_front() {
            let key = (dependency.group.clone(), dependency.artifact.clone(), dependency.classifier.clone());
            let earlier = chosen.get(&key).copied();
            let mut slot = earlier.and_then(|(_, slot)| slot);
            if let Some((scope, _)) = earlier {
                let known = slot.map(|slot| &result.artifacts[slot]);
                let versions =
                    known.and_then(|known| known.dependency.version.as_deref()).zip(dependency.version.as_deref());
                let is_higher =
                    module.tool() == Tool::Gradle && versions.is_some_and(|(old, new)| version::is_below(old, new));
                let is_wider = dependency.scope < scope && known.is_none_or(|known| !known.is_direct);
                match (is_higher, is_wider, known) {
                    (false, false, _) => continue,
                    (false, true, Some(known)) => dependency.version.clone_from(&known.dependency.version),
                    _ => dependency.scope = dependency.scope.min(scope),
                }
            }
            let brought = match build.modules().iter().find(|other| other.answers_to(module, &dependency)) {
                Some(other) => {
                    result.modules.extend(earlier.is_none().then(|| other.file()));
                    result.gaps.extend(other.gaps());
                    other.dependencies().to_vec()
                }
                None => {
                    let brought = result.read(module, &dependency);
                    let artifact =
                        Artifact { jar: jar(module, &dependency), dependency: dependency.clone(), is_direct };
                    match slot {
                        Some(slot) => {
                            result.artifacts[slot] =
                                Artifact { is_direct: result.artifacts[slot].is_direct, ..artifact }
                        }
                        None => {
                            slot = Some(result.artifacts.len());
                            result.artifacts.push(artifact);
                        }
                    }
                    brought
                }
            };
            chosen.insert(key, (dependency.scope, slot));
            if !dependency.exclusions.is_empty() {
                Rc::make_mut(&mut excluded).extend(dependency.exclusions);
            }
            for mut next in brought {
                let fits = |pattern: &str, name: &str| pattern == "*" || pattern == name;
                let is_excluded =
                    excluded.iter().any(|(group, artifact)| fits(group, &next.group) && fits(artifact, &next.artifact));
                if !next.optional && !is_excluded && matches!(next.scope, Scope::Compile | Scope::Runtime) {
                    next.scope = if dependency.scope == Scope::Compile { next.scope } else { dependency.scope };
                    next.version = module.managed_version(&next.group, &next.artifact).or(next.version);
                    queue.push_back((next, false, excluded.clone()));
                }
            }
        }
        result.gaps.sort();
        result.gaps.dedup();
        result
    }

    /// What the pom of `dependency` declares.
    fn read(&mut self, module: &Module, dependency: &Dependency) -> Vec<Dependency> {
        let Dependency { group, artifact, version, .. } = dependency;
        let Some(version) = version else {
            self.gaps.push(format!("the version of {group}:{artifact} is unknown"));
            return Vec::new();
        };
        let Some(model) = module.repositories().model(group, artifact, version) else {
            self.gaps.push(format!("{group}:{artifact}:{version} is not in the local repositories"));
            return Vec::new();
        };
        self.gaps.extend(model.gaps());
        model.dependencies().to_vec()
    }
}

fn jar(module: &Module, dependency: &Dependency) -> Option<PathBuf> {
    let Dependency { group, artifact, version, classifier, has_jar, .. } = dependency;
    let ending = classifier.as_ref().map_or(".jar".to_owned(), |classifier| format!("-{classifier}.jar"));
    module.repositories().find(group, artifact, version.as_ref().filter(|_| *has_jar)?, &ending)
}
