//! A pom with all that it inherits and imports.

use std::sync::{Arc, OnceLock};

use super::Pom;
use crate::build::xml::Element;
use crate::build::{Coordinates, Dependency, Scope};

/// A property that needs more substitutions than this refers to itself.
const MAX_SUBSTITUTIONS: usize = 64;

pub(super) const DEPENDENCY: &str = "dependencies/dependency";
pub(super) const MANAGED: &str = "dependencyManagement/dependencies/dependency";

pub(in crate::build) struct Model {
    /// The pom and then its parents.
    pub(super) poms: Vec<Arc<Pom>>,
    pub(super) missing_parent: Option<Coordinates>,
    pub(super) imports: Vec<Arc<Model>>,
    pub(super) missing_imports: Vec<Coordinates>,
    dependencies: OnceLock<Vec<Dependency>>,
}

impl Model {
    pub(super) fn new(pom: Arc<Pom>) -> Self {
        let (missing_parent, imports, missing_imports, dependencies) = Default::default();
        Self { poms: vec![pom], missing_parent, imports, missing_imports, dependencies }
    }

    pub(super) fn own(&self) -> &Pom {
        &self.poms[0]
    }

    pub(super) fn project_poms(&self) -> impl Iterator<Item = &Pom> {
        self.poms.iter().map(|pom| &**pom).take_while(|pom| pom.root().is_in_project())
    }

    /// The outermost pom of the project that this one inherits from: the place for what all modules need.
    pub(super) fn top(&self) -> &Pom {
        self.project_poms().last().unwrap_or(self.own())
    }

    /// The nearest first.
    pub(super) fn sections(&self) -> impl Iterator<Item = Element<'_>> {
        self.poms.iter().flat_map(|pom| pom.sections())
    }

    pub fn gaps(&self) -> Vec<String> {
        let missing = self.missing_parent.iter().chain(&self.missing_imports);
        let own = missing.map(|pom| format!("{pom} is not in the local repositories"));
        own.chain(self.imports.iter().flat_map(|bom| bom.gaps())).collect()
    }

    pub(super) fn definition(&self, name: &str) -> Option<Element<'_>> {
        self.poms.iter().find_map(|pom| pom.property(name))
    }

    /// `text` with its properties filled in, or `None` if one is unknown.
    pub(super) fn expand(&self, text: &str) -> Option<String> {
        let mut text = text.to_owned();
        for _ in 0..MAX_SUBSTITUTIONS {
            let Some(start) = text.find("${") else { return Some(text) };
            let end = start + text[start..].find('}')?;
            let name = &text[start + 2..end];
            let path = name.strip_prefix("project.").or(name.strip_prefix("pom."));
            let of_project = |path: &str| match path {
                "groupId" | "artifactId" | "version" => Some(self.own().identity(path)),
                _ => self.own().root().value_of(&path.replace('.', "/")),
            };
            let value = path
                .and_then(of_project)
                .or_else(|| self.definition(name).map(Element::value))
                .or_else(|| of_project(name))?;
            text.replace_range(start..=end, value);
        }
        None
    }

    pub(super) fn value(&self, element: Element, key: &str) -> Option<String> {
        self.expand(element.value_of(key)?)
    }

    pub(super) fn is_of_group(&self, element: Element, group: &str) -> bool {
        element
            .value_of("groupId")
            .is_some_and(|written| written == group || self.expand(written).as_deref() == Some(group))
    }

    /// The active entries at `path` for an artifact, the nearest first.
    pub(super) fn entries<'a>(
        &'a self,
        path: &'static str,
        group: &str,
        artifact: &str,
    ) -> impl Iterator<Item = Element<'a>> {
        self.poms
            .iter()
            .flat_map(move |pom| pom.active(path, artifact))
            .filter(move |entry| self.is_of_group(*entry, group))
    }

    pub(super) fn boms(&self) -> Vec<Coordinates> {
        let entries = self.sections().flat_map(|section| section.list("dependencyManagement/dependencies"));
        let bom = |entry| {
            let names = Coordinates::new(&self.value(entry, "groupId")?, &self.value(entry, "artifactId")?);
            Some(Coordinates { version: self.value(entry, "version"), ..names })
        };
        entries.filter(|entry| entry.value_of("scope") == Some("import")).filter_map(bom).collect()
    }

    /// The entry that manages an artifact, with the model whose properties it uses.
    pub(super) fn managed(&self, group: &str, artifact: &str) -> Option<(&Self, Element<'_>)> {
        let own = self
            .entries(MANAGED, group, artifact)
            .min_by_key(|entry| entry.get("classifier").is_some() || entry.get("type").is_some());
        own.map(|entry| (self, entry)).or_else(|| self.imports.iter().find_map(|bom| bom.managed(group, artifact)))
    }

    pub fn dependencies(&self) -> &[Dependency] {
        self.dependencies.get_or_init(|| {
            let mut all: Vec<Dependency> = Vec::new();
            for next in
                self.sections().flat_map(|section| section.list("dependencies")).map(|entry| self.dependency(entry))
            {
                if !all
                    .iter()
                    .any(|nearer| nearer.is(&next.group, &next.artifact) && nearer.classifier == next.classifier)
                {
                    all.push(next);
                }
            }
            all
        })
    }

    fn dependency(&self, entry: Element) -> Dependency {
        let name = |element: Element, key| {
            self.value(element, key).unwrap_or_else(|| element.value_of(key).unwrap_or("").to_owned())
        };
        let (group, artifact) = (name(entry, "groupId"), name(entry, "artifactId"));
        let managed = self.managed(&group, &artifact);
        let value = |key| match (entry.get(key), managed) {
            (None, Some((model, managed))) => model.value(managed, key),
            _ => self.value(entry, key),
        };
        let kind = self.value(entry, "type");
        let exclusions =
            entry.list("exclusions").chain(managed.into_iter().flat_map(|(_, managed)| managed.list("exclusions")));
        Dependency {
            version: value("version").map(|version| {
                match version.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) {
                    Some(exact) if !exact.contains(',') => exact.to_owned(),
                    _ => version,
                }
            }),
            scope: match value("scope").as_deref() {
                Some("provided" | "system") => Scope::Provided,
                Some("runtime") => Scope::Runtime,
                Some("test") => Scope::Test,
                _ => Scope::Compile,
            },
            classifier: self
                .value(entry, "classifier")
                .or((kind.as_deref() == Some("test-jar")).then(|| "tests".to_owned())),
            has_jar: !matches!(kind.as_deref(), Some("pom" | "war" | "zip" | "ear")),
            optional: value("optional").as_deref() == Some("true"),
            exclusions: exclusions
                .map(|exclusion| (name(exclusion, "groupId"), name(exclusion, "artifactId")))
                .collect(),
            spot: entry.spot(),
            group,
            artifact,
        }
    }
}
