use std::sync::Arc;

use portwright_engine::language::PYTHON;
use portwright_engine::language::python::{Class, Resolver, Scopes};
use portwright_engine::{Answer, Context, File, Literals, Meta, Native, Node, Rule};
use rustc_hash::FxHashMap;

use super::entry::runs_only_on_2;
use super::methods;
use super::removals::{self, Kind};
use super::table::{Table, package_of};
use crate::python3::is_python;
use crate::python3::tokens::{is_name_byte, words};
use crate::python3::writing::{call_of, values};

type Member = (Kind, &'static str, &'static str);
type Members = FxHashMap<&'static str, Vec<Member>>;

pub(super) fn rule(to: u32) -> Arc<dyn Rule> {
    let meta = Meta::detector("removed-members", "A method or a keyword argument that left the standard library.")
        .examples(include_str!("removed_members.examples.yml"));
    let rows = removals::up_to(to).filter(|row| row.kind != Kind::Names);
    let members = rows.flat_map(|row| row.names().map(move |(owner, name)| (row.kind, owner, name)));
    let mut by_name = Members::default();
    for member @ (_, _, name) in members.filter(|(_, _, name)| !methods::handles(name)) {
        by_name.entry(name).or_default().push(member);
    }
    let literals = Literals::any_word(by_name.keys());
    Native::on_files(meta.language(PYTHON), is_python, literals, move |file, context| check(&by_name, file, context))
        .shared()
}

/// Those of which the text has all the words that a use needs. It spares most files a parse.
fn suspects<'m>(members: &'m Members, text: &str) -> Vec<&'m Member> {
    let bytes = text.as_bytes();
    let mut marked = Vec::new();
    for mark in memchr::memchr2_iter(b'(', b'=', bytes) {
        let start = mark - bytes[..mark].iter().rev().take_while(|&&byte| is_name_byte(byte)).count();
        let is_keyword = bytes[mark] == b'=';
        let named = members.get_key_value(&text[start..mark]).filter(|_| is_keyword || text[..start].ends_with('.'));
        marked.extend(named.map(|(name, _)| (name, is_keyword)).filter(|new| !marked.contains(new)));
    }
    let fitting = marked.into_iter().flat_map(|(name, is_keyword)| {
        members[name].iter().filter(move |(kind, ..)| is_keyword == (*kind == Kind::Keywords))
    });
    let is_named = |(_, owner, _): &&Member| {
        let (package, last) = (package_of(owner), owner.rsplit('.').next().unwrap_or(owner));
        text.contains(package) && text.contains(last) && words(text).any(|word| word == package)
    };
    fitting.filter(is_named).collect()
}

fn check<'p>(members: &Members, file: &'p File, context: &mut Context<'p>) {
    let Ok(text) = file.text() else { return };
    let suspects = suspects(members, text);
    let Some(scopes) = (!suspects.is_empty()).then(|| Scopes::of(file)).flatten() else { return };
    let (resolver, table) = (Resolver::new(context.project()), Table::of(context.project()));
    for name in scopes.tree().root().descendants().filter(|node| node.kind() == "identifier") {
        let is_used = |(kind, owner, member): &&&Member| {
            *member == name.text() && is_use(resolver, name, *kind, owner) == Some(true)
        };
        match suspects.iter().find(is_used).filter(|_| !runs_only_on_2(resolver, name)) {
            Some((Kind::Keywords, owner, keyword)) => {
                context.leftover(name, "removed-name", table.gone(&format!("{owner}({keyword}=…)"), ""));
            }
            Some((_, owner, method)) => {
                context.leftover(name, "removed-name", table.gone(&format!("{owner}.{method}"), ""))
            }
            None => {}
        }
    }
}

fn is_use<'p>(resolver: Resolver<'p>, name: Node<'p>, kind: Kind, owner: &str) -> Option<bool> {
    let outer = name.parent()?;
    let calls_owner = |call: Node| call.field("function").is_some_and(|it| resolver.resolves(it, owner) == Answer::Yes);
    if kind == Kind::Keywords {
        return Some(
            outer.kind() == "keyword_argument" && name.field_name() == "name" && calls_owner(outer.parent()?.parent()?),
        );
    }
    let object = outer.field("object").filter(|_| name.field_name() == "attribute" && call_of(outer).is_some())?;
    if object.text() == "self" {
        let class = Class::new(resolver, object.ancestor(&["class_definition"])?)?;
        return Some(class.inherits(owner) == Answer::Yes && class.find(name.text()).is_none());
    }
    Some(resolver.resolves(object, owner) == Answer::Yes || values(resolver, object).into_iter().any(calls_owner))
}
