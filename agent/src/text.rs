//! Searching text, and cutting it to a size that can be shown.

use regex::Regex;

/// For a pattern that is written in the source.
pub fn regex(pattern: &str) -> Regex {
    Regex::new(pattern).expect("the pattern is fixed")
}

/// The start and the end of `text`, in about `room` bytes.
pub(crate) fn clipped(text: &str, room: usize) -> String {
    if text.len() <= room {
        return text.to_owned();
    }
    let (head, tail) = (text.floor_char_boundary(room / 2), text.ceil_char_boundary(text.len() - room / 2));
    format!("{}\n[… {} bytes left out …]\n{}", &text[..head], tail - head, &text[tail..])
}

/// The first `most` lines, and the number of the rest.
pub(crate) fn listed(mut lines: impl Iterator<Item = String>, most: usize) -> String {
    let mut shown: Vec<_> = lines.by_ref().take(most).collect();
    shown.extend(Some(lines.count()).filter(|&more| more > 0).map(|more| format!("… and {more} more")));
    shown.join("\n")
}

/// As [`listed`], with commas.
pub(crate) fn listed_in_line(items: impl Iterator<Item = String>, most: usize) -> String {
    listed(items, most).replace('\n', ", ")
}

/// One line of at most `room` bytes.
pub(crate) fn one_line(text: &str, room: usize) -> String {
    let words = text.split(|letter: char| letter.is_whitespace() || letter.is_control());
    let line = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ");
    if line.len() <= room { line } else { format!("{}…", &line[..line.floor_char_boundary(room - 3)]) }
}
