//! What a rule's `where` may ask of Python.

use super::{Class, Only, Resolver};
use crate::language::Answer;
use crate::syntax::Node;

pub(super) const ALL: &[&str] = &["resolves", "inherits", "only-on", "future", "probes"];

pub(super) fn ask(resolver: Resolver, node: Node, question: &str, argument: &str) -> Answer {
    let Some(scopes) = resolver.scopes(node) else { return Answer::Unknown("the file cannot be parsed".to_owned()) };
    let node = scopes.own(node);
    match question {
        "resolves" => resolver.resolves(node, argument),
        "inherits" => {
            let definition =
                std::iter::once(node).chain(node.ancestors()).find(|outer| outer.kind() == "class_definition");
            definition.and_then(|node| Class::new(resolver, node)).map_or(Answer::No, |class| class.inherits(argument))
        }
        "only-on" => match resolver.only_on(node) {
            Some(Only::Python2 | Only::Neither) => argument == "2",
            Some(Only::Python3) => argument == "3",
            None => false,
        }
        .into(),
        "future" => scopes.has_future(argument).into(),
        "probes" => resolver.is_probe(node, &[argument]).into(),
        _ => Answer::Unknown(format!("`{question}` cannot be asked of Python")),
    }
}
