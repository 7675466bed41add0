//! Ties class files to the sources that javac made them from.

use std::collections::{BTreeMap, BTreeSet};
use std::io::Read;
use std::path::Path;

use anyhow::Result;

use crate::files;
use crate::text::regex;
use crate::toolchain::{Ability, Trial};
use crate::workspace::Workspace;

/// A class file's major version, less this, is its Java release.
const MAJOR_VERSION_OFFSET: u16 = 44;

/// The paths of the tracked Java files, by the name that JaCoCo and class files know: `org/example/Shop`.
pub struct Sources(BTreeMap<String, Vec<String>>);

/// One folder of javac's output.
pub struct Output {
    pub module: String,
    pub is_test: bool,
    pub classes: Vec<String>,
}

impl Sources {
    pub fn of(workspace: &Workspace) -> Result<Self> {
        let declaration = regex(r"(?m)^\x{feff}?\s*package\s+([\w.]+)\s*;");
        let mut sources = BTreeMap::<_, Vec<_>>::new();
        for path in workspace.tracked()? {
            let Some(stem) = files::file_name(&path).strip_suffix(".java").filter(|stem| !stem.ends_with("-info"))
            else {
                continue;
            };
            let text = files::read_untrusted(&workspace.project().join(&path)).unwrap_or_default();
            let package = declaration.captures(&text).map_or(String::new(), |found| found[1].replace('.', "/") + "/");
            sources.entry(package + stem).or_default().push(path);
        }
        Ok(Self(sources))
    }

    /// The source of `name` that lies nearest to `module`.
    pub fn path(&self, name: &str, module: &str) -> Option<&String> {
        let paths = self.0.get(name)?;
        paths.iter().filter(|path| path.starts_with(module)).min_by_key(|path| path.len()).or(paths.first())
    }

    /// Patterns that cover every class of the project, in JaCoCo's spelling. Many packages are widened to their
    /// parents, since the patterns go into a variable that JDK 8 limits.
    pub fn patterns(&self) -> String {
        const ROOM: usize = 300;
        let at_most = |depth: usize| {
            let starts = self
                .0
                .keys()
                .map(|name| name.match_indices('/').take(depth).last().map_or(name.as_str(), |(at, _)| &name[..=at]));
            let mut outermost: Vec<&str> = Vec::new();
            for start in starts.collect::<BTreeSet<_>>() {
                if !outermost.last().is_some_and(|last| start.starts_with(last)) {
                    outermost.push(start);
                }
            }
            outermost.into_iter().map(|start| start.replace('/', ".") + "*").collect::<Vec<_>>().join(":")
        };
        (1..=8).rev().map(at_most).find(|patterns| patterns.len() <= ROOM).unwrap_or("*".to_owned())
    }

    /// javac's output among `products`, by its folder. Classes of other compilers and unpacked jars are left out.
    pub fn outputs(&self, products: &[String]) -> BTreeMap<String, Output> {
        let mut outputs = BTreeMap::new();
        let folder_of_output = regex(
            r"^(|.*?/)(?:target/(?:test-)?classes|build/classes(?:/java)?(?:/\w+)?|(?:out|bin|classes)(?:/\w+)?)/$",
        );
        for product in products {
            let Some(stem) = product.strip_suffix(".class") else { continue };
            let starts = stem.match_indices('/').map(|(at, _)| at + 1);
            let Some(at) = starts.into_iter().find(|&at| self.0.contains_key(&stem[at..])) else { continue };
            let Some(found) = folder_of_output.captures(&stem[..at]) else { continue };
            let is_test = stem[found[1].len()..at].to_lowercase().contains("test");
            let output = outputs.entry(stem[..at].to_owned());
            output
                .or_insert(Output { module: found[1].to_owned(), is_test, classes: Vec::new() })
                .classes
                .push(product.clone());
        }
        outputs
    }

    /// Whether each source has its class among `outputs`.
    pub fn trials(&self, outputs: &BTreeMap<String, Output>) -> Vec<Trial> {
        let mut compiled = BTreeSet::new();
        for (folder, Output { module, classes, .. }) in outputs {
            let names = classes.iter().filter_map(|class| class.strip_prefix(folder)?.strip_suffix(".class"));
            compiled.extend(names.filter_map(|name| self.path(name, module)));
        }
        let trial = |path: &String| Trial {
            ability: Ability::Compiles,
            subject: path.clone(),
            failure: (!compiled.contains(path)).then(|| format!("the build makes no class of {path}")),
        };
        self.0.values().flatten().map(trial).collect()
    }
}

/// The Java releases in each module's output.
pub fn releases(project: &Path, outputs: &BTreeMap<String, Output>) -> BTreeMap<String, Vec<u16>> {
    let release = |class: &String| {
        let mut header = [0; 8];
        std::fs::File::open(project.join(class)).ok()?.read_exact(&mut header).ok()?;
        u16::from_be_bytes([header[6], header[7]]).checked_sub(MAJOR_VERSION_OFFSET)
    };
    let mut modules = BTreeMap::<_, BTreeSet<_>>::new();
    for output in outputs.values() {
        let module = if output.module.is_empty() { "." } else { output.module.trim_end_matches('/') };
        modules.entry(module.to_owned()).or_default().extend(output.classes.iter().filter_map(release));
    }
    modules.into_iter().map(|(module, releases)| (module, releases.into_iter().collect())).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn many_packages_are_widened_to_their_parents() {
        let of = |names: Vec<String>| Sources(names.into_iter().map(|name| (name, Vec::new())).collect()).patterns();
        assert_eq!(of(["a/b/C", "a/b/c/D", "a/d/E", "F"].map(str::to_owned).into()), "F*:a.b.*:a.d.*");
        assert_eq!(of((0..99).map(|number| format!("org/shop/part{number}/A")).collect()), "org.shop.*");
        assert_eq!(of((0..99).map(|number| format!("Class{number:02}")).collect()), "*");
    }
}
