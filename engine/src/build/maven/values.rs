//! Changes a value where it is defined.

use quick_xml::escape::partial_escape;

use super::Model;
use super::additions::New;
use crate::base::{Refusal, version};
use crate::build::Coordinates;
use crate::build::plan::Plan;
use crate::build::xml::Element;

/// A longer chain of properties is a loop.
const MAX_HOPS: usize = 16;

/// The property that `element` holds and nothing else.
pub(super) fn reference(element: Element<'_>) -> Option<&str> {
    element.value().strip_prefix("${")?.strip_suffix('}').filter(|name| !name.contains(['$', '}']))
}

/// Sets the text of an element of the project.
pub(super) fn write(element: Element, value: &str, plan: &mut Plan) {
    let (file, name, escaped) = (element.document.file, element.name(), partial_escape(value));
    match element.value_range() {
        _ if element.value() == value => {}
        Some(range) => plan.replace(file, range, &escaped),
        None => plan.replace(file, element.range(), &format!("<{name}>{escaped}</{name}>")),
    }
}

pub(super) fn delete(element: Element, plan: &mut Plan) {
    plan.delete(element.document.file, &element.document.text, element.range());
}

impl Model {
    /// `element`, and then each property that it takes its value from.
    pub(super) fn trail<'a>(&'a self, element: Element<'a>) -> impl Iterator<Item = Element<'a>> {
        std::iter::successors(Some(element), |element| self.definition(reference(*element)?)).take(MAX_HOPS)
    }

    pub(super) fn add(&self, element: Element, path: &str, new: New, plan: &mut Plan) {
        let pom = self.project_poms().find(|pom| pom.document.file == element.document.file);
        pom.inspect(|pom| plan.elements.add(pom, element, path, new));
    }

    /// Gives `element` this value by changing it or its property. False if it is a literal outside the project.
    pub(super) fn assign(&self, element: Element, value: &str, plan: &mut Plan) -> bool {
        let source = self.trail(element).last().unwrap_or(element);
        if source.is_in_project() {
            write(source, value, plan);
        } else if source.parent().is_some_and(|parent| parent.name() == "properties") {
            self.add(self.top().root(), "properties", New::leaf(source.name(), value), plan);
        } else {
            return false;
        }
        true
    }

    pub(super) fn set_property(&self, name: &str, value: &str, plan: &mut Plan) {
        match self.definition(name) {
            Some(property) if self.expand(property.value()).as_deref() == Some(value) => {}
            Some(property) if property.is_in_project() => write(property, value, plan),
            _ => self.add(self.top().root(), "properties", New::leaf(name, value), plan),
        }
    }

    /// Whether the `version` element of `wanted` is too low. What cannot be told or changed is a refusal.
    pub(super) fn is_too_low(&self, element: Element, wanted: &Coordinates) -> Result<bool, Refusal> {
        let (Some(bound), artifact) = (&wanted.version, &wanted.artifact) else { return Ok(false) };
        let Some(present) = self.expand(element.value()) else {
            // Without a missing parent, the property is one that each child defines, and is raised there.
            return self.missing_parent.as_ref().map_or(Ok(false), |_| Err(self.unknown_version(wanted)));
        };
        if version::is_below(&present, bound) && !version::is_plain(&present) {
            let reason = format!("{artifact} is pinned to {present}, and must be {bound} or later");
            return Err(Refusal::new("pinned-version", reason));
        }
        Ok(version::is_below(&present, bound))
    }

    /// Raises a `version` element. False if it is too low and cannot be changed from the project.
    pub(super) fn raise(&self, element: Element, wanted: &Coordinates, plan: &mut Plan) -> Result<bool, Refusal> {
        let Some(bound) = &wanted.version else { return Ok(true) };
        if !self.is_too_low(element, wanted)? {
            return Ok(true);
        }
        if element.is_in_project() && self.is_shared_with_strangers(element, wanted) {
            write(element, bound, plan);
            return Ok(true);
        }
        Ok(self.assign(element, bound, plan))
    }

    /// Whether the property in `element` also gives the version of another group's artifact.
    pub(super) fn is_shared_with_strangers(&self, element: Element, wanted: &Coordinates) -> bool {
        let group = &*wanted.group;
        let is_its_own = |property: &str| property.replace('.', "-").contains(&wanted.artifact);
        let mut versions =
            self.project_poms().flat_map(|pom| pom.root().descendants()).filter(|other| other.name() == "version");
        let is_stranger = |owner: Element| {
            let other = self.value(owner, "groupId").unwrap_or_else(|| super::plugins::APACHE.to_owned());
            matches!(owner.name(), "project" | "parent") || !(other.starts_with(group) || group.starts_with(&other))
        };
        reference(element).is_some_and(|property| !is_its_own(property))
            && versions.any(|other| other.value() == element.value() && other.parent().is_some_and(is_stranger))
    }

    pub(super) fn unknown_version(&self, wanted: &Coordinates) -> Refusal {
        let gap = self.gaps().into_iter().next().unwrap_or_default();
        let (artifact, bound) = (&wanted.artifact, wanted.version.as_deref().unwrap_or(""));
        let reason = format!(
            "{artifact} must be {bound} or later, and its version is unknown: {gap}; build the project once, and run again"
        );
        Refusal::new("unknown-version", reason)
    }
}
