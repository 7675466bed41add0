//! Finds a Gradle build's projects, and the statements that configure each.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::catalog::Catalogs;
use super::model::Model;
use super::script::{Script, Statement};
use super::tokens::Kind;
use super::variables::Variables;
use crate::base::FileId;
use crate::build::module::Layout;
use crate::build::{Module, Repositories, is_under, join};
use crate::project::File;

/// Scripts that apply each other go no deeper than this.
const MAX_APPLIED: usize = 4;

struct Files<'a> {
    all: &'a [&'a File],
    scripts: BTreeMap<&'a str, Arc<Script>>,
}

pub(in crate::build) fn modules(
    all: &[&File],
    repositories: &Repositories,
    faults: &mut Vec<(FileId, String)>,
) -> Vec<Module> {
    let mut scripts = BTreeMap::new();
    for file in all.iter().filter(|file| super::is_script(file)) {
        match file.memo(|| Script::parse(file)) {
            Ok(script) => drop(scripts.insert(file.path(), Arc::clone(script))),
            Err(cause) => faults.push((file.id(), String::clone(cause))),
        }
    }
    let files = Files { all, scripts };
    let folders =
        |stem| all.iter().filter(move |file| file.name().trim_end_matches(".kts") == stem).map(|file| file.folder());
    // For each project's folder: that of its build, and its path there.
    let mut projects = BTreeMap::new();
    for root in folders("settings.gradle") {
        projects.extend(files.included(root).into_iter().map(|(folder, path)| (folder, (root, path))));
    }
    for folder in folders("build.gradle") {
        let root = folders("settings.gradle")
            .filter(|root| is_under(folder, root) && !folder.ends_with("buildSrc"))
            .max_by_key(|root| root.len());
        let root = root.unwrap_or(folder);
        let path = format!(":{}", folder[root.len()..].trim_start_matches('/').replace('/', ":"));
        projects.entry(folder.to_owned()).or_insert((root, path));
    }
    let is_alone = |root| projects.values().filter(|(other, _)| *other == root).count() == 1;
    let modules = projects
        .iter()
        .filter_map(|(folder, (root, path))| files.module(root, folder, path, is_alone(*root), repositories, faults));
    let modules = modules.collect();
    faults.sort();
    faults.dedup();
    modules
}

impl Files<'_> {
    fn script(&self, folder: &str, name: &str) -> Option<&Arc<Script>> {
        ["", ".kts"].iter().find_map(|ending| self.scripts.get(&*join(folder, &format!("{name}{ending}"))?))
    }

    fn file(&self, folder: &str, name: &str) -> Option<&File> {
        let path = join(folder, name)?;
        self.all.iter().copied().find(|file| file.path() == path)
    }

    /// The folders and paths of the projects that the settings in `root` include.
    fn included(&self, root: &str) -> Vec<(String, String)> {
        let statements: Vec<_> =
            self.script(root, "settings.gradle").into_iter().flat_map(Script::statements).collect();
        let includes = statements.iter().filter(|statement| statement.at(0) == "include");
        let project = |name: &str| {
            let name = name.trim_start_matches(':');
            let moved = statements.iter().map(Statement::names).find_map(|names| match names[..] {
                ["project", path, "projectDir", .., folder] if path.trim_start_matches(':') == name => {
                    Some(from_root(folder).to_owned())
                }
                _ => None,
            });
            Some((join(root, &moved.unwrap_or_else(|| name.replace(':', "/")))?, format!(":{name}")))
        };
        includes
            .flat_map(|statement| statement.names().into_iter().skip(1).filter_map(project).collect::<Vec<_>>())
            .collect()
    }

    /// Adds the statements of `script` that `accepts` takes, and those of the scripts that they apply.
    fn gather(
        &self,
        script: &Arc<Script>,
        places: [&str; 2],
        accepts: &dyn Fn(&Statement) -> bool,
        depth: usize,
        found: &mut Vec<Statement>,
    ) {
        for statement in script.statements().filter(accepts) {
            let applied = match statement.names()[..] {
                ["apply", "from", .., path] => {
                    places.iter().find_map(|folder| self.scripts.get(&*join(folder, from_root(path))?))
                }
                ["id", id] | ["apply", "plugin", id] => {
                    let is_convention = |path: &str| {
                        path.trim_end_matches(".kts")
                            .strip_suffix(".gradle")
                            .and_then(|path| path.strip_suffix(id))
                            .is_some_and(|folder| folder.ends_with('/') && folder.contains("/src/main/"))
                    };
                    self.scripts.iter().find(|(path, _)| is_convention(path)).map(|(_, script)| script)
                }
                _ => None,
            };
            found.push(statement);
            applied
                .filter(|_| depth < MAX_APPLIED)
                .inspect(|applied| self.gather(applied, places, &|_| true, depth + 1, found));
        }
    }

    fn module(
        &self,
        root: &str,
        folder: &str,
        path: &str,
        is_alone: bool,
        repositories: &Repositories,
        faults: &mut Vec<(FileId, String)>,
    ) -> Option<Module> {
        let name = folder.rsplit('/').next().unwrap_or(folder);
        let own = self.script(folder, "build.gradle").or_else(|| self.script(folder, &format!("{name}.gradle")));
        if own.is_none() && ["build.gradle", "build.gradle.kts"].iter().any(|name| self.file(folder, name).is_some()) {
            return None;
        }
        let (mut variables, mut catalogs, mut statements) = (Variables::default(), Catalogs::default(), Vec::new());
        let catalog_folder = join(root, "gradle")?;
        for file in
            self.all.iter().filter(|file| file.folder() == catalog_folder && file.name().ends_with(".versions.toml"))
        {
            faults.extend(catalogs.read(file, &mut variables).err().map(|cause| (file.id(), cause)));
        }
        let properties: Vec<_> =
            [root, folder].iter().filter_map(|folder| self.file(folder, "gradle.properties")).collect();
        properties.iter().for_each(|file| variables.read_properties(file));
        let above = folder.match_indices('/').map(|(end, _)| &folder[..end]).filter(|above| above.len() > root.len());
        let above = std::iter::once(root)
            .filter(|_| root != folder)
            .chain(above)
            .filter_map(|above| self.script(above, "build.gradle"));
        let mut visible = Vec::from_iter(self.script(root, "settings.gradle").into_iter().flat_map(Script::statements));
        for (script, is_own) in above.map(|script| (script, false)).chain(own.map(|script| (script, true))) {
            self.gather(script, [folder, root], &|statement| configures(statement, path, is_own), 0, &mut statements);
            self.gather(script, [folder, root], &|statement| configures(statement, path, true), 0, &mut visible);
        }
        visible.iter().chain(&statements).for_each(|statement| variables.read(statement));

        let named = own.map(|script| script.spot(0..script.text.line_end(0)));
        let spot = named.or_else(|| {
            let is_named =
                |statement: &Statement, nth: &usize| statement.at(*nth).trim_start_matches(':') == &path[1..];
            visible.iter().find_map(|statement| {
                Some(statement.spot_at((0..statement.tokens().len()).find(|nth| is_named(statement, nth))?))
            })
        })?;
        let layout = Layout {
            folder: folder.to_owned(),
            sources: source_folders(&statements, folder, "main"),
            tests: source_folders(&statements, folder, "test"),
        };
        let mut wrapper = Variables::default();
        self.file(root, "gradle/wrapper/gradle-wrapper.properties").inspect(|file| wrapper.read_properties(file));
        let model = Model {
            path: path.to_owned(),
            root: root.to_owned(),
            script: own.cloned(),
            properties: properties.first().and_then(|file| Some((file.id(), file.text().ok()?.clone()))),
            wrapper,
            is_alone,
            statements,
            variables,
            repositories: repositories.clone(),
            ..Model::default()
        };
        Some(Module::new(Arc::new(model.read(&visible, &catalogs)), layout, spot, repositories))
    }
}

/// A path without the `$rootDir/` before it.
fn from_root(path: &str) -> &str {
    path.strip_prefix('$').and_then(|rest| rest.split_once('/')).map_or(path, |(_, rest)| rest)
}

/// Whether a statement configures the project at `path`, by the blocks round it.
fn configures(statement: &Statement, path: &str, is_own: bool) -> bool {
    let chooses = |block: Statement| match block.names()[..] {
        ["allprojects"] => Some(true),
        ["subprojects", ..] | ["configure", "subprojects", ..] => Some(!is_own),
        ["project", chosen] => Some(chosen.trim_start_matches(':') == &path[1..]),
        ["configure", ..] if block.at(1) == "(" => Some(true),
        _ => None,
    };
    statement.ancestors().find_map(chooses).unwrap_or(is_own)
}

fn source_folders(statements: &[Statement], folder: &str, set: &str) -> Vec<String> {
    let mut folders = Vec::from_iter(join(folder, &format!("src/{set}/java")));
    for statement in statements
        .iter()
        .filter(|statement| statement.names().iter().any(|name| matches!(*name, "srcDir" | "srcDirs" | "setSrcDirs")))
    {
        let says = |word| {
            statement.names().contains(&word) || statement.ancestors().any(|block| block.names().contains(&word))
        };
        let strings = (0..statement.tokens().len())
            .filter(|&nth| statement.kind_at(nth) == Some(Kind::String) && says(set) && says("java"));
        folders.extend(strings.filter_map(|nth| join(folder, statement.at(nth))));
    }
    folders
}
