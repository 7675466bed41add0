//! Tells a failure that may pass from one that will last.

use std::time::{Duration, SystemTime};

use genai::chat::ChatResponse;
use genai::{Error, webc};
use reqwest::StatusCode;
use reqwest::header::HeaderMap;
use serde_json::Value;

use crate::text::regex;

pub(super) enum Failure {
    Passing {
        message: String,
        wait: Option<Duration>,
        may_be_billed: bool,
    },
    /// The provider has no room for the request now, and bills nothing for it.
    Overloaded {
        message: String,
        wait: Option<Duration>,
    },
    ContextFull,
    /// By the provider's policy, before any reply.
    Refused(String),
    Lasting(String),
}

impl Failure {
    pub fn stalled() -> Self {
        Self::unreadable("the server did not answer in time (--model-timeout)")
    }

    fn unreadable(message: impl Into<String>) -> Self {
        Self::Passing { message: message.into(), wait: None, may_be_billed: true }
    }
}

/// The response and its body. A body alone is a reply whose calls cannot be read.
pub(super) fn read(answer: genai::Result<ChatResponse>) -> Result<(Option<ChatResponse>, Value), Failure> {
    let (response, body) = match answer {
        Ok(mut response) => {
            let body = response.captured_raw_body.take().unwrap_or_default();
            (Some(response), body)
        }
        Err(Error::ChatResponseGeneration { response_body, .. }) => (None, *response_body),
        Err(Error::WebModelCall { webc_error, .. }) => return Err(of_request(webc_error)),
        Err(error) => return Err(Failure::Lasting(error.to_string())),
    };
    if body["error"].is_null() && ["content", "output", "choices"].iter().any(|key| body[key].is_array()) {
        return Ok((response, body));
    }
    // A failed response of OpenAI's has the status 200.
    let message = complaint(&body.to_string());
    Err(match body["error"]["code"].as_str() {
        _ if is_against_policy(&body) => Failure::Refused(message),
        Some("rate_limit_exceeded" | "server_overloaded") => Failure::Overloaded { message, wait: None },
        _ => Failure::unreadable(format!("the answer is not a reply: {message}")),
    })
}

pub(super) fn is_cut_off(body: &Value) -> bool {
    let reason =
        ["/stop_reason", "/choices/0/finish_reason", "/status"].iter().find_map(|path| body.pointer(path)?.as_str());
    matches!(reason, Some("max_tokens" | "model_context_window_exceeded" | "length" | "incomplete"))
}

/// Why the model, or a filter behind it, would not answer.
pub(super) fn refusal(body: &Value) -> Option<String> {
    let text = |path: &str| body.pointer(path)?.as_str().filter(|text| !text.is_empty());
    let parts = body["output"].as_array().into_iter().flatten().filter_map(|item| item["content"].as_array()).flatten();
    let said = parts.filter_map(|part| part["refusal"].as_str()).next().or(text("/choices/0/message/refusal"));
    let ending = ["/stop_reason", "/choices/0/finish_reason", "/incomplete_details/reason"].into_iter().find_map(text);
    let filtered = match ending {
        Some("refusal") => {
            text("/stop_details/explanation").or(text("/stop_details/category")).or(Some("no reason was given"))
        }
        Some("content_filter") => Some("the provider's content filter stopped the reply"),
        _ => None,
    };
    said.or(filtered).map(str::to_owned)
}

fn is_against_policy(body: &Value) -> bool {
    let codes = "^(invalid_prompt|content_filter)$|_policy(_violation)?$";
    body["error"]["code"].as_str().is_some_and(|code| regex(codes).is_match(code))
}

fn of_request(error: webc::Error) -> Failure {
    match error {
        webc::Error::ResponseFailedStatus { status, body, headers } => of_status(status, &body, &headers),
        webc::Error::Reqwest(error) => Failure::Passing {
            may_be_billed: !error.is_connect(),
            message: format!("{:#}", anyhow::Error::new(error)),
            wait: None,
        },
        other => Failure::unreadable(other.to_string()),
    }
}

fn of_status(status: StatusCode, body: &str, headers: &HeaderMap) -> Failure {
    let message = format!("{status}: {}", complaint(body));
    let is_full = || regex("(?i)prompt is too long|context[ _](length|size|window|limit)").is_match(body);
    let is_out_of_money = || regex("insufficient_quota|(spend|usage)_limit|billing_not|credit_balance").is_match(body);
    let is_final = headers.get("x-should-retry").is_some_and(|value| value == "false");
    let wait = asked_wait(headers);
    match status.as_u16() {
        413 => Failure::ContextFull,
        400 | 422 | 500 if is_full() => Failure::ContextFull,
        // It is larger than a whole minute's allowance, so no wait would help.
        429 if body.contains("Request too large") => Failure::ContextFull,
        400..500 if is_against_policy(&serde_json::from_str(body).unwrap_or_default()) => Failure::Refused(message),
        _ if is_final || is_out_of_money() => Failure::Lasting(message),
        // To ask again at once would only add to the load.
        429 | 503 | 529 => Failure::Overloaded { message, wait: wait.filter(|wait| !wait.is_zero()) },
        408 | 409 | 500.. => Failure::Passing { message, wait, may_be_billed: false },
        _ => Failure::Lasting(message),
    }
}

fn asked_wait(headers: &HeaderMap) -> Option<Duration> {
    let header = |name: &str| headers.get(name)?.to_str().ok();
    let time = |name, unit: f64| Duration::try_from_secs_f64(header(name)?.parse::<f64>().ok()? * unit).ok();
    let date = || httpdate::parse_http_date(header("retry-after")?).ok()?.duration_since(SystemTime::now()).ok();
    time("retry-after-ms", 0.001).or(time("retry-after", 1.0)).or_else(date)
}

fn complaint(body: &str) -> String {
    let parsed: Value = serde_json::from_str(body).unwrap_or_default();
    parsed["error"]["message"].as_str().unwrap_or(body).to_owned()
}
