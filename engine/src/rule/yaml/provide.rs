//! A build rule's `provide`: the dependency that a module needs if its code names a package or class.

use std::collections::BTreeMap;

use globset::{Glob, GlobSet, GlobSetBuilder};
use regex::Regex;
use serde::Deserialize;

use crate::build::{Action, Build, Coordinates, Module, Scope, Spot};
use crate::project::Project;

#[derive(Deserialize, schemars::JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Offer {
    /// Packages or classes. Of the rows that fit a name, the one with the longest counts.
    r#for: Vec<String>,
    add: Coordinates,
    /// Globs of other artifacts that serve as well.
    #[serde(default)]
    unless: Vec<String>,
    /// Whether a server has it, so that main code gets the scope `provided`.
    #[serde(default)]
    provided: bool,
}

#[derive(Deserialize)]
#[serde(try_from = "Vec<Offer>")]
pub(super) struct Offers {
    rows: Vec<(Offer, GlobSet)>,
    /// Any of the names, the longest first.
    names: Regex,
}

impl TryFrom<Vec<Offer>> for Offers {
    type Error = String;

    fn try_from(offers: Vec<Offer>) -> Result<Self, String> {
        let mut names: Vec<_> = offers.iter().flat_map(|offer| &offer.r#for).map(|name| regex::escape(name)).collect();
        names.sort_by_key(|name| std::cmp::Reverse(name.len()));
        let names = Regex::new(&format!(r"(?-u:\b)(?:{})(?-u:\b)", names.join("|"))).map_err(|it| it.to_string())?;
        let with_globs = |offer: Offer| {
            let mut globs = GlobSetBuilder::new();
            for name in offer.unless.iter().chain([&format!("{}:{}", offer.add.group, offer.add.artifact)]) {
                globs.add(Glob::new(name)?);
            }
            Ok((offer, globs.build()?))
        };
        let rows = offers.into_iter().map(with_globs).collect::<Result<_, globset::Error>>();
        Ok(Self { rows: rows.map_err(|error| error.to_string())?, names })
    }
}

impl Offers {
    pub fn requests<'p>(&self, project: &'p Project) -> Vec<(&'p Module, Spot, Action)> {
        let build = Build::of(project);
        // For each module and row, whether only tests use it.
        let mut used = BTreeMap::new();
        for file in
            project.files().filter(|file| [".java", ".kt", ".groovy"].iter().any(|it| file.name().ends_with(it)))
        {
            let Ok(text) = file.text() else { continue };
            for name in self.names.find_iter(text) {
                let before = text[text.line_start(name.start())..name.start()].trim_start();
                let is_code =
                    !(before.starts_with(['*', '/']) || before.starts_with("package ") || before.ends_with('.'))
                        && before.matches('"').count() % 2 == 0;
                let row = self.rows.iter().position(|(offer, _)| offer.r#for.iter().any(|it| it == name.as_str()));
                let Some(row) = row.filter(|_| is_code) else { continue };
                for module in build.modules_of(file) {
                    used.entry((module.file(), row)).or_insert((module, true)).1 &= module.is_test(file);
                }
            }
        }
        let missing = used.into_iter().filter_map(|((_, row), (module, is_test))| {
            let (offer, globs) = &self.rows[row];
            let main = if offer.provided { Scope::Provided } else { Scope::Compile };
            let scope = if is_test { Scope::Test } else { main };
            let all = module.classpath(build).artifacts.iter().map(|found| &found.dependency);
            let mut fitting = all.filter(|found| globs.is_match(format!("{}:{}", found.group, found.artifact)));
            let action = Action::AddDependency(offer.add.clone(), scope);
            (!fitting.any(|found| found.scope.covers(scope))).then(|| (module, module.spot().clone(), action))
        });
        missing.collect()
    }
}
