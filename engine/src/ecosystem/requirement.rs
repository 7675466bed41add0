//! One place where a project asks for a library, and the edit that asks for a later release.

use std::sync::LazyLock;

use regex::Regex;

use super::{Ecosystem, regex};
use crate::base::{Refusal, version};
use crate::build::{Build, Coordinates, Spot};
use crate::edit::Edit;

#[derive(Debug, Clone)]
pub struct Requirement {
    pub ecosystem: Ecosystem,
    /// `GROUP:ARTIFACT`, or a package's [normal](Ecosystem::normal) name.
    pub name: String,
    /// The release that is pinned or locked, if one is.
    pub version: Option<String>,
    /// Whether its version comes from elsewhere, such as a parent or a BOM.
    pub is_managed: bool,
    /// For Python and npm, exactly the range. It is empty, and after the name, where there is none.
    pub spot: Spot,
    /// Whether a bare version is a pin and `^` a range, as npm and Poetry have it.
    pub(super) has_carets: bool,
}

/// The dependencies, parents and BOMs that the build's files name, without the project's own modules.
pub(super) fn of_build(build: &Build) -> Vec<Requirement> {
    let is_module = |named: &Coordinates| {
        let mut own = build.modules().iter().map(|module| module.coordinates());
        named.group.is_empty() || own.any(|own| own.group == named.group && own.artifact == named.artifact)
    };
    let mut all = Vec::new();
    for module in build.modules_in_use() {
        for (named, spot) in module.named().into_iter().filter(|(named, _)| !is_module(named)) {
            let Coordinates { group, artifact, version } = named;
            let is_managed = version.is_none();
            let version = version.or_else(|| module.managed_version(&group, &artifact));
            let (name, version) = (format!("{group}:{artifact}"), version.filter(|it| version::is_plain(it)));
            all.push(Requirement { ecosystem: Ecosystem::Maven, name, version, is_managed, spot, has_carets: false });
        }
    }
    all
}

impl Requirement {
    pub(super) fn new(ecosystem: Ecosystem, name: &str, spot: Spot, has_carets: bool) -> Self {
        let range = spot.content().trim();
        let pin = range.trim_start_matches(['=', ' ']);
        let is_whole = ecosystem == Ecosystem::Python || pin.matches('.').count() >= 2;
        let is_pin = version::is_plain(pin) && is_whole && !pin.contains(['*', 'x', ' ', '|']);
        let version = is_pin.then(|| pin.to_owned());
        Self { ecosystem, name: ecosystem.normal(name), version, is_managed: false, spot, has_carets }
    }

    /// The release, else the range as it is written.
    pub fn shown_version(&self) -> Option<&str> {
        let range = Some(self.spot.content()).filter(|range| !range.is_empty() && self.ecosystem != Ecosystem::Maven);
        self.version.as_deref().or(range)
    }

    /// The release, else the lowest that the range names.
    pub fn lowest_version(&self) -> Option<&str> {
        static FLOOR: LazyLock<Regex> = LazyLock::new(|| regex(r"(?:^|[>~^]=?\s*|==\s*)(\d+(?:\.\d+)*)"));
        self.version.as_deref().or_else(|| Some(FLOOR.captures(self.shown_version()?)?.get(1)?.as_str()))
    }

    /// Makes `version` the lowest release of a Python or npm range, in the range's own style. A cap that is in the way
    /// moves to the next major version.
    pub fn raise(&self, version: &str) -> Result<Option<Edit>, Refusal> {
        static BOUND: LazyLock<Regex> = LazyLock::new(|| regex(r"(===?|~=|!=|[<>]=?|[=~^])?(\s*)(\d[\w.*+!-]*)"));
        let range = self.spot.content();
        if range.contains([':', '/', '@']) {
            let reason = format!("{} comes from `{range}`, and not from a registry", self.name);
            return Err(Refusal::new("pinned-version", reason));
        }
        let compare = |other: &str| self.ecosystem.compare(other.trim_end_matches(['.', '*', 'x']), version);
        let separator = match (range.contains(", "), self.ecosystem) {
            (true, _) => ", ",
            (_, Ecosystem::Npm) => " ",
            _ => ",",
        };
        let last = range.rsplit("||").next().unwrap_or(range);
        let (mut floor, mut others) = (None, Vec::new());
        for found in BOUND.captures_iter(last) {
            let (operator, gap, bound) = (found.get(1).map_or("", |it| it.as_str()), &found[2], &found[3]);
            let gap = if operator.is_empty() { "" } else { gap };
            match operator {
                "<" | "<=" | "!=" if compare(bound).is_gt() => others.push(found[0].trim().to_owned()),
                "!=" => {}
                "<" | "<=" => others.push(format!("<{gap}{}", next_major(version))),
                _ if compare(bound).is_ge() && !range.contains("||") => return Ok(None),
                ">" => floor = floor.or(Some(format!(">={gap}{version}"))),
                _ => floor = floor.or(Some(format!("{operator}{gap}{}", shaped_like(operator, bound, version)))),
            }
        }
        let bounds = [vec![floor.unwrap_or(format!(">={version}"))], others].concat();
        let start = if !self.has_carets && range.starts_with(' ') { " " } else { "" };
        Ok(Some(Edit::text(self.spot.file, self.spot.range.clone(), format!("{start}{}", bounds.join(separator)))))
    }
}

/// `~=1.19` and `1.x` allow more than `~=1.19.5` and `1.2.3` do, so they keep their number of parts.
fn shaped_like(operator: &str, old: &str, new: &str) -> String {
    let parts = old.split('.').zip(new.split('.').chain(std::iter::repeat("0")));
    let parts = parts.map(|(old, new)| if ["*", "x"].contains(&old) { old } else { new });
    if operator == "~=" || old.ends_with(['*', 'x']) { Vec::from_iter(parts).join(".") } else { new.to_owned() }
}

fn next_major(version: &str) -> String {
    let mut numbers = version.split('.').map(|part| part.parse::<u64>().unwrap_or(0));
    match numbers.next().unwrap_or(0) {
        0 => format!("0.{}", numbers.next().unwrap_or(0) + 1),
        major => (major + 1).to_string(),
    }
}
