//! The API of a wheel or an sdist, read from its modules and their stubs.

mod constants;
mod definitions;
mod expression;
mod inside;
mod lookup;
mod model;
mod module;
mod names;

use std::collections::BTreeMap;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::archive::{self, ArchiveError};
use super::{Finding, Index, Indexed, Usage, parent};
use crate::language::python::standard;
use lookup::Found;
use model::Module;

/// Folders and files that are shipped, and that nobody imports.
const NO_API: [&str; 9] = ["tests", "test", "conftest", "setup", "docs", "doc", "examples", "benchmarks", "__main__"];

#[derive(Default, Serialize, Deserialize)]
pub struct PythonIndex {
    modules: BTreeMap<String, Module>,
}

/// The module that a file is or describes, and whether that is a package.
fn module_of(path: &str, is_sdist: bool) -> Option<(String, bool)> {
    let mut parts: Vec<_> = path.split('/').skip(is_sdist.into()).collect();
    match parts[..] {
        ["src" | "lib", _, ..] if is_sdist => drop(parts.remove(0)),
        [data, "purelib" | "platlib", _, ..] if data.ends_with(".data") => drop(parts.drain(..2)),
        _ => {}
    }
    let (stem, extension) = parts.pop()?.split_once('.')?;
    let is_compiled = [".so", ".pyd"].iter().any(|end| path.ends_with(end)) || extension == "pyx";
    let is_package = stem == "__init__";
    parts.extend((!is_package).then_some(stem));
    let is_name = |part: &&str| !part.is_empty() && part.chars().all(|it| it.is_alphanumeric() || it == '_');
    // `django.test` is an API, and `numpy.lib.tests` is none.
    let is_api =
        !NO_API.contains(parts.first()?) && !parts.iter().any(|it| ["tests", "conftest", "__main__"].contains(it));
    ((is_compiled || ["py", "pyi"].contains(&extension)) && is_api && parts.iter().all(is_name))
        .then(|| (parts.join("."), is_package))
}

impl PythonIndex {
    pub fn read(archive: &Path, is_sdist: bool) -> Result<Self, ArchiveError> {
        let is_text = |path: &str| path.ends_with(".py") || path.ends_with(".pyi");
        let is_wanted = |path: &str| is_text(path) && module_of(path, is_sdist).is_some();
        let mut files = archive::read(archive, is_wanted, |path, bytes| {
            let ((name, is_package), is_stub) = (module_of(path, is_sdist)?, path.ends_with(".pyi"));
            let module = bytes.and_then(|bytes| module::read(&name, is_package, is_stub, bytes));
            Some((is_stub, name, module.unwrap_or_else(Module::opaque)))
        })?;
        files.sort_by_key(|(is_stub, ..)| *is_stub);
        let mut modules = BTreeMap::<String, Module>::new();
        for (is_stub, name, module) in files {
            match modules.get_mut(&name) {
                Some(source) if is_stub => source.add_stub(module),
                _ => drop(modules.insert(name, module)),
            }
        }
        for (name, _) in archive::names(archive)?.iter().filter_map(|path| module_of(path, is_sdist)) {
            // A folder without `__init__.py` is a package too.
            for package in
                std::iter::successors(Some(parent(&name)), |it| Some(parent(it))).take_while(|it| !it.is_empty())
            {
                modules.entry(package.to_owned()).or_default();
            }
            modules.entry(name).or_insert_with(Module::opaque);
        }
        Ok(Self { modules })
    }

    pub fn has_module(&self, name: &str) -> bool {
        self.modules.contains_key(name)
    }

    pub fn is_empty(&self) -> bool {
        self.modules.is_empty()
    }
}

/// A package may have shipped a module such as `builtins` for Python 2. Code that imports it now gets Python's own.
fn without_standard(mut findings: Vec<Finding>) -> Vec<Finding> {
    findings.retain(|it| !it.old.split(['.', ' ']).next().is_some_and(standard::is_module));
    findings
}

impl Index for PythonIndex {
    const LANGUAGE: &str = "python";

    fn difference(earlier: &[&Indexed<Self>], new: &Indexed<Self>) -> Vec<Finding> {
        without_standard(names::Comparison::new(earlier, new, None).findings())
    }

    fn difference_for(earlier: &[&Indexed<Self>], new: &Indexed<Self>, usage: &Usage) -> Vec<Finding> {
        usage.concerning(without_standard(names::Comparison::new(earlier, new, Some(usage)).findings()), Self::LANGUAGE)
    }

    fn has(&self, name: &str) -> bool {
        match name.split_once(' ') {
            Some((function, keyword)) => self.whole_signature(&self.find(function)).is_some_and(|it| it.takes(keyword)),
            None => !matches!(self.find(name), Found::Absent | Found::Unknown),
        }
    }
}
