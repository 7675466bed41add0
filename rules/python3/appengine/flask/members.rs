//! What a handler does with `self`.

use portwright_engine::language::PYTHON;
use portwright_engine::language::python::Class;
use portwright_engine::{Answer, Context, Edit, Node, Part};

use super::{Ported, obstacle, symbol};
use crate::python3::writing::{
    arguments, attribute_of, call_of, called_name, is_positional, is_target, last_name, rename, separator,
};

const NO_COUNTERPART: &str = "has no mechanical counterpart";

pub(super) fn writes_response(member: &str) -> bool {
    matches!(member, "response" | "redirect" | "error")
}

/// Whether `return value` is rewritten together with its value.
pub(super) fn is_returned_itself(value: Node) -> bool {
    value.text() == "self.response"
        || (value.text().starts_with("self.") && matches!(called_name(value), "redirect" | "error"))
}

/// The attribute that is taken of `object`, and its name.
fn member<'t>(object: Node<'t>) -> Option<(Node<'t>, &'t str)> {
    object.parent().filter(|parent| parent.field("object") == Some(object)).map(|parent| (parent, last_name(parent)))
}

pub(super) struct Handler<'p> {
    pub class: Class<'p>,
    /// How its methods name their response.
    pub response: &'static str,
}

impl<'p> Handler<'p> {
    /// `used` is an attribute of `self`.
    pub fn port(&self, used: Node<'p>, context: &Context<'p>) -> Ported<'p, Vec<Edit>> {
        let name = last_name(used);
        match (name, call_of(used)) {
            _ if self.class.find(name).is_some() => Ok(Vec::new()),
            ("request", _) => request(used, context),
            ("response", _) => self.response(used, context),
            ("abort", Some(call)) if arguments(call).len() == 1 => {
                Ok(vec![rename(used, symbol(context, used, "flask#abort")?)])
            }
            ("redirect" | "error", Some(call)) => self.ending(call, context).map(|edit| vec![edit]),
            ("abort" | "redirect" | "error" | "app" | "uri_for" | "url_for" | "redirect_to", _) => {
                obstacle(used, NO_COUNTERPART)
            }
            _ => Ok(Vec::new()),
        }
    }

    fn response(&self, used: Node<'p>, context: &Context<'p>) -> Ported<'p, Vec<Edit>> {
        let response = self.response;
        let Some((node, name)) = member(attribute_of(used, "out").unwrap_or(used)) else {
            let is_returned = used.parent().is_some_and(|parent| parent.kind() == "return_statement");
            return if is_returned { Ok(vec![rename(used, response)]) } else { obstacle(used, "is passed on") };
        };
        let given = call_of(node).map(|call| (call, arguments(call)));
        let statement =
            |call: Node, parts: Vec<Part>| Ok(vec![Edit::new(call.file(), call.range(), parts).enclosing()]);
        let new = match (name, given.as_ref().map(|(call, given)| (*call, &given[..]))) {
            ("write", Some((_, &[text]))) => {
                let is_other = ["int", "float", "list", "dict"]
                    .iter()
                    .any(|kind| PYTHON.semantics().ask(context.project(), text, "type", kind) == Answer::Yes);
                let converted = is_other.then(|| Edit::wrap(text, "str(", ")"));
                return Ok(converted.into_iter().chain([rename(node, format!("{response}.stream.write"))]).collect());
            }
            ("set_status", Some((call, &[code]))) if is_statement(call) => {
                return statement(call, vec![format!("{response}.status_code = ").into(), code.into()]);
            }
            ("clear", Some((call, []))) if is_statement(call) => {
                return statement(call, vec![format!("{response}.data = b\"\"").into()]);
            }
            ("status_int", _) => "status_code",
            ("body" | "text", _) if is_target(node) => "data",
            ("content_type", _) => "mimetype",
            ("headers" | "status" | "set_cookie" | "delete_cookie" | "location" | "cache_control", _) => name,
            _ => return obstacle(node, NO_COUNTERPART),
        };
        Ok(vec![rename(node, format!("{response}.{new}"))])
    }

    /// `redirect` and `error` drop the body and keep the headers.
    fn ending(&self, call: Node<'p>, context: &Context<'p>) -> Ported<'p, Edit> {
        let (response, given) = (self.response, arguments(call));
        let Some(statement) = call.parent().filter(|parent| is_statement(call) || parent.kind() == "return_statement")
        else {
            return obstacle(call, "is used as a value");
        };
        let line = separator(statement);
        let method = call.ancestor(&["function_definition"]).unwrap_or(call);
        let before = &call.tree().text()[method.start()..call.start()];
        let mut parts =
            Vec::from_iter(before.contains("write(").then(|| Part::from(format!("{response}.data = b\"\"{line}"))));
        parts.push(format!("{response}.status_code = ").into());
        match (called_name(call), &given[..]) {
            ("error", &[code]) if is_positional(code) => parts.push(code.into()),
            ("redirect", [target, rest @ ..])
                if is_positional(*target) && rest.iter().all(|each| each.text() == "permanent=True") =>
            {
                parts.push(format!("{}{line}{response}.location = ", if rest.is_empty() { 302 } else { 301 }).into());
                let (join, request) =
                    (symbol(context, call, "urllib.parse#urljoin")?, symbol(context, call, "flask#request")?);
                parts.extend([join, "(".into(), request, ".url, ".into(), (*target).into(), ")".into()]);
            }
            _ => return obstacle(call, NO_COUNTERPART),
        }
        parts.extend((statement.kind() == "return_statement").then(|| format!("{line}return {response}").into()));
        Ok(Edit::new(call.file(), statement.range(), parts).enclosing())
    }
}

fn is_statement(call: Node) -> bool {
    call.parent().is_some_and(|parent| parent.kind() == "expression_statement")
}

fn request<'p>(used: Node<'p>, context: &Context<'p>) -> Ported<'p, Vec<Edit>> {
    let Some((node, name)) = member(used) else { return obstacle(used, "is passed on") };
    let given = call_of(node).map(arguments).unwrap_or_default();
    let mut edits = Vec::new();
    let new = match (name, &given[..]) {
        ("get", &[key]) if is_positional(key) => {
            edits.push(Edit::insert_after(key, ", \"\""));
            "values.get"
        }
        ("get", &[_, default]) if is_positional(default) || default.text().starts_with("default_value") => {
            edits.extend(default.field("name").map(|keyword| Edit::replace(keyword, "default")));
            "values.get"
        }
        ("get_all", [_]) => "values.getlist",
        ("arguments", []) => "values.keys",
        ("GET", _) => "args",
        ("POST", _) => "form",
        ("params", _) => "values",
        ("uri", _) => "url",
        ("path_url", _) => "base_url",
        ("referer", _) => "referrer",
        ("body", _) => "get_data(as_text=True)",
        ("host_url" | "application_url", _) => "host_url.rstrip(\"/\")",
        ("query_string" | "query", _) => "query_string.decode()",
        (
            "headers" | "cookies" | "method" | "path" | "url" | "remote_addr" | "host" | "scheme" | "environ"
            | "referrer",
            _,
        ) => name,
        _ => return obstacle(node, NO_COUNTERPART),
    };
    if let Some(unknown) =
        member(node).filter(|(_, inner)| matches!(*inner, "getall" | "getone" | "mixed" | "dict_of_lists"))
    {
        return obstacle(unknown.0, NO_COUNTERPART);
    }
    let parts = [symbol(context, used, "flask#request")?, format!(".{new}").into()];
    edits.push(Edit::new(node.file(), node.range(), parts).keeping_shape());
    Ok(edits)
}
