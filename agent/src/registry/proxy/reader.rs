//! Our own requests to registries. They take the proxy's path, without its socket.

use std::sync::Arc;

use anyhow::{Context, Result, anyhow, bail, ensure};
use http_body_util::{BodyExt, Empty, LengthLimitError, Limited};
use hyper::body::Bytes;
use hyper::{Request, StatusCode, header};
use tokio::runtime::Runtime;
use url::{Position, Url};

use super::{Proxy, Reach, Visit};

const MOST_REDIRECTS: usize = 8;

/// It blocks, and any number of threads can use it at once.
pub struct Reader {
    visit: Arc<Visit>,
    runtime: Runtime,
}

#[derive(Debug, thiserror::Error)]
#[error("it is larger than the limit of {} MB", .0 >> 20)]
pub struct TooLarge(usize);

pub struct Page {
    /// Where redirects led.
    pub url: Url,
    pub body: Bytes,
}

impl Reader {
    pub(in crate::registry) fn new(proxy: Arc<Proxy>) -> Result<Self> {
        let runtime = tokio::runtime::Builder::new_multi_thread().worker_threads(1).enable_all().build()?;
        Ok(Self { visit: Arc::new(Visit { proxy, reach: Reach::AllowedHosts, troubles: Default::default() }), runtime })
    }

    /// `None` if the registry says that it has no such thing. A body of more than `limit` bytes is an error.
    pub fn get(&self, address: &str, accept: &str, limit: usize) -> Result<Option<Page>> {
        let url = Url::parse(address).context("a registry's address is not valid")?;
        // A query can hold a signature.
        let shown = url[Position::BeforeHost..Position::AfterPath].to_owned();
        self.runtime.block_on(self.follow(url, accept, limit)).with_context(|| format!("cannot read {shown}"))
    }

    async fn follow(&self, mut url: Url, accept: &str, limit: usize) -> Result<Option<Page>> {
        let too_large = || anyhow!(TooLarge(limit));
        for _ in 0..MOST_REDIRECTS {
            url.set_fragment(None);
            let request = Request::get("/")
                .header(header::ACCEPT, accept)
                .header(header::USER_AGENT, concat!("portwright/", env!("CARGO_PKG_VERSION")))
                .body(Empty::<Bytes>::new())?;
            let reply = self.visit.fetch(&url, request).await.map_err(|trouble| anyhow!(trouble.message))?;
            let (head, body) = reply.into_parts();
            let value = |name| head.headers.get(name).and_then(|value| value.to_str().ok());
            if let Some(location) = value(header::LOCATION).filter(|_| head.status.is_redirection()) {
                url = url.join(location)?;
                continue;
            }
            if [StatusCode::NOT_FOUND, StatusCode::GONE].contains(&head.status) {
                return Ok(None);
            }
            ensure!(head.status.is_success(), "the registry answered {}", head.status);
            if value(header::CONTENT_LENGTH).and_then(|size| size.parse().ok()).is_some_and(|size: usize| size > limit)
            {
                return Err(too_large());
            }
            return match Limited::new(body, limit).collect().await {
                Ok(body) => Ok(Some(Page { url, body: body.to_bytes() })),
                Err(error) if error.is::<LengthLimitError>() => Err(too_large()),
                Err(error) => bail!("the download broke off: {error}"),
            };
        }
        bail!("it redirects without end")
    }
}
