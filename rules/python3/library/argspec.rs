use std::sync::Arc;

use portwright_engine::language::PYTHON;
use portwright_engine::{Answer, Change, Context, Edit, Literals, Meta, Native, Node, Rule, Safety};

use crate::python3::writing::{attribute_of, resolve};

pub(super) fn rule() -> Arc<dyn Rule> {
    let message = "`inspect.getfullargspec` gives more fields than `getargspec` did, and calls `keywords` `varkw`.";
    let meta = Meta::new("argspec-fields", Safety::Safe, message)
        .needs("moved-names")
        .examples(include_str!("argspec.examples.yml"));
    Native::on_nodes(meta, &[PYTHON], &["call"], Literals::any_word(["getargspec"]), check).shared()
}

fn check(call: Node, context: &mut Context) {
    let Some((resolver, call)) = resolve(context, call) else { return };
    if call.field("function").is_none_or(|function| resolver.resolves(function, "inspect.getargspec") != Answer::Yes) {
        return;
    }
    let groups = call.ancestors().take_while(|outer| outer.kind() == "parenthesized_expression");
    let call = groups.last().unwrap_or(call);
    let target = call.parent().filter(|parent| parent.kind() == "assignment").and_then(|parent| parent.field("left"));
    let edits: Vec<_> = match target.and_then(|target| Some((target, resolver.variable(target)?))) {
        Some((target, variable)) => variable.reached_by(target).filter_map(adapted).collect(),
        None => Vec::from_iter(adapted(call)),
    };
    if !edits.is_empty() {
        context.rewrite(call, Change::from_iter(edits));
    }
}

fn adapted(spec: Node) -> Option<Edit> {
    if let Some(field) = attribute_of(spec, "keywords") {
        return Some(Edit::replace(field.field("attribute")?, "varkw"));
    }
    let parent = spec.parent()?;
    let counts_fields = match parent.kind() {
        "assignment" => parent.field("left")?.kind().contains("pattern"),
        "subscript" => {
            parent.field("subscript").is_some_and(|index| index.text().contains('-') || index.text().ends_with(':'))
        }
        kind => matches!(kind, "list_splat" | "comparison_operator"),
    };
    counts_fields.then(|| Edit::insert_after(spec, "[:4]"))
}
