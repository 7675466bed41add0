use std::sync::Arc;

use indoc::formatdoc;
use portwright_engine::language::python::types::{call_of, positional};
use portwright_engine::language::python::{Base, Class};
use portwright_engine::{Change, Edit, Meta, Node, Rule, Safety};

use super::definer;
use crate::python3::typed::helper::{add_members, laid_out};
use crate::python3::typed::rule::{Outcome, View, as_attribute, change, leftover, on_names};
use crate::python3::writing::{prepend, rename};

pub(super) fn rule() -> Arc<dyn Rule> {
    let message =
        "`__getslice__`, `__setslice__` and `__delslice__` are not called, so the item methods hand slices to them.";
    let meta = Meta::new("slice-methods", Safety::Review, message)
        .corner("The bounds are cut to the length, where an open end was `sys.maxint`.")
        .examples(include_str!("slices.examples.yml"));
    on_names(meta, &["__getslice__", "__setslice__", "__delslice__"], check)
}

fn check<'p>(name: Node<'p>, view: View<'_, 'p>) -> Outcome {
    let (old, new) = (name.text(), name.text().replace("slice", "item"));
    if as_attribute(name).is_some() {
        return called(name, &new, view);
    }
    let class = definer(name, view)?;
    let delegates = class
        .own_method(old)
        .is_some_and(|method| method.text().contains(&format!("self.{new}(")) || method.text().contains("self[slice("));
    let handles_slices = class
        .own_method(&new)
        .is_some_and(|method| method.descendants().any(|node| matches!(node.text(), "slice" | "SliceType")));
    let is_inherited = class.own(&new).is_none()
        && class.lineage().iter().skip(1).any(|base| matches!(base, Base::Class(base) if base.own(old).is_some()));
    if delegates || handles_slices || is_inherited {
        return None;
    }
    let has_length = class.find("__len__").is_some() || !class.is_self_contained();
    let edit = has_length.then(|| dispatch(name, &new, view)).flatten();
    edit.map_or_else(
        || leftover("ignored-method", format!("Python 3 never calls `{old}`; let `{new}` take a slice")),
        change,
    )
}

fn dispatch<'p>(name: Node<'p>, new: &str, view: View<'_, 'p>) -> Option<Edit> {
    let class = Class::new(view.resolver, view.resolver.variable(name)?.scope().node())?;
    let branch = |names: &[&str]| {
        let (&[own, index], value) = names.split_first_chunk::<2>()?;
        let value: String = value.iter().map(|value| format!(", {value}")).collect();
        Some(formatdoc! {"
            if isinstance({index}, slice) and {index}.step is None:
                return {own}.{}(*{index}.indices(len({own}))[:2]{value})", name.text()})
    };
    if class.own(new).is_some() {
        let method = class.own_method(new)?;
        let names: Vec<_> = method
            .field("parameters")?
            .named_children()
            .map(|each| each.is_leaf().then(|| each.text()))
            .collect::<Option<_>>()?;
        let (body, text) = (method.field("body")?, name.tree().text());
        let first = body.named_child(0).filter(|first| text.starts_line(first.start()))?;
        return prepend(body, laid_out(first, text.indentation(first.start()), &branch(&names)?).trim_start());
    }
    let names = &["self", "index", "value"][..if new == "__setitem__" { 3 } else { 2 }];
    let body = branch(names)?.replace('\n', "\n    ");
    add_members(
        name,
        &format!("def {new}({}):\n    {body}\n    return super().{new}({})", names.join(", "), names[1..].join(", ")),
    )
}

/// A call of the method on what no longer has it.
fn called<'p>(name: Node<'p>, new: &str, view: View<'_, 'p>) -> Outcome {
    let (object, attribute) = as_attribute(name)?;
    let found = view.types.of(object);
    let is_own = |object: &portwright_engine::language::python::types::Object| {
        view.types.class(object.place()).is_some_and(|class| class.find(name.text()).is_some())
    };
    if found.objects.iter().any(is_own) {
        return None;
    }
    let arguments: Vec<_> = call_of(attribute).into_iter().flat_map(positional).collect();
    let bounds = arguments
        .len()
        .checked_sub(if new == "__setitem__" { 3 } else { 2 })
        .map(|first| (arguments[first], arguments[first + 1]));
    let Some((start, end)) = bounds else {
        return leftover("ignored-method", format!("`{}` is gone; give `{new}` a slice", name.text()));
    };
    let slice = Edit::new(
        name.file(),
        start.start()..end.end(),
        ["slice(".into(), portwright_engine::Part::Kept(start.start()..end.end()), ")".into()],
    );
    change(Change::from_iter([rename(name, new), slice.enclosing()]))
}
