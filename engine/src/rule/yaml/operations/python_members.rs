//! Renames Python's methods and keyword arguments, and reports those that are removed.

use rustc_hash::FxHashMap;

use super::moves::{Moves, last_part};
use super::written::MemberName;
use super::{Found, REMOVED};
use crate::base::Answer;
use crate::edit::Edit;
use crate::language::python::{Class, Resolver};
use crate::syntax::Node;

pub enum Fate {
    Keyword(String),
    Method(String),
    /// A keyword or a method, with the reason.
    Removed(String),
}

/// By the old name: the owner as it was written and as it was called before a move, and what became of the member.
#[derive(Default)]
pub struct Members(FxHashMap<String, Vec<(Vec<String>, Fate)>>);

impl Members {
    pub fn add(&mut self, MemberName { owner, name, .. }: MemberName, fate: Fate, moves: &Moves) {
        let owners = [owner.clone()].into_iter().chain(moves.sources_of(&owner)).collect();
        self.0.entry(name).or_default().push((owners, fate));
    }

    pub fn words(&self) -> impl Iterator<Item = &str> {
        self.0.keys().map(String::as_str)
    }

    pub fn check(&self, name: Node, resolver: Resolver, found: &mut Found) {
        let Some((rows, outer)) = self.0.get(name.text()).zip(name.parent()) else { return };
        for (owners, fate) in rows {
            let ask = |owner: &String| match (outer.kind(), name.field_name(), fate) {
                ("keyword_argument", "name", Fate::Keyword(_) | Fate::Removed(_)) => {
                    is_passed_to(outer, owner, resolver)
                }
                ("attribute", "attribute", Fate::Method(_) | Fate::Removed(_)) => is_taken_from(outer, owner, resolver),
                ("function_definition", "name", Fate::Method(_) | Fate::Removed(_)) => {
                    let is_method = outer.ancestor(&["function_definition", "class_definition"]);
                    is_method.map_or(Answer::No, |class| inherits(class, owner, resolver))
                }
                _ => Answer::No,
            };
            match (Answer::any(owners.iter().map(ask)), fate) {
                (Answer::No, _) => {}
                (Answer::Yes, Fate::Removed(reason)) => found.leave(name.range(), REMOVED, reason),
                (Answer::Yes, Fate::Keyword(to) | Fate::Method(to)) => {
                    found.edit(name.range(), Edit::replace(name, to.as_str()));
                    // The row of a base class may fit too, and two edits of one name would clash.
                    break;
                }
                (_, Fate::Removed(reason)) => {
                    found.leave(name.range(), "unknown-name", format!("if this is of {}: {reason}", owners[0]));
                }
                (_, Fate::Keyword(to) | Fate::Method(to)) => {
                    found.leave(name.range(), "unknown-name", format!("if this is of {}, write `{to}`", owners[0]));
                }
            }
        }
    }
}

fn inherits(class: Node, owner: &str, resolver: Resolver) -> Answer {
    let class = Class::new(resolver, class).filter(|_| class.kind() == "class_definition");
    class.map_or(Answer::No, |class| class.inherits(owner))
}

fn is_passed_to(argument: Node, owner: &str, resolver: Resolver) -> Answer {
    let function = argument.parent().and_then(Node::parent).and_then(|call| call.field("function"));
    let Some(function) = function else { return Answer::No };
    // A method's receiver is seldom known, so its name alone must raise a doubt.
    let may_be_method = function.field("attribute").is_some_and(|called| called.text() == last_part(owner))
        && resolver.full_name(function).is_none();
    match resolver.resolves(function, owner) {
        Answer::No if may_be_method => Answer::Unknown(String::new()),
        answer => answer,
    }
}

/// Whether the object of `attribute` is the class `owner`, or an instance of it.
fn is_taken_from(attribute: Node, owner: &str, resolver: Resolver) -> Answer {
    let Some(object) = attribute.field("object") else { return Answer::No };
    if object.text() == "self" || object.field("function").is_some_and(|function| function.text() == "super") {
        return object.ancestor(&["class_definition"]).map_or(Answer::No, |class| inherits(class, owner, resolver));
    }
    let makes =
        |value: Node| value.field("function").is_some_and(|class| resolver.resolves(class, owner) == Answer::Yes);
    let is_made = |name: Node| {
        name.parent().filter(|it| it.kind() == "assignment").and_then(|it| it.field("right")).is_some_and(makes)
    };
    let is_instance =
        makes(object) || resolver.variable(object).is_some_and(|it| it.bindings().all(|each| is_made(each.name)));
    if is_instance || resolver.resolves(object, owner) == Answer::Yes {
        return Answer::Yes;
    }
    // Names such as `get` are everywhere, so only a file that names the package is in doubt.
    let names_package = object.tree().text().contains(owner.split('.').next().unwrap_or(owner));
    if names_package && resolver.full_name(attribute).is_none() { Answer::Unknown(String::new()) } else { Answer::No }
}
