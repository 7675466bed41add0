//! Finds a class by its full name, in the project or in a library. Files are read only when their names fit.

use std::sync::OnceLock;

use rustc_hash::FxHashMap;

use super::Resolver;
use crate::base::FileId;
use crate::language::JAVA;
use crate::language::java::library::table;
use crate::language::java::model::declaration::{ClassDeclaration, Origin};
use crate::language::java::model::{Class, Name, Resolved, Unknown, qualified, simple_name};
use crate::language::java::source::{Header, Summary};
use crate::project::{File, Project};

#[derive(Default)]
pub(super) struct Index {
    /// By the file's name without `.java`.
    files: FxHashMap<String, Vec<FileId>>,
    /// By the last part of their path.
    folders: FxHashMap<String, Vec<Folder>>,
}

struct Folder {
    path: String,
    files: Vec<FileId>,
    /// The top-level classes that are not named as their file is, by their full names.
    secondary: OnceLock<FxHashMap<String, FileId>>,
}

fn stem(file: &File) -> &str {
    file.name().strip_suffix(".java").unwrap_or(file.name())
}

fn last_part(path: &str) -> &str {
    path.rsplit_once('/').map_or(path, |(_, last)| last)
}

pub(super) fn java_files(project: &Project) -> impl Iterator<Item = &File> {
    project.files().filter(|file| file.language() == Some(JAVA))
}

impl Index {
    fn new(project: &Project) -> Self {
        let mut index = Self::default();
        let mut folders: FxHashMap<&str, Vec<FileId>> = FxHashMap::default();
        for file in java_files(project) {
            index.files.entry(stem(file).to_owned()).or_default().push(file.id());
            folders.entry(file.folder()).or_default().push(file.id());
        }
        for (path, files) in folders {
            let folder = Folder { path: path.to_owned(), files, secondary: OnceLock::new() };
            index.folders.entry(last_part(path).to_owned()).or_default().push(folder);
        }
        index
    }

    fn folders_named(&self, name: &str) -> &[Folder] {
        self.folders.get(name).map_or(&[], Vec::as_slice)
    }

    fn folders_of(&self, package: &str) -> impl Iterator<Item = &Folder> {
        let path = package.replace('.', "/");
        self.folders_named(simple_name(package)).iter().filter(move |folder| folder.path.ends_with(&path))
    }
}

impl Folder {
    fn secondary(&self, project: &Project) -> &FxHashMap<String, FileId> {
        self.secondary.get_or_init(|| {
            let classes = self.files.iter().map(|&id| project.file(id)).flat_map(|file| {
                let header = Header::of(file);
                let others = header.classes.iter().filter(move |name| *name != stem(file));
                others.map(move |name| (qualified(&header.package, name), file.id()))
            });
            classes.collect()
        })
    }
}

/// The folder that the file's package starts in.
fn source_root(file: &File) -> &str {
    let mut parts = Header::of(file).package.rsplit('.');
    let root = parts.try_fold(file.folder(), |folder, part| Some(folder.strip_suffix(part)?.trim_end_matches('/')));
    root.unwrap_or(file.folder())
}

/// The folder that holds `src`, and what follows `src/`; in another layout, the whole root.
fn split_root(root: &str) -> (&str, &str) {
    root.rsplit_once("/src/").or_else(|| Some(("", root.strip_prefix("src/")?))).unwrap_or((root, ""))
}

pub(super) fn missing(binary_name: &str) -> Class {
    ClassDeclaration::new(binary_name, Origin::Missing).into()
}

impl<'p> Resolver<'p> {
    fn index(self) -> &'p Index {
        self.project.memo(|| Index::new(self.project))
    }

    /// The top-level class of this name, as the file `from` sees it.
    pub(super) fn top_level(self, package: &str, name: &str, from: Option<FileId>) -> Resolved<Option<Class>> {
        // The parts of a package's name are asked for too, and are not worth opening jars for.
        let in_jars =
            || self.class_in_jars(&qualified(package, name), from.filter(|_| !name.starts_with(char::is_lowercase)));
        Ok(self.near_top_level(package, name, from)?.or_else(in_jars))
    }

    /// Like [`top_level`](Self::top_level), without looking in jars.
    pub(super) fn near_top_level(self, package: &str, name: &str, from: Option<FileId>) -> Resolved<Option<Class>> {
        match self.source_of(package, name, from)? {
            Some(file) => match Summary::of(file).top_level(name) {
                Some(class) => Ok(Some(class.clone())),
                None => Err(Unknown::new(format!("{} declares `{name}`, but does not parse", file.path()))),
            },
            None => Ok(table::class(&qualified(package, name))),
        }
    }

    /// Whether a name that starts with its package is of a class of the project, or inside one. Nothing is parsed.
    pub(super) fn has_source(self, name: &str, from: FileId) -> bool {
        name.match_indices('.').any(|(at, _)| {
            let (package, class) = (&name[..at], name[at + 1..].split('.').next().unwrap_or_default());
            self.source_of(package, class, Some(from)).is_ok_and(|file| file.is_some())
        })
    }

    fn source_of(self, package: &str, name: &str, from: Option<FileId>) -> Resolved<Option<&'p File>> {
        let from = from.filter(|&id| id != FileId::NONE).map(|id| self.project.file(id));
        if let Some(file) = from.and_then(|from| self.in_same_root(package, name, from)) {
            return Ok(Some(file));
        }
        let mut files = self.files_declaring(package, name, from)?;
        // A copy of a JDK class, or a source among the resources, serves only the sources beside it.
        let is_aside = |file: &File| {
            table::class(&qualified(package, name)).is_some_and(|class| class.is_jdk())
                || split_root(source_root(file)).1.split('/').any(|part| part == "resources")
        };
        files.retain(|file| from.is_some_and(|from| source_root(from) == source_root(file)) || !is_aside(file));
        self.nearest(files, from, (package, name))
    }

    /// The usual case, which needs no look at the other modules' files of this name.
    fn in_same_root(self, package: &str, name: &str, from: &File) -> Option<&'p File> {
        self.index().files.get(name)?;
        let folders = [source_root(from)].into_iter().chain(package.split('.')).filter(|folder| !folder.is_empty());
        let path: String = folders.flat_map(|folder| [folder, "/"]).chain([name, ".java"]).collect();
        self.project.find(&path).filter(|file| Header::of(file).declares(package, name))
    }

    fn files_declaring(self, package: &str, name: &str, from: Option<&File>) -> Resolved<Vec<&'p File>> {
        let index = self.index();
        let mut files = Vec::new();
        for file in index.files.get(name).into_iter().flatten().map(|&id| self.project.file(id)) {
            let header = Header::of(file);
            if header.declares(package, name) {
                files.push(file);
            } else if header.classes.is_empty()
                && !package.is_empty()
                && file.folder().ends_with(&package.replace('.', "/"))
                && let Err(fault) = file.read()
            {
                return Err(Unknown::new(format!("{} cannot be read: {fault}", file.path())));
            }
        }
        // A class in another's file is not public, so only its own package can mean it.
        if let Some(from) = from.filter(|from| Header::of(from).package == package) {
            let own = index.folders_named(last_part(from.folder())).iter().filter(|it| it.path == from.folder());
            let full_name = qualified(package, name);
            let found =
                own.chain(index.folders_of(package)).filter_map(|it| it.secondary(self.project).get(&full_name));
            files.extend(found.map(|&id| self.project.file(id)));
            files.sort_by_key(|file| file.id());
            files.dedup_by_key(|file| file.id());
        }
        Ok(files)
    }

    /// Among files that declare one class: that in the same source root, else the same module, else a module it depends on.
    fn nearest(
        self,
        files: Vec<&'p File>,
        from: Option<&File>,
        (package, name): (&str, &str),
    ) -> Resolved<Option<&'p File>> {
        if files.len() < 2 {
            return Ok(files.first().copied());
        }
        let distance = |file: &File| {
            let from = from?;
            let (root, own_root) = (source_root(file), source_root(from));
            let (module, set) = split_root(root);
            let is_test = !set.is_empty() && !set.starts_with("main");
            let steps = match () {
                () if root == own_root => 0,
                () if module == split_root(own_root).0 => 1,
                () if self.depends_on(from, file) => 2,
                () => 3,
            };
            Some((steps, is_test && steps > 0))
        };
        let least = files.iter().map(|file| distance(file)).min();
        match files.iter().filter(|file| Some(distance(file)) == least).collect::<Vec<_>>()[..] {
            [first, second, ..] => {
                let name = qualified(package, name);
                Err(Unknown::new(format!("`{name}` is declared in both {} and {}", first.path(), second.path())))
            }
            [only] => Ok(Some(only)),
            [] => Ok(None),
        }
    }

    pub(super) fn library_class(self, binary_name: &str, from: Option<FileId>) -> Option<Class> {
        table::class(binary_name).or_else(|| self.class_in_jars(binary_name, from))
    }

    /// Whether the project or the embedded table has a package.
    pub(super) fn knows_package(self, package: &str) -> bool {
        table::has_package(package) || self.index().folders_of(package).next().is_some()
    }

    /// The class that a compiled signature, or the language itself, names.
    pub(super) fn compiled(self, binary_name: &Name, from: Option<FileId>) -> Class {
        // The project may hold the source of the class.
        let top = simple_name(binary_name).split('$').next().unwrap_or_default();
        if self.index().files.contains_key(top)
            && let Ok(class) = self.canonical(&binary_name.replace('$', "."), from)
            && !class.is_missing()
        {
            return class;
        }
        let embedded = self.tables.compiled.get_or(binary_name.clone(), || table::class(binary_name));
        embedded.or_else(|| self.class_in_jars(binary_name, from)).unwrap_or_else(|| missing(binary_name))
    }

    /// The class of a name that starts with its package. It is missing if nothing declares it.
    pub(super) fn canonical(self, name: &str, from: Option<FileId>) -> Resolved<Class> {
        let parts: Vec<&str> = name.split('.').collect();
        // The unnamed package comes last, since nothing can be imported from it.
        for at in (1..parts.len()).chain([0]) {
            if let Some(class) = self.top_level(&parts[..at].join("."), parts[at], from)? {
                return parts[at + 1..].iter().try_fold(class, |outer, name| self.nested(&outer, name));
            }
        }
        let first_class = parts.iter().position(|part| part.starts_with(char::is_uppercase)).unwrap_or(parts.len() - 1);
        Ok(missing(&qualified(&parts[..first_class].join("."), &parts[first_class..].join("$"))))
    }
}
