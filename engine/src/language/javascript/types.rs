//! The few types that decide how a call is migrated.

use std::ops::BitOr;

use super::binding::Binding;
use super::calls::{self, Flow};
use super::resolver::{Resolver, Target};
use crate::syntax::Node;
use crate::syntax::javascript::nodes;
use crate::syntax::javascript::nodes::{FUNCTIONS, arguments, callee, member_of, string_value, unwrapped};

const MAX_DEPTH: usize = 24;
const MAX_STEPS: usize = 2000;

/// A set of the kinds of value that an expression may have.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub struct Types(u16);

impl BitOr for Types {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

const INTEGER: Types = Types(1);
/// A number that a literal or a division shows may not be whole.
const FRACTION: Types = Types(1 << 1);
const SOME_NUMBER: Types = Types(1 << 2);
/// A string literal that is no whole number.
const TEXT: Types = Types(1 << 3);
const SOME_STRING: Types = Types(1 << 4);
const BOOLEAN: Types = Types(1 << 5);
const BIGINT: Types = Types(1 << 6);
const NULLISH: Types = Types(1 << 7);
const ARRAY: Types = Types(1 << 8);
const BYTES: Types = Types(1 << 9);
const FUNCTION: Types = Types(1 << 10);
const OBJECT: Types = Types(1 << 11);
const UNKNOWN: Types = Types(1 << 12);
const NUMBER: Types = Types(INTEGER.0 | FRACTION.0 | SOME_NUMBER.0);
const STRING: Types = Types(TEXT.0 | SOME_STRING.0);

pub(super) const NAMES: &[(&str, Types)] = &[
    ("number", NUMBER),
    ("string", STRING),
    ("boolean", BOOLEAN),
    ("bigint", BIGINT),
    ("nullish", NULLISH),
    ("array", ARRAY),
    ("bytes", BYTES),
    ("function", FUNCTION),
    ("object", OBJECT),
    ("fraction", FRACTION),
    ("text", TEXT),
];

/// What Node's and JavaScript's own functions and constructors give, by the start of their full names.
const RESULTS: &[(Types, &str)] = &[
    (INTEGER, "Math.floor Math.ceil Math.round Math.trunc Date.now buffer.Buffer.byteLength fs.openSync"),
    (FRACTION, "Math.random Math.sqrt parseFloat Number.parseFloat"),
    (SOME_NUMBER, "Math.* Number parseInt Number.parseInt"),
    (SOME_STRING, "String String.* JSON.stringify encodeURI* decodeURI* escape unescape atob btoa"),
    (SOME_STRING, "util.format util.inspect path.join path.resolve querystring.stringify crypto.randomUUID"),
    (BOOLEAN, "Boolean isNaN isFinite Number.is* Array.isArray fs.existsSync buffer.Buffer.is*"),
    (BIGINT, "BigInt"),
    (ARRAY, "Array Array.from Array.of Object.keys Object.values Object.entries"),
    (BYTES, "buffer.Buffer buffer.Buffer.from buffer.Buffer.alloc* buffer.Buffer.concat crypto.randomBytes"),
    (BYTES, "ArrayBuffer SharedArrayBuffer DataView Uint* Int8Array Int16Array Int32Array Float*"),
];

/// Methods that give the same type on every built-in that has them.
const METHODS: &[(Types, &str)] = &[
    (SOME_STRING, "toString toLowerCase toUpperCase toFixed toISOString trim trimStart trimEnd join substring substr"),
    (SOME_STRING, "charAt padStart padEnd replace replaceAll repeat"),
    (INTEGER, "indexOf lastIndexOf findIndex charCodeAt readUInt8 readUInt16BE readUInt16LE readUInt32BE readUInt32LE"),
    (BOOLEAN, "includes startsWith endsWith some every hasOwnProperty"),
    (ARRAY, "split"),
];

impl Types {
    pub(super) fn named(name: &str) -> Option<Self> {
        NAMES.iter().find(|(known, _)| *known == name).map(|&(_, types)| types)
    }

    pub(super) fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    pub(super) fn is_within(self, other: Self) -> bool {
        self.0 & !other.0 == 0
    }

    pub(super) fn is_known(self) -> bool {
        !self.meets(UNKNOWN)
    }

    fn union(all: impl IntoIterator<Item = Self>) -> Self {
        all.into_iter().fold(Self::default(), Self::bitor)
    }
}

pub(super) fn of<'p>(resolver: &Resolver<'p>, node: Node<'p>) -> Types {
    let types = Inference { resolver, visiting: Vec::new(), steps: 0 }.expression(node);
    if types == Types::default() { UNKNOWN } else { types }
}

fn look_up(table: &[(Types, &str)], name: &str) -> Option<Types> {
    let lists = |names: &str| names.split(' ').any(|pattern| super::names::matches(pattern, name));
    table.iter().find(|(_, names)| lists(names)).map(|&(types, _)| types)
}

/// What a TypeScript type allows.
fn annotated(node: Node) -> Types {
    let name = node.field("name").unwrap_or(node).text();
    match node.kind() {
        "type_annotation" | "union_type" | "parenthesized_type" | "readonly_type" => {
            Types::union(node.named_children().map(annotated))
        }
        "array_type" | "tuple_type" => ARRAY,
        "function_type" => FUNCTION,
        "literal_type" => node.named_child(0).and_then(literal).unwrap_or(UNKNOWN),
        _ => match name {
            "number" => SOME_NUMBER,
            "string" => SOME_STRING,
            "boolean" => BOOLEAN,
            "bigint" => BIGINT,
            "undefined" | "null" => NULLISH,
            "Array" | "ReadonlyArray" => ARRAY,
            "Buffer" | "Uint8Array" | "ArrayBuffer" => BYTES,
            _ => UNKNOWN,
        },
    }
}

fn literal(node: Node) -> Option<Types> {
    Some(match node.kind() {
        "number" if node.text().ends_with('n') => BIGINT,
        "number" if node.text().parse::<f64>().is_ok_and(|number| number.fract() != 0.0) => FRACTION,
        "number" => INTEGER,
        "string" | "template_string" => match string_value(node).map(|text| text.trim().parse::<i64>()) {
            Some(Err(_)) => TEXT,
            _ => SOME_STRING,
        },
        "true" | "false" => BOOLEAN,
        "null" | "undefined" => NULLISH,
        "array" => ARRAY,
        "object" | "regex" => OBJECT,
        kind if FUNCTIONS.contains(&kind) || kind.starts_with("class") => FUNCTION,
        _ => return None,
    })
}

struct Inference<'a, 'p> {
    resolver: &'a Resolver<'p>,
    visiting: Vec<Node<'p>>,
    steps: usize,
}

impl<'p> Inference<'_, 'p> {
    fn expression(&mut self, node: Node<'p>) -> Types {
        let cast = (node.kind() == "as_expression").then(|| node.named_child(1).map(annotated)).flatten();
        let node = unwrapped(node);
        if let Some(types) = cast.filter(|types| types.is_known()).or_else(|| self.stated(node)) {
            return types;
        }
        Types::union(self.resolver.targets(node).into_iter().map(|target| match target {
            Target::Value(value) => self.value(value),
            Target::Named { name, .. } if name.ends_with(".length") => INTEGER,
            Target::Named { name, .. } if name == "globalThis.NaN" => FRACTION,
            Target::Named { name, .. } if name.starts_with("process.env.") => SOME_STRING | NULLISH,
            _ => UNKNOWN,
        }))
    }

    fn field(&mut self, node: Node<'p>, field: &str) -> Types {
        node.field(field).map_or(UNKNOWN, |operand| self.expression(operand))
    }

    /// The type that a `typeof` test round a name, or its annotation, gives it.
    fn stated(&self, name: Node<'p>) -> Option<Types> {
        let variable = self.resolver.scopes(name).variable(name)?;
        let writes = || variable.writes.iter().filter_map(|&id| name.tree().node(id).parent());
        let is_loop_or_function = |node: &Node| {
            FUNCTIONS.contains(&node.kind())
                || matches!(node.kind(), "for_statement" | "for_in_statement" | "while_statement" | "do_statement")
        };
        let branches = std::iter::once(name).chain(name.ancestors());
        let tested =
            branches.take_while(|node| variable.writes.is_empty() || !is_loop_or_function(node)).find_map(|branch| {
                let outer = branch.parent()?;
                let test = match branch.field_name() {
                    "consequence" => outer.field("condition")?,
                    "right" if nodes::operator(outer) == "&&" => outer.field("left")?,
                    _ => return None,
                };
                let is_written = writes().any(|write| test.start() < write.end() && write.end() <= name.start());
                let is_same = |other: Node| {
                    self.resolver.scopes(name).variable(other).is_some_and(|it| std::ptr::eq(it, variable))
                };
                type_test(test, &is_same).filter(|_| !is_written)
            });
        let declared = name.tree().node(variable.declarations[0]).parent().and_then(|owner| owner.field("type"));
        tested.or(declared.map(annotated).filter(|types| types.is_known()))
    }

    fn value(&mut self, node: Node<'p>) -> Types {
        self.steps += 1;
        if let Some(types) = literal(node) {
            return types;
        }
        if self.visiting.contains(&node) {
            return Types::default();
        }
        if self.visiting.len() > MAX_DEPTH || self.steps > MAX_STEPS {
            return UNKNOWN;
        }
        self.visiting.push(node);
        let types = match node.kind() {
            "identifier" => self.stated(node).or_else(|| self.parameter(node)).unwrap_or(UNKNOWN),
            "member_expression" if member_of(node).is_some_and(|(_, name)| matches!(name, "length" | "byteLength")) => {
                INTEGER
            }
            "call_expression" | "new_expression" => self.result(node).unwrap_or(UNKNOWN),
            "update_expression" => SOME_NUMBER,
            "unary_expression" => match nodes::operator(node) {
                "!" | "delete" => BOOLEAN,
                "typeof" => TEXT,
                "void" => NULLISH,
                "~" => INTEGER,
                _ => arithmetic(self.field(node, "argument")),
            },
            "binary_expression" | "augmented_assignment_expression" => self.operation(node),
            _ => UNKNOWN,
        };
        self.visiting.pop();
        types
    }

    fn operation(&mut self, node: Node<'p>) -> Types {
        let written = nodes::operator(node);
        let operator = if node.kind() == "binary_expression" { written } else { written.trim_end_matches('=') };
        match operator {
            "|" | "&" | "^" | "<<" | ">>" | ">>>" => return INTEGER,
            "/" => return FRACTION,
            "+" | "-" | "*" | "%" | "**" => {}
            _ => return BOOLEAN,
        }
        let (left, right) = (self.field(node, "left"), self.field(node, "right"));
        let is_string = |side: Types| side != Types::default() && side.is_within(STRING);
        match operator {
            "+" if is_string(left) || is_string(right) => SOME_STRING,
            "+" if !(left | right).is_within(NUMBER | BOOLEAN | NULLISH) => UNKNOWN,
            _ => arithmetic(left | right),
        }
    }

    fn result(&mut self, call: Node<'p>) -> Option<Types> {
        let function = callee(call)?;
        let name = self.resolver.full_name(function);
        if let Some(types) = name.and_then(|name| look_up(RESULTS, name.trim_start_matches("globalThis."))) {
            return Some(types);
        }
        if call.kind() == "new_expression" {
            return self.resolver.full_name(function).filter(|name| name.ends_with("Error")).map(|_| OBJECT);
        }
        if let Some(function) = self.resolver.called(call) {
            let stated = function.field("return_type").map(annotated).filter(|types| types.is_known());
            return Some(stated.unwrap_or_else(|| self.flows(calls::returned(function))));
        }
        let (object, method) = member_of(function)?;
        let same = || Some(self.expression(object)).filter(|_| matches!(method, "slice" | "concat" | "subarray"));
        let same = look_up(METHODS, method).or_else(same)?;
        Some(if same.meets(TEXT) { Types(same.0 & !TEXT.0) | SOME_STRING } else { same })
    }

    fn flows(&mut self, flows: Vec<Flow<'p>>) -> Types {
        Types::union(flows.into_iter().map(|flow| match flow {
            Flow::From(source) => self.expression(source),
            Flow::Undefined => NULLISH,
            Flow::Unknown => UNKNOWN,
        }))
    }

    fn parameter(&mut self, name: Node<'p>) -> Option<Types> {
        let (function, position) = Binding::of(name).parameter()?;
        let receiver =
            function.parent().filter(|list| list.kind() == "arguments").and_then(Node::parent).and_then(callee);
        if position == 1
            && receiver.and_then(|receiver| self.resolver.full_name(receiver)).as_deref() == Some("fs.open")
        {
            return Some(INTEGER);
        }
        self.resolver.passed(name).map(|flows| self.flows(flows))
    }
}

fn arithmetic(operands: Types) -> Types {
    match operands {
        _ if operands.meets(BIGINT) => BIGINT,
        _ if operands.meets(FRACTION) => FRACTION,
        _ if operands.is_within(INTEGER | BOOLEAN) => INTEGER,
        _ => SOME_NUMBER,
    }
}

/// The type that a name has when `test` is true.
fn type_test(test: Node, is_name: &dyn Fn(Node) -> bool) -> Option<Types> {
    let test = unwrapped(test);
    if test.field("function").is_some_and(|function| function.text() == "Array.isArray") {
        return arguments(test).next().filter(|&argument| is_name(argument)).map(|_| ARRAY);
    }
    let sides = [test.field("left")?, test.field("right")?].map(unwrapped);
    match nodes::operator(test) {
        "&&" => type_test(sides[1], is_name).or_else(|| type_test(sides[0], is_name)),
        "||" => Some(type_test(sides[1], is_name)? | type_test(sides[0], is_name)?),
        "==" | "===" => {
            let asked = sides.iter().find(|&&side| nodes::operator(side) == "typeof")?.field("argument")?;
            match sides.into_iter().find_map(string_value).filter(|_| is_name(unwrapped(asked)))? {
                "number" => Some(SOME_NUMBER),
                "string" => Some(SOME_STRING),
                "boolean" => Some(BOOLEAN),
                _ => None,
            }
        }
        _ => None,
    }
}
