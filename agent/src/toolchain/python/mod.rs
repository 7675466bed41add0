//! Python: pip on 2.7 and uv on 3, with pytest, which also runs unittest's tests.

mod discovery;
mod environment;
mod lint;
mod locks;
mod manifests;
mod testing;

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::{Mutex, OnceLock};

use anyhow::Result;
use portwright_engine::language::python::types::Span;
use serde::Deserialize;

use super::probes::Probes;
use super::{
    Access, Build, Coverage, Finding, Lines, Ran, Runner, Selection, Step, TestResult, Toolchain, Trial, Verdict,
};
use crate::Side;
use crate::files::{self, text_of};
use crate::host::process;
use crate::runtime::{Need, Runtime};
use testing::TestRun;

const SUPPORT: [(&str, &str); 13] = [
    // pytest finds a plugin by such a record, so it also loads ours under the project's own command.
    ("portwright-1.dist-info/METADATA", "Metadata-Version: 2.1\nName: portwright\nVersion: 1\n"),
    ("portwright-1.dist-info/entry_points.txt", "[pytest11]\nportwright = portwright_pytest\n"),
    ("portwright_plan.py", include_str!("portwright_plan.py")),
    ("portwright_probes.py", include_str!("portwright_probes.py")),
    ("portwright_pytest.py", include_str!("portwright_pytest.py")),
    ("portwright_supervisor.py", include_str!("portwright_supervisor.py")),
    ("portwright_trials.py", include_str!("portwright_trials.py")),
    ("portwright_nose.py", include_str!("portwright_nose.py")),
    ("portwright_types.py", include_str!("portwright_types.py")),
    ("sitecustomize.py", include_str!("sitecustomize.py")),
    ("portwright_requirements.py", include_str!("portwright_requirements.py")),
    ("portwright_bytecode.py", include_str!("portwright_bytecode.py")),
    ("portwright_pyflakes.py", include_str!("portwright_pyflakes.py")),
];
const PYTEST_SETTINGS: [&str; 4] = ["pytest.ini", "tox.ini", "setup.cfg", "pyproject.toml"];
/// pytest's statuses, of which the gate speaks. Python also ends with 1 if pytest cannot start.
const TESTS_FAILED: i32 = 1;
const NO_TESTS: i32 = 5;

pub struct Python {
    old: Runtime,
    new: Runtime,
    uv: Runtime,
    /// For each side, what its environment was installed from.
    installed: Mutex<[Option<String>; 2]>,
    /// The tests that got stuck at baseline, which are not waited for again.
    stuck: OnceLock<BTreeMap<String, String>>,
}

fn results(runner: &Runner) -> PathBuf {
    runner.workspace.scratch("results")
}

fn support(runner: &Runner) -> PathBuf {
    runner.workspace.scratch("support")
}

fn pytest_settings(runner: &Runner) -> String {
    PYTEST_SETTINGS.iter().filter_map(|name| runner.workspace.read(name)).collect()
}

impl Python {
    pub fn new([old, new]: [Runtime; 2], uv: Runtime) -> Self {
        Self { old, new, uv, installed: Mutex::default(), stuck: OnceLock::new() }
    }

    fn interpreter(&self, side: Side) -> &Runtime {
        if side == Side::Old { &self.old } else { &self.new }
    }

    fn is_python2(&self, side: Side) -> bool {
        self.interpreter(side).need == Need::Python2
    }

    fn locks(&self, runner: &Runner) -> Result<Vec<locks::Lock>> {
        let Need::Python(minor) = self.new.need else { return Ok(Vec::new()) };
        let moves_to = (self.old.need != self.new.need).then_some(minor);
        Ok(locks::all(&runner.workspace, &runner.workspace.tracked()?, moves_to))
    }

    /// A step in which `python` is the side's, with the project's requirements.
    fn step(&self, runner: &Runner, name: &'static str, access: Access, side: Side) -> Result<Step> {
        SUPPORT.iter().try_for_each(|(name, text)| files::write(&support(runner).join(name), text))?;
        let environment = environment::folder(runner, side);
        let mut step = Step::new(name, access, &self.runtimes(side)).store(environment.clone());
        step.path.insert(0, environment.join("bin"));
        let project = runner.workspace.copied_project();
        let layouts = ["src", "lib"].into_iter().filter(|folder| {
            let folder = runner.workspace.project().join(folder);
            folder.is_dir() && !folder.join("__init__.py").exists()
        });
        let search = [support(runner), project.clone()].into_iter().chain(layouts.map(|folder| project.join(folder)));
        // The user's own commands may run `setup.py`, which needs the setuptools that is kept apart.
        let for_setup =
            runner.own_script("").filter(|own| own.contains("setup.py")).map(|_| environment.join("for-setup"));
        let search = std::env::join_paths(search.chain(for_setup))?.to_string_lossy().into_owned();
        let home = if self.is_python2(side) { "PYTHONUSERBASE" } else { "VIRTUAL_ENV" };
        let step = step
            .variable(home, text_of(&environment))
            .variable("PYTHONPATH", search)
            .variable("PYTHONDONTWRITEBYTECODE", "1");
        Ok(step.reading(support(runner)).writing(results(runner)))
    }

    fn lay_test_run<'r>(&self, runner: &'r Runner, side: Side, only: Option<&Selection>) -> Result<TestRun<'r>> {
        TestRun::lay(runner, side, &self.stuck.get().cloned().unwrap_or_default(), only)
    }

    fn measure(&self, runner: &Runner, side: Side) -> Result<Option<Coverage>> {
        #[derive(Deserialize)]
        struct Report {
            files: BTreeMap<String, Lines>,
        }
        let file = results(runner).join("coverage.json");
        let script =
            format!("python -m coverage combine && python -m coverage json -o {}", process::quoted(&text_of(&file)));
        let step = self
            .step(runner, "coverage", Access::Test, side)?
            .variable("COVERAGE_RCFILE", text_of(&coverage_settings(runner)));
        runner.run(step.script(&script))?;
        let report = files::read_untrusted(&file).and_then(|text| serde_json::from_str::<Report>(&text).ok());
        let is_code = |path: &String| runner.workspace.project().join(path).exists();
        Ok(report.map(|report| Coverage(report.files.into_iter().filter(|(path, _)| is_code(path)).collect())))
    }

    fn has_environment(&self, side: Side) -> bool {
        self.installed.lock().expect("no panic holds the lock")[side as usize].is_some()
    }

    fn lay_copy(runner: &Runner) -> Result<()> {
        files::empty_folder(&results(runner))?;
        runner.workspace.refresh_copy()
    }

    /// Makes the side's environment match the clone's files, and lays a fresh copy. Gives the step if one failed.
    fn prepare(&self, runner: &Runner, side: Side) -> Result<Option<Ran>> {
        Self::lay_copy(runner)?;
        let wanted = environment::key(runner, side)?;
        let installed = &mut self.installed.lock().expect("no panic holds the lock")[side as usize];
        // The user's own set-up may write to the copy, which is new.
        if installed.as_ref() != Some(&wanted) || runner.settings.setup.is_some() {
            *installed = None;
            let ran = environment::install(self, runner, side)?;
            if !ran.succeeded() {
                return Ok(Some(ran));
            }
            environment::remember(runner, side)?;
            *installed = Some(wanted);
        }
        if runner.settings.setup.is_none() {
            runner.workspace.refresh_copy()?;
        }
        Ok(None)
    }
}

fn coverage_settings(runner: &Runner) -> PathBuf {
    support(runner).join("coverage.ini")
}

fn has_completed(runner: &Runner, ran: &Ran, tests: &[TestResult]) -> bool {
    match ran.fault {
        None => true,
        Some(process::Ending::Exited(status)) if runner.settings.test.is_none() => {
            status == NO_TESTS || status == TESTS_FAILED && !tests.is_empty()
        }
        Some(_) => !ran.was_killed() && tests.iter().any(|test| test.verdict == Verdict::Failed),
    }
}

impl Toolchain for Python {
    fn name(&self) -> &'static str {
        "python"
    }

    fn runtimes(&self, side: Side) -> Vec<&Runtime> {
        [self.interpreter(side)].into_iter().chain((!self.is_python2(side)).then_some(&self.uv)).collect()
    }

    fn build(&self, runner: &Runner, side: Side) -> Result<Build> {
        if let Some(failed) = self.prepare(runner, side)? {
            return Ok(Build::stopped_by(failed));
        }
        let (source, data) = (runner.workspace.copied_project(), results(runner).join("coverage"));
        let settings = format!(
            "[run]\nparallel = true\nsource = {}\ndata_file = {}\n[report]\nignore_errors = true\n",
            source.display(),
            data.display()
        );
        files::write(&coverage_settings(runner), settings)?;
        let run = self.lay_test_run(runner, side, None)?;
        let probes = Probes::lay(runner, &run.sources, &results(runner), testing::wrap)?;
        let step = self
            .step(runner, "test", Access::Test, side)?
            .variable("COVERAGE_PROCESS_START", text_of(&coverage_settings(runner)))
            .variable("PORTWRIGHT_PROBES", text_of(&probes.listing));
        let ran = runner.run(step.script(&run.script()))?;
        let tests = run.tests()?;
        let completed = has_completed(runner, &ran, &tests);
        if !completed {
            return Ok(Build { tests, packages: environment::packages(runner, side), ..Build::stopped_by(ran) });
        }
        let coverage = self.measure(runner, side)?;
        let tried = runner.run(self.step(runner, "sources", Access::Test, side)?.script(&run.sources_script()))?;
        if !tried.succeeded() {
            return Ok(Build { tests, ..Build::stopped_by(tried) });
        }
        let mut trials = [environment::trials(runner, side), run.trials()].concat();
        trials.extend(runner.settings.test.iter().map(|command| Trial::of_command(command, &ran)));
        Ok(Build {
            ran,
            completed,
            tests,
            coverage,
            trials,
            assertions: probes.read(),
            stuck: run.stuck(),
            packages: environment::packages(runner, side),
            ..Build::default()
        })
    }

    fn build_part(&self, runner: &Runner, selection: &Selection) -> Result<Option<Build>> {
        if let Some(failed) = self.prepare(runner, Side::New)? {
            return Ok(Some(Build::stopped_by(failed)));
        }
        let run = self.lay_test_run(runner, Side::New, Some(selection))?;
        let ran = runner.run(self.step(runner, "test", Access::Test, Side::New)?.script(&run.script()))?;
        let tests = run.tests()?;
        Ok(Some(Build { completed: has_completed(runner, &ran, &tests), ran, tests, ..Build::default() }))
    }

    /// pip has no such option, and nothing is released for 2.7 any more.
    fn heeds_dates(&self, _: &Runner) -> bool {
        !self.is_python2(Side::Old)
    }

    fn heed(&self, baseline: &Build) {
        self.stuck.get_or_init(|| baseline.stuck.clone());
    }

    /// In a run of its own, since the recorder could change what a test sees.
    fn observe(&self, runner: &Runner, spans: &[Span]) -> Result<Vec<(Span, String)>> {
        if self.prepare(runner, Side::Old)?.is_some() {
            return Ok(Vec::new());
        }
        let mut by_file = BTreeMap::<_, Vec<_>>::new();
        for (site, Span { path, line, column, end_line, end_column }) in spans.iter().enumerate() {
            by_file.entry(path).or_default().push([site, *line, *column, *end_line, *end_column]);
        }
        let (listing, record) = (results(runner).join("sites.json"), results(runner).join("types"));
        files::write(&listing, serde_json::to_vec(&by_file)?)?;
        let script = format!(
            "python -m portwright_types {}\n{}",
            process::quoted(&text_of(&listing)),
            self.lay_test_run(runner, Side::Old, None)?.script()
        );
        runner.run(
            self.step(runner, "types", Access::Test, Side::Old)?
                .variable("PORTWRIGHT_TYPES", text_of(&record))
                .script(&script),
        )?;
        let sighting = |line: &str| {
            let (site, name) = line.split_once(' ')?;
            Some((spans.get(site.parse::<usize>().ok()?)?.clone(), name.to_owned()))
        };
        Ok(files::read_untrusted(&record).unwrap_or_default().lines().filter_map(sighting).collect())
    }

    fn update_locks(&self, runner: &Runner, changed: &[String]) -> Result<Vec<String>> {
        environment::update_locks(self, runner, changed)
    }

    fn lint(&self, runner: &Runner, side: Side) -> Result<Vec<Finding>> {
        lint::run(self, runner, side)
    }
}
