//! Tells the tools of a step where their registries are, and how to reach them.

use std::path::Path;

use anyhow::Result;

use super::certificates::CERTIFICATE_VARIABLES;
use super::{Registries, hosts, proxy_variables};
use crate::files::{self, text_of};
use crate::host::sandbox::Job;
use crate::secrets::without_url_credentials;

const TRUST_STORE: &str = "certificates.jks";
const BUNDLE: &str = "certificates.pem";
/// npm's and Yarn's own variables outrank a proxy that the project's files name.
const PROXY_VARIABLES: [&str; 8] = [
    "HTTP_PROXY",
    "HTTPS_PROXY",
    "http_proxy",
    "https_proxy",
    "npm_config_proxy",
    "npm_config_https_proxy",
    "YARN_HTTP_PROXY",
    "YARN_HTTPS_PROXY",
];
/// The proxy speaks only HTTP, which these forges serve too.
const FORGES: [&str; 4] = ["github.com", "gitlab.com", "bitbucket.org", "codeberg.org"];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Route {
    Offline,
    /// Every program goes through the proxy at this port of the command's loopback.
    Proxy(u16),
    /// Only the build tools do. The tests that they start must find their own servers, and not our proxy.
    ProxyForBuildTools(u16),
    /// The sandbox is on another machine, and has a network of its own.
    Direct,
}

impl Registries {
    /// Options that make a JVM trust the proxy and the user's certificates.
    pub fn java_options(&self, home: &Path) -> [String; 2] {
        let store = format!("-Djavax.net.ssl.trustStore={}", home.join(TRUST_STORE).display());
        [store, "-Djavax.net.ssl.trustStoreType=JKS".to_owned()]
    }

    /// Writes the tools' settings into an empty home, and adds their variables to the job.
    pub fn lay_out(&self, home: &Path, route: Route, job: &mut Job) -> Result<()> {
        let mut written = self.tools.files.clone();
        job.variables.extend(self.tools.variables.clone());
        job.readable.extend(self.tools.readable.iter().cloned());
        files::write(&home.join(TRUST_STORE), self.trusted.java_key_store())?;
        if route != Route::Offline {
            written.insert(BUNDLE.to_owned(), self.trusted.pem());
            job.variables.extend(CERTIFICATE_VARIABLES.map(|name| (name.to_owned(), text_of(&home.join(BUNDLE)))));
        }
        let mut maven = self.tools.maven.clone();
        match route {
            Route::Offline => maven += "<offline>true</offline>",
            Route::Direct => {
                job.variables.extend(proxy_variables().map(|(name, value)| (name, without_url_credentials(&value))));
            }
            Route::Proxy(port) | Route::ProxyForBuildTools(port) => {
                let address = format!("http://127.0.0.1:{port}");
                let proxy = |scheme| {
                    format!(
                        "<proxy><id>{scheme}</id><protocol>{scheme}</protocol><host>127.0.0.1</host><port>{port}</port></proxy>"
                    )
                };
                maven += &format!("<proxies>{}{}</proxies>", proxy("http"), proxy("https"));
                for name in ["MAVEN_OPTS", "GRADLE_OPTS"] {
                    *job.variables.entry(name.to_owned()).or_default() += &java_proxy_options(port);
                }
                *written.entry(".npmrc".to_owned()).or_default() +=
                    &format!("proxy={address}\nhttps-proxy={address}\n");
                if route == Route::Proxy(port) {
                    job.variables.extend(PROXY_VARIABLES.map(|name| (name.to_owned(), address.clone())));
                    written.insert(".gitconfig".to_owned(), FORGES.map(over_https).concat());
                } else {
                    written.extend(self.for_wrapper_scripts(&address, home));
                }
            }
        }
        written.insert(".m2/settings.xml".to_owned(), format!("<settings>{maven}</settings>"));
        written.iter().try_for_each(|(path, text)| files::write(&home.join(path), text))
    }

    /// Maven's wrapper may download with curl or wget.
    fn for_wrapper_scripts(&self, proxy: &str, home: &Path) -> [(String, String); 2] {
        let has_local_registry = self.proxy.hosts.registries.iter().any(hosts::is_loopback);
        let (exempt, bundle) = (if has_local_registry { "" } else { "localhost,127.0.0.1" }, home.join(BUNDLE));
        let wget = format!(
            "http_proxy={proxy}\nhttps_proxy={proxy}\nno_proxy={exempt}\nca_certificate={}\n",
            bundle.display()
        );
        [(".curlrc".to_owned(), format!("proxy={proxy}\nnoproxy=\"{exempt}\"\n")), (".wgetrc".to_owned(), wget)]
    }
}

/// With no host exempt, since a registry on the user's loopback is behind the proxy too.
fn java_proxy_options(port: u16) -> String {
    let options =
        ["http", "https"].map(|scheme| format!(" -D{scheme}.proxyHost=127.0.0.1 -D{scheme}.proxyPort={port}"));
    options.concat() + " -Dhttp.nonProxyHosts= -Daether.connector.http.useSystemProperties=true"
}

fn over_https(forge: &str) -> String {
    format!(
        "[url \"https://{forge}/\"]\ninsteadOf = git://{forge}/\ninsteadOf = ssh://git@{forge}/\ninsteadOf = git@{forge}:\n"
    )
}
