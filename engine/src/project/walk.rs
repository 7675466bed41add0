//! Finding a project's root and listing its files.

use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use ignore::gitignore::{Gitignore, GitignoreBuilder};
use rustc_hash::FxHashSet;

use super::file::Origin;
use super::{Access, Encodings, File, LOCK_FILE, Project, Setup, generated};
use crate::base::{FileId, Limits};
use crate::source::Unreadable;
use crate::syntax::language;

pub const SETTINGS_FILE: &str = "portwright.toml";
const BUILD_FILES: &[&str] = &[
    "pom.xml",
    "settings.gradle",
    "settings.gradle.kts",
    "build.gradle",
    "build.gradle.kts",
    "setup.py",
    "pyproject.toml",
    "package.json",
    "sgconfig.yml",
];

#[derive(Debug, thiserror::Error)]
pub enum OpenError {
    #[error("cannot open {path}: {cause}")]
    Path { path: PathBuf, cause: std::io::Error },
    #[error("{path} is not inside the project at {root}")]
    Outside { path: PathBuf, root: PathBuf },
    #[error("bad glob: {0}")]
    Glob(#[from] ignore::Error),
}

#[derive(Debug, Clone, Default)]
pub struct Options {
    /// What may be edited. Empty means the whole project.
    pub paths: Vec<PathBuf>,
    /// Globs as in `.gitignore`. If there are any, only what they match may be edited.
    pub include: Vec<String>,
    pub exclude: Vec<String>,
    /// Lists only `paths`, for rules that never look at another file.
    pub paths_only: bool,
    pub no_ignore: bool,
    /// Also edit generated code, vendored code and submodules.
    pub edit_generated: bool,
    pub limits: Limits,
}

/// The absolute form of `path`. A link to a file stays a link, so that nothing is written through it.
fn resolve(path: &Path) -> Result<PathBuf, OpenError> {
    let resolved = match (path.parent(), path.file_name()) {
        (Some(parent), Some(name)) if path.is_symlink() && !path.is_dir() => {
            Path::new(".").join(parent).canonicalize().map(|parent| parent.join(name))
        }
        _ => path.canonicalize(),
    };
    resolved.map_err(|cause| OpenError::Path { path: path.to_owned(), cause })
}

/// The root of the project that holds all of `paths`: the nearest folder with our settings, our lock or `.git`,
/// else the outermost with a build file, else the working folder, else the folder that the paths share.
pub fn find_root(paths: &[PathBuf]) -> Result<PathBuf, OpenError> {
    let working = resolve(Path::new("."))?;
    let paths = paths.iter().map(|path| resolve(path)).collect::<Result<Vec<_>, _>>()?;
    let first = paths.first().unwrap_or(&working);
    let holds_all = |folder: &&Path| folder.is_dir() && paths.iter().all(|path| path.starts_with(folder));
    let shared = first.ancestors().find(holds_all).unwrap_or(first);
    // A stray file in one of these must not make a project of everything below it.
    let too_wide = [std::env::home_dir(), Some(std::env::temp_dir())].map(|path| path?.canonicalize().ok());
    let candidates = || {
        shared
            .ancestors()
            .take_while(|&folder| folder.parent().is_some() && too_wide.iter().flatten().all(|wide| wide != folder))
    };
    let has = |folder: &Path, names: &[&str]| names.iter().any(|name| folder.join(name).exists());
    let root = candidates()
        .find(|folder| has(folder, &[SETTINGS_FILE, LOCK_FILE, ".git"]))
        .or_else(|| candidates().filter(|folder| has(folder, BUILD_FILES)).last())
        .or_else(|| candidates().find(|&folder| folder == working));
    Ok(root.unwrap_or(shared).to_owned())
}

impl Project {
    pub(crate) fn list(root: &Path, options: &Options, encodings: Encodings) -> Result<Self, OpenError> {
        let root = resolve(root)?;
        let selection = Selection::new(&root, options)?;
        let (limits, edit_generated) = (options.limits, options.edit_generated);
        let setup = Arc::new(Setup {
            root: root.clone(),
            limits,
            edit_generated,
            selection: Some(selection.clone()),
            ..Setup::default()
        });
        // A path that the user names is walked even where the walk from the root ignores it.
        let mut starts = selection.paths.clone();
        if !options.paths_only && !starts.contains(&PathBuf::new()) {
            starts.push(PathBuf::new());
        }
        let mut listing = Listing::default();
        for start in &starts {
            listing.walk(&root, &root.join(start), !options.no_ignore);
        }
        // Many projects ignore `*.lock`, and without ours a second run would port again.
        if root.join(LOCK_FILE).symlink_metadata().is_ok_and(|lock| lock.is_file()) {
            listing.files.push((LOCK_FILE.into(), None));
        }
        // The order is that of `Path`, which takes several times as long to compare.
        let by_parts = |byte: &u8| if std::path::is_separator(char::from(*byte)) { 0 } else { *byte };
        listing
            .files
            .sort_by_cached_key(|(path, _)| Vec::from_iter(path.as_os_str().as_encoded_bytes().iter().map(by_parts)));
        listing.files.dedup_by(|a, b| a.0.as_os_str() == b.0.as_os_str());
        let files = std::mem::take(&mut listing.files).into_iter().enumerate().map(|(index, (native_path, fault))| {
            let first_line = || fault.is_none().then(|| first_line(&root.join(&native_path)))?;
            let origin = Origin {
                setup: setup.clone(),
                path: slashed(&native_path),
                language: language::of_file(&native_path, first_line),
                access: selection.access(&native_path, &listing),
                native_path,
                fault,
                is_new: false,
                reads: Arc::default(),
            };
            File::new(FileId::at(index), origin)
        });
        let project = Self::new(setup.clone(), files);
        let apart = Arc::new(Setup { root: root.clone(), limits, ..Setup::default() });
        let build_files = project.files().filter(|file| (encodings.is_build_file)(file)).enumerate();
        let copies = build_files.map(|(index, file)| file.copied_to(&apart, FileId::at(index)));
        setup.build_files.get_or_init(|| (Self::new(apart.clone(), copies), encodings));
        Ok(project)
    }
}

fn slashed(path: &Path) -> String {
    path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}

fn first_line(path: &Path) -> Option<String> {
    let mut head = Vec::new();
    std::fs::File::open(path).ok()?.take(128).read_to_end(&mut head).ok()?;
    String::from_utf8_lossy(&head).lines().next().map(str::to_owned)
}

#[derive(Default)]
pub(super) struct Listing {
    files: Vec<(PathBuf, Option<Unreadable>)>,
    /// Folders that are repositories of their own.
    repositories: FxHashSet<PathBuf>,
    /// Folders that pip has installed packages into.
    installed: FxHashSet<PathBuf>,
}

impl Listing {
    fn walk(&mut self, root: &Path, start: &Path, use_ignore_files: bool) {
        let relative = |path: &Path| path.strip_prefix(root).unwrap_or(path).to_owned();
        if start.is_symlink() {
            let target = start.canonicalize().ok().filter(|target| target.starts_with(root));
            return self.files.push(match target {
                Some(target) => (relative(&target), None),
                None => (relative(start), Some(Unreadable::OutsideLink)),
            });
        }
        let walk = ignore::WalkBuilder::new(start)
            .standard_filters(use_ignore_files)
            .hidden(false)
            // Outside a repository `.gitignore` still counts; inside one, those above it must not.
            .require_git(root.ancestors().any(|folder| folder.join(".git").exists()))
            .filter_entry(|entry| !matches!(entry.file_name().to_str(), Some(".git" | ".hg" | ".svn")))
            .build();
        for entry in walk {
            match entry.map(|entry| (entry.file_type(), entry.into_path())) {
                Ok((Some(kind), path)) if kind.is_file() => self.files.push((relative(&path), None)),
                Ok((Some(kind), path)) if kind.is_dir() && path.join(".git").exists() => {
                    self.repositories.insert(relative(&path));
                }
                Ok((Some(kind), path)) if kind.is_dir() && generated::is_install_record(&path) => {
                    self.installed.extend(path.parent().map(relative));
                }
                // The target of a link inside the project is listed under its own name.
                Ok((Some(kind), path)) if kind.is_symlink() => match path.canonicalize() {
                    Ok(target) if target.starts_with(root) => {}
                    Ok(_) => self.files.push((relative(&path), Some(Unreadable::OutsideLink))),
                    Err(error) => self.files.push((relative(&path), Some(Unreadable::Io(error.to_string())))),
                },
                Ok(_) => {}
                Err(error) => {
                    if let (Some(path), Some(cause)) = (failed_path(&error), error.io_error()) {
                        self.files.push((relative(path), Some(Unreadable::Io(cause.kind().to_string()))));
                    }
                }
            }
        }
    }
}

fn failed_path(error: &ignore::Error) -> Option<&Path> {
    match error {
        ignore::Error::WithPath { path, .. } => Some(path),
        ignore::Error::WithDepth { err, .. } => failed_path(err),
        _ => None,
    }
}

/// What the user chose to have edited.
#[derive(Clone)]
pub(super) struct Selection {
    paths: Vec<PathBuf>,
    include: Gitignore,
    exclude: Gitignore,
}

impl Selection {
    fn new(root: &Path, options: &Options) -> Result<Self, OpenError> {
        let mut paths = Vec::new();
        for path in &options.paths {
            let resolved = resolve(path)?;
            // Naming a link inside the project names its target.
            let resolved = resolved.canonicalize().ok().filter(|target| target.starts_with(root)).unwrap_or(resolved);
            let outside = |_| OpenError::Outside { path: path.clone(), root: root.to_owned() };
            paths.push(resolved.strip_prefix(root).map_err(outside)?.to_owned());
        }
        if paths.is_empty() {
            paths.push(PathBuf::new());
        }
        let globs = |lines: &[String]| {
            let mut builder = GitignoreBuilder::new("");
            builder.allow_unclosed_class(false);
            for line in lines {
                builder.add_line(None, line.strip_prefix("./").unwrap_or(line))?;
            }
            builder.build()
        };
        Ok(Self { paths, include: globs(&options.include)?, exclude: globs(&options.exclude)? })
    }

    pub fn access(&self, path: &Path, Listing { repositories, installed, .. }: &Listing) -> Access {
        let named =
            self.paths.iter().filter(|named| path.starts_with(named)).max_by_key(|named| named.as_os_str().len());
        let Some(named) = named else { return Access::OutsidePaths };
        let below = path.strip_prefix(named).unwrap_or(path);
        // A glob may be written from the root or from the path named.
        let matches = |globs: &Gitignore| {
            [path, below].iter().any(|path| globs.matched_path_or_any_parents(path, false).is_ignore())
        };
        // Whoever names a vendored folder or a submodule means it, so only what is below the name counts.
        let folders = || path.ancestors().take_while(|folder| folder != named);
        if matches(&self.exclude)
            || !(self.include.is_empty() || matches(&self.include))
            || generated::is_package_manager(&slashed(below))
        {
            Access::OutsidePaths
        } else if repositories.contains(Path::new("")) && folders().any(|folder| repositories.contains(folder)) {
            Access::Submodule
        } else if generated::is_vendored(&slashed(below)) || folders().any(|folder| installed.contains(folder)) {
            Access::Vendored
        } else {
            Access::Editable
        }
    }
}
