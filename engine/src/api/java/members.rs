//! What to write for the members that a release lacks.

use std::sync::LazyLock;

use regex::Regex;
use rustc_hash::{FxHashMap, FxHashSet};

use super::inline::{self, holes};
use super::model::{CONSTRUCTOR, Class, Flags, Member};
use super::sources::fits;
use super::view::{Comparison, Owned, View};
use crate::api::nearest::Candidates;
use crate::api::{Evidence, EvidenceKind, Finding, Operation, last_part, notice, only, parent, regex};

static SETTINGS: LazyLock<Regex> = LazyLock::new(|| regex("(Options|Config|Configuration|Settings)$"));

pub struct Lost<'c, 'a> {
    comparison: &'c Comparison<'a>,
    /// The new release's static members that the old one lacks, by their bodies.
    added_statics: FxHashMap<u64, Vec<Owned<'a>>>,
}

/// A member of the old release, as it is reached through one class.
#[derive(Clone, Copy)]
pub struct Subject<'s> {
    pub class: &'s str,
    /// What the new release calls the class, which may be gone.
    pub new_class: &'s str,
    pub owner: &'s str,
    pub member: &'s Member,
}

impl<'s> Subject<'s> {
    pub fn name(self) -> String {
        format!("{} {}", self.class, self.member.key())
    }

    /// The member as each release that has it declares it, from the latest.
    pub fn history(self, comparison: &Comparison<'s>) -> impl Iterator<Item = (View<'s>, &'s Member)> {
        comparison.history.iter().filter_map(move |release| {
            let is_same = |it: &&Member| it.name == self.member.name && it.parameters == self.member.parameters;
            Some((*release, release.classes.get(self.owner)?.members.iter().find(is_same)?))
        })
    }

    /// The rule that only gives it another name.
    pub fn renamed(self, class: &Class, to: &str, evidence: Evidence) -> Finding {
        let (old, operation) = match self.member.is_field() {
            true => (self.name(), Operation::RenameField),
            false if class.flags.has(Flags::ANNOTATION) => {
                (format!("{} {}", self.class, self.member.name), Operation::RenameAttribute)
            }
            false => (self.name(), Operation::RenameMethod),
        };
        Finding::rule(old, operation, to, evidence)
    }
}

impl<'c, 'a> Lost<'c, 'a> {
    pub fn new(comparison: &'c Comparison<'a>) -> Self {
        let mut added_statics = FxHashMap::<_, Vec<_>>::default();
        for (name, class) in comparison.new.offered() {
            let before = comparison.old.classes.get(name).map_or(&[][..], |class| &class.members);
            for member in class.members.iter().filter(|it| it.is_static() && it.flags.has(Flags::PUBLIC)) {
                if let Some(body) = member.body.filter(|_| before.iter().all(|old| old.name != member.name)) {
                    added_statics.entry(body).or_default().push((name, member));
                }
            }
        }
        Self { comparison, added_statics }
    }

    /// Of a class that is gone, only the static members that have a rule are listed.
    pub fn findings(&self, name: &'a str, class: &'a Class) -> Vec<Finding> {
        let (comparison, new_class) = (self.comparison, self.comparison.moved(name));
        let (old, new) = (comparison.old, comparison.new);
        let subject = |(owner, member)| Subject { class: name, new_class: &new_class, owner, member };
        if new.public(&new_class).is_none() {
            let statics = class.members.iter().filter(|member| member.is_static());
            return statics.filter_map(|member| self.rule(subject((name, member)), class, &[])).collect();
        }
        let (lineage, offered) = (new.lineage(&new_class), Vec::from_iter(new.members(&new_class)));
        let mut by_name = FxHashMap::<_, Vec<_>>::default();
        offered.iter().for_each(|(_, member)| by_name.entry(member.name.as_str()).or_default().push(*member));
        // What comes through a parent that stays one is that parent's to lose.
        let stays = |parent: &&str| old.public(parent).is_some() && lineage.contains(&&*comparison.moved(parent));
        let staying: FxHashSet<_> =
            old.lineage(name).into_iter().skip(1).filter(stays).flat_map(|it| old.lineage(it)).collect();
        let is_now_abstract =
            !class.flags.has(Flags::ABSTRACT) && new.class(&new_class).is_some_and(|it| it.flags.has(Flags::ABSTRACT));
        let has_unseen_parent = lineage.iter().any(|parent| new.class(parent).is_none());

        let (mut findings, mut seen) = (Vec::new(), FxHashSet::default());
        for (owner, member) in old.members(name).filter(|(owner, _)| !staying.contains(owner)) {
            let namesakes = by_name.get(member.name.as_str()).map_or(&[][..], Vec::as_slice);
            let is_for_subclasses =
                !member.flags.has(Flags::PUBLIC) || member.is_constructor() && class.flags.has(Flags::ABSTRACT);
            let is_visible = |it: &&&Member| it.flags.has(Flags::PUBLIC) || is_for_subclasses;
            let mut callable: Vec<_> =
                namesakes.iter().filter(is_visible).filter(|it| comparison.takes_arguments(it, member)).collect();
            callable.sort_by_key(|it| it.parameters != member.parameters);
            if !seen.insert((&member.name, &member.parameters)) {
                continue;
            }
            let subject = subject((owner, member));
            if member.is_constructor() && is_now_abstract {
                let evidence = Evidence::new(
                    EvidenceKind::None,
                    new.version,
                    format!("In {} the class is abstract.", new.version),
                );
                findings.push(Finding::detector(subject.name(), evidence, Vec::new()));
            } else if let Some(survivor) = callable.first() {
                findings.extend(self.change(subject, survivor));
            } else if let Some(rule) = self.rule(subject, class, &offered) {
                findings.push(rule);
            } else if !has_unseen_parent || member.is_constructor() || member.is_deprecated || !namesakes.is_empty() {
                findings.push(self.detector(subject, &offered));
            }
        }
        findings
    }

    /// For a member that is still there, and that its callers may not compile against.
    fn change(&self, subject: Subject, new: &Member) -> Option<Finding> {
        let (comparison, old) = (self.comparison, subject.member);
        let is_known = comparison
            .new
            .lineage(&new.result)
            .iter()
            .all(|it| !it.contains('.') || comparison.new.class(it).is_some());
        let may_fit = new.generic_result.as_deref() == Some("T;")
            || !is_known && last_part(&new.result) != last_part(&old.result);
        let what = if old.is_static() && !new.is_static() {
            "it is no longer static".to_owned()
        } else if !may_fit && !comparison.gives_result(&new.result, old) {
            format!("it gives {}, not {}", new.result, old.result)
        } else {
            format!("it throws the checked {}", comparison.new_exception(new, old)?)
        };
        let version = comparison.new.version;
        let evidence = Evidence::new(EvidenceKind::None, version, format!("In {version} {what}."));
        Some(Finding::detector(subject.name(), evidence, Vec::new()))
    }

    fn detector(&self, subject: Subject, offered: &[Owned]) -> Finding {
        let notice =
            subject.history(self.comparison).find_map(|(release, it)| Some((release.version, it.notice.as_deref()?)));
        let mut seen = FxHashSet::default();
        let distinct =
            offered.iter().map(|(_, it)| (it.name.as_str(), it.key())).filter(|(_, key)| seen.insert(key.clone()));
        let nearest = Candidates::new(distinct).nearest(&subject.member.name);
        Finding::detector(subject.name(), Evidence::of_removal(self.comparison.new.version, notice), nearest)
    }

    fn rule(&self, subject: Subject, class: &Class, offered: &[Owned]) -> Option<Finding> {
        inline::rule(self.comparison, subject, class)
            .or_else(|| self.by_notice(subject, class))
            .or_else(|| self.by_body(subject, class, offered))
            .or_else(|| self.with_default_settings(subject, offered))
    }

    fn by_notice(&self, subject: Subject, class: &Class) -> Option<Finding> {
        let (comparison, old) = (self.comparison, subject.member);
        let (release, last) = subject.history(comparison).find(|(_, member)| member.notice.is_some())?;
        let text = last.notice.as_deref()?;
        let written = notice::successor(text)?;
        let (path, list) =
            written.split_once('(').map_or((written, None), |(path, list)| (path, list.strip_suffix(')')));
        let (owner, name) = path.split_once('#').unwrap_or((parent(path), last_part(path)));
        let owner = match owner {
            "" => subject.new_class.to_owned(),
            _ => comparison.moved(&release.class_meant(owner, subject.owner)?),
        };
        let name = if name == last_part(&owner) { CONSTRUCTOR } else { name };
        comparison.new.public(&owner)?;

        // `fresh()` may mean any overload. A list of anything but types, such as `(x, true)`, fits none.
        let list: Option<Vec<_>> = list.filter(|list| !list.is_empty()).map(|list| list.split(',').collect());
        let is_meant = |member: &Member| {
            let is_listed =
                |(written, has): (&&str, &String)| fits(written.split_whitespace().next().unwrap_or(""), has);
            let has = member.parameters();
            list.as_ref().is_none_or(|list| list.len() == has.len() && list.iter().zip(has).all(is_listed))
        };
        let is_own = comparison.new.lineage(subject.new_class).contains(&owner.as_str());
        let searched = if is_own && name != CONSTRUCTOR { subject.new_class } else { &owner };
        let fits = |new: &Member| {
            let is_same_number = |(old, new): (&String, &String)| old.contains('.') || old == new;
            (comparison.takes_arguments(new, old) || old.is_field() && old.is_static() && written.contains('('))
                && new.parameters().len() == old.parameters().len()
                && old.parameters().iter().zip(new.parameters()).all(is_same_number)
                && (new.flags.has(Flags::PUBLIC) || is_own && !old.flags.has(Flags::PUBLIC))
        };
        let (_, new) = comparison.new.members(searched).find(|(_, it)| it.name == name && is_meant(it) && fits(it))?;
        let result = if new.is_constructor() { &owner } else { &new.result };
        let gives_result = match old.is_constructor() {
            true => comparison.new.converts(result, subject.new_class),
            false => comparison.gives_result(result, old) && inline::has_same_generics(comparison, new, old),
        };
        // The old body calls the successor and does more, so a call of the successor alone would differ.
        let does_more = last.calls.iter().any(|called| called == name) && !inline::only_passes_on(last, name);
        let is_sound = gives_result
            && !does_more
            && !notice::may_differ_in_sense(&old.name, name)
            && comparison.new_exception(new, old).is_none();
        let evidence = is_sound.then(|| Evidence::of_notice(release.version, text))?;
        if is_own
            && old.is_field() == new.is_field()
            && !old.is_constructor()
            && !new.is_constructor()
            && (new.is_static() || !old.is_static())
        {
            return (name != old.name).then(|| subject.renamed(class, name, evidence));
        }
        let is_free = |member: &Member| member.is_static() || member.is_constructor();
        (is_free(old) && is_free(new)).then(|| self.elsewhere(subject, (&owner, new), evidence))?
    }

    /// The rule that passes the same arguments to a static member or a constructor of another class.
    fn elsewhere(&self, subject: Subject, (owner, new): Owned, evidence: Evidence) -> Option<Finding> {
        let arguments = if new.is_field() { String::new() } else { format!("({})", holes(new.parameters().len())) };
        let head = match new.is_constructor() {
            true => inline::creation(self.comparison.new, owner)?,
            false => format!("{{{{{owner}}}}}.{}", new.name),
        };
        // A field that is assigned must stay the same variable.
        let is_constant = !subject.member.is_field() || subject.member.flags.has(Flags::FINAL);
        is_constant.then(|| Finding::rule(subject.name(), Operation::Inline, head + &arguments, evidence))
    }

    fn by_body(&self, subject: Subject, class: &Class, offered: &[Owned]) -> Option<Finding> {
        let (comparison, old) = (self.comparison, subject.member);
        let (release, last) = subject.history(comparison).next().filter(|_| !old.is_constructor())?;
        let has_same_code = |new: &Member| {
            [old.body, last.body].contains(&new.body)
                && new.body.is_some()
                && new.is_static() == old.is_static()
                && new.flags.has(Flags::PUBLIC) >= old.flags.has(Flags::PUBLIC)
                && (&new.parameters, &new.result) == (&old.parameters, &old.result)
                && comparison.new_exception(new, old).is_none()
        };
        let (version, what) = (comparison.new.version, if old.is_field() { "value" } else { "code" });
        let text = format!("In {version} it has the same {what} as the old member has in {}.", release.version);
        let evidence = Evidence::new(EvidenceKind::Same, version, text);
        let is_added = |new: &Member| class.members.iter().all(|it| it.name != new.name);
        if let Some((_, new)) = only(offered.iter().filter(|(_, new)| has_same_code(new) && is_added(new))) {
            return Some(subject.renamed(class, &new.name, evidence));
        }
        let moved = self.added_statics.get(&last.body?)?.iter();
        self.elsewhere(subject, *only(moved.filter(|(_, new)| new.name == old.name && has_same_code(new)))?, evidence)
    }

    /// A constructor that now takes the library's settings too, whose own constructor gives the defaults.
    fn with_default_settings(&self, subject: Subject, offered: &[Owned]) -> Option<Finding> {
        let (comparison, old) = (self.comparison, subject.member);
        let given: Vec<_> = old.parameters().iter().map(|name| comparison.moved(name)).collect();
        let settings = |(_, new): &Owned| {
            let (added, same) = new.parameters().split_last().filter(|_| new.is_constructor())?;
            let class = comparison.new.public(added).filter(|it| !it.is_foreign && SETTINGS.is_match(added))?;
            let has_defaults = |it: &Member| it.key() == "new()" && it.flags.has(Flags::PUBLIC) && it.throws.is_empty();
            let fits = same == given && new.flags == old.flags && comparison.new_exception(new, old).is_none();
            (fits && class.members.iter().any(has_defaults)).then(|| inline::creation(comparison.new, added))?
        };
        let creation =
            only(offered.iter().filter_map(settings)).filter(|_| old.is_constructor() && !old.is_varargs())?;
        let version = comparison.new.version;
        let text = format!("In {version} the same constructor also takes settings, which have defaults.");
        let to = format!("{}{}{creation}()", holes(given.len()), if given.is_empty() { "" } else { ", " });
        Some(Finding::rule(
            subject.name(),
            Operation::ChangeArguments,
            to,
            Evidence::new(EvidenceKind::Same, version, text),
        ))
    }
}
