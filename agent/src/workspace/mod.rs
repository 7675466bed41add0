//! A private clone, and the copy of it in which builds run.
//!
//! No sandbox can write to the clone, so build output is never committed, and git never runs in a folder that the
//! repository's code could have prepared.

mod source;

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result};

pub use source::Source;

use crate::files::{self, text_of};
use crate::host::{Git, plain_paths, process};
use crate::secrets::without_url_credentials;
use crate::text::one_line;

pub struct Workspace {
    pub source: Source,
    /// The commit to migrate.
    pub base: String,
    /// The commit on which ours go: the base, or a branch of it that has raised versions.
    pub start: String,
    /// The branch that `base` was taken from.
    pub base_branch: Option<String>,
    /// The project's folder, from the repository's top.
    pub folder: String,
    /// Why each submodule that is left empty could not be fetched, by its folder.
    unfetched: Mutex<BTreeMap<PathBuf, String>>,
    root: PathBuf,
    git: Git,
}

impl Workspace {
    /// Clones `source` into `root`, which is removed again when the workspace is dropped.
    pub fn new(source: Source, base: Option<&str>, root: &Path) -> Result<Self> {
        files::empty_folder(root)?;
        let git = Git::private(&root.join("clone"));
        let folder = if let Source::Folder { inner, .. } = &source { inner.clone() } else { String::new() };
        let mut workspace = Self {
            source,
            base: String::new(),
            start: String::new(),
            base_branch: None,
            folder,
            unfetched: Mutex::default(),
            root: root.to_owned(),
            git,
        };
        let Self { source, git, .. } = &workspace;
        let clone = ["clone", "--quiet", "--no-checkout", "--origin=origin", "--template=", "--"];
        Git::at(root)
            .run(clone.into_iter().chain([source.address().as_str(), "clone"]))
            .with_context(|| format!("cannot clone {}", source.shown()))?;
        let name = base.unwrap_or("HEAD");
        let full_name = source.git().as_ref().unwrap_or(git).run(["rev-parse", "--symbolic-full-name", name]).ok();
        let base_branch = full_name.and_then(|full| Some(full.strip_prefix("refs/heads/")?.to_owned()));
        workspace.base_branch = base_branch.or(git.commit_of(&format!("origin/{name}")).and(base.map(str::to_owned)));
        workspace.base = workspace.resolve(name)?;
        workspace.start = workspace.base.clone();
        workspace.git.run(["checkout", "--quiet", "--detach", &workspace.base])?;
        workspace.fetch_submodules()?;
        Ok(workspace)
    }

    /// The commit that `name` stands for in the source.
    pub fn resolve(&self, name: &str) -> Result<String> {
        let commit = match self.source.git() {
            Some(source) => source.commit_of(name),
            None => self.git.commit_of(&format!("origin/{name}")).or_else(|| self.git.commit_of(name)),
        };
        let commit = commit.with_context(|| match name {
            "HEAD" => format!("{} has no commit yet; commit the project first", self.source.shown()),
            _ => format!("{} has no branch or commit `{name}`", self.source.shown()),
        })?;
        if self.git.commit_of(&commit).is_none() {
            self.git.run(["fetch", "--quiet", "--", &self.source.address(), &commit])?;
        }
        Ok(commit)
    }

    fn fetch_submodules(&self) -> Result<()> {
        if self.git.folder().join(".gitmodules").exists() {
            self.update_submodules(&self.git, self.source.git().as_ref(), self.source.remote())?;
        }
        // Sandboxes can read .git, so no address in it may keep a password.
        let store = self.git_folder();
        for path in
            files::try_list(&store)?.iter().filter(|path| matches!(files::file_name(path), "config" | "FETCH_HEAD"))
        {
            if let Ok(text) = fs::read_to_string(store.join(path)) {
                files::write(&store.join(path), without_url_credentials(&text))?;
            }
        }
        Ok(())
    }

    /// Takes each submodule from the user's checkout if it is there, else from its own address.
    fn update_submodules(&self, git: &Git, checkout: Option<&Git>, remote: Option<String>) -> Result<()> {
        if let Some(remote) = remote {
            git.run(["config", "remote.origin.url", &remote])?;
        }
        let paths = git.run(["config", "--file", ".gitmodules", "--get-regexp", r"^submodule\..*\.path$"]);
        for (key, path) in paths.unwrap_or_default().lines().filter_map(|line| line.split_once(".path ")) {
            if !git.run(["ls-files", "--stage", "--", path]).is_ok_and(|entry| entry.starts_with("160000")) {
                continue;
            }
            let local =
                checkout.map(|checkout| checkout.folder().join(path)).filter(|local| local.join(".git").exists());
            let mut updating = git.clone();
            if let Some(local) = &local {
                git.run(["config", &format!("{key}.url"), &text_of(local)])?;
                updating = updating.with("protocol.file.allow", "always");
            }
            let inner = Git::private(&git.folder().join(path));
            let mut unfetched = self.unfetched.lock().unwrap_or_else(PoisonError::into_inner);
            if unfetched.contains_key(inner.folder()) {
                continue;
            }
            // It is often only a theme for the documentation, and the baseline shows whether the build needs it.
            if let Err(error) = updating.run(["submodule", "--quiet", "update", "--init", "--checkout", "--", path]) {
                process::check_interrupt()?;
                let cause = one_line(&error.to_string(), 200);
                unfetched.insert(inner.folder().to_owned(), format!("the submodule {path} is left empty: {cause}"));
            }
            drop(unfetched);
            if inner.folder().join(".gitmodules").exists() {
                self.update_submodules(&inner, local.map(|local| Git::at(&local)).as_ref(), None)?;
            }
        }
        Ok(())
    }

    /// A line about each submodule that could not be fetched.
    pub fn missing_submodules(&self) -> Vec<String> {
        self.unfetched.lock().unwrap_or_else(PoisonError::into_inner).values().cloned().collect()
    }

    pub fn git(&self) -> &Git {
        &self.git
    }

    pub fn git_folder(&self) -> PathBuf {
        self.git.folder().join(".git")
    }

    /// The project in the clone, where edits are made.
    pub fn project(&self) -> PathBuf {
        inside(self.git.folder(), &self.folder)
    }

    /// A folder that lasts as long as this run.
    pub fn scratch(&self, name: &str) -> PathBuf {
        self.root.join(name)
    }

    pub fn copy(&self) -> PathBuf {
        self.scratch("build")
    }

    /// The project in the copy, where builds run.
    pub fn copied_project(&self) -> PathBuf {
        inside(&self.copy(), &self.folder)
    }

    pub fn head(&self) -> Result<String> {
        self.git.run(["rev-parse", "HEAD"])
    }

    /// Moves to `commit`, and drops all that is not committed.
    pub fn switch(&self, commit: &str) -> Result<()> {
        let moves_submodules = self.git.folder().join(".gitmodules").exists() && self.head()? != commit;
        self.git.run(["reset", "--quiet", "--hard", commit])?;
        self.git.run(["clean", "--quiet", "-fdx"])?;
        if moves_submodules { self.fetch_submodules() } else { Ok(()) }
    }

    /// Gives these files of the project the content that they have in `commit`.
    pub fn restore(&self, commit: &str, paths: &[String]) -> Result<()> {
        let git = Git::private(&self.project());
        paths.chunks(100).try_for_each(|paths| {
            let words = ["--literal-pathspecs", "checkout", "--quiet", commit, "--"];
            git.run(words.into_iter().chain(paths.iter().map(String::as_str))).map(drop)
        })
    }

    /// Commits these files of the project, even those that git would ignore.
    pub fn commit(&self, paths: &[String], message: &str) -> Result<String> {
        let list = self.scratch("paths");
        let from_top = |path: &String| format!(":(literal){}\0", text_of(&Path::new(&self.folder).join(path)));
        files::write(&list, paths.iter().map(from_top).collect::<String>())?;
        self.git.run(["add", "--force", "--pathspec-file-nul", &format!("--pathspec-from-file={}", list.display())])?;
        self.git.run(["commit", "--quiet", "--allow-empty", "--no-verify", "--message", message])?;
        self.head()
    }

    /// The files of the project that git tracks, those of submodules too.
    pub fn tracked(&self) -> Result<Vec<String>> {
        Git::at(&self.project()).entries(["ls-files", "-z", "--recurse-submodules"])
    }

    /// The folders of the project's submodules.
    pub fn submodules(&self) -> Result<Vec<String>> {
        let listed = Git::at(&self.project()).entries(["ls-files", "-z", "--stage"])?;
        let links = listed.iter().filter(|entry| entry.starts_with("160000"));
        Ok(links.filter_map(|entry| Some(entry.split_once('\t')?.1.to_owned())).collect())
    }

    /// The text of a file of the project as it is in the clone now.
    pub fn read(&self, path: &str) -> Option<String> {
        let file = self.project().join(path).canonicalize().ok()?;
        files::read_untrusted(&file).filter(|_| file.starts_with(self.git.folder()))
    }

    pub fn read_at(&self, commit: &str, path: &str) -> Option<String> {
        Some(String::from_utf8_lossy(&self.bytes_at(commit, path)?).trim_end_matches('\n').to_owned())
    }

    pub fn bytes_at(&self, commit: &str, path: &str) -> Option<Vec<u8>> {
        let from_top = text_of(&Path::new(&self.folder).join(path));
        self.git.bytes(["cat-file", "blob", &format!("{commit}:{from_top}")]).ok()
    }

    /// A patch that `git apply` takes at the repository's top.
    pub fn patch(&self, from: &str, to: &str) -> Result<Vec<u8>> {
        self.git.diff(&["--binary", from, to])
    }

    /// A diff of the project's folder, with paths from there.
    pub fn diff(&self, options: &[&str], from: &str, to: &str) -> Result<String> {
        let relative =
            if self.folder.is_empty() { "--no-relative".into() } else { format!("--relative={}/", self.folder) };
        let diff = self.git.diff(&[options, &[&relative, from, to]].concat())?;
        Ok(String::from_utf8_lossy(&diff).trim_end_matches('\n').to_owned())
    }

    pub fn changed_paths(&self, from: &str, to: &str) -> Result<Vec<String>> {
        Ok(self.diff(&["--name-only", "-z"], from, to)?.split_terminator('\0').map(str::to_owned).collect())
    }

    /// Lays the copy anew from the clone's files, so that nothing of an earlier build is left.
    pub fn refresh_copy(&self) -> Result<()> {
        let copy = self.copy();
        files::empty_folder(&copy)?;
        let mut pending = vec![(self.git.folder().to_owned(), copy.clone())];
        while let Some((from, to)) = pending.pop() {
            for file in files::try_children(&from)?.into_iter().filter(|file| !file.ends_with(".git")) {
                let copied = to.join(file.file_name().unwrap_or_default());
                let outcome = if file.is_symlink() {
                    fs::read_link(&file).and_then(|target| files::link(&target, &copied))
                } else if file.is_dir() {
                    pending.push((file.clone(), copied.clone()));
                    fs::create_dir(&copied)
                } else {
                    fs::copy(&file, &copied).map(drop)
                };
                outcome.with_context(|| format!("cannot copy {}", file.display()))?;
            }
        }
        // Builds ask git for versions and dates.
        Ok(files::link(&self.git_folder(), &copy.join(".git"))?)
    }

    /// Stores the present commit as `branch` in a bundle.
    pub fn bundle(&self, branch: &str, bundle: &Path) -> Result<()> {
        let reference = format!("refs/heads/{branch}");
        self.git.run(["update-ref", &reference, "HEAD"])?;
        self.git
            .run(["bundle", "create", "--quiet", &text_of(bundle), &format!("{}..{reference}", self.base)])
            .map(drop)
    }

    /// Adds the bundle's `branch` to the source, if that is a folder.
    pub fn deliver(&self, branch: &str, bundle: &Path) -> Result<()> {
        let Some(source) = self.source.git() else { return Ok(()) };
        let reference = format!("refs/heads/{branch}");
        // A person may have taken the name while the builds ran.
        self.source.check_branch_is_free(branch, &self.start)?;
        let fetch =
            ["fetch", "--quiet", "--no-tags", "--no-write-fetch-head", "--no-auto-gc", "--no-recurse-submodules"];
        source.run(fetch.into_iter().chain([&*text_of(bundle), &format!("+{reference}:{reference}")])).map(drop)
    }
}

/// Where the run with the results folder `out` has its workspace. Neither path has a link in it.
pub fn root(cache: &Path, out: &Path) -> Result<PathBuf> {
    Ok(plain_paths::folder_for(&cache.join("work"))?.join(files::key(out)))
}

fn inside(top: &Path, folder: &str) -> PathBuf {
    if folder.is_empty() { top.to_owned() } else { top.join(folder) }
}

impl Drop for Workspace {
    fn drop(&mut self) {
        // What stays is removed by the next run with the same results folder.
        let _ = files::remove_folder(&self.root);
    }
}
