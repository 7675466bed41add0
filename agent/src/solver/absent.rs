//! The jars that a module must declare, since it needs their classes and an upgrade no longer brings them.

use std::collections::BTreeSet;

use portwright_engine::build::{Dependency, Scope};

use super::Move;
use super::classpath::Jar;
use super::maven::{Linking, Pair};
use crate::releases::{Component, Part};
use crate::text::regex;

/// The scope that `jar` had, if the server or the user was to bring it, and otherwise `needed`.
fn scope_like(jar: &Jar, needed: Scope) -> Scope {
    if jar.dependency.scope == Scope::Provided { Scope::Provided } else { needed }
}

fn declared(jar: &Jar, reason: String) -> Move {
    Move { component: jar.component.clone(), from: None, to: jar.version.clone(), reason }
}

/// The classes that could not be loaded, by the text of a failure.
fn unloaded_classes(failure: &str) -> BTreeSet<String> {
    let complaint = regex(r"(?:NoClassDefFoundError|ClassNotFoundException): ((?:\w+[./])+[\w$]+)");
    complaint.captures_iter(failure).map(|found| found[1].replace('/', ".")).collect()
}

impl Linking<'_> {
    /// `all` are the class paths of every module that has changed.
    pub(super) fn absent(&self, pair: &Pair, all: &[Pair]) -> Vec<(Move, Scope)> {
        let mut found: Vec<_> = pair.old.jars.iter().filter_map(|jar| self.lost(pair, jar)).collect();
        for jars in pair.moved() {
            found.extend(self.still_read(pair, jars, all).or_else(|| self.split_off(pair, jars)));
        }
        found.extend(self.unloaded(pair));
        found
    }

    /// A jar that the code uses, and that is gone or now only there for the tests.
    /// A library that has only changed its packages is not brought back.
    fn lost(&self, pair: &Pair, old: &Jar) -> Option<(Move, Scope)> {
        pair.new.unread.iter().all(|it| !it.is(&old.dependency.group, &old.dependency.artifact)).then_some(())?;
        let is_no_older = |now: &&Jar| old.component.compare(&now.version, &old.version).is_ge();
        let jar = pair.new.find(&old.component).filter(is_no_older).unwrap_or(old);
        let missing = pair.new.missing_of(jar).filter(|_| pair.old.missing_of(old).is_none())?;
        let is_succeeded = |other: &Jar| other.component != jar.component && other.succeeds(jar);
        let reason = format!("the code uses {missing}, and no other dependency brings it any more");
        let wanted = (declared(jar, reason), scope_like(old, pair.new.uses(jar)?));
        (!pair.new.jars.iter().any(is_succeeded)).then_some(wanted)
    }

    /// The jars that a release's pom names and leaves to its users, and that the class path lacks.
    fn left_to_users<'l>(&'l self, pair: &'l Pair, user: &Jar) -> impl Iterator<Item = Jar> + 'l {
        let all = self.repositories.dependencies(&user.dependency.group, &user.dependency.artifact, &user.version);
        let is_left = |it: &Dependency| !it.scope.is_test() && (it.optional || it.scope == Scope::Provided);
        all.into_iter().filter(is_left).filter_map(|dependency| {
            let fetch = |component: &Component, version: &str| {
                let is_new = pair.new.find(component).is_none();
                Some(is_new.then(|| self.releases.file(component, version, Part::Code))?.ok()?.path)
            };
            Jar::new(dependency, fetch)
        })
    }

    /// The artifact to which a library has moved classes that the code uses, under the same names.
    fn split_off(&self, pair: &Pair, (old, new): (&Jar, &Jar)) -> Option<(Move, Scope)> {
        pair.new.missing_of(old)?;
        self.left_to_users(pair, new).find_map(|jar| {
            let missing = pair.new.missing_of(&jar).filter(|name| old.offers(name))?;
            let reason = format!("the code uses {missing}, which has moved there from {}", new.component);
            Some((declared(&jar, reason), scope_like(new, pair.new.uses(&jar)?)))
        })
    }

    /// The jars that have a class which a failed test could not load.
    fn unloaded(&self, pair: &Pair) -> Vec<(Move, Scope)> {
        let mut lacking = unloaded_classes(self.failure);
        lacking.retain(|class| pair.new.jars.iter().all(|jar| !jar.classes().contains(class)));
        let mut found = Vec::new();
        let mut try_jar = |jar: &Jar, scope: Scope, lacking: &mut BTreeSet<String>, cause: String| {
            let held: Vec<_> = lacking.extract_if(.., |class| jar.classes().contains(class)).collect();
            let reason = held.first().map(|class| format!("the tests cannot load {class}, {cause}"));
            found.extend(reason.map(|reason| (declared(jar, reason), scope.max(Scope::Runtime))));
        };
        for gone in pair.old.jars.iter().filter(|jar| pair.new.find(&jar.component).is_none()) {
            if !lacking.is_empty() && !pair.new.jars.iter().any(|other| other.succeeds(gone)) {
                try_jar(gone, gone.dependency.scope, &mut lacking, "which no dependency brings any more".to_owned());
            }
        }
        for (_, user) in pair.moved() {
            if lacking.is_empty() {
                break;
            }
            for jar in self.left_to_users(pair, user) {
                let cause = format!("which {} {} leaves to its users", user.component, user.version);
                try_jar(&jar, user.dependency.scope, &mut lacking, cause);
            }
        }
        found
    }

    /// The `javax` release of an API that has moved to `jakarta`, if another jar still reads the names that the code uses.
    /// Renamed, an annotation such as `@PostConstruct` would be passed over without a word.
    fn still_read(&self, pair: &Pair, (old, new): (&Jar, &Jar), all: &[Pair]) -> Option<(Move, Scope)> {
        let former = javax_artifact(&new.dependency)?;
        let missing = pair.new.missing_of(old)?;
        // One module's annotations may be read by a jar that only another module has.
        let reader = all.iter().flat_map(Pair::unmoved).find(|jar| {
            let linkage = self.linkage(&jar.path);
            old.classes().iter().any(|class| linkage.refers_to(class))
        })?;
        let to = self.releases.newest(&former).ok()?.version;
        let reason = format!(
            "the code keeps {missing}, since {} {} reads only the javax names; raise that, and then use the pack jakarta",
            reader.component, reader.version
        );
        Some((Move { component: former, from: None, to, reason }, scope_like(old, pair.new.uses(old)?)))
    }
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
