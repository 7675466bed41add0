//! The addresses at which the user's tools look for a package, in their order.

use roxmltree::{Document, Node};

use super::ToolSettings;
use crate::text::regex;

const CENTRAL: (&str, &str) = ("central", "https://repo.maven.apache.org/maven2");
const PYPI: &str = "https://pypi.org/simple";
const NPM: &str = "https://registry.npmjs.org";

/// No address holds a credential.
#[derive(Default, Clone)]
pub struct Sources {
    /// From `--registry`, which does not say what they serve.
    pub(super) named: Vec<String>,
    pub(super) gradle: Vec<String>,
    pub(super) tools: ToolSettings,
}

fn text_in<'d>(node: Node<'d, '_>, path: &[&str]) -> Option<&'d str> {
    let inner = path.iter().try_fold(node, |node, name| node.children().find(|child| child.has_tag_name(*name)));
    inner?.text().map(str::trim)
}

/// Whether Maven's `mirrorOf` takes in the repository with this id.
fn is_mirrored(mirror_of: &str, id: &str) -> bool {
    let mut patterns = mirror_of.split(',').map(str::trim);
    !patterns.clone().any(|pattern| pattern.strip_prefix('!') == Some(id))
        && patterns.any(|pattern| [id, "*", "external:*"].contains(&pattern))
}

impl Sources {
    /// The repositories of the active profiles and Central, each replaced by its mirror.
    pub fn maven(&self) -> Vec<String> {
        let text = format!("<settings>{}</settings>", self.tools.maven);
        let document = Document::parse(&text).ok();
        let all = |name: &'static str| {
            document.iter().flat_map(Document::descendants).filter(move |node| node.has_tag_name(name))
        };
        let is_active = |profile: &Node| {
            text_in(*profile, &["activation", "activeByDefault"]) == Some("true")
                || all("activeProfile").any(|named| text_in(named, &[]) == text_in(*profile, &["id"]))
        };
        let declared = all("profile").filter(is_active).flat_map(|profile| profile.descendants());
        let mut repositories: Vec<_> = declared
            .filter(|node| node.has_tag_name("repository"))
            .filter_map(|node| text_in(node, &["id"]).zip(text_in(node, &["url"])))
            .collect();
        if repositories.iter().all(|(id, _)| *id != CENTRAL.0) {
            repositories.push(CENTRAL);
        }
        let mirrors = all("mirror").filter_map(|node| text_in(node, &["mirrorOf"]).zip(text_in(node, &["url"])));
        let mirrors: Vec<_> = mirrors.collect();
        let mirrored = repositories.into_iter().map(|(id, url)| {
            let exact = mirrors.iter().find(|(of, _)| *of == id);
            exact.or_else(|| mirrors.iter().find(|(of, _)| is_mirrored(of, id))).map_or(url, |(_, mirror)| *mirror)
        });
        self.after_named(self.gradle.iter().map(String::as_str).chain(mirrored))
    }

    /// In uv's order: the extra indexes, then the default one.
    pub fn python(&self) -> Vec<String> {
        let address = regex(r"https?://[^\s,]+");
        let listed = |name: &str| {
            let value = self.tools.variables.get(name).map_or("", String::as_str);
            address.find_iter(value).map(|found| found.as_str()).collect::<Vec<_>>()
        };
        let default = ["UV_DEFAULT_INDEX", "UV_INDEX_URL"].into_iter().flat_map(listed).next();
        let extra = ["UV_INDEX", "UV_EXTRA_INDEX_URL"].into_iter().flat_map(listed);
        self.after_named(extra.chain([default.unwrap_or(PYPI)]))
    }

    pub fn npm(&self, package: &str) -> Vec<String> {
        let lines = self.tools.files.get(".npmrc").map_or("", String::as_str).lines();
        let value = |key: &str| lines.clone().find_map(|line| line.strip_prefix(key)?.strip_prefix('='));
        let of_scope = package.split_once('/').and_then(|(scope, _)| value(&format!("{scope}:registry")));
        self.after_named([of_scope.or(value("registry")).unwrap_or(NPM)].into_iter())
    }

    fn after_named<'a>(&'a self, addresses: impl Iterator<Item = &'a str>) -> Vec<String> {
        let mut all = Vec::new();
        for address in self.named.iter().map(String::as_str).chain(addresses) {
            let address = address.trim_end_matches('/').to_owned();
            if address.starts_with("http") && !all.contains(&address) {
                all.push(address);
            }
        }
        all
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mirror_replaces_the_repositories_that_it_names() {
        let mut sources = Sources::default();
        assert_eq!(sources.maven(), [CENTRAL.1]);
        let profile = |id| {
            format!(
                "<profile><id>{id}</id><repositories><repository><id>{id}</id><url>https://{id}.test/</url>\
                 </repository></repositories></profile>"
            )
        };
        sources.tools.maven = format!(
            "<mirrors><mirror><mirrorOf>*,!own</mirrorOf><url>https://mirror.test/</url></mirror></mirrors>\
             <profiles>{}{}</profiles><activeProfiles><activeProfile>own</activeProfile></activeProfiles>",
            profile("own"),
            profile("idle")
        );
        assert_eq!(sources.maven(), ["https://own.test", "https://mirror.test"]);
    }

    #[test]
    fn a_scope_and_an_extra_index_come_before_the_default() {
        let mut sources = Sources::default();
        sources.tools.files.insert(".npmrc".into(), "@a:registry=https://a.test/\nregistry=https://all.test\n".into());
        assert_eq!([sources.npm("@a/b"), sources.npm("@b/b")], [["https://a.test"], ["https://all.test"]]);
        sources.tools.variables.insert("UV_INDEX".into(), "own=https://own.test/simple/".into());
        assert_eq!(sources.python(), ["https://own.test/simple", PYPI]);
    }
}
