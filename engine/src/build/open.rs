//! Opens a project so that its sources are read in the encoding that their build declares.

use std::path::Path;

use super::{Build, Repositories, is_build_file};
use crate::base::Memo;
use crate::project::{Encodings, File, OpenError, Options, Project};

impl Project {
    /// Lists the files under `root` that git would not ignore. Nothing is parsed yet.
    pub fn open(root: &Path, options: &Options) -> Result<Self, OpenError> {
        Self::list(root, options, Encodings { is_build_file, declared })
    }
}

fn declared(build_files: &Project, supplies: &Memo, file: &File) -> Option<String> {
    supplies.get::<Repositories>().cloned().into_iter().for_each(|known| build_files.supply(known));
    Build::of(build_files).module_of(file)?.source_encoding()
}
