//! One pom, without what it inherits.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::base::{FileId, version};
use crate::build::Coordinates;
use crate::build::xml::{Document, Element};
use crate::source::Text;

/// Profiles that a JDK activates are judged by the oldest that a pack migrates to.
const JDK: u32 = 17;

pub(in crate::build) struct Pom {
    pub(super) document: Arc<Document>,
    /// From the project's root; empty outside the project.
    pub(super) path: String,
    /// The profiles that are active in a plain build, the later first, and then the project.
    sections: Vec<usize>,
    properties: FxHashMap<String, usize>,
    /// The elements with an `artifactId`, by its text.
    mentions: FxHashMap<String, Vec<usize>>,
}

impl Pom {
    pub(super) fn parse(file: FileId, path: &str, text: Text) -> Result<Self, String> {
        let document = Arc::new(Document::parse(file, text)?);
        let root = document.root();
        if root.name() != "project" {
            return Err(format!("is no pom: it starts with <{}>", root.name()));
        }
        let by_jdk = |profile: &Element| {
            let mut conditions =
                profile.list("activation").filter(|condition| condition.name() != "activeByDefault").peekable();
            conditions.peek().is_some()
                && conditions.all(|condition| condition.name() == "jdk" && version::admits_jdk(condition.value(), JDK))
        };
        let mut active: Vec<_> = root.list("profiles").filter(by_jdk).collect();
        if active.is_empty() {
            active.extend(
                root.list("profiles").filter(|profile| profile.value_of("activation/activeByDefault") == Some("true")),
            );
        }
        active.insert(0, root);
        let properties = active.iter().flat_map(|section| section.list("properties"));
        let properties = properties.map(|property| (property.name().to_owned(), property.index)).collect();
        let mut mentions = FxHashMap::<_, Vec<_>>::default();
        for id in root.descendants().filter(|element| element.name() == "artifactId") {
            let owner = id.parent().filter(|owner| !matches!(owner.name(), "project" | "exclusion"));
            mentions.entry(id.value().to_owned()).or_default().extend(owner.map(|owner| owner.index));
        }
        let sections = active.iter().rev().map(|section| section.index).collect();
        Ok(Self { path: path.to_owned(), sections, properties, mentions, document })
    }

    pub(super) fn root(&self) -> Element<'_> {
        self.document.root()
    }

    pub(super) fn folder(&self) -> &str {
        self.path.rsplit_once('/').map_or("", |(folder, _)| folder)
    }

    /// Its `groupId`, `artifactId` or `version` as written, here or in `parent`.
    pub(super) fn identity(&self, key: &str) -> &str {
        self.root().value_of(key).or_else(|| self.root().get("parent")?.value_of(key)).unwrap_or("")
    }

    pub(super) fn parent(&self) -> Option<Coordinates> {
        let parent = self.root().get("parent")?;
        let version = parent.value_of("version").map(str::to_owned);
        Some(Coordinates { version, ..Coordinates::new(parent.value_of("groupId")?, parent.value_of("artifactId")?) })
    }

    pub(super) fn sections(&self) -> impl Iterator<Item = Element<'_>> {
        self.sections.iter().map(|&index| self.document.element(index))
    }

    pub(super) fn property(&self, name: &str) -> Option<Element<'_>> {
        self.properties.get(name).map(|&index| self.document.element(index))
    }

    /// The definitions of a property in all profiles, active or not.
    pub(super) fn definitions<'a>(&'a self, name: &str) -> impl Iterator<Item = Element<'a>> {
        let sections = std::iter::once(self.root()).chain(self.root().list("profiles"));
        sections.flat_map(|section| section.list("properties")).filter(move |property| property.name() == name)
    }

    /// Every dependency, plugin and the like that names `artifact`, in any profile.
    pub(super) fn mentions<'a>(&'a self, artifact: &str) -> impl Iterator<Item = Element<'a>> + use<'a> {
        self.mentions.get(artifact).into_iter().flatten().map(|&index| self.document.element(index))
    }

    /// The mentions that stand at `path` in an active section.
    pub(super) fn active<'a>(
        &'a self,
        path: &'static str,
        artifact: &str,
    ) -> impl Iterator<Item = Element<'a>> + use<'a> {
        let is_active =
            move |element: &Element| element.above(path).is_some_and(|section| self.sections.contains(&section.index));
        self.mentions(artifact).filter(is_active)
    }
}
