//! Picks the mirrors, proxies, certificates and credentials out of the settings of the user's tools.

mod gradle;
mod java;
mod maven;
mod maven_password;
mod npm;
mod pip;
mod sources;

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::{Context, Result};
use hyper::header::AUTHORIZATION;
use percent_encoding::percent_decode_str;
use url::Url;

pub use sources::Sources;

use super::credentials::Credentials;
use super::hosts::{Hosts, Pattern};
use super::proxy::{CompanyProxy, Upstream};
use super::{Certificates, Options};
use crate::files::{self, read_if_present};
use crate::http::basic_authorization;
use crate::secrets::{Secrets, without_url_credentials};
use crate::text::regex;

const PROXY_VARIABLES: [&str; 4] = ["HTTP_PROXY", "HTTPS_PROXY", "ALL_PROXY", "NO_PROXY"];

/// What the tools in a sandbox are told. It holds no credential.
#[derive(Default, Clone)]
pub(super) struct ToolSettings {
    /// By their paths from the home.
    pub files: BTreeMap<String, String>,
    pub variables: BTreeMap<String, String>,
    pub readable: Vec<PathBuf>,
    /// The sections of `settings.xml`, less the proxies.
    pub maven: String,
}

pub(super) struct Found<'s> {
    pub hosts: Hosts,
    pub credentials: Credentials,
    pub upstream: Upstream,
    pub tools: ToolSettings,
    pub sources: Sources,
    secrets: &'s mut Secrets,
}

pub fn proxy_variables() -> impl Iterator<Item = (String, String)> {
    let names = PROXY_VARIABLES.into_iter().flat_map(|name| [name.to_owned(), name.to_lowercase()]);
    names.filter_map(|name| Some((name.clone(), files::variable(&name)?)))
}

/// Those of our own variables whose names match.
fn variables_like(pattern: &str) -> Vec<(String, String)> {
    let all =
        std::env::vars_os().filter_map(|(name, value)| Some((name.into_string().ok()?, value.into_string().ok()?)));
    let pattern = regex(pattern);
    all.filter(|(name, _)| pattern.is_match(name)).collect()
}

fn with_scheme(address: &str) -> Option<Url> {
    Url::parse(&if address.contains("://") { address.to_owned() } else { format!("http://{address}") }).ok()
}

impl<'s> Found<'s> {
    pub fn of_user(options: &Options, secrets: &'s mut Secrets) -> Result<Self> {
        let mut found = Self::new(secrets);
        found.upstream.certificates = Certificates::of_user();
        for host in options.allowed_hosts {
            found.hosts.allowed.push(Pattern::parse(host).context("--allow-host")?);
        }
        for address in options.registries {
            let is_url = Url::parse(address).is_ok_and(|url| ["http", "https"].contains(&url.scheme()));
            anyhow::ensure!(
                is_url,
                "--registry takes an http or https address, unlike `{}`",
                without_url_credentials(address)
            );
            let address = found.add_registries_in(address);
            found.sources.named.push(address);
        }
        pip::read(&mut found)?;
        npm::read(&mut found)?;
        if let Some(java) = &options.java {
            maven::read(&mut found, java.maven_settings)?;
            let earlier = found.hosts.registries.len();
            let properties = gradle::read(&mut found)?;
            found.sources.gradle = found.hosts.registries[earlier..].iter().map(Url::to_string).collect();
            java::read(&mut found, properties, java.keytool)?;
        }
        found.add_netrc()?;
        found.sources.tools = found.tools.clone();

        let proxies: Vec<_> = proxy_variables().filter(|(name, _)| !name.eq_ignore_ascii_case("NO_PROXY")).collect();
        if !proxies.is_empty() {
            found.upstream.proxy = None;
        }
        let own = found.upstream.proxy.iter().map(|proxy| proxy.url.clone());
        let proxies = proxies.iter().filter_map(|(_, address)| with_scheme(address)).chain(own);
        found.hosts.proxies = proxies.filter_map(|url| url.host_str().map(str::to_owned)).collect();
        Ok(found)
    }

    fn new(secrets: &'s mut Secrets) -> Self {
        let (hosts, credentials, upstream, tools, sources) = Default::default();
        Self { hosts, credentials, upstream, tools, sources, secrets }
    }

    /// Takes each address in `text` for a registry, with the login that it holds. Gives the text without the logins.
    fn add_registries_in(&mut self, text: &str) -> String {
        self.secrets.add_urls_in(text);
        for mut url in
            regex(r#"https?://[^\s"'<>,]+"#).find_iter(text).filter_map(|found| Url::parse(found.as_str()).ok())
        {
            let [user, password] = [url.username(), url.password().unwrap_or_default()]
                .map(|part| percent_decode_str(part).decode_utf8_lossy().into_owned());
            let _ = (url.set_username(""), url.set_password(None));
            // A Python index has its files beside its list of projects.
            let folder = regex(r"/\+?simple/?$").replace(url.path(), "/").into_owned();
            url.set_path(&folder);
            if !user.is_empty() || !password.is_empty() {
                self.add_login(url.clone(), &user, &password);
            }
            self.hosts.registries.push(url);
        }
        without_url_credentials(text)
    }

    fn add_login(&mut self, folder: Url, user: &str, password: &str) {
        self.secrets.add(password);
        self.credentials.add(folder, AUTHORIZATION, basic_authorization(user, password));
    }

    /// Gives what the sandbox gets in its place.
    fn withhold(&mut self, secret: &str) -> String {
        self.secrets.add(secret);
        self.credentials.withhold(secret)
    }

    /// The first that is found counts.
    fn add_proxy(&mut self, address: &str, login: Option<(&str, &str)>, exempt: &str) {
        let Some(mut url) = with_scheme(address) else { return };
        if let Some((user, password)) = login {
            self.secrets.add(password);
            let _ = (url.set_username(user), url.set_password(Some(&crate::http::escaped(password))));
        }
        self.secrets.add_urls_in(url.as_str());
        self.upstream.proxy.get_or_insert(CompanyProxy { url, exempt: exempt.to_owned() });
    }

    /// Only for the registries, since the rest of the file may open the user's forge.
    fn add_netrc(&mut self) -> Result<()> {
        let file = files::variable("NETRC").map_or(files::home().join(".netrc"), PathBuf::from);
        let text = read_if_present(file)?.unwrap_or_default();
        for entry in regex(r"machine\s+(\S+)((?:\s+(?:login|password|account)\s+\S+)+)").captures_iter(&text) {
            let words: Vec<_> = entry[2].split_whitespace().collect();
            let field =
                |name| words.chunks(2).find(|pair| pair[0] == name).map_or("", |pair| pair[1].trim_matches('"'));
            let served = self.hosts.registries.iter().filter(|registry| registry.host_str() == Some(&entry[1]));
            for registry in served.cloned().collect::<Vec<_>>() {
                self.add_login(registry, field("login"), field("password"));
            }
        }
        Ok(())
    }
}

#[cfg(test)]
impl Found<'_> {
    /// The `Authorization` that a request for `address` leaves with.
    fn login_for(&self, address: &str) -> String {
        let (url, mut headers) = (Url::parse(address).unwrap(), hyper::HeaderMap::new());
        self.credentials.sign(&url, self.hosts.standing(&url), &mut headers);
        headers.get(AUTHORIZATION).map_or("", |value| value.to_str().unwrap()).to_owned()
    }
}
