//! Keeps credentials out of logs, traces and messages.

use std::collections::BTreeSet;
use std::sync::{LazyLock, OnceLock};

use base64::Engine;
use base64::prelude::BASE64_STANDARD_NO_PAD;
use percent_encoding::percent_decode_str;
use regex::Regex;

use crate::text::regex;

const MASK: &str = "***";
/// Masking every shorter word or number would garble ordinary output.
const SHORTEST: usize = 6;
/// For a value that its name or its look marks as a password.
const SHORTEST_PASSWORD: usize = 4;
/// Longer values are masked in pieces of this many characters, so that no pattern grows without bound.
const LONGEST: usize = 200;
/// How programs write a character that is no ASCII letter or digit: by its name or number, or byte by byte.
const ESCAPED: &str = r"(?:\\+(?:[abfnrtv]|x[[:xdigit:]]{2}|u[[:xdigit:]]{4}|U[[:xdigit:]]{8}|[0-7]{3})|%[[:xdigit:]]{2}|&#?[[:alnum:]]+;)+";

/// Over HTTP a user's name alone is often a token. Other schemes have names such as `git`, which are no secret.
static URL_CREDENTIALS: LazyLock<Regex> =
    LazyLock::new(|| regex(r#"(https?://)([^/\s"'<>]+)@|([a-z][a-z0-9+.-]*://)([^/\s"'<>:@]*:[^/\s"'<>]+)@"#));
static SECRET_NAME: LazyLock<Regex> = LazyLock::new(|| {
    regex("(?i)token|secret|passw|passphrase|credential|(?:api|access|private)_?key|_(?:headers|pass|key|pin)$")
});

#[derive(Debug, Clone, Default)]
pub struct Secrets {
    values: BTreeSet<String>,
    /// Made when the first text is masked.
    patterns: OnceLock<Vec<Regex>>,
}

/// Whether a variable's value is a switch or a small number, such as `1` or `true`, which can be shown.
pub fn is_trivial(name: &str, value: &str) -> bool {
    let is_mixed = value.contains(char::is_alphabetic) && value.contains(char::is_numeric) && !is_charset(value);
    value.len() < if is_mixed || SECRET_NAME.is_match(name) { SHORTEST_PASSWORD } else { SHORTEST }
}

fn is_charset(value: &str) -> bool {
    encoding_rs::Encoding::for_label(value.as_bytes()).is_some()
}

impl Secrets {
    /// Those of our own environment, known by their variables' names or by standing in a URL.
    pub fn of_environment() -> Self {
        let mut secrets = Self::default();
        for (name, value) in std::env::vars_os() {
            secrets.add_setting(&name.to_string_lossy(), &value.to_string_lossy());
        }
        secrets
    }

    pub fn add(&mut self, value: &str) {
        if value.len() >= SHORTEST {
            self.add_forms(value);
        }
    }

    /// A variable that the user gave to the tests. Any name can hold a secret.
    pub fn add_granted(&mut self, name: &str, value: &str) {
        if !is_trivial(name, value) {
            self.add_forms(value);
            self.add_urls_in(value);
        }
    }

    pub fn add_setting(&mut self, name: &str, value: &str) {
        if SECRET_NAME.is_match(name) {
            self.add(value);
        }
        self.add_urls_in(value);
    }

    pub fn add_urls_in(&mut self, text: &str) {
        for found in URL_CREDENTIALS.captures_iter(text) {
            let written = found.get(2).or(found.get(4)).map_or("", |login| login.as_str());
            let login = percent_decode_str(written).decode_utf8_lossy();
            self.add(login.split_once(':').map_or(&login, |(_, password)| password));
            self.add(&BASE64_STANDARD_NO_PAD.encode(&*login));
        }
    }

    /// A value of several lines is also printed line by line, behind prefixes or indented.
    fn add_forms(&mut self, value: &str) {
        let lines = value.lines().map(str::trim).filter(|line| line.len() >= SHORTEST);
        let encoded = BASE64_STANDARD_NO_PAD.encode(value);
        for form in lines.chain([value, &encoded]) {
            let characters: Vec<_> = form.chars().collect();
            // The last piece reaches back into the one before it, so that it is not short.
            let starts =
                (0..characters.len()).step_by(LONGEST).map(|at| at.min(characters.len().saturating_sub(LONGEST)));
            self.values.extend(starts.map(|start| characters[start..].iter().take(LONGEST).collect()));
        }
        self.patterns.take();
    }

    pub fn mask(&self, text: &str) -> String {
        let text = URL_CREDENTIALS.replace_all(text, format!("${{1}}${{3}}{MASK}@")).into_owned();
        let mut found: Vec<_> =
            self.patterns().iter().flat_map(|pattern| pattern.find_iter(&text)).map(|found| found.range()).collect();
        found.sort_by_key(|range| range.start);
        let (mut masked, mut done) = (String::new(), 0);
        for range in found {
            if range.start > done || masked.is_empty() {
                masked.extend([&text[done..range.start], MASK]);
            }
            done = done.max(range.end);
        }
        masked + &text[done..]
    }

    fn patterns(&self) -> &[Regex] {
        self.patterns.get_or_init(|| self.values.iter().map(|value| in_any_spelling(value)).collect())
    }
}

/// Matches `value` as it is, and as a string literal, a URL, XML or a shell would spell it.
fn in_any_spelling(value: &str) -> Regex {
    let spellings = |character: char| match character {
        _ if character.is_ascii_alphanumeric() => character.to_string(),
        ' ' => format!(r"(?:\\* |\+|{ESCAPED})"),
        '\'' => format!(r#"(?:'\\''|'"'"'|\\*'|{ESCAPED})"#),
        _ => format!(r"(?:\\*{}|{ESCAPED})", regex::escape(&character.to_string())),
    };
    let pattern: String = value.chars().map(spellings).collect();
    // Base64 is known without its padding.
    Regex::new(&(pattern + "={0,2}")).expect("each character is escaped, and their number is bounded")
}

/// `text` with the user and password taken out of its URLs.
pub fn without_url_credentials(text: &str) -> String {
    URL_CREDENTIALS.replace_all(text, "$1$3").into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn masked(name: &str, value: &str, text: &str) -> String {
        let mut secrets = Secrets::default();
        secrets.add_granted(name, value);
        secrets.mask(text)
    }

    #[test]
    fn a_granted_value_is_masked_whatever_its_name_and_spelling() {
        let value = "pa\"ss 'w\\ord/é<1";
        for spelling in [
            value,
            r#"pa\"ss 'w\\ord\/\u00e9<1"#,
            r#"pa"ss \'w\\ord/\xc3\xa9<1"#,
            r#"pa"ss '\''w\ord/é<1"#,
            "pa%22ss+%27w%5Cord%2F%C3%A9%3C1",
            "pa&quot;ss &apos;w\\ord/&#233;&lt;1",
            &BASE64_STANDARD_NO_PAD.encode(value),
        ] {
            assert_eq!(masked("X", value, &format!("[{spelling}]")), "[***]", "{spelling}");
        }
    }

    #[test]
    fn lines_long_values_and_passwords_in_addresses_are_masked_by_themselves() {
        assert_eq!(masked("X", "BEGIN\nmade-up-key\nEND", r"'BEGIN\nmade-up-key\nEND' > made-up-key"), "'***' > ***");
        assert_eq!(masked("X", "redis://:made%2Fup1@host", "refused made/up1"), "refused ***");
        let long: String = (0..700).map(|number| format!("{number}/")).collect();
        assert_eq!(masked("X", &long, &format!("<{long}>")), "<***>");
    }

    #[test]
    fn only_trivial_values_are_shown() {
        for (name, value) in [("CI", "1"), ("DEBUG", "false"), ("PORT", "5432"), ("CHARSET", "UTF-8")] {
            assert_eq!(masked(name, value, value), value);
        }
        assert_eq!([masked("DB_PASS", "hush", "hush"), masked("X", "x7k2", "x7k2")], ["***", "***"]);
    }

    #[test]
    fn an_address_loses_its_password_but_not_an_ssh_user() {
        let text = "https://token@a/ postgres://u:p@b/ ssh://git@c/";
        assert_eq!(without_url_credentials(text), "https://a/ postgres://b/ ssh://git@c/");
    }
}
