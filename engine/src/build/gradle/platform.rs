//! The actions on the versions that a Gradle build itself states.

use super::declarations::{Notation, Target, Version};
use super::dependencies::{raise, write};
use super::model::Model;
use crate::base::{Refusal, version};
use crate::build::module::Definition;
use crate::build::plan::Plan;
use crate::build::{Coordinates, Platform, Spot};

impl Model {
    pub(super) fn raise_stated(&self, wanted: &Coordinates, plan: &mut Plan) -> Result<(), Refusal> {
        for Notation { group, artifact, version, .. } in self.declarations.iter().filter_map(|it| it.notation()) {
            if wanted.covers(group.content(), artifact.content()) {
                raise(version, &Coordinates { artifact: artifact.content().to_owned(), ..wanted.clone() }, plan)?;
            }
        }
        Ok(())
    }

    pub(super) fn follow_platform(&self, platform: &Platform, plan: &mut Plan) -> Result<(), Refusal> {
        let has_plugin = self.is_applied("io.spring.dependency-management");
        let is_its_bom =
            |target: &Target| matches!(target, Target::Platform(bom) if bom.group.content() == platform.group);
        let is_managed = has_plugin && self.is_applied(&platform.group)
            || self.declarations.iter().any(|declaration| is_its_bom(&declaration.target));
        for declaration in self.declarations.iter().filter(|it| !it.statement.is_inside("buildscript")) {
            let Target::Library(notation) = &declaration.target else { continue };
            let (group, artifact) = (notation.group.content(), notation.artifact.content());
            let Spot { file, text, range } = &notation.artifact;
            let is_in_one_string = notation.group.range.end + 1 == range.start;
            let is_plain = is_managed && is_in_one_string && declaration.is_used() && notation.classifier.is_none();
            match (&notation.version, platform.manages.of(group, artifact), platform.dropped.of(group, artifact)) {
                // Without the plugin, a platform reaches only some configurations. A catalog serves other projects too.
                (Version::Literal(own), Some(new), _)
                    if is_plain
                        && (has_plugin || super::declarations::scope_of(declaration.statement.at(0)).is_some())
                        && (own.file, own.range.start) == (declaration.statement.script.file, range.end + 1)
                        && !version::is_below(new, own.content()) =>
                {
                    plan.replace(*file, range.end..own.range.end, "");
                }
                (own @ (Version::Literal(_) | Version::Pinned(_)), Some(new), _) => {
                    raise(own, &Coordinates::new(group, artifact).at(new), plan)?;
                }
                (Version::Absent, _, Some(last)) if is_managed && self.managed_version(group, artifact).is_none() => {
                    if !is_in_one_string {
                        let reason =
                            format!("{group}:{artifact} is no longer managed; give it a version, such as {last}");
                        return Err(Refusal::new("no-version", reason));
                    }
                    plan.insert(*file, text, range.end, format!(":{last}"));
                }
                _ => {}
            }
        }
        for (name, new) in platform.properties.iter().filter(|_| has_plugin) {
            let own = self.variables.get(name).and_then(|value| self.variables.resolve(value));
            own.filter(|own| version::is_below(own.content(), new)).inspect(|own| write(own, new, plan));
        }
        Ok(())
    }
}
