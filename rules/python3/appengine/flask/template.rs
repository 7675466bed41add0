//! The path of a webapp2 route as a rule of Flask's.

use std::sync::LazyLock;

use regex::Regex;

pub(super) enum Piece<'t> {
    Text(String),
    Variable { name: Option<&'t str>, pattern: &'t str },
}

/// A route that is a regular expression, if it is only text and plain groups.
pub(super) fn of_pattern(pattern: &str) -> Option<Vec<Piece<'_>>> {
    static PIECE: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"^(?:\((?:\?P<\w+>)?(?<group>[^()]+)\)|\\(?<escaped>[-./_])|(?<text>[-\w/.~:@=,]))")
            .expect("the pattern is fixed")
    });
    let (mut rest, mut pieces) = (pattern.trim_start_matches('^').trim_end_matches('$'), Vec::new());
    while !rest.is_empty() {
        let found = PIECE.captures(rest)?;
        pieces.push(match found.name("group") {
            Some(group) => Piece::Variable { name: None, pattern: group.as_str() },
            None => Piece::Text(found.name("escaped").or(found.name("text"))?.as_str().to_owned()),
        });
        rest = &rest[found.get_match().end()..];
    }
    Some(pieces)
}

/// A `Route`'s template, with its `<name:pattern>`.
pub(super) fn of_template(template: &str) -> Option<Vec<Piece<'_>>> {
    let mut parts = template.split('<');
    let mut pieces = vec![Piece::Text(parts.next()?.to_owned())];
    for part in parts {
        let (variable, text) = part.split_once('>')?;
        let (name, pattern) = variable.split_once(':').unwrap_or((variable, "[^/]+"));
        pieces.extend([
            Piece::Variable { name: Some(name).filter(|name| !name.is_empty()), pattern },
            Piece::Text(text.to_owned()),
        ]);
    }
    Some(pieces)
}

/// The converter, with its colon, that takes what `pattern` does and gives it as text.
pub(super) fn converter(pattern: &str) -> Option<String> {
    static WITHIN_SEGMENT: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"^(?:\\[dw.-]|\[(?:\\[dw.-]|[-\w.])+\]|[-\w+*?|{},])+$").expect("the pattern is fixed")
    });
    match pattern {
        "[^/]+" => Some(String::new()),
        ".+" => Some("path:".to_owned()),
        _ => WITHIN_SEGMENT.is_match(pattern).then(|| format!("regex('{pattern}'):")),
    }
}
