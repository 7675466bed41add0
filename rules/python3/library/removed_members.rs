use std::sync::Arc;

use portwright_engine::language::PYTHON;
use portwright_engine::language::python::{Class, Resolver, Scopes};
use portwright_engine::{Answer, Context, File, Literals, Meta, Native, Node, Rule};
use rustc_hash::FxHashSet;

use super::entry::runs_only_on_2;
use super::methods;
use super::removals::{self, Kind};
use super::table::{Table, package_of};
use crate::python3::is_python;
use crate::python3::tokens::words;
use crate::python3::writing::{call_of, values};

type Member = (Kind, &'static str, &'static str);

pub(super) fn rule(to: u32) -> Arc<dyn Rule> {
    let meta = Meta::detector("removed-members", "A method or a keyword argument that left the standard library.")
        .examples(include_str!("removed_members.examples.yml"));
    let rows = removals::up_to(to).filter(|row| row.kind != Kind::Names);
    let members = rows.flat_map(|row| row.names().map(move |(owner, name)| (row.kind, owner, name)));
    let members: Vec<_> = members.filter(|(_, _, name)| !methods::handles(name)).collect();
    let literals = Literals::any_word(members.iter().map(|(_, _, name)| name));
    Native::on_files(meta.language(PYTHON), is_python, literals, move |file, context| check(&members, file, context))
        .shared()
}

/// Whether the text has all the words that a use needs. It spares most files a parse.
fn is_suspect(text: &str, &(kind, owner, name): &Member) -> bool {
    let mark = if kind == Kind::Keywords { format!("{name}=") } else { format!(".{name}(") };
    text.contains(&mark) && owner.rsplit('.').take(1).all(|it| text.contains(it))
}

fn check<'p>(members: &[Member], file: &'p File, context: &mut Context<'p>) {
    let Ok(text) = file.text() else { return };
    let words: FxHashSet<_> = words(text).collect();
    let suspects = members.iter().filter(|(_, owner, name)| words.contains(name) && words.contains(package_of(owner)));
    let suspects: Vec<_> = suspects.filter(|member| is_suspect(text, member)).collect();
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
