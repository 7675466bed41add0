//! Adds a function that fixes call, once in a file.

use std::sync::LazyLock;

use regex::Regex;

use super::scopes::Scopes;
use super::{imports, style};
use crate::base::Refusal;
use crate::edit::{Change, Edit, Part};
use crate::project::Project;
use crate::syntax::Node;

/// `helper` is a comment and a function in TypeScript, which may hold `{{symbols}}`. It goes after the imports.
pub(super) fn declare(project: &Project, site: Node, helper: &str) -> Result<Change, Refusal> {
    static NAME: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"(?m)^(?:async )?function (\w+)").expect("it is fixed"));
    static SYMBOL: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\{\{([^\s{}]+)\}\}").expect("it is fixed"));
    let Some(name) = NAME.captures(helper).and_then(|found| found.get(1)).map(|name| name.as_str()) else {
        return Err(Refusal::new("rule-fault", "the rule's `helper` declares no function"));
    };
    let (tree, scopes) = (site.tree(), Scopes::of(project, site));
    let (root, text) = (tree.root(), tree.text());
    let known = scopes.lookup(site, name).map(|variable| tree.node(variable.declarations[0]));
    // Its comment tells the helper of an earlier run from a function of the same name.
    let is_ours = |own: Node| {
        project.file(site.file()).written_by(own.start()).is_some()
            || own.parent().and_then(Node::previous_sibling).is_some_and(|comment| {
                comment.is_comment() && helper.lines().any(|line| line == comment.text().trim_end())
            })
    };
    match known {
        Some(own) if is_ours(own) => return Ok(Change::default()),
        None if scopes.global_uses(name).is_empty() => {}
        _ => return Err(imports::clash(name, "a helper")),
    }
    let symbols: Vec<_> = SYMBOL.captures_iter(helper).map(|found| found[1].to_owned()).collect();
    let code = style::restyled(&SYMBOL.replace_all(helper, "__symbol__"), tree);
    struct Place(usize);
    let at = tree.memo(|| Place(imports::after_imports(project, root))).0;
    let newline = text.newline(at);
    let mut parts = vec![Part::from(if at == 0 { "" } else { newline })];
    for (index, piece) in code.split("__symbol__").enumerate() {
        parts.push(piece.into());
        if let Some(symbol) = symbols.get(index) {
            let text = imports::spell_in(project, root, site, symbol)?;
            parts.push(Part::Symbol { text, name: symbol.as_str().into() });
        }
    }
    parts.push(newline.repeat(if text.ends_line(at) { 1 } else { 2 }).into());
    // Another helper waits for the next pass, in which it sees the blank lines round this one.
    Ok(Edit::new(site.file(), at..at, parts)
        .claiming(text.floor_char_boundary(at.saturating_sub(1))..at)
        .shared()
        .into())
}
