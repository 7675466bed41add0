use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Context;
use portwright_engine::rule::yaml::MANIFEST_FILE;

use crate::{Status, format};

/// Start a pack, with a working rule and its test
#[derive(clap::Args)]
pub struct New {
    /// The folder to make, whose name is the pack's
    folder: PathBuf,

    /// The language of the first rule
    #[arg(long, value_enum, default_value = "java")]
    language: Language,
}

#[derive(clap::ValueEnum, Clone, Copy)]
enum Language {
    Java,
    Python,
    Javascript,
    Typescript,
}

/// A pack is never written over what is there.
pub(super) fn ensure_free(folder: &Path) -> anyhow::Result<()> {
    let is_empty = fs::read_dir(folder).map_or(!folder.exists(), |mut entries| entries.next().is_none());
    anyhow::ensure!(is_empty, "{} is already there; name a new folder", folder.display());
    Ok(())
}

impl New {
    pub fn run(self) -> anyhow::Result<Status> {
        let folder = &self.folder;
        ensure_free(folder)?;
        let script = include_str!("starters/javascript.yml");
        let rule = match self.language {
            Language::Java => include_str!("starters/java.yml"),
            Language::Python => include_str!("starters/python.yml"),
            Language::Javascript => script,
            Language::Typescript => &script.replace("language: javascript", "language: typescript"),
        };
        let write = || {
            fs::create_dir_all(folder)?;
            let name =
                serde_json::Value::from(folder.canonicalize()?.file_name().unwrap_or_default().to_string_lossy());
            fs::write(
                folder.join(MANIFEST_FILE),
                format!("version: 1\nname: {name}\ndescription: What this pack migrates\n"),
            )?;
            fs::write(folder.join("first-rule.yml"), rule)
        };
        write().with_context(|| format!("cannot write the pack {}", folder.display()))?;
        let shown = folder.display();
        format::note(
            "done",
            format!(
                "edit {shown}/first-rule.yml, try it with `portwright rule test {shown}`, and run it with `portwright rewrite --rules {shown}`"
            ),
        );
        Ok(Status::Done)
    }
}
