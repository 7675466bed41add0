//! The libraries that read only the `javax` names. While one is there, nothing moves. The table is `libraries.toml`.

use std::collections::BTreeSet;
use std::sync::{Arc, LazyLock};

use portwright_engine::base::version;
use portwright_engine::build::{Build, Coordinates, Module, Spot};
use portwright_engine::rule::Around;
use portwright_engine::{Context, File, Meta, Native, Project, Refusal, Rule};
use regex::Regex;
use serde::Deserialize;

const CODE: &str = "needs-upgrade";

#[derive(Deserialize)]
struct Table {
    libraries: Vec<Library>,
}

/// `libraries.toml` explains the fields.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Library {
    artifacts: Vec<String>,
    reads: Vec<String>,
    since: Option<String>,
    instead: Option<String>,
}

static TABLE: LazyLock<Table> =
    LazyLock::new(|| toml::from_str(include_str!("libraries.toml")).expect("the table is fixed"));

impl Library {
    fn is_old(&self, found: &Coordinates) -> bool {
        let is_listed = |name: &String| {
            let own = format!("{}:{}", found.group, found.artifact);
            name.strip_suffix('*').map_or(*name == own, |start| own.starts_with(start))
        };
        let is_early = |since: &String| found.version.as_ref().is_some_and(|own| version::is_below(own, since));
        self.artifacts.iter().any(is_listed)
            && !found.artifact.contains("jakarta")
            && self.since.as_ref().is_none_or(is_early)
    }
}

/// The first part after `prefix` of each moved name in the code and the build.
fn apis_in_use(project: &Project, prefix: &str) -> BTreeSet<String> {
    let name =
        Regex::new(&format!(r"{prefix}\.(annotation\.(?:P[or]|Resource|security)|[a-z]+)")).expect("it is fixed");
    let is_read = |file: &&File| {
        [".java", ".kt", ".groovy", ".xml", ".gradle", ".kts"].iter().any(|it| file.name().ends_with(it))
    };
    let texts = project.files().filter(is_read).filter_map(|file| file.text().ok());
    // The rest of javax.annotation is JSR 305, which stays.
    let parts = texts.flat_map(|text| name.captures_iter(text)).filter(|found| &found[1] != "annotation");
    parts.filter_map(|found| Some(found[1].split('.').next()?.to_owned())).collect()
}

/// One for each parent, BOM, plugin and dependency of this group that the build names.
pub(crate) fn versions_of<'p>(project: &'p Project, group: &'p str) -> impl Iterator<Item = Option<String>> + 'p {
    let named = Build::of(project)
        .modules()
        .iter()
        .flat_map(|module| module.named().into_iter().map(|(name, _)| name).chain(module.parents()));
    named.filter(move |name| name.group == group).map(|name| name.version)
}

/// What the module names, and then what that brings, each with a place in its build.
fn libraries_of(build: &Build, module: &Module) -> Vec<(Coordinates, Spot)> {
    let brought = module.classpath(build).artifacts.iter().map(|found| &found.dependency).map(|it| {
        let spot = it.spot.clone().unwrap_or_else(|| module.spot().clone());
        (Coordinates { version: it.version.clone(), ..Coordinates::new(&it.group, &it.artifact) }, spot)
    });
    let parents = module.parents().into_iter().map(|parent| (parent, module.spot().clone()));
    let plugins = TABLE.libraries.iter().flat_map(|library| &library.artifacts).filter(|it| it.ends_with("-plugin"));
    let plugins = plugins.filter_map(|name| {
        let (group, artifact) = name.split_once(':')?;
        let plugin = module.plugin(artifact)?;
        Some((Coordinates { version: plugin.version, ..Coordinates::new(group, artifact) }, plugin.spot?))
    });
    module.named().into_iter().chain(parents).chain(plugins).chain(brought).collect()
}

/// Each library of the table that reads an API which the project names with `prefix`, with the reason to give.
fn obstacles(project: &Project, prefix: &str) -> Vec<(Coordinates, Spot, String)> {
    let (build, used) = (Build::of(project), apis_in_use(project, prefix));
    let all: Vec<_> = build.modules().iter().flat_map(|module| libraries_of(build, module)).collect();
    let found = TABLE.libraries.iter().filter_map(|library| {
        let api = library.reads.iter().find(|api| used.contains(*api))?;
        let (name, spot) = all.iter().find(|(name, _)| library.is_old(name))?;
        let advice =
            library.instead.clone().or(library.since.as_ref().map(|since| format!("raise it to {since} or later")))?;
        Some((name.clone(), spot.clone(), format!("{name} reads javax.{api} and not jakarta.{api}; {advice}")))
    });
    found.collect()
}

fn report(prefix: &str, context: &mut Context) {
    for (_, spot, reason) in obstacles(context.project(), prefix) {
        context.leftover(&spot, CODE, reason);
    }
}

pub(super) fn rule() -> Arc<dyn Rule> {
    let meta = Meta::detector("jakarta-libraries", "This library reads only the javax names, so nothing can move yet.");
    Native::on_project(meta.examples(include_str!("libraries.examples.yml")), |it| report("javax", it)).shared()
}

/// For a framework's pack: reports the libraries that did not move with it.
pub(crate) fn still_on_javax(meta: Meta) -> Arc<dyn Rule> {
    Native::on_project(meta, |context| report("jakarta", context)).shared()
}

#[derive(Clone, Default)]
pub(super) struct Hold {
    framework: String,
    skips_if_led: bool,
    is_skipped: bool,
    refusal: Option<Refusal>,
}

/// Asked once for all the rules of the pack.
struct FirstObstacle(Option<Coordinates>);

impl Hold {
    /// In a project on that framework, its pack raises the libraries next.
    pub fn unless_led_by(framework: Option<&String>) -> Self {
        Self { framework: framework.cloned().unwrap_or_default(), ..Self::default() }
    }

    pub fn skipping_if_led(self, skips_if_led: bool) -> Self {
        Self { skips_if_led, ..self }
    }
}

impl Around for Hold {
    fn for_project(&self, project: &Project) -> Option<Self> {
        if !self.framework.is_empty() && versions_of(project, &self.framework).next().is_some() {
            return Some(Self { is_skipped: self.skips_if_led, ..self.clone() });
        }
        let FirstObstacle(first) =
            project.memo(|| FirstObstacle(obstacles(project, "javax").into_iter().next().map(|it| it.0)));
        let reason = format!("moves to jakarta together with {}", first.as_ref()?);
        Some(Self { refusal: Some(Refusal::new("held-by-library", reason)), ..self.clone() })
    }

    fn around(&self, _: Option<&File>, context: &mut Context, check: impl FnOnce(&mut Context)) {
        match &self.refusal {
            _ if self.is_skipped => {}
            Some(refusal) => context.holding(check, refusal),
            None => check(context),
        }
    }
}
