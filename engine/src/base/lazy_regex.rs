//! A regular expression that is checked when it is read, and compiled when it is first used.

use std::ops::Deref;
use std::sync::{Arc, OnceLock};

use regex::Regex;

/// Compiling takes many times as long as checking, and most runs use few of a pack's expressions.
#[derive(Debug, Clone, serde::Deserialize)]
#[serde(try_from = "String")]
pub(crate) struct LazyRegex(Arc<(String, OnceLock<Regex>)>);

impl TryFrom<String> for LazyRegex {
    type Error = regex::Error;

    fn try_from(source: String) -> Result<Self, regex::Error> {
        // A counted repetition can be too large, which only compiling shows.
        let counts =
            source.split('{').skip(1).any(|rest| rest.trim_start().starts_with(|it: char| it.is_ascii_digit()));
        let is_surely_valid = source.len() < 1000 && !counts && regex_syntax::parse(&source).is_ok();
        let compiled = if is_surely_valid { OnceLock::new() } else { Regex::new(&source)?.into() };
        Ok(Self(Arc::new((source, compiled))))
    }
}

impl Deref for LazyRegex {
    type Target = Regex;

    fn deref(&self) -> &Regex {
        let (source, compiled) = &*self.0;
        let compile = || regex::RegexBuilder::new(source).size_limit(usize::MAX).build();
        compiled.get_or_init(|| compile().expect("the syntax was checked"))
    }
}
