//! Markdown in which text from a repository, a library or a model stays text: it mentions nobody and links nothing.

use std::sync::LazyLock;

use regex::Regex;

use crate::outcome::Lines;
use crate::text::regex;

/// GitHub takes 65,536 characters, and each list gets a share of them.
const LIST_SIZE: usize = 8000;
const MOST_FILES: usize = 6;
const MOST_RANGES: usize = 10;

/// `text` as a code span of Markdown.
pub fn code(text: &str) -> String {
    let text = text.replace(char::is_control, " ");
    let longest_run = longest_backticks(&text);
    let (fence, padding) = ("`".repeat(longest_run + 1), if longest_run > 0 { " " } else { "" });
    format!("{fence}{padding}{text}{padding}{fence}")
}

pub fn code_block(language: &str, text: &str) -> String {
    let fence = "`".repeat(longest_backticks(text).max(2) + 1);
    format!("{fence}{language}\n{}\n{fence}", text.trim_end())
}

fn longest_backticks(text: &str) -> usize {
    text.split(|character| character != '`').map(str::len).max().unwrap_or(0)
}

/// `text` on one line, with its code spans. Each word that a forge could take for markup becomes a code span too.
pub fn prose(text: &str) -> String {
    let text = text.replace(char::is_control, " ");
    if text.matches('`').count() % 2 == 1 || text.contains("``") {
        return code(&text);
    }
    static SPAN: LazyLock<Regex> = LazyLock::new(|| regex("`[^`]*`"));
    static WORD: LazyLock<Regex> = LazyLock::new(|| regex(r"(?:`[^`]*`|[^\s`])+"));
    static MARKUP: LazyLock<Regex> =
        LazyLock::new(|| regex(r"[@#<>*_\[\]\\|~&$]|[!%]\d|://|www\.|:\w+:|^[-+/]|^\d+\)|GH-\d"));
    let words = WORD.find_iter(&text).map(|word| word.as_str()).map(|word| {
        if !MARKUP.is_match(&SPAN.replace_all(word, "x")) {
            return word.to_owned();
        }
        let body = word.trim_end_matches(['.', ',', ';', ':']);
        format!("{}{}", code(&body.replace('`', "")), &word[body.len()..])
    });
    words.collect::<Vec<_>>().join(" ")
}

/// [`prose`] with a capital and a full stop.
pub fn sentence(text: &str) -> String {
    const OPENERS: &str = "a an the it its in no since this that another nothing more only some each one";
    let mut text = prose(text);
    // A name, such as `cobertura-maven-plugin`, keeps its spelling.
    if OPENERS.split(' ').any(|word| text.split(' ').next() == Some(word)) {
        text[..1].make_ascii_uppercase();
    }
    if text.ends_with(['.', '?', '!']) { text } else { text + "." }
}

/// Such as "`a.py` 3-5, 9; `b.py` 1".
pub fn places(lines: &Lines) -> String {
    let files = lines.iter().map(|(path, lines)| {
        let lines = Vec::from_iter(lines.iter().copied());
        let ranges = lines.chunk_by(|a, b| a + 1 == *b).map(|run| match run {
            [first, .., last] => format!("{first}–{last}"),
            _ => run[0].to_string(),
        });
        let label = if lines.len() == 1 { "line" } else { "lines" };
        format!("{} {label} {}", code(path), first_of(ranges.collect(), MOST_RANGES, ", ", "more"))
    });
    first_of(files.collect(), MOST_FILES, "; ", "more files")
}

pub fn first_of(items: Vec<String>, most: usize, separator: &str, others: &str) -> String {
    match items.len().saturating_sub(most) {
        0 | 1 => items.join(separator),
        more => format!("{}{separator}and {more} {others}", items[..most].join(separator)),
    }
}

/// `None` if there is no item.
pub fn list(items: impl Iterator<Item = String>) -> Option<String> {
    let (mut list, mut more) = (String::new(), 0);
    for item in items {
        if more == 0 && list.len() + item.len() < LIST_SIZE {
            list += &format!("\n- {item}");
        } else {
            more += 1;
        }
    }
    if more > 0 {
        list += &format!("\n- {more} more, in `result.json`");
    }
    (!list.is_empty()).then_some(list)
}

pub fn section(title: &str, items: impl Iterator<Item = String>) -> Option<String> {
    list(items).map(|list| format!("### {title}\n{list}"))
}
