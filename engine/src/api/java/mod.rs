//! The API of a jar. Class files give its members and what they forward to; the sources jar gives the notices.

mod class_file;
mod classes;
mod forward;
mod inline;
mod members;
mod model;
mod properties;
mod sources;
mod view;

use std::collections::BTreeMap;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::archive::{self, ArchiveError};
use super::{Finding, Index, Indexed};
use model::Class;
use properties::Property;

#[derive(Default, Clone, Serialize, Deserialize)]
pub struct JavaIndex {
    /// By their names, with dots only.
    classes: BTreeMap<String, Class>,
    /// Spring's configuration keys.
    properties: BTreeMap<String, Property>,
}

impl JavaIndex {
    pub fn read(jar: &Path, sources: Option<&Path>) -> Result<Self, ArchiveError> {
        let is_class = |name: &str| name.ends_with(".class") && !name.starts_with("META-INF/") && !name.contains('-');
        let classes = archive::read(jar, is_class, |_, bytes| class_file::read(bytes?))?;
        let properties = archive::read(jar, |name| name == properties::FILE, |_, bytes| properties::read(bytes?))?;
        let (classes, properties) = (classes.into_iter().collect(), properties.into_iter().flatten().collect());
        let mut index = Self { classes, properties };
        sources.map(|sources| sources::add_notices(sources, &mut index.classes)).transpose()?;
        Ok(index)
    }

    /// What is enough for a dependency.
    pub fn without_bodies(mut self) -> Self {
        for member in self.classes.values_mut().flat_map(|class| &mut class.members) {
            (member.forward, member.body, member.calls) = Default::default();
        }
        self
    }

    /// Takes in what a dependency holds, since a class or a parent may have moved there. None of it counts as lost.
    pub fn add_dependency(&mut self, other: Self) {
        for (name, class) in other.classes {
            self.classes.entry(name).or_insert(Class { is_foreign: true, ..class });
        }
        for (name, property) in other.properties.into_iter().filter(|(_, property)| !property.is_deprecated) {
            self.properties.entry(name).or_insert(property);
        }
    }
}

impl Index for JavaIndex {
    const LANGUAGE: &str = "java";

    fn difference(earlier: &[&Indexed<Self>], new: &Indexed<Self>) -> Vec<Finding> {
        let jdk = view::Jdk::default();
        let mut comparison = view::Comparison::new(earlier, new, &jdk);
        let moves = classes::find_moves(&mut comparison);
        let mut findings = classes::findings(&comparison, moves);
        findings.extend(properties::findings(earlier, new));
        findings
    }

    fn has(&self, name: &str) -> bool {
        let (class, member) = name.split_once(' ').unwrap_or((name, ""));
        let has_member = |class: &Class| member.is_empty() || class.members.iter().any(|it| it.key() == member);
        self.classes.get(class).is_some_and(has_member)
    }
}
