//! The proxy's own requests: through the company's proxy, with the user's certificates, and to no private address.

use std::sync::{Arc, OnceLock};
use std::time::Duration;

use anyhow::Result;
use reqwest::dns::{Addrs, Name, Resolve, Resolving};
use reqwest::{Certificate, Client, NoProxy, Proxy, redirect};
use url::Url;

use crate::registry::Certificates;
use crate::registry::hosts::{self, Hosts, Pattern};

const CONNECT_TIME: Duration = Duration::from_secs(20);
const SILENT_TIME: Duration = Duration::from_secs(120);

#[derive(Debug, thiserror::Error)]
#[error("it has a private address")]
pub(super) struct PrivateAddress;

/// A company's proxy from a tool's settings. The usual variables come first.
pub struct CompanyProxy {
    pub url: Url,
    /// Separated by commas or bars.
    pub exempt: String,
}

#[derive(Default)]
pub struct Upstream {
    pub proxy: Option<CompanyProxy>,
    pub certificates: Certificates,
    /// The hosts whose certificates the user has told a tool not to check.
    pub unchecked: Vec<Pattern>,
    /// Making one reads the system's certificates, which a run with all its downloads at hand never needs.
    clients: [OnceLock<Client>; 2],
}

/// It checks the very addresses that are then connected to, so a name cannot change its answer in between.
struct PublicOnly(Arc<Hosts>);

impl Resolve for PublicOnly {
    fn resolve(&self, name: Name) -> Resolving {
        let may_be_private = self.0.may_be_private(name.as_str());
        Box::pin(async move {
            let addresses: Vec<_> = tokio::net::lookup_host((name.as_str(), 0)).await?.collect();
            if !may_be_private && !addresses.iter().all(|address| hosts::is_public(address.ip())) {
                return Err(PrivateAddress.into());
            }
            Ok(Box::new(addresses.into_iter()) as Addrs)
        })
    }
}

impl Upstream {
    pub(super) fn client(&self, url: &Url, hosts: &Arc<Hosts>) -> Result<&Client> {
        let is_unchecked = self.unchecked.iter().any(|host| host.matches(url));
        let slot = &self.clients[usize::from(is_unchecked)];
        if let Some(client) = slot.get() {
            return Ok(client);
        }
        let certificates = self.certificates.der().filter_map(|der| Certificate::from_der(der).ok());
        let mut builder = crate::http::client_builder()
            .redirect(redirect::Policy::none())
            .connect_timeout(CONNECT_TIME)
            .read_timeout(SILENT_TIME)
            .dns_resolver(Arc::new(PublicOnly(hosts.clone())))
            .tls_certs_merge(certificates)
            .tls_danger_accept_invalid_certs(is_unchecked);
        if let Some(CompanyProxy { url, exempt }) = &self.proxy {
            let exempt = format!("localhost,127.0.0.0/8,{}", exempt.replace('|', ",").replace("*.", ""));
            builder = builder.proxy(Proxy::all(url.clone())?.no_proxy(NoProxy::from_string(&exempt)));
        }
        let client = builder.build()?;
        Ok(slot.get_or_init(|| client))
    }
}
