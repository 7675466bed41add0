//! Runs the tests with our hook in every Node process, and then tries the files that they may not reach.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use anyhow::Result;
use regex::Regex;
use serde_json::json;

use super::manager::{Manager, manifest};
use super::{Node, reports, results};
use crate::Side;
use crate::code::{self, Family, Shape, modules};
use crate::files::{self, text_of};
use crate::host::process::quoted;
use crate::text::regex;
use crate::toolchain::probes::Probes;
use crate::toolchain::source_files::{Source, sources};
use crate::toolchain::{
    Access, Build, MOST_RERUNS, Ran, Runner, Selection, Trial, Verdict, hang_seconds, json_lines, junit, trials,
};

const HOOK: &str = "portwright_hook.cjs";
const REPORTER: &str = "portwright_reporter.cjs";
const SOURCES: &str = "portwright_sources.cjs";
const SUPPORT: [(&str, &str); 7] = [
    (HOOK, include_str!("portwright_hook.cjs")),
    (REPORTER, include_str!("portwright_reporter.cjs")),
    (SOURCES, include_str!("portwright_sources.cjs")),
    ("portwright_mocha.cjs", include_str!("portwright_mocha.cjs")),
    ("portwright_probes.cjs", include_str!("portwright_probes.cjs")),
    ("portwright_record.cjs", include_str!("portwright_record.cjs")),
    ("portwright_watchdog.cjs", include_str!("portwright_watchdog.cjs")),
];

/// What a probe writes round an assertion. It does nothing where our hook is not loaded, such as in a browser.
fn wrap(path: &str, shape: &Shape, number: usize) -> (String, String) {
    let is_typescript = path.trim_end_matches('x').ends_with("ts");
    let global = if is_typescript { "(globalThis as any)" } else { "globalThis" };
    let probe = format!("(({global}.process||{{}}).portwright||Number)");
    match shape {
        Shape::Statement(_) => {
            ("try{".to_owned(), format!(";{probe}({number})}}catch(portwright){{{probe}(-{number});throw portwright}}"))
        }
        _ => (format!("({probe}({number}),"), ")".to_owned()),
    }
}

/// Jest quotes the lines round a failure from the twin.
pub fn without_probes(failure: &str) -> String {
    static PROBE: LazyLock<Regex> = LazyLock::new(|| regex(r"try\{(.*?);\(\(\(?globalThis.*?throw portwright\}"));
    PROBE.replace_all(failure, "$1").into_owned()
}

impl Node {
    /// In a copy that is installed and built.
    pub(super) fn test(&self, runner: &Runner, side: Side, only: Option<&Selection>) -> Result<Build> {
        let (settings, sources) = (&runner.settings, sources(&runner.workspace, Family::JavaScript)?);
        let support = runner.workspace.scratch("support");
        SUPPORT.iter().try_for_each(|(name, text)| files::write(&support.join(name), text))?;
        let script =
            settings.test.clone().unwrap_or_else(|| format!("{} run test", Manager::of(&runner.workspace).program()));
        let mut build = Build { stuck: self.stuck.get().cloned().unwrap_or_default(), ..Build::default() };
        for _ in 0..MOST_RERUNS {
            let known = build.stuck.len();
            build = self.test_once(runner, side, &script, &sources, build.stuck, only)?;
            if build.stuck.len() == known {
                break;
            }
        }
        let has_script = settings.test.is_some()
            || manifest(&runner.workspace)["scripts"]["test"]
                .as_str()
                .is_some_and(|test| !test.contains("no test specified"));
        let has_tests = has_script && sources.iter().any(|source| code::is_test_path(&source.path));
        let explains_status = build.count(Verdict::Failed) > 0 || (build.tests.is_empty() && !has_tests);
        build.completed = build.ran.succeeded() || (!build.ran.was_killed() && explains_status);
        if !build.completed || only.is_some() {
            return Ok(build);
        }
        build.coverage = self.measure(runner, side)?;
        let tried = self.try_sources(runner, side, &sources)?;
        if !tried.succeeded() {
            return Ok(Build { tests: build.tests, ..Build::stopped_by(tried) });
        }
        build.trials = trials::read(runner, &results(runner).join("trials"));
        build.trials.extend(has_script.then(|| Trial::of_command(&script, &build.ran)));
        Ok(build)
    }

    fn test_once(
        &self,
        runner: &Runner,
        side: Side,
        script: &str,
        sources: &[Source],
        stuck: BTreeMap<String, String>,
        only: Option<&Selection>,
    ) -> Result<Build> {
        let (folder, support) = (results(runner), runner.workspace.scratch("support"));
        files::empty_folder(&folder)?;
        let probes = Probes::lay(runner, sources, &folder, wrap)?;
        // A file's path is kept from the project's folder, since the next run has its copy elsewhere.
        let (notes, project) = (folder.join("stuck"), runner.workspace.copied_project());
        let note = |(name, reason): (&String, &String)| {
            let is_file = sources.iter().any(|source| source.path == *name);
            format!("{}\n", json!([if is_file { text_of(&project.join(name)) } else { name.clone() }, reason]))
        };
        files::write(&notes, stuck.iter().map(note).collect::<String>())?;

        let [hook, reporter] = [HOOK, REPORTER].map(|name| format!("{:?}", text_of(&support.join(name))));
        let mut options = format!("--require {hook} --test-reporter {reporter} --test-reporter-destination stdout");
        // Node wants a destination for each reporter, once there are two.
        let commands = format!("{script} {}", manifest(&runner.workspace)["scripts"]["test"]);
        if commands.contains("--test-reporter") && !commands.contains("--test-reporter-destination") {
            options += " --test-reporter-destination stdout";
        }
        let mut step = self.step(runner, "test", Access::Test, side).reading(support.clone());
        step.path.insert(0, self.lay_launcher(runner, side, &options)?);
        if let Some(selection) = only {
            let mut titles = BTreeMap::<_, Vec<_>>::new();
            for (file, title) in &selection.tests {
                titles.entry(project.join(file)).or_default().extend((!title.is_empty()).then_some(title));
            }
            files::write_json(&folder.join("only"), &titles)?;
            step = step.variable("PORTWRIGHT_ONLY", text_of(&folder.join("only")));
        }
        let step = step
            .variable("NODE_OPTIONS", options)
            .variable("NODE_V8_COVERAGE", text_of(&folder.join("v8")))
            .variable("PORTWRIGHT_RESULTS", text_of(&folder))
            .variable("PORTWRIGHT_PROJECT", text_of(&project))
            .variable("PORTWRIGHT_PROBES", text_of(&probes.listing))
            .variable("PORTWRIGHT_STUCK", text_of(&notes))
            .variable("PORTWRIGHT_HANG_SECONDS", hang_seconds(runner, side).to_string());
        let ran = runner.run(step.script(script))?;

        let mut tests = reports::tests(runner, &folder);
        if tests.is_empty() || !runner.settings.reports.is_empty() {
            let products: Vec<_> =
                runner.products().into_iter().filter(|path| !path.contains("node_modules/")).collect();
            tests = junit::collect(runner, &products, &["**/junit*.xml", "**/TEST-*.xml"])?;
        }
        let stuck = json_lines(&notes)
            .into_iter()
            .map(|(name, why): (String, String)| (runner.cleaned(&name), runner.cleaned(&why)));
        Ok(Build { tests, assertions: probes.read(), stuck: stuck.collect(), ..Build::stopped_by(ran) })
    }

    /// Gives a folder with a `node` that puts our options back, for scripts that set `NODE_OPTIONS` themselves.
    fn lay_launcher(&self, runner: &Runner, side: Side, options: &str) -> Result<std::path::PathBuf> {
        let (folder, node) =
            (runner.workspace.scratch("support/bin"), if side == Side::Old { &self.old } else { &self.new });
        let script = format!(
            "#!/bin/sh\ncase $NODE_OPTIONS in *{HOOK}*) ;; *) export NODE_OPTIONS={}\" $NODE_OPTIONS\" ;; esac\nexec {} \"$@\"\n",
            quoted(options),
            quoted(&text_of(&node.program))
        );
        files::write(&folder.join("node"), script)?;
        #[cfg(unix)]
        std::fs::set_permissions(folder.join("node"), std::os::unix::fs::PermissionsExt::from_mode(0o755))?;
        Ok(folder)
    }

    fn try_sources(&self, runner: &Runner, side: Side, sources: &[Source]) -> Result<Ran> {
        let is_module = |Source { path, text, .. }: &&Source| {
            let is_hidden = path.starts_with('.') || path.contains("/.") || path.contains("node_modules/");
            path.ends_with("js") && !is_hidden && !code::is_test_path(path) && !modules::is_script(path, text)
        };
        let (plan, support) = (results(runner).join("plan"), runner.workspace.scratch("support"));
        let contents = json!({
            "trials": results(runner).join("trials"),
            "seconds": hang_seconds(runner, side),
            "sources": Vec::from_iter(sources.iter().map(|source| &source.path)),
            "modules": Vec::from_iter(sources.iter().filter(is_module).map(|source| &source.path)),
        });
        files::write_json(&plan, &contents)?;
        let command =
            ["node", "--experimental-vm-modules", "--no-warnings", &text_of(&support.join(SOURCES)), &text_of(&plan)];
        runner.run(self.step(runner, "sources", Access::Test, side).reading(support.clone()).words(command))
    }
}
