use std::sync::Arc;

use portwright_engine::language::python::types::call_of;
use portwright_engine::language::python::{Binding, Target, Variable, is_imported_elsewhere};
use portwright_engine::{Change, Edit, Meta, Node, Refusal, Rule, Safety};

use crate::python3::typed::rule::{Outcome, View, on_names};
use crate::python3::writing::rename;

pub(super) fn rule() -> Arc<dyn Rule> {
    let meta = Meta::new(
        "string-io",
        Safety::Review,
        "`StringIO` and `cStringIO` are `io.StringIO` for text and `io.BytesIO` for bytes.",
    )
    .corner("A buffer that no bytes are known to reach holds text, and it has no `len`, `buf` or `reset`.")
    .examples(include_str!("string_io.examples.yml"));
    on_names(meta, &["StringIO", "cStringIO"], check)
}

fn is_old_module(name: Node, view: View) -> bool {
    matches!(view.resolver.module(name), Target::External(module) if matches!(module.as_str(), "StringIO" | "cStringIO"))
}

/// The import's statement, and the name of the module in it.
fn import_of(binding: Binding) -> Option<(Node, Node)> {
    let entry = binding.name.parent()?;
    let statement = entry.parent().filter(|statement| statement.kind().starts_with("import_"))?;
    Some((statement, statement.field("module_name").or(entry.field("name")).unwrap_or(entry)))
}

fn check<'p>(name: Node<'p>, view: View<'_, 'p>) -> Outcome {
    let module = name.parent().filter(|parent| parent.kind() == "dotted_name" && parent.range() == name.range())?;
    let statement = module.ancestor(&["import_statement", "import_from_statement"])?;
    let entry = match statement.field("module_name") {
        Some(from) => {
            statement.field("name").or(statement.child_of_kind("wildcard_import")).filter(|_| from == module)?
        }
        None => module.parent().filter(|parent| *parent != statement).unwrap_or(module),
    };
    if !is_old_module(module, view) {
        return None;
    }
    let variable = entry.field("alias").or(entry.named_child(0)).and_then(|bound| view.resolver.variable(bound));
    let Some(variable) = variable else { return Some(Ok(rename(module, "io").into())) };
    let old: Vec<_> =
        variable.bindings().filter_map(import_of).filter(|(_, module)| is_old_module(*module, view)).collect();
    // One change covers all the imports of a name.
    (old.first()?.1 == module).then(|| rewrite(variable, &old, view))
}

fn rewrite<'p>(
    variable: Variable<'p>,
    imports: &[(Node<'p>, Node<'p>)],
    view: View<'_, 'p>,
) -> Result<Change, Refusal> {
    let (first, project) = (imports[0].0, view.context.project());
    let is_from = first.kind() == "import_from_statement";
    let stray = first.fields("name").filter(|_| is_from).map(|entry| entry.field("name").unwrap_or(entry));
    let used = variable.uses().filter(|_| !is_from).filter_map(|name| name.parent()?.field("attribute"));
    if let Some(other) = stray.chain(used).find(|member| member.text() != "StringIO") {
        return Err(Refusal::new(
            "removed-name",
            format!("`io` has no `{}`; use `io.StringIO` or `io.BytesIO`", other.text()),
        ));
    }
    let (binary, textual): (Vec<_>, Vec<_>) = variable.uses().partition(|&name| {
        let class = if is_from { Some(name) } else { name.parent() };
        class.and_then(call_of).is_some_and(|call| view.types.holds_bytes(call))
    });
    let is_kept = variable.bindings().len() > imports.len()
        || is_imported_elsewhere(project, project.file(first.file()), variable.name());
    let is_free = |new: &str| {
        variable
            .uses()
            .chain([first])
            .all(|site| view.resolver.scopes(site).is_some_and(|scopes| scopes.scope_at(site).lookup(new).is_none()))
    };
    let alias = |class: &str| {
        if variable.name() == class { class.to_owned() } else { format!("{class} as {}", variable.name()) }
    };
    let mut edits = Vec::new();
    let entries = if is_from {
        let keeps_text = is_kept || binary.is_empty() || !textual.is_empty();
        let adds_bytes = !binary.is_empty() && is_free("BytesIO");
        for &name in &binary {
            edits.push(rename(name, if adds_bytes { "BytesIO".into() } else { view.symbol(name, "io#BytesIO")? }));
        }
        [(keeps_text || !adds_bytes).then(|| alias("StringIO")), adds_bytes.then(|| "BytesIO".to_owned())]
            .into_iter()
            .flatten()
            .collect::<Vec<_>>()
            .join(", ")
    } else {
        let is_renamed = !is_kept && is_free("io");
        edits.extend(variable.uses().filter(|_| is_renamed).map(|name| rename(name, "io")));
        edits.extend(binary.iter().filter_map(|name| Some(rename(name.parent()?.field("attribute")?, "BytesIO"))));
        if is_renamed { "io".to_owned() } else { alias("io") }
    };
    let whole = format!("{}import {entries}", if is_from { "from io " } else { "" });
    if let Some(fallback) = fallback(imports) {
        edits.push(Edit::text(first.file(), fallback.start()..imports[imports.len() - 1].0.end(), whole));
        return Ok(Change::from_iter(edits));
    }
    for &(statement, module) in imports {
        edits.push(match is_from {
            true => Edit::replace(statement, whole.as_str()),
            false => {
                Edit::replace(module.parent().filter(|entry| *entry != statement).unwrap_or(module), entries.as_str())
            }
        });
    }
    Ok(Change::from_iter(edits))
}

/// The `try` that holds nothing but these imports.
fn fallback<'t>(imports: &[(Node<'t>, Node<'t>)]) -> Option<Node<'t>> {
    let guard = imports[0].0.parent()?.parent().filter(|guard| guard.kind() == "try_statement")?;
    let statements =
        guard.descendants().filter(|node| node.is_named() && node.kind().ends_with("_statement") && *node != guard);
    let is_alone = |(statement, _): &(Node, Node)| statement.fields("name").count() == 1;
    (statements.eq(imports.iter().map(|(statement, _)| *statement)) && imports.iter().all(is_alone)).then_some(guard)
}
