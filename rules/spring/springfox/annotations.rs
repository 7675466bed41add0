//! Swagger's annotations become those of OpenAPI 3. A file's move together, since some keep their names.

use std::sync::Arc;

use portwright_engine::language::JAVA;
use portwright_engine::{Change, Context, Edit, Literals, Meta, Native, Node, Refusal, Rule, Safety};

use super::unsure;
use crate::java17::common::syntax::{self, Import};
use crate::spring::code::is_among;

const OLD: &str = "io.swagger.annotations";
const NEW: &str = "io.swagger.v3.oas.annotations";
const IGNORE: &str = "springfox.documentation.annotations.ApiIgnore";

/// The old name, the new one, and each attribute as `old=new` or as the name that it keeps. Of two that become one, the
/// first is kept.
const ANNOTATIONS: [(&str, &str, &str); 9] = [
    ("Api", "tags.Tag", "tags=name value=name description"),
    ("ApiImplicitParam", "Parameter", "name value=description required example paramType=in"),
    ("ApiImplicitParams", "Parameters", "value"),
    ("ApiModel", "media.Schema", "value=name description"),
    ("ApiModelProperty", "media.Schema", "value=description notes=description name example required hidden"),
    ("ApiOperation", "Operation", "value=summary notes=description nickname=operationId tags hidden"),
    ("ApiParam", "Parameter", "value=description name required example hidden allowEmptyValue"),
    ("ApiResponse", "responses.ApiResponse", "code=responseCode message=description"),
    ("ApiResponses", "responses.ApiResponses", "value"),
];
/// Springdoc reads these from the code itself.
const INFERRED: &str = "allowEmptyValue allowMultiple code consumes dataType dataTypeClass defaultValue httpMethod position \
                        produces protocols response responseContainer type";

pub(super) fn rule() -> Arc<dyn Rule> {
    let meta = Meta::new("spring-boot3-swagger", Safety::Review, "Springdoc reads the annotations of OpenAPI 3.")
        .corner(
            "Types, defaults, media types and the order of properties now come from the code, and not from attributes.",
        )
        .examples(include_str!("annotations.examples.yml"));
    let check = |root: Node, context: &mut Context| {
        let imports: Vec<_> = Import::all(root).filter(|it| it.name.starts_with(OLD) || it.name == IGNORE).collect();
        // A Docket may choose handlers by these, and is rewritten first.
        if let Some(first) = imports.first().filter(|_| !root.text().contains("new Docket(")) {
            let outcome = rewrite(root, &imports, context);
            context.report(first.node, outcome);
        }
    };
    Native::on_nodes(meta, &[JAVA], &["program"], Literals::any_word(["swagger", "ApiIgnore"]), check).shared()
}

fn rewrite(root: Node, imports: &[Import], context: &Context) -> Result<Change, Refusal> {
    let is_imported =
        |name: &str| imports.iter().any(|it| it.simple_name() == name || it.is_wildcard && name != "ApiIgnore");
    let mut change = Change::default();
    for import in imports {
        let row = ANNOTATIONS.iter().find(|(old, ..)| *old == import.simple_name());
        change = change.and(match (row, import.node.named_child(0)) {
            (Some((old, new, _)), Some(name)) if new.ends_with(old) => Edit::replace(name, format!("{NEW}.{new}")),
            _ if row.is_some() || import.is_wildcard || import.name == IGNORE => Edit::delete(import.node),
            _ => return Err(unsure(format!("{} must be written by hand with those of {NEW}", import.name))),
        });
    }
    let names = syntax::code(root).filter(|it| it.kind().ends_with("identifier") && it.text().starts_with("Api"));
    for name in names.filter(|name| is_imported(name.text())) {
        let annotation = name.parent().filter(|outer| outer.kind().ends_with("annotation"));
        match (annotation, ANNOTATIONS.iter().find(|(old, ..)| *old == name.text())) {
            (Some(annotation), _) if name.text() == "ApiIgnore" => change = change.and(hidden(annotation, context)?),
            (Some(annotation), Some(&(old, new, attributes))) => {
                let keeps_import = new.ends_with(old) && imports.iter().any(|it| it.simple_name() == old);
                let edits = self::attributes(annotation, attributes, context)?;
                if old == "Api" && annotation.field("arguments").is_none_or(|it| it.named_child(0).is_none()) {
                    change = change.and(Edit::delete(annotation));
                    continue;
                }
                if !keeps_import {
                    change = change.and(Edit::replace(name, context.symbol(name, &format!("{NEW}.{new}"))?));
                }
                change = edits.into_iter().fold(change, Change::and);
            }
            // With a wildcard, any class of the project may be named so.
            (None, _) if imports.iter().all(|it| it.simple_name() != name.text()) => {}
            _ => return Err(unsure(format!("this use of {} has no counterpart in {NEW}", name.text()))),
        }
    }
    Ok(change)
}

fn hidden(annotation: Node, context: &Context) -> Result<Edit, Refusal> {
    let is_of_parameter = annotation.parent().and_then(Node::parent).is_some_and(|it| it.kind() == "formal_parameter");
    let (name, rest) = if is_of_parameter { ("Parameter", "(hidden = true)") } else { ("Hidden", "") };
    let parts = ["@".into(), context.symbol(annotation, &format!("{NEW}.{name}"))?, rest.into()];
    Ok(Edit::new(annotation.file(), annotation.range(), parts))
}

fn attributes(annotation: Node, table: &str, context: &Context) -> Result<Vec<Edit>, Refusal> {
    let all: Vec<_> =
        annotation.field("arguments").iter().flat_map(|it| it.named_children()).filter(|it| !it.is_comment()).collect();
    let key_of = |entry: &Node| entry.field("key").map_or("value", Node::text).to_owned();
    let mut kept = Vec::<(Node, &str)>::new();
    for row in table.split(' ') {
        let (old, new) = row.split_once('=').unwrap_or((row, row));
        let entry = all.iter().find(|it| key_of(it) == old).filter(|_| kept.iter().all(|(_, taken)| *taken != new));
        kept.extend(entry.map(|entry| (*entry, new)));
    }
    let dropped: Vec<_> = all.iter().filter(|entry| kept.iter().all(|(own, _)| own != *entry)).copied().collect();
    let is_needless = |key: &str| is_among(INFERRED, key) || table.split([' ', '=']).any(|known| known == key);
    if let Some(key) = dropped.iter().map(key_of).find(|key| !is_needless(key)) {
        return Err(unsure(format!("`{key}` must be written by hand with the annotations of {NEW}")));
    }
    if syntax::name(annotation) == "Api" && !all.is_empty() && kept.iter().all(|(_, new)| *new != "name") {
        return Err(unsure("a Tag needs a name; give this Api its `tags`"));
    }
    let mut edits = match annotation.field("arguments") {
        Some(list) if kept.is_empty() => vec![Edit::replace(list, "")],
        _ => Edit::delete_from_list(&dropped),
    };
    for (entry, new) in kept {
        let value = entry.field("value").filter(|_| entry.field("key").is_some()).unwrap_or(entry);
        let content = || syntax::string_content(value).map(|place| place.to_uppercase());
        let written = match new {
            "responseCode" => Some(syntax::integer(value).map(|code| format!("\"{code}\"").into())),
            "name" if value.kind() == "element_value_array_initializer" => {
                Some(value.named_child(0).filter(|_| value.named_child(1).is_none()).map(|only| only.text().into()))
            }
            "in" => Some(match content().filter(|place| is_among("HEADER QUERY PATH COOKIE", place)) {
                Some(place) => Some(context.symbol(value, &format!("{NEW}.enums.ParameterIn.{place}"))?),
                None => None,
            }),
            _ => None,
        };
        let written =
            written.map(|it| it.ok_or_else(|| unsure(format!("`{}` has no counterpart in {NEW}", entry.text()))));
        match (entry.field("key"), written.transpose()?) {
            (Some(key), written) => {
                edits.extend((key.text() != new).then(|| Edit::replace(key, new)));
                edits.extend(written.map(|written| Edit::replace(value, written)));
            }
            (None, _) => edits.extend((new != "value").then(|| Edit::insert_before(entry, format!("{new} = ")))),
        }
    }
    Ok(edits)
}
