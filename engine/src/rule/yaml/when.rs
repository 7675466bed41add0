//! A rule's `when`: what must be true of a project, as its pack finds it, for the rule to apply.

use std::sync::Arc;

use globset::{Glob, GlobMatcher};
use rustc_hash::FxHashMap;
use serde::Deserialize;

use super::document::{Document, LoadError};
use crate::base::version::{Range, Version};
use crate::base::{Answer, FileId, LazyRegex, Refusal, version};
use crate::build::{Build, Classpath, Coordinates, Module};
use crate::ecosystem::{Ecosystem, Role, Upgraded, lowest_runtime};
use crate::project::{File, Project};
use crate::rule::{Around, Context, Rule, Upgrade, Wrapped};

const CODE: [&str; 5] = ["java", "python", "javascript", "typescript", "tsx"];

#[derive(Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Condition {
    /// The file's Maven or Gradle module has this dependency or parent, or the project this Python or npm package. The
    /// name may have a `*`, and after a blank come perhaps its versions, such as `<2` or `5.x`.
    DependsOn(#[schemars(with = "String")] Wanted),
    /// The same of a Maven or Gradle module, without what its dependencies bring. Any that is not seen counts as absent.
    Declares(#[schemars(with = "String")] Wanted),
    /// `migrate` takes this library into these versions, such as `numpy >=2`. Elsewhere: the project depends on them.
    UpgradesTo(#[schemars(with = "String")] Wanted),
    /// A source file of the project has a match of this regular expression.
    CodeHolds(#[schemars(with = "String")] LazyRegex),
    /// A file of the project matches this glob.
    FileExists(#[schemars(with = "String")] Pattern),
    /// The project is a `library` or an `application`.
    Is(Role),
    /// What `since` stands for in the pack of a runtime.
    #[serde(skip)]
    RunsBelow(Ecosystem, Version),
    Not(Box<Condition>),
    All(Vec<Condition>),
    Any(Vec<Condition>),
}

#[derive(Deserialize)]
#[serde(try_from = "String")]
pub(super) struct Pattern(GlobMatcher);

#[derive(Deserialize)]
#[serde(try_from = "String")]
pub(super) struct Wanted(Pattern, Option<Range>);

impl TryFrom<String> for Pattern {
    type Error = globset::Error;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        Ok(Self(Glob::new(&text)?.compile_matcher()))
    }
}

impl TryFrom<String> for Wanted {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let (name, versions) = text.split_once(' ').map_or((&*text, None), |(name, versions)| (name, Some(versions)));
        if name.matches(':').count() > 1 {
            return Err(format!("`{name}` is neither GROUP:ARTIFACT nor the name of a package"));
        }
        let name = name.to_owned().try_into().map_err(|error: globset::Error| error.to_string())?;
        Ok(Self(name, versions.map(str::parse).transpose()?))
    }
}

impl Wanted {
    fn is_reached_by(&self, Upgraded { name: moved, from, to, .. }: &Upgraded) -> bool {
        let Self(Pattern(name), versions) = self;
        let is_within = |version: &str| versions.as_ref().and_then(|versions| versions.contains(version));
        name.is_match(moved) && is_within(from) != Some(true) && is_within(to) != Some(false)
    }

    /// A requirement counts by its locked release, else by the lowest that it allows.
    fn is_required_by(&self, project: &Project) -> Answer {
        let Self(Pattern(name), versions) = self;
        let all = [Ecosystem::Python, Ecosystem::Npm].into_iter().flat_map(|it| it.requirements(project));
        let found = all.filter(|it| name.is_match(&it.name) || it.ecosystem.normal(name.glob().glob()) == it.name);
        Answer::any(found.map(|requirement| {
            let is_within = |versions: &Range| versions.contains(requirement.lowest_version().unwrap_or("0"));
            (versions.as_ref().and_then(is_within) != Some(false)).into()
        }))
    }

    /// Without a `classpath`, only what the module declares counts.
    fn is_in(&self, module: &Module, classpath: Option<&Classpath>) -> Answer {
        let Self(Pattern(name), versions) = self;
        let brought = classpath.into_iter().flat_map(|it| &it.artifacts).map(|found| &found.dependency);
        let dependencies = module.dependencies().iter().chain(brought);
        let all = dependencies.map(|it| (format!("{}:{}", it.group, it.artifact), it.version.clone()));
        // A framework's version may stand only in its BOM or its plugin.
        let is_root = |it: &Coordinates| name.glob().glob().contains('*') && it.version.is_some();
        let roots = module.named().into_iter().map(|(it, _)| it).filter(is_root).chain(module.parents());
        let all = all.chain(roots.map(|it| (format!("{}:{}", it.group, it.artifact), it.version)));
        let mut found: Vec<_> = all.filter(|(own, _)| name.is_match(own)).collect();
        if found.is_empty() {
            return classpath.and_then(|it| it.gaps.first()).cloned().map_or(Answer::No, Answer::Unknown);
        }
        if found.iter().any(|(_, version)| version.is_some()) {
            found.retain(|(_, version)| version.is_some());
        }
        Answer::any(found.into_iter().map(|(own, version)| {
            match versions {
                None => Answer::Yes,
                Some(versions) => version
                    .and_then(|version| versions.contains(&version))
                    .map_or(Answer::Unknown(format!("the version of {own} is not known")), Answer::from),
            }
        }))
    }
}

impl Condition {
    /// The versions that its `upgrades-to` names and that the upgrade reaches.
    fn reached(&self, upgraded: &Upgraded) -> Vec<Range> {
        match self {
            Self::UpgradesTo(wanted) if wanted.is_reached_by(upgraded) => Vec::from_iter(wanted.1.clone()),
            Self::All(all) | Self::Any(all) => all.iter().flat_map(|it| it.reached(upgraded)).collect(),
            _ => Vec::new(),
        }
    }

    /// `modules` are those of which one must have a dependency.
    fn holds(&self, project: &Project, modules: &[&Module]) -> Answer {
        match self {
            Self::UpgradesTo(wanted) if let Some(upgraded) = project.supplied() => {
                wanted.is_reached_by(upgraded).into()
            }
            Self::DependsOn(wanted) | Self::UpgradesTo(wanted) if !wanted.0.0.glob().glob().contains(':') => {
                wanted.is_required_by(project)
            }
            Self::Is(role) => (Role::of(project) == *role).into(),
            // A project that states no version may be on any.
            Self::RunsBelow(ecosystem, since) => {
                lowest_runtime(project, *ecosystem).is_none_or(|own| version::is_below(&own, &since.0)).into()
            }
            Self::DependsOn(_) | Self::UpgradesTo(_) if modules.is_empty() => {
                Answer::Unknown("no pom or Gradle script was found".to_owned())
            }
            Self::DependsOn(wanted) | Self::UpgradesTo(wanted) => Answer::any(
                modules.iter().map(|module| wanted.is_in(module, Some(module.classpath(Build::of(project))))),
            ),
            Self::Declares(wanted) => Answer::any(modules.iter().map(|module| wanted.is_in(module, None))),
            Self::CodeHolds(wanted) => {
                let mut sources =
                    project.files().filter(|file| file.language().is_some_and(|it| CODE.contains(&it.name())));
                sources.any(|file| file.read().is_ok_and(|source| wanted.is_match(&source.text))).into()
            }
            Self::FileExists(Pattern(glob)) => project.files().any(|file| glob.is_match(file.path())).into(),
            Self::Not(condition) => !condition.holds(project, modules),
            Self::All(conditions) => {
                !Answer::any(conditions.iter().map(|condition| !condition.holds(project, modules)))
            }
            Self::Any(conditions) => Answer::any(conditions.iter().map(|condition| condition.holds(project, modules))),
        }
    }
}

/// The answer for each module by its build file, and under `None` for a file of no module.
type Answers = FxHashMap<Option<FileId>, Answer>;

#[derive(Clone)]
pub(super) struct When {
    condition: Arc<Condition>,
    /// Taken when the pack starts, since it may raise the very version that the condition asks about.
    answers: Option<Arc<Answers>>,
}

impl When {
    /// Takes `when` and `since` out of a rule. `since` speaks of the component that the pack upgrades.
    pub fn condition(document: &mut Document, upgrade: Option<&Upgrade>) -> Result<Option<Condition>, LoadError> {
        let (when, since) = (document.take::<Condition>("when")?, document.take::<Version>("since")?);
        let Some(since) = since else { return Ok(when) };
        let Some(upgrade) = upgrade else {
            return Err(document.error("since", "`since` needs a pack.yml with an `upgrade`"));
        };
        let wanted = format!("{} <{since}", upgrade.library());
        let is_due = match Ecosystem::of_runtime(&upgrade.component) {
            _ if version::compare(&since.0, &upgrade.to.0).is_gt() => Condition::Any(Vec::new()),
            Some(ecosystem) => Condition::RunsBelow(ecosystem, since),
            None => Condition::DependsOn(wanted.try_into().map_err(|cause: String| document.error("since", cause))?),
        };
        Ok(Some(Condition::All(when.into_iter().chain([is_due]).collect())))
    }

    pub fn wrap(condition: Option<Condition>, rule: Arc<dyn Rule>) -> Arc<dyn Rule> {
        match condition {
            Some(condition) => Wrapped::shared(rule, Self { condition: Arc::new(condition), answers: None }),
            None => rule,
        }
    }

    fn ask(&self, project: &Project) -> Arc<Answers> {
        let modules: Vec<_> = Build::of(project).modules().iter().collect();
        let each = modules.iter().map(|&module| (Some(module.file()), self.condition.holds(project, &[module])));
        Arc::new(each.chain([(None, self.condition.holds(project, &modules))]).collect())
    }
}

impl Around for When {
    fn for_project(&self, project: &Project) -> Option<Self> {
        Some(Self { condition: self.condition.clone(), answers: Some(self.ask(project)) })
    }

    /// Drops what `check` reports where the condition fails, and makes it a leftover where that is unknown.
    fn around(&self, _: Option<&File>, context: &mut Context, check: impl FnOnce(&mut Context)) {
        let project = context.project();
        context.revising(check, |finding| {
            let answers = self.answers.clone().unwrap_or_else(|| self.ask(project));
            let (build, file) = (Build::of(project), finding.place.file);
            let module = build.module_at(file).or_else(|| build.module_of(project.file(file)));
            let answer = answers.get(&module.map(Module::file)).unwrap_or(&answers[&None]);
            if let Answer::Unknown(why) = answer {
                finding.outcome =
                    Err(Refusal::new("unknown-precondition", format!("the rule may not apply here: {why}")));
            }
            if let Some(upgraded) =
                project.supplied::<Upgraded>().filter(|_| *answer == Answer::Yes && finding.outcome.is_ok())
            {
                upgraded.relied_on.lock().expect("no panic holds the lock").extend(self.condition.reached(upgraded));
            }
            *answer != Answer::No
        });
    }
}
