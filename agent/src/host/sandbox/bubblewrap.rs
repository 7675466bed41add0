//! Linux namespaces through bubblewrap. A command sees the system's programs and its job's paths, and nothing else.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use crate::files;
use crate::host::process;
use crate::host::process::{Finished, Limits};
use crate::host::sandbox::{Job, Kind, Sandbox, relay};

const SYSTEM: [&str; 7] = ["/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/nix/store"];

/// What programs need of /etc. The rest of it may hold keys and passwords.
const CONFIGURATION: &str = "alternatives ld.so.cache ld.so.conf ld.so.conf.d passwd group hosts nsswitch.conf \
    resolv.conf localtime timezone os-release protocols services mime.types fonts ssl/certs ssl/cert.pem ssl/openssl.cnf \
    ca-certificates pki/tls/certs pki/tls/cert.pem pki/ca-trust pki/java crypto-policies maven/m2.conf maven/logging m2.conf";

pub struct Bubblewrap {
    program: PathBuf,
}

impl Bubblewrap {
    pub fn new() -> Result<Self> {
        anyhow::ensure!(cfg!(target_os = "linux"), "bubblewrap runs only on Linux");
        let sandbox = Self { program: files::on_path("bwrap").context("bubblewrap (bwrap) is not installed")? };
        let trial = Job { words: vec!["true".into()], folder: "/".into(), ..Job::default() };
        let finished = sandbox.run(&trial, Limits::default())?;
        anyhow::ensure!(
            finished.succeeded(),
            "bubblewrap may not make namespaces here ({}); allow unprivileged user namespaces",
            finished.output.trim()
        );
        Ok(sandbox)
    }
}

impl Sandbox for Bubblewrap {
    fn kind(&self) -> Kind {
        Kind::Bubblewrap
    }

    fn run(&self, job: &Job, limits: Limits) -> Result<Finished> {
        let job = &relay::wrap(job, &[])?;
        let mut command = Command::new(&self.program);
        command.args(["--unshare-all", "--die-with-parent", "--new-session", "--cap-drop", "ALL"]);
        command.args(["--hostname", "localhost"]).args(job.network.then_some("--share-net"));
        for folder in SYSTEM {
            match std::fs::read_link(folder) {
                Ok(target) => command.arg("--symlink").arg(target).arg(folder),
                Err(_) => command.args(["--ro-bind-try", folder, folder]),
            };
        }
        let etc = Path::new("/etc");
        let of_runtimes = files::children(etc)
            .into_iter()
            .filter(|path| ["/etc/java", "/etc/python"].iter().any(|start| files::text_of(path).starts_with(start)));
        for path in CONFIGURATION.split_whitespace().map(|name| etc.join(name)).chain(of_runtimes) {
            command.arg("--ro-bind-try").arg(&path).arg(&path);
        }
        command.args(["--proc", "/proc", "--dev", "/dev", "--tmpfs", "/tmp", "--tmpfs", "/var/tmp"]);
        for (path, is_writable) in job.mounts() {
            if is_writable || !SYSTEM.iter().any(|folder| path.starts_with(folder)) {
                command.arg(if is_writable { "--bind" } else { "--ro-bind" }).arg(path).arg(path);
            }
        }
        command.args(["--remount-ro", "/", "--chdir"]).arg(&job.folder).args(["--", "/usr/bin/env"]).args(&job.words);
        // Not as arguments, which every user of the machine can read.
        command.env_clear().envs(&job.variables);
        process::run_into(command, limits, &job.output)
    }
}
