//! Tells a failure that may pass from one that will last.

use std::time::{Duration, SystemTime};

use genai::chat::ChatResponse;
use genai::{Error, webc};
use reqwest::StatusCode;
use reqwest::header::HeaderMap;
use serde_json::Value;

use crate::text::regex;

pub(super) enum Failure {
    Passing { message: String, wait: Option<Duration>, may_be_billed: bool },
    ContextFull,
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
    Err(Failure::unreadable(format!("the answer is not a reply: {}", complaint(&body.to_string()))))
}

pub(super) fn is_cut_off(body: &Value) -> bool {
    let reason =
        ["/stop_reason", "/choices/0/finish_reason", "/status"].iter().find_map(|path| body.pointer(path)?.as_str());
    matches!(reason, Some("max_tokens" | "model_context_window_exceeded" | "length" | "incomplete"))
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
    match status.as_u16() {
        413 => Failure::ContextFull,
        400 | 422 | 500 if is_full() => Failure::ContextFull,
        // OpenAI answers so when an account has no credit.
        429 if body.contains("insufficient_quota") => Failure::Lasting(message),
        408 | 409 | 429 | 500.. => Failure::Passing { message, wait: asked_wait(headers), may_be_billed: false },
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
