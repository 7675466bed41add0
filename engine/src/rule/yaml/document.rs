//! One YAML document, and errors that point into it.

use std::fmt;

use serde::de::DeserializeOwned;
use serde_json::{Map, Value};
use serde_saphyr::Spanned;

#[derive(Debug, thiserror::Error)]
pub struct LoadError {
    pub path: String,
    pub line: Option<usize>,
    pub cause: String,
}

impl LoadError {
    pub(crate) fn of_yaml(path: &str, error: &serde_saphyr::Error) -> Self {
        let line = error.location().map(|location| location.line() as usize);
        Self { path: path.to_owned(), line, cause: format!("not valid YAML: {}", error.without_snippet()) }
    }
}

impl fmt::Display for LoadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            Some(line) => write!(f, "{}:{line}: {}", self.path, self.cause),
            None => write!(f, "{}: {}", self.path, self.cause),
        }
    }
}

#[derive(Clone)]
pub(super) struct Document<'t> {
    pub path: &'t str,
    /// The lines of the file from this document on.
    text: &'t str,
    first_line: usize,
    pub fields: Map<String, Value>,
}

impl<'t> Document<'t> {
    pub fn split(path: &'t str, text: &'t str) -> Result<Vec<Self>, LoadError> {
        let parsed: Vec<Spanned<Value>> =
            ast_grep_config::from_multiple(text).map_err(|error| LoadError::of_yaml(path, &error))?;
        let (mut rest, mut line) = (text, 1);
        let documents = parsed.into_iter().filter(|document| !document.value.is_null()).map(|document| {
            while line < document.referenced.line() as usize {
                rest = rest.split_once('\n').map_or("", |(_, rest)| rest);
                line += 1;
            }
            match document.value {
                Value::Object(fields) => Ok(Self { path, text: rest, first_line: line, fields }),
                _ => Err(LoadError {
                    path: path.to_owned(),
                    line: Some(line),
                    cause: "expected keys such as `id`, `language` and `rule`".into(),
                }),
            }
        });
        documents.collect()
    }

    /// One that stands in no file's text.
    pub fn made(path: &'t str, fields: Map<String, Value>) -> Self {
        Self { path, text: "", first_line: 1, fields }
    }

    /// Removes one of our own keys, so that ast-grep does not see it.
    pub fn take<T: DeserializeOwned>(&mut self, key: &str) -> Result<Option<T>, LoadError> {
        let value = self.fields.shift_remove(key).map(serde_json::from_value);
        value.transpose().map_err(|error| self.error(key, format!("`{key}`: {error}")))
    }

    pub fn text_of(&self, key: &str) -> Option<&str> {
        self.fields.get(key)?.as_str()
    }

    /// An error at the line of what `cause` quotes last, else at the top-level `key`.
    pub fn error(&self, key: &str, cause: impl Into<String>) -> LoadError {
        let cause = cause.into();
        let lines: Vec<_> = self.text.lines().take_while(|line| line.trim_end() != "---").collect();
        let section = lines.iter().position(|line| line.strip_prefix(key).is_some_and(|rest| rest.starts_with(':')));
        // The names after "expected" are those that are allowed, not the one at fault.
        let complaint = cause.split(", expected").next().unwrap_or(&cause);
        let quoted: Vec<_> = complaint.split('`').skip(1).step_by(2).filter_map(|quote| quote.lines().next()).collect();
        let find = |quote: &str| {
            (section.unwrap_or(0)..lines.len()).chain(0..lines.len()).find(|&at| holds_word(lines[at], quote))
        };
        let offset = quoted.into_iter().rev().find_map(find).or(section).unwrap_or(0);
        LoadError { path: self.path.to_owned(), line: Some(self.first_line + offset), cause }
    }

    /// An error of ast-grep's, whose cause is at the end of a chain.
    pub fn error_chain(&self, key: &str, error: &dyn std::error::Error) -> LoadError {
        let chain = std::iter::successors(Some(error), |error| error.source()).map(ToString::to_string);
        let causes: Vec<_> = chain.filter(|cause| !cause.starts_with("Fail to parse yaml")).collect();
        // A bad regular expression is shown on a line of its own.
        let cause = causes.join(" ");
        let lines: Vec<_> = cause.lines().map(str::trim).collect();
        match lines[..] {
            [before, regex, _, after] if before.ends_with("regex parse error:") => {
                self.error(key, format!("{before} `{regex}`: {after}"))
            }
            _ => self.error(key, cause),
        }
    }
}

fn holds_word(line: &str, word: &str) -> bool {
    let is_word = |character: char| character.is_alphanumeric() || character == '_';
    !word.is_empty()
        && line
            .match_indices(word)
            .any(|(at, _)| !line[..at].ends_with(is_word) && !line[at + word.len()..].starts_with(is_word))
}
