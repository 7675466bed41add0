//! Finds a pom's parents and BOMs, in the project or in the local repositories.

use std::sync::{Arc, PoisonError, RwLock};

use rustc_hash::FxHashMap;

use super::{Model, Pom, may_be_same};
use crate::base::FileId;
use crate::build::{Coordinates, Repositories, join};
use crate::source::Encoding;

/// The models of poms from outside the project, which no change can alter.
#[derive(Default)]
pub(in crate::build) struct Outside {
    poms: Cache<Pom>,
    models: Cache<Model>,
}

struct Cache<T>(RwLock<FxHashMap<Coordinates, Option<Arc<T>>>>);

impl<T> Default for Cache<T> {
    fn default() -> Self {
        Self(RwLock::default())
    }
}

impl<T> Cache<T> {
    /// No lock is held while `make` runs, since it asks for other entries.
    fn get(&self, key: &Coordinates, make: impl FnOnce() -> Option<T>) -> Option<Arc<T>> {
        let known = self.0.read().unwrap_or_else(PoisonError::into_inner).get(key).cloned();
        known.unwrap_or_else(|| {
            let made = make().map(Arc::new);
            self.0.write().unwrap_or_else(PoisonError::into_inner).entry(key.clone()).or_insert(made).clone()
        })
    }
}

impl Repositories {
    pub(in crate::build) fn model(&self, group: &str, artifact: &str, version: &str) -> Option<Arc<Model>> {
        Loader { project: &[], repositories: self }.outside_model(&Coordinates::new(group, artifact).at(version), &[])
    }
}

pub(super) struct Loader<'a> {
    pub project: &'a [Arc<Pom>],
    pub repositories: &'a Repositories,
}

impl Loader<'_> {
    /// `importers` are the BOMs on the way here, which must not be imported again.
    pub fn model(&self, pom: Arc<Pom>, importers: &[Coordinates]) -> Model {
        let mut model = Model::new(pom);
        while let Some((child, wanted)) = model.poms.last().and_then(|child| Some((child, child.parent()?))) {
            match self.parent(child, &wanted).filter(|parent| !model.poms.iter().any(|seen| Arc::ptr_eq(seen, parent)))
            {
                Some(parent) => model.poms.push(parent),
                None => {
                    model.missing_parent = Some(wanted);
                    break;
                }
            }
        }
        for wanted in model.boms().into_iter().filter(|wanted| !importers.contains(wanted)) {
            let importers = [importers, std::slice::from_ref(&wanted)].concat();
            let own = self.in_project(&wanted).map(|pom| Arc::new(self.model(pom, &importers)));
            match own.or_else(|| self.outside_model(&wanted, &importers)) {
                Some(bom) => model.imports.push(bom),
                None => model.missing_imports.push(wanted),
            }
        }
        model
    }

    fn parent(&self, child: &Pom, wanted: &Coordinates) -> Option<Arc<Pom>> {
        if !child.root().is_in_project() {
            return self.outside_pom(wanted);
        }
        let relative = child.root().get("parent/relativePath").map_or("..", |path| path.value());
        let paths = [relative.to_owned(), format!("{relative}/pom.xml")].map(|path| join(child.folder(), &path));
        let beside =
            self.project.iter().find(|pom| paths.iter().flatten().any(|path| *path == pom.path) && is(pom, wanted));
        beside.cloned().or_else(|| self.in_project(wanted)).or_else(|| self.outside_pom(wanted))
    }

    fn in_project(&self, wanted: &Coordinates) -> Option<Arc<Pom>> {
        self.project.iter().rev().find(|pom| is(pom, wanted)).cloned()
    }

    fn outside_pom(&self, wanted: &Coordinates) -> Option<Arc<Pom>> {
        self.repositories.poms.poms.get(wanted, || {
            let path = self.repositories.find(&wanted.group, &wanted.artifact, wanted.version.as_ref()?, ".pom")?;
            let (text, _) = Encoding::guess(std::fs::read(path).ok()?).ok()?;
            Pom::parse(FileId::NONE, "", text.into()).ok()
        })
    }

    fn outside_model(&self, wanted: &Coordinates, importers: &[Coordinates]) -> Option<Arc<Model>> {
        let outside = Loader { project: &[], ..*self };
        self.repositories.poms.models.get(wanted, || Some(outside.model(outside.outside_pom(wanted)?, importers)))
    }
}

fn is(pom: &Pom, wanted: &Coordinates) -> bool {
    pom.identity("artifactId") == wanted.artifact
        && pom.identity("groupId") == wanted.group
        && may_be_same(Some(pom.identity("version")), wanted.version.as_deref())
}
