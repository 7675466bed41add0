//! What a published pom says of where its classes are: a relocation, and the dependencies that its users get.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use roxmltree::{Document, Node, ParsingOptions};

use crate::releases::{Component, Part, Releases};

const MOST_PARENTS: usize = 8;

#[derive(Default)]
pub struct Pom {
    pub relocation: Option<(Component, String)>,
    /// Those on a user's class path whose versions the pom or a parent gives.
    pub dependencies: Vec<(Component, String)>,
}

/// A group, an artifact and a version, as they are written.
type Written = [Option<String>; 3];

fn child<'d, 't>(node: Node<'d, 't>, path: &str) -> Option<Node<'d, 't>> {
    path.split('/').try_fold(node, |node, name| node.children().find(|child| child.has_tag_name(name)))
}

fn text(node: Node, path: &str) -> Option<String> {
    Some(child(node, path)?.text()?.trim().to_owned())
}

fn written(node: Node) -> Written {
    ["groupId", "artifactId", "version"].map(|name| text(node, name))
}

impl Pom {
    pub fn of(releases: &Releases, component: &Component, version: &str) -> Result<Self> {
        let Component::Maven { group, artifact } = component else { return Ok(Self::default()) };
        let own =
            [("project.groupId", group.as_str()), ("project.version", version), ("project.parent.version", version)];
        let mut properties = BTreeMap::from(own.map(|(name, value)| (name.to_owned(), value.to_owned())));
        let (mut relocation, mut declared, mut managed) = (None, Vec::new(), Vec::new());
        let mut next = Some((component.clone(), version.to_owned()));
        for depth in 0..MOST_PARENTS {
            let Some((component, version)) = next.take() else { break };
            let bytes = releases.bytes(&component, &version, Part::Pom)?;
            let (xml, options) =
                (String::from_utf8_lossy(&bytes), ParsingOptions { allow_dtd: true, ..Default::default() });
            let document = Document::parse_with_options(&xml, options)
                .with_context(|| format!("cannot read the pom of {component} {version}"))?;
            let root = document.root_element();
            let under = |path| child(root, path).into_iter().flat_map(|node| node.children()).filter(Node::is_element);
            relocation =
                relocation.or(child(root, "distributionManagement/relocation").filter(|_| depth == 0).map(written));
            for property in under("properties") {
                properties
                    .entry(property.tag_name().name().to_owned())
                    .or_insert(property.text().unwrap_or("").trim().to_owned());
            }
            let is_passed_on = |node: &Node| {
                text(*node, "scope").is_none_or(|scope| scope == "compile")
                    && text(*node, "optional").is_none_or(|it| it != "true")
            };
            declared.extend(under("dependencies").filter(is_passed_on).map(written));
            managed.extend(under("dependencyManagement/dependencies").map(written));
            next = child(root, "parent").and_then(|parent| coordinates(written(parent), &properties));
        }
        let with_version = |[of, name, stated]: Written| {
            let managed = managed.iter().find(|it| it[..2] == [of.clone(), name.clone()]).and_then(|it| it[2].clone());
            // Artifacts of one group are mostly released together.
            let sibling = (of.as_ref() == Some(group)).then(|| version.to_owned());
            coordinates([of, name, stated.or(managed).or(sibling)], &properties)
        };
        let relocated = |[of, name, stated]: Written| {
            coordinates(
                [of.or(Some(group.clone())), name.or(Some(artifact.clone())), stated.or(Some(version.into()))],
                &properties,
            )
        };
        Ok(Self {
            relocation: relocation.and_then(relocated),
            dependencies: declared.into_iter().filter_map(with_version).collect(),
        })
    }
}

fn coordinates(written: Written, properties: &BTreeMap<String, String>) -> Option<(Component, String)> {
    let filled = |text: Option<String>| {
        let value = |text: &String| properties.get(text.strip_prefix("${")?.strip_suffix('}')?).cloned();
        std::iter::successors(text, value).take(MOST_PARENTS).last()
    };
    let [group, artifact, version] = written.map(filled);
    let version = version.filter(|version| portwright_engine::base::version::is_plain(version))?;
    Some((Component::maven(&format!("{}:{}", group?, artifact?)).ok()?, version))
}
