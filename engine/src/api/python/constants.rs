//! Works out the strings, lists and dictionaries that a module builds from literals. Nothing else is evaluated.

use rustc_hash::FxHashMap;

use super::model::Table;
use crate::syntax::Node;

const DEEPEST: usize = 12;
const LONGEST_TEXT: usize = 2000;
/// Of one module's values together, so that lists of lists cannot multiply.
const MOST_STEPS: usize = 200_000;

#[derive(Clone)]
pub enum Value {
    Text(String),
    List(Vec<Value>),
    Dictionary(Vec<(Value, Value)>),
    Unknown,
}

#[derive(Default)]
pub struct Constants<'t> {
    /// The expression that each name was last given.
    pub assigned: FxHashMap<&'t str, Node<'t>>,
    /// The variables of the comprehension at hand.
    bound: FxHashMap<&'t str, Value>,
    steps: usize,
}

impl Value {
    /// A tuple gives its first string.
    pub fn text(&self) -> Option<&str> {
        match self {
            Self::Text(text) => Some(text),
            Self::List(items) => items.iter().find_map(Self::text),
            _ => None,
        }
    }

    pub fn table(&self) -> Option<Table> {
        let rows: Vec<_> = match self {
            Self::List(items) => items.iter().map(|item| (item, "")).collect(),
            Self::Dictionary(pairs) => pairs.iter().map(|(key, value)| (key, value.text().unwrap_or(""))).collect(),
            _ => return None,
        };
        let row = |(key, value): &(&Self, &str)| {
            if let Self::Text(key) = key { Some((key.clone(), value.to_string())) } else { None }
        };
        Some(Table { is_whole: rows.iter().all(|it| row(it).is_some()), rows: rows.iter().filter_map(row).collect() })
    }
}

pub fn children(node: Node<'_>) -> impl Iterator<Item = Node<'_>> + Clone {
    node.named_children().filter(|child| !child.is_comment())
}

impl<'t> Constants<'t> {
    pub fn text(&mut self, node: Node<'t>) -> Option<String> {
        if let Value::Text(text) = self.value(node) { Some(text) } else { None }
    }

    pub fn value(&mut self, node: Node<'t>) -> Value {
        self.within(node, 0)
    }

    fn within(&mut self, node: Node<'t>, depth: usize) -> Value {
        self.steps += 1;
        let may_go_on = depth < DEEPEST && self.steps < MOST_STEPS;
        match may_go_on.then(|| self.evaluate(node, depth + 1)).flatten() {
            Some(Value::Text(text)) => Value::Text(text[..text.floor_char_boundary(LONGEST_TEXT)].to_owned()),
            value => value.unwrap_or(Value::Unknown),
        }
    }

    /// A part that is not known shows as `…`.
    fn piece(&mut self, node: Node<'t>, depth: usize) -> String {
        self.within(node, depth).text().unwrap_or("…").to_owned()
    }

    fn evaluate(&mut self, node: Node<'t>, depth: usize) -> Option<Value> {
        Some(match node.kind() {
            "string" | "concatenated_string" => {
                Value::Text(children(node).map(|part| self.part(part, depth)).collect())
            }
            "parenthesized_expression" => self.within(children(node).next()?, depth),
            "identifier" if let Some(value) = self.bound.get(node.text()) => value.clone(),
            "identifier" => self.within(*self.assigned.get(node.text())?, depth),
            "list" | "tuple" | "set" | "expression_list" => {
                Value::List(children(node).map(|item| self.within(item, depth)).collect())
            }
            "dictionary" => {
                let mut side =
                    |pair: Node<'t>, name| pair.field(name).map_or(Value::Unknown, |it| self.within(it, depth));
                Value::Dictionary(children(node).map(|pair| (side(pair, "key"), side(pair, "value"))).collect())
            }
            "dictionary_comprehension" => self.comprehension(node, depth)?,
            "binary_operator" => {
                let (left, right) = (self.within(node.field("left")?, depth), self.within(node.field("right")?, depth));
                match (left, node.field("operator")?.text(), right) {
                    (Value::Text(left), "+", right) => Value::Text(left + right.text().unwrap_or("…")),
                    (Value::Text(left), "%", _) => Value::Text(left.replace("%s", "…").replace("%r", "…")),
                    (Value::List(left), "+", Value::List(right)) => Value::List([left, right].concat()),
                    (Value::List(known), "+", _) | (_, "+", Value::List(known)) => {
                        Value::List([known, vec![Value::Unknown]].concat())
                    }
                    _ => return None,
                }
            }
            "call" => {
                let method = node
                    .field("function")
                    .filter(|it| it.field("attribute").is_some_and(|it| it.text() == "format"))?;
                let Value::Text(mut text) = self.within(method.field("object")?, depth) else { return None };
                for argument in children(node.field("arguments")?) {
                    let value = self.piece(argument.field("value").unwrap_or(argument), depth);
                    text = match argument.field("name") {
                        Some(name) => text.replacen(&format!("{{{}}}", name.text()), &value, 8),
                        None => text.replacen("{}", &value, 1),
                    };
                    text.truncate(text.floor_char_boundary(LONGEST_TEXT));
                }
                Value::Text(text)
            }
            _ => return None,
        })
    }

    fn part(&mut self, part: Node<'t>, depth: usize) -> String {
        match part.kind() {
            "string_content" => part.text().replace("\\\n", "").replace("\\n", "\n").replace('\\', ""),
            "interpolation" => children(part).next().map_or(String::new(), |inner| self.piece(inner, depth)),
            "string" => self.piece(part, depth),
            _ => String::new(),
        }
    }

    /// `{key: value for a, b in rows}`
    fn comprehension(&mut self, node: Node<'t>, depth: usize) -> Option<Value> {
        let [pair, clause] = children(node).collect::<Vec<_>>()[..] else { return None };
        let (target, key, value) = (clause.field("left")?, pair.field("key")?, pair.field("value")?);
        let Value::List(rows) = self.within(clause.field("right")?, depth) else { return None };
        let mut pairs = Vec::new();
        for row in rows {
            match row {
                Value::List(cells) if !target.is_leaf() => {
                    self.bound.extend(children(target).map(Node::text).zip(cells))
                }
                row => drop(self.bound.insert(target.text(), row)),
            }
            pairs.push((self.within(key, depth), self.within(value, depth)));
        }
        self.bound.clear();
        Some(Value::Dictionary(pairs))
    }
}
