//! What else must move, or be declared, once some jars of a class path have moved.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use portwright_engine::api::link::{self, BrokenLink, Linkage};
use portwright_engine::build::{Coordinates, Dependency, Repositories, Scope};
use portwright_engine::ecosystem::Requirement;
use rayon::prelude::*;

use super::classpath::{Classpaths, Jar, ModulePath, classes_of};
use super::{Fix, Move, are_released_together, later_on, major};
use crate::releases::{Component, Missing, Part, Release, Releases};

pub struct Linking<'a> {
    pub releases: &'a Releases,
    pub repositories: &'a Repositories,
    /// The version of Java that every release must run on.
    pub runtime: &'a str,
    /// Whether a jar may go to another major version to mend a reference, which may lie in code that never runs.
    pub is_bold: bool,
    /// What a failed build of these class paths has said, or nothing.
    pub failure: &'a str,
    pub jars: &'a ReadJars,
}

/// What each jar holds and refers to, so that it is read once however many class paths have it.
#[derive(Default)]
pub struct ReadJars(Mutex<BTreeMap<PathBuf, Arc<Linkage>>>);

/// One module's class paths.
pub(super) struct Pair<'a> {
    file: &'a str,
    pub old: &'a ModulePath,
    pub new: &'a ModulePath,
}

impl<'a> Pair<'a> {
    fn has_moved(&self, jar: &Jar) -> bool {
        self.old.find(&jar.component).is_none_or(|old| old.version != jar.version)
    }

    /// Each jar in its old and in its new release.
    pub fn moved(&self) -> impl Iterator<Item = (&'a Jar, &'a Jar)> {
        let both = self.old.jars.iter().filter_map(|old| Some((old, self.new.find(&old.component)?)));
        both.filter(|(old, new)| old.component.compare(&old.version, &new.version).is_lt())
    }

    pub fn unmoved(&self) -> impl Iterator<Item = &'a Jar> {
        self.new.jars.iter().filter(|jar| !self.has_moved(jar))
    }
}

fn raise(jar: &Jar, to: &str, reason: String) -> Move {
    Move { component: jar.component.clone(), from: Some(jar.version.clone()), to: to.to_owned(), reason }
}

fn paths(module: &ModulePath) -> Vec<PathBuf> {
    module.jars.iter().map(|jar| jar.path.clone()).collect()
}

impl Linking<'_> {
    /// The next fixes, and what stays broken if there are none. One fix can call for another, so ask again after them.
    pub fn solve(&self, old: &Classpaths, new: &Classpaths) -> (Vec<Fix>, Vec<String>) {
        let (mut fixes, mut broken, mut seen) = (Vec::new(), Vec::new(), BTreeSet::new());
        let pairs = new.0.iter().filter_map(|(file, new)| Some(Pair { file, old: old.0.get(file)?, new }));
        let changed: Vec<_> = pairs.filter(|pair| pair.old.differs_from(pair.new)).collect();
        for pair in &changed {
            let absent = self.absent(pair, &changed).into_iter();
            fixes.extend(absent.map(|(wanted, scope)| Fix::Declare(wanted, scope, pair.file.to_owned())));
            fixes.extend(self.generators(pair).into_iter().map(Fix::RaisePlugin));
            if seen.insert((paths(pair.old), paths(pair.new))) {
                let mut own = Vec::from_iter(self.siblings(pair).into_iter().map(Fix::Raise));
                own.extend(self.providers(pair, &mut broken));
                if own.is_empty() {
                    own.extend(self.links(pair, &mut broken).into_iter().map(Fix::Raise));
                }
                fixes.extend(own);
            }
        }
        broken.sort();
        broken.dedup();
        (fixes, broken)
    }

    pub(super) fn linkage(&self, path: &PathBuf) -> Arc<Linkage> {
        let known = || self.jars.0.lock().expect("no panic holds the lock");
        let earlier = known().get(path).cloned();
        let linkage = earlier.unwrap_or_else(|| Arc::new(Linkage::read(path).unwrap_or_default()));
        known().entry(path.clone()).or_insert(linkage).clone()
    }

    fn broken_links(&self, class_path: &[PathBuf]) -> Vec<BrokenLink> {
        let jars: Vec<_> = class_path.par_iter().map(|path| self.linkage(path)).collect();
        link::broken_links(&Vec::from_iter(jars.iter().map(Arc::as_ref)))
    }

    /// The release of `used` that the pom of `user` asks for. What it leaves to its users counts once tests fail to link.
    fn needed_version(&self, user: &Jar, version: &str, used: &Jar) -> Option<String> {
        let all = self.repositories.dependencies(&user.dependency.group, &user.dependency.artifact, version);
        let counts = |it: &Dependency| match it.optional || it.scope == Scope::Provided {
            true => self.is_bold,
            false => !it.scope.is_test(),
        };
        all.into_iter().find(|it| it.is(&used.dependency.group, &used.dependency.artifact) && counts(it))?.version
    }

    /// Whether that release of `user` was built for an earlier major version than `used` now has.
    fn is_for_earlier(&self, user: &Jar, version: &str, used: &Jar) -> bool {
        let needed = self.needed_version(user, version, used);
        needed.is_some_and(|needed| used.component.compare(major(&needed), major(&used.version)).is_lt())
    }

    /// The first release of `user` for the major version that `used` now has, if the present one is for an earlier.
    fn first_for(&self, user: &Jar, used: &Jar) -> Option<String> {
        self.is_for_earlier(user, &user.version, used).then_some(())?;
        self.lowest(user, false, |it| !self.is_for_earlier(user, &it.version, used))
    }

    /// The lowest later release of which `holds` is true, as it then is of all after it.
    fn lowest(&self, jar: &Jar, keeps_major: bool, holds: impl Fn(&Release) -> bool) -> Option<String> {
        let mut later = later_on(self.releases, &jar.component, Some(&jar.version), self.runtime).ok()?;
        later.retain(|it| !keeps_major || major(&it.version) == major(&jar.version));
        later.last().filter(|newest| holds(newest))?;
        Some(later.swap_remove(later.partition_point(|release| !holds(release))).version)
    }

    fn siblings(&self, pair: &Pair) -> Vec<Move> {
        let follow = |jar: &Jar| {
            let (_, leader) = pair.moved().find(|(old, new)| {
                old.version == jar.version
                    && are_released_together(self.releases, &old.component, &jar.component)
                    && self.releases.release(&jar.component, &new.version).is_ok()
            })?;
            Some(raise(jar, &leader.version, format!("it is released together with {}", leader.component)))
        };
        pair.unmoved().filter_map(follow).collect()
    }

    /// A plugin that writes code for a library, as ANTLR's does, is in that library's group and had its version.
    fn generators(&self, pair: &Pair) -> Vec<Move> {
        let follow = |(artifact, version): (&String, &String)| {
            pair.moved().filter(|(old, _)| old.version == *version).find_map(|(_, leader)| {
                let component = Component::maven(&format!("{}:{artifact}", leader.dependency.group)).ok()?;
                self.releases.release(&component, &leader.version).ok()?;
                let reason = format!("it is released together with {}", leader.component);
                Some(Move { component, from: Some(version.clone()), to: leader.version.clone(), reason })
            })
        };
        pair.new.plugins.iter().filter_map(follow).collect()
    }

    /// A jar with classes in another's packages, as a logger's binding has, is found by name and so shows no broken link.
    fn providers(&self, pair: &Pair, stays_broken: &mut Vec<String>) -> Vec<Fix> {
        let mut fixes = Vec::new();
        for (old, api) in pair.moved().filter(|(old, new)| major(&old.version) != major(&new.version)) {
            let packages = old.classes().iter().filter_map(|class| Some(class.rsplit_once('.')?.0));
            let Some(root) = packages.min_by_key(|package| package.len()).map(|root| format!("{root}.")) else {
                continue;
            };
            let plugs_in = |jar: &&Jar| jar.classes().iter().any(|class| class.starts_with(&root));
            for jar in pair.new.jars.iter().filter(plugs_in).filter(|jar| self.is_for_earlier(jar, &jar.version, api)) {
                let reason = format!("{} plugs into {} only before {}", jar.version, api.component, api.version);
                let raised = self.first_for(jar, api).map(|to| Fix::Raise(raise(jar, &to, reason.clone())));
                match raised.or_else(|| self.twin_for(jar, api, &reason)) {
                    Some(fix) => fixes.push(fix),
                    None => stays_broken.push(format!("{} {reason}, and so may now be passed over", jar.component)),
                }
            }
        }
        fixes
    }

    /// A binding may come in one artifact for each major version, as `log4j-slf4j2-impl` does beside `log4j-slf4j-impl`.
    fn twin_for(&self, jar: &Jar, api: &Jar, reason: &str) -> Option<Fix> {
        let Dependency { group, artifact, .. } = &jar.dependency;
        let word = api.dependency.artifact.split('-').next().filter(|word| artifact.contains(word))?;
        let artifact = artifact.replacen(word, &format!("{word}{}", major(&api.version)), 1);
        let fetch = |twin: &Component, version: &str| Some(self.releases.file(twin, version, Part::Code).ok()?.path);
        let twin = Jar::new(Dependency { artifact, ..jar.dependency.clone() }, fetch)?;
        (!self.is_for_earlier(&twin, &twin.version, api)).then_some(())?;
        let reason = format!("{} {reason}", jar.component);
        let wanted = Move { component: twin.component, from: None, to: twin.version, reason };
        Some(Fix::Replace(wanted, Coordinates::new(group, &jar.dependency.artifact)))
    }

    fn links(&self, pair: &Pair, stays_broken: &mut Vec<String>) -> Vec<Move> {
        let key = |path: &ModulePath, it: &BrokenLink| {
            (path.jars[it.from].component.clone(), it.class.clone(), it.member.clone())
        };
        let known: BTreeSet<_> = self.broken_links(&paths(pair.old)).iter().map(|it| key(pair.old, it)).collect();
        let mut by_jar = BTreeMap::<_, Vec<_>>::new();
        for broken in self.broken_links(&paths(pair.new)).into_iter().filter(|it| !known.contains(&key(pair.new, it))) {
            by_jar.entry(broken.from).or_default().push(broken);
        }
        let mut moves = Vec::new();
        for (index, broken) in by_jar {
            let jar = &pair.new.jars[index];
            if pair.has_moved(jar) {
                moves.extend(self.too_old_for(jar, &broken, pair));
                continue;
            }
            let owner =
                |it: &BrokenLink| pair.moved().find(|(old, _)| old.classes().contains(&it.class)).map(|(_, new)| new);
            let Some((first, owner)) = broken.iter().find_map(|it| Some((it, owner(it)?))) else { continue };
            let links = |release: &Release| {
                let Ok(file) = self.releases.file(&jar.component, &release.version, Part::Code) else { return false };
                let now = self.broken_links(&[file.path, owner.path.clone()]);
                !now.iter().any(|now| now.from == 0 && now.class == first.class && now.member == first.member)
            };
            let what = format!("refers to {}, which {} {} no longer has", shown(first), owner.component, owner.version);
            match self.lowest(jar, !self.is_bold, links) {
                Some(to) => moves.push(raise(jar, &to, format!("{} {what}", jar.version))),
                None if self.needed_version(jar, &jar.version, owner).is_some() => {
                    stays_broken.push(format!("{} {} {what}", jar.component, jar.version));
                }
                None => {}
            }
        }
        moves
    }

    /// The jars that the class path has in a lower release than `user` asks for, and that lack what it refers to.
    fn too_old_for(&self, user: &Jar, broken: &[BrokenLink], pair: &Pair) -> Vec<Move> {
        let behind = |jar: &Jar| {
            let needed = self.needed_version(user, &user.version, jar);
            let needed = needed.filter(|needed| jar.component.compare(&jar.version, needed).is_lt())?;
            let classes = classes_of(&self.releases.file(&jar.component, &needed, Part::Code).ok()?.path);
            let lacking = broken.iter().find(|it| classes.contains(&it.class))?;
            let reason =
                format!("{} {} needs {}, which {} lacks", user.component, user.version, shown(lacking), jar.version);
            Some(raise(jar, &needed, reason))
        };
        pair.new.jars.iter().filter_map(behind).collect()
    }
}

/// The artifacts that a shared version has taken to a patch release which they lack, each with that line's own release.
/// Jackson's annotations have had none since 2.20.
pub fn without_patch_release(releases: &Releases, before: &BTreeMap<&str, &str>, now: &[Requirement]) -> Vec<Move> {
    let settle = |it: &Requirement| {
        let (component, version) = (Component::maven(&it.name).ok()?, it.version.as_ref()?);
        let old = before.get(&*it.name).filter(|old| *old != version)?.to_string();
        releases.release(&component, version).err().filter(|error| error.is::<Missing>())?;
        let to = releases.release(&component, version.rsplit_once('.')?.0).ok()?.version;
        Some(Move { component, from: Some(old), to, reason: format!("it has no release {version}") })
    };
    now.iter().filter(|it| !it.is_managed).filter_map(settle).collect()
}

fn shown(BrokenLink { class, member, .. }: &BrokenLink) -> String {
    member
        .as_ref()
        .map_or(class.clone(), |member| format!("{class}.{}", member.split(['(', ':']).next().unwrap_or(member)))
}
