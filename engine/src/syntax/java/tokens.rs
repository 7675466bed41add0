//! Java's words and punctuation, for questions that are not worth a parse.

use memchr::{memchr_iter, memchr2};

/// Gives each token's offset and text. Comments are left out, and an operator comes a byte at a time.
#[derive(Clone)]
pub struct Tokens<'t> {
    text: &'t str,
    at: usize,
}

impl<'t> Tokens<'t> {
    pub fn new(text: &'t str) -> Self {
        Self { text, at: 0 }
    }

    pub fn next_text(&mut self) -> &'t str {
        self.next().map_or("", |(_, text)| text)
    }

    pub fn peek(&self) -> &'t str {
        self.clone().next_text()
    }

    /// Moves past the bracket that closes the `(` or `{` that was just read.
    pub fn close(&mut self) {
        let start = self.at - 1;
        self.at = bracketed(&self.text.as_bytes()[start..]).map_or(self.text.len(), |length| start + length);
    }
}

impl<'t> Iterator for Tokens<'t> {
    type Item = (usize, &'t str);

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let rest = self.text.as_bytes()[self.at..].trim_ascii_start();
            let start = self.text.len() - rest.len();
            let length = match rest {
                [] => return None,
                [b'/', b'/' | b'*', ..] => {
                    self.at = start + comment(rest).unwrap_or(rest.len());
                    continue;
                }
                [b'"' | b'\'', ..] => quoted(rest).unwrap_or(1),
                _ => rest.iter().position(|&byte| !is_word_byte(byte)).unwrap_or(rest.len()).max(1),
            };
            self.at = start + length;
            return Some((start, &self.text[start..self.at]));
        }
    }
}

pub fn is_word_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'$' | 0x80..)
}

pub fn is_word(token: &str) -> bool {
    token.bytes().next().is_some_and(is_word_byte)
}

/// The length of `text` from its first byte, a `(` or a `{`, to after the bracket that closes that one.
pub fn bracketed(text: &[u8]) -> Option<usize> {
    const fn stopping_at(bytes: &[u8; 5]) -> [bool; 256] {
        let (mut table, mut index) = ([false; 256], 0);
        while index < bytes.len() {
            table[bytes[index] as usize] = true;
            index += 1;
        }
        table
    }
    let stops =
        if text.first()? == &b'(' { &const { stopping_at(b"()/\"'") } } else { &const { stopping_at(b"{}/\"'") } };
    let (mut at, mut depth) = (0, 0_usize);
    loop {
        at += text[at..].iter().position(|&byte| stops[usize::from(byte)])?;
        at += match &text[at..] {
            rest @ [b'/', b'/' | b'*', ..] => comment(rest)?,
            rest @ [b'"' | b'\'', ..] => quoted(rest)?,
            rest => {
                depth = depth + usize::from(rest[0] == text[0]) - usize::from(matches!(rest[0], b')' | b'}'));
                1
            }
        };
        if depth == 0 {
            return Some(at);
        }
    }
}

/// The length of the comment that starts `text`, if it ends.
pub fn comment(text: &[u8]) -> Option<usize> {
    match text {
        [b'/', b'*', inside @ ..] => Some(memchr_iter(b'/', inside).find(|&at| inside[..at].ends_with(b"*"))? + 3),
        _ => Some(memchr2(b'\n', b'\r', text).unwrap_or(text.len())),
    }
}

/// The length of the string, text block or character that starts `text`, if it ends.
pub fn quoted(text: &[u8]) -> Option<usize> {
    let quotes = if text.starts_with(b"\"\"\"") { 3 } else { 1 };
    let mut at = quotes;
    loop {
        match *text.get(at)? {
            b'\\' => at += 2,
            b'\n' if quotes == 1 => return None,
            byte if byte == text[0] && text[at..].starts_with(&text[..quotes]) => return Some(at + quotes),
            _ => at += 1,
        }
    }
}
