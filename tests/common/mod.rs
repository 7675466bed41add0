//! Runs the binary on a project in a temporary folder.
#![allow(dead_code, reason = "each test binary uses a part of this")]

pub mod pages;
pub mod stored;

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;

pub struct Ran {
    pub status: Option<i32>,
    pub stdout: Vec<u8>,
    pub stderr: String,
}

impl Ran {
    /// Runs a command to its end. A program that is missing fails the test.
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap_or_else(|error| panic!("cannot run {:?}: {error}", command.get_program()));
        Self {
            status: output.status.code(),
            stdout: output.stdout,
            stderr: String::from_utf8_lossy(&output.stderr).into_owned(),
        }
    }

    #[track_caller]
    pub fn exits(self, status: i32) -> Self {
        assert_eq!(self.status, Some(status), "stdout:\n{}\nstderr:\n{}", self.text(), self.stderr);
        self
    }

    pub fn text(&self) -> String {
        String::from_utf8_lossy(&self.stdout).into_owned()
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_slice(&self.stdout)
            .unwrap_or_else(|error| panic!("no JSON ({error}); stderr:\n{}", self.stderr))
    }
}

/// A path in this repository.
pub fn checkout(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// Every file under `root`, by its path from there.
pub fn contents(root: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let mut files = BTreeMap::new();
    for entry in fs::read_dir(root).unwrap().map(Result::unwrap) {
        if entry.file_type().unwrap().is_dir() {
            files.extend(
                contents(&entry.path())
                    .into_iter()
                    .map(|(path, bytes)| (Path::new(&entry.file_name()).join(path), bytes)),
            );
        } else {
            files.insert(entry.file_name().into(), fs::read(entry.path()).unwrap_or_default());
        }
    }
    files
}

pub struct Folder(tempfile::TempDir);

impl Folder {
    pub fn new<P: AsRef<Path>, B: AsRef<[u8]>>(files: impl IntoIterator<Item = (P, B)>) -> Self {
        let folder = Self(tempfile::Builder::new().prefix("project").tempdir().unwrap());
        files.into_iter().for_each(|(path, bytes)| folder.write(path, bytes));
        folder
    }

    /// A copy of a folder of this repository.
    pub fn copy_of(path: &str) -> Self {
        Self::new(contents(&checkout(path)))
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    pub fn write(&self, path: impl AsRef<Path>, bytes: impl AsRef<[u8]>) {
        let path = self.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }

    pub fn bytes(&self, path: &str) -> Vec<u8> {
        fs::read(self.path().join(path)).unwrap()
    }

    pub fn text(&self, path: &str) -> String {
        String::from_utf8(self.bytes(path)).unwrap()
    }

    /// A command that runs in this folder.
    pub fn command(&self, program: impl AsRef<std::ffi::OsStr>) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.path());
        command
    }

    /// Runs `portwright` with arguments that hold no blanks.
    pub fn portwright(&self, arguments: &str) -> Ran {
        Ran::of(self.command(env!("CARGO_BIN_EXE_portwright")).args(arguments.split_whitespace()))
    }

    #[track_caller]
    pub fn git(&self, arguments: &str) -> Ran {
        let identity = [
            "-c",
            "user.name=Test",
            "-c",
            "user.email=test@example.com",
            "-c",
            "commit.gpgsign=false",
            "-c",
            "core.autocrlf=false",
        ];
        Ran::of(self.command("git").args(identity).args(arguments.split_whitespace())).exits(0)
    }

    /// Makes this a repository if it is none, and commits all that it holds.
    pub fn commit(&self) {
        self.git("init -q");
        self.git("add -A");
        self.git("commit -q --allow-empty -m commit");
    }
}
