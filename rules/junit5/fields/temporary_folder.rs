//! The rule `TemporaryFolder`.

use std::sync::Arc;

use portwright_engine::{Change, Context, Edit, Meta, Node, Part, Rule, Safety};

use super::RuleField;
use crate::junit5::model::names::TEMPORARY_FOLDER;
use crate::junit5::model::{Source, syntax};
use crate::junit5::source_rule::source_rule;
use crate::junit5::write::{self, Outcome};

pub fn rule() -> Arc<dyn Rule> {
    let message = "`TemporaryFolder` becomes `@TempDir`, and `Files` makes the files and folders in it.";
    let meta = Meta::new("junit5-temporary-folder", Safety::Review, message)
        .corner(
            "Jupiter fails a test whose folder cannot be deleted. `newFolder` with several parts or a computed name \
            no longer fails if the folder exists.",
        )
        .examples(include_str!("temporary_folder.examples.yml"));
    source_rule(meta, |source: Source, context: &mut Context| {
        RuleField::rewrite_each(source, TEMPORARY_FOLDER, context, rewrite);
    })
}

fn rewrite(field: RuleField) -> Outcome {
    if !field.is_plainly_made()
        && field.value.is_none_or(|value| !value.text().ends_with("builder().assureDeletion().build()"))
    {
        return Err(field.refusal("is not a plain `new TemporaryFolder()`"));
    }
    let annotation =
        write::replace(field.class.source, field.annotation, "@{{org.junit.jupiter.api.io.TempDir}}", &[])?;
    let change = annotation.and(field.retype("{{java.nio.file.Path}}")?);
    field.uses().into_iter().try_fold(change, |change, folder| Ok(change.and(rewrite_use(field, folder)?)))
}

fn rewrite_use(field: RuleField, folder: Node) -> Outcome {
    let call =
        syntax::call_on(folder).ok_or_else(|| field.refusal("is passed on, and `@TempDir` gives only a path"))?;
    let (source, arguments) = (field.class.source.of(call), syntax::arguments(call));
    let is_one_name = |name: &Node| name.kind() == "string_literal" && !name.text().contains(['/', '\\']);
    let (method, rest) = match (syntax::name(call), &arguments[..]) {
        ("getRoot", []) => ("", ""),
        ("newFile", []) => ("createTempFile", ", \"junit\", null)"),
        ("newFolder", []) => ("createTempDirectory", ", \"junit\")"),
        ("newFile", [_]) => ("createFile", ")"),
        ("newFolder", [name]) if is_one_name(name) => ("createDirectory", ")"),
        ("newFolder", [names]) if source.java().type_of(*names)?.element().is_some() => {
            return Err(field.refusal("is given an array of names"));
        }
        ("newFolder", _) => ("createDirectories", ")"),
        (other, _) => return Err(field.refusal(&format!("is asked for `{other}`, which Jupiter does by itself"))),
    };
    let opening = if method.is_empty() { String::new() } else { format!("{{{{java.nio.file.Files}}}}.{method}(") };
    let mut parts = write::code(source, call, &opening, &[])?;
    match arguments[..] {
        // `resolve` would leave the folder for a name that starts with a separator.
        [name] if method == "createFile" && !is_relative(name) => {
            parts.extend(write::code(source, call, "{{java.nio.file.Paths}}.get(", &[])?);
            parts.extend([folder.into(), ".toString(), ".into(), name.into(), ")".into()]);
        }
        _ => {
            parts.push(folder.into());
            parts.extend(arguments.iter().flat_map(|name| [Part::from(".resolve("), (*name).into(), ")".into()]));
        }
    }
    parts.push(rest.into());
    let to_path = syntax::call_on(call).filter(|next| syntax::name(*next) == "toPath");
    if to_path.is_none() && (syntax::statement_of(call).is_none() || method.is_empty()) {
        parts.push(".toFile()".into());
    }
    Ok(Change::from(Edit::new(call.file(), to_path.unwrap_or(call).range(), parts).enclosing().keeping_shape()))
}

/// Whether the name is sure to start with something other than a separator.
fn is_relative(name: Node) -> bool {
    match name.kind() {
        "string_literal" => !name.text()[1..].starts_with(['/', '\\', '"']),
        "binary_expression" => name.field("left").is_some_and(is_relative),
        _ => false,
    }
}
