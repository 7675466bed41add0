//! The rules that write the solver's versions into a project's files.

use std::sync::Arc;

use portwright_engine::build::{Action, Build, Coordinates, Module, Scope};
use portwright_engine::ecosystem::Ecosystem;
use portwright_engine::{Change, Context, Meta, Pack, Rule, Safety, Trigger};
use portwright_rules::python3;

use super::Move;
use crate::releases::Component;

#[derive(Debug, Clone)]
pub enum Fix {
    /// Wherever the project has it, declared or brought by another.
    Raise(Move),
    /// Only where a range of Python's shuts that release out. A library's users then keep their choice.
    Allow(Move),
    /// At each declaration in a pom, in the place of a property that other artifacts share.
    State(Move),
    /// In the place of this other artifact, wherever that is declared.
    Replace(Move, Coordinates),
    /// A plugin of Maven, wherever a pom names it.
    RaisePlugin(Move),
    /// An artifact, in the module of this build file.
    Declare(Move, Scope, String),
    /// A Python package, wherever the project lists its requirements.
    Require(Move),
}

impl Fix {
    pub fn wanted(&self) -> &Move {
        let (Self::Raise(wanted)
        | Self::Allow(wanted)
        | Self::State(wanted)
        | Self::Replace(wanted, _)
        | Self::RaisePlugin(wanted)
        | Self::Declare(wanted, ..)
        | Self::Require(wanted)) = self;
        wanted
    }
}

/// A rule for each fix, named by its component.
pub fn raising(fixes: &[Fix]) -> Pack {
    let rule = |fix: &Fix| {
        let meta = Meta::new(&fix.wanted().component.to_string(), Safety::Safe, &fix.wanted().reason);
        match fix {
            Fix::Require(Move { component, to, .. }) => {
                python3::requiring(meta, component.to_string(), format!(">={to}"))
            }
            _ => Arc::new(Raising { meta, fix: fix.clone() }),
        }
    };
    Pack { is_built_in: true, ..Pack::new("versions", "", fixes.iter().map(rule).collect()) }
}

struct Raising {
    meta: Meta,
    fix: Fix,
}

impl Raising {
    fn action(&self, context: &Context, module: &Module, wanted: &Coordinates) -> Option<Action> {
        let project = context.project();
        if let Fix::Declare(_, scope, file) = &self.fix {
            return (project.file(module.file()).path() == file).then(|| Action::AddDependency(wanted.clone(), *scope));
        }
        if matches!(self.fix, Fix::State(_)) {
            return Some(Action::ReplaceDependency(wanted.clone(), wanted.clone()));
        }
        if let Fix::Replace(_, former) = &self.fix {
            return module.mention_of(former).map(|_| Action::ReplaceDependency(former.clone(), wanted.clone()));
        }
        if matches!(self.fix, Fix::RaisePlugin(_)) {
            return module.plugin(&wanted.artifact).map(|_| Action::RaisePlugin(wanted.clone()));
        }
        let brought =
            module.classpath(Build::of(project)).find(&wanted.group, &wanted.artifact).filter(|it| !it.is_direct);
        let is_named = module.named().iter().any(|(it, _)| it.group == wanted.group && it.artifact == wanted.artifact);
        // Where it is declared, raising that reaches the modules that get it from there.
        let is_declared =
            || Build::of(project).modules().iter().any(|it| it.dependency(&wanted.group, &wanted.artifact).is_some());
        match brought {
            Some(_) if !is_declared() => Some(Action::ManageDependency(wanted.clone())),
            _ => is_named.then(|| Action::RaiseDependency(wanted.clone())),
        }
    }
}

impl Rule for Raising {
    fn meta(&self) -> &Meta {
        &self.meta
    }

    fn trigger(&self) -> Trigger {
        Trigger::Project
    }

    fn check_project(&self, context: &mut Context) {
        let Move { component, to, .. } = self.fix.wanted();
        let ecosystem = match component {
            Component::Maven { group, artifact } => {
                let wanted = Coordinates::new(group, artifact).at(to);
                let requests = Build::of(context.project()).modules_in_use().into_iter().filter_map(|module| {
                    let spot = module.mention_of(&wanted).unwrap_or(module.spot().clone());
                    Some((module, spot, self.action(context, module, &wanted)?))
                });
                let requests: Vec<_> = requests.collect();
                return Build::report(context, requests);
            }
            Component::Python(_) => Ecosystem::Python,
            Component::Npm(_) => Ecosystem::Npm,
        };
        let name = component.to_string();
        for requirement in ecosystem.requirements(context.project()).iter().filter(|it| it.name == name) {
            let range = requirement.spot.content();
            let is_allowed = || {
                requirement.version.is_none() && (range.trim().is_empty() || ecosystem.admits(range, to) == Some(true))
            };
            if matches!(self.fix, Fix::Allow(_)) && is_allowed() {
                continue;
            }
            if let Some(outcome) = requirement.raise(to).transpose() {
                context.report(&requirement.spot, outcome.map(Change::from));
            }
        }
    }
}
