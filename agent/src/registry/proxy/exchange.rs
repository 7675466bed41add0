//! Answers one request of a command: with a refusal, from the store, or from the host.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::Read;
use std::sync::Arc;

use http_body_util::combinators::BoxBody;
use http_body_util::{BodyExt, Full, Limited};
use hyper::body::{Body, Bytes};
use hyper::ext::ReasonPhrase;
use hyper::header::{self, HeaderMap};
use hyper::{Method, Request, Response, StatusCode};
use url::{Position, Url};

use super::body::Pieces;
use super::troubles::{Kind, Trouble};
use super::upstream::PrivateAddress;
use super::{Reach, Visit};
use crate::registry::credentials::is_credential;
use crate::registry::hosts::Standing;
use crate::registry::store::{self, Answer, Store};

pub(super) type Reply = Response<BoxBody<Bytes, std::io::Error>>;

/// A command's, or the empty one of our own request.
pub(super) trait RequestBody: Body<Error: std::error::Error + Send + Sync + 'static> {}

impl<B: Body<Error: std::error::Error + Send + Sync + 'static>> RequestBody for B {}

/// All others are dropped, since a header such as `X-HTTP-Method-Override` can turn a read into a write.
const PASSED_ON: [&str; 7] =
    ["accept", "accept-encoding", "content-encoding", "content-type", "git-protocol", "range", "user-agent"];
/// Cookies are not among them: a session's cookie is as good as the password.
const PASSED_BACK: [&str; 13] = [
    "accept-ranges",
    "content-disposition",
    "content-encoding",
    "content-length",
    "content-range",
    "content-type",
    "last-modified",
    "location",
    "retry-after",
    "www-authenticate",
    "x-checksum-md5",
    "x-checksum-sha1",
    "x-checksum-sha256",
];
const RELEASED_FILES: [&str; 16] = [
    ".jar",
    ".pom",
    ".module",
    ".war",
    ".aar",
    ".exe",
    ".sha1",
    ".sha256",
    ".sha512",
    ".md5",
    ".whl",
    ".metadata",
    ".tgz",
    ".tar.gz",
    ".tar.bz2",
    ".zip",
];
const MOST_REDIRECTS: usize = 8;
/// Of the list of commits that git asks for.
const LARGEST_REQUEST: usize = 8 << 20;
const CHUNK: u64 = 256 << 10;

/// Whether the address is of a file that never changes once it is published.
fn is_released(url: &Url) -> bool {
    let path = url.path().to_lowercase();
    let can_change = ["snapshot", "maven-metadata", "latest", "/archive/"].iter().any(|word| path.contains(word));
    let has_version = path.rsplit('/').next().is_some_and(|name| name.contains(|letter: char| letter.is_ascii_digit()));
    url.query().is_none() && has_version && !can_change && RELEASED_FILES.iter().any(|end| path.ends_with(end))
}

fn host_of(url: &Url) -> String {
    url[Position::BeforeHost..Position::AfterPort].to_owned()
}

fn trouble(kind: Kind, url: &Url, what: &str) -> Trouble {
    let host = host_of(url);
    Trouble { kind, message: format!("{host} {what}"), host }
}

fn refusal(url: &Url) -> Trouble {
    let (host, origin) = (host_of(url), url.origin().ascii_serialization());
    let advice = format!(
        "is not an allowed host; pass --allow-host {host}, or --registry {origin} if it takes your credentials"
    );
    trouble(Kind::HostRefused, url, &advice)
}

/// Tools show the status line and drop the body, so the message is in both.
pub(super) fn plain(status: StatusCode, message: &str) -> Reply {
    let mut reply = Response::new(Full::from(message.to_owned()).map_err(|never| match never {}).boxed());
    *reply.status_mut() = status;
    if let Ok(reason) = ReasonPhrase::try_from(message.to_owned()) {
        reply.extensions_mut().insert(reason);
    }
    reply
}

impl Visit {
    pub(super) async fn answer(self: Arc<Self>, url: Url, request: Request<impl RequestBody>) -> Reply {
        let is_git_fetch = request.method() == Method::POST && url.path().ends_with("/git-upload-pack");
        let reads = [Method::GET, Method::HEAD].contains(request.method());
        if !(reads || is_git_fetch && self.reach != Reach::Registries) {
            return plain(StatusCode::METHOD_NOT_ALLOWED, "Portwright's proxy only reads");
        }
        if request.method() == Method::GET {
            self.fetch_checksum_ahead(&url, request.headers());
        }
        let outcome = self.fetch(&url, request).await;
        let mut troubles = self.troubles();
        let status = match &outcome {
            Ok(reply) => reply.status(),
            Err(Trouble { kind: Kind::HostRefused | Kind::Deferred, .. }) => StatusCode::FORBIDDEN,
            Err(_) => StatusCode::BAD_GATEWAY,
        };
        // A query can hold a signature.
        tracing::debug!("proxy: {status} for {}{}", host_of(&url), url.path());
        match (&outcome, status.as_u16()) {
            (Err(trouble), _) => troubles.failed(&url, trouble.clone()),
            (_, 200..300) => troubles.served(&url),
            (_, 401 | 403 | 407) => troubles.failed(&url, trouble(Kind::Denied, &url, &format!("answered {status}"))),
            (_, 429 | 500..) => troubles.failed(&url, self.outage(&url, &format!("answered {status}"))),
            _ => {}
        }
        outcome.unwrap_or_else(|trouble| plain(status, &trouble.message))
    }

    /// Maven asks for a file's checksum only once it has the file, which doubles the wait for a distant registry.
    fn fetch_checksum_ahead(self: &Arc<Self>, url: &Url, headers: &HeaderMap) {
        let agent = headers.get(header::USER_AGENT).filter(|agent| agent.as_bytes().starts_with(b"Apache-Maven"));
        let is_artifact = [".jar", ".pom"].iter().any(|end| url.path().ends_with(end)) && is_released(url);
        let is_up = self.proxy.hosts.standing(url).is_registry() && self.troubles().unreachable(url).is_none();
        let Some(agent) = agent.filter(|_| is_artifact && is_up) else { return };
        let (mut checksum, mut request) = (url.clone(), Request::new(Full::<Bytes>::default()));
        checksum.set_path(&format!("{}.sha1", url.path()));
        request.headers_mut().insert(header::USER_AGENT, agent.clone());
        // Nobody has asked for it yet, so its failure is no trouble of the step.
        let visit = Arc::new(Self { proxy: self.proxy.clone(), reach: self.reach, troubles: Default::default() });
        tokio::spawn(async move { visit.fetch(&checksum, request).await.ok()?.into_body().collect().await.ok() });
    }

    fn outage(&self, url: &Url, what: &str) -> Trouble {
        let is_registry = self.proxy.hosts.standing(url).is_registry();
        trouble(if is_registry { Kind::RegistryDown } else { Kind::HostDown }, url, what)
    }

    pub(super) async fn fetch(
        self: &Arc<Self>,
        url: &Url,
        request: Request<impl RequestBody>,
    ) -> Result<Reply, Trouble> {
        let (proxy, (head, body)) = (&self.proxy, request.into_parts());
        let standing = proxy.hosts.standing(url);
        if self.reach != Reach::Anything && (standing == Standing::Unknown || proxy.hosts.is_out_of_bounds(url)) {
            return Err(refusal(url));
        }
        // What another host gave is kept for this run, so that the step with the tests gets it without asking there.
        let store = match standing.is_registry() {
            true => is_released(url).then_some(&proxy.shared),
            false => (head.method != Method::POST && !url.path().ends_with("/info/refs")).then_some(&proxy.of_run),
        };
        // A stored answer must not depend on what one command asked for.
        let is_passed = |name: &str| PASSED_ON.contains(&name) && (store.is_none() || name == "user-agent");
        let passed = head.headers.iter().filter(|(name, _)| is_passed(name.as_str()) || is_credential(name));
        let mut headers: HeaderMap = passed.map(|(name, value)| (name.clone(), value.clone())).collect();
        proxy.credentials.sign(url, standing, &mut headers);
        let logins = headers.iter().filter(|(name, _)| is_credential(name));
        let key =
            logins.fold(url.to_string().into_bytes(), |key, (_, value)| [&key, &b"\n"[..], value.as_bytes()].concat());
        let place = store.map(|store| (store.clone(), store::digest(key)));

        if let Some((store, key)) = place.clone()
            && let Ok(Some((answer, file))) = tokio::task::spawn_blocking(move || store.answer(&key)).await
        {
            return Ok(stored_reply(answer, file));
        }
        if !standing.is_within(self.reach) {
            return Err(trouble(Kind::Deferred, url, "can be reached only in a step in which no test runs"));
        }
        let body = Limited::new(body, LARGEST_REQUEST).collect().await.map(|body| body.to_bytes());
        let Ok(body) = body else { return Ok(plain(StatusCode::PAYLOAD_TOO_LARGE, "the request is too large")) };
        let response = self.follow(url.clone(), &head.method, headers, body).await?;
        let is_kept = head.method == Method::GET
            && (response.status() == StatusCode::OK
                || !standing.is_registry() && matches!(response.status().as_u16(), 300..400 | 404));
        Ok(self.clone().pass_back(url.clone(), response, place.filter(|_| is_kept)))
    }

    /// Registries keep their files on storage that no list could name, so we follow them there ourselves. A redirect
    /// that the command can follow is left to it, since the links in a page start from its address.
    async fn follow(
        &self,
        mut url: Url,
        method: &Method,
        mut headers: HeaderMap,
        body: Bytes,
    ) -> Result<reqwest::Response, Trouble> {
        let (proxy, first) = (&self.proxy, url.clone());
        let is_file = is_released(&url);
        for _ in 0..MOST_REDIRECTS {
            let send = async || -> anyhow::Result<_> {
                let request = proxy.upstream.client(&url, &proxy.hosts)?.request(method.clone(), url.clone());
                let request = if body.is_empty() { request } else { request.body(body.clone()) };
                Ok(request.headers(headers.clone()).send().await.map_err(reqwest::Error::without_url)?)
            };
            if let Some(known) = self.troubles().unreachable(&url) {
                return Err(known);
            }
            let give_up = |error: anyhow::Error| {
                let outage = self.outage(&first, &format!("did not answer: {}", error.root_cause()));
                if error.downcast_ref().is_some_and(reqwest::Error::is_connect) {
                    self.troubles().could_not_reach(&url, outage.clone());
                }
                outage
            };
            // A connection that was kept open may have been closed from the other end.
            let response = match send().await {
                Ok(response) => response,
                Err(error) if error.root_cause().is::<PrivateAddress>() => return Err(refusal(&url)),
                Err(_) => send().await.map_err(give_up)?,
            };
            let location = response.headers().get(header::LOCATION).filter(|_| response.status().is_redirection());
            let Some(next) = location.and_then(|location| url.join(location.to_str().ok()?).ok()) else {
                return Ok(response);
            };
            let standing = proxy.hosts.standing(&next);
            if url == first && !is_file && standing.is_within(self.reach) {
                return Ok(response);
            }
            if self.reach != Reach::Anything && proxy.hosts.is_out_of_bounds(&next) {
                return Err(refusal(&next));
            }
            if next.origin() != url.origin() {
                let own = headers.iter().filter(|(name, value)| !is_credential(name) && !value.is_sensitive());
                headers = own.map(|(name, value)| (name.clone(), value.clone())).collect();
                proxy.credentials.sign(&next, standing, &mut headers);
            }
            url = next;
        }
        Err(self.outage(&first, "redirects without end"))
    }

    /// Hands the body on as it comes, and stores it if it came whole.
    fn pass_back(self: Arc<Self>, url: Url, mut response: reqwest::Response, place: Option<(Store, String)>) -> Reply {
        let value = |name: &str| Some((name.to_owned(), response.headers().get(name)?.to_str().ok()?.to_owned()));
        let (status, headers) =
            (response.status().as_u16(), BTreeMap::from_iter(PASSED_BACK.into_iter().filter_map(value)));
        let (sender, body) = Pieces::new();
        let reply = reply_with(status, &headers, body);
        tokio::spawn(async move {
            // A download that cannot be stored still serves this command.
            let mut incoming = place.as_ref().and_then(|(store, _)| store.receive().ok());
            // The last piece waits until the file is stored, since the command may end with it.
            let mut held = Bytes::new();
            loop {
                match response.chunk().await {
                    Ok(Some(chunk)) => {
                        incoming = incoming.and_then(|incoming| incoming.write(&chunk).ok());
                        if sender.send(Ok(std::mem::replace(&mut held, chunk))).await.is_err() {
                            return;
                        }
                    }
                    Ok(None) => break,
                    Err(error) => {
                        self.troubles().broke_off(&url, self.outage(&url, "broke off a download"));
                        return drop(sender.send(Err(std::io::Error::other(error.without_url()))).await);
                    }
                }
            }
            incoming.zip(place).map(|(incoming, (_, key))| incoming.keep(&key, status, headers));
            let _ = sender.send(Ok(held)).await;
        });
        reply
    }
}

fn reply_with(status: u16, headers: &BTreeMap<String, String>, body: Pieces) -> Reply {
    let reply =
        headers.iter().fold(Response::builder().status(status), |reply, (name, value)| reply.header(name, value));
    reply.body(body.boxed()).unwrap_or_else(|error| plain(StatusCode::BAD_GATEWAY, &error.to_string()))
}

fn stored_reply(answer: Answer, file: File) -> Reply {
    let (sender, body) = Pieces::new();
    tokio::spawn(async move {
        loop {
            let mut chunk = Vec::new();
            match (&file).take(CHUNK).read_to_end(&mut chunk) {
                Err(error) => return drop(sender.send(Err(error)).await),
                Ok(size) if size == 0 || sender.send(Ok(chunk.into())).await.is_err() => return,
                Ok(_) => {}
            }
        }
    });
    reply_with(answer.status, &answer.headers, body)
}
