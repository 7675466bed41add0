//! Where the proxy listens for the length of one step.

use std::net::{Ipv4Addr, SocketAddr};
use std::path::PathBuf;
use std::sync::{Arc, LazyLock};

use anyhow::{Context, Result};
use tokio::net::TcpListener;
use tokio::runtime::{Builder, Runtime};
use tokio::task::{JoinHandle, JoinSet};

use super::{Proxy, Reach, Stream, Trouble, Visit};

static RUNTIME: LazyLock<std::io::Result<Runtime>> =
    LazyLock::new(|| Builder::new_multi_thread().worker_threads(2).enable_all().build());

pub enum Address {
    /// For a sandbox with a network of its own. The folder is the user's alone.
    Socket { path: PathBuf, _folder: tempfile::TempDir },
    /// On this machine's loopback.
    Port(u16),
}

/// Dropping it ends its connections.
pub struct Door {
    pub address: Address,
    visit: Arc<Visit>,
    task: JoinHandle<()>,
}

enum Listener {
    #[cfg(unix)]
    Socket(tokio::net::UnixListener),
    Port(TcpListener),
}

impl Listener {
    fn open(is_on_host: bool) -> std::io::Result<(Self, Address)> {
        #[cfg(unix)]
        if !is_on_host {
            let private = std::os::unix::fs::PermissionsExt::from_mode(0o700);
            // Not in the cache, since a socket's path may have only 100 bytes.
            let folder = tempfile::Builder::new().prefix("portwright").permissions(private).tempdir()?;
            let path = folder.path().canonicalize()?.join("proxy");
            return Ok((
                Self::Socket(tokio::net::UnixListener::bind(&path)?),
                Address::Socket { path, _folder: folder },
            ));
        }
        let listener = std::net::TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?;
        listener.set_nonblocking(true)?;
        let address = Address::Port(listener.local_addr()?.port());
        Ok((Self::Port(TcpListener::from_std(listener)?), address))
    }

    async fn accept(&self) -> Option<Box<dyn Stream>> {
        match self {
            #[cfg(unix)]
            Self::Socket(listener) => Some(Box::new(listener.accept().await.ok()?.0)),
            Self::Port(listener) => {
                let (stream, peer) = listener.accept().await.ok()?;
                stream.set_nodelay(true).ok()?;
                is_own_user(peer, stream.local_addr().ok()?).then(|| Box::new(stream) as _)
            }
        }
    }
}

/// Keeps other users of the machine from reading with our credentials.
#[cfg(target_os = "linux")]
fn is_own_user(peer: SocketAddr, own: SocketAddr) -> bool {
    let ends = [peer, own].map(|address| format!(":{:04X}", address.port()));
    let user = rustix::process::getuid().as_raw().to_string();
    let tables: String = ["/proc/net/tcp", "/proc/net/tcp6"].iter().filter_map(crate::files::read_lossy).collect();
    tables.lines().any(|line| match line.split_whitespace().collect::<Vec<_>>()[..] {
        [_, from, to, _, _, _, _, owner, ..] => from.ends_with(&ends[0]) && to.ends_with(&ends[1]) && owner == user,
        _ => false,
    })
}

#[cfg(not(target_os = "linux"))]
fn is_own_user(_peer: SocketAddr, _own: SocketAddr) -> bool {
    true
}

impl Door {
    pub(in crate::registry) fn open(proxy: Arc<Proxy>, reach: Reach, is_on_host: bool) -> Result<Self> {
        let runtime = RUNTIME.as_ref().context("cannot start the registry proxy")?;
        let _inside = runtime.enter();
        let (listener, address) = Listener::open(is_on_host).context("cannot start the registry proxy")?;
        let visit = Arc::new(Visit { proxy, reach, troubles: Default::default() });
        let served = visit.clone();
        let task = runtime.spawn(async move {
            let mut connections = JoinSet::new();
            loop {
                // A connection's failure is the command's to report.
                listener.accept().await.map(|stream| connections.spawn(served.clone().serve(stream)));
                while connections.try_join_next().is_some() {}
            }
        });
        Ok(Self { address, visit, task })
    }

    /// What the step asked for and got from no host.
    pub fn close(self) -> Vec<Trouble> {
        self.visit.troubles().open()
    }
}

impl Drop for Door {
    fn drop(&mut self) {
        self.task.abort();
    }
}
