//! Brings the registry proxy into a sandbox that has no network.
//!
//! This very program runs inside, as the command's parent. It listens on the sandbox's own loopback, and copies each
//! connection to and from a Unix socket that is mounted there.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result};

use crate::files::{self, text_of};
use crate::host::process;
use crate::host::sandbox::Job;
use crate::text::regex;

/// Below the ports that the kernel hands out, and no known service's.
pub const PORT: u16 = 29_371;
const MARK: &str = "--sandbox-relay";

/// Makes the job's command a child of the relay. `loader` are the words that start this program, if it needs any.
pub(super) fn wrap(job: &Job, loader: &[String]) -> Result<Job> {
    let mut job = job.clone();
    if let Some(socket) = job.proxy.take() {
        let program = own_program()?;
        let own = [text_of(&program), MARK.to_owned(), text_of(&socket)];
        job.words = [loader, &own, &job.words].concat();
        job.readable.extend([program, socket]);
    }
    Ok(job)
}

fn own_program() -> Result<PathBuf> {
    std::env::current_exe().and_then(std::fs::canonicalize).context("cannot find this program's own file")
}

/// Copies this program's libraries to `folder`, since an image may have older ones. Gives the words that use them.
pub(super) fn copy_libraries(folder: &Path) -> Result<Vec<String>> {
    // A static program lists none.
    let listed = process::ask("ldd", &[&text_of(&own_program()?)]).unwrap_or_default();
    let mut loader = Vec::new();
    for found in regex(r"(?m)^\s*(\S+ => )?(/.*) \(0x").captures_iter(&listed) {
        let copy = folder.join(files::file_name(&found[2]));
        std::fs::copy(&found[2], &copy).with_context(|| format!("cannot copy {}", &found[2]))?;
        if files::file_name(&found[2]).starts_with("ld-") {
            loader = vec![text_of(&copy), "--library-path".to_owned(), text_of(folder)];
        }
    }
    Ok(loader)
}

/// A program that migrates must call this first, and end with the status if it gets one.
pub fn run_if_asked() -> Option<ExitCode> {
    #[cfg(unix)]
    if let [_, mark, socket, words @ ..] = &std::env::args_os().collect::<Vec<_>>()[..]
        && mark == MARK
    {
        let status =
            unix::run(socket.into(), words).inspect_err(|error| eprintln!("portwright: the relay failed: {error}"));
        return Some(ExitCode::from(status.unwrap_or(126)));
    }
    None
}

#[cfg(unix)]
mod unix {
    use std::ffi::OsString;
    use std::io::{self, Read, Write};
    use std::net::{Ipv4Addr, Shutdown, TcpListener, TcpStream};
    use std::os::unix::net::UnixStream;
    use std::os::unix::process::ExitStatusExt;
    use std::path::{Path, PathBuf};
    use std::process::Command;
    use std::thread;

    pub fn run(socket: PathBuf, words: &[OsString]) -> io::Result<u8> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, super::PORT))?;
        thread::spawn(move || {
            for inner in listener.incoming().flatten() {
                let socket = socket.clone();
                thread::spawn(move || join(&inner, &socket));
            }
        });
        let status = Command::new("/usr/bin/env").args(words).status()?;
        Ok(status.code().or(status.signal().map(|signal| 128 + signal)).unwrap_or(1) as u8)
    }

    fn join(inner: &TcpStream, socket: &Path) -> io::Result<()> {
        let outer = UnixStream::connect(socket)?;
        inner.set_nodelay(true)?;
        thread::scope(|scope| {
            scope.spawn(|| (copy(&mut &*inner, &mut &outer), outer.shutdown(Shutdown::Write)));
            let _ = copy(&mut &outer, &mut &*inner);
            inner.shutdown(Shutdown::Both)
        })
    }

    fn copy(from: &mut dyn Read, to: &mut dyn Write) -> io::Result<u64> {
        io::copy(&mut io::BufReader::with_capacity(1 << 16, from), to)
    }
}
