//! What a rule's `where` may ask of Python.

use super::types::{Kinds, Types};
use super::{Class, Only, Resolver};
use crate::base::Answer;
use crate::syntax::Node;

pub(super) const ALL: &[&str] = &["resolves", "type", "inherits", "only-on", "future", "probes"];

pub(super) fn ask(resolver: Resolver, node: Node, question: &str, argument: &str) -> Answer {
    let Some(scopes) = resolver.scopes(node) else { return Answer::Unknown("the file cannot be parsed".to_owned()) };
    let node = scopes.own(node);
    match question {
        "resolves" if let Some(module) = argument.strip_suffix(".*") => {
            let name = resolver.full_name(node);
            name.is_some_and(|name| name.rsplit_once('.').is_some_and(|(outer, _)| outer == module)).into()
        }
        "resolves" => resolver.resolves(node, argument),
        "type" if argument.contains('.') && resolver.is_instance(node, argument) => Answer::Yes,
        "type" if is_module(resolver, node) => Answer::No,
        "type" => has_type(Types::new(resolver.project()), node, argument),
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

fn is_module(resolver: Resolver, node: Node) -> bool {
    let variable = (node.kind() == "identifier").then(|| resolver.variable(node)).flatten();
    let mut bindings = variable.into_iter().flat_map(|it| it.bindings()).peekable();
    bindings.peek().is_some() && bindings.all(|it| it.name.ancestor(&["import_statement"]).is_some())
}

/// `wanted` names some kinds, such as `int` or `list|tuple`, or is the full name of a class of the project.
fn has_type(types: Types, node: Node, wanted: &str) -> Answer {
    let found = types.of(node);
    let (is_always, is_ever) = match Kinds::named(wanted) {
        Some(kinds) => {
            (found.is(kinds), found.may_be(kinds) || (found.may_be(Kinds::STRING) && kinds.meets(Kinds::STRINGS)))
        }
        None if wanted.contains('.') => {
            let answers: Vec<_> =
                found.classes().filter_map(|class| Some(types.class(class)?.inherits(wanted))).collect();
            let is_always =
                found.is(Kinds::OBJECT) && !answers.is_empty() && answers.iter().all(|each| *each == Answer::Yes);
            (is_always, answers.iter().any(|each| *each != Answer::No))
        }
        None => return Answer::Unknown(format!("`{wanted}` is neither a kind of value nor a class's full name")),
    };
    if is_always || !(is_ever || found.is_open()) {
        return is_always.into();
    }
    types.note_undecided(node);
    Answer::Unknown(format!("it is not known whether `{}` is always {wanted}", node.text()))
}
