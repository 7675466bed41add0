//! What an issue says outright: the frames of its tracebacks, and the files and identifiers that it names.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use portwright_engine::navigation::{self, Item};
use portwright_engine::{File, Project};
use regex::{Captures, Regex};
use rustc_hash::FxHashMap;

use crate::text::regex;

/// What an identifier is worth if it may be prose, and if it is not in the title.
pub const PLAIN_WORD: f64 = 0.2;
const OUTSIDE_TITLE: f64 = 0.5;

/// A path, then perhaps a line as Python, pytest, Node or a forge's link writes it, then perhaps a function.
static PATH: LazyLock<Regex> = LazyLock::new(|| {
    let line = r#"(?:(?:", line |:|#L)(?<line>[0-9]{1,9}))?"#;
    regex(&format!(r"(?<path>[\w./\\-]+\.[a-z]+)\b{line}(?:(?:[:,]? in |::)(?<function>\w+(?:(?:\.|::)\w+)*))?"))
});
static JVM_FRAME: LazyLock<Regex> = LazyLock::new(|| {
    regex(r"\b(?<package>(?:\w+\.)*)[\w$]+\.(?<function>[\w$<>]+)\((?<path>\w+\.\w+):(?<line>[0-9]{1,9})\)")
});
static CHAIN: LazyLock<Regex> = LazyLock::new(|| regex(r"[\p{L}_]\w*(?:\.[\p{L}_]\w*)*"));
/// A terminal's colour ends in a letter, which would join the name after it.
static COLOUR: LazyLock<Regex> = LazyLock::new(|| regex(r"\x1b\[[0-9;]*[A-Za-z]"));
/// Addresses, what an issue's template brings, and lists of versions, which would match the code that prints them.
static NOISE: LazyLock<Regex> = LazyLock::new(|| {
    regex(concat!(
        r"https?://\S+|(?s:<!--.*?-->|<details>.*?</details>)|\n#{2,} .*",
        r"|(?mi:\n[^\w\n]*[\w.-]+(?: *:|==| ) *(?:v?\d+\.\d|None\s*$).*|\n.*output of.*version.*)",
    ))
});

/// A file of the project that the issue names, and the item of it if the issue says which.
pub struct Frame<'p> {
    pub file: &'p File,
    pub item: Option<&'p Item>,
}

/// The innermost frame first, which Python prints last.
pub fn frames<'p>(project: &'p Project, issue: &str) -> Vec<Frame<'p>> {
    let mut by_name = FxHashMap::<_, Vec<_>>::default();
    for file in project.files().filter(|file| navigation::is_navigable(file)) {
        by_name.entry(file.name()).or_default().push(file);
    }
    let (mut inner_first, mut inner_last) = (Vec::new(), Vec::new());
    for line in COLOUR.replace_all(issue, "").lines() {
        let found = JVM_FRAME.captures(line).map_or_else(|| PATH.captures_iter(line).collect(), |frame| vec![frame]);
        let list = if line.trim_start().starts_with("at ") { &mut inner_first } else { &mut inner_last };
        list.extend(found.iter().filter_map(|found| frame(&by_name, found)));
    }
    inner_first.extend(inner_last.into_iter().rev());
    inner_first
}

fn frame<'p>(by_name: &FxHashMap<&str, Vec<&'p File>>, found: &Captures) -> Option<Frame<'p>> {
    let part = |name| found.name(name).map(|part| part.as_str());
    let path = part("package").unwrap_or("").replace('.', "/") + &found["path"].replace('\\', "/");
    let shared = |file: &File| file.path().rsplit('/').zip(path.rsplit('/')).take_while(|(a, b)| a == b).count();
    let namesakes = by_name.get(path.rsplit('/').next()?)?;
    let most = namesakes.iter().map(|file| shared(file)).max()?;
    let (function, line) =
        (part("function").map(|name| name.replace("::", ".")), part("line").and_then(|n| n.parse().ok()));
    let mut best = namesakes.iter().filter(|file| shared(file) == most).map(|&file| {
        let named = function.as_deref().and_then(|function| item_named(file, function, line));
        (file, named)
    });
    if let Some((file, item)) = best.clone().find(|(_, named)| named.is_some()) {
        return Some(Frame { file, item });
    }
    // A library's file may have the name of one of ours, so a bare name must be all of one of the two paths.
    let (file, _) = best.next().filter(|_| best.next().is_none())?;
    let is_ours = most > 1 || file.folder().is_empty() || !path.contains('/');
    is_ours.then(|| Frame { file, item: line.and_then(|line| item_on_line(file, line)) })
}

/// The name counts for more than the line, since the issue may be about another version.
fn item_named<'p>(file: &'p File, name: &str, line: Option<usize>) -> Option<&'p Item> {
    let (text, line) = (file.text().ok()?, line.unwrap_or(0));
    let distance = |item: &&Item| {
        let (first, last) = (text.position(item.place.range.start).line, text.position(item.place.range.end).line);
        first.saturating_sub(line) + line.saturating_sub(last)
    };
    navigation::outline(file).iter().filter(|item| item.is_named(name)).min_by_key(distance)
}

fn item_on_line(file: &File, line: usize) -> Option<&Item> {
    let text = file.text().ok()?;
    let holds = |item: &&Item| {
        (text.position(item.place.range.start).line..=text.position(item.place.range.end).line).contains(&line)
    };
    navigation::outline(file).iter().rfind(holds)
}

/// Also without the frames, which would count a second time as words, the outer as much as the inner.
pub fn without_noise(issue: &str) -> String {
    let issue = COLOUR.replace_all(issue, "");
    let unless_frame = |found: &Captures| found.name("line").map_or(&found[0], |_| " ").to_owned();
    PATH.replace_all(&JVM_FRAME.replace_all(&NOISE.replace_all(&issue, " "), " "), unless_frame).trim().to_owned()
}

pub fn title(issue: &str) -> &str {
    issue.lines().next().unwrap_or("")
}

/// Each name or chain of names, with how surely it is code that matters, from 0 to 1.
pub fn identifiers(issue: &str) -> BTreeMap<&str, f64> {
    let (mut all, title_end) = (BTreeMap::new(), title(issue).len());
    for found in CHAIN.find_iter(issue) {
        let (name, before, after) = (found.as_str(), &issue[..found.start()], &issue[found.end()..]);
        let is_code = name.contains(['_', '.'])
            || name.chars().skip(1).any(char::is_uppercase)
            || before.ends_with(['`', '.', '@'])
            || after.starts_with(['(', '`']);
        let place = if found.start() < title_end { 1.0 } else { OUTSIDE_TITLE };
        let weight: &mut f64 = all.entry(name).or_default();
        *weight = weight.max(place * if is_code { 1.0 } else { PLAIN_WORD });
    }
    all
}
