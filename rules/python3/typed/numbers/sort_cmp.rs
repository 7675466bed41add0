use std::sync::Arc;

use portwright_engine::language::python::types::{
    Kinds, argument, call_of, call_taking, keyword, last_name, positional,
};
use portwright_engine::{Change, Edit, Meta, Node, Part, Refusal, Rule, Safety};

use crate::python3::typed::rule::{Outcome, View, as_attribute, on_names};
use crate::python3::writing::{fresh_name, values};

pub(super) fn rule() -> Arc<dyn Rule> {
    let meta =
        Meta::new("sort-cmp", Safety::Safe, "`sort` and `sorted` take a key, not a comparison, and only by keyword.")
            .examples(include_str!("sort_cmp.examples.yml"));
    on_names(meta, &["sort", "sorted"], check)
}

/// The comparison, the key and the reversal.
fn options(call: Node) -> [Option<Node>; 3] {
    let first = usize::from(last_name(call) == "sorted");
    let names = ["cmp", "key", "reverse"];
    [0, 1, 2].map(|position| argument(call, first + position, names[position]))
}

/// For `lambda a, b: cmp(f(a), f(b))`: `a`, `f(a)`, and whether the order is reversed.
fn as_key(call: Node) -> Option<(Node, Node, bool)> {
    let [Some(function), None, reverse] = options(call) else { return None };
    let body =
        function.field("body").filter(|&body| body.field("function").is_some_and(|name| name.text() == "cmp"))?;
    let (&[a, b], &[left, right]) = (
        &function.field("parameters")?.named_children().collect::<Vec<_>>()[..],
        &positional(body).collect::<Vec<_>>()[..],
    ) else {
        return None;
    };
    let is_name =
        |node: Node, name: Node| node.text() == name.text() && !matches!(node.field_name(), "attribute" | "name");
    let mirrors = |own: Node, other: Node| {
        let pairs = left.descendants().zip(right.descendants());
        let matches = |(x, y): (Node, Node)| match x.is_leaf() {
            true if is_name(x, own) => is_name(y, other),
            _ => {
                x.kind() == y.kind()
                    && !is_name(x, other)
                    && (!x.is_leaf() && x.kind() != "string" || x.text() == y.text())
            }
        };
        own.is_leaf() && left.descendants().count() == right.descendants().count() && pairs.into_iter().all(matches)
    };
    if mirrors(a, b) { Some((a, left, false)) } else { (mirrors(b, a) && reverse.is_none()).then_some((b, left, true)) }
}

fn sorts<'p>(call: Node<'p>, view: View<'_, 'p>) -> Option<()> {
    let function = call.field("function")?;
    let Some((object, _)) = function.field("attribute").filter(|name| name.text() == "sort").and_then(as_attribute)
    else {
        return (function.text() == "sorted" && view.resolver.is_builtin(function)).then_some(());
    };
    let comparison = options(call)[0]?;
    let owner = view.types.of(object);
    let is_own = owner.classes().any(|class| view.types.class(class).is_some_and(|class| class.find("sort").is_some()));
    let is_data = view.types.of(comparison).may_be(Kinds::STRINGS | Kinds::NUMBERS | Kinds::CONTAINERS);
    let is_library = view.resolver.full_name(function).is_some_and(|name| name.starts_with("numpy."));
    (!is_own && !is_data && !is_library).then_some(())
}

/// Whether this rule takes away a use of the builtin `cmp`.
pub(super) fn removes<'p>(name: Node<'p>, view: View<'_, 'p>) -> bool {
    let sort = call_of(name).and_then(Node::parent).and_then(call_taking);
    sort.is_some_and(|sort| as_key(sort).is_some() && sorts(sort, view).is_some())
}

fn check<'p>(name: Node<'p>, view: View<'_, 'p>) -> Outcome {
    let call = call_of(as_attribute(name).map_or(name, |(_, attribute)| attribute))?;
    options(call)[0].and(sorts(call, view))?;
    Some(rewrite(call, view))
}

fn rewrite<'p>(call: Node<'p>, view: View<'_, 'p>) -> Result<Change, Refusal> {
    let [comparison, key, reverse] = options(call);
    let whole = |value: Node<'p>| value.parent().filter(|parent| parent.kind() == "keyword_argument").unwrap_or(value);
    let given = [comparison, key, reverse].into_iter().flatten().map(whole);
    let range = given.clone().map(Node::start).min().unwrap_or(0)..given.map(Node::end).max().unwrap_or(0);
    let [comparison, key] = [comparison, key].map(|value| value.filter(|value| value.kind() != "none"));
    let adapted = |function: Node<'p>| {
        Ok::<_, Refusal>([view.symbol(function, "functools#cmp_to_key")?, "(".into(), function.into(), ")".into()])
    };
    let may_be_none = |value: Node<'p>| {
        let is_none = |each: &Node| {
            each.kind() == "none" || each.next_named_sibling().is_some_and(|default| default.kind() == "none")
        };
        value.is_leaf() && values(view.resolver, value).iter().any(is_none)
    };
    let mut parts: Vec<Part> = vec!["key=".into()];
    match (as_key(call), comparison, key) {
        (Some((parameter, value, is_reversed)), ..) => {
            parts.extend([format!("lambda {}: ", parameter.text()).into(), value.into()]);
            parts.extend(is_reversed.then(|| ", reverse=True".into()));
        }
        (_, Some(function), None) => {
            parts.extend(may_be_none(function).then(|| format!("{} and ", function.text()).into()));
            parts.extend(adapted(function)?);
        }
        (_, Some(function), Some(key)) => {
            let item = fresh_name(call, "item");
            let (open, close) = if key.kind() == "lambda" { ("((", ")") } else { ("(", "") };
            let applied = match may_be_none(key) {
                true => format!("{close}({item}) if {} else {item})", key.text()),
                false => format!("{close}({item}))"),
            };
            parts.push(format!("{}lambda {item}: ", if may_be_none(function) { "(" } else { "" }).into());
            parts.extend(adapted(function)?.into_iter().chain([open.into(), key.into(), applied.into()]));
            if may_be_none(function) {
                parts.extend([format!(") if {} else ", function.text()).into(), key.into()]);
            }
        }
        (_, None, key) => parts.push(key.map_or("None".into(), Part::from)),
    }
    parts.extend(reverse.into_iter().flat_map(|reverse| [", reverse=".into(), reverse.into()]));
    let is_certain = keyword(call, "cmp").is_some()
        || last_name(call) == "sorted"
        || comparison.is_none_or(|function| function.kind() == "lambda");
    Ok(Change::from(Edit::new(call.file(), range, parts).enclosing()).graded(if is_certain {
        Safety::Safe
    } else {
        Safety::Review
    }))
}
