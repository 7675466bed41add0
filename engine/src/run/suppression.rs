//! Comments that turn rules off for a line: `portwright-ignore`, or `portwright-ignore: rule, rule`.
//!
//! After code it covers its own line, and alone on a line the next. ast-grep's `ast-grep-ignore` works too,
//! and as there, one on the first line with a blank line after it covers the file.

use std::sync::LazyLock;

use memchr::memmem::Finder;

use crate::project::File;
use crate::rule::Finding;

const CODE: &str = "suppressed";
const MARKERS: [&str; 2] = ["portwright-ignore", "ast-grep-ignore"];
const COMMENT_OPENERS: [&str; 5] = ["//", "#", "/*", "/**", "<!--"];

struct Suppression {
    /// `None` for the whole file.
    line: Option<usize>,
    /// Empty for all.
    rules: Vec<String>,
}

/// Those of one file, by lines of the input.
#[derive(Default)]
pub(super) struct Suppressions(Vec<Suppression>);

impl Suppressions {
    pub fn of(file: &File) -> &Self {
        file.memo(|| Self::find(file).unwrap_or_default())
    }

    fn find(file: &File) -> Option<Self> {
        static ENDING: LazyLock<Finder> = LazyLock::new(|| Finder::new("-ignore"));
        let text = file.read().ok()?.text;
        let mut found = Vec::new();
        for end in ENDING.find_iter(text.as_bytes()).map(|at| at + "-ignore".len()) {
            let Some(before) = MARKERS.iter().find_map(|marker| text[..end].strip_suffix(marker)) else { continue };
            let before = before.trim_end_matches([' ', '\t']);
            let Some(start) = COMMENT_OPENERS.iter().find_map(|opener| before.strip_suffix(opener)).map(str::len)
            else {
                continue;
            };
            // The same words may stand in a string.
            if file.tree().is_ok_and(|tree| {
                !tree.covering(start..end).kind().eq_ignore_ascii_case("comment")
                    && !tree.covering(start..end).is_comment()
            }) {
                continue;
            }
            let rest = text[end..text.line_end(end)].trim_end().trim_end_matches("*/").trim_end_matches("-->");
            let listed = rest.trim_start().strip_prefix(':').map_or(Vec::new(), |list| list.split(',').collect());
            let rules =
                listed.into_iter().filter_map(|entry| entry.split_whitespace().next()).map(str::to_owned).collect();
            let (alone, next) = (text.starts_line(start), text.next_line(end));
            let input = file.history().map_or(&text, |history| history.input());
            let line = input.position(file.input_range(start..end).start).line;
            let covers_file = alone && line == 1 && text.ends_line(next);
            found.push(Suppression { line: (!covers_file).then_some(line + usize::from(alone)), rules });
        }
        Some(Self(found))
    }

    /// Turns the finding into a refusal that is not reported, if a comment covers it.
    pub fn mark(&self, finding: &mut Finding, rule: &str) {
        let covers = |comment: &Suppression| {
            comment.line.is_none_or(|line| line == finding.place.start.line)
                && (comment.rules.is_empty() || comment.rules.iter().any(|listed| listed == rule))
        };
        if self.0.iter().any(covers) {
            finding.outcome = Err(crate::fix::Refusal::new(CODE, "a comment there turns the rule off"));
        }
    }
}

pub(super) fn is_marked(finding: &Finding) -> bool {
    finding.outcome.as_ref().is_err_and(|refusal| refusal.code == CODE)
}
