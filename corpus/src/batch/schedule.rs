//! Starts workers while there is room, stops those that overrun, and records how each ended.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::path::PathBuf;
use std::process::Command;
use std::time::Duration;

use anyhow::Result;
use portwright_agent::host::process;
use portwright_agent::model::Stop;
use portwright_agent::secrets::without_url_credentials;
use portwright_agent::workspace::{self, Source};
use portwright_agent::{Outcome, files};

use super::worker::Worker;
use super::{Batch, Event, Planned, machine};
use crate::results::{self, Status};

const POLL: Duration = Duration::from_millis(50);
/// A build takes its memory only a while after its start. Until then its share counts as taken.
const GROWING: Duration = Duration::from_secs(60);
/// Below this part of the disk's reserve, the run that holds the most is stopped.
const DISK_ALARM: u64 = 4;

struct Scheduler<'s> {
    batch: &'s Batch,
    plan: &'s mut [Planned],
    /// The ids of the repositories that each one uses.
    uses: &'s BTreeMap<String, BTreeSet<String>>,
    command: &'s dyn Fn() -> Command,
    hear: &'s dyn Fn(Event),
    /// Places in the plan.
    waiting: VecDeque<usize>,
    running: Vec<(usize, Worker)>,
    held_back: Option<String>,
}

/// Does all that is due. Gives the reason if some of it could not be started.
pub fn run(
    batch: &Batch,
    plan: &mut [Planned],
    uses: &BTreeMap<String, BTreeSet<String>>,
    command: &dyn Fn() -> Command,
    hear: &dyn Fn(Event),
) -> Result<Option<String>> {
    let waiting = (0..plan.len()).filter(|&place| plan[place].is_due).collect();
    let mut scheduler = Scheduler { batch, plan, uses, command, hear, waiting, running: Vec::new(), held_back: None };
    while !scheduler.waiting.is_empty() || !scheduler.running.is_empty() {
        if process::check_interrupt().is_err() {
            scheduler.waiting.clear();
            scheduler.running.iter_mut().for_each(|(_, worker)| worker.stop(String::new()));
        }
        while let Some(place) = scheduler.next() {
            scheduler.start(place);
        }
        std::thread::sleep(POLL);
        scheduler.stop_overruns();
        scheduler.collect();
    }
    anyhow::ensure!(process::check_interrupt().is_ok(), "interrupted; the same command carries on");
    Ok(scheduler.held_back)
}

impl Scheduler<'_> {
    /// The first of the waiting that can start now.
    fn next(&mut self) -> Option<usize> {
        let limits = self.batch.limits;
        if self.waiting.is_empty() || self.running.len() >= limits.jobs || !self.has_memory() {
            return None;
        }
        if let Some(free) = self.free_disk().filter(|&free| free < limits.disk) {
            if self.running.is_empty() {
                self.held_back = Some(format!("only {free} MiB of disk are free; make room, or lower --min-free-disk"));
                self.waiting.clear();
            }
            return None;
        }
        // The arms of one repository take turns, so that the later ones find its baseline.
        let is_busy =
            |place: usize| self.running.iter().any(|(other, _)| self.plan[*other].run.id == self.plan[place].run.id);
        // A run gets less than its own budget only if no other can hand some back.
        let left = self.money_left();
        let is_promised = self.running.iter().any(|(place, _)| self.plan[*place].task.allowance.is_some());
        let is_covered =
            |place: usize| !is_promised || self.plan[place].max_cost.zip(left).is_none_or(|(cost, left)| cost <= left);
        let unfinished = self.waiting.iter().chain(self.running.iter().map(|(place, _)| place));
        let unfinished: BTreeSet<_> = unfinished.map(|&place| &self.plan[place].run.id).collect();
        let awaited = |id: &String| self.uses.get(id)?.iter().find(|used| unfinished.contains(used));
        let is_ready =
            |place: usize| !is_busy(place) && is_covered(place) && awaited(&self.plan[place].run.id).is_none();
        // If all wait and none runs, some use each other. Following what one waits for leads into that circle.
        let in_circle = || {
            let first = &self.plan[*self.waiting.front().filter(|_| self.running.is_empty())?].run.id;
            let id = std::iter::successors(Some(first), |id| awaited(id)).nth(unfinished.len())?;
            self.waiting.iter().position(|&place| self.plan[place].run.id == *id)
        };
        let found = self.waiting.iter().position(|&place| is_ready(place)).or_else(in_circle)?;
        let place = self.waiting.remove(found)?;
        self.plan[place].task.allowance = self.plan[place].max_cost.zip(left).map(|(cost, left)| cost.min(left));
        Some(place)
    }

    /// This shard's part of the total, less what is spent and what is promised to the running.
    fn money_left(&self) -> Option<f64> {
        let total = self.batch.limits.cost? / self.batch.shard.map_or(1, |shard| shard.count) as f64;
        let spent: f64 = self.plan.iter().map(|planned| planned.run.cost_usd).sum();
        let promised: f64 = self.running.iter().filter_map(|(place, _)| self.plan[*place].task.allowance).sum();
        Some((total - spent - promised).max(0.0))
    }

    fn has_memory(&self) -> bool {
        let growing = self.running.iter().filter(|(_, worker)| worker.started.elapsed() < GROWING).count();
        let needed = self.batch.limits.memory.saturating_mul(growing as u64 + 1);
        self.running.is_empty() || machine::free_memory().is_none_or(|free| free >= needed)
    }

    fn free_disk(&self) -> Option<u64> {
        [&self.batch.out, &self.batch.settings.cache].into_iter().filter_map(|folder| machine::free_disk(folder)).min()
    }

    fn start(&mut self, place: usize) {
        let Planned { task, run, .. } = &mut self.plan[place];
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        task.threads = cores.div_ceil(self.batch.limits.jobs);
        // That of an earlier attempt is settled.
        let _ = std::fs::remove_file(task.folder.join(results::SPENT));
        (run.status, run.class, run.error, run.unsettled) = (Status::Pending, None, None, true);
        (self.hear)(Event::Started);
        let planned = &self.plan[place];
        match planned.store().and_then(|()| Worker::start((self.command)(), &planned.task)) {
            Ok(worker) => self.running.push((place, worker)),
            Err(error) => self.record(place, Err(error), 0.0),
        }
    }

    fn stop_overruns(&mut self) {
        let limits = self.batch.limits;
        for (_, worker) in &mut self.running {
            if worker.started.elapsed().as_secs_f64() > limits.minutes * 60.0 {
                worker.stop(format!("it was stopped after {} minutes (--max-run-minutes)", limits.minutes));
            }
        }
        let is_full = self.free_disk().is_some_and(|free| free < limits.disk / DISK_ALARM);
        if is_full && !self.running.iter().any(|(_, worker)| worker.is_stopping()) {
            let size = |at: &usize| self.clone_of(self.running[*at].0).map_or(0, |clone| machine::size_of(&clone));
            if let Some(largest) = (0..self.running.len()).max_by_key(size) {
                self.running[largest]
                    .1
                    .stop("it was stopped because the disk was filling, and it held the most".into());
            }
        }
    }

    fn clone_of(&self, place: usize) -> Option<PathBuf> {
        let (cache, out) = (self.batch.settings.cache.canonicalize(), self.plan[place].task.folder.canonicalize());
        workspace::root(&cache.ok()?, &out.ok()?).ok()
    }

    fn collect(&mut self) {
        for (place, mut worker) in std::mem::take(&mut self.running) {
            match worker.poll() {
                Some(ending) => self.record(place, ending, worker.started.elapsed().as_secs_f64()),
                None => self.running.push((place, worker)),
            }
        }
    }

    fn record(&mut self, place: usize, ending: Result<Outcome>, seconds: f64) {
        // A worker that crashed has left its clone. What cannot be removed now is removed by its next attempt.
        self.clone_of(place).map(|clone| files::remove_folder(&clone));
        let Planned { task, run, max_cost, .. } = &mut self.plan[place];
        run.settle(&task.folder);
        let was_cut_short = task.allowance.is_some() && task.allowance < *max_cost;
        match ending {
            // That is no verdict on the repository, and those after it would fare no better.
            Ok(outcome) if was_cut_short && failed_for_cost(&outcome) => {
                self.held_back = Some("the total cost is used up; raise --max-total-cost to carry on".to_owned());
            }
            Ok(outcome) => {
                run.conclude(&outcome);
                let remote = Source::named(&task.row.location).ok().and_then(|source| source.remote());
                run.remote = remote.map(|remote| without_url_credentials(&remote));
            }
            Err(_) if process::check_interrupt().is_err() => return,
            Err(error) => (run.status, run.error) = (Status::Error, Some(format!("line {}: {error:#}", task.row.line))),
        }
        let stored = self.plan[place].store();
        let run = &mut self.plan[place].run;
        if let Err(error) = stored {
            (run.status, run.class, run.error) = (Status::Error, None, Some(format!("{error:#}")));
        }
        (self.hear)(Event::Ended { run, seconds });
        if run.status == Status::Pending {
            self.waiting.retain(|&place| self.plan[place].max_cost.is_none());
        }
    }
}

fn failed_for_cost(outcome: &Outcome) -> bool {
    let stopped = outcome.agent.as_ref().and_then(|agent| agent.stopped.as_ref());
    outcome.class.is_some() && stopped == Some(&Stop::Cost.to_string())
}
