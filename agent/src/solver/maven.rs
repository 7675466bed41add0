//! What else must move, or be declared, once some jars of a class path have moved.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use portwright_engine::api::link::{self, BrokenLink, Linkage};
use portwright_engine::build::{Dependency, Repositories, Scope};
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
    pub jars: &'a ReadJars,
}

/// What each jar holds and refers to, so that it is read once however many class paths have it.
#[derive(Default)]
pub struct ReadJars(Mutex<BTreeMap<PathBuf, Arc<Linkage>>>);

struct Pair<'a> {
    old: &'a ModulePath,
    new: &'a ModulePath,
}

impl<'a> Pair<'a> {
    fn has_moved(&self, jar: &Jar) -> bool {
        self.old.find(&jar.component).is_none_or(|old| old.version != jar.version)
    }

    /// Each jar in its old and in its new release.
    fn moved(&self) -> impl Iterator<Item = (&'a Jar, &'a Jar)> {
        let both = self.old.jars.iter().filter_map(|old| Some((old, self.new.find(&old.component)?)));
        both.filter(|(old, new)| old.component.compare(&old.version, &new.version).is_lt())
    }

    fn unmoved(&self) -> impl Iterator<Item = &'a Jar> {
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
        for (file, new) in &new.0 {
            let Some(old) = old.0.get(file).filter(|old| paths(old) != paths(new)) else { continue };
            let pair = Pair { old, new };
            let missing = self.lost(&pair).chain(pair.moved().filter_map(|jars| self.still_read(&pair, jars)));
            fixes.extend(missing.map(|(wanted, scope)| Fix::Declare(wanted, scope, file.clone())));
            fixes.extend(self.generators(&pair).into_iter().map(Fix::RaisePlugin));
            if seen.insert((paths(old), paths(new))) {
                let mut moves = [self.siblings(&pair), self.providers(&pair)].concat();
                if moves.is_empty() {
                    moves = self.links(&pair, &mut broken);
                }
                fixes.extend(moves.into_iter().map(Fix::Raise));
            }
        }
        broken.sort();
        broken.dedup();
        (fixes, broken)
    }

    fn linkage(&self, path: &PathBuf) -> Arc<Linkage> {
        let known = || self.jars.0.lock().expect("no panic holds the lock");
        let earlier = known().get(path).cloned();
        let linkage = earlier.unwrap_or_else(|| Arc::new(Linkage::read(path).unwrap_or_default()));
        known().entry(path.clone()).or_insert(linkage).clone()
    }

    fn broken_links(&self, class_path: &[PathBuf]) -> Vec<BrokenLink> {
        let jars: Vec<_> = class_path.par_iter().map(|path| self.linkage(path)).collect();
        link::broken_links(&Vec::from_iter(jars.iter().map(Arc::as_ref)))
    }

    /// What a release's pom says that it needs at run time.
    fn needs(&self, jar: &Jar, version: &str) -> Vec<Dependency> {
        let mut all = self.repositories.dependencies(&jar.dependency.group, &jar.dependency.artifact, version);
        all.retain(|it| !it.optional && matches!(it.scope, Scope::Compile | Scope::Runtime));
        all
    }

    fn needed_version(&self, user: &Jar, version: &str, used: &Jar) -> Option<String> {
        let Dependency { group, artifact, .. } = &used.dependency;
        self.needs(user, version).into_iter().find(|it| it.is(group, artifact))?.version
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
    fn providers(&self, pair: &Pair) -> Vec<Move> {
        let mut moves = Vec::new();
        for (old, api) in pair.moved().filter(|(old, new)| major(&old.version) != major(&new.version)) {
            let packages = old.classes().iter().filter_map(|class| Some(class.rsplit_once('.')?.0));
            let Some(root) = packages.min_by_key(|package| package.len()).map(|root| format!("{root}.")) else {
                continue;
            };
            let is_for_new = |jar: &Jar, version: &str| {
                let needed = self.needed_version(jar, version, api);
                needed.map(|needed| api.component.compare(major(&needed), major(&api.version)).is_ge())
            };
            for jar in pair.unmoved().filter(|jar| is_for_new(jar, &jar.version) == Some(false)) {
                if jar.classes().iter().any(|class| class.starts_with(&root))
                    && let Some(to) = self.lowest(jar, false, |it| is_for_new(jar, &it.version) != Some(false))
                {
                    let reason = format!("{} plugs into {} only before {}", jar.version, api.component, api.version);
                    moves.push(raise(jar, &to, reason));
                }
            }
        }
        moves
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

    /// What the code uses and nothing brings any more. A library that has only changed its packages is not brought back.
    fn lost<'p>(&self, pair: &'p Pair) -> impl Iterator<Item = (Move, Scope)> + 'p {
        let gone = pair.old.jars.iter().filter(|jar| pair.new.find(&jar.component).is_none());
        gone.filter_map(move |jar| {
            let scope = pair.new.uses(jar)?;
            let is_missing = |name: &&String| jar.offers(name) && !pair.new.jars.iter().any(|other| other.offers(name));
            let missing = pair.new.names.keys().find(is_missing)?;
            let reason = format!("the code uses {missing}, and no other dependency brings it any more");
            let scope = if jar.dependency.scope == Scope::Provided { Scope::Provided } else { scope };
            (!pair.new.jars.iter().any(|other| other.succeeds(jar)))
                .then(|| (Move { from: None, ..raise(jar, &jar.version, reason) }, scope))
        })
    }

    /// The `javax` release of an API that has moved to `jakarta`, if another jar still reads the names that the code uses.
    /// Renamed, an annotation such as `@PostConstruct` would be passed over without a word.
    fn still_read(&self, pair: &Pair, (old, new): (&Jar, &Jar)) -> Option<(Move, Scope)> {
        let former = javax_artifact(&new.dependency)?;
        let is_missing = |name: &&String| old.offers(name) && !pair.new.jars.iter().any(|jar| jar.offers(name));
        let missing = pair.new.names.keys().find(is_missing)?;
        // A library of several modules reads an annotation in one, and is used with it in another.
        let reader = pair.unmoved().find(|jar| {
            let linkage = self.linkage(&jar.path);
            old.classes().iter().any(|class| linkage.refers_to(class))
        })?;
        let to = self.releases.newest(&former).ok()?.version;
        let reason = format!(
            "the code keeps {missing}, since {} {} reads only the javax names; raise that, and then use the pack jakarta",
            reader.component, reader.version
        );
        let scope = if old.dependency.scope == Scope::Provided { Scope::Provided } else { pair.new.uses(old)? };
        Some((Move { component: former, from: None, to, reason }, scope))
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

/// The name under which Java EE published this API of Jakarta EE.
fn javax_artifact(Dependency { group, artifact, .. }: &Dependency) -> Option<Component> {
    let (group, artifact) = (group.strip_prefix("jakarta.")?, artifact.strip_prefix("jakarta.")?);
    let former = match artifact {
        "enterprise.cdi-api" => "cdi-api",
        "inject-api" => "javax.inject",
        "validation-api" => artifact,
        "xml.bind-api" => "jaxb-api",
        "xml.ws-api" => "jaxws-api",
        _ => &format!("javax.{artifact}"),
    };
    Component::maven(&format!("javax.{group}:{former}")).ok()
}

fn shown(BrokenLink { class, member, .. }: &BrokenLink) -> String {
    member
        .as_ref()
        .map_or(class.clone(), |member| format!("{class}.{}", member.split(['(', ':']).next().unwrap_or(member)))
}
