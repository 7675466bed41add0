//! What a repository is migrated to: a pack that declares an upgrade.

use std::path::Path;
use std::str::FromStr;

use portwright_engine::rule::Upgrade;
use serde::{Deserialize, Serialize};

use crate::secrets::without_url_credentials;
use crate::{files, packs};

/// A built-in pack's name, a pack's folder, or a git URL with #COMMIT.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(transparent)]
pub struct Target(String);

/// Which of a migration's two runtimes is meant.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Side {
    Old,
    New,
}

/// Stands for no pack: only libraries are upgraded.
const DEPENDENCIES: &str = "dependencies";

impl Target {
    pub fn dependencies() -> Self {
        Self(DEPENDENCIES.to_owned())
    }

    pub fn is_pack(&self) -> bool {
        self.0 != DEPENDENCIES
    }

    pub fn built_in() -> impl Iterator<Item = Self> {
        portwright_rules::names().map(|name| Self(name.to_owned())).filter(|target| target.upgrade().is_some())
    }

    /// How the user can name it again.
    pub fn source(&self) -> &str {
        &self.0
    }

    /// Short, and fit for the name of a branch or a file.
    pub fn name(&self) -> String {
        let (address, pin) = self.0.rsplit_once('#').unwrap_or((&self.0, ""));
        let path = pin.split_once(':').map_or(address, |(_, folder)| folder).trim_end_matches('/');
        let is_odd = |letter: char| !letter.is_alphanumeric() && !['.', '_'].contains(&letter);
        files::file_name(path).trim_end_matches(".git").trim_matches('.').replace(is_odd, "-")
    }

    pub fn title(&self) -> String {
        let Some(Upgrade { component, to, .. }) = self.upgrade() else {
            return if self.is_pack() { self.name() } else { "later dependencies".to_owned() };
        };
        let words = component.split('-').map(|word| word[..1].to_uppercase() + &word[1..]);
        format!("{} {to}", words.collect::<Vec<_>>().join(" "))
    }

    /// That of a built-in target. Another pack's is known only once it is loaded.
    pub fn upgrade(&self) -> Option<Upgrade> {
        portwright_rules::declared(&self.0).upgrade
    }

    /// The release that a built-in target takes Java to.
    pub fn java_release(&self) -> Option<u16> {
        self.upgrade().filter(|upgrade| upgrade.component == "java")?.to.0.parse().ok()
    }
}

impl FromStr for Target {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        if let Some(built_in) =
            Self::built_in().chain([Self::dependencies()]).find(|target| target.0.eq_ignore_ascii_case(text))
        {
            return Ok(built_in);
        }
        if packs::is_url(text) {
            // It is stored with the results.
            let is_plain = without_url_credentials(text) == text;
            return is_plain
                .then(|| Self(text.to_owned()))
                .ok_or("give git the password by a credential helper".into());
        }
        let folder = Path::new(text).canonicalize().ok().filter(|folder| folder.is_dir());
        let names: Vec<_> = Self::built_in().map(|target| target.0).collect();
        let known = || format!("the targets are {}, a pack's folder, or a git URL with #COMMIT", names.join(", "));
        folder.map(|folder| Self(files::text_of(&folder))).ok_or_else(known)
    }
}
