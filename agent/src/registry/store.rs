//! Downloads, kept by the SHA-256 of their content. No sandbox sees this folder, and a file is checked each time it is used.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, Seek, Write};
use std::path::{Path, PathBuf};

use anyhow::Result;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use tempfile::NamedTempFile;

use crate::files;

#[derive(Debug, Clone)]
pub struct Store(PathBuf);

/// A registry's answer to one request.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct Answer {
    pub status: u16,
    pub headers: BTreeMap<String, String>,
    pub digest: String,
}

/// A file on its way into the store.
pub(super) struct Incoming {
    store: Store,
    file: NamedTempFile,
    hasher: Sha256,
}

pub fn digest(bytes: impl AsRef<[u8]>) -> String {
    format!("{:x}", Sha256::digest(bytes))
}

fn digest_of_file(file: &mut File) -> io::Result<String> {
    let mut hasher = Sha256::new();
    io::copy(&mut io::BufReader::with_capacity(1 << 16, &*file), &mut hasher)?;
    file.rewind()?;
    Ok(format!("{:x}", hasher.finalize()))
}

impl Store {
    pub fn at(folder: PathBuf) -> Self {
        Self(folder)
    }

    fn path(&self, kind: &str, digest: &str) -> PathBuf {
        self.0.join(kind).join(digest.get(..2).unwrap_or_default()).join(digest)
    }

    /// `None` if it is missing or damaged, and must be fetched again.
    pub(super) fn open(&self, digest: &str) -> Option<File> {
        let mut file = File::open(self.path("files", digest)).ok()?;
        (digest_of_file(&mut file).ok()? == digest).then_some(file)
    }

    /// Copies the file with this digest to `target`, if the store has it whole.
    pub fn copy(&self, digest: &str, target: &Path) -> Result<bool> {
        let Some(mut file) = self.open(digest) else { return Ok(false) };
        files::create_folder(target.parent().unwrap_or(target))?;
        io::copy(&mut file, &mut File::create(target)?)?;
        Ok(true)
    }

    pub fn add(&self, bytes: &[u8]) -> Result<()> {
        files::write(&self.path("files", &digest(bytes)), bytes)
    }

    /// Where the store has these bytes. They are added unless it has them whole.
    pub fn place_of(&self, bytes: &[u8]) -> Result<PathBuf> {
        let path = self.path("files", &digest(bytes));
        if !std::fs::read(&path).is_ok_and(|stored| stored == bytes) {
            files::write(&path, bytes)?;
        }
        Ok(path)
    }

    /// Notes, under `name`, which of these files below `folder` came from the store.
    pub fn note_layout(&self, name: &str, folder: &Path, paths: Vec<String>) -> Result<()> {
        let known = |path: String| {
            let digest = digest_of_file(&mut File::open(folder.join(&path)).ok()?).ok()?;
            self.path("files", &digest).exists().then_some((path, digest))
        };
        let layout: BTreeMap<_, _> = paths.into_iter().filter_map(known).collect();
        files::write(&self.path("layouts", &digest(name)), serde_json::to_vec(&layout)?)
    }

    /// The digest of each file that is noted under `name`.
    pub fn layout(&self, name: &str) -> BTreeMap<String, String> {
        self.read("layouts", &digest(name)).unwrap_or_default()
    }

    /// Fills a new folder with the files that [`Self::note_layout`] has noted.
    pub fn restore_layout(&self, name: &str, folder: &Path) -> Result<()> {
        self.layout(name).iter().try_for_each(|(path, digest)| self.copy(digest, &folder.join(path)).map(drop))
    }

    pub(super) fn answer(&self, request: &str) -> Option<(Answer, File)> {
        let answer: Answer = self.read("answers", request)?;
        let file = self.open(&answer.digest)?;
        Some((answer, file))
    }

    pub(super) fn receive(&self) -> Result<Incoming> {
        files::create_folder(&self.0)?;
        Ok(Incoming { store: self.clone(), file: NamedTempFile::new_in(&self.0)?, hasher: Sha256::new() })
    }

    fn read<T: serde::de::DeserializeOwned>(&self, kind: &str, digest: &str) -> Option<T> {
        serde_json::from_slice(&std::fs::read(self.path(kind, digest)).ok()?).ok()
    }
}

impl Incoming {
    pub fn write(mut self, bytes: &[u8]) -> Result<Self> {
        self.hasher.update(bytes);
        self.file.write_all(bytes)?;
        Ok(self)
    }

    pub fn keep(self, request: &str, status: u16, headers: BTreeMap<String, String>) -> Result<()> {
        let answer = Answer { status, headers, digest: format!("{:x}", self.hasher.finalize()) };
        let path = self.store.path("files", &answer.digest);
        files::create_folder(path.parent().unwrap_or(&path))?;
        self.file.persist(path)?;
        files::write(&self.store.path("answers", request), serde_json::to_vec(&answer)?)
    }
}
