//! The time and memory of a rewrite. Only Linux tells the CPU time and the memory.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use anyhow::Result;
use portwright_agent::host::{process, sandbox};
use portwright_agent::toolchain::{Ran, Runner, Step};
use serde::{Deserialize, Serialize};

const SAMPLING: Duration = Duration::from_millis(20);
/// Linux counts CPU time in these, whatever its own clock is.
const TICKS_A_SECOND: f64 = 100.0;
/// Runs its arguments. `times` ends with a line of their user and system time.
const TIMED: &str = r#""$@"; status=$?; printf '\n\n'; times; exit $status"#;

#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize, schemars::JsonSchema)]
pub struct Usage {
    pub seconds: f64,
    pub cpu_seconds: Option<f64>,
    /// Resident.
    pub peak_mib: Option<u64>,
}

/// The memory is the peak of this whole process so far.
pub fn of_ourselves<T>(work: impl FnOnce() -> T) -> (T, Usage) {
    let (start, cpu_before) = (Instant::now(), own_ticks());
    let result = work();
    let cpu_seconds = own_ticks().zip(cpu_before).map(|(after, before)| (after - before) as f64 / TICKS_A_SECOND);
    let peak_mib = peak_kib(std::process::id()).map(|peak| peak >> 10);
    (result, Usage { seconds: seconds_since(start), cpu_seconds, peak_mib })
}

/// The memory is that of the step's largest process, where that runs below ours.
pub fn of_step(runner: &Runner, mut step: Step) -> Result<(Ran, Usage)> {
    step.job.words.splice(..0, ["sh", "-c", TIMED, "sh"].map(str::to_owned));
    // Until it starts its own program, a child has our memory.
    let program_of = |process: u32| std::fs::read_link(format!("/proc/{process}/exe")).ok();
    let ours = program_of(std::process::id());
    let is_done = AtomicBool::new(false);
    let sample = || {
        let mut peak = None;
        while !is_done.load(Ordering::Relaxed) {
            let others = process::family(std::process::id()).into_iter().filter(|id| program_of(*id) != ours);
            peak = peak.max(others.filter_map(peak_kib).max());
            std::thread::sleep(SAMPLING);
        }
        peak
    };
    let commands = || runner.trace.seconds_in(portwright_agent::trace::Kind::Command);
    let before = commands();
    let (ran, peak) = std::thread::scope(|scope| {
        let sampler = scope.spawn(sample);
        let ran = runner.run(step);
        is_done.store(true, Ordering::Relaxed);
        (ran, sampler.join().unwrap_or_default())
    });
    let mut ran = ran?;
    let is_below_us = matches!(runner.sandbox.kind(), sandbox::Kind::Bubblewrap | sandbox::Kind::None);
    let peak_mib = peak.filter(|_| is_below_us).map(|peak| peak >> 10);
    let usage = Usage { seconds: rounded(commands() - before), cpu_seconds: cpu_in(&ran.output), peak_mib };
    if usage.cpu_seconds.is_some() {
        // So that a diagnosis ends with the tool's own last words.
        ran.output.truncate(ran.output.rfind("\n\n").unwrap_or(0));
    }
    Ok((ran, usage))
}

fn seconds_since(start: Instant) -> f64 {
    rounded(start.elapsed().as_secs_f64())
}

fn rounded(seconds: f64) -> f64 {
    (seconds * 1000.0).round() / 1000.0
}

/// Reads a last line such as `0m1.50s 0m0.25s`.
fn cpu_in(output: &str) -> Option<f64> {
    let seconds = |time: &str| {
        let (minutes, seconds) = time.strip_suffix('s')?.split_once('m')?;
        Some(minutes.parse::<f64>().ok()? * 60.0 + seconds.parse::<f64>().ok()?)
    };
    let (user, system) = output.lines().next_back()?.split_once(' ')?;
    Some(rounded(seconds(user)? + seconds(system)?))
}

fn own_ticks() -> Option<u64> {
    let stat = std::fs::read_to_string("/proc/self/stat").ok()?;
    // The 14th and 15th fields, of which the second is the name in brackets.
    stat.rsplit_once(')')?.1.split_whitespace().skip(11).take(2).map(|ticks| ticks.parse::<u64>().ok()).sum()
}

fn peak_kib(process: u32) -> Option<u64> {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.split_whitespace().next()?.parse().ok())
}
