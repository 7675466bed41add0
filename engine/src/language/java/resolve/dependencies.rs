//! The classes of the jars that the build names for a file's module. A jar is opened only when it is needed.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use elsa::sync::FrozenMap;

use super::Resolver;
use crate::base::FileId;
use crate::build::{Build, Module, Repositories};
use crate::language::java::library::jar::Jar;
use crate::language::java::model::declaration::Origin;
use crate::language::java::model::{Class, qualifier};
use crate::project::File;

/// Kept for the whole run, since no rule changes a jar.
#[derive(Default)]
struct Opened(FrozenMap<PathBuf, Box<OnceLock<Option<Jar>>>>);

impl<'p> Resolver<'p> {
    /// `from` is a source file, or a module's build file.
    fn module(self, from: FileId) -> Option<&'p Module> {
        let build = Build::of(self.project);
        let home = || build.module_at(from).or_else(|| build.module_of(self.project.file(from))).map(Module::file);
        build.module_at(self.tables.modules.get_or(from, home)?)
    }

    /// Whether the module of `from` is, or depends on, that of `file`.
    pub(super) fn depends_on(self, from: &File, file: &File) -> bool {
        self.module(from.id()).zip(self.module(file.id())).is_some_and(|(own, other)| {
            own.file() == other.file() || own.classpath(Build::of(self.project)).modules.contains(&other.file())
        })
    }

    fn module_with_jars(self, from: Option<FileId>) -> Option<&'p Module> {
        self.project.supplied::<Repositories>()?;
        self.module(from.filter(|&from| from != FileId::NONE)?)
    }

    fn opened(self, path: &Path) -> Option<&'p Jar> {
        self.project.supply(Opened::default());
        let Opened(jars) = self.project.supplied()?;
        let slot = jars.get(path).unwrap_or_else(|| jars.insert(path.to_owned(), Box::default()));
        slot.get_or_init(|| Jar::open(path)).as_ref()
    }

    /// The module's jars that have a package. Those whose group is most like it come first, so that few are opened.
    fn jars_with(self, package: &str, module: &'p Module) -> impl Iterator<Item = &'p Jar> {
        let mut artifacts: Vec<_> = module.classpath(Build::of(self.project)).artifacts.iter().collect();
        artifacts.sort_by_cached_key(|artifact| {
            let words =
                artifact.dependency.group.split(['.', '-']).skip_while(|it| ["com", "org", "net", "io"].contains(it));
            Reverse(words.take(1).any(|word| package.split('.').any(|part| part == word)))
        });
        let jars = artifacts.into_iter().filter_map(move |artifact| self.opened(artifact.jar.as_deref()?));
        jars.filter(move |jar| jar.has_package(package))
    }

    pub(super) fn class_in_jars(self, binary_name: &str, from: Option<FileId>) -> Option<Class> {
        let module = self.module_with_jars(from).filter(|_| !binary_name.starts_with("java."))?;
        self.tables.jar_classes.get_or((module.file(), binary_name.into()), || {
            let mut jars = self.jars_with(qualifier(binary_name), module);
            jars.find_map(|jar| jar.class(binary_name, Origin::Jar(module.file()))).map(Class::from)
        })
    }

    pub(super) fn is_package_in_jars(self, package: &str, from: Option<FileId>) -> bool {
        self.module_with_jars(from).is_some_and(|module| self.jars_with(package, module).next().is_some())
    }
}
