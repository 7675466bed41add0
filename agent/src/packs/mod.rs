//! Turns what the user names into packs: built-in ones, folders, git URLs and loose rule files.

mod remote;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::Context;
use portwright_engine::Pack;
use portwright_engine::rule::Upgrade;
use portwright_engine::rule::yaml::{self, Loaded, MANIFEST_FILE, Manifest};

pub use remote::is_url;

use crate::files;
use crate::secrets::without_url_credentials;

type Values = BTreeMap<String, String>;

#[derive(Default)]
pub struct Packs {
    /// In the order that they run: each after those that it includes, and loose rules last.
    pub packs: Vec<Pack>,
    /// The ast-grep test files of each pack.
    pub test_files: Vec<Vec<PathBuf>>,
    /// For each pack that was not named, the one that included it.
    pub included_by: Vec<Option<String>>,
    /// About rules that were passed over.
    pub warnings: Vec<String>,
}

/// The packs and rules that a repository's own settings name. They can come only from that repository.
#[derive(Debug, Clone, Default)]
pub struct OfRepository {
    /// The repository's top, and the folder of its settings file.
    pub place: (PathBuf, PathBuf),
    pub packs: Vec<String>,
    pub rules: Vec<String>,
    pub parameters: Vec<(String, String)>,
}

#[derive(Default)]
struct Loader {
    result: Packs,
    /// Built-in names and folders.
    done: Vec<PathBuf>,
    /// The packs whose `include` is being loaded, each with its name.
    including: Vec<(PathBuf, String)>,
    /// Set while it loads what a repository names, which must not make our git fetch anything.
    is_offline: bool,
    /// What the user gave with `--set`, and whether a pack has the parameter.
    given: BTreeMap<String, (String, bool)>,
}

pub fn is_built_in(name: &str) -> bool {
    portwright_rules::names().any(|known| known == name)
}

pub fn builtin_names() -> String {
    portwright_rules::names().collect::<Vec<_>>().join(", ")
}

/// `packs` are named from the working folder.
pub fn load(packs: &[String], rules: &[PathBuf], values: &[(String, String)]) -> anyhow::Result<Packs> {
    let mut loader = Loader::with_values(values);
    loader.add_all(packs, rules, Path::new(""), None)?;
    loader.finish()
}

/// The user's `packs`, and then the repository's own.
pub fn load_with(packs: &[String], own: &OfRepository) -> anyhow::Result<Packs> {
    let (mut loader, (top, folder)) = (Loader::with_values(&own.parameters), &own.place);
    loader.add_all(packs, &[], Path::new(""), None)?;
    loader.is_offline = true;
    let rules: Vec<_> = own.rules.iter().map(|path| folder.join(path)).collect();
    loader.add_all(&own.packs, &rules, folder, Some(top)).context("the repository's settings")?;
    loader.finish()
}

/// A pack's files are read through links, and an error could show what they hold.
fn check_inside(path: &Path, fence: Option<&Path>) -> anyhow::Result<()> {
    let Some(fence) = fence else { return Ok(()) };
    let real = path.canonicalize().with_context(|| format!("cannot open {}", path.display()))?;
    anyhow::ensure!(real.starts_with(fence), "a pack may not include {}, outside its repository", path.display());
    let inner = files::children(path).into_iter().filter(|child| !path.is_symlink() && !child.ends_with(".git"));
    inner.filter(|child| child.is_symlink() || child.is_dir()).try_for_each(|child| check_inside(&child, Some(fence)))
}

impl Loader {
    fn with_values(values: &[(String, String)]) -> Self {
        Self {
            given: values.iter().map(|(name, value)| (name.clone(), (value.clone(), false))).collect(),
            ..Self::default()
        }
    }

    fn add_all(
        &mut self,
        packs: &[String],
        rules: &[PathBuf],
        from: &Path,
        fence: Option<&Path>,
    ) -> anyhow::Result<()> {
        let (folders, loose): (Vec<_>, Vec<_>) =
            rules.iter().cloned().partition(|path| path.join(MANIFEST_FILE).is_file());
        packs.iter().try_for_each(|name| self.add(name, from, fence, Values::new()))?;
        folders.iter().try_for_each(|folder| self.add_folder(folder, fence, Values::new()))?;
        if !loose.is_empty() {
            loose.iter().try_for_each(|path| check_inside(path, fence))?;
            let Loaded { rules, warnings, test_files } = yaml::from_paths(&loose)?;
            self.result.warnings.extend(warnings);
            self.push(Pack::new("rules", "The rules given with --rules", rules), test_files);
        }
        Ok(())
    }

    fn finish(self) -> anyhow::Result<Packs> {
        match self.given.iter().find(|(_, (_, is_used))| !is_used) {
            Some((name, _)) => anyhow::bail!("no pack has the parameter `{name}`"),
            None => Ok(self.result),
        }
    }

    /// `fence` is the repository of the pack that asks, which may include no other folder of this machine.
    fn add(&mut self, name: &str, from: &Path, fence: Option<&Path>, values: Values) -> anyhow::Result<()> {
        if let Some(pack) = portwright_rules::names().find(|known| *known == name) {
            let has_values = !values.is_empty();
            let load = || portwright_rules::aimed_pack(pack, None, values).map_err(anyhow::Error::msg);
            if !self.done.contains(&pack.into()) {
                self.done.push(pack.into());
                self.including.push((pack.into(), pack.to_owned()));
                portwright_rules::includes(pack).iter().try_for_each(|first| self.include(first, from, fence))?;
                self.including.pop();
                self.push(load()?, Vec::new());
            } else if let Some(earlier) = self.result.packs.iter_mut().find(|it| has_values && it.name == pack) {
                // It runs once, and with the values that another pack needs.
                *earlier = load()?;
            }
            return Ok(());
        }
        let (folder, fence) = self.find(name, from, fence)?;
        self.add_folder(&folder, fence.as_deref(), values)
    }

    /// The folder of a pack that is not built in, and the fence for what that pack names.
    fn find(&self, name: &str, from: &Path, fence: Option<&Path>) -> anyhow::Result<(PathBuf, Option<PathBuf>)> {
        if is_url(name) {
            anyhow::ensure!(!self.is_offline, "only you can name a pack from git; pass it with --pack");
            let (checkout, folder) = remote::fetch(name)
                .with_context(|| format!("cannot get the pack {}", without_url_credentials(name)))?;
            return Ok((folder, Some(checkout)));
        }
        let folder = from.join(name);
        anyhow::ensure!(
            folder.is_dir(),
            "there is no pack `{name}`; the packs are {}, a folder, or a git URL with #COMMIT",
            builtin_names()
        );
        Ok((folder, fence.map(Path::to_owned)))
    }

    fn add_folder(&mut self, folder: &Path, fence: Option<&Path>, values: Values) -> anyhow::Result<()> {
        // With other values, the same folder is another pack.
        let key = folder.canonicalize().unwrap_or_default().join(format!("{values:?}"));
        if !self.done.contains(&key) {
            let (pack, test_files) = self.read(folder, fence, values, None)?;
            self.done.push(key);
            self.push(pack, test_files);
        }
        Ok(())
    }

    /// The pack in `folder` and its test files, after adding those that it includes. `aim` is the upgrade of a pack
    /// that extends it.
    fn read(
        &mut self,
        folder: &Path,
        fence: Option<&Path>,
        mut values: Values,
        aim: Option<&Upgrade>,
    ) -> anyhow::Result<(Pack, Vec<PathBuf>)> {
        let identity = folder.canonicalize().with_context(|| format!("cannot open the pack {}", folder.display()))?;
        check_inside(folder, fence)?;
        anyhow::ensure!(
            self.including.iter().all(|(other, _)| *other != identity),
            "the pack {} includes itself",
            folder.display()
        );
        let mut manifest = Manifest::read(folder)?;
        if let Some(aim) = aim {
            manifest = manifest.aimed_at(aim).map_err(anyhow::Error::msg)?;
        }
        if let Some(unknown) = values.keys().find(|name| !manifest.has_parameter(name)) {
            anyhow::bail!("the pack {} has no parameter `{unknown}`", manifest.name);
        }
        for (name, (value, is_used)) in self.given.iter_mut().filter(|(name, _)| manifest.has_parameter(name)) {
            values.entry(name.clone()).or_insert(value.clone());
            *is_used = true;
        }
        self.including.push((identity, manifest.name.clone()));
        for include in &manifest.include {
            self.include(include, folder, fence).with_context(|| folder.join(MANIFEST_FILE).display().to_string())?;
        }
        let Loaded { rules, warnings, test_files } = manifest.load(folder, &values)?;
        self.result.warnings.extend(warnings);
        let mut pack =
            Pack { declared: manifest.declared(), ..Pack::new(&manifest.name, &manifest.description, rules) };
        for extended in manifest.extends.iter().rev() {
            let (name, values) = extended.parts();
            let base = self.base(name, folder, fence, values, pack.declared.upgrade.as_ref());
            let base = base.and_then(|base| Ok(base.only(extended.only())?));
            pack = pack
                .extending(base.with_context(|| format!("{} extends {name}", folder.join(MANIFEST_FILE).display()))?);
        }
        self.including.pop();
        Ok((pack, test_files))
    }

    fn include(&mut self, include: &yaml::Include, from: &Path, fence: Option<&Path>) -> anyhow::Result<()> {
        let (name, values) = include.parts();
        if include.only().is_empty() {
            return self.add(name, from, fence, values);
        }
        let part = self.base(name, from, fence, values, None)?.only(include.only())?;
        self.push(part, Vec::new());
        Ok(())
    }

    fn base(
        &mut self,
        name: &str,
        from: &Path,
        fence: Option<&Path>,
        values: Values,
        aim: Option<&Upgrade>,
    ) -> anyhow::Result<Pack> {
        if is_built_in(name) {
            return portwright_rules::aimed_pack(name, aim, values).map_err(anyhow::Error::msg);
        }
        let (folder, fence) = self.find(name, from, fence)?;
        Ok(self.read(&folder, fence.as_deref(), values, aim)?.0)
    }

    fn push(&mut self, pack: Pack, test_files: Vec<PathBuf>) {
        self.result.packs.push(pack);
        self.result.test_files.push(test_files);
        self.note_includer();
    }

    fn note_includer(&mut self) {
        self.result.included_by.push(self.including.last().map(|(_, name)| name.clone()));
    }
}
