use std::sync::Arc;

use portwright_engine::language::PYTHON;
use portwright_engine::language::python::{Class, Resolver, Scope, ScopeKind};
use portwright_engine::{Change, Context, Edit, Literals, Meta, Native, Node, Part, Refusal, Rule, Safety};

use crate::python3::writing::{fresh_name, resolve, separator};

const NAME: &str = "__metaclass__";

pub(super) fn rule() -> Arc<dyn Rule> {
    let meta = Meta::new("metaclass", Safety::Safe, "A metaclass is given as a keyword among the bases.")
        .examples(include_str!("metaclass.examples.yml"));
    Native::on_nodes(meta, &[PYTHON], &["identifier"], Literals::any_word([NAME]), check).shared()
}

fn check(name: Node, context: &mut Context) {
    let Some((resolver, name)) = resolve(context, name).filter(|_| name.text() == NAME) else { return };
    let Some(variable) = resolver.variable(name) else {
        if name.field_name() == "attribute" && context.project().file(name.file()).is_old_dialect() {
            context.leftover(
                name,
                "metaclass-attribute",
                "a class no longer has `__metaclass__`; its metaclass is `type(cls)`",
            );
        }
        return;
    };
    let Some(binding) = variable.bindings().find(|binding| binding.name == name) else { return };
    if !context.project().file(name.file()).is_old_dialect() {
        let reason = "`__metaclass__` has no effect on Python 3, which this file is taken to run on; \
                      pass `metaclass=`, or port the file with --from python2";
        return context.leftover(name, "ignored-metaclass", reason);
    }
    let scope = variable.scope();
    let statement = binding.definition().or(name.ancestor(&["expression_statement"]));
    let body = scope.node().field("body").unwrap_or(scope.node());
    let statement = statement.filter(|statement| statement.parent() == Some(body) && variable.bindings().len() == 1);
    let outcome = match (scope.kind(), statement, binding.value()) {
        (ScopeKind::Function | ScopeKind::Comprehension, ..) => return,
        (ScopeKind::Module, Some(statement), Some(value)) => Ok(for_module(scope, statement, value, resolver)),
        (ScopeKind::Class, Some(statement), value) if is_movable(resolver, scope, value.unwrap_or(statement)) => {
            Ok(match value {
                Some(value) => with_keyword(scope.node(), value.text()).and(Edit::delete(statement)),
                None => hoisted(scope.node(), statement, name),
            })
        }
        _ => Err(Refusal::new(
            "computed-metaclass",
            "this metaclass is worked out in place; define it first, and pass it as `metaclass=`",
        )),
    };
    context.report(name, outcome);
}

/// Whether `code` uses nothing else of the class's body.
fn is_movable(resolver: Resolver, class: Scope, code: Node) -> bool {
    let names = code.descendants().filter(|node| node.kind() == "identifier" && node.text() != NAME);
    names
        .filter_map(|name| resolver.variable(name))
        .all(|variable| variable.scope().node().range() != class.node().range())
}

fn with_keyword(class: Node, metaclass: &str) -> Change {
    let keyword = format!("metaclass={metaclass}");
    let bases = class.field("superclasses");
    let edit = match (bases, bases.and_then(|bases| bases.named_children().last())) {
        (_, Some(last)) => Some(Edit::insert_after(last, format!(", {keyword}"))),
        (Some(empty), None) => Some(Edit::replace(empty, format!("({keyword})"))),
        (None, None) => class.field("name").map(|name| Edit::insert_after(name, format!("({keyword})"))),
    };
    Change::from_iter(edit)
}

/// A module's `__metaclass__` was that of its later classes without bases.
fn for_module(module: Scope, statement: Node, value: Node, resolver: Resolver) -> Change {
    let classes =
        module.node().descendants().filter(|node| node.kind() == "class_definition" && value.text() != "type");
    let classes = classes.filter(|class| {
        class.start() > statement.start()
            && class.field("superclasses").is_none_or(|bases| bases.named_child(0).is_none())
            && Class::new(resolver, *class).is_some_and(|class| class.own(NAME).is_none())
    });
    classes.fold(Edit::delete(statement).into(), |change: Change, class| change.and(with_keyword(class, value.text())))
}

/// Moves a metaclass that is defined in the body to before the class.
fn hoisted(class: Node, definition: Node, name: Node) -> Change {
    let text = class.tree().text();
    let outer = class.parent().filter(|parent| parent.kind() == "decorated_definition").unwrap_or(class);
    let new_name = fresh_name(class.tree().root(), &format!("{}Meta", class.field("name").map_or("", Node::text)));
    let (old_indent, new_indent) = (text.indentation(definition.start()), text.indentation(outer.start()));
    let strings: Vec<_> = definition.descendants().filter(|node| node.kind() == "string").map(Node::range).collect();
    let mut parts = vec![Part::Kept(definition.start()..name.start()), new_name.clone().into()];
    let (mut from, mut line) = (name.end(), text.next_line(name.end()));
    while line < definition.end() {
        if text[line..].starts_with(old_indent) && !strings.iter().any(|string| string.contains(&line)) {
            parts.extend([Part::Kept(from..line), new_indent.into()]);
            from = line + old_indent.len();
        }
        line = text.next_line(line);
    }
    let gap = text.newline(outer.start()).repeat(if new_indent.is_empty() { 2 } else { 1 }) + &separator(outer);
    let removal = Edit::delete(definition);
    parts.extend([Part::Kept(from..definition.end()), gap.into()]);
    // One edit holds the header too, so that other rules can still work inside the text that moves.
    let mut position = outer.start();
    for edit in with_keyword(class, &new_name).edits.into_iter().chain([removal]) {
        parts.push(Part::Kept(position..edit.range.start));
        parts.extend(edit.parts);
        position = edit.range.end;
    }
    Edit::new(class.file(), outer.start()..position, parts).into()
}
