//! Reading and writing Java, for the rules that rebuild a configuration class.

use portwright_engine::{Context, Node, Part, Refusal};

use crate::java17::common::syntax;

/// `template` with each `{{full.name}}` as a symbol, and the line ends and indentation of `site`. A tab is one level.
pub fn write(context: &Context, site: Node, template: &str) -> Result<Vec<Part>, Refusal> {
    let text = site.tree().text();
    let line = [text.newline(site.start()), text.indentation(site.start())].concat();
    let laid_out = template.replace('\t', text.indent_unit()).replace('\n', &line);
    let laid_out = laid_out.replace(&line.repeat(2), &[text.newline(site.start()), &line].concat());
    let mut parts = Vec::new();
    for piece in laid_out.split("{{") {
        match piece.split_once("}}") {
            Some((name, rest)) => parts.extend([context.symbol(site, name)?, rest.into()]),
            None => parts.push(piece.into()),
        }
    }
    Ok(parts)
}

pub fn annotation<'t>(declaration: Node<'t>, name: &str) -> Option<Node<'t>> {
    let mut all = declaration.child_of_kind("modifiers")?.named_children();
    all.find(|it| it.field("name").is_some_and(|own| syntax::last_name(own) == name))
}

/// The calls of a chain that follow `start`.
pub fn calls_on(start: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    std::iter::successors(syntax::call_on(start), |call| syntax::call_on(*call))
}

pub fn is_among(words: &str, word: &str) -> bool {
    words.split_whitespace().any(|known| known == word)
}
