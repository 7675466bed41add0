//! Makes a release's index from its files, and keeps it in the cache.

use anyhow::{Context, Result, ensure};
use portwright_engine::api::java::JavaIndex;
use portwright_engine::api::python::PythonIndex;
use portwright_engine::api::typescript::TypeScriptIndex;
use portwright_engine::api::{INDEX_FORMAT, Index, Indexed};
use rayon::prelude::*;

use super::pom::Pom;
use crate::files;
use crate::releases::{Component, Missing, Part, Releases};

/// Of a jar's dependencies, in the order of its pom.
const MOST_DEPENDENCIES: usize = 24;

pub trait Published: Index {
    fn read(releases: &Releases, component: &Component, version: &str, warnings: &mut Vec<String>) -> Result<Self>;

    /// Whether any was added.
    fn add_dependencies(&mut self, _: &Releases, _: &Component, _version: &str, _warnings: &mut Vec<String>) -> bool {
        false
    }

    /// The index, and what could not be read for it.
    fn load(releases: &Releases, component: &Component, version: &str) -> Result<(Indexed<Self>, Vec<String>)> {
        let (index, warnings) = cached(releases, component, version, "whole", |warnings| {
            Self::read(releases, component, version, warnings)
        })?;
        Ok((Indexed { version: version.to_owned(), index }, warnings))
    }
}

fn cached<I: Index>(
    releases: &Releases,
    component: &Component,
    version: &str,
    kind: &str,
    read: impl FnOnce(&mut Vec<String>) -> Result<I>,
) -> Result<(I, Vec<String>)> {
    let path = releases.cached("indexes", component, &format!("{version} {kind} {INDEX_FORMAT}"));
    let can_change = version.ends_with("SNAPSHOT");
    if let Some(stored) =
        std::fs::read(&path).ok().filter(|_| !can_change).and_then(|it| serde_json::from_slice(&it).ok())
    {
        return Ok(stored);
    }
    let mut warnings = Vec::new();
    let made =
        (read(&mut warnings).with_context(|| format!("cannot read the API of {component} {version}"))?, warnings);
    files::write(&path, serde_json::to_vec(&made)?)?;
    Ok(made)
}

impl Published for JavaIndex {
    fn read(releases: &Releases, component: &Component, version: &str, warnings: &mut Vec<String>) -> Result<Self> {
        let relocation = Pom::of(releases, component, version).ok().and_then(|pom| pom.relocation);
        let (component, version) =
            relocation.as_ref().map_or((component, version), |(other, version)| (other, version));
        let jar = releases.file(component, version, Part::Code)?;
        let without = |cause: String| format!("{cause}, so its notices were not read");
        match releases.file(component, version, Part::Sources) {
            Ok(sources) => match Self::read(&jar.path, Some(&sources.path)) {
                Ok(index) => return Ok(index),
                Err(error) => warnings.push(without(format!("{}: {error}", sources.name))),
            },
            Err(error) if error.is::<Missing>() || error.is::<crate::registry::TooLarge>() => {
                warnings.push(without(format!("{error:#}")))
            }
            // An index is kept for good, so it must not lack what a registry will give another time.
            Err(error) => return Err(error),
        }
        Self::read(&jar.path, None).context(jar.name)
    }

    fn add_dependencies(
        &mut self,
        releases: &Releases,
        component: &Component,
        version: &str,
        warnings: &mut Vec<String>,
    ) -> bool {
        let pom = Pom::of(releases, component, version).and_then(|pom| match &pom.relocation {
            Some((other, version)) => Pom::of(releases, other, version),
            None => Ok(pom),
        });
        let pom = pom.inspect_err(|error| warnings.push(format!("{error:#}")));
        let dependencies: Vec<_> = pom.into_iter().flat_map(|pom| pom.dependencies).take(MOST_DEPENDENCIES).collect();
        let classes_of = |(component, version): &(Component, String)| {
            cached(releases, component, version, "classes", |_| match releases.file(component, version, Part::Code) {
                Ok(jar) => Ok(Self::read(&jar.path, None)?.without_bodies()),
                Err(error) if error.is::<Missing>() => Ok(Self::default()),
                Err(error) => Err(error),
            })
        };
        for read in dependencies.par_iter().map(classes_of).collect::<Vec<_>>() {
            match read {
                Ok((index, _)) => self.add_dependency(index),
                Err(error) => warnings.push(format!("{error:#}")),
            }
        }
        !dependencies.is_empty()
    }
}

impl Published for PythonIndex {
    fn read(releases: &Releases, component: &Component, version: &str, warnings: &mut Vec<String>) -> Result<Self> {
        let (file, yanked) =
            (releases.file(component, version, Part::Code)?, releases.release(component, version)?.yanked);
        warnings.extend(yanked.map(|why| {
            format!("{component} {version} is yanked: {}", crate::text::one_line(&why, 200))
                .trim_end_matches([':', ' '])
                .to_owned()
        }));
        let index = Self::read(&file.path, !file.name.ends_with(".whl")).context(file.name.clone())?;
        ensure!(!index.is_empty(), Missing(format!("{} has no modules", file.name)));
        Ok(index)
    }
}

impl Published for TypeScriptIndex {
    fn read(releases: &Releases, component: &Component, version: &str, _: &mut Vec<String>) -> Result<Self> {
        let file = releases.file(component, version, Part::Code)?;
        let index = Self::read(&file.path, &component.to_string()).context(file.name.clone())?;
        ensure!(!index.is_empty(), Missing(format!("{} has no .d.ts file that lists its exports", file.name)));
        Ok(index)
    }
}
