//! What a remote's address says of its forge.

use std::str::FromStr;

use serde::Deserialize;

use super::{github, gitlab};
use crate::secrets::without_url_credentials;
use crate::text::regex;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, schemars::JsonSchema)]
#[schemars(rename = "Forge")]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Github,
    Gitlab,
    #[serde(alias = "forgejo")]
    Gitea,
}

impl FromStr for Kind {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        toml::Value::from(name).try_into().map_err(|_| "the forges are github, gitlab, gitea and forgejo")
    }
}

impl Kind {
    /// The variables that may hold its token.
    pub(super) fn token_names(self) -> &'static [&'static str] {
        match self {
            Self::Github => &["GITHUB_TOKEN", "GH_TOKEN"],
            Self::Gitlab => &["GITLAB_TOKEN"],
            Self::Gitea => &["GITEA_TOKEN", "FORGEJO_TOKEN"],
        }
    }
}

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Remote {
    /// Such as `https://github.com`. It is empty for a folder.
    pub origin: String,
    /// It has at least two parts.
    pub path: String,
}

impl Remote {
    pub fn parse(remote: &str) -> Option<Self> {
        let remote = without_url_credentials(remote);
        let address = remote.trim_end_matches('/').trim_end_matches(".git");
        let over_http = regex(r"^(https?://)(?:[^@/]+@)?([^/]+)/(.+)$").captures(address);
        let over_ssh = regex(r"^(?:(?:ssh|git)://(?:[^@/]+@)?([\w.-]+)(?::\d*)?/|(?:[^@/]+@)?([\w.-]+):)(/?[^/].*)$");
        let (origin, path) = match (over_http, over_ssh.captures(address)) {
            (Some(found), _) => (format!("{}{}", &found[1], &found[2]), found[3].to_owned()),
            (_, Some(found)) => (format!("https://{}", found.get(1).or(found.get(2))?.as_str()), found[3].to_owned()),
            _ => (String::new(), address.to_owned()),
        };
        // The first two serve SSH on port 443.
        let origin = match &*origin.to_lowercase() {
            "https://ssh.github.com" | "https://www.github.com" => "https://github.com".to_owned(),
            "https://altssh.gitlab.com" => gitlab::SITE.to_owned(),
            other => other.to_owned(),
        };
        let path = path.trim_start_matches('/');
        path.contains('/').then(|| Self { origin, path: path.to_owned() })
    }

    /// Known only for the hosts that GitHub and GitLab run themselves.
    pub fn kind(&self) -> Option<Kind> {
        github::is_hosted(&self.origin)
            .then_some(Kind::Github)
            .or((self.origin == gitlab::SITE).then_some(Kind::Gitlab))
    }

    /// The root of the API, and the repository's name in it. `api` is the root if the user has named it.
    pub fn place(&self, kind: Kind, api: Option<&str>) -> Option<(String, String)> {
        let parts: Vec<_> = self.path.split('/').collect();
        let own = self.origin.split_once("://").map(|(_, host)| host);
        let of_api = api
            .and_then(|api| api.split_once("://")?.1.strip_prefix(own?)?.trim_end_matches('/').strip_suffix("/api/v4"));
        // A forge may be served below a path. GitLab's names have any number of parts, so there only `api` can tell.
        let (prefix, name) = parts.split_at(match (kind, of_api) {
            (Kind::Gitlab, Some(prefix)) if format!("/{}", self.path).starts_with(&format!("{prefix}/")) => {
                prefix.matches('/').count()
            }
            (Kind::Gitlab, _) if !self.origin.is_empty() => 0,
            _ => parts.len() - 2,
        });
        let site = [&[&*self.origin], prefix].concat().join("/");
        let usual = (!self.origin.is_empty()).then(|| match kind {
            Kind::Github => github::api_of(&site),
            Kind::Gitlab => format!("{site}/api/v4"),
            Kind::Gitea => format!("{site}/api/v1"),
        });
        Some((api.map(str::to_owned).or(usual)?, name.join("/")))
    }
}
