//! Compares two releases, and reads those between them that may hold a notice.

use std::collections::BTreeMap;

use anyhow::Result;
use portwright_engine::api::{Finding, Indexed, Usage};

use super::Derived;
use super::indexes::Published;
use crate::releases::{Component, Releases};

/// Each costs a download, once.
const MOST_BETWEEN: usize = 6;

pub struct Request<'r> {
    pub releases: &'r Releases,
    /// The artifact that `component` takes the place of, or else `component` itself.
    pub former: &'r Component,
    pub component: &'r Component,
    pub from: &'r str,
    pub to: &'r str,
    pub usage: Option<&'r Usage>,
}

/// The first so many numbers of a version.
fn series(version: &str, length: usize) -> Vec<&str> {
    version.split(['.', '-']).take(length).collect()
}

impl Request<'_> {
    pub fn derive<I: Published>(&self) -> Result<Derived> {
        let Self { releases, former, component, from, to, usage } = *self;
        let (old, new) = rayon::join(|| I::load(releases, former, from), || I::load(releases, component, to));
        let ((old, mut warnings), (mut new, more)) = (old?, new?);
        warnings.extend(more);
        let compare = |earlier: &BTreeMap<usize, Indexed<I>>, new: &Indexed<I>| {
            let earlier = Vec::from_iter(earlier.values());
            usage.map_or_else(|| I::difference(&earlier, new), |usage| I::difference_for(&earlier, new, usage))
        };
        // By their places in `line`.
        let mut earlier = BTreeMap::from([(0, old)]);
        let mut findings = compare(&earlier, &new);
        if !findings.is_empty() && new.index.add_dependencies(releases, component, to, &mut warnings) {
            findings = compare(&earlier, &new);
        }

        let open: Vec<_> = findings.iter().filter(|finding| finding.remedy.is_none()).collect();
        let line = if open.is_empty() || former != component { Ok(Vec::new()) } else { self.line() };
        let line = line.inspect_err(|error| warnings.push(format!("{error:#}"))).unwrap_or_default();
        let mut tried = vec![0];
        while let Some(place) = next_to_read(&line, &tried, &earlier, &open).filter(|_| tried.len() <= MOST_BETWEEN) {
            tried.push(place);
            match I::load(releases, component, &line[place]) {
                Ok((release, _)) => drop(earlier.insert(place, release)),
                Err(error) => warnings.push(format!("{error:#}")),
            }
        }
        if earlier.len() > 1 {
            findings = compare(&earlier, &new);
        }
        let between = earlier.into_values().skip(1).map(|release| release.version).collect();
        let [component, from, to, language] = [&component.to_string(), from, to, I::LANGUAGE].map(str::to_owned);
        Ok(Derived { component, from, to, language, between, findings, warnings })
    }

    /// The old release, and then the last stable one of each minor series before the new one.
    fn line(&self) -> Result<Vec<String>> {
        let is_before = |a: &str, b: &str| self.component.compare(a, b).is_lt();
        let all = self.releases.versions(self.component)?;
        let stable = all.iter().filter(|it| !it.is_prerelease && it.yanked.is_none()).map(|it| it.version.as_str());
        let between: Vec<_> = stable.filter(|it| is_before(self.from, it) && is_before(it, self.to)).collect();
        let lasts = between.chunk_by(|a, b| series(a, 2) == series(b, 2)).filter_map(<[_]>::last).copied();
        Ok([self.from].into_iter().chain(lasts).map(str::to_owned).collect())
    }
}

/// The unread release that may be the last to have the most of what has no rule yet.
fn next_to_read<I: Published>(
    line: &[String],
    tried: &[usize],
    read: &BTreeMap<usize, Indexed<I>>,
    open: &[&Finding],
) -> Option<usize> {
    let mut votes = BTreeMap::<usize, usize>::new();
    for finding in open {
        let last = read.iter().rfind(|(_, release)| release.index.has(&finding.old)).map_or(0, |(place, _)| *place);
        *votes.entry(last).or_default() += 1;
    }
    let choice = |(last, count): (usize, usize)| {
        let end = read.range(last + 1..).next().map_or(line.len(), |(place, _)| *place);
        let unread: Vec<_> = (last + 1..end).filter(|place| !tried.contains(place)).collect();
        // Most is removed with a major release, so the last of a major series is the best guess.
        let ends_major =
            |place: &&usize| line.get(**place + 1).is_none_or(|next| series(next, 1) != series(&line[**place], 1));
        let majors: Vec<_> = unread.iter().filter(ends_major).copied().collect();
        let pool = if majors.is_empty() { unread } else { majors };
        Some((count, *pool.get(pool.len().saturating_sub(1) / 2)?))
    };
    votes.into_iter().filter_map(choice).max().map(|(_, place)| place)
}
