//! Decides each file's version from the whole project. `docs/python3.md` lists the evidence in order.

use portwright_engine::language::PYTHON;
use portwright_engine::language::python::modules;
use portwright_engine::project::Access;
use portwright_engine::source::Source;
use portwright_engine::{File, FileId, Project};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::evidence::{self, Evidence};
use super::metadata::{Claim, Declared};
use super::{Version, path_and_folders};

/// One side decides for a group of files if it has this many times as many files as the other.
const CLEAR_LEAD: usize = 4;
/// A group is on 2 only if at least one file in so many shows it. Fewer may be old scripts, or slips.
pub(super) const WIDE_SHARE: usize = 5;
/// So few uses of Python 2's names may be slips in code for Python 3, and say nothing of other files.
const MAX_SLIPS: usize = 2;

/// What a file shows by itself.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Shown {
    /// Only this version can load it.
    Needs(Version),
    /// It uses names of this version, in code that may never run.
    Uses(Version),
    /// It takes care to run on both.
    Both,
    Nothing,
}

struct Module<'p> {
    file: &'p File,
    shown: Shown,
    shebang: Option<Version>,
    uses_of_2: usize,
    has_code: bool,
    /// The project's files that it imports.
    imports: Vec<FileId>,
}

impl<'p> Module<'p> {
    fn read(project: &'p Project, file: &'p File) -> Option<Self> {
        // Every pass reads the text again.
        let source = file.text().ok().and_then(|_| file.read().ok())?;
        let Evidence { only_2, only_3, signs } = Evidence::kept(&source.text);
        let (mut imports, mut foreign) = (Vec::new(), Vec::new());
        for import in &signs.imports {
            let found = modules::loaded_by(project, file, &import.name);
            // In a package, `import queue` may mean the library's module although a `queue.py` is beside it.
            foreign.extend((found.is_empty() || import.is_bridge()).then_some(import));
            imports.extend(found.iter().filter(|_| !import.is_nested).map(|found| found.id()));
        }
        let has_star = signs.imports.iter().any(|import| import.name.ends_with('*'));
        let is_free = |name: &String| !has_star && !signs.bound.contains(name);
        let has_tables = foreign.iter().any(|import| matches!(import.package(), "pandas" | "django"));
        let is_of_table = |name: &str| has_tables && (name.starts_with("iter") || name == "has_key");
        let of_2: Vec<_> = signs.names_of_2.iter().filter(|(name, _)| is_free(name) && !is_of_table(name)).collect();
        // Many of these modules have backports, so they say less than syntax does.
        let uses_3 = foreign.iter().any(|import| !import.is_nested && import.is_of_3())
            || signs.names_of_3.iter().any(is_free)
            || lacks_coding(&source);
        let nested_of_2 = foreign.iter().any(|import| import.is_of_2());
        let takes_care = signs.tests_version
            || foreign.iter().any(|import| import.is_bridge())
            || (signs.probes_names && !signs.names_of_2.is_empty())
            || (nested_of_2 && foreign.iter().any(|import| import.is_of_3()));
        let shown = match () {
            () if only_3.is_some() || file.name().ends_with(".pyi") => Shown::Needs(Version::Three),
            () if only_2.is_some() || foreign.iter().any(|import| !import.is_nested && import.is_of_2()) => {
                Shown::Needs(Version::Two)
            }
            () if takes_care => Shown::Both,
            () if of_2.iter().any(|(_, runs_on_load)| *runs_on_load) => Shown::Needs(Version::Two),
            () if !of_2.is_empty() && !uses_3 => Shown::Uses(Version::Two),
            () if of_2.is_empty() && uses_3 => Shown::Uses(Version::Three),
            () => Shown::Nothing,
        };
        let uses_of_2 = if takes_care { 0 } else { of_2.len() };
        Some(Self {
            file,
            shown,
            shebang: evidence::shebang(&source.text),
            uses_of_2,
            has_code: signs.has_code,
            imports,
        })
    }

    /// Code for both versions is on 3: it must keep what it does there.
    fn vote(&self) -> Option<Version> {
        match self.shown {
            Shown::Needs(version) => Some(version),
            _ if self.shebang.is_some() => self.shebang,
            Shown::Uses(version) => Some(version),
            Shown::Both => Some(Version::Three),
            Shown::Nothing => None,
        }
    }
}

/// Whether Python 2 would refuse a file for its characters, as it declares no encoding.
fn lacks_coding(source: &Source) -> bool {
    !source.text.is_ascii()
        && !source.encoding.byte_order_mark
        && !source.text.lines().take(2).any(|line| line.contains("coding"))
}

#[derive(Default, Clone, Copy)]
struct Votes {
    two: usize,
    three: usize,
    files: usize,
}

impl Votes {
    fn add(&mut self, module: &Module) {
        self.two += usize::from(module.vote() == Some(Version::Two));
        self.three += usize::from(module.vote() == Some(Version::Three));
        self.files += usize::from(module.has_code);
    }

    fn winner(self) -> Option<Version> {
        match (self.two, self.three) {
            (0, 0) => None,
            (two, three) if two >= three * CLEAR_LEAD && two * WIDE_SHARE >= self.files => Some(Version::Two),
            (two, three) if three >= two * CLEAR_LEAD => Some(Version::Three),
            _ => None,
        }
    }
}

/// What the project says of one file.
#[derive(Clone, Copy, Default)]
pub(super) struct Verdict {
    /// What its own syntax, imports or `#!` line demand, whatever is said elsewhere.
    pub own: Option<Version>,
    /// What the rest of the evidence says.
    pub inferred: Option<Version>,
}

struct Survey<'p> {
    project: &'p Project,
    declared: Declared,
    /// By the outermost package, or for files outside any by their folder.
    groups: FxHashMap<(&'p str, bool), Votes>,
    /// By folder, with all that is below it.
    trees: FxHashMap<&'p str, Votes>,
    /// By file: whether one on 2, and one on 3, imports it or is imported by it.
    linked: Vec<[bool; 2]>,
}

/// The verdict on each file, by its index. `runs_on_2` says that the project is known to work on 2.7.
pub(super) fn survey(project: &Project, runs_on_2: bool) -> Vec<Verdict> {
    let files: Vec<_> = project.files().filter(|file| file.language() == Some(PYTHON)).collect();
    let all: Vec<_> = files.par_iter().filter_map(|file| Module::read(project, file)).collect();
    let own: Vec<_> = all.iter().filter(|module| module.file.access() != Access::Vendored).collect();
    let declared = Declared::of(project, |folder, metadata| is_disproved(project, &own, folder, metadata, runs_on_2));
    let (groups, trees) = Default::default();
    let mut survey = Survey { project, declared, groups, trees, linked: links(project, &own) };
    for module in own {
        survey.groups.entry(group(project, module.file)).or_default().add(module);
        path_and_folders(module.file.folder()).for_each(|folder| survey.trees.entry(folder).or_default().add(module));
    }
    let mut verdicts = vec![Verdict::default(); project.files().len()];
    for module in &all {
        let own = if let Shown::Needs(version) = module.shown { Some(version) } else { module.shebang };
        let inferred = match survey.declared.claim(module.file.path()) {
            Some(Claim::Firm(version)) => Some(version),
            _ if runs_on_2 => Some(Version::Two),
            Some(Claim::Hint(version)) => survey.infer(module, Some(version)),
            None => survey.infer(module, None),
        };
        verdicts[module.file.id().index()] = Verdict { own, inferred };
    }
    verdicts
}

/// How many of a project's own files only one version of Python can run.
pub struct Census {
    pub only_2: Vec<String>,
    pub only_3: Vec<String>,
    pub files: usize,
}

impl Census {
    pub fn of(project: &Project) -> Self {
        let is_own = |file: &&File| file.language() == Some(PYTHON) && file.access() != Access::Vendored;
        let files: Vec<_> = project.files().filter(is_own).filter(|file| !file.name().ends_with(".pyi")).collect();
        let all: Vec<_> = files.par_iter().filter_map(|file| Module::read(project, file)).collect();
        let only = |version| {
            let shows = |module: &&Module| [Shown::Needs(version), Shown::Uses(version)].contains(&module.shown);
            all.iter().filter(shows).map(|module| module.file.path().to_owned()).collect()
        };
        let files = all.iter().filter(|module| module.has_code).count();
        Self { only_2: only(Version::Two), only_3: only(Version::Three), files }
    }

    /// Whether Python 2 is too widespread to be a matter of a few old scripts.
    pub fn is_widely_2(&self) -> bool {
        self.only_2.len() * WIDE_SHARE >= self.files
    }
}

impl Survey<'_> {
    fn infer(&self, module: &Module, hint: Option<Version>) -> Option<Version> {
        let key @ (_, is_package) = group(self.project, module.file);
        let votes = self.groups.get(&key).copied().unwrap_or_default();
        let linked = match self.linked[module.file.id().index()] {
            // What both versions import must keep what it does on 3.
            [_, true] => Some(Version::Three),
            [true, false] => Some(Version::Two),
            [false, false] => None,
        };
        match module.shown {
            Shown::Both if is_package && votes.winner() == Some(Version::Two) => Some(Version::Two),
            Shown::Both => Some(Version::Three),
            // In code that also runs on 3, a stray name of Python 2 is a slip.
            Shown::Uses(Version::Two) if is_package && votes.three >= votes.two => Some(Version::Three),
            Shown::Uses(Version::Two) if linked == Some(Version::Three) && !is_package => linked,
            Shown::Uses(Version::Three) if linked == Some(Version::Two) && votes.two > votes.three => linked,
            Shown::Uses(version) | Shown::Needs(version) => Some(version),
            Shown::Nothing if is_package && votes.two + votes.three > 0 => {
                votes.winner().or(linked.filter(|&version| version == Version::Three || votes.two > votes.three))
            }
            Shown::Nothing => linked.or(hint).or(votes.winner()).or_else(|| self.of_surroundings(module.file)),
        }
    }

    /// What the nearest folder with any evidence says.
    fn of_surroundings(&self, file: &File) -> Option<Version> {
        let mut trees = path_and_folders(file.folder()).filter_map(|folder| self.trees.get(folder));
        let votes = trees.find(|votes| votes.two + votes.three > 0)?;
        votes.winner()
    }
}

/// The folder of the outermost package that holds a file, or else its own folder, and which of the two it is.
fn group<'p>(project: &Project, file: &'p File) -> (&'p str, bool) {
    let packages = path_and_folders(file.folder()).take_while(|folder| modules::is_package_folder(project, folder));
    packages.last().map_or((file.folder(), false), |package| (package, true))
}

/// Follows imports from the files that show a version: to what they import, and to what imports them.
fn links(project: &Project, modules: &[&Module]) -> Vec<[bool; 2]> {
    let count = project.files().len();
    let (mut imported, mut importers) = (vec![Vec::new(); count], vec![Vec::new(); count]);
    for module in modules {
        for other in &module.imports {
            imported[module.file.id().index()].push(other.index());
            importers[other.index()].push(module.file.id().index());
        }
    }
    let mut linked = vec![[false; 2]; count];
    for (side, version) in [Version::Two, Version::Three].into_iter().enumerate() {
        // Code for one version can import code for both, so that says nothing of it.
        for (edges, from_both) in [(&imported, true), (&importers, false)] {
            let starts = modules.iter().filter(|module| module.vote() == Some(version));
            let starts = starts.filter(|module| from_both || module.shown != Shown::Both);
            let starts =
                starts.filter(|module| module.shown != Shown::Uses(Version::Two) || module.uses_of_2 > MAX_SLIPS);
            let mut waiting: Vec<_> = starts.map(|module| module.file.id().index()).collect();
            let mut seen = vec![false; count];
            while let Some(index) = waiting.pop() {
                for &next in &edges[index] {
                    linked[next][side] = true;
                    waiting.extend((!std::mem::replace(&mut seen[next], true)).then_some(next));
                }
            }
        }
    }
    linked
}

/// Project templates claim both versions from the start. The claim falls if a module that the package ships cannot be
/// loaded on 3, or if most of them use Python 2's names. Where the tests have run on 2.7, it also needs code that allows for 3.
fn is_disproved(project: &Project, all: &[&Module], folder: &str, metadata: &str, runs_on_2: bool) -> bool {
    let listed = metadata.split_once("py_modules").and_then(|(_, rest)| rest.split([']', ')']).next()).unwrap_or("");
    let is_shipped = |file: &File| {
        path_and_folders(file.path()).any(|outer| outer == folder)
            && matches!(file.access(), Access::Editable | Access::OutsidePaths)
            && (modules::is_in_package(project, file) || listed.split(['"', '\'']).any(|name| name == modules::short_name(file)))
            // A module for one version is imported only on that one.
            && !["2", "compat", "test"].iter().any(|word| file.path()[folder.len()..].contains(word))
    };
    let shipped: Vec<_> = all.iter().filter(|module| module.has_code && is_shipped(module.file)).collect();
    let users = shipped.iter().filter(|module| module.uses_of_2 > 0).count();
    let uses: usize = shipped.iter().map(|module| module.uses_of_2).sum();
    all.iter().any(|module| module.shown == Shown::Needs(Version::Two) && is_shipped(module.file))
        || (runs_on_2 && (users > 0 || !all.iter().any(|module| module.shown == Shown::Both)))
        || (uses > MAX_SLIPS && users * 2 > shipped.len())
}
