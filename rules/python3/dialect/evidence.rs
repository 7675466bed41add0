//! What a file's own text says of its version.

use std::ops::Range;

use portwright_engine::Text;

use super::signs::{Import, Signs};
use super::{Version, mask};
use crate::python3::tokens::{self, Kind, Token};

/// The first syntax in a text that only one version has.
#[derive(Default)]
pub(in crate::python3) struct Evidence {
    pub only_2: Option<Range<usize>>,
    pub only_3: Option<Range<usize>>,
    pub(super) signs: Signs,
}

impl Evidence {
    pub fn of(text: &str) -> Self {
        let mut found = Self::default();
        let mut has_print_function = false;
        tokens::for_each_line(text, |line| {
            let is_nested = !tokens::blanks_before(text, line[0].start).is_empty()
                || matches!(line[0].text, "try" | "except" | "if" | "elif" | "else" | "def");
            for statement in tokens::statements(line) {
                found.signs.read(statement, is_nested);
                has_print_function |= tokens::imports_future(statement, "print_function");
                if found.only_2.is_none() {
                    found.only_2 = only_2(statement).map(Token::range);
                }
                if found.only_3.is_none() {
                    found.only_3 = only_3(statement, has_print_function).map(Token::range);
                }
            }
        });
        found
    }

    /// Worked out once, for all the rules that ask.
    pub fn kept(text: &Text) -> &Self {
        text.memo(|| Self::of(text))
    }

    pub fn imports(&self) -> &[Import] {
        &self.signs.imports
    }

    /// Whether it has syntax, a name or an import that only Python 2 has.
    pub fn shows_2(&self) -> bool {
        self.only_2.is_some()
            || self.signs.names_of_2.iter().any(|(name, _)| !self.signs.bound.contains(name))
            || self.signs.imports.iter().any(|import| import.is_of_2())
    }
}

/// The version that a `#!` line names, if it names one.
pub(super) fn shebang(text: &str) -> Option<Version> {
    let line = text.strip_prefix("#!")?.lines().next()?;
    let version = |word: &str| word.strip_prefix("python").or(word.strip_prefix("pypy"))?.get(..1)?.parse().ok();
    line.split([' ', '\t', '/']).find_map(version)
}

fn at_top<'s, 't>(statement: &'s [Token<'t>], text: &str) -> Option<&'s Token<'t>> {
    statement.iter().find(|token| token.depth == 0 && token.text == text)
}

fn starts_operand(token: &Token) -> bool {
    token.is_identifier() || matches!(token.kind, Kind::String | Kind::Number)
}

fn only_2<'s, 't>(statement: &'s [Token<'t>]) -> Option<&'s Token<'t>> {
    let (first, next) = (&statement[0], &statement[1]);
    let by_keyword = match first.text {
        "print" | "exec" => (starts_operand(next) || next.text == ">>").then_some(first),
        "except" | "raise" => at_top(statement, ","),
        "def" => statement.windows(2).find_map(|pair| {
            (pair[1].text == "(" && pair[1].depth == 1 && matches!(pair[0].text, "(" | ",")).then_some(&pair[1])
        }),
        _ => None,
    };
    let is_old = |&(index, token): &(usize, &Token)| match token.kind {
        Kind::Operator => matches!(token.text, "`" | "<>"),
        Kind::String => token.prefix().eq_ignore_ascii_case("ur"),
        Kind::Number => {
            let is_octal = token.text.starts_with('0') && token.text.bytes().all(|digit| digit.is_ascii_digit());
            token.text.ends_with(['l', 'L']) || (is_octal && token.text.bytes().any(|digit| digit != b'0'))
        }
        Kind::Name => match token.text {
            "lambda" => statement[index + 1].text == "(",
            "True" | "False" => index == 0 && mask::is_name(statement, index),
            _ => false,
        },
        Kind::End => false,
    };
    by_keyword.or_else(|| statement[..statement.len() - 1].iter().enumerate().find(is_old).map(|(_, token)| token))
}

fn only_3<'s, 't>(statement: &'s [Token<'t>], has_print_function: bool) -> Option<&'s Token<'t>> {
    let (first, next) = (&statement[0], &statement[1]);
    let by_keyword = match first.text {
        "async" => matches!(next.text, "def" | "for" | "with").then_some(first),
        "nonlocal" => next.is_identifier().then_some(first),
        "raise" => at_top(statement, "from"),
        "except" => (next.text == "*").then_some(next),
        "from" => tokens::imports_future(statement, "annotations").then_some(next),
        "class" => statement.iter().find(|token| token.depth == 1 && token.text == "="),
        "def" => new_parameter(statement),
        "print" if !has_print_function && tokens::is_call(statement) => print_keyword(statement),
        "*" => Some(first),
        _ if first.is_identifier() => annotation_or_match(statement),
        _ => None,
    };
    let is_new = |&(index, token): &(usize, &Token)| {
        let next = &statement[index + 1];
        match token.kind {
            Kind::String => token.prefix().contains(['f', 'F']) || token.prefix().eq_ignore_ascii_case("rb"),
            Kind::Number => token.text.contains('_'),
            Kind::Operator => match token.text {
                "->" | ":=" | "@=" => true,
                "@" => index > 0,
                "[" | "{" => matches!(next.text, "*" | "**"),
                "," => token.depth == 0 && next.text == "*" && at_top(statement, "lambda").is_none(),
                _ => false,
            },
            Kind::Name => match token.text {
                "yield" => next.text == "from",
                "await" => starts_operand(next),
                "super" => {
                    let is_own = index > 0 && matches!(statement[index - 1].text, "." | "def");
                    !is_own && statement[index + 1..].iter().take(3).map(|token| token.text).eq(["(", ")", "."])
                }
                _ => false,
            },
            Kind::End => false,
        }
    };
    by_keyword.or_else(|| statement[..statement.len() - 1].iter().enumerate().find(is_new).map(|(_, token)| token))
}

/// An annotation, a keyword-only parameter or a `/`.
fn new_parameter<'s, 't>(header: &'s [Token<'t>]) -> Option<&'s Token<'t>> {
    if header.iter().any(|token| token.text == "lambda") {
        return None;
    }
    let parameters = header.split(|token| token.depth == 0 || (token.depth == 1 && token.text == ","));
    let mut after_star = false;
    parameters.filter(|parameter| !parameter.is_empty()).find_map(|parameter| {
        let is_annotated = parameter.iter().any(|token| token.depth == 1 && token.text == ":");
        let is_marker = parameter.len() == 1 && matches!(parameter[0].text, "*" | "/");
        let is_new = is_annotated || is_marker || (after_star && parameter[0].text != "**");
        after_star |= parameter[0].text == "*";
        is_new.then_some(&parameter[0])
    })
}

/// A keyword or starred argument, which Python 2's statement does not take.
fn print_keyword<'s, 't>(statement: &'s [Token<'t>]) -> Option<&'s Token<'t>> {
    let is_keyword = |three: &[Token]| {
        let starts_argument = three[1].depth == 1 && matches!(three[0].text, "(" | ",");
        let is_named = matches!(three[1].text, "sep" | "end" | "file" | "flush") && three[2].text == "=";
        starts_argument && (is_named || matches!(three[1].text, "*" | "**"))
    };
    statement.windows(3).find(|three| is_keyword(three)).map(|three| &three[1])
}

/// A statement that starts with a name has a colon of its own only as `x: int` or `match x:`.
fn annotation_or_match<'s, 't>(statement: &'s [Token<'t>]) -> Option<&'s Token<'t>> {
    at_top(statement, ":").filter(|_| at_top(statement, "lambda").is_none())
}
