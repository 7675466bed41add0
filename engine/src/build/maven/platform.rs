//! The actions on the versions that a pom itself states.

use super::Model;
use super::additions::New;
use super::values::{delete, reference};
use crate::base::{Refusal, version};
use crate::build::plan::Plan;
use crate::build::xml::Element;
use crate::build::{Coordinates, Platform};

pub(super) fn is_of_plugin(element: Element) -> bool {
    element.ancestors().any(|outer| outer.name() == "plugin")
}

impl Model {
    /// The elements of its own pom that name an artifact, but for a plugin's own dependencies.
    fn own_entries(&self) -> impl Iterator<Item = (Element<'_>, Coordinates)> {
        let is_entry = |element: &Element| match element.name() {
            "dependency" => !is_of_plugin(*element),
            name => matches!(name, "parent" | "plugin" | "path" | "annotationProcessorPath"),
        };
        self.own().root().descendants().filter(is_entry).filter_map(|entry| {
            Some((entry, Coordinates::new(&self.value(entry, "groupId")?, &self.value(entry, "artifactId")?)))
        })
    }

    pub(super) fn raise_stated(&self, wanted: &Coordinates, plan: &mut Plan) -> Result<(), Refusal> {
        for (entry, name) in self.own_entries().filter(|(_, name)| wanted.covers(&name.group, &name.artifact)) {
            if let Some(stated) = entry.get("version") {
                self.raise(stated, &Coordinates { version: wanted.version.clone(), ..name }, plan)?;
            }
        }
        Ok(())
    }

    pub(super) fn follow_platform(&self, platform: &Platform, plan: &mut Plan) -> Result<(), Refusal> {
        let inherits = self.poms.iter().filter_map(|pom| pom.parent()).any(|parent| parent.group == platform.group);
        let is_managed = inherits || self.boms().iter().any(|bom| bom.group == platform.group);
        let mut dropped = Vec::new();
        for (entry, name) in self.own_entries().filter(|(entry, _)| !matches!(entry.name(), "parent" | "plugin")) {
            let Coordinates { group, artifact, .. } = &name;
            let is_used =
                entry.name() == "dependency" && entry.ancestors().all(|outer| outer.name() != "dependencyManagement");
            let managed = self.managed(group, artifact);
            match (entry.get("version"), platform.manages.of(group, artifact), platform.dropped.of(group, artifact)) {
                (Some(stated), Some(new), _) => {
                    let is_needless = self.expand(stated.value()).is_some_and(|own| !version::is_below(new, &own))
                        && self.expand(stated.value()).is_some_and(|own| version::is_plain(&own))
                        && entry.get("classifier").is_none()
                        && entry.get("type").is_none()
                        && managed.is_none_or(|(_, other)| !other.is_in_project());
                    if is_managed && is_used && is_needless {
                        delete(stated, plan);
                        dropped.push(stated);
                    } else if !self.is_overridden(stated, platform, inherits) {
                        self.raise(stated, &name.clone().at(new), plan)?;
                    }
                }
                (None, _, Some(last)) if is_managed && is_used && managed.is_none() => {
                    self.add(entry, "", New::leaf("version", last), plan);
                }
                _ => {}
            }
        }
        for property in self.own().root().list("properties") {
            let uses = self.own().document.text.matches(&format!("${{{}}}", property.name())).count();
            let lost = dropped.iter().filter(|stated| reference(**stated) == Some(property.name())).count();
            // Other modules may use a parent's property.
            let is_unused = lost > 0 && lost == uses && self.own().root().value_of("packaging") != Some("pom");
            if is_unused || inherits && is_lower_override(property, platform) {
                delete(property, plan);
            }
        }
        Ok(())
    }

    /// Whether the version comes from a property that goes, so that the platform's own value counts.
    fn is_overridden(&self, stated: Element, platform: &Platform, inherits: bool) -> bool {
        inherits && self.trail(stated).skip(1).any(|property| is_lower_override(property, platform))
    }
}

fn is_lower_override(property: Element, platform: &Platform) -> bool {
    platform.properties.get(property.name()).is_some_and(|new| version::is_below(property.value(), new))
}
