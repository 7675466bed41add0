//! A container of Podman or Docker, one for each command.

use std::io::Write;
use std::process::Command;

use anyhow::{Context, Result};

use super::Options;
use crate::files;
use crate::host::process;
use crate::host::process::{Ending, Finished, Limits};
use crate::host::sandbox::{DEFAULT_IMAGE, Job, Kind, Sandbox, relay};

/// The status with which both programs say that the fault is theirs and not the command's.
const ENGINE_FAILED: i32 = 125;
/// 128 and SIGKILL, which the kernel sends at the memory limit.
const KILLED: i32 = 137;

pub struct Container {
    kind: Kind,
    image: String,
    arguments: Vec<String>,
    /// The relay's libraries, and the words that start it with them.
    libraries: (tempfile::TempDir, Vec<String>),
}

impl Container {
    pub fn new(kind: Kind, options: &Options) -> Result<Self> {
        let name = kind.name();
        files::on_path(name).with_context(|| format!("{name} is not installed"))?;
        process::ask(name, &["version"]).with_context(|| format!("{name} does not answer; see `{name} version`"))?;
        let image = options.image.clone().unwrap_or_else(|| format!("docker.io/{DEFAULT_IMAGE}"));
        files::create_folder(&options.cache)?;
        let folder = tempfile::Builder::new().prefix("relay").tempdir_in(options.cache.canonicalize()?)?;
        let loader = relay::copy_libraries(folder.path())?;
        Ok(Self { kind, image, arguments: options.container_arguments.clone(), libraries: (folder, loader) })
    }
}

impl Sandbox for Container {
    fn kind(&self) -> Kind {
        self.kind
    }

    fn runs_host_programs(&self) -> bool {
        cfg!(target_os = "linux")
    }

    fn run(&self, job: &Job, limits: Limits) -> Result<Finished> {
        let mut job = relay::wrap(job, &self.libraries.1)?;
        job.readable.push(self.libraries.0.path().to_owned());
        let mut command = Command::new(self.kind.name());
        // In a file, since every user of the machine can read arguments.
        let mut variables = tempfile::NamedTempFile::new()?;
        for (name, value) in &job.variables {
            if value.contains(['\n', '\r']) {
                // The file has no escapes. For a name alone, the program takes the value of its own variable.
                command.env(name, value);
                writeln!(variables, "{name}")?;
            } else {
                writeln!(variables, "{name}={value}")?;
            }
        }
        let name = format!("portwright-{}", files::key((std::process::id(), variables.path())));
        command.args(["run", "--rm", "--name", &name, "--cap-drop=ALL", "--security-opt=no-new-privileges"]);
        command.args(["--read-only", "--tmpfs=/tmp:exec,mode=1777", "--entrypoint=/usr/bin/env"]);
        // Where containers run in a virtual machine, their usual network is the way to the registries.
        let open = if self.runs_host_programs() { "--network=host" } else { "--network=bridge" };
        command.arg(if job.network { open } else { "--network=none" });
        command.arg(format!("--memory={}", limits.memory)).arg("--env-file").arg(variables.path());
        if self.kind == Kind::Podman {
            // It would hand over the host's proxy settings, with their passwords.
            command.arg("--http-proxy=false");
        } else {
            // Docker's root is the host's, whose files the user could not remove.
            #[cfg(unix)]
            command.arg(format!(
                "--user={}:{}",
                rustix::process::getuid().as_raw(),
                rustix::process::getgid().as_raw()
            ));
        }
        for (path, is_writable) in job.mounts() {
            let path = files::text_of(path);
            anyhow::ensure!(!path.contains(':'), "a container cannot mount {path}, which holds a colon");
            command.arg(format!("--volume={path}:{path}:{}", if is_writable { "rw" } else { "ro" }));
        }
        command.arg("--workdir").arg(&job.folder).args(&self.arguments).arg(&self.image).args(&job.words);
        let finished = process::run_into(command, limits, &job.output);
        // Killing the client leaves its container running.
        if !matches!(finished, Ok(Finished { ending: Ending::Exited(_), .. })) {
            process::ask(self.kind.name(), &["kill", &name]);
            process::ask(self.kind.name(), &["rm", "--force", &name]);
        }
        let finished = finished?;
        match finished.ending {
            Ending::Exited(ENGINE_FAILED) => anyhow::bail!("{} failed: {}", self.kind.name(), finished.output.trim()),
            Ending::Exited(KILLED) => Ok(Finished { ending: Ending::OutOfMemory, ..finished }),
            _ => Ok(finished),
        }
    }
}
