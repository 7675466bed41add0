//! Which files hold tests.

use std::sync::LazyLock;

use anyhow::Result;
use regex::Regex;

use crate::gate;
use crate::process::shell_line;
use crate::text::regex;
use crate::toolchain::Runner;

/// What unittest and nose find by name, which is more than pytest does.
const NAMES: &str = "test*.py Test*.py *_test.py *_tests.py *Test.py *Tests.py";

/// pytest's `python_files` option. setuptools' `test_suite` also finds a module of any name in a package of tests.
pub fn test_files(runner: &Runner) -> Result<String> {
    static NAMED: LazyLock<Regex> = LazyLock::new(|| regex(r"(?:^|/)[Tt]est[^/]*$|(?:_t|T)ests?\.py$"));
    static TEST: LazyLock<Regex> = LazyLock::new(|| regex(r"(?m)^[ \t]*def test"));
    let is_missed = |path: &&String| {
        path.ends_with(".py")
            && gate::is_test_path(path)
            && !NAMED.is_match(path)
            && runner.workspace.read(path).is_some_and(|text| TEST.is_match(&text))
    };
    let tracked = runner.workspace.tracked()?;
    Ok(format!("python_files={NAMES} {}", shell_line(tracked.iter().filter(is_missed).map(String::as_str))))
}
