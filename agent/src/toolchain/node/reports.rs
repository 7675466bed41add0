//! Reads what the test runners wrote: our own lines, the JSON of Jest and Vitest, and lcov.

use std::path::{Path, PathBuf};

use serde::Deserialize;

use super::testing::without_probes;
use crate::files;
use crate::toolchain::{Coverage, Lines, Runner, TestResult, Verdict, json_lines, junit};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Report {
    test_results: Vec<TestFile>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct TestFile {
    name: String,
    status: String,
    #[serde(default)]
    message: String,
    assertion_results: Vec<Assertion>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Assertion {
    full_name: String,
    status: String,
    failure_messages: Option<Vec<String>>,
    /// In milliseconds.
    duration: Option<f64>,
}

fn of_file(file: TestFile) -> Vec<TestResult> {
    let of_test = |test: Assertion| TestResult {
        class: file.name.clone(),
        method: test.full_name.trim().to_owned(),
        case: String::new(),
        verdict: match test.status.as_str() {
            "passed" => Verdict::Passed,
            "failed" => Verdict::Failed,
            _ => Verdict::Skipped,
        },
        failure: test.failure_messages.unwrap_or_default().join("\n"),
        millis: test.duration.unwrap_or(0.0) as u64,
    };
    let mut tests: Vec<_> = file.assertion_results.into_iter().map(of_test).collect();
    // A file that cannot be loaded has no tests to fail.
    if file.status == "failed" && tests.iter().all(|test| test.verdict != Verdict::Failed) {
        tests.push(TestResult {
            class: file.name,
            method: String::new(),
            case: String::new(),
            verdict: Verdict::Failed,
            failure: file.message,
            millis: 0,
        });
    }
    tests
}

pub fn with_extension(folder: &Path, extension: &str) -> Vec<PathBuf> {
    files::children(folder).into_iter().filter(|path| path.extension().is_some_and(|own| own == extension)).collect()
}

pub fn tests(runner: &Runner, folder: &Path) -> Vec<TestResult> {
    let texts = with_extension(folder, "json").into_iter().filter_map(|path| files::read_untrusted(&path));
    let reports = texts.filter_map(|text| serde_json::from_str::<Report>(&text).ok());
    let tests = with_extension(folder, "tests")
        .into_iter()
        .flat_map(|file| json_lines(&file))
        .chain(reports.flat_map(|report| report.test_results).flat_map(of_file));
    let cleaned =
        |test: TestResult| junit::cleaned(runner, TestResult { failure: without_probes(&test.failure), ..test });
    let mut tests: Vec<_> = tests.map(cleaned).collect();
    tests.sort_by(|a, b| a.class.cmp(&b.class));
    tests
}

/// Adds the lines of an lcov report. `path_of` gives the path of each file that counts.
pub fn add_lcov(coverage: &mut Coverage, text: &str, path_of: impl Fn(&str) -> Option<String>) {
    for record in text.split("end_of_record") {
        let Some(path) = record.lines().find_map(|line| line.strip_prefix("SF:")).and_then(&path_of) else { continue };
        let Lines { run, missed, .. } = coverage.0.entry(path).or_default();
        for mut numbers in record.lines().filter_map(|line| Some(line.strip_prefix("DA:")?.split(','))) {
            let Some(line) = numbers.next().and_then(|line| line.parse().ok()) else { continue };
            if numbers.next() == Some("0") {
                missed.insert(line)
            } else {
                run.insert(line)
            };
        }
        missed.retain(|line| !run.contains(line));
    }
}
