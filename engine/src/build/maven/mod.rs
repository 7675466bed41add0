//! Maven: poms, what they inherit, and how they are edited.

mod additions;
mod dependencies;
mod level;
mod load;
mod model;
mod platform;
mod plugins;
mod pom;
mod values;

use std::sync::Arc;

pub(super) use additions::Additions;
pub(super) use load::Outside;
pub(super) use model::Model;

use super::module::{Definition, Layout};
use super::plan::Plan;
use super::{Action, Coordinates, Dependency, Module, Plugin, Repositories, Spot, Tool, join};
use crate::base::{FileId, Refusal};
use crate::project::File;
use load::Loader;
use pom::Pom;

pub(super) fn is_pom(file: &File) -> bool {
    let name = file.name();
    name == "pom.xml"
        || (name.ends_with(".xml") && name.starts_with("pom-"))
        || (name.ends_with("-pom.xml") && name != "dependency-reduced-pom.xml")
}

/// Whether two versions are equal as far as they are known.
pub(super) fn may_be_same(a: Option<&str>, b: Option<&str>) -> bool {
    a.zip(b).is_none_or(|(a, b)| a == b || !crate::base::version::is_plain(a) || !crate::base::version::is_plain(b))
}

pub(super) fn modules(files: &[&File], repositories: &Repositories, faults: &mut Vec<(FileId, String)>) -> Vec<Module> {
    let mut poms = Vec::new();
    for file in files.iter().filter(|file| is_pom(file)) {
        let read =
            || Pom::parse(file.id(), file.path(), file.text().map_err(ToString::to_string)?.clone()).map(Arc::new);
        match file.memo(read) {
            Ok(pom) => poms.push(Arc::clone(pom)),
            Err(cause) if file.name() == "pom.xml" => faults.push((file.id(), String::clone(cause))),
            Err(_) => {}
        }
    }
    // Of the poms in one folder the last holds its files.
    poms.sort_by_key(|pom| pom.path.ends_with("/pom.xml") || pom.path == "pom.xml");
    let loader = Loader { project: &poms, repositories };
    let module = |pom: &Arc<Pom>| {
        let model = loader.model(pom.clone(), &[]);
        let root = pom.root();
        let spot = root.get("artifactId").unwrap_or(root).spot()?;
        let folder = |key: &str, default: &str| {
            let written = model.sections().find_map(|section| section.get("build")?.value_of(key));
            let relative =
                written.map(|path| path.trim_start_matches("${project.basedir}").trim_start_matches("${basedir}"));
            Vec::from_iter(join(
                pom.folder(),
                relative.and_then(|path| model.expand(path)).as_deref().unwrap_or(default),
            ))
        };
        let (sources, tests) =
            (folder("sourceDirectory", "src/main/java"), folder("testSourceDirectory", "src/test/java"));
        Some(Module::new(
            Arc::new(model),
            Layout { folder: pom.folder().to_owned(), sources, tests },
            spot,
            repositories,
        ))
    };
    poms.iter().filter_map(module).collect()
}

impl Definition for Model {
    fn tool(&self) -> Tool {
        Tool::Maven
    }

    fn coordinates(&self) -> Coordinates {
        let [group, artifact, version] =
            ["groupId", "artifactId", "version"].map(|key| self.expand(self.own().identity(key)));
        Coordinates { group: group.unwrap_or_default(), artifact: artifact.unwrap_or_default(), version }
    }

    fn parents(&self) -> Vec<Coordinates> {
        self.poms.iter().filter_map(|pom| pom.parent()).collect()
    }

    fn dependencies(&self) -> &[Dependency] {
        Self::dependencies(self)
    }

    fn named(&self) -> Vec<(Coordinates, Spot)> {
        let is_library = |element: &super::xml::Element| {
            matches!(element.name(), "parent" | "path" | "annotationProcessorPath")
                || (element.name() == "dependency" && !platform::is_of_plugin(*element))
        };
        let named = self.own().root().descendants().filter(is_library).filter_map(|element| {
            let (group, artifact) = (self.value(element, "groupId")?, self.value(element, "artifactId")?);
            let version = self.value(element, "version");
            Some((Coordinates { group, artifact, version }, element.spot()?))
        });
        named.collect()
    }

    fn children(&self) -> Vec<&str> {
        self.own().sections().flat_map(|section| section.list("modules")).map(|module| module.value()).collect()
    }

    fn managed_version(&self, group: &str, artifact: &str) -> Option<String> {
        let (model, entry) = self.managed(group, artifact)?;
        model.value(entry, "version")
    }

    fn mention(&self, group: Option<&str>, artifact: &str) -> Option<Spot> {
        let all = self.poms.iter().flat_map(|pom| pom.mentions(artifact));
        all.filter(|element| {
            group.is_none_or(|group| self.is_of_group(*element, group)) || element.get("groupId").is_none()
        })
        .find_map(|element| element.get("artifactId")?.spot())
    }

    fn plugin(&self, artifact: &str) -> Option<Plugin> {
        let declarations = self.plugin_declarations(artifact);
        let version =
            declarations.iter().find_map(|plugin| plugin.value_of("version")).and_then(|text| self.expand(text));
        let is_stated =
            declarations.iter().find_map(|plugin| plugin.get("version")).is_some_and(|version| version.is_in_project());
        (!declarations.is_empty()).then(|| Plugin {
            version,
            is_stated,
            spot: declarations.iter().find_map(|plugin| plugin.spot()),
        })
    }

    fn plugin_setting(&self, artifact: &str, key: &str) -> Option<String> {
        let setting = self.setting(artifact, key)?;
        let values: Vec<_> = std::iter::once(setting)
            .chain(setting.descendants())
            .map(|element| element.value())
            .filter(|value| !value.is_empty())
            .collect();
        let written = values.join(",");
        Some(self.expand(&written).unwrap_or(written))
    }

    fn property(&self, name: &str) -> Option<String> {
        self.expand(&format!("${{{name}}}"))
    }

    fn java_level(&self) -> Option<u32> {
        self.level()
    }

    fn source_encoding(&self) -> Option<String> {
        let configured = self.plugin_setting("maven-compiler-plugin", "encoding").filter(|it| !it.contains('$'));
        configured.or_else(|| ["encoding", "project.build.sourceEncoding"].iter().find_map(|it| self.property(it)))
    }

    fn gaps(&self) -> Vec<String> {
        Self::gaps(self)
    }

    fn plan(&self, action: &Action, plan: &mut Plan) -> Result<(), Refusal> {
        match action {
            Action::AddDependency(wanted, scope) => return self.add_dependency(wanted, *scope, plan),
            Action::RemoveDependency(unwanted) => return self.remove_dependency(unwanted, plan),
            Action::ReplaceDependency(old, new) if old.has_name_of(new) => self.state_version(new, plan),
            Action::ReplaceDependency(old, new) => return self.replace_dependency(old, new, plan),
            Action::RaiseDependency(wanted) => return self.raise_dependency(wanted, plan),
            Action::ManageDependency(wanted) => return self.manage_dependency(wanted, plan),
            Action::RaiseStated(wanted) => return self.raise_stated(wanted, plan),
            Action::FollowPlatform(platform) => return self.follow_platform(platform, plan),
            Action::AddPlugin(wanted) => return self.add_plugin(wanted, plan),
            Action::RaisePlugin(wanted) => return self.raise_plugin(wanted, plan),
            Action::UseJunitPlatform => return self.use_junit_platform(plan),
            Action::RaiseJavaLevel(level) => return self.raise_level(*level, plan),
            Action::AddBeside(present, wanted) => self.add_beside(present, wanted, plan),
            Action::RemovePlugin(unwanted) => self.remove_plugin(unwanted, plan),
            Action::SetProperty { name, value } => self.set_property(name, value, plan),
            Action::ConfigurePlugin { plugin, key, value } => self.configure_plugin(plugin, key, value, plan),
            Action::AddTestJvmArguments(arguments) => self.add_test_arguments(arguments, plan),
            Action::RaiseWrapper(_) => {}
        }
        Ok(())
    }
}
