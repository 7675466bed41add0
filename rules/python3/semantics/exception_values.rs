use std::sync::Arc;

use portwright_engine::language::PYTHON;
use portwright_engine::language::python::types::{Kinds, Types};
use portwright_engine::language::python::{Base, BindingKind, Class, Resolver, Target, standard};
use portwright_engine::{Answer, Change, Context, Edit, Literals, Meta, Native, Node, Part, Rule, Safety};

use crate::python3::handler::Handler;
use crate::python3::writing::{arguments, attribute_of, called_name, is_target, last_name, resolve};

pub(super) fn rule() -> Arc<dyn Rule> {
    let meta = Meta::new("exception-values", Safety::Safe, "An exception has no `message`, and is no sequence.")
        .corner(
            "`message` was the only argument, whatever its type, and empty if there were several or none. \
             Its edits are graded review.",
        )
        .old_dialect_only()
        .examples(include_str!("exception_values.examples.yml"));
    Native::on_nodes(
        meta,
        &[PYTHON],
        &["except_clause", "identifier"],
        Literals::any_word(["except", "message"]),
        check,
    )
    .shared()
}

fn check(node: Node, context: &mut Context) {
    let Some((resolver, node)) = resolve(context, node) else { return };
    if let Some(Handler { target: Some(name), .. }) = Handler::of(node) {
        let uses = resolver.variable(name).into_iter().flat_map(|variable| variable.uses());
        for used in uses.filter(|&used| node.contains(used) && is_sequence_use(used)) {
            let classes = exception_classes(resolver, used).unwrap_or_default();
            let is_own = |class: &Node| {
                ["__getitem__", "__iter__"].iter().any(|name| defines(resolver, *class, name) == Answer::Yes)
            };
            if !classes.is_empty() && !classes.iter().any(is_own) {
                context.rewrite(used, Edit::insert_after(used, ".args"));
            }
        }
    } else if node.text() == "message" && node.field_name() == "attribute" {
        node.parent()
            .filter(|attribute| !is_target(*attribute))
            .into_iter()
            .for_each(|attribute| message(resolver, attribute, context));
    }
}

fn is_sequence_use(used: Node) -> bool {
    used.parent().is_some_and(|parent| match parent.kind() {
        "subscript" => used.field_name() == "value",
        "assignment" => {
            used.field_name() == "right" && parent.field("left").is_some_and(|left| left.kind().contains("pattern"))
        }
        "for_statement" | "for_in_clause" => used.field_name() == "right",
        "comparison_operator" => used.previous_sibling().is_some_and(|operator| operator.kind().ends_with("in")),
        kind => kind == "list_splat",
    })
}

fn message<'p>(resolver: Resolver<'p>, attribute: Node<'p>, context: &mut Context) {
    let Some(object) = attribute.field("object") else { return };
    let Some(classes) = exception_classes(resolver, object).or_else(|| inferred_classes(resolver, object)) else {
        return;
    };
    let is_set = |used: Node| attribute_of(used, "message").is_some_and(is_target);
    let is_probed =
        attribute.ancestors().take(4).any(|outer| outer.kind() != "module" && outer.text().contains("hasattr("));
    if is_probed || resolver.variable(object).is_some_and(|variable| variable.uses().any(is_set)) {
        return;
    }
    let answers: Vec<_> = classes.iter().map(|&class| defines(resolver, class, "message")).collect();
    let change = match Answer::any(answers.clone()) {
        Answer::Yes if Answer::all(answers) == Answer::Yes => return,
        Answer::No if object.text() == "self" || classes.iter().any(|&class| has_own_text(resolver, class)) => {
            Edit::text(attribute.file(), object.end()..attribute.end(), ".args[0]")
        }
        Answer::No => Edit::new(attribute.file(), attribute.range(), [Part::from("str("), object.into(), ")".into()])
            .keeping_shape(),
        _ => {
            let reason =
                "unless its class sets one, an exception has no `message`; `str(error)` or `error.args[0]` replaces it";
            return context.leftover(attribute, "exception-message", reason);
        }
    };
    context.rewrite(attribute, Change::from(change).graded(Safety::Review));
}

/// The classes that an expression is an instance of, if it is seen to be an exception.
fn exception_classes<'p>(resolver: Resolver<'p>, value: Node<'p>) -> Option<Vec<Node<'p>>> {
    if value.text() == "self" {
        let class = value
            .ancestors()
            .filter(|outer| outer.kind() == "function_definition")
            .find_map(|method| Class::owning(resolver, method))?;
        return is_exception(class).then(|| Vec::from_iter(class.node().field("name")));
    }
    let holder = value.field("object").filter(|_| matches!(last_name(value), "exception" | "value"));
    let name = Some(holder.unwrap_or(value)).filter(|name| name.kind() == "identifier")?;
    let classes = resolver.variable(name)?.reaching(name).into_iter().map(|binding| match (binding.kind, holder) {
        (BindingKind::Except, None) => Some(Handler::of(binding.name.ancestor(&["except_clause"])?)?.caught()),
        (BindingKind::With, Some(_)) => {
            let call = binding.name.ancestor(&["as_pattern"])?.named_child(0)?;
            called_name(call).contains("aises").then(|| Vec::from_iter(arguments(call).first().copied()))
        }
        _ => None,
    });
    Some(classes.collect::<Option<Vec<_>>>()?.concat())
}

fn is_exception(class: Class) -> bool {
    let is_builtin_error =
        |name: &str| name.starts_with("builtins.") && (name.ends_with("Error") || name.ends_with("Exception"));
    class.lineage().iter().any(|base| matches!(base, Base::External(name) if is_builtin_error(name)))
}

/// The same by inference, which knows only the project's own classes, and only as the input had them.
fn inferred_classes<'p>(resolver: Resolver<'p>, value: Node<'p>) -> Option<Vec<Node<'p>>> {
    let project = Some(resolver.project()).filter(|&project| std::ptr::eq(project, project.input()))?;
    let types = Types::new(project);
    let found = Some(types.of(value)).filter(|found| found.is(Kinds::OBJECT) && found.classes().next().is_some())?;
    found.classes().map(|class| types.class(class).filter(|&class| is_exception(class))?.node().field("name")).collect()
}

fn lineage<'p>(resolver: Resolver<'p>, class: Node<'p>) -> Vec<Base<'p>> {
    let bases = |target: Target<'p>| match (Class::of_target(resolver, &target), target) {
        (Some(class), _) => class.lineage(),
        (None, Target::External(name)) => vec![Base::External(name)],
        _ => vec![Base::Unknown],
    };
    resolver.targets(class).into_iter().flat_map(bases).collect()
}

/// Whether instances of a class have this attribute, other than from `BaseException`.
fn defines<'p>(resolver: Resolver<'p>, class: Node<'p>, name: &str) -> Answer {
    Answer::any(lineage(resolver, class).into_iter().map(|base| match base {
        Base::Class(class) => {
            let is_set = |node: Node| node.kind() == "attribute" && last_name(node) == name && is_target(node);
            (class.own(name).or(class.own("__getattr__")).is_some() || class.node().descendants().any(is_set)).into()
        }
        Base::External(base) => match base.split('.').next().unwrap_or("") {
            "ConfigParser" | "configparser" | "argparse" => (name == "message").into(),
            "builtins" if !standard::is_builtin(&base["builtins.".len()..]) => Answer::Unknown(base),
            module if standard::is_module(module) => Answer::No,
            _ => Answer::Unknown(base),
        },
        Base::Unknown => Answer::Unknown(String::new()),
    }))
}

/// Whether `str()` of it is not just its argument.
fn has_own_text<'p>(resolver: Resolver<'p>, class: Node<'p>) -> bool {
    lineage(resolver, class).iter().any(|base| match base {
        Base::Class(class) => class.own("__str__").is_some(),
        base => *base == Base::External("builtins.KeyError".to_owned()),
    })
}
