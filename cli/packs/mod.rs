//! Turns what the user names into packs: built-in ones, folders, git URLs and loose rule files.

mod remote;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::Context;
use portwright_engine::Pack;
use portwright_engine::rule::yaml::{self, Loaded, MANIFEST_FILE, Manifest};

use crate::format;

type Values = BTreeMap<String, String>;

#[derive(Default)]
pub struct Packs {
    /// In the order that they run: each after those that it includes, and loose rules last.
    pub packs: Vec<Pack>,
    /// The ast-grep test files of each pack.
    pub test_files: Vec<Vec<PathBuf>>,
    /// Whether each pack was named, and not only included by another.
    pub is_named: Vec<bool>,
}

#[derive(Default)]
struct Loader {
    result: Packs,
    /// Built-in names and folders.
    done: Vec<PathBuf>,
    including: Vec<PathBuf>,
    /// What the user gave with `--set`, and whether a pack has the parameter.
    given: BTreeMap<String, (String, bool)>,
}

pub fn builtin_names() -> String {
    portwright_rules::names().collect::<Vec<_>>().join(", ")
}

/// `packs` are named from the working folder.
pub fn load(packs: &[String], rules: &[PathBuf], values: &[(String, String)]) -> anyhow::Result<Packs> {
    let given = values.iter().map(|(name, value)| (name.clone(), (value.clone(), false))).collect();
    let mut loader = Loader { given, ..Loader::default() };
    let (folders, loose): (Vec<_>, Vec<_>) = rules.iter().cloned().partition(|path| path.join(MANIFEST_FILE).is_file());
    packs.iter().try_for_each(|name| loader.add(name, Path::new(""), None, Values::new()))?;
    folders.iter().try_for_each(|folder| loader.add_folder(folder, None, Values::new()))?;
    if !loose.is_empty() {
        loader.push("rules", "The rules given with --rules", yaml::from_paths(&loose)?);
    }
    match loader.given.iter().find(|(_, (_, is_used))| !is_used) {
        Some((name, _)) => anyhow::bail!("no pack has the parameter `{name}`"),
        None => Ok(loader.result),
    }
}

impl Loader {
    /// `fence` is the checkout of the git pack that asks, which may include no other folder of this machine.
    fn add(&mut self, name: &str, from: &Path, fence: Option<&Path>, values: Values) -> anyhow::Result<()> {
        if let Some(pack) = portwright_rules::names().find(|known| *known == name) {
            if !self.done.contains(&pack.into()) {
                self.done.push(pack.into());
                self.result.packs.extend(portwright_rules::pack(pack));
                self.result.test_files.push(Vec::new());
                self.result.is_named.push(self.including.is_empty());
            }
            return Ok(());
        }
        if remote::is_url(name) {
            let (checkout, folder) = remote::fetch(name)
                .with_context(|| format!("cannot get the pack {}", remote::without_password(name)))?;
            return self.add_folder(&folder, Some(&checkout), values);
        }
        let folder = from.join(name);
        anyhow::ensure!(
            folder.is_dir(),
            "there is no pack `{name}`; the packs are {}, a folder, or a git URL with #COMMIT",
            builtin_names()
        );
        self.add_folder(&folder, fence, values)
    }

    fn add_folder(&mut self, folder: &Path, fence: Option<&Path>, mut values: Values) -> anyhow::Result<()> {
        let identity = folder.canonicalize().with_context(|| format!("cannot open the pack {}", folder.display()))?;
        anyhow::ensure!(
            fence.is_none_or(|fence| identity.starts_with(fence)),
            "a pack from git may not include {}, outside its repository",
            folder.display()
        );
        anyhow::ensure!(!self.including.contains(&identity), "the pack {} includes itself", folder.display());
        // With other values, the same folder is another pack.
        let key = identity.join(format!("{values:?}"));
        if self.done.contains(&key) {
            return Ok(());
        }
        let manifest = Manifest::read(folder)?;
        if let Some(unknown) = values.keys().find(|name| !manifest.has_parameter(name)) {
            anyhow::bail!("the pack {} has no parameter `{unknown}`", manifest.name);
        }
        for (name, (value, is_used)) in self.given.iter_mut().filter(|(name, _)| manifest.has_parameter(name)) {
            values.entry(name.clone()).or_insert(value.clone());
            *is_used = true;
        }
        self.including.push(identity);
        for (name, values) in manifest.include.iter().map(yaml::Include::parts) {
            self.add(name, folder, fence, values).with_context(|| folder.join(MANIFEST_FILE).display().to_string())?;
        }
        self.including.pop();
        self.done.push(key);
        self.push(&manifest.name, &manifest.description, manifest.load(folder, &values)?);
        Ok(())
    }

    fn push(&mut self, name: &str, description: &str, loaded: Loaded) {
        loaded.warnings.iter().for_each(|warning| format::note("warning", warning));
        self.result.packs.push(Pack::new(name, description, loaded.rules));
        self.result.test_files.push(loaded.test_files);
        self.result.is_named.push(self.including.is_empty());
    }
}
