//! A person's git repository in a temporary folder.

use std::path::{Path, PathBuf};
use std::process::Command;

pub struct Repository(tempfile::TempDir);

pub fn git_in(folder: &Path, arguments: &[&str]) -> String {
    let settings =
        ["user.name=Person", "user.email=person@example.com", "commit.gpgsign=false", "protocol.file.allow=always"];
    let output = Command::new("git")
        .current_dir(folder)
        .args(settings.into_iter().flat_map(|each| ["-c", each]))
        .args(arguments)
        .output()
        .unwrap();
    assert!(output.status.success(), "git {arguments:?}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8_lossy(&output.stdout).trim().to_owned()
}

impl Repository {
    pub fn new(files: &[(&str, &str)]) -> Self {
        let repository = Self(tempfile::tempdir().unwrap());
        std::fs::create_dir(repository.path()).unwrap();
        repository.git("init -q -b main");
        repository.commit(files);
        repository
    }

    pub fn path(&self) -> PathBuf {
        self.beside("project")
    }

    pub fn name(&self) -> String {
        self.path().to_str().unwrap().to_owned()
    }

    pub fn beside(&self, name: &str) -> PathBuf {
        self.0.path().canonicalize().unwrap().join(name)
    }

    pub fn git(&self, arguments: &str) -> String {
        git_in(&self.path(), &arguments.split_whitespace().collect::<Vec<_>>())
    }

    pub fn write(&self, path: &str, text: &str) {
        let file = self.path().join(path);
        std::fs::create_dir_all(file.parent().unwrap()).unwrap();
        std::fs::write(file, text).unwrap();
    }

    pub fn commit(&self, files: &[(&str, &str)]) {
        files.iter().for_each(|(path, text)| self.write(path, text));
        self.git("add -A");
        self.git("commit -q --allow-empty -m work");
    }
}
