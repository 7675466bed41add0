use std::sync::Arc;

use portwright_engine::language::PYTHON;
use portwright_engine::language::python::Resolver;
use portwright_engine::{Change, Context, Edit, File, Literals, Meta, Native, Node, Refusal, Rule, Safety};

use super::table::TABLE;
use super::uses::Use;
use crate::python3::handler::is_guarded;
use crate::python3::reads::removed_builtins;
use crate::python3::writing::{call_of, called_name, rename, resolve, symbol};

const ID: &str = "builtins";

pub(super) fn rule() -> Arc<dyn Rule> {
    let meta = Meta::new(ID, Safety::Safe, "Some builtins have another name, or moved to a module.")
        .corner(&format!("{} So is `long` as a key, where `int` may be one too.", TABLE.corners(true)))
        .examples(include_str!("builtins.examples.yml"));
    let literals = Literals::any_word(TABLE.builtins().chain(["input"])).passing(may_use_one);
    Native::on_nodes(meta, &[PYTHON], &["identifier"], literals, check).shared()
}

fn may_use_one(file: &File, _: &str) -> bool {
    let is_read = |text| TABLE.builtins().any(|name| removed_builtins(text).contains(&name));
    file.is_old_dialect() || file.text().is_ok_and(is_read)
}

fn check(name: Node, context: &mut Context) {
    let Some((resolver, name)) = resolve(context, name) else { return };
    if !resolver.is_builtin(name) || is_guarded(name, &["NameError"]) {
        return;
    }
    let outcome = match Use::of(&TABLE, name, &format!("builtins.{}", name.text())) {
        Some(found) if found.is_dead(resolver) => None,
        Some(found) if name.text() == "long" => found.port(context).map(|plain| Ok(long(resolver, name, plain?))),
        Some(found) if name.text() == "file" => file(name, context).or_else(|| found.port(context)),
        Some(found) => found.port(context),
        None => input(name, context),
    };
    outcome.into_iter().for_each(|outcome| context.report(name, outcome));
}

/// Whether a node is the classes of an `isinstance` or `issubclass`.
fn is_tested_for(classes: Node) -> bool {
    let call = classes.parent().and_then(Node::parent).filter(|_| classes.previous_named_sibling().is_some());
    call.is_some_and(|call| matches!(called_name(call), "isinstance" | "issubclass"))
}

fn long(resolver: Resolver, name: Node, plain: Change) -> Change {
    let Some(parent) = name.parent() else { return plain };
    let int = parent.named_children().find(|&item| item.text() == "int" && resolver.is_builtin(item));
    match (parent.kind(), int) {
        ("tuple", Some(int)) if is_tested_for(parent) && parent.named_children().count() == 2 => {
            rename(parent, int.text()).into()
        }
        ("tuple" | "list", Some(_))
            if is_tested_for(parent) || parent.parent().is_some_and(|outer| outer.kind() == "comparison_operator") =>
        {
            match (parent.named_children().count(), parent.previous_sibling()) {
                (3.., _) => Edit::delete(name).into(),
                (_, Some(operator)) if matches!(operator.kind(), "in" | "not in") => {
                    let identity = if operator.kind() == "in" { "is" } else { "is not" };
                    Change::from_iter([Edit::replace(operator, identity), rename(parent, "int")])
                }
                _ => plain,
            }
        }
        ("pair" | "subscript", _) if name.field_name() != "value" => plain.graded(Safety::Review),
        _ => plain,
    }
}

/// `file` as a class, which `open` is not.
fn file(name: Node, context: &Context) -> Option<Result<Change, Refusal>> {
    let place = name.parent().filter(|parent| matches!(parent.kind(), "tuple" | "list")).unwrap_or(name);
    if is_tested_for(place) {
        return Some(symbol(context, name, "io.IOBase").map(|class| rename(name, class).into()));
    }
    let parent = place.parent()?;
    let is_class =
        parent.field_name() == "superclasses" || matches!(parent.kind(), "attribute" | "comparison_operator");
    is_class.then(|| Err(Refusal::new("file-class", "there is no class `file`; choose one of the `io` module")))
}

fn input(name: Node, context: &Context) -> Option<Result<Change, Refusal>> {
    let call = call_of(name).filter(|_| name.text() == "input" && context.written_by(name).is_none())?;
    let is_evaluated = call.parent().and_then(Node::parent).is_some_and(|outer| called_name(outer) == "eval");
    (context.project().file(name.file()).awaits(ID) && !is_evaluated).then(|| Ok(Edit::wrap(call, "eval(", ")").into()))
}

#[cfg(test)]
mod tests {
    use crate::python3::reads::REMOVED_BUILTINS;

    #[test]
    fn each_builtin_of_the_table_is_looked_for() {
        let unlisted: Vec<_> = super::TABLE.builtins().filter(|name| !REMOVED_BUILTINS.contains(name)).collect();
        assert_eq!(unlisted, [""; 0]);
    }
}
