//! The user's registry credentials, which only the proxy holds.
//!
//! Where the settings say which address a credential is for, the proxy adds it to the requests for that address. Where
//! only the build knows, as with a Gradle property, the sandbox gets a placeholder, which the proxy replaces on the way
//! to one of the user's own registries.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use hyper::HeaderMap;
use hyper::header::{AUTHORIZATION, HeaderName, HeaderValue};
use percent_encoding::percent_decode_str;
use url::Url;

use super::hosts::{self, Standing};

const PLACEHOLDER: &str = "portwright-withheld-";

struct Login {
    folder: Url,
    header: HeaderName,
    value: String,
}

#[derive(Default)]
pub(super) struct Credentials {
    logins: Vec<Login>,
    /// By the numbers in their placeholders.
    withheld: Vec<String>,
}

/// Whether a request's header is one that carries a credential.
pub(super) fn is_credential(header: &HeaderName) -> bool {
    header == AUTHORIZATION || ["token", "api", "key"].iter().any(|word| header.as_str().contains(word))
}

impl Credentials {
    pub fn add(&mut self, folder: Url, header: HeaderName, value: String) {
        self.logins.push(Login { folder, header, value });
    }

    /// Gives the placeholder.
    pub fn withhold(&mut self, secret: &str) -> String {
        self.withheld.push(secret.to_owned());
        format!("{PLACEHOLDER}{:04}", self.withheld.len() - 1)
    }

    /// Puts the credentials for `url` into the headers of a request.
    pub fn sign(&self, url: &Url, standing: Standing, headers: &mut HeaderMap) {
        // Some servers read these as steps out of the folder, though the address's own rules do not.
        let path = percent_decode_str(url.path()).decode_utf8_lossy();
        if path.split(['/', '\\', ';']).any(|part| part == "..") {
            return;
        }
        if standing == Standing::OwnRegistry {
            for (_, value) in headers.iter_mut().filter(|(name, _)| is_credential(name)) {
                let revealed = value.to_str().ok().and_then(|text| self.revealed(text));
                *value = revealed.as_deref().and_then(sensitive).unwrap_or(value.clone());
            }
        }
        let below = self.logins.iter().filter(|login| hosts::is_below(url, &login.folder));
        let nearest = below.max_by_key(|login| login.folder.path().len());
        // An index may keep its packages in another folder of the same host.
        let is_package =
            [".whl", ".whl.metadata", ".tgz"].iter().any(|end| path.ends_with(end)) || path.contains("/pypi/");
        let beside = || self.logins.iter().find(|login| is_package && login.folder.origin() == url.origin());
        let Some(Login { folder, .. }) = nearest.or_else(beside) else { return };
        // Of two for one header, the first counts.
        for login in self.logins.iter().rev().filter(|login| login.folder == *folder) {
            headers.extend(sensitive(&login.value).map(|value| (login.header.clone(), value)));
        }
    }

    /// Only a password is replaced, never a user's name, which a server may print in its answer.
    fn revealed(&self, header: &str) -> Option<String> {
        let secret = |text: &str| self.withheld.get(text.strip_prefix(PLACEHOLDER)?.parse::<usize>().ok()?);
        match header.split_once(' ') {
            Some(("Basic", encoded)) if secret(encoded).is_none() => {
                let login = String::from_utf8(BASE64_STANDARD.decode(encoded).ok()?).ok()?;
                let (user, password) = login.split_once(':')?;
                Some(crate::http::basic_authorization(user, secret(password)?))
            }
            Some((scheme, token)) => Some(format!("{scheme} {}", secret(token)?)),
            None => secret(header).cloned(),
        }
    }
}

fn sensitive(text: &str) -> Option<HeaderValue> {
    let mut value = HeaderValue::from_bytes(text.as_bytes()).ok()?;
    value.set_sensitive(true);
    Some(value)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::http::basic_authorization;

    fn signed(credentials: &Credentials, url: &str, standing: Standing, sent: Option<&str>) -> String {
        let mut headers = HeaderMap::from_iter(sent.map(|value| (AUTHORIZATION, value.parse().unwrap())));
        credentials.sign(&Url::parse(url).unwrap(), standing, &mut headers);
        headers.get(AUTHORIZATION).map_or("", |value| value.to_str().unwrap()).to_owned()
    }

    #[test]
    fn a_login_goes_only_to_its_own_folder() {
        let mut credentials = Credentials::default();
        credentials.add(Url::parse("https://forge.test/packages/npm/").unwrap(), AUTHORIZATION, "Bearer t".into());
        for (url, expected) in [
            ("https://forge.test/packages/npm/@a%2fb", "Bearer t"),
            ("https://forge.test/projects/1/npm/b-1.tgz", "Bearer t"),
            ("https://forge.test/user/keys", ""),
            ("https://forge.test/packages/npm/..%2f..%2fuser", ""),
            ("http://forge.test/packages/npm/b", ""),
            ("https://other.test/packages/npm/b-1.tgz", ""),
        ] {
            assert_eq!(signed(&credentials, url, Standing::OwnRegistry, None), expected, "{url}");
        }
    }

    #[test]
    fn a_placeholder_is_replaced_only_as_a_password_for_an_own_registry() {
        let mut credentials = Credentials::default();
        let placeholder = credentials.withhold("made-up");
        let send = |standing, sent: &str| signed(&credentials, "https://a.test/", standing, Some(sent));
        let sent = basic_authorization("ann", &placeholder);
        assert_eq!(send(Standing::OwnRegistry, &sent), basic_authorization("ann", "made-up"));
        assert_eq!(send(Standing::OwnRegistry, &format!("Bearer {placeholder}")), "Bearer made-up");
        assert_eq!([send(Standing::Allowed, &sent), send(Standing::PublicRegistry, &sent)], [sent.as_str(); 2]);
        let as_name = basic_authorization(&placeholder, "x");
        assert_eq!(send(Standing::OwnRegistry, &as_name), as_name);
    }
}
