//! What it takes to judge another tool's rewrite, and to compare it with ours.

use anyhow::Result;
use portwright_engine::output;

use super::Migration;
use crate::gate::Judgement;
use crate::plan;
use crate::toolchain::{Runner, Step};

impl Migration<'_> {
    pub fn runner(&self) -> &Runner {
        &self.runner
    }

    /// Maven on the old runtime, with the network, ready for its arguments. `None` if the project has another build.
    pub fn maven(&self, name: &'static str) -> Result<Option<Step>> {
        Ok(self.toolchain.online_tool(&self.runner, name)?.filter(|_| self.toolchain.name() == "maven"))
    }

    /// Runs the packs on the clone, without these rules, and commits nothing. Gives the paths that changed.
    pub fn write_rules(&self, without: &[String]) -> Result<Vec<String>> {
        let mut choice = plan::choice(&self.runner.settings);
        choice.skip.extend_from_slice(without);
        choice.check(&self.plan.packs)?;
        let mut paths = Vec::new();
        for pack in &self.plan.packs {
            let mut rewrite = self.rewrite(pack, choice.clone(), ())?;
            output::write(&mut rewrite)?;
            paths.extend(rewrite.files.iter().map(|file| file.path.clone()));
        }
        Ok(paths)
    }

    /// The gate's verdict on the present commit, with the whole time limit for it.
    pub fn verify_afresh(&self) -> Result<Judgement> {
        self.start_clock();
        self.tell_flakes(self.verify()?)
    }
}
