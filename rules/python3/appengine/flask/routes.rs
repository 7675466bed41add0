//! A `WSGIApplication` as a Flask app with its rules.

use portwright_engine::language::python::{Class, Resolver};
use portwright_engine::{Context, Edit, Node, Part};

use super::handler::VERBS;
use super::template::{self, Piece};
use super::{Ported, obstacle, symbol};
use crate::python3::literal::Literal;
use crate::python3::writing::{arguments, called_name, is_positional, separator};

pub(super) fn port<'p>(call: Node<'p>, handlers: &[Class<'p>], context: &Context<'p>) -> Ported<'p, Edit> {
    let resolver = Resolver::new(context.project());
    let name = call.parent().and_then(|assignment| assignment.field("left")).filter(|name| name.kind() == "identifier");
    let statement = call
        .ancestor(&["expression_statement"])
        .filter(|statement| statement.parent().is_some_and(|parent| parent.kind() == "module"));
    let given = arguments(call);
    let list = given.first().map(|&first| first.field("value").unwrap_or(first)).filter(|list| list.kind() == "list");
    let (Some(name), Some(statement), Some(list)) = (name, statement, list) else {
        return obstacle(call, "is not a list of routes that is assigned to a name");
    };
    if let Some(&option) = given[1..].iter().find(|option| !option.text().starts_with("debug")) {
        return obstacle(option, "configures webapp2");
    }
    if let Some(used) = resolver
        .variable(name)
        .into_iter()
        .flat_map(|variable| variable.uses())
        .find(|used| used.field_name() == "object")
    {
        return obstacle(used.parent().unwrap_or(used), "has no mechanical counterpart");
    }
    let (app, line) = (name.text(), separator(statement));
    let (mut rules, mut endpoints) = (Vec::<Part>::new(), Vec::new());
    let mut has_patterns = false;
    for route in list.children().filter(|child| child.is_named()) {
        if route.is_comment() {
            rules.extend([line.clone().into(), route.into()]);
            continue;
        }
        let Route { rule, is_lenient, handler, class } = Route::of(route, handlers, resolver)?;
        has_patterns |= rule.contains("<regex(");
        let mut endpoint = snake_case(class.name());
        let earlier = endpoints.iter().filter(|other| **other == endpoint).count();
        endpoints.push(endpoint.clone());
        endpoint.extend((earlier > 0).then(|| format!("_{}", earlier + 1)));
        let (raw, lenient) =
            (if rule.contains('\\') { "r" } else { "" }, if is_lenient { ", strict_slashes=False" } else { "" });
        let head = format!("{line}{app}.add_url_rule({raw}\"{rule}\", view_func=");
        rules.extend([head.into(), handler.into(), format!(".as_view(\"{endpoint}\"){lenient})").into()]);
    }
    let mut parts = Vec::new();
    if has_patterns {
        let (unit, converter) =
            (statement.tree().text().indent_unit(), symbol(context, call, "werkzeug.routing#BaseConverter")?);
        let (method, body) = (format!("{line}{unit}"), format!("{line}{unit}{unit}"));
        let class = format!(
            "):{method}def __init__(self, url_map, regex):{body}super().__init__(url_map){body}self.regex = regex"
        );
        parts.extend(["class RegexConverter(".into(), converter, (class + &line.repeat(3)).into()]);
    }
    parts.extend([
        format!("{app} = ").into(),
        symbol(context, call, "flask#Flask")?,
        "(__name__, static_folder=None)".into(),
    ]);
    parts.extend(has_patterns.then(|| format!("{line}{app}.url_map.converters[\"regex\"] = RegexConverter").into()));
    Ok(Edit::new(call.file(), statement.range(), parts.into_iter().chain(rules)))
}

struct Route<'p> {
    rule: String,
    /// Whether it takes a slash at its end too.
    is_lenient: bool,
    handler: Node<'p>,
    class: Class<'p>,
}

impl<'p> Route<'p> {
    fn of(route: Node<'p>, handlers: &[Class<'p>], resolver: Resolver<'p>) -> Ported<'p, Self> {
        let is_template = called_name(route) == "Route";
        let parts: Vec<_> = if is_template { arguments(route) } else { route.named_children().collect() };
        let parts: Vec<_> = parts.into_iter().filter(|part| !part.text().starts_with("name=")).collect();
        let (path, handler) = match parts[..] {
            [path, handler] if is_positional(handler) || handler.text().starts_with("handler=") => {
                (path, handler.field("value").unwrap_or(handler))
            }
            _ => return obstacle(route, "is more than a path and a handler"),
        };
        let class = resolver.targets(handler).first().and_then(|target| Class::of_target(resolver, target));
        let Some(class) = class.filter(|class| handlers.contains(class)) else {
            return obstacle(handler, "is no handler class of the app");
        };
        let Some(parameters) = parameters(class) else {
            return obstacle(handler, "has methods whose parameters differ");
        };
        let translated = Literal::of(path).and_then(|literal| {
            let written = if literal.has('r') { literal.body.to_owned() } else { literal.body.replace(r"\\", r"\") };
            let lenient =
                written.trim_end_matches('$').strip_suffix("/?").filter(|rest| !is_template && !rest.is_empty());
            let pieces = if is_template {
                template::of_template(&written)
            } else {
                template::of_pattern(lenient.unwrap_or(&written))
            };
            let mut names = parameters.iter().copied();
            let rule = pieces?.into_iter().map(|piece| match piece {
                Piece::Text(text) => Some(text),
                Piece::Variable { name, pattern } => {
                    Some(format!("<{}{}>", template::converter(pattern)?, name.or(names.next())?))
                }
            });
            Some((rule.collect::<Option<String>>().filter(|rule| rule.starts_with('/'))?, lenient.is_some()))
        });
        match translated {
            Some((rule, is_lenient)) => Ok(Self { rule, is_lenient, handler, class }),
            None => obstacle(path, "cannot be written as a rule of Flask's"),
        }
    }
}

/// The names of the parameters after `self`, which Flask passes by keyword, if all methods agree on them.
fn parameters<'p>(class: Class<'p>) -> Option<Vec<&'p str>> {
    let methods = VERBS.iter().filter_map(|verb| class.find(verb)?.1.first_binding().definition()?.field("parameters"));
    let names = |list: Node<'p>| {
        list.named_children()
            .skip(1)
            .map(|each| each.field("name").unwrap_or(each).text())
            .filter(|name| !name.starts_with('*'))
            .collect()
    };
    let mut lists: Vec<Vec<_>> = methods.map(names).collect();
    lists.dedup();
    (lists.len() <= 1).then(|| lists.concat())
}

fn snake_case(name: &str) -> String {
    let mut result = String::new();
    for (previous, letter) in std::iter::once('_').chain(name.chars()).zip(name.chars()) {
        result.extend((letter.is_uppercase() && previous.is_lowercase()).then_some('_'));
        result.extend(letter.to_lowercase());
    }
    result
}
