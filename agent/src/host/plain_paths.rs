//! Paths that old tools can take. Python 2's fail on an accent, and others on a blank, a comma or a colon.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::files;

fn is_plain(path: &Path) -> bool {
    let is_plain = |byte: &u8| byte.is_ascii_alphanumeric() || b"/._-+".contains(byte);
    cfg!(not(unix)) || path.as_os_str().as_encoded_bytes().iter().all(is_plain)
}

/// `folder` if its path is plain, else a private folder of this user's that stands in for it.
pub fn folder_for(folder: &Path) -> Result<PathBuf> {
    if is_plain(folder) { Ok(folder.to_owned()) } else { Ok(private_folder()?.join(files::key(folder))) }
}

/// `folder` if its path is plain, else a link to it.
pub fn link_to(folder: &Path) -> Result<PathBuf> {
    let link = folder_for(folder)?;
    if link.symlink_metadata().is_err() {
        files::link(folder, &link).with_context(|| format!("cannot create {}", link.display()))?;
    }
    Ok(link)
}

/// In `/var/tmp`, since `/tmp` is often too small for a build.
fn private_folder() -> Result<PathBuf> {
    #[cfg(unix)]
    {
        use std::os::unix::fs::{DirBuilderExt, MetadataExt};
        let user = rustix::process::getuid().as_raw();
        let folder = Path::new("/var/tmp").canonicalize()?.join(format!("portwright-{user}"));
        let _ = std::fs::DirBuilder::new().mode(0o700).create(&folder);
        let is_own = folder.symlink_metadata().is_ok_and(|found| found.is_dir() && found.uid() == user);
        anyhow::ensure!(
            is_own,
            "{} cannot be made, or is another user's; name a --cache with a plain path",
            folder.display()
        );
        Ok(folder)
    }
    #[cfg(not(unix))]
    Ok(std::env::temp_dir())
}
