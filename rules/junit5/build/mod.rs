//! Fitting the build to the moved tests.

mod dependencies;
mod facts;
mod gradle;
mod obstacles;
mod surefire;
mod usage;

use std::sync::Arc;

use portwright_engine::build::{Action, Build, Module};
use portwright_engine::{Change, Context, FileId, Meta, Native, Project, Refusal, Rule, Safety, Site};

use super::groups::Groups;
use dependencies::Versions;
use usage::Usage;

pub use facts::{boot_version, java_level, mockito_version, spring_version};

pub fn rules() -> Vec<Arc<dyn Rule>> {
    vec![gradle::rule(), rule()]
}

fn rule() -> Arc<dyn Rule> {
    let message = "Gives the build Jupiter and what the moved tests now use, and runs the tests on the JUnit Platform. \
        JUnit 4 goes if nothing needs it, and else gets the vintage engine. If the build cannot be fitted, its tests stay.";
    let meta = Meta::new("junit5-build", Safety::Safe, message).examples(include_str!("build.examples.yml"));
    // It holds groups back, but must not run when it is skipped: that is how a user takes over the build.
    Native::on_project(meta.phase(3).needs("junit5-test"), check_project)
        .preparing(|project| _ = Groups::of(project))
        .shared()
}

fn check_project(context: &mut Context) {
    let (project, build) = (context.project(), Build::of(context.project()));
    if Groups::of(project).originals().next().is_none() {
        return;
    }
    let usages = Usage::of_modules(project);
    let mut held: Vec<(Site, Refusal, Vec<FileId>)> = obstacles::outside_modules(project);
    let versions: Vec<_> = usages.iter().map(|usage| Versions::choose(build, usage)).collect();
    let mut actions: Vec<(&Module, Action)> = Vec::new();
    for (usage, versions) in usages.iter().zip(&versions) {
        let module = usage.module;
        // Modules share plugins and parents, so one that did not move may change too.
        let is_affected = usages.iter().any(|other| other.module.tool() == module.tool() && !other.moved.is_empty());
        let mut own = dependencies::actions(project, usage, versions, &usages);
        own.extend(surefire::actions(project, usage, versions, is_affected));
        let planned = obstacles::check(project, usage).and_then(|()| editable(project, module.apply(&own)?));
        match planned {
            Ok(()) => actions.extend(own.into_iter().map(|action| (module, action))),
            Err(refusal) if usage.had_old_tests || !usage.moved.is_empty() => {
                held.push((module.spot().into(), refusal, usage.moved.clone()))
            }
            Err(_) => {}
        }
        if let Some(warning) = surefire::starts_running(project, usage).filter(|_| is_affected) {
            context.report(module.spot(), Err(warning));
        }
    }
    if let Some(first) = usages.iter().find(|usage| !usage.moved.is_empty()) {
        context.report(first.module.spot(), Build::apply(actions.iter().map(|(module, action)| (*module, action))));
    }
    // Reported outside any group, since the run that follows the taking back has moved nothing.
    held.iter().for_each(|(site, refusal, _)| context.report(site.clone(), Err(refusal.clone())));
    for (site, refusal, files) in held {
        for file in files {
            context.join(Groups::of(project).name(file));
            context.report(site.clone(), Err(refusal.clone()));
        }
    }
}

fn editable(project: &Project, change: Change) -> Result<(), Refusal> {
    change.edits.iter().find_map(|edit| project.file(edit.file).protection()).map_or(Ok(()), Err)
}
