//! What a model's tokens cost.

use std::str::FromStr;

use anyhow::{Context, Result};
use serde::Deserialize;

use super::{Model, Provider, Tokens};

const TABLE: &str = include_str!("prices.txt");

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

/// A model's prices, each with the number of tokens above which a prompt has it. The first is for any prompt.
pub(super) struct Tariff(Vec<(u64, Price)>);

impl Tariff {
    pub fn of(model: &Model, given: Option<Price>) -> Result<Self> {
        let Some(mut price) = given.or((model.provider == Provider::Local).then(Price::default)) else {
            return Self::listed(&model.to_string()).with_context(|| {
                format!(
                    "the price of {model} is not known, so --max-cost could not hold. Check that the provider still has \
                     that name, and give its --price INPUT,OUTPUT[,CACHE_READ] in dollars for a million tokens"
                )
            });
        };
        // Anthropic bills a write to the cache at a quarter more than plain input.
        if model.provider == Provider::Anthropic {
            price.cache_write.get_or_insert(price.input * 1.25);
        }
        Ok(Self(vec![(0, price)]))
    }

    fn listed(name: &str) -> Option<Self> {
        let row = TABLE.lines().find_map(|row| row.strip_prefix(name)?.strip_prefix(' '))?;
        let tier = |cell: &str| {
            let (tokens, price) = cell.split_once(':')?;
            tokens.parse().ok().zip(price.parse().ok())
        };
        row.split(' ').map(tier).collect::<Option<_>>().map(Self)
    }

    /// The price of all tokens of a call whose prompt has `input` of them.
    pub fn at(&self, input: u64) -> Price {
        self.0.iter().rfind(|(above, _)| input > *above).unwrap_or(&self.0[0]).1
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_default_model_is_in_the_table() {
        for provider in ["anthropic", "openai"] {
            let model: Model = provider.parse().unwrap();
            assert!(Tariff::listed(&model.to_string()).is_some(), "{model}");
        }
    }

    /// The budget takes the price of the longest prompt that a call can have for its worst case.
    #[test]
    fn no_price_falls_as_the_prompt_grows() {
        for name in TABLE.lines().filter(|row| !row.starts_with('#')).filter_map(|row| row.split(' ').next()) {
            let Tariff(tiers) = Tariff::listed(name).unwrap();
            assert!(tiers.is_sorted_by_key(|(above, _)| *above), "{name}");
            assert!(tiers.is_sorted_by_key(|(_, price)| price.dearest().0), "{name}");
            assert!(tiers.is_sorted_by_key(|(_, price)| price.output), "{name}");
        }
    }
}
