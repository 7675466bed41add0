//! The few HTTP calls that we make ourselves, through the user's proxy and with the user's certificates.

use std::sync::LazyLock;
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result};
use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use reqwest::header::HeaderMap;
use serde_json::Value;
use tokio_rustls::rustls::crypto::{CryptoProvider, ring};

use crate::secrets::without_url_credentials;

const TIMEOUT: Duration = Duration::from_secs(60);
const SHOWN_BODY: usize = 300;

/// What GitHub asks for when it names no time.
const USUAL_WAIT: Duration = Duration::from_secs(60);

/// The server wants no request for this long.
#[derive(Debug, thiserror::Error)]
#[error("the rate limit is reached, for {} s", .0.as_secs())]
pub struct RateLimited(pub Duration);

#[derive(Clone)]
pub struct Client {
    timeout: Duration,
    base: String,
    headers: Vec<(String, String)>,
}

impl Client {
    pub fn new(base: &str, headers: Vec<(String, String)>) -> Self {
        Self::waiting(base, headers, TIMEOUT)
    }

    pub fn waiting(base: &str, headers: Vec<(String, String)>, timeout: Duration) -> Self {
        Self { timeout, base: base.trim_end_matches('/').to_owned(), headers }
    }

    /// The body of a successful answer. Any other is an error that quotes it.
    pub fn send(&self, method: &str, path: &str, body: Option<(&str, &[u8])>) -> Result<Vec<u8>> {
        self.exchange(method, path, body).map(|(_, bytes)| bytes)
    }

    /// One header of the answer to a `GET`.
    pub fn header_of(&self, path: &str, name: &str) -> Result<Option<String>> {
        let (headers, _) = self.exchange("GET", path, None)?;
        Ok(headers.get(name).and_then(|value| Some(value.to_str().ok()?.to_owned())))
    }

    fn exchange(&self, method: &str, path: &str, body: Option<(&str, &[u8])>) -> Result<(HeaderMap, Vec<u8>)> {
        let url = format!("{}{path}", self.base);
        let call = format!("{method} {}", without_url_credentials(&url));
        let request = shared_client()?.request(method.parse()?, &url).timeout(self.timeout);
        let mut request = self.headers.iter().fold(request, |request, (name, value)| request.header(name, value));
        if let Some((kind, bytes)) = body {
            request = request.header("Content-Type", kind).body(bytes.to_vec());
        }
        let answer = request.send().map_err(reqwest::Error::without_url).with_context(|| call.clone())?;
        let (status, headers) = (answer.status(), answer.headers().clone());
        let bytes = answer.bytes().map_err(reqwest::Error::without_url).with_context(|| call.clone())?;
        let shown = String::from_utf8_lossy(&bytes[..bytes.len().min(SHOWN_BODY)]);
        if status.is_success() {
            return Ok((headers, bytes.into()));
        }
        let complaint = format!("{call} was answered with {status}: {}", shown.trim());
        Err(match rate_limit(status.as_u16(), &headers, &shown) {
            Some(wait) => anyhow::Error::new(RateLimited(wait)).context(complaint),
            None => anyhow::anyhow!(complaint),
        })
    }

    pub fn json(&self, method: &str, path: &str, body: Option<&Value>) -> Result<Value> {
        let body = body.map(Value::to_string);
        let bytes = self.send(method, path, body.as_ref().map(|text| ("application/json", text.as_bytes())))?;
        serde_json::from_slice(&bytes).with_context(|| format!("the answer to {method} {path} is not JSON"))
    }
}

/// GitHub also says it with 403.
fn rate_limit(status: u16, headers: &HeaderMap, body: &str) -> Option<Duration> {
    let seconds = |name: &str| headers.get(name)?.to_str().ok()?.parse().ok().map(Duration::from_secs);
    let until_reset = || {
        let reset =
            seconds("x-ratelimit-reset").filter(|_| seconds("x-ratelimit-remaining") == Some(Duration::ZERO))?;
        Some(reset.saturating_sub(SystemTime::UNIX_EPOCH.elapsed().ok()?) + Duration::from_secs(1))
    };
    let usual = (status == 429 || body.contains("rate limit")).then_some(USUAL_WAIT);
    seconds("retry-after").or_else(until_reset).or(usual).filter(|_| [403, 429].contains(&status))
}

/// ring builds in seconds, where aws-lc takes minutes.
#[expect(deprecated, reason = "it lacks only post-quantum key exchange, which no registry or forge requires")]
pub fn cryptography() -> CryptoProvider {
    ring::default_provider()
}

/// Every HTTP client starts here, since reqwest needs to be told who does its cryptography.
pub fn client_builder() -> reqwest::ClientBuilder {
    // It fails only if it was done before.
    let _ = cryptography().install_default();
    reqwest::Client::builder()
}

/// Making one reads the system's certificates, which most runs never need.
fn shared_client() -> Result<&'static reqwest::blocking::Client> {
    static CLIENT: LazyLock<reqwest::Result<reqwest::blocking::Client>> = LazyLock::new(|| {
        reqwest::blocking::ClientBuilder::from(client_builder())
            .user_agent(concat!("portwright/", env!("CARGO_PKG_VERSION")))
            .build()
    });
    CLIENT.as_ref().context("cannot set up HTTP")
}

pub fn basic_authorization(user: &str, password: &str) -> String {
    format!("Basic {}", BASE64_STANDARD.encode(format!("{user}:{password}")))
}

/// `text` as one part of a URL's path or query.
pub fn escaped(text: &str) -> String {
    percent_encoding::utf8_percent_encode(text, percent_encoding::NON_ALPHANUMERIC).to_string()
}
