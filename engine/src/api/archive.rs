//! Reads a jar, a wheel, a tarball or a folder into memory. Nothing is unpacked onto the disk.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use rayon::prelude::*;

const LARGEST_ENTRY: u64 = 16 << 20;
const LARGEST_TOTAL: usize = 512 << 20;
/// Entries are handed on in batches of this size, so that a large archive is never whole in memory.
const BATCH: usize = 8 << 20;
const GZIP: [u8; 2] = [0x1f, 0x8b];

#[derive(Debug, thiserror::Error)]
pub enum ArchiveError {
    #[error("it cannot be read as a zip or tar.gz archive: {0}")]
    Unreadable(#[from] io::Error),
    #[error("it holds more code than the limit of {} MB", LARGEST_TOTAL >> 20)]
    TooLarge,
}

/// What `make` gives for each entry with a wanted path, in the archive's order. It runs in parallel.
/// An entry past the size limit is given without content.
pub fn read<T: Send>(
    path: &Path,
    is_wanted: impl Fn(&str) -> bool,
    make: impl Fn(&str, Option<&[u8]>) -> Option<T> + Sync,
) -> Result<Vec<T>, ArchiveError> {
    let (mut made, mut batch, mut total, mut flushed) = (Vec::new(), Vec::new(), 0, 0);
    let mut flush = |batch: Vec<(String, Vec<u8>)>| {
        let whole = |bytes: &Vec<u8>| bytes.len() as u64 <= LARGEST_ENTRY;
        made.par_extend(batch.par_iter().filter_map(|(name, bytes)| make(name, whole(bytes).then_some(bytes))));
    };
    for_each_entry(path, &mut |name, content| {
        if !is_wanted(name) {
            return Ok(());
        }
        let mut bytes = Vec::new();
        total += content.take(LARGEST_ENTRY + 1).read_to_end(&mut bytes)?;
        batch.push((name.to_owned(), bytes));
        if total - flushed > BATCH {
            flushed = total;
            flush(std::mem::take(&mut batch));
        }
        if total > LARGEST_TOTAL { Err(ArchiveError::TooLarge) } else { Ok(()) }
    })?;
    flush(batch);
    Ok(made)
}

/// The paths of all files.
pub fn names(path: &Path) -> Result<Vec<String>, ArchiveError> {
    let mut names = Vec::new();
    for_each_entry(path, &mut |name, _| {
        names.push(name.to_owned());
        Ok(())
    })?;
    Ok(names)
}

type Visitor<'v> = &'v mut dyn FnMut(&str, &mut dyn Read) -> Result<(), ArchiveError>;

fn for_each_entry(path: &Path, visit: Visitor) -> Result<(), ArchiveError> {
    if path.is_dir() {
        let walk = ignore::WalkBuilder::new(path).standard_filters(false).sort_by_file_path(Ord::cmp).build();
        for entry in walk.flatten().filter(|entry| entry.file_type().is_some_and(|kind| kind.is_file())) {
            let name = entry.path().strip_prefix(path).unwrap_or(entry.path()).to_string_lossy().replace('\\', "/");
            visit(&name, &mut File::open(entry.path())?)?;
        }
        return Ok(());
    }
    let mut file = BufReader::new(File::open(path)?);
    if file.fill_buf()?.starts_with(&GZIP) {
        for entry in tar::Archive::new(flate2::bufread::GzDecoder::new(file)).entries()? {
            let mut entry = entry?;
            if entry.header().entry_type().is_file() {
                let name = String::from_utf8_lossy(&entry.path_bytes()).into_owned();
                visit(&name, &mut entry)?;
            }
        }
        return Ok(());
    }
    let mut archive = zip::ZipArchive::new(file).map_err(io::Error::other)?;
    let names: Vec<String> = archive.file_names().flatten().map(String::from).collect();
    for name in names.iter().filter(|name| !name.ends_with('/')) {
        visit(name, &mut archive.by_name(name).map_err(io::Error::other)?)?;
    }
    Ok(())
}
