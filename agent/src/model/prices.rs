//! What a model's tokens cost.

use std::str::FromStr;

use anyhow::Result;
use serde::Deserialize;

use super::{Model, Provider, Tokens};

/// From the data of litellm 1.114.2, for prompts of up to 200,000 tokens.
const KNOWN: [(&str, &str); 21] = [
    ("anthropic/claude-haiku-4-5", "1,5,0.1,1.25"),
    ("anthropic/claude-sonnet-4-5", "3,15,0.3,3.75"),
    ("anthropic/claude-sonnet-4-6", "3,15,0.3,3.75"),
    ("anthropic/claude-sonnet-5", "2,10,0.2,2.5"),
    ("anthropic/claude-opus-4-5", "5,25,0.5,6.25"),
    ("anthropic/claude-opus-4-6", "5,25,0.5,6.25"),
    ("anthropic/claude-opus-4-7", "5,25,0.5,6.25"),
    ("anthropic/claude-opus-4-8", "5,25,0.5,6.25"),
    ("anthropic/claude-opus-5", "5,25,0.5,6.25"),
    ("openai/gpt-5", "1.25,10,0.125"),
    ("openai/gpt-5-mini", "0.25,2,0.025"),
    ("openai/gpt-5-codex", "1.25,10,0.125"),
    ("openai/gpt-5.1", "1.25,10,0.125"),
    ("openai/gpt-5.1-codex", "1.25,10,0.125"),
    ("openai/gpt-5.1-codex-max", "1.25,10,0.125"),
    ("openai/gpt-5.2", "1.75,14,0.175"),
    ("openai/gpt-5.2-codex", "1.75,14,0.175"),
    ("openai/gpt-5.3-codex", "1.75,14,0.175"),
    ("openai/gpt-5.4", "2.5,15,0.25"),
    ("openai/gpt-5.4-mini", "0.75,4.5,0.075"),
    ("openai/gpt-5.5", "5,30,0.5"),
];

/// Dollars for a million tokens. Written as `INPUT,OUTPUT[,CACHE_READ[,CACHE_WRITE]]`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(try_from = "String")]
pub struct Price {
    input: f64,
    output: f64,
    cache_read: f64,
    cache_write: Option<f64>,
}

impl FromStr for Price {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let number = |part: &str| part.trim().parse().ok().filter(|price: &f64| price.is_finite() && *price >= 0.0);
        match text.split(',').map(number).collect::<Option<Vec<_>>>().as_deref() {
            Some(&[input, output, ref cache @ ..]) if cache.len() <= 2 => Ok(Self {
                input,
                output,
                cache_read: *cache.first().unwrap_or(&input),
                cache_write: cache.get(1).copied(),
            }),
            _ => Err("expected INPUT,OUTPUT[,CACHE_READ[,CACHE_WRITE]], in dollars for a million tokens".to_owned()),
        }
    }
}

impl TryFrom<String> for Price {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl Price {
    pub fn cost(&self, tokens: Tokens) -> f64 {
        let fresh = tokens.input.saturating_sub(tokens.cache_read + tokens.cache_write);
        let parts = [
            (fresh, self.input),
            (tokens.cache_read, self.cache_read),
            (tokens.cache_write, self.cache_write.unwrap_or(self.input)),
            (tokens.output, self.output),
        ];
        parts.into_iter().map(|(count, price)| count as f64 * price).sum::<f64>() / 1e6
    }

    /// The most that one token of input can cost, and one of output.
    pub(super) fn dearest(&self) -> (f64, f64) {
        (self.input.max(self.cache_read).max(self.cache_write.unwrap_or(0.0)) / 1e6, self.output / 1e6)
    }
}

pub(super) fn of(model: &Model, given: Option<Price>) -> Result<Price> {
    let full = model.to_string();
    let undated = crate::text::regex(r"-\d{4}-?\d\d-?\d\d$").replace(&full, "");
    let known = KNOWN.iter().find(|(name, _)| *name == undated).and_then(|(_, price)| price.parse().ok());
    let free = (model.provider == Provider::Local).then(Price::default);
    let Some(mut price) = given.or(known).or(free) else {
        let (name, price) = KNOWN.iter().rfind(|(name, _)| full.starts_with(name)).unwrap_or(&KNOWN[0]);
        anyhow::bail!(
            "the price of {model} is not known, so --max-cost could not hold. Give --price INPUT,OUTPUT[,CACHE_READ] in \
             dollars for a million tokens; that of {name} is {price}"
        );
    };
    // Anthropic bills a write to the cache at a quarter more than plain input.
    if model.provider == Provider::Anthropic {
        price.cache_write.get_or_insert(price.input * 1.25);
    }
    Ok(price)
}
