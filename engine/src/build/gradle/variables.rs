//! The values that scripts name: extra properties, local variables and `gradle.properties`.

use rustc_hash::FxHashMap;

use super::script::Statement;
use super::tokens::Kind;
use crate::build::Spot;
use crate::project::File;

/// A longer chain of variables is a loop.
const MAX_HOPS: usize = 8;

/// Words that lead to a variable without being part of its name.
const HOLDERS: [&str; 14] = [
    "project",
    "rootProject",
    "ext",
    "extra",
    "properties",
    "property",
    "findProperty",
    "providers",
    "gradleProperty",
    "get",
    "toString",
    "toInteger",
    "toInt",
    "it",
];

/// By name, the text of the literal that each holds.
#[derive(Default, Clone)]
pub(super) struct Variables(FxHashMap<String, Spot>);

impl Variables {
    pub fn define(&mut self, name: String, literal: Spot) {
        self.0.insert(name, literal);
    }

    pub fn read_properties(&mut self, file: &File) {
        let Ok(text) = file.text() else { return };
        let mut at = 0;
        for line in text.split_inclusive('\n') {
            if let Some((name, value)) =
                line.split_once(['=', ':']).filter(|_| !line.trim_start().starts_with(['#', '!']))
            {
                let start = at + name.len() + 1 + value.len() - value.trim_start_matches([' ', '\t']).len();
                self.define(
                    name.trim().to_owned(),
                    Spot { file: file.id(), text: text.clone(), range: start..start + value.trim().len() },
                );
            }
            at += line.len();
        }
    }

    pub fn read(&mut self, statement: &Statement) {
        let count = statement.tokens().len();
        let is_literal = |nth| matches!(statement.kind_at(nth), Some(Kind::String | Kind::Number));
        let names = statement.names();
        let (name, value) = match (0..count).find(|&nth| statement.at(nth) == "=") {
            // `val x: String = …` has its type last, and `String x = …` its name.
            Some(_) if matches!(statement.at(0), "val" | "var") => {
                (statement.at(1), statement.value_from(if statement.at(2) == ":" { 4 } else { 2 }))
            }
            Some(sign) => (
                statement.at(sign.saturating_sub(if statement.at(sign.saturating_sub(1)) == "]" { 2 } else { 1 })),
                sign + 1,
            ),
            None => match names[..] {
                ["val", name, .., "by", "extra", _] | ["set", name, _] | ["ext" | "extra", "set", name, _] => {
                    (name, count.saturating_sub(2))
                }
                _ => return,
            },
        };
        if is_literal(value) && matches!(statement.at(value + 1), "" | ")") {
            self.define(name.to_owned(), statement.spot_at(value));
        } else if statement.at(value) == "JavaVersion" && value + 3 == count {
            self.define(name.to_owned(), statement.spot_at(value + 2));
        }
        // The entries of a map: `[mockito: '2.0']` or `mapOf("mockito" to "2.0")`.
        let is_entry = |&nth: &usize| {
            matches!(statement.at(nth - 1), ":" | "to") && is_literal(nth) && statement.at(nth + 1) != "+"
        };
        for nth in (value + 3..count).filter(|_| matches!(statement.at(value), "[" | "mapOf")).filter(is_entry) {
            self.define(format!("{name}.{}", statement.at(nth - 2)), statement.spot_at(nth));
        }
    }

    /// The literal that an expression such as `rootProject.ext.versions.mockito` names.
    pub fn get(&self, expression: &str) -> Option<&Spot> {
        let parts = expression.split(|character: char| !(character.is_alphanumeric() || "_-".contains(character)));
        let parts: Vec<_> = parts.filter(|part| !part.is_empty() && !HOLDERS.contains(part)).collect();
        self.0.get(expression).or_else(|| self.0.get(&parts.join(".")))
    }

    /// The literal that a string's content stands for: itself, or that of the one variable in it.
    pub fn resolve(&self, content: &Spot) -> Option<Spot> {
        let mut literal = content;
        for _ in 0..MAX_HOPS {
            let Some(name) = literal.content().strip_prefix('$') else {
                return (!literal.content().contains('$')).then(|| literal.clone());
            };
            let name = name.strip_prefix('{').map_or(Some(name), |name| name.strip_suffix('}'));
            literal = self.get(name.filter(|name| !name.contains(['$', '}']))?)?;
        }
        None
    }

    /// The content of the string, or of the variable, that starts at a token. Not yet resolved.
    pub fn operand(&self, statement: &Statement, nth: usize) -> Option<Spot> {
        if statement.kind_at(nth)? != Kind::Word {
            return (statement.kind_at(nth)? != Kind::Mark).then(|| statement.spot_at(nth));
        }
        let is_part = |&at: &usize| match statement.kind_at(at) {
            Some(Kind::Word) => at == nth || statement.at(at - 1) == ".",
            Some(Kind::String) => matches!(statement.at(at - 1), "[" | "("),
            _ => matches!(statement.at(at), "." | "[" | "]" | "("),
        };
        let last = (nth..statement.tokens().len()).take_while(is_part).last()?;
        self.get(&statement.script.text[statement.tokens()[nth].range.start..statement.tokens()[last].range.end])
            .cloned()
    }
}
