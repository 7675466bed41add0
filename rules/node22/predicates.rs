//! The `util.is…` functions that an operator can replace.

use std::sync::Arc;

use portwright_engine::language::javascript::{Resolver, is_reference, style};
use portwright_engine::rule::example::Example;
use portwright_engine::syntax::javascript::LANGUAGES;
use portwright_engine::syntax::javascript::nodes::{arguments, call_of, member_of, operator, wrapped};
use portwright_engine::{Change, Context, Literals, Meta, Native, Node, Refusal, Rule, Safety};

struct Predicate {
    name: &'static str,
    test: &'static str,
    negated: &'static str,
    /// What it tells TypeScript about its argument.
    narrows_to: &'static str,
}

const fn predicate(
    name: &'static str,
    test: &'static str,
    negated: &'static str,
    narrows_to: &'static str,
) -> Predicate {
    Predicate { name, test, negated, narrows_to }
}

const PREDICATES: &[Predicate] = &[
    predicate("isBoolean", "typeof $X === 'boolean'", "typeof $X !== 'boolean'", "boolean"),
    predicate("isFunction", "typeof $X === 'function'", "typeof $X !== 'function'", ""),
    predicate("isNull", "$X === null", "$X !== null", "null"),
    predicate(
        "isNullOrUndefined",
        "$X === null || $X === undefined",
        "$X !== null && $X !== undefined",
        "null | undefined",
    ),
    predicate("isNumber", "typeof $X === 'number'", "typeof $X !== 'number'", "number"),
    predicate("isObject", "$X !== null && typeof $X === 'object'", "$X === null || typeof $X !== 'object'", ""),
    predicate("isPrimitive", "$X !== Object($X)", "$X === Object($X)", ""),
    predicate("isString", "typeof $X === 'string'", "typeof $X !== 'string'", "string"),
    predicate("isSymbol", "typeof $X === 'symbol'", "typeof $X !== 'symbol'", "symbol"),
    predicate("isUndefined", "$X === undefined", "$X !== undefined", "undefined"),
];

pub(super) fn rule() -> Arc<dyn Rule> {
    let meta = Meta::new("util-is-operator", Safety::Safe, "`util.isString` and its relatives warn on Node 22, and are gone in 24.")
        .example(Example::rewrites(
            "const { isString, isNull: none } = require('util');\nf(!isString(a), 'is ' + isString(a || b), none(c));",
            "f(typeof a !== 'string', 'is ' + (typeof (a || b) === 'string'), c === null);",
        ))
        .example(Example::rewrites(
            "import util from \"node:util\";\nf(util.isNullOrUndefined(a.b), util.isNullOrUndefined(next()), all.filter(util.isNumber));",
            "f(a.b === null || a.b === undefined, next() == null, all.filter((value) => typeof value === \"number\"));",
        ))
        .example(Example::rewrites(
            "import { isObject } from 'util';\nimport { next } from 'queue';\n\nisObject(next());",
            "import { next } from 'queue';\n\n// What util.isObject did.\nfunction isObjectValue(value: unknown) {\n  return value !== null && typeof value === 'object';\n}\n\nisObjectValue(next());",
        ).at("a.ts"))
        .example(Example::rewrites(
            "var isString = require('util').isString;\nisString(a);",
            "var isString = (value) => typeof value === 'string';\nisString(a);",
        ))
        .example(Example::unchanged("const util = require('util');\nfunction f(util) { return util.isString(1); }"));
    let kinds = &["identifier", "member_expression", "subscript_expression", "shorthand_property_identifier"];
    Native::on_nodes(
        meta,
        &LANGUAGES,
        kinds,
        Literals::anywhere_in_file(PREDICATES.iter().map(|each| each.name)),
        check,
    )
    .shared()
}

fn check(node: Node, context: &mut Context) {
    if member_of(node).is_some_and(|(_, name)| !name.starts_with("is")) {
        return;
    }
    let resolver = Resolver::new(context.project());
    let Some(name) = resolver.full_name(node) else { return };
    let Some(predicate) = PREDICATES.iter().find(|each| name.strip_prefix("util.") == Some(each.name)) else { return };
    if is_reference(&resolver, node) {
        let change = predicate.replace(node, context);
        context.report(node, change.map(|change| change.releasing_names_in(node)));
    }
}

/// Whether evaluating `node` twice is as good as once.
fn is_plain(node: Node) -> bool {
    match node.kind() {
        "subscript_expression" => node.named_children().all(is_plain),
        "member_expression" => node.field("object").is_some_and(is_plain),
        kind => matches!(kind, "identifier" | "this" | "number" | "string" | "null" | "undefined" | "true" | "false"),
    }
}

impl Predicate {
    fn replace(&self, reference: Node, context: &Context) -> Result<Change, Refusal> {
        let tree = reference.tree();
        let quoted = |template: &str| template.replace('\'', style::quote(tree));
        let on_value = self.test.replace("$X", "value");
        let call = call_of(reference).filter(|call| call.kind() == "call_expression" && arguments(*call).count() == 1);
        let argument = call.and_then(|call| arguments(call).next()).filter(|only| only.kind() != "spread_element");
        let Some((call, argument)) = call.zip(argument) else {
            let narrows =
                if self.narrows_to.is_empty() { String::new() } else { format!(": value is {}", self.narrows_to) };
            let function = style::restyled(&format!("(value: unknown){narrows} => {on_value}"), tree);
            let key = if reference.kind() == "shorthand_property_identifier" {
                format!("{}: ", reference.text())
            } else {
                String::new()
            };
            return context.fill(reference, &(key + &function), &[]);
        };
        let negation = wrapped(call).parent().filter(|&outer| operator(outer) == "!");
        // `!!util.isString(a)` needs neither.
        let (site, is_negated) =
            match negation.map(|first| (first, first.parent().filter(|&outer| operator(outer) == "!"))) {
                Some((_, Some(second))) => (second, false),
                Some((first, None)) => (first, true),
                None => (call, false),
            };
        let template = if is_negated { self.negated } else { self.test };
        let template = match self.name {
            _ if is_plain(argument) || template.matches("$X").count() == 1 => template,
            "isNullOrUndefined" if is_negated => "$X != null",
            "isNullOrUndefined" => "$X == null",
            name => {
                let helper = format!(
                    "// What util.{name} did.\nfunction {name}Value(value: unknown) {{\n  return {on_value};\n}}"
                );
                let declared = tree.language().semantics().declare(context.project(), reference, &helper)?;
                return Ok(context.fill(reference, &format!("{name}Value"), &[])?.and(declared));
            }
        };
        context.fill(site, &quoted(template), &[("X", argument.into())])
    }
}
