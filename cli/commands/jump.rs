use std::path::PathBuf;

use anyhow::Context;
use portwright_engine::Project;
use portwright_engine::base::Limits;
use portwright_engine::build::Repositories;
use portwright_engine::navigation::{self, Definition, Miss};
use portwright_engine::project::{self, Options};

use crate::Status;
use crate::format::{self, TextOrJson, json, text};
use crate::paths::Paths;
use crate::session::start_threads;

/// Print the definition of a symbol, as a file uses it
#[derive(clap::Args)]
pub struct Jump {
    /// A Java, Python, JavaScript or TypeScript file
    file: PathBuf,

    /// A name, or the end of a chain such as `self.store.save`
    symbol: String,

    /// Which occurrence in the file's code, from 1 [default: the first that resolves]
    #[arg(long, value_name = "N")]
    index: Option<usize>,

    #[arg(long, value_enum, default_value = "text")]
    format: TextOrJson,
}

/// What `jump --format json` prints.
#[derive(serde::Serialize, schemars::JsonSchema)]
#[schemars(title = "Jump")]
pub struct Output {
    version: u32,
    /// Empty if the symbol is defined outside the project, or cannot be resolved.
    definitions: Vec<Definition>,
}

impl Jump {
    pub fn run(self) -> anyhow::Result<Status> {
        anyhow::ensure!(!self.file.is_dir(), "{} is a folder; name the file that uses the symbol", self.file.display());
        // A file that does not exist is looked for in the project of the nearest folder that does.
        let existing = self.file.ancestors().find(|path| path.exists()).unwrap_or(".".as_ref()).to_owned();
        let path = self.file.canonicalize().or_else(|_| std::path::absolute(&self.file))?;
        let paths = vec![existing.canonicalize().with_context(|| format!("cannot open {}", existing.display()))?];
        let root = project::find_root(&paths)?;
        let shown = Paths::new(&root, std::slice::from_ref(&self.file))?;
        let project = Project::open(&root, &Options { paths, ..Options::default() })?;
        project.supply(Repositories::of_user());
        start_threads(1, Limits::default())?;
        let mut definitions =
            match rayon::scope(|_| navigation::jump(&project, &path.to_string_lossy(), &self.symbol, self.index)) {
                Ok(found) => found.definitions,
                Err(miss @ (Miss::Outside { .. } | Miss::Unresolved { .. })) => {
                    format::note("note", miss.to_string());
                    Vec::new()
                }
                Err(miss) => return Err(miss.into()),
            };
        definitions.iter_mut().for_each(|definition| definition.path = shown.shown(&definition.path));
        let status = if definitions.is_empty() { Status::NeedsAttention } else { Status::Done };
        format::print(|out| match self.format {
            TextOrJson::Json => json::line(out, &Output { version: json::VERSION, definitions }),
            TextOrJson::Text => definitions.iter().try_for_each(|definition| {
                writeln!(out, "{}:{}", text::printable(&definition.path), definition.line)?;
                definition.code.lines().try_for_each(|line| writeln!(out, "{}", text::printable(line)))
            }),
        })?;
        Ok(status)
    }
}
