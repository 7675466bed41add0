//! Reads what Checkstyle and Spotless print.

use crate::text::regex;
use crate::toolchain::Finding;

pub const CHECKSTYLE: &str = r"^(?:\[ant:checkstyle\] )?\[(?:WARN|ERROR)\] (?<path>[^\s\[][^:\n]*):(?<line>\d+)(?::\d+)?: (?<message>.+) \[(?<check>\w+)\]$";
/// Maven's plugin prints each finding again, in a form of its own.
pub const CHECKSTYLE_PLUGIN: &str =
    r"^\[(?:WARNING|ERROR)\] (?<path>[^\s\[][^:\n]*):\[(?<line>\d+)(?:,\d+)?\] \(\w+\) (?<check>\w+): (?<message>.+)";
pub const SPOTLESS: &str = r"^(?:\[ERROR\])? +(?<path>[^\s@+-]\S*\.\w+)\n(?:\[ERROR\])? +@@ -(?<line>\d+)";

pub fn findings(output: &str) -> Vec<Finding> {
    let patterns = [CHECKSTYLE, CHECKSTYLE_PLUGIN, SPOTLESS].map(|pattern| regex(&format!("(?mR){pattern}")));
    let finding = |found: regex::Captures| Finding {
        path: found["path"].to_owned(),
        line: found["line"].parse().unwrap_or(1),
        code: found.name("check").map_or("format", |check| check.as_str()).to_owned(),
        message: found.name("message").map_or("the file is not formatted", |message| message.as_str()).to_owned(),
    };
    patterns.iter().flat_map(|pattern| pattern.captures_iter(output)).map(finding).collect()
}
