//! JUnit XML, which Surefire, Gradle and pytest all write.

use std::sync::LazyLock;

use anyhow::{Context, Result};
use globset::{Glob, GlobSet};
use regex::Regex;
use serde::{Deserialize, Serialize};

use super::Runner;
use crate::text::{clipped, regex};

const LONGEST_FAILURE: usize = 30_000;

/// Test output brings characters that XML forbids.
static FORBIDDEN: LazyLock<Regex> = LazyLock::new(|| {
    regex(
        r"[\x00-\x08\x0b\x0c\x0e-\x1f\x{fffe}\x{ffff}]|&#(?:[0-8]|1[124-9]|2\d|3[01]|x0*[0-8bcefBCEF]|x0*1[[:xdigit:]]);",
    )
});

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    Passed,
    Failed,
    Skipped,
}

/// One invocation of a test.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct TestResult {
    pub class: String,
    /// Without parameters. Empty where the report names an invocation only by them.
    pub method: String,
    /// The parameters, as the report spells them.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub case: String,
    pub verdict: Verdict,
    /// The message and the stack trace.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub failure: String,
    /// 0 if the report does not say.
    #[serde(default)]
    pub millis: u64,
}

impl TestResult {
    pub fn name(&self) -> String {
        test_name(&self.class, &self.method)
    }

    pub fn name_with_case(&self) -> String {
        self.name() + &self.case
    }

    /// Whether its name holds `part`, which may be spelt as Maven or pytest take it: `Cart#total`, `a/test_b.py::test_c`.
    pub fn is_named(&self, part: &str) -> bool {
        let dotted = || part.replace(".py::", ".").trim_end_matches(".py").replace("::", ".").replace(['#', '/'], ".");
        let name = self.name_with_case();
        name.contains(part) || name.contains(&dotted())
    }

    /// Its class, module or file. pytest gives a module that cannot be loaded as a method without a class.
    pub fn holder(&self) -> &str {
        if self.class.is_empty() { &self.method } else { &self.class }
    }

    /// Whether it stands for a whole module, file or class that could not be loaded.
    pub fn is_load_failure(&self) -> bool {
        let is_whole = self.class.is_empty() || ["", "initializationError"].contains(&self.method.as_str());
        is_whole && self.case.is_empty() && self.verdict == Verdict::Failed
    }
}

pub fn test_name(class: &str, method: &str) -> String {
    format!("{class}.{method}").trim_matches('.').to_owned()
}

pub(super) fn parse_xml(text: &str) -> Result<roxmltree::Document<'_>> {
    let options = roxmltree::ParsingOptions { allow_dtd: true, ..Default::default() };
    Ok(roxmltree::Document::parse_with_options(text.trim_start_matches('\u{feff}'), options)?)
}

pub fn parse(text: &str) -> Result<Vec<TestResult>> {
    let text = FORBIDDEN.replace_all(text, "?");
    let document = parse_xml(&text)?;
    let cases = document.descendants().filter(|node| node.has_tag_name("testcase")).map(|case| {
        let child = |names: &[&str]| case.children().find(|child| names.contains(&child.tag_name().name()));
        let fault = child(&["failure", "error"]);
        let verdict = match (fault, child(&["skipped"])) {
            (Some(_), _) => Verdict::Failed,
            (None, Some(_)) => Verdict::Skipped,
            (None, None) => Verdict::Passed,
        };
        let parts = fault.into_iter().flat_map(|fault| [fault.attribute("message"), fault.text()]).flatten();
        let class = case.attribute("classname").or_else(|| case.parent()?.attribute("name")).unwrap_or("");
        // The first cause is at the start of a trace and the last at its end.
        let failure = clipped(&parts.collect::<Vec<_>>().join("\n"), LONGEST_FAILURE);
        let ((class, of_class), (method, of_method)) = (split(class), split(case.attribute("name").unwrap_or("")));
        // Surefire names a class that fails as a whole twice.
        let method = if method == class && class.contains('.') { "" } else { method };
        let millis = millis_of(case);
        let case = [of_class, of_method].concat().replace("()", "");
        TestResult { class: class.to_owned(), method: method.to_owned(), case, verdict, failure, millis }
    });
    Ok(cases.collect())
}

/// The first test of a class also bears what the class spends outside its tests, such as to start a server.
fn millis_of(case: roxmltree::Node) -> u64 {
    let seconds = |node: roxmltree::Node| node.attribute("time").and_then(|time| time.replace(',', "").parse().ok());
    let is_case = |node: &roxmltree::Node| node.has_tag_name("testcase");
    let is_first = !case.prev_siblings().skip(1).any(|node| is_case(&node));
    let class = case.parent().filter(|suite| is_first && suite.attribute("name") == case.attribute("classname"));
    let outside = class
        .and_then(|class| Some(seconds(class)? - class.children().filter(is_case).filter_map(seconds).sum::<f64>()));
    ((seconds(case).unwrap_or(0.0) + outside.unwrap_or(0.0).max(0.0)) * 1000.0).min(u32::MAX.into()) as u64
}

/// A name and its parameters, which frameworks spell differently: `add[0]`, `add(int)[1]`, `add{int}[1]`, `add()`.
fn split(name: &str) -> (&str, &str) {
    let (bare, parameters) = name.split_at(name.find(['(', '[', '{']).unwrap_or(name.len()));
    (bare.trim(), parameters)
}

/// The results in the build's reports: those that the settings name, else those that match `default`.
pub(super) fn collect(runner: &Runner, products: &[String], default: &[&str]) -> Result<Vec<TestResult>> {
    let own: Vec<_> = runner.settings.reports.iter().map(|glob| glob.trim_start_matches("./")).collect();
    let globs = if own.is_empty() { default } else { &own }.iter().map(|glob| Glob::new(glob));
    let globs = globs.collect::<Result<Vec<_>, _>>().and_then(GlobSet::new).context("`reports`")?;
    // The tests of a report that was cut off count as not run.
    let reports =
        products.iter().filter(|path| globs.is_match(path)).filter_map(|path| parse(&runner.read_product(path)?).ok());
    Ok(reports.flatten().map(|test| cleaned(runner, test)).collect())
}

/// A result as it may be stored and shown.
pub(super) fn cleaned(runner: &Runner, test: TestResult) -> TestResult {
    let [class, method, case, failure] =
        [test.class, test.method, test.case, test.failure].map(|text| runner.cleaned(&text));
    TestResult { class, method, case, failure: clipped(&failure, LONGEST_FAILURE), ..test }
}
