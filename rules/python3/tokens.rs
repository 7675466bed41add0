//! A lenient tokenizer for Python 2 and 3, for what must be known before parsing.

use std::ops::Range;

use portwright_engine::syntax::python::lines::string_end;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Name,
    Number,
    String,
    Operator,
    /// The end of a logical line. It has no text.
    End,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Token<'t> {
    pub kind: Kind,
    pub text: &'t str,
    pub start: usize,
    /// How many brackets are open round it. A bracket does not count itself.
    pub depth: u32,
}

impl Token<'_> {
    pub fn end(&self) -> usize {
        self.start + self.text.len()
    }

    pub fn range(&self) -> Range<usize> {
        self.start..self.end()
    }

    /// A name that is no keyword of Python 2.
    pub fn is_identifier(&self) -> bool {
        self.kind == Kind::Name && !is_keyword(self.text)
    }

    /// Whether an expression can end with it.
    pub fn ends_operand(&self) -> bool {
        matches!(self.kind, Kind::Number | Kind::String) || self.is_identifier() || matches!(self.text, ")" | "]" | "}")
    }

    /// The letters before a string's quote.
    pub fn prefix(&self) -> &str {
        string_prefix(self.text)
    }
}

pub(super) fn string_prefix(literal: &str) -> &str {
    &literal[..literal.find(['"', '\'']).unwrap_or(0)]
}

#[rustfmt::skip]
fn is_keyword(word: &str) -> bool {
    matches!(
        word,
        "and" | "as" | "assert" | "break" | "class" | "continue" | "def" | "del" | "elif" | "else" | "except" | "exec"
            | "finally" | "for" | "from" | "global" | "if" | "import" | "in" | "is" | "lambda" | "not" | "or" | "pass"
            | "print" | "raise" | "return" | "try" | "while" | "with" | "yield"
    )
}

pub(super) fn is_name_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_' || byte >= 0x80
}

/// Calls `visit` with the tokens of each logical line, the last of which is its [`Kind::End`].
pub(super) fn for_each_line<'t>(text: &'t str, mut visit: impl FnMut(&[Token<'t>])) {
    let bytes = text.as_bytes();
    let mut line = Vec::new();
    let mut finish = |line: &mut Vec<Token<'t>>, start| {
        if !line.is_empty() {
            line.push(Token { kind: Kind::End, text: "", start, depth: 0 });
            visit(line);
            line.clear();
        }
    };
    let (mut at, mut depth) = (0, 0_u32);
    while let Some(&byte) = bytes.get(at) {
        let (kind, end) = match byte {
            b'\n' | b'\r' if depth == 0 => {
                finish(&mut line, at);
                (None, at + 1)
            }
            b' ' | b'\t' | b'\n' | b'\r' | 0x0c => (None, at + 1),
            b'#' => (None, physical_line_end(bytes, at)),
            b'\\' if bytes[at + 1..].starts_with(b"\r\n") => (None, at + 3),
            b'\\' if matches!(bytes.get(at + 1), Some(b'\n' | b'\r')) => (None, at + 2),
            _ => {
                let (kind, end) = token_at(bytes, at);
                (Some(kind), end)
            }
        };
        if let Some(kind) = kind {
            depth = depth.saturating_sub(matches!(byte, b')' | b']' | b'}').into());
            line.push(Token { kind, text: &text[at..end], start: at, depth });
            depth += u32::from(matches!(byte, b'(' | b'[' | b'{'));
        }
        at = end;
    }
    finish(&mut line, text.len());
}

fn physical_line_end(bytes: &[u8], at: usize) -> usize {
    memchr::memchr2(b'\n', b'\r', &bytes[at..]).map_or(bytes.len(), |length| at + length)
}

fn token_at(bytes: &[u8], start: usize) -> (Kind, usize) {
    let string = |quote| (Kind::String, string_end(bytes, quote).unwrap_or_else(|| physical_line_end(bytes, quote)));
    match bytes[start..] {
        [b'"' | b'\'', ..] => string(start),
        [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..] => (Kind::Number, number_end(bytes, start)),
        [first, ..] if is_name_byte(first) => {
            let end = name_end(bytes, start);
            let is_prefix = matches!(bytes.get(end), Some(b'"' | b'\''))
                && end - start <= 2
                && bytes[start..end].iter().all(|letter| b"bBfFrRuU".contains(letter));
            if is_prefix { string(end) } else { (Kind::Name, end) }
        }
        [b'*', b'*', b'=', ..] | [b'/', b'/', b'=', ..] | [b'<', b'<', b'=', ..] | [b'>', b'>', b'=', ..] => {
            (Kind::Operator, start + 3)
        }
        [b'*', b'*', ..] | [b'/', b'/', ..] | [b'<', b'<' | b'>', ..] | [b'>' | b'-', b'>', ..] => {
            (Kind::Operator, start + 2)
        }
        [first, b'=', ..] if b"+-*/%&|^@<>=!:".contains(&first) => (Kind::Operator, start + 2),
        _ => (Kind::Operator, start + 1),
    }
}

fn name_end(bytes: &[u8], start: usize) -> usize {
    start + bytes[start..].iter().take_while(|&&byte| is_name_byte(byte)).count()
}

fn number_end(bytes: &[u8], start: usize) -> usize {
    let run = |from: usize, is_digit: fn(&u8) -> bool| {
        from + bytes[from..].iter().take_while(|&byte| is_digit(byte) || *byte == b'_').count()
    };
    let mut end;
    if let [b'0', b'x' | b'X' | b'o' | b'O' | b'b' | b'B', b'0'..=b'9' | b'a'..=b'f' | b'A'..=b'F', ..] = bytes[start..]
    {
        end = run(start + 2, u8::is_ascii_hexdigit);
    } else {
        end = run(start, u8::is_ascii_digit);
        if bytes.get(end) == Some(&b'.') {
            end = run(end + 1, u8::is_ascii_digit);
        }
        if let [b'e' | b'E', b'0'..=b'9', ..] | [b'e' | b'E', b'+' | b'-', b'0'..=b'9', ..] = bytes[end..] {
            end = run(end + 2, u8::is_ascii_digit);
        }
    }
    end + usize::from(matches!(bytes.get(end), Some(b'l' | b'L' | b'j' | b'J')))
}

/// The simple statements and the headers of a logical line, each with the `;`, `:` or end that closes it.
pub(super) fn statements<'l, 't>(line: &'l [Token<'t>]) -> impl Iterator<Item = &'l [Token<'t>]> {
    let mut in_header = matches!(
        line[0].text,
        "if" | "elif" | "else" | "for" | "while" | "try" | "except" | "finally" | "with" | "def" | "class"
    );
    let mut lambdas = 0;
    let ends = move |token: &Token| {
        match token.text {
            _ if token.depth > 0 => {}
            ";" => return true,
            "lambda" => lambdas += 1,
            ":" if lambdas > 0 => lambdas -= 1,
            ":" => return std::mem::take(&mut in_header),
            _ => {}
        }
        false
    };
    line.split_inclusive(ends).filter(|statement| statement.len() > 1)
}

/// Whether some logical line passes `test`.
pub(super) fn any_line<'t>(text: &'t str, mut test: impl FnMut(&[Token<'t>]) -> bool) -> bool {
    let mut found = false;
    for_each_line(text, |line| found = found || test(line));
    found
}

pub(super) fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter: char| letter.is_ascii() && !is_name_byte(letter as u8)).filter(|word| !word.is_empty())
}

/// For each place where `name` is a word, even in a string, the attributes that follow it, such as `.b.c`.
pub(super) fn attributes_after<'t>(name: &'t str, text: &'t str) -> impl Iterator<Item = String> {
    /// No dotted name of the library has more parts.
    const MOST: usize = 6;
    let bytes = text.as_bytes();
    let after_gap = |mut at: usize| loop {
        at = match bytes.get(at) {
            Some(b' ' | b'\t' | b'\r' | b'\n' | 0x0c | b'\\') => at + 1,
            Some(b'#') => physical_line_end(bytes, at),
            _ => return at,
        };
    };
    let starts =
        memchr::memmem::find_iter(bytes, name).filter(|&at| !bytes[..at].last().is_some_and(|&it| is_name_byte(it)));
    starts.map(move |start| {
        let (mut attributes, mut end) = (String::new(), start + name.len());
        for _ in 0..MOST {
            let dot = after_gap(end);
            if bytes.get(dot) != Some(&b'.') {
                break;
            }
            let start = after_gap(dot + 1);
            end = name_end(bytes, start);
            attributes.extend([".", &text[start..end]]);
        }
        attributes
    })
}

/// Whether all of a statement after its first word is one pair of parentheses.
pub(super) fn is_call(statement: &[Token]) -> bool {
    matches!(statement, [_, open, inside @ .., _, _] if open.text == "(" && inside.iter().all(|token| token.depth > 0))
}

/// Whether a statement imports this feature from `__future__`.
pub(super) fn imports_future(statement: &[Token], feature: &str) -> bool {
    matches!(statement, [from, module, names @ ..]
        if from.text == "from" && module.text == "__future__" && names.iter().any(|name| name.text == feature))
}

/// The column that Python 2 gives to what follows these blanks.
pub(super) fn column(indentation: &str) -> usize {
    indentation.bytes().fold(0, |column, blank| match blank {
        b'\t' => column / 8 * 8 + 8,
        0x0c => 0,
        _ => column + 1,
    })
}

/// The blanks just before `offset`.
pub(super) fn blanks_before(text: &str, offset: usize) -> &str {
    let count = text.as_bytes()[..offset].iter().rev().take_while(|byte| matches!(byte, b' ' | b'\t' | 0x0c)).count();
    &text[offset - count..offset]
}
