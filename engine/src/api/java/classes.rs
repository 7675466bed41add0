//! Where the classes that a release lacks have gone.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashMap;

use super::members::Lost;
use super::model::{Class, Flags, Member};
use super::view::{Comparison, View};
use crate::api::nearest::Candidates;
use crate::api::{Evidence, EvidenceKind, Finding, Operation, last_part, notice, only, parent};

/// With fewer members of its own, a class cannot be known by them.
const TELLING_MEMBERS: usize = 3;
const COMMON_MEMBERS: [&str; 7] = ["new", "values", "valueOf", "toString", "hashCode", "equals", "value"];

struct Search<'c, 'a> {
    comparison: &'c Comparison<'a>,
    /// The public classes that only the new release has, by their simple names.
    added: FxHashMap<&'a str, Vec<&'a str>>,
    lost: Vec<(&'a str, &'a Class)>,
}

fn telling(class: &Class) -> BTreeSet<String> {
    class.members.iter().filter(|it| !COMMON_MEMBERS.contains(&it.name.as_str())).map(Member::short_key).collect()
}

/// Fills in the comparison's moves, and gives the evidence for each.
pub fn find_moves(comparison: &mut Comparison) -> BTreeMap<String, Evidence> {
    let (old, new) = (comparison.old, comparison.new);
    let lost: Vec<_> = old.offered().filter(|(name, _)| new.public(name).is_none()).collect();
    let mut added = FxHashMap::<_, Vec<_>>::default();
    for name in new.classes.keys().filter(|name| !old.classes.contains_key(*name) && new.public(name).is_some()) {
        added.entry(last_part(name)).or_default().push(name.as_str());
    }
    let search = Search { comparison, added, lost };
    let mut moves = BTreeMap::new();
    for &(name, class) in &search.lost {
        let found = search.by_notice(name, class).or_else(|| search.by_members(name, class));
        moves.extend(found.map(|found| (name.to_owned(), found)));
    }
    let renamed = search.by_shape(&moves);
    moves.extend(renamed);
    let mut routes = FxHashMap::<_, usize>::default();
    for (from, (to, _)) in moves.iter().filter(|(from, (to, _))| last_part(from) == last_part(to)) {
        routes.entry(route(from, to)).and_modify(|count| *count += 1).or_insert(1);
    }
    // An outer class comes before those in it.
    for &(name, class) in &search.lost {
        let outer =
            moves.get(parent(name)).map(|(to, evidence)| (format!("{to}.{}", last_part(name)), evidence.clone()));
        let with_outer = outer.filter(|(to, _)| new.public(to).is_some());
        if !moves.contains_key(name) {
            let found = with_outer.or_else(|| search.by_neighbours(name, class, &routes));
            moves.extend(found.map(|found| (name.to_owned(), found)));
        }
    }
    comparison.moves = moves.iter().map(|(from, (to, _))| (from.clone(), to.clone())).collect();
    moves.into_iter().map(|(from, (_, evidence))| (from, evidence)).collect()
}

/// The starts of two names, without the end that they share: `javax` and `jakarta`.
fn route(from: &str, to: &str) -> (String, String) {
    let (mut from, mut to) = (from, to);
    while !from.is_empty() && last_part(from) == last_part(to) {
        (from, to) = (parent(from), parent(to));
    }
    (from.to_owned(), to.to_owned())
}

impl Search<'_, '_> {
    /// The share of these members that `to` has, in percent. `None` if it is another kind of class.
    fn likeness(&self, old: &Class, members: &BTreeSet<String>, to: &str) -> Option<usize> {
        let new = self.comparison.new;
        let class = new.public(to).filter(|it| it.kind() == old.kind() && it.type_parameters == old.type_parameters)?;
        (old.flags.has(Flags::ABSTRACT) || !class.flags.has(Flags::ABSTRACT)).then_some(())?;
        let has: BTreeSet<_> = new.members(to).map(|(_, member)| member.short_key()).collect();
        Some((100 * members.intersection(&has).count()).checked_div(members.len()).unwrap_or(100))
    }

    fn by_notice(&self, name: &str, class: &Class) -> Option<(String, Evidence)> {
        let (release, text) = class_notice(&self.comparison.history, name)?;
        let written = notice::successor(text)?;
        let to = release.class_meant(written, name).or_else(|| self.comparison.new.class_meant(written, name))?;
        // A class that only holds static members has a constructor by accident.
        let is_holder =
            class.members.iter().all(|it| it.is_static() || it.is_constructor()) && class.parents.len() == 1;
        let members = class.members.iter().filter(|it| !(is_holder && it.short_key() == "new()"));
        let members = members.map(Member::short_key).collect();
        // A class that was left as an empty subclass of its successor is that class, however much has changed since.
        let last = &release.classes[name];
        let is_shell = last.parents.contains(&to) && last.members.iter().all(Member::is_constructor);
        (self.likeness(class, &members, &to)? >= if is_shell { 50 } else { 75 })
            .then(|| (to, Evidence::of_notice(release.version, text)))
    }

    /// One in a dependency counts only if that is by the same makers, or is the original of a bundled copy.
    fn namesakes(&self, name: &str) -> impl Iterator<Item = &str> {
        let is_related = move |to: &&str| {
            !self.comparison.new.classes[*to].is_foreign
                || name.ends_with(to)
                || name.split('.').take(2).eq(to.split('.').take(2))
        };
        self.added.get(last_part(name)).into_iter().flatten().copied().filter(is_related)
    }

    fn same(&self, text: String) -> Evidence {
        Evidence::new(EvidenceKind::Same, self.comparison.new.version, text)
    }

    fn by_members(&self, name: &str, class: &Class) -> Option<(String, Evidence)> {
        // Many classes hold a `Builder`, so a nested class is not known by its name.
        let members =
            Some(telling(class)).filter(|it| it.len() >= if class.is_nested { TELLING_MEMBERS } else { 1 })?;
        let is_placed_alike = |to: &&str| !class.is_nested || !self.comparison.new.classes[*to].is_nested;
        let alike = self.namesakes(name).filter(is_placed_alike);
        let alike = alike.filter_map(|to| Some((to, self.likeness(class, &members, to)?)));
        let alike: Vec<_> = alike.filter(|(_, percent)| *percent >= 60).collect();
        // Of namesakes in two packages, each goes with the package of its own name.
        let keeps_package = |(to, _): &&(&str, usize)| last_part(parent(to)) == last_part(parent(name));
        let (to, percent) = only(&alike).or_else(|| only(alike.iter().filter(keeps_package)))?;
        let version = self.comparison.new.version;
        Some((
            to.to_string(),
            self.same(format!("{version} has a class of this name there, with {percent}% of its members.")),
        ))
    }

    /// A class with few members, or changed ones, goes where others of its package went.
    fn by_neighbours(
        &self,
        name: &str,
        class: &Class,
        routes: &FxHashMap<(String, String), usize>,
    ) -> Option<(String, Evidence)> {
        let members = telling(class);
        let fitting =
            || self.namesakes(name).filter(|to| self.likeness(class, &members, to).is_some_and(|it| it >= 30));
        let follows = |to: &&str| routes.get(&route(name, to)).is_some_and(|count| *count >= 2);
        let version = self.comparison.new.version;
        if let Some(to) = only(fitting().filter(follows)) {
            let (from, into) = route(name, to);
            let text = format!("{version} has a class of this name there, and others moved from {from} to {into} too.");
            return Some((to.to_owned(), self.same(text)));
        }
        // An exception or an annotation may have nothing but its parents and its constructors.
        let shape = |class: &Class| {
            let parents = class.parents.iter().map(|parent| last_part(parent).to_owned());
            parents.chain(class.members.iter().map(Member::short_key)).collect::<BTreeSet<_>>()
        };
        let is_same =
            |to: &&str| shape(class).len() > 1 && shape(class).is_subset(&shape(&self.comparison.new.classes[*to]));
        let to = only(self.namesakes(name))
            .filter(|to| !class.is_nested && fitting().any(|it| it == *to))
            .filter(is_same)?;
        Some((
            to.to_owned(),
            self.same(format!("{version} has a class of this name there, with its parents and members.")),
        ))
    }

    /// The classes that have another name, and exactly the members and parents that they had.
    fn by_shape(&self, moves: &BTreeMap<String, (String, Evidence)>) -> Vec<(String, (String, Evidence))> {
        let shape = |name: &str, class: &Class| {
            let own = |member: &Member| member.short_key().replace(last_part(name), "");
            let members: BTreeSet<_> = class.members.iter().map(own).collect();
            (class.kind(), class.type_parameters, class.parents.clone(), members)
        };
        let mut shapes = BTreeMap::<_, [Vec<&str>; 2]>::new();
        let added = self.added.values().flatten().map(|name| (1, *name, &self.comparison.new.classes[*name]));
        let lost = self.lost.iter().map(|&(name, class)| (0, name, class));
        let kept = self.comparison.old.offered().filter(|(name, _)| self.comparison.new.public(name).is_some());
        // A class that stays and has this shape too shows that the shape says little.
        for (side, name, class) in lost.chain(added).chain(kept.map(|(name, class)| (0, name, class))) {
            if telling(class).len() >= TELLING_MEMBERS {
                shapes.entry(shape(name, class)).or_default()[side].push(name);
            }
        }
        let renamed = |[from, to]: [Vec<&str>; 2]| {
            let (from, to, new) = (only(from)?, only(to)?, self.comparison.new);
            // What only overrides its parents' methods looks like each of its siblings.
            let inherited: BTreeSet<_> = new.members(to).filter(|it| it.0 != to).map(|it| it.1.short_key()).collect();
            let is_known = new.lineage(to).iter().all(|it| new.class(it).is_some())
                && telling(&new.classes[to]).difference(&inherited).count() >= TELLING_MEMBERS;
            let is_free = !moves.contains_key(from) && moves.values().all(|(taken, _)| taken != to);
            let text = format!("In {} it alone has exactly the old class's parents and members.", new.version);
            (is_known && is_free && new.public(from).is_none() && !new.classes[to].is_foreign)
                .then(|| (from.to_owned(), (to.to_owned(), self.same(text))))
        };
        shapes.into_values().filter_map(renamed).collect()
    }
}

fn class_notice<'a>(history: &[View<'a>], name: &str) -> Option<(View<'a>, &'a str)> {
    history.iter().find_map(|release| Some((*release, release.classes.get(name)?.notice.as_deref()?)))
}

/// The findings for each public class of the old release and for its members.
pub fn findings(comparison: &Comparison, mut moves: BTreeMap<String, Evidence>) -> Vec<Finding> {
    let (old, new) = (comparison.old, comparison.new);
    let candidates = Candidates::new(new.offered().map(|(name, _)| (last_part(name), name.to_owned())));
    let (lost, mut findings) = (Lost::new(comparison), Vec::new());
    for (name, class) in old.offered() {
        let (to, of_members) = (comparison.moved(name), lost.findings(name, class));
        let members = 1 + class.members.len().saturating_sub(of_members.len());
        if let Some(evidence) = moves.remove(name) {
            findings.push(Finding { members, ..Finding::rule(name, Operation::MoveType, to, evidence) });
        } else if new.public(name).is_none() {
            let notice = class_notice(&comparison.history, name).map(|(release, text)| (release.version, text));
            let mut outers = std::iter::successors(Some(parent(name)), |it| old.classes.get(*it).map(|_| parent(it)));
            let moved = outers.find_map(|it| Some(format!("{}{}", comparison.moves.get(it)?, &name[it.len()..])));
            let nearest = candidates.nearest(last_part(name));
            findings.push(Finding {
                members,
                moved,
                ..Finding::detector(name, Evidence::of_removal(new.version, notice), nearest)
            });
        }
        findings.extend(of_members);
    }
    findings
}
