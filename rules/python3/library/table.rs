//! What became of each name of an earlier Python's library. `replacements.txt` describes the format.

use std::sync::{LazyLock, OnceLock};

use portwright_engine::language::PYTHON;
use portwright_engine::language::python::aim;
use portwright_engine::{Project, Template, Text};
use rustc_hash::FxHashMap;

use super::removals::{self, Kind};
use crate::python3::dialect::{Evidence, is_on_3};
use crate::python3::tokens;

/// For the rules that ask only what Python 2 had, which is the same whichever Python 3 they go to.
pub(super) static TABLE: LazyLock<&Table> = LazyLock::new(|| Table::between(false, FIRST_AIM));

const FIRST_AIM: u32 = 12;
/// No later version has rows of its own.
const MOST_AIMS: usize = 16;
/// After this, a line says where its replacement differs.
const CORNER: &str = " # ";

pub(super) enum Replacement {
    /// A module's new names, the main one first.
    Modules(Vec<&'static str>),
    Name(&'static str),
    /// Few are ever used, so each is parsed only then.
    Code(Box<LazyLock<Template, Box<dyn FnOnce() -> Template + Send>>>),
    /// A function or class of `helpers.txt`, which is written into the file.
    Helper(&'static str),
    /// Another rule ports or reports its uses.
    OwnRule,
    /// The call was only needed on Python 2.
    Nothing,
    /// With advice, or with none.
    Gone(&'static str),
}

pub(super) struct Fate {
    pub replacement: Replacement,
    pub needs_review: bool,
}

#[derive(Default)]
pub(super) struct Change {
    /// `None` if the name is still there, and only some calls of it change.
    pub plain: Option<Fate>,
    /// By the arguments that they take: `$A` is one, `$$$A` the rest, and other text stands for itself.
    pub calls: Vec<(Vec<&'static str>, Fate)>,
}

impl Change {
    pub fn replacement(&self) -> Option<&Replacement> {
        self.plain.as_ref().map(|fate| &fate.replacement)
    }
}

pub(super) struct Table {
    to: u32,
    from_3: bool,
    packages: FxHashMap<&'static str, Package>,
}

/// A run asks about few packages, so the lines of each are read only then.
#[derive(Default)]
struct Package {
    removed: Vec<&'static str>,
    replaced: Vec<&'static str>,
    changes: OnceLock<Changes>,
}

/// By the old dotted name.
#[derive(Default)]
struct Changes(FxHashMap<String, Change>);

fn lines(text: &'static str) -> impl Iterator<Item = &'static str> {
    text.lines().filter(|line| !line.is_empty() && !line.starts_with('#'))
}

fn replacements() -> impl Iterator<Item = &'static str> {
    lines(include_str!("replacements.txt"))
}

fn old_name(line: &str) -> &str {
    line.trim_start_matches("module ").split([' ', '(', ':']).next().unwrap_or(line)
}

impl Changes {
    fn add(&mut self, line: &'static str) {
        let gone = || Some(Fate { replacement: Replacement::Gone(""), needs_review: false });
        let (is_module, line) = line.strip_prefix("module ").map_or((false, line), |rest| (true, rest));
        let Some((old, new)) = line.split_once(" => ").or(line.split_once(" ~> ")) else {
            match line.split_once(": ") {
                Some((module, names)) => {
                    names.split(' ').for_each(|name| self.at(format!("{module}.{name}")).plain = gone())
                }
                None => self.at(line.to_owned()).plain = gone(),
            }
            return;
        };
        let new = new.split_once(CORNER).map_or(new, |(new, _)| new);
        let (name, parameters) = old.strip_suffix(')').and_then(|call| call.split_once('(')).unzip();
        let name = name.unwrap_or(old);
        let code =
            |text: String| Replacement::Code(Box::new(LazyLock::new(Box::new(move || Template::new(PYTHON, &text)))));
        let fate = |replacement| Fate { replacement, needs_review: line.contains(" ~> ") };
        let change = self.at(name.to_owned());
        let replacement = if let Some(advice) = new.strip_prefix("! ") {
            Replacement::Gone(advice)
        } else if let Some(helper) = new.strip_prefix("helper ") {
            Replacement::Helper(helper)
        } else if new.starts_with("rule ") {
            Replacement::OwnRule
        } else if let Some(method) = new.strip_prefix("builtins.str.") {
            change.calls.push((vec!["$S", "$$$A"], fate(code(format!("$S.{method}($$$A)")))));
            code(format!("str.{method}"))
        } else {
            match new.strip_prefix('`').map(|rest| rest.trim_end_matches('`')) {
                Some("pass") => Replacement::Nothing,
                Some(text) => code(text.to_owned()),
                None if is_module => Replacement::Modules(new.split(' ').collect()),
                None => Replacement::Name(new),
            }
        };
        match parameters {
            Some(list) => {
                change.calls.push((list.split(", ").filter(|each| !each.is_empty()).collect(), fate(replacement)))
            }
            None => change.plain = Some(fate(replacement)),
        }
    }

    fn at(&mut self, name: String) -> &mut Change {
        self.0.entry(name).or_default()
    }
}

impl Table {
    pub fn of(project: &Project) -> &'static Self {
        Self::between(is_on_3(project), aim(project))
    }

    /// What is not in Python 3 of the minor version `to`. With `from_3`, only what an earlier Python 3 had.
    pub fn between(from_3: bool, to: u32) -> &'static Self {
        static ALL: [[OnceLock<Table>; MOST_AIMS]; 2] = [const { [const { OnceLock::new() }; MOST_AIMS] }; 2];
        let place = (to.saturating_sub(FIRST_AIM) as usize).min(MOST_AIMS - 1);
        ALL[usize::from(from_3)][place].get_or_init(|| Self::load(from_3, to))
    }

    fn load(from_3: bool, to: u32) -> Self {
        let mut packages = FxHashMap::<_, Package>::default();
        let of_3 = removals::up_to(to).filter(|row| row.kind == Kind::Names).map(|row| row.line);
        for line in of_3.chain(lines(if from_3 { "" } else { include_str!("removed.txt") })) {
            packages.entry(package_of(old_name(line))).or_default().removed.push(line);
        }
        replacements().for_each(|line| packages.entry(package_of(old_name(line))).or_default().replaced.push(line));
        Self { to, from_3, packages }
    }

    fn is_due(&self, replacement: &str) -> bool {
        removals::left_in(old_name(replacement)).map_or(!self.from_3, |minor| minor <= self.to)
    }

    /// Those in the package of this dotted name.
    fn changes_near(&self, name: &str) -> Option<&FxHashMap<String, Change>> {
        let Package { removed, replaced, changes } = self.packages.get(package_of(name))?;
        let Changes(changes) = changes.get_or_init(|| {
            let mut changes = Changes::default();
            removed.iter().chain(replaced.iter().filter(|line| self.is_due(line))).for_each(|line| changes.add(line));
            // A name of Python 2 may have moved to one that has left since.
            for fate in changes.0.values_mut().filter_map(|change| change.plain.as_mut()) {
                let has_left = |new| removals::left_in(new).is_some_and(|minor| minor <= self.to);
                if matches!(fate.replacement, Replacement::Name(new) if has_left(new)) {
                    fate.replacement = Replacement::Gone("");
                }
            }
            changes
        });
        (!changes.is_empty()).then_some(changes)
    }

    pub fn get(&self, name: &str) -> Option<&Change> {
        self.changes_near(name)?.get(name)
    }

    /// Whether anything in the package of this dotted name changed. Those that need types have rules of their own.
    pub fn knows_package(&self, name: &str) -> bool {
        !matches!(package_of(name), "itertools" | "StringIO" | "cStringIO" | "builtins")
            && self.changes_near(name).is_some()
    }

    /// Whether a file may use a name that changed, by its text alone. It spares most files of Python 3 a parse.
    pub fn may_concern(&self, text: &Text) -> bool {
        let mut searched = Vec::new();
        Evidence::kept(text).imports().iter().filter(|import| self.knows_package(&import.name)).any(|import| {
            let binding @ (local, meaning) = import.binding();
            let is_inside = |name: &String| name.strip_prefix(meaning).is_some_and(|rest| rest.starts_with('.'));
            let is_worth_a_search = !searched.contains(&binding)
                && self.changes_near(meaning).is_some_and(|changes| changes.keys().any(is_inside));
            searched.extend(is_worth_a_search.then_some(binding));
            let is_changed = |attributes: String| self.find(&format!("{meaning}{attributes}")).is_some();
            import.name.ends_with('*')
                || self.find(&import.name).is_some()
                || (is_worth_a_search && tokens::attributes_after(local, text).any(is_changed))
        })
    }

    /// The change of the longest part of a dotted name that has one, with the rest of the name.
    pub fn find<'n>(&self, name: &'n str) -> Option<(&Change, &'n str)> {
        let ends = std::iter::once(name.len()).chain(name.rmatch_indices('.').map(|(at, _)| at));
        // `urllib` changed, but it is also the package of Python 3's modules.
        let is_new = name
            .strip_prefix("urllib.")
            .is_some_and(|rest| matches!(package_of(rest), "parse" | "request" | "error" | "response" | "robotparser"));
        ends.filter(|&end| !is_new || end > "urllib".len())
            .find_map(|end| Some((self.get(&name[..end])?, &name[end..])))
    }

    /// The dotted name that a module or a member now has, where it only moved.
    pub fn new_name(&self, name: &str) -> Option<String> {
        let (change, rest) = self.find(name)?;
        match change.replacement()? {
            Replacement::Modules(homes) => Some(format!("{}{rest}", homes[0])),
            Replacement::Name(new) if change.calls.is_empty() || new.starts_with("builtins.") => {
                Some(format!("{}{rest}", new.replace('#', ".")))
            }
            _ => None,
        }
    }

    /// Why a name that left is a leftover.
    pub fn gone(&self, name: &str, advice: &str) -> String {
        let name = name.trim_start_matches("builtins.");
        format!("`{name}` is not in Python 3.{}{}{advice}", self.to, if advice.is_empty() { "" } else { "; " })
    }

    /// The builtins that have a change.
    pub fn builtins(&self) -> impl Iterator<Item = &str> {
        self.changes_near("builtins").into_iter().flatten().filter_map(|(name, _)| name.strip_prefix("builtins."))
    }

    /// The corners of the builtins, or of all else, as one text.
    pub fn corners(&self, of_builtins: bool) -> String {
        let corners = replacements().filter_map(|line| {
            let (_, corner) = line.split_once(CORNER).filter(|_| self.is_due(line))?;
            Some((old_name(line), corner))
        });
        let chosen = corners.filter(|(name, _)| name.starts_with("builtins.") == of_builtins);
        let listed: Vec<_> =
            chosen.map(|(name, corner)| format!("`{}`: {corner}", name.trim_start_matches("builtins."))).collect();
        format!("These edits are graded review. {}.", listed.join("; "))
    }
}

pub(super) fn package_of(name: &str) -> &str {
    name.split_once('.').map_or(name, |(package, _)| package)
}
