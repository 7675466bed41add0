//! Gradle: scripts in Groovy and Kotlin, properties, version catalogs and the wrapper.
//!
//! A script is a program, so only its usual forms are read. What is computed is unknown.

mod additions;
mod catalog;
mod declarations;
mod dependencies;
mod layout;
mod model;
mod platform;
mod removals;
mod script;
mod settings;
mod test_tasks;
mod tokens;
mod variables;

pub(super) use additions::Additions;
pub(super) use layout::modules;

use super::module::Definition;
use super::plan::Plan;
use super::{Action, Coordinates, Dependency, Plugin, Spot, Tool};
use crate::base::Refusal;
use crate::project::File;
use declarations::Notation;
use model::Model;

fn is_script(file: &File) -> bool {
    file.name().trim_end_matches(".kts").ends_with(".gradle")
}

pub(super) fn is_build_file(file: &File) -> bool {
    is_script(file)
        || matches!(file.name(), "gradle.properties" | "gradle-wrapper.properties")
        || file.name().ends_with(".versions.toml")
}

impl Definition for Model {
    fn tool(&self) -> Tool {
        Tool::Gradle
    }

    fn coordinates(&self) -> Coordinates {
        Coordinates::new("", &self.path)
    }

    fn parents(&self) -> Vec<Coordinates> {
        Vec::new()
    }

    fn dependencies(&self) -> &[Dependency] {
        &self.dependencies
    }

    fn named(&self) -> Vec<(Coordinates, Spot)> {
        let declared = self.declarations.iter().filter(|declaration| !declaration.statement.is_inside("buildscript"));
        let named = declared.filter_map(|declaration| {
            let notation = declaration.notation()?;
            let (group, artifact) = (notation.group.content(), notation.artifact.content());
            let version = notation.version.text();
            Some((Coordinates { version, ..Coordinates::new(group, artifact) }, declaration.statement.spot()))
        });
        // Spring Boot's plugin gives its version. It is published as a marker artifact, named after its id.
        let plugins = self.plugins.iter().filter(|plugin| plugin.id == model::BOOT).filter_map(|plugin| {
            let marker = Coordinates::new(&plugin.id, &format!("{}.gradle.plugin", plugin.id));
            Some((marker.at(&self.boot_version()?), plugin.statement.spot()))
        });
        named.chain(plugins).collect()
    }

    fn managed_version(&self, group: &str, artifact: &str) -> Option<String> {
        let mut constraints = self
            .notations(group, artifact)
            .filter(|(declaration, _)| !declaration.is_used() && !declaration.statement.is_inside("buildscript"));
        constraints
            .find_map(|(_, notation)| notation.version.text())
            .or_else(|| self.boms.iter().find_map(|bom| bom.managed_version(group, artifact)))
    }

    fn mention(&self, group: Option<&str>, artifact: &str) -> Option<Spot> {
        let names = |notation: &Notation| notation.is(group.unwrap_or(notation.group.content()), artifact);
        let declared = self.declarations.iter().find(|declaration| declaration.notation().is_some_and(names));
        let declared = declared.map(|declaration| declaration.statement.spot());
        declared.or_else(|| self.plugin(artifact).filter(|_| group.is_none_or(str::is_empty))?.spot)
    }

    fn plugin(&self, id: &str) -> Option<Plugin> {
        if id == "gradle" {
            return self.wrapper_version().map(|version| Plugin {
                version: Some(version.content().to_owned()),
                is_stated: true,
                spot: Some(version),
            });
        }
        let spot = Some(self.uses(id).next()?.statement.spot());
        let version = self.uses(id).find_map(|plugin| plugin.version.text());
        Some(Plugin { is_stated: version.is_some(), version, spot })
    }

    fn plugin_setting(&self, _: &str, _: &str) -> Option<String> {
        None
    }

    fn property(&self, name: &str) -> Option<String> {
        Some(self.variables.resolve(self.variables.get(name)?)?.content().to_owned())
    }

    fn java_level(&self) -> Option<u32> {
        self.level()
    }

    fn source_encoding(&self) -> Option<String> {
        self.encoding()
    }

    fn gaps(&self) -> Vec<String> {
        self.gaps.clone()
    }

    fn plan(&self, action: &Action, plan: &mut Plan) -> Result<(), Refusal> {
        match action {
            Action::RaiseJavaLevel(_) | Action::RaiseWrapper(_) if self.is_android => {
                return Err(Refusal::new(
                    "android",
                    "in an Android build, Android's plugin decides which Gradle and Java can be used",
                ));
            }
            Action::AddDependency(wanted, scope) => return self.add_dependency(wanted, *scope, plan),
            Action::ManageDependency(wanted) => {
                // Gradle takes the highest version that anything asks for.
                self.add_dependency(wanted, super::Scope::Runtime, plan)?;
                return self.raise_dependency(wanted, plan);
            }
            Action::RemoveDependency(unwanted) => return self.remove_dependency(unwanted, plan),
            Action::ReplaceDependency(old, new) if old.has_name_of(new) => return self.raise_dependency(new, plan),
            Action::ReplaceDependency(old, new) => return self.replace_dependency(old, new, plan),
            Action::RaiseDependency(wanted) => return self.raise_dependency(wanted, plan),
            Action::RaiseStated(wanted) => return self.raise_stated(wanted, plan),
            Action::FollowPlatform(platform) => return self.follow_platform(platform, plan),
            Action::AddPlugin(wanted) => return self.add_plugin(wanted, plan),
            Action::RaisePlugin(wanted) => return self.raise_plugin(wanted, plan),
            Action::AddTestJvmArguments(arguments) => return self.add_test_arguments(arguments, plan),
            Action::UseJunitPlatform => return self.use_junit_platform(plan),
            Action::RaiseJavaLevel(level) => return self.raise_level(*level, plan),
            Action::RaiseWrapper(version) => return self.raise_wrapper(version, plan),
            Action::AddBeside(present, wanted) => self.add_beside(present, wanted, plan),
            Action::RemovePlugin(unwanted) => self.remove_plugin(unwanted, plan),
            Action::SetProperty { name, value } => self.set_property(name, value, plan),
            Action::ConfigurePlugin { .. } => {}
        }
        Ok(())
    }
}
