use std::sync::Arc;

use portwright_engine::language::PYTHON;
use portwright_engine::language::python::{Binding, BindingKind};
use portwright_engine::{Change, Context, Edit, File, Literals, Meta, Native, Node, Rule, Safety};
use rustc_hash::FxHashSet;

use crate::python3::handler::Handler;
use crate::python3::reads;
use crate::python3::writing::{fresh_name, prepend, resolve};

pub(super) fn rule() -> Arc<dyn Rule> {
    let message = "An exception is caught `as` a plain name, which is deleted when the handler ends.";
    let meta = Meta::new("except", Safety::Safe, message).examples(include_str!("except.examples.yml"));
    let literals = Literals::any_word(["except"]).passing(may_need_change);
    Native::on_nodes(meta, &[PYTHON], &["except_clause"], literals, check).shared()
}

/// On Python 3, whether an exception is given to more than a name, or its name is read after its handler.
fn may_need_change(file: &File, text: &str) -> bool {
    if file.is_old_dialect() {
        return true;
    }
    // The function, the name and the column of each handler that is open, and of those that have ended.
    let (mut open, mut ended, mut is_suspect) = (Vec::new(), FxHashSet::default(), false);
    reads::for_each_line(text, |line, column, function| {
        ended.extend(open.extract_if(.., |(_, own)| column <= *own).map(|(variable, _)| variable));
        let keyword = (line[0].text == "except").then(|| line.iter().position(|token| token.text == "as")).flatten();
        if let Some([name, colon, ..]) = keyword.map(|at| &line[at + 1..]) {
            is_suspect |= colon.text != ":";
            ended.remove(&(function, name.text));
            open.push(((function, name.text), column));
        }
        if !ended.is_empty() {
            reads::variables(line, |name, _| is_suspect |= ended.contains(&(function, name)));
        }
    });
    is_suspect
}

fn check(clause: Node, context: &mut Context) {
    let Some(Handler { classes, target: Some(target), block }) = Handler::of(clause) else { return };
    let text = clause.tree().text();
    let is_old = context.project().file(clause.file()).is_old_dialect();
    if !is_old && clause.child_of_kind(",").is_some() {
        return;
    }
    let mut edits = Vec::new();
    if let Some(comma) = clause.child_of_kind(",") {
        let is_broken = text[classes.end()..target.start()].contains('\\');
        let (range, keyword) = if is_broken { (comma.range(), " as") } else { (classes.end()..target.start(), " as ") };
        edits.push(Edit::text(clause.file(), range, keyword));
    }
    if target.kind() != "identifier" || outlives(clause, target, is_old, context) {
        let name = fresh_name(clause, "error");
        let field = if matches!(target.kind(), "tuple" | "list") { ".args" } else { "" };
        let assignment = format!("{} = {name}{field}", target.text());
        let only_pass = block.named_child(0).filter(|first| first.kind() == "pass_statement");
        edits.push(Edit::replace(target, name));
        edits.extend(only_pass.map(|pass| Edit::replace(pass, &*assignment)).or_else(|| prepend(block, &assignment)));
    }
    if !edits.is_empty() {
        context.rewrite(clause, Change::from_iter(edits));
    }
}

/// Whether the variable may be read after the handler has ended.
fn outlives(clause: Node, name: Node, is_old: bool, context: &Context) -> bool {
    let Some((resolver, name)) = resolve(context, name) else { return false };
    let (Some(scopes), Some(variable)) = (resolver.scopes(name), resolver.variable(name)) else { return false };
    // Code that runs on 3 is only touched where it can mean nothing but the exception.
    if !is_old {
        let is_placeholder = |each: Binding| {
            each.kind == BindingKind::Except || each.value().is_some_and(|value| value.kind() == "none")
        };
        let is_after = |used: Node| {
            used.start() > clause.end()
                && scopes.scope_at(used) == scopes.scope_at(name)
                && used.ancestor(&["delete_statement"]).is_none()
        };
        return variable.bindings().all(is_placeholder) && variable.reached_by(name).any(is_after);
    }
    let is_global = scopes.scope_at(name) != variable.scope();
    let is_later = |used: Node| {
        let closure =
            used.ancestor(&["lambda", "function_definition"]).filter(|closure| closure.start() > clause.start());
        !clause.range().contains(&used.start()) || closure.is_some()
    };
    is_global
        || variable.uses().any(|used| is_later(used) && variable.reaching(used).iter().any(|each| each.name == name))
}
