//! One client for every model. It blocks, retries what may pass, and makes no call that could exceed a budget.

mod budget;
mod conversation;
mod failure;
mod prices;
mod provider;
mod responses;

use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use genai::chat::{ChatRequest, ChatResponse};
use serde_json::{Value, json};

pub use crate::outcome::{Spent, Tokens};
pub use conversation::{Conversation, Tool, ToolCall};
pub use prices::Price;
pub use provider::{Model, Provider};

use crate::host::process;
use crate::secrets::Secrets;
use budget::Budget;
use failure::Failure;
use prices::Tariff;
use provider::{Endpoint, NO_KEY};

const MOST_ATTEMPTS: u32 = 5;
const FIRST_WAIT: Duration = Duration::from_millis(500);
const LONGEST_WAIT: Duration = Duration::from_secs(30);
const POLL: Duration = Duration::from_millis(100);
/// In tokens. Past this, many contexts end.
const LONGEST_PROMPT: u64 = 200_000;

/// Why a call was not made, or gave nothing.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub enum Stop {
    #[error("all turns are used (--max-turns)")]
    Turns,
    #[error("all calls for leftovers are used (--max-leftover-calls)")]
    Calls,
    #[error("another call could cost more than is left (--max-cost)")]
    Cost,
    #[error("the time is up (--max-minutes)")]
    Time,
    #[error("the time is up (--max-minutes), and the provider is still overloaded: {0}")]
    Overloaded(String),
    #[error("the model refused: {0}")]
    Refused(String),
    #[error("the model's context is too small, even without earlier results")]
    ContextFull,
    #[error("the model could not be called: {0}")]
    Failed(String),
    #[error("interrupted")]
    Interrupted,
}

impl Stop {
    pub fn is_budget(&self) -> bool {
        matches!(self, Self::Turns | Self::Calls | Self::Cost | Self::Time | Self::Overloaded(_))
    }
}

/// What is wrong with a reply that was paid for.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Flaw {
    Empty,
    /// At `max-reply-tokens`. Its last call is left out, since that may be half of one.
    CutOff,
    /// A tool's arguments are not JSON.
    Malformed,
}

#[derive(Debug, Clone, Default)]
pub struct Reply {
    pub text: String,
    pub calls: Vec<ToolCall>,
    pub flaw: Option<Flaw>,
    pub tokens: Tokens,
    pub cost_usd: f64,
    /// The requests that it took.
    pub attempts: u32,
}

pub struct Options {
    pub model: Model,
    pub base_url: Option<String>,
    /// `None` takes that of our table.
    pub price: Option<Price>,
    pub turns: u32,
    pub dollars: f64,
    pub time: Duration,
    pub request_time: Duration,
    pub reply_tokens: u32,
    /// The variables that tests get, as `NAME` or `NAME=VALUE`. The key must not be among them.
    pub granted: Vec<String>,
}

pub struct Client {
    endpoint: Endpoint,
    budget: Budget,
    /// For one request.
    timeout: Duration,
    secrets: Secrets,
    client: genai::Client,
    runtime: tokio::runtime::Runtime,
}

impl Client {
    /// A missing key or price is an error. Nothing is sent yet.
    pub fn open(options: &Options) -> Result<Self> {
        let model = &options.model;
        let endpoint = Endpoint::new(model, options.base_url.as_deref())?;
        let variable = model.provider.key_variable();
        let grants_key = |entry: &String| {
            entry == variable
                || entry.split_once('=').is_some_and(|(_, value)| value == endpoint.key && value != NO_KEY)
        };
        anyhow::ensure!(
            !options.granted.iter().any(grants_key),
            "--env would give the repository's tests the key in {variable}"
        );
        let budget = Budget::new(Tariff::of(model, options.price)?, options);
        let mut secrets = Secrets::of_environment();
        secrets.add(&endpoint.key);
        secrets.add_urls_in(endpoint.url.as_str());
        // A redirect would take the key and the source to a host that nobody named.
        let http = crate::http::client_builder().redirect(reqwest::redirect::Policy::none());
        let http = if endpoint.is_loopback() { http.no_proxy() } else { http };
        let client = genai::Client::builder().with_reqwest(http.build().context("cannot set up HTTP")?).build()?;
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        Ok(Self { endpoint, budget, timeout: options.request_time, secrets, client, runtime })
    }

    pub fn model(&self) -> &Model {
        &self.endpoint.model
    }

    pub fn spent(&self) -> &Spent {
        &self.budget.spent
    }

    pub fn turns_left(&self) -> u32 {
        self.budget.turns_left()
    }

    /// `max-minutes` count from now, and no longer from when the client was opened.
    pub fn restart_clock(&mut self) {
        self.budget.restart_clock();
    }

    /// [`ask`](Self::ask), counted as a turn.
    pub fn turn(&mut self, conversation: &mut Conversation) -> Result<Reply, Stop> {
        if self.turns_left() == 0 {
            return Err(Stop::Turns);
        }
        self.ask(conversation).inspect(|_| self.budget.spent.turns += 1)
    }

    /// Adds the model's reply to the conversation. Its calls must be [answered](Conversation::answer) before the next.
    pub fn ask(&mut self, conversation: &mut Conversation) -> Result<Reply, Stop> {
        let (provider, mut attempts, mut failures) = (self.model().provider, 0, 0);
        loop {
            while conversation.most_tokens() > LONGEST_PROMPT {
                conversation.shrink(provider)?;
            }
            let allowance = self.budget.allow(conversation.most_tokens())?;
            let request = conversation.request(provider);
            attempts += 1;
            let (response, body) = match self.send(request, allowance.output, conversation)? {
                Ok(answer) => answer,
                Err(Failure::ContextFull) => {
                    conversation.shrink(provider)?;
                    continue;
                }
                Err(Failure::Lasting(message)) => return Err(Stop::Failed(self.masked(&message))),
                Err(Failure::Refused(message)) => return Err(Stop::Refused(self.masked(&message))),
                Err(Failure::Overloaded { message, wait }) => {
                    let message = self.masked(&message);
                    tracing::debug!("waiting for {}: {message}", self.model());
                    self.wait(wait.unwrap_or(backoff(attempts)), Stop::Overloaded(message))?;
                    continue;
                }
                Err(Failure::Passing { message, wait, may_be_billed }) => {
                    if may_be_billed {
                        self.budget.hold(allowance);
                    }
                    failures += 1;
                    if failures == MOST_ATTEMPTS && !self.budget.time_left().is_zero() {
                        return Err(Stop::Failed(format!("{} ({failures} attempts)", self.masked(&message))));
                    }
                    self.wait(wait.unwrap_or(backoff(failures)), Stop::Time)?;
                    continue;
                }
            };
            let tokens = Tokens::reported(&body["usage"]);
            let cost_usd = self.budget.charge(allowance, tokens);
            if let Some(reason) = failure::refusal(&body) {
                return Err(Stop::Refused(self.masked(&reason)));
            }
            let mut reply = Reply { tokens: tokens.unwrap_or_default(), cost_usd, attempts, ..Reply::default() };
            let is_cut_off = failure::is_cut_off(&body);
            if let Some(response) = response {
                (reply.text, reply.calls) = conversation.hear(response.content, &body, tokens);
                let is_empty = reply.text.is_empty() && reply.calls.is_empty();
                reply.flaw = is_cut_off.then_some(Flaw::CutOff).or(is_empty.then_some(Flaw::Empty));
            } else {
                reply.flaw = Some(if is_cut_off { Flaw::CutOff } else { Flaw::Malformed });
            }
            return Ok(reply);
        }
    }

    /// The attributes of a call's span in a trace.
    pub fn attributes(&self, answer: &Result<Reply, Stop>) -> Value {
        let model = self.model().to_string();
        match answer {
            Ok(Reply { text, calls, flaw, tokens, cost_usd, attempts }) => json!({
                "model": model, "tokens": tokens, "cost_usd": cost_usd, "attempts": attempts, "flaw": flaw,
                "text": self.secrets.mask(text), "calls": Vec::from_iter(calls.iter().map(|call| self.secrets.mask(&call.name))),
            }),
            Err(stop) => json!({ "model": model, "stopped": stop.to_string() }),
        }
    }

    fn masked(&self, message: &str) -> String {
        crate::text::one_line(&self.secrets.mask(message), 400)
    }

    /// One request. A body without a response is a reply whose calls cannot be read.
    fn send(
        &self,
        request: ChatRequest,
        most_output: u64,
        conversation: &Conversation,
    ) -> Result<Result<(Option<ChatResponse>, Value), Failure>, Stop> {
        let options = self.endpoint.options(&request, most_output, conversation);
        let call = self.client.exec_chat(self.endpoint.target(), request, Some(&options));
        let answer = self.until(self.timeout.min(self.budget.time_left()), call)?;
        Ok(answer.map_or(Err(Failure::stalled()), failure::read))
    }

    fn wait(&self, time: Duration, if_too_long: Stop) -> Result<(), Stop> {
        if time >= self.budget.time_left() {
            return Err(if_too_long);
        }
        self.until(time, std::future::pending::<()>()).map(drop)
    }

    /// What `work` gives, or nothing once `time` has passed.
    fn until<T>(&self, time: Duration, work: impl Future<Output = T>) -> Result<Option<T>, Stop> {
        let start = Instant::now();
        self.runtime.block_on(async {
            let mut work = std::pin::pin!(work);
            while let Some(left) = time.checked_sub(start.elapsed()) {
                process::check_interrupt().map_err(|_| Stop::Interrupted)?;
                if let Ok(done) = tokio::time::timeout(left.min(POLL), &mut work).await {
                    return Ok(Some(done));
                }
            }
            Ok(None)
        })
    }
}

/// The wait after a request has failed so many times.
fn backoff(failures: u32) -> Duration {
    (FIRST_WAIT * 2u32.saturating_pow(failures - 1)).min(LONGEST_WAIT)
}
