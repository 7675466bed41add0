//! Hides the import attributes that the grammars do not know: `assert { … }`, and any on a re-export.

use std::sync::LazyLock;

use regex::Regex;

pub(super) fn mask(text: &str) -> Option<String> {
    static ATTRIBUTES: LazyLock<Regex> = LazyLock::new(|| {
        let string = r#"(?:'[^'"`\n]*'|"[^'"`\n]*")"#;
        let entries = format!(r"\{{\s*(?:(?:[a-zA-Z_]+|{string})\s*:\s*{string}\s*,?\s*)*\}}");
        let gap = r"(?:[ \t]|/\*[^*\n]*\*/)*";
        Regex::new(&format!(r#"['"]{gap}((assert|with)\s*{entries})"#)).expect("the pattern is fixed")
    });
    // Few files have either word before a brace, and looking for that is cheaper than the pattern.
    let opens_brace = |word: &str| {
        memchr::memmem::find_iter(text.as_bytes(), word).any(|at| text[at + word.len()..].trim_start().starts_with('{'))
    };
    if !opens_brace("assert") && !opens_brace("with") {
        return None;
    }
    let mut masked = None;
    for found in ATTRIBUTES.captures_iter(text) {
        let Some((clause, keyword)) = found.get(1).zip(found.get(2)) else { continue };
        let before = &text[..clause.start()];
        let last = |word: &str| {
            let is_keyword = |&at: &usize| {
                before[..at].chars().next_back().is_none_or(|last| last.is_whitespace() || matches!(last, ';' | '}'))
                    && before[at + word.len()..].starts_with([' ', '\t', '\r', '\n', '{', '*', '\'', '"'])
            };
            before.rmatch_indices(word).map(|(at, _)| at).find(is_keyword)
        };
        let masked = masked.get_or_insert_with(|| text.to_owned());
        if last("export") > last("import") {
            masked.replace_range(clause.range(), &" ".repeat(clause.len()));
        } else if keyword.as_str() == "assert" {
            masked.replace_range(keyword.range(), "with  ");
        }
    }
    masked
}
