//! Reads the deprecation notices out of a sources jar.

use std::collections::BTreeMap;
use std::path::Path;

use super::model::{CONSTRUCTOR, Class, Member};
use crate::api::archive::{self, ArchiveError};
use crate::api::{last_part, notice, only};
use crate::syntax::{JAVA, Node, Tree};

struct Notice {
    class: String,
    /// Its name, and its parameters' types as they are written. `None` for the class itself.
    member: Option<(String, Option<Vec<String>>)>,
    text: String,
}

pub fn add_notices(sources: &Path, classes: &mut BTreeMap<String, Class>) -> Result<(), ArchiveError> {
    for (imports, notices) in archive::read(sources, |name| name.ends_with(".java"), |_, bytes| read(bytes?))? {
        for Notice { class, member, text } in notices {
            let Some(class) = classes.get_mut(&class) else { continue };
            class.imports.clone_from(&imports);
            let Some((name, written)) = member else {
                class.notice = Some(text);
                continue;
            };
            let is_meant = |member: &&mut Member| {
                member.name == name
                    && member.parameters.as_ref().map(Vec::len) == written.as_ref().map(Vec::len)
                    && member.parameters().iter().zip(written.iter().flatten()).all(|(has, written)| fits(written, has))
            };
            let mut meant: Vec<_> = class.members.iter_mut().filter(is_meant).collect();
            if meant.len() > 1 {
                meant.retain(|member| member.is_deprecated);
            }
            only(meant).into_iter().for_each(|member| member.notice = Some(text.clone()));
        }
    }
    Ok(())
}

/// Whether a type in source or in a link can be this erased one. By custom a type variable has a short name in capitals.
pub fn fits(written: &str, erased: &str) -> bool {
    let is_array = |name: &str| name.ends_with(']') || name.ends_with("...");
    let simple = last_part(written.split(['<', '[']).next().unwrap_or_default().trim_end_matches("...").trim());
    let is_variable = simple.len() <= 2 && !simple.contains(char::is_lowercase) && erased.contains('.');
    is_array(written) == is_array(erased) && (is_variable || simple == last_part(erased).trim_end_matches("[]"))
}

fn read(bytes: &[u8]) -> Option<(Vec<String>, Vec<Notice>)> {
    memchr::memmem::find(bytes, b"@deprecated")?;
    let tree = Tree::parse(JAVA, String::from_utf8_lossy(bytes)).ok()?;
    let directives = |kind: &'static str| tree.root().named_children().filter(move |node| node.kind() == kind);
    let path = |node: Node| Some(node.named_children().find(|it| it.kind().ends_with("identifier"))?.text().to_owned());
    let package = directives("package_declaration").find_map(path)?;
    let import = |node: Node| Some(path(node)? + if node.child_of_kind("asterisk").is_some() { ".*" } else { "" });

    let mut notices = Vec::new();
    for comment in tree.root().descendants_where(|node| node.kind() != "block").filter(|node| node.is_comment()) {
        let mut following = std::iter::successors(comment.next_sibling(), |node| node.next_sibling());
        let Some((text, declaration)) = notice::of_comment(comment.text()).zip(following.find(|it| !it.is_comment()))
        else {
            continue;
        };
        let around = std::iter::once(declaration).chain(declaration.ancestors()).filter(|node| is_class(*node));
        let mut names: Vec<_> = around.filter_map(|class| Some(class.field("name")?.text())).collect();
        names.push(&package);
        names.reverse();
        let name = declaration.field("declarator").unwrap_or(declaration).field("name").map_or("", Node::text);
        let member = match declaration.kind() {
            "constructor_declaration" => Some((CONSTRUCTOR.to_owned(), parameters(declaration))),
            "annotation_type_element_declaration" => Some((name.to_owned(), Some(Vec::new()))),
            _ if is_class(declaration) => None,
            _ => Some((name.to_owned(), parameters(declaration))),
        };
        notices.push(Notice { class: names.join("."), member, text });
    }
    Some((directives("import_declaration").filter_map(import).collect(), notices))
}

fn is_class(node: Node) -> bool {
    let kind = node.kind().strip_suffix("_declaration");
    matches!(kind, Some("class" | "interface" | "enum" | "record" | "annotation_type"))
}

fn parameters(declaration: Node) -> Option<Vec<String>> {
    let written = |parameter: Node| {
        let stated = parameter.named_children().find(|child| child.kind() != "modifiers")?;
        let is_array = parameter.kind() == "spread_parameter" || parameter.field("dimensions").is_some();
        Some(format!("{}{}", stated.text(), if is_array { "[]" } else { "" }))
    };
    Some(declaration.field("parameters")?.named_children().filter_map(written).collect())
}
