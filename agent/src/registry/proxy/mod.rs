//! The HTTP proxy through which commands fetch. It only reads, adds the credentials itself, and alone writes the store.

mod authority;
mod body;
mod door;
mod exchange;
mod reader;
mod troubles;
mod upstream;

use std::convert::Infallible;
use std::sync::{Arc, Mutex, MutexGuard};

use anyhow::Result;
use hyper::body::Incoming;
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::{Method, Request, StatusCode};
use hyper_util::rt::TokioIo;
use tokio::io::{AsyncBufReadExt, AsyncRead, AsyncWrite, BufReader};
use tokio::sync::oneshot;
use url::Url;

pub(super) use authority::Authority;
pub use door::{Address, Door};
pub use reader::{Page, Reader, TooLarge};
pub use troubles::{Kind, Trouble};
pub(super) use upstream::{CompanyProxy, Upstream};

use super::credentials::Credentials;
use super::hosts::{Hosts, Reach};
use super::store::Store;
use exchange::plain;
use troubles::Troubles;

/// The first byte of a TLS handshake. Some tools also send plain HTTP through a tunnel.
const HANDSHAKE: u8 = 22;

pub(super) struct Proxy {
    pub hosts: Arc<Hosts>,
    pub credentials: Credentials,
    pub upstream: Upstream,
    pub authority: Authority,
    /// The released files of registries, for all runs.
    pub shared: Store,
    /// What other hosts gave in this run.
    pub of_run: Store,
}

/// The proxy as one step has it.
struct Visit {
    proxy: Arc<Proxy>,
    reach: Reach,
    troubles: Mutex<Troubles>,
}

trait Stream: AsyncRead + AsyncWrite + Unpin + Send + 'static {}

impl<S: AsyncRead + AsyncWrite + Unpin + Send + 'static> Stream for S {}

impl Visit {
    fn troubles(&self) -> MutexGuard<'_, Troubles> {
        self.troubles.lock().expect("no panic holds the lock")
    }

    /// A tunnel is never a way out: it ends here, and each request in it is judged like any other.
    async fn serve(self: Arc<Self>, stream: Box<dyn Stream>) -> Result<()> {
        let (opened, tunnel) = oneshot::channel();
        let (opened, visit) = (Mutex::new(Some(opened)), self.clone());
        let service = service_fn(move |request: Request<Incoming>| {
            let is_tunnel = request.method() == Method::CONNECT;
            let opened = opened.lock().ok().and_then(|mut opened| opened.take_if(|_| is_tunnel));
            let visit = visit.clone();
            async move {
                let address = request.uri().to_string();
                Ok::<_, Infallible>(match opened {
                    Some(opened) => {
                        let _ = opened.send((address, hyper::upgrade::on(request)));
                        exchange::Reply::default()
                    }
                    None => visit.answer_at(&address, request).await,
                })
            }
        });
        http1::Builder::new().serve_connection(TokioIo::new(stream), service).with_upgrades().await?;
        let Ok((authority, upgrade)) = tunnel.await else { return Ok(()) };

        let mut stream = BufReader::new(TokioIo::new(upgrade.await?));
        let is_secure = stream.fill_buf().await?.first() == Some(&HANDSHAKE);
        let origin = format!("{}://{authority}", if is_secure { "https" } else { "http" });
        let stream: Box<dyn Stream> = if is_secure {
            let acceptor = self.proxy.authority.acceptor(Url::parse(&origin)?.host_str().unwrap_or_default())?;
            Box::new(acceptor.accept(stream).await?)
        } else {
            Box::new(stream)
        };
        let service = service_fn(move |request: Request<Incoming>| {
            let path = request.uri().path_and_query().map(|path| path.as_str()).filter(|path| path.starts_with('/'));
            let (visit, address) = (self.clone(), format!("{origin}{}", path.unwrap_or("/")));
            async move { Ok::<_, Infallible>(visit.answer_at(&address, request).await) }
        });
        Ok(http1::Builder::new().serve_connection(TokioIo::new(stream), service).await?)
    }

    async fn answer_at(self: Arc<Self>, address: &str, request: Request<Incoming>) -> exchange::Reply {
        match Url::parse(address).ok().filter(|url| ["http", "https"].contains(&url.scheme())) {
            Some(url) => self.answer(url, request).await,
            None => plain(StatusCode::BAD_REQUEST, "Portwright's proxy takes only http and https"),
        }
    }
}
