//! One remote Daytona sandbox for the whole run. Each job's files go up before it and come back after it.

use std::path::Path;
use std::process::Command;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use serde_json::{Value, json};

use super::Options;
use crate::files::{self, text_of};
use crate::host::process;
use crate::host::process::{Ending, Finished, Limits, quoted, shell_line};
use crate::host::sandbox::{DEFAULT_IMAGE, Job, Kind, Sandbox};
use crate::http::{Client, escaped};

const DEFAULT_API: &str = "https://app.daytona.io/api";
/// Where files wait in the sandbox on their way in and out.
const TRANSIT: &str = "/tmp/portwright-transit";
const START_TIME: Duration = Duration::from_secs(600);
/// For packing and unpacking, beside a job's own time.
const TRANSIT_TIME: Duration = Duration::from_secs(600);
const POLL: Duration = Duration::from_millis(250);
/// Should we be killed, Daytona stops and deletes the sandbox after this long without a call.
const IDLE_MINUTES: u64 = 30;
/// The status of `timeout`.
const TIMED_OUT: i64 = 124;

pub struct Daytona {
    api: Client,
    /// The sandbox's own route in the API.
    route: String,
    toolbox: Client,
    /// A new sandbox has the network.
    is_blocked: AtomicBool,
}

impl Daytona {
    pub fn new(options: &Options) -> Result<Self> {
        let key = files::variable("DAYTONA_API_KEY").context("set DAYTONA_API_KEY")?;
        let headers = vec![("Authorization".to_owned(), format!("Bearer {key}"))];
        let api = Client::new(&files::variable("DAYTONA_API_URL").unwrap_or(DEFAULT_API.into()), headers.clone());
        let wanted = json!({
            "user": "root",
            "buildInfo": { "dockerfileContent": format!("FROM {}\n", options.image.as_deref().unwrap_or(DEFAULT_IMAGE)) },
            "labels": { "creator": "portwright" },
            "memory": options.limits.memory.div_ceil(1 << 30),
            "autoStopInterval": IDLE_MINUTES + options.limits.time.as_secs() / 60,
            "autoDeleteInterval": 0,
        });
        let mut state = api.json("POST", "/sandbox", Some(&wanted))?;
        let id = escaped(state["id"].as_str().context("Daytona gave the sandbox no id")?);
        let proxy = state["toolboxProxyUrl"].as_str().unwrap_or_default().trim_end_matches('/');
        let toolbox = Client::waiting(&format!("{proxy}/{id}"), headers, options.limits.time + 2 * TRANSIT_TIME);
        let sandbox = Self { api, route: format!("/sandbox/{id}"), toolbox, is_blocked: AtomicBool::new(false) };
        let start = Instant::now();
        while state["state"] != "started" {
            let has_failed = state["state"] == "error" || state["state"] == "build_failed";
            anyhow::ensure!(
                !has_failed && start.elapsed() < START_TIME,
                "the sandbox did not start: {} {}",
                state["state"],
                state["errorReason"]
            );
            std::thread::sleep(POLL);
            process::check_interrupt()?;
            state = sandbox.api.json("GET", &sandbox.route, None)?;
        }
        Ok(sandbox)
    }

    /// Asks only for a change, since some accounts are refused even the state that they have.
    fn set_blocked(&self, is_blocked: bool) -> Result<()> {
        if self.is_blocked.load(Ordering::Relaxed) != is_blocked {
            let (route, wanted) =
                (format!("{}/network-settings", self.route), json!({ "networkBlockAll": is_blocked }));
            self.api.json("POST", &route, Some(&wanted)).context(
                "Daytona would not switch the sandbox's network, which accounts of its tiers 1 and 2 cannot do; \
                 raise the tier, or pass --network to leave the tests the network that Daytona gives them",
            )?;
            self.is_blocked.store(is_blocked, Ordering::Relaxed);
        }
        Ok(())
    }

    fn upload(&self, name: &str, bytes: &[u8]) -> Result<()> {
        let boundary = format!("portwright{}", files::key(bytes));
        let head =
            format!("--{boundary}\r\nContent-Disposition: form-data; name=\"file\"; filename=\"{name}\"\r\n\r\n");
        let body = [head.as_bytes(), bytes, format!("\r\n--{boundary}--\r\n").as_bytes()].concat();
        let route = format!("/files/upload-v2?path={}", escaped(&format!("{TRANSIT}-{name}")));
        self.toolbox.send("POST", &route, Some((&format!("multipart/form-data; boundary={boundary}"), &body))).map(drop)
    }

    fn download(&self, name: &str) -> Result<Vec<u8>> {
        self.toolbox.send("GET", &format!("/files/download?path={}", escaped(&format!("{TRANSIT}-{name}"))), None)
    }

    /// The call blocks until the command ends, so it is made on a thread that Ctrl-C can abandon.
    fn execute(&self, script: &str, time: Duration) -> Result<Value> {
        self.upload("run.sh", script.as_bytes())?;
        let request = json!({ "command": format!("sh {TRANSIT}-run.sh"), "timeout": (time + TRANSIT_TIME).as_secs() });
        let (toolbox, (sender, answer)) = (self.toolbox.clone(), mpsc::channel());
        std::thread::spawn(move || sender.send(toolbox.json("POST", "/process/execute", Some(&request))));
        loop {
            process::check_interrupt()?;
            match answer.recv_timeout(POLL) {
                Err(mpsc::RecvTimeoutError::Timeout) => {}
                received => return received?,
            }
        }
    }
}

fn tar(folder: &Path, arguments: Vec<String>) -> Result<()> {
    let output = Command::new("tar").current_dir(folder).args(arguments).output().context("cannot run tar")?;
    anyhow::ensure!(output.status.success(), "tar failed: {}", String::from_utf8_lossy(&output.stderr).trim());
    Ok(())
}

/// It prints the job's status if all else went well. The files that hold its variables are gone before the job starts.
fn script(job: &Job, limits: Limits) -> String {
    let sent = shell_line(job.readable.iter().chain(&job.writable).map(|path| text_of(path)));
    let stores = shell_line(job.stores.iter().filter(|store| store.is_writable).map(|store| text_of(&store.path)));
    let variables = shell_line(job.variables.iter().map(|(name, value)| format!("{name}={value}")));
    let pack = |(index, path): (usize, &std::path::PathBuf)| {
        format!("tar -czf {TRANSIT}-{index}.tgz -C {} .\n", quoted(&text_of(path)))
    };
    format!(
        "set -e\nrm -rf {sent}\ntar -xzf {TRANSIT}-in.tgz -C / --no-same-owner\nrm -f {TRANSIT}-*\nmkdir -p /tmp {stores}\ncd {folder}\n\
         {{ status=0; timeout -k 5 {seconds} env -i {variables} {words} 2>&1 </dev/null || status=$?; echo $status >{TRANSIT}-status; }} \
         | head -c {size} >{TRANSIT}-output\n{packing}cat {TRANSIT}-status\n",
        folder = quoted(&text_of(&job.folder)),
        seconds = limits.time.as_secs().max(1),
        words = shell_line(&job.words),
        size = limits.output + 1,
        packing = job.writable.iter().enumerate().map(pack).collect::<String>(),
    )
}

impl Sandbox for Daytona {
    fn kind(&self) -> Kind {
        Kind::Daytona
    }

    fn runs_host_programs(&self) -> bool {
        false
    }

    fn run(&self, job: &Job, limits: Limits) -> Result<Finished> {
        let local = tempfile::tempdir()?;
        let archive = local.path().join("files.tgz");
        let sent = job.readable.iter().chain(&job.writable).map(|path| format!(".{}", path.display()));
        let options = ["-czf".into(), text_of(&archive), "--files-from=/dev/null".into()];
        tar("/".as_ref(), options.into_iter().chain(sent).collect())?;
        self.upload("in.tgz", &std::fs::read(&archive)?)?;
        self.set_blocked(!job.network)?;

        let answer = self.execute(&script(job, limits), limits.time)?;
        let printed = answer["result"].as_str().unwrap_or_default().trim();
        let status =
            printed.lines().next_back().and_then(|last| last.parse::<i64>().ok()).filter(|_| answer["exitCode"] == 0);
        let status = status.with_context(|| format!("the Daytona sandbox failed: {printed}"))?;
        for (index, folder) in job.writable.iter().enumerate() {
            std::fs::write(&archive, self.download(&format!("{index}.tgz"))?)?;
            files::empty_folder(folder)?;
            tar(
                folder,
                vec!["-xzf".into(), text_of(&archive), "--no-same-owner".into(), "--no-same-permissions".into()],
            )?;
        }
        let output = self.download("output")?;
        let ending = match status {
            _ if output.len() > limits.output => Ending::TooMuchOutput,
            TIMED_OUT => Ending::OutOfTime,
            _ => Ending::Exited(status as i32),
        };
        Ok(Finished { ending, output: String::from_utf8_lossy(&output).into_owned() })
    }
}

impl Drop for Daytona {
    fn drop(&mut self) {
        // If this fails, Daytona deletes the sandbox once it has been idle.
        let _ = self.api.send("DELETE", &self.route, None);
    }
}
