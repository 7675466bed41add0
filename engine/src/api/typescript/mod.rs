//! The exports of an npm package, read from its `.d.ts` files.

mod declarations;
mod entries;

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::archive::{self, ArchiveError};
use super::nearest::Candidates;
use super::{Evidence, EvidenceKind, Finding, Index, Indexed, Operation, notice, only};

#[derive(Default, Serialize, Deserialize)]
pub struct TypeScriptIndex {
    /// By what a user imports: `lib` or `lib/part`.
    modules: BTreeMap<String, Module>,
    /// Its `exports` has a pattern, or it has none, so a module may be there that we do not list.
    has_other_modules: bool,
}

#[derive(Default, Serialize, Deserialize)]
struct Module {
    exports: BTreeMap<String, Export>,
    /// It has exports that cannot be listed, such as those of another package.
    is_open: bool,
}

#[derive(Default, Clone, Serialize, Deserialize)]
struct Export {
    /// The file and the name of its declaration, through all aliases.
    identity: String,
    is_value: bool,
    /// Its declarations, one for each overload, without its name and its parameters' names.
    shapes: BTreeSet<String>,
    notice: Option<String>,
}

/// A shorter declaration, such as `const: string`, could be anything's.
const TELLING_SHAPE: usize = 30;

impl TypeScriptIndex {
    pub fn read(tarball: &Path, package: &str) -> Result<Self, ArchiveError> {
        let inside = |path: &str| path.split_once('/').map_or("", |(_, rest)| rest).to_owned();
        let is_declarations = |path: &str| [".d.ts", ".d.mts", ".d.cts"].iter().any(|end| path.ends_with(end));
        let files =
            archive::read(tarball, is_declarations, |path, bytes| Some((inside(path), declarations::read(bytes?)?)))?;
        let manifest = archive::read(
            tarball,
            |path| inside(path) == "package.json",
            |_, bytes| serde_json::from_slice(bytes?).ok(),
        )?;
        Ok(entries::index(package, &manifest.into_iter().next().unwrap_or_default(), files))
    }

    pub fn is_empty(&self) -> bool {
        self.modules.values().all(|module| module.exports.is_empty())
    }

    fn export(&self, module: &str, name: &str) -> Option<&Export> {
        self.modules.get(module)?.exports.get(name)
    }

    fn all(&self) -> impl Iterator<Item = (&str, &str, &Export)> {
        self.modules
            .iter()
            .flat_map(|(path, it)| it.exports.iter().map(move |(name, it)| (path.as_str(), name.as_str(), it)))
    }
}

impl Index for TypeScriptIndex {
    const LANGUAGE: &str = "javascript";

    fn difference(earlier: &[&Indexed<Self>], new: &Indexed<Self>) -> Vec<Finding> {
        let candidates = Candidates::new(new.index.all().map(|(module, name, _)| (name, format!("{module}#{name}"))));
        let is_gone = |module: &str, name: &str| match new.index.modules.get(module) {
            Some(module) => !module.is_open && !module.exports.contains_key(name),
            None => !new.index.has_other_modules,
        };
        // A default export may be a matter of the bundler's interoperation.
        let lost = earlier[0].index.all().filter(|(module, name, _)| *name != "default" && is_gone(module, name));
        let finding = |(module, name, export): (&str, &str, &Export)| {
            let old = format!("{module}#{name}");
            let notice = earlier
                .iter()
                .rev()
                .find_map(|it| Some((it.version.as_str(), it.index.export(module, name)?.notice.as_deref()?)));
            match successor(earlier, new, (module, name, export), notice) {
                Some((to, evidence)) => Finding::rule(old, Operation::MoveName, to, evidence),
                None => Finding::detector(old, Evidence::of_removal(&new.version, notice), candidates.nearest(name)),
            }
        };
        lost.map(finding).collect()
    }

    fn has(&self, name: &str) -> bool {
        name.split_once('#').is_some_and(|(module, name)| self.export(module, name).is_some())
    }
}

type Release = Indexed<TypeScriptIndex>;

fn successor(
    earlier: &[&Release],
    new: &Release,
    (module, name, old): (&str, &str, &Export),
    notice: Option<(&str, &str)>,
) -> Option<(String, Evidence)> {
    let survivor = |module: &str, name: &str| new.index.export(module, name).filter(|it| it.is_value || !old.is_value);
    let aliased = earlier.iter().rev().find_map(|release| {
        let identity = &release.index.export(module, name)?.identity;
        let same = release.index.all().filter(|(module, name, it)| {
            it.identity == *identity && *name != "default" && survivor(module, name).is_some()
        });
        let (home, other, _) = same.min_by_key(|(home, ..)| (*home != module, home.len()))?;
        let text = format!("In {} it is another name for {home}#{other}.", release.version);
        Some((format!("{home}#{other}"), Evidence::new(EvidenceKind::Stated, &release.version, text)))
    });
    let named = || {
        let (release, text) = notice?;
        let to = notice::successor(text)?.trim_end_matches("()");
        let then = earlier.iter().find(|it| it.version == release)?;
        // The two must have fitted where the notice stands, or fit now.
        let fits = |a: &Export, b: &Export| !a.shapes.is_empty() && a.shapes.is_subset(&b.shapes);
        let fitted =
            then.index.export(module, name).zip(then.index.export(module, to)).is_some_and(|(a, b)| fits(a, b));
        ((fits(old, survivor(module, to)?) || fitted) && !notice::may_differ_in_sense(name, to))
            .then(|| (format!("{module}#{to}"), Evidence::of_notice(release, text)))
    };
    let same = || {
        let is_same = |(home, other, it): &(&str, &str, &Export)| {
            *other == name && it.shapes == old.shapes && earlier[0].index.export(home, name).is_none()
        };
        let alike: Vec<_> = new.index.all().filter(is_same).collect();
        only(alike.iter().map(|(.., it)| &it.identity).collect::<BTreeSet<_>>())?;
        let (home, ..) = alike.iter().min_by_key(|(home, ..)| home.len())?;
        let text = format!("{} has this name there, with the same declaration.", new.version);
        (old.shapes.iter().map(String::len).sum::<usize>() >= TELLING_SHAPE)
            .then(|| (format!("{home}#{name}"), Evidence::new(EvidenceKind::Same, &new.version, text)))
    };
    aliased.or_else(named).or_else(same)
}
