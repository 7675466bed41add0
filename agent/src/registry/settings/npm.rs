//! The user's `.npmrc`, which pnpm and Yarn 1 read too.

use std::collections::BTreeMap;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use hyper::header::AUTHORIZATION;
use url::Url;

use super::Found;
use crate::files::{self, read_lossy};
use crate::registry::hosts::{self, Pattern};
use crate::text::regex;

pub(super) fn read(found: &mut Found) -> anyhow::Result<()> {
    let variable = |name: &str| files::variable(name).or_else(|| files::variable(&name.to_uppercase()));
    let file = variable("npm_config_userconfig").map_or(files::home().join(".npmrc"), Into::into);
    let mut text = files::read_if_present(file)?.unwrap_or_default();
    text.extend(variable("npm_config_registry").map(|registry| format!("\nregistry={registry}")));
    take(found, &text, files::variable);
    Ok(())
}

fn take(found: &mut Found, text: &str, variable: impl Fn(&str) -> Option<String>) {
    let reference = regex(r"\$\{(\w+)\??\}");
    let entry = |(name, value): (&str, &str)| {
        let value = value.trim().trim_matches('"');
        let value = reference.replace_all(value, |named: &regex::Captures| variable(&named[1]).unwrap_or_default());
        (name.trim().to_owned(), value.into_owned())
    };
    let lines = text.trim_start_matches('\u{feff}').lines();
    let entries: BTreeMap<_, _> = lines.filter_map(|line| line.split_once('=')).map(entry).collect();
    let get = |name: &str| entries.get(name).map(String::as_str);

    let (names_registry, earlier) = (regex(r"^(@[\w.-]+:)?registry$"), found.hosts.registries.len());
    let mut kept = String::new();
    for (name, address) in entries.iter().filter(|(name, _)| names_registry.is_match(name)) {
        let address = found.add_registries_in(address);
        kept += &format!("{name}={address}\n");
        if name == "registry" {
            // Later versions of Yarn read no `.npmrc`.
            let variables = &mut found.tools.variables;
            variables.insert("YARN_NPM_REGISTRY_SERVER".to_owned(), address.trim_end_matches('/').to_owned());
            let plain = Url::parse(&address).ok().filter(|url| url.scheme() == "http");
            let host = plain.and_then(|url| url.host_str().map(str::to_owned));
            variables.extend(host.map(|host| ("YARN_UNSAFE_HTTP_WHITELIST".to_owned(), host)));
        }
    }
    found.tools.files.insert(".npmrc".to_owned(), kept);

    for (name, secret) in &entries {
        let Some((place, field)) = name.rsplit_once(':').filter(|_| name.starts_with("//")) else { continue };
        let login = match field {
            "_authToken" => format!("Bearer {secret}"),
            "_auth" => format!("Basic {secret}"),
            "_password" => {
                let password =
                    String::from_utf8_lossy(&BASE64_STANDARD.decode(secret).unwrap_or_default()).into_owned();
                found.secrets.add(&password);
                crate::http::basic_authorization(get(&format!("{place}:username")).unwrap_or_default(), &password)
            }
            _ => continue,
        };
        found.secrets.add(secret);
        // The entry names no scheme. It goes out unencrypted only where the user's settings say so.
        let is_meant = |url: &Url| {
            let is_named = found.hosts.registries.iter().any(|registry| registry.origin() == url.origin());
            url.scheme() == "https" || is_named || hosts::is_loopback(url)
        };
        let folders = ["https:", "http:"].iter().filter_map(|scheme| Url::parse(&format!("{scheme}{place}")).ok());
        for folder in folders.filter(is_meant).collect::<Vec<_>>() {
            found.credentials.add(folder.clone(), AUTHORIZATION, login.clone());
            found.hosts.registries.push(folder);
        }
    }

    if get("strict-ssl") == Some("false") {
        let origins = found.hosts.registries[earlier..].iter().map(|registry| registry.origin().ascii_serialization());
        found.upstream.unchecked.extend(origins.filter_map(|origin| Pattern::parse(&origin).ok()));
    }
    get("cafile").and_then(read_lossy).inspect(|bundle| found.upstream.certificates.add_pem(bundle));
    let proxy = get("https-proxy").or(get("proxy")).filter(|address| address.contains(':'));
    proxy.inspect(|address| found.add_proxy(address, None, get("noproxy").unwrap_or_default()));
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::secrets::Secrets;

    #[test]
    fn the_sandbox_gets_the_registries_and_the_proxy_their_tokens() {
        let text =
            "registry = https://mirror.test/\nscript-shell=/bin/other\n; proxy=old\n//mirror.test/:_authToken=${KEY}\n";
        let mut secrets = Secrets::default();
        let mut found = Found::new(&mut secrets);
        take(&mut found, text, |name| (name == "KEY").then(|| "made-up-token".to_owned()));
        assert_eq!(found.tools.files[".npmrc"], "registry=https://mirror.test/\n");
        assert_eq!(found.login_for("https://mirror.test/left-pad"), "Bearer made-up-token");
        assert_eq!(found.login_for("http://mirror.test/left-pad"), "");
        assert_eq!(secrets.mask("sent made-up-token"), "sent ***");
    }
}
