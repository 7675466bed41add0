//! Renames Python's methods and keyword arguments, names arguments, and reports the members that are removed.

use rustc_hash::FxHashMap;

use super::moves::{Moves, last_part};
use super::written::MemberName;
use super::{Found, REMOVED};
use crate::base::Answer;
use crate::edit::{Change, Edit};
use crate::language::python::types::{Kinds, Types};
use crate::language::python::{Class, Resolver};
use crate::syntax::Node;

pub enum Fate {
    Keyword(String),
    Method(String),
    /// The keyword for the argument at each place, or `_`.
    Keywords(Vec<String>),
    /// A keyword or a method, with the reason.
    Removed(String),
    RemovedKeyword(String),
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
        // Only the first, and none if another row surely fits.
        let mut doubt = None;
        for (owners, fate) in rows {
            let callee = if name.field_name() == "attribute" { outer } else { name };
            let unnamed = if let Fate::Keywords(keywords) = fate { to_name(callee, keywords) } else { Vec::new() };
            let ask = |owner: &String| match (outer.kind(), name.field_name(), fate) {
                _ if !unnamed.is_empty() => is_function(callee, &format!("{owner}.{}", name.text()), resolver),
                ("keyword_argument", "name", Fate::Keyword(_) | Fate::Removed(_) | Fate::RemovedKeyword(_)) => {
                    let function = outer.parent().and_then(Node::parent).and_then(|call| call.field("function"));
                    function.map_or(Answer::No, |function| is_function(function, owner, resolver))
                }
                // What a method has lost is a keyword.
                ("attribute", ..) if is_method(owner) => Answer::No,
                ("attribute", "attribute", Fate::Method(_) | Fate::Removed(_)) => is_taken_from(outer, owner, resolver),
                ("function_definition", "name", Fate::Method(_) | Fate::Removed(_)) => {
                    let holder = outer.ancestor(&["function_definition", "class_definition"]);
                    holder.map_or(Answer::No, |class| inherits(class, owner, resolver))
                }
                _ => Answer::No,
            };
            let advice = match (Answer::any(owners.iter().map(ask)), fate) {
                (Answer::No, _) => continue,
                (Answer::Yes, Fate::Removed(reason) | Fate::RemovedKeyword(reason)) => {
                    return found.leave(name.range(), REMOVED, reason);
                }
                (Answer::Yes, Fate::Keyword(to) | Fate::Method(to)) => {
                    return found.edit(name.range(), Edit::replace(name, to.as_str()));
                }
                (Answer::Yes, Fate::Keywords(_)) if unnamed.iter().all(|(it, _)| it.kind() != "list_splat") => {
                    let named = unnamed.iter().map(|(it, keyword)| Edit::insert_before(*it, format!("{keyword}=")));
                    return found.edit(name.range(), named.fold(Change::default(), Change::and));
                }
                (Answer::Unknown(_), _) if name.field_name() != "name" && !names_package(name, &owners[0]) => continue,
                (_, Fate::Keywords(_)) => format!(", pass `{}` and what follows by keyword", unnamed[0].1),
                (_, Fate::Removed(reason) | Fate::RemovedKeyword(reason)) => format!(": {reason}"),
                (_, Fate::Keyword(to) | Fate::Method(to)) => format!(", write `{to}`"),
            };
            doubt.get_or_insert(format!("if this is of {}{advice}", owners[0]));
        }
        doubt.into_iter().for_each(|reason| found.leave(name.range(), "unknown-name", reason));
    }
}

/// By the spelling of `shop.Cart.add`.
fn is_method(name: &str) -> bool {
    let mut is_class = name.rsplit('.').map(|part| part.starts_with(char::is_uppercase));
    (is_class.next(), is_class.next()) == (Some(false), Some(true))
}

fn inherits(class: Node, owner: &str, resolver: Resolver) -> Answer {
    let class = Class::new(resolver, class).filter(|_| class.kind() == "class_definition");
    class.map_or(Answer::No, |class| class.inherits(owner))
}

/// The arguments of a call of `callee` that need a keyword, each with it. After a `*`, no place is known.
fn to_name<'t, 'k>(callee: Node<'t>, keywords: &'k [String]) -> Vec<(Node<'t>, &'k str)> {
    let list = callee.parent().filter(|_| callee.field_name() == "function").and_then(|call| call.field("arguments"));
    let all = list.filter(|list| list.kind() == "argument_list").into_iter().flat_map(Node::named_children);
    let is_placed = |it: &Node| !it.is_comment() && !["keyword_argument", "dictionary_splat"].contains(&it.kind());
    let placed: Vec<_> = all.filter(is_placed).collect();
    let first = keywords.iter().find(|keyword| *keyword != "_").map_or("", String::as_str);
    match placed.iter().find(|it| it.kind() == "list_splat") {
        // `Base.fit(self, x)` has each argument one place later.
        _ if placed.first().is_some_and(|it| it.text() == "self") || placed.len() > keywords.len() => Vec::new(),
        Some(&spread) => vec![(spread, first)],
        None => placed.into_iter().zip(keywords.iter().map(String::as_str)).filter(|(_, it)| *it != "_").collect(),
    }
}

/// Whether `callee` is the function, the class or the method of this full name.
fn is_function(callee: Node, name: &str, resolver: Resolver) -> Answer {
    let has_its_name = callee.field("attribute").is_some_and(|called| called.text() == last_part(name));
    let receiver = callee.field("object").filter(|_| has_its_name).zip(name.rsplit_once('.'));
    match (resolver.resolves(callee, name), receiver) {
        (Answer::No, Some((object, (class, _)))) if resolver.is_instance(object, class) => Answer::Yes,
        // A method's receiver is seldom known, so its name alone must raise a doubt. A package is no class.
        (Answer::No, Some((_, (class, _)))) if class.contains('.') && resolver.full_name(callee).is_none() => {
            Answer::Unknown(String::new())
        }
        (answer, _) => answer,
    }
}

/// Names such as `get` are everywhere, so only a file that names the package is in doubt.
fn names_package(site: Node, owner: &str) -> bool {
    site.tree().text().contains(owner.split('.').next().unwrap_or(owner))
}

/// Whether the object of `attribute` is the class `owner`, or an instance of it.
fn is_taken_from(attribute: Node, owner: &str, resolver: Resolver) -> Answer {
    let Some(object) = attribute.field("object") else { return Answer::No };
    if object.text() == "self" || object.field("function").is_some_and(|function| function.text() == "super") {
        return object.ancestor(&["class_definition"]).map_or(Answer::No, |class| inherits(class, owner, resolver));
    }
    if resolver.is_instance(object, owner) || resolver.resolves(object, owner) == Answer::Yes {
        return Answer::Yes;
    }
    let is_builtin = || Types::new(resolver.project()).of(object).is(Kinds::LIST | Kinds::DICT | Kinds::SET);
    let is_in_doubt = names_package(object, owner) && resolver.full_name(attribute).is_none() && !is_builtin();
    if is_in_doubt { Answer::Unknown(String::new()) } else { Answer::No }
}
