//! Comments that turn rules off for a line: `portwright-ignore`, or `portwright-ignore: rule, rule`.
//!
//! After code it covers its own line and the first line of that code, and alone on a line the next. `ast-grep-ignore`
//! works too, and as in ast-grep, one on the first line with a blank line after it covers the file.

use std::ops::Range;
use std::sync::LazyLock;

use memchr::memmem::Finder;
use rustc_hash::FxHashMap;

use crate::project::{File, embedded};
use crate::rule::Finding;
use crate::source::Text;
use crate::syntax::{Node, Tree};

const CODE: &str = "suppressed";
const OURS: &str = "portwright-ignore";
const AST_GREPS: &str = "ast-grep-ignore";
const COMMENT_OPENERS: [&str; 5] = ["//", "#", "/*", "/**", "<!--"];

/// The rules that each comment names, or none for all, by line of the input. The line `None` is the whole file.
#[derive(Default)]
pub(super) struct Suppressions(FxHashMap<Option<usize>, Vec<Vec<String>>>);

impl Suppressions {
    pub fn of(file: &File) -> &Self {
        file.memo(|| Self::find(file).unwrap_or_default())
    }

    fn find(file: &File) -> Option<Self> {
        static ENDING: LazyLock<Finder> = LazyLock::new(|| Finder::new("-ignore"));
        let text = file.read().ok()?.text;
        let input = file.history().map_or(&text, |history| history.input());
        let line_of = |offset: usize| input.position(file.input_range(offset..offset + 1).start).line;
        let (mut found, mut trees) = (Self::default(), None);
        for end in ENDING.find_iter(text.as_bytes()).map(|at| at + "-ignore".len()) {
            let Some(marker) = [OURS, AST_GREPS].into_iter().find(|it| text[..end].ends_with(it)) else { continue };
            let trees: &Vec<Tree> = trees.get_or_insert_with(|| match file.tree() {
                Ok(tree) => vec![tree.clone()],
                Err(_) => embedded::trees(file, &text).unwrap_or_default(),
            });
            let marked = end - marker.len()..end;
            let offsets = match trees.iter().find(|tree| tree.root().range().contains(&marked.start)) {
                Some(tree) => covered_in_code(tree.covering(marked.clone()), marked, marker == OURS),
                None if trees.is_empty() || marker == OURS => covered_in_text(&text, marked),
                None => Vec::new(),
            };
            let rest = text[end..text.line_end(end)].trim_end().trim_end_matches("*/").trim_end_matches("-->");
            let listed = rest.trim_start().strip_prefix(':').into_iter().flat_map(|list| list.split(','));
            let rules: Vec<_> = listed.filter_map(|entry| entry.split_whitespace().next()).map(str::to_owned).collect();
            for covered in offsets {
                let line = match covered {
                    Covered::File => None,
                    Covered::LineOf(offset) => Some(line_of(offset)),
                    Covered::LineAfter(offset) => Some(line_of(offset) + 1),
                };
                found.0.entry(line).or_default().push(rules.clone());
            }
        }
        Some(found)
    }

    /// Turns the finding into a refusal that is not reported, if a comment covers it.
    pub fn mark(&self, finding: &mut Finding, rule: &str) {
        let mut comments =
            [None, Some(finding.place.start.line)].into_iter().filter_map(|it| self.0.get(&it)).flatten();
        if comments.any(|rules| rules.is_empty() || rules.iter().any(|listed| listed == rule)) {
            finding.outcome = Err(crate::base::Refusal::new(CODE, "a comment there turns the rule off"));
        }
    }
}

enum Covered {
    File,
    LineOf(usize),
    LineAfter(usize),
}

/// What the marker at `marked` covers, by ast-grep's reading. Ours also covers the line that it ends.
fn covered_in_code(node: Node, marked: Range<usize>, is_ours: bool) -> Vec<Covered> {
    let text = node.tree().text();
    // The same words may stand in a string, or in the middle of a sentence.
    let is_comment = node.is_comment() || node.kind().eq_ignore_ascii_case("comment");
    if !is_comment || text[node.start()..marked.start].contains(char::is_alphabetic) {
        return Vec::new();
    }
    let line = |offset| text.position(offset).line;
    let start = node.start();
    let covered = match node.previous_sibling().filter(|code| line(code.end()) == line(start)) {
        Some(code) => Covered::LineOf(code.start()),
        None if line(start) == 1 && node.next_sibling().is_none_or(|next| line(next.start()) > 2) => Covered::File,
        None => Covered::LineAfter(start),
    };
    let own_line = (is_ours && !text.starts_line(start)).then_some(Covered::LineOf(start));
    own_line.into_iter().chain([covered]).collect()
}

/// The same in a file that has no tree.
fn covered_in_text(text: &Text, marked: Range<usize>) -> Vec<Covered> {
    let before = text[..marked.start].trim_end_matches([' ', '\t']);
    let start = COMMENT_OPENERS.iter().find_map(|opener| before.strip_suffix(opener)).map(str::len);
    Vec::from_iter(start.map(|start| match text.starts_line(start) {
        true if text.line_start(start) == 0 && text.ends_line(text.next_line(start)) => Covered::File,
        true => Covered::LineAfter(start),
        false => Covered::LineOf(start),
    }))
}

pub(super) fn is_marked(finding: &Finding) -> bool {
    finding.outcome.as_ref().is_err_and(|refusal| refusal.code == CODE)
}
