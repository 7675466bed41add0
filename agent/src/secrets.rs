//! Keeps credentials out of logs, traces and messages.

use std::sync::LazyLock;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use regex::Regex;

use crate::text::regex;

const MASK: &str = "***";
/// Masking shorter values would garble ordinary output.
const SHORTEST: usize = 6;

static URL_CREDENTIALS: LazyLock<Regex> = LazyLock::new(|| regex(r#"(https?://)([^/\s"'<>]+)@"#));
static SECRET_NAME: LazyLock<Regex> =
    LazyLock::new(|| regex("(?i)token|secret|passw|passphrase|credential|api_?key|access_?key|private_?key|_headers$"));

#[derive(Debug, Clone, Default)]
pub struct Secrets(Vec<String>);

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
        if value.len() >= SHORTEST && !self.0.iter().any(|known| known == value) {
            self.0.push(value.to_owned());
            self.0.sort_by_key(|known| std::cmp::Reverse(known.len()));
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
            self.add(found[2].split_once(':').map_or(&found[2], |(_, password)| password));
            self.add(&BASE64_STANDARD.encode(&found[2]));
        }
    }

    pub fn mask(&self, text: &str) -> String {
        let text = URL_CREDENTIALS.replace_all(text, format!("${{1}}{MASK}@")).into_owned();
        self.0.iter().fold(text, |text, secret| if text.contains(secret) { text.replace(secret, MASK) } else { text })
    }
}

/// `text` with the user and password taken out of its URLs.
pub fn without_url_credentials(text: &str) -> String {
    URL_CREDENTIALS.replace_all(text, "$1").into_owned()
}
