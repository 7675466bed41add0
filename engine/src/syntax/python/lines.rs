//! Splits Python text into logical lines, knowing only comments, strings and brackets.

use std::ops::Range;

/// A line as Python's tokenizer sees it: brackets and backslashes join physical lines.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Line {
    /// From the start of its indentation to after its line end.
    pub range: Range<usize>,
    /// Where its first token starts.
    pub code: usize,
}

/// The lines that hold code; `None` if a string or a bracket is not closed.
pub fn logical(text: &str) -> Option<Vec<Line>> {
    let bytes = text.as_bytes();
    let mut lines = Vec::new();
    let mut start = 0;
    while start < bytes.len() {
        let code = start + bytes[start..].iter().take_while(|byte| matches!(byte, b' ' | b'\t' | 0x0c)).count();
        let end = line_end(bytes, code)?;
        if !matches!(bytes.get(code), None | Some(b'#' | b'\n' | b'\r')) {
            lines.push(Line { range: start..end, code });
        }
        start = end;
    }
    Some(lines)
}

fn line_end(bytes: &[u8], mut at: usize) -> Option<usize> {
    let mut depth = 0_usize;
    while let Some(&byte) = bytes.get(at) {
        at = match byte {
            b'\n' if depth == 0 => return Some(at + 1),
            b'#' => memchr::memchr(b'\n', &bytes[at..]).map_or(bytes.len(), |length| at + length),
            b'"' | b'\'' => string_end(bytes, at)?,
            b'\\' => after_escape(bytes, at),
            b'(' | b'[' | b'{' => {
                depth += 1;
                at + 1
            }
            b')' | b']' | b'}' => {
                depth = depth.checked_sub(1)?;
                at + 1
            }
            _ => at + 1,
        };
    }
    (depth == 0).then_some(bytes.len())
}

fn after_escape(bytes: &[u8], at: usize) -> usize {
    at + if bytes[at + 1..].starts_with(b"\r\n") { 3 } else { 2 }
}

/// Where the string whose first quote is at `start` ends; `None` if it is not closed.
pub fn string_end(bytes: &[u8], start: usize) -> Option<usize> {
    let quote = bytes[start];
    let width = if bytes[start..].starts_with(&[quote; 3]) { 3 } else { 1 };
    let mut at = start + width;
    loop {
        at += memchr::memchr3(quote, b'\\', if width == 1 { b'\n' } else { quote }, bytes.get(at..)?)?;
        at = match bytes[at] {
            b'\\' => after_escape(bytes, at),
            b'\n' => return None,
            _ if bytes[at..].starts_with(&[quote; 3][..width]) => return Some(at + width),
            _ => at + 1,
        };
    }
}
