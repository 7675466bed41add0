//! Lays out a run of the tests: the plan that our plugins follow, and the script that starts them.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use anyhow::Result;
use serde_json::json;

use super::discovery::{self, OwnRunner};
use super::{pytest_settings, results, support};
use crate::Side;
use crate::code::{self, Family, Shape};
use crate::files::{self, text_of};
use crate::host::process::{quoted, shell_line};
use crate::toolchain::source_files::{Source, sources};
use crate::toolchain::{Runner, Selection, TestResult, Trial, Verdict, hang_seconds, json_lines, junit, trials};

const REPORT: &str = "portwright-junit.xml";

pub struct TestRun<'r> {
    runner: &'r Runner,
    pub sources: Vec<Source>,
    own: OwnRunner,
    /// How long one test may run.
    seconds: u64,
}

/// What a probe writes round an assertion. `portwright_probes.py` has the two functions.
pub fn wrap(_path: &str, shape: &Shape, number: usize) -> (String, String) {
    match shape {
        Shape::Statement(_) => {
            (format!("__portwright_start__({number}); "), format!("; __portwright_held__({number})"))
        }
        _ => (format!("__portwright_held__(__portwright_start__({number}), "), ")".to_owned()),
    }
}

impl<'r> TestRun<'r> {
    /// `stuck` has the tests that are known to hang, with their reasons.
    pub fn lay(
        runner: &'r Runner,
        side: Side,
        stuck: &BTreeMap<String, String>,
        only: Option<&Selection>,
    ) -> Result<Self> {
        let mut own =
            if runner.settings.test.is_some() { OwnRunner::default() } else { OwnRunner::of(&runner.workspace) };
        own.commands.retain(|_| only.is_none());
        let run = Self {
            runner,
            sources: sources(&runner.workspace, Family::Python)?,
            own,
            seconds: hang_seconds(runner, side),
        };
        let (paths, modules) =
            (run.sources.iter().map(|source| source.path.as_str()), discovery::modules(&run.sources));
        // To find doctests, pytest would import every file.
        let imports_all = run.own.options.contains("--doctest-modules");
        let ignored = paths.clone().filter(|path| {
            imports_all && !modules.contains(path) && !code::is_test_path(path) && !run.own.paths.contains(*path)
        });
        let plan = json!({
            "journal": run.file("journal"),
            "stuck": run.file("stuck"),
            "cases": run.file("cases"),
            "trials": run.file("trials"),
            "bytes": runner.settings.limits().memory / 4 * 3,
            "paths": run.own.paths,
            "ignored": Vec::from_iter(ignored),
            "suites": discovery::suites(&run.sources),
            "commands": run.own.commands,
            "has_extensions": runner.workspace.read("setup.py").is_some_and(|text| text.contains("ext_modules")),
            "sources": Vec::from_iter(paths),
            "modules": modules,
            "only": only.map(|only| Vec::from_iter(only.tests.iter().map(|(class, method)| junit::test_name(class, method)))),
        });
        files::write_json(&run.file("plan"), &plan)?;
        files::write(&run.file("stuck"), serde_json::to_vec(stuck)?)?;
        Ok(run)
    }

    fn file(&self, name: &str) -> PathBuf {
        results(self.runner).join(name)
    }

    /// The supervisor is kept from the project's modules, which could hide those that it needs.
    fn supervised(&self, script: &str, seconds: u64) -> String {
        let supervisor = text_of(&support(self.runner).join("portwright_supervisor.py"));
        shell_line(["python", "-BES", &supervisor, &text_of(&self.file("plan")), &seconds.to_string(), script])
    }

    fn trial(&self, stage: &str) -> String {
        shell_line([
            "python",
            &text_of(&support(self.runner).join("portwright_trials.py")),
            &text_of(&self.file("plan")),
            stage,
        ])
    }

    /// Builds and tests the copy.
    pub fn script(&self) -> String {
        let (runner, settings) = (self.runner, pytest_settings(self.runner));
        let report = format!("--junitxml={}", runner.workspace.copied_project().join(REPORT).display());
        let mut words = vec!["python", "-m", "pytest", "-q", "--tb=native", "--rootdir=."];
        words.extend(["-p", "no:cacheprovider", "-p", "portwright_nose", "-o", "junit_family=xunit1", &report]);
        let test_files = discovery::test_files(&self.sources);
        if !settings.contains("python_files") {
            words.extend(["-o", &test_files]);
        }
        words.extend(settings.contains("--cov").then_some("--no-cov"));
        words.extend(self.own.options.iter().map(String::as_str));
        let pytest = shell_line(words);
        let plan = quoted(&text_of(&self.file("plan")));
        let tests = |script: &str| format!("PORTWRIGHT_PLAN={plan} {}", self.supervised(script, self.seconds));
        let own = runner.own_script(&pytest);
        let first = self.trial(if own.is_some() { "settings" } else { "prepare" });
        let mut script = format!("env -u COVERAGE_PROCESS_START {first} >&2\n{}", tests(&own.unwrap_or(pytest)));
        if !self.own.commands.is_empty() {
            script += &format!("\nstatus=$?\n{}\nexit $status", self.supervised(&self.trial("commands"), self.seconds));
        }
        script
    }

    /// Compiles and imports. An import needs less time than a test.
    pub fn sources_script(&self) -> String {
        self.supervised(&self.trial("sources"), self.seconds.div_ceil(4))
    }

    pub fn tests(&self) -> Result<Vec<TestResult>> {
        let runner = self.runner;
        let mut tests = junit::collect(runner, &runner.products(), &[REPORT, "**/junit*.xml", "**/TEST-*.xml"])?;
        let cases: Vec<_> =
            json_lines(&self.file("cases")).into_iter().map(|case| junit::cleaned(runner, case)).collect();
        // A generator that came to its end is only the sum of its cases.
        let generators: BTreeSet<_> = cases.iter().map(TestResult::name).collect();
        tests.retain(|test| test.verdict != Verdict::Passed || !generators.contains(&test.name()));
        Ok([tests, cases].concat())
    }

    pub fn trials(&self) -> Vec<Trial> {
        trials::read(self.runner, &self.file("trials"))
    }

    pub fn stuck(&self) -> BTreeMap<String, String> {
        json_lines(&self.file("stuck")).pop().unwrap_or_default()
    }
}
