//! Finds the members of a Java file with a lexer that knows only comments, strings and brackets.

use super::tokens::{bracketed, comment, is_word_byte as is_word, quoted};
use crate::syntax::Member;

/// Deeper classes than this are left to the parser, which has no recursion.
const MAX_CLASS_DEPTH: usize = 64;

pub(super) fn find(text: &str) -> Option<Vec<Member>> {
    let mut lexer = Lexer { text: text.as_bytes(), at: 0 };
    let members = lexer.members(0)?;
    (lexer.at == text.len()).then_some(members)
}

struct Lexer<'t> {
    text: &'t [u8],
    at: usize,
}

impl<'t> Lexer<'t> {
    fn peek(&self) -> Option<u8> {
        self.text.get(self.at).copied()
    }

    fn take_while(&mut self, accept: impl Fn(u8) -> bool) -> &'t [u8] {
        let rest = &self.text[self.at..];
        let length = rest.iter().position(|&byte| !accept(byte)).unwrap_or(rest.len());
        self.at += length;
        &rest[..length]
    }

    fn at_comment(&self) -> bool {
        matches!(self.text[self.at..], [b'/', b'/' | b'*', ..])
    }

    /// Moves past the comment, string or single byte that starts here.
    fn step(&mut self) -> Option<()> {
        let rest = &self.text[self.at..];
        self.at += match rest {
            [b'/', b'/' | b'*', ..] => comment(rest)?,
            [b'"' | b'\'', ..] => quoted(rest)?,
            [] => return None,
            _ => 1,
        };
        Some(())
    }

    /// Moves past the bracket that opens here and the one that closes it.
    fn skip_brackets(&mut self) -> Option<()> {
        self.at += bracketed(&self.text[self.at..])?;
        Some(())
    }

    /// The members up to the closing brace of a class, or the end of the file.
    fn members(&mut self, depth: usize) -> Option<Vec<Member>> {
        let mut members = Vec::new();
        loop {
            self.take_while(|byte| byte.is_ascii_whitespace());
            let start = self.at;
            match self.peek() {
                None | Some(b'}') => return Some(members),
                Some(_) if self.at_comment() => {
                    self.step()?;
                    members.push(Member { range: start..self.at, is_comment: true, ..Member::default() });
                }
                Some(_) => {
                    let member = self.member(depth)?;
                    members.push(Member { range: start..self.at, ..member });
                }
            }
        }
    }

    fn member(&mut self, depth: usize) -> Option<Member> {
        let start = self.at;
        let mut keyword: &[u8] = b"";
        let mut initialised = false;
        loop {
            match self.peek()? {
                b';' => {
                    self.at += 1;
                    // Outside a class, anything else is a statement, which may go on after its semicolon.
                    let first = &self.text[start..];
                    let declares = first.starts_with(b"import ") || first.starts_with(b"package ");
                    let member = Member { is_header: declares && depth == 0, ..Member::default() };
                    return (depth > 0 || declares || first[0] == b';').then_some(member);
                }
                b'{' if initialised => self.skip_brackets()?,
                b'{' if !keyword.is_empty() => return self.class_body(keyword == b"enum", depth + 1),
                b'{' if depth > 0 => {
                    let inside = self.at + 1;
                    self.skip_brackets()?;
                    return Some(Member { body: Some(inside..self.at - 1), ..Member::default() });
                }
                b'{' | b'}' | b')' => return None,
                b'(' => self.skip_brackets()?,
                b'=' => {
                    initialised = true;
                    self.at += 1;
                }
                byte if is_word(byte) => match self.take_while(is_word) {
                    word @ (b"class" | b"interface" | b"enum") => keyword = word,
                    word @ b"record" if self.at_record_name() => keyword = word,
                    // An annotation's default value may hold braces and class literals.
                    b"default" if self.follows_empty_parameters(self.at - "default".len()) => initialised = true,
                    _ => {}
                },
                _ => self.step()?,
            }
        }
    }

    fn follows_empty_parameters(&self, offset: usize) -> bool {
        let before = self.text[..offset].trim_ascii_end().strip_suffix(b")").map(<[u8]>::trim_ascii_end);
        before.and_then(|before| before.strip_suffix(b"(")).is_some_and(|before| {
            // In `@Marked() default void run() {}` they belong to an annotation.
            before.iter().rfind(|&&byte| !is_word(byte) && byte != b'.') != Some(&b'@')
        })
    }

    /// `record` is a keyword only before a name and its components.
    fn at_record_name(&self) -> bool {
        let mut ahead = Self { ..*self };
        ahead.take_while(|byte| byte.is_ascii_whitespace());
        let name = ahead.take_while(is_word);
        ahead.take_while(|byte| byte.is_ascii_whitespace());
        !name.is_empty() && matches!(ahead.peek(), Some(b'(' | b'<'))
    }

    fn class_body(&mut self, is_enum: bool, depth: usize) -> Option<Member> {
        self.at += 1;
        // An enum's constants stay with its header.
        while is_enum && self.peek()? != b'}' {
            match self.peek()? {
                b'(' | b'{' => self.skip_brackets()?,
                b';' => {
                    self.at += 1;
                    break;
                }
                _ => self.step()?,
            }
        }
        let members = (depth <= MAX_CLASS_DEPTH).then(|| self.members(depth))??;
        self.peek()?;
        self.at += 1;
        Some(Member { members, ..Member::default() })
    }
}
