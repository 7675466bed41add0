//! Turns, dollars and time: what has been spent, and whether the worst case of another call still fits.

use std::time::{Duration, Instant};

use serde_json::Value;

use super::prices::Tariff;
use super::{Options, Stop};
use crate::outcome::{Spent, Tokens};

/// In tokens. A call with less room for its reply is not worth its prompt.
const SHORTEST_REPLY: u64 = 1024;

impl Tokens {
    /// Reads `usage` in any of the three formats. genai drops it together with a call that it cannot parse.
    pub(super) fn reported(usage: &Value) -> Option<Self> {
        let count =
            |paths: &[&str]| paths.iter().find_map(|path| usage.pointer(path)?.as_u64()).map(|n| n.min(1 << 40));
        let or_zero = |paths: &[&str]| count(paths).unwrap_or(0);
        // Anthropic counts these beside the input, and OpenAI as parts of it.
        let (read, written) = (or_zero(&["/cache_read_input_tokens"]), or_zero(&["/cache_creation_input_tokens"]));
        Some(Self {
            input: count(&["/input_tokens"]).map(|fresh| fresh + read + written).or(count(&["/prompt_tokens"]))?,
            cache_read: read
                .max(or_zero(&["/input_tokens_details/cached_tokens", "/prompt_tokens_details/cached_tokens"])),
            cache_write: written.max(or_zero(&["/input_tokens_details/cache_write_tokens"])),
            output: count(&["/output_tokens", "/completion_tokens"])?,
        })
    }
}

/// The most tokens that one request can take.
#[derive(Clone, Copy)]
pub(super) struct Allowance {
    input: u64,
    pub output: u64,
}

pub(super) struct Budget {
    pub spent: Spent,
    tariff: Tariff,
    turns: u32,
    dollars: f64,
    time: Duration,
    started: Instant,
    longest_reply: u64,
    /// The tokens that the server was seen to add to our prompt, as a gateway may.
    surplus: u64,
}

impl Budget {
    pub fn new(tariff: Tariff, options: &Options) -> Self {
        Self {
            spent: Spent::default(),
            tariff,
            turns: options.turns,
            dollars: options.dollars,
            time: options.time,
            started: Instant::now(),
            longest_reply: options.reply_tokens.into(),
            surplus: 0,
        }
    }

    pub fn restart_clock(&mut self) {
        self.started = Instant::now();
    }

    pub fn time_left(&self) -> Duration {
        self.time.saturating_sub(self.started.elapsed())
    }

    pub fn turns_left(&self) -> u32 {
        self.turns.saturating_sub(self.spent.turns)
    }

    /// For a prompt of at most `input` tokens. When money is short, so is the reply.
    pub fn allow(&self, input: u64) -> Result<Allowance, Stop> {
        if self.time_left().is_zero() {
            return Err(Stop::Time);
        }
        let input = input + self.surplus;
        let (per_input, per_output) = self.tariff.at(input).dearest();
        let left = self.dollars - self.spent.cost_usd - self.spent.unreported_usd - input as f64 * per_input;
        let affordable = if per_output > 0.0 { (left / per_output) as u64 } else { u64::MAX };
        if left < 0.0 || affordable < self.longest_reply.min(SHORTEST_REPLY) {
            return Err(Stop::Cost);
        }
        Ok(Allowance { input, output: affordable.min(self.longest_reply) })
    }

    /// Counts a request that may have been billed in full.
    pub fn hold(&mut self, Allowance { input, output }: Allowance) {
        let (per_input, per_output) = self.tariff.at(input).dearest();
        self.spent.unreported_usd += input as f64 * per_input + output as f64 * per_output;
    }

    /// Counts a reply, and gives its cost.
    pub fn charge(&mut self, allowance: Allowance, tokens: Option<Tokens>) -> f64 {
        self.spent.calls += 1;
        let Some(tokens) = tokens else {
            self.hold(allowance);
            return 0.0;
        };
        self.surplus += tokens.input.saturating_sub(allowance.input);
        self.spent.tokens += tokens;
        let cost = self.tariff.at(tokens.input).cost(tokens);
        // Rounded, so that results show no noise from adding fractions.
        self.spent.cost_usd = ((self.spent.cost_usd + cost) * 1e12).round() / 1e12;
        cost
    }
}
