//! A rule's `group`: the changes of the rules that share one are made together or not at all.

use serde::Deserialize;

use crate::build::Build;
use crate::project::File;
use crate::rule::{Around, Context};

#[derive(Clone, Deserialize, schemars::JsonSchema)]
#[serde(untagged, deny_unknown_fields, expecting = "expected a name, or `name` and `per: file`, `module` or `project`")]
pub(super) enum Group {
    Named(String),
    Divided { name: String, per: Extent },
}

#[derive(Clone, Copy, Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "lowercase")]
pub(super) enum Extent {
    File,
    /// Of Maven or Gradle.
    Module,
    Project,
}

impl Around for Group {
    fn around(&self, _file: Option<&File>, context: &mut Context, check: impl FnOnce(&mut Context)) {
        let project = context.project();
        context.revising(check, |finding| {
            let file = project.file(finding.place.file);
            finding.group = Some(match self {
                Self::Named(name) | Self::Divided { name, per: Extent::Project } => name.clone(),
                Self::Divided { name, per: Extent::File } => format!("{name} {}", file.path()),
                Self::Divided { name, per: Extent::Module } => {
                    let build = Build::of(project);
                    let module = build.module_at(file.id()).or_else(|| build.module_of(file));
                    format!("{name} {}", module.map_or("", |module| project.file(module.file()).path()))
                }
            });
            true
        });
    }

    fn joins_groups(&self) -> bool {
        true
    }
}
