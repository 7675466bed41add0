//! Turns what javac, Maven, Gradle and Python print into diagnostics, with root causes first.

mod blame;
mod signs;

use std::collections::HashSet;
use std::sync::LazyLock;

pub use blame::blame;
pub use portwright_engine::diagnostic::Diagnostic;
use regex::Regex;

use crate::outcome::Class;
use crate::text::{one_line, regex};
use crate::toolchain::{Ability, Access, Build, Ran, TestResult, Trial};
use signs::{SIGNS, Scope, Sign};

const LONGEST_MESSAGE: usize = 400;

/// A traceback's frame, and the place that a syntax error points to.
static PYTHON_FRAME: LazyLock<Regex> =
    LazyLock::new(|| regex(r#"File "([^"]+)", line (\d+)|(?m)^([^\s:]+\.py):(\d+): in "#));
static JAVA_FRAME: LazyLock<Regex> = LazyLock::new(|| regex(r"(?m)^\s+at (?:[\w.@-]*/+)?((?:[a-z]\w*\.)+)[A-Z]"));
static INSTALLED_PACKAGE: LazyLock<Regex> = LazyLock::new(|| regex(r"/site-packages/(\w+)"));

/// The line that ends a traceback.
static PYTHON_EXCEPTION: LazyLock<Regex> = LazyLock::new(|| {
    regex(r"(?m)^(?:E +|INTERNALERROR> | *)([A-Za-z_][\w.]*(?:Error|Exception|Exit|Warning|error|Failed)\b(?:: .*)?)$")
});
/// What a doctest's example did, as pytest and as unittest tell it.
static DOCTEST_FAILURE: LazyLock<Regex> = LazyLock::new(|| {
    regex(r"(?m)^UNEXPECTED EXCEPTION: .*|^Expected(?::| nothing)\n(?: .*\n)*Got(?::| nothing)(?:\n .*)*")
});
/// Two jars do not fit each other.
static LINKAGE_ERROR: LazyLock<Regex> =
    LazyLock::new(|| regex(r"java\.lang\.(?:NoSuchMethod|NoSuchField|AbstractMethod)Error\b.*"));
/// Surefire starts a class, or ends one.
static SUREFIRE_PROGRESS: LazyLock<Regex> =
    LazyLock::new(|| regex(r"(?m)^(?:\[\w+\] )?(?:Running (\S+)$|Tests run: )"));
/// A line of a stack trace that only says where.
static FRAME: LazyLock<Regex> = LazyLock::new(|| regex(r#"^\s*(?:at \S|\.\.\. \d+ |File ")"#));
/// A record that a logger wrote for those who debug, with the stack trace after it. The program went on.
static DEBUG_RECORD: LazyLock<Regex> = LazyLock::new(|| {
    regex(
        r"(?m)^(?:[^\n]{0,120}[\s\[|])?(?:DEBUG|TRACE|FINE(?:R|ST)?)[\s\]:|][^\n]*(?:\n\n?(?:[ \t]+(?:at |\.\.\.)|Caused by: |(?:\w+\.)+\w+(?:Exception|Error)\b)[^\n]*)*",
    )
});

/// Why `build` is not green. `failures` are those of its tests that count.
pub fn diagnose(build: &Build, failures: &[&TestResult]) -> Vec<Diagnostic> {
    let mut found = if build.completed { Vec::new() } else { of_step(&build.ran) };
    for test in failures {
        let causes = read(&test.failure, Scope::Anywhere);
        let causes = if causes.is_empty() { vec![of_unknown_failure(test)] } else { causes };
        found.extend(causes.into_iter().map(|cause| Diagnostic { test: Some(test.name()), ..cause }));
    }
    // Told to go on after a failing test, Surefire also goes on after a JVM that died.
    let has_died = || signs::named("fork-failed").is_some_and(|sign| sign.pattern.is_match(&build.ran.output));
    // A test hangs when a thread that it waits for has died.
    if !failures.is_empty() || has_died() || build.ran.was_killed() {
        let is_swallowed = |cause: &Diagnostic| {
            let is_java_ee =
                cause.field("class").is_some_and(|class| class.contains(".xml.") || class.contains("activation"));
            is_java_ee || signs::named(&cause.code).is_some_and(|sign| sign.is_swallowed)
        };
        found.extend(read_log(&build.ran.output, Scope::Anywhere).into_iter().filter(is_swallowed));
    }
    in_order(found)
}

/// Why a step failed.
pub fn of_step(ran: &Ran) -> Vec<Diagnostic> {
    let Some(fault) = ran.fault else { return Vec::new() };
    if ran.was_killed() {
        let last = SUREFIRE_PROGRESS.captures_iter(&ran.output).last();
        let running = last.and_then(|last| Some(format!(", while {} ran", last.get(1)?.as_str()))).unwrap_or_default();
        let message = format!("the build {fault}{running}; see {}", ran.log);
        return vec![Diagnostic { code: "killed".into(), message, ..Diagnostic::default() }];
    }
    let scope = if ran.access == Access::Resolve { Scope::Online } else { Scope::Build };
    let code = if ran.access == Access::Resolve { "resolve-failed" } else { "build-failed" };
    let mut found = read_log(&ran.output, scope);
    // Where tests ran too, they may have logged a 401 or a refused connection of their own.
    if scope == Scope::Online && SUREFIRE_PROGRESS.is_match(&ran.output) {
        let summary = &ran.output[ran.output.rfind("BUILD FAILURE").unwrap_or(0)..];
        let is_online = |cause: &Diagnostic| signs::named(&cause.code).is_some_and(|sign| sign.scope == Scope::Online);
        found.retain(|cause| !is_online(cause));
        found.extend(read_log(summary, scope).into_iter().filter(is_online));
    }
    // A linter that only warns has failed nothing.
    let has_linter_failed = |cause: &Diagnostic| {
        cause.code == "linter-failed"
            || ["checkstyle", "spotless"]
                .iter()
                .any(|name| cause.code != "lint" && cause.message.to_lowercase().contains(name))
    };
    if found.iter().any(|cause| cause.code != "lint") && !found.iter().any(has_linter_failed) {
        found.retain(|cause| cause.code != "lint");
    }
    if found.is_empty() {
        found.push(general(code, &ran.output, complaint(&ran.output).unwrap_or(&format!("the build {fault}"))));
    }
    in_order(found)
}

/// Adds why these trials failed, after the causes that are known already.
pub fn add_trials(known: &mut Vec<Diagnostic>, failures: &[&Trial]) {
    let mut found = Vec::new();
    for Trial { ability, subject, failure } in failures {
        let (text, is_of_file) =
            (failure.as_deref().unwrap_or(""), matches!(ability, Ability::Compiles | Ability::Imports));
        let (code, scope) = match ability {
            Ability::Installs | Ability::InstallsForDevelopers => ("resolve-failed", Scope::Online),
            Ability::Succeeds | Ability::Runs => ("test-failed", Scope::Anywhere),
            _ => ("source-failed", Scope::Anywhere),
        };
        let mut causes = read_log(text, scope);
        if causes.is_empty() {
            causes.push(general(code, text, complaint(text).unwrap_or(subject)));
        }
        found.extend(
            causes
                .into_iter()
                .map(|cause| Diagnostic { path: cause.path.clone().or(is_of_file.then(|| subject.clone())), ..cause }),
        );
    }
    found.retain(|new| {
        !known.iter().any(|old| (&old.message, &old.path, old.line) == (&new.message, &new.path, new.line))
    });
    known.extend(in_order(found));
}

/// The line of an output that says best what went wrong, where no sign is known.
fn complaint(output: &str) -> Option<&str> {
    let lines = output.lines().filter(|line| !line.trim().is_empty() && !FRAME.is_match(line));
    let names_fault = |line: &&str| ["error", "exception"].iter().any(|word| line.to_lowercase().contains(word));
    let root_cause = lines.clone().rfind(|line| line.starts_with("Caused by: "));
    python_exception(output).or(root_cause).or(lines.clone().find(names_fault)).or(lines.clone().next_back())
}

/// The exception of the last traceback in `text`.
fn python_exception(text: &str) -> Option<&str> {
    let last_frame = PYTHON_FRAME.find_iter(text).last()?.end();
    let found = PYTHON_EXCEPTION.captures_at(text, last_frame)?;
    Some(found.get(1)?.as_str())
}

/// For a build that is green, but whose classes are not of the target's release.
pub fn of_wrong_level(message: &str, release: Option<u16>) -> Diagnostic {
    let details = release.map(|release| ("level".to_owned(), release.to_string())).into_iter().collect();
    Diagnostic { code: "wrong-level".into(), message: message.to_owned(), details, ..Diagnostic::default() }
}

/// The class of a failure whose root cause this is.
pub fn class_of(diagnostic: &Diagnostic) -> Class {
    match signs::named(&diagnostic.code) {
        _ if diagnostic.details.contains_key("rule") => Class::BadEdit,
        _ if diagnostic.details.contains_key("requirement") => Class::DepUpgradeRequired,
        Some(sign) => sign.class,
        None if diagnostic.code == "resolve-failed" => Class::DepUpgradeRequired,
        None if diagnostic.code == "source-failed" => Class::SyntaxEdgeCase,
        None if ["build-failed", "wrong-level"].contains(&&*diagnostic.code) => Class::BuildToolDrift,
        None if LINKAGE_ERROR.is_match(&diagnostic.message) => Class::DepUpgradeRequired,
        None => Class::BehaviourChange,
    }
}

fn in_order(mut found: Vec<Diagnostic>) -> Vec<Diagnostic> {
    // Spring says this for every test after the one that showed why its context does not start.
    let is_echo = |each: &Diagnostic| each.message.contains("ApplicationContext failure threshold");
    found.sort_by_key(|each| {
        (SIGNS.iter().position(|sign| sign.code == each.code).unwrap_or(SIGNS.len()), is_echo(each))
    });
    // Maven prints each error twice, and one cause fails many tests.
    let (mut seen, mut classes) = (HashSet::new(), HashSet::new());
    let (mut firsts, mut repeats) = (Vec::new(), Vec::new());
    for each in found {
        let class = each.test.as_deref().and_then(|test| Some(test.rsplit_once('.')?.0.to_owned()));
        // A repair goes to the module of each class that showed the cause.
        let is_new_class = class.is_some_and(|class| classes.insert((each.code.clone(), each.details.clone(), class)));
        if seen.insert((each.code.clone(), each.message.clone(), each.path.clone(), each.line)) {
            firsts.push(each);
        } else if is_new_class && signs::named(&each.code).is_some_and(|sign| sign.names_library) {
            repeats.push(each);
        }
    }
    [firsts, repeats].concat()
}

/// It names the library in which the last cause was thrown, unless that is an assertion or the test's own code.
fn of_unknown_failure(test: &TestResult) -> Diagnostic {
    let first = test.failure.lines().find(|line| !line.trim().is_empty()).unwrap_or("");
    // Of a module that cannot be loaded, or a fixture that fails, pytest's own message says only that.
    let is_vague =
        ["collection failure", "test setup failure", "Traceback (most"].iter().any(|words| first.contains(words));
    let in_doctest = DOCTEST_FAILURE.find(&test.failure).map(|found| found.as_str());
    // JUnit's message is that of the error, without its class.
    let unlinked = || Some(LINKAGE_ERROR.find(test.failure.lines().nth(1)?)?.as_str());
    let message =
        in_doctest.or_else(|| complaint(&test.failure).filter(|_| is_vague)).or_else(unlinked).unwrap_or(first);
    let mut diagnostic = general("test-failed", &test.failure, message);
    let root = test.failure.rsplit("Caused by: ").next().unwrap_or("");
    // "Could not initialize class" and the like say nothing of why.
    if let Some(cause) = root.lines().next().filter(|_| root.len() < test.failure.len()) {
        diagnostic.message = message_of(cause);
    }
    let owner = |name: &str| name.split('.').take(2).collect::<Vec<_>>().join(".");
    let is_assertion =
        root.lines().take(2).any(|line| line.contains("Assertion") || line.contains("ComparisonFailure"));
    let library = first_library(root).filter(|package| !is_assertion && owner(package) != owner(&test.class));
    diagnostic.details.extend(library.map(|package| ("library".to_owned(), package)));
    diagnostic
}

/// The package of the first frame that is not the JDK's.
fn first_library(trace: &str) -> Option<String> {
    const OF_THE_JDK: [&str; 5] = ["java.", "jdk.", "sun.", "com.sun.proxy", "com.sun.org."];
    let frames = JAVA_FRAME.captures_iter(&trace[..trace.floor_char_boundary(4000)]);
    let mut packages = frames.map(|frame| frame[1].trim_end_matches('.').to_owned());
    packages.find(|package| !OF_THE_JDK.iter().any(|own| package.starts_with(own)))
}

fn general(code: &str, text: &str, message: &str) -> Diagnostic {
    let mut diagnostic = Diagnostic { code: code.to_owned(), message: message_of(message), ..Diagnostic::default() };
    locate_in_python(&mut diagnostic, text);
    diagnostic
}

fn message_of(text: &str) -> String {
    let words = text.split_whitespace().filter(|word| !["[ERROR]", "[WARN]", "[WARNING]", "E"].contains(word));
    one_line(&words.collect::<Vec<_>>().join(" "), LONGEST_MESSAGE)
}

fn read_log(output: &str, scope: Scope) -> Vec<Diagnostic> {
    read(&DEBUG_RECORD.replace_all(output, ""), scope)
}

/// Every sign in `text`. Of several that show on one line, the first in the table counts.
fn read(text: &str, scope: Scope) -> Vec<Diagnostic> {
    let mut taken = HashSet::new();
    let mut found = Vec::new();
    for sign in SIGNS.iter().filter(|sign| sign.scope <= scope) {
        for captures in sign.pattern.captures_iter(text) {
            let whole = captures.get_match();
            let start = text[..whole.start()].rfind('\n').map_or(0, |at| at + 1);
            let end = text[whole.end()..].find('\n').map_or(text.len(), |at| whole.end() + at);
            if taken.insert(start) || sign.shares_line {
                // A logger puts the cause at the end of a long line.
                let near = text.ceil_char_boundary(whole.start().saturating_sub(LONGEST_MESSAGE * 2 / 3));
                let word = text[near..whole.start()].find(' ').filter(|_| near > start);
                let shown = word.map_or(start, |at| near + at);
                found.push(diagnostic_of(sign, &captures, &text[..start], &text[shown..end], &text[end..]));
            }
        }
    }
    found
}

fn diagnostic_of(sign: &Sign, captures: &regex::Captures, before: &str, lines: &str, after: &str) -> Diagnostic {
    let named = sign.pattern.capture_names().flatten().filter_map(|name| Some((name, captures.name(name)?.as_str())));
    let mut diagnostic = Diagnostic { code: sign.code.to_owned(), message: message_of(lines), ..Diagnostic::default() };
    for (name, value) in named {
        match name {
            "path" => diagnostic.path = Some(value.to_owned()),
            "line" => diagnostic.line = value.parse().ok(),
            "message" => diagnostic.message = message_of(value),
            "class" => _ = diagnostic.details.insert(name.to_owned(), value.replace('/', ".")),
            _ => _ = diagnostic.details.insert(name.to_owned(), value.to_owned()),
        }
    }
    if sign.is_python {
        locate_in_python(&mut diagnostic, before);
    } else if sign.names_library {
        diagnostic.details.extend(first_library(after).map(|package| ("library".to_owned(), package)));
    }
    diagnostic
}

/// Points at the last frame of the project in `traceback`. Where a requirement cannot even be loaded, names that.
fn locate_in_python(diagnostic: &mut Diagnostic, traceback: &str) {
    const LONGEST_TRACEBACK: usize = 8000;
    let traceback = &traceback[traceback.floor_char_boundary(traceback.len().saturating_sub(LONGEST_TRACEBACK))..];
    let frames: Vec<_> = PYTHON_FRAME
        .captures_iter(traceback)
        .filter_map(|frame| Some((frame.get(1).or(frame.get(3))?.as_str(), frame.get(2).or(frame.get(4))?.as_str())))
        .collect();
    if let Some((path, line)) =
        frames.iter().rfind(|(path, _)| !path.starts_with(['/', '<']) && !path.starts_with("../"))
    {
        (diagnostic.path, diagnostic.line) = (Some(path.trim_start_matches("./").to_owned()), line.parse().ok());
        if signs::named(&diagnostic.code).is_some_and(|sign| sign.is_local) {
            diagnostic.details.insert("place".into(), format!("{path}:{line}"));
        }
    }
    let package = frames.last().and_then(|(path, _)| INSTALLED_PACKAGE.captures(path)).map(|found| found[1].to_owned());
    let is_at_fault = |package: &String| {
        signs::named(&diagnostic.code).is_some_and(|sign| sign.is_python && !sign.is_local)
            && !["_pytest", "pluggy"].contains(&package.as_str())
    };
    if let Some(package) = package.filter(is_at_fault) {
        diagnostic.details.insert("requirement".into(), package);
    }
}
