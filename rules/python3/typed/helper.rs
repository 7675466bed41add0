//! Functions that are written into a file, once, where no idiom gives the old result.

use portwright_engine::{Change, Context, Edit, Node, Part, Refusal};

use super::rule::View;
use crate::python3::writing::{is_docstring, resolve};

/// Source that is indented by four spaces, in the layout of the file round `site`. Each line gets `indentation`.
pub(super) fn laid_out(site: Node, indentation: &str, source: &str) -> String {
    let text = site.tree().text();
    let lines = source.lines().map(|line| {
        let code = line.trim_start();
        let depth = (line.len() - code.len()) / 4;
        if code.is_empty() { String::new() } else { format!("{indentation}{}{code}", text.indent_unit().repeat(depth)) }
    });
    lines.collect::<Vec<_>>().join(text.newline(site.start()))
}

/// Defines a function before the file's first definition, or before its first use of the builtin `replaced`.
pub(super) fn define(view: View, site: Node, replaced: &str, source: &str) -> Edit {
    let uses = view.resolver.scopes(site).into_iter().flat_map(|scopes| scopes.free_uses());
    let first_use = uses.into_iter().find(|name| name.text() == replaced).map_or(site.start(), Node::start);
    let first =
        site.tree().root().named_children().find(|each| each.kind().ends_with("_definition") || each.end() > first_use);
    define_before(site, first, source)
}

/// Defines a function after the docstring and the imports that open the file.
pub(super) fn define_first(site: Node, source: &str) -> Edit {
    define_before(site, after_imports(site), source)
}

fn after_imports(site: Node) -> Option<Node> {
    site.tree().root().named_children().find(|each| !each.kind().contains("import") && !is_docstring(*each))
}

/// Defines the function or class `name` of `helpers.txt` in the file of `site`, with the imports that it needs.
pub(in crate::python3) fn with_helper(context: &Context, site: Node, name: &str) -> Result<Change, Refusal> {
    let is_named = |source: &&str| source.split(['(', ':']).next().is_some_and(|head| head.ends_with(name));
    let source = include_str!("helpers.txt").split("\n\n\n").find(is_named).expect("the helper is listed").trim_end();
    if resolve(context, site).and_then(|(it, site)| it.scopes(site)?.scope_at(site).lookup(name)).is_some() {
        // An earlier run wrote it, if its docstring is there.
        let is_ours = source.lines().nth(1).is_some_and(|docstring| site.tree().text().contains(docstring.trim()));
        let clash =
            || Refusal::new("name-clash", format!("the helper that this needs is called `{name}`, which is taken"));
        return is_ours.then(Change::default).ok_or_else(clash);
    }
    let first = after_imports(site);
    let (at, text) = placed_before(site, first, source);
    let part = |(index, piece): (usize, &str)| match index % 2 {
        0 => Ok(Part::from(piece)),
        _ => context.symbol(first.unwrap_or(site), piece),
    };
    let parts = text.split("{{").flat_map(|piece| piece.split("}}")).enumerate().map(part);
    Ok(Edit::new(site.file(), at..at, parts.collect::<Result<Vec<_>, _>>()?).shared().into())
}

fn define_before(site: Node, first: Option<Node>, source: &str) -> Edit {
    let (at, text) = placed_before(site, first, source);
    Edit::text(site.file(), at..at, text).shared()
}

fn placed_before(site: Node, first: Option<Node>, source: &str) -> (usize, String) {
    let (text, root) = (site.tree().text(), site.tree().root());
    let first = first.unwrap_or(root);
    let mut at = text.line_start(first.start());
    let comments = std::iter::successors(first.previous_sibling(), |node| node.previous_sibling());
    // The comments that open the file stay there.
    for comment in comments.take_while(|node| node.is_comment() && first.previous_named_sibling().is_some()) {
        if text.starts_line(comment.start()) && text.next_line(comment.end()) == at {
            at = text.line_start(comment.start());
        }
    }
    let newline = text.newline(at);
    let gap = if at == 0 || text[..at].ends_with(&newline.repeat(2)) { "" } else { newline };
    (at, format!("{gap}{}{}", laid_out(root, "", source), newline.repeat(3)))
}

/// Adds members to a class, after the member `after`.
pub(super) fn add_members(after: Node, source: &str) -> Option<Edit> {
    let text = after.tree().text();
    let statement = std::iter::once(after)
        .chain(after.ancestors())
        .find(|node| node.parent().is_some_and(|block| block.kind() == "block"))?;
    // A block takes in the comments after its last statement, which may be about the next member.
    let last = statement.descendants().rev().find(|node| node.is_leaf() && !node.is_extra())?;
    let (at, newline) = (text.line_end(last.end()), text.newline(statement.start()));
    let members = laid_out(statement, text.indentation(statement.start()), source);
    text.starts_line(statement.start())
        .then(|| Edit::text(after.file(), at..at, format!("{newline}{newline}{members}")))
}
