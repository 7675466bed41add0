//! What a step asked the proxy for and did not get.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::time::{Duration, Instant};

use url::{Origin, Url};

/// A command can ask without end.
const MOST_NOTED: usize = 100_000;
/// Old builds name repositories that are long gone, and ask each for every file. A host may also come back.
const RETRY_AFTER: Duration = Duration::from_secs(20);

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    /// The user has not allowed the host.
    HostRefused,
    /// The host is allowed, but only in a step in which no test runs.
    Deferred,
    /// The host answered 401 or 403.
    Denied,
    /// A registry did not answer, or answered with an error of its own.
    RegistryDown,
    /// The same of another host.
    HostDown,
}

#[derive(Debug, Clone)]
pub struct Trouble {
    pub kind: Kind,
    /// With its port, if that is not the usual one.
    pub host: String,
    pub message: String,
}

impl Trouble {
    /// Whether the same request may be answered another time.
    pub fn is_outage(&self) -> bool {
        matches!(self.kind, Kind::Denied | Kind::RegistryDown | Kind::HostDown)
    }
}

#[derive(Default)]
pub(super) struct Troubles {
    /// Tools try several registries for one file, so a failure counts only if none of them gave it.
    served: HashSet<String>,
    failed: BTreeMap<(String, Kind, String), String>,
    /// The origins to which no connection could be made, and when.
    unreachable: HashMap<Origin, (Instant, Trouble)>,
}

/// The end of the path, which is the same in every registry.
fn subject(url: &Url) -> String {
    let parts = url.path().rsplit('/').filter(|part| !part.is_empty());
    parts.take(2).collect::<Vec<_>>().join("/")
}

impl Troubles {
    pub fn served(&mut self, url: &Url) {
        if self.served.len() < MOST_NOTED {
            self.served.insert(subject(url));
        }
    }

    pub fn failed(&mut self, url: &Url, Trouble { kind, host, message }: Trouble) {
        let is_checksum = [".sha1", ".md5", ".sha256", ".sha512"].iter().any(|end| url.path().ends_with(end));
        if !is_checksum && self.failed.len() < MOST_NOTED {
            self.failed.insert((subject(url), kind, host), message);
        }
    }

    pub fn could_not_reach(&mut self, url: &Url, trouble: Trouble) {
        if self.unreachable.len() < MOST_NOTED {
            self.unreachable.insert(url.origin(), (Instant::now(), trouble));
        }
    }

    /// The trouble of a host that has just failed to connect, so that it is not waited for again.
    pub fn unreachable(&self, url: &Url) -> Option<Trouble> {
        let (when, trouble) = self.unreachable.get(&url.origin())?;
        (when.elapsed() < RETRY_AFTER).then(|| trouble.clone())
    }

    /// For a file that was counted as served when its answer began.
    pub fn broke_off(&mut self, url: &Url, trouble: Trouble) {
        self.served.remove(&subject(url));
        self.failed(url, trouble);
    }

    /// One for each kind and host.
    pub fn open(&self) -> Vec<Trouble> {
        let open = self.failed.iter().filter(|((subject, ..), _)| !self.served.contains(subject));
        let distinct: BTreeMap<_, _> = open.map(|((_, kind, host), message)| ((*kind, host), message)).collect();
        let trouble = |((kind, host), message): ((Kind, &String), &String)| Trouble {
            kind,
            host: host.clone(),
            message: message.clone(),
        };
        distinct.into_iter().map(trouble).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_host_that_failed_to_connect_is_not_asked_again() {
        let (mut troubles, url) = (Troubles::default(), |text| Url::parse(text).unwrap());
        let outage = Trouble { kind: Kind::HostDown, host: "gone.example".into(), message: String::new() };
        troubles.could_not_reach(&url("https://gone.example/a.pom"), outage);
        assert!(troubles.unreachable(&url("https://gone.example/b.pom")).is_some());
        assert!(troubles.unreachable(&url("https://there.example/a.pom")).is_none());
    }
}
