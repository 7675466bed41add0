//! The few HTTP calls that we make ourselves, through the user's proxy and with the user's certificates.

use std::time::Duration;

use anyhow::{Context, Result};
use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde_json::Value;
use ureq::tls::{RootCerts, TlsConfig};

use crate::secrets::without_url_credentials;

const TIMEOUT: Duration = Duration::from_secs(60);
const LARGEST_BODY: u64 = 4 << 30;
const SHOWN_BODY: usize = 300;

#[derive(Clone)]
pub struct Client {
    agent: ureq::Agent,
    base: String,
    headers: Vec<(String, String)>,
}

impl Client {
    pub fn new(base: &str, headers: Vec<(String, String)>) -> Self {
        Self::waiting(base, headers, TIMEOUT)
    }

    pub fn waiting(base: &str, headers: Vec<(String, String)>, timeout: Duration) -> Self {
        let config = ureq::Agent::config_builder()
            .tls_config(TlsConfig::builder().root_certs(RootCerts::PlatformVerifier).build())
            .timeout_global(Some(timeout))
            .http_status_as_error(false)
            .user_agent(concat!("portwright/", env!("CARGO_PKG_VERSION")));
        Self { agent: config.build().into(), base: base.trim_end_matches('/').to_owned(), headers }
    }

    /// The body of a successful answer. Any other is an error that quotes it.
    pub fn send(&self, method: &str, path: &str, body: Option<(&str, &[u8])>) -> Result<Vec<u8>> {
        let url = format!("{}{path}", self.base);
        let call = format!("{method} {}", without_url_credentials(&url));
        let request = ureq::http::Request::builder().method(method).uri(&url);
        let request = self.headers.iter().fold(request, |request, (name, value)| request.header(name, value));
        let answer = match body {
            Some((kind, bytes)) => request.header("Content-Type", kind).body(bytes).map(|made| self.agent.run(made)),
            None => request.body(()).map(|made| self.agent.run(made)),
        };
        let mut answer = answer.with_context(|| format!("{call} is malformed"))?.with_context(|| call.clone())?;
        let bytes = answer.body_mut().with_config().limit(LARGEST_BODY).read_to_vec().with_context(|| call.clone())?;
        let shown = String::from_utf8_lossy(&bytes[..bytes.len().min(SHOWN_BODY)]);
        anyhow::ensure!(answer.status().is_success(), "{call} was answered with {}: {}", answer.status(), shown.trim());
        Ok(bytes)
    }

    pub fn json(&self, method: &str, path: &str, body: Option<&Value>) -> Result<Value> {
        let body = body.map(Value::to_string);
        let bytes = self.send(method, path, body.as_ref().map(|text| ("application/json", text.as_bytes())))?;
        serde_json::from_slice(&bytes).with_context(|| format!("the answer to {method} {path} is not JSON"))
    }
}

pub fn basic_authorization(user: &str, password: &str) -> String {
    format!("Basic {}", BASE64_STANDARD.encode(format!("{user}:{password}")))
}

/// `text` as one part of a URL's path or query.
pub fn escaped(text: &str) -> String {
    percent_encoding::utf8_percent_encode(text, percent_encoding::NON_ALPHANUMERIC).to_string()
}
