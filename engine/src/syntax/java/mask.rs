//! Hides the words that Java 8 allows as names and that the grammar takes for later keywords.

use memchr::memmem;

use super::tokens::{Tokens, is_word};

/// The text with the first letter of each such name changed, if it has any.
pub(super) fn old_names(text: &str) -> Option<String> {
    let stands_alone = |word: &'static str| {
        // A word after a letter, or before one, is part of another.
        let is_letter =
            |at: Option<usize>| at.and_then(|at| text.as_bytes().get(at)).is_some_and(u8::is_ascii_alphanumeric);
        memmem::find_iter(text.as_bytes(), word)
            .any(|at| !is_letter(at.checked_sub(1)) && !is_letter(Some(at + word.len())))
    };
    if !["yield", "record", "_"].into_iter().any(stands_alone) {
        return None;
    }
    let mut masked = None;
    let mut tokens = Tokens::new(text);
    let mut previous = "";
    // For each open brace, whether it is inside a `switch` that gives a value.
    let mut in_value_switch = vec![false];
    let mut opens_value_switch = None;
    let mut parentheses = 0_usize;
    while let Some((at, token)) = tokens.next() {
        let is_inside = in_value_switch.last() == Some(&true);
        let is_name = match token {
            "yield" => !is_inside && previous != "." && starts_no_value(tokens.clone()),
            "record" => previous != "." && !declares_record(tokens.clone()),
            // As an argument it parses as a name already, and it may be an unnamed pattern.
            "_" => !(matches!(previous, "(" | ",") && matches!(tokens.clone().next_text(), ")" | ",")),
            _ => false,
        };
        match token {
            _ if is_name => masked.get_or_insert_with(|| text.to_owned()).replace_range(at..=at, "x"),
            "switch" if !["{", "}", ";", "else", "do"].contains(&previous) => opens_value_switch = Some(parentheses),
            "(" => parentheses += 1,
            ")" => parentheses = parentheses.saturating_sub(1),
            "{" => {
                in_value_switch.push(is_inside | opens_value_switch.take_if(|depth| *depth == parentheses).is_some())
            }
            "}" => _ = in_value_switch.pop(),
            _ => {}
        }
        previous = token;
    }
    masked
}

/// Whether what follows `yield` makes it a call or a variable, as in a fragment that shows no `switch`.
fn starts_no_value(mut rest: Tokens) -> bool {
    match rest.next_text() {
        "(" | "=" | "." | "[" => true,
        sign @ ("+" | "-") => rest.next_text() == sign && rest.next_text() == ";",
        _ => false,
    }
}

fn declares_record(mut rest: Tokens) -> bool {
    let name = rest.next_text();
    is_word(name) && matches!(rest.next_text(), "(" | "<")
}
