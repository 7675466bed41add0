//! Text of the same length that tree-sitter-python reads as Python 2 does.
//!
//! A node's text is always the original's. What differs from the grammar's own trees:
//!
//! - A `print` whose first argument could continue an expression, and a bare one, is an `expression_statement`
//!   that starts with a `none` node, `prin`, and goes on with the arguments.
//! - An `exec` of more than a name or a string is an `expression_statement` that starts with an `integer` node, `e`.
//! - `print(…)` and `exec(…)` are calls.
//! - Backticks are a `parenthesized_expression` or a `tuple`.
//! - `True`, `False`, `None`, `async`, `await` and `nonlocal` are identifiers where they are used as names.

use crate::python3::tokens::{self, Kind, Token};

pub(super) fn mask(text: &str) -> Option<String> {
    let mut mask = Mask { text, masked: None, has_print_function: false };
    tokens::for_each_line(text, |line| {
        mask.indentation(line);
        for statement in tokens::statements(line) {
            mask.first_word(statement);
            mask.names_and_backticks(statement);
        }
    });
    mask.masked.map(|bytes| String::from_utf8(bytes).expect("only whole characters are overwritten"))
}

struct Mask<'t> {
    text: &'t str,
    masked: Option<Vec<u8>>,
    has_print_function: bool,
}

impl Mask<'_> {
    fn write(&mut self, at: usize, with: &str) {
        self.masked.get_or_insert_with(|| self.text.into())[at..at + with.len()].copy_from_slice(with.as_bytes());
    }

    fn indentation(&mut self, line: &[Token]) {
        let blanks = tokens::blanks_before(self.text, line[0].start);
        let column = tokens::column(blanks);
        // The grammar counts every tab as eight columns, and starts again at a form feed.
        if blanks.contains(" \t") {
            let exact = "\t".repeat(column / 8) + &" ".repeat(column % 8);
            self.write(line[0].start - blanks.len(), &("\x0c".repeat(blanks.len() - exact.len()) + &exact));
        }
        if column == 0 {
            return;
        }
        // It also ends a block inside brackets, unless a closing bracket could come next.
        for pair in line.windows(2).filter(|pair| pair[1].start > pair[0].end() + 1 || pair[1].depth > 0) {
            let gap = &self.text[pair[0].end()..pair[1].start];
            if let Some((_, blanks)) = gap.rsplit_once(['\n', '\r'])
                && pair[1].kind != Kind::End
                && tokens::column(blanks) < column
                && !matches!(pair[0].text, "," | "(" | "[" | "{")
            {
                self.write(pair[0].end(), &" ".repeat(gap.len()));
            }
        }
    }

    fn first_word(&mut self, statement: &[Token]) {
        let (word, next) = (statement[0], statement[1]);
        match word.text {
            "from" => self.has_print_function |= tokens::imports_future(statement, "print_function"),
            "print" if self.has_print_function || tokens::is_call(statement) => self.write(word.start, "_"),
            "print" if statement.len() == 2 || matches!(next.text, "(" | "[" | "-" | "+" | "`" | "not") => {
                self.write(word.start, "None,");
            }
            "exec" if tokens::is_call(statement) => self.write(word.start, "_"),
            "exec" => {
                let keyword = statement.iter().position(|token| token.text == "in" && token.depth == 0);
                let is_plain = matches!(next.kind, Kind::Name | Kind::String);
                if !is_plain || keyword.unwrap_or(statement.len() - 1) != 2 {
                    self.write(word.start, "0  ,");
                    keyword.inspect(|&at| self.write(statement[at].start, ", "));
                }
            }
            "type" | "match" => self.write(word.start, "_"),
            _ => {}
        }
    }

    fn names_and_backticks(&mut self, statement: &[Token]) {
        let mut after_operand = false;
        for (index, token) in statement.iter().enumerate() {
            match token.text {
                "`" => {
                    self.write(token.start, if after_operand { ")" } else { "(" });
                    continue;
                }
                "async" | "await" | "nonlocal" => self.write(token.start, "_"),
                "True" | "False" | "None" if is_name(statement, index) => self.write(token.start, "_"),
                _ => {}
            }
            after_operand = token.ends_operand();
        }
    }
}

/// Whether the constant at `index` is bound there, or is an attribute.
pub(super) fn is_name(statement: &[Token], index: usize) -> bool {
    let token = statement[index];
    let previous = index.checked_sub(1).map_or("", |before| statement[before].text);
    let is_target = || {
        let mut rest = statement[index + 1..].iter();
        let stop = rest.find(|later| !later.is_identifier() && !matches!(later.text, "," | ")"));
        let in_call = token.depth > 0 && statement[0].text != "(";
        !in_call && statement[0].text != "lambda" && stop.is_some_and(|stop| stop.text == "=" && stop.depth == 0)
    };
    matches!(previous, "." | "def" | "class" | "as" | "for")
        || matches!(statement[0].text, "import" | "from" | "global" | "del")
        || matches!(statement.get(index + 1).map(|next| next.text), Some("=" | "+=" | "-="))
        || (statement[0].text == "def" && token.depth == 1 && matches!(previous, "(" | ","))
        || (previous != "=" && is_target())
}
