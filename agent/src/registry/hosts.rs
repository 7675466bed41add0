//! Which hosts a command may read through the proxy.

use std::net::{IpAddr, Ipv4Addr};
use std::sync::LazyLock;

use anyhow::{Context, Result};
use url::{Host, Url};

/// The public registries, and the public forges.
static PUBLIC: LazyLock<[Vec<Pattern>; 2]> = LazyLock::new(|| {
    let (registries, forges) = include_str!("public_hosts.txt").split_once("[forges]").expect("it has both lists");
    let is_host = |line: &&str| !line.is_empty() && !line.starts_with(['#', '[']);
    let pattern = |line| Pattern::parse(line).expect("the list is fixed");
    [registries, forges].map(|list| list.lines().filter(is_host).map(pattern).collect())
});

/// How much a step may read.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Reach {
    /// For a step in which tests run.
    Registries,
    /// Also the forges, and the hosts that the user has allowed.
    AllowedHosts,
    /// For a step that has the network anyway.
    Anything,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Standing {
    /// The user's settings name it as a registry. Only such a host is sent credentials.
    OwnRegistry,
    PublicRegistry,
    Allowed,
    Unknown,
}

impl Standing {
    pub fn is_registry(self) -> bool {
        matches!(self, Self::OwnRegistry | Self::PublicRegistry)
    }

    pub fn is_within(self, reach: Reach) -> bool {
        self.is_registry() || reach == Reach::Anything || (self == Self::Allowed && reach == Reach::AllowedHosts)
    }
}

/// `HOST`, `*.DOMAIN` or `*`, each with the usual ports or with `:PORT`.
#[derive(Debug, Clone)]
pub struct Pattern {
    name: String,
    port: Option<u16>,
}

impl Pattern {
    pub fn parse(text: &str) -> Result<Self> {
        let address = if text.contains("://") { text.to_owned() } else { format!("https://{text}") };
        let url = Url::parse(&address).ok().filter(|url| url.path() == "/");
        let has_no_inner_star = |name: &&str| *name == "*" || !name.trim_start_matches("*.").contains('*');
        let name = url.as_ref().and_then(Url::host_str).filter(has_no_inner_star);
        let name = name.with_context(|| format!("`{text}` is not a host; write HOST, HOST:PORT, *.DOMAIN or *"))?;
        Ok(Self { name: name.to_owned(), port: url.as_ref().and_then(Url::port) })
    }

    fn names(&self, host: &str) -> bool {
        self.name.strip_prefix('*').map_or(self.name == host, |end| !end.is_empty() && host.ends_with(end))
    }

    pub(super) fn matches(&self, url: &Url) -> bool {
        let has_port = self.port.map_or(url.port().is_none(), |port| url.port_or_known_default() == Some(port));
        has_port && (self.name == "*" || url.host_str().is_some_and(|host| self.names(host)))
    }
}

#[derive(Debug, Default)]
pub(super) struct Hosts {
    pub registries: Vec<Url>,
    pub allowed: Vec<Pattern>,
    /// The company's proxies. No command may read them, but we connect to them.
    pub proxies: Vec<String>,
}

impl Hosts {
    pub fn standing(&self, url: &Url) -> Standing {
        let [is_public_registry, is_forge] = PUBLIC.each_ref().map(|list| list.iter().any(|host| host.matches(url)));
        // A forge's registry is a small part of it.
        let serves =
            |registry: &Url| if is_forge { is_below(url, registry) } else { registry.origin() == url.origin() };
        if is_public_registry {
            Standing::PublicRegistry
        } else if self.registries.iter().any(serves) {
            Standing::OwnRegistry
        } else if is_forge || self.allowed.iter().any(|host| host.matches(url)) {
            Standing::Allowed
        } else {
            Standing::Unknown
        }
    }

    /// Whether the user or our list names this host, which may then have any address: companies resolve the public
    /// registries to caches of their own. A host that only `*` or a redirect leads to must have a public one.
    pub fn may_be_private(&self, host: &str) -> bool {
        PUBLIC.iter().flatten().chain(&self.allowed).any(|pattern| pattern.names(host))
            || self.registries.iter().any(|registry| registry.host_str() == Some(host))
            || self.proxies.iter().any(|proxy| proxy == host)
    }

    /// Whether a redirect or `*` must not lead here, as far as the address shows before its name is resolved.
    pub fn is_out_of_bounds(&self, url: &Url) -> bool {
        let host = url.host_str().unwrap_or_default();
        let is_named = self.standing(url).is_registry()
            || PUBLIC[1].iter().chain(&self.allowed).any(|pattern| pattern.names(host) && pattern.matches(url));
        // Naming one port of a host opens no other.
        !is_named && (self.may_be_private(host) || is_private_literal(url))
    }
}

pub(super) fn is_below(url: &Url, folder: &Url) -> bool {
    let rest = url.path().strip_prefix(folder.path().trim_end_matches('/'));
    url.origin() == folder.origin() && rest.is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
}

pub(super) fn is_loopback(url: &Url) -> bool {
    literal_address(url).map_or(url.host_str() == Some("localhost"), |address| address.is_loopback())
}

fn is_private_literal(url: &Url) -> bool {
    is_loopback(url) || literal_address(url).is_some_and(|address| !is_public(address))
}

fn literal_address(url: &Url) -> Option<IpAddr> {
    match url.host()? {
        Host::Ipv4(address) => Some(address.into()),
        Host::Ipv6(address) => Some(address.into()),
        Host::Domain(_) => None,
    }
}

/// Whether an address is on the internet, and not on this machine or a private network.
pub(super) fn is_public(address: IpAddr) -> bool {
    let embedded = |high: u16, low: u16| Ipv4Addr::from(u32::from(high) << 16 | u32::from(low)).into();
    match address.to_canonical() {
        IpAddr::V4(address) => {
            let is_reserved =
                matches!(address.octets(), [0 | 224.., ..] | [100, 64..128, ..] | [192, 0, 0, _] | [198, 18 | 19, ..]);
            !(is_reserved || address.is_private() || address.is_loopback() || address.is_link_local())
        }
        IpAddr::V6(address) => match address.segments() {
            // NAT64 and 6to4 carry an address of version 4.
            [0x64, 0xff9b, 0, 0, 0, 0, high, low] | [0x2002, high, low, ..] => is_public(embedded(high, low)),
            [0x2001, 0, ..] => false,
            [first, ..] => (0x2000..0x4000).contains(&first),
        },
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn url(text: &str) -> Url {
        Url::parse(text).unwrap()
    }

    fn hosts(registries: &[&str], allowed: &[&str]) -> Hosts {
        let allowed = allowed.iter().map(|host| Pattern::parse(host).unwrap()).collect();
        Hosts { registries: registries.iter().copied().map(url).collect(), allowed, proxies: Vec::new() }
    }

    #[test]
    fn only_addresses_on_the_internet_are_public() {
        let private = "0.0.0.0 10.1.2.3 100.64.0.1 127.9.9.9 169.254.1.1 172.16.0.1 192.168.1.1 198.18.0.1 224.0.0.1 \
                       255.255.255.255 :: ::1 ::ffff:10.0.0.1 64:ff9b::a00:1 2002:7f00:1:: fc00::1 fe80::1 ff02::1";
        for address in private.split_whitespace() {
            assert!(!is_public(address.parse().unwrap()), "{address}");
        }
        for address in ["172.32.0.1", "100.128.0.1", "203.0.113.7", "2001:db8::1", "64:ff9b::cb00:7107"] {
            assert!(is_public(address.parse().unwrap()), "{address}");
        }
    }

    #[test]
    fn a_host_is_known_by_its_whole_name_and_its_port() {
        let hosts = hosts(&["http://127.0.0.1:8081/maven", "https://gitlab.com/api/v4/groups/7/"], &["*.corp.test"]);
        for (address, standing) in [
            ("http://127.0.0.1:8081/other", Standing::OwnRegistry),
            ("http://127.0.0.1:5432/", Standing::Unknown),
            ("https://gitlab.com/api/v4/groups/7/-/packages", Standing::OwnRegistry),
            ("https://gitlab.com/api/v4/groups/70", Standing::Allowed),
            ("https://services.gradle.org/", Standing::PublicRegistry),
            ("https://git.corp.test/a.git", Standing::Allowed),
            ("https://git.corp.test:8443/", Standing::Unknown),
            ("https://notcorp.test/", Standing::Unknown),
            ("https://github.com.example.test/", Standing::Unknown),
            ("https://github.com@example.test/", Standing::Unknown),
        ] {
            assert_eq!(hosts.standing(&url(address)), standing, "{address}");
        }
        assert!(!Standing::Allowed.is_within(Reach::Registries) && Standing::Allowed.is_within(Reach::AllowedHosts));
    }

    #[test]
    fn neither_a_star_nor_a_redirect_opens_a_private_address() {
        let hosts = hosts(&["http://nexus.test:8081/"], &["*", "10.0.0.5"]);
        for address in
            ["http://127.1/", "http://0x7f000001/", "http://[::1]/", "http://localhost/", "http://nexus.test:22/"]
        {
            assert!(hosts.is_out_of_bounds(&url(address)), "{address}");
        }
        for address in ["http://10.0.0.5/", "http://nexus.test:8081/a", "https://storage.test/"] {
            assert!(!hosts.is_out_of_bounds(&url(address)), "{address}");
        }
        assert!(!hosts.may_be_private("storage.test"));
    }
}
