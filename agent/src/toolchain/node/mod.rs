//! Node: npm, pnpm or Yarn runs the project's own `build` and `test` scripts, and a hook collects the results.

mod lint;
mod manager;
mod reports;
mod testing;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, OnceLock};

use anyhow::Result;

use super::{Access, Build, Coverage, Finding, Ran, Runner, Selection, Step, Toolchain};
use crate::files::{self, text_of};
use crate::host::process;
use crate::runtime::Runtime;
use crate::{Side, code};
use manager::{Manager, manifest};

/// It turns V8's coverage into lines, through source maps. This is the last version for Node 18.
const C8: &str = "c8@10.1.3";

const ARCHIVE: &str = "tools.tar";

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
    /// The [`packages_key`] of the last installation, if that was for the new Node.
    packages: Mutex<Option<String>>,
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

/// It changes with what is to be installed. `None` if installing may make more than the top `node_modules`.
fn packages_key(runner: &Runner) -> Option<String> {
    let (workspace, manifest) = (&runner.workspace, manifest(&runner.workspace));
    let has_script = |name: &&str| manifest["scripts"].get(name).is_some();
    let makes_more = runner.settings.setup.is_some()
        || manifest.get("workspaces").is_some()
        || ["pnpm-workspace.yaml", "binding.gyp", ".yarnrc.yml"].iter().any(|path| workspace.read(path).is_some())
        || ["preinstall", "install", "postinstall", "prepare", "prepublish"].iter().any(has_script);
    let lock = Manager::of(workspace).lock_file().and_then(|path| workspace.read(path));
    (!makes_more).then(|| files::key((manifest.to_string(), lock)))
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
        Ok(Self { old, new, tools: Mutex::default(), packages: Mutex::default(), stuck: OnceLock::new() })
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
            if let Some(failed) = self.install_tools(runner, side, &wanted)? {
                return Ok(Some(failed));
            }
            *installed = wanted;
        }
        Ok(None)
    }

    /// From an archive that all runs share. To send that to a remote sandbox would take longer than to install there.
    fn install_tools(&self, runner: &Runner, side: Side, wanted: &[String]) -> Result<Option<Ran>> {
        let (place, step) = (runner.workspace.scratch("archive"), self.step(runner, "tools", Access::Resolve, side));
        let (folder, packages) = (process::quoted(&text_of(&tools(runner))), process::shell_line(wanted));
        let install = format!("npm install --prefer-offline --ignore-scripts --prefix {folder} {packages}");
        if !runner.has_proxy() {
            return runner.run(step.script(&install)).map(failure);
        }
        files::empty_folder(&place)?;
        // The repository's code can write to the folders of this run, and must not reach the archive through them.
        files::empty_folder(&tools(runner))?;
        let making = Step::new("tools", Access::Resolve, &self.runtimes(side)).store(tools(runner));
        let making = QUIET.into_iter().fold(making, |step, (name, value)| step.variable(name, value));
        let making = making.script(&format!("{install} && tar -cf {ARCHIVE} -C {folder} ."));
        if let Some(failed) =
            runner.make_once(&format!("{:?} {packages}", self.runtimes(side)), &place, ARCHIVE, making)?
        {
            return Ok(Some(failed));
        }
        let unpack = ["tar", "-xf", &text_of(&place.join(ARCHIVE)), "-C", &text_of(&tools(runner))];
        runner.run(step.words(unpack).reading(place)).map(failure)
    }

    /// Lays a fresh copy round the packages of the last build, if they still serve. Tells whether it did.
    fn refresh_round_packages(&self, runner: &Runner) -> Result<bool> {
        let (packages, aside) =
            (runner.workspace.copied_project().join("node_modules"), runner.workspace.scratch("packages"));
        let is_current = packages_key(runner)
            .is_some_and(|key| *self.packages.lock().expect("no panic holds the lock") == Some(key));
        // A build could have put a link on the way.
        let is_in_copy = packages.canonicalize().is_ok_and(|real| real == packages);
        if !is_current || !is_in_copy || runner.workspace.project().join("node_modules").exists() {
            return Ok(false);
        }
        std::fs::rename(&packages, &aside)?;
        runner.workspace.refresh_copy()?;
        std::fs::rename(&aside, &packages)?;
        Ok(true)
    }

    fn build_installed(&self, runner: &Runner, side: Side, only: Option<&Selection>) -> Result<Build> {
        let (program, settings) = (Manager::of(&runner.workspace).program(), &runner.settings);
        let has_build = settings.test.is_none() && manifest(&runner.workspace)["scripts"].get("build").is_some();
        if let Some(script) = settings.build.clone().or(has_build.then(|| format!("{program} run build")))
            && let Some(failed) = failure(runner.run(self.step(runner, "build", Access::Test, side).script(&script))?)
        {
            return Ok(Build::stopped_by(failed));
        }
        Ok(Build { packages: installed(runner), ..self.test(runner, side, only)? })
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
        let failed = failure(runner.run(step)?);
        *self.packages.lock().expect("no panic holds the lock") =
            packages_key(runner).filter(|_| side == Side::New && failed.is_none());
        Ok(failed)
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
        self.install(runner, side)?
            .map_or_else(|| self.build_installed(runner, side, None), |ran| Ok(Build::stopped_by(ran)))
    }

    fn build_part(&self, runner: &Runner, selection: &Selection) -> Result<Option<Build>> {
        // The tests of another tool's report are not named by their files.
        let classes = selection.classes();
        if classes.is_empty() || !classes.iter().all(|file| runner.workspace.project().join(file).is_file()) {
            return Ok(None);
        }
        if !self.refresh_round_packages(runner)?
            && let Some(failed) = self.install(runner, Side::New)?
        {
            return Ok(Some(Build::stopped_by(failed)));
        }
        self.build_installed(runner, Side::New, Some(selection)).map(Some)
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
