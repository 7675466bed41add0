//! Assertions that are not code: the output that a doctest expects, and a snapshot of Jest or Vitest.

use std::sync::LazyLock;

use regex::Regex;

use crate::text::{one_line, regex};

const LONGEST_SHOWN: usize = 300;

static EXAMPLE: LazyLock<Regex> = LazyLock::new(|| regex(r"(?m)^[ \t]*>>> .*\n(?:[ \t]*\.\.\. .*\n)*"));
static SNAPSHOT: LazyLock<Regex> = LazyLock::new(|| regex(r"(?ms)^exports\[.*?`;\r?$"));
/// How Python 2 and 3 show the same value, but for its type: `u'a'`, `1L`, `<type 'int'>` and `shop.Error: …`.
static TYPE_MARK: LazyLock<Regex> =
    LazyLock::new(|| regex(r#"(?m)\b[ub](['"])|(\d)L\b|(<)(?:type|class) |^\s*(?:\w+\.)+([A-Z]\w*(?::|\s*$))"#));

#[derive(Debug, Clone)]
pub struct Output {
    pub line: usize,
    pub shown: String,
    /// What it demands, without layout.
    pub words: String,
}

pub fn is_snapshot(path: &str) -> bool {
    path.ends_with(".snap")
}

pub fn may_have_doctests(path: &str) -> bool {
    [".py", ".rst", ".txt", ".md", ".doctest"].iter().any(|end| path.ends_with(end))
}

pub fn outputs(path: &str, text: &str) -> Vec<Output> {
    let (mut line, mut counted) = (1, 0);
    let mut output = |start: usize, shown: &str, words: &str| {
        line += text[counted..start].matches('\n').count();
        counted = start;
        Output { line, shown: one_line(shown, LONGEST_SHOWN), words: words.split_whitespace().collect() }
    };
    if is_snapshot(path) {
        return SNAPSHOT.find_iter(text).map(|found| output(found.start(), found.as_str(), found.as_str())).collect();
    }
    let example = |source: regex::Match| {
        let is_output = |line: &&str| {
            !line.trim().is_empty()
                && ![">>>", "\"\"\"", "'''", "```"].iter().any(|start| line.trim_start().starts_with(start))
        };
        let wanted: String = text[source.end()..].split_inclusive('\n').take_while(is_output).collect();
        let is_skipped = if source.as_str().contains("+SKIP") { "+SKIP" } else { "" };
        let words = format!("{}{is_skipped}", TYPE_MARK.replace_all(&wanted, "$1$2$3$4"));
        (!wanted.is_empty()).then(|| output(source.start(), &format!("{}{wanted}", source.as_str()), &words))
    };
    EXAMPLE.find_iter(text).filter_map(example).collect()
}
