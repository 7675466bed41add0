//! What a file on disk was like when it was read, to tell later whether it still is.

use std::fs::Metadata;
use std::time::{Duration, SystemTime};

use serde::{Deserialize, Serialize};

use crate::source;

/// A file system's clock may tick this slowly, so a file that changed since could change again and keep its times.
const TICK: Duration = Duration::from_secs(2);

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Seen {
    /// See [`stamp`].
    pub stamp: Option<u64>,
    /// Of its bytes and permissions, or of why it could not be read.
    pub content: u64,
}

impl Seen {
    pub(super) fn bytes(metadata: &Metadata, read_at: SystemTime, bytes: &[u8]) -> Self {
        let content = source::fingerprint(bytes) ^ system::mode(metadata);
        // Only Unix has a time of change that no program can set back.
        Self { stamp: stamp(metadata, read_at).filter(|_| cfg!(unix)), content }
    }

    pub(super) fn failure(cause: &impl ToString) -> Self {
        Self { stamp: None, content: source::fingerprint(cause.to_string().as_bytes()) }
    }
}

/// Differs once a file is written or replaced. `None` unless its last change was well before `time`.
pub(crate) fn stamp(metadata: &Metadata, time: SystemTime) -> Option<u64> {
    let (changed, number) = system::change(metadata)?;
    let facts = format!("{changed:?} {number} {}", metadata.len());
    (changed + TICK < time).then(|| source::fingerprint(facts.as_bytes()))
}

#[cfg(unix)]
mod system {
    use std::os::unix::fs::MetadataExt;

    use super::*;

    pub fn mode(metadata: &Metadata) -> u64 {
        metadata.mode().into()
    }

    /// When the file last changed, and its number.
    pub fn change(metadata: &Metadata) -> Option<(SystemTime, u64)> {
        let since = Duration::new(metadata.ctime().try_into().ok()?, metadata.ctime_nsec().try_into().ok()?);
        Some(((SystemTime::UNIX_EPOCH + since).max(metadata.modified().ok()?), metadata.ino()))
    }
}

#[cfg(not(unix))]
mod system {
    use super::*;

    pub fn mode(_: &Metadata) -> u64 {
        0
    }

    pub fn change(metadata: &Metadata) -> Option<(SystemTime, u64)> {
        Some((metadata.modified().ok()?.max(metadata.created().ok()?), 0))
    }
}
