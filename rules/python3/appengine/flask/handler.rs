//! A `RequestHandler` as a `MethodView`, whose methods return their response.

use portwright_engine::language::python::{Base, Class};
use portwright_engine::{Context, Edit, Node, Part};

use super::members::{self, Handler};
use super::{Ported, obstacle, symbol};
use crate::python3::writing::{called_name, is_docstring, separator};

pub(super) const VERBS: [&str; 7] = ["get", "post", "put", "patch", "delete", "head", "options"];
const HOOKS: [&str; 4] = ["__init__", "initialize", "dispatch", "handle_exception"];
const NEW_RESPONSE: &str = r#"(headers={"Cache-Control": "no-cache"})"#;

fn uses_of_self(node: Node) -> impl Iterator<Item = Node> {
    node.descendants().filter(|inner| inner.field("object").is_some_and(|object| object.text() == "self"))
}

pub(super) fn port<'p>(class: Class<'p>, handlers: &[Class<'p>], context: &Context<'p>) -> Ported<'p, Vec<Edit>> {
    if let Some(hook) = HOOKS.iter().find_map(|name| class.own(name)) {
        return obstacle(hook.first_binding().name, "is a hook of webapp2's");
    }
    let methods: Vec<_> = VERBS.iter().filter_map(|verb| class.own_method(verb)).collect();
    if let Some(decorated) =
        methods.iter().filter_map(|method| method.parent()).find(|parent| parent.kind() == "decorated_definition")
    {
        return obstacle(decorated, "may not pass on the response that its method must now return");
    }
    let is_alone =
        !handlers.iter().any(|&other| other != class && (other.is_subclass_of(class) || class.is_subclass_of(other)));
    let is_shared = |used: Node| {
        let name = used.field("attribute").map_or("", Node::text);
        VERBS.contains(&name) || (members::writes_response(name) && !methods.iter().any(|method| method.contains(used)))
    };
    let is_taken = class.node().descendants().any(|node| node.text() == "response" && node.field_name() != "attribute");
    let is_local = is_alone && !is_taken && !uses_of_self(class.node()).any(is_shared);
    let handler = Handler { class, response: if is_local { "response" } else { "self.response" } };

    let mut edits = Vec::new();
    let is_root = !class.bases().iter().any(|base| matches!(base, Base::Class(base) if handlers.contains(base)));
    if !is_local && is_root {
        edits.extend(constructor(class.node(), symbol(context, class.node(), "flask#Response")?));
    }
    for used in uses_of_self(class.node()) {
        edits.extend(handler.port(used, context)?);
    }
    for method in methods {
        let Some(body) = method.field("body") else { continue };
        let (text, statements) = (body.tree().text(), body.named_children().collect::<Vec<_>>());
        let Some(&last) = statements.last() else { continue };
        if is_local {
            let first = statements.iter().copied().find(|&statement| !is_docstring(statement)).unwrap_or(last);
            let parts = [
                "response = ".into(),
                symbol(context, method, "flask#Response")?,
                format!("{NEW_RESPONSE}{}", separator(first)).into(),
            ];
            edits.insert(0, Edit::new(method.file(), first.start()..first.start(), parts));
        }
        let own = body.descendants_where(|node| !matches!(node.kind(), "function_definition" | "lambda"));
        for statement in own.filter(|node| node.kind() == "return_statement") {
            match statement.named_child(0) {
                None => edits.push(Edit::insert_after(statement, format!(" {}", handler.response))),
                Some(value) if value.kind() == "none" => edits.push(Edit::replace(value, handler.response)),
                Some(value) if members::is_returned_itself(value) => {}
                Some(value) if value.kind() == "call" => {
                    edits.push(Edit::insert_after(value, format!(" or {}", handler.response)))
                }
                Some(value) => return obstacle(value, "is returned in place of the response"),
            }
        }
        let aborts = last.named_child(0).is_some_and(|call| called_name(call) == "abort");
        if !matches!(last.kind(), "return_statement" | "raise_statement") && !aborts {
            let end = if text.starts_line(statements[0].start()) { text.line_end(last.end()) } else { last.end() };
            edits.push(Edit::text(
                method.file(),
                end..end,
                format!("{}return {}", separator(statements[0]), handler.response),
            ));
        }
    }
    Ok(edits)
}

/// Flask makes a view for each request, so this gives each its own response.
fn constructor(class: Node, response: Part) -> Option<Edit> {
    let (text, body) = (class.tree().text(), class.field("body")?);
    let first = body.named_child(0)?;
    let line = separator(first);
    let code = [
        format!("def __init__(self):{line}{}self.response = ", text.indent_unit()).into(),
        response,
        NEW_RESPONSE.into(),
    ];
    let gap = Part::from(format!("{}{line}", text.newline(first.start())));
    Some(match first.kind() {
        "pass_statement" => Edit::new(class.file(), first.range(), code),
        _ if is_docstring(first) => Edit::new(class.file(), first.end()..first.end(), [gap].into_iter().chain(code)),
        _ => Edit::new(class.file(), first.start()..first.start(), code.into_iter().chain([gap])),
    })
}
