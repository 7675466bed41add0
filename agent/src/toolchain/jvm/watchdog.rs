//! Keeps one test that hangs from costing the results of all the others.

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::Result;

use super::agents::WATCHDOG;
use super::{jacoco, outer_class};
use crate::Side;
use crate::files::{self, text_of};
use crate::toolchain::{Runner, Step, TestResult, Verdict, hang_seconds};

/// The reasons, by `Class#method`. A class alone is one whose test could only be stopped with its JVM.
pub type Stuck = BTreeMap<String, String>;

fn notes(runner: &Runner) -> PathBuf {
    runner.workspace.scratch("watchdog")
}

/// Makes the JVMs of `step` load the agent, and leaves out the classes that cannot be stopped.
pub fn attach(runner: &Runner, side: Side, stuck: &Stuck, step: Step, java_options: &mut Vec<String>) -> Result<Step> {
    let folder = notes(runner);
    files::empty_folder(&folder)?;
    files::write(&folder.join("stuck"), stuck.keys().map(|name| format!("{name}\n")).collect::<String>())?;
    java_options.push(format!("-javaagent:{}", WATCHDOG.jar(runner).display()));
    let outer = |class: &str| outer_class(class).replace('.', "/");
    let excluded: Vec<_> = stuck.keys().filter(|name| !name.contains('#')).map(|class| outer(class)).collect();
    if !excluded.is_empty() {
        // The first pattern is Surefire's default, which a file would replace.
        let patterns: String = excluded.iter().map(|class| format!("{class}.java\n")).collect();
        files::write(&folder.join("excludes"), format!("**/*$*\n{patterns}"))?;
    }
    Ok(step
        .variable("PORTWRIGHT_STUCK", text_of(&folder.join("stuck")))
        .variable("PORTWRIGHT_HANG_SECONDS", hang_seconds(runner, side).to_string())
        .variable("PORTWRIGHT_EXCLUDED", excluded.join(" "))
        .reading(jacoco::jars(runner))
        .writing(folder))
}

/// Adds what the last run noted. Tells whether a JVM had to be ended, so that other tests did not run.
pub fn take_notes(runner: &Runner, side: Side, stuck: &mut Stuck) -> bool {
    let mut has_ended_jvm = false;
    for name in files::read_untrusted(&notes(runner).join("stuck")).unwrap_or_default().lines() {
        let reason = match name.split_once('#') {
            Some((class, method)) => {
                format!("{class}.{method} hangs, and was stopped after {} s at most", hang_seconds(runner, side))
            }
            None => format!("{name} is left out, since its test could not be stopped"),
        };
        has_ended_jvm |= !name.contains('#') && !stuck.contains_key(name);
        stuck.entry(name.to_owned()).or_insert(reason);
    }
    has_ended_jvm
}

/// Makes each test that was stopped fail for that reason, also if it took the interrupt for a pass or has no report.
pub fn mark(tests: &mut Vec<TestResult>, stuck: &Stuck) {
    for (name, reason) in stuck {
        let Some((class, method)) = name.split_once('#') else { continue };
        let mut own: Vec<_> = tests.iter_mut().filter(|test| test.class == class && test.method == method).collect();
        // Of several cases, the one that was stopped has most likely failed.
        if own.iter().any(|test| test.verdict == Verdict::Failed) {
            own.retain(|test| test.verdict == Verdict::Failed);
        }
        for test in &mut own {
            (test.verdict, test.failure) = (Verdict::Failed, format!("{reason}\n{}", test.failure));
        }
        if own.is_empty() && stuck.contains_key(class) {
            let (class, method) = (class.to_owned(), method.to_owned());
            tests.push(TestResult {
                class,
                method,
                case: String::new(),
                verdict: Verdict::Failed,
                failure: reason.clone(),
                millis: 0,
            });
        }
    }
}
