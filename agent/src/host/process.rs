//! Runs a process within limits on time, memory and output, and leaves none of its children behind.

use std::io::Read;
use std::process::{Child, Command, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock, Mutex, mpsc};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

const POLL: Duration = Duration::from_millis(50);
const MEMORY_POLL: Duration = Duration::from_millis(500);
/// How long to wait for output that a process outside our reach could hold open for ever.
const LAST_OUTPUT: Duration = Duration::from_secs(2);

static INTERRUPTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// What a command has written so far.
pub type Output = Arc<Mutex<Vec<u8>>>;

#[derive(Debug, thiserror::Error)]
#[error("interrupted; the same command carries on from the stored baseline and downloads")]
pub struct Interrupted;

#[derive(Debug, Clone, Copy)]
pub struct Limits {
    pub time: Duration,
    /// Resident bytes of the process and all below it.
    pub memory: u64,
    pub output: usize,
}

impl Default for Limits {
    fn default() -> Self {
        Self { time: Duration::from_secs(1200), memory: 8 << 30, output: 64 << 20 }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Ending {
    Exited(i32),
    OutOfTime,
    /// The time of the whole run was up before that of the command.
    OutOfBudget,
    OutOfMemory,
    TooMuchOutput,
}

impl std::fmt::Display for Ending {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Exited(status) => write!(f, "ended with status {status}"),
            Self::OutOfTime => f.write_str("was killed at the time limit (--timeout)"),
            Self::OutOfBudget => f.write_str("was killed when the run's time was up (--max-minutes)"),
            Self::OutOfMemory => f.write_str("was killed at the memory limit (--max-memory)"),
            Self::TooMuchOutput => f.write_str("was killed at the output limit (--max-output)"),
        }
    }
}

#[derive(Debug, Clone)]
pub struct Finished {
    pub ending: Ending,
    /// Standard output and standard error, as they came.
    pub output: String,
}

impl Finished {
    pub fn succeeded(&self) -> bool {
        self.ending == Ending::Exited(0)
    }
}

/// From now on Ctrl-C and a request to terminate end the running commands, whose callers get [`Interrupted`].
pub fn catch_interrupts() -> Result<()> {
    #[cfg(unix)]
    for signal in [signal_hook::consts::SIGINT, signal_hook::consts::SIGTERM, signal_hook::consts::SIGHUP] {
        signal_hook::flag::register(signal, INTERRUPTED.clone()).context("cannot catch signals")?;
    }
    Ok(())
}

/// Has the effect of Ctrl-C.
pub fn interrupt() {
    INTERRUPTED.store(true, Ordering::Relaxed);
}

pub fn check_interrupt() -> Result<()> {
    if INTERRUPTED.load(Ordering::Relaxed) { Err(Interrupted.into()) } else { Ok(()) }
}

pub fn run(command: Command, limits: Limits) -> Result<Finished> {
    run_into(command, limits, &Output::default())
}

/// Others can read `output` while the command runs.
pub fn run_into(mut command: Command, limits: Limits, output: &Output) -> Result<Finished> {
    check_interrupt()?;
    let (mut reader, writer) = std::io::pipe()?;
    command.stdin(Stdio::null()).stdout(writer.try_clone()?).stderr(writer);
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut command, 0);
    let mut child = command.spawn().with_context(|| format!("cannot run {}", command.get_program().display()))?;
    // It holds the pipe's writing end open.
    drop(command);

    let size = || output.lock().map_or(0, |bytes| bytes.len());
    let (closing, closed) = mpsc::channel::<()>();
    let sink = output.clone();
    std::thread::spawn(move || {
        let mut buffer = [0; 1 << 16];
        while let (Ok(count @ 1..), Ok(mut bytes)) = (reader.read(&mut buffer), sink.lock()) {
            let room = (limits.output + 1).saturating_sub(bytes.len());
            bytes.extend(&buffer[..count.min(room)]);
        }
        drop(closing);
    });

    let (start, mut measured) = (Instant::now(), Instant::now());
    let ending = loop {
        if let Some(status) = child.try_wait()? {
            break Ok(Ending::Exited(status.code().unwrap_or(-1)));
        } else if let Err(interrupted) = check_interrupt() {
            break Err(interrupted);
        } else if start.elapsed() > limits.time {
            break Ok(Ending::OutOfTime);
        } else if size() > limits.output {
            break Ok(Ending::TooMuchOutput);
        } else if measured.elapsed() > MEMORY_POLL {
            measured = Instant::now();
            if family(child.id()).into_iter().map(resident_bytes).sum::<u64>() > limits.memory {
                break Ok(Ending::OutOfMemory);
            }
        }
        if closed.recv_timeout(POLL) == Err(mpsc::RecvTimeoutError::Disconnected) {
            std::thread::sleep(POLL / 25);
        }
    };
    kill_family(&mut child);
    let _ = closed.recv_timeout(LAST_OUTPUT);
    let ending = if size() > limits.output { ending.and(Ok(Ending::TooMuchOutput)) } else { ending }?;
    let output = output.lock().map(|bytes| String::from_utf8_lossy(&bytes).into_owned()).unwrap_or_default();
    Ok(Finished { ending, output })
}

/// What a trusted program prints, if it can be run and succeeds.
pub fn ask(program: impl AsRef<std::ffi::OsStr>, arguments: &[&str]) -> Option<String> {
    let output = Command::new(program).args(arguments).stdin(Stdio::null()).output().ok()?;
    output.status.success().then(|| String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned())
}

pub fn kill_family(child: &mut Child) {
    #[cfg(unix)]
    {
        use rustix::process::{Pid, Signal, kill_process, kill_process_group};
        let pid = |id: u32| Pid::from_raw(id as i32);
        // Once the child has been waited for, its number may be another's. That of its group is not, while the group lives.
        let members = if matches!(child.try_wait(), Ok(None)) { family(child.id()) } else { Vec::new() };
        pid(child.id()).map(|group| kill_process_group(group, Signal::KILL));
        members.into_iter().filter_map(pid).for_each(|member| _ = kill_process(member, Signal::KILL));
    }
    let _ = child.kill();
    let _ = child.wait();
}

/// A process and all below it, where `/proc` tells.
pub fn family(root: u32) -> Vec<u32> {
    let mut members = vec![root];
    let mut next = 0;
    while let Some(member) = members.get(next) {
        for thread in crate::files::children(format!("/proc/{member}/task").as_ref()) {
            let children = std::fs::read_to_string(thread.join("children")).unwrap_or_default();
            members.extend(children.split_whitespace().filter_map(|child| child.parse::<u32>().ok()));
        }
        next += 1;
    }
    members
}

fn resident_bytes(process: u32) -> u64 {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).unwrap_or_default();
    let kibibytes =
        status.lines().find_map(|line| line.strip_prefix("VmRSS:")?.split_whitespace().next()?.parse().ok());
    kibibytes.unwrap_or(0u64) << 10
}

/// `word` as a POSIX shell reads it back.
pub fn quoted(word: &str) -> String {
    let is_plain = |character: char| character.is_ascii_alphanumeric() || "_-+=/.,:@%".contains(character);
    if !word.is_empty() && word.chars().all(is_plain) {
        word.to_owned()
    } else {
        format!("'{}'", word.replace('\'', r"'\''"))
    }
}

pub fn shell_line<S: AsRef<str>>(words: impl IntoIterator<Item = S>) -> String {
    words.into_iter().map(|word| quoted(word.as_ref())).collect::<Vec<_>>().join(" ")
}
