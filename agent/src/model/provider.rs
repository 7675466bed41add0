//! Which model is meant, where it is, and what its wire format needs.

use std::net::IpAddr;
use std::str::FromStr;

use anyhow::{Context, Result};
use genai::adapter::AdapterKind;
use genai::chat::{ChatOptions, ChatRequest, ReasoningEffort};
use genai::resolver::{self, AuthData};
use genai::{ModelIden, ServiceTarget};
use reqwest::Url;
use serde::Deserialize;
use serde_json::json;

use super::{Conversation, responses};
use crate::files;
use crate::secrets::without_url_credentials;

/// Sent to a local server that needs none, since genai always sends one.
pub(super) const NO_KEY: &str = "none";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Provider {
    /// The Messages API.
    Anthropic,
    /// The Responses API.
    OpenAi,
    /// Chat completions.
    Local,
}

impl Provider {
    pub const ALL: [Self; 3] = [Self::Anthropic, Self::OpenAi, Self::Local];

    pub fn name(self) -> &'static str {
        match self {
            Self::Anthropic => "anthropic",
            Self::OpenAi => "openai",
            Self::Local => "local",
        }
    }

    fn default_model(self) -> &'static str {
        match self {
            Self::Anthropic => "claude-opus-4-7",
            Self::OpenAi => "gpt-6.2-sol",
            Self::Local => "default",
        }
    }

    /// Where its key is read from. A local server may do without.
    pub fn key_variable(self) -> &'static str {
        match self {
            Self::Anthropic => "ANTHROPIC_API_KEY",
            Self::OpenAi => "OPENAI_API_KEY",
            Self::Local => "PORTWRIGHT_LOCAL_API_KEY",
        }
    }
}

/// Written as `PROVIDER` or `PROVIDER/NAME`.
#[derive(Debug, Clone, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub struct Model {
    pub provider: Provider,
    pub name: String,
}

impl FromStr for Model {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (provider, name) = text.split_once('/').unwrap_or((text, ""));
        let known =
            || format!("write PROVIDER or PROVIDER/NAME, with {}", Provider::ALL.map(Provider::name).join(", "));
        let provider = Provider::ALL.into_iter().find(|known| known.name() == provider).ok_or_else(known)?;
        Ok(Self { provider, name: if name.is_empty() { provider.default_model() } else { name }.to_owned() })
    }
}

impl TryFrom<String> for Model {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl std::fmt::Display for Model {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}/{}", self.provider.name(), self.name)
    }
}

pub(super) struct Endpoint {
    pub model: Model,
    /// Ends in a slash.
    pub url: Url,
    pub key: String,
}

impl Endpoint {
    pub fn new(model: &Model, base_url: Option<&str>) -> Result<Self> {
        let address = match model.provider {
            Provider::Anthropic => base_url.unwrap_or("https://api.anthropic.com"),
            Provider::OpenAi => base_url.unwrap_or("https://api.openai.com"),
            Provider::Local => base_url.context("a local model needs --base-url, such as http://127.0.0.1:8080/v1")?,
        };
        let mut url =
            (Url::parse(address).ok().filter(|url| matches!(url.scheme(), "http" | "https"))).with_context(|| {
                format!("--base-url {}: expected an http or https URL", without_url_credentials(address))
            })?;
        // Anthropic's base URLs are customarily written without the version, and OpenAI's with it.
        let path = url.path().trim_end_matches('/').to_owned();
        let lacks_version = path.is_empty() || (model.provider == Provider::Anthropic && !path.ends_with("/v1"));
        url.set_path(&format!("{path}{}/", if lacks_version { "/v1" } else { "" }));

        let variable = model.provider.key_variable();
        let key = files::variable(variable).map(|key| key.trim().to_owned()).filter(|key| !key.is_empty());
        let key = key.or((model.provider == Provider::Local).then(|| NO_KEY.to_owned()));
        let key = key.with_context(|| format!("{model} needs a key; set {variable}"))?;
        anyhow::ensure!(key.bytes().all(|byte| byte.is_ascii_graphic()), "{variable} holds characters that no key has");
        Ok(Self { model: model.clone(), url, key })
    }

    pub fn is_loopback(&self) -> bool {
        let host = self.url.host_str().unwrap_or_default().trim_matches(['[', ']']);
        host == "localhost" || host.parse::<IpAddr>().is_ok_and(|address| address.is_loopback())
    }

    pub fn target(&self) -> ServiceTarget {
        let adapter = match self.model.provider {
            Provider::Anthropic => AdapterKind::Anthropic,
            Provider::OpenAi => AdapterKind::OpenAIResp,
            Provider::Local => AdapterKind::OpenAI,
        };
        // genai would read the end of `gpt-5.1-codex-max` as an effort. The options carry the whole name.
        let (_, name) = ReasoningEffort::from_model_name(&self.model.name);
        ServiceTarget {
            endpoint: resolver::Endpoint::from_owned(self.url.as_str()),
            auth: AuthData::from_single(&self.key),
            model: ModelIden::new(adapter, name),
        }
    }

    pub fn options(&self, request: &ChatRequest, most_output: u64, conversation: &Conversation) -> ChatOptions {
        let Model { provider, name } = &self.model;
        let mut body = json!({ "model": name });
        if *provider == Provider::OpenAi {
            body["input"] = responses::input(&request.messages);
        }
        // Nothing is stored at OpenAI, so reasoning must travel with the conversation. Models without any refuse this.
        if *provider == Provider::OpenAi && !name.starts_with("gpt-4") && !name.contains("-chat") {
            body["include"] = json!(["reasoning.encrypted_content"]);
        }
        if let Some(schema) = conversation.reply_schema.as_ref().filter(|_| *provider == Provider::Local) {
            let format = json!({ "name": "reply", "strict": true, "schema": schema });
            body["response_format"] = json!({ "type": "json_schema", "json_schema": format });
        }
        let mut options = ChatOptions::default().with_max_tokens(most_output as u32);
        options.prompt_cache_key = (*provider == Provider::OpenAi).then(|| conversation.cache_key());
        options.with_capture_raw_body(true).with_normalize_reasoning_content(true).with_extra_body(body)
    }
}
