//! Code that expects the version of Java to start with `1.`.

use std::sync::Arc;

use portwright_engine::language::java::Resolver;
use portwright_engine::{Answer, Context, Literals, Meta, Node, Rule, Safety};

use crate::java17::common::rule::on_nodes;
use crate::java17::common::syntax::{self, arguments, call_on, integer, string_content};
use crate::java17::common::variables::destinations;

const PROPERTIES: [&str; 4] =
    ["java.version", "java.specification.version", "java.runtime.version", "java.vm.specification.version"];
const FEATURE: &str = "{{java.lang.Runtime}}.version().feature()";

pub fn rule() -> Arc<dyn Rule> {
    let message = "Since Java 9 the version is 17.0.2, not 1.17.0, so the release is no longer its second number.";
    let meta = Meta::new("java-version-parsing", Safety::Review, message)
        .corner("The number no longer follows the system property, if something sets that.")
        .examples(include_str!("java_version.examples.yml"));
    on_nodes(meta, &["program"], Literals::any_text(PROPERTIES.map(|name| format!("\"{name}\""))), |root, context| {
        let names =
            root.descendants().filter(|node| string_content(*node).is_some_and(|name| PROPERTIES.contains(&name)));
        names.for_each(|name| check(name, context));
    })
}

fn check(property: Node, context: &mut Context) {
    let java = Resolver::new(context.project());
    let Some(read) =
        syntax::call_with(property).filter(|call| java.resolves(*call, "java.lang.System.getProperty") == Answer::Yes)
    else {
        return;
    };
    let has_one_number = property.text().contains("specification");
    for call in destinations(java, read).into_iter().filter_map(call_on).filter(|call| !knows_both_schemes(*call)) {
        let numbers: Vec<_> = arguments(call).into_iter().map(integer).collect();
        let text = arguments(call).first().and_then(|first| string_content(*first));
        match (syntax::name(call), &numbers[..]) {
            ("split", _) if text.is_some_and(|pattern| pattern.contains('.')) => {
                let parts: Vec<_> = destinations(java, call).into_iter().map(|parts| parts.parent()).collect();
                let index = |access: &Option<Node>| access.and_then(|access| integer(access.field("index")?));
                // Code that also reads the first number or the count copes, unless there is no second number.
                let copes = |access: &Option<Node>| match index(access) {
                    Some(index) => index == 0 && !has_one_number,
                    None => true,
                };
                let reads_first = parts.iter().any(|access| index(access) == Some(0));
                for second in
                    parts.iter().filter(|access| index(access) == Some(1) && !parts.iter().any(copes)).flatten()
                {
                    if reads_first { report(*second, context) } else { take_as_release(*second, context) }
                }
            }
            ("charAt", [Some(2)]) | ("substring", [Some(2)] | [Some(2), Some(3)]) => take_as_release(call, context),
            ("substring", [Some(0), Some(3)]) if has_one_number => report(call, context),
            ("startsWith" | "equals" | "contains", _) if text.is_some_and(|text| text.starts_with("1.8")) => {
                report(call, context)
            }
            _ => {}
        }
    }
}

/// Whether the function round `node` tests for the old prefix, or names a later release.
fn knows_both_schemes(node: Node) -> bool {
    let is_later = |text: &str| text.trim_end_matches('.').parse::<u8>().is_ok_and(|number| number == 1 || number >= 9);
    syntax::member_around(node).descendants().filter_map(string_content).any(is_later)
}

/// `digits` is the text or the character that held the release on Java 8.
fn take_as_release(digits: Node, context: &mut Context) {
    let java = Resolver::new(context.project());
    let resolves = |call: Node, pattern| java.resolves(call, pattern) == Answer::Yes;
    let is_character = syntax::is_call(digits, "charAt");
    let minus_zero = syntax::bracketed(digits)
        .parent()
        .filter(|it| syntax::operator(*it) == "-" && it.field("right").is_some_and(|zero| zero.text() == "'0'"));
    let site = match syntax::call_with(digits).filter(|call| arguments(*call).len() == 1) {
        Some(call)
            if resolves(call, "java.lang.Integer.parseInt")
                || resolves(call, "java.lang.Character.getNumericValue") =>
        {
            Some(call)
        }
        Some(call) if !is_character && resolves(call, "java.lang.Integer.valueOf") => Some(digits),
        _ => minus_zero,
    };
    match site {
        Some(site) => context.report(site, context.fill(site, FEATURE, &[])),
        None => report(digits, context),
    }
}

fn report(site: Node, context: &mut Context) {
    let reason =
        "this expects a version like 1.8, but Java 17 says 17 or 17.0.2; compare Runtime.version().feature() instead";
    context.leftover(site, "java-version-format", reason);
}
