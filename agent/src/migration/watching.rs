//! Says what a long build is doing.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use anyhow::Result;

use super::Migration;
use crate::Side;
use crate::toolchain::{Build, Runner, Toolchain};

const FIRST_PAUSE: Duration = Duration::from_secs(10);
const LONGEST_PAUSE: Duration = Duration::from_secs(30);

impl Migration<'_> {
    pub(super) fn build(&self, side: Side) -> Result<Build> {
        self.watched(|toolchain, runner| toolchain.build(runner, side))
    }

    pub(super) fn watched<T>(&self, work: impl FnOnce(&dyn Toolchain, &Runner) -> T) -> T {
        let (running, ended) = mpsc::channel::<()>();
        let (describe, progress) = (self.runner.describer(), self.progress);
        std::thread::scope(|scope| {
            scope.spawn(move || {
                let mut pause = FIRST_PAUSE;
                while ended.recv_timeout(pause) == Err(RecvTimeoutError::Timeout) {
                    describe().inspect(|line| progress("running", line));
                    pause = LONGEST_PAUSE.min(pause + FIRST_PAUSE);
                }
            });
            let _running = running;
            work(&*self.toolchain, &self.runner)
        })
    }
}
