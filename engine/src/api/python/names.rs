//! Where the modules and names that a release lacks have gone.

use std::collections::{BTreeMap, BTreeSet};

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::PythonIndex;
use super::lookup::{Found, is_public};
use super::model::{Class, Entry, Kind, Module, Reference};
use crate::api::nearest::Candidates;
use crate::api::{
    Evidence, EvidenceKind, Finding, Index, Indexed, Operation, Remedy, Usage, last_part, notice, only, parent,
};
use crate::language::python::standard;

/// The builtins that a notice may choose.
const BUILTIN_TYPES: [&str; 7] = ["bool", "bytes", "complex", "float", "int", "object", "str"];

pub type Release = Indexed<PythonIndex>;

pub struct Comparison<'a> {
    pub old: &'a Release,
    /// The releases between the two and the old one, from the latest.
    pub history: Vec<&'a Release>,
    pub new: &'a Release,
    /// That of the one project for which rules are derived. It may use names that the library never offered.
    usage: Option<&'a Usage>,
    old_paths: BTreeSet<String>,
    /// For each release of the history, the public paths of each thing, by its identity.
    paths_of: Vec<FxHashMap<String, Vec<String>>>,
    /// The new release's public paths, by their last parts; and those that the old one lacks, by their bodies.
    by_name: FxHashMap<String, Vec<String>>,
    added_bodies: FxHashMap<u64, Vec<String>>,
    /// The rows of the tables of `__getattr__`, each with the last release that has it.
    rows: BTreeMap<String, (&'a Release, &'a str)>,
    candidates: Candidates,
}

/// The path that is nearest to `old` in its own module, and else the shortest.
fn best<'p>(old: &str, paths: impl IntoIterator<Item = &'p String>) -> Option<&'p String> {
    let rank =
        |path: &&String| (parent(path) != parent(old), path.matches('.').count(), last_part(path) != last_part(old));
    paths.into_iter().min_by_key(rank)
}

impl<'a> Comparison<'a> {
    pub fn new(earlier: &[&'a Release], new: &'a Release, usage: Option<&'a Usage>) -> Self {
        let (old, history) = (earlier[0], Vec::from_iter(earlier.iter().rev().copied()));
        let by_identity = |release: &&Release| {
            let mut paths = FxHashMap::<_, Vec<_>>::default();
            for path in release.index.public_paths() {
                let identity = release.index.find(&path).identity().map(str::to_owned);
                identity.into_iter().for_each(|identity| paths.entry(identity).or_default().push(path.clone()));
            }
            paths
        };
        let paths_of: Vec<_> = history.par_iter().map(by_identity).collect();
        let old_paths = paths_of[history.len() - 1].values().flatten().cloned().collect();
        let new_paths = new.index.public_paths();
        let (mut by_name, mut added_bodies) = (FxHashMap::<_, Vec<_>>::default(), FxHashMap::<_, Vec<_>>::default());
        for path in &new_paths {
            let found = new.index.find(path);
            by_name.entry(last_part(path).to_owned()).or_default().push(path.clone());
            if let Some(body) = found.function().and(found.entry().and_then(|entry| entry.body))
                && old.index.find(path).identity().is_none()
            {
                added_bodies.entry(body).or_default().push(path.clone());
            }
        }
        let mut rows = BTreeMap::new();
        for release in earlier.iter().copied().chain([new]) {
            for (name, module) in release.index.modules.iter().filter(|(name, _)| is_public(name)) {
                let tables = [&module.served, &module.expired].map(|names| release.index.listed(name, names));
                let all = tables.into_iter().flatten().flatten().flat_map(|table| &table.rows);
                let all =
                    all.filter(|(key, _)| key.chars().all(|it| it.is_alphanumeric() || it == '_') && !key.is_empty());
                rows.extend(all.map(|(key, text)| (format!("{name}.{key}"), (release, text.as_str()))));
            }
        }
        let candidates = Candidates::new(new_paths.iter().map(|path| (last_part(path), path.clone())));
        Self { old, history, new, usage, old_paths, paths_of, by_name, added_bodies, rows, candidates }
    }

    /// The whole of a top-level package is gone too if the new release has no such package.
    fn is_gone(&self, path: &str) -> bool {
        match self.new.index.find(path) {
            Found::Foreign(_) => !self.new.index.modules.contains_key(path.split('.').next().unwrap_or(path)),
            found => matches!(found, Found::Absent),
        }
    }

    fn survives(&self, path: &str) -> bool {
        !self.is_gone(path) && self.new.index.find(path).identity().is_some()
    }

    pub fn findings(&self) -> Vec<Finding> {
        // A table's row counts even if the old release seems to lack the name, which it may make at run time.
        let in_tables = self.rows.keys();
        let unoffered = self.unoffered();
        let paths = Vec::from_iter(self.old_paths.iter().chain(in_tables).chain(&unoffered).collect::<BTreeSet<_>>());
        let of_path = |path: &&String| {
            let lost = self.is_gone(path).then(|| self.rule(path).unwrap_or_else(|| self.detector(path)));
            let members = usize::from(
                self.old_paths.contains(*path)
                    || matches!(self.old.index.find(path), Found::Unknown | Found::Opaque(_)),
            );
            let lost = lost.map(|lost| Finding { members, ..lost });
            let now = lost.as_ref().map_or(Some(path.as_str()), |it| it.remedy.as_ref().map(|it| it.to.as_str()));
            let inside = now.map(|now| self.inside(path, now)).unwrap_or_default();
            lost.into_iter().chain(inside)
        };
        let mut findings: Vec<_> = paths.par_iter().flat_map_iter(of_path).collect();
        self.move_modules(&mut findings);
        findings.iter_mut().for_each(|finding| finding.works_on_old = self.works_on_old(finding));
        findings
    }

    fn works_on_old(&self, Finding { old, remedy, evidence, .. }: &Finding) -> bool {
        let has = |name: &str| self.old.index.has(name);
        remedy.as_ref().is_some_and(|Remedy { operation, to, .. }| match operation {
            Operation::MoveName => has(to),
            Operation::RenameMethod => has(&format!("{}.{to}", parent(old))),
            Operation::RenameKeyword => {
                old.split_once(' ').is_some_and(|(function, _)| has(&format!("{function} {to}")))
            }
            Operation::Replace => evidence.release == self.old.version,
            _ => *operation == Operation::PassByKeyword,
        })
    }

    /// The private names that the project may use, and those that the old modules only import.
    fn unoffered(&self) -> Vec<String> {
        let is_used = |name: &str| self.usage.is_some_and(|usage| usage.has(name));
        let modules = self.old.index.modules.iter().filter(|(name, _)| is_used(name));
        let names = modules.flat_map(|(module, it)| {
            let starred = it.stars.iter().filter_map(|other| self.old.index.modules.get(other));
            starred.chain([it]).flat_map(|it| it.names.keys()).map(move |name| (module, name))
        });
        let used = names.filter(|(_, name)| is_used(name) && !name.starts_with("__"));
        let paths = used.map(|(module, name)| format!("{module}.{name}"));
        paths.filter(|path| self.old.index.has(path)).collect()
    }

    /// A module has moved if all that it defines has gone to one module, under the same names.
    fn move_modules(&self, findings: &mut [Finding]) {
        let mut homes = FxHashMap::<String, Vec<Option<String>>>::default();
        // From the inside out, so that a package goes by its modules.
        for finding in findings.iter_mut().rev().filter(|it| !it.old.contains(' ') && self.old_paths.contains(&it.old))
        {
            let old = finding.old.clone();
            if let (None, Some(inner)) = (&finding.remedy, homes.get(&old))
                && let Some(home) = self.common_home(&old, inner)
            {
                let text = format!("In {} it has all that the old module defines.", self.new.version);
                *finding = Finding::rule(
                    &old,
                    Operation::MoveName,
                    home,
                    Evidence::new(EvidenceKind::Same, &self.new.version, text),
                );
            }
            let to =
                finding.remedy.as_ref().map(|remedy| remedy.to.clone()).filter(|to| last_part(to) == last_part(&old));
            homes.entry(parent(&old).to_owned()).or_default().push(to);
        }
    }

    fn common_home(&self, module: &str, moved: &[Option<String>]) -> Option<String> {
        self.old.index.modules.get(module)?;
        let moved: Vec<_> = moved.iter().map(Option::as_deref).collect::<Option<_>>()?;
        let has = |home: &str, path: &str| {
            let found = self.new.index.find(&format!("{home}.{}", last_part(path)));
            found.identity().is_some() && found.identity() == self.new.index.find(path).identity()
        };
        let namesakes = self.by_name.get(last_part(module)).into_iter().flatten().map(String::as_str);
        let mut homes = namesakes.chain(moved.iter().map(|path| parent(path)));
        // A name that the old module only imported may be missing there, so the module must be its like, not its parent.
        let is_like =
            |home: &str| self.new.index.modules.contains_key(home) && !self.old.index.modules.contains_key(home);
        homes.find(|home| is_like(home) && moved.iter().all(|path| has(home, path))).map(str::to_owned)
    }

    fn rule(&self, path: &str) -> Option<Finding> {
        let rule = self.by_alias(path).or_else(|| self.by_forward(path)).or_else(|| self.by_notice(path));
        rule.or_else(|| self.by_definition(path)).or_else(|| self.by_expression(path, None))
    }

    /// The notice on the name itself or on what it means, and its release.
    fn notice(&self, path: &str) -> Option<(&'a Release, String)> {
        let in_table = self.rows.get(path).filter(|(_, text)| !text.is_empty());
        let own = |release: &&'a Release| {
            let bound = release.index.binding(parent(path), last_part(path)).map(|(_, entry)| entry);
            let entries = bound.into_iter().chain(release.index.find(path).entry());
            let of_module = release.index.modules.get(path).and_then(|module| module.notice.as_ref());
            let text = entries.filter_map(|entry| entry.notice.as_ref()).chain(of_module).find(|it| !it.is_empty())?;
            Some((*release, text.clone()))
        };
        in_table.map(|(release, text)| (*release, notice::plain(text))).or_else(|| self.history.iter().find_map(own))
    }

    fn detector(&self, path: &str) -> Finding {
        let notice = self.notice(path);
        let notice = notice.as_ref().map(|(release, text)| (release.version.as_str(), text.as_str()));
        Finding::detector(
            path,
            Evidence::of_removal(&self.new.version, notice),
            self.candidates.nearest(last_part(path)),
        )
    }

    /// What the new release calls something that the release at `place` in the history has.
    pub fn survivor(&self, place: usize, found: &Found, old: &str) -> Option<String> {
        if let Found::Foreign(path) = found {
            // The project was using the other library's own thing all along.
            let is_passed_on = self.usage.is_some() && self.old.index.find(old).identity() == Some(path);
            return (is_passed_on || self.is_at_hand(path)).then(|| path.clone());
        }
        let paths = self.paths_of[place].get(found.identity()?)?;
        // The name may have been given to something else since.
        let is_alike = |path: &&String| {
            let kinds = found.entry().zip(self.new.index.find(path).entry());
            kinds.is_none_or(|(a, b)| matches!(a.kind, Kind::Class(_)) == matches!(b.kind, Kind::Class(_)))
        };
        best(old, paths.iter().filter(|path| self.survives(path)).filter(is_alike)).cloned()
    }

    /// Other libraries change too, so the new release must import the very name.
    fn is_at_hand(&self, path: &str) -> bool {
        let imports = |entry: &Entry| matches!(&entry.kind, Kind::Alias(Reference::Imported(other)) if other == path);
        match path.strip_prefix("builtins.") {
            Some(name) => BUILTIN_TYPES.contains(&name),
            None => is_public(path) && self.new.index.modules.values().any(|it| it.names.values().any(imports)),
        }
    }

    fn by_alias(&self, path: &str) -> Option<Finding> {
        self.history.iter().enumerate().find_map(|(place, release)| {
            let found = match release.index.find(path) {
                // A module that only has `from other import *`.
                Found::Module(name) if let [star] = &release.index.modules[name].stars[..] => {
                    let module = &release.index.modules[name];
                    let adds_nothing = module.notice.is_some()
                        && module.names.values().all(|it| !matches!(it.kind, Kind::Function(_) | Kind::Class(_)));
                    adds_nothing.then(|| release.index.find(star))?
                }
                Found::Foreign(same) if same == path => return None,
                found => found,
            };
            let to = self.survivor(place, &found, path)?;
            let text = format!("In {} it is another name for {to}.", release.version);
            // A variable may be assigned through its old name, and another library's name was not checked.
            let is_safe = (found.function().is_some() || found.class().is_some() || to.starts_with("builtins."))
                && self.old.index.find(path).identity().is_some()
                && self.old.index.find(path).identity() == self.old.index.find(&to).identity();
            let evidence = Evidence::new(EvidenceKind::Stated, &release.version, text);
            Some(Finding::rule(path, Operation::MoveName, to, evidence).safe_if(is_safe))
        })
    }

    fn by_forward(&self, path: &str) -> Option<Finding> {
        self.history.iter().enumerate().find_map(|(place, release)| {
            let found = release.index.find(path);
            let Found::Defined(definition) = &found else { return None };
            let (reference, how) = match &definition.entry.kind {
                Kind::Function(function) if !function.is_wrapped => {
                    (function.forward.as_ref()?, "passes its arguments to")
                }
                // An empty subclass can be an exception or a marker of its own, unless its notice points to the base.
                Kind::Class(Class { bases, is_shell: true, .. }) => {
                    let base @ Reference::Global(name) = bases[0].as_ref()? else { return None };
                    let mut words =
                        definition.entry.notice.as_ref()?.split(|it: char| !it.is_alphanumeric() && it != '_');
                    (
                        words.any(|word| word == last_part(name).trim_start_matches('_')).then_some(base)?,
                        "adds a warning to",
                    )
                }
                _ => return None,
            };
            let to = self.survivor(place, &release.index.follow(reference, definition.module), path)?;
            let text = format!("In {} it only {how} {to}.", release.version);
            let evidence = Evidence::new(EvidenceKind::Forwards, &release.version, text);
            self.fits(path, &to).then(|| Finding::rule(path, Operation::MoveName, to, evidence))
        })
    }

    /// Whether `to` is the same kind of thing, and takes the old calls, as far as both can be read.
    fn fits(&self, path: &str, to: &str) -> bool {
        let (old, new) = (self.old.index.find(path), self.new.index.find(to));
        let signatures = self.old.index.signature(&old).zip(self.new.index.signature(&new));
        let is_module = |found: &Found| matches!(found, Found::Module(_));
        signatures.is_none_or(|(old, new)| new.fits(old))
            && !(old.class().is_some() && new.function().is_some())
            && (old.identity().is_none() || is_module(&old) == is_module(&new))
    }

    /// Whether the old code calls its successor in another way than by passing its arguments on.
    pub fn does_more(&self, path: &str, successor: &str) -> bool {
        let mut functions = self.history.iter().filter_map(|release| release.index.find(path).function());
        functions.any(|function| function.forward.is_none() && function.calls.iter().any(|called| called == successor))
    }

    fn by_notice(&self, path: &str) -> Option<Finding> {
        let (release, text) = self.notice(path)?;
        let is_row = self.rows.get(path).is_some_and(|(_, text)| !text.is_empty());
        // A table may hold just the new name.
        let bare = (is_row && !text.contains(' ')).then(|| text.replace(':', "."));
        let written =
            bare.as_deref().or_else(|| notice::successor(&text))?.trim_end_matches("()").trim_start_matches('.');
        let to = if BUILTIN_TYPES.contains(&written) && text.replace('-', "").contains("builtin") {
            format!("builtins.{written}")
        } else {
            let top = path.split('.').next()?;
            let scopes =
                std::iter::successors(Some(parent(path)), |it| Some(parent(it))).take_while(|it| !it.is_empty());
            // Libraries write their own customary abbreviation, such as `np`.
            let is_abbreviation = |first: &str| {
                first.len() <= 3
                    && top.starts_with(&first[..first.ceil_char_boundary(1)])
                    && !standard::is_module(first)
            };
            let abbreviated = written.split_once('.').filter(|(first, _)| is_abbreviation(first));
            let full = written.contains('.').then(|| written.to_owned());
            let names = full.into_iter().chain(scopes.map(|scope| format!("{scope}.{written}")));
            let mut names = names.chain(abbreviated.map(|(_, rest)| format!("{top}.{rest}")));
            let is_offered = |name: &String| self.by_name.get(last_part(name)).is_some_and(|all| all.contains(name));
            names.find(|name| is_offered(name) && self.survives(name))?
        };
        let has_its_names = |old: &str| {
            let inner = self.old_paths.range(format!("{old}.")..format!("{old}/"));
            inner.into_iter().all(|name| self.survives(&format!("{to}{}", &name[old.len()..])))
        };
        let functions = self.old.index.find(path).function().zip(self.new.index.find(&to).function());
        let is_sound = self.fits(path, &to)
            && (is_row || functions.is_none_or(|(old, new)| new.keeps_names(old)))
            && !self.does_more(path, last_part(&to))
            && has_its_names(path)
            && !notice::may_differ_in_sense(last_part(path), last_part(&to));
        let evidence = match is_row {
            true => Evidence::new(
                EvidenceKind::Stated,
                &release.version,
                format!("The table of old names in {}: {text}", release.version),
            ),
            false => Evidence::of_notice(&release.version, &text),
        };
        is_sound.then(|| Finding::rule(path, Operation::MoveName, &to, evidence))
    }

    /// The same definition in another module, or the same code under another name.
    fn by_definition(&self, path: &str) -> Option<Finding> {
        let old = self.old.index.find(path);
        let (entry, version) = (old.entry()?, &self.new.version);
        let bodies: Vec<_> = self.history.iter().filter_map(|it| it.index.find(path).entry()?.body).collect();
        let likeness = |to: &String| {
            let new = self.new.index.find(to);
            // What the old release had there too was something else.
            let before = self.old.index.find(to);
            before.identity().is_none_or(|it| Some(it) == old.identity()).then_some(())?;
            let has_body = new.entry()?.body.is_some_and(|body| bodies.contains(&body));
            match (&entry.kind, &new.entry()?.kind) {
                (Kind::Function(old), Kind::Function(new)) if has_body && new.fits(old) => Some("the same code"),
                (Kind::Function(old), Kind::Function(new)) if new.fits(old) => {
                    let named = old.parameters.iter().filter(|it| !it.0.starts_with('*'));
                    (named.clone().count() >= 2 && named.into_iter().all(|it| new.takes(&it.0)))
                        .then_some("the same parameters")
                }
                // Two parts of a library may each have a constant of one name and value.
                (Kind::Value, Kind::Value)
                    if has_body && (to.starts_with(parent(path)) || path.starts_with(parent(to))) =>
                {
                    Some("the same value")
                }
                (Kind::Class(class), Kind::Class(other)) => {
                    self.has_members(class, other, &new).then_some("its members")
                }
                _ => None,
            }
        };
        let one_thing = |paths: &[&String]| {
            only(paths.iter().map(|it| self.new.index.find(it).identity().map(str::to_owned)).collect::<BTreeSet<_>>())
        };
        let mut namesakes: Vec<_> =
            self.by_name.get(last_part(path)).into_iter().flatten().filter(|to| likeness(to).is_some()).collect();
        let private = self.private_homes(path);
        if namesakes.is_empty() {
            namesakes.extend(private.iter().filter(|to| likeness(to).is_some()));
        }
        let (to, text) = if namesakes.is_empty() {
            let renamed = bodies.iter().filter_map(|body| self.added_bodies.get(body)).flatten();
            let renamed: Vec<_> = renamed.filter(|to| likeness(to) == Some("the same code")).collect();
            (one_thing(&renamed).and(best(path, renamed))?, format!("In {version} it has the old function's code."))
        } else {
            let to = one_thing(&namesakes).and(best(path, namesakes))?;
            let place = if is_public(to) { "there" } else { "only in private" };
            (to, format!("{version} has this name {place}, with {}.", likeness(to)?))
        };
        Some(Finding::rule(path, Operation::MoveName, to, Evidence::new(EvidenceKind::Same, version, text)))
    }

    /// Where the new release defines a name that the project uses, in any module.
    fn private_homes(&self, path: &str) -> Vec<String> {
        let modules = self.new.index.modules.iter().filter(|_| self.usage.is_some_and(|usage| usage.has(path)));
        let defines =
            |module: &Module| module.names.get(last_part(path)).is_some_and(|it| !matches!(it.kind, Kind::Alias(_)));
        modules.filter(|(_, module)| defines(module)).map(|(name, _)| format!("{name}.{}", last_part(path))).collect()
    }

    fn has_members(&self, old: &Class, declared: &Class, new: &Found) -> bool {
        let names: Vec<_> = old.members.keys().filter(|name| is_public(name)).collect();
        let kept = names.iter().filter(|name| self.new.index.member(new, name).entry().is_some()).count();
        let bases = |class: &Class| {
            let name = |base: &Option<Reference>| {
                if let Some(Reference::Global(it)) = base { last_part(it).to_owned() } else { String::new() }
            };
            class.bases.iter().map(name).collect::<Vec<_>>()
        };
        match names.len() {
            // Such as an exception.
            0 | 1 => kept == names.len() && !old.bases.is_empty() && bases(old) == bases(declared),
            count => 100 * kept / count >= 70,
        }
    }
}
