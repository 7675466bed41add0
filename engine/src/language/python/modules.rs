//! Which file an import means.

use rustc_hash::FxHashMap;

use super::standard;
use crate::base::FileId;
use crate::project::{File, Project};
use crate::syntax::PYTHON;

/// The modules and packages that stand in no package, by name.
struct TopLevel(FxHashMap<String, Vec<FileId>>);

pub fn is_package(file: &File) -> bool {
    file.name() == "__init__.py"
}

fn join(folder: &str, rest: &str) -> String {
    if folder.is_empty() { rest.to_owned() } else { format!("{folder}/{rest}") }
}

fn parent(folder: &str) -> &str {
    folder.rsplit_once('/').map_or("", |(parent, _)| parent)
}

fn package_at<'p>(project: &'p Project, folder: &str) -> Option<&'p File> {
    project.find(&join(folder, "__init__.py")).filter(|_| !is_distribution(project, folder))
}

/// Whether a folder is the top of what a `setup.py` installs, so that an `__init__.py` there is a stray one.
fn is_distribution(project: &Project, folder: &str) -> bool {
    let is_inside_package = || !folder.is_empty() && package_at(project, parent(folder)).is_some();
    // With `package_dir`, or numpy's `Configuration`, the folder can be a package itself.
    let installs_contents =
        |text: &str| text.contains("setup(") && !text.contains("package_dir") && !text.contains("Configuration");
    let setup = project.find(&join(folder, "setup.py")).and_then(|setup| setup.text().ok());
    setup.is_some_and(|text| installs_contents(text)) && !is_inside_package()
}

pub fn is_package_folder(project: &Project, folder: &str) -> bool {
    package_at(project, folder).is_some()
}

/// The package or module `name` in a folder.
fn module_in<'p>(project: &'p Project, folder: &str, name: &str) -> Option<&'p File> {
    let path = join(folder, name);
    package_at(project, &path).or_else(|| project.find(&format!("{path}.py")))
}

/// Whether a file's folder has an `__init__.py`.
pub fn is_in_package(project: &Project, file: &File) -> bool {
    package_at(project, file.folder()).is_some()
}

/// The folder that must be on the path for a file to be imported.
fn path_entry<'p>(project: &Project, file: &'p File) -> &'p str {
    let mut folder = file.folder();
    while !folder.is_empty() && package_at(project, folder).is_some() {
        folder = parent(folder);
    }
    folder
}

/// The last part of a module's name.
pub fn short_name(file: &File) -> &str {
    let name = if is_package(file) { file.folder().rsplit('/').next() } else { file.name().split('.').next() };
    name.unwrap_or("")
}

/// A module's full dotted name.
pub fn name_of(project: &Project, file: &File) -> String {
    let package = file.folder()[path_entry(project, file).len()..].split('/');
    let own = (!is_package(file)).then(|| short_name(file));
    package.filter(|part| !part.is_empty()).chain(own).collect::<Vec<_>>().join(".")
}

pub fn submodule<'p>(project: &'p Project, package: &File, name: &str) -> Option<&'p File> {
    is_package(package).then(|| module_in(project, package.folder(), name))?
}

/// The folder of `from .. import x`, with this many dots.
pub(super) fn relative_folder(file: &File, dots: usize) -> &str {
    (1..dots).fold(file.folder(), |folder, _| parent(folder))
}

/// The module `name` in a folder, or for no name the folder's own package.
pub(super) fn in_folder<'p>(project: &'p Project, folder: &str, name: Option<&str>) -> Option<&'p File> {
    name.map_or_else(|| package_at(project, folder), |name| module_in(project, folder, name))
}

/// The module beside `file` in its package, which Python 2 finds for `import name` unless `absolute_import` is on.
pub fn sibling<'p>(project: &'p Project, file: &File, name: &str) -> Option<&'p File> {
    module_in(project, file.folder(), name).filter(|found| found.id() != file.id() && is_in_package(project, file))
}

/// The project's module that the absolute `import name` finds from `file`.
pub fn top_level<'p>(project: &'p Project, file: &File, name: &str) -> Option<&'p File> {
    let entry = path_entry(project, file);
    let beside = module_in(project, entry, name).filter(|found| found.id() != file.id());
    let beside = beside.filter(|_| package_at(project, entry).is_none() || !standard::is_module(name));
    if standard::is_module(name) {
        // `os.py` is how Python itself knows its library, whose modules keep their standard meaning.
        return beside.filter(|_| module_in(project, entry, "os").is_none());
    }
    beside.or_else(|| {
        let candidates = project.memo(|| index(project)).0.get(name)?.iter().map(|&id| project.file(id));
        let shared = |other: &File| other.path().bytes().zip(file.path().bytes()).take_while(|(a, b)| a == b).count();
        candidates.min_by_key(|other| (std::cmp::Reverse(shared(other)), other.path().len()))
    })
}

/// The project's files that run when `file` imports this dotted name, which may be relative and may end in a member.
pub fn loaded_by<'p>(project: &'p Project, file: &'p File, name: &str) -> Vec<&'p File> {
    let dots = name.len() - name.trim_start_matches('.').len();
    let mut parts = name[dots..].split('.');
    let first = parts.next().unwrap_or("");
    let start = match dots {
        0 => sibling(project, file, first).or_else(|| top_level(project, file, first)),
        _ => module_in(project, relative_folder(file, dots), first)
            .or_else(|| package_at(project, relative_folder(file, dots))),
    };
    std::iter::successors(start, |package| submodule(project, package, parts.next()?)).collect()
}

fn index(project: &Project) -> TopLevel {
    let mut modules = FxHashMap::<_, Vec<_>>::default();
    for file in project.files().filter(|file| file.language() == Some(PYTHON) && file.name().ends_with(".py")) {
        let holder = if is_package(file) { parent(file.folder()) } else { file.folder() };
        if holder.is_empty() || package_at(project, holder).is_none() {
            modules.entry(short_name(file).to_owned()).or_default().push(file.id());
        }
    }
    TopLevel(modules)
}
