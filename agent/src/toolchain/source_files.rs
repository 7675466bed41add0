//! The project's source files: all that git tracks, whatever ignore files or the build's settings say.

use std::fs;
use std::io::Read;

use anyhow::Result;
use portwright_engine::source::Encoding;

use crate::code::{self, Family};
use crate::workspace::Workspace;

/// Enough for a `#!` line.
const HEAD: u64 = 256;

pub struct Source {
    pub path: String,
    pub text: String,
    pub encoding: Encoding,
}

/// Those of one family, as they are in the clone now. Links are left out, since their targets are listed.
pub fn sources(workspace: &Workspace, family: Family) -> Result<Vec<Source>> {
    let read = |path: String| {
        let file = workspace.project().join(&path);
        file.symlink_metadata().ok().filter(fs::Metadata::is_file)?;
        let head = || {
            let mut head = Vec::new();
            fs::File::open(&file).ok()?.take(HEAD).read_to_end(&mut head).ok()?;
            Some(String::from_utf8_lossy(&head).into_owned())
        };
        Family::of(&path, head).filter(|&found| found == family)?;
        let (text, encoding) = code::decode(fs::read(&file).ok()?)?;
        Some(Source { path, text, encoding })
    };
    Ok(workspace.tracked()?.into_iter().filter_map(read).collect())
}
