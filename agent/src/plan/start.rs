//! Decides which version of its runtime a project is on, where its files say several things or nothing.

use anyhow::Result;
use jiff::civil::Date;
use portwright_engine::Project;
use portwright_engine::base::version::is_below;
use portwright_engine::ecosystem::{self, Ecosystem, Statement};
use portwright_engine::rule::Upgrade;
use portwright_rules::python3::Census;

use super::lifecycles;
use crate::runtime::Need;

pub(super) const PYTHON2: &str = "2.7";
const FIRST_PYTHON3: &str = "3.6";
/// Each that fails costs a build.
const MOST_RUNTIMES: usize = 3;

#[derive(Debug, Clone)]
pub struct Start {
    pub ecosystem: Ecosystem,
    pub version: String,
    /// The file that was believed.
    pub path: Option<String>,
    pub reason: String,
    pub statements: Vec<Statement>,
    /// What to try if the baseline fails on `version`.
    others: Vec<String>,
}

/// What is known beside the project's files.
#[derive(Clone, Copy)]
pub struct Hints<'h> {
    /// The version that the user states. For Python it may be just `3`.
    pub stated: Option<&'h str>,
    /// The upgrade of the runtime that is asked for. A project that states no version is taken to be able to make it.
    pub upgrade: Option<&'h Upgrade>,
    /// That of the commit.
    pub day: Date,
    /// Whether code that both Python 2 and 3 can run is taken for Python 2.
    pub presumes_python2: bool,
}

impl Start {
    pub fn find(project: &Project, ecosystem: Ecosystem, hints: Hints) -> Self {
        let statements = ecosystem::statements(project, ecosystem);
        let lifecycle = &lifecycles::ALL[ecosystem.runtime()];
        let mut plausible = Statement::plausible(&statements);
        let start = |version: &str, path: Option<&String>, reason: &str, others: Vec<&str>| Self {
            ecosystem,
            version: version.to_owned(),
            path: path.cloned(),
            reason: reason.to_owned(),
            statements: statements.clone(),
            others: others.into_iter().map(str::to_owned).collect(),
        };
        if let Some(stated) = hints.stated.filter(|stated| *stated != "3") {
            return start(stated, None, "--from states it", Vec::new());
        }
        let upgrade = hints.upgrade.filter(|upgrade| upgrade.component == ecosystem.runtime());
        let can_start = |version: &&str| {
            upgrade.is_none_or(|it| {
                is_below(version, &it.to.0) && it.from.iter().all(|from| from.contains(version) == Some(true))
            })
        };
        let guesses: Vec<_> = lifecycle.runnable().map(|line| &*line.version).filter(can_start).collect();
        let by_date = lifecycle.usual_on(hints.day);
        let not_later = guesses.iter().rfind(|guess| !is_below(by_date, guess));
        let (mut usual, mut last) = (*not_later.or(guesses.first()).unwrap_or(&by_date), None);
        if ecosystem == Ecosystem::Python {
            let claims_2 = plausible.iter().find(|it| it.version == PYTHON2).map(|it| &it.path);
            let claims_3 = plausible.iter().any(|it| it.version != PYTHON2);
            plausible.retain(|it| !is_below(&it.version, FIRST_PYTHON3));
            let census = Census::of(project);
            let is_old = census.only_2.len() > census.only_3.len() && (plausible.is_empty() || census.is_widely_2());
            let may_be_old = census.only_3.is_empty()
                && plausible.is_empty()
                && (claims_2.is_some() || (!claims_3 && (hints.presumes_python2 || usual == PYTHON2)));
            if usual == PYTHON2 {
                usual = FIRST_PYTHON3;
            }
            if hints.stated.is_none() && (is_old || may_be_old) {
                let reason = if is_old { "its code needs Python 2" } else { "nothing shows that it runs on Python 3" };
                let later = plausible.first().map(|it| &*it.version).or(census.only_3.first().map(|_| usual));
                return start(PYTHON2, claims_2.or(census.only_2.first()), reason, Vec::from_iter(later));
            }
            last = (hints.stated.is_none() && (claims_2.is_some() || !census.only_2.is_empty())).then_some(PYTHON2);
        }
        let mut others: Vec<_> = plausible.iter().map(|it| &*it.version).collect();
        let has_floor = statements.iter().any(|it| it.is_floor);
        match (plausible.first(), ecosystem) {
            (Some(lowest), _) => {
                let is_behind = ecosystem == Ecosystem::Python && is_below(&lowest.version, usual);
                others.extend(is_behind.then_some(usual).into_iter().chain(last));
                // Code for one level often calls a later JDK's library, or has plugins that need it.
                let next = guesses.iter().find(|guess| others.iter().all(|stated| is_below(stated, guess)));
                others.extend(next.filter(|_| ecosystem == Ecosystem::Maven));
                let reason = if has_floor { "the lowest that can build it" } else { "the lowest that it states" };
                start(&lowest.version, Some(&lowest.path), reason, others)
            }
            (None, Ecosystem::Python) => {
                let reason = "it states none, and this is a guess by the day of its last commit";
                let earlier = guesses.iter().rev().copied().filter(|it| is_below(it, usual) && *it != PYTHON2);
                start(usual, None, reason, last.into_iter().chain(earlier.skip(1).step_by(2)).collect())
            }
            (None, _) => {
                let reason = "it states none, and this is the oldest to start from";
                start(guesses.first().unwrap_or(&usual), None, reason, guesses.clone())
            }
        }
    }

    /// The runtimes to take the baseline on, the likeliest first.
    pub fn runtimes(&self) -> Result<Vec<Need>> {
        let (name, mut all) = (self.ecosystem.runtime(), Vec::new());
        for version in [&self.version].into_iter().chain(&self.others) {
            let need = Need::named(&format!("{name}{}", lifecycles::ALL[name].runtime_for(version)))?;
            if !all.contains(&need) && all.len() < MOST_RUNTIMES {
                all.push(need);
            }
        }
        Ok(all)
    }

    /// The highest floor that its files state.
    pub fn floor(&self) -> Option<&str> {
        let lowest = *Statement::plausible(&self.statements).first()?;
        self.statements.iter().any(|it| it.is_floor).then_some(&lowest.version)
    }
}
