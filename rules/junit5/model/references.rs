//! Finds what a file uses of JUnit 3 and 4.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use portwright_engine::language::java::{Resolved, Resolver, Unknown};
use portwright_engine::{Answer, Node, NodeId, Project, Tree};
use regex::Regex;

use super::names::{self, ASSERT, ASSUME, JUNIT3_ASSERT, TEST_CASE};
use super::syntax;

/// JUnit 3 and 4, and the parts of Mockito and Spring that are built on them.
const OLD: &str = r"(?x-u)
      org\.junit\.(?: [A-Z*] | contrib | experimental | function | internal | matchers | rules | runner | validator )
    | junit\.(?: extensions | framework | runner | textui )\.
    | org\.mockito\.(?: junit\.[A-Z*] | runners\. )
    | org\.springframework\.test\.context\.junit4\.";

/// The classes whose static methods have counterparts.
const OWNERS: [&str; 4] = [ASSERT, ASSUME, JUNIT3_ASSERT, TEST_CASE];

/// Whether the text names such a package, if only in a comment.
pub fn uses_old_junit(text: &str) -> bool {
    static ANYWHERE: LazyLock<Regex> = LazyLock::new(|| Regex::new(OLD).expect("the pattern is fixed"));
    ANYWHERE.is_match(text)
}

fn is_old(name: &str) -> bool {
    ["org.junit.", "junit.", "org.mockito.", "org.springframework."].iter().any(|root| name.starts_with(root))
        && uses_old_junit(name)
}

pub fn is_old_import(import: Node) -> bool {
    is_old(&syntax::imported(import))
}

#[derive(Default)]
pub struct References {
    pub types: BTreeMap<NodeId, String>,
    pub calls: Vec<(NodeId, Resolved<&'static str>)>,
    /// Of any library.
    pub annotations: BTreeMap<NodeId, String>,
}

impl References {
    pub fn find(project: &Project, tree: &Tree) -> Self {
        let java = Resolver::new(project);
        let imports = tree.root().children().filter(|node| node.kind() == "import_declaration");
        let imports: Vec<_> = imports.map(syntax::imported).filter(|name| is_old(name)).collect();
        let may_be_imported = |word| imports.iter().any(|name| [word, "*"].contains(&names::simple(name)));
        let mut found = Self::default();
        let is_code = |node: Node| !matches!(node.kind(), "import_declaration" | "package_declaration");
        for node in tree.root().descendants_where(is_code) {
            match node.kind() {
                "annotation" | "marker_annotation" => {
                    let class = java.class_of(node).ok();
                    found.annotations.extend(class.map(|class| (node.id(), class.name().to_owned())));
                }
                "identifier" | "type_identifier" if is_like_a_class(node.text()) => match qualified(node) {
                    Some(whole) => found.note_qualified(whole, node.text()),
                    None if may_be_imported(node.text()) && may_be_a_type(node) => {
                        let class = java.class_of(node).ok().filter(|class| is_old(class.name()));
                        found.types.extend(class.map(|class| (node.id(), class.name().to_owned())));
                    }
                    None => {}
                },
                _ => {}
            }
        }
        for call in tree.root().descendants() {
            if matches!(call.kind(), "method_invocation" | "method_reference") {
                let owner = found.owner(java, call).transpose();
                found.calls.extend(owner.map(|owner| (call.id(), owner)));
            }
        }
        found
    }

    /// `whole` is a name with dots that ends in `last`. A member class takes the place of the class that holds it.
    fn note_qualified(&mut self, whole: Node, last: &str) {
        let outer = whole.named_child(0).and_then(|qualifier| self.types.remove(&qualifier.id()));
        let name = match outer {
            Some(outer) => format!("{outer}.{last}"),
            None if whole.text().starts_with(['o', 'j']) => whole.text().split_whitespace().collect(),
            None => return,
        };
        self.types.extend(is_old(&name).then_some((whole.id(), name)));
    }

    fn owner(&self, java: Resolver, call: Node) -> Resolved<Option<&'static str>> {
        let is_reference = call.kind() == "method_reference";
        let (qualifier, name) = match is_reference {
            true => (call.named_child(0), call.named_children().last().map_or("", Node::text)),
            false => (call.field("object"), syntax::name(call)),
        };
        if !["assert", "assume", "fail"].iter().any(|verb| name.starts_with(verb)) {
            return Ok(None);
        }
        let listed = |class: &str| OWNERS.into_iter().find(|owner| *owner == class);
        if let Some(class) = qualifier.and_then(|qualifier| self.types.get(&qualifier.id())) {
            return Ok(listed(class));
        }
        if qualifier.is_none()
            && let Ok(methods) = java.methods_in_scope(name, call)
        {
            let mut owners = methods.iter().map(|method| listed(method.owner.name()));
            let first = owners.next().flatten();
            if owners.all(|owner| owner == first) {
                return Ok(first);
            }
        }
        if let Ok(method) = java.target(call) {
            return Ok(listed(method.owner.name()));
        }
        if qualifier.is_some_and(|qualifier| !matches!(qualifier.kind(), "this" | "super")) {
            return Ok(None);
        }
        let mut doubt = None;
        for owner in OWNERS {
            match java.resolves(call, &format!("{owner}.{name}")) {
                Answer::Yes => return Ok(Some(owner)),
                Answer::Unknown(reason) => doubt = doubt.or(Some(reason)),
                Answer::No => {}
            }
        }
        doubt.map_or(Ok(None), |reason| Err(Unknown::new(format!("`{name}` may be JUnit's or another: {reason}"))))
    }
}

fn is_like_a_class(word: &str) -> bool {
    word.starts_with(|first: char| first.is_ascii_uppercase()) && word.contains(|any: char| any.is_ascii_lowercase())
}

/// The name with dots that `identifier` ends.
fn qualified(identifier: Node<'_>) -> Option<Node<'_>> {
    let is_dotted =
        |parent: &Node| matches!(parent.kind(), "scoped_identifier" | "scoped_type_identifier" | "field_access");
    identifier.parent().filter(is_dotted).filter(|parent| parent.start() < identifier.start())
}

fn may_be_a_type(identifier: Node) -> bool {
    identifier.field_name() != "name" || identifier.parent().is_some_and(syntax::is_annotation)
}
