//! A repository at a commit, read from git's objects so that the user's clones are left as they are.

use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result};
use portwright_agent::host::Git;
use portwright_engine::Project;
use portwright_engine::base::Limits;
use portwright_engine::syntax::language;

/// What resolvers read besides source, by the end of the path.
const BUILD_FILES: &[&str] = &["pom.xml", ".gradle", ".gradle.kts", "package.json"];
/// Their names must fit on any system's command line.
const BLOBS_AT_ONCE: usize = 500;

/// A folder of git repositories, bare or not, each at `OWNER/NAME`, `OWNER__NAME` or `NAME`.
pub struct Clones(PathBuf);

struct Entry<'a> {
    path: &'a str,
    blob: &'a str,
    /// `None` for a file whose text is not read.
    size: Option<usize>,
}

impl Clones {
    pub fn open(folder: &Path) -> Result<Self> {
        anyhow::ensure!(
            folder.is_dir(),
            "{} is no folder; --repos names the one that holds the clones",
            folder.display()
        );
        Ok(Self(folder.to_owned()))
    }

    pub fn project(&self, repo: &str, commit: &str) -> Result<Project> {
        let git = self.repository(repo)?;
        let commit = git.commit_of(commit).with_context(|| format!("the clone of {repo} has no commit {commit}"))?;
        let listing = git.run(["ls-tree", "-r", "-l", "-z", "--full-tree", &commit])?;
        let entries: Vec<_> = listing.split('\0').filter_map(entry).collect();
        let (read, unread): (Vec<_>, Vec<_>) = entries.iter().partition(|entry| entry.size.is_some());
        let mut texts = Vec::new();
        for batch in read.chunks(BLOBS_AT_ONCE) {
            let bytes = git.bytes(["show"].into_iter().chain(batch.iter().map(|entry| entry.blob)))?;
            let mut rest = &bytes[..];
            for entry in batch {
                let own = rest
                    .split_off(..entry.size.unwrap_or(0))
                    .with_context(|| format!("git cut {} short", entry.path))?;
                texts.push((entry.path, String::from_utf8_lossy(own).into_owned()));
            }
        }
        let texts = texts.iter().map(|(path, text)| (*path, text.trim_start_matches('\u{feff}')));
        Ok(Project::in_memory(texts.chain(unread.iter().map(|entry| (entry.path, "")))))
    }

    fn repository(&self, repo: &str) -> Result<Git> {
        let is_plain = Path::new(repo).components().all(|part| matches!(part, Component::Normal(_)));
        anyhow::ensure!(is_plain && !repo.is_empty(), "`{repo}` is no repository's name, which is OWNER/NAME");
        let names = [repo, &repo.replace('/', "__"), repo.rsplit('/').next().unwrap_or(repo)];
        let mut folders = names.iter().flat_map(|name| [self.0.join(name), self.0.join(format!("{name}.git"))]);
        let found = folders.find(|folder| folder.join(".git").exists() || folder.join("HEAD").is_file());
        found.map(|folder| Git::at(&folder)).with_context(|| format!("{} has no clone of {repo}", self.0.display()))
    }
}

/// A regular file of `git ls-tree -l`.
fn entry(line: &str) -> Option<Entry<'_>> {
    let (facts, path) = line.split_once('\t')?;
    let facts: Vec<_> = facts.split_whitespace().collect();
    let [mode, _, blob, size] = facts[..] else { return None };
    let is_source =
        language::of_file(path.as_ref(), || None).is_some_and(|language| language.semantics().navigation().is_some());
    let is_read = is_source || BUILD_FILES.iter().any(|end| path.ends_with(end));
    let size = size.parse().ok().filter(|&size| is_read && size as u64 <= Limits::default().file_size);
    mode.starts_with("100").then_some(Entry { path, blob, size })
}
