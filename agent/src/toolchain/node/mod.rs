//! Node: npm, pnpm or Yarn runs the project's own `build` and `test` scripts, and a hook collects the results.

mod lint;
mod manager;
mod reports;
mod testing;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, OnceLock};

use anyhow::Result;

use super::{Access, Build, Coverage, Finding, Ran, Runner, Step, Toolchain};
use crate::files::{self, text_of};
use crate::host::process;
use crate::runtime::Runtime;
use crate::{Side, code};
use manager::{Manager, manifest};

/// It turns V8's coverage into lines, through source maps. This is the last version for Node 18.
const C8: &str = "c8@10.1.3";

/// Each manager's variable for its downloads, and the folder's name.
const CACHES: [(&str, &str); 5] = [
    ("npm_config_cache", "npm"),
    ("npm_config_store_dir", "pnpm"),
    ("npm_config_cache_dir", "pnpm-metadata"),
    ("YARN_GLOBAL_FOLDER", "yarn"),
    ("npm_config_devdir", "node-gyp"),
];
const QUIET: [(&str, &str); 7] = [
    ("CI", "true"),
    ("NO_COLOR", "1"),
    ("npm_config_audit", "false"),
    ("npm_config_fund", "false"),
    ("npm_config_update_notifier", "false"),
    ("YARN_ENABLE_TELEMETRY", "0"),
    // The copy's git folder cannot be written.
    ("HUSKY", "0"),
];

pub struct Node {
    old: Runtime,
    new: Runtime,
    /// The packages in the folder of tools.
    tools: Mutex<Vec<String>>,
    /// The tests that got stuck at baseline, which are not waited for again.
    stuck: OnceLock<BTreeMap<String, String>>,
}

fn results(runner: &Runner) -> PathBuf {
    runner.workspace.scratch("results")
}

fn tools(runner: &Runner) -> PathBuf {
    runner.workspace.scratch("tools")
}

/// The releases of the project's direct dependencies.
fn installed(runner: &Runner) -> BTreeMap<String, String> {
    let version = |name: &String| {
        let text =
            runner.read_product(&format!("node_modules/{name}/package.json")).filter(|_| !name.contains(".."))?;
        Some((name.clone(), serde_json::from_str::<serde_json::Value>(&text).ok()?["version"].as_str()?.to_owned()))
    };
    let manifest = manifest(&runner.workspace);
    let sections = ["dependencies", "devDependencies"].into_iter().filter_map(|key| manifest[key].as_object());
    sections.flat_map(|section| section.keys()).filter_map(version).collect()
}

fn failure(ran: Ran) -> Option<Ran> {
    (!ran.succeeded()).then_some(ran)
}

impl Node {
    pub fn new(runner: &Runner, runtimes: &dyn Fn() -> Result<[Runtime; 2]>) -> Result<Self> {
        let source = runner.workspace.source.shown();
        let Some(text) = runner.workspace.read("package.json") else {
            anyhow::bail!("{source} has no package.json in git; check --target and --folder");
        };
        if let Err(error) = serde_json::from_str::<serde_json::Value>(text.trim_start_matches('\u{feff}')) {
            anyhow::bail!("the package.json of {source} is not valid JSON: {error}");
        }
        let [old, new] = runtimes()?;
        Ok(Self { old, new, tools: Mutex::default(), stuck: OnceLock::new() })
    }

    fn step(&self, runner: &Runner, name: &'static str, access: Access, side: Side) -> Step {
        let mut step = Step::new(name, access, &self.runtimes(side)).store(tools(runner)).writing(results(runner));
        step.path.insert(0, tools(runner).join("node_modules/.bin"));
        // Only Yarn reads its downloads while tests run, and npm would want to write its logs there.
        for (variable, folder) in
            CACHES.into_iter().filter(|(_, folder)| access == Access::Resolve || *folder == "yarn")
        {
            step = step.store(runner.downloads(folder)).variable(variable, text_of(&runner.downloads(folder)));
        }
        QUIET.into_iter().fold(step, |step, (name, value)| step.variable(name, value))
    }

    /// Lays a fresh copy, and installs c8 and the package manager if they are not there. Gives the step if it failed.
    fn prepare(&self, runner: &Runner, side: Side) -> Result<Option<Ran>> {
        files::empty_folder(&results(runner))?;
        runner.workspace.refresh_copy()?;
        let wanted: Vec<_> = [C8.to_owned()].into_iter().chain(Manager::of(&runner.workspace).package()).collect();
        let mut installed = self.tools.lock().expect("no panic holds the lock");
        if *installed != wanted {
            let command =
                ["npm", "install", "--prefer-offline", "--ignore-scripts", "--prefix", &text_of(&tools(runner))];
            let ran = runner.run(self.step(runner, "tools", Access::Resolve, side).words(command).words(&wanted))?;
            if !ran.succeeded() {
                return Ok(Some(ran));
            }
            *installed = wanted;
        }
        Ok(None)
    }

    /// Installs the project's packages in a fresh copy, for the side's Node. Gives the step if one failed.
    fn install(&self, runner: &Runner, side: Side) -> Result<Option<Ran>> {
        if let Some(failed) = self.prepare(runner, side)? {
            return Ok(Some(failed));
        }
        let script = runner.settings.setup.as_deref().unwrap_or(Manager::of(&runner.workspace).install());
        let step = self.step(runner, "resolve", Access::Resolve, side).script(script);
        let step =
            runner.newest_allowed(side).into_iter().fold(step, |step, time| step.variable("npm_config_before", time));
        runner.run(step).map(failure)
    }

    /// Jest and Vitest transform what they run, so only they can map V8's counts back. For the rest c8 does.
    fn measure(&self, runner: &Runner, side: Side) -> Result<Option<Coverage>> {
        let (folder, project) = (results(runner), runner.workspace.copied_project());
        let of_runner = |note: PathBuf| Some((note.with_extension(""), PathBuf::from(files::read_untrusted(&note)?)));
        let mut found: Vec<_> = reports::with_extension(&folder, "root").into_iter().filter_map(of_runner).collect();
        // nyc runs instrumented code, whose offsets are not those of the files.
        if manifest(&runner.workspace)["scripts"]["test"]
            .as_str()
            .is_some_and(|test| test.split(' ').any(|word| word == "nyc"))
        {
            let script = format!(
                "{} nyc report --reporter lcovonly --report-dir {}",
                Manager::of(&runner.workspace).exec(),
                process::quoted(&text_of(&folder))
            );
            runner.run(self.step(runner, "coverage", Access::Test, side).script(&script))?;
            found.push((folder, project.clone()));
        } else if found.is_empty() {
            let (raw, report) = (text_of(&folder.join("v8")), text_of(&folder));
            let command = [
                "c8",
                "report",
                "--reporter=lcovonly",
                "--exclude-after-remap",
                "--temp-directory",
                &raw,
                "--reports-dir",
                &report,
            ];
            runner.run(self.step(runner, "coverage", Access::Test, side).words(command))?;
            found.push((folder, project.clone()));
        }
        let mut coverage = Coverage::default();
        for (report, root) in found {
            let path_of = |path: &str| {
                let path = text_of(root.join(Path::new(path)).strip_prefix(&project).ok()?);
                (!code::is_test_path(&path) && !path.contains("node_modules/") && !path.starts_with(['.']))
                    .then_some(path)
            };
            reports::add_lcov(
                &mut coverage,
                &files::read_untrusted(&report.join("lcov.info")).unwrap_or_default(),
                path_of,
            );
        }
        Ok(Some(coverage).filter(|coverage| !coverage.0.is_empty()))
    }
}

impl Toolchain for Node {
    fn name(&self) -> &'static str {
        "node"
    }

    fn runtimes(&self, side: Side) -> Vec<&Runtime> {
        vec![if side == Side::Old { &self.old } else { &self.new }]
    }

    fn build(&self, runner: &Runner, side: Side) -> Result<Build> {
        if let Some(failed) = self.install(runner, side)? {
            return Ok(Build::stopped_by(failed));
        }
        let (program, settings) = (Manager::of(&runner.workspace).program(), &runner.settings);
        let has_build = settings.test.is_none() && manifest(&runner.workspace)["scripts"].get("build").is_some();
        if let Some(script) = settings.build.clone().or(has_build.then(|| format!("{program} run build")))
            && let Some(failed) = failure(runner.run(self.step(runner, "build", Access::Test, side).script(&script))?)
        {
            return Ok(Build::stopped_by(failed));
        }
        Ok(Build { packages: installed(runner), ..self.test(runner, side)? })
    }

    fn heeds_dates(&self, runner: &Runner) -> bool {
        let manager = Manager::of(&runner.workspace);
        manager.program() == "npm" && manager.lock_file().is_none()
    }

    fn heed(&self, baseline: &Build) {
        self.stuck.get_or_init(|| baseline.stuck.clone());
    }

    fn lint(&self, runner: &Runner, side: Side) -> Result<Vec<Finding>> {
        lint::run(self, runner, side)
    }

    fn update_locks(&self, runner: &Runner, changed: &[String]) -> Result<Vec<String>> {
        let manager = Manager::of(&runner.workspace);
        let Some(path) =
            manager.lock_file().filter(|_| changed.iter().any(|path| files::file_name(path) == "package.json"))
        else {
            return Ok(Vec::new());
        };
        // If this fails, so will the install, and the gate tells why.
        let step = self.step(runner, "lock", Access::Resolve, Side::New).script(&manager.update_lock());
        let is_updated = self.prepare(runner, Side::New)?.is_none() && runner.run(step)?.succeeded();
        let file = runner.workspace.project().join(path);
        match runner
            .read_product(path)
            .filter(|text| is_updated && !file.is_symlink() && runner.workspace.read(path).as_ref() != Some(text))
        {
            Some(text) => files::write(&file, text).map(|()| vec![path.to_owned()]),
            None => Ok(Vec::new()),
        }
    }
}
