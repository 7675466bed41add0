//! The versions that the output of a failed Maven build asks for.

use std::collections::BTreeMap;

use super::{Fix, Move};
use crate::releases::Component;
use crate::text::regex;

pub fn demanded(output: &str) -> Vec<Fix> {
    enforced(output).into_iter().chain(newer_kotlin(output)).collect()
}

/// The highest version of each artifact of which Maven's enforcer, in this output, wants one or the highest.
fn enforced(output: &str) -> Vec<Fix> {
    let complaint = regex(
        r"(?:upper bound dependencies|Dependency convergence) error for ([\w.-]+:[\w.-]+):(?:[a-z-]+:)*(\d[\w.-]*)",
    );
    let mut fixes = BTreeMap::new();
    for (_, [name, from]) in complaint.captures_iter(output).map(|found| found.extract()) {
        let Ok(component) = Component::maven(name) else { continue };
        let mention = regex(&format!(r"{}:(?:[a-z-]+:)*(\d[\w.-]*)", regex::escape(name)));
        let versions = mention.captures_iter(output).map(|found| found[1].to_owned());
        let to = versions.max_by(|a, b| component.compare(a, b)).unwrap_or(from.to_owned());
        let reason = "the enforcer wants the highest release that any dependency asks for".to_owned();
        fixes.insert(name, Fix::Raise(Move { component, from: Some(from.to_owned()), to, reason }));
    }
    fixes.into_values().collect()
}

/// Kotlin's plugin in the first release that reads a library of which its compiler, in this output, complains.
fn newer_kotlin(output: &str) -> Option<Fix> {
    let complaint = regex(r"binary version of its metadata is (\d+\.\d+)\.\d+, expected version is");
    let component = Component::maven("org.jetbrains.kotlin:kotlin-maven-plugin").ok()?;
    let needed = complaint.captures_iter(output).map(|found| format!("{}.0", &found[1]));
    let to = needed.max_by(|a, b| component.compare(a, b))?;
    let reason = "an earlier compiler cannot read the raised libraries".to_owned();
    Some(Fix::RaisePlugin(Move { component, from: None, to, reason }))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn kotlin_goes_to_the_latest_line_that_a_library_needs() {
        let line = |to: &str| format!("The binary version of its metadata is {to}, expected version is 1.6.0.\n");
        assert_eq!(newer_kotlin(&(line("1.9.1") + &line("1.8.0"))).unwrap().wanted().to, "1.9.0");
        assert!(newer_kotlin("cannot find symbol").is_none());
    }
}
