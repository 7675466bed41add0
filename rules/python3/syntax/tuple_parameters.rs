use std::sync::Arc;

use portwright_engine::language::PYTHON;
use portwright_engine::language::python::Resolver;
use portwright_engine::{Change, Context, Edit, File, Literals, Meta, Native, Node, Rule, Safety};

use crate::python3::writing::{fresh_name, prepend, rename, separator};

pub(super) fn rule() -> Arc<dyn Rule> {
    let meta = Meta::new("tuple-parameters", Safety::Safe, "A parameter is one name.")
        .corner(
            "A lambda indexes its argument, which must then be a sequence and may be longer. \
             Such edits are graded review.",
        )
        .examples(include_str!("tuple_parameters.examples.yml"));
    Native::on_nodes(meta, &[PYTHON], &["parameters", "lambda_parameters"], Literals::none(), check)
        .only_in(File::is_old_dialect)
        .shared()
}

fn check(list: Node, context: &mut Context) {
    let parameters = list.named_children().map(|parameter| parameter.field("name").unwrap_or(parameter));
    let tuples: Vec<_> = parameters.filter(|parameter| parameter.kind() == "tuple_pattern").collect();
    let (Some(&first), Some(function)) = (tuples.first(), list.parent()) else { return };
    let resolver = Resolver::new(context.project());
    let (mut change, mut unpackings, mut chosen) = (Change::default(), Vec::new(), Vec::new());
    for tuple in tuples {
        let mut items = Vec::new();
        flatten(tuple, String::new(), &mut items);
        let mut name = items.iter().map(|(item, _)| item.text()).collect::<Vec<_>>().join("_");
        if items.iter().any(|(_, index)| !index.is_empty()) {
            // Two underscores in front would be mangled in a class.
            name =
                fresh_name(function, Some(name.trim_matches('_')).filter(|name| !name.is_empty()).unwrap_or("items"));
            while chosen.contains(&name) {
                name.push('_');
            }
            chosen.push(name.clone());
            if function.kind() == "lambda" {
                for (item, index) in &items {
                    let uses = resolver.variable(*item).into_iter().flat_map(|variable| variable.uses());
                    change.edits.extend(uses.map(|used| rename(used, format!("{name}{index}"))));
                }
                change = change.graded(Safety::Review);
            } else {
                unpackings.push(format!("{} = {name}", tuple.text()));
            }
        }
        let follows_keyword = tuple.start() == function.start() + "lambda".len() && function.kind() == "lambda";
        change.edits.push(Edit::replace(tuple, if follows_keyword { format!(" {name}") } else { name }));
    }
    if !unpackings.is_empty() {
        let body = function.field("body");
        let between = body.and_then(|body| body.named_child(0)).map(separator);
        change.edits.extend(body.and_then(|body| prepend(body, &unpackings.join(&between.unwrap_or_default()))));
    }
    context.rewrite(first, change);
}

/// Each name in a pattern, with the subscripts that lead to it.
fn flatten<'t>(pattern: Node<'t>, index: String, items: &mut Vec<(Node<'t>, String)>) {
    if pattern.kind() != "tuple_pattern" {
        return items.push((pattern, index));
    }
    let only_groups = pattern.child_of_kind(",").is_none();
    for (position, item) in pattern.named_children().enumerate() {
        flatten(item, if only_groups { index.clone() } else { format!("{index}[{position}]") }, items);
    }
}
