//! Files and folders, some of which untrusted code has written.

use std::fs;
use std::hash::{Hash, Hasher};
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

const LARGEST_REPORT: u64 = 256 << 20;

/// The text of a regular file. A link is not followed, since a build could aim it at a file of the user's.
pub fn read_untrusted(path: &Path) -> Option<String> {
    path.symlink_metadata().ok().filter(fs::Metadata::is_file)?;
    let mut bytes = Vec::new();
    let read = fs::File::open(path).and_then(|file| file.take(LARGEST_REPORT).read_to_end(&mut bytes));
    or_logged(read.with_context(|| cannot_read(path)).map(|_| Some(String::from_utf8_lossy(&bytes).into_owned())))
}

/// The text of a file of the user's own, which may be a link. One that is there and cannot be read is an error.
pub fn read_if_present(path: impl AsRef<Path>) -> Result<Option<String>> {
    let path = path.as_ref();
    if !path.exists() || path.is_dir() {
        return Ok(None);
    }
    Ok(Some(String::from_utf8_lossy(&fs::read(path).with_context(|| cannot_read(path))?).into_owned()))
}

/// [`read_if_present`], for a file that the work can do without.
pub fn read_lossy(path: impl AsRef<Path>) -> Option<String> {
    or_logged(read_if_present(path))
}

/// The regular files under `root`, by their sorted paths from there. Links are not followed.
pub fn try_list(root: &Path) -> Result<Vec<String>> {
    walk(root, try_children)
}

/// [`try_list`], without the folders that are absent or cannot be read.
pub fn list(root: &Path) -> Vec<String> {
    walk(root, |folder| Ok(children(folder))).unwrap_or_default()
}

fn walk(root: &Path, children: impl Fn(&Path) -> Result<Vec<PathBuf>>) -> Result<Vec<String>> {
    let (mut found, mut pending) = (Vec::new(), vec![(root.to_owned(), String::new())]);
    while let Some((folder, prefix)) = pending.pop() {
        for child in children(&folder)? {
            let path = format!("{prefix}{}", child.file_name().unwrap_or_default().display());
            match child.symlink_metadata() {
                Ok(kind) if kind.is_dir() => pending.push((child, path + "/")),
                Ok(kind) if kind.is_file() => found.push(path),
                _ => {}
            }
        }
    }
    found.sort_unstable();
    Ok(found)
}

/// What a folder holds, sorted.
pub fn try_children(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries = fs::read_dir(folder).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut children: Vec<_> = entries.with_context(|| cannot_read(folder))?;
    children.sort_unstable();
    Ok(children)
}

/// [`try_children`], with none for a folder that is absent or cannot be read.
pub fn children(folder: &Path) -> Vec<PathBuf> {
    if folder.is_dir() { or_logged(try_children(folder)) } else { Vec::new() }
}

fn cannot_read(path: &Path) -> String {
    format!("cannot read {}", path.display())
}

/// `--verbose` shows the error.
fn or_logged<T: Default>(result: Result<T>) -> T {
    result.inspect_err(|error| tracing::debug!("{error:#}")).unwrap_or_default()
}

pub fn create_folder(folder: &Path) -> Result<()> {
    fs::create_dir_all(folder).with_context(|| format!("cannot create {}", folder.display()))
}

/// Replaces the file in one step, so that another run never reads half of it.
pub fn write(path: &Path, bytes: impl AsRef<[u8]>) -> Result<()> {
    let folder = path.parent().unwrap_or(Path::new("."));
    create_folder(folder)?;
    let staged = tempfile::Builder::new().make_in(folder, |staged| fs::write(staged, &bytes));
    staged.and_then(|staged| Ok(staged.persist(path)?)).with_context(|| format!("cannot write {}", path.display()))
}

pub fn write_json(path: &Path, value: &impl serde::Serialize) -> Result<()> {
    write(path, serde_json::to_string_pretty(value)? + "\n")
}

/// Keeps other runs out of a results folder for as long as the file is open.
pub fn claim(folder: &Path, lock: &str) -> Result<fs::File> {
    create_folder(folder)?;
    let lock = fs::File::create(folder.join(lock)).with_context(|| format!("cannot write to {}", folder.display()))?;
    lock.try_lock().with_context(|| {
        format!("another run is using {}; wait for it, or name another with --out", folder.display())
    })?;
    Ok(lock)
}

/// Removes a folder if it is there, even one that a build left without write permission.
pub fn remove_folder(folder: &Path) -> Result<()> {
    if folder.symlink_metadata().is_err() || fs::remove_dir_all(folder).is_ok() {
        return Ok(());
    }
    #[cfg(unix)]
    {
        use std::os::unix::fs::PermissionsExt;
        let mut pending = vec![folder.to_owned()];
        while let Some(folder) = pending.pop() {
            let _ = fs::set_permissions(&folder, fs::Permissions::from_mode(0o700));
            pending.extend(children(&folder).into_iter().filter(|child| !child.is_symlink() && child.is_dir()));
        }
    }
    fs::remove_dir_all(folder).with_context(|| format!("cannot remove {}", folder.display()))
}

pub fn empty_folder(folder: &Path) -> Result<()> {
    remove_folder(folder)?;
    create_folder(folder)
}

pub fn link(target: &Path, link: &Path) -> std::io::Result<()> {
    #[cfg(unix)]
    return std::os::unix::fs::symlink(target, link);
    #[cfg(not(unix))]
    return std::os::windows::fs::symlink_dir(target, link);
}

/// A name for something on disk. Stored results are found by it, so its hash function must never change.
pub fn key(value: impl Hash) -> String {
    let mut hasher = siphasher::sip::SipHasher13::new();
    value.hash(&mut hasher);
    format!("{:016x}", hasher.finish())
}

pub fn text_of(path: &Path) -> String {
    path.to_string_lossy().into_owned()
}

pub fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

pub fn home() -> PathBuf {
    std::env::home_dir().unwrap_or_default()
}

/// A variable of our own environment that is set and not empty.
pub fn variable(name: &str) -> Option<String> {
    std::env::var(name).ok().filter(|value| !value.is_empty())
}

pub fn path_folders() -> Vec<PathBuf> {
    let path = std::env::var_os("PATH").unwrap_or_default();
    std::env::split_paths(&path).filter(|folder| folder.is_absolute()).collect()
}

pub fn on_path(program: &str) -> Option<PathBuf> {
    which::which_in_global(program, std::env::join_paths(path_folders()).ok()).ok()?.next()
}

/// Our folder in the one that an XDG variable names, which by default is `in_home`.
pub fn own_folder(variable: &str, in_home: &str) -> PathBuf {
    self::variable(variable).map_or_else(|| home().join(in_home), PathBuf::from).join("portwright")
}
